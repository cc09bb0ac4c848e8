//! Connected regions, by union-find over the runs of neighbouring rows.

use super::Mask;
use super::measure::Run;
use crate::Rect;
use crate::bitmap::Bitmap;
use crate::bits::low_bits;
use crate::geom::Bounds;

/// A connected group of solid pixels, from [`Mask::regions`], [`Mask::regions_by_sides`] or [`Mask::islands_near`].
///
/// ```
/// use hitmask::{Mask, Rect};
///
/// let plank = Mask::from_fn(10, 2, |[x, _]| x != 4)?; // Cut in two at x = 4.
/// let pieces = plank.regions();
/// assert_eq!(pieces.len(), 2);
/// assert_eq!(pieces[1].bounds(), Rect::new([5, 0], [5, 2]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// Sorted by row and then by column. Never empty.
    pub(crate) runs: Vec<Run>,
}

impl Region {
    /// The number of pixels in the region.
    pub fn count(&self) -> u64 {
        self.runs.iter().map(|run| u64::from(run.right - run.left)).sum()
    }

    /// The region's bounding box, in the coordinates of the mask that it came from.
    pub fn bounds(&self) -> Rect {
        let of_run = |run: &Run| Bounds::new([run.left.into(), run.row.into()], [(run.right - run.left).into(), 1]);
        Rect::of(self.runs.iter().map(of_run).fold(Bounds::EMPTY, Bounds::union)).unwrap_or_default()
    }

    /// Whether the region contains `pixel`, which is in the coordinates of the mask that it came from.
    pub fn contains(&self, pixel: impl Into<[i32; 2]>) -> bool {
        self.has_pixel(pixel.into())
    }

    fn has_pixel(&self, pixel: [i32; 2]) -> bool {
        let [x, y] = pixel.map(i64::from);
        self.runs_from(x, y).next().is_some_and(|run| i64::from(run.left) <= x)
    }

    /// Returns a mask of just this region's pixels, cropped to [`Region::bounds`].
    pub fn to_mask(&self) -> Mask {
        let Rect { position: [left, top], size: [width, height] } = self.bounds();
        let word = |strip: usize, row: usize| {
            let x = i64::from(left) + strip as i64 * 64;
            let runs = self.runs_from(x, i64::from(top) + row as i64).take_while(|run| i64::from(run.left) < x + 64);
            runs.fold(0, |word, run| word | low_bits(i64::from(run.right) - x) & !low_bits(i64::from(run.left) - x))
        };
        Mask { bitmap: Bitmap::from_words(width, height, word) }
    }

    /// The runs of row `y` that contain column `x` or lie to its right.
    fn runs_from(&self, x: i64, y: i64) -> impl Iterator<Item = &Run> {
        let first = self.runs.partition_point(|run| (i64::from(run.row), i64::from(run.right)) <= (y, x));
        self.runs[first..].iter().take_while(move |run| i64::from(run.row) == y)
    }
}

/// What makes two pixels neighbours.
#[derive(Clone, Copy, PartialEq)]
enum Joined {
    BySides,
    BySidesOrCorners,
}

impl Mask {
    /// Finds the connected groups of solid pixels, counting diagonal neighbours as connected (8-connectivity).
    ///
    /// They are ordered by their first pixels, top to bottom and then left to right.
    #[doc(alias("connected_component", "connected_components", "get_bounding_rects"))]
    pub fn regions(&self) -> Vec<Region> {
        self.regions_joined(Joined::BySidesOrCorners)
    }

    /// Like [`Mask::regions`], but pixels are connected only if they share a side (4-connectivity). These are the regions
    /// that a walker can move within, since nothing passes between two pixels that share only a corner.
    pub fn regions_by_sides(&self) -> Vec<Region> {
        self.regions_joined(Joined::BySides)
    }

    fn regions_joined(&self, joined: Joined) -> Vec<Region> {
        let (runs, slack): (Vec<Run>, u32) = (self.runs().collect(), (joined == Joined::BySidesOrCorners).into());
        // Each run points to an earlier one of its region, or to itself.
        let mut parents: Vec<usize> = (0..runs.len()).collect();
        let mut above = 0;
        for (index, run) in runs.iter().enumerate() {
            while (runs[above].row + 1, runs[above].right + slack) <= (run.row, run.left) {
                above += 1;
            }
            for other in
                (above..index).take_while(|&other| runs[other].row < run.row && runs[other].left < run.right + slack)
            {
                let (a, b) = (root(&mut parents, index), root(&mut parents, other));
                parents[a.max(b)] = a.min(b);
            }
        }
        // Replace each entry with its run's region index. A parent comes first, so it has already been replaced.
        let mut regions = Vec::new();
        for (index, &run) in runs.iter().enumerate() {
            if parents[index] == index {
                parents[index] = regions.len();
                regions.push(Region { runs: vec![run] });
            } else {
                parents[index] = parents[parents[index]];
                regions[parents[index]].runs.push(run);
            }
        }
        regions
    }
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}

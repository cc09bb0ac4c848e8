//! Measuring a mask's solid pixels: bounding box, centroid and orientation.

use super::Mask;
use crate::Rect;
use crate::bits::ones;

/// The solid pixels `left..right` of a row, with a clear pixel or the image's edge at each end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub row: u32,
    pub left: u32,
    pub right: u32,
}

impl Mask {
    /// The bounding box of the solid pixels, or `None` if there are none.
    #[doc(alias("get_bounding_rect", "sprite_get_bbox_left"))]
    pub fn solid_bounds(&self) -> Option<Rect> {
        Rect::of(self.bitmap.bounds())
    }

    /// The centre of mass: the average of the solid pixels' centres, or `None` if there are none.
    pub fn centroid(&self) -> Option<[f32; 2]> {
        let Moments { count, x, y, .. } = self.moments()?;
        Some([x, y].map(|sum| (sum as f64 / count as f64 + 0.5) as f32))
    }

    /// The angle of the solid pixels' long axis in radians, or `None` if there are no solid pixels.
    ///
    /// It is measured from +x toward +y, and is between −π/2 and π/2. A shape with no long axis gives 0.
    #[doc(alias("angle"))]
    pub fn orientation(&self) -> Option<f32> {
        let Moments { count, x, y, xx, xy, yy } = self.moments()?;
        let (wider, slant) = (count * (xx - yy) - x * x + y * y, count * xy - x * y);
        Some((libm::atan2(2.0 * slant as f64, wider as f64) / 2.0) as f32)
    }

    /// The runs of solid pixels, top to bottom and then left to right.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let (bounds, bitmap) = (self.bitmap.bounds(), &self.bitmap);
        (bounds.top..bounds.bottom).flat_map(move |row| {
            // One column past the bounds, for the end of a run that reaches them.
            let mut changes = (bounds.left..=bounds.right).step_by(64).flat_map(move |left| {
                ones(bitmap.word_at([left, row]) ^ bitmap.word_at([left - 1, row]))
                    .map(move |bit| left as u32 + bit as u32)
            });
            std::iter::from_fn(move || Some(Run { row: row as u32, left: changes.next()?, right: changes.next()? }))
        })
    }

    fn moments(&self) -> Option<Moments> {
        // The sums of k, and of k², for k below n.
        let (sum_below, squares_below) = (|n: i64| n * (n - 1) / 2, |n: i64| n * (n - 1) * (2 * n - 1) / 6);
        let mut sums = Moments::default();
        for run in self.runs() {
            let (left, right, y) = (i64::from(run.left), i64::from(run.right), i128::from(run.row));
            let (count, x) = (i128::from(right - left), i128::from(sum_below(right) - sum_below(left)));
            sums.count += count;
            sums.x += x;
            sums.y += count * y;
            sums.xx += i128::from(squares_below(right) - squares_below(left));
            sums.xy += x * y;
            sums.yy += count * y * y;
        }
        (sums.count > 0).then_some(sums)
    }
}

/// Exact sums over the solid pixels.
#[derive(Default)]
struct Moments {
    count: i128,
    x: i128,
    y: i128,
    xx: i128,
    xy: i128,
    yy: i128,
}

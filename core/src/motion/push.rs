//! The shortest move that frees a shape.

use super::obstacles::{Gather, Gathered, Obstacle, Obstacles, gather};
use crate::Placed;
use crate::bitmap::slab::{SLAB_ROWS, Slab, slab_of};
use crate::bits::either_side;
use crate::geom::{Bounds, Point, saturate};
use crate::shape::Raster;

/// How far the first search looks: as far as one slab's columns reach. Each later one looks twice as far.
const FIRST_REACH: i64 = 31;

/// The offsets of a slab, from its corner.
const OFFSETS: Bounds = Bounds { left: 0, right: 64, top: 0, bottom: SLAB_ROWS as i64 };

/// How to free a mover from a list of obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Push {
    /// The move that frees it from all of them.
    pub by: [i32; 2],
    /// The index of the first item that it overlaps now; `None` if it is free already.
    pub obstacle: Option<usize>,
}

impl Placed<'_> {
    /// A shortest whole-pixel move that frees this from `obstacle`: `[0, 0]` if it is free, and `None` if no
    /// move within `max_distance` frees it. Among equals it takes the smallest y, and then the smallest x.
    ///
    /// It costs the area out to the answer, however large `max_distance` is.
    pub fn push_out(self, obstacle: Placed<'_>, max_distance: u32) -> Option<[i32; 2]> {
        shortest_escape(self.into(), Obstacles::one(&Obstacle::new(0, obstacle.into())), max_distance, 1).map(saturate)
    }

    /// [`Placed::push_out`] from a whole list at once, so that seams between tiles do not shove it sideways.
    ///
    /// `obstacle` gives a [`Placed`], or an `Option` of one.
    pub fn push_out_list<'a, 'm, T, P: Into<Option<Placed<'m>>>>(
        self,
        items: &'a [T],
        obstacle: impl Fn(&'a T) -> P,
        max_distance: u32,
    ) -> Option<Push> {
        self.push_out_among(&gather(items, obstacle), max_distance)
    }

    fn push_out_among(self, gather: Gather, max_distance: u32) -> Option<Push> {
        let (mover, gathered) = (Raster::from(self), &mut Gathered::default());
        reaches(max_distance).find_map(|reach| {
            let obstacles = gathered.read(gather, mover.bounds().grown([reach; 2]), |_| true);
            let Some(blocker) = obstacles.blocker(mover) else { return Some(Push { by: [0, 0], obstacle: None }) };
            Some(Push { by: saturate(escape_within(reach, mover, obstacles, 1)?), obstacle: Some(blocker.index) })
        })
    }
}

/// The shortest move that frees `mover`. Ties go to the least y and then x, after each is multiplied by `sign`.
pub(super) fn shortest_escape(mover: Raster, obstacles: Obstacles, max_distance: u32, sign: i64) -> Option<Point> {
    if !obstacles.block(mover) {
        return Some([0, 0]);
    }
    reaches(max_distance).find_map(|reach| escape_within(reach, mover, obstacles, sign))
}

/// How far each search looks, in turn.
pub(super) fn reaches(max_distance: u32) -> impl Iterator<Item = i64> {
    let limit = i64::from(max_distance).min(i32::MAX.into());
    std::iter::successors(Some(FIRST_REACH.min(limit)), move |&reach| (reach < limit).then_some(limit.min(2 * reach)))
}

/// Slabs of offsets are tested from the middle outward, each only if it could beat the best so far.
pub(super) fn escape_within(reach: i64, mover: Raster, obstacles: Obstacles, sign: i64) -> Option<Point> {
    let square = Bounds::new([0, 0], [1, 1]).grown([reach; 2]);
    // The squared length, y and x.
    let mut best = (reach.pow(2), i64::MAX, 0);
    for (top, rise) in outward(SLAB_ROWS as i64, reach) {
        for (left, run) in outward(64, reach) {
            if rise.pow(2) + run.pow(2) > best.0 {
                break;
            }
            let (mover, mut slab) = (mover.moved([left, top]), slab_of(square, [left, top]).map(|wanted| !wanted));
            let swept = mover.bounds().swept(OFFSETS);
            for obstacle in obstacles.near(swept).filter(|obstacle| swept.may_meet(obstacle.raster.bounds())) {
                mark_blocked(mover, obstacle.raster, &mut slab);
            }
            for (y, blocked) in (top..).zip(slab) {
                if blocked != u64::MAX && y * y <= best.0 {
                    for x in either_side(!blocked, -left).map(|bit| left + bit) {
                        best = best.min((x * x + y * y, sign * y, sign * x));
                    }
                }
            }
        }
    }
    (best.1 != i64::MAX).then(|| [sign * best.2, sign * best.1])
}

/// Sets each bit of `slab` for which `mover`, moved by the bit's place, overlaps `obstacle`.
pub(super) fn mark_blocked(mover: Raster, obstacle: Raster, slab: &mut Slab) {
    if let (Some(mover), Some(obstacle)) = (mover.placed(), obstacle.placed()) {
        return mover.mark_blocked(obstacle, slab);
    }
    mover.any_piece_near(obstacle, OFFSETS, &mut |area| {
        mover.with_baked(area, |mover| {
            obstacle.with_baked(area.swept(OFFSETS), |obstacle| mover.mark_blocked(obstacle, slab));
        });
        *slab == [u64::MAX; SLAB_ROWS]
    });
}

/// Where each slab of this `side` starts, from the one round zero outward, and how near to zero it comes.
#[inline(always)]
fn outward(side: i64, reach: i64) -> impl Iterator<Item = (i64, i64)> {
    let start = move |turn: i64| (if turn % 2 == 0 { -turn / 2 } else { (turn + 1) / 2 }) * side - side / 2;
    (0..)
        .map(start)
        .map(move |start| (start, 0.clamp(start, start + side - 1).abs()))
        .take_while(move |&(_, gap)| gap <= reach)
}

//! Push-out (depenetration): the shortest move that takes a shape out of the obstacles that it overlaps.

use super::obstacles::{Gather, Gathered, Obstacle, Obstacles, gather};
use crate::Placed;
use crate::bitmap::slab::{SLAB_ROWS, Slab, slab_of};
use crate::bits::either_side;
use crate::geom::{Bounds, Point, saturate};
use crate::shape::Raster;

/// The radius of the first search, which fits in one slab's columns. Each later search doubles it.
const FIRST_REACH: i64 = 31;

/// The farthest that a body which is buried in solids is pushed. The search takes time for each offset within reach.
pub(crate) const MAX_PUSH: u32 = 4096;

/// The offsets of a slab, from its corner.
const OFFSETS: Bounds = Bounds { left: 0, right: 64, top: 0, bottom: SLAB_ROWS as i64 };

/// The result of [`Placed::push_out_list`]: how to move a mask out of the obstacles that it overlaps.
///
/// ```
/// use hitmask::Mask;
///
/// let (player, tile) = (Mask::from_fn(8, 8, |_| true)?, Mask::from_fn(16, 16, |_| true)?);
/// let floor = [[0, 16], [16, 16]];
/// // The player has sunk two pixels into the floor.
/// let push = player.at([12, 10]).push_out_list(&floor, |&position| tile.at(position), 8).unwrap();
/// assert_eq!((push.by, push.obstacle), ([0, -2], Some(0)));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Push {
    /// The move that takes the mask out of all the obstacles.
    pub by: [i32; 2],
    /// The index of the first item that the mask overlaps before the move, or `None` if it overlaps nothing.
    pub obstacle: Option<usize>,
}

impl Placed<'_> {
    /// Returns the shortest whole-pixel move that takes this mask out of `obstacle`. It is `[0, 0]` if they do not
    /// overlap, and `None` if no move within `max_distance` is enough. Ties go to the smallest y, then the smallest x.
    ///
    /// The search spreads outward and stops at the answer, so a large `max_distance` costs nothing extra.
    pub fn push_out(self, obstacle: Placed<'_>, max_distance: u32) -> Option<[i32; 2]> {
        shortest_escape(self.into(), Obstacles::one(&Obstacle::new(0, obstacle.into())), max_distance, 1).map(saturate)
    }

    /// Like [`Placed::push_out`], but against a whole list at once, so that seams between tiles do not push the mask
    /// sideways.
    ///
    /// `obstacle` maps each item to a [`Placed`], or to an `Option<Placed>` so that `None` can skip an item.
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

/// The shortest move that frees `mover`. Ties go to the smallest `sign * y`, then the smallest `sign * x`.
pub(super) fn shortest_escape(mover: Raster, obstacles: Obstacles, max_distance: u32, sign: i64) -> Option<Point> {
    if !obstacles.block(mover) {
        return Some([0, 0]);
    }
    reaches(max_distance).find_map(|reach| escape_within(reach, mover, obstacles, sign))
}

/// The radius of each successive search.
pub(crate) fn reaches(max_distance: u32) -> impl Iterator<Item = i64> {
    let limit = i64::from(max_distance).min(i32::MAX.into());
    std::iter::successors(Some(FIRST_REACH.min(limit)), move |&reach| (reach < limit).then_some(limit.min(2 * reach)))
}

/// Slabs of offsets are tested from the middle outward, each only if it could beat the best so far.
pub(crate) fn escape_within(reach: i64, mover: Raster, obstacles: Obstacles, sign: i64) -> Option<Point> {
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
            if reach > FIRST_REACH && obstacles.near(swept).any(|obstacle| obstacle.raster.is_solid(swept)) {
                continue;
            }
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

/// Treats each bit of `slab` as an offset, and sets it if `mover` overlaps `obstacle` when moved by that offset.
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

/// Yields the start of each slab along one axis, and its distance from zero, beginning with the slab centred on zero.
#[inline(always)]
fn outward(side: i64, reach: i64) -> impl Iterator<Item = (i64, i64)> {
    let start = move |turn: i64| (if turn % 2 == 0 { -turn / 2 } else { (turn + 1) / 2 }) * side - side / 2;
    (0..)
        .map(start)
        .map(move |start| (start, 0.clamp(start, start + side - 1).abs()))
        .take_while(move |&(_, gap)| gap <= reach)
}

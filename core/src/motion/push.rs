//! The shortest move that frees a mask.

use super::obstacles::{Gather, Gathered, Obstacle, Obstacles, gather};
use crate::Placed;
use crate::bitmap::tile::{TILE_ROWS, tile_of};
use crate::bits::either_side;
use crate::geom::{Bounds, Point, difference, saturate};
use crate::shape::offsets::mark_blocked;
use crate::simd::{Kernel, Simd, dispatch};

/// How far the first search looks: as far as one tile's columns reach. Each later one looks twice as far.
const FIRST_REACH: i64 = 31;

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
        let obstacle = Obstacle { index: 0, placed: obstacle };
        reaches(max_distance).find_map(|reach| self.escape(reach, Obstacles::one(&obstacle))).map(|push| push.by)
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

    pub(super) fn push_out_among(self, gather: Gather, max_distance: u32) -> Option<Push> {
        let gathered = &mut Gathered::default();
        reaches(max_distance)
            .find_map(|reach| self.escape(reach, gathered.read(gather, self.bounds().grown([reach; 2]), |_| true)))
    }

    fn escape(self, reach: i64, obstacles: Obstacles) -> Option<Push> {
        let Some(blocker) = obstacles.blocker(self) else { return Some(Push { by: [0, 0], obstacle: None }) };
        let by = dispatch(ShortestEscape { mover: self, obstacles, reach })?;
        Some(Push { by: saturate(by), obstacle: Some(blocker.index) })
    }
}

/// How far each search looks, in turn.
fn reaches(max_distance: u32) -> impl Iterator<Item = i64> {
    let limit = i64::from(max_distance).min(i32::MAX.into());
    std::iter::successors(Some(FIRST_REACH.min(limit)), move |&reach| (reach < limit).then_some(limit.min(2 * reach)))
}

/// The best free offset within `reach`. Tiles of offsets are tested from the middle outward, each only if it
/// could beat the best so far.
struct ShortestEscape<'a> {
    mover: Placed<'a>,
    obstacles: Obstacles<'a>,
    reach: i64,
}

impl Kernel for ShortestEscape<'_> {
    type Output = Option<Point>;

    #[inline(always)]
    fn run<S: Simd>(self) -> Option<Point> {
        let square = Bounds::new([0, 0], [1, 1]).grown([self.reach; 2]);
        // The squared length, y and x.
        let mut best = (self.reach.pow(2), i64::MAX, 0);
        for (top, rise) in outward(TILE_ROWS as i64, self.reach) {
            for (left, run) in outward(64, self.reach) {
                if rise.pow(2) + run.pow(2) > best.0 {
                    break;
                }
                let mut tile = tile_of(square, [left, top]).map(|wanted| !wanted);
                let mover = self.mover.moved([left, top]);
                let swept = mover.bounds().swept(Bounds::new([0, 0], [64, TILE_ROWS as i64]));
                for Obstacle { placed, .. } in self.obstacles.near(swept) {
                    if swept.may_meet(placed.bounds()) {
                        mark_blocked::<S>(
                            &mover.mask.bitmap,
                            &placed.mask.bitmap,
                            difference(mover.position, placed.position),
                            &mut tile,
                        );
                    }
                }
                for (y, blocked) in (top..).zip(tile) {
                    best = either_side(!blocked, -left)
                        .map(|bit| left + bit)
                        .map(|x| (x * x + y * y, y, x))
                        .fold(best, Ord::min);
                }
            }
        }
        (best.1 != i64::MAX).then_some([best.2, best.1])
    }
}

/// Where each tile of this `side` starts, from the one round zero outward, and how near to zero it comes.
#[inline(always)]
fn outward(side: i64, reach: i64) -> impl Iterator<Item = (i64, i64)> {
    let start = move |turn: i64| (if turn % 2 == 0 { -turn / 2 } else { (turn + 1) / 2 }) * side - side / 2;
    (0..)
        .map(start)
        .map(move |start| (start, 0.clamp(start, start + side - 1).abs()))
        .take_while(move |&(_, gap)| gap <= reach)
}

//! Moving a mask along a line.

use std::ops::ControlFlow::Continue;

use glam::DVec2;

use super::Obstacle;
use super::line::Line;
use super::normal::normal_at;
use super::search::{Block, Mover};
use crate::Placed;
use crate::bounds::{Bounds, Point, difference, saturate, sum, widen};
use crate::shape::{Sealed, meet};
use crate::simd::tile::solid_rows;
use crate::simd::{Words, either_side, ones};

/// Where a sweep was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The mover's last free position, or its start if it `started_inside`.
    pub stop: [i32; 2],
    /// The obstacle's world pixel that blocks the next step: the topmost, then leftmost, of several.
    pub point: [i32; 2],
    /// A unit vector out of the obstacle that follows its slope, or zero if the mover `started_inside`.
    pub normal: [f32; 2],
    /// Whether the mover overlapped the obstacle from the start.
    pub started_inside: bool,
}

impl Placed<'_> {
    /// Where this first runs into `obstacle` as it moves by `motion`, however far.
    ///
    /// It follows the line one axis step at a time, so it cannot slip through a 1 px diagonal. Where two steps
    /// are equally near the line it takes a free one, x first.
    ///
    /// ```
    /// use hitmask::Mask;
    ///
    /// let (bullet, wall) = (Mask::from_fn(2, 2, |_| true)?, Mask::from_fn(1, 100, |_| true)?);
    /// let impact = bullet.at([0, 50]).sweep([5000, 0], wall.at([300, 0])).unwrap();
    /// assert_eq!((impact.stop, impact.normal), ([298, 50], [-1.0, 0.0]));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn sweep(self, motion: impl Into<[i32; 2]>, obstacle: Placed<'_>) -> Option<Impact> {
        self.impact(widen(motion.into()), &Obstacle::alone(obstacle)).map(|(_, impact)| impact)
    }

    /// [`Placed::sweep`] against a list as if it were one mask, with the index of the item that was hit.
    ///
    /// `obstacle` gives a [`Placed`], or an `Option` of one.
    pub fn sweep_list<'a, 'm, T, P: Into<Option<Placed<'m>>>>(
        self,
        motion: impl Into<[i32; 2]>,
        items: &'a [T],
        obstacle: impl Fn(&'a T) -> P,
    ) -> Option<(usize, Impact)> {
        let motion = widen(motion.into());
        self.impact(motion, &Obstacle::near(self.bounds().swept(Bounds::spanning([0, 0], motion)), items, obstacle))
    }

    fn impact(self, motion: Point, obstacles: &[Obstacle]) -> Option<(usize, Impact)> {
        let Block { obstacle, from, to } = self.first_block(motion, obstacles)?;
        if from == to {
            let (stop, point) = (saturate(self.position), self.first_overlap(obstacle.placed)?);
            return Some((obstacle.index, Impact { stop, point, normal: [0.0; 2], started_inside: true }));
        }
        let (point, normal) = self.moved(from).touch(difference(to, from), obstacle, obstacles)?;
        Some((
            obstacle.index,
            Impact { stop: saturate(sum(self.position, from)), point, normal, started_inside: false },
        ))
    }

    /// The block's cells are offsets from its position.
    #[inline(always)]
    pub(super) fn first_block<'a>(self, [x, y]: Point, obstacles: &[Obstacle<'a>]) -> Option<Block<'a>> {
        Line::new(DVec2::splat(0.5), DVec2::new(x as f64, y as f64) + 0.5).first_block(self, obstacles)
    }

    /// The pixel of `blocker` that stops a `step`, and the normal of `obstacles` there.
    #[inline(always)]
    pub(super) fn touch(self, step: Point, blocker: Obstacle, obstacles: &[Obstacle]) -> Option<([i32; 2], [f32; 2])> {
        let mover = self.moved(step);
        let (first, area) = mover.against(blocker.placed).contact()?;
        let first = sum(first, mover.position);
        // The end of a long contact may be in a corner, or at a ledge; its middle has the slope that is rested on.
        let is_long = obstacles.len() > 1 || area > 4;
        let pixel = if is_long { mover.middle_of_overlap(obstacles) } else { first };
        Some((saturate(first), normal_at(pixel, step, obstacles)))
    }

    /// The shared pixel that is nearest to the middle of their box. There must be one.
    #[inline(never)]
    fn middle_of_overlap(self, obstacles: &[Obstacle]) -> Point {
        let shared = |obstacle: &Obstacle| meet::shared_bounds(self.form(), obstacle.placed.form());
        let bounds = obstacles.iter().map(shared).fold(Bounds::EMPTY, Bounds::union);
        // Twice the middle, from which pixel x is `2 * x` away.
        let middle = [bounds.left + bounds.right - 1, bounds.top + bounds.bottom - 1];
        let mut nearest = (i64::MAX, 0, 0);
        for obstacle in obstacles {
            let _ = meet::pair_tiles(self.form(), obstacle.placed.form(), &mut |[left, top], tile| {
                for y in ones(solid_rows(tile)) {
                    for x in either_side(tile[y], (middle[0] >> 1) + 1 - left) {
                        let [x, y] = [left + x, top + y as i64];
                        nearest = nearest.min(((2 * x - middle[0]).pow(2) + (2 * y - middle[1]).pow(2), y, x));
                    }
                }
                Continue(())
            });
        }
        [nearest.2, nearest.1]
    }
}

impl Mover for Placed<'_> {
    #[inline(always)]
    fn bounds(self) -> Bounds {
        Placed::bounds(self)
    }

    #[inline(always)]
    fn hits(self, cell: Point, obstacle: Placed) -> bool {
        self.moved(cell).overlaps(obstacle)
    }

    #[inline(always)]
    fn rows<W: Words>(self, corner: Point) -> W {
        let [left, top] = difference(corner, self.position);
        self.mask.bitmap.column(left).rows_with_no_branch(top)
    }
}

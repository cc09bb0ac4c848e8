//! Telling a solid that went around a body from one that ran into it.
//!
//! A world knows only where a move starts and ends. Another walker that slid around the body's corner has a straight
//! line between those that cuts through the body, although it never touched it.

use super::Platform;
use crate::Placed;
use crate::bitmap::slab::{SLAB_ROWS, flooded, slab_of};
use crate::bits::ones;
use crate::geom::{Bounds, Point, difference, pixel_corner};
use crate::motion::obstacles::Obstacles;
use crate::motion::push::mark_blocked;
use crate::motion::sweep::first_block;
use crate::shape::Raster;

/// A longer move along either axis is taken to be straight.
const LONGEST_MOVE: i64 = 32;

/// How far from the straight line the way around may go, and how far outside the box between the move's ends.
const CORRIDOR: f64 = 8.0;
const OVERSHOOT: i64 = 4;

impl Platform<'_> {
    /// Whether this could have reached its end by a small detour around `body`, which its straight line meets. The body
    /// is carried by `carried` meanwhile.
    pub(super) fn went_around(&self, body: Placed, carried: Point) -> bool {
        // Seen from the platform, it is the body that moves, the other way.
        let (body, goal) = (Raster::from(body), difference(carried, self.motion));
        let end = self.end.moved(difference([0, 0], self.motion));
        if self.start.is_one_way
            || goal[0].abs().max(goal[1].abs()) > LONGEST_MOVE
            || first_block(body, goal, Obstacles::one(&self.start)).is_none_or(|step| step.from == step.to)
            || body.moved(goal).overlaps(end)
        {
            return false;
        }
        // A body must not be passed through just because it is small.
        let overshoot = OVERSHOOT.min(body.bounds().width().min(body.bounds().height()) / 4);
        let (area, mut free) = (Bounds::spanning([0, 0], goal).grown([overshoot; 2]), [0; 3 * SLAB_ROWS]);
        for (slab, top) in free.as_chunks_mut::<SLAB_ROWS>().0.iter_mut().zip((area.top..).step_by(SLAB_ROWS)) {
            for pixels in [self.start.raster, end] {
                let mut blocked = slab_of(area, [area.left, top]).map(|wanted| !wanted);
                mark_blocked(body.moved([area.left, top]), pixels, &mut blocked);
                slab.iter_mut().zip(blocked).for_each(|(free, blocked): (&mut u64, u64)| *free |= !blocked);
            }
        }
        let direction = pixel_corner(goal).normalize();
        for (y, row) in (area.top..).zip(&mut free) {
            let is_far = |&bit: &usize| direction.perp_dot(pixel_corner([area.left + bit as i64, y])).abs() > CORRIDOR;
            *row &= !ones(*row).filter(is_far).fold(0, |far, bit| far | 1 << bit);
        }
        let [x, y] = difference(goal, area.corner());
        flooded(&free, difference([0, 0], area.corner()))[y as usize] >> x & 1 != 0
    }
}

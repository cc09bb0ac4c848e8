//! Which way a surface faces where a step into it was blocked, and the normal that a hit reports there.
//!
//! Every ray, sweep and cast on pixels gets its normal from [`Facing::normal_against`].

use glam::DVec2;

use crate::geom::{Point, pixel_corner, rounded};

/// The four steps, in the order of the bits of [`Facing::exits`].
pub(super) const STEPS: [Point; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/// The sine of the angle by which a normal is turned past the perpendicular to the motion. It is about 1°, so that a
/// velocity that is reflected there changes visibly.
const LEAST_SINE: f64 = 1.0 / 64.0;

#[derive(Clone, Copy)]
pub(super) struct Facing {
    step: [i8; 2],
    /// A vector toward the centroid of the free offsets nearby.
    open: [i16; 2],
    /// The steps that are free from where the mover stopped. A flat face has all, since its normal never changes.
    exits: u8,
}

impl Facing {
    #[inline(always)]
    pub fn of_face(step: Point) -> Self {
        Self::of_slope(step, [-step[0], -step[1]], u8::MAX)
    }

    #[inline(always)]
    pub fn of_slope([dx, dy]: Point, [x, y]: Point, exits: u8) -> Self {
        Self { step: [dx as i8, dy as i8], open: [x as i16, y as i16], exits }
    }

    fn back(self) -> DVec2 {
        -pixel_corner([self.step[0].into(), self.step[1].into()])
    }

    fn open(self) -> DVec2 {
        pixel_corner([self.open[0].into(), self.open[1].into()])
    }

    /// The unit normal of the surface, whatever moves against it.
    pub fn normal(self) -> DVec2 {
        let (open, back) = (self.open(), self.back());
        // A tiny obstacle has free offsets all around it, so fall back on the side that was hit.
        if open.dot(back) < 0.0 || open == DVec2::ZERO { back } else { open.normalize() }
    }

    /// Whether `motion` runs along the surface or away from it, so that only the pixels' staircase stopped it.
    pub fn is_left_by(self, motion: DVec2) -> bool {
        self.open() != DVec2::ZERO && self.open().dot(motion) >= 0.0
    }

    /// A normal that opposes `motion`, and along which the mover can leave if there is such a way.
    pub fn normal_against(self, motion: DVec2) -> [f32; 2] {
        let normal = opposing(self.normal(), motion);
        if self.lets_out(normal) {
            return rounded(normal);
        }
        let back = self.back();
        let mut ways = [back, back.perp(), -back.perp()].into_iter();
        rounded(ways.find(|&way| way.dot(motion) < 0.0 && self.lets_out(way)).unwrap_or(normal))
    }

    /// Whether the first step of a move in this direction is free.
    fn lets_out(self, direction: DVec2) -> bool {
        let is_free = |axis: usize| self.exits >> (2 * axis + usize::from(direction[axis] < 0.0)) & 1 != 0;
        let size = direction.abs();
        size.x >= size.y && is_free(0) || size.y >= size.x && is_free(1)
    }
}

/// The unit vector `normal`, turned just far enough to have a negative dot product with `motion`, even in `f32`.
pub(crate) fn opposing(normal: DVec2, motion: DVec2) -> DVec2 {
    if normal.dot(motion) < -1e-6 * normal.abs().dot(motion.abs()) {
        return normal;
    }
    let Some(forward) = motion.try_normalize() else { return normal };
    let side = forward.perp_dot(normal);
    if side == 0.0 { -forward } else { (forward.perp() * side.signum() - forward * LEAST_SINE).normalize() }
}

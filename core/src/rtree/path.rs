//! A box that moves in a straight line, and when it reaches the children of a node.

use glam::{DVec2, Vec2};
use wide::f32x8;

use super::node::Node;

/// The least and the most motion along an axis whose times are accurate in `f32`.
const MIN_MOTION: f64 = 1e-30;
const MAX_MOTION: f64 = 1e30;

/// Its times are never later than the true ones.
pub(crate) struct BoxPath {
    min: Vec2,
    max: Vec2,
    per_motion: Vec2,
}

impl BoxPath {
    pub fn new([mut min, mut max]: [DVec2; 2], mut motion: DVec2) -> Self {
        if motion.abs().max_element() > MAX_MOTION {
            (min, max, motion) = (min.min(min + motion), max.max(max + motion), DVec2::ZERO);
        }
        // This covers the rounding of the corners and of the times.
        let spare = (min.abs().max(max.abs()) + 8.0 * motion.abs()) * f64::from(f32::EPSILON) + 2.0 * MIN_MOTION;
        let per_motion = motion.abs().max(DVec2::splat(MIN_MOTION)).copysign(motion).recip().as_vec2();
        Self { min: (min - spare).as_vec2(), max: (max + spare).as_vec2(), per_motion }
    }

    /// The time of impact with each child, from 0 to 1, or infinity if they never touch.
    #[inline(always)]
    pub(super) fn times_to(&self, node: &Node) -> f32x8 {
        let (mut first, mut last) = (f32x8::ZERO, f32x8::ONE);
        for axis in 0..2 {
            let time = |sides: [f32; 8], own: f32| (f32x8::from(sides) - own) * self.per_motion[axis];
            let times = [time(node.min[axis], self.max[axis]), time(node.max[axis], self.min[axis])];
            let [enters, leaves] = if self.per_motion[axis] > 0.0 { times } else { [times[1], times[0]] };
            (first, last) = (first.fast_max(enters), last.fast_min(leaves));
        }
        first.simd_le(last).select(first, f32x8::splat(f32::INFINITY))
    }
}

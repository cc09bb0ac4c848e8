//! The path of a moving bounding box, used to search the trees for what it may hit.

use glam::DVec2;

use crate::motion::obstacles::NORMAL_RADIUS;
use crate::motion::strikes::MAX_DETOUR;

/// How far from its line a move on pixels reads obstacles. It is rounded, takes one axis at a time and may step aside,
/// and its normal looks around the place where it stops.
pub(super) const PIXEL_SLACK: f64 = (4 + MAX_DETOUR + NORMAL_RADIUS) as f64;

/// A box that moves in a straight line.
pub(super) struct Path {
    corners: [DVec2; 2],
    motion: DVec2,
}

impl Path {
    pub fn new([min, max]: [DVec2; 2], motion: DVec2, is_on_pixels: bool) -> Self {
        // Times are rounded to `f32` before they are compared.
        let slack = if is_on_pixels { PIXEL_SLACK } else { 0.0 } + motion.abs() * 2e-7;
        Self { corners: [min - slack, max + slack], motion }
    }

    /// The time up to which to gather obstacles at first. A short path is not worth dividing.
    pub fn first_stage(&self) -> f64 {
        let size = (self.corners[1] - self.corners[0]).min_element();
        if self.motion.abs().max_element() <= size { 1.0 } else { 0.0 }
    }

    /// The time of impact with another box, from 0 to 1, or infinity if they never touch.
    pub fn time_to(&self, [min, max]: [DVec2; 2]) -> f64 {
        let (nearest, farthest, mut times) = (min - self.corners[1], max - self.corners[0], [0.0_f64, 1.0]);
        for axis in 0..2 {
            if self.motion[axis] != 0.0 {
                let (a, b) = (nearest[axis] / self.motion[axis], farthest[axis] / self.motion[axis]);
                times = [times[0].max(a.min(b)), times[1].min(a.max(b))];
            } else if nearest[axis] > 0.0 || farthest[axis] < 0.0 {
                return f64::INFINITY;
            }
        }
        if times[0] <= times[1] { times[0] } else { f64::INFINITY }
    }
}

//! Four edges packed into `f32` SIMD lanes.

use glam::Vec2;
use wide::f32x4;

use super::tolerance::SHORTEST_EDGE;

/// Stores each edge as its midpoint, unit direction and half length, so that a distance takes only a few multiplies.
#[derive(Clone, Copy)]
pub(super) struct EdgeLanes {
    middle: [f32x4; 2],
    direction: [f32x4; 2],
    pub half: f32x4,
}

impl EdgeLanes {
    /// From a chain of two to five vertices. Spare lanes repeat the last edge.
    pub fn new(chain: &[[f32; 2]]) -> Self {
        let lanes = |skip: usize| {
            [0, 1].map(|axis| f32x4::from([0, 1, 2, 3].map(|lane| chain[skip + (chain.len() - 2).min(lane)][axis])))
        };
        let ([x0, y0], [x1, y1], half) = (lanes(0), lanes(1), f32x4::splat(0.5));
        let (dx, dy) = (x1 - x0, y1 - y0);
        let length = (dx * dx + dy * dy).sqrt();
        let real = length.simd_gt(f32x4::splat(SHORTEST_EDGE));
        Self {
            middle: [(x0 + x1) * half, (y0 + y1) * half],
            direction: [real.select(dx / length, f32x4::ONE), real.select(dy / length, f32x4::ZERO)],
            half: length * half,
        }
    }

    /// The position of `point` relative to each edge's midpoint: along the edge, and along its outward normal.
    #[inline(always)]
    pub fn locate(&self, point: Vec2) -> [f32x4; 2] {
        let (x, y) = (f32x4::splat(point.x) - self.middle[0], f32x4::splat(point.y) - self.middle[1]);
        let [dx, dy] = self.direction;
        [x * dx + y * dy, x * dy - y * dx]
    }

    #[inline(always)]
    pub fn squared_distance(&self, [along, out]: [f32x4; 2]) -> f32x4 {
        let past = (along.abs() - self.half).fast_max(f32x4::ZERO);
        past * past + out * out
    }
}

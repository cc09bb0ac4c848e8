//! The outline of a circle or a capsule that has been scaled unevenly or sheared.

use std::f64::consts::{PI, TAU};

use glam::{DMat2, DVec2};

use crate::Capsule;
use crate::geom::precise;

/// How far the polygon may lie from the true outline, for radii up to 100,000.
const TOLERANCE: f64 = 1.0 / 32.0;

/// The fewest sides keep an oval within 0.5% in any unit.
const SIDES: [usize; 2] = [32, 4096];

/// The least and the most by which `matrix` stretches any direction.
pub(super) fn stretches(matrix: DMat2) -> [f64; 2] {
    let [a, b, c, d] = matrix.to_cols_array();
    let (turning, mirroring) = (DVec2::new(a + d, b - c).length() / 2.0, DVec2::new(a - d, b + c).length() / 2.0);
    [(turning - mirroring).abs(), turning + mirroring]
}

/// Whether circles stay round, allowing for a matrix that was worked out in `f32`.
pub(super) fn is_even(matrix: DMat2) -> bool {
    let [least, most] = stretches(matrix);
    least >= most * (1.0 - 1e-5)
}

/// The number of sides on the arcs of an oval whose longest radius is this. It is a power of two, so that it seldom
/// changes as a scale is animated.
pub(crate) fn arc_sides(radius: f64) -> usize {
    ((PI * (radius / (2.0 * TOLERANCE)).sqrt()).ceil() as usize).clamp(SIDES[0], SIDES[1]).next_power_of_two()
}

/// A polygon inside a capsule, with enough sides to be stretched by a matrix.
pub(super) struct RoundOutline {
    capsule: Capsule,
    sides: usize,
}

impl RoundOutline {
    pub fn new(capsule: Capsule, matrix: DMat2) -> Self {
        Self { capsule, sides: arc_sides(f64::from(capsule.radius()) * stretches(matrix)[1]) }
    }

    pub fn vertex_count(&self) -> usize {
        self.sides + if self.capsule.start() == self.capsule.end() { 0 } else { 2 }
    }

    /// In the winding order of a polygon's outline.
    pub fn vertex(&self, number: usize) -> DVec2 {
        let (start, end) = (precise(self.capsule.start()), precise(self.capsule.end()));
        let (center, step) = if start != end && number > self.sides / 2 { (start, number - 1) } else { (end, number) };
        let (sin, cos) = libm::sincos(TAU * step as f64 / self.sides as f64);
        let side = -(end - start).normalize_or(DVec2::Y).perp();
        center + side.rotate(DVec2::new(cos, sin)) * f64::from(self.capsule.radius())
    }
}

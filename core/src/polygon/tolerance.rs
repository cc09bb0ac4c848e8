//! Every tolerance of the polygon code. `docs/polygons.md` gives the ranges that they hold for.
//!
//! A polygon's own queries have none: `f32` lanes only sift edges, with room for their rounding, and `f64` decides.

use glam::DVec2;

/// The largest coordinate of a vertex. Its square, and sums of such squares, fit in `f32`.
pub(super) const MAX_COORDINATE: f32 = 1e12;

/// The largest circle, with its distance from zero, that is tested in lanes: its squares must fit in `f32`.
pub(super) const MAX_IN_LANES: f32 = 1e15;

/// Stands in for the inverse of no motion, where an infinity would give NaNs.
pub(super) const MAX_INVERSE: f64 = 1e30;

/// In lanes, an edge too short for its square to be a normal number counts as a point.
pub(super) const SHORTEST_EDGE: f32 = 1e-18;

/// More than the `f32` rounding of a distance that is worked out from numbers up to `magnitude`.
#[inline(always)]
pub(super) fn rounding(magnitude: f32) -> f32 {
    4e-6 * magnitude + 1e-15
}

/// More than the `f64` rounding of such a distance. Two figures that overlap by no more than this only touch.
pub(crate) fn slack(magnitude: f64) -> f64 {
    16.0 * f64::EPSILON * magnitude
}

/// How far short of a wall a slide stops: 0.005, until `f32` positions grow coarser than that past ±16,384.
pub(super) fn skin(center: DVec2) -> f64 {
    (center.abs().max_element() * (0.005 / 16_384.0)).max(0.005)
}

/// A wall blocks a slide when the gap would fall below this share of the skin. That is less than the gap at
/// which slides stop, so a circle that glides along one wall does not catch on the seam to the next.
pub(super) const BLOCKING_GAP: f64 = 0.5;

/// A circle is pushed back out to the skin when its gap is below this share of it.
pub(super) const LEAST_GAP: f64 = 0.1;

/// Too little of the skin to matter, and far more than `f64` rounding.
pub(super) const NEGLIGIBLE_GAP: f64 = 1e-3;

/// A velocity that goes into a wall at an angle of this sine, or less, runs along it.
pub(super) const PARALLEL_SINE: f64 = 1e-12;

/// Two walls that face each other at an angle of this sine, or less, are a corridor and not a wedge.
pub(super) const WEDGE_SINE: f64 = 1e-3;

/// A circle that just fits a gap stays in it, unless the way out is shorter than this many skins.
pub(super) const LONG_PUSH: f64 = 100.0;

/// A push within this many skins of the deepest overlap counts as the shortest.
pub(super) const PUSH_SLACK: f64 = 4.0;

//! Every tolerance of the polygon code. `docs/polygons.md` gives the ranges that they hold for.
//!
//! A polygon's own queries need no tolerance. They use `f32` SIMD only to filter edges, with a margin for rounding, and
//! decide in `f64`.

use glam::DVec2;

/// The largest coordinate of a vertex. Its square, and sums of such squares, fit in `f32`.
pub(crate) const MAX_COORDINATE: f32 = 1e12;

/// The limit on a circle's radius plus its distance from the origin for the SIMD test, whose squares must fit in `f32`.
pub(super) const MAX_IN_LANES: f32 = 1e15;

/// Used as the reciprocal of zero motion, where infinity would produce NaNs.
pub(super) const MAX_INVERSE: f64 = 1e30;

/// In lanes, an edge too short for its square to be a normal number counts as a point.
pub(super) const SHORTEST_EDGE: f32 = 1e-18;

/// An upper bound on the `f32` rounding error of a distance computed from numbers up to `magnitude`.
#[inline(always)]
pub(super) fn rounding(magnitude: f32) -> f32 {
    4e-6 * magnitude + 1e-15
}

/// An upper bound on the `f64` rounding error of such a distance. Figures that overlap by no more than this count as
/// only touching.
pub(crate) fn slack(magnitude: f64) -> f64 {
    16.0 * f64::EPSILON * magnitude
}

/// How far short of a wall a slide stops: 0.005, until `f32` positions grow coarser than that past ±16,384.
pub(super) fn skin(center: DVec2) -> f64 {
    (center.abs().max_element() * (0.005 / 16_384.0)).max(0.005)
}

/// A wall blocks a slide when the gap would fall below this fraction of the skin. That is less than the gap at
/// which slides stop, so a circle that glides along one wall does not catch on the seam to the next.
pub(super) const BLOCKING_GAP: f64 = 0.5;

/// A circle is pushed back out to the skin when its gap is below this fraction of it.
pub(super) const LEAST_GAP: f64 = 0.1;

/// A fraction of the skin that is too small to matter, but far larger than `f64` rounding error.
pub(super) const NEGLIGIBLE_GAP: f64 = 1e-3;

/// A velocity counts as parallel to a wall if the sine of its angle into the wall is at most this.
pub(super) const PARALLEL_SINE: f64 = 1e-12;

/// Two facing walls form a corridor, rather than a wedge, if the sine of the angle between them is at most this.
pub(super) const WEDGE_SINE: f64 = 1e-3;

/// A circle that just fits a gap stays in it, unless the way out is shorter than this many skins.
pub(super) const LONG_PUSH: f64 = 100.0;

/// A push within this many skins of the deepest overlap counts as the shortest.
pub(super) const PUSH_SLACK: f64 = 4.0;

//! Circles.

use super::precise;

/// A solid circle. It hits nothing if its radius is negative, or if any of its numbers is NaN or infinite.
///
/// ```
/// use hitmask::Circle;
///
/// let blast = Circle::new([0.0, 0.0], 10.0);
/// assert!(blast.overlaps(Circle::new([12.0, 0.0], 3.0)));
/// assert!(!blast.overlaps(Circle::new([14.0, 0.0], 3.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    center: [f32; 2],
    radius: f32,
}

impl Circle {
    /// Creates a circle: all the points within `radius` of `center`, boundary included.
    #[inline]
    pub fn new(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self { center: center.into(), radius }
    }

    /// The centre.
    #[inline]
    pub fn center(self) -> [f32; 2] {
        self.center
    }

    /// The radius.
    #[inline]
    pub fn radius(self) -> f32 {
        self.radius
    }

    /// Whether the two share a point. Touching counts.
    pub(crate) fn meets_circle(self, other: Self) -> bool {
        let reach = f64::from(self.radius) + f64::from(other.radius);
        self.is_valid()
            && other.is_valid()
            && precise(self.center).distance_squared(precise(other.center)) <= reach * reach
    }

    #[inline(always)]
    pub(crate) fn is_valid(self) -> bool {
        self.radius >= 0.0 && self.radius.is_finite() && self.center[0].is_finite() && self.center[1].is_finite()
    }
}

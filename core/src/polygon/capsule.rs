//! Capsules.

/// A thick segment with round ends: a laser, a sword, a drill. One with a negative radius, or a number that is not
/// finite, hits nothing.
///
/// ```
/// use hitmask::{Capsule, Circle};
///
/// let laser = Capsule::new([0.0, 0.0], [800.0, 0.0], 2.0);
/// assert!(laser.overlaps(Circle::new([300.0, 9.0], 8.0)));
/// ```
#[doc(alias("segment", "collision_line"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Capsule {
    start: [f32; 2],
    end: [f32; 2],
    radius: f32,
}

impl Capsule {
    /// The points within `radius` of the segment `from` one point `to` another, the rim included.
    #[inline]
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self { start: from.into(), end: to.into(), radius }
    }

    /// Where the segment runs from.
    #[inline]
    pub fn start(self) -> [f32; 2] {
        self.start
    }

    /// Where the segment runs to.
    #[inline]
    pub fn end(self) -> [f32; 2] {
        self.end
    }

    /// The radius.
    #[inline]
    pub fn radius(self) -> f32 {
        self.radius
    }

    pub(crate) fn is_valid(self) -> bool {
        self.radius >= 0.0 && self.start.iter().chain(&self.end).chain([&self.radius]).all(|value| value.is_finite())
    }
}

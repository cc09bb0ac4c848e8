//! Capsules.

/// A thick line segment with round ends, such as a laser, a sword or a drill.
///
/// A capsule hits nothing if its radius is negative, or if any of its numbers is NaN or infinite.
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
    /// Creates a capsule: all the points within `radius` of the segment between `from` and `to`, boundary included.
    #[inline]
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self { start: from.into(), end: to.into(), radius }
    }

    /// The start point of the centre segment.
    #[inline]
    pub fn start(self) -> [f32; 2] {
        self.start
    }

    /// The end point of the centre segment.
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

//! Bounding boxes in `f32`, as the bounding volume trees store them.

use glam::{DVec2, Vec2};

use super::precise;

/// A box that includes its border.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub min: Vec2,
    pub max: Vec2,
}

impl Extent {
    pub const EMPTY: Self = Self { min: Vec2::MAX, max: Vec2::MIN };

    pub fn of(points: impl IntoIterator<Item = [f32; 2]>) -> Self {
        let grown =
            |Self { min, max }: Self, point: [f32; 2]| Self { min: min.min(point.into()), max: max.max(point.into()) };
        points.into_iter().fold(Self::EMPTY, grown)
    }

    /// The smallest `f32` box that contains both corners.
    pub fn round(min: DVec2, max: DVec2) -> Self {
        Self { min: round_down(min), max: -round_down(-max) }
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    pub fn corners(self) -> [DVec2; 2] {
        [precise(self.min.into()), precise(self.max.into())]
    }

    /// The largest absolute value of any coordinate.
    pub fn magnitude(self) -> f32 {
        if self.is_empty() { 0.0 } else { self.min.abs().max(self.max.abs()).max_element() }
    }
}

/// Rounds down to `f32`. An `f32` is greater than the result exactly when it is greater than `point`.
#[inline(always)]
pub(crate) fn round_down(point: DVec2) -> Vec2 {
    let down = |value: f64| if f64::from(value as f32) > value { (value as f32).next_down() } else { value as f32 };
    Vec2::new(down(point.x), down(point.y))
}

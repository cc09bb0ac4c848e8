//! Rectangles of whole pixels.

use glam::{IVec2, ivec2};

/// The pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy)]
pub struct Rect {
    pub min: IVec2,
    pub max: IVec2,
}

impl Rect {
    pub const fn new(corner: IVec2, size: IVec2) -> Self {
        Self { min: corner, max: corner.saturating_add(size) }
    }

    /// The pixels in both; there may be none.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        let shared = self.intersection(other);
        shared.min.y < shared.max.y && shared.min.x < shared.max.x
    }

    /// Every pixel, row after row.
    pub fn pixels(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| ivec2(x, y)))
    }
}

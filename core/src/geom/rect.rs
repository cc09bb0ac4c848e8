//! Rectangles of whole pixels, as users see them.

use super::{Bounds, saturate, widen};

/// A rectangle of whole pixels. As a shape it lacks its right and bottom sides, so two side by side do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rect {
    /// The top-left pixel.
    pub position: [i32; 2],
    /// The width and height.
    pub size: [u32; 2],
}

impl Rect {
    /// The rectangle of `size` whose top-left pixel is `position`.
    pub fn new(position: impl Into<[i32; 2]>, size: impl Into<[u32; 2]>) -> Self {
        Self { position: position.into(), size: size.into() }
    }

    /// `None` if `bounds` is empty.
    pub(crate) fn of(bounds: Bounds) -> Option<Self> {
        let size = [bounds.width(), bounds.height()].map(|side| side.min(u32::MAX.into()) as u32);
        (!bounds.is_empty()).then(|| Self::new(saturate(bounds.corner()), size))
    }

    pub(crate) fn pixels(self) -> Bounds {
        Bounds::new(widen(self.position), self.size.map(i64::from))
    }
}

//! The public rectangle type, in whole pixels.

use super::{Bounds, saturate, widen};

/// An axis-aligned rectangle of whole pixels.
///
/// As a shape, it excludes its right and bottom edges, so two rectangles side by side do not overlap.
///
/// ```
/// use hitmask::Rect;
///
/// let wall = Rect::new([0, 0], [16, 16]);
/// assert!(wall.overlaps(Rect::new([15, 0], [16, 16])));
/// assert!(!wall.overlaps(Rect::new([16, 0], [16, 16])));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rect {
    /// The top-left pixel.
    pub position: [i32; 2],
    /// The width and height.
    pub size: [u32; 2],
}

impl Rect {
    /// Creates a rectangle from its top-left pixel and its width and height.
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

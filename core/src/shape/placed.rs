//! A mask at a whole-pixel position.

use crate::Mask;
use crate::bitmap::pair::Pair;
use crate::geom::{Bounds, Point, difference, saturate, sum};

/// A mask at a whole-pixel position, from [`Mask::at`]. Its queries are in world coordinates.
///
/// ```
/// use hitmask::Mask;
///
/// let block = Mask::from_fn(8, 8, |_| true)?;
/// let player = block.at([10, 10]);
/// assert_eq!(player.overlap_area(block.at([16, 16])), 4);
/// assert!(!player.overlaps(block.at([18, 10]))); // Side by side, they share no pixel.
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed<'a> {
    pub(crate) mask: &'a Mask,
    pub(crate) position: Point,
}

impl Mask {
    /// Places this mask with its top-left corner at `position`. It only borrows the mask, so call it for each query.
    #[inline(always)]
    pub fn at(&self, position: impl Into<[i32; 2]>) -> Placed<'_> {
        let [x, y] = position.into();
        Placed { mask: self, position: [x as i64, y as i64] }
    }
}

impl<'a> Placed<'a> {
    /// The mask.
    pub fn mask(self) -> &'a Mask {
        self.mask
    }

    /// The world pixel of the mask's top-left corner.
    pub fn position(self) -> [i32; 2] {
        saturate(self.position)
    }

    #[inline(always)]
    pub(crate) fn pixel_bounds(&self) -> Bounds {
        self.mask.bitmap.bounds_at(self.position[0], self.position[1])
    }

    #[inline(always)]
    pub(crate) fn moved(self, by: Point) -> Self {
        Self { position: sum(self.position, by), ..self }
    }

    #[inline(always)]
    pub(crate) fn against(self, other: Placed<'a>) -> Pair<'a> {
        Pair { a: &self.mask.bitmap, b: &other.mask.bitmap, offset: difference(other.position, self.position) }
    }
}

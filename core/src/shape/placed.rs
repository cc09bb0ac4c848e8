//! A mask at a whole-pixel position.

use super::{Form, Sealed, Shape};
use crate::Mask;
use crate::bounds::{Bounds, Point, difference, saturate, sum, widen};
use crate::simd::pair::Pair;

/// A mask at a whole-pixel position, from [`Mask::at`]. Its queries are in world coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub(crate) mask: &'a Mask,
    pub(crate) position: Point,
}

impl Mask {
    /// This mask with its top-left corner at `position`. It costs nothing, so make one for each query.
    #[inline(always)]
    pub fn at(&self, position: impl Into<[i32; 2]>) -> Placed<'_> {
        Placed { mask: self, position: widen(position.into()) }
    }
}

impl<'a> Placed<'a> {
    /// Whether the two share a solid pixel. Side by side is no overlap.
    #[inline(always)]
    pub fn overlaps(self, other: impl Shape) -> bool {
        match other.form() {
            Form::Nothing => false,
            Form::Placed(other) => self.against(other).overlaps(),
        }
    }

    /// How many solid pixels the two share.
    #[inline(always)]
    pub fn overlap_area(self, other: impl Shape) -> u64 {
        match other.form() {
            Form::Nothing => 0,
            Form::Placed(other) => self.against(other).area(),
        }
    }

    /// The topmost, then leftmost, solid pixel that the two share.
    #[inline]
    pub fn first_overlap(self, other: impl Shape) -> Option<[i32; 2]> {
        match other.form() {
            Form::Nothing => None,
            Form::Placed(other) => self.against(other).first().map(|pixel| saturate(sum(pixel, self.position))),
        }
    }

    /// Whether a world pixel is solid.
    #[inline]
    pub fn contains(self, pixel: impl Into<[i32; 2]>) -> bool {
        self.mask.bitmap.get(difference(widen(pixel.into()), self.position))
    }

    #[inline(always)]
    pub(crate) fn bounds(self) -> Bounds {
        self.mask.bitmap.bounds().moved(self.position)
    }

    #[inline(always)]
    pub(crate) fn against(self, other: Placed<'a>) -> Pair<'a> {
        Pair { a: &self.mask.bitmap, b: &other.mask.bitmap, offset: difference(other.position, self.position) }
    }
}

impl Shape for Placed<'_> {}

impl Sealed for Placed<'_> {
    #[inline(always)]
    fn form(&self) -> Form<'_> {
        Form::Placed(*self)
    }
}

//! What a sprite can be asked about another shape, written once for both kinds of sprite.

use super::{Baked, Placed, Posed, Sealed, Shape, meet};
use crate::{Error, Rect};

macro_rules! sprite_queries {
    ($($sprite:ty),*) => {$(
        impl $sprite {
            /// Whether the two share a solid pixel. Side by side is no overlap.
            #[inline(always)]
            pub fn overlaps(self, other: impl Shape) -> bool {
                meet::shapes_overlap(&self, &other)
            }

            /// How many solid pixels the two share. For enlarged or geometric shapes it costs the outline of those.
            #[inline(always)]
            pub fn overlap_area(self, other: impl Shape) -> u64 {
                meet::area(&self.form(), &other.form())
            }

            /// The topmost, then leftmost, solid pixel that the two share.
            #[inline]
            pub fn first_overlap(self, other: impl Shape) -> Option<[i32; 2]> {
                meet::first(&self.form(), &other.form())
            }

            /// The least rectangle round the solid pixels that the two share.
            pub fn overlap_bounds(self, other: impl Shape) -> Option<Rect> {
                meet::bounds(&self.form(), &other.form())
            }

            /// The solid pixels that the two share, in the least mask that holds them.
            ///
            /// # Errors
            /// If they span more than a [`Mask`](crate::Mask) holds.
            pub fn overlap_mask(self, other: impl Shape) -> Result<Baked, Error> {
                meet::mask(&self.form(), &other.form())
            }
        }
    )*};
}

sprite_queries!(Placed<'_>, Posed<'_>);

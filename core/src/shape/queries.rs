//! What any shape can be asked about a point or another shape, written once for all of them.

use super::{Form, Sealed, Shape, for_every_shape, for_every_sprite, meet, shared};
use crate::geom::{Bounds, pixel_at, precise, rounded};
use crate::{Baked, Error, Rect};

macro_rules! queries {
    ($shape:ty $(, $borrow:tt)?) => {
        impl $shape {
            /// Whether the two meet. With a sprite or a tile map on either side, they must share a solid pixel, so
            /// side by side is no overlap. Otherwise geometry decides, and touching counts.
            #[doc(alias("overlap", "collide_mask", "place_meeting", "intersects"))]
            #[inline(always)]
            pub fn overlaps($($borrow)? self, other: impl Shape) -> bool {
                meet::shapes_overlap(&self, &other)
            }

            /// A rectangle round the world pixels, which for an upright mask or a tile map is the least; `None` if
            /// there are none. For a map it costs the outline.
            #[doc(alias("bbox", "aabb", "get_rect"))]
            pub fn bounds($($borrow)? self) -> Option<Rect> {
                bounds(&self.form())
            }

            /// Whether a point, such as the mouse, is in the shape: on pixels, whether the one that it lies in is solid.
            #[doc(alias("collision_point", "position_meeting", "collidepoint"))]
            pub fn contains_point($($borrow)? self, point: impl Into<[f32; 2]>) -> bool {
                contains_point(&self.form(), point.into())
            }

            /// The shape's nearest point, if that is within `max_distance`; `point` itself if it is inside. A pixel
            /// is a whole square.
            #[doc(alias("distance_to_point", "project_point"))]
            pub fn nearest_to($($borrow)? self, point: impl Into<[f32; 2]>, max_distance: f32) -> Option<[f32; 2]> {
                nearest_to(&self.form(), point.into(), max_distance)
            }
        }
    };
}

for_every_shape!(queries);

macro_rules! sprite_queries {
    ($sprite:ty $(, $borrow:tt)?) => {
        impl $sprite {
            /// Whether a world pixel is solid.
            pub fn contains($($borrow)? self, pixel: impl Into<[i32; 2]>) -> bool {
                self.form().has_pixel(pixel.into())
            }

            /// How many solid pixels the two share. For enlarged or geometric shapes it costs the outline of those.
            #[inline(always)]
            pub fn overlap_area($($borrow)? self, other: impl Shape) -> u64 {
                meet::area(&self.form(), &other.form())
            }

            /// The topmost, then leftmost, solid pixel that the two share.
            pub fn first_overlap($($borrow)? self, other: impl Shape) -> Option<[i32; 2]> {
                meet::first(&self.form(), &other.form())
            }

            /// The least rectangle round the solid pixels that the two share.
            pub fn overlap_bounds($($borrow)? self, other: impl Shape) -> Option<Rect> {
                meet::bounds(&self.form(), &other.form())
            }

            /// The solid pixels that the two share, in the least mask that holds them.
            ///
            /// # Errors
            /// If they span more than a [`Mask`](crate::Mask) holds.
            pub fn overlap_mask($($borrow)? self, other: impl Shape) -> Result<Baked, Error> {
                meet::mask(&self.form(), &other.form())
            }
        }
    };
}

for_every_sprite!(sprite_queries);

fn bounds(form: &Form) -> Option<Rect> {
    let bounds = if let Form::Map(_) = form { shared::bounds(&[form.into()], |_| true) } else { form.bounds() };
    // A box that starts before `i32` does would lose its far side when its corner saturates.
    Rect::of(bounds.intersection(Bounds::I32)).or(Rect::of(bounds))
}

pub(crate) fn contains_point(form: &Form, point: [f32; 2]) -> bool {
    let point = precise(point);
    match form {
        _ if !point.is_finite() => false,
        Form::Figure(figure) => figure.holds(point),
        _ => form.has(pixel_at(point)),
    }
}

pub(crate) fn nearest_to(form: &Form, point: [f32; 2], max_distance: f32) -> Option<[f32; 2]> {
    let (point, max_distance) = (precise(point), f64::from(max_distance));
    match form {
        _ if !(point.is_finite() && max_distance >= 0.0) => None,
        Form::Figure(figure) => figure.nearest_to(point, max_distance).map(rounded),
        _ => {
            shared::nearest(&[form.into()], point, max_distance).map(|pixel| rounded(shared::nearest_in(pixel, point)))
        }
    }
}

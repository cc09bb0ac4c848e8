//! The point and overlap queries, written once as macros for every shape type.

use super::{Form, Sealed, Shape, cover, for_every_shape, for_every_sprite, intersection, meet};
use crate::geom::{Bounds, pixel_at, precise, rounded};
use crate::{Baked, Error, Rect};

macro_rules! queries {
    ($shape:ty $(, $borrow:tt)?) => {
        impl $shape {
            /// Whether the two shapes overlap.
            ///
            /// If either is a sprite or a tile map, they must share a solid pixel, so lying side by side does not
            /// count. Two geometric shapes are tested exactly, and touching counts.
            #[doc(alias("overlap", "collide_mask", "place_meeting", "intersects"))]
            #[inline(always)]
            pub fn overlaps($($borrow)? self, other: impl Shape) -> bool {
                meet::shapes_overlap(&self, &other)
            }

            /// The number of world pixels that it covers. For scaled-up or geometric shapes, the time taken grows with the
            /// outline rather than the area.
            pub fn count($($borrow)? self) -> u64 {
                count(&self.form())
            }

            /// The number of world pixels that the two shapes share. It takes time as `count` does.
            #[inline(always)]
            pub fn overlap_area($($borrow)? self, other: impl Shape) -> u64 {
                meet::area(&self.form(), &other.form())
            }

            /// Whether `other` has a pixel, and every one of them is also this shape's. It stops at the first that is not.
            #[doc(alias("encloses", "contains_shape"))]
            pub fn covers($($borrow)? self, other: impl Shape) -> bool {
                cover::covers(&self.form(), &other.form())
            }

            /// A bounding box of the shape's world pixels, or `None` if it has none.
            ///
            /// For an upright mask or a tile map, it is the smallest such box. For a tile map, the time taken grows
            /// with the length of its outline.
            #[doc(alias("bbox", "aabb", "get_rect"))]
            pub fn bounds($($borrow)? self) -> Option<Rect> {
                bounds(&self.form())
            }

            /// Whether a point, such as the mouse position, is inside the shape. For a sprite or a tile map, this tests
            /// the pixel that contains the point.
            #[doc(alias("collision_point", "position_meeting", "collidepoint"))]
            pub fn contains_point($($borrow)? self, point: impl Into<[f32; 2]>) -> bool {
                contains_point(&self.form(), point.into())
            }

            /// The point of the shape that is nearest to `point`, or `None` if it is farther than `max_distance`. If
            /// `point` is inside the shape, it is returned unchanged. Each solid pixel counts as a filled square.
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

            /// The first solid pixel that the two shapes share: the leftmost one in the topmost row of the overlap.
            pub fn first_overlap($($borrow)? self, other: impl Shape) -> Option<[i32; 2]> {
                meet::first(&self.form(), &other.form())
            }

            /// The smallest rectangle around the solid pixels that the two shapes share.
            pub fn overlap_bounds($($borrow)? self, other: impl Shape) -> Option<Rect> {
                meet::bounds(&self.form(), &other.form())
            }

            /// The solid pixels that the two shapes share, as the smallest mask that contains them.
            ///
            /// # Errors
            /// If the overlap is larger than a [`Mask`](crate::Mask) can be.
            pub fn overlap_mask($($borrow)? self, other: impl Shape) -> Result<Baked, Error> {
                meet::mask(&self.form(), &other.form())
            }
        }
    };
}

for_every_sprite!(sprite_queries);

fn count(form: &Form) -> u64 {
    if let Form::Placed(placed, _) = form { placed.mask.count() } else { intersection::area(&[form.into()]) }
}

fn bounds(form: &Form) -> Option<Rect> {
    let bounds = if let Form::Map(..) = form { intersection::bounds(&[form.into()], |_| true) } else { form.bounds() };
    // Clip to the range of `i32` first, or a box that starts below it would lose its far side when its corner
    // saturates.
    Rect::of(bounds.intersection(Bounds::I32)).or(Rect::of(bounds))
}

pub(crate) fn contains_point(form: &Form, point: [f32; 2]) -> bool {
    let point = precise(point);
    match form.figure() {
        _ if !point.is_finite() => false,
        Some(figure) => figure.holds(point),
        None => form.has(pixel_at(point)),
    }
}

pub(crate) fn nearest_to(form: &Form, point: [f32; 2], max_distance: f32) -> Option<[f32; 2]> {
    let (point, max_distance) = (precise(point), f64::from(max_distance));
    match form.figure() {
        _ if !(point.is_finite() && max_distance >= 0.0) => None,
        Some(figure) => figure.nearest_to(point, max_distance).map(rounded),
        None => intersection::nearest(&[form.into()], point, max_distance)
            .map(|pixel| rounded(intersection::nearest_in(pixel, point))),
    }
}

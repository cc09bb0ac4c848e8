//! How any two shapes meet: by the fastest way that they have, and otherwise tile by tile.

use super::warp::Warp;
use super::{Form, shared};
use crate::geom::{Point, sum};
use crate::simd::Simd;

#[inline(always)]
pub(crate) fn overlaps(a: Form, b: Form) -> bool {
    match (a, b) {
        (Form::Nothing, _) | (_, Form::Nothing) => false,
        (Form::Placed(a), Form::Placed(b)) => a.against(b).overlaps(),
        (Form::Warped(a), Form::Warped(b)) => a.overlaps(b),
        (Form::Warped(warp), Form::Placed(placed)) | (Form::Placed(placed), Form::Warped(warp)) => {
            warp.overlaps(&Warp::upright(&placed.mask.bitmap, placed.position))
        }
        (Form::Circle(a), Form::Circle(b)) => a.overlaps_circle(b),
        (Form::Circle(circle), Form::Polygon(polygon)) | (Form::Polygon(polygon), Form::Circle(circle)) => {
            polygon.overlaps_circle(circle)
        }
        (Form::Polygon(a), Form::Polygon(b)) => a.overlaps_polygon(b),
        _ => a.bounds().may_meet(b.bounds()) && shared::any(&cheaper_first(a, b)),
    }
}

/// [`overlaps`], for a caller that is itself a kernel.
#[inline(always)]
pub(crate) fn overlaps_on<S: Simd>(a: Form, b: Form) -> bool {
    match (a, b) {
        (Form::Placed(a), Form::Placed(b)) => a.against(b).overlaps_on::<S>(),
        _ => overlaps(a, b),
    }
}

/// Roughly what [`overlaps`] takes once the boxes meet, for deciding whether threads will pay.
#[inline(always)]
pub(crate) fn nanoseconds(a: Form, b: Form) -> u64 {
    if matches!((a, b), (Form::Placed(_), Form::Placed(_))) { 12 } else { 200 }
}

#[inline(always)]
pub(super) fn area(a: Form, b: Form) -> u64 {
    if let (Form::Placed(a), Form::Placed(b)) = (a, b) {
        return a.against(b).area();
    }
    shared::area(&cheaper_first(a, b))
}

#[inline(always)]
pub(super) fn first(a: Form, b: Form) -> Option<Point> {
    if let (Form::Placed(a), Form::Placed(b)) = (a, b) {
        return a.against(b).first().map(|pixel| sum(pixel, a.position));
    }
    shared::first(&cheaper_first(a, b))
}

/// The order in which to clip a tile, since the second shape works only on what the first leaves.
pub(super) fn cheaper_first<'a>(a: Form<'a>, b: Form<'a>) -> [Form<'a>; 2] {
    if matches!(b, Form::Placed(_)) || matches!(a, Form::Warped(_)) { [b, a] } else { [a, b] }
}

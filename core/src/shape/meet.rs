//! How any two shapes meet: by the fastest way that they have, and otherwise slab by slab.
//!
//! The functions that are always inlined end up in the game's crate. They only pick out two upright masks, which is
//! free once it is optimised, and otherwise call a plain function.

use super::raster::cheaper_first;
use super::{Baked, Form, Raster, Shape, shared};
use crate::bitmap::pair;
use crate::geom::{difference, saturate, sum};
use crate::simd::Simd;
use crate::{Error, Rect};

#[inline(always)]
pub(super) fn shapes_overlap(a: &impl Shape, b: &impl Shape) -> bool {
    if let Some(a) = a.upright()
        && let Some(b) = b.upright()
    {
        let (p, q) = (&a.position, &b.position);
        return pair::overlaps(&a.mask.bitmap, &b.mask.bitmap, q[0] - p[0], q[1] - p[1]);
    }
    overlaps(&a.form(), &b.form())
}

/// [`overlaps`], for a caller that is itself a kernel.
#[inline(always)]
pub(crate) fn overlaps_on<S: Simd>(a: &Form, b: &Form) -> bool {
    match (a, b) {
        (Form::Placed(a), Form::Placed(b)) => a.against(*b).overlaps_on::<S>(),
        _ => overlaps(a, b),
    }
}

/// There is no `_` arm, so that a new kind of shape does not compile until it is handled.
#[inline(never)]
pub(crate) fn overlaps(a: &Form, b: &Form) -> bool {
    use Form::{Figure, Map, Nothing, Placed, Warped, WarpedMap};
    match (a, b) {
        (Nothing, _) | (_, Nothing) => false,
        (Placed(a), Placed(b)) => a.against(*b).overlaps(),
        (Warped(a), Warped(b)) => a.overlaps(b),
        (Warped(warp), Placed(placed)) | (Placed(placed), Warped(warp)) => warp.overlaps_upright(placed),
        (Figure(a), Figure(b)) => a.overlaps(b),
        (Map(map), Placed(placed)) | (Placed(placed), Map(map)) => {
            map.map.overlaps(&placed.mask.bitmap, difference(placed.position, map.position))
        }
        (Placed(_) | Warped(_), Figure(_))
        | (Figure(_), Placed(_) | Warped(_))
        | (Map(_) | WarpedMap(_), Placed(_) | Warped(_) | Map(_) | WarpedMap(_) | Figure(_))
        | (Placed(_) | Warped(_) | Figure(_), Map(_) | WarpedMap(_)) => {
            a.bounds().may_meet(b.bounds()) && shared::any(&rasters(a, b))
        }
    }
}

/// Roughly what [`overlaps`] takes once the boxes meet, for deciding whether threads will pay.
#[inline(always)]
pub(crate) fn nanoseconds(a: &Form, b: &Form) -> u64 {
    if matches!((a, b), (Form::Placed(_), Form::Placed(_))) { 12 } else { 200 }
}

#[inline(always)]
pub(super) fn area(a: &Form, b: &Form) -> u64 {
    if let (Form::Placed(a), Form::Placed(b)) = (a, b) {
        let (p, q) = (&a.position, &b.position);
        return pair::area(&a.mask.bitmap, &b.mask.bitmap, q[0] - p[0], q[1] - p[1]);
    }
    any_kinds_area(a, b)
}

fn any_kinds_area(a: &Form, b: &Form) -> u64 {
    shared::area(&rasters(a, b))
}

pub(crate) fn first(a: &Form, b: &Form) -> Option<[i32; 2]> {
    if let (Form::Placed(a), Form::Placed(b)) = (a, b) {
        return a.against(*b).first().map(|pixel| saturate(sum(pixel, a.position)));
    }
    shared::first(&rasters(a, b)).map(saturate)
}

pub(super) fn bounds(a: &Form, b: &Form) -> Option<Rect> {
    Rect::of(shared::bounds(&rasters(a, b), |_| true))
}

pub(super) fn mask(a: &Form, b: &Form) -> Result<Baked, Error> {
    Baked::of(&rasters(a, b))
}

fn rasters<'a>(a: &'a Form, b: &'a Form) -> [Raster<'a>; 2] {
    cheaper_first(a.into(), b.into())
}

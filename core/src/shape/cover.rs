//! Whether one shape has every pixel of another.

use super::{Form, intersection};
use crate::bitmap::slab::{SLAB_ROWS, corners, is_clear, slab_of};
use crate::geom::{Bounds, Coverage};

/// A part up to this size each way is rasterised directly.
const LEAF: i64 = 128;

pub(super) fn covers(outer: &Form, inner: &Form) -> bool {
    let (own, bounds) = (outer.bounds(), inner.bounds());
    // What lies outside the outer shape's box needs no comparing, and is where most pixels that it lacks are.
    let (left, right) = (Bounds { right: own.left, ..bounds }, Bounds { left: own.right, ..bounds });
    let margins = [left, right, Bounds { bottom: own.top, ..bounds }, Bounds { top: own.bottom, ..bounds }];
    let has_pixel_in =
        |area: Bounds| intersection::any(&[(&Form::of_bounds(area.intersection(bounds))).into(), inner.into()]);
    !own.is_empty()
        && !margins.into_iter().any(has_pixel_in)
        && !sticks_out(outer, inner, bounds.intersection(own))
        && has_pixel_in(bounds)
}

fn sticks_out(outer: &Form, inner: &Form, area: Bounds) -> bool {
    if area.is_empty() {
        return false;
    }
    if area.width().max(area.height()) > LEAF {
        return match (outer.coverage(area), inner.coverage(area)) {
            (Coverage::Solid, _) | (_, Coverage::Clear) => false,
            (Coverage::Clear, Coverage::Solid) => true,
            _ => area.halves(SLAB_ROWS as i64).into_iter().any(|half| sticks_out(outer, inner, half)),
        };
    }
    corners(area).any(|corner| {
        let mut pixels = slab_of(area, corner);
        inner.clip(corner, &mut pixels);
        let mut covered = pixels;
        if !is_clear(&pixels) {
            outer.clip(corner, &mut covered);
        }
        covered != pixels
    })
}

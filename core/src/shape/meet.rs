//! Overlap queries on any two shapes. Each uses a fast path if the pair has one, and otherwise works slab by slab.
//!
//! The `#[inline(always)]` functions are compiled into the game's crate. They only check for two upright masks, which
//! costs nothing once optimised, and otherwise call a non-generic function.

use super::raster::{Source, cheaper_first};
use super::{Baked, Form, Placed, Raster, Shape, intersection, sketched};
use crate::bitmap::pair;
use crate::bitmap::slab::{SLAB_ROWS, first_bit};
use crate::geom::{Bounds, Point, difference, saturate, sum};
use crate::simd::{Copies, Kernel, Simd, dispatch};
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
        (Form::Placed(a, _), Form::Placed(b, _)) => a.against(*b).overlaps_on::<S>(),
        _ => overlaps(a, b),
    }
}

/// There is no `_` arm, so that a new kind of shape does not compile until it is handled.
#[inline(never)]
pub(crate) fn overlaps(a: &Form, b: &Form) -> bool {
    use Form::{Figure, Map, Nothing, Placed, Warped, WarpedMap};
    match (a, b) {
        (Nothing, _) | (_, Nothing) => false,
        (Placed(a, _), Placed(b, _)) => a.against(*b).overlaps(),
        (Warped(a), Warped(b)) => a.overlaps(b),
        (Warped(warp), Placed(placed, _)) | (Placed(placed, _), Warped(warp)) => warp.overlaps_upright(placed),
        (Figure(a), Figure(b)) => a.overlaps(b),
        (Map(map, _), Placed(placed, _)) | (Placed(placed, _), Map(map, _)) => {
            map.map.overlaps(&placed.mask.bitmap, difference(placed.position, map.position))
        }
        (Placed(placed, _), Figure(figure)) | (Figure(figure), Placed(placed, _)) => sketched::verdict(figure, *placed)
            .unwrap_or_else(|| a.bounds().may_meet(b.bounds()) && intersection::any(&rasters(a, b))),
        (Warped(warp), Figure(figure)) | (Figure(figure), Warped(warp)) => {
            figure.bounds().may_meet(warp.bounds())
                && (figure.sure_pixel().is_some_and(|pixel| warp.contains(pixel)) || intersection::any(&rasters(a, b)))
        }
        (Map(..) | WarpedMap(_), Placed(..) | Warped(_) | Map(..) | WarpedMap(_) | Figure(_))
        | (Placed(..) | Warped(_) | Figure(_), Map(..) | WarpedMap(_)) => {
            a.bounds().may_meet(b.bounds()) && intersection::any(&rasters(a, b))
        }
    }
}

/// Whether two shapes overlap by more than the rounding of two figures that touch.
pub(crate) fn is_sunk(shape: &Form, solid: &Form) -> bool {
    match shape.figure().zip(solid.figure()) {
        Some((shape, solid)) => shape.penetrates(solid, shape.rounding()),
        None => overlaps(shape, solid),
    }
}

/// The rough time that [`overlaps`] takes once the bounding boxes meet, for deciding whether threads are worthwhile.
#[inline(always)]
pub(crate) fn nanoseconds(a: &Form, b: &Form) -> u64 {
    if matches!((a, b), (Form::Placed(..), Form::Placed(..))) { 12 } else { 200 }
}

#[inline(always)]
pub(super) fn area(a: &Form, b: &Form) -> u64 {
    if let (Form::Placed(a, _), Form::Placed(b, _)) = (a, b) {
        let (p, q) = (&a.position, &b.position);
        return pair::area(&a.mask.bitmap, &b.mask.bitmap, q[0] - p[0], q[1] - p[1]);
    }
    any_kinds_area(a, b)
}

fn any_kinds_area(a: &Form, b: &Form) -> u64 {
    intersection::area(&rasters(a, b))
}

pub(crate) fn first(a: &Form, b: &Form) -> Option<[i32; 2]> {
    if let (Form::Placed(a, _), Form::Placed(b, _)) = (a, b) {
        return a.against(*b).first().map(|pixel| saturate(sum(pixel, a.position)));
    }
    intersection::first(&rasters(a, b)).map(saturate)
}

pub(super) fn bounds(a: &Form, b: &Form) -> Option<Rect> {
    Rect::of(intersection::bounds(&rasters(a, b), |_| true))
}

pub(super) fn mask(a: &Form, b: &Form) -> Result<Baked, Error> {
    Baked::of(&rasters(a, b))
}

fn rasters<'a>(a: &'a Form, b: &'a Form) -> [Raster<'a>; 2] {
    cheaper_first(a.into(), b.into())
}

impl Raster<'_> {
    /// Whether the two share a pixel.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        match (self.source, other.source) {
            (Source::Mask(a), Source::Mask(b)) => Placed { mask: a, position: self.position }
                .against(Placed { mask: b, position: other.position })
                .overlaps(),
            (Source::Mask(mask), Source::Form(form)) => overlaps(
                &Form::Placed(Placed { mask, position: difference(self.position, other.position) }, None),
                form,
            ),
            (Source::Form(_), Source::Mask(_)) => other.overlaps(self),
            (Source::Cached(cache), _) if cache.is_whole() => {
                self.surely_meets(other) || dispatch(&FirstShared(self, other)).is_some()
            }
            (Source::Form(_), Source::Form(_) | Source::Cached(_))
            | (Source::Mask(_), Source::Cached(_))
            | (Source::Cached(_), _) => {
                self.surely_meets(other) || other.surely_meets(self) || intersection::any(&cheaper_first(self, other))
            }
        }
    }

    /// True only if the two share a pixel. It tries just one, in the middle of a round figure.
    fn surely_meets(self, other: Self) -> bool {
        let pixel = self.figure().and_then(|figure| figure.sure_pixel());
        pixel.is_some_and(|pixel| other.figure().is_none() && other.has(sum(pixel, self.position)))
    }

    /// The topmost, then leftmost, shared pixel. It is tuned for shapes that barely overlap.
    #[inline(always)]
    pub fn first_shared(self, other: Self) -> Option<Point> {
        match (self.placed().zip(other.placed()), self.source) {
            (Some((a, b)), _) => Some(sum(a.against(b).first_of_few()?, a.position)),
            (None, Source::Cached(cache)) if cache.is_whole() => dispatch(&FirstShared(self, other)),
            (None, _) => intersection::first(&cheaper_first(self, other)),
        }
    }
}

/// [`Raster::first_shared`], where the first shape is at most 64 pixels wide and has few rows.
struct FirstShared<'a>(Raster<'a>, Raster<'a>);

impl Kernel for &FirstShared<'_> {
    type Output = Option<Point>;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> Option<Point> {
        let mut area = self.0.bounds().intersection(self.1.bounds());
        while !area.is_empty() {
            let rows = Bounds { bottom: area.bottom.min(area.top + SLAB_ROWS as i64), ..area };
            let ([own], [theirs]) = (self.0.slabs::<S, 1>(rows), self.1.slabs::<S, 1>(rows));
            if let Some(pixel) = first_bit(&std::array::from_fn(|row| own[row] & theirs[row]), area.corner()) {
                return Some(pixel);
            }
            area.top = rows.bottom;
        }
        None
    }
}

//! How any two shapes meet: by the fastest way that they have, and otherwise tile by tile.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Form;
use crate::bounds::{Point, sum};
use crate::simd::tile::{Tile, corners, first_bit, is_clear, tile_of};
use crate::simd::{Kernel, Simd, dispatch};

#[inline(always)]
pub(crate) fn overlaps(a: Form, b: Form) -> bool {
    match (a, b) {
        (Form::Nothing, _) | (_, Form::Nothing) => false,
        (Form::Placed(a), Form::Placed(b)) => a.against(b).overlaps(),
        (Form::Circle(a), Form::Circle(b)) => a.overlaps_circle(b),
        (Form::Circle(circle), Form::Polygon(polygon)) | (Form::Polygon(polygon), Form::Circle(circle)) => {
            polygon.overlaps_circle(circle)
        }
        (Form::Polygon(a), Form::Polygon(b)) => a.overlaps_polygon(b),
        _ => a.bounds().may_meet(b.bounds()) && shared_tiles(a, b, &mut |_, _| Break(())).is_break(),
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

#[inline(always)]
pub(super) fn area(a: Form, b: Form) -> u64 {
    if let (Form::Placed(a), Form::Placed(b)) = (a, b) {
        return a.against(b).area();
    }
    let mut area = 0;
    let _ = shared_tiles(a, b, &mut |_, tile| {
        area += tile.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        Continue(())
    });
    area
}

#[inline(always)]
pub(super) fn first(a: Form, b: Form) -> Option<Point> {
    if let (Form::Placed(a), Form::Placed(b)) = (a, b) {
        return a.against(b).first().map(|pixel| sum(pixel, a.position));
    }
    let mut best: Option<Point> = None;
    let _ = shared_tiles(a, b, &mut |corner, tile| {
        best = best.into_iter().chain(first_bit(tile, corner)).min_by_key(|&[x, y]| (y, x));
        if best.is_some_and(|[_, y]| y < corner[1]) { Break(()) } else { Continue(()) }
    });
    best
}

pub(super) type Visit<'a> = dyn FnMut(Point, &Tile) -> ControlFlow<()> + 'a;

/// Visits the tiles in which the two share pixels, in reading order, each with its corner.
pub(super) fn shared_tiles(a: Form, b: Form, visit: &mut Visit) -> ControlFlow<()> {
    // The cheaper shape goes first, and the other fills in only what that leaves.
    let (a, b) = if matches!(b, Form::Placed(_)) { (b, a) } else { (a, b) };
    dispatch(SharedTiles { a, b, visit })
}

struct SharedTiles<'a, 'b> {
    a: Form<'a>,
    b: Form<'a>,
    visit: &'a mut Visit<'b>,
}

impl Kernel for SharedTiles<'_, '_> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run<S: Simd>(self) -> ControlFlow<()> {
        let window = self.a.bounds().intersection(self.b.bounds());
        for corner in corners(window) {
            let mut tile = tile_of(window, corner);
            self.a.clip::<S>(corner, &mut tile);
            if !is_clear(&tile) {
                self.b.clip::<S>(corner, &mut tile);
            }
            if !is_clear(&tile) {
                (self.visit)(corner, &tile)?;
            }
        }
        Continue(())
    }
}

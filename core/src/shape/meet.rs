//! How any two shapes meet: by the fastest way that they have, and otherwise tile by tile.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Form;
use crate::bounds::{Bounds, Point, sum};
use crate::simd::tile::{Tile, bounds_of_words, corners, first_bit, is_clear, tile_of};
use crate::simd::warp::{BLOCK, Warp};
use crate::simd::{Kernel, Simd, dispatch};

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
        _ => a.bounds().may_meet(b.bounds()) && pair_tiles(a, b, &mut |_, _| Break(())).is_break(),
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
    let mut area = 0;
    let _ = pair_tiles(a, b, &mut |_, tile| {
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
    let _ = pair_tiles(a, b, &mut |corner, tile| {
        best = best.into_iter().chain(first_bit(tile, corner)).min_by_key(|&[x, y]| (y, x));
        if best.is_some_and(|[_, y]| y < corner[1]) { Break(()) } else { Continue(()) }
    });
    best
}

pub(crate) fn shared_bounds(a: Form, b: Form) -> Bounds {
    let mut bounds = Bounds::EMPTY;
    let _ = pair_tiles(a, b, &mut |corner, tile| {
        bounds = bounds.union(bounds_of_words(tile, corner));
        Continue(())
    });
    bounds
}

/// The order in which to clip a tile, since the second shape works only on what the first leaves.
pub(super) fn cheaper_first<'a>(a: Form<'a>, b: Form<'a>) -> [Form<'a>; 2] {
    if matches!(b, Form::Placed(_)) || matches!(a, Form::Warped(_)) { [b, a] } else { [a, b] }
}

/// What the shapes' bounds all share.
pub(super) fn window(shapes: &[Form]) -> Bounds {
    shapes.iter().map(|shape| shape.bounds()).reduce(Bounds::intersection).unwrap_or_default()
}

type Visit<'a> = dyn FnMut(Point, &Tile) -> ControlFlow<()> + 'a;

/// [`shared_tiles`] for two shapes, wherever they meet.
pub(crate) fn pair_tiles(a: Form, b: Form, visit: &mut Visit) -> ControlFlow<()> {
    let shapes = cheaper_first(a, b);
    shared_tiles(&shapes, window(&shapes), visit)
}

/// Visits the tiles of `window` in which all the shapes share pixels, in reading order, each with its corner.
pub(super) fn shared_tiles(shapes: &[Form], window: Bounds, visit: &mut Visit) -> ControlFlow<()> {
    if window.is_empty() { Continue(()) } else { dispatch(SharedTiles { shapes, window, visit }) }
}

struct SharedTiles<'a, 'b> {
    shapes: &'a [Form<'a>],
    window: Bounds,
    visit: &'a mut Visit<'b>,
}

impl Kernel for SharedTiles<'_, '_> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run<S: Simd>(self) -> ControlFlow<()> {
        let window = self.window;
        'tiles: for corner in corners(Bounds { left: window.left & -BLOCK, top: window.top & -BLOCK, ..window }) {
            let mut tile = tile_of(window, corner);
            for shape in self.shapes {
                shape.clip::<S>(corner, &mut tile);
                if is_clear(&tile) {
                    continue 'tiles;
                }
            }
            (self.visit)(corner, &tile)?;
        }
        Continue(())
    }
}

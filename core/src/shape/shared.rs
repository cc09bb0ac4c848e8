//! The pixels that shapes of any kinds share.
//!
//! The box that they share is halved again and again, as in a k-d tree. A part is dropped if any shape is clear in
//! it, and taken whole if all are solid. Only the small parts that remain are rasterised, each shape clipping a tile
//! in turn. So the cost follows outlines and answers, and not boxes.

use super::Form;
use super::warp::BLOCK;
use crate::bitmap::tile::{TILE_ROWS, Tile, bounds_of_words, corners, first_bit, is_clear, tile_of};
use crate::geom::{Bounds, Coverage, Point};
use crate::simd::{Kernel, Simd, dispatch};

/// A part up to this size is rasterised without asking the shapes about it.
const LEAF: Point = [128, 128];

/// Takes in the shared pixels, in no fixed order.
trait Visitor {
    /// Whether the pixels of `area` could still change the answer.
    fn wants(&self, area: Bounds) -> bool;
    fn tile(&mut self, corner: Point, tile: &Tile);
    fn solid(&mut self, area: Bounds);
}

/// What the shapes' bounds all share.
pub(super) fn window(shapes: &[&Form]) -> Bounds {
    shapes.iter().map(|shape| shape.bounds()).reduce(Bounds::intersection).unwrap_or_default()
}

pub(super) fn any(shapes: &[&Form]) -> bool {
    struct Any(bool);
    impl Visitor for Any {
        fn wants(&self, _: Bounds) -> bool {
            !self.0
        }
        fn tile(&mut self, _: Point, _: &Tile) {
            self.0 = true;
        }
        fn solid(&mut self, _: Bounds) {
            self.0 = true;
        }
    }
    visited(shapes, window(shapes), Any(false)).0
}

/// It saturates.
pub(super) fn area(shapes: &[&Form]) -> u64 {
    struct Area(u64);
    impl Visitor for Area {
        fn wants(&self, _: Bounds) -> bool {
            self.0 < u64::MAX
        }
        fn tile(&mut self, _: Point, tile: &Tile) {
            self.0 = self.0.saturating_add(tile.iter().map(|word| u64::from(word.count_ones())).sum());
        }
        fn solid(&mut self, area: Bounds) {
            self.0 = self.0.saturating_add((area.width() as u64).saturating_mul(area.height() as u64));
        }
    }
    visited(shapes, window(shapes), Area(0)).0
}

/// The topmost, then leftmost.
pub(super) fn first(shapes: &[&Form]) -> Option<Point> {
    struct First(Option<Point>);
    impl Visitor for First {
        fn wants(&self, area: Bounds) -> bool {
            self.0.is_none_or(|[x, y]| (area.top, area.left) < (y, x))
        }
        fn tile(&mut self, corner: Point, tile: &Tile) {
            self.0 = self.0.into_iter().chain(first_bit(tile, corner)).min_by_key(|&[x, y]| (y, x));
        }
        fn solid(&mut self, area: Bounds) {
            self.0 = Some(area.corner());
        }
    }
    visited(shapes, window(shapes), First(None)).0
}

/// The least box round them. It gives up, with the box so far, once that is not `small_enough`.
pub(super) fn bounds(shapes: &[&Form], small_enough: fn(Bounds) -> bool) -> Bounds {
    struct Least(Bounds, fn(Bounds) -> bool);
    impl Visitor for Least {
        fn wants(&self, area: Bounds) -> bool {
            !self.0.holds(area) && self.1(self.0)
        }
        fn tile(&mut self, corner: Point, tile: &Tile) {
            self.solid(bounds_of_words(tile, corner));
        }
        fn solid(&mut self, area: Bounds) {
            self.0 = self.0.union(area);
        }
    }
    visited(shapes, window(shapes), Least(Bounds::EMPTY, small_enough)).0
}

/// Visits the tiles of `window` in which the shapes share pixels, each with its corner.
pub(super) fn for_each_tile(shapes: &[&Form], window: Bounds, visit: &mut dyn FnMut(Point, &Tile)) {
    struct Each<'a>(&'a mut dyn FnMut(Point, &Tile));
    impl Visitor for Each<'_> {
        fn wants(&self, _: Bounds) -> bool {
            true
        }
        fn tile(&mut self, corner: Point, tile: &Tile) {
            self.0(corner, tile);
        }
        fn solid(&mut self, area: Bounds) {
            corners(area).for_each(|corner| self.0(corner, &tile_of(area, corner)));
        }
    }
    visited(shapes, window, Each(visit));
}

fn visited<V: Visitor>(shapes: &[&Form], window: Bounds, mut visitor: V) -> V {
    if !window.is_empty() {
        dispatch(Part { shapes, area: window, visitor: &mut visitor });
    }
    visitor
}

struct Part<'a> {
    shapes: &'a [&'a Form<'a>],
    area: Bounds,
    visitor: &'a mut dyn Visitor,
}

impl Kernel for Part<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { shapes, area, visitor } = self;
        let aligned = Bounds { left: area.left & -BLOCK, top: area.top & -BLOCK, ..area };
        if aligned.width() <= LEAF[0] && aligned.height() <= LEAF[1] {
            'tiles: for corner in corners(aligned) {
                if !visitor.wants(Bounds::new(corner, [64, TILE_ROWS as i64]).intersection(area)) {
                    continue;
                }
                let mut tile = tile_of(area, corner);
                for shape in shapes {
                    shape.clip::<S>(corner, &mut tile);
                    if is_clear(&tile) {
                        continue 'tiles;
                    }
                }
                visitor.tile(corner, &tile);
            }
            return;
        }
        let mut is_solid = true;
        for shape in shapes {
            match shape.coverage::<S>(area) {
                Coverage::Clear => return,
                Coverage::Unknown => is_solid = false,
                Coverage::Solid => {}
            }
        }
        if is_solid {
            return visitor.solid(area);
        }
        // Between tiles, so that none is rasterised twice.
        let (x, y) =
            (aligned.left + (aligned.width() + 64) / 128 * 64, aligned.top + (aligned.height() + 64) / 128 * 64);
        let across = [Bounds { right: x, ..area }, Bounds { left: x, ..area }];
        let down = [Bounds { bottom: y, ..area }, Bounds { top: y, ..area }];
        for area in if aligned.width() > aligned.height() { across } else { down } {
            if visitor.wants(area) {
                descend(Part { shapes, area, visitor });
            }
        }
    }
}

#[inline(never)]
fn descend(part: Part) {
    dispatch(part);
}

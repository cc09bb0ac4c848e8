//! Finds the pixels that several shapes of any kind have in common.
//!
//! The intersection of their bounding boxes is halved recursively, as in a k-d tree. A part is dropped if any shape is
//! clear in it, and accepted whole if all are solid. Only the small parts that remain are rasterised, with each shape
//! clipping a slab in turn. So the cost depends on the outlines and the size of the result, rather than on the area of
//! the boxes.

use glam::DVec2;

use super::Raster;
use super::warp::BLOCK;
use crate::bitmap::slab::{SLAB_ROWS, Slab, bounds_of_words, corners, first_bit, is_clear, slab_of};
use crate::bits::either_side;
use crate::geom::{Bounds, Coverage, Point, pixel_at, pixel_corner};
use crate::simd::{Copies, Kernel, Simd, dispatch};

/// A part up to this size is rasterised directly, without testing the shapes' coverage first.
const LEAF: Point = [128, 128];

/// Receives the shared pixels, in no fixed order.
trait Visitor {
    /// Whether the pixels of `area` could still change the answer.
    fn wants(&self, area: Bounds) -> bool;
    fn slab(&mut self, corner: Point, slab: &Slab);
    fn solid(&mut self, area: Bounds);

    /// Of two halves, the one of lower rank is visited first.
    fn rank(&self, _area: Bounds) -> f64 {
        0.0
    }
}

/// The intersection of the shapes' bounding boxes.
pub(super) fn window(shapes: &[Raster]) -> Bounds {
    shapes.iter().map(|shape| shape.bounds()).reduce(Bounds::intersection).unwrap_or_default()
}

pub(crate) fn any(shapes: &[Raster]) -> bool {
    struct Any(bool);
    impl Visitor for Any {
        fn wants(&self, _: Bounds) -> bool {
            !self.0
        }
        fn slab(&mut self, _: Point, _: &Slab) {
            self.0 = true;
        }
        fn solid(&mut self, _: Bounds) {
            self.0 = true;
        }
    }
    visited(shapes, window(shapes), Any(false)).0
}

/// The number of shared pixels, saturating at `u64::MAX`.
pub(crate) fn area(shapes: &[Raster]) -> u64 {
    struct Area(u64);
    impl Visitor for Area {
        fn wants(&self, _: Bounds) -> bool {
            self.0 < u64::MAX
        }
        fn slab(&mut self, _: Point, slab: &Slab) {
            self.0 = self.0.saturating_add(slab.iter().map(|word| u64::from(word.count_ones())).sum());
        }
        fn solid(&mut self, area: Bounds) {
            self.0 = self.0.saturating_add((area.width() as u64).saturating_mul(area.height() as u64));
        }
    }
    visited(shapes, window(shapes), Area(0)).0
}

/// The topmost, then leftmost, shared pixel.
pub(crate) fn first(shapes: &[Raster]) -> Option<Point> {
    struct First(Option<Point>);
    impl Visitor for First {
        fn wants(&self, area: Bounds) -> bool {
            self.0.is_none_or(|[x, y]| (area.top, area.left) < (y, x))
        }
        fn slab(&mut self, corner: Point, slab: &Slab) {
            self.0 = self.0.into_iter().chain(first_bit(slab, corner)).min_by_key(|&[x, y]| (y, x));
        }
        fn solid(&mut self, area: Bounds) {
            self.0 = Some(area.corner());
        }
    }
    visited(shapes, window(shapes), First(None)).0
}

/// The smallest box around the shared pixels. It stops early, and returns the box so far, once that fails
/// `small_enough`.
pub(crate) fn bounds(shapes: &[Raster], small_enough: fn(Bounds) -> bool) -> Bounds {
    struct Least(Bounds, fn(Bounds) -> bool);
    impl Visitor for Least {
        fn wants(&self, area: Bounds) -> bool {
            !self.0.holds(area) && self.1(self.0)
        }
        fn slab(&mut self, corner: Point, slab: &Slab) {
            self.solid(bounds_of_words(slab, corner));
        }
        fn solid(&mut self, area: Bounds) {
            self.0 = self.0.union(area);
        }
    }
    visited(shapes, window(shapes), Least(Bounds::EMPTY, small_enough)).0
}

/// The shared pixel whose square is nearest to `point`, within `max_distance`. Ties go to the topmost, then leftmost.
pub(crate) fn nearest(shapes: &[Raster], point: DVec2, max_distance: f64) -> Option<Point> {
    struct Nearest {
        point: DVec2,
        /// The squared distance, y and x.
        best: (f64, i64, i64),
    }
    impl Nearest {
        fn offer(&mut self, pixel @ [x, y]: Point) {
            let key = (nearest_in(pixel, self.point).distance_squared(self.point), y, x);
            self.best = if key < self.best { key } else { self.best };
        }
    }
    impl Visitor for Nearest {
        fn wants(&self, area: Bounds) -> bool {
            (self.rank(area), area.top, area.left) < self.best
        }
        fn slab(&mut self, [left, top]: Point, slab: &Slab) {
            // A point on a pixel border is equally near to the pixel before it, which wins the tie.
            let split = -pixel_at(-self.point)[0] - left;
            for (y, &word) in (top..).zip(slab) {
                either_side(word, split).for_each(|bit| self.offer([left + bit, y]));
            }
        }
        fn solid(&mut self, area: Bounds) {
            let [x, y] = pixel_at(-self.point).map(|mirrored| !mirrored);
            self.offer([x.clamp(area.left, area.right - 1), y.clamp(area.top, area.bottom - 1)]);
        }
        fn rank(&self, area: Bounds) -> f64 {
            let nearest = self.point.clamp(pixel_corner(area.corner()), pixel_corner([area.right, area.bottom]));
            nearest.distance_squared(self.point)
        }
    }
    // Search in growing squares, so that finding a nearby pixel never scans the whole of a huge shape.
    let (all, mut reach) = (window(shapes), 32.0_f64);
    loop {
        reach = reach.min(max_distance);
        let area = Bounds::around(point, reach + 1.0).intersection(all);
        let limit = if area == all { max_distance } else { reach };
        let (_, y, x) = visited(shapes, area, Nearest { point, best: (limit * limit, i64::MAX, 0) }).best;
        if y != i64::MAX || limit == max_distance || all.is_empty() {
            return (y != i64::MAX).then_some([x, y]);
        }
        reach *= 4.0;
    }
}

/// The point of a pixel's square that is nearest to `point`.
pub(super) fn nearest_in(pixel: Point, point: DVec2) -> DVec2 {
    point.clamp(pixel_corner(pixel), pixel_corner(pixel) + 1.0)
}

/// Visits the slabs of `window` in which the shapes share pixels, each with its corner.
pub(super) fn for_each_slab(shapes: &[Raster], window: Bounds, visit: &mut dyn FnMut(Point, &Slab)) {
    struct Each<'a>(&'a mut dyn FnMut(Point, &Slab));
    impl Visitor for Each<'_> {
        fn wants(&self, _: Bounds) -> bool {
            true
        }
        fn slab(&mut self, corner: Point, slab: &Slab) {
            self.0(corner, slab);
        }
        fn solid(&mut self, area: Bounds) {
            corners(area).for_each(|corner| self.0(corner, &slab_of(area, corner)));
        }
    }
    visited(shapes, window, Each(visit));
}

fn visited<V: Visitor>(shapes: &[Raster], window: Bounds, mut visitor: V) -> V {
    if !window.is_empty() {
        dispatch(Part { shapes, area: window, visitor: &mut visitor });
    }
    visitor
}

struct Part<'a> {
    shapes: &'a [Raster<'a>],
    area: Bounds,
    visitor: &'a mut dyn Visitor,
}

impl Kernel for Part<'_> {
    type Output = ();
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { shapes, area, visitor } = self;
        let aligned = Bounds { left: area.left & -BLOCK, top: area.top & -BLOCK, ..area };
        if aligned.width() <= LEAF[0] && aligned.height() <= LEAF[1] {
            'slabs: for corner in corners(aligned) {
                if !visitor.wants(Bounds::new(corner, [64, SLAB_ROWS as i64]).intersection(area)) {
                    continue;
                }
                let mut slab = slab_of(area, corner);
                for shape in shapes {
                    shape.clip::<S>(corner, &mut slab);
                    if is_clear(&slab) {
                        continue 'slabs;
                    }
                }
                visitor.slab(corner, &slab);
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
        // Split on a slab boundary, so that no slab is rasterised twice.
        let [first, second] = aligned.halves(64).map(|half| half.intersection(area));
        for area in if visitor.rank(second) < visitor.rank(first) { [second, first] } else { [first, second] } {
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

//! The rasteriser. Figures as shapes have the world pixels whose centres they hold.

use glam::DVec2;

use super::pose::landing;
use super::{Form, shape};
use crate::bitmap::slab::{SLAB_ROWS, Slab, slab_of};
use crate::bits::low_bits;
use crate::figure::Figure;
use crate::geom::{Bounds, Coverage, Point, pixel_at, pixel_center, pixel_corner, precise};
use crate::polygon::Extent;
use crate::polygon::segment::Segment;
use crate::{Capsule, Circle, Polygon, Rect};

shape!('a, Rect, |rect| Form::of_rect(*rect));
shape!('a, Circle, |circle| if circle.is_valid() { Form::Figure(Figure::Circle(*circle)) } else { Form::Nothing });
shape!('a, Capsule, |capsule| if capsule.is_valid() { Form::Figure(Figure::Capsule(*capsule)) } else { Form::Nothing });
shape!('a, &'a Polygon, |polygon| {
    if polygon.extent().is_empty() { Form::Nothing } else { Form::Figure(Figure::Polygon(polygon)) }
});

impl Form<'_> {
    fn of_rect(rect: Rect) -> Self {
        let pixels = rect.pixels();
        let (min, max) = (pixel_corner(pixels.corner()), pixel_corner([pixels.right, pixels.bottom]));
        if pixels.is_empty() { Self::Nothing } else { Self::Figure(Figure::Rect { min, max }) }
    }
}

impl Figure<'_> {
    /// A box round every pixel that it touches, so that figures which meet have boxes that do.
    pub(super) fn bounds(&self) -> Bounds {
        match *self {
            Self::Rect { min, max } => Bounds::spanning(pixel_at(min), pixel_at(-max).map(|mirrored| !mirrored)),
            Self::Circle(_) | Self::Capsule(_) | Self::Polygon(_) => Bounds::touched_by(self.extent()),
        }
    }

    pub(super) fn coverage(&self, area: Bounds) -> Coverage {
        match *self {
            Self::Rect { min, max } if rect_pixels(min, max).holds(area) => Coverage::Solid,
            Self::Rect { .. } => Coverage::Unknown,
            Self::Circle(circle) => circle_coverage(circle, area),
            Self::Capsule(capsule) => capsule_coverage(capsule, area),
            Self::Polygon(polygon) => polygon_coverage(polygon, area),
        }
    }

    pub(super) fn clip(&self, corner: Point, slab: &mut Slab) {
        match *self {
            Self::Rect { min, max } => {
                slab.iter_mut().zip(slab_of(rect_pixels(min, max), corner)).for_each(|(word, inside)| *word &= inside);
            }
            Self::Circle(circle) => clip_to_circle(circle, corner, slab),
            Self::Capsule(capsule) => clip_to_capsule(capsule, corner, slab),
            Self::Polygon(polygon) => clip_to_polygon(polygon, corner, slab),
        }
    }
}

/// The pixels that a mask of the same size and place would have.
fn rect_pixels(min: DVec2, max: DVec2) -> Bounds {
    let ([left, top], [right, bottom]) = (landing(min), landing(max));
    Bounds { left, right, top, bottom }
}

fn clip_to_capsule(capsule: Capsule, corner: Point, slab: &mut Slab) {
    let (axis, radius) = (Segment::new(capsule.start(), capsule.end()), f64::from(capsule.radius()));
    let span = axis.end - axis.start;
    for (row, word) in slab.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
        let first = pixel_center(corner) + DVec2::new(0.0, row as f64);
        // Along a row, the distance falls until the point of the axis that is nearest to the row, and then rises.
        let share = if span.y == 0.0 { 0.0 } else { ((first.y - axis.start.y) / span.y).clamp(0.0, 1.0) };
        let middle = axis.start.x + share * span.x - first.x;
        let is_inside = |column: f64| axis.distance(first + DVec2::new(column, 0.0)) <= radius;
        let left = leading_columns(|column| column < middle && !is_inside(column));
        *word &= leading_columns(|column| column < middle || is_inside(column)) & !left;
    }
}

/// The leading columns for which a test holds, found by bisection.
fn leading_columns(holds: impl Fn(f64) -> bool) -> u64 {
    let count = [64, 32, 16, 8, 4, 2, 1]
        .into_iter()
        .fold(0, |count, more| if count < 64 && holds((count + more - 1) as f64) { count + more } else { count });
    low_bits(count)
}

fn capsule_coverage(capsule: Capsule, area: Bounds) -> Coverage {
    let (axis, radius) = (Segment::new(capsule.start(), capsule.end()), f64::from(capsule.radius()));
    // A pixel to spare on each side covers rounding.
    let [min, max] = area.grown([1, 1]).centers();
    let distances = box_corners(min, max).map(|corner| axis.distance(corner));
    let ends_reach = [axis.start, axis.end].iter().any(|end| end.clamp(min, max).distance(*end) <= radius);
    if distances.iter().all(|&distance| distance < radius) {
        Coverage::Solid
    } else if ends_reach || distances.iter().any(|&distance| distance <= radius) || meets_box(axis, min, max) {
        Coverage::Unknown
    } else {
        Coverage::Clear
    }
}

fn box_corners(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, max, min.with_x(max.x), min.with_y(max.y)]
}

/// Clears the bits of the slab at `corner` whose pixels are outside `circle`.
fn clip_to_circle(circle: Circle, corner: Point, slab: &mut Slab) {
    let (first, squared) = (pixel_center(corner) - precise(circle.center()), f64::from(circle.radius()).powi(2));
    for (row, word) in slab.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
        let y = first.y + row as f64;
        let half = (squared - y * y).max(0.0).sqrt();
        let is_inside = |x: f64| x * x + y * y <= squared;
        let left = columns_before(-half - first.x, |column| first.x + column < 0.0 && !is_inside(first.x + column));
        let right = columns_before(half - first.x, |column| first.x + column < 0.0 || is_inside(first.x + column));
        *word &= right & !left;
    }
}

/// Clears the bits of the slab at `corner` whose pixels are outside `polygon`.
fn clip_to_polygon(polygon: &Polygon, corner: Point, slab: &mut Slab) {
    let first = pixel_center(corner);
    // For each row, the pixels that differ from its first, and those that are on an edge.
    let (mut flipped, mut on_edge, mut is_plain) = ([0; SLAB_ROWS], [0; SLAB_ROWS], true);
    polygon.any_edge_near(Extent::round(first, first + DVec2::new(63.0, SLAB_ROWS as f64 - 1.0)), |edge| {
        is_plain = false;
        let edge = if edge.start.y <= edge.end.y { edge } else { Segment { start: edge.end, end: edge.start } };
        for row in (0..SLAB_ROWS)
            .filter(|&row| slab[row] != 0 && (edge.start.y..=edge.end.y).contains(&(first.y + row as f64)))
        {
            let first = first + DVec2::new(0.0, row as f64);
            let [before, reached] = columns_left_of(edge, first);
            on_edge[row] |= reached & !before;
            if first.y < edge.end.y && before != 0 {
                flipped[row] ^= !before;
            }
        }
        false
    });
    let plain = is_plain.then(|| polygon.crosses_oddly(first));
    for (row, word) in slab.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
        let starts_inside = plain.unwrap_or_else(|| polygon.crosses_oddly(first + DVec2::new(0.0, row as f64)));
        *word &= (u64::from(starts_inside).wrapping_neg() ^ flipped[row]) | on_edge[row];
    }
}

/// Of the 64 centres from `first`, those left of an edge that runs down through their row; and those left of
/// it or on it.
fn columns_left_of(edge: Segment, first: DVec2) -> [u64; 2] {
    let (start, span) = (edge.start - first, edge.end - edge.start);
    if span.y == 0.0 {
        let (left, right) = (start.x.min(edge.end.x - first.x), start.x.max(edge.end.x - first.x));
        return [columns_before(left, |column| column < left), columns_before(right, |column| column <= right)];
    }
    let (estimate, side) =
        (start.x - start.y / span.y * span.x, |column: f64| edge.side(first + DVec2::new(column, 0.0)));
    [columns_before(estimate, |column| side(column) > 0.0), columns_before(estimate, |column| side(column) >= 0.0)]
}

/// The leading columns for which an exact test holds, found from an estimate of their number.
#[inline]
fn columns_before(estimate: f64, holds: impl Fn(f64) -> bool) -> u64 {
    let mut count = ((estimate + 1.0) as i64).clamp(0, 64);
    while count > 0 && !holds((count - 1) as f64) {
        count -= 1;
    }
    while count < 64 && holds(count as f64) {
        count += 1;
    }
    low_bits(count)
}

fn circle_coverage(circle: Circle, area: Bounds) -> Coverage {
    let ([min, max], squared) =
        (area.centers().map(|corner| corner - precise(circle.center())), f64::from(circle.radius()).powi(2));
    // A pixel to spare on each side covers the rounding of a far-off centre.
    let (min, max) = (min - 1.0, max + 1.0);
    if DVec2::ZERO.clamp(min, max).length_squared() > squared {
        Coverage::Clear
    } else if min.abs().max(max.abs()).length_squared() < squared {
        Coverage::Solid
    } else {
        Coverage::Unknown
    }
}

fn polygon_coverage(polygon: &Polygon, area: Bounds) -> Coverage {
    let [min, max] = area.centers();
    if polygon.any_edge_near(Extent::round(min, max), |edge| meets_box(edge, min, max)) {
        Coverage::Unknown
    } else if polygon.crosses_oddly(min) {
        Coverage::Solid
    } else {
        Coverage::Clear
    }
}

fn meets_box(edge: Segment, min: DVec2, max: DVec2) -> bool {
    let sides = box_corners(min, max).map(|corner| edge.side(corner));
    (edge.start.min(edge.end).cmple(max) & edge.start.max(edge.end).cmpge(min)).all()
        && sides.iter().any(|&side| side <= 0.0)
        && sides.iter().any(|&side| side >= 0.0)
}

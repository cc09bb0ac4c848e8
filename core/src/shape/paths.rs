//! Circles and polygons as shapes: the world pixels whose centres they hold.

use glam::DVec2;

use super::{Form, shape};
use crate::bitmap::tile::{TILE_ROWS, Tile};
use crate::bits::low_bits;
use crate::geom::{Bounds, Coverage, Point, pixel_center, precise};
use crate::polygon::Extent;
use crate::polygon::segment::Segment;
use crate::{Circle, Polygon};

shape!(Circle, |circle| if circle.is_valid() { Form::Circle(*circle) } else { Form::Nothing });
shape!(&Polygon, |polygon| if polygon.extent().is_empty() { Form::Nothing } else { Form::Polygon(polygon) });

pub(super) fn polygon_bounds(polygon: &Polygon) -> Bounds {
    Bounds::touched_by(polygon.extent().corners())
}

pub(super) fn circle_bounds(circle: Circle) -> Bounds {
    let (center, radius) = (precise(circle.center()), f64::from(circle.radius()));
    Bounds::touched_by([center - radius, center + radius])
}

/// Clears the bits of the tile at `corner` whose pixels are outside `circle`.
pub(super) fn clip_to_circle(circle: Circle, corner: Point, tile: &mut Tile) {
    let (first, squared) = (pixel_center(corner) - precise(circle.center()), f64::from(circle.radius()).powi(2));
    for (row, word) in tile.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
        let y = first.y + row as f64;
        let half = (squared - y * y).max(0.0).sqrt();
        let is_inside = |x: f64| x * x + y * y <= squared;
        let left = columns_before(-half - first.x, |column| first.x + column < 0.0 && !is_inside(first.x + column));
        let right = columns_before(half - first.x, |column| first.x + column < 0.0 || is_inside(first.x + column));
        *word &= right & !left;
    }
}

/// Clears the bits of the tile at `corner` whose pixels are outside `polygon`.
pub(super) fn clip_to_polygon(polygon: &Polygon, corner: Point, tile: &mut Tile) {
    let first = pixel_center(corner);
    // For each row, the pixels that differ from its first, and those that are on an edge.
    let (mut flipped, mut on_edge, mut is_plain) = ([0; TILE_ROWS], [0; TILE_ROWS], true);
    polygon.any_edge_near(Extent::round(first, first + DVec2::new(63.0, TILE_ROWS as f64 - 1.0)), |edge| {
        is_plain = false;
        let edge = if edge.start.y <= edge.end.y { edge } else { Segment { start: edge.end, end: edge.start } };
        for row in (0..TILE_ROWS)
            .filter(|&row| tile[row] != 0 && (edge.start.y..=edge.end.y).contains(&(first.y + row as f64)))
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
    for (row, word) in tile.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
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

pub(super) fn circle_coverage(circle: Circle, area: Bounds) -> Coverage {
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

pub(super) fn polygon_coverage(polygon: &Polygon, area: Bounds) -> Coverage {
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
    let sides = [min, max, min.with_x(max.x), min.with_y(max.y)].map(|corner| edge.side(corner));
    (edge.start.min(edge.end).cmple(max) & edge.start.max(edge.end).cmpge(min)).all()
        && sides.iter().any(|&side| side <= 0.0)
        && sides.iter().any(|&side| side >= 0.0)
}

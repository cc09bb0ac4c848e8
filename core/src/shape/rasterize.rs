//! Rasterises geometric shapes. A figure covers the world pixels whose centres lie inside it. So that none is too thin
//! to hit, a round one also covers those that its centre line passes through.

use glam::DVec2;

use super::pose::landing;
use super::spans::{ClipToRound, Cross, Crossings, downward};
use crate::bitmap::slab::{SLAB_ROWS, Slab, slab_of};
use crate::bits::{low_bits, ones};
use crate::figure::Figure;
use crate::geom::{Bounds, Coverage, Extent, Point, Segment, pixel_at, pixel_center, precise};
use crate::simd::dispatch;
use crate::{Capsule, Circle, Polygon};

impl Figure<'_> {
    /// A box around every pixel that the figure touches, so that overlapping figures always have overlapping boxes.
    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        match *self {
            Self::Rect { min, max } => Bounds::spanning(pixel_at(min), pixel_at(-max).map(|mirrored| !mirrored)),
            Self::Circle(_) | Self::Capsule(_) | Self::Polygon(..) => Bounds::touched_by(self.extent()),
        }
    }

    pub(super) fn coverage(&self, area: Bounds) -> Coverage {
        match *self {
            Self::Rect { min, max } if rect_pixels(min, max).holds(area) => Coverage::Solid,
            Self::Rect { .. } => Coverage::Unknown,
            Self::Circle(circle) => circle_coverage(circle, area),
            Self::Capsule(capsule) => capsule_coverage(capsule, area),
            Self::Polygon(polygon, offset) => {
                let area = area.grown([polygon.center_line.is_some().into(); 2]);
                polygon_coverage(polygon, area.centers().map(|corner| corner - offset))
            }
        }
    }

    /// A pixel that it covers, if one is known without any search.
    #[inline]
    pub(crate) fn sure_pixel(&self) -> Option<Point> {
        let center = match *self {
            Self::Circle(circle) => precise(circle.center()),
            Self::Capsule(capsule) => precise(capsule.start()),
            Self::Rect { .. } | Self::Polygon(..) => return None,
        };
        (center.abs().max_element() < 1e9).then(|| pixel_at(center))
    }

    pub(super) fn clip(&self, corner: Point, slab: &mut Slab) {
        let Some(line) = self.thin_center_line() else { return self.clip_by_centers(corner, slab) };
        let crossed: Slab =
            std::array::from_fn(|row| slab[row] & crossed_by(line, [corner[0], corner[1] + row as i64]));
        self.clip_by_centers(corner, slab);
        slab.iter_mut().zip(crossed).for_each(|(word, crossed)| *word |= crossed);
    }

    fn clip_by_centers(&self, corner: Point, slab: &mut Slab) {
        match *self {
            Self::Rect { min, max } => {
                slab.iter_mut().zip(slab_of(rect_pixels(min, max), corner)).for_each(|(word, inside)| *word &= inside);
            }
            Self::Circle(circle) => clip_to_circle(circle, corner, slab),
            Self::Capsule(capsule) => clip_to_capsule(capsule, corner, slab),
            Self::Polygon(polygon, offset) => clip_to_polygon(polygon, pixel_center(corner) - offset, slab),
        }
    }
}

/// Which of the 64 pixels from `[left, row]` hold a point of `line`.
fn crossed_by(line: Segment, [left, row]: Point) -> u64 {
    let (start, end) = if line.start.y <= line.end.y { (line.start, line.end) } else { (line.end, line.start) };
    let (top, bottom, span) = (row as f64, row as f64 + 1.0, end - start);
    if end.y < top || start.y >= bottom {
        return 0;
    }
    let x_at = |y: f64| start.x + (y - start.y) * span.x / span.y;
    let column = |x: f64| pixel_at(DVec2::splat(x))[0];
    let first = column(if start.y >= top { start.x } else { x_at(top) });
    let last = match end.y < bottom {
        true => column(end.x),
        // The point on the bottom border belongs to the next row.
        false if span.x > 0.0 => !column(-x_at(bottom)),
        false => column(x_at(bottom)),
    };
    low_bits(first.max(last) + 1 - left) & !low_bits(first.min(last) - left)
}

/// The pixels that a mask of the same size and place would have.
fn rect_pixels(min: DVec2, max: DVec2) -> Bounds {
    let ([left, top], [right, bottom]) = (landing(min), landing(max));
    Bounds { left, right, top, bottom }
}

fn clip_to_capsule(capsule: Capsule, corner: Point, slab: &mut Slab) {
    let (axis, radius) = (Segment::new(capsule.start(), capsule.end()), f64::from(capsule.radius()));
    let span = axis.end - axis.start;
    let doubts = dispatch(&mut ClipToRound { axis, radius, first: pixel_center(corner), slab });
    for (row, word) in in_doubt(slab, doubts) {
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
    let (axis, radius) = (Segment::new(circle.center(), circle.center()), circle.radius().into());
    let doubts = dispatch(&mut ClipToRound { axis, radius, first: pixel_center(corner), slab });
    for (row, word) in in_doubt(slab, doubts) {
        let y = first.y + row as f64;
        let half = (squared - y * y).max(0.0).sqrt();
        let is_inside = |x: f64| x * x + y * y <= squared;
        let left = columns_before(-half - first.x, |column| first.x + column < 0.0 && !is_inside(first.x + column));
        let right = columns_before(half - first.x, |column| first.x + column < 0.0 || is_inside(first.x + column));
        *word &= right & !left;
    }
}

/// Clears the bits whose pixels are outside `polygon`. `first` is the centre of the slab's first pixel.
fn clip_to_polygon(polygon: &Polygon, first: DVec2, slab: &mut Slab) {
    let (mut crossings, last) = (Crossings::default(), first + DVec2::new(63.0, SLAB_ROWS as f64 - 1.0));
    let right = last.x.max(polygon.extent().corners()[1].x);
    polygon.any_edge_near(Extent::round(first, last.with_x(right)), |edge| {
        let [start, end] = downward(edge);
        for row in ones(dispatch(&mut Cross { edge, first, crossings: &mut crossings })).filter(|&row| slab[row] != 0) {
            let first = first + DVec2::new(0.0, row as f64);
            let [before, reached] = columns_left_of(Segment { start, end }, first);
            crossings.on_edge[row] |= reached & !before;
            crossings.odd[row] ^= if first.y < end.y { before } else { 0 };
        }
        false
    });
    *slab = std::array::from_fn(|row| slab[row] & (crossings.odd[row] | crossings.on_edge[row]));
}

/// The rows that the exact test must decide.
#[inline(always)]
fn in_doubt(slab: &mut Slab, doubts: u64) -> impl Iterator<Item = (usize, &mut u64)> {
    let rows = slab.iter_mut().enumerate().take(64 - doubts.leading_zeros() as usize);
    rows.filter(move |(row, word)| doubts >> row & 1 != 0 && **word != 0)
}

/// Tests the 64 pixel centres starting at `first` against an edge that runs down through their row. Returns those
/// strictly left of the edge, and those left of it or on it.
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

fn polygon_coverage(polygon: &Polygon, [min, max]: [DVec2; 2]) -> Coverage {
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

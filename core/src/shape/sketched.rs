//! Decides most overlaps of a figure and an upright mask from the mask's [sketch](crate::bitmap::sketch).
//!
//! A pixel of an inner box that is well inside the figure is a sure hit. A line between the figure and each outer box is
//! a sure miss. The loops have no branches, so that they compile to vectors.

use std::array::from_fn;

use glam::{DVec2, Vec2};

use super::Placed;
use crate::Polygon;
use crate::bitmap::sketch::{BOXES, Sketch};
use crate::figure::{Figure, THIN_RADIUS};
use crate::geom::{Segment, clamped, pixel_center, precise};
use crate::simd::{Copies, Kernel, Simd, dispatch};

/// Within this distance of the mask's corner, `f32` is accurate to well under [`MARGIN`] pixels.
const MAX_REACH: f64 = 4096.0;
const MARGIN: f32 = 1.0 / 32.0;

/// A polygon with more edges is quicker to rasterise.
const MAX_EDGES: usize = 24;

type Lanes = [f32; 2 * BOXES];

/// Whether the two overlap, if the sketch can tell.
pub(super) fn verdict(figure: &Figure, placed: Placed) -> Option<bool> {
    let (sketch, origin) = (placed.mask.bitmap.sketch()?, pixel_center(placed.position));
    let [min, max] = figure.extent().map(|corner| corner - origin);
    if min.abs().max(max.abs()).max_element() > MAX_REACH {
        return None;
    }
    let round = |start: [f32; 2], end: [f32; 2], radius: f32| {
        let [start, end] = [start, end].map(|point| (precise(point) - origin).as_vec2());
        dispatch(&Round { sketch, start, end, radius })
    };
    match *figure {
        Figure::Circle(circle) => round(circle.center(), circle.center(), circle.radius()),
        Figure::Capsule(capsule) => round(capsule.start(), capsule.end(), capsule.radius()),
        Figure::Polygon(polygon, offset) => {
            let is_simple = polygon.is_small_and_convex() && polygon.ring(0).len() <= MAX_EDGES;
            let convex =
                Convex { sketch, polygon, offset: offset - origin, corners: [min, max].map(|it| it.as_vec2()) };
            (is_simple && polygon.center_line.is_none()).then(|| dispatch(&convex))?
        }
        Figure::Rect { .. } => None,
    }
}

/// The centres of the boxes' outermost pixels, relative to that of the mask's first pixel.
struct Centers {
    left: Lanes,
    right: Lanes,
    top: Lanes,
    bottom: Lanes,
}

impl Centers {
    #[inline(always)]
    fn of(sketch: &Sketch) -> Self {
        let side = |side: usize, inset: f32| from_fn(|lane| f32::from(sketch.sides[side][lane]) - inset);
        Self { left: side(0, 0.0), right: side(1, 1.0), top: side(2, 0.0), bottom: side(3, 1.0) }
    }

    #[inline(always)]
    fn nearest(&self, lane: usize, [x, y]: [f32; 2]) -> [f32; 2] {
        [clamped(x, self.left[lane], self.right[lane]), clamped(y, self.top[lane], self.bottom[lane])]
    }

    /// The verdict, from whether each box surely meets the figure and whether it surely does not.
    #[inline(always)]
    fn judge(&self, hits: [u32; 2 * BOXES], misses: [u32; 2 * BOXES]) -> Option<bool> {
        let (mut is_hit, mut may_hit) = (0, 0);
        for lane in 0..BOXES {
            is_hit |= hits[lane] & u32::from(self.left[lane] <= self.right[lane]);
            may_hit |= (misses[lane + BOXES] ^ 1) & u32::from(self.left[lane + BOXES] <= self.right[lane + BOXES]);
        }
        (is_hit == may_hit).then_some(is_hit != 0)
    }
}

struct Round<'a> {
    sketch: &'a Sketch,
    start: Vec2,
    end: Vec2,
    radius: f32,
}

impl Kernel for &Round<'_> {
    type Output = Option<bool>;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> Option<bool> {
        let (boxes, start, span) = (Centers::of(self.sketch), self.start, self.end - self.start);
        let (inner, outer) = ((self.radius - MARGIN).max(0.0), self.radius.max(THIN_RADIUS) + MARGIN);
        let (length, step) = (span.length(), span / span.length_squared());
        let on_axis = |[x, y]: [f32; 2]| {
            let share = clamped((x - start.x) * step.x + (y - start.y) * step.y, 0.0, 1.0);
            [start.x + share * span.x, start.y + share * span.y]
        };
        let (mut hits, mut misses) = ([0; 2 * BOXES], [0; 2 * BOXES]);
        for lane in 0..2 * BOXES {
            let half = [(boxes.right[lane] - boxes.left[lane]) / 2.0, (boxes.bottom[lane] - boxes.top[lane]) / 2.0];
            let middle = [boxes.left[lane] + half[0], boxes.top[lane] + half[1]];
            // Projecting back and forth comes close to the nearest points of the axis and the box.
            let point = on_axis(boxes.nearest(lane, on_axis(middle)));
            let near = boxes.nearest(lane, point);
            let to_pixel = [whole(near[0]) - point[0], whole(near[1]) - point[1]];
            hits[lane] = u32::from(to_pixel[0] * to_pixel[0] + to_pixel[1] * to_pixel[1] < inner * inner);

            let away = [point[0] - near[0], point[1] - near[1]];
            let start_gap = away[0] * (start.x - near[0]) + away[1] * (start.y - near[1]);
            let gap = start_gap + clamped(away[0] * span.x + away[1] * span.y, f32::MIN, 0.0);
            let is_past_end = (gap > 0.0) & (gap * gap > outer * outer * (away[0] * away[0] + away[1] * away[1]));
            let aside = (span.x * (middle[1] - start.y) - span.y * (middle[0] - start.x)).abs();
            let is_beside = aside > outer * length + half[0] * span.y.abs() + half[1] * span.x.abs();
            misses[lane] = u32::from(is_past_end | is_beside & (length > 1.0));
        }
        boxes.judge(hits, misses)
    }
}

struct Convex<'a> {
    sketch: &'a Sketch,
    polygon: &'a Polygon,
    offset: DVec2,
    corners: [Vec2; 2],
}

impl Kernel for &Convex<'_> {
    type Output = Option<bool>;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> Option<bool> {
        let (boxes, ring) = (Centers::of(self.sketch), self.polygon.ring(0));
        let (min, max) = (self.corners[0] - MARGIN, self.corners[1] + MARGIN);
        let total = ring.iter().fold(DVec2::ZERO, |total, &vertex| total + precise(vertex));
        let middle = (total / ring.len() as f64 + self.offset).as_vec2().to_array().map(whole);
        let (mut hits, mut misses) = ([1; 2 * BOXES], [0; 2 * BOXES]);
        let (mut x, mut y) = ([0.0; 2 * BOXES], [0.0; 2 * BOXES]);
        for lane in 0..2 * BOXES {
            [x[lane], y[lane]] = boxes.nearest(lane, middle);
            let is_aside = (boxes.left[lane] > max.x) | (boxes.right[lane] < min.x);
            misses[lane] = u32::from(is_aside | (boxes.top[lane] > max.y) | (boxes.bottom[lane] < min.y));
        }
        let mut previous = ring[ring.len() - 1];
        for &vertex in ring {
            let edge = Segment::new(std::mem::replace(&mut previous, vertex), vertex);
            let (start, span) = ((edge.start + self.offset).as_vec2(), (edge.end - edge.start).as_vec2());
            let margin = MARGIN * span.abs().element_sum() + f32::MIN_POSITIVE;
            let side = |x: f32, y: f32| span.x * (y - start.y) - span.y * (x - start.x);
            // The corner of each box that is farthest inside this edge.
            let far_x = if span.y < 0.0 { &boxes.right } else { &boxes.left };
            let far_y = if span.x > 0.0 { &boxes.bottom } else { &boxes.top };
            for lane in 0..2 * BOXES {
                hits[lane] &= u32::from(side(x[lane], y[lane]) > margin);
                misses[lane] |= u32::from(side(far_x[lane], far_y[lane]) < -margin);
            }
        }
        boxes.judge(hits, misses)
    }
}

/// The nearest whole number, for a value under 2²².
#[inline(always)]
fn whole(value: f32) -> f32 {
    const SHIFT: f32 = (3 << 22) as f32;
    value + SHIFT - SHIFT
}

//! The contact point, normal and penetration depth of two shapes that overlap on pixels.
//!
//! The shortest whole-pixel move that separates the shapes gives a rough normal, but a short move can point in only a
//! few directions. So the normal points at the centroid of the free offsets that are slightly longer. These form a
//! *lens* that is symmetric about the true normal, wherever in it the shortest move lies.
//!
//! ```text
//!        . . o o o . .       o  the lens: free, and within reach of the shape's place, *
//!      o o o o e o o o o     e  the shortest way out
//!    # # # # # # # # # # #   #  blocked
//!      # # # # * # # # #
//! ```

use glam::DVec2;

use super::face::{Ends, is_face};
use super::lens;
use super::obstacles::{Obstacle, Obstacles};
use super::push::{mark_blocked, shortest_escape};
use super::separate::Separation;
use crate::Contact;
use crate::bitmap::slab::{SLAB_ROWS, slab_of};
use crate::bits::{either_side, low_bits};
use crate::geom::{Bounds, Point, difference, nearest_whole, pixel_center, pixel_corner, rounded};
use crate::shape::shallow::{Patch, RADIUS};
use crate::shape::{Form, Raster, intersection, meet};

/// The search for a way out stops at this depth, and the contact then has a zero normal.
const MAX_DEPTH: u32 = 256;

/// A way out up to this long is found together with its whole lens, among the offsets around the shape's own place.
const SHALLOW: i64 = 8;

/// A flat stretch up to about twice this long can be told from the top of a curve.
const FACE_RADIUS: i64 = 15;

/// A move along the smoothed normal may be this much longer than the shortest move. Beyond that, the shortest is used.
const DETOUR: f64 = 2.0;

/// The part of a shape that a search can reach is baked once if it is at most this long, and otherwise piece by piece.
const MAX_BAKED_SIDE: i64 = 4096;

/// The side of the largest mask.
const MAX_MEASURED_SIDE: i64 = 1 << 16;

/// The shortest whole move out, and the offsets around it that are blocked. It is at ([`RADIUS`], [`RADIUS`]) in those.
struct WayOut {
    escape: Point,
    blocked: Patch,
}

pub(crate) fn between(a: &Form, b: &Form) -> Option<Contact> {
    if let Some((a, b)) = a.figure().zip(b.figure()) {
        return a.contact(b);
    }
    if !meet::overlaps(a, b) {
        return None;
    }
    // The kernels' cost grows with the mover's rows, so the smaller shape is the one that moves.
    let sign = if b.bounds().area() <= a.bounds().area() { 1 } else { -1 };
    let (pair, mut point) = ([Raster::from(a), Raster::from(b)], None);
    // Most contacts are shallow, and then little of either shape need be baked.
    for depth in [SHALLOW, 62, MAX_DEPTH.into()] {
        let contact = with_near_parts(pair, depth + RADIUS + 1, &mut |parts| {
            let point = *point.get_or_insert_with(|| middle_of_overlap(parts));
            let [mover, obstacle] = if sign == 1 { [parts[1], parts[0]] } else { parts };
            let way_out = way_out(mover, obstacle, depth, sign);
            let separation = Separation { fixed: pair[0], mover: b, point: point? };
            (way_out.is_some() || depth == i64::from(MAX_DEPTH)).then(|| resolved(separation, parts, way_out, sign))
        });
        if contact.is_some() {
            return contact;
        }
    }
    None
}

/// Calls `work` with two shapes that have the pair's pixels wherever those are within `reach` of each other.
fn with_near_parts(
    [a, b]: [Raster; 2],
    reach: i64,
    work: &mut dyn FnMut([Raster; 2]) -> Option<Contact>,
) -> Option<Contact> {
    let part = |raster: Raster, other: Raster, work: &mut dyn FnMut(Raster) -> Option<Contact>| {
        let area = raster.bounds().intersection(other.bounds().grown([reach; 2]));
        let is_small = area.width().max(area.height()) <= MAX_BAKED_SIDE;
        if is_small { raster.with_baked(area, |placed| work(placed.into())) } else { work(raster) }
    };
    part(a, b, &mut |a_part| part(b, a, &mut |b_part| work([a_part, b_part])))
}

/// The shared pixel that is nearest to the middle of all of them.
fn middle_of_overlap(pair: [Raster; 2]) -> Option<[f32; 2]> {
    let window = pair[0].bounds().intersection(pair[1].bounds());
    // Measuring an overlap takes time for all of its outline.
    let is_huge = window.width().max(window.height()) > MAX_MEASURED_SIDE;
    let bounds = if is_huge { window } else { intersection::bounds(&pair, |_| true) };
    let [first, last] = bounds.centers();
    // Of the pixels that touch the middle, this one wins the tie.
    let middle = [(bounds.left + bounds.right - 1) >> 1, (bounds.top + bounds.bottom - 1) >> 1];
    let pixel = match pair[0].has(middle) && pair[1].has(middle) {
        true => middle,
        false => intersection::nearest(&pair, first.midpoint(last), f64::INFINITY)?,
    };
    Some(rounded(pixel_center(pixel)))
}

/// The way out, if it is no longer than `depth`. Ties go to the smallest `sign * y`, then the smallest `sign * x`.
fn way_out(mover: Raster, obstacle: Raster, depth: i64, sign: i64) -> Option<WayOut> {
    let masks = mover.placed().zip(obstacle.placed()).filter(|_| depth <= SHALLOW);
    if let Some(nearby) = masks.and_then(|(mover, obstacle)| mover.blocked_nearby(obstacle)) {
        let outside = !low_bits(2 * RADIUS + 1);
        // The squared length, y and x.
        let mut best = (depth * depth, i64::MAX, 0);
        for distance in 0..=depth {
            if distance * distance > best.0 {
                break;
            }
            for y in [-distance, distance] {
                for x in either_side(!(nearby[(y + RADIUS) as usize] | outside), RADIUS).map(|bit| bit - RADIUS) {
                    best = best.min((x * x + y * y, sign * y, sign * x));
                }
            }
        }
        let escape @ [x, y] = (best.1 != i64::MAX).then(|| [sign * best.2, sign * best.1])?;
        // Offsets that were not tested count as blocked. None of them is in the lens, or near enough to matter.
        let (mut blocked, tested) = ([u64::MAX; _], &nearby[y.max(0) as usize..=2 * RADIUS as usize]);
        for (row, word) in blocked[(-y).max(0) as usize..].iter_mut().zip(tested) {
            *row = !(!(word | outside) >> x.max(0) << (-x).max(0));
        }
        return Some(WayOut { escape, blocked });
    }
    let escape = shortest_escape(mover, Obstacles::one(&Obstacle::new(0, obstacle)), depth as u32, sign)?;
    let (square, mut blocked) = (Bounds::new(escape, [1, 1]).grown([RADIUS; 2]), [0; _]);
    for (slab, top) in blocked.as_chunks_mut().0.iter_mut().zip((square.top..).step_by(SLAB_ROWS)) {
        *slab = slab_of(square, [square.left, top]).map(|wanted| !wanted);
        mark_blocked(mover.moved([square.left, top]), obstacle, slab);
    }
    Some(WayOut { escape, blocked })
}

fn resolved(separation: Separation, pixels: [Raster; 2], way_out: Option<WayOut>, sign: i64) -> Contact {
    if way_out.as_ref().is_none_or(|WayOut { escape: [x, y], .. }| x.abs().max(y.abs()) > 1)
        && let Some(contact) = separation.within_a_pixel(pixels)
    {
        return contact;
    }
    let buried = Contact { point: separation.point, normal: [0.0; 2], depth: MAX_DEPTH as f32 };
    let Some(WayOut { escape, blocked }) = way_out else { return buried };
    let shortest = pixel_corner(escape);
    let smoothed = (!leaves_by_a_face(&blocked, escape)).then(|| lens::centroid(&blocked, escape).try_normalize());
    let along_normal = smoothed.flatten().and_then(|normal| Some((normal, depth_along(normal, &blocked, escape)?)));
    let (normal, depth) = along_normal.unwrap_or((shortest.normalize(), shortest.length()));
    separation.near(normal * sign as f64, depth, shortest * sign as f64, MAX_DEPTH.into()).unwrap_or(buried)
}

/// The offset is relative to the patch's centre. Offsets outside the patch count as blocked.
fn is_blocked(blocked: &Patch, [x, y]: Point) -> bool {
    x.abs().max(y.abs()) > RADIUS || blocked[(y + RADIUS) as usize] >> (x + RADIUS) & 1 != 0
}

fn leaves_by_a_face(blocked: &Patch, escape: Point) -> bool {
    let [dx, dy] = escape.map(|along| -along.signum());
    let layer = |depth: i64| {
        let bit = |across: i64| is_blocked(blocked, [(depth + 1) * dx + across * dy, (depth + 1) * dy + across * dx]);
        [-1, 1].map(|side| (0..=FACE_RADIUS).fold(0, |bits, out| bits | u32::from(bit(side * out)) << out))
    };
    dx * dy == 0 && is_face(Ends::Corners, layer)
}

/// The distance to the middle of the first free offset that `normal` passes through, so that rounding lands in it.
fn depth_along(normal: DVec2, blocked: &Patch, escape: Point) -> Option<f64> {
    let (shortest, per_pixel) = (pixel_corner(escape).length(), normal.abs().recip());
    let mut enters = (shortest - 1.0).max(0.0);
    while enters < shortest + DETOUR {
        let offset = (normal * (enters + 1e-9)).to_array().map(nearest_whole);
        let leaves = ((pixel_corner(offset).abs() + 0.5) * per_pixel).min_element();
        // Skip an offset whose corner is barely crossed, since the caller's rounding could miss it.
        if leaves - enters > 0.01 && !is_blocked(blocked, difference(offset, escape)) {
            return Some(enters.midpoint(leaves));
        }
        enters = leaves;
    }
    None
}

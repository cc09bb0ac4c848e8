//! Contacts on pixels.
//!
//! The shortest whole-pixel move that frees a shape says which side it is on, but a short one has few directions. So
//! the normal points at the centroid of the free offsets that are a little longer: a lens that lies evenly about the
//! true normal, wherever in it the shortest move fell.
//!
//! ```text
//!        . . o o o . .       o  the lens: free, and within reach of the shape's place, *
//!      o o o o e o o o o     e  the shortest way out
//!    # # # # # # # # # # #   #  blocked
//!      # # # # * # # # #
//! ```

use glam::DVec2;

use super::face::{Ends, is_face};
use super::obstacles::{Obstacle, Obstacles};
use super::push::{mark_blocked, shortest_escape};
use crate::Contact;
use crate::bitmap::slab::{SLAB_ROWS, slab_of};
use crate::bits::{low_bits, ones};
use crate::geom::{Bounds, Point, difference, nearest_whole, pixel_center, pixel_corner, rounded};
use crate::shape::{Form, Raster, meet, shared};

/// What lies deeper than this is buried.
const MAX_DEPTH: u32 = 256;

/// How far past the shortest way out the lens reaches.
const LENS: f64 = 14.0;

/// Offsets are read this far round the shortest way out.
const RADIUS: i64 = 23;

/// A flat stretch up to about twice this long can be told from the top of a curve.
const FACE_RADIUS: i64 = 15;

/// A move along the smoothed normal may be this much longer than the shortest. Otherwise that is used as it is.
const DETOUR: f64 = 2.0;

/// A shape up to this size is baked once, and a larger one piece by piece.
const BAKED_AREA: i64 = 384 * 384;

/// The offsets round the shortest way out, which is at ([`RADIUS`], [`RADIUS`]).
type Patch = [u64; 3 * SLAB_ROWS];

pub(crate) fn between(a: &Form, b: &Form) -> Option<Contact> {
    if let (Form::Figure(a), Form::Figure(b)) = (a, b) {
        return a.contact(b);
    }
    if !meet::overlaps(a, b) {
        return None;
    }
    let baked_if_small = |raster: Raster, work: &dyn Fn(Raster) -> Option<Contact>| {
        let bounds = raster.bounds();
        let is_small = bounds.area() <= BAKED_AREA && bounds.width().max(bounds.height()) <= 4096;
        if is_small { raster.with_baked(bounds, |placed| work(placed.into())) } else { work(raster) }
    };
    baked_if_small(a.into(), &|a| baked_if_small(b.into(), &|b| on_pixels(a, b)))
}

fn on_pixels(a: Raster, b: Raster) -> Option<Contact> {
    let [first, last] = shared::bounds(&[a, b], |_| true).centers();
    let point = rounded(pixel_center(shared::nearest(&[a, b], first.midpoint(last), f64::INFINITY)?));
    // The kernel's work follows the mover's rows, so the smaller shape moves.
    let (sign, mover, obstacle) = if b.bounds().area() <= a.bounds().area() { (1, b, a) } else { (-1, a, b) };
    let obstacle = Obstacle::new(0, obstacle);
    let Some(escape) = shortest_escape(mover, Obstacles::one(&obstacle), MAX_DEPTH, sign) else {
        return Some(Contact { point, normal: [0.0; 2], depth: MAX_DEPTH as f32 });
    };
    let (square, mut blocked) = (Bounds::new(escape, [1, 1]).grown([RADIUS; 2]), [0; _]);
    for (slab, top) in blocked.as_chunks_mut().0.iter_mut().zip((square.top..).step_by(SLAB_ROWS)) {
        *slab = slab_of(square, [square.left, top]).map(|wanted| !wanted);
        mark_blocked(mover.moved([square.left, top]), obstacle.raster, slab);
    }
    let shortest = pixel_corner(escape);
    let smoothed = (!leaves_by_a_face(&blocked, escape)).then(|| lens_centroid(&blocked, escape).try_normalize());
    let way_out = smoothed.flatten().and_then(|normal| Some((normal, depth_along(normal, &blocked, escape)?)));
    let (normal, depth) = way_out.unwrap_or((shortest.normalize(), shortest.length()));
    Some(Contact { point, normal: rounded(normal * sign as f64), depth: depth as f32 })
}

/// `offset` is from the patch's middle. What is outside counts as blocked.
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

/// The sum of the free offsets in the lens that join `escape`.
fn lens_centroid(blocked: &Patch, escape: Point) -> DVec2 {
    let (reach, origin) = (pixel_corner(escape).length() + LENS, difference([RADIUS; 2], escape));
    let chord = |[x, y]: Point, radius: f64, row: i64| {
        let squared = radius * radius - ((row - y) as f64).powi(2);
        let half = squared.sqrt() as i64;
        if squared < 0.0 { 0 } else { low_bits(x + half + 1) & !low_bits(x - half) }
    };
    let free: Patch = std::array::from_fn(|row| {
        !blocked[row] & chord(origin, reach, row as i64) & chord([RADIUS; 2], RADIUS as f64 + 0.5, row as i64)
    });
    let mut sums = [0; 2];
    for (row, word) in (0..).zip(flooded(&free)) {
        sums[0] += ones(word).map(|column| column as i64 - origin[0]).sum::<i64>();
        sums[1] += i64::from(word.count_ones()) * (row - origin[1]);
    }
    pixel_corner(sums)
}

/// The offsets of `free` that join its middle by their sides.
fn flooded(free: &Patch) -> Patch {
    let mut reached = [0; _];
    reached[RADIUS as usize] = 1 << RADIUS;
    loop {
        let before = reached;
        for row in (0..free.len()).chain((0..free.len()).rev()) {
            let beside = |row: usize| reached.get(row).copied().unwrap_or(0);
            let seeds = (reached[row] | beside(row.wrapping_sub(1)) | beside(row + 1)) & free[row];
            // Adding a seed carries through the rest of its run.
            let upward = |free: u64, seeds: u64| (free ^ free.wrapping_add(seeds) | seeds) & free;
            reached[row] =
                upward(free[row], seeds) | upward(free[row].reverse_bits(), seeds.reverse_bits()).reverse_bits();
        }
        if reached == before {
            return reached;
        }
    }
}

/// The distance to the middle of the first free offset that `normal` passes through, so that rounding lands in it.
fn depth_along(normal: DVec2, blocked: &Patch, escape: Point) -> Option<f64> {
    let (shortest, per_pixel) = (pixel_corner(escape).length(), normal.abs().recip());
    let mut enters = (shortest - 1.0).max(0.0);
    while enters < shortest + DETOUR {
        let offset = (normal * (enters + 1e-9)).to_array().map(nearest_whole);
        let leaves = ((pixel_corner(offset).abs() + 0.5) * per_pixel).min_element();
        // A corner that is only clipped would be lost in the caller's rounding.
        if leaves - enters > 0.01 && !is_blocked(blocked, difference(offset, escape)) {
            return Some(enters.midpoint(leaves));
        }
        enters = leaves;
    }
    None
}

//! Douglas–Peucker simplification that keeps a polygon valid.
//!
//! A chain becomes one edge only if a rectangle round it holds no vertex from elsewhere. The new edge then
//! sweeps over nothing, so no edges come to cross and no hole is left outside.

use glam::DVec2;

use super::corners::Corners;
use crate::Polygon;
use crate::geom::precise;
use crate::polygon::segment::Segment;

/// Below this many splits, chains are cut in the middle: the farthest vertex of a comb or a spiral is always
/// near an end, which would take quadratic time.
const MAX_FREE_DEPTH: u32 = 32;

/// `None` if there is nothing to gain, or two chains between the same touching points fell on one line.
pub(super) fn simplified(exact: &[Vec<[f32; 2]>], tolerance: f64) -> Option<Polygon> {
    let tolerance = Some(tolerance).filter(|&tolerance| tolerance > 0.0)?;
    let corners = Corners::new(exact);
    let rings: Vec<_> = exact.iter().map(|ring| simplified_ring(ring, &corners, tolerance)).collect();
    let mut rings = Some(rings).filter(|rings| rings != exact)?.into_iter();
    Polygon::with_holes(rings.next()?, rings).ok()
}

fn simplified_ring(ring: &[[f32; 2]], corners: &Corners, tolerance: f64) -> Vec<[f32; 2]> {
    let closed: Vec<DVec2> = ring.iter().chain(&ring[..1]).map(|&vertex| precise(vertex)).collect();
    // Three vertices that stay, so that the ring keeps an area.
    let (across, _) = farthest(&closed, 0..ring.len(), Segment { start: closed[0], end: closed[0] });
    let (aside, _) = farthest(&closed, 0..ring.len(), Segment { start: closed[0], end: closed[across] });
    let stops = [0, across.min(aside), across.max(aside), ring.len()];
    let mut waiting: Vec<(usize, usize, u32)> = stops.windows(2).rev().map(|ends| (ends[0], ends[1], 0)).collect();
    let mut kept = Vec::new();
    while let Some((first, last, depth)) = waiting.pop() {
        let chord = Segment { start: closed[first], end: closed[last] };
        let (split, deviation) = farthest(&closed, first + 1..last, chord);
        if last - first < 2 || (deviation <= tolerance && is_alone(&closed[first..=last], chord, corners)) {
            kept.push(ring[first]);
        } else {
            let split = if depth < MAX_FREE_DEPTH { split } else { first.midpoint(last) };
            waiting.extend([(split, last, depth + 1), (first, split, depth + 1)]);
        }
    }
    kept
}

/// Of equally far vertices it takes the middlemost, so that a staircase is halved rather than peeled step by step.
fn farthest(vertices: &[DVec2], among: std::ops::Range<usize>, chord: Segment) -> (usize, f64) {
    let middle = among.start.midpoint(among.end);
    let distances = among.map(|index| (index, chord.distance(vertices[index])));
    distances
        .max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.abs_diff(middle).cmp(&a.0.abs_diff(middle))))
        .unwrap_or_default()
}

/// Whether the rectangle round `chain`, along its `chord`, holds only its own vertices.
fn is_alone(chain: &[DVec2], chord: Segment, corners: &Corners) -> bool {
    let span = chord.end - chord.start;
    if span == DVec2::ZERO {
        return false;
    }
    // Exact, since vertices are small whole numbers.
    let place = |vertex: DVec2| DVec2::new(span.dot(vertex - chord.start), span.perp_dot(vertex - chord.start));
    let grown = |(min, max): (DVec2, DVec2), point: DVec2| (min.min(point), max.max(point));
    let (min, max) = chain.iter().map(|&vertex| place(vertex)).fold((DVec2::ZERO, DVec2::ZERO), grown);
    // The new edge stays in the chain's box, so vertices outside that do not matter.
    let (low, high) = chain.iter().copied().fold((chord.start, chord.start), grown);
    // Whether only a step along x, of this sign, could bring `vertex` into the rectangle.
    let needs_step = |vertex: DVec2, step: f64| {
        let way_in = place(vertex).clamp(min, max) - place(vertex);
        (way_in * place(chord.start + DVec2::X * step)).max_element() > 0.0
    };
    let inside = corners.between(
        [low.y, high.y],
        |vertex| vertex.x < low.x || needs_step(vertex, 1.0),
        |vertex| vertex.x > high.x || needs_step(vertex, -1.0),
    );
    let is_no_end = |vertex: &DVec2| *vertex != chord.start && *vertex != chord.end;
    inside.filter(is_no_end).nth(chain.iter().copied().filter(is_no_end).count()).is_none()
}

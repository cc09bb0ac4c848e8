//! Douglas–Peucker simplification that keeps a polygon valid.
//!
//! A chain becomes one edge only if a rectangle round it holds no vertex from elsewhere. The new edge then
//! sweeps over nothing, so no edges come to cross and no hole is left outside.

use glam::DVec2;

use crate::Polygon;
use crate::polygon::Extent;
use crate::polygon::segment::{Segment, precise};

/// Below this many splits, chains are cut in the middle: the farthest vertex of a comb or a spiral is always
/// near an end, which would take quadratic time.
const MAX_FREE_DEPTH: u32 = 32;

/// `None` if there is nothing to gain, or two chains between the same touching points fell on one line.
pub(super) fn simplified(exact: &Polygon, tolerance: f64) -> Option<Polygon> {
    let tolerance = Some(tolerance).filter(|&tolerance| tolerance > 0.0)?;
    let mut rings = exact.rings().map(|ring| simplified_ring(ring, exact, tolerance));
    Polygon::with_holes(rings.next()?, rings).ok()
}

fn simplified_ring(ring: &[[f32; 2]], exact: &Polygon, tolerance: f64) -> Vec<[f32; 2]> {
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
        if last - first < 2 || (deviation <= tolerance && is_alone(&closed[first..=last], chord, exact)) {
            kept.push(ring[first]);
        } else {
            let split = if depth < MAX_FREE_DEPTH { split } else { first.midpoint(last) };
            waiting.extend([(split, last, depth + 1), (first, split, depth + 1)]);
        }
    }
    kept
}

fn farthest(vertices: &[DVec2], among: std::ops::Range<usize>, chord: Segment) -> (usize, f64) {
    among.map(|index| (index, chord.distance(vertices[index]))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// Whether the rectangle round `chain`, along its `chord`, holds only its own vertices.
fn is_alone(chain: &[DVec2], chord: Segment, exact: &Polygon) -> bool {
    let span = chord.end - chord.start;
    if span == DVec2::ZERO {
        return false;
    }
    // Exact, since vertices are small whole numbers.
    let place = |vertex: DVec2| DVec2::new(span.dot(vertex - chord.start), span.perp_dot(vertex - chord.start));
    let (min, max) = chain
        .iter()
        .fold((DVec2::ZERO, DVec2::ZERO), |(min, max), &vertex| (min.min(place(vertex)), max.max(place(vertex))));
    let counts =
        |vertex: DVec2| vertex != chord.start && vertex != chord.end && place(vertex).clamp(min, max) == place(vertex);
    let own = chain.iter().filter(|&&vertex| counts(vertex)).count();
    let mut seen = 0;
    // The new edge stays in the chain's box, so vertices outside that do not matter.
    let extent = Extent::of(chain.iter().map(|vertex| vertex.as_vec2().into()));
    !exact.any_edge_near(extent, |edge| {
        seen += usize::from(counts(edge.start));
        seen > own
    })
}

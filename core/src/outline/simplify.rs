//! Douglas–Peucker simplification that keeps a polygon valid.
//!
//! A chain of edges is replaced by one edge only if a rectangle around it contains no other vertex. The boundary then
//! moves across nothing, so no edges end up crossing and no hole ends up outside. Where the boundary touches itself,
//! two chains can share both ends, and only one of them may become the edge between those ends.

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::corners::Corners;
use crate::Polygon;
use crate::geom::{Segment, precise};

/// Beyond this depth, chains are split in the middle instead of at the farthest vertex. In a comb or a spiral, that
/// vertex is always near an end, which would take quadratic time.
const MAX_FREE_DEPTH: u32 = 32;

/// Returns `None` if no vertex can be removed.
pub(super) fn simplified(exact: &[Vec<[f32; 2]>], tolerance: f64) -> Option<Polygon> {
    let tolerance = Some(tolerance).filter(|&tolerance| tolerance > 0.0)?;
    let corners = Corners::new(exact);
    let mut edges = PinchEdges::new(exact, &corners);
    let rings: Vec<_> = exact.iter().map(|ring| simplified_ring(ring, &corners, &mut edges, tolerance)).collect();
    let mut rings = Some(rings).filter(|rings| rings != exact)?.into_iter();
    let polygon = Polygon::with_holes(rings.next()?, rings);
    debug_assert!(polygon.is_ok(), "{polygon:?}");
    polygon.ok()
}

/// The edges that end where the boundary touches itself. No other edge is at risk of being made twice.
struct PinchEdges<'a> {
    corners: &'a Corners,
    taken: FxHashSet<[[u32; 2]; 2]>,
}

impl<'a> PinchEdges<'a> {
    fn new(rings: &[Vec<[f32; 2]>], corners: &'a Corners) -> Self {
        let mut edges = Self { corners, taken: FxHashSet::default() };
        for ring in rings {
            for (&start, &end) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                edges.claim([start, end]);
            }
        }
        edges
    }

    /// Records an edge. Returns `false` if there already is one between these ends, in either direction.
    fn claim(&mut self, ends: [[f32; 2]; 2]) -> bool {
        let [a, b] = ends.map(|end| end.map(f32::to_bits));
        !ends.iter().any(|&end| self.corners.is_pinch(end)) || self.taken.insert([a.min(b), a.max(b)])
    }
}

fn simplified_ring(ring: &[[f32; 2]], corners: &Corners, edges: &mut PinchEdges<'_>, tolerance: f64) -> Vec<[f32; 2]> {
    let closed: Vec<DVec2> = ring.iter().chain(&ring[..1]).map(|&vertex| precise(vertex)).collect();
    // Always keep three vertices, so that the ring still has an area.
    let (across, _) = farthest(&closed, 0..ring.len(), Segment { start: closed[0], end: closed[0] });
    let (aside, _) = farthest(&closed, 0..ring.len(), Segment { start: closed[0], end: closed[across] });
    let stops = [0, across.min(aside), across.max(aside), ring.len()];
    let mut waiting: Vec<(usize, usize, u32)> = stops.windows(2).rev().map(|ends| (ends[0], ends[1], 0)).collect();
    let mut kept = Vec::new();
    while let Some((first, last, depth)) = waiting.pop() {
        let chord = Segment { start: closed[first], end: closed[last] };
        let (split, deviation) = farthest(&closed, first + 1..last, chord);
        if last - first < 2
            || (deviation <= tolerance
                && is_alone(&closed[first..=last], chord, corners)
                && edges.claim([ring[first], ring[last % ring.len()]]))
        {
            kept.push(ring[first]);
        } else {
            let split = if depth < MAX_FREE_DEPTH { split } else { first.midpoint(last) };
            waiting.extend([(split, last, depth + 1), (first, split, depth + 1)]);
        }
    }
    kept
}

/// Finds the vertex farthest from `chord`. Ties go to the one nearest the middle, so that a staircase is split in half
/// rather than one step at a time.
fn farthest(vertices: &[DVec2], among: std::ops::Range<usize>, chord: Segment) -> (usize, f64) {
    let middle = among.start.midpoint(among.end);
    let distances = among.map(|index| (index, chord.distance(vertices[index])));
    distances
        .max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.abs_diff(middle).cmp(&a.0.abs_diff(middle))))
        .unwrap_or_default()
}

/// Whether the rectangle around `chain`, aligned with its `chord`, contains only the chain's own vertices.
fn is_alone(chain: &[DVec2], chord: Segment, corners: &Corners) -> bool {
    let span = chord.end - chord.start;
    if span == DVec2::ZERO {
        return false;
    }
    // Exact, since vertices are small whole numbers.
    let place = |vertex: DVec2| DVec2::new(span.dot(vertex - chord.start), span.perp_dot(vertex - chord.start));
    let grown = |(min, max): (DVec2, DVec2), point: DVec2| (min.min(point), max.max(point));
    let (min, max) = chain.iter().map(|&vertex| place(vertex)).fold((DVec2::ZERO, DVec2::ZERO), grown);
    // The new edge stays in the chain's bounding box, so vertices outside that do not matter.
    let (low, high) = chain.iter().copied().fold((chord.start, chord.start), grown);
    // Whether `vertex` would have to move along x, in the direction of `step`, to enter the rectangle.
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

//! Edges together with their neighbouring vertices. Where two corners meet, no single edge can tell whether they block
//! each other.

use glam::DVec2;
use wide::{f32x4, f32x8};

use super::Polygon;
use super::bvh::{Node, Traversal};
use super::edge_lanes::EdgeLanes;
use super::probe::{Cast, DONE, Probe, Within};
use crate::geom::{Extent, Segment, precise};

/// An edge, and the vertices on either side of it.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub before: DVec2,
    pub edge: Segment,
    pub after: DVec2,
}

/// A vertex, and the vectors of its incoming and outgoing edges. For a lone point, both are zero.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub at: DVec2,
    pub spans: [DVec2; 2],
}

impl Side {
    pub fn new([before, start, end, after]: [DVec2; 4]) -> Self {
        Self { before, edge: Segment { start, end }, after }
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self::new([self.before + by, self.edge.start + by, self.edge.end + by, self.after + by])
    }

    pub fn span(self) -> DVec2 {
        self.edge.end - self.edge.start
    }

    pub fn extent(self) -> [DVec2; 2] {
        [self.edge.start.min(self.edge.end), self.edge.start.max(self.edge.end)]
    }

    /// The corners at its start and its end.
    pub fn corners(self) -> [Corner; 2] {
        let Segment { start, end } = self.edge;
        [
            Corner { at: start, spans: [start - self.before, self.span()] },
            Corner { at: end, spans: [self.span(), self.after - end] },
        ]
    }

    /// Rotated by 180° about (0, 0), which keeps the solid on the same side of the edge.
    pub fn negated(self) -> Self {
        Self::new([-self.before, -self.edge.start, -self.edge.end, -self.after])
    }
}

impl Corner {
    pub fn is_convex(self) -> bool {
        self.spans[0].perp_dot(self.spans[1]) >= 0.0
    }

    pub fn is_straight(self) -> bool {
        self.spans[0].perp_dot(self.spans[1]) == 0.0 && self.spans[0].dot(self.spans[1]) > 0.0
    }

    /// Whether the corner lies wholly on the solid side of an edge with this span that runs through it.
    pub fn is_behind(self, span: DVec2) -> bool {
        let [arriving, leaving] = self.spans;
        span != DVec2::ZERO
            && span.perp_dot(arriving) <= 0.0
            && span.perp_dot(leaving) >= 0.0
            && self.is_convex()
            // A straight corner lies along the edge whichever side is solid.
            && (span.dot(arriving) >= 0.0 || span.dot(leaving) >= 0.0)
    }
}

/// Passes the sides that `guide` finds to `visit`, which returns the limit for the rest of the search.
struct Sides<P, F> {
    guide: P,
    limit: f32,
    visit: F,
}

impl<P: Probe, F> Traversal for Sides<P, F> {
    #[inline(always)]
    fn keys(&self, node: &Node) -> f32x8 {
        self.guide.keys(node)
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}

impl<P: Probe, F: FnMut(Side) -> f32> Probe for Sides<P, F> {
    #[inline(always)]
    fn sift(&self, edges: &EdgeLanes) -> f32x4 {
        self.guide.sift(edges)
    }

    fn visit(&mut self, segment: Segment) {
        self.guide.visit(segment);
    }

    fn visit_in(&mut self, ring: &[[f32; 2]], edge: usize) {
        let before = if edge == 0 { ring.len() - 2 } else { edge - 1 };
        let after = if edge + 2 == ring.len() { 1 } else { edge + 2 };
        let side = Side::new([before, edge, edge + 1, after].map(|vertex| precise(ring[vertex])));
        self.limit = self.limit.min((self.visit)(side));
    }
}

impl Polygon {
    /// Visits at least the sides that meet `extent`, until `visit` returns true; says whether it did.
    pub(crate) fn any_side_near(&self, extent: Extent, visit: &mut dyn FnMut(Side) -> bool) -> bool {
        let guide = Within::new(extent, self.magnitude, |_: Segment| false);
        let mut sides = Sides { guide, limit: 0.0, visit: |side| if visit(side) { DONE } else { 0.0 } };
        self.probe(&mut sides);
        sides.limit == DONE
    }

    /// Visits at least the sides that a moving disc touches. `visit` returns the fraction of `motion` still worth
    /// searching.
    pub(crate) fn sides_along(&self, from: DVec2, radius: f64, motion: DVec2, visit: &mut dyn FnMut(Side) -> f64) {
        let guide = Cast::new(from, motion, radius, self.magnitude);
        self.probe(&mut Sides { limit: guide.limit(), guide, visit: |side| visit(side) as f32 });
    }
}

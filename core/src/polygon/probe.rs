//! Searches over a polygon's edges. Each filters boxes and edges with `f32` SIMD, and tests the remaining edges in
//! `f64`.

use glam::{DVec2, Vec2};
use wide::{f32x4, f32x8};

use super::bvh::{Node, Traversal};
use super::edge_lanes::EdgeLanes;
use super::tolerance::{MAX_INVERSE, rounding};
use crate::geom::{Extent, Segment};

/// A limit below every key, which ends a search.
pub(super) const DONE: f32 = -1.0;

pub(super) trait Probe: Traversal {
    /// The lanes of the edges that may matter.
    fn sift(&self, edges: &EdgeLanes) -> f32x4;
    fn visit(&mut self, segment: Segment);

    /// Visits edge number `edge` of a ring whose last vertex repeats its first.
    #[inline(always)]
    fn visit_in(&mut self, ring: &[[f32; 2]], edge: usize) {
        self.visit(Segment::new(ring[edge], ring[edge + 1]));
    }
}

/// The edge nearest to a point, or any edge within reach of it.
pub(super) struct NearestEdge {
    point: DVec2,
    lanes: Vec2,
    magnitude: f32,
    /// The square of the distance still worth looking at.
    limit: f32,
    wants_any: bool,
    pub distance: f64,
    pub found: Option<Segment>,
}

impl NearestEdge {
    /// `magnitude` is that of the coordinates to be searched.
    #[inline]
    pub fn within(reach: f64, point: DVec2, magnitude: f32) -> Self {
        let (lanes, distance) = (point.as_vec2(), reach);
        let mut nearest = Self { point, lanes, magnitude, limit: 0.0, wants_any: false, distance, found: None };
        nearest.narrow();
        nearest
    }

    #[inline]
    pub fn any(self) -> Self {
        Self { wants_any: true, ..self }
    }

    #[inline]
    fn narrow(&mut self) {
        let reach = self.distance as f32 + rounding(self.magnitude + self.distance as f32);
        self.limit = reach * reach;
    }
}

impl Traversal for NearestEdge {
    #[inline(always)]
    fn keys(&self, node: &Node) -> f32x8 {
        let gap = |axis: usize| {
            let at = f32x8::splat(self.lanes[axis]);
            (node.min[axis] - at).fast_max(at - node.max[axis]).fast_max(f32x8::ZERO)
        };
        gap(0) * gap(0) + gap(1) * gap(1)
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}

impl Probe for NearestEdge {
    #[inline(always)]
    fn sift(&self, edges: &EdgeLanes) -> f32x4 {
        !edges.squared_distance(edges.locate(self.lanes)).simd_gt(f32x4::splat(self.limit))
    }

    #[inline]
    fn visit(&mut self, segment: Segment) {
        let distance = segment.distance(self.point);
        if distance < self.distance || (distance == self.distance && self.found.is_none()) {
            (self.distance, self.found) = (distance, Some(segment));
            if self.wants_any { self.limit = DONE } else { self.narrow() }
        }
    }
}

/// The first edge that a moving circle runs into.
pub(super) struct Cast {
    pub from: DVec2,
    pub motion: DVec2,
    radius: f64,
    ends: [Vec2; 2],
    /// The time taken to move one unit along each axis.
    inverse_motion: Vec2,
    /// The radius, plus a margin for rounding.
    reach: f32,
    pub time: f64,
    pub found: Option<Segment>,
}

impl Cast {
    /// `magnitude` is that of the coordinates to be searched.
    pub fn new(from: DVec2, motion: DVec2, radius: f64, magnitude: f32) -> Self {
        let magnitude = magnitude + (from.abs().max_element() + radius) as f32;
        // By this time the circle has passed every edge. Stopping there keeps the `f32` rounding error small.
        let time = (2.0 * f64::from(magnitude) / motion.abs().max_element()).min(1.0);
        let ends = [from.as_vec2(), (from + motion * time).as_vec2()];
        let inverse_motion = motion.recip().clamp(DVec2::splat(-MAX_INVERSE), DVec2::splat(MAX_INVERSE)).as_vec2();
        Self {
            from,
            motion,
            radius,
            ends,
            inverse_motion,
            reach: radius as f32 + rounding(3.0 * magnitude),
            time,
            found: None,
        }
    }

    /// Keeps `segment` if it is the first to be struck so far.
    #[inline]
    pub fn offer(&mut self, time: f64, segment: Segment) {
        if time < self.time || (time == self.time && self.found.is_none()) {
            (self.time, self.found) = (time, Some(segment));
        }
    }
}

impl Traversal for Cast {
    #[inline(always)]
    fn keys(&self, node: &Node) -> f32x8 {
        let slab = |axis: usize| {
            let (from, inverse_motion) = (self.ends[0][axis], f32x8::splat(self.inverse_motion[axis]));
            let low = (node.min[axis] - f32x8::splat(from + self.reach)) * inverse_motion;
            let high = (node.max[axis] - f32x8::splat(from - self.reach)) * inverse_motion;
            (low.fast_min(high), low.fast_max(high))
        };
        let (x, y) = (slab(0), slab(1));
        let enter = x.0.fast_max(y.0).fast_max(f32x8::ZERO);
        enter.simd_le(x.1.fast_min(y.1)).select(enter.abs(), f32x8::splat(f32::INFINITY))
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.time as f32
    }
}

impl Probe for Cast {
    #[inline(always)]
    fn sift(&self, edges: &EdgeLanes) -> f32x4 {
        !beyond(edges, self.ends, self.reach)
    }

    fn visit(&mut self, segment: Segment) {
        if let Some(time) = segment.time_of_impact(self.from, self.motion, self.radius) {
            self.offer(time, segment);
        }
    }
}

/// The lanes whose edge, grown by `reach`, has both `points` past the same one of its four sides.
#[inline(always)]
fn beyond(edges: &EdgeLanes, points: [Vec2; 2], reach: f32) -> f32x4 {
    let (a, b, reach) = (edges.locate(points[0]), edges.locate(points[1]), f32x4::splat(reach));
    let past =
        |axis: usize, side: f32x4| a[axis].fast_min(b[axis]).simd_gt(side) | a[axis].fast_max(b[axis]).simd_lt(-side);
    past(0, edges.half + reach) | past(1, reach)
}

/// Every edge that may meet a box, until `visit` returns true.
pub(super) struct Within<F> {
    extent: Extent,
    /// The middle of the box, and more than the distance to its corners.
    middle: Vec2,
    reach: f32,
    visit: F,
    pub stopped: bool,
}

impl<F> Within<F> {
    /// `magnitude` is that of the coordinates to be searched.
    #[inline]
    pub fn new(extent: Extent, magnitude: f32, visit: F) -> Self {
        let reach = extent.min.distance(extent.max) / 2.0 + rounding(magnitude + extent.magnitude());
        Self { extent, middle: extent.min.midpoint(extent.max), reach, visit, stopped: false }
    }
}

impl<F> Traversal for Within<F> {
    #[inline(always)]
    fn keys(&self, node: &Node) -> f32x8 {
        !node.meeting(self.extent) & f32x8::ONE
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        if self.stopped { DONE } else { 0.0 }
    }
}

impl<F: FnMut(Segment) -> bool> Probe for Within<F> {
    #[inline(always)]
    fn sift(&self, edges: &EdgeLanes) -> f32x4 {
        !beyond(edges, [self.middle; 2], self.reach)
    }

    #[inline]
    fn visit(&mut self, segment: Segment) {
        self.stopped = (self.visit)(segment);
    }
}

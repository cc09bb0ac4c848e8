//! Ray casts against a polygon. A ray can start on the boundary or run along it, and then no single edge can tell
//! whether it goes inside.

use glam::DVec2;
use wide::{f32x4, f32x8};

use super::Polygon;
use super::bvh::{Node, Traversal};
use super::edge_lanes::EdgeLanes;
use super::probe::{Cast, Probe};
use crate::geom::{Extent, Segment};

/// Where a direction leads from a point of the boundary.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Inside,
    Outside,
    AlongAnEdge,
}

/// A cast with no radius. From outside it stops at the boundary; on the boundary, only where it would go inside.
pub(super) struct Ray<'a> {
    polygon: &'a Polygon,
    cast: &'a mut Cast,
    /// Caches the last point tested and whether it stops the ray, since many edges may share that point.
    judged: Option<(DVec2, bool)>,
}

impl<'a> Ray<'a> {
    pub fn new(polygon: &'a Polygon, cast: &'a mut Cast) -> Self {
        Self { polygon, cast, judged: None }
    }

    fn stops_at(&mut self, point: DVec2) -> bool {
        let Cast { from, motion, .. } = *self.cast;
        let known = self.judged.filter(|&(judged, _)| judged == point);
        let (_, stops) = *self.judged.insert(known.unwrap_or_else(|| {
            let arrives = point != from && heading(self.polygon, point, -motion) != Heading::AlongAnEdge;
            (point, arrives || heading(self.polygon, point, motion) == Heading::Inside)
        }));
        stops
    }
}

impl Traversal for Ray<'_> {
    #[inline(always)]
    fn keys(&self, node: &Node) -> f32x8 {
        self.cast.keys(node)
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.cast.limit()
    }
}

impl Probe for Ray<'_> {
    #[inline(always)]
    fn sift(&self, edges: &EdgeLanes) -> f32x4 {
        self.cast.sift(edges)
    }

    fn visit(&mut self, segment: Segment) {
        let Cast { from, motion, .. } = *self.cast;
        let Some(time) = segment.time_of_crossing(from, motion) else { return };
        let vertex = [segment.start, segment.end].into_iter().find(|&end| motion.perp_dot(end - from) == 0.0);
        let on_boundary = if time == 0.0 { Some(from) } else { vertex };
        if on_boundary.is_none_or(|point| self.stops_at(point)) {
            self.cast.offer(time, segment);
        }
    }
}

/// Finds where `direction` leads from a boundary point. The edges at `point` divide the plane around it into wedges,
/// and each solid wedge begins at an outgoing edge.
fn heading(polygon: &Polygon, point: DVec2, direction: DVec2) -> Heading {
    // The edge direction with the smallest rotation to `direction`, and what lies just past it.
    let mut nearest: Option<(DVec2, Heading)> = None;
    let is_half_a_turn_away = |spoke: DVec2| spoke.perp_dot(direction) <= 0.0;
    let is_along = polygon.any_edge_near(Extent::round(point, point), |edge| {
        if !edge.touches(Segment { start: point, end: point }) {
            return false;
        }
        let spokes = [(edge.end - point, Heading::Inside), (edge.start - point, Heading::Outside)];
        spokes.into_iter().filter(|&(spoke, _)| spoke != DVec2::ZERO).any(|(spoke, past)| {
            let is_nearer = |(other, _)| match (is_half_a_turn_away(spoke), is_half_a_turn_away(other)) {
                (mine, theirs) if mine == theirs => other.perp_dot(spoke) > 0.0,
                (_, theirs) => theirs,
            };
            if nearest.is_none_or(is_nearer) {
                nearest = Some((spoke, past));
            }
            spoke.perp_dot(direction) == 0.0 && spoke.dot(direction) > 0.0
        })
    });
    if is_along { Heading::AlongAnEdge } else { nearest.map_or(Heading::Outside, |(_, past)| past) }
}

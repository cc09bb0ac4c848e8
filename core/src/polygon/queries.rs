//! Queries on a single polygon: distance, containment, overlap and casts.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::Polygon;
use super::probe::{Cast, NearestEdge};
use super::ray::Ray;
use super::ring::Crossings;
use super::tolerance::{MAX_IN_LANES, rounding};
use crate::geom::{Circle, Contact, Extent, Foot, Strike, precise, rounded};

impl Polygon {
    pub(crate) fn has_point(&self, point: DVec2) -> bool {
        point.is_finite() && self.holds(point)
    }

    /// The distance to the nearest point of the boundary, negative inside. Infinity if `point` is not finite.
    pub fn signed_distance(&self, point: impl Into<[f32; 2]>) -> f32 {
        self.nearest(precise(point.into()), f64::INFINITY).map_or(f32::INFINITY, |foot| foot.distance as f32)
    }

    /// The nearest point of the boundary. `None` if `point` is not finite.
    pub fn nearest_point(&self, point: impl Into<[f32; 2]>) -> Option<[f32; 2]> {
        self.nearest(precise(point.into()), f64::INFINITY).map(|foot| rounded(foot.point))
    }

    /// Whether the two share a point. Touching counts.
    #[inline]
    pub(crate) fn meets_circle(&self, center: DVec2, radius: f32) -> bool {
        if self.is_small_and_convex
            && let Some(overlaps) = self.convex_overlap(center.as_vec2(), radius)
        {
            return overlaps;
        }
        self.exact_overlap(center, radius)
    }

    /// Whether the whole circle is inside the polygon. It may touch the boundary.
    pub fn contains_circle(&self, circle: Circle) -> bool {
        let (center, radius) = (precise(circle.center()), f64::from(circle.radius()));
        circle.is_valid() && self.holds(center) && (radius == 0.0 || !self.has_edge_within(radius.next_down(), center))
    }

    /// The contact point, normal and depth of an overlap with `circle`, or `None` if they do not overlap.
    ///
    /// In a concave corner, resolving one contact may leave another. [`Arena::slide`](crate::Arena::slide) resolves
    /// them all.
    pub fn contact(&self, circle: Circle) -> Option<Contact> {
        let radius = Some(f64::from(circle.radius())).filter(|_| circle.is_valid())?;
        let Foot { point, distance, direction } = self.nearest(precise(circle.center()), radius)?;
        Some(Contact { point: rounded(point), normal: rounded(direction), depth: (radius - distance) as f32 })
    }

    /// Whether the two share a point. Touching counts.
    pub(crate) fn meets_polygon(&self, other: &Self) -> bool {
        let shared = Extent { min: self.extent.min.max(other.extent.min), max: self.extent.max.min(other.extent.max) };
        if shared.min.cmpgt(shared.max).any() {
            return false;
        }
        let holds_a_vertex = |outer: &Self, inner: &Self| outer.has_point(inner.first_vertex());
        holds_a_vertex(self, other)
            || holds_a_vertex(other, self)
            || self.any_edge_near(shared, |edge| {
                let extent = Extent::round(edge.start.min(edge.end), edge.start.max(edge.end));
                other.any_edge_near(extent, |other_edge| edge.touches(other_edge))
            })
    }

    /// Tests every edge with SIMD, without branching on the result. `None` if it is too close to decide in `f32`.
    #[inline(always)]
    fn convex_overlap(&self, center: Vec2, radius: f32) -> Option<bool> {
        // This also rejects NaNs, and numbers whose squares would overflow.
        if !(radius >= 0.0 && center.x.abs() + center.y.abs() + radius < MAX_IN_LANES) {
            return None;
        }
        let (mut nearest, mut outermost) = (f32x4::splat(f32::MAX), f32x4::splat(f32::MIN));
        for edges in &self.outline.edge_lanes {
            let place = edges.locate(center);
            (nearest, outermost) = (nearest.fast_min(edges.squared_distance(place)), outermost.fast_max(place[1]));
        }
        let error_bound = rounding(self.magnitude + radius);
        let (inner, outer) =
            ((radius - error_bound) * (radius - error_bound).abs(), (radius + error_bound) * (radius + error_bound));
        let overlaps_within = |squared: f32, height: f32| {
            nearest.simd_lt(f32x4::splat(squared)).any() | outermost.simd_lt(f32x4::splat(height)).all()
        };
        let surely = overlaps_within(inner, -error_bound);
        (surely == overlaps_within(outer, error_bound)).then_some(surely)
    }

    #[inline(never)]
    fn exact_overlap(&self, center: DVec2, radius: f32) -> bool {
        let is_valid = center.is_finite() && (0.0..f32::INFINITY).contains(&radius);
        is_valid && (self.holds(center) || self.has_edge_within(radius.into(), center))
    }

    #[inline]
    fn has_edge_within(&self, reach: f64, point: DVec2) -> bool {
        let mut nearest = NearestEdge::within(reach, point, self.magnitude).any();
        self.probe(&mut nearest);
        nearest.found.is_some()
    }

    /// The nearest boundary point, with a signed distance and a direction out of the solid; `None` if that
    /// distance is above `reach`.
    pub(crate) fn nearest(&self, point: DVec2, reach: f64) -> Option<Foot> {
        self.nearest_if(point, |inside| if inside { f64::INFINITY } else { reach })
    }

    /// As [`Self::nearest`], looking as far as `reach(whether the point is inside)`.
    pub(super) fn nearest_if(&self, point: DVec2, reach: impl Fn(bool) -> f64) -> Option<Foot> {
        if !point.is_finite() {
            return None;
        }
        let Crossings { odd, on_boundary } = self.crossings(point);
        let mut nearest = NearestEdge::within(reach(odd | on_boundary), point, self.magnitude);
        self.probe(&mut nearest);
        let (segment, foot) = nearest.found.map(|segment| (segment, segment.foot(point)))?;
        Some(match (on_boundary, odd) {
            (true, _) => Foot { point, distance: 0.0, direction: segment.outward() },
            (_, true) => Foot { distance: -foot.distance, direction: -foot.direction, ..foot },
            _ => foot,
        })
    }

    /// Where a moving circle first runs into the polygon. The numbers must be finite, and the radius not negative.
    pub(crate) fn cast_disc(&self, from: DVec2, radius: f64, motion: DVec2) -> Option<Strike> {
        let Crossings { odd, on_boundary } = self.crossings(from);
        if (odd && !on_boundary) || (radius > 0.0 && self.has_edge_within(radius.next_down(), from)) {
            return Some(Strike::inside_at(rounded(from)));
        }
        let mut cast = Cast::new(from, motion, radius, self.magnitude);
        if radius == 0.0 {
            self.probe(&mut Ray::new(self, &mut cast));
        } else {
            self.probe(&mut cast);
        }
        let (segment, foot) = cast.found.map(|segment| (segment, segment.foot(from + motion * cast.time)))?;
        let normal = if radius == 0.0 { segment.outward() } else { foot.direction };
        Some(Strike {
            t: cast.time as f32,
            point: rounded(foot.point),
            normal: rounded(normal),
            moved: rounded(motion * cast.time),
            started_inside: false,
        })
    }
}

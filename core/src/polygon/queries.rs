//! What can be asked of one polygon.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::bvh::Extent;
use super::probe::{Cast, NearestEdge};
use super::ray::Ray;
use super::ring::Crossings;
use super::segment::Foot;
use super::tolerance::{MAX_IN_LANES, rounding};
use super::{Circle, Polygon};
use crate::geom::{precise, rounded};

/// How two shapes overlap, and how to part them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A point of the first shape, where the two meet. On pixels, it is the centre of one that they share.
    pub point: [f32; 2],
    /// A unit vector out of the first shape, or zero if the second is buried more than 256 pixels deep.
    pub normal: [f32; 2],
    /// How far along `normal` the second shape must move to be free, or just touching.
    pub depth: f32,
}

/// Where a ray or a moving shape first meets an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The share of the way that was free, from 0 to 1.
    pub t: f32,
    /// The point of the obstacle that was met; on pixels, the centre of the one that blocks the next step. If the
    /// mover `started_inside`, it is a point of the mover.
    pub point: [f32; 2],
    /// A unit vector out of the obstacle, or zero if the mover `started_inside`.
    pub normal: [f32; 2],
    /// The part of the motion that was free. On pixels it is whole.
    pub moved: [f32; 2],
    /// Whether it overlapped the obstacle from the start, by more than touching.
    pub started_inside: bool,
}

impl Strike {
    pub(crate) fn inside_at(point: [f32; 2]) -> Self {
        Self { t: 0.0, point, normal: [0.0; 2], moved: [0.0; 2], started_inside: true }
    }
}

impl Polygon {
    /// Whether `point` is inside or on the boundary.
    pub fn contains(&self, point: impl Into<[f32; 2]>) -> bool {
        self.has_point(precise(point.into()))
    }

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
    pub fn overlaps_circle(&self, circle: Circle) -> bool {
        if self.is_small_and_convex
            && let Some(overlaps) = self.convex_overlap(circle)
        {
            return overlaps;
        }
        self.exact_overlap(circle)
    }

    /// Whether the whole circle is inside. Touching from inside counts.
    pub fn contains_circle(&self, circle: Circle) -> bool {
        let (center, radius) = (precise(circle.center()), f64::from(circle.radius()));
        circle.is_valid() && self.holds(center) && (radius == 0.0 || !self.has_edge_within(radius.next_down(), center))
    }

    /// How `circle` overlaps this, if it does. In a hollow, clearing one contact may leave another:
    /// [`Arena::slide`](crate::Arena::slide) frees a circle from all of them.
    pub fn contact(&self, circle: Circle) -> Option<Contact> {
        let radius = Some(f64::from(circle.radius())).filter(|_| circle.is_valid())?;
        let Foot { point, distance, direction } = self.nearest(precise(circle.center()), radius)?;
        Some(Contact { point: rounded(point), normal: rounded(direction), depth: (radius - distance) as f32 })
    }

    /// Where the line `from` one point `to` another first meets the polygon. A line that starts on the boundary,
    /// or runs along it, is stopped only where it would go inside.
    pub fn raycast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Strike> {
        let from = from.into();
        self.cast_circle(Circle::new(from, 0.0), precise(to.into()) - precise(from))
    }

    /// Where `circle` first runs into the polygon as it moves by `motion`, however fast. A circle that only
    /// touches, and moves along the polygon or away from it, is not stopped.
    pub fn sweep_circle(&self, circle: Circle, motion: impl Into<[f32; 2]>) -> Option<Strike> {
        self.cast_circle(circle, precise(motion.into()))
    }

    /// Whether the two share a point. Touching counts.
    pub fn overlaps_polygon(&self, other: &Self) -> bool {
        let shared = Extent { min: self.extent.min.max(other.extent.min), max: self.extent.max.min(other.extent.max) };
        if shared.min.cmpgt(shared.max).any() {
            return false;
        }
        let holds_a_vertex = |outer: &Self, inner: &Self| outer.contains(inner.outline.vertices()[0]);
        holds_a_vertex(self, other)
            || holds_a_vertex(other, self)
            || self.any_edge_near(shared, |edge| {
                let extent = Extent::round(edge.start.min(edge.end), edge.start.max(edge.end));
                other.any_edge_near(extent, |other_edge| edge.touches(other_edge))
            })
    }

    /// Every edge in lanes, with no branch on the answer. `None` if `f32` cannot tell.
    #[inline(always)]
    fn convex_overlap(&self, circle: Circle) -> Option<bool> {
        let (center, radius) = (Vec2::from(circle.center()), circle.radius());
        // This also turns away NaNs, and numbers whose squares would overflow.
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
    fn exact_overlap(&self, circle: Circle) -> bool {
        let center = precise(circle.center());
        circle.is_valid() && (self.holds(center) || self.has_edge_within(circle.radius().into(), center))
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

    fn cast_circle(&self, circle: Circle, motion: DVec2) -> Option<Strike> {
        let (from, radius) = (precise(circle.center()), f64::from(circle.radius()));
        if circle.is_valid() && motion.is_finite() { self.cast_disc(from, radius, motion) } else { None }
    }

    /// As [`Self::sweep_circle`], for numbers that are known to be valid.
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

//! Describes every figure as a skeleton grown by a radius. The skeleton is a point, a segment (with one side in each
//! direction), or a solid with straight sides. The queries on pairs use only this description.

use glam::DVec2;

use super::Figure;
use crate::geom::{Extent, precise};
use crate::polygon::Side;

impl Figure<'_> {
    pub(super) fn radius(&self) -> f64 {
        match *self {
            Self::Circle(circle) => circle.radius().into(),
            Self::Capsule(capsule) => capsule.radius().into(),
            Self::Rect { .. } | Self::Polygon(..) => 0.0,
        }
    }

    /// A vertex of the skeleton's outline.
    pub(super) fn anchor(&self) -> DVec2 {
        match *self {
            Self::Rect { min, .. } => min,
            Self::Circle(circle) => precise(circle.center()),
            Self::Capsule(capsule) => precise(capsule.start()),
            Self::Polygon(polygon, offset) => polygon.first_vertex() + offset,
        }
    }

    /// The vector from the skeleton's start to its end, if it is a point or a segment.
    pub(super) fn spine(&self) -> Option<DVec2> {
        match *self {
            Self::Circle(_) => Some(DVec2::ZERO),
            Self::Capsule(capsule) => Some(precise(capsule.end()) - precise(capsule.start())),
            Self::Rect { .. } | Self::Polygon(..) => None,
        }
    }

    pub(super) fn is_known_convex(&self) -> bool {
        match *self {
            Self::Rect { .. } | Self::Circle(_) | Self::Capsule(_) => true,
            Self::Polygon(polygon, _) => polygon.is_small_and_convex(),
        }
    }

    /// Whether `point` is inside the skeleton, and more than `margin` from its sides.
    pub(super) fn buries(&self, point: DVec2, margin: f64) -> bool {
        let is_near = |side: Side| side.edge.distance(point) <= margin;
        self.spine().is_none()
            && self.holds(point)
            && !self.any_side([point - margin, point + margin], &mut { is_near })
    }

    /// Visits at least the sides that meet a box, until `visit` returns true; says whether it did.
    pub(super) fn any_side(&self, [low, high]: [DVec2; 2], visit: &mut dyn FnMut(Side) -> bool) -> bool {
        let mut near = |side: Side| {
            let [min, max] = side.extent();
            min.cmple(high).all() && max.cmpge(low).all() && visit(side)
        };
        match *self {
            Self::Rect { min, max } => {
                let ring = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
                (0..4).any(|side| near(Side::new([3, 0, 1, 2].map(|step| ring[(side + step) % 4]))))
            }
            Self::Circle(circle) => near(Side::new([precise(circle.center()); 4])),
            Self::Capsule(capsule) => {
                let (start, end) = (precise(capsule.start()), precise(capsule.end()));
                near(Side::new([end, start, end, start])) || near(Side::new([start, end, start, end]))
            }
            Self::Polygon(polygon, offset) => {
                polygon.any_side_near(Extent::round(low - offset, high - offset), &mut |side| near(side.moved(offset)))
            }
        }
    }

    /// Visits at least the sides that a moving box touches. `visit` returns the fraction of `motion` still worth
    /// searching.
    pub(super) fn sides_along(&self, [low, high]: [DVec2; 2], motion: DVec2, visit: &mut dyn FnMut(Side) -> f64) {
        let swept = [low.min(low + motion), high.max(high + motion)];
        match *self {
            Self::Polygon(polygon, offset) => {
                let (center, radius) = (low.midpoint(high) - offset, low.distance(high) / 2.0);
                polygon.sides_along(center, radius, motion, &mut |side| visit(side.moved(offset)));
            }
            Self::Rect { .. } | Self::Circle(_) | Self::Capsule(_) => {
                self.any_side(swept, &mut |side| visit(side) < 0.0);
            }
        }
    }
}

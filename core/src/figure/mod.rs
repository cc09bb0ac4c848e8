//! Geometric shapes of any kind, and how they meet each other. Pixels play no part here, so any unit works.

mod cast;
mod contact;
mod overlap;
mod pair;
mod piece;
mod skeleton;
#[cfg(test)]
mod tests;

use glam::DVec2;

use crate::geom::precise;
use crate::polygon::segment::Segment;
use crate::{Capsule, Circle, Polygon};

/// A geometric shape that is valid and not empty.
#[derive(Clone, Copy)]
pub enum Figure<'a> {
    /// The points from `min` up to, but not including, `max`. They need not be whole.
    Rect {
        min: DVec2,
        max: DVec2,
    },
    Circle(Circle),
    Capsule(Capsule),
    Polygon(&'a Polygon),
}

impl Figure<'_> {
    /// The least and greatest corners of the least box round it.
    pub(crate) fn extent(&self) -> [DVec2; 2] {
        let round = |a: DVec2, b: DVec2, radius: f32| [a.min(b) - f64::from(radius), a.max(b) + f64::from(radius)];
        match *self {
            Self::Rect { min, max } => [min, max],
            Self::Circle(circle) => round(precise(circle.center()), precise(circle.center()), circle.radius()),
            Self::Capsule(capsule) => round(precise(capsule.start()), precise(capsule.end()), capsule.radius()),
            Self::Polygon(polygon) => polygon.extent().corners(),
        }
    }

    /// Whether `point` belongs to it.
    pub(crate) fn holds(&self, point: DVec2) -> bool {
        match *self {
            Self::Rect { min, max } => point.cmpge(min).all() && point.cmplt(max).all(),
            Self::Circle(circle) => precise(circle.center()).distance_squared(point) <= self.radius() * self.radius(),
            Self::Capsule(capsule) => Segment::new(capsule.start(), capsule.end()).distance(point) <= self.radius(),
            Self::Polygon(polygon) => polygon.has_point(point),
        }
    }

    /// Its nearest point within `max_distance`, which may be on a side that a rectangle lacks.
    pub(crate) fn nearest_to(&self, point: DVec2, max_distance: f64) -> Option<DVec2> {
        if self.holds(point) {
            return (max_distance >= 0.0).then_some(point);
        }
        let rim = |start, end| {
            let foot = Segment::new(start, end).foot(point);
            (foot.point + foot.direction * self.radius(), foot.distance - self.radius())
        };
        let (nearest, distance) = match *self {
            Self::Rect { min, max } => (point.max(min).min(max), point.max(min).min(max).distance(point)),
            Self::Circle(circle) => rim(circle.center(), circle.center()),
            Self::Capsule(capsule) => rim(capsule.start(), capsule.end()),
            Self::Polygon(polygon) => polygon.nearest(point, max_distance).map(|foot| (foot.point, foot.distance))?,
        };
        (distance <= max_distance).then_some(nearest)
    }
}

//! Collision between geometric shapes: rectangles, circles, capsules and polygons. Pixels play no part here, so any
//! unit works.

mod cast;
mod contact;
mod moved;
mod overlap;
mod pair;
mod piece;
mod skeleton;
#[cfg(test)]
mod tests;

use glam::DVec2;

use crate::geom::{Segment, precise};
use crate::{Capsule, Circle, Polygon};

/// A little more than the distance from a pixel's centre to its corner. A smaller radius can miss every centre.
pub(crate) const THIN_RADIUS: f32 = 0.71;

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
    /// A polygon and an offset that is added to its vertices, so that moving it costs nothing.
    Polygon(&'a Polygon, DVec2),
}

impl Figure<'_> {
    /// The minimum and maximum corners of its bounding box.
    #[inline(always)]
    pub(crate) fn extent(&self) -> [DVec2; 2] {
        let round = |a: DVec2, b: DVec2, radius: f32| [a.min(b) - f64::from(radius), a.max(b) + f64::from(radius)];
        match *self {
            Self::Rect { min, max } => [min, max],
            Self::Circle(circle) => {
                [-circle.radius(), circle.radius()].map(|by| precise(circle.center()) + f64::from(by))
            }
            Self::Capsule(capsule) => round(precise(capsule.start()), precise(capsule.end()), capsule.radius()),
            Self::Polygon(polygon, offset) => {
                let [min, max] = polygon.extent().corners();
                [min + offset, max + offset]
            }
        }
    }

    /// The centre line of a round figure that is thin enough to fall between the centres of pixels.
    #[inline]
    pub(crate) fn thin_center_line(&self) -> Option<Segment> {
        match *self {
            Self::Rect { .. } => None,
            Self::Circle(it) => (it.radius() < THIN_RADIUS).then(|| Segment::new(it.center(), it.center())),
            Self::Capsule(it) => (it.radius() < THIN_RADIUS).then(|| Segment::new(it.start(), it.end())),
            Self::Polygon(polygon, offset) => {
                let [start, end] = polygon.center_line?.map(|end| precise(end) + offset);
                Some(Segment { start, end })
            }
        }
    }

    /// Whether `point` belongs to it.
    pub(crate) fn holds(&self, point: DVec2) -> bool {
        match *self {
            Self::Rect { min, max } => point.cmpge(min).all() && point.cmplt(max).all(),
            Self::Circle(circle) => precise(circle.center()).distance_squared(point) <= self.radius() * self.radius(),
            Self::Capsule(capsule) => Segment::new(capsule.start(), capsule.end()).distance(point) <= self.radius(),
            Self::Polygon(polygon, offset) => polygon.has_point(point - offset),
        }
    }

    /// Its nearest point within `max_distance`. This may be on a rectangle's right or bottom side, which `holds`
    /// excludes.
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
            Self::Polygon(polygon, offset) => {
                polygon.nearest(point - offset, max_distance).map(|foot| (foot.point + offset, foot.distance))?
            }
        };
        (distance <= max_distance).then_some(nearest)
    }
}

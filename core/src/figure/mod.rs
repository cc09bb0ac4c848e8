//! Geometric shapes of any kind, and how they meet each other. Pixels play no part here, so any unit works.

use glam::DVec2;

use crate::geom::precise;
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
}

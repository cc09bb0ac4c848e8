//! Whether two figures share a point.

use glam::DVec2;

use super::Figure;
use super::pair::{Pair, end_gap, shifted};
use crate::geom::precise;

impl Figure<'_> {
    /// Whether the two share a point. Touching counts, except on the sides that a rectangle lacks.
    pub(crate) fn overlaps(&self, other: &Figure) -> bool {
        use Figure::{Capsule, Circle, Polygon, Rect};
        match (*self, *other) {
            (Circle(a), Circle(b)) => a.overlaps_circle(b),
            (Polygon(a), Polygon(b)) => a.overlaps_polygon(b),
            (Polygon(polygon), Circle(circle)) | (Circle(circle), Polygon(polygon)) => polygon.overlaps_circle(circle),
            (Rect { min, max }, Rect { min: low, max: high }) => min.cmplt(high).all() && low.cmplt(max).all(),
            (rect @ Rect { min, max }, Circle(circle)) | (Circle(circle), rect @ Rect { min, max }) => {
                let (center, radius) = (precise(circle.center()), f64::from(circle.radius()));
                let nearest = center.max(min).min(max);
                let excess = nearest.distance_squared(center) - radius * radius;
                excess < 0.0 || (excess == 0.0 && rect.holds(nearest))
            }
            (rect @ Rect { .. }, figure @ (Capsule(_) | Polygon(_)))
            | (figure @ (Capsule(_) | Polygon(_)), rect @ Rect { .. }) => {
                rect.is_near(&figure) && Pair::new(&rect, &figure, DVec2::ZERO).meets_half_open()
            }
            (capsule @ Capsule(_), figure @ (Circle(_) | Capsule(_) | Polygon(_)))
            | (figure @ (Circle(_) | Polygon(_)), capsule @ Capsule(_)) => {
                figure.is_near(&capsule) && Pair::new(&figure, &capsule, DVec2::ZERO).meets(DVec2::ZERO)
            }
        }
    }

    fn is_near(&self, other: &Figure) -> bool {
        let ([min, max], [low, high]) = (self.extent(), other.extent());
        min.cmple(high).all() && low.cmple(max).all()
    }
}

impl Pair<'_> {
    /// Whether they share a point once the mover is shifted, with every side counted.
    pub fn meets(&self, shift: DVec2) -> bool {
        self.fixed.buries(self.mover.anchor() + shift, 0.0)
            || self.mover.buries(self.fixed.anchor() - shift, 0.0)
            || self.any_sides([shift; 2], &mut |fixed, mover| {
                let (a, b) = (fixed.edge, shifted(mover.edge, shift));
                a.touches(b) || (self.radius > 0.0 && end_gap(a, b) <= self.radius)
            })
    }

    /// Whether they overlap by more than touching, or touch at a point that the fixed figure holds.
    fn meets_half_open(&self) -> bool {
        self.penetrates(DVec2::ZERO)
            || self.any_sides([DVec2::ZERO; 2], &mut |fixed, mover| {
                // Where they touch along a stretch, its ends are ends of the edges.
                let (a, b) = (fixed.edge, mover.edge);
                let holds = |point, gap| gap <= self.radius && self.fixed.holds(point);
                holds(a.start, b.distance(a.start)) || holds(a.foot(b.start).point, a.distance(b.start))
            })
    }
}

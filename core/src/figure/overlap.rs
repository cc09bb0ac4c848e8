//! Whether two figures share a point.

use glam::DVec2;

use super::Figure;
use super::pair::{Pair, end_gap, shifted};
use crate::geom::precise;

impl Figure<'_> {
    /// Whether the two share a point. Touching counts, except on a rectangle's right and bottom sides, which it
    /// excludes.
    pub(crate) fn overlaps(&self, other: &Figure) -> bool {
        use Figure::{Capsule, Circle, Polygon, Rect};
        match (*self, *other) {
            (Circle(a), Circle(b)) => a.meets_circle(b),
            (Polygon(a, a_offset), Polygon(b, b_offset)) if a_offset == b_offset => a.meets_polygon(b),
            (Polygon(..), Polygon(..)) => self.is_near(other) && Pair::new(self, other, DVec2::ZERO).meets(DVec2::ZERO),
            (Polygon(polygon, offset), Circle(circle)) | (Circle(circle), Polygon(polygon, offset)) => {
                polygon.meets_circle(precise(circle.center()) - offset, circle.radius())
            }
            (Rect { min, max }, Rect { min: low, max: high }) => min.cmplt(high).all() && low.cmplt(max).all(),
            (rect @ Rect { min, max }, Circle(circle)) | (Circle(circle), rect @ Rect { min, max }) => {
                let (center, radius) = (precise(circle.center()), f64::from(circle.radius()));
                let nearest = center.max(min).min(max);
                let excess = nearest.distance_squared(center) - radius * radius;
                excess < 0.0 || (excess == 0.0 && rect.holds(nearest))
            }
            (rect @ Rect { .. }, figure @ (Capsule(_) | Polygon(..)))
            | (figure @ (Capsule(_) | Polygon(..)), rect @ Rect { .. }) => {
                rect.is_near(&figure) && Pair::new(&rect, &figure, DVec2::ZERO).meets_half_open()
            }
            (capsule @ Capsule(_), figure @ (Circle(_) | Capsule(_) | Polygon(..)))
            | (figure @ (Circle(_) | Polygon(..)), capsule @ Capsule(_)) => {
                figure.is_near(&capsule) && Pair::new(&figure, &capsule, DVec2::ZERO).meets(DVec2::ZERO)
            }
        }
    }

    pub(super) fn is_near(&self, other: &Figure) -> bool {
        let ([min, max], [low, high]) = (self.extent(), other.extent());
        min.cmple(high).all() && low.cmple(max).all()
    }
}

impl Pair<'_> {
    /// Whether they share a point once the mover is shifted. All four sides of a rectangle count here.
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

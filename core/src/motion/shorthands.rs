//! Other names for queries that every shape has. Each gives the same answer as the query that it names.

use crate::geom::precise;
use crate::{Circle, Polygon, Strike};

impl Polygon {
    /// The same as [`Polygon::contains_point`].
    pub fn contains(&self, point: impl Into<[f32; 2]>) -> bool {
        self.contains_point(point)
    }

    /// The same as [`Polygon::overlaps`], for a circle.
    pub fn overlaps_circle(&self, circle: Circle) -> bool {
        self.meets_circle(precise(circle.center()), circle.radius())
    }

    /// The same as [`Polygon::overlaps`], for another polygon.
    pub fn overlaps_polygon(&self, other: &Self) -> bool {
        self.meets_polygon(other)
    }

    /// The same as `circle.`[`cast`](Circle::cast)`(motion, &polygon)`.
    pub fn sweep_circle(&self, circle: Circle, motion: impl Into<[f32; 2]>) -> Option<Strike> {
        circle.cast(motion, self)
    }
}

impl Circle {
    /// The same as [`Circle::overlaps`], for another circle.
    pub fn overlaps_circle(self, other: Self) -> bool {
        self.meets_circle(other)
    }
}

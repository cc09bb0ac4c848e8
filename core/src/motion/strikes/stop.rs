//! Where a move was stopped on pixels.

use glam::DVec2;

use crate::Strike;
use crate::geom::{Point, pixel_center, rounded};
use crate::motion::obstacles::{Obstacle, Obstacles};
use crate::shape::{Form, Raster};

/// A strike that does not yet say which obstacle it is on.
pub(super) struct Stop<'a> {
    /// Its point is not set.
    pub strike: Strike,
    pub blocked: Blocked<'a>,
    /// What blocks it, and how far those have moved from their start.
    pub obstacles: Obstacles<'a>,
    pub obstacles_shift: DVec2,
}

/// The placement that is blocked.
pub(super) enum Blocked<'a> {
    Shifted(Raster<'a>),
    Real(Form<'a>),
    /// One that shares this pixel with the only obstacle.
    At(Point),
}

impl Stop<'_> {
    /// Visits each obstacle that blocks the mover, with the strike on it.
    pub fn report(&self, visit: &mut dyn FnMut(&Obstacle, Strike)) {
        let mut visit = |obstacle: &Obstacle, pixel: Point| {
            visit(obstacle, Strike { point: rounded(pixel_center(pixel) - self.obstacles_shift), ..self.strike });
        };
        let blocked = match &self.blocked {
            Blocked::Shifted(pixels) => *pixels,
            Blocked::Real(form) => form.into(),
            Blocked::At(pixel) => return visit(&self.obstacles.all()[0], *pixel),
        };
        for obstacle in self.obstacles.near(blocked.bounds()) {
            blocked.first_shared(obstacle.raster).into_iter().for_each(|pixel| visit(obstacle, pixel));
        }
    }
}

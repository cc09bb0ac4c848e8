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
    /// The placement that is blocked, and the whole pixels by which it is shifted.
    pub blocked: Form<'a>,
    pub offset: Point,
    /// What blocks it, and how far those have moved from their start.
    pub obstacles: Obstacles<'a>,
    pub obstacles_shift: DVec2,
}

impl Stop<'_> {
    /// Visits each obstacle that blocks the mover, with the strike on it.
    pub fn report(&self, visit: &mut dyn FnMut(&Obstacle, Strike)) {
        let blocked = Raster::from(&self.blocked).moved(self.offset);
        for obstacle in self.obstacles.near(blocked.bounds()) {
            if let Some(pixel) = blocked.first_shared(obstacle.raster) {
                visit(obstacle, Strike { point: rounded(pixel_center(pixel) - self.obstacles_shift), ..self.strike });
            }
        }
    }
}

//! One-way platforms. They block a body that comes from above, unless it has already begun to pass through.

use super::walk::Walk;
use crate::figure::Figure;
use crate::geom::{Bounds, Point, pixel_corner};
use crate::motion::obstacles::Obstacle;
use crate::shape::{Form, Raster, intersection};

impl<'a> Walk<'a> {
    /// The lowest-ranked one-way platform that the body would newly enter by this move. None blocks a move straight up.
    pub fn catcher(&self, by: Point) -> Option<Obstacle<'a>> {
        if !self.has_one_way || by[0] == 0 && by[1] * self.rules.down <= 0 {
            return None;
        }
        self.catchers(by).min_by_key(|it| it.rank).copied()
    }

    /// Every one-way platform that the body would newly enter by moving `by`.
    pub fn catchers(&self, by: Point) -> impl Iterator<Item = &'a Obstacle<'a>> + use<'a> {
        let (body, down) = (Raster::from(self.body), self.rules.down);
        let near = self.obstacles.near(body.bounds().moved(by));
        near.filter(move |it| it.is_one_way && newly_enters(body, by, it.raster, down))
    }

    /// The pixel of a one-way platform that the body stands on. Its head may be in another part of it.
    pub fn landing_point(&self, platform: Obstacle) -> Option<Point> {
        let (body, down) = (Raster::from(self.body), self.rules.down);
        if !body.overlaps(platform.raster) {
            return body.moved(self.down()).first_shared(platform.raster);
        }
        let lowest = row(body.bounds(), lowest_shared_row(body.moved(self.down()), platform.raster, down));
        intersection::first(&[body.moved(self.down()), (&lowest).into(), platform.raster])
    }

    /// The lowest row in which the body overlaps a one-way platform.
    pub fn passing_row(&self) -> Option<i64> {
        if !self.has_one_way {
            return None;
        }
        let (body, down) = (Raster::from(self.body), self.rules.down);
        let passed = self.obstacles.near(body.bounds()).filter(|it| it.is_one_way && body.overlaps(it.raster));
        passed.map(|it| lowest_shared_row(body, it.raster, down)).max_by_key(|row| row * down)
    }

    /// Moves the body one pixel into the platform under it, so that it counts as passing through.
    pub fn drop_through(&mut self) {
        if self.catcher(self.down()).is_some() && !self.hits_solid(self.down()) {
            self.take(self.down());
        }
    }
}

/// Whether the move takes `body` into a ledge that it is not already passing through. One collider may hold many
/// ledges, as a tile map does. The body is passing through everything from the pixels that it overlaps down to the next
/// row that is clear across its width. It can land on ledges below that row.
pub(super) fn newly_enters(body: Raster, by: Point, platform: Raster, down: i64) -> bool {
    let moved = body.moved(by);
    if !moved.overlaps(platform) {
        return false;
    }
    if !body.overlaps(platform) {
        return true;
    }
    let (passed, reached) = (lowest_shared_row(body, platform, down), lowest_shared_row(moved, platform, down));
    let columns = body.bounds().union(moved.bounds());
    (1..(reached - passed) * down).any(|rows| !platform.overlaps((&row(columns, passed + rows * down)).into()))
}

/// The two shapes must overlap.
fn lowest_shared_row(body: Raster, platform: Raster, down: i64) -> i64 {
    let shared = intersection::bounds(&[body, platform], |_| true);
    if down > 0 { shared.bottom - 1 } else { shared.top }
}

fn row(columns: Bounds, y: i64) -> Form<'static> {
    Form::Figure(Figure::Rect { min: pixel_corner([columns.left, y]), max: pixel_corner([columns.right, y + 1]) })
}

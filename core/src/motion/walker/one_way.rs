//! One-way platforms: solid to a body that comes from above, and to none that has begun to pass through.

use super::travel::Walk;
use crate::figure::Figure;
use crate::geom::{Bounds, Point, pixel_corner};
use crate::motion::obstacles::Obstacle;
use crate::shape::{Form, Raster, shared};

impl<'a> Walk<'a> {
    /// The first one-way platform that the body would newly enter by a move that does not only rise.
    pub fn catcher(&self, by: Point) -> Option<Obstacle<'a>> {
        if !self.has_one_way || by[0] == 0 && by[1] * self.rules.down <= 0 {
            return None;
        }
        let (body, down) = (Raster::from(self.body), self.rules.down);
        let near = self.obstacles.near(body.bounds().moved(by));
        near.filter(|it| it.is_one_way && newly_enters(body, by, it.raster, down)).min_by_key(|it| it.rank).copied()
    }

    /// The pixel of a one-way platform that the body stands on. Its head may be in another part of it.
    pub fn landing_point(&self, platform: Obstacle) -> Option<Point> {
        let (body, down) = (Raster::from(self.body), self.rules.down);
        if !body.overlaps(platform.raster) {
            return body.moved(self.down()).first_shared(platform.raster);
        }
        let lowest = row(body.bounds(), lowest_shared_row(body.moved(self.down()), platform.raster, down));
        shared::first(&[body.moved(self.down()), (&lowest).into(), platform.raster])
    }

    /// A body that is a pixel into a platform has begun to pass through it.
    pub fn drop_through(&mut self) {
        if self.catcher(self.down()).is_some() && !self.hits_solid(self.down()) {
            self.take(self.down());
        }
    }
}

/// One collider may be many ledges, such as a layer of a tile map. The body is passing through those that it overlaps,
/// and down to the next row that is clear across its width; it can land on those below.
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

/// The two overlap.
fn lowest_shared_row(body: Raster, platform: Raster, down: i64) -> i64 {
    let shared = shared::bounds(&[body, platform], |_| true);
    if down > 0 { shared.bottom - 1 } else { shared.top }
}

fn row(columns: Bounds, y: i64) -> Form<'static> {
    Form::Figure(Figure::Rect { min: pixel_corner([columns.left, y]), max: pixel_corner([columns.right, y + 1]) })
}

//! An oracle for moves, which places the real shapes along the way and asks whether they overlap.
//!
//! It does not say which pixels a move steps through. It gives two bounds: shapes that pass well into each other must
//! hit, and shapes that never come close must miss.

use hitmask::Collider;

use crate::{Point, gap};

/// How far from its line a move on pixels may be, since both ends of both moves are rounded.
const PIXEL_SLACK: i32 = 3;

/// The same, between two geometric shapes.
const GEOMETRY_SLACK: f32 = 0.02;

/// Two colliders where they start, and the motion of the first as the second sees it.
pub struct Passage<'a> {
    pub mover: &'a Collider,
    pub obstacle: &'a Collider,
    pub motion: Point,
}

pub fn moved(collider: &Collider, [dx, dy]: Point) -> Collider {
    let [x, y] = collider.position();
    collider.clone().with_position([x + dx, y + dy])
}

impl Passage<'_> {
    pub fn is_on_pixels(&self) -> bool {
        [self.mover, self.obstacle].iter().any(|it| it.mask().is_some() || it.tile_map().is_some())
    }

    pub fn starts_overlapping(&self) -> bool {
        self.mover.shape().overlaps(self.obstacle.shape())
    }

    /// Whether they overlap somewhere, however the move is rounded. Unless the start `counts`, they must part first.
    pub fn must_hit(&self, counts: bool) -> bool {
        let (Some(a), Some(b)) = (self.mover.shape().bounds(), self.obstacle.shape().bounds()) else { return false };
        let boxes_meet = |by: Point| {
            (0..2).all(|axis| {
                let ahead = (b.position[axis] - a.position[axis]) as f32 - by[axis];
                (-(b.size[axis] as f32)..=a.size[axis] as f32).contains(&ahead)
            })
        };
        let (reach, step) = if self.is_on_pixels() { (PIXEL_SLACK, 1.0) } else { (1, GEOMETRY_SLACK) };
        let is_all = |by: Point, overlaps: bool| around(by, reach, step).all(|by| self.overlaps_after(by) == overlaps);
        let mut places = self.places().skip_while(|&by| !counts && !is_all(by, false));
        places.any(|by| boxes_meet(by) && is_all(by, true))
    }

    /// Whether some placement near the line overlaps, on pixels.
    pub fn may_hit(&self) -> bool {
        let overlaps = |by @ [x, y]: Point| {
            self.overlaps_after(by) || moved(self.obstacle, [-x, -y]).shape().overlaps(self.mover.shape())
        };
        let search = |parts: i32| {
            self.places().any(|by| around(by, (PIXEL_SLACK + 1) * parts, 1.0 / parts as f32).any(overlaps))
        };
        // A thin shape may have a pixel at only a few fractional positions.
        search(1) || search(8)
    }

    /// Whether two geometric shapes both reach `point` when the mover has gone the share `t` of its way.
    pub fn touches_at(&self, t: f32, point: Point) -> bool {
        let mover = moved(self.mover, self.motion.map(|along| along * t));
        [&mover, self.obstacle].iter().all(|it| it.shape().nearest_to(point, GEOMETRY_SLACK).is_some())
    }

    fn overlaps_after(&self, by: Point) -> bool {
        moved(self.mover, by).shape().overlaps(self.obstacle.shape())
    }

    /// Offsets along the line, at most a pixel apart.
    fn places(&self) -> impl Iterator<Item = Point> {
        let (count, is_on_pixels) = (gap(self.motion, [0.0; 2]) as u32 + 1, self.is_on_pixels());
        (0..=count).map(move |step| {
            let by = self.motion.map(|along| along * step as f32 / count as f32);
            if is_on_pixels { by.map(f32::round) } else { by }
        })
    }
}

/// A square grid of points, `reach` steps each way from its centre.
fn around([x, y]: Point, reach: i32, step: f32) -> impl Iterator<Item = Point> {
    let line = move || (-reach..=reach).map(move |steps| steps as f32 * step);
    line().flat_map(move |dy| line().map(move |dx| [x + dx, y + dy]))
}

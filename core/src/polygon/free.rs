//! Depenetration: finding a free position for a circle that overlaps an arena's walls.

use std::f64::consts::TAU;

use glam::DVec2;

use super::Arena;
use super::probe::NearestEdge;
use super::tolerance::{LEAST_GAP, LONG_PUSH, PUSH_SLACK, WEDGE_SINE, skin};
use crate::geom::{Foot, precise, rounded};

/// How many times to push the circle out of the deepest wall before giving up on that method.
const MAX_PUSHES: usize = 16;

/// The number of directions to search for free space. They include the axes, which are the way out of tiles.
const DIRECTIONS: usize = 32;

/// Each search step is at least this fraction of the distance so far, which bounds the number of steps.
const LEAST_STRIDE: f64 = 1.0 / 64.0;

impl Arena {
    /// Finds a centre near `center` at which the circle is free. Also returns a lower bound on that centre's distance
    /// from the walls.
    pub(super) fn free(&self, center: DVec2, radius: f64) -> Option<(DVec2, f64)> {
        let clearance = self.clearance(center, radius);
        if has_room(center, radius, clearance) {
            return Some((center, clearance));
        }
        let (skin, pushed) = (skin(center), self.push_clear(center, radius));
        let pushed_by = pushed.map_or(f64::INFINITY, |pushed| pushed.distance(center));
        // In a gap just as wide as the circle there is no room for the skin, and no need to leave.
        if clearance >= radius - skin && clearance > 0.0 && pushed_by > LONG_PUSH * skin {
            return Some((center, clearance));
        }
        // No way out is shorter than the deepest overlap, so a push of about that needs no search.
        let is_shortest = pushed_by <= radius - clearance + PUSH_SLACK * skin;
        let found = if is_shortest { pushed } else { self.look_round(center, radius, pushed_by).or(pushed) }?;
        Some((found, self.clearance(found, radius)))
    }

    /// The signed distance to the walls, or the radius and skin if that is less.
    fn clearance(&self, center: DVec2, radius: f64) -> f64 {
        let reach = radius + skin(center);
        self.deepest_wall(center, reach).map_or(reach, |wall| wall.distance)
    }

    /// The wall within `reach` that has the smallest signed distance, with the direction toward open space.
    fn deepest_wall(&self, center: DVec2, reach: f64) -> Option<Foot> {
        let framed = self
            .frame()
            .and_then(|frame| frame.nearest_if(center, |inside| if inside { reach } else { f64::INFINITY }));
        let mut deepest = framed.map(|foot| Foot { distance: -foot.distance, direction: -foot.direction, ..foot });
        self.index.search(&mut NearestEdge::within(reach, center, self.magnitude), |_, obstacle| {
            let foot = self.obstacles()[obstacle].nearest(center, reach);
            deepest = [deepest, foot].into_iter().flatten().min_by(|a, b| a.distance.total_cmp(&b.distance));
        });
        deepest
    }

    /// Pushes the circle out of one wall after another. Seams between obstacles can defeat this.
    fn push_clear(&self, mut center: DVec2, radius: f64) -> Option<DVec2> {
        let mut last_normal: Option<DVec2> = None;
        for _ in 0..MAX_PUSHES {
            let reach = radius + skin(center);
            let wall = self.deepest_wall(center, reach).filter(|wall| !has_room(center, radius, wall.distance));
            let Some(Foot { distance, direction, .. }) = wall else { return Some(center) };
            // In a wedge, move along the last wall rather than back into it.
            let wedged =
                last_normal.filter(|last| last.dot(direction) < 0.0 && last.perp_dot(direction).abs() > WEDGE_SINE);
            let way = wedged.map_or(direction, |last| last.perp() / last.perp_dot(direction));
            center = precise(rounded(center + way * (reach - distance)));
            last_normal = Some(direction);
        }
        None
    }

    /// Finds a free position within `limit` by stepping outward in many directions, always advancing the shortest.
    fn look_round(&self, center: DVec2, radius: f64, limit: f64) -> Option<DVec2> {
        let limit = limit.min(2.0 * (center.length() + f64::from(self.magnitude) + radius + 1.0));
        let mut travelled = [0.0_f64; DIRECTIONS];
        loop {
            let (ray, &distance) = travelled.iter().enumerate().min_by(|a, b| a.1.total_cmp(b.1))?;
            if distance >= limit {
                return None;
            }
            let (sin, cos) = libm::sincos(TAU * ray as f64 / DIRECTIONS as f64);
            let at = precise(rounded(center + DVec2::new(sin, -cos) * distance));
            let clearance = self.clearance(at, radius);
            if has_room(at, radius, clearance) {
                return Some(at);
            }
            // Clearance changes no faster than position, so a step of the first term cannot skip a free position.
            travelled[ray] += (radius + skin(at) - clearance).max(distance * LEAST_STRIDE);
        }
    }
}

fn has_room(center: DVec2, radius: f64, clearance: f64) -> bool {
    clearance >= radius + LEAST_GAP * skin(center)
}

//! Pushes a bouncing body out of the solids that it is in.

use glam::{DVec2, Vec2};

use super::flight::Flight;
use crate::geom::{precise, rounded};
use crate::motion::push::MAX_PUSH;
use crate::shape::queries::contains_point;
use crate::world::index::outer_box;
use crate::world::search::Selection;

/// A search for the nearest room is worth making only if it can save this many pixels.
const SHORT_PUSH: f32 = 2.0;

/// A pinched body looks for room in these directions, each also turned by quarters, at this many distances.
const DIRECTIONS: [DVec2; 4] = [DVec2::X, DVec2::new(12.0, 5.0), DVec2::ONE, DVec2::new(5.0, 12.0)];
const DISTANCES: u32 = 256;

impl Flight<'_, '_, '_> {
    /// Pushes the body out of the solids that it is in, and of `lifts`, which are one-way platforms that it is on.
    pub fn come_free(&mut self, lifts: &[u32]) {
        let (world, start) = (self.world, self.state.position);
        let Some(solid) = world.sunk_in(&self.shape(), self.solids, lifts) else { return };
        if world.slots.is_moving(solid) {
            self.bump(solid);
        }
        let pushed = world.pushed_by_contacts(self.at, start, self.solids, lifts);
        // Among several solids, one contact after another can lead the long way round.
        let distance = pushed.map_or(MAX_PUSH as f32, |it| Vec2::from(it).distance(start.into()) - SHORT_PUSH);
        let nearer = (distance > 0.0 && (pushed.is_none() || lifts.is_empty()))
            .then(|| world.nearest_room(self.at, start, distance, self.solids));
        let Some((end, [min, max])) = nearer.flatten().or(pushed).zip(outer_box(&self.shape())) else { return };
        let (middle, size) = (min.midpoint(max), (max - min).min_element());
        let end = match self.share_before_wall(middle, precise(end) - precise(start)) {
            None => Some(end),
            Some(_) => self.room_on_this_side(middle, size / 2.0, lifts),
        };
        self.go_to(end.unwrap_or(start));
    }

    /// The share of `by` after which the body's `middle` would enter a solid that is at rest.
    fn share_before_wall(&self, middle: DVec2, by: DVec2) -> Option<f64> {
        let (slots, from) = (&self.world.slots, rounded(middle));
        let is_wall = |slot: u32| {
            !(slots.body(slot).is_one_way || slots.is_moving(slot) || contains_point(&slots.form(slot), from))
                && (self.solids.admits)(slot)
        };
        let hit = self.world.raycast(from, rounded(middle + by), Selection { admits: &is_wall, ..self.solids });
        hit.map(|(_, hit)| hit.t.into())
    }

    /// A nearby free position that is not behind a wall, for a body that a moving solid has pinched against one.
    fn room_on_this_side(&self, middle: DVec2, step: f64, lifts: &[u32]) -> Option<[f32; 2]> {
        let ways: [(DVec2, f64); 16] = std::array::from_fn(|number| {
            let way = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][number / 4].rotate(DIRECTIONS[number % 4]);
            let way = way.normalize() * step * f64::from(DISTANCES);
            (way, self.share_before_wall(middle, way).unwrap_or(f64::INFINITY))
        });
        let shares = (1..=DISTANCES).map(|steps| f64::from(steps) / f64::from(DISTANCES));
        let moves = shares.flat_map(|share| ways.iter().filter(move |it| share < it.1).map(move |it| it.0 * share));
        let is_free = |&end: &[f32; 2]| self.world.sunk_in(&(self.at)(end), self.solids, lifts).is_none();
        moves.map(|by| self.after(rounded(by))).find(is_free)
    }
}

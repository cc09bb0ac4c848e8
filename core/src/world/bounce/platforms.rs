//! Moving solids carry a bouncing body that lies on them, and push one that is in their way.

use glam::DVec2;

use super::flight::Flight;
use crate::geom::{precise, rounded, widen};
use crate::motion::cast::cast;
use crate::shape::meet::is_sunk;
use crate::shape::{Form, landing};
use crate::world::bouncer::Bounce;
use crate::world::found::Found;
use crate::world::gather::{Gathering, Piece};
use crate::world::index::outer_box;
use crate::world::slot_world::SlotWorld;
use crate::world::slots::Slots;

/// A body that is this near its ground lies on it. A cast on pixels stops up to a pixel short.
const PIXEL_GAP: f64 = 1.5;

/// A body that moves away from its ground by more than this share of that gap in a step has left it.
const LEAVING: f64 = 0.25;

/// How far a rider is raised, in turn, when its platform's new pixels reach into it. Any other way out would make it
/// drift down a slope.
const RISES: [f64; 7] = [0.0, 0.125, 0.25, 0.5, 1.0, 2.0, 3.0];

impl Flight<'_, '_, '_> {
    /// Lets the moving solids among `near` move the body. Returns those that it now lies on.
    pub fn ride(&mut self, near: &[u32]) -> Found {
        let (slots, mut under) = (&self.world.slots, Found::new());
        let Some([min, max]) = outer_box(&self.shape()).filter(|_| near.iter().any(|&it| slots.is_moving(it))) else {
            return under;
        };
        let (up, gathering) = (self.rules.up(), Gathering::for_walker(slots, near, self.shape().bounds()));
        let foot = min.midpoint(max).with_y(if up.y < 0.0 { max.y } else { min.y });
        let motion_of =
            |slot: u32| if slots.turns(slot) { slots.carried(slot, foot) - foot } else { slots.shift(slot) };

        // Of several supports it follows the one that rises most.
        let supports = gathering
            .pieces
            .iter()
            .filter(|it| lies_on(slots, &self.shape(), self.state.velocity, it, self.rules))
            .map(|it| (it.slot, motion_of(it.slot)));
        let carrier = supports.reduce(|best, other| if other.1.dot(up) > best.1.dot(up) { other } else { best });
        let (start, carried) = (self.shape(), carrier.map_or(DVec2::ZERO, |(_, motion)| motion));
        under.slots.extend(carrier.map(|(slot, _)| slot).filter(|&it| slots.is_moving(it)));

        let mut push = DVec2::ZERO;
        for piece in gathering.pieces.iter().filter(|it| carrier.is_none_or(|(slot, _)| slot != it.slot)) {
            // A body that walked or bounced was stopped by this one, whatever the straight line between its ends crosses.
            let Some(from) = piece.start.as_ref().filter(|_| !self.world.has_moved_itself(piece.slot)) else {
                continue;
            };
            let motion = motion_of(piece.slot) - carried;
            let strike = cast(&start, rounded(-motion), from).filter(|it| !it.started_inside);
            if let Some(strike) = strike.filter(|it| !piece.is_one_way || self.rules.is_ground(it.normal)) {
                // A glancing solid pushes only along its normal. A fast one takes the body all the way, or it could pass it.
                let (rest, normal) = (motion + precise(strike.moved), precise(strike.normal));
                let along_normal = normal * rest.dot(normal);
                let is_enough = !is_sunk(&start.moved(rounded(carried + along_normal)), &piece.end)
                    && rest.length() < (max - min).min_element();
                self.bump(piece.slot);
                let own = if is_enough { along_normal } else { rest };
                push = if own.length_squared() > push.length_squared() { own } else { push };
                under.slots.extend(self.rules.is_ground(strike.normal).then_some(piece.slot));
            }
        }
        self.be_shoved(carried + push);
        if !under.slots.is_empty() {
            let is_free =
                |&by: &[f32; 2]| self.world.sunk_in(&(self.at)(self.after(by)), self.solids, &under.slots).is_none();
            let unit = if is_geometry(slots, &start, under.slots[0]) {
                (max - min).min_element().min(8.0) / 64.0
            } else {
                1.0
            };
            let rise = RISES.into_iter().map(|rise| rounded(up * rise * unit)).find(is_free);
            self.go_to(self.after(rise.unwrap_or_default()));
        }
        under
    }

    /// Moves by as much of `motion` as the solids at rest allow, sliding along the first that is in the way.
    fn be_shoved(&mut self, mut motion: DVec2) {
        for _ in 0..2 {
            if motion == DVec2::ZERO {
                return;
            }
            let Some((_, strike)) =
                self.cast_past(&self.shape(), rounded(motion), &|it| self.world.slots.is_moving(it))
            else {
                return self.go_to(self.after(rounded(motion)));
            };
            self.go_to(self.after(strike.moved));
            let tangent = precise(strike.normal).perp();
            motion = tangent * (motion - precise(strike.moved)).dot(tangent);
        }
    }
}

impl SlotWorld {
    /// Whether a collider is where its last walk or bounce left it.
    fn has_moved_itself(&self, slot: u32) -> bool {
        let position = self.slots.body(slot).position;
        self.slots.character(slot).is_some_and(|character| widen(character.origin) == landing(precise(position)))
            || self.slots.bouncers.get(&slot).is_some_and(|bouncer| bouncer.end == position)
    }
}

fn is_geometry(slots: &Slots, shape: &Form, solid: u32) -> bool {
    shape.figure().is_some() && !slots.body(solid).has_pixels()
}

/// Whether `shape` lay on this piece at the start of the piece's move, and is not flying away from it.
pub(super) fn lies_on(slots: &Slots, shape: &Form, velocity: DVec2, piece: &Piece, rules: Bounce) -> bool {
    let size = outer_box(shape).map_or(0.0, |[min, max]| (max - min).min_element());
    let gap = if is_geometry(slots, shape, piece.slot) { PIXEL_GAP.min(size / 8.0) } else { PIXEL_GAP };
    let strike = cast(shape, rounded(-rules.up() * gap), piece.start.as_ref().unwrap_or(&piece.end));
    strike.is_some_and(|strike| rules.is_ground(strike.normal) && velocity.dot(precise(strike.normal)) <= LEAVING * gap)
}

//! One-way platforms catch a bouncing body only if it comes on to their upper side.

use glam::{DVec2, Vec2};

use super::flight::Flight;
use crate::Strike;
use crate::geom::{Bounds, precise, rounded};
use crate::motion::cast::{after_leaving, cast};
use crate::motion::obstacles::NORMAL_RADIUS;
use crate::motion::strikes::Cast;
use crate::shape::meet::is_sunk;
use crate::shape::{Form, Move};
use crate::world::gather::Gathering;
use crate::world::index::outer_box;
use crate::world::path::{PIXEL_SLACK, Path};
use crate::world::search::Selection;

/// How far a shape's lowest pixel can move when it is placed at another fraction of a pixel.
const FLICKER: f64 = 3.0;

impl Flight<'_, '_, '_> {
    /// The first ledge that `shape` lands on as it moves by `motion`.
    pub fn landing(&self, shape: &Form, motion: [f32; 2]) -> Option<(u32, Strike)> {
        let (slots, corners @ [min, max], by) = (&self.world.slots, outer_box(shape)?, precise(motion));
        let (path, admits) =
            (Path::new(corners, by, PIXEL_SLACK), |slot| slots.body(slot).is_one_way && (self.solids.admits)(slot));
        let (found, _) = self.world.along(&path, 1.0, Selection { admits: &admits, ..self.solids });
        let area = Bounds::touched_by([min.min(min + by), max.max(max + by)]).grown([NORMAL_RADIUS; 2]);
        let mut ledges = Gathering::for_walker(slots, &found.sorted(self.solids.order).slots, area);

        let (is_landing, mut first) = (|strike: &Strike| self.rules.is_ground(strike.normal), None::<(u32, Strike)>);
        ledges.pieces.iter_mut().for_each(|piece| piece.start = None);
        ledges.pieces.retain(|piece| {
            let strike = cast(shape, motion, &piece.end);
            // One collider may hold several ledges, so a body that is passing through one can land on another.
            let later = || after_leaving(shape, motion, &piece.end);
            let landing = strike.and_then(|it| if it.started_inside { later() } else { Some(it) }).filter(is_landing);
            if let Some(landing) = landing.filter(|it| first.is_none_or(|(_, first)| it.t < first.t)) {
                first = Some((piece.slot, landing));
            }
            strike.is_none_or(|strike| is_landing(&strike))
        });
        let (first, mover) = (first?, Move::by(*shape, motion));
        // Ledges that lie side by side have no seam between them.
        let together =
            ledges.with_targets(shape.figure().is_some(), DVec2::ZERO, |it| Cast::proposed(&mover, it).first());
        Some(
            together
                .filter(|(_, it)| it.t <= first.1.t && is_landing(it))
                .map_or(first, |(slot, it)| (slot as u32, it)),
        )
    }

    /// Puts the body back on a ledge that it was just above at `origin`. As a sharp corner slides along, it can gain a
    /// pixel that is in the ledge without ever having come through its top.
    pub fn stay_on_ledge(&mut self, origin: [f32; 2]) {
        let (world, up) = (self.world, self.rules.up());
        if !world.state.has_one_way || self.state.position == origin {
            return;
        }
        let (shape, down) = (self.shape(), rounded(-up * FLICKER));
        let is_sunk_in = |slot: u32| world.slots.body(slot).is_one_way && is_sunk(&shape, &world.slots.form(slot));
        if !world.overlapping(&shape, self.solids).any(is_sunk_in) || self.landing(&(self.at)(origin), down).is_none() {
            return;
        }
        let above = self.after(rounded(up * FLICKER));
        let Some((_, strike)) = self.landing(&(self.at)(above), down) else { return };
        let seat = (Vec2::from(above) + Vec2::from(strike.moved)).into();
        if world.sunk_in(&(self.at)(seat), self.solids, &[]).is_none() {
            self.go_to(seat);
        }
    }
}

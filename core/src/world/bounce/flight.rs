//! A bouncing body's own move: a cast, a response, and another cast for the time that is left.

use std::cell::RefCell;

use glam::{DVec2, Vec2};

use crate::Strike;
use crate::geom::{precise, rounded};
use crate::shape::Form;
use crate::world::bouncer::{Bounce, Rebound};
use crate::world::search::Selection;
use crate::world::slot_world::SlotWorld;
use crate::world::trails::Trail;

/// The most strikes in one step, and the most in a row that leave the body where it was.
const MAX_STRIKES: usize = 4096;
const MAX_STALLS: usize = 6;

/// The cosine between two normals above which they belong to one surface.
const SAME_SURFACE: f64 = 0.7;

/// A slope of pixels is a staircase, which stops a body that slides along it. The body is lifted by the first of these
/// that lets it go on for [`LOOK_AHEAD`] pixels.
const LIFTS: [f64; 4] = [0.25, 0.5, 1.0, 1.5];
const LOOK_AHEAD: f64 = 2.0;

/// A figure that stops within this many times its rounding of where it began has not moved.
const TREMBLE: f64 = 16.0;

/// A move goes against a heading if the cosine between them is below minus this.
const SET_BACK: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub position: [f32; 2],
    pub velocity: DVec2,
    pub rebound: Rebound,
    pub first: Option<(u32, Strike)>,
}

pub(super) struct Flight<'a, 's, 't> {
    pub world: &'a SlotWorld,
    pub solids: Selection<'a>,
    /// The body's shape at a position.
    pub at: &'a dyn Fn([f32; 2]) -> Form<'s>,
    pub rules: Bounce,
    trail: &'a RefCell<&'t mut Trail>,
    pub state: State,
}

impl<'a, 's, 't> Flight<'a, 's, 't> {
    pub fn new(
        world: &'a SlotWorld,
        solids: Selection<'a>,
        at: &'a dyn Fn([f32; 2]) -> Form<'s>,
        rules: Bounce,
        trail: &'a RefCell<&'t mut Trail>,
        (position, velocity, rebound): ([f32; 2], [f32; 2], Rebound),
    ) -> Self {
        trail.borrow_mut().pass(position);
        Self {
            world,
            solids,
            at,
            rules,
            trail,
            state: State { position, velocity: precise(velocity), rebound, first: None },
        }
    }

    pub fn shape(&self) -> Form<'s> {
        (self.at)(self.state.position)
    }

    pub fn go_to(&mut self, position: [f32; 2]) {
        if precise(position).is_finite() {
            self.state.position = position;
            self.trail.borrow_mut().pass(position);
        }
    }

    /// The position after a move, added as a game would.
    pub fn after(&self, by: [f32; 2]) -> [f32; 2] {
        (Vec2::from(self.state.position) + Vec2::from(by)).into()
    }

    /// Notes that a solid has stopped or pushed the body.
    pub fn bump(&self, solid: u32) {
        self.trail.borrow_mut().bumped.push(solid);
    }

    pub fn fly(mut self) -> State {
        let (mut time, mut travel, wanted) = (1.0, self.state.velocity, self.state.velocity);
        let (mut stalls, mut last_normal) = (0, None::<DVec2>);
        let (origin, mut owed, mut heading) = (self.state.position, DVec2::ZERO, None);
        for _ in 0..MAX_STRIKES {
            let (start, motion) = (self.state.position, rounded(travel * time + owed));
            if motion == [0.0; 2] || stalls == MAX_STALLS {
                break;
            }
            let Some((solid, strike)) = self.cast(start, motion) else {
                self.go_to(self.after(motion));
                break;
            };
            if strike.started_inside {
                break;
            }
            self.go_to(self.after(strike.moved));
            let left = precise(motion) - precise(strike.moved);
            time *= 1.0 - f64::from(strike.t);
            stalls = if self.state.position == start { stalls + 1 } else { 0 };
            let normal = precise(strike.normal).normalize_or_zero();
            let (tangent, before) = (normal.perp(), travel);
            if travel.dot(normal) < 0.0 {
                travel = self.strike(solid, strike, normal);
            }
            heading = heading.or(Some(travel));
            // A stop on pixels lies a little off the line of the motion, which must not change the way made along the surface.
            let (along, ahead) = (travel.dot(tangent), left.dot(tangent) / before.dot(tangent));
            owed = if ahead.is_finite() { tangent * along * (ahead.clamp(0.0, 1.0) - time) } else { DVec2::ZERO };
            // It has struck twice without getting anywhere, and is not leaving the first surface.
            if let Some(last) = last_normal.replace(normal).filter(|_| stalls > 0 && travel.dot(normal) < 1e-9) {
                let is_stuck = match last.dot(normal) > SAME_SURFACE {
                    true => !self.lift(solid, (last + normal).normalize(), travel),
                    false => travel.dot(last) < 0.0,
                };
                if is_stuck {
                    self.state.velocity -= travel;
                    break;
                }
            }
        }
        self.stay_on_ledge(origin);
        if heading.is_some_and(|heading| self.is_jammed(origin, wanted, heading)) {
            self.state.velocity = DVec2::ZERO;
            self.go_to(origin);
        }
        if self.state.velocity == DVec2::ZERO {
            self.state.rebound = Rebound::default();
        }
        self.state
    }

    /// Whether a slow body has got nowhere from `origin`, where it slid off by `heading` instead of moving as it `wanted`. In a corner, a cast corrects
    /// rounding or lifts the body off one side, and it would slide back and tremble for ever.
    fn is_jammed(&self, origin: [f32; 2], wanted: DVec2, heading: DVec2) -> bool {
        let (moved, velocity) = (precise(self.state.position) - precise(origin), self.state.velocity);
        let tremble = self.shape().figure().map_or(0.0, |it| TREMBLE * it.rounding());
        let is_set_back = moved.normalize_or_zero().dot(heading.normalize_or_zero()) < -SET_BACK;
        velocity == DVec2::ZERO && (moved.length() <= tremble || self.rules.is_slow(wanted) && moved.dot(wanted) <= 0.0)
            || is_set_back && self.rules.is_slow(heading) && self.rules.is_slow(velocity)
    }

    /// Changes the velocity, and returns that at which the body goes on for the rest of the step.
    fn strike(&mut self, solid: u32, strike: Strike, normal: DVec2) -> DVec2 {
        self.bump(solid);
        let state = &mut self.state;
        state.first = state.first.or(Some((solid, strike)));
        if state.velocity.dot(normal) >= 0.0 {
            return state.velocity;
        }
        let (along, away) = self.rules.respond(state.velocity, normal);
        state.velocity = along + normal * away;
        if !self.rules.is_ground(strike.normal) {
            return state.velocity;
        }
        // In a corner, it may slide on one slope while it hops on the other.
        if away > 0.0 || normal.x == 0.0 {
            state.rebound = state.rebound.after(away, self.rules);
        }
        if state.rebound.is_settling { along } else { state.velocity }
    }

    /// Lifts the body over whatever roughness stops it from sliding by `travel`. Returns false if more than that does.
    fn lift(&mut self, solid: u32, normal: DVec2, travel: DVec2) -> bool {
        let (shape, Some(direction)) = (self.shape(), travel.try_normalize()) else { return false };
        // Between two figures, only rounding is rough.
        let unit =
            shape.figure().filter(|_| !self.world.slots.body(solid).has_pixels()).map_or(1.0, |it| 8.0 * it.rounding());
        let clears = |&lift: &[f32; 2]| {
            self.cast(self.state.position, lift).is_none()
                && self.cast(self.after(lift), rounded(direction * LOOK_AHEAD * unit)).is_none()
        };
        let lift = LIFTS.into_iter().map(|height| rounded(normal * height * unit)).find(clears);
        lift.map(|lift| self.go_to(self.after(lift))).is_some()
    }

    /// The first solid or ledge that the body would strike from `position`.
    fn cast(&self, position: [f32; 2], motion: [f32; 2]) -> Option<(u32, Strike)> {
        let (world, shape) = (self.world, (self.at)(position));
        if !world.state.has_one_way {
            return world.cast(&shape, motion, self.solids);
        }
        let on_solid = self.cast_past(&shape, motion, &|_| false);
        let free = on_solid.map_or(motion, |(_, strike)| strike.moved);
        let Some((ledge, strike)) = (free != [0.0; 2]).then(|| self.landing(&shape, free)).flatten() else {
            return on_solid;
        };
        // On pixels, a stop may lie a little to one side of the motion.
        let is_free = world.sunk_in(&shape.moved(strike.moved), self.solids, &[]).is_none();
        let t = if is_free { strike.t * on_solid.map_or(1.0, |(_, first)| first.t) } else { 0.0 };
        Some((ledge, Strike { t, moved: if is_free { strike.moved } else { [0.0; 2] }, ..strike }))
    }

    /// A cast among the solids that are not one-way, and are not left out.
    pub fn cast_past(
        &self,
        shape: &Form,
        motion: [f32; 2],
        is_left_out: &dyn Fn(u32) -> bool,
    ) -> Option<(u32, Strike)> {
        let admits = |slot| !self.world.slots.body(slot).is_one_way && !is_left_out(slot) && (self.solids.admits)(slot);
        self.world.cast(shape, motion, Selection { admits: &admits, ..self.solids })
    }
}

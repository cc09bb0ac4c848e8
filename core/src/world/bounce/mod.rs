//! Bodies that bounce. A step has three phases: moving solids carry and push the body (`platforms`), it is pushed out of
//! any solid that it is still in (`freeing`), and it makes its own move (`flight`), in which one-way platforms may catch it (`ledges`).

mod flight;
mod freeing;
mod ledges;
mod platforms;

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

use flight::Flight;
use glam::DMat2;
use platforms::lies_on;

use super::body::{Body, Kind, Placement};
use super::bouncer::{Bounce, Bouncer, Rest};
use super::found::Found;
use super::gather::Gathering;
use super::index::outer_box;
use super::search::Selection;
use super::slot_world::SlotWorld;
use super::trails::Trail;
use super::{Filter, World};
use crate::geom::{pixel_corner, precise, rounded};
use crate::pool::Pooled;
use crate::shape::{Form, Sealed};
use crate::{Circle, Shape, Strike};

/// How far around a body, beyond its speed, a solid can affect its step.
const NEIGHBOURHOOD: f64 = 20.0;

/// A faster body cannot be at rest.
const MAX_RESTING_SPEED: f64 = 16.0;

/// A rotated or scaled mask that fits in a circle of this radius may lie between the centres of pixels.
const MAX_CRUMB_RADIUS: f64 = 1.2;

/// The result of [`World::bounce_shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounced<K> {
    /// What to add to the shape's position.
    pub moved: [f32; 2],
    /// The first solid that it struck, and the strike.
    pub first: Option<(K, Strike)>,
}

impl<K: Copy + Ord + Hash> World<K> {
    /// Moves a collider by `velocity`, bouncing off its solids as often as it strikes one, and leaves its new velocity
    /// there. Returns the first strike, and the next update lists all that it struck in [`bumps`](crate::Events::bumps). Gravity is up to your game: add it to the velocity in each step.
    ///
    /// What is solid is as for [`World::walk_collider`]. The collider keeps fractions of a pixel, and never ends inside a
    /// solid: if it starts in one, it is pushed out first. Moving solids push and carry it without changing its velocity,
    /// and one-way platforms catch it from above. An unknown key or a NaN gives `None`, and changes nothing.
    ///
    /// In each frame, move the platforms, bounce each body once, and then call [`update`](World::update).
    ///
    /// ```
    /// use hitmask::{Bounce, Circle, Collider, Events, Rect, World};
    ///
    /// let (mut world, mut events) = (World::new(), Events::new());
    /// world.insert("floor", Collider::new(Rect::new([-500, 100], [1000, 20])));
    /// world.insert("grenade", Collider::new(Circle::new([0.0, 0.0], 4.0)));
    /// let mut velocity = [3.0, 0.0];
    /// for _step in 0..300 {
    ///     velocity[1] += 0.3;
    ///     world.bounce("grenade", &mut velocity, Bounce::new(0.5, 0.4));
    ///     world.update(&mut events);
    /// }
    /// assert_eq!(velocity, [0.0, 0.0]);
    /// ```
    #[doc(alias("move_and_collide", "move_bounce"))]
    pub fn bounce(&mut self, key: K, velocity: &mut [f32; 2], bounce: Bounce) -> Option<(K, Strike)> {
        self.bounce_filtered(key, velocity, bounce, Filter::ALL)
    }

    /// Like [`World::bounce`], but only the colliders that `filter` accepts can be solid.
    pub fn bounce_filtered(
        &mut self,
        key: K,
        velocity: &mut [f32; 2],
        bounce: Bounce,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<(K, Strike)> {
        let slot = self.slot_to_change(key)?;
        let step = self.selecting(&filter, |selection| self.inner.plan_bounce(slot, *velocity, bounce, selection))?;
        self.inner.take_bounce(slot, &step);
        step.trail.bumped.iter().for_each(|&solid| self.add_bump(key, solid));
        *velocity = step.velocity;
        self.keyed(step.first)
    }

    /// For the Bevy plugin: the solid that a bouncing body lies on, and that would carry it.
    #[doc(hidden)]
    pub fn support(
        &self,
        key: K,
        velocity: [f32; 2],
        bounce: Bounce,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<K> {
        let slot = self.slot(key)?;
        self.selecting(&filter, |selection| self.inner.support(slot, velocity, bounce, selection))
            .map(|it| self.keys[it as usize])
    }

    /// Like [`World::bounce`], for a shape that is not in the world. It changes nothing in the world, so call it again and
    /// again to show where a throw will go. The solids count as being at rest.
    ///
    /// ```
    /// use hitmask::{Bounce, Circle, Collider, Filter, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.insert("floor", Collider::new(Rect::new([-500, 100], [1000, 20])));
    /// let (mut point, mut velocity) = ([0.0, 0.0], [3.0, 0.0]);
    /// let line = [(); 60].map(|()| {
    ///     velocity[1] += 0.3;
    ///     let by = world.bounce_shape(Circle::new(point, 4.0), &mut velocity, Bounce::new(0.5, 0.4), Filter::ALL).moved;
    ///     point = [point[0] + by[0], point[1] + by[1]];
    ///     point
    /// });
    /// assert!(line.iter().all(|point| point[1] <= 96.0));
    /// ```
    pub fn bounce_shape(
        &self,
        shape: impl Shape,
        velocity: &mut [f32; 2],
        bounce: Bounce,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Bounced<K> {
        let step =
            self.selecting(&filter, |selection| self.inner.bounce_loose(&shape.form(), *velocity, bounce, selection));
        let Some(step) = step else { return Bounced { moved: [0.0; 2], first: None } };
        *velocity = step.velocity;
        Bounced { moved: step.position, first: self.keyed(step.first) }
    }
}

struct Step {
    position: [f32; 2],
    velocity: [f32; 2],
    first: Option<(u32, Strike)>,
    bouncer: Bouncer,
    trail: Pooled<Trail>,
}

impl Step {
    /// `None` if a number is not usable.
    fn new(position: [f32; 2], velocity: [f32; 2], rules: Bounce) -> Option<Self> {
        let mut trail = Pooled::<Trail>::take();
        trail.clear();
        let is_usable = rules.is_usable() && (precise(position) + precise(velocity)).is_finite();
        is_usable.then_some(Self { position, velocity, first: None, bouncer: Bouncer::default(), trail })
    }
}

impl SlotWorld {
    fn plan_bounce(&self, slot: u32, velocity: [f32; 2], rules: Bounce, selection: Selection) -> Option<Step> {
        let (body, placement) = (self.slots.body(slot), &self.slots.placements[slot as usize]);
        let (start, mut step) = (body.position, Step::new(body.position, velocity, rules)?);
        let (old, speed) = (self.slots.bouncers.get(&slot).copied().unwrap_or_default(), precise(velocity).length());
        let reach = NEIGHBOURHOOD + if speed <= MAX_RESTING_SPEED { speed } else { 0.0 };
        let crumb = circle_around_crumb(body, placement);
        let at = |position: [f32; 2]| match crumb {
            Some(circle) => circle.form().moved(position),
            None => placement.form(&body.shape, position),
        };
        let around = outer_box(&at(start)).map(|[min, max]| [min - reach, max + reach]);
        let near = around.map_or_else(Found::new, |it| {
            self.among_solids(Some(slot), selection, None, &mut |solids| self.passing(it, solids))
        });
        let last_change = near.slots.iter().chain([&slot]).map(|&it| self.slots.last_touched(it)).max();
        let cause = (velocity, rules, rustc_hash::FxBuildHasher.hash_one(&**near.slots));
        if let Some(rest) = old.rest.filter(|rest| rest.cause == cause && last_change < Some(rest.frame)) {
            step.trail.bumped.extend([rest.strike.0, rest.other_bump]);
            return Some(Step { velocity: rest.velocity, first: Some(rest.strike), bouncer: old, ..step });
        }

        let trail = RefCell::new(&mut *step.trail);
        let flown = self.among_solids(Some(slot), selection, self.is_traced(slot).then_some(&trail), &mut |solids| {
            let mut flight = Flight::new(self, solids, &at, rules, &trail, (start, velocity, old.rebound));
            let lifts = flight.ride(&near.slots);
            flight.come_free(&lifts.slots);
            flight.fly()
        });
        (step.position, step.velocity, step.first) = (flown.position, rounded(flown.velocity), flown.first);
        let is_still = step.position == start && flown.rebound == old.rebound && speed <= MAX_RESTING_SPEED;
        // A swept body that has come back to its start has a trail, which is not remembered.
        let is_still = is_still && !(self.is_traced(slot) && step.trail.points.len() > 1);
        let rest = step.first.filter(|_| is_still && rules.restitution() <= 1.0).and_then(|strike| {
            let mut others = step.trail.bumped.iter().copied().filter(|&it| it != strike.0);
            let other_bump = others.next().unwrap_or(strike.0);
            others.all(|it| it == other_bump).then_some(Rest {
                frame: self.slots.frame,
                cause,
                velocity: step.velocity,
                strike,
                other_bump,
            })
        });
        Some(Step { bouncer: Bouncer { rebound: flown.rebound, rest, ..old }, ..step })
    }

    /// Whether its real path is needed, because it is swept or may have a part that is.
    fn is_traced(&self, slot: u32) -> bool {
        self.slots.body(slot).is_swept || self.slots.has_ties(slot) && self.state.swept > 0
    }

    fn support(&self, slot: u32, velocity: [f32; 2], rules: Bounce, selection: Selection) -> Option<u32> {
        let (shape, reach) = (self.slots.form(slot), NEIGHBOURHOOD);
        let [min, max] = outer_box(&shape)?;
        let near =
            self.among_solids(Some(slot), selection, None, &mut |it| self.in_box([min - reach, max + reach], it));
        let mut gathering = Gathering::for_walker(&self.slots, &near.slots, shape.bounds());
        gathering.pieces.iter_mut().for_each(|piece| piece.start = None);
        gathering
            .pieces
            .iter()
            .find(|piece| lies_on(&self.slots, &shape, precise(velocity), piece, rules))
            .map(|piece| piece.slot)
    }

    fn take_bounce(&mut self, slot: u32, step: &Step) {
        let has_moved = step.trail.points.len() > 1;
        self.arrive(slot, step.position, (self.is_traced(slot) && has_moved).then_some(&step.trail));
        // From its first bounce on, a solid that it only touches is no pair.
        if self.slots.bouncers.insert(slot, Bouncer { end: self.slots.body(slot).position, ..step.bouncer }).is_none() {
            self.change(slot);
        }
    }

    fn bounce_loose(&self, shape: &Form, velocity: [f32; 2], rules: Bounce, selection: Selection) -> Option<Step> {
        let (shape, mut step) = (shape.with_fractions(), Step::new([0.0; 2], velocity, rules)?);
        // Working from its real position rounds each move as a collider's is rounded.
        let (trail, start) = (RefCell::new(&mut *step.trail), shape.position().unwrap_or_default());
        let moved = |position: [f32; 2]| rounded(precise(position) - precise(start));
        let at = |position| shape.moved(moved(position));
        let flown = self.among_solids(None, selection, None, &mut |solids| {
            let mut flight = Flight::new(self, solids, &at, rules, &trail, (start, velocity, Default::default()));
            flight.come_free(&[]);
            flight.fly()
        });
        Some(Step { position: moved(flown.position), velocity: rounded(flown.velocity), first: flown.first, ..step })
    }
}

/// A rotated or scaled mask of a pixel or two has no pixels in some places, and would fall through everything. So it bounces
/// as this circle, which is relative to its position.
fn circle_around_crumb(body: &Body, placement: &Placement) -> Option<Circle> {
    let Kind::Mask(mask) = &body.shape else { return None };
    let (bounds, matrix) = (mask.bitmap.bounds(), placement.matrix);
    let (corner, size) = (pixel_corner(bounds.corner()), pixel_corner([bounds.width(), bounds.height()]));
    let radius = (matrix * size).length().max((matrix * size.with_y(-size.y)).length()) / 2.0;
    let is_crumb = matrix != DMat2::IDENTITY && radius < MAX_CRUMB_RADIUS && matrix.determinant() * size.x != 0.0;
    is_crumb.then(|| Circle::new(rounded(placement.to_world([0.0; 2], corner + size / 2.0)), radius as f32 + 0.01))
}

//! Moving solids, which carry a body that stands on them and push one that is in their way.
//!
//! The frame is replayed from its start, by shifting the pixels that each platform had then. At the end those give way to
//! its real pixels, and the body is put back on them. Platforms with the same motion move as a group, in a single sweep
//! at any speed. If there are several groups, the frame is divided into ticks, and the groups take turns within each.

use std::cell::Cell;

use smallvec::SmallVec;

use super::one_way::newly_enters;
use super::rules::Rules;
use super::seating::{FLICKER, Leeway};
use super::walk::{Walk, kept_in_range};
use super::{Platform, Stance, Surroundings};
use crate::Placed;
use crate::geom::{Bounds, Point, difference, widen};
use crate::motion::obstacles::{Gather, Gathered, NORMAL_RADIUS, Obstacle, Obstacles};
use crate::motion::sweep::first_block;
use crate::pool::Scratch;
use crate::shape::Raster;

/// Up to this speed, platforms with different motions take turns a pixel at a time.
const MAX_TICKS: i64 = 64;

/// How deep in a platform a body can be, and still be standing on it.
const SUNK: i64 = 4;

impl<'a> Platform<'a> {
    /// The platform as it is after making `done` of its motion.
    fn after(&self, done: Point) -> Obstacle<'a> {
        Obstacle { raster: self.start.raster.moved(done), ..self.start }
    }

    /// Whether it starts under `body`, runs into it, or ends in it.
    pub(super) fn touches(&self, body: Placed, rules: Rules) -> bool {
        let (body, start) = (Raster::from(body), self.after([0, 0]));
        body.bounds()
            .grown([1, 1])
            .may_meet(start.raster.bounds().swept(Bounds::spanning([0, 0], self.motion)).union(self.end.bounds()))
            && (supports(start, body, rules)
                || body.overlaps(self.end)
                || first_block(body, self.motion.map(|along| -along), Obstacles::one(&start)).is_some())
    }
}

fn supports(obstacle: Obstacle, body: Raster, rules: Rules) -> bool {
    let down = [0, rules.down];
    match obstacle.is_one_way {
        _ if rules.is_top_down => false,
        true => newly_enters(body, down, obstacle.raster, rules.down),
        // A platform that has rotated or grown slightly into the body's feet still carries it.
        false if body.overlaps(obstacle.raster) => is_sunk(body, [0, -rules.down], obstacle, rules),
        false => body.moved(down).overlaps(obstacle.raster),
    }
}

/// Whether a body overlaps `obstacle` only slightly, on the given `side`, and was not crushed into it.
fn is_sunk(body: Raster, side: Point, obstacle: Obstacle, rules: Rules) -> bool {
    !rules.is_crushed && !body.moved(side.map(|along| along.signum() * SUNK)).overlaps(obstacle.raster)
}

/// What the first part of a step did to a body.
#[derive(Clone, Copy, Default)]
pub(super) struct Carried {
    pub by: Point,
    /// The signs of the push that crushed it, if one did.
    pub squeezed_toward: Option<[i8; 2]>,
    /// If it was standing, how far it may be moved to keep its ground should it have to be freed.
    pub leeway: Option<Leeway>,
}

/// Puts `body` back on the ground that `stance` remembers, and lets the platforms move it.
pub(super) fn ride(body: Placed, stance: Option<Stance>, rules: Rules, around: &dyn Surroundings) -> Carried {
    // A platform can push the body into the path of another, so the area grows until it holds all that can touch it.
    let (mut area, mut outcome) = (body.pixel_bounds().grown([2 * FLICKER + NORMAL_RADIUS; 2]), None);
    while outcome.is_none() {
        around.near(area, &mut |gather, moving| {
            let (mut platforms, reach) = (Scratch::default(), Cell::new(area));
            moving.iter().for_each(|&platform| platforms.push(platform));
            let mut ride =
                Ride { body, rules, gather, platforms, moves: SmallVec::new(), reach, squeezed_toward: None };
            let leeway = stance.and_then(|stance| ride.adapt_to_body(stance));
            ride.spare_bystander();
            ride.replay();
            let leeway = leeway.or(ride.meet_real_ends());
            if area.holds(ride.reach.get()) {
                let by = difference(ride.body.position, body.position);
                outcome = Some(Carried { by, squeezed_toward: ride.squeezed_toward, leeway });
            }
            area = ride.reach.get();
        });
    }
    outcome.unwrap_or_default()
}

/// A motion that some platforms share, and how much of it they have made.
#[derive(Clone, Copy)]
struct Move {
    motion: Point,
    done: Point,
}

struct Ride<'r, 'a, 'b> {
    body: Placed<'b>,
    rules: Rules,
    gather: Gather<'r, 'a>,
    platforms: Scratch<Platform<'r>>,
    moves: SmallVec<[Move; 8]>,
    /// A bounding box of every area that has been queried.
    reach: Cell<Bounds>,
    squeezed_toward: Option<[i8; 2]>,
}

impl Ride<'_, '_, '_> {
    /// Keeps a body that has changed on the ground, and on any ledge that it has grown into. Returns the leeway that
    /// it has for this, if it was standing.
    fn adapt_to_body(&mut self, stance: Stance) -> Option<Leeway> {
        let (rules, growth) = (self.rules, stance.growth(self.body.mask, self.rules.down));
        let bounds = self.body.pixel_bounds();
        let leeway = stance.foothold.map(widen).and_then(|foothold| {
            let area = Bounds::new(foothold, [1, 1]).grown([NORMAL_RADIUS + 1; 2]);
            let (unevenness, is_in_the_air) = self.among(area.union(bounds.grown([1, 1])), None, |obstacles| {
                let walk = Walk::new(self.body, obstacles, rules);
                Some((walk.unevenness(foothold)?, !walk.is_blocked(walk.down())))
            })?;
            // The corner of a ledge looks like a slope, but a body that loses it must fall, and not be put down below.
            let descent = || {
                let area = area.grown([bounds.width(), unevenness]);
                self.among(area, None, |it| Walk::new(self.body, it, rules).descent(foothold, bounds.width()))
            };
            let drop = rules.seating_step() + if is_in_the_air { descent().min(unevenness) } else { unevenness };
            // The limit on pushing is for solids that move into the body, not for a body that grows.
            let rise = rules.seating_step() + unevenness + growth.max(0);
            let rise = rise.min(rules.max_push.max(growth).max(rules.seating_step()));
            Some(Leeway { rise, drop: if rules.is_rising { 0 } else { drop } })
        });
        let slope_rise =
            self.among(bounds, None, |obstacles| Walk::new(self.body, obstacles, rules).slope_rise(stance));
        let aside = if slope_rise > 0 { NORMAL_RADIUS } else { 1 };
        let area = bounds.grown([aside, growth.max(0) + slope_rise + leeway.map_or(0, Leeway::most) + 1]);
        self.body = self.body.moved(self.among(area, None, |obstacles| {
            let mut walk = Walk::new(self.body, obstacles, rules);
            walk.rise_after_change(stance, slope_rise);
            walk.take(leeway.and_then(|leeway| walk.seat(leeway)).unwrap_or_default());
            difference(walk.body.position, self.body.position)
        }));
        leeway
    }

    /// Makes each platform that went around the body keep its distance, by moving as the body's carrier does.
    fn spare_bystander(&mut self) {
        if self.platforms.is_empty() {
            return;
        }
        let (body, rules, carried) = (self.body, self.rules, self.carrier().unwrap_or_default());
        for platform in self.platforms.iter_mut() {
            if platform.went_around(body, carried) && !supports(platform.start, body.into(), rules) {
                (platform.start.raster, platform.motion) = (platform.end.moved(difference([0, 0], carried)), carried);
            }
        }
    }

    /// Moves the body from the platforms' shifted pixels on to their real ones. Returns its leeway if it is a rider.
    fn meet_real_ends(&mut self) -> Option<Leeway> {
        let (body, rules) = (Raster::from(self.body), self.rules);
        if self.platforms.is_empty() || self.squeezed_toward.is_some() || rules.is_top_down {
            return None;
        }
        let under = self
            .platforms
            .iter()
            .filter(|it| supports(it.after(it.motion), body, rules))
            .min_by_key(|it| it.start.rank);
        let reach = FLICKER.max(rules.seating_step());
        let (area, gathered) = (body.bounds().grown([2, 2 * reach + 1]), &mut Gathered::default());
        self.reach.set(self.reach.get().union(area));
        let mut walk = Walk::new(self.body, gathered.read_only(self.gather, area, |_| true), rules);
        let was_above = |ledge: &Obstacle, _| {
            self.platforms.iter().any(|it| it.start.rank == ledge.rank && !body.overlaps(it.after(it.motion).raster))
        };
        walk.rise_on_to_ledge(reach, was_above);
        if let Some(under) = under {
            walk.take(walk.seat_rider(if under.motion[0] < 0 { -1 } else { 1 }).unwrap_or_default());
        }
        self.body = self.body.moved(difference(walk.body.position, self.body.position));
        under.map(|_| Leeway { rise: reach, drop: if rules.is_rising { 0 } else { reach } })
    }

    fn replay(&mut self) {
        for &Platform { motion, .. } in self.platforms.iter() {
            if motion != [0, 0] && self.moves.iter().all(|known| known.motion != motion) {
                self.moves.push(Move { motion, done: [0, 0] });
            }
        }
        let fastest = self.moves.iter().map(|it| it.motion[0].abs().max(it.motion[1].abs())).max().unwrap_or(0);
        let ticks = if self.moves.len() > 1 { fastest.min(MAX_TICKS) } else { 1 };
        for tick in 1..=ticks {
            let carrier = self.carrier();
            // Platforms that move out of the way go first, then those that push, and last the one that carries.
            let turn = |&it: &Move| 2 * u8::from(carrier == Some(it.motion)) + u8::from(self.is_pushing(it));
            let turns: &SmallVec<[u8; 8]> = &self.moves.iter().map(turn).collect();
            for number in (0..4).flat_map(|turn| (0..turns.len()).filter(move |&number| turns[number] == turn)) {
                let Move { motion, done } = self.moves[number];
                let goal = motion.map(|along| along * tick / ticks);
                if goal != done {
                    self.advance(self.moves[number], difference(goal, done), carrier == Some(motion));
                    self.moves[number].done = goal;
                }
            }
        }
    }

    /// Whether a platform of this move is about to run into the body.
    fn is_pushing(&self, Move { motion, done }: Move) -> bool {
        let behind = Raster::from(self.body).moved(motion.map(|along| -along.signum()));
        self.platforms.iter().any(|it| it.motion == motion && behind.overlaps(it.after(done).raster))
    }

    /// Calls `work` with the obstacles in `area`, as they are at this tick. Platforms whose motion is `left_out` are
    /// skipped.
    fn among<R>(&self, area: Bounds, left_out: Option<Point>, work: impl FnOnce(Obstacles) -> R) -> R {
        self.reach.set(self.reach.get().union(area));
        let (still, now) = (&mut Gathered::default(), &mut Gathered::default());
        let still =
            still.read_only(self.gather, area, |it| self.platforms.iter().all(|moving| moving.start.index != it.index));
        let moving =
            self.platforms.iter().filter(|it| Some(it.motion) != left_out).map(|it| it.after(self.done(it.motion)));
        work(now.of(still.near(area).copied().chain(moving)))
    }

    fn done(&self, motion: Point) -> Point {
        self.moves.iter().find(|it| it.motion == motion).map_or([0, 0], |it| it.done)
    }

    /// The motion of the support that rises most. Ties go to the smallest key.
    fn carrier(&self) -> Option<Point> {
        let (body, rules, platforms) = (Raster::from(self.body), self.rules, &self.platforms);
        let motion = |index: usize| platforms.iter().find(|it| it.start.index == index).map_or([0, 0], |it| it.motion);
        let area = body.bounds().grown([1, 1]);
        self.among(area, None, |obstacles| {
            let under = obstacles.near(area).filter(|&&obstacle| supports(obstacle, body, rules));
            under.min_by_key(|it| (motion(it.index)[1] * rules.down, it.rank)).map(|it| motion(it.index))
        })
    }

    /// Moves one group of platforms by `by`, and moves the body with them from the point at which they reach it.
    fn advance(&mut self, Move { motion, done }: Move, by: Point, carries: bool) {
        let (start, rules, group) = (self.body, self.rules, &mut Gathered::default());
        let members = self.platforms.iter().filter(|it| it.motion == motion).map(|it| it.after(done));
        // A body that has rotated or grown slightly into the front of a platform moves with it.
        let has_sunk = |it: Obstacle| {
            !it.is_one_way && Raster::from(start).overlaps(it.raster) && is_sunk(start.into(), by, it, rules)
        };
        let takes_along = carries || self.squeezed_toward.is_none() && members.clone().any(has_sunk);
        // Otherwise, a platform that already overlaps the body does not push it. A one-way platform can only lift it.
        let lifts = by[1] * rules.down < 0 && !rules.is_top_down;
        let group =
            group.of(members.filter(|it| (lifts || !it.is_one_way) && !Raster::from(start).overlaps(it.raster)));
        // Seen from the platforms, it is the body that moves, the other way.
        let meeting = |body: Placed, by: Point, group: Obstacles| {
            let (mut seen, mut rest) = (Walk::new(body, group, rules), by.map(|along| -along));
            loop {
                let step = seen.advance(&mut rest);
                if step == [0, 0] || step == seen.down() || seen.hits_solid(step) {
                    return rest.map(|along| -along);
                }
                // Sideways into a one-way platform.
                seen.take(step);
                rest = difference(rest, step);
            }
        };
        let push = if takes_along { by } else { meeting(start, by, group) };
        if push == [0, 0] {
            return;
        }
        let kept = kept_in_range(start.position, push);
        let moved = self.among(rules.reach(start.pixel_bounds(), kept), Some(motion), |obstacles| {
            let mut walk = Walk::new(start, obstacles, rules);
            walk.be_shoved(kept);
            difference(walk.body.position, start.position)
        });
        self.body = start.moved(moved);
        // Where the body could not keep up, the platforms go on into it.
        let (lag, solids) = (difference(push, moved), &mut Gathered::default());
        let solids = solids.of(group.matching(|_| true).copied().filter(|it| !it.is_one_way));
        if lag != [0, 0] && meeting(start.moved(difference(push, by)), lag, solids) != [0, 0] {
            // It may only have been lifted over a step, and have come down behind.
            let end = Raster::from(self.body.moved(by.map(|along| -along)));
            let is_behind = (0..2).any(|axis| lag[axis].signum() * push[axis].signum() > 0);
            if (is_behind || solids.block(end))
                && !(carries && self.climbs(Walk::new(start, solids, rules), lag, motion))
            {
                self.squeezed_toward = Some(lag.map(|along| along.signum() as i8));
            }
        }
    }

    /// When an obstacle holds a rider back by `lag`, lifts it over the platform passing beneath, provided that it could
    /// walk that way. `on_deck` is its earlier position on the platforms that move by `motion`.
    fn climbs(&mut self, mut on_deck: Walk, lag: Point, motion: Point) -> bool {
        let (start, body, rules) = (on_deck.body.position, self.body, self.rules);
        on_deck.be_shoved([-lag[0], 0]);
        let [across, rise] = difference(on_deck.body.position, start);
        let has_room = |others: Obstacles| Walk::new(body, others, rules).advance(&mut [0, rise]) == [0, 0];
        let climbs =
            lag == [-across, 0] && self.among(rules.reach(body.pixel_bounds(), [0, rise]), Some(motion), has_room);
        self.body = body.moved([0, if climbs { rise } else { 0 }]);
        climbs
    }
}

impl Walk<'_> {
    /// Moves by as much of `rest` as there is room for, sliding along what is in the way and over small steps.
    fn be_shoved(&mut self, mut rest: Point) {
        if self.hits_solid([0, 0]) {
            // It is inside something that rotated or grew. It is freed later, and must still be on the same side then.
            let Some(left) = self.wriggle(rest, [0, 0]) else { return };
            rest = left;
        }
        while let step @ [x, y] = self.advance(&mut rest)
            && (x, y) != (0, 0)
        {
            let stride = if x != 0 && !self.rules.is_top_down { self.stride(x, false) } else { None };
            match stride {
                Some(stride) => {
                    self.take(stride);
                    rest[0] -= x;
                }
                None => rest[usize::from(step[0] == 0)] = 0,
            }
        }
    }
}

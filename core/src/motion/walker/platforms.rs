//! Moving solids, which carry a body that stands on them and push one that is in their way.
//!
//! The frame is replayed from its start. Platforms that share a motion go as one, in a single sweep at any speed. If
//! there are several motions, the frame is cut into ticks, in each of which they take turns.

use smallvec::SmallVec;

use super::one_way::newly_enters;
use super::travel::{Rules, Walk};
use super::{Surroundings, kept_in_range};
use crate::Placed;
use crate::geom::{Bounds, Point, difference};
use crate::motion::obstacles::{Gather, Gathered, Obstacle, Obstacles};
use crate::motion::sweep::first_block;
use crate::shape::Raster;

/// Up to this speed, platforms with different motions take turns a pixel at a time.
const MAX_TICKS: i64 = 64;

/// How deep in a platform a body can be, and still be standing on it.
const SUNK: i64 = 4;

/// An obstacle where it ends, and the move that took it there.
#[derive(Clone, Copy)]
pub(crate) struct Platform<'a> {
    pub obstacle: Obstacle<'a>,
    pub motion: Point,
}

impl<'a> Platform<'a> {
    /// Where it is when it has gone so far.
    fn after(&self, done: Point) -> Obstacle<'a> {
        Obstacle { raster: self.obstacle.raster.moved(difference(done, self.motion)), ..self.obstacle }
    }

    /// Whether it starts under `body`, or runs into it.
    pub(super) fn touches(&self, body: Placed, rules: Rules) -> bool {
        let (body, start) = (Raster::from(body), self.after([0, 0]));
        body.bounds().grown([1, 1]).may_meet(start.raster.bounds().swept(Bounds::spanning([0, 0], self.motion)))
            && (supports(start, body, rules)
                || first_block(body, self.motion.map(|along| -along), Obstacles::one(&start)).is_some())
    }
}

fn supports(obstacle: Obstacle, body: Raster, rules: Rules) -> bool {
    let down = [0, rules.down];
    match obstacle.is_one_way {
        _ if rules.is_top_down => false,
        true => newly_enters(body, down, obstacle.raster, rules.down),
        // One that has turned or grown a little into the body's feet still carries it.
        false if body.overlaps(obstacle.raster) => is_sunk(body, [0, -rules.down], obstacle, rules),
        false => body.moved(down).overlaps(obstacle.raster),
    }
}

/// Whether a body that is in `obstacle` is only just in its `side`, and was not crushed there.
fn is_sunk(body: Raster, side: Point, obstacle: Obstacle, rules: Rules) -> bool {
    !rules.is_crushed && !body.moved(side.map(|along| along.signum() * SUNK)).overlaps(obstacle.raster)
}

/// Where the platforms leave `body`; and if one squeezed it, the signs of that push.
pub(super) fn ride<'a>(body: Placed<'a>, rules: Rules, around: &dyn Surroundings) -> (Placed<'a>, Option<[i8; 2]>) {
    // A platform can push the body into the path of another, so the area grows until it holds all that can touch it.
    let (mut area, mut outcome) = (body.pixel_bounds().grown([1, 1]), None);
    while outcome.is_none() {
        around.near(area, &mut |gather, platforms| {
            let mut ride =
                Ride { body, rules, gather, platforms, moves: SmallVec::new(), reach: area, squeezed_toward: None };
            ride.replay();
            if area.holds(ride.reach) {
                outcome = Some((difference(ride.body.position, body.position), ride.squeezed_toward));
            }
            area = ride.reach;
        });
    }
    let (by, squeezed_toward) = outcome.unwrap_or_default();
    (body.moved(by), squeezed_toward)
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
    platforms: &'r [Platform<'r>],
    moves: SmallVec<[Move; 8]>,
    /// A box round all that has been looked at.
    reach: Bounds,
    squeezed_toward: Option<[i8; 2]>,
}

impl Ride<'_, '_, '_> {
    fn replay(&mut self) {
        for &Platform { motion, .. } in self.platforms {
            if self.moves.iter().all(|known| known.motion != motion) {
                self.moves.push(Move { motion, done: [0, 0] });
            }
        }
        let fastest = self.moves.iter().map(|it| it.motion[0].abs().max(it.motion[1].abs())).max().unwrap_or(0);
        let ticks = if self.moves.len() > 1 { fastest.min(MAX_TICKS) } else { 1 };
        for tick in 1..=ticks {
            let carrier = self.carrier();
            // What makes way goes first, then what pushes, and last what carries.
            let turn = |(number, &it): (usize, &Move)| (carrier == Some(it.motion), self.is_pushing(it), number);
            let mut turns: SmallVec<[_; 8]> = self.moves.iter().enumerate().map(turn).collect();
            turns.sort_unstable();
            for (.., number) in turns {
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

    /// Runs `work` among the obstacles in `area` where they are at this moment, but for those that move by `left_out`.
    fn among<R>(&mut self, area: Bounds, left_out: Option<Point>, work: impl FnOnce(Obstacles) -> R) -> R {
        self.reach = self.reach.union(area);
        let (still, now) = (&mut Gathered::default(), &mut Gathered::default());
        let still = still
            .read_only(self.gather, area, |it| self.platforms.iter().all(|moving| moving.obstacle.index != it.index));
        let moving =
            self.platforms.iter().filter(|it| Some(it.motion) != left_out).map(|it| it.after(self.done(it.motion)));
        work(now.of(still.near(area).copied().chain(moving)))
    }

    fn done(&self, motion: Point) -> Point {
        self.moves.iter().find(|it| it.motion == motion).map_or(motion, |it| it.done)
    }

    /// The motion of the support that rises most, and then has the least key.
    fn carrier(&mut self) -> Option<Point> {
        let (body, rules, platforms) = (Raster::from(self.body), self.rules, self.platforms);
        let motion =
            |index: usize| platforms.iter().find(|it| it.obstacle.index == index).map_or([0, 0], |it| it.motion);
        let area = body.bounds().grown([1, 1]);
        self.among(area, None, |obstacles| {
            let under = obstacles.near(area).filter(|&&obstacle| supports(obstacle, body, rules));
            under.min_by_key(|it| (motion(it.index)[1] * rules.down, it.rank)).map(|it| motion(it.index))
        })
    }

    /// Takes the platforms of one move on `by` so much, and the body with them from where they meet it.
    fn advance(&mut self, Move { motion, done }: Move, by: Point, carries: bool) {
        let (start, rules, group) = (self.body, self.rules, &mut Gathered::default());
        let members = self.platforms.iter().filter(|it| it.motion == motion).map(|it| it.after(done));
        // A body that has turned or grown a little into the front of one goes with it.
        let has_sunk = |it: Obstacle| {
            !it.is_one_way && Raster::from(start).overlaps(it.raster) && is_sunk(start.into(), by, it, rules)
        };
        let takes_along = carries || self.squeezed_toward.is_none() && members.clone().any(has_sunk);
        // Otherwise, what the body is already in pushes it no farther. A one-way platform only lifts.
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
            let is_behind = lag[0] * push[0] > 0 || lag[1] * push[1] > 0;
            if (is_behind || solids.block(end))
                && !(carries && self.climbs(Walk::new(start, solids, rules), lag, motion))
            {
                self.squeezed_toward = Some(lag.map(|along| along.signum() as i8));
            }
        }
    }

    /// Lifts a rider that is held back by `lag` over the ground that passes under it, if it could walk that way.
    /// `on_deck` is where it was on the platforms of `motion`.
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
            // It is in something that turned or grew. Freeing comes later, and must find it on the same side.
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

//! A walker's own move, seen from the side.

use std::f32::consts::FRAC_PI_2;

use super::footing::{PROFILE_REACH, Slope};
use super::probes::Probes;
use super::{Surface, Surfaces, Walker, kept_in_range};
use crate::Placed;
use crate::geom::{Bounds, Point, difference, saturate};
use crate::motion::normal;
use crate::motion::obstacles::{Obstacle, Obstacles};
use crate::motion::search::BlockedStep;
use crate::motion::sweep::first_block;
use crate::shape::Raster;

const MAX_NUDGE: u32 = 64;

/// Farther than any two obstacles are apart, and far from overflowing.
const FAR: i64 = 1 << 40;

/// A walker's options, as the algorithms use them.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// The sign of y toward the ground.
    pub(super) down: i64,
    pub(super) step_height: i64,
    pub(super) slope: Option<Slope>,
    pub(super) nudge: i64,
    pub(super) steps_in_air: bool,
    pub(super) is_top_down: bool,
    /// Whether it began the frame crushed.
    pub(super) is_crushed: bool,
}

impl Rules {
    pub(super) fn of(walker: &Walker) -> Self {
        Self {
            down: if walker.is_y_up { -1 } else { 1 },
            step_height: walker.step_height.into(),
            slope: (walker.max_slope < FRAC_PI_2).then(|| Slope::new(walker.max_slope)),
            nudge: walker.corner_nudge.min(MAX_NUDGE).into(),
            steps_in_air: walker.steps_in_air,
            is_top_down: walker.is_top_down,
            is_crushed: walker.crushed_toward.is_some(),
        }
    }

    /// The most that one pixel sideways can raise or lower the body on the ground.
    pub(super) fn climb(self) -> i64 {
        self.step_height.max(self.slope.map_or(0, |slope| slope.riser))
    }

    /// A box round all that a body in `bounds` can touch, or look at, as it moves by `motion`.
    pub(super) fn reach(self, bounds: Bounds, motion: Point) -> Bounds {
        let climb = self.climb().max(self.nudge);
        let slip = if self.is_top_down { climb } else { self.nudge.max(self.slope.map_or(0, |slope| slope.tread)) };
        let aside =
            [(slip, motion[1]), (climb, motion[0])].map(|(each, steps)| each.saturating_mul(steps.abs() + 2).min(FAR));
        let looked = if self.slope.is_some() || self.nudge > 0 { PROFILE_REACH } else { [3, 2] };
        bounds.swept(Bounds::spanning([0, 0], motion)).grown(aside).grown(looked)
    }
}

/// A body among obstacles. Unless it is crushed it is free of the solid ones, and stays so.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub body: Placed<'a>,
    pub obstacles: Obstacles<'a>,
    pub rules: Rules,
    pub has_one_way: bool,
    /// The axes on which a move seen from above was stopped.
    pub stopped: [bool; 2],
    probes: Option<&'a Probes>,
}

impl<'a> Walk<'a> {
    pub fn new(body: Placed<'a>, obstacles: Obstacles<'a>, rules: Rules) -> Self {
        Self {
            body,
            obstacles,
            rules,
            has_one_way: !rules.is_top_down && obstacles.has_one_way(),
            stopped: [false; 2],
            probes: None,
        }
    }

    pub fn remembering(self, probes: &'a Probes) -> Self {
        Self { probes: Some(probes), ..self }
    }

    /// Each turn of the loop uses up a pixel of `rest`, or all of one axis. `heading` has the signs of the motion.
    pub fn travel(&mut self, mut rest: Point, heading: Point) -> Surfaces {
        let (down, up, mut wall, mut ceiling) = (self.down(), self.up(), None, None);
        while rest != [0, 0] {
            let follows_ground = heading[1] != up[1] && self.is_on_ground();
            let step = if follows_ground {
                rest[1] = 0;
                [rest[0].signum(), 0]
            } else {
                self.advance(&mut rest)
            };
            if step[0] == 0 {
                let slip =
                    if step == up { self.nudge(up, heading[0]) } else { (step == down).then(|| self.slip()).flatten() };
                if let Some(aside) = slip {
                    self.take([aside, step[1]]);
                    rest[1] -= step[1];
                } else {
                    rest[1] = 0;
                    ceiling = if step == up { self.surface(up) } else { ceiling };
                }
            } else if let Some(stride) = self.stride(step[0], follows_ground) {
                self.take(stride);
                rest[0] -= step[0];
                if follows_ground {
                    self.keep_to_ground();
                }
            } else {
                (wall, rest[0]) = (self.surface(step), 0);
            }
            rest = kept_in_range(self.body.position, rest);
        }
        let under = self.surface(down);
        let is_ground = under.is_some() && self.slip().is_none();
        // A move of less than a pixel has pressed on nothing yet, and contacts should not flicker at slow speeds.
        let pressed = || {
            (heading[0] != 0 && self.stride(heading[0], is_ground).is_none()).then(|| self.surface([heading[0], 0]))?
        };
        let above = || self.surface(up).filter(|_| heading[1] != up[1] || self.nudge(up, heading[0]).is_none());
        Surfaces {
            ground: under.filter(|_| is_ground),
            wall: wall.or_else(pressed).or(under.filter(|_| !is_ground)),
            ceiling: ceiling.or_else(above),
            ..Surfaces::default()
        }
    }

    /// Moves along the line of `rest`, taking that off it. Gives the step that is blocked, or zeros at the end.
    pub fn advance(&mut self, rest: &mut Point) -> Point {
        let whole = *rest;
        while *rest != [0, 0] {
            let Some(BlockedStep { from, to, obstacle }) = first_block(self.body.into(), *rest, self.obstacles) else {
                self.take(std::mem::take(rest));
                break;
            };
            self.take(from);
            *rest = difference(*rest, from);
            // Within a one-way platform it goes a pixel at a time.
            let step = if from == to { next_step(*rest, whole) } else { difference(to, from) };
            if !obstacle.is_one_way && from != to || self.is_blocked(step) {
                return step;
            }
            self.take(step);
            *rest = difference(*rest, step);
        }
        [0, 0]
    }

    /// The move of one pixel sideways with the least climb, if there is one.
    pub fn stride(&self, sideways: i64, is_grounded: bool) -> Option<Point> {
        let Rules { down, step_height, nudge, steps_in_air, .. } = self.rules;
        if !self.is_blocked([sideways, 0]) {
            return Some([sideways, 0]);
        }
        let is_grounded = is_grounded || (nudge > 0 || !steps_in_air) && self.is_on_ground();
        let kerb = if is_grounded {
            step_height
        } else if steps_in_air {
            step_height.max(nudge)
        } else {
            nudge
        };
        let heights = (1..=self.rules.climb().max(kerb)).map(|height| -down * height);
        let climb = heights
            .take_while(|&y| self.stays_in_range([0, y]) && !self.hits_solid([0, y]))
            .map(|y| [sideways, y])
            .find(|&stride| !self.is_blocked(stride));
        let is_allowed = |&stride: &Point| {
            let there = self.moved(stride);
            // More than a kerb is climbed only as part of a slope: one that goes on ahead, or has risen behind.
            let is_slope =
                || there.is_blocked([2 * sideways, 0]) || is_grounded && !self.is_blocked([-2 * sideways, down]);
            // And nothing is climbed from which it would slip back.
            (stride[1].abs() <= kerb || is_slope()) && there.slip().is_none_or(|aside| aside * sideways > 0)
        };
        let ducked = || {
            let depths = (1..=if is_grounded { 0 } else { nudge }).map(|depth| down * depth);
            let mut depths = depths.take_while(|&y| self.stays_in_range([0, y]) && !self.is_blocked([0, y]));
            depths.find_map(|y| Some([sideways, y]).filter(|&stride| !self.hits_solid(stride)))
        };
        // A one-way platform that cannot be climbed is entered.
        climb.filter(is_allowed).or_else(|| (!self.hits_solid([sideways, 0])).then_some([sideways, 0])).or_else(ducked)
    }

    /// How far aside the body must go, by at most `reach`, for `step` to be free. Of two equal ways it takes that of
    /// `preferred`, and neither if that is zero, so that a mirrored level gives a mirrored path.
    pub fn way_round(&self, step: Point, reach: i64, preferred: i64) -> Option<i64> {
        let across = |aside: i64| if step[0] == 0 { [aside, 0] } else { [0, aside] };
        let mut is_open = [true; 2];
        for distance in 1..=reach {
            let [back, forth] = [0, 1].map(|side| {
                let aside = across([-distance, distance][side]);
                is_open[side] = is_open[side] && self.stays_in_range(aside) && !self.hits_solid(aside);
                is_open[side] && !self.moved(aside).is_blocked(step)
            });
            match (back, forth) {
                (true, true) => return (preferred != 0).then_some(preferred * distance),
                (true, false) => return Some(-distance),
                (false, true) => return Some(distance),
                (false, false) if is_open == [false; 2] => return None,
                (false, false) => {}
            }
        }
        None
    }

    fn nudge(&self, step: Point, preferred: i64) -> Option<i64> {
        self.way_round(step, self.rules.nudge, preferred)
    }

    fn keep_to_ground(&mut self) {
        if self.is_blocked(self.down()) {
            return;
        }
        let mut dropped = *self;
        let has_landed = dropped.advance(&mut [0, self.rules.down * (self.rules.climb() + 1)]) != [0, 0];
        if has_landed && dropped.stays_in_range([0, 0]) {
            self.body = dropped.body;
        }
    }

    pub fn down(&self) -> Point {
        [0, self.rules.down]
    }

    pub fn up(&self) -> Point {
        [0, -self.rules.down]
    }

    pub fn take(&mut self, by: Point) {
        self.body = self.body.moved(by);
    }

    pub fn moved(&self, by: Point) -> Self {
        Self { body: self.body.moved(by), ..*self }
    }

    /// Past the ends of `i32`, the position that is reported would not be the one that is free.
    fn stays_in_range(&self, by: Point) -> bool {
        Bounds::I32.contains(self.body.moved(by).position)
    }

    pub fn hits_solid(&self, by: Point) -> bool {
        let body = self.body.moved(by);
        let probe = || self.obstacles.block(body.into());
        self.probes.map_or_else(probe, |probes| probes.recall(body.position, probe))
    }

    /// Whether a solid is in the way, or a one-way platform that the body has not begun to pass, unless it only rises.
    pub fn is_blocked(&self, by: Point) -> bool {
        self.hits_solid(by) || self.catcher(by).is_some()
    }

    pub fn surface(&self, step: Point) -> Option<Surface> {
        let body = Raster::from(self.body.moved(step));
        let one_way = if step == self.down() { self.catcher(step) } else { None };
        let blocker: Obstacle = self.obstacles.blocker(body).into_iter().chain(one_way).min_by_key(|it| it.rank)?;
        let point = if blocker.is_one_way { self.landing_point(blocker) } else { body.first_shared(blocker.raster) }?;
        // One-way platforms shape the ground only while the body stands on one.
        let counted = self.obstacles.near(body.bounds().grown([normal::RADIUS; 2])).filter(|it| match it.is_one_way {
            true => one_way.is_some() && !Raster::from(self.body).overlaps(it.raster),
            false => true,
        });
        let normal = normal::among(body, step, counted);
        Some(Surface { obstacle: blocker.index, point: saturate(point), normal })
    }
}

/// The step that keeps `rest` most nearly in proportion to `whole`.
pub(super) fn next_step(rest: Point, whole: Point) -> Point {
    let share = |axis: usize| i128::from(rest[axis].abs()) * i128::from(whole[1 - axis].abs());
    if rest[1] == 0 || rest[0] != 0 && share(0) >= share(1) { [rest[0].signum(), 0] } else { [0, rest[1].signum()] }
}

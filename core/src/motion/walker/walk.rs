//! The basic moves and tests that every kind of walking is built from.

use super::Surface;
use super::probes::Probes;
use super::rules::Rules;
use crate::Placed;
use crate::geom::{Bounds, Point, difference, rounded, saturate, sum, widen};
use crate::motion::normal;
use crate::motion::obstacles::{NORMAL_RADIUS, Obstacle, Obstacles};
use crate::motion::search::BlockedStep;
use crate::motion::sweep::first_block;
use crate::shape::Raster;

/// A body among obstacles. Unless it is crushed, it never overlaps a solid one.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub body: Placed<'a>,
    pub obstacles: Obstacles<'a>,
    pub rules: Rules,
    pub has_one_way: bool,
    probes: Option<&'a Probes>,
}

impl<'a> Walk<'a> {
    pub fn new(body: Placed<'a>, obstacles: Obstacles<'a>, rules: Rules) -> Self {
        Self { body, obstacles, rules, has_one_way: !rules.is_top_down && obstacles.has_one_way(), probes: None }
    }

    pub fn remembering(self, probes: &'a Probes) -> Self {
        Self { probes: Some(probes), ..self }
    }

    /// Moves along `rest`, subtracting the distance covered from it. Returns the blocked step, or zeros if none was
    /// blocked.
    pub fn advance(&mut self, rest: &mut Point) -> Point {
        let whole = *rest;
        while *rest != [0, 0] {
            if !self.has_one_way && self.probes.is_some_and(|probes| probes.is_clear_way(self.body.position, *rest)) {
                self.take(std::mem::take(rest));
                break;
            }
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

    /// The sideways offset, up to `reach`, at which `step` is no longer blocked. If both sides are equally near, it
    /// takes the side with the sign of `preferred`, or neither if that is zero, so that a mirrored level gives a
    /// mirrored path.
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

    /// Whether the moved position fits in `i32`. Otherwise the reported position would differ from the one that was
    /// tested.
    pub fn stays_in_range(&self, by: Point) -> bool {
        Bounds::I32.contains(self.body.moved(by).position)
    }

    #[inline(always)]
    pub fn hits_solid(&self, by: Point) -> bool {
        let position @ [x, y] = sum(self.body.position, by);
        self.probes.and_then(|probes| probes.known(position)).unwrap_or_else(|| self.probe(x, y))
    }

    /// Takes `x` and `y` separately, so that they stay in registers.
    #[inline(never)]
    fn probe(&self, x: i64, y: i64) -> bool {
        let is_in_solid = self.obstacles.block(Placed { position: [x, y], ..self.body }.into());
        self.probes.into_iter().for_each(|probes| probes.learn([x, y], is_in_solid));
        is_in_solid
    }

    /// Whether the move is blocked by a solid, or by a one-way platform that the body would land on.
    #[inline(always)]
    pub fn is_blocked(&self, by: Point) -> bool {
        self.hits_solid(by) || self.has_one_way && self.is_caught(by[0], by[1])
    }

    #[inline(never)]
    fn is_caught(&self, x: i64, y: i64) -> bool {
        self.catcher([x, y]).is_some()
    }

    pub fn surface(&self, step: Point) -> Option<Surface> {
        let body = Raster::from(self.body.moved(step));
        let one_way = if step == self.down() || !self.hits_solid(step) { self.catcher(step) } else { None };
        let solid = match self.obstacles.all() {
            _ if !self.hits_solid(step) => None,
            &[only] => Some(only),
            _ => self.obstacles.blocker(body),
        };
        let blocker: Obstacle = solid.into_iter().chain(one_way).min_by_key(|it| it.rank)?;
        let probes = self.probes.filter(|_| one_way.is_none());
        let known =
            probes.filter(|_| self.obstacles.all().len() == 1).and_then(|it| it.first_shared(self.body.moved(step)));
        let point = match blocker.is_one_way && step == self.down() {
            true => self.landing_point(blocker),
            false => known.or_else(|| body.first_shared(blocker.raster)),
        }?;
        // One-way platforms shape the ground only while the body stands on one.
        let counted = self.obstacles.near(body.bounds().grown([NORMAL_RADIUS; 2])).filter(|it| match it.is_one_way {
            true => one_way.is_some() && !Raster::from(self.body).overlaps(it.raster),
            false => true,
        });
        let facing = match probes.and_then(|probes| probes.blocked_around(sum(self.body.position, step))) {
            Some(blocked) => normal::from_blocked(&blocked, step),
            None => normal::among(body, step, counted),
        };
        Some(Surface { obstacle: blocker.index, point: saturate(point), normal: rounded(facing.normal()) })
    }
}

/// The step that keeps `rest` most nearly in proportion to `whole`.
pub(super) fn next_step(rest: Point, whole: Point) -> Point {
    let share = |axis: usize| i128::from(rest[axis].abs()) * i128::from(whole[1 - axis].abs());
    if rest[1] == 0 || rest[0] != 0 && share(0) >= share(1) { [rest[0].signum(), 0] } else { [0, rest[1].signum()] }
}

/// Unlike `signum`, it is 0 for 0.
pub(super) fn sign(value: f32) -> i64 {
    i64::from(value > 0.0) - i64::from(value < 0.0)
}

/// `motion`, shortened so that the final position fits in `i32`.
pub(super) fn kept_in_range(position: Point, motion: Point) -> Point {
    let kept = difference(widen(saturate(sum(position, motion))), position);
    // A body that was pushed out beyond the range of `i32` is not pulled back.
    [0, 1].map(|axis| kept[axis].clamp(motion[axis].min(0), motion[axis].max(0)))
}

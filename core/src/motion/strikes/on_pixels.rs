//! Where pixels stop a move.
//!
//! The pixels that the mover has at its start are stepped along the whole part of the motion. That proposes either a
//! place to stop or the end of the move, and the mover's real placement there has the last word.

use glam::DVec2;

use super::cast::{Cast, Targets};
use super::stop::{Blocked, Stop};
use crate::Strike;
use crate::geom::{Bounds, MAX_EXACT, Point, WORLD, difference, pixel_at, pixel_corner, rounded, sum};
use crate::motion::facing::{Facing, STEPS};
use crate::motion::normal;
use crate::motion::obstacles::{NORMAL_RADIUS, Obstacle, Obstacles};
use crate::motion::search::BIG_AREA;
use crate::motion::sweep::{first_block, line_of};
use crate::shape::{Envelope, Form, Raster};

/// How many pixels a mover that is leaving a surface may step aside, to clear the staircase of its pixels.
pub(crate) const MAX_DETOUR: i64 = 4;

/// How far rounding can take two shapes' pixels from their straight moves, within [`MAX_EXACT`] of the origin.
const ROUNDING: i64 = 3;
const EXACT: Bounds = Bounds { left: -MAX_EXACT, right: MAX_EXACT, top: -MAX_EXACT, bottom: MAX_EXACT };

/// How far a shape that slides along a surface may be lifted, in turn, when its new pixels graze it.
const LIFTS: [f64; 3] = [0.125, 0.25, 0.5];

/// An overlap is searched for its end step by step for this long, and then in strides that grow with its length.
const FINE_STEPS: i64 = 1024;

impl<'a> Cast<'a> {
    pub(super) fn stop_on_pixels(&self) -> Option<Stop<'a>> {
        match self.targets.starts.all() {
            [] => None,
            [only] if stays_clear(self.pixels, self.motion, only.raster) => None,
            _ => self.stop_from([0, 0]),
        }
    }

    /// The stop after the mover has left the overlap in which it starts.
    pub(super) fn stop_after_leaving(&self) -> Option<Stop<'a>> {
        let (line, raster) = (line_of(self.steps()), self.pixels);
        let (diagonals, swept) = (line.diagonals(), raster.bounds().swept(line.bounds()));
        if let Some(only) = self.targets.starts.only()
            && swept.area() <= BIG_AREA
            && only.raster.is_solid(swept)
        {
            return None;
        }
        let after = |&diagonal: &i64| Some(diagonal + 1 + (diagonal - diagonals.start) / FINE_STEPS);
        let cells = std::iter::successors(Some(diagonals.start), after).take_while(|&it| it < diagonals.end);
        let is_free = |&cell: &Point| !self.targets.starts.meet(raster.moved(cell));
        self.stop_from(cells.map(|diagonal| line.cells(diagonal)[0]).find(is_free)?)
    }

    /// The whole part of the shift. A very long one is cut short past every shape, and keeps its direction.
    fn steps(&self) -> Point {
        let length = self.shift.abs().max_element();
        let shift = if length > WORLD { self.shift * (WORLD / length) } else { self.shift };
        [shift.x as i64, shift.y as i64]
    }

    fn stop_from(&self, mut origin: Point) -> Option<Stop<'a>> {
        let (obstacles, steps, mut detours) = (self.targets.starts, self.steps(), 0);
        while let Some(step) = blocked_step(self.pixels.moved(origin), difference(steps, origin), obstacles) {
            let [from, to] = step.map(|offset| sum(origin, offset));
            let stop = |strike, blocked| Some(Stop { strike, blocked, obstacles, obstacles_shift: DVec2::ZERO });
            let blocked = self.pixels.moved(to);
            if from == to {
                return stop(Strike::inside_at([0.0; 2]), Blocked::Shifted(blocked));
            }
            // The normal, the check of the real shape and the point all read the same few pixels.
            let only = obstacles.only();
            let cache = only.and_then(|it| it.raster.cache_for(blocked.bounds().grown([NORMAL_RADIUS; 2])));
            let only = only.map(|it| Obstacle { raster: it.raster.through(&cache), ..*it });
            let near = only.as_ref().map_or(obstacles, Obstacles::one);

            let facing = normal::for_mover(blocked, difference(to, from), near);
            let (rest, mut aside) = (difference(steps, from), from);
            let across = usize::from(from[0] != to[0]);
            aside[across] += rest[across].signum();
            let is_leaving = (from == [0, 0] || origin != [0, 0]) && facing.is_left_by(self.motion);
            // A `Placed` has no fractions, and its cast is exactly its sweep.
            if !is_leaving
                || self.mover.start.is_whole()
                || aside == from
                || detours == MAX_DETOUR
                || near.meet(self.pixels.moved(aside))
            {
                let moved = Cast { targets: Targets { starts: near, ..self.targets }, ..*self }.last_free(from);
                let pixel = only.and_then(|it| blocked.first_shared(it.raster));
                return stop(
                    self.strike(moved, facing.normal_against(self.motion)),
                    pixel.map_or(Blocked::Shifted(blocked), Blocked::At),
                );
            }
            (origin, detours) = (aside, detours + 1);
        }
        self.stop_in_last_pixel(steps)
    }

    /// Checks the part of the move that is less than a pixel, and the mover's real end.
    fn stop_in_last_pixel(&self, steps: Point) -> Option<Stop<'a>> {
        let (whole, targets) = (pixel_corner(steps), self.targets);
        if self.is_proposed && self.mover.end.corner().is_none() && self.ends_in_the_open(steps) {
            return None;
        }
        let at_end = match self.is_proposed {
            // The search has already tested these very pixels.
            true if self.mover.end.corner().is_some() => return None,
            true => self.blocked_after(rounded(self.motion)),
            false => Some(self.mover.end).filter(|end| targets.ends.meet(end.into())),
        };
        // As with whole steps, it goes along one axis and then the other, or it could cross a thin diagonal line.
        let on_the_way = || {
            let blocked =
                |by: DVec2| Some(self.mover.start.moved(rounded(by))).filter(|it| targets.starts.meet(it.into()));
            let is_diagonal = self.shift.cmpne(whole).all() && self.shift.distance_squared(whole) < 2.0;
            is_diagonal
                .then(|| blocked(whole.with_y(self.shift.y)).and_then(|_| blocked(whole.with_x(self.shift.x))))?
        };
        let (blocked, obstacles, obstacles_shift) = match at_end {
            Some(end) => (end, targets.ends, targets.shift),
            None => (on_the_way()?, targets.starts, DVec2::ZERO),
        };
        let facing = self.facing_of(&blocked, obstacles);
        // Otherwise a shape whose pixels flicker into a surface could never slide along it at a slow speed.
        let lifted =
            |lift: &f64| Some(rounded(self.motion + facing.normal() * lift)).filter(|&by| self.can_stop_at(by));
        let slid = facing.is_left_by(self.motion).then(|| LIFTS.iter().find_map(lifted)).flatten();
        let strike = self.strike(slid.unwrap_or_else(|| self.last_free(steps)), facing.normal_against(self.motion));
        Some(Stop { strike, blocked: Blocked::Real(blocked), obstacles, obstacles_shift })
    }

    /// True only if no obstacle is near enough to the end of the whole steps for the last fraction to reach it.
    fn ends_in_the_open(&self, steps: Point) -> bool {
        let start = self.pixels.bounds();
        let end = start.moved(steps).grown([2, 2]);
        let is_open =
            || self.targets.starts.near(end).all(|it| !end.may_meet(it.raster.bounds()) || it.raster.is_clear(end));
        EXACT.holds(start) && EXACT.holds(end) && start.area() <= BIG_AREA && is_open()
    }

    /// The surface that a placement has just entered, seen from the free neighbour that is most nearly behind it.
    fn facing_of(&self, blocked: &Form, obstacles: Obstacles) -> Facing {
        let raster = Raster::from(blocked);
        let forward =
            |a: &Point, b: &Point| pixel_corner(*a).dot(self.motion).total_cmp(&pixel_corner(*b).dot(self.motion));
        // A sharp corner can gain several pixels at once, so the nearest free placement need not be a neighbour.
        let at_depth = |depth: i64| {
            let behind = |[x, y]: Point, steps: i64| raster.moved([-x * steps, -y * steps]);
            let step = STEPS.into_iter().filter(|&it| !obstacles.meet(behind(it, depth))).max_by(forward)?;
            Some(normal::for_mover(behind(step, depth - 1), step, obstacles))
        };
        let ahead = || Facing::of_face(STEPS.into_iter().max_by(forward).unwrap_or([0, 1]));
        (1..=MAX_DETOUR).find_map(at_depth).unwrap_or_else(ahead)
    }

    /// The offset that the search proposes, or the nearest before it at which the real shape is free. The start is.
    fn last_free(&self, proposed: Point) -> [f32; 2] {
        let mut offset = pixel_corner(proposed);
        if self.mover.start.is_whole() && offset.as_vec2().as_dvec2() == offset {
            return rounded(offset);
        }
        // An upright image can reach a pixel by a motion that falls short of it.
        offset = offset.clamp(self.motion.min(DVec2::ZERO), self.motion.max(DVec2::ZERO));
        // The search has already found those pixels free.
        if self.targets.figures.all().is_empty() && self.mover.start.shift_after(rounded(offset)) == Some(proposed) {
            return rounded(offset);
        }
        let (length, mut back) = (offset.abs().max_element(), 0.0);
        while back < length {
            let nearer = offset * ((length - back) / length);
            let on_line = self.motion * (nearer.abs().element_sum() / self.motion.abs().element_sum());
            let places = [if back == 0.0 { offset } else { nearer.round() }, on_line];
            if let Some(place) = places.into_iter().map(rounded).find(|&place| self.can_stop_at(place)) {
                return place;
            }
            back = (2.0 * back).max(1.0);
        }
        [0.0; 2]
    }

    fn strike(&self, moved: [f32; 2], normal: [f32; 2]) -> Strike {
        let motion = if self.mover.start.is_whole() { self.shift } else { self.motion };
        let share = f64::from(moved[0]).abs() + f64::from(moved[1]).abs();
        // With no relative motion, only the change of pixels at the end can have stopped it.
        let t = if motion == DVec2::ZERO { 1.0 } else { (share / motion.abs().element_sum()).min(1.0) };
        Strike { t: t as f32, point: [0.0; 2], normal, moved, started_inside: false }
    }
}

/// True only if `mover` has no strike on `obstacle`, however its pixels and its path are rounded. `motion` is relative.
pub(crate) fn stays_clear(mover: Raster, motion: DVec2, obstacle: Raster) -> bool {
    let (body, path) = (mover.bounds(), Bounds::spanning([0, 0], pixel_at(motion)).grown([ROUNDING; 2]));
    let envelope = || Envelope::of(mover).moved(DVec2::ZERO, ROUNDING as f64);
    EXACT.holds(body.swept(path))
        && !body.is_empty()
        && (!body.swept(path).may_meet(obstacle.bounds()) || obstacle.approach(&envelope(), motion).is_none())
}

/// The offsets before and after the first blocked step.
fn blocked_step(mover: Raster, steps: Point, obstacles: Obstacles) -> Option<[Point; 2]> {
    let reversed = |[x, y]: Point| [-x, -y];
    // The search reads every pixel of the mover, so for a big mover it is cheaper to move the obstacle the other way.
    if let Some(only) = obstacles.only()
        && mover.bounds().area() > BIG_AREA.max(only.raster.bounds().area())
    {
        let still = Obstacle::new(0, mover);
        let step = first_block(only.raster, reversed(steps), Obstacles::one(&still))?;
        return Some([reversed(step.from), reversed(step.to)]);
    }
    first_block(mover, steps, obstacles).map(|step| [step.from, step.to])
}

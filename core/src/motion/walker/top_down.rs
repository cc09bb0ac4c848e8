//! A walker's own move, seen from above.
//!
//! On pixels a slanted wall is a staircase, and no one step says which way it runs. So the body looks a short way along
//! the wall for the route that gains most in the direction of its motion. It then follows that route at the speed of
//! the motion projected on to it, which is never faster than the motion and never against it.

use glam::DVec2;

use super::rules::{WALL_LENGTH, WALL_STEPS};
use super::walk::{Walk, kept_in_range, sign};
use super::{Surface, Surfaces, Surroundings};
use crate::geom::{Point, difference, pixel_corner, precise, sum};

/// A step is taken once the motion has paid for all but this much of it. The rest is taken from the next frame's.
const LEAD: f64 = 0.5;

/// A way along a wall: steps along one axis, each after a move aside.
#[derive(Clone, Copy)]
struct Route {
    step: Point,
    asides: [Point; WALL_STEPS],
    length: usize,
    end: Point,
}

impl Walk<'_> {
    /// Moves by `rest`, which is `motion` and what was left over from earlier ones, sliding along walls. Also returns
    /// what is left over now.
    pub fn slide(&mut self, mut rest: DVec2, motion: [f32; 2], around: &dyn Surroundings) -> (Surfaces, DVec2) {
        let main_axis = usize::from(motion[1].abs() > motion[0].abs());
        let axes = [main_axis, 1 - main_axis].into_iter().filter(|&axis| motion[axis] != 0.0);
        let steps = || axes.clone().map(|axis| step_along(axis, sign(motion[axis])));
        let (velocity, mut wall, mut time_left) = (precise(motion), None, 1.0_f64);
        loop {
            let (start, mut whole) = (self.body.position, self.whole_part(rest));
            // A motion of less than a pixel into a wall already slides along it.
            let is_pressed = |&step: &Point| step[0] * whole[0] + step[1] * whole[1] == 0 && self.is_blocked(step);
            let blocked = steps().find(is_pressed).unwrap_or_else(|| self.advance(&mut whole));
            rest -= pixel_corner(difference(self.body.position, start));
            [start, self.body.position].into_iter().for_each(|position| around.pass(position));
            if blocked == [0, 0] {
                break;
            }
            wall = wall.or_else(|| self.surface(blocked));
            let gain = |route: &Route| pixel_corner(route.end).dot(velocity);
            let routes = steps().filter_map(|step| self.route(step, motion));
            let Some(route) = routes.reduce(|best, other| if gain(&other) > gain(&best) { other } else { best }) else {
                rest = DVec2::ZERO;
                break;
            };
            let direction = pixel_corner(route.end).normalize();
            let (unspent, has_ended) = self.follow(&route, direction, rest.dot(direction));
            if !has_ended {
                rest = direction * unspent;
                break;
            }
            time_left = time_left.min(unspent / velocity.dot(direction));
            rest = velocity * time_left.max(0.0);
        }
        (Surfaces { wall: wall.or_else(|| self.pressed_wall(velocity)), ..Surfaces::default() }, rest % 1.0)
    }

    fn whole_part(&self, motion: DVec2) -> Point {
        kept_in_range(self.body.position, [(motion.x as i32).into(), (motion.y as i32).into()])
    }

    /// The route by `step` that gains most along `motion`. `None` if none gains anything.
    fn route(&self, step: Point, motion: [f32; 2]) -> Option<Route> {
        let across = usize::from(step[1] == 0);
        let mut route = Route { step, asides: [[0, 0]; WALL_STEPS], length: 0, end: [0, 0] };
        let (mut best, mut most) = (None, 0.0);
        while route.length < WALL_STEPS && route.end[0].abs() + route.end[1].abs() < WALL_LENGTH {
            let here = self.moved(route.end);
            let around = || here.way_round(step, self.rules.deflection(), sign(motion[across]));
            let aside = if here.is_blocked(step) { around() } else { Some(0) };
            let Some(aside) = aside.filter(|_| here.stays_in_range(step)) else { break };
            route.asides[route.length] = step_along(across, aside);
            (route.length, route.end) = (route.length + 1, sum(sum(route.end, step), step_along(across, aside)));
            let gain = pixel_corner(route.end).dot(precise(motion));
            if gain > most {
                (best, most) = (Some(route), gain);
            }
        }
        best
    }

    /// Goes `distance` along `route`, whose `direction` measures it. Returns what is unspent, and whether that is
    /// because the route has ended.
    fn follow(&mut self, route: &Route, direction: DVec2, mut distance: f64) -> (f64, bool) {
        let asides = &route.asides[..route.length];
        if asides.iter().all(|&aside| aside == [0, 0]) {
            // Along a wall that is parallel to an axis, it can go any distance at once.
            let (start, mut whole) = (self.body.position, self.whole_part(direction * distance.max(0.0)));
            let has_ended = self.advance(&mut whole) != [0, 0];
            return (distance - pixel_corner(difference(self.body.position, start)).dot(direction), has_ended);
        }
        for &[x, y] in asides {
            for step in
                std::iter::repeat_n([x.signum(), y.signum()], (x + y).unsigned_abs() as usize).chain([route.step])
            {
                let cost = pixel_corner(step).dot(direction);
                if cost > distance + LEAD {
                    return (distance, false);
                }
                self.take(step);
                distance -= cost;
            }
        }
        (distance, true)
    }

    /// A wall that the body touches and that `motion` goes into, so that a report of it does not flicker from one step
    /// of its staircase to the next.
    fn pressed_wall(&self, motion: DVec2) -> Option<Surface> {
        let steps = [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter();
        let blocked = steps
            .filter(|&step| pixel_corner(step).dot(motion) >= 0.0 && motion != DVec2::ZERO && self.is_blocked(step));
        let walls = blocked.filter_map(|step| Some((self.surface(step)?, pixel_corner(step).dot(motion))));
        let opposed = walls.filter(|(wall, into)| *into > 0.0 || precise(wall.normal).dot(motion) < 0.0);
        opposed.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(wall, _)| wall)
    }
}

fn step_along(axis: usize, distance: i64) -> Point {
    if axis == 0 { [distance, 0] } else { [0, distance] }
}

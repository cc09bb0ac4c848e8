//! Putting a body back on its ground, when the pixels of one or the other have changed.
//!
//! The body goes straight up or down. The shortest way out of a slope is sideways, which would make it drift.

use std::iter::successors;

use super::Stance;
use super::slope::TALLEST;
use super::walk::Walk;
use crate::geom::{Bounds, Point};
use crate::motion::normal;
use crate::motion::obstacles::{NORMAL_RADIUS, Obstacle};
use crate::shape::{Raster, intersection};

/// How far the surface of a platform can move when it is placed at another fraction of a pixel.
pub(super) const FLICKER: i64 = 3;

/// A gentler slope than the first looks level, and one steeper than the second is not followed.
const GRADIENTS: [f64; 2] = [1.0 / 8.0, 4.0];

/// How far a body may be moved to keep its ground.
#[derive(Clone, Copy, Default)]
pub(super) struct Leeway {
    pub rise: i64,
    pub drop: i64,
}

impl Leeway {
    pub fn most(self) -> i64 {
        self.rise.max(self.drop)
    }
}

impl Walk<'_> {
    /// How much higher or lower the ground at `foothold` can be under another part of the body. `None` if that ground
    /// has gone.
    pub fn unevenness(&self, foothold: Point) -> Option<i64> {
        let near = Bounds::new(foothold, [1, 1]);
        self.obstacles.near(near).find(|obstacle| obstacle.raster.has(foothold))?;
        let normal = normal::for_pixel(foothold, self.down(), self.obstacles).normal();
        let gradient = (normal.x / normal.y).abs().clamp(GRADIENTS[0], GRADIENTS[1]);
        Some((gradient * self.body.pixel_bounds().width() as f64).ceil() as i64)
    }

    /// How far the ground falls within `columns` of `foothold`, as far as it goes on without a cliff.
    pub fn descent(&self, foothold: Point, columns: i64) -> i64 {
        let (down, steepest) = (self.rules.down, GRADIENTS[1] as i64);
        let has = |at: Point| self.obstacles.near(Bounds::new(at, [1, 1])).any(|it| it.raster.has(at));
        let next = |[x, y]: Point, side: i64| {
            let at = |depth: i64| [x + side, y + depth * down];
            match has(at(0)) {
                true => (0..=steepest).find(|rise| !has(at(-rise - 1))).map(|rise| at(-rise)),
                false => (1..=steepest).map(at).find(|&pixel| has(pixel)),
            }
        };
        let surface = |side: i64| successors(Some(foothold), move |&at| next(at, side)).take(columns as usize + 1);
        surface(-1).chain(surface(1)).map(|[_, y]| (y - foothold[1]) * down).max().unwrap_or(0)
    }

    /// Lifts the body on to the highest ledge that `counts`, if it would have landed there falling from `height` above.
    /// `counts` is also given the height of the lift.
    pub fn rise_on_to_ledge(&mut self, height: i64, counts: impl Fn(&Obstacle, i64) -> bool) {
        if !self.has_one_way {
            return;
        }
        let room = (1..=height).take_while(|&rise| self.enters_nothing_at(rise)).last().unwrap_or(0);
        let up = |rise: i64| [0, -self.rules.down * rise];
        let lands = |&rise: &i64| {
            self.moved(up(rise)).catchers(self.down()).any(|ledge| counts(ledge, rise))
                && self.moved(up(rise)).buried_pixels() <= self.buried_pixels()
        };
        if let Some(by) = (1..=room).rev().find(lands).map(up) {
            self.take(by);
        }
    }

    /// Lifts a body that has changed since `stance` on to a ledge that the last body was above. On a slope, a foot that
    /// has moved or widened uphill is deeper in that ledge than the body has grown, by up to `slope_rise`.
    pub fn rise_after_change(&mut self, stance: Stance, slope_rise: i64) {
        let (walk, down, bounds) = (*self, self.rules.down, self.body.pixel_bounds());
        let growth = stance.growth(self.body.mask, down);
        let under_last_sole = (if down > 0 { bounds.bottom } else { bounds.top - 1 }) - growth * down;
        let was_above = |point: Point| {
            // A body that was already passing through this slope goes on through it.
            stance.passing.is_none_or(|row| (point[1] - i64::from(row)) * down > bounds.width())
                && [-1, 1].into_iter().any(|side| walk.ledge_descends(point, side, under_last_sole))
        };
        self.rise_on_to_ledge(growth.max(0) + slope_rise, |&ledge, rise| {
            rise <= growth || walk.moved([0, -down * rise]).landing_point(ledge).is_some_and(was_above)
        });
    }

    /// The most that a slope can rise across the body, if the body is deeper in a ledge than at `stance`.
    pub fn slope_rise(&self, stance: Stance) -> i64 {
        match stance.is_deeper(self.passing_row(), self.rules.down) {
            true => (GRADIENTS[1] as i64 * self.body.pixel_bounds().width()).min(TALLEST),
            false => 0,
        }
    }

    /// Whether the top of the ledges, followed from a point on it to one `side`, comes down to `row` near the body.
    fn ledge_descends(&self, [mut x, mut y]: Point, side: i64, row: i64) -> bool {
        let (down, columns) = (self.rules.down, self.body.pixel_bounds().grown([NORMAL_RADIUS, 0]));
        let is_ledge = |at: Point| {
            self.obstacles.near(Bounds::new(at, [1, 1])).any(|ledge| ledge.is_one_way && ledge.raster.has(at))
        };
        while (row - y) * down > 0 {
            x += side;
            match (0..=GRADIENTS[1] as i64).map(|drop| y + drop * down).find(|&top| is_ledge([x, top])) {
                Some(top) if (columns.left..columns.right).contains(&x) => y = top,
                _ => return false,
            }
        }
        true
    }

    /// The nearest move up or down after which the body stands on something.
    pub fn seat(&self, leeway: Leeway) -> Option<Point> {
        let stands = |by: Point| !self.hits_solid(by) && self.moved(by).is_blocked(self.down());
        let (mut can_rise, mut can_drop) = (true, !self.hits_solid([0, 0]));
        for distance in 0..=leeway.most() {
            let [up, down] = [[0, -self.rules.down * distance], [0, self.rules.down * distance]];
            can_rise = can_rise && distance <= leeway.rise && self.enters_nothing_at(distance);
            can_drop = can_drop && distance <= leeway.drop && self.stays_in_range(down) && !self.hits_solid(down);
            if can_rise && stands(up) {
                return Some(up);
            }
            if can_drop && stands(down) {
                return Some(down);
            }
        }
        None
    }

    /// Like [`Self::seat`], for a rider. At the edge of its platform, or beside a wall on it, it may have to move a pixel
    /// sideways, and of two equal ways it takes `preferred`.
    pub fn seat_rider(&self, preferred: i64) -> Option<Point> {
        let reach = FLICKER.max(self.rules.seating_step());
        let leeway = Leeway { rise: reach, drop: reach };
        let seat_at = |aside: i64| self.moved([aside, 0]).seat(leeway).map(|[_, y]| [aside, y]);
        let straight = seat_at(0);
        if straight.is_some_and(|[_, y]| y.abs() < FLICKER) {
            return straight;
        }
        let aside =
            [preferred, -preferred].into_iter().filter(|&aside| self.enters_nothing([aside, 0])).filter_map(seat_at);
        straight.into_iter().chain(aside).min_by_key(|[x, y]| x.abs() + y.abs())
    }

    fn buried_pixels(&self) -> u64 {
        let body = Raster::from(self.body);
        let solids = self.obstacles.near(body.bounds()).filter(|it| !it.is_one_way);
        solids.map(|it| intersection::area(&[body, it.raster])).sum()
    }

    fn enters_nothing_at(&self, rise: i64) -> bool {
        self.enters_nothing([0, -self.rules.down * rise])
    }

    /// Whether every solid that the body overlaps after moving `by` is one that it overlaps already.
    fn enters_nothing(&self, by: Point) -> bool {
        let (body, moved) = (Raster::from(self.body), Raster::from(self.body.moved(by)));
        let is_entered = |it: &Obstacle| !it.is_one_way && moved.overlaps(it.raster) && !body.overlaps(it.raster);
        self.stays_in_range(by) && !self.obstacles.near(moved.bounds()).any(is_entered)
    }
}

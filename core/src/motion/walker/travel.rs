//! A walker's own move in a side-view game.

use super::freeing::first_free;
use super::rules::Rules;
use super::walk::{Walk, kept_in_range};
use super::{Surfaces, Surroundings};
use crate::geom::Point;
use crate::motion::obstacles::{Gathered, Obstacle};
use crate::motion::sweep::first_block;
use crate::shape::Raster;

/// Up to this height, a step is tried pixel by pixel.
const FEW_HEIGHTS: i64 = 32;

impl Walk<'_> {
    /// Moves by `rest`. Each iteration uses up one pixel of it, or all of one axis. `heading` holds the motion's signs.
    pub fn travel(&mut self, mut rest: Point, heading: Point, around: &dyn Surroundings) -> Surfaces {
        let (down, up, mut wall, mut ceiling) = (self.down(), self.up(), None, None);
        // A slanted ceiling is all corners, so the nudges of one walk share the limit.
        let mut nudge = self.rules.nudge;
        while rest != [0, 0] {
            around.pass(self.body.position);
            let follows_ground = heading[1] != up[1] && self.is_on_ground();
            let step = if follows_ground {
                rest[1] = 0;
                [rest[0].signum(), 0]
            } else {
                self.advance(&mut rest)
            };
            around.pass(self.body.position);
            if step[0] == 0 {
                let slip = if step == up {
                    self.way_round(up, nudge, heading[0])
                } else {
                    (step == down).then(|| self.slip()).flatten()
                };
                if let Some(aside) = slip {
                    self.take([aside, step[1]]);
                    rest[1] -= step[1];
                    nudge -= if step == up { aside.abs() } else { 0 };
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
        // A sub-pixel move has not hit anything yet. Look a pixel ahead, so that contacts do not flicker at low speeds.
        let pressed = || {
            (heading[0] != 0 && self.stride(heading[0], is_ground).is_none()).then(|| self.surface([heading[0], 0]))?
        };
        let above = || {
            self.surface(up)
                .filter(|_| heading[1] != up[1] || self.way_round(up, self.rules.nudge, heading[0]).is_none())
        };
        Surfaces {
            ground: under.filter(|_| is_ground),
            wall: wall.or_else(pressed).or(under.filter(|_| !is_ground)),
            ceiling: ceiling.or_else(above),
            ..Surfaces::default()
        }
    }

    /// The move of one pixel sideways that needs the smallest climb, or `None` if the way is blocked.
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
        let climb = self.least_climb(sideways, self.rules.climb().max(kerb));
        let is_allowed = |&stride: &Point| {
            let there = self.moved(stride);
            // A rise taller than a kerb is climbed only as part of a slope, which continues ahead or behind.
            let is_slope =
                || there.is_blocked([2 * sideways, 0]) || is_grounded && !self.is_blocked([-2 * sideways, down]);
            // It never climbs to a position from which it would slip back.
            (stride[1].abs() <= kerb || is_slope()) && there.slip().is_none_or(|aside| aside * sideways > 0)
        };
        let ducked = || {
            let depths = (1..=if is_grounded { 0 } else { nudge }).map(|depth| down * depth);
            let mut depths = depths.take_while(|&y| self.stays_in_range([0, y]) && !self.is_blocked([0, y]));
            depths.find_map(|y| Some([sideways, y]).filter(|&stride| !self.hits_solid(stride)))
        };
        // A one-way platform that cannot be climbed is entered, unless the body stands on it and would fall through.
        let loses_its_ground = || {
            let is_ground = |it: &Obstacle| self.catchers(self.down()).any(|ground| ground.rank == it.rank);
            !self.moved([sideways, 0]).is_blocked(self.down()) && self.catchers([sideways, 0]).any(is_ground)
        };
        let entered = || (!self.hits_solid([sideways, 0]) && !loses_its_ground()).then_some([sideways, 0]);
        climb.filter(is_allowed).or_else(entered).or_else(ducked)
    }

    /// The move sideways with the least rise, up to `most`, that is not blocked and has room above the body.
    fn least_climb(&self, sideways: i64, most: i64) -> Option<Point> {
        let raised = |height: i64| [0, -self.rules.down * height];
        let has_room = |&by: &Point| self.stays_in_range(by) && !self.hits_solid(by);
        let mut low = (1..=most.min(FEW_HEIGHTS)).map(raised).take_while(has_room).map(|[_, y]| [sideways, y]);
        let stride = low.find(|&stride| !self.is_blocked(stride));
        if stride.is_some() || most <= FEW_HEIGHTS {
            return stride;
        }
        let (body, gathered) = (Raster::from(self.body), &mut Gathered::default());
        let solids = gathered.of(self.obstacles.all().iter().copied().filter(|it| !it.is_one_way));
        let room = first_block(body, raised(most), solids).map_or(most, |block| block.from[1].abs());
        let lowest = first_free(body.moved([sideways, 0]), raised(1), room, solids)?[1].abs();
        let strides = (lowest..=room).map(|height| [sideways, raised(height)[1]]);
        strides.take_while(|&stride| self.stays_in_range(stride)).find(|&stride| !self.is_blocked(stride))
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
}

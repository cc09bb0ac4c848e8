//! A character that walks over pixels.

use super::normal;
use super::obstacles::{Gather, Gathered, Obstacles, gather};
use super::search::BlockedStep;
use super::sweep::first_block;
use crate::geom::{Bounds, Point, difference, saturate, sum, widen};
use crate::shape::Raster;
use crate::{Mask, Placed};

/// A character's position, moved so that it slides along walls, follows slopes and never ends overlapping.
///
/// Gravity and jumping are the game's: pass each step's motion, and stop its fall when there is ground.
/// To put the character somewhere else, make a new `Walker`.
///
/// ```
/// use hitmask::{Mask, Walker};
///
/// let (body, hill) = (Mask::from_fn(1, 1, |_| true)?, Mask::from_fn(20, 20, |[x, y]| x + y >= 20)?);
/// let mut walker = Walker::new([4, 15], 1);
/// let surfaces = walker.walk(&body, [5.0, 0.5], hill.at([0, 0]));
/// assert!(walker.position() == [9, 10] && surfaces.ground.is_some());
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    position: [i32; 2],
    /// Motion of less than a pixel, kept for later steps.
    pub(crate) owed: [f64; 2],
    step_height: i64,
    /// The sign of y toward the ground.
    down: i64,
}

/// What a [`Walker`] touches after a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surfaces {
    /// What it stands on.
    pub ground: Option<Surface>,
    /// What it ran into sideways, or is pressing against, and cannot climb.
    pub wall: Option<Surface>,
    /// What it ran into going up, or has just above it.
    pub ceiling: Option<Surface>,
}

/// A place that a [`Walker`] touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The obstacle's index in the list; 0 if there was only one.
    pub obstacle: usize,
    /// Its world pixel that is touched.
    pub point: [i32; 2],
    /// A unit vector out of the surface along which the body can slide.
    pub normal: [f32; 2],
}

impl Walker {
    /// A character whose mask's top-left corner is at `position`, in a world where y runs down.
    ///
    /// For each pixel that it goes sideways it climbs, or keeps to the ground, by up to `step_height` pixels.
    pub fn new(position: impl Into<[i32; 2]>, step_height: u32) -> Self {
        Self { position: position.into(), owed: [0.0; 2], step_height: step_height.into(), down: 1 }
    }

    /// For a world where y runs up, so that the ground is toward −y.
    #[must_use]
    pub fn with_y_up(self) -> Self {
        Self { down: -1, ..self }
    }

    /// Where the top-left corner of its mask is.
    pub fn position(&self) -> [i32; 2] {
        self.position
    }

    /// The most that it climbs or drops for each pixel sideways.
    pub fn step_height(&self) -> u32 {
        self.step_height as u32
    }

    /// Whether it was made [`with_y_up`](Self::with_y_up).
    pub fn is_y_up(&self) -> bool {
        self.down < 0
    }

    /// The motion of less than a pixel that it has been given and has not made yet.
    pub fn remainder(&self) -> [f32; 2] {
        self.owed.map(|owed| owed as f32)
    }

    /// Frees `body` if it overlaps `obstacle`, and then moves it by `motion`. Fractions of a pixel add up over
    /// calls. A motion that is not finite counts as none.
    pub fn walk(&mut self, body: &Mask, motion: impl Into<[f32; 2]>, obstacle: Placed<'_>) -> Surfaces {
        self.walk_on(body, motion.into(), obstacle)
    }

    fn walk_on(&mut self, body: &Mask, motion: [f32; 2], obstacle: Placed) -> Surfaces {
        self.walk_list(body, motion, &[obstacle], |&obstacle| obstacle)
    }

    /// [`Walker::walk`] among a list of obstacles. `obstacle` gives a [`Placed`], or an `Option` of one.
    pub fn walk_list<'a, 'm, T, P: Into<Option<Placed<'m>>>>(
        &mut self,
        body: &Mask,
        motion: impl Into<[f32; 2]>,
        items: &'a [T],
        obstacle: impl Fn(&'a T) -> P,
    ) -> Surfaces {
        self.walk_among(body, motion.into(), &gather(items, obstacle))
    }

    fn walk_among(&mut self, body: &Mask, motion: [f32; 2], gather: Gather) -> Surfaces {
        let motion = Some(motion).filter(|[x, y]| x.is_finite() && y.is_finite()).unwrap_or_default();
        let stuck = body.at(self.position);
        let body = stuck.moved(stuck.push_out_among(gather, u32::MAX).map_or([0, 0], |push| widen(push.by)));
        let wanted = [0, 1].map(|axis| self.owed[axis] + f64::from(motion[axis]));
        let whole = kept_in_range(body.position, wanted.map(|value| i64::from(value as i32)));
        let climb = self.step_height.saturating_mul(whole[0].abs() + 1).min(1 << 40);
        let (area, gathered) = (
            body.pixel_bounds().swept(Bounds::spanning([0, 0], whole)).grown([1, climb + 1]),
            &mut Gathered::default(),
        );
        let obstacles = gathered.read(gather, area, |_| true);
        let heading = motion.map(|value| i64::from(value > 0.0) - i64::from(value < 0.0));
        let mut walk = Walk { body, obstacles, step_height: self.step_height, down: self.down };
        let surfaces = walk.travel(whole, heading);
        let stopped =
            [surfaces.wall, if wanted[1] * self.down as f64 > 0.0 { surfaces.ground } else { surfaces.ceiling }];
        self.owed = [0, 1].map(|axis| if stopped[axis].is_some() { 0.0 } else { wanted[axis] % 1.0 });
        self.position = saturate(walk.body.position);
        surfaces
    }
}

/// `motion`, cut short at the ends of `i32`.
fn kept_in_range(position: Point, motion: Point) -> Point {
    difference(widen(saturate(sum(position, motion))), position)
}

/// One move of a body that is free, and stays so.
struct Walk<'a> {
    body: Placed<'a>,
    obstacles: Obstacles<'a>,
    step_height: i64,
    down: i64,
}

impl Walk<'_> {
    /// Each turn of the loop uses up a pixel of `rest`, or all of one axis.
    fn travel(&mut self, mut rest: Point, heading: Point) -> Surfaces {
        let (up, mut wall, mut ceiling) = ([0, -self.down], None, None);
        while rest != [0, 0] {
            let follows_ground = heading[1] != up[1] && self.is_blocked([0, self.down]);
            let step = if follows_ground {
                rest[1] = 0;
                [rest[0].signum(), 0]
            } else {
                let block = first_block(self.body.into(), rest, self.obstacles);
                let (free, blocked) = block.map_or((rest, rest), |BlockedStep { from, to, .. }| (from, to));
                (self.body, rest) = (self.body.moved(free), difference(rest, free));
                difference(blocked, free)
            };
            if step[0] == 0 {
                rest[1] = 0;
                ceiling = if step == up { self.surface(up) } else { ceiling };
            } else if let Some(stride) = self.stride(step[0]) {
                (self.body, rest[0]) = (self.body.moved(stride), rest[0] - step[0]);
                if follows_ground
                    && let Some(drop) =
                        first_block(self.body.into(), [0, self.down * (self.step_height + 1)], self.obstacles)
                    && self.stays_in_range(drop.from)
                {
                    self.body = self.body.moved(drop.from);
                }
                rest = kept_in_range(self.body.position, rest);
            } else {
                (wall, rest[0]) = (self.surface(step), 0);
            }
        }
        // A move of less than a pixel has pressed on nothing yet, and contacts should not flicker at slow speeds.
        let pressed =
            || (heading[0] != 0 && self.stride(heading[0]).is_none()).then(|| self.surface([heading[0], 0]))?;
        Surfaces {
            ground: self.surface([0, self.down]),
            wall: wall.or_else(pressed),
            ceiling: ceiling.or_else(|| self.surface(up)),
        }
    }

    /// The move of one pixel sideways with the least climb, if there is one.
    fn stride(&self, sideways: i64) -> Option<Point> {
        let heights = (0..=self.step_height).map(|height| -self.down * height);
        heights
            .take_while(|&y| y == 0 || self.stays_in_range([0, y]) && !self.is_blocked([0, y]))
            .map(|y| [sideways, y])
            .find(|&stride| !self.is_blocked(stride))
    }

    /// Past the ends of `i32`, the position that is reported would not be the one that is free.
    fn stays_in_range(&self, by: Point) -> bool {
        i32::try_from(self.body.position[1] + by[1]).is_ok()
    }

    fn is_blocked(&self, by: Point) -> bool {
        self.obstacles.block(self.body.moved(by).into())
    }

    fn surface(&self, step: Point) -> Option<Surface> {
        let body = Raster::from(self.body.moved(step));
        let blocker = self.obstacles.blocker(body)?;
        let (point, normal) =
            (saturate(body.first_shared(blocker.raster)?), normal::for_mover(body, step, self.obstacles));
        Some(Surface { obstacle: blocker.index, point, normal })
    }
}

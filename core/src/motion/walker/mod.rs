//! A character that walks over pixels.
//!
//! A step has three parts. Moving solids carry and push the body (`platforms`); if it is inside something, it is freed
//! or crushed (`freeing`); and then it makes its own move (`travel`, or `top_down`). `footing` says what can be stood on.

mod footing;
mod freeing;
mod one_way;
mod platforms;
mod probes;
mod surfaces;
mod top_down;
mod travel;

use std::f32::consts::FRAC_PI_2;

pub(crate) use platforms::Platform;
use probes::Probes;
pub use surfaces::{Surface, Surfaces};
use travel::{Rules, Walk};

use super::obstacles::{Gather, Gathered, gather};
use crate::geom::{Bounds, Point, difference, saturate, sum, widen};
use crate::{Mask, Placed};

/// A character's position, moved so that it slides along walls, follows slopes and never ends overlapping.
///
/// Gravity and jumping are the game's: pass each step's motion, and stop its fall when there is ground. In a
/// [`World`](crate::World), [`walk`](crate::World::walk) adds moving and one-way platforms.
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
#[doc(alias("CharacterBody2D", "KinematicCharacterController", "move_and_slide"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    position: [i32; 2],
    /// Motion of less than a pixel, kept for later steps.
    pub(crate) owed: [f64; 2],
    step_height: u32,
    /// At most a quarter turn, which is no limit.
    max_slope: f32,
    max_push: u32,
    corner_nudge: u32,
    is_y_up: bool,
    is_top_down: bool,
    steps_in_air: bool,
    pub(crate) is_dropping: bool,
    /// While it is crushed, the signs of the push that did it; zeros if nothing pushed.
    pub(crate) crushed_toward: Option<[i8; 2]>,
}

/// What a walker is among.
pub(crate) trait Surroundings {
    /// Calls `work` once, with the obstacles where they are now, and those of them that moved in this frame. Both have
    /// at least what meets `area`, or met it on the way.
    fn near(&self, area: Bounds, work: &mut dyn FnMut(Gather, &[Platform]));

    /// Whether freeing must keep the body on its own side of everything, which a world's does.
    fn keeps_sides(&self) -> bool;
}

struct List<'g, 'a>(Gather<'g, 'a>);

impl Surroundings for List<'_, '_> {
    fn near(&self, _: Bounds, work: &mut dyn FnMut(Gather, &[Platform])) {
        work(self.0, &[]);
    }

    fn keeps_sides(&self) -> bool {
        false
    }
}

impl Walker {
    /// A character whose mask's top-left corner is at `position`, in a world where y runs down.
    ///
    /// For each pixel that it goes sideways it climbs, or keeps to the ground, by up to `step_height` pixels.
    pub fn new(position: impl Into<[i32; 2]>, step_height: u32) -> Self {
        Self {
            position: position.into(),
            owed: [0.0; 2],
            step_height,
            max_slope: FRAC_PI_2,
            max_push: u32::MAX,
            corner_nudge: 0,
            is_y_up: false,
            is_top_down: false,
            steps_in_air: true,
            is_dropping: false,
            crushed_toward: None,
        }
    }

    /// For a world where y runs up, so that the ground is toward −y.
    #[must_use]
    pub fn with_y_up(self) -> Self {
        Self { is_y_up: true, ..self }
    }

    /// Makes steeper ground a wall: it is not climbed or stood on, and is slid down. Gentler slopes are climbed whatever
    /// the step height, which is then for kerbs and stairs. A quarter turn or more, or NaN, is no limit.
    #[doc(alias = "floor_max_angle")]
    #[must_use]
    pub fn with_max_slope(self, radians: f32) -> Self {
        Self { max_slope: if radians < FRAC_PI_2 { radians.max(0.0) } else { FRAC_PI_2 }, ..self }
    }

    /// How far it may be moved to free it from a solid; past that it is crushed. By default there is no limit. It does
    /// not limit moving platforms.
    #[must_use]
    pub fn with_max_push(self, pixels: u32) -> Self {
        Self { max_push: pixels, ..self }
    }

    /// Lets it slip round a corner that it clips by up to this much, which counts as at most 64: a ceiling's in a jump,
    /// a ledge's in the air, and a bump that sticks out of a wall no farther. It is never nudged off a ledge.
    #[doc(alias = "corner_correction")]
    #[must_use]
    pub fn with_corner_nudge(self, pixels: u32) -> Self {
        Self { corner_nudge: pixels, ..self }
    }

    /// Lets it step up only from the ground, so that it cannot warp on to a ledge that a jump fell short of.
    #[must_use]
    pub fn with_grounded_steps(self) -> Self {
        Self { steps_in_air: false, ..self }
    }

    /// For a game seen from above. There is no ground or ceiling: on every side it slides along slanted walls, by up to
    /// the step height for each pixel forward. One-way colliders do not stop it.
    #[must_use]
    pub fn top_down(self) -> Self {
        Self { is_top_down: true, ..self }
    }

    /// Where the top-left corner of its mask is.
    pub fn position(&self) -> [i32; 2] {
        self.position
    }

    /// Puts it somewhere else, with no part of a pixel owed. The next walk frees it if it is inside something.
    pub fn set_position(&mut self, position: impl Into<[i32; 2]>) {
        (self.position, self.owed, self.crushed_toward) = (position.into(), [0.0; 2], None);
    }

    /// Makes the next walk drop through the one-way platforms that it stands on, if it stands on nothing else.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// The most that it climbs or drops for each pixel sideways.
    pub fn step_height(&self) -> u32 {
        self.step_height
    }

    /// The steepest ground that it stands on, in radians; a quarter turn if there is no limit.
    pub fn max_slope(&self) -> f32 {
        self.max_slope
    }

    /// How far it may be moved to free it.
    pub fn max_push(&self) -> u32 {
        self.max_push
    }

    /// How far it slips round a corner.
    pub fn corner_nudge(&self) -> u32 {
        self.corner_nudge
    }

    /// Whether it was made [`with_y_up`](Self::with_y_up).
    pub fn is_y_up(&self) -> bool {
        self.is_y_up
    }

    /// Whether it was made [`top_down`](Self::top_down).
    pub fn is_top_down(&self) -> bool {
        self.is_top_down
    }

    /// Whether it was made [`with_grounded_steps`](Self::with_grounded_steps).
    pub fn has_grounded_steps(&self) -> bool {
        !self.steps_in_air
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
        self.walk_among(body, motion.into(), &List(&gather(items, obstacle)))
    }

    pub(crate) fn walk_among(&mut self, mask: &Mask, motion: [f32; 2], around: &dyn Surroundings) -> Surfaces {
        let motion = Some(motion).filter(|[x, y]| x.is_finite() && y.is_finite()).unwrap_or_default();
        let (rules, start) = (Rules::of(self), mask.at(self.position));
        // Nearly always nothing has moved it and it is free, and then one look round is enough.
        if let Some(surfaces) = self.make_own_move(start, motion, rules, around, Start::IfUndisturbed) {
            return surfaces;
        }
        let (mut body, squeezed_toward) = platforms::ride(start, rules, around);
        self.crushed_toward = squeezed_toward.or(self.crushed_toward.filter(|_| around.keeps_sides()));
        if self.crushed_toward.is_none() {
            match freeing::escape(body, self.max_push, around) {
                Some(by) => body = body.moved(by),
                None => self.crushed_toward = Some([0, 0]),
            }
        }
        let mut surfaces = self.make_own_move(body, motion, rules, around, Start::Anyhow).unwrap_or_default();
        surfaces.crushed |= squeezed_toward.is_some();
        Surfaces { pushed: saturate(difference(body.position, start.position)), ..surfaces }
    }

    fn make_own_move(
        &mut self,
        body: Placed,
        motion: [f32; 2],
        rules: Rules,
        around: &dyn Surroundings,
        start: Start,
    ) -> Option<Surfaces> {
        let wanted = [0, 1].map(|axis| self.owed[axis] + f64::from(motion[axis]));
        let whole = kept_in_range(body.position, wanted.map(|value| i64::from(value as i32)));
        let (area, mut outcome) = (rules.reach(body.pixel_bounds(), whole), None);
        around.near(area.grown([super::normal::RADIUS + 1; 2]), &mut |gather, platforms| {
            let (gathered, probes) = (&mut Gathered::default(), Probes::around(body.position));
            let mut walk = Walk::new(body, gathered.read(gather, area, |_| true), rules).remembering(&probes);
            let is_stuck = walk.hits_solid([0, 0]);
            if start == Start::IfUndisturbed && (is_stuck || platforms.iter().any(|it| it.touches(body, rules))) {
                return;
            }
            let toward = self.crushed_toward.unwrap_or_default().map(i64::from);
            let rest = if is_stuck { walk.wriggle(whole, toward) } else { Some(whole) };
            let surfaces = match rest {
                None => Surfaces { crushed: true, ..Surfaces::default() },
                Some(rest) if self.is_top_down => walk.slide(rest, motion),
                Some(rest) => {
                    if self.is_dropping {
                        walk.drop_through();
                    }
                    walk.travel(rest, motion.map(sign))
                }
            };
            outcome = Some((walk.body.position, walk.stopped, surfaces));
        });
        let (position, stopped, surfaces) = outcome?;
        let is_down = wanted[1] * rules.down as f64 > 0.0;
        let stopped = match self.is_top_down {
            true => stopped,
            false => [surfaces.wall, if is_down { surfaces.ground } else { surfaces.ceiling }].map(|it| it.is_some()),
        };
        self.owed = [0, 1].map(|axis| if stopped[axis] { 0.0 } else { wanted[axis] % 1.0 });
        (self.position, self.is_dropping) = (saturate(position), false);
        self.crushed_toward = self.crushed_toward.filter(|_| surfaces.crushed);
        Some(surfaces)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    IfUndisturbed,
    Anyhow,
}

/// Unlike `signum`, it is 0 for 0.
fn sign(value: f32) -> i64 {
    i64::from(value > 0.0) - i64::from(value < 0.0)
}

/// `motion`, cut short at the ends of `i32`.
fn kept_in_range(position: Point, motion: Point) -> Point {
    let kept = difference(widen(saturate(sum(position, motion))), position);
    // A body that has been freed past an end is not pulled back.
    [0, 1].map(|axis| kept[axis].clamp(motion[axis].min(0), motion[axis].max(0)))
}

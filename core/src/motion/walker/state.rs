//! A walker's position and options.

use std::f32::consts::FRAC_PI_2;

use super::Stance;
use super::slope::Slope;

/// A kinematic character controller. It holds a character's position, and moves it so that it slides along walls and
/// follows slopes. The character never ends a move inside a solid unless it is [`crushed`](crate::Surfaces::crushed).
///
/// Gravity and jumping are up to your game: pass in the motion for each frame, and reset the fall speed when the result
/// has [`ground`](crate::Surfaces::ground). For moving and one-way platforms, give it to a collider with
/// [`Collider::with_walker`](crate::Collider::with_walker).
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
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub(super) position: [i32; 2],
    /// Motion of less than a pixel, kept for later steps.
    pub(crate) owed: [f64; 2],
    pub(super) step_height: u32,
    /// In radians, at most π/2, which means no limit.
    max_slope: f32,
    /// The same limit, worked out once.
    pub(super) slope: Option<Slope>,
    pub(super) max_push: u32,
    pub(super) corner_nudge: u32,
    pub(crate) is_y_up: bool,
    pub(super) is_top_down: bool,
    pub(super) steps_in_air: bool,
    pub(crate) is_dropping: bool,
    /// While it is crushed, the signs of the push that crushed it, or zeros if nothing pushed it.
    pub(crate) crushed_toward: Option<[i8; 2]>,
    /// How it stood after its last walk.
    pub(crate) stance: Option<Stance>,
}

impl Walker {
    /// Creates a walker with the top-left corner of its mask at `position`, for a world in which y points down.
    ///
    /// For each pixel that it moves sideways, it can step up, or down to stay on the ground, by `step_height` pixels.
    /// A height of more than 65,536 counts as that.
    pub fn new(position: impl Into<[i32; 2]>, step_height: u32) -> Self {
        Self {
            position: position.into(),
            owed: [0.0; 2],
            step_height,
            max_slope: FRAC_PI_2,
            slope: None,
            max_push: u32::MAX,
            corner_nudge: 0,
            is_y_up: false,
            is_top_down: false,
            steps_in_air: true,
            is_dropping: false,
            crushed_toward: None,
            stance: None,
        }
    }

    /// Sets it up for a world in which y points up, so that the ground is toward −y.
    #[must_use]
    pub fn with_y_up(self) -> Self {
        Self { is_y_up: true, ..self }
    }

    /// Sets the steepest slope that it can climb or stand on. It treats steeper ground as a wall, and slides down it.
    /// It climbs gentler slopes whatever the step height, which then applies only to kerbs and stairs. An angle of π/2
    /// or more, or NaN, means no limit.
    #[doc(alias = "floor_max_angle")]
    #[must_use]
    pub fn with_max_slope(self, radians: f32) -> Self {
        let limit = (radians < FRAC_PI_2).then_some(radians.max(0.0));
        Self { max_slope: limit.unwrap_or(FRAC_PI_2), slope: limit.map(Slope::new), ..self }
    }

    /// Sets how far it may be pushed to get it out of a solid. If that is not enough, it is crushed. The default is
    /// the most that is allowed, 4,096 px. This does not limit how far moving platforms carry or push it.
    #[must_use]
    pub fn with_max_push(self, pixels: u32) -> Self {
        Self { max_push: pixels, ..self }
    }

    /// Turns on corner correction: the walker is nudged around a corner that it clips by up to `pixels` (at most 64).
    /// This applies to a ceiling's corner during a jump, a ledge's corner in the air, and a bump that sticks out of a
    /// wall by no more than `pixels`. It is never nudged off a ledge.
    #[doc(alias = "corner_correction")]
    #[must_use]
    pub fn with_corner_nudge(self, pixels: u32) -> Self {
        Self { corner_nudge: pixels, ..self }
    }

    /// Lets it step up only while on the ground, so that a jump that falls just short of a ledge does not snap on to
    /// it.
    #[must_use]
    pub fn with_grounded_steps(self) -> Self {
        Self { steps_in_air: false, ..self }
    }

    /// Sets it up for a top-down game, which has no ground or ceiling. It slides along slanted walls in every
    /// direction, moving aside by up to the step height for each pixel forward. One-way colliders do not stop it.
    #[must_use]
    pub fn top_down(self) -> Self {
        Self { is_top_down: true, ..self }
    }

    /// The position of the top-left corner of its mask.
    pub fn position(&self) -> [i32; 2] {
        self.position
    }

    /// Teleports it, and clears its [`remainder`](Self::remainder). If it is now inside a solid, the next walk frees
    /// it.
    pub fn set_position(&mut self, position: impl Into<[i32; 2]>) {
        (self.position, self.owed, self.crushed_toward, self.stance) = (position.into(), [0.0; 2], None, None);
    }

    /// The same walker with only its position changed.
    pub(crate) fn placed_at(self, position: [i32; 2]) -> Self {
        Self { position, ..self }
    }

    pub(crate) fn with_options_of(self, other: Self) -> Self {
        let Self { position, owed, is_dropping, crushed_toward, stance, .. } = self;
        let stance = stance.filter(|_| (self.is_y_up, self.is_top_down) == (other.is_y_up, other.is_top_down));
        Self { position, owed, is_dropping, crushed_toward, stance, ..other }
    }

    /// Makes the next walk drop through the one-way platforms that it stands on, if it stands on nothing else.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// The most that it climbs or drops for each pixel sideways.
    pub fn step_height(&self) -> u32 {
        self.step_height
    }

    /// The steepest slope that it can stand on, in radians, or π/2 if there is no limit.
    pub fn max_slope(&self) -> f32 {
        self.max_slope
    }

    /// The farthest that it may be pushed to get it out of a solid. See [`with_max_push`](Self::with_max_push).
    pub fn max_push(&self) -> u32 {
        self.max_push
    }

    /// The farthest that it is nudged around a corner. See [`with_corner_nudge`](Self::with_corner_nudge).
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

    /// The sub-pixel motion left over from earlier walks, which is added to the next one.
    pub fn remainder(&self) -> [f32; 2] {
        self.owed.map(|owed| owed as f32)
    }
}

/// Walkers are equal when they have the same position, options and pending motion, whatever they last stood on.
impl PartialEq for Walker {
    fn eq(&self, other: &Self) -> bool {
        let options = |it: &Self| {
            (it.step_height, it.max_slope, it.max_push, it.corner_nudge, it.is_y_up, it.is_top_down, it.steps_in_air)
        };
        let state = |it: &Self| (it.position, it.owed, it.is_dropping, it.crushed_toward);
        (options(self), state(self)) == (options(other), state(other))
    }
}

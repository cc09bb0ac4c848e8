//! A walker's options, in the form that the algorithms use.

use super::Walker;
use super::slope::{PROFILE_REACH, Slope};
use crate::geom::{Bounds, Point};

const MAX_NUDGE: u32 = 64;

/// The height of the tallest mask.
const MAX_STEP_HEIGHT: u32 = 1 << 16;

/// No more of the step height than this is used to keep the ground, or to turn aside along a wall.
const LONGEST_STEP: i64 = 256;

/// Seen from above, a wall is followed for this many steps forward, or this far in all, to learn which way it runs.
pub(super) const WALL_STEPS: usize = 12;
pub(super) const WALL_LENGTH: i64 = 64;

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
    /// Whether its own motion in this step is upward.
    pub(super) is_rising: bool,
    pub(super) max_push: i64,
}

impl Rules {
    pub(super) fn of(walker: &Walker, motion: [f32; 2]) -> Self {
        Self {
            down: if walker.is_y_up { -1 } else { 1 },
            step_height: walker.step_height.min(MAX_STEP_HEIGHT).into(),
            slope: walker.slope,
            nudge: walker.corner_nudge.min(MAX_NUDGE).into(),
            steps_in_air: walker.steps_in_air,
            is_top_down: walker.is_top_down,
            is_crushed: walker.crushed_toward.is_some(),
            is_rising: if walker.is_y_up { motion[1] > 0.0 } else { motion[1] < 0.0 },
            max_push: walker.max_push.into(),
        }
    }

    /// The most that one pixel sideways can raise or lower the body on the ground.
    pub(super) fn climb(self) -> i64 {
        self.step_height.max(self.slope.map_or(0, |slope| slope.riser))
    }

    /// The step height, as far as it is used to keep the ground.
    pub(super) fn seating_step(self) -> i64 {
        self.step_height.min(LONGEST_STEP)
    }

    /// Seen from above, how far a wall may turn one step aside.
    pub(super) fn deflection(self) -> i64 {
        self.step_height.max(self.nudge).min(LONGEST_STEP)
    }

    /// A bounding box of everything that a body in `bounds` can touch or test as it moves by `motion`.
    pub(super) fn reach(self, bounds: Bounds, motion: Point) -> Bounds {
        if self.is_top_down {
            let looked = (WALL_STEPS as i64 * (self.deflection() + 1)).min(WALL_LENGTH + 2 * self.deflection());
            return bounds.grown([(motion[0].abs() + motion[1].abs() + 3).min(FAR) + looked; 2]);
        }
        let climb = self.climb().max(self.nudge);
        let slip = self.nudge.max(self.slope.map_or(0, |slope| slope.tread));
        let aside =
            [(slip, motion[1]), (climb, motion[0])].map(|(each, steps)| each.saturating_mul(steps.abs() + 2).min(FAR));
        let looked = if self.slope.is_some() || self.nudge > 0 { PROFILE_REACH } else { [3, 2] };
        bounds.swept(Bounds::spanning([0, 0], motion)).grown(aside).grown(looked)
    }
}

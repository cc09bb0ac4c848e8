//! A walker's options, in the form that the algorithms use.

use std::f32::consts::FRAC_PI_2;

use super::Walker;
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
            slope: (walker.max_slope < FRAC_PI_2).then(|| Slope::new(walker.max_slope)),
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

/// How many columns of the ground's profile are read on each side: enough to detect a slope a few degrees too steep.
pub(super) const COLUMNS: i64 = 16;

/// A taller riser is a wall, and ends the profile. So does rising by this much in all.
pub(super) const TALLEST: i64 = 64;

/// Treads up to this long can be part of any slope, since enlarged or rough art has them.
const SHORT_TREAD: i64 = 2;
const LONGEST_TREAD: i64 = 16;

/// How far from the body the profile looks.
const PROFILE_REACH: Point = [COLUMNS + 2 * LONGEST_TREAD + 2, 2 * TALLEST + 2];

/// The steepest ground that can be stood on.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub gradient: f64,
    /// The tallest riser that such a slope has. `tread` is the longest tread that a steeper slope has.
    pub riser: i64,
    pub tread: i64,
}

impl Slope {
    pub fn new(radians: f32) -> Self {
        // An `f32` cannot represent 45° exactly, and a gradient of 1 should be just within that limit.
        let gradient = libm::tan(radians.into()) * (1.0 - 1e-6);
        let tread = (gradient.recip().ceil() as i64).clamp(SHORT_TREAD, LONGEST_TREAD);
        Self { gradient, riser: (gradient.ceil() as i64).min(TALLEST), tread }
    }

    /// Whether `rise` over `columns` is more than any slope within the limit could give, however it falls on the
    /// pixels.
    pub fn is_exceeded(self, columns: i64, rise: i64) -> bool {
        rise as f64 > (columns as f64 * self.gradient).ceil()
    }
}

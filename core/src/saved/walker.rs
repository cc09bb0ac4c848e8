//! Saves walkers, including the fraction of a pixel that they have yet to move.

use serde::{Deserialize, Serialize};

use super::exact::{Exact, Pair, exact, plain};
use super::{Refusal, saved_as};
use crate::Walker;
use crate::motion::walker::Stance;

/// The height of the tallest mask.
const MAX_SOLE: u32 = 1 << 16;

saved_as!(Walker, SavedWalker);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedWalker {
    V1 {
        position: [i32; 2],
        remainder: Pair<f64>,
        step_height: u32,
        y_up: bool,
    },
    V2 {
        position: [i32; 2],
        remainder: Pair<f64>,
        step_height: u32,
        y_up: bool,
        options: Options,
        dropping: bool,
        crushed_toward: Option<[i8; 2]>,
    },
    V3 {
        position: [i32; 2],
        remainder: Pair<f64>,
        step_height: u32,
        y_up: bool,
        options: Options,
        dropping: bool,
        crushed_toward: Option<[i8; 2]>,
        stance: Option<SavedStance>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedStance {
    sole: i32,
    foothold: Option<[i32; 2]>,
    passing: Option<i32>,
    drift: Pair,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    max_slope: Exact<f32>,
    max_push: u32,
    corner_nudge: u32,
    grounded_steps: bool,
    top_down: bool,
}

impl SavedWalker {
    fn of(walker: &Walker) -> Self {
        Self::V3 {
            position: walker.position(),
            remainder: exact(walker.owed),
            step_height: walker.step_height(),
            y_up: walker.is_y_up(),
            options: Options {
                max_slope: Exact(walker.max_slope()),
                max_push: walker.max_push(),
                corner_nudge: walker.corner_nudge(),
                grounded_steps: walker.has_grounded_steps(),
                top_down: walker.is_top_down(),
            },
            dropping: walker.is_dropping,
            crushed_toward: walker.crushed_toward,
            stance: walker.stance.map(|Stance { sole, foothold, passing, drift }| SavedStance {
                sole,
                foothold,
                passing,
                drift: exact(drift),
            }),
        }
    }

    fn load(self) -> Result<Walker, Refusal> {
        let (Self::V1 { position, remainder, step_height, y_up }
        | Self::V2 { position, remainder, step_height, y_up, .. }
        | Self::V3 { position, remainder, step_height, y_up, .. }) = self;
        let mut walker = Walker::new(position, step_height);
        if let Self::V3 { stance: Some(SavedStance { sole, foothold, passing, drift }), .. } = self {
            if sole.unsigned_abs() > MAX_SOLE {
                return Err(format!("its sole is {sole}, and the limit is ±{MAX_SOLE}").into());
            }
            if !drift.iter().all(|drift| drift.0.abs() <= 2.0 * MAX_SOLE as f32) {
                return Err(format!("its drift is {:?}, which is farther than any body is wide", plain(drift)).into());
            }
            walker.stance = Some(Stance { sole, foothold, passing, drift: plain(drift) });
        }
        if let Self::V2 { options, dropping, crushed_toward, .. } | Self::V3 { options, dropping, crushed_toward, .. } =
            self
        {
            walker = walker
                .with_max_slope(options.max_slope.0)
                .with_max_push(options.max_push)
                .with_corner_nudge(options.corner_nudge);
            walker = if options.grounded_steps { walker.with_grounded_steps() } else { walker };
            walker = if options.top_down { walker.top_down() } else { walker };
            (walker.is_dropping, walker.crushed_toward) = (dropping, crushed_toward);
        }
        walker.owed = plain(remainder);
        if !walker.owed.iter().all(|owed| owed.abs() < 1.0) {
            return Err(format!("its remainder is {:?}, but must be less than a pixel", walker.owed).into());
        }
        Ok(if y_up { walker.with_y_up() } else { walker })
    }
}

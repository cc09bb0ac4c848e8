//! Walkers, with the part of a pixel that they have yet to move.

use serde::{Deserialize, Serialize};

use super::exact::{Pair, exact, plain};
use super::{Refusal, saved_as};
use crate::Walker;

saved_as!(Walker, SavedWalker);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedWalker {
    V1 { position: [i32; 2], remainder: Pair<f64>, step_height: u32, y_up: bool },
}

impl SavedWalker {
    fn of(walker: &Walker) -> Self {
        Self::V1 {
            position: walker.position(),
            remainder: exact(walker.owed),
            step_height: walker.step_height(),
            y_up: walker.is_y_up(),
        }
    }

    fn load(self) -> Result<Walker, Refusal> {
        let Self::V1 { position, remainder, step_height, y_up } = self;
        let mut walker = Walker::new(position, step_height);
        walker.owed = plain(remainder);
        if !walker.owed.iter().all(|owed| owed.abs() < 1.0) {
            return Err(format!("its remainder is {:?}, but must be less than a pixel", walker.owed).into());
        }
        Ok(if y_up { walker.with_y_up() } else { walker })
    }
}

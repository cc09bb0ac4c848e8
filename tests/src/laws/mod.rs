//! The laws of motion, each as one random trial that panics if the law is broken.
//!
//! The oracle places real shapes, as a game would, and asks `overlaps`. It shares no rounding with the library.

mod actor;
mod casts;
mod walks;

use fastrand::Rng;

pub use actor::{Actor, add, dot, is_free};
pub use casts::*;
pub use walks::*;

pub const ALL: [fn(&mut Rng); 12] = [
    a_cast_is_safe,
    a_sweep_is_a_cast,
    a_sweep_strikes_again_after_leaving,
    a_contact_frees,
    a_normal_opposes,
    what_stops_can_leave,
    no_seams,
    a_rider_stays,
    a_body_may_change,
    a_one_way_tile_is_a_ledge,
    no_free_speed,
    a_bystander_stays,
];

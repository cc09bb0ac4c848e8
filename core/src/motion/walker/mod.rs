//! The character controller, [`Walker`].
//!
//! A step (`step`) has three phases. First, moving solids carry and push the body (`platforms`). Next, if it is inside
//! a solid, it is pushed out or crushed (`freeing`). Last, it makes its own move (`travel` for a side view, or
//! `top_down`). `footing` decides what it can stand on.

mod bystander;
mod footing;
mod freeing;
mod one_way;
mod platforms;
mod probes;
mod rules;
mod seating;
mod slope;
mod stance;
mod state;
mod step;
mod surfaces;
mod surroundings;
mod top_down;
mod travel;
mod walk;

pub(crate) use stance::Stance;
pub use state::Walker;
pub use surfaces::{Surface, Surfaces};
pub(crate) use surroundings::{Platform, Surroundings};

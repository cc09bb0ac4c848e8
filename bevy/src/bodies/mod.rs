//! Bodies, which the plugin moves: characters that walk, and things that bounce.

mod bouncer;
mod carrier;
mod settings;
mod step;
mod surfaces;
mod walker;

pub use bouncer::Bouncer;
pub(crate) use step::step;
pub use surfaces::{Surface, Surfaces};
pub use walker::Walker;

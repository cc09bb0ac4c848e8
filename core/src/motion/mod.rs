//! Motion on pixels: rays, casts, contacts, push-out and walking.

pub(crate) mod cast;
pub(crate) mod contact;
mod face;
mod line;
mod normal;
pub(crate) mod obstacles;
mod push;
pub(crate) mod ray;
mod search;
mod sweep;
mod track;
pub(crate) mod walker;

pub use push::Push;
pub use ray::RayHit;
pub use sweep::Impact;
pub use walker::{Surface, Surfaces, Walker};

//! Motion on pixels: rays, sweeps, push-out and walking.

mod line;
mod normal;
mod obstacles;
mod push;
mod ray;
mod search;
mod sweep;
mod track;
mod walker;

pub use push::Push;
pub use ray::RayHit;
pub use sweep::Impact;
pub use walker::{Surface, Surfaces, Walker};

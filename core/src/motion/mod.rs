//! Queries on moving shapes: ray casts, shape casts, contacts, push-out and the character controller.
//!
//! A cast passes through these files, from the top down.
//!
//! | File | Job |
//! |---|---|
//! | `cast` | The public call |
//! | `shape/moves` | The real placements at the start and the end of the move |
//! | `strikes` | Chooses between geometry and pixels, checks the stop against the real shape, and makes the [`Strike`](crate::Strike) |
//! | `figure/cast` | Between two geometric shapes, the exact time of impact. It finds nearby edges with `polygon/probe` |
//! | `sweep`, `ray` | On pixels, the two things that can follow a line: a shape, or a single point |
//! | `shape/approach` | The part of the line that is near a mask's pixels |
//! | `shape/cache` | Keeps the pixels of a circle or a rotated sprite, which one cast reads several times |
//! | `search` | The first blocked step along the line. It skips the stretches that are clear |
//! | `line` | Which pixels the line passes through |
//! | `track` | The inner loop, which tests 16 steps against one patch of the obstacle |
//! | `normal`, `face` | The direction of the surface that was hit |
//! | `facing` | The normal that the hit reports, which opposes the motion |

pub(crate) mod cast;
pub(crate) mod contact;
mod face;
pub(crate) mod facing;
mod lens;
mod line;
mod normal;
pub(crate) mod obstacles;
pub(crate) mod push;
pub(crate) mod ray;
mod search;
mod separate;
mod shorthands;
pub(crate) mod strikes;
mod sweep;
mod track;
pub(crate) mod walker;

pub use push::Push;
pub use ray::RayHit;
pub use sweep::Impact;
pub use walker::{Surface, Surfaces, Walker};

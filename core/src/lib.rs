//! Exact 2D collision for games.
#![warn(missing_docs)]

mod batch;
mod bounds;
mod error;
mod mask;
mod motion;
mod outline;
mod polygon;
mod rect;
mod shape;
#[allow(unsafe_code)]
mod simd;

pub use batch::{HitMap, Hits, PairFinder};
pub use error::Error;
pub use mask::{Grid, Mask, Pixels, Region, Solid};
pub use motion::{Impact, Push, RayHit, Surface, Surfaces, Walker};
pub use polygon::{Arena, Circle, Contact, Edge, Polygon, Slide, Strike, Wall};
pub use rect::Rect;
pub use shape::{Baked, Placed, Pose, Posed, Shape, snap};
pub use simd::Backend;

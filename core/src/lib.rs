//! Exact 2D collision for games.
#![warn(missing_docs)]

mod batch;
mod bounds;
mod error;
mod mask;
mod polygon;
mod shape;
#[allow(unsafe_code)]
mod simd;

pub use batch::{HitMap, Hits};
pub use error::Error;
pub use mask::{Mask, Solid};
pub use polygon::{Arena, Circle, Contact, Edge, Polygon, Slide, Strike, Wall};
pub use shape::{Placed, Shape};
pub use simd::Backend;

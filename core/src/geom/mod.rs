//! Boxes, points and conversions, which every other module speaks in.

mod bounds;
mod point;
mod rect;

pub(crate) use bounds::{Bounds, Coverage};
pub(crate) use point::{
    Point, WORLD, difference, nearest_whole, pixel_at, pixel_center, pixel_corner, precise, rounded, saturate, sum,
    widen,
};
pub use rect::Rect;

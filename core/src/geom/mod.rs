//! Boxes, points and conversions, which every other module speaks in.

mod bounds;
mod octagon;
mod point;
mod rect;
mod turn;

pub(crate) use bounds::{Bounds, Coverage};
pub(crate) use octagon::Octagon;
pub(crate) use point::{
    Point, WORLD, difference, nearest_and_value, nearest_whole, pixel_at, pixel_center, pixel_corner, precise, rounded,
    saturate, sum, widen,
};
pub use rect::Rect;
pub(crate) use turn::turned_x_axis;

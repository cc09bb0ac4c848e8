//! Points, boxes, simple shapes and the results of queries: the values that every other module works with.

mod bounds;
mod capsule;
mod circle;
mod extent;
mod hit;
mod octagon;
mod point;
mod rect;
mod segment;
mod turn;

pub(crate) use bounds::{Bounds, Coverage};
pub use capsule::Capsule;
pub use circle::Circle;
pub(crate) use extent::{Extent, round_down};
pub use hit::{Contact, Strike};
pub(crate) use octagon::Octagon;
pub(crate) use point::{
    Point, WORLD, clamped, difference, nearest_and_value, nearest_whole, pixel_at, pixel_center, pixel_corner, precise,
    rounded, saturate, sum, widen,
};
pub use rect::Rect;
pub(crate) use segment::{Foot, Segment};
pub(crate) use turn::turned_x_axis;

/// Within this many pixels of the origin, adding in `f32` rounds by a small part of a pixel.
pub(crate) const MAX_EXACT: i64 = 1 << 20;

//! Things with a place in the world, and how two of them meet.

mod baked;
pub(crate) mod meet;
mod morphology;
pub(crate) mod offsets;
mod paint;
mod paths;
mod placed;
mod pose;
mod posed;
mod queries;
mod shared;
mod warp;

use glam::DVec2;

pub use baked::Baked;
pub use placed::Placed;
pub use pose::{Pose, snap};
pub use posed::Posed;

use self::warp::Warp;
use crate::bitmap::tile::Tile;
use crate::geom::{Bounds, Coverage, Point};
use crate::simd::Simd;
use crate::{Circle, Polygon};

/// Whatever has a place in the world: a [`Placed`] or [`Posed`] mask, a [`Circle`], a `&`[`Polygon`], or an
/// `Option` of one.
///
/// A sprite meets a circle or a polygon when the centre of one of its solid world pixels lies in it.
///
/// `None` hits nothing, which suits a dead entity or an empty tile. The trait is sealed.
pub trait Shape: Sealed {}

/// What a shape is. Every caller inlines [`Sealed::form`], so matching on this costs nothing at run time.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    Nothing,
    Placed(Placed<'a>),
    Warped(&'a Warp<'a>),
    Circle(Circle),
    Polygon(&'a Polygon),
}

impl Form<'_> {
    /// A box round the shape's world pixels.
    #[inline(always)]
    pub(crate) fn bounds(self) -> Bounds {
        match self {
            Self::Nothing => Bounds::EMPTY,
            Self::Placed(placed) => placed.bounds(),
            Self::Warped(warp) => warp.bounds(),
            Self::Circle(circle) => paths::circle_bounds(circle),
            Self::Polygon(polygon) => Bounds::touched_by(polygon.extent().corners()),
        }
    }

    /// The least and greatest corners of a box, borders included, round the points at which the shape can meet
    /// another: a sprite's pixel centres, or all of a circle or polygon. They are reversed if there are none.
    pub(crate) fn real_box(self) -> [DVec2; 2] {
        // Far more than the exact tests' rounding, and far less than a step of `f32`.
        let padded = |[min, max]: [DVec2; 2]| {
            let spare = min.abs().max(max.abs()) * 1e-12;
            [min - spare, max + spare]
        };
        match self {
            Self::Circle(circle) => {
                let (center, radius) = (DVec2::from(circle.center().map(f64::from)), f64::from(circle.radius()));
                padded([center - radius, center + radius])
            }
            Self::Polygon(polygon) => padded(polygon.extent().corners()),
            Self::Nothing | Self::Placed(_) | Self::Warped(_) => {
                let Bounds { left, right, top, bottom } = self.bounds();
                [DVec2::new(left as f64, top as f64) + 0.5, DVec2::new(right as f64, bottom as f64) - 0.5]
            }
        }
    }

    /// Roughly what it takes to make the shape and test its box, for deciding whether threads will pay.
    #[inline(always)]
    pub(crate) fn nanoseconds_to_place(self) -> u64 {
        if matches!(self, Self::Warped(_)) { 30 } else { 1 }
    }

    /// How much of `area`, which is inside the bounds, is the shape's.
    #[inline(always)]
    fn coverage<S: Simd>(self, area: Bounds) -> Coverage {
        match self {
            Self::Nothing => Coverage::Clear,
            Self::Placed(placed) => placed.coverage::<S>(area),
            Self::Warped(warp) => warp.coverage::<S::Words>(area),
            Self::Circle(circle) => paths::circle_coverage(circle, area),
            Self::Polygon(polygon) => paths::polygon_coverage(polygon, area),
        }
    }

    /// Clears the bits of the tile at `corner` whose pixels are not the shape's.
    #[inline(always)]
    fn clip<S: Simd>(self, corner: Point, tile: &mut Tile) {
        match self {
            Self::Nothing => tile.fill(0),
            Self::Placed(placed) => placed.clip::<S>(corner, tile),
            Self::Warped(warp) => warp.clip::<S>(corner, tile),
            Self::Circle(circle) => paths::clip_to_circle(circle, corner, tile),
            Self::Polygon(polygon) => paths::clip_to_polygon(polygon, corner, tile),
        }
    }
}

pub trait Sealed: Copy + Send + Sync {
    #[doc(hidden)]
    fn form(&self) -> Form<'_>;
}

impl<S: Shape> Shape for Option<S> {}

impl<S: Shape> Sealed for Option<S> {
    #[inline(always)]
    fn form(&self) -> Form<'_> {
        match self {
            Some(shape) => shape.form(),
            None => Form::Nothing,
        }
    }
}

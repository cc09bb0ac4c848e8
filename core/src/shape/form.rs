//! What a shape is, whatever type the caller holds it in.

use glam::DVec2;

use super::warp::Warp;
use super::{Placed, paths};
use crate::bitmap::tile::Tile;
use crate::geom::{Bounds, Coverage, Point, difference, pixel_center, precise, rounded, widen};
use crate::simd::Simd;
use crate::{Circle, Polygon};

/// Generic code turns its shape into this, and calls a plain function.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    Nothing,
    Placed(Placed<'a>),
    Warped(Warp<'a>),
    Circle(Circle),
    Polygon(&'a Polygon),
}

impl Form<'_> {
    /// A box round the shape's world pixels.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        match self {
            Self::Nothing => Bounds::EMPTY,
            Self::Placed(placed) => placed.bounds(),
            Self::Warped(warp) => warp.bounds(),
            Self::Circle(circle) => paths::circle_bounds(*circle),
            Self::Polygon(polygon) => paths::polygon_bounds(polygon),
        }
    }

    pub(super) fn has_pixel(&self, pixel: [i32; 2]) -> bool {
        let pixel = widen(pixel);
        match self {
            Self::Nothing => false,
            Self::Placed(placed) => placed.mask.bitmap.get(difference(pixel, placed.position)),
            Self::Warped(warp) => warp.contains(pixel),
            Self::Circle(circle) => circle.overlaps_circle(Circle::new(rounded(pixel_center(pixel)), 0.0)),
            Self::Polygon(polygon) => polygon.contains(rounded(pixel_center(pixel))),
        }
    }

    /// The least and greatest corners of a box, borders included, round the points at which the shape can meet
    /// another: a sprite's pixel centres, or all of a circle or polygon. They are reversed if there are none.
    pub(crate) fn real_box(&self) -> [DVec2; 2] {
        // Far more than the exact tests' rounding, and far less than a step of `f32`.
        let padded = |[min, max]: [DVec2; 2]| {
            let spare = min.abs().max(max.abs()) * 1e-12;
            [min - spare, max + spare]
        };
        match *self {
            Self::Circle(circle) => {
                let (center, radius) = (precise(circle.center()), f64::from(circle.radius()));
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
    pub(crate) fn nanoseconds_to_place(&self) -> u64 {
        if matches!(&self, Self::Warped(_)) { 30 } else { 1 }
    }

    /// How much of `area`, which is inside the bounds, is the shape's.
    #[inline(always)]
    pub(super) fn coverage<S: Simd>(&self, area: Bounds) -> Coverage {
        match *self {
            Self::Nothing => Coverage::Clear,
            Self::Placed(placed) => placed.coverage::<S>(area),
            Self::Warped(ref warp) => warp.coverage::<S::Words>(area),
            Self::Circle(circle) => paths::circle_coverage(circle, area),
            Self::Polygon(polygon) => paths::polygon_coverage(polygon, area),
        }
    }

    /// Clears the bits of the tile at `corner` whose pixels are not the shape's.
    #[inline(always)]
    pub(super) fn clip<S: Simd>(&self, corner: Point, tile: &mut Tile) {
        match *self {
            Self::Nothing => tile.fill(0),
            Self::Placed(placed) => placed.clip::<S>(corner, tile),
            Self::Warped(ref warp) => warp.clip::<S>(corner, tile),
            Self::Circle(circle) => paths::clip_to_circle(circle, corner, tile),
            Self::Polygon(polygon) => paths::clip_to_polygon(polygon, corner, tile),
        }
    }
}

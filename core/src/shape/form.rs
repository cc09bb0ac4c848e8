//! What a shape is, whatever type the caller holds it in.
//!
//! A new kind of shape is a variant here, or of [`Figure`]. No match on either has a `_` arm where the kind matters, so
//! the compiler then lists all that it must answer: its box, how much of an area it covers, and its pixels in a slab.

use glam::DVec2;

use super::raster::read_by_clipping;
use super::warp::Warp;
use super::{Placed, PlacedMap, Raster};
use crate::TileMap;
use crate::bitmap::slab::{SLAB_ROWS, Slab, bounds_of_words};
use crate::figure::Figure;
use crate::geom::{Bounds, Coverage, Point, difference, widen};
use crate::simd::Scalar;

/// Generic code turns its shape into this, and calls a plain function.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    Nothing,
    Placed(Placed<'a>),
    Warped(Warp<'a>),
    Map(PlacedMap<'a>),
    /// Only a world's collider can turn or scale a map.
    WarpedMap(Warp<'a, TileMap>),
    Figure(Figure<'a>),
}

impl Form<'_> {
    /// A box round the shape's world pixels.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        match self {
            Self::Nothing => Bounds::EMPTY,
            Self::Placed(placed) => placed.pixel_bounds(),
            Self::Warped(warp) => warp.bounds(),
            Self::Map(placed) => placed.map.loose_bounds().moved(placed.position),
            Self::WarpedMap(warp) => warp.bounds(),
            Self::Figure(figure) => figure.bounds(),
        }
    }

    /// The least and greatest corners of a box, borders included, round the points at which the shape can meet
    /// another: a sprite's pixel centres, or all of a figure. They are reversed if there are none.
    pub(crate) fn real_box(&self) -> [DVec2; 2] {
        match self {
            Self::Figure(figure) => {
                // Far more than the exact tests' rounding, and far less than a step of `f32`.
                let [min, max] = figure.extent();
                let spare = min.abs().max(max.abs()) * 1e-12;
                [min - spare, max + spare]
            }
            Self::Nothing | Self::Placed(_) | Self::Warped(_) | Self::Map(_) | Self::WarpedMap(_) => {
                // Pixels are sampled a little past their centres.
                let [min, max] = self.bounds().centers();
                [min, max + 0.25]
            }
        }
    }

    /// Roughly what it takes to make the shape and test its box, for deciding whether threads will pay.
    pub(crate) fn nanoseconds_to_place(&self) -> u64 {
        if matches!(self, Self::Warped(_)) { 30 } else { 1 }
    }

    pub(super) fn has_pixel(&self, pixel: [i32; 2]) -> bool {
        self.has(widen(pixel))
    }

    pub(super) fn has(&self, pixel: Point) -> bool {
        match self {
            Self::Nothing => false,
            Self::Placed(placed) => placed.mask.bitmap.get(difference(pixel, placed.position)),
            Self::Warped(warp) => warp.contains(pixel),
            Self::Map(placed) => placed.map.has(difference(pixel, placed.position)),
            Self::WarpedMap(warp) => warp.contains(pixel),
            Self::Figure(_) => self.read(Bounds::new(pixel, [1, 1]), &mut [0; SLAB_ROWS]),
        }
    }

    /// How much of `area` is the shape's.
    pub(super) fn coverage(&self, area: Bounds) -> Coverage {
        let inside = area.intersection(self.bounds());
        let coverage = match self {
            _ if inside.is_empty() => Coverage::Clear,
            Self::Nothing => Coverage::Clear,
            Self::Placed(placed) => Raster::from(*placed).coverage::<Scalar>(inside),
            Self::Warped(warp) => warp.coverage(inside),
            Self::Map(placed) if placed.map.may_hold(placed.own(inside)) => Coverage::Unknown,
            Self::Map(_) => Coverage::Clear,
            Self::WarpedMap(warp) => warp.coverage(inside),
            Self::Figure(figure) => figure.coverage(inside),
        };
        if coverage == Coverage::Solid && inside != area { Coverage::Unknown } else { coverage }
    }

    /// Clears the bits of the slab at `corner` whose pixels are not the shape's.
    pub(super) fn clip(&self, corner: Point, slab: &mut Slab) {
        match self {
            Self::Nothing => slab.fill(0),
            Self::Placed(placed) => Raster::from(*placed).clip::<Scalar>(corner, slab),
            Self::Warped(warp) => warp.clip(corner, slab),
            Self::Map(_) => {
                let mut pixels = [0; SLAB_ROWS];
                self.read(bounds_of_words(slab, corner).union(Bounds::new(corner, [1, 1])), &mut pixels);
                slab.iter_mut().zip(pixels).for_each(|(word, pixels)| *word &= pixels);
            }
            Self::WarpedMap(warp) => warp.clip(corner, slab),
            Self::Figure(figure) => figure.clip(corner, slab),
        }
    }

    /// Overwrites whole slabs of `rows` with the pixels of `area`, which is at most 64 wide, and says whether there
    /// may be any. Pixels right of it and below it may be kept too, and if there are none, `rows` may be left as it is.
    pub(super) fn read(&self, area: Bounds, rows: &mut [u64]) -> bool {
        match self {
            Self::Map(placed) => placed.map.read(placed.own(area), rows),
            Self::Nothing | Self::Placed(_) | Self::Warped(_) | Self::WarpedMap(_) | Self::Figure(_) => {
                read_by_clipping(self, area, rows)
            }
        }
    }
}

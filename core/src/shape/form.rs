//! The one enum that every shape type is converted to.
//!
//! To add a kind of shape, add a variant here or to [`Figure`]. Matches on these have no `_` arm where the kind
//! matters, so the compiler will list what to implement: the bounding box, how much of an area the shape covers, and
//! its pixels in a slab.

use glam::DVec2;

use super::warp::Warp;
use super::{Placed, PlacedMap};
use crate::TileMap;
use crate::bitmap::slab::{SLAB_ROWS, Slab, bounds_of_words, is_clear, slab_of};
use crate::figure::Figure;
use crate::geom::{Bounds, Coverage, Point, difference, pixel_corner, widen};
use crate::simd::Word;

/// Generic code converts its shape to this, and then calls a non-generic function.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    Nothing,
    Placed(Placed<'a>, Option<Origin>),
    Warped(Warp<'a>),
    Map(PlacedMap<'a>, Option<Origin>),
    /// A rotated or scaled tile map. Only a collider in a world can make one.
    WarpedMap(Warp<'a, TileMap>),
    Figure(Figure<'a>),
}

/// The fractional position that an upright image was snapped from. A move starts there, and not at the whole pixel.
#[derive(Clone, Copy)]
pub struct Origin {
    pub(crate) position: [f32; 2],
    pub(crate) pivot: [f32; 2],
}

impl<'a> Form<'a> {
    /// The geometric shape that this is; `None` if it is made of pixels, or is nothing. Every query that has one method
    /// for geometry and another for pixels chooses here.
    #[inline(always)]
    pub(crate) fn figure(&self) -> Option<&Figure<'a>> {
        match self {
            Self::Figure(figure) => Some(figure),
            Self::Nothing | Self::Placed(..) | Self::Warped(_) | Self::Map(..) | Self::WarpedMap(_) => None,
        }
    }

    /// A box around the shape's world pixels.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        match self {
            Self::Nothing => Bounds::EMPTY,
            Self::Placed(placed, _) => placed.pixel_bounds(),
            Self::Warped(warp) => warp.bounds(),
            Self::Map(placed, _) => placed.map.loose_bounds().moved(placed.position),
            Self::WarpedMap(warp) => warp.bounds(),
            Self::Figure(figure) => figure.bounds(),
        }
    }

    /// The minimum and maximum corners of a closed box around the points at which the shape can meet another: all of a
    /// figure, or the squares of a sprite's pixels without their right and bottom sides. A thin figure can meet a pixel
    /// anywhere in its square. If there are no such points, the minimum exceeds the maximum.
    pub(crate) fn real_box(&self) -> [DVec2; 2] {
        match self {
            Self::Figure(figure) => {
                // The margin is far larger than the exact tests' rounding error, and far smaller than one step of
                // `f32`.
                let [min, max] = figure.extent();
                let spare = min.abs().max(max.abs()) * 1e-12;
                [min - spare, max + spare]
            }
            Self::Nothing | Self::Placed(..) | Self::Warped(_) | Self::Map(..) | Self::WarpedMap(_) => {
                let Bounds { left, right, top, bottom } = self.bounds();
                [pixel_corner([left, top]), pixel_corner([right, bottom]).map(f64::next_down)]
            }
        }
    }

    /// The rough time to build the shape and test its bounding box, for deciding whether threads are worthwhile.
    pub(crate) fn nanoseconds_to_place(&self) -> u64 {
        if matches!(self, Self::Warped(_)) { 30 } else { 1 }
    }

    pub(super) fn has_pixel(&self, pixel: [i32; 2]) -> bool {
        self.has(widen(pixel))
    }

    pub(super) fn has(&self, pixel: Point) -> bool {
        match self {
            Self::Nothing => false,
            Self::Placed(placed, _) => placed.mask.bitmap.get(difference(pixel, placed.position)),
            Self::Warped(warp) => warp.contains(pixel),
            Self::Map(placed, _) => placed.map.has(difference(pixel, placed.position)),
            Self::WarpedMap(warp) => warp.contains(pixel),
            Self::Figure(_) => self.read(Bounds::new(pixel, [1, 1]), &mut [0; SLAB_ROWS]),
        }
    }

    /// False only if no point of the shape is in the squares of `area`.
    pub(crate) fn may_touch(&self, area: Bounds) -> bool {
        let inside = area.grown([1, 1]).intersection(self.bounds().grown([1, 1]));
        let coverage = || self.figure().map_or_else(|| self.coverage(inside), |figure| figure.coverage(inside));
        !inside.is_empty() && coverage() != Coverage::Clear
    }

    /// Whether the shape is known to cover all of `area`, or none of it.
    pub(super) fn coverage(&self, area: Bounds) -> Coverage {
        let inside = area.intersection(self.bounds());
        let coverage = match self {
            _ if inside.is_empty() => Coverage::Clear,
            Self::Nothing => Coverage::Clear,
            Self::Placed(placed, _)
                if placed.mask.bitmap.any_in::<Word>(inside.moved(difference([0, 0], placed.position))) =>
            {
                Coverage::Unknown
            }
            Self::Placed(..) => Coverage::Clear,
            Self::Warped(warp) => warp.coverage(inside),
            Self::Map(placed, _) if placed.map.may_hold(placed.own(inside)) => Coverage::Unknown,
            Self::Map(..) => Coverage::Clear,
            Self::WarpedMap(warp) => warp.coverage(inside),
            Self::Figure(figure) => figure.coverage(inside),
        };
        if coverage == Coverage::Solid && inside != area { Coverage::Unknown } else { coverage }
    }

    /// Clears the bits of the slab at `corner` whose pixels are outside the shape.
    pub(super) fn clip(&self, corner: Point, slab: &mut Slab) {
        match self {
            Self::Nothing => slab.fill(0),
            Self::Placed(placed, _) => {
                let pixels = placed.mask.bitmap.slab::<Word>(difference(corner, placed.position));
                slab.iter_mut().zip(pixels).for_each(|(word, pixels)| *word &= pixels);
            }
            Self::Warped(warp) => warp.clip(corner, slab),
            Self::Map(..) => {
                let mut pixels = [0; SLAB_ROWS];
                self.read(bounds_of_words(slab, corner).union(Bounds::new(corner, [1, 1])), &mut pixels);
                slab.iter_mut().zip(pixels).for_each(|(word, pixels)| *word &= pixels);
            }
            Self::WarpedMap(warp) => warp.clip(corner, slab),
            Self::Figure(figure) => figure.clip(corner, slab),
        }
    }

    /// Reads the pixels of `area`, which is at most 64 wide, into `rows`, and returns whether any may be solid. It
    /// overwrites whole slabs, so pixels to the right of the area and below it may be included. If it returns false,
    /// `rows` may be unchanged.
    pub(super) fn read(&self, area: Bounds, rows: &mut [u64]) -> bool {
        match self {
            Self::Map(placed, _) => placed.map.read(placed.own(area), rows),
            Self::Warped(warp) => warp.read(area, rows),
            Self::WarpedMap(warp) => warp.read(area, rows),
            Self::Nothing | Self::Placed(..) | Self::Figure(_) => read_by_clipping(self, area, rows),
        }
    }
}

/// [`Form::read`], for a shape that can only clip slabs.
fn read_by_clipping(form: &Form, area: Bounds, rows: &mut [u64]) -> bool {
    let (wanted, mut any) = (area.intersection(form.bounds()), false);
    for (slab, top) in rows.as_chunks_mut().0.iter_mut().zip((area.top..area.bottom).step_by(SLAB_ROWS)) {
        *slab = slab_of(wanted, [area.left, top]);
        if !is_clear(slab) {
            form.clip([area.left, top], slab);
            any |= !is_clear(slab);
        }
    }
    any
}

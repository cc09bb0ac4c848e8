//! A mask at a whole-pixel position.

use super::{Form, shape};
use crate::Mask;
use crate::bitmap::pair::Pair;
use crate::bitmap::tile::{TILE_ROWS, Tile};
use crate::geom::{Bounds, Coverage, Point, difference, sum};
use crate::simd::{Simd, Words};

/// A mask at a whole-pixel position, from [`Mask::at`]. Its queries are in world coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub(crate) mask: &'a Mask,
    pub(crate) position: Point,
}

impl Mask {
    /// This mask with its top-left corner at `position`. It costs nothing, so make one for each query.
    #[inline(always)]
    pub fn at(&self, position: impl Into<[i32; 2]>) -> Placed<'_> {
        let [x, y] = position.into();
        Placed { mask: self, position: [x as i64, y as i64] }
    }
}

impl<'a> Placed<'a> {
    /// Whether a world pixel is solid.
    #[inline]
    pub fn contains(self, pixel: impl Into<[i32; 2]>) -> bool {
        Form::Placed(self).has_pixel(pixel.into())
    }

    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        self.mask.bitmap.bounds_at(self.position[0], self.position[1])
    }

    #[inline(always)]
    pub(crate) fn moved(self, by: Point) -> Self {
        Self { position: sum(self.position, by), ..self }
    }

    /// The 64 world columns from `left`, and the rows in which they may have pixels.
    #[inline(always)]
    pub(crate) fn rows_used(self, left: i64) -> Bounds {
        let (span, y) = (self.mask.bitmap.column(left - self.position[0]).span(), self.position[1]);
        Bounds { left, right: left + 64, top: y + i64::from(span.top), bottom: y + i64::from(span.bottom) }
    }

    /// The world pixels from `corner`.
    #[inline(always)]
    pub(crate) fn tile<S: Simd>(self, corner: Point) -> Tile {
        let ([left, top], mut tile) = (difference(corner, self.position), [0; TILE_ROWS]);
        let column = self.mask.bitmap.column(left);
        for row in (0..TILE_ROWS).step_by(S::Words::ROWS) {
            column.rows_with_no_branch::<S::Words>(top + row as i64).store(&mut tile[row..]);
        }
        tile
    }

    #[inline(always)]
    pub(super) fn coverage<S: Simd>(self, area: Bounds) -> Coverage {
        let any = self.mask.bitmap.any_in::<S::Words>(area.moved(self.position.map(|along| -along)));
        if any { Coverage::Unknown } else { Coverage::Clear }
    }

    #[inline(always)]
    pub(super) fn clip<S: Simd>(self, corner: Point, tile: &mut Tile) {
        let [left, top] = difference(corner, self.position);
        let column = self.mask.bitmap.column(left);
        for row in (0..TILE_ROWS).step_by(S::Words::ROWS) {
            S::Words::load(&tile[row..]).and(column.rows(top + row as i64)).store(&mut tile[row..]);
        }
    }

    #[inline(always)]
    pub(crate) fn against(self, other: Placed<'a>) -> Pair<'a> {
        Pair { a: &self.mask.bitmap, b: &other.mask.bitmap, offset: difference(other.position, self.position) }
    }
}

shape!(Placed<'_>, |placed| Form::Placed(*placed), upright: Some(placed));

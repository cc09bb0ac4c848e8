//! A tile map as a shape.

use smallvec::SmallVec;

use super::{Form, Placed, Raster, Shape, shape};
use crate::geom::{Bounds, Point, difference, saturate, sum, widen};
use crate::{Tile, TileMap};

/// A tile map at a whole-pixel position, from [`TileMap::at`]. Its queries are in world coordinates.
#[derive(Clone, Copy, Debug)]
pub struct PlacedMap<'a> {
    pub(crate) map: &'a TileMap,
    pub(crate) position: Point,
}

shape!('a, PlacedMap<'a>, |placed| Form::Map(*placed));

impl TileMap {
    /// This map with its pixel (0, 0) at `position`. It costs nothing, so make one for each query.
    #[inline(always)]
    pub fn at(&self, position: impl Into<[i32; 2]>) -> PlacedMap<'_> {
        let [x, y] = position.into();
        PlacedMap { map: self, position: [x as i64, y as i64] }
    }

    /// Clears the pixels of `brush`, which is any shape, placed in this map's own coordinates. Each cell that loses a
    /// pixel gets a mask of its own, so others that share its tile stay whole.
    #[doc(alias = "dig")]
    pub fn erase(&mut self, brush: impl Shape) {
        self.erase_form(&brush.form());
    }

    fn erase_form(&mut self, brush: &Form) {
        let (brush, mut touched) = (Raster::from(brush), SmallVec::<[[Point; 2]; 64]>::new());
        self.any_stamp_near(brush.bounds(), |cell, stamp, position| {
            if brush.overlaps(Placed { mask: &stamp.mask, position }.into()) {
                touched.push([cell, position]);
            }
            false
        });
        for [cell, corner] in touched {
            self.own_mask(cell).erase_raster(brush.moved(difference([0, 0], corner)));
        }
    }
}

impl<'a> PlacedMap<'a> {
    /// The map.
    pub fn map(self) -> &'a TileMap {
        self.map
    }

    /// The world pixel of the map's pixel (0, 0).
    pub fn position(self) -> [i32; 2] {
        saturate(self.position)
    }

    /// The cell and tile that a solid world pixel belongs to, such as that of a hit; `None` if it is clear. Where large
    /// tiles overlap, it is the last in reading order.
    #[doc(alias = "tilemap_get_at_pixel")]
    pub fn tile_at(self, pixel: impl Into<[i32; 2]>) -> Option<([i32; 2], Tile)> {
        self.owner_of(pixel.into())
    }

    fn owner_of(self, pixel: [i32; 2]) -> Option<([i32; 2], Tile)> {
        let (pixel, mut last) = (difference(widen(pixel), self.position), None::<(Point, Tile)>);
        self.map.any_stamp_near(Bounds::new(pixel, [1, 1]), |cell @ [x, y], stamp, corner| {
            if stamp.mask.bitmap.get(difference(pixel, corner)) && last.is_none_or(|([u, v], _)| (v, u) < (y, x)) {
                last = Some((cell, stamp.tile));
            }
            false
        });
        last.map(|(cell, tile)| (self.map.cell_named(cell), tile))
    }

    /// A cell's pixels where they lie, flipped and perhaps dug; `None` if it is empty, or is not in the map.
    pub fn cell(self, cell: impl Into<[i32; 2]>) -> Option<Placed<'a>> {
        let (stamp, corner) = self.map.stamp_in(cell.into())?;
        Some(Placed { mask: &stamp.mask, position: sum(corner, self.position) })
    }

    /// A world area in the map's own coordinates.
    #[inline(always)]
    pub(super) fn own(self, area: Bounds) -> Bounds {
        area.moved(difference([0, 0], self.position))
    }
}

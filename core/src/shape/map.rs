//! A tile map as a shape.

use super::Placed;
use crate::geom::{Bounds, Point, difference, saturate, sum, widen};
use crate::{Tile, TileMap};

/// A tile map at a whole-pixel position, from [`TileMap::at`]. Its queries are in world coordinates.
///
/// ```
/// use hitmask::{Mask, Tile, TileMap};
///
/// let block = Mask::from_fn(16, 16, |_| true)?;
/// let mut map = TileMap::new(vec![block], [16, 16], [10, 10])?;
/// map.set([2, 1], Some(Tile::new(0)))?;
///
/// let level = map.at([100, 0]);
/// let player = Mask::from_fn(8, 8, |_| true)?;
/// assert!(level.overlaps(player.at([130, 12])));
/// assert_eq!(level.tile_at([132, 16]), Some(([2, 1], Tile::new(0))));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PlacedMap<'a> {
    pub(crate) map: &'a TileMap,
    pub(crate) position: Point,
}

impl TileMap {
    /// Places this map with its pixel (0, 0) at `position`. It only borrows the map, so call it for each query.
    #[inline(always)]
    pub fn at(&self, position: impl Into<[i32; 2]>) -> PlacedMap<'_> {
        let [x, y] = position.into();
        PlacedMap { map: self, position: [x as i64, y as i64] }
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

    /// The cell and tile that a solid world pixel belongs to, or `None` if the pixel is clear. Use it to find which
    /// tile was hit. Where large tiles overlap, it returns the last in reading order, and of stacked tiles, the
    /// topmost.
    #[doc(alias = "tilemap_get_at_pixel")]
    pub fn tile_at(self, pixel: impl Into<[i32; 2]>) -> Option<([i32; 2], Tile)> {
        self.owner_of(pixel.into())
    }

    fn owner_of(self, pixel: [i32; 2]) -> Option<([i32; 2], Tile)> {
        let (pixel, mut last) = (difference(widen(pixel), self.position), None::<(Point, Tile)>);
        self.map.any_stamp_near(Bounds::new(pixel, [1, 1]), |cell @ [x, y], stamp, corner| {
            if stamp.mask.bitmap.get(difference(pixel, corner)) && last.is_none_or(|([u, v], _)| (v, u) < (y, x)) {
                last = Some((cell, self.map.tile_with(stamp, difference(pixel, corner))));
            }
            false
        });
        last.map(|(cell, tile)| (self.map.cell_named(cell), tile))
    }

    /// A cell's mask at its world position, with its flips and any erasing applied. `None` if the cell is empty or
    /// outside the map.
    pub fn cell(self, cell: impl Into<[i32; 2]>) -> Option<Placed<'a>> {
        let (stamp, corner) = self.map.stamp_in(cell.into())?;
        Some(Placed { mask: &stamp.mask, position: sum(corner, self.position) })
    }

    /// Converts a world area to the map's own coordinates.
    #[inline(always)]
    pub(super) fn own(self, area: Bounds) -> Bounds {
        area.moved(difference([0, 0], self.position))
    }
}

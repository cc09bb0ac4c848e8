//! The cells of a placed tile map, each as a shape of its own.

use super::{Form, Placed};
use crate::geom::{Bounds, Point, saturate, sum, widen};
use crate::pool::{Pooled, pooled};
use crate::sort::sort_by;
use crate::{Mask, Tile, TileMap};

pooled!(Vec<[u32; 2]>);

impl<'a> Form<'a> {
    pub(crate) fn tile_map(&self) -> Option<&'a TileMap> {
        match self {
            Self::Map(placed, _) => Some(placed.map),
            Self::WarpedMap(warp) => Some(warp.image()),
            Self::Nothing | Self::Placed(..) | Self::Warped(_) | Self::Figure(_) => None,
        }
    }

    /// Visits the cells of a map that may have pixels in `area`, in reading order. `visit` gets each one's mask, and
    /// the corner of that in the map's own coordinates.
    pub(crate) fn for_each_cell(&self, area: Bounds, visit: &mut dyn FnMut(&'a Mask, Point)) {
        let (map, area) = match self {
            Self::Map(placed, _) => (placed.map, placed.own(area)),
            Self::WarpedMap(warp) => (warp.image(), warp.image_box(area.intersection(warp.bounds()))),
            Self::Nothing | Self::Placed(..) | Self::Warped(_) | Self::Figure(_) => return,
        };
        let mut cells = Pooled::<Vec<[u32; 2]>>::take();
        cells.clear();
        map.any_stamp_near(area, |[x, y], _, _| {
            cells.push([y as u32, x as u32]);
            false
        });
        sort_by(&mut cells, &Ord::cmp);
        for (stamp, corner) in cells.iter().filter_map(|&[y, x]| map.stamp_in(map.cell_named([x.into(), y.into()]))) {
            visit(&stamp.mask, corner);
        }
    }

    /// The cell and the tile of a map that a solid world pixel belongs to.
    pub(crate) fn tile_at(&self, pixel: [i32; 2]) -> Option<([i32; 2], Tile)> {
        match self {
            Self::Map(placed, _) => placed.tile_at(pixel),
            Self::WarpedMap(warp) if self.has_pixel(pixel) => {
                // The box has several pixels only if the sample is on a border.
                let near = warp.image_box(Bounds::new(widen(pixel), [1, 1]));
                let mut corners =
                    [near.left, near.right - 1].into_iter().flat_map(|x| [[x, near.top], [x, near.bottom - 1]]);
                corners.find_map(|pixel| warp.image().at([0, 0]).tile_at(saturate(pixel)))
            }
            Self::Nothing | Self::Placed(..) | Self::Warped(_) | Self::WarpedMap(_) | Self::Figure(_) => None,
        }
    }

    /// A cell that [`Self::for_each_cell`] gave, placed as this map is.
    pub(crate) fn cell(&self, mask: &'a Mask, corner: Point) -> Self {
        match self {
            Self::Map(placed, _) => Self::Placed(Placed { mask, position: sum(placed.position, corner) }, None),
            Self::WarpedMap(warp) => warp.part(mask, corner).map_or(Self::Nothing, Self::Warped),
            Self::Nothing | Self::Placed(..) | Self::Warped(_) | Self::Figure(_) => Self::Nothing,
        }
    }
}

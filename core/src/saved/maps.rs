//! Tile maps: their tiles, their cells compressed, and the masks of the cells that have been dug.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use super::bytes::Bytes;
use super::{Refusal, saved_as};
use crate::tilemap::Layout;
use crate::{Mask, Rect, Tile, TileMap};

/// Maps are mostly long runs, which the fastest levels find.
const COMPRESSION_LEVEL: u8 = 3;

/// An orientation plus one, or zero for an empty cell; and a tile's index.
const CELL_BYTES: usize = 5;

saved_as!(Tile, SavedTile);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedTile {
    V1 { index: u32, orientation: u8 },
}

impl SavedTile {
    fn of(tile: &Tile) -> Self {
        Self::V1 { index: tile.index(), orientation: tile.orientation() as u8 }
    }

    fn load(self) -> Result<Tile, Refusal> {
        let Self::V1 { index, orientation } = self;
        if orientation >= 8 {
            return Err(format!("a tile's orientation is {orientation}, but there are 8").into());
        }
        let turns = [Tile::transposed, Tile::flipped_x, Tile::flipped_y];
        Ok((0..)
            .zip(turns)
            .fold(Tile::new(index), |tile, (bit, turn)| if orientation >> bit & 1 != 0 { turn(tile) } else { tile }))
    }
}

saved_as!(TileMap, SavedMap);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedMap {
    V1 {
        tiles: Vec<Mask>,
        tile_offsets: Vec<[i32; 2]>,
        cell_size: [u32; 2],
        first_cell: [i32; 2],
        size: [u32; 2],
        origin: [i32; 2],
        cells: Bytes,
        dug: Vec<(u32, Mask)>,
    },
}

impl SavedMap {
    fn of(map: &TileMap) -> Self {
        let (mut cells, mut dug) = (Vec::new(), Vec::new());
        for (place, stamp) in (0..).zip(map.stamps_by_cell()) {
            cells.push(stamp.map_or(0, |stamp| stamp.tile.orientation() as u8 + 1));
            cells.extend(stamp.map_or(0, |stamp| stamp.tile.index()).to_le_bytes());
            dug.extend(stamp.filter(|stamp| stamp.is_dug).map(|stamp| (place, Mask::clone(&stamp.mask))));
        }
        Self::V1 {
            tiles: map.tiles().to_vec(),
            tile_offsets: map.tile_offsets.to_vec(),
            cell_size: map.cell_size(),
            first_cell: map.cells().position,
            size: map.cells().size,
            origin: map.origin(),
            cells: Bytes(compress_to_vec_zlib(&cells, COMPRESSION_LEVEL)),
            dug,
        }
    }

    fn load(self) -> Result<TileMap, Refusal> {
        let Self::V1 { tiles, tile_offsets, cell_size, first_cell, size, origin, cells, dug } = self;
        TileMap::check(cell_size, size.map(u64::from))?;
        if (0..2).any(|axis| i64::from(first_cell[axis]) + i64::from(size[axis]) > 1 << 31) {
            return Err(format!("{size:?} cells from {first_cell:?} run past the end of i32").into());
        }
        let length = size[0] as usize * size[1] as usize * CELL_BYTES;
        // The buffer grows with what the stream really holds, so a false size allocates nothing.
        let cells = decompress_to_vec_zlib_with_limit(&cells.0, length + 1).ok().filter(|cells| cells.len() == length);
        let cells = cells.ok_or_else(|| format!("its cells do not inflate to {length} bytes"))?;
        let layout = Layout { cell: cell_size, cells: Rect::new(first_cell, size), origin, tile_offsets };
        let mut map = TileMap::laid_out(tiles, layout)?;
        let cell_at = |place: u32| [place % size[0].max(1), place / size[0].max(1)].map(i64::from);
        for (place, &[orientation, ref index @ ..]) in (0..).zip(cells.as_chunks::<CELL_BYTES>().0) {
            if let Some(orientation) = orientation.checked_sub(1) {
                let tile = SavedTile::V1 { index: u32::from_le_bytes(*index), orientation }.load()?;
                map.set(map.cell_named(cell_at(place)), Some(tile))?;
            }
        }
        for (place, mask) in dug {
            let whole =
                map.at([0, 0]).cell(map.cell_named(cell_at(place))).filter(|_| (place as usize) < length / CELL_BYTES);
            let is_part = |whole: &Mask| {
                [whole.width(), whole.height()] == [mask.width(), mask.height()]
                    && whole.at([0, 0]).overlap_area(mask.at([0, 0])) == mask.count()
            };
            if !whole.is_some_and(|whole| is_part(whole.mask())) {
                return Err(format!("the dug mask of cell {place} is no part of its tile").into());
            }
            *map.own_mask(cell_at(place)) = mask;
        }
        Ok(map)
    }
}

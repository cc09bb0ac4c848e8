//! Saves a tile map as its tiles, its compressed cells, and the masks of any partly erased cells.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::bytes::Bytes;
use super::masks::{SavedMask, mask_bytes};
use super::{Refusal, limit, saved_as};
use crate::bits::ones;
use crate::tilemap::{Layout, Stamp};
use crate::{Mask, Rect, Tile, TileMap};

/// Maps are mostly long runs, which the fastest levels find.
const COMPRESSION_LEVEL: u32 = 3;

/// A cell takes one byte for its orientation plus one (zero if it is empty), and four for its tile's index.
const CELL_BYTES: usize = 5;

/// A level numbers the tiles that it uses consecutively from this index on, so a map has no more gaps.
const MAX_GAPS: usize = 1 << 16;

/// A map has a class for each power of four that a tile can span, in cells.
const MAX_SIZE_CLASSES: u64 = 18;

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

saved_as!(TileMap, SavedMap, check);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum SavedMap {
    V1 {
        tiles: Vec<SavedMask>,
        tile_offsets: Vec<[i32; 2]>,
        cell_size: [u32; 2],
        first_cell: [i32; 2],
        size: [u32; 2],
        origin: [i32; 2],
        cells: Bytes,
        dug: Vec<(u32, SavedMask)>,
    },
    /// Only a map from a level needs this.
    V2 {
        tiles: Vec<SavedMask>,
        tile_offsets: Vec<[i32; 2]>,
        cell_size: [u32; 2],
        first_cell: [i32; 2],
        size: [u32; 2],
        origin: [i32; 2],
        cells: Bytes,
        dug: Vec<(u32, SavedMask)>,
        /// The index of each of `tiles`, if only some were loaded with the map.
        indices: Option<Vec<u32>>,
        stacks: Vec<SavedStack>,
    },
}

/// A stack of tiles, and the cells that have it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedStack {
    /// Each is an index, an orientation and an offset.
    tiles: Vec<(u32, u8, [i32; 2])>,
    places: Vec<u32>,
}

impl SavedMap {
    pub fn of(map: &TileMap) -> Self {
        let (mut cells, mut dug, mut stacks, mut numbers) = (Vec::new(), Vec::new(), Vec::new(), HashMap::new());
        for (place, stamp) in (0..).zip(map.stamps_by_cell()) {
            cells.push(stamp.map_or(0, |stamp| stamp.tile.orientation() as u8 + 1));
            cells.extend(stamp.map_or(0, |stamp| stamp.tile.index()).to_le_bytes());
            dug.extend(stamp.filter(|stamp| stamp.is_dug).map(|stamp| (place, SavedMask::of(&stamp.mask))));
            if let Some(stack) = stamp.and_then(|stamp| stamp.stack.as_ref()) {
                let number = *numbers.entry(stack).or_insert(stacks.len());
                if number == stacks.len() {
                    let tiles = stack.iter().map(|&(tile, at)| (tile.index(), tile.orientation() as u8, at)).collect();
                    stacks.push(SavedStack { tiles, places: Vec::new() });
                }
                stacks[number].places.push(place);
            }
        }
        let is_loaded = |&index: &u32| !map.has_gaps || *map.tiles.mask(index as usize) != Mask::default();
        let indices = Vec::from_iter((0..map.tiles.len() as u32).filter(is_loaded));
        let tiles = indices.iter().map(|&index| SavedMask::of(map.tiles.mask(index as usize))).collect();
        let tile_offsets = match map.has_gaps {
            true => indices.iter().filter_map(|&index| map.tile_offsets.get(index as usize).copied()).collect(),
            false => map.tile_offsets.to_vec(),
        };
        let (cell_size, Rect { position: first_cell, size }, origin) = (map.cell_size(), map.cells(), map.origin());
        let (cells, indices) = (Bytes::compressed(&cells, COMPRESSION_LEVEL), map.has_gaps.then_some(indices));
        match map.has_gaps || !stacks.is_empty() {
            true => Self::V2 { tiles, tile_offsets, cell_size, first_cell, size, origin, cells, dug, indices, stacks },
            false => Self::V1 { tiles, tile_offsets, cell_size, first_cell, size, origin, cells, dug },
        }
    }

    fn stacks(&self) -> &[SavedStack] {
        if let Self::V2 { stacks, .. } = self { stacks } else { &[] }
    }

    fn indices(&self) -> Option<&[u32]> {
        if let Self::V2 { indices, .. } = self { indices.as_deref() } else { None }
    }

    /// Checks that `maps` and `other_bytes` together are within the limit on memory.
    pub fn check_all(maps: &[Self], other_bytes: u64) -> Result<(), Refusal> {
        let mut bytes = limit::total(maps.iter().map(Self::declared_bytes))?.saturating_add(other_bytes);
        limit::check(bytes)?;
        // The cells are inflated only if it matters which orientations they use.
        let at_most = limit::total(maps.iter().map(|map| map.stamp_bytes(|_| u8::MAX)))?;
        if !limit::fits(bytes.saturating_add(at_most)) {
            for map in maps {
                let orientations = map.orientations()?;
                bytes += map.stamp_bytes(|tile| orientations[tile])?;
                limit::check(bytes)?;
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Refusal> {
        Self::check_all(std::slice::from_ref(self), 0)
    }

    /// The memory for its cells, tiles and dug masks.
    fn declared_bytes(&self) -> Result<u64, Refusal> {
        let (Self::V1 { tiles, cell_size, size, dug, .. } | Self::V2 { tiles, cell_size, size, dug, .. }) = self;
        let [columns, rows] = size.map(u64::from);
        TileMap::check(*cell_size, [columns, rows])?;
        let masks = tiles.iter().chain(dug.iter().map(|(_, mask)| mask));
        let masks = limit::total(masks.map(|mask| Ok(mask.bytes()?[0] + size_of::<Stamp>() as u64)))?;
        let stacks = self.stacks().len() as u64 * mask_bytes(cell_size[0].into(), cell_size[1].into());
        // Each tile of a stack is drawn over the whole cell, so it counts toward the limit although it is not kept.
        let layers: u64 = self.stacks().iter().map(|stack| stack.tiles.len() as u64).sum();
        let stacks = stacks
            .saturating_add(layers.saturating_mul(u64::from(cell_size[0]) * u64::from(cell_size[1]) / 64))
            .min(u64::MAX / 2);
        Ok(masks + stacks + columns * rows * size_of::<u32>() as u64)
    }

    /// The memory for a copy of each tile in each of its `orientations`, and for the size classes that those can need.
    fn stamp_bytes(&self, orientations: impl Fn(usize) -> u8) -> Result<u64, Refusal> {
        let (Self::V1 { tiles, size, .. } | Self::V2 { tiles, size, .. }) = self;
        let (mut stamps, mut bytes) = (0, 0);
        for (index, tile) in tiles.iter().enumerate() {
            let sizes = tile.bytes()?;
            for orientation in ones(orientations(index).into()) {
                stamps += 1;
                bytes += sizes[orientation & 1] + size_of::<Stamp>() as u64;
            }
        }
        let [columns, rows] = size.map(u64::from);
        Ok(bytes + MAX_SIZE_CLASSES.min(stamps) * (columns / 8 + 1) * (rows + 4))
    }

    /// For each tile, a bit for each orientation that a cell gives it. Bad cells are left for `load` to refuse.
    fn orientations(&self) -> Result<Vec<u8>, Refusal> {
        let (Self::V1 { tiles, size, cells, .. } | Self::V2 { tiles, size, cells, .. }) = self;
        let cells = cells.inflated(size[0] as usize * size[1] as usize * CELL_BYTES, "cells")?;
        let mut orientations = vec![0; tiles.len()];
        let place =
            |index: u32| self.indices().map_or(index as usize, |all| all.binary_search(&index).unwrap_or(usize::MAX));
        for &[orientation, ref index @ ..] in cells.as_chunks::<CELL_BYTES>().0 {
            if let (1..=8, Some(used)) = (orientation, orientations.get_mut(place(u32::from_le_bytes(*index)))) {
                *used |= 1 << (orientation - 1);
            }
        }
        for &(index, ..) in self.stacks().iter().flat_map(|stack| &stack.tiles) {
            orientations.get_mut(place(index)).into_iter().for_each(|used| *used = u8::MAX);
        }
        Ok(orientations)
    }

    pub fn load(mut self) -> Result<TileMap, Refusal> {
        self.check()?;
        let (indices, stacks) = match &mut self {
            Self::V1 { .. } => (None, Vec::new()),
            Self::V2 { indices, stacks, .. } => (indices.take(), std::mem::take(stacks)),
        };
        let (Self::V1 { tiles, tile_offsets, cell_size, first_cell, size, origin, cells, dug, .. }
        | Self::V2 { tiles, tile_offsets, cell_size, first_cell, size, origin, cells, dug, .. }) = self;
        if (0..2).any(|axis| i64::from(first_cell[axis]) + i64::from(size[axis]) > 1 << 31) {
            return Err(format!("{size:?} cells from {first_cell:?} run past the end of i32").into());
        }
        let length = size[0] as usize * size[1] as usize * CELL_BYTES;
        let cells = cells.inflated(length, "cells")?;
        let layout =
            Layout { cell: cell_size, cells: Rect::new(first_cell, size), origin, tile_offsets, has_gaps: false };
        let load = |(index, tile): (usize, SavedMask)| tile.load().map_err(|cause| format!("tile {index}: {cause}"));
        let tiles: Vec<_> = tiles.into_iter().enumerate().map(load).collect::<Result<_, _>>()?;
        let mut map = match indices {
            Some(indices) => with_gaps(tiles, &indices, layout)?,
            None => TileMap::laid_out(tiles, layout)?,
        };
        let cell_at = |place: u32| [place % size[0].max(1), place / size[0].max(1)].map(i64::from);
        for (place, &[orientation, ref index @ ..]) in (0..).zip(cells.as_chunks::<CELL_BYTES>().0) {
            if let Some(orientation) = orientation.checked_sub(1) {
                let tile = SavedTile::V1 { index: u32::from_le_bytes(*index), orientation }.load()?;
                map.set(map.cell_named(cell_at(place)), Some(tile))?;
            }
        }
        for SavedStack { tiles, places } in stacks {
            let tile = |(index, orientation, offset)| Ok((SavedTile::V1 { index, orientation }.load()?, offset));
            let cells = Vec::from_iter(places.into_iter().map(|place| map.cell_named(cell_at(place))));
            map.set_stack(&cells, &tiles.into_iter().map(tile).collect::<Result<_, Refusal>>()?)?;
        }
        for (place, mask) in dug {
            let mask = mask.load().map_err(|cause| format!("the dug mask of cell {place}: {cause}"))?;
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

/// An empty map whose tiles, and their offsets in `layout`, have these indices.
fn with_gaps(tiles: Vec<Mask>, indices: &[u32], layout: Layout) -> Result<TileMap, Refusal> {
    if [tiles.len(), layout.tile_offsets.len()] != [indices.len(); 2] || !indices.is_sorted_by(|a, b| a < b) {
        return Err("a map's indices must ascend, with one for each tile and for each offset".into());
    }
    let length = indices.last().map_or(0, |&last| u64::from(last) + 1);
    if length > (MAX_GAPS + indices.len()) as u64 {
        return Err(format!("a map's {} tiles leave over {MAX_GAPS} indices unused", indices.len()).into());
    }
    let mut tile_offsets = vec![[0, 0]; length as usize];
    indices.iter().zip(&layout.tile_offsets).for_each(|(&index, &offset)| tile_offsets[index as usize] = offset);
    let tiles = BTreeMap::from_iter(indices.iter().copied().zip(tiles));
    Ok(TileMap::laid_out(tiles, Layout { tile_offsets, has_gaps: true, ..layout })?)
}

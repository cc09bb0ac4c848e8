//! How a level's global ids become the indices of a map's tiles.

use crate::Tile;
use crate::level::decoded::Decoded;
use crate::level::document::{TileRef, Tiles};

/// A global id up to this one is its tile's index plus one. Higher ones that are in use get the next indices in turn, so
/// that a huge id does not need a huge table.
pub(super) const KEPT_IDS: u32 = 1 << 16;

/// The level's tile for one in the map of these tiles.
pub(in crate::level) fn tile_of(tiles: &Tiles, tile: Tile) -> Option<TileRef> {
    let Some(place) = tile.index().checked_sub(KEPT_IDS) else { return tiles.numbering.find(tile.index() + 1).ok() };
    let used = tiles.used.get_or_init(|| Decoded::decode(tiles).map_or(Vec::new(), |decoded| decoded.used_ids()));
    tiles.numbering.find(*used[used.partition_point(|&id| id <= KEPT_IDS)..].get(place as usize)?).ok()
}

pub(super) fn index_of(used: &[u32], id: u32) -> u32 {
    let count_to = |last: u32| used.partition_point(|&id| id <= last) as u32;
    if id <= KEPT_IDS { id - 1 } else { KEPT_IDS + count_to(id) - count_to(KEPT_IDS) - 1 }
}

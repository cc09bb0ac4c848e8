//! The tile map of a layer.

mod indices;
mod stacked;
mod table;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use indices::tile_of;
use indices::{KEPT_IDS, index_of};
use stacked::stacked;
use table::{Table, drawn};

use super::Collides;
use super::art::Art;
use super::decoded::Decoded;
use super::document::{Cells, Gid, LayerData, TileRef, Tiles};
use super::files::{in_part, unplaceable};
use crate::geom::{rounded, saturate, widen};
use crate::{Error, TileMap, snap};

/// The remedy for a layer whose pixels depend on how the editor rounds.
pub(super) const USE_LEVEL: &str = "open it with Level, which rounds it";

/// Which tiles a map is given.
#[derive(Clone, Copy)]
pub(super) enum Loading {
    InUse,
    /// Also the art of those that a game may place later. No tile may be scaled.
    EveryTile(crate::Solid),
}

pub(super) fn build(
    art: Art,
    layer: &LayerData,
    collides: &mut dyn FnMut(TileRef) -> Collides,
    loading: Loading,
) -> Result<TileMap, Error> {
    let tiles = layer.tiles()?;
    let decoded = Decoded::decode(tiles)?;
    let used = tiles.used.get_or_init(|| decoded.used_ids());
    let (mut table, mut solid_ids) = (Table::default(), BTreeMap::new());
    if let Loading::EveryTile(solid) = loading {
        for &id in used {
            check_unscaled(art, tiles, tiles.numbering.find(id)?, solid)?;
        }
        for id in ids_with_art(art, tiles, solid).filter(|id| used.binary_search(id).is_err()) {
            // A flaw in a tile that is not in use does not spoil the layer.
            let unscaled = tiles.numbering.find(id).and_then(|it| check_unscaled(art, tiles, it, solid).map(|()| it));
            if let Ok(drawn) = unscaled.and_then(|tile| drawn(art, tiles, tile, Collides::Art(solid))) {
                table.put(id - 1, drawn)?;
            }
        }
    }
    // The tiles of a set share one full mask.
    let mut whole_cells = BTreeMap::new();
    for &id in used {
        let tile = tiles.numbering.find(id)?;
        let (set, index) = (art.document.set(tile)?, index_of(used, id));
        let collides = collides(tile);
        let drawn = match collides {
            Collides::Cell => {
                let whole = whole_cells.entry(tile.set).or_insert_with(|| drawn(art, tiles, tile, collides));
                whole.as_ref().map(|(mask, offset)| (mask.shared(), *offset)).map_err(Error::clone)
            }
            _ => drawn(art, tiles, tile, collides),
        };
        let named = |cause| match collides {
            // An error about art already names its tile or its file.
            Collides::Art(_) => cause,
            _ => in_part(format_args!("tile {} of {:?}", tile.id, set.name), cause),
        };
        table.put(index, drawn.map_err(named)?)?;
        solid_ids.extend((collides != Collides::Nothing).then_some((id, (index, collides))));
    }
    let tile_of = |gid: Gid| match *solid_ids.get(&gid.id())? {
        // An oblong cell would not fit its own place if it were transposed.
        (index, Collides::Cell) if tiles.cell[0] != tiles.cell[1] => Some(gid.untransposed().tile(index)),
        (index, _) => Some(gid.tile(index)),
    };
    let origin = snap(rounded(layer.position));
    let Cells::Loose { size, tiles: loose } = &tiles.cells else {
        let mut map = table.into_map(tiles.cell, decoded.cells()?, origin)?;
        for (cell, tile) in decoded.iter().filter_map(|(cell, gid)| Some((cell, tile_of(gid)?))) {
            map.set(saturate(cell), Some(tile))?;
        }
        return Ok(map);
    };
    let loose = loose.iter().filter_map(|&(corner, gid)| Some((tile_of(gid)?, widen(corner))));
    stacked(table, tiles.cell, *size, origin, &Vec::from_iter(loose))
}

fn check_unscaled(art: Art, tiles: &Tiles, tile: TileRef, solid: crate::Solid) -> Result<(), Error> {
    let (set, size) = (art.document.set(tile)?, |tile| art.part(tile, solid).map(|(_, part)| part.size));
    if set.size_in_layer(size(tile)?, tiles.cell) != size(art.shown(tile))? {
        return Err(unplaceable(format!("tile {} of {:?} is scaled", tile.id, set.name), USE_LEVEL));
    }
    Ok(())
}

fn ids_with_art(art: Art, tiles: &Tiles, solid: crate::Solid) -> impl Iterator<Item = u32> {
    let mut ids = BTreeSet::new();
    for &(first, set) in tiles.numbering.0.iter().filter(|(first, _)| *first <= KEPT_IDS) {
        let Ok(set) = &art.document.sets[set] else { continue };
        let [columns, rows] = art.sheet_size(set, solid).unwrap_or_default();
        let own = (0..(columns * rows).min(KEPT_IDS)).chain(set.tiles.keys().copied());
        ids.extend(own.map(|id| id.saturating_add(first)).filter(|&id| id <= KEPT_IDS));
    }
    ids.into_iter()
}

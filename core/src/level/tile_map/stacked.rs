//! The tile map of a layer from LDtk, whose tiles may be stacked or lie off the grid.

use std::collections::BTreeMap;

use super::table::Table;
use crate::geom::{Bounds, Point, saturate};
use crate::level::files::too_large;
use crate::tilemap::Stack;
use crate::{Error, Rect, Tile, TileMap};

/// How many cells a layer's tiles may cover, beyond the four that each can when it is the size of a cell. A few huge
/// tiles on a fine grid would otherwise take gigabytes.
const MAX_EXTRA_PARTS: u64 = 1 << 22;

/// A map of tiles that may lie anywhere. Each cell gets the parts of the tiles that cover it.
pub(super) fn stacked(
    table: Table,
    cell: [u32; 2],
    size: [u32; 2],
    origin: [i32; 2],
    tiles: &[(Tile, Point)],
) -> Result<TileMap, Error> {
    let [width, height] = cell.map(i64::from);
    let covered = |&(tile, [x, y]): &(Tile, Point)| {
        let frame = table.masks[&tile.index()].bitmap.frame();
        let cell_at = |x: i64, y: i64| [x.div_euclid(width), y.div_euclid(height)];
        Bounds::spanning(cell_at(x, y), cell_at(x + frame.right - 1, y + frame.bottom - 1))
    };
    let all = tiles.iter().map(covered).fold(Bounds::new([0, 0], size.map(i64::from)), Bounds::union);
    TileMap::check(cell, [all.width(), all.height()].map(|side| side as u64))?;
    let extra: u64 = tiles.iter().map(|tile| (covered(tile).area() as u64).saturating_sub(4)).sum();
    if extra > MAX_EXTRA_PARTS {
        let reason = format!("its tiles are so much larger than its cells that they cover over {MAX_EXTRA_PARTS}");
        return Err(too_large(reason, "give the layer a coarser grid"));
    }
    let mut stacks = BTreeMap::<Point, Stack>::new();
    for placed @ &(tile, [x, y]) in tiles {
        let Bounds { left, right, top, bottom } = covered(placed);
        for [row, column] in (top..bottom).flat_map(|row| (left..right).map(move |column| [row, column])) {
            stacks.entry([row, column]).or_default().push((tile, saturate([x - column * width, y - row * height])));
        }
    }
    let mut map = table.into_map(cell, Rect::of(all).unwrap_or_default(), origin)?;
    let mut alike = rustc_hash::FxHashMap::<Stack, Vec<_>>::default();
    stacks.into_iter().for_each(|([row, column], stack)| alike.entry(stack).or_default().push(saturate([column, row])));
    alike.iter().try_for_each(|(stack, cells)| map.set_stack(cells, stack))?;
    Ok(map)
}

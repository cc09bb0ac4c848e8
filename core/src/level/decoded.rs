//! Decodes a layer's cells.

use std::collections::BTreeSet;

use super::document::{Cells, Chunk, Gid, Tiles};
use super::files::{damaged, too_large};
use crate::geom::{Bounds, Point, widen};
use crate::tilemap::MAX_CELLS;
use crate::{Error, Rect, TileMap};

/// The cells of an infinite layer are rounded out to squares of this side, however its file is divided.
const CHUNK: i64 = 16;

/// Refuses more cells than a map can have, before they are decoded.
fn check_count(cells: u64) -> Result<(), Error> {
    let reason = || format!("its chunks have {cells} cells, which is too large: the limit is {MAX_CELLS} in all");
    if cells > MAX_CELLS { Err(too_large(reason(), "divide it into several layers")) } else { Ok(()) }
}

/// A layer's tiles, decoded.
pub(super) struct Decoded<'a> {
    tiles: &'a Tiles,
    chunks: Vec<(Rect, Vec<u32>)>,
}

impl<'a> Decoded<'a> {
    pub fn decode(tiles: &'a Tiles) -> Result<Self, Error> {
        let (size, chunks) = match &tiles.cells {
            Cells::Grid { size, chunks } => (size.unwrap_or_default(), &chunks[..]),
            Cells::Loose { size, .. } => (*size, &[][..]),
        };
        for size in chunks.iter().map(|chunk| chunk.cells.size).chain([size]) {
            TileMap::check(tiles.cell, size.map(u64::from))?;
        }
        check_count(chunks.iter().map(|chunk| chunk.cells.pixels().area() as u64).sum())?;
        let decoded = |Chunk { cells, decode }: &Chunk| {
            let count = cells.pixels().area() as usize;
            let ids = decode(count)?;
            let amount = if ids.len() < count { "little" } else { "much" };
            let fault = || damaged(format_args!("it has too {amount} data for its {count} cells"));
            (ids.len() == count).then_some((*cells, ids)).ok_or_else(fault)
        };
        Ok(Self { tiles, chunks: chunks.iter().map(decoded).collect::<Result<_, _>>()? })
    }

    /// Each occupied cell of a grid.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Gid)> {
        self.chunks.iter().flat_map(|(cells, ids)| {
            let ([left, top], columns) = (widen(cells.position), i64::from(cells.size[0]));
            let occupied = (0..).zip(ids).filter(|&(_, &id)| Gid(id).id() != 0);
            occupied.map(move |(place, &id): (i64, _)| ([left + place % columns, top + place / columns], Gid(id)))
        })
    }

    pub fn used_ids(&self) -> Vec<u32> {
        let loose = if let Cells::Loose { tiles, .. } = &self.tiles.cells { &tiles[..] } else { &[] };
        let mut used = rustc_hash::FxHashSet::default();
        self.iter()
            .map(|(_, gid)| gid)
            .chain(loose.iter().map(|&(_, gid)| gid))
            .for_each(|gid| _ = used.insert(gid.id()));
        BTreeSet::from_iter(used).into_iter().collect()
    }

    /// The range of a grid's cells.
    pub fn cells(&self) -> Result<Rect, Error> {
        if let Cells::Grid { size: Some(size), .. } = self.tiles.cells {
            return Ok(Rect::new([0, 0], size));
        }
        let square = |(cell, _): (Point, Gid)| Bounds::new(cell.map(|along| along & -CHUNK), [CHUNK; 2]);
        let all = self.iter().map(square).fold(Bounds::EMPTY, Bounds::union);
        TileMap::check(self.tiles.cell, [all.width(), all.height()].map(|side| side as u64))?;
        Ok(Rect::of(all).unwrap_or_default())
    }
}

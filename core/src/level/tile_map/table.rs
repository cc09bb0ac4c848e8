//! The masks of a map's tiles.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use crate::geom::{Bounds, rounded, saturate, widen};
use crate::level::art::Art;
use crate::level::document::{SetKind, TileRef, Tiles};
use crate::level::files::too_large;
use crate::level::placing::{Frame, vector};
use crate::level::{Collides, outline};
use crate::tilemap::Layout;
use crate::{Error, Mask, Rect, TileMap, snap};

/// A small file can describe many huge tiles. This many pixels take 512 MiB.
const MAX_PIXELS: u64 = 1 << 32;

/// A tile's mask, and its offset from where a tile map would put it.
type Drawn = (Mask, [i32; 2]);

pub(super) fn drawn(art: Art, tiles: &Tiles, tile: TileRef, collides: Collides) -> Result<Drawn, Error> {
    let set = art.document.set(tile)?;
    let whole = |[width, height]: [u32; 2]| Mask::new(width, height).map(|mut mask| (mask.fill(), mask).1);
    let (tile_size, pieces): ([u32; 2], &dyn Fn(Frame) -> _) = match (collides, &set.kind) {
        (Collides::Nothing, _) => return Ok((Mask::new(1, 1)?, [0, 0])),
        (Collides::Cell, SetKind::Atlas(_)) => return Ok((whole(set.tile_size)?, [0, 0])),
        (Collides::Cell, _) | (Collides::Art(_), SetKind::Values) => return Ok((whole(tiles.cell)?, [0, 0])),
        (Collides::Shapes, _) => {
            (art.document.stated_size(set, tile), &|frame| outline::pieces_of_tile(art.document, tile, frame))
        }
        (Collides::Art(solid), _) => {
            let (own_size, mask) = (art.part(tile, solid)?.1.size, art.tile(art.shown(tile), solid)?);
            let (size, shown_size) = (set.size_in_layer(own_size, tiles.cell), [mask.width(), mask.height()]);
            if size == shown_size {
                return Ok((mask.shared(), set.offset));
            }
            let fitting = set.fitting(shown_size, vector(size));
            return boxed(&[Frame::WORLD.within(fitting).collider(mask)], size, set.offset, fitting);
        }
    };
    let size = set.size_in_layer(tile_size, tiles.cell);
    let fitting = set.fitting(tile_size, vector(size));
    boxed(&pieces(Frame::WORLD.within(fitting))?, size, set.offset, fitting)
}

/// Draws pieces that belong to a box of `size`. They may reach outside it, so the mask has a margin, which is the same
/// on every side so that it does not matter how the tile is flipped.
fn boxed(pieces: &[crate::Collider], size: [u32; 2], offset: [i32; 2], fitting: DAffine2) -> Result<Drawn, Error> {
    if pieces.is_empty() {
        return Ok((Mask::new(1, 1)?, [0, 0]));
    }
    let frame = Bounds::new([0, 0], size.map(|side| side.max(1).into()));
    let all = outline::bounds(pieces).union(frame);
    let margin = (-all.left).max(-all.top).max(all.right - frame.right).max(all.bottom - frame.bottom);
    let mask = outline::drawn(pieces, frame.grown([margin; 2]))?;
    let [x, y] = widen(snap(rounded(fitting.matrix2 * DVec2::from(offset.map(f64::from)))));
    Ok((mask, saturate([x - margin, y + margin])))
}

/// The masks and offsets of a map's tiles, by index.
#[derive(Default)]
pub(super) struct Table {
    pub masks: BTreeMap<u32, Mask>,
    offsets: Vec<[i32; 2]>,
    pixels: u64,
}

impl Table {
    pub fn put(&mut self, index: u32, (mask, offset): Drawn) -> Result<(), Error> {
        self.pixels += u64::from(mask.width()) * u64::from(mask.height());
        if self.pixels > MAX_PIXELS {
            let reason = format!("its tiles are too large: the limit is {MAX_PIXELS} pixels in all");
            return Err(too_large(reason, "use smaller tiles, and keep their shapes near them"));
        }
        self.masks.insert(index, mask);
        self.offsets.resize(self.offsets.len().max(index as usize + 1), [0, 0]);
        self.offsets[index as usize] = offset;
        Ok(())
    }

    pub fn into_map(self, cell: [u32; 2], cells: Rect, origin: [i32; 2]) -> Result<TileMap, Error> {
        TileMap::laid_out(self.masks, Layout { cell, cells, origin, tile_offsets: self.offsets, has_gaps: true })
    }
}

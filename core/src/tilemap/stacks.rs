//! Cells that show parts of several tiles, as LDtk's do where tiles are stacked or lie off the grid.

use super::tile::Stack;
use super::{Stamp, TileMap};
use crate::geom::{Bounds, Point, difference, sum, widen};
use crate::{Error, Mask, Tile};

struct Part<'a> {
    mask: &'a Mask,
    position: Point,
}

impl TileMap {
    /// Fills cells with one stack, whose mask they share.
    #[cfg_attr(not(any(feature = "serde", feature = "tiled", feature = "ldtk")), allow(dead_code))]
    pub(crate) fn set_stack(&mut self, cells: &[[i32; 2]], stack: &Stack) -> Result<(), Error> {
        let stamp = self.stamp_of(stack)?;
        cells.iter().try_for_each(|&cell| self.existing(cell).map(|cell| self.put(cell, stamp)))
    }

    fn stamp_of(&mut self, stack: &Stack) -> Result<u32, Error> {
        let (cell, mut top) = (Bounds::new([0, 0], self.cell), 0);
        for &(tile, _) in stack {
            top = self.shared_stamp(tile)?;
        }
        let Some(&(tile, _)) = stack.last() else { return Ok(0) };
        let parts = || stack.iter().map(|&part| self.part(part));
        if stack.len() == 1 && parts().all(|part| part.position == [0, 0] && part.mask.bitmap.frame() == cell) {
            return Ok(top);
        }
        let area = parts()
            .map(|part| part.mask.bitmap.bounds().moved(part.position).intersection(cell))
            .fold(Bounds::EMPTY, Bounds::union);
        let (area, mut mask) = (if area.is_empty() { Bounds::EMPTY } else { area }, Mask::default());
        mask.reset(area.width() as u64, area.height() as u64)?;
        mask.bitmap.rewrite(|strip, row, _| {
            let pixel = sum(area.corner(), [64 * strip as i64, row as i64]);
            parts().fold(0, |word, part| word | part.mask.bitmap.word_at(difference(pixel, part.position)))
        });
        let (offset, stack) = (area.corner(), Some(stack.clone().into()));
        let class = self.class_for(mask.bitmap.bounds().moved(offset));
        self.stamps.push(Stamp { mask: mask.into(), tile, offset, class, is_dug: false, stack });
        Ok(self.stamps.len() as u32)
    }

    /// One tile of a stack that is in the map, relative to its cell.
    fn part(&self, (tile, offset): (Tile, [i32; 2])) -> Part<'_> {
        let stamp = self.shared_stamps[tile.index() as usize][tile.orientation()];
        Part { mask: &self.stamps[stamp as usize - 1].mask, position: widen(offset) }
    }

    /// The topmost tile that has a pixel of a stamp's mask.
    pub(crate) fn tile_with(&self, stamp: &Stamp, pixel: Point) -> Tile {
        let has_pixel = |part: Part| part.mask.bitmap.get(difference(sum(pixel, stamp.offset), part.position));
        let mut parts = stamp.stack.iter().flat_map(|stack| stack.iter().rev());
        parts.find(|&&part| has_pixel(self.part(part))).map_or(stamp.tile, |&(tile, _)| tile)
    }
}

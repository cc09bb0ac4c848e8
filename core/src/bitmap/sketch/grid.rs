//! A bitmap's bounding box, divided into at most 64 × 64 cells.

use crate::bitmap::Bitmap;
use crate::bits::low_bits;
use crate::geom::{Bounds, Point};

pub(super) const SIDE: usize = 64;

/// A bit for each cell, and a word for each row.
pub(super) type Cells = [u64; SIDE];

pub(super) struct Grid {
    corner: Point,
    pub cell: Point,
    /// The cells in which every pixel is solid, and those in which any is.
    pub full: Cells,
    pub used: Cells,
}

impl Grid {
    pub fn of(bitmap: &Bitmap) -> Self {
        let bounds = bitmap.bounds();
        let cell = [bounds.width(), bounds.height()].map(|side| (side as usize).div_ceil(SIDE).max(1) as i64);
        let mut grid = Self { corner: bounds.corner(), cell, full: [0; SIDE], used: [0; SIDE] };
        // A cell is at most a word wide, since the bitmap fits a sketch's lanes.
        let (per_word, wanted) = (64 / cell[0], low_bits(cell[0]));
        for (row, top) in (bounds.top..bounds.bottom).step_by(cell[1] as usize).enumerate() {
            for first in (0..SIDE as i64).step_by(per_word as usize) {
                let words = (top..top + cell[1]).map(|y| bitmap.word_at([bounds.left + first * cell[0], y]));
                let (all, any) = words.fold((u64::MAX, 0), |(all, any), word| (all & word, any | word));
                for column in first..(first + per_word).min(SIDE as i64) {
                    let shift = (column - first) * cell[0];
                    grid.full[row] |= u64::from(all >> shift & wanted == wanted) << column;
                    grid.used[row] |= u64::from(any >> shift & wanted != 0) << column;
                }
            }
        }
        grid
    }

    pub fn pixels(&self, cells: Bounds) -> Bounds {
        let ([left, top], [width, height]) = (self.corner, self.cell);
        Bounds::new(
            [left + cells.left * width, top + cells.top * height],
            [cells.width() * width, cells.height() * height],
        )
    }
}

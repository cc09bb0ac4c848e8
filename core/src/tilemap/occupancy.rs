//! Records which cells of a map are occupied, so that a search can skip empty ones in bulk.

use std::hint::select_unpredictable;

use crate::bits::low_bits;
use crate::geom::{Bounds, Point};

/// The side, in cells, of the squares that a search skips whole when they are empty.
const SQUARE: i64 = 64;

/// The cells that are read as one word: enough for most sprites, so that a search is one loop.
const GROUP: Point = [16, 4];

/// One bit a cell, row after row.
#[derive(Clone)]
pub(super) struct Occupancy {
    /// With room after the last row for a whole group to be read.
    bytes: Vec<u8>,
    row_bytes: usize,
    /// The cells in use in each square.
    counts: Vec<u16>,
    row_squares: usize,
}

impl Occupancy {
    pub fn new(size: Point) -> Self {
        let ([width, height], square) = (size.map(|side| side as usize), SQUARE as usize);
        let (row_bytes, row_squares) = (width.div_ceil(8), width.div_ceil(square));
        let bytes = vec![0; row_bytes * (height + GROUP[1] as usize) + size_of::<u32>()];
        Self { bytes, row_bytes, counts: vec![0; row_squares * height.div_ceil(square)], row_squares }
    }

    /// Marks an empty cell as occupied, or an occupied cell as empty.
    pub fn toggle(&mut self, cell @ [x, y]: Point) {
        let (square, byte) = (self.square_of(cell), &mut self.bytes[y as usize * self.row_bytes + x as usize / 8]);
        *byte ^= 1 << (x % 8);
        let count = &mut self.counts[square];
        *count = if *byte >> (x % 8) & 1 != 0 { *count + 1 } else { *count - 1 };
    }

    #[inline(always)]
    fn square_of(&self, [x, y]: Point) -> usize {
        (y / SQUARE) as usize * self.row_squares + (x / SQUARE) as usize
    }

    /// Visits the cells in use among `cells`, which are inside the map, until `visit` returns true.
    #[inline(always)]
    pub fn any_in(&self, cells: Bounds, mut visit: impl FnMut(Point) -> bool) -> bool {
        let mut corner = Some(cells.corner()).filter(|_| !cells.is_empty());
        while let Some([left, top]) = corner {
            let (start, wanted) =
                (top as usize * self.row_bytes + left as usize / 8, low_bits(GROUP[0].min(cells.right - left)));
            let mut group = 0;
            for row in 0..GROUP[1] as usize {
                let bytes = self.bytes[start + row * self.row_bytes..].first_chunk().copied().unwrap_or_default();
                group |= (u64::from(u32::from_le_bytes(bytes) >> (left & 7)) & wanted) << (row * GROUP[0] as usize);
            }
            let (mut cells_left, mut is_found) = (group & low_bits(GROUP[0] * (cells.bottom - top)), false);
            while cells_left != 0 {
                let bit = i64::from(cells_left.trailing_zeros());
                is_found = visit([left + bit % GROUP[0], top + bit / GROUP[0]]);
                // Both a hit and the last cell end the loop. Each is hard to predict, so merge them into one likely
                // branch.
                cells_left = select_unpredictable(is_found, 0, cells_left & (cells_left - 1));
            }
            if (cells.width() <= GROUP[0]) & (cells.height() <= GROUP[1]) {
                return is_found;
            }
            corner = self.next_group(cells, [left, top]);
            if is_found {
                return true;
            }
        }
        false
    }

    /// The corner of the next group of `cells`, in reading order, that may have one in use.
    #[inline(never)]
    fn next_group(&self, cells: Bounds, [mut left, mut top]: Point) -> Option<Point> {
        let is_empty = |area: Bounds| {
            let squares = |first: i64, end: i64| (first / SQUARE * SQUARE..end).step_by(SQUARE as usize);
            squares(area.top, area.bottom)
                .all(|y| squares(area.left, area.right).all(|x| self.counts[self.square_of([x, y])] == 0))
        };
        left += GROUP[0];
        loop {
            if left >= cells.right {
                (left, top) = (cells.left, top + GROUP[1]);
                while top < cells.bottom && is_empty(Bounds { top, bottom: top + 1, ..cells }) {
                    top = (top / SQUARE + 1) * SQUARE;
                }
            }
            if top >= cells.bottom {
                return None;
            }
            if !is_empty(Bounds::new([left, top], GROUP).intersection(cells)) {
                return Some([left, top]);
            }
            left = (left / SQUARE + 1) * SQUARE;
        }
    }
}

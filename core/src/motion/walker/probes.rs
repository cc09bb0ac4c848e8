//! What one walk has already learnt. Judging a slope asks about the same few dozen places after every pixel.

use std::cell::Cell;

use crate::geom::{Point, difference};

const COLUMNS: u64 = 32;
const ROWS: usize = 64;

/// Whether a body is in a solid, at the positions round its start. It holds for one body and one set of obstacles.
pub(super) struct Probes {
    corner: Point,
    /// The low half of a row says which positions are known, and the high half which of them are in a solid.
    rows: [Cell<u64>; ROWS],
}

impl Probes {
    pub fn around(start: Point) -> Self {
        Self { corner: difference(start, [COLUMNS as i64 / 2, ROWS as i64 / 2]), rows: [const { Cell::new(0) }; ROWS] }
    }

    /// The answer for `position`, from `probe` unless it is known.
    #[inline(always)]
    pub fn recall(&self, position: Point, probe: impl FnOnce() -> bool) -> bool {
        let [column, row] = difference(position, self.corner).map(|along| along as u64);
        if column >= COLUMNS || row >= ROWS as u64 {
            return probe();
        }
        let row = &self.rows[row as usize];
        if row.get() >> column & 1 == 0 {
            row.set(row.get() | (u64::from(probe()) << COLUMNS | 1) << column);
        }
        row.get() >> (COLUMNS + column) & 1 == 1
    }
}

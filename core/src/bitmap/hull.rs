//! Which rows of a bitmap can hold solid pixels, left or right of any column.

use std::ops::Range;

use crate::bits::ones;

/// The number of columns that share an entry.
const GROUP: usize = 8;

/// The rows `top..bottom`. The empty span is reversed, so that unions need no special case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub top: i32,
    pub bottom: i32,
}

impl Span {
    pub const EMPTY: Self = Self { top: 1 << 30, bottom: -(1 << 30) };

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { top: self.top.min(other.top), bottom: self.bottom.max(other.bottom) }
    }
}

/// A staircase-shaped bound around the solid pixels. Sprites mostly collide at their sides, where it covers far fewer
/// rows than the bounding box.
#[derive(Clone, Default)]
pub(super) struct Hull {
    /// Two spans per group of columns: for the group and all to its left, and for the group and all to its right.
    sides: Vec<[Span; 2]>,
}

impl Hull {
    pub fn reset(&mut self, width: u32) {
        self.sides.clear();
        self.sides.resize((width as usize).div_ceil(GROUP), [Span::EMPTY; 2]);
    }

    /// # Safety
    /// The column must be in the image.
    #[inline(always)]
    pub unsafe fn up_to(&self, column: i64) -> Span {
        debug_assert!(column as usize / GROUP < self.sides.len());
        // SAFETY: each column of the image has a group.
        unsafe { self.sides.get_unchecked(column as usize / GROUP)[0] }
    }

    /// # Safety
    /// The column must be in the image.
    #[inline(always)]
    pub unsafe fn onward_from(&self, column: i64) -> Span {
        debug_assert!(column as usize / GROUP < self.sides.len());
        // SAFETY: each column of the image has a group.
        unsafe { self.sides.get_unchecked(column as usize / GROUP)[1] }
    }

    /// Extends the hull to include `rows` of a strip. `columns` is the OR of those rows. Call [`Self::spread`] next.
    pub fn add(&mut self, strip: usize, columns: u64, rows: impl Iterator<Item = (usize, u64)>) {
        let mut unseen = columns;
        for (row, word) in rows {
            if word & unseen == 0 {
                continue;
            }
            while let Some(bit) = ones(word & unseen).next() {
                unseen &= !(0xff << (bit / GROUP * GROUP));
                for side in &mut self.sides[(strip * 64 + bit) / GROUP] {
                    *side = side.union(Span { top: row as i32, bottom: row as i32 + 1 });
                }
            }
            if unseen == 0 {
                break;
            }
        }
    }

    /// Propagates what was added in `strips` to the left and right, until it no longer changes anything.
    pub fn spread(&mut self, strips: Range<usize>) {
        let groups = strips.start * 64 / GROUP..(strips.end * 64 / GROUP).min(self.sides.len());
        self.carry(0, groups.start..self.sides.len(), groups.len());
        self.carry(1, (0..groups.end).rev(), groups.len());
    }

    fn carry(&mut self, side: usize, groups: impl Iterator<Item = usize>, touched: usize) {
        let mut carried = Span::EMPTY;
        for (step, group) in groups.enumerate() {
            let span = &mut self.sides[group][side];
            carried = carried.union(*span);
            if std::mem::replace(span, carried) == carried && step >= touched {
                break;
            }
        }
    }
}

//! The slots that a query has found.

use super::pairs::KeyOrder;
use crate::pool::{Pooled, pooled};
use crate::sort::sort_by;

pooled!(Vec<u32>);

/// A list of slots, and an iterator over them.
pub(crate) struct Found {
    pub(super) slots: Pooled<Vec<u32>>,
    next: usize,
}

impl Found {
    pub(super) fn new() -> Self {
        let mut slots = Pooled::<Vec<u32>>::take();
        slots.clear();
        Self { slots, next: 0 }
    }

    pub(super) fn sorted(mut self, order: KeyOrder) -> Self {
        sort_by(&mut self.slots, &|&a, &b| order(a, b));
        self
    }
}

impl Iterator for Found {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.next += 1;
        self.slots.get(self.next - 1).copied()
    }
}

//! The answer to a list query.

use std::fmt;

use bitvec::slice::BitSlice;

/// Items that one word of [`Hits`] answers for. bitvec has no `u64` store on 32-bit targets.
pub(super) const WORD: usize = usize::BITS as usize;

/// Which items of a list were hit, one bit each. Keep it between frames: each query overwrites it and
/// reuses its memory.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Hits {
    /// Bits past `length` are zero.
    words: Vec<usize>,
    length: usize,
}

impl Hits {
    /// No hits, and no memory yet.
    pub const fn new() -> Self {
        Self { words: Vec::new(), length: 0 }
    }

    /// Whether any item was hit.
    #[inline]
    pub fn any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    /// How many items were hit.
    #[inline]
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the item at `index` was hit; false past the end of the list.
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.as_bitslice().get(index).is_some_and(|hit| *hit)
    }

    /// The indices of the items that were hit, ascending. Reverse it to `swap_remove` them.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.as_bitslice().iter_ones()
    }

    /// One bit for each item of the list.
    #[inline]
    pub fn as_bitslice(&self) -> &BitSlice {
        &BitSlice::from_slice(&self.words)[..self.length]
    }

    /// The words for a list of `length` items, all of which the caller overwrites.
    #[inline]
    pub(super) fn reset(&mut self, length: usize) -> &mut [usize] {
        self.length = length;
        self.words.resize(length.div_ceil(WORD), 0);
        &mut self.words
    }
}

impl fmt::Debug for Hits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}

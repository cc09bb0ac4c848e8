//! The answer to a list query.

use std::fmt;

use bitvec::order::Lsb0;
use bitvec::slice::{BitSlice, IterOnes};

/// Items that one word of [`Hits`] answers for. bitvec has no `u64` store on 32-bit targets.
pub(super) const WORD: usize = usize::BITS as usize;

/// Which items of a list were hit, one bit each. Keep it between frames: each query overwrites it and
/// reuses its memory.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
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
    pub fn any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    /// How many items were hit.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the item at `index` was hit; false past the end of the list.
    pub fn contains(&self, index: usize) -> bool {
        self.as_bitslice().get(index).is_some_and(|hit| *hit)
    }

    /// The indices of the items that were hit, ascending. Reverse it to `swap_remove` them.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        Indices(self.as_bitslice().iter_ones())
    }

    /// One bit for each item of the list.
    pub fn as_bitslice(&self) -> &BitSlice {
        &BitSlice::from_slice(&self.words)[..self.length]
    }

    /// The words for a list of `length` items, all of which the caller overwrites.
    pub(super) fn reset(&mut self, length: usize) -> &mut [usize] {
        self.length = length;
        self.words.resize(length.div_ceil(WORD), 0);
        &mut self.words
    }
}

/// A plain type, so that bitvec's generic code is compiled here and not in the game's crate.
struct Indices<'a>(IterOnes<'a, usize, Lsb0>);

impl Iterator for Indices<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for Indices<'_> {
    fn next_back(&mut self) -> Option<usize> {
        self.0.next_back()
    }
}

impl fmt::Debug for Hits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}

//! The answer to a list query.

use std::fmt;

use bitvec::order::Lsb0;
use bitvec::slice::{BitSlice, IterOnes};

/// The number of items per word of [`Hits`]. Words are `usize` because bitvec cannot use `u64` on 32-bit targets.
pub(super) const WORD: usize = usize::BITS as usize;

/// The items of a list that a query hit, stored as one bit per item.
///
/// Keep it between frames: each query overwrites it and reuses its memory.
///
/// ```
/// use hitmask::{Circle, Hits};
///
/// let (blast, mut hits) = (Circle::new([0.0, 0.0], 10.0), Hits::new());
/// let mut enemies: Vec<[f32; 2]> = vec![[3.0, 0.0], [50.0, 0.0], [0.0, 8.0]];
/// blast.hits(&enemies, |&center| Circle::new(center, 1.0), &mut hits);
/// for index in hits.iter().rev() {
///     enemies.swap_remove(index);
/// }
/// assert_eq!(enemies, [[50.0, 0.0]]);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Hits {
    /// Bits past `length` are zero.
    words: Vec<usize>,
    length: usize,
}

impl Hits {
    /// Creates an empty result, without allocating.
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

    /// The indices of the items that were hit, in ascending order. To `swap_remove` the items, iterate in reverse.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        Indices(self.as_bitslice().iter_ones())
    }

    /// One bit for each item of the list.
    pub fn as_bitslice(&self) -> &BitSlice {
        &BitSlice::from_slice(&self.words)[..self.length]
    }

    /// Resizes for a list of `length` items, and returns the words. The caller must overwrite all of them.
    pub(super) fn reset(&mut self, length: usize) -> &mut [usize] {
        self.length = length;
        self.words.resize(length.div_ceil(WORD), 0);
        &mut self.words
    }
}

/// A non-generic wrapper, so that bitvec's generic code is compiled here and not in the game's crate.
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

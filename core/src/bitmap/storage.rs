//! A bitmap's words, which the tiles of a level can share. Reading them is as fast as reading a `Vec`.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// `start` and `length` always describe the vector in `owner`.
pub(super) struct Storage {
    start: *const u64,
    length: usize,
    owner: Arc<Vec<u64>>,
}

// SAFETY: the pointer is only a copy of the one in `owner`, which is `Send`.
unsafe impl Send for Storage {}
// SAFETY: as above, and `owner` is `Sync`.
unsafe impl Sync for Storage {}

impl Storage {
    fn of(owner: Arc<Vec<u64>>) -> Self {
        Self { start: owner.as_ptr(), length: owner.len(), owner }
    }

    /// The same words, which are copied only if either is changed.
    pub fn shared(&self) -> Self {
        Self::of(Arc::clone(&self.owner))
    }

    /// Replaces the words with zeros, reusing their memory if that is large enough.
    pub fn reset(&mut self, length: usize) {
        match Arc::get_mut(&mut self.owner).filter(|words| length <= words.capacity()) {
            Some(words) => {
                words.clear();
                words.resize(length, 0);
                (self.start, self.length) = (words.as_ptr(), length);
            }
            None => *self = Self::zeros(length),
        }
    }

    pub fn zeros(length: usize) -> Self {
        Self::of(Arc::new(vec![0; length]))
    }

    pub fn truncate(&mut self, length: usize) {
        let words = Arc::make_mut(&mut self.owner);
        words.truncate(length);
        (self.start, self.length) = (words.as_ptr(), words.len());
    }
}

/// Copies the words at once, so that editing a clone does not allocate.
impl Clone for Storage {
    fn clone(&self) -> Self {
        Self::of(Arc::new(self.to_vec()))
    }
}

impl Deref for Storage {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        // SAFETY: `owner` keeps the vector alive, and no one changes it while it is shared or borrowed.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }
    }
}

impl DerefMut for Storage {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        let words = Arc::make_mut(&mut self.owner);
        self.start = words.as_ptr();
        words
    }
}

//! The cells of a map, in pages that clones share until one is changed.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

const PAGE: usize = 4096;

#[derive(Clone)]
pub(super) struct Pages {
    pages: Vec<Arc<[u32; PAGE]>>,
    length: usize,
}

impl Pages {
    pub fn zeros(length: usize) -> Self {
        let blank = Arc::new([0; PAGE]);
        Self { pages: (0..length.div_ceil(PAGE)).map(|_| blank.clone()).collect(), length }
    }

    pub fn iter(&self) -> impl Iterator<Item = &u32> {
        self.pages.iter().flat_map(|page| page.iter()).take(self.length)
    }

    #[inline(always)]
    pub fn prefetch(&self, place: usize) {
        if let Some(page) = self.pages.get(place / PAGE) {
            crate::simd::prefetch(&page[..], place % PAGE);
        }
    }
}

impl Index<usize> for Pages {
    type Output = u32;

    #[inline(always)]
    fn index(&self, place: usize) -> &u32 {
        &self.pages[place / PAGE][place % PAGE]
    }
}

impl IndexMut<usize> for Pages {
    fn index_mut(&mut self, place: usize) -> &mut u32 {
        &mut Arc::make_mut(&mut self.pages[place / PAGE])[place % PAGE]
    }
}

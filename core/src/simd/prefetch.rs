//! Prefetching memory into the cache. Stable Rust supports this only on x86, so elsewhere it does nothing.

/// The addresses of a slice's items, with their type erased.
#[derive(Clone, Copy)]
pub(crate) struct Addresses {
    start: usize,
    stride: usize,
    length: usize,
}

impl Addresses {
    #[inline(always)]
    pub fn of<T>(items: &[T]) -> Self {
        Self { start: items.as_ptr().addr(), stride: size_of::<T>(), length: items.len() }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.length
    }

    /// Starts to fetch the item at `index`, which may be past the end.
    #[inline(always)]
    pub fn prefetch(self, index: usize) {
        prefetch_line(self.address(index));
    }

    /// Prefetches the item's first and last bytes, for an item that may cross into a second cache line.
    #[inline(always)]
    pub fn prefetch_ends(self, index: usize) {
        prefetch_line(self.address(index));
        prefetch_line(self.address(index).wrapping_add(self.stride).wrapping_sub(1));
    }

    #[inline(always)]
    fn address(self, index: usize) -> usize {
        self.start.wrapping_add(index.wrapping_mul(self.stride))
    }
}

#[inline(always)]
fn prefetch_line(_address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it is only a hint, which no address can make fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::without_provenance(_address));
    }
}

#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    Addresses::of(items).prefetch(index);
}

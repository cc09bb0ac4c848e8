//! The vector traits, a back end for each instruction set, and the dispatch between them.
//!
//! Its `unsafe` is calls of intrinsics, which `dispatch` has detected, and loads of whole vectors.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod lanes;
mod portable;
mod scalar;

pub use dispatch::Backend;
pub(crate) use dispatch::{Kernel, dispatch, dispatch_parts};
pub(crate) use lanes::{Ints, MAX_LANES, MAX_ROWS, Simd, Words};
pub(crate) use scalar::{Int, Word};

/// Starts to fetch the item at `index`, which may be past the end. Only x86 has a stable way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it is only a hint, which no address can make fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

//! Back ends, dispatch, and the kernels that are written once over them. The only `unsafe` code.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod bitmap;
mod hull;
mod lanes;
pub(crate) mod offsets;
pub(crate) mod pack;
pub(crate) mod pair;
mod portable;
mod scalar;
pub(crate) mod tile;
pub(crate) mod track;
pub(crate) mod warp;

pub use backend::Backend;
pub(crate) use backend::{Kernel, dispatch};
pub(crate) use bitmap::Bitmap;
pub(crate) use lanes::{Ints, Simd, Words};

/// A word with its lowest `count` bits set; `count` is clamped to `0..=64`.
#[inline(always)]
pub(crate) fn low_bits(count: i64) -> u64 {
    !u64::MAX.unbounded_shl(count.clamp(0, 64) as u32)
}

/// The indices of a word's set bits, ascending.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
}

/// The last set bit before `split`, and the first from there on.
#[inline(always)]
pub(crate) fn either_side(word: u64, split: i64) -> impl Iterator<Item = i64> {
    let (before, after) = (word & low_bits(split), word & !low_bits(split));
    [before.checked_ilog2(), (after != 0).then_some(after.trailing_zeros())].into_iter().flatten().map(i64::from)
}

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

//! Bit operations on a 64-bit word.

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

/// The indices of the last set bit below `split` and of the first set bit at or above it, where they exist.
#[inline(always)]
pub(crate) fn either_side(word: u64, split: i64) -> impl Iterator<Item = i64> {
    let (before, after) = (word & low_bits(split), word & !low_bits(split));
    [before.checked_ilog2(), (after != 0).then_some(after.trailing_zeros())].into_iter().flatten().map(i64::from)
}

/// Returns a mask in which bit `i` is set if byte `i` of `word` is not zero.
#[inline(always)]
pub(crate) fn used_bytes(word: u64) -> u64 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    ((((word & LOW) + LOW) | word) & !LOW).wrapping_mul(0x0002_0408_1020_4081) >> 56
}

//! The scalar back end, which uses plain integers instead of SIMD.

use super::lanes::{Ints, Simd, Words, lanewise};

pub(crate) struct Scalar;

impl Simd for Scalar {
    type Words = Word;
    type Ints = Int;
    type Bytes = super::sides::PortableBytes;
    type Shorts = super::sides::PortableShorts;
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Word(u64);

// SAFETY: one `u64`.
unsafe impl Words for Word {
    lanewise! {
        and(a, b) => a & b;
        or(a, b) => a | b;
        xor(a, b) => a ^ b;
        add(a, b) => a.wrapping_add(b);
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn funnel(self, high: Self, shift: u32) -> Self {
        Self(self.0 >> shift | high.0 << 1 << (63 - shift))
    }

    #[inline(always)]
    fn shift_down(self, shift: u64) -> Self {
        Self(self.0.unbounded_shr(shift.min(64) as u32))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones().into())
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.0
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Int(pub u32);

// SAFETY: one `u32`.
unsafe impl Ints for Int {
    type Table = [u64; 16];

    lanewise! {
        add(a, b) => a.wrapping_add(b);
        mul(a, b) => a.wrapping_mul(b);
        and(a, b) => a & b;
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn shift_down(self, shift: u32) -> Self {
        Self(self.0 >> shift)
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> u64 {
        (self.0 < other.0).into()
    }

    #[inline(always)]
    fn equals(self, other: Self) -> u64 {
        (self.0 == other.0).into()
    }

    #[inline(always)]
    fn table(rows: &[u64; 16]) -> Self::Table {
        *rows
    }

    #[inline(always)]
    fn pick(table: &Self::Table, x: [Self; 4], y: [Self; 4]) -> u64 {
        (0..4).fold(0, |bits, lane| bits | (table[y[lane].0 as usize % 16].wrapping_shr(x[lane].0) & 1) << lane)
    }

    #[inline(always)]
    fn gather_bits(self, table: &[u64]) -> u64 {
        let Some(last) = table.len().checked_sub(1) else { return 0 };
        table[last.min(self.0 as usize / 64)] >> (self.0 % 64) & 1
    }
}

//! The back end built on the `wide` crate, which chooses SSE2, NEON or simd128 at compile time.

use wide::{u32x4, u64x2};

use super::lanes::{Ints, Simd, Twice, Words, lanewise};
use super::scalar::Int;

pub(super) struct Portable;

impl Simd for Portable {
    type Words = Twice<Twice<Words2>>;
    type Ints = Ints4;
    type Bytes = super::sides::PortableBytes;
    type Shorts = super::sides::PortableShorts;
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Words2(u64x2);

// SAFETY: `u64x2` is two plain `u64`s.
unsafe impl Words for Words2 {
    lanewise! {
        and(a, b) => a & b;
        or(a, b) => a | b;
        xor(a, b) => a ^ b;
        add(a, b) => a + b;
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(u64x2::splat(word))
    }

    #[inline(always)]
    fn funnel(self, high: Self, shift: u32) -> Self {
        Self(self.0 >> shift | high.0.unbounded_shl_scalar(64 - shift))
    }

    #[inline(always)]
    fn shift_down(self, shift: u64) -> Self {
        Self(self.0.unbounded_shr_scalar(shift.min(64) as u32))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        let bytes_of = |byte: u8| u64x2::splat(u64::from_ne_bytes([byte; 8]));
        let pairs = self.0 - (self.0 >> 1_u32 & bytes_of(0x55));
        let nibbles = (pairs & bytes_of(0x33)) + (pairs >> 2_u32 & bytes_of(0x33));
        let mut total = (nibbles + (nibbles >> 4_u32)) & bytes_of(0x0f);
        for shift in [8_u32, 16, 32] {
            total += total >> shift;
        }
        Self(total & u64x2::splat(0x7f))
    }

    #[inline(always)]
    fn any(self) -> bool {
        let [first, second] = self.0.to_array();
        first | second != 0
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.0.reduce_add()
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Ints4(u32x4);

// SAFETY: `u32x4` is four plain `u32`s.
unsafe impl Ints for Ints4 {
    type Table = [u64; 16];

    lanewise! {
        add(a, b) => a + b;
        mul(a, b) => a * b;
        and(a, b) => a & b;
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(u32x4::splat(value))
    }

    #[inline(always)]
    fn shift_down(self, shift: u32) -> Self {
        Self(self.0 >> shift)
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> u64 {
        self.0.simd_lt(other.0).to_bitmask().into()
    }

    #[inline(always)]
    fn equals(self, other: Self) -> u64 {
        self.0.simd_eq(other.0).to_bitmask().into()
    }

    #[inline(always)]
    fn table(rows: &[u64; 16]) -> Self::Table {
        *rows
    }

    #[inline(always)]
    fn pick(table: &Self::Table, x: [Self; 4], y: [Self; 4]) -> u64 {
        let mut bits = 0;
        for vector in 0..4 {
            bits |= Int::pick(table, x[vector].0.to_array().map(Int), y[vector].0.to_array().map(Int)) << (4 * vector);
        }
        bits
    }

    #[inline(always)]
    fn gather_bits(self, table: &[u64]) -> u64 {
        // None of these instruction sets has a gather.
        self.0.to_array().iter().rev().fold(0, |bits, &index| bits << 1 | Int(index).gather_bits(table))
    }
}

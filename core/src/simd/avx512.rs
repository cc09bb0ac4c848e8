//! The AVX-512 back end. Requiring VBMI2 also excludes the early CPUs that lower their clock for 512-bit work.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Kernel;
use super::lanes::{Ints, Simd, Twice, Words, detected, lanewise};

pub(super) fn is_available() -> bool {
    super::avx2::is_available()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

pub(super) trait Entry: Kernel + Sized {
    /// # Safety
    /// The CPU must have the instructions.
    #[target_feature(
        enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vpopcntdq"
    )]
    unsafe fn enter<A, B>(a: A, b: B, join: impl FnOnce(A, B) -> Self) -> Self::Output {
        join(a, b).run::<Avx512>()
    }
}

impl<K: Kernel> Entry for K {}

struct Avx512;

impl Simd for Avx512 {
    type Words = Twice<Words8>;
    type Ints = Ints16;
    type Bytes = super::avx2::Bytes32;
    type Shorts = super::sides::Doubled<super::avx2::Shorts16>;
    const COUNTS_BITS: bool = true;

    #[inline(always)]
    fn meet_bytes(a: &super::Boxes<i8>, b: &super::Boxes<i8>, x: i8, y: i8) -> [bool; 2] {
        // Each quarter of a vector compares one group of `a` with one of `b`. Swapping quarters gives the other pairs.
        // SAFETY: both fields are plain bytes, as vectors are, and `transmute` checks their sizes.
        let (fours, [left, right, top, bottom]) = unsafe {
            (
                transmute::<[[[[i8; 4]; 4]; 2]; 2], __m512i>(a.fours),
                transmute::<[[[i8; 32]; 2]; 4], [__m512i; 4]>(b.spread),
            )
        };
        let lanes = detected!({
            let (x, y) = (_mm512_set1_epi8(x), _mm512_set1_epi8(y));
            let (left, right) = (_mm512_adds_epi8(left, x), _mm512_adds_epi8(right, x));
            let moved = [left, right, _mm512_adds_epi8(top, y), _mm512_adds_epi8(bottom, y)];
            meet_quarters(fours, moved) | meet_quarters(_mm512_shuffle_i32x4::<0b10_11_00_01>(fours, fours), moved)
        });
        [lanes as u32 != 0, lanes >> 32 != 0]
    }
}

#[inline(always)]
fn meet_quarters(fours: __m512i, [left, right, top, bottom]: [__m512i; 4]) -> u64 {
    detected!(
        _mm512_cmpgt_epi8_mask(right, _mm512_shuffle_epi32::<0x00>(fours))
            & _mm512_cmpgt_epi8_mask(_mm512_shuffle_epi32::<0x55>(fours), left)
            & _mm512_cmpgt_epi8_mask(bottom, _mm512_shuffle_epi32::<0xaa>(fours))
            & _mm512_cmpgt_epi8_mask(_mm512_shuffle_epi32::<0xff>(fours), top)
    )
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Words8(__m512i);

// SAFETY: `__m512i` is 64 plain bytes.
unsafe impl Words for Words8 {
    lanewise! {
        and(a, b) => detected!(_mm512_and_si512(a, b));
        or(a, b) => detected!(_mm512_or_si512(a, b));
        xor(a, b) => detected!(_mm512_xor_si512(a, b));
        add(a, b) => detected!(_mm512_add_epi64(a, b));
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(detected!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn funnel(self, high: Self, shift: u32) -> Self {
        Self(detected!(_mm512_shrdv_epi64(self.0, high.0, Self::splat(shift.into()).0)))
    }

    #[inline(always)]
    fn shift_down(self, shift: u64) -> Self {
        Self(detected!(_mm512_srlv_epi64(self.0, Self::splat(shift).0)))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(detected!(_mm512_popcnt_epi64(self.0)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        detected!(_mm512_test_epi64_mask(self.0, self.0)) != 0
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        detected!(_mm512_reduce_add_epi64(self.0)) as u64
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Ints16(__m512i);

// SAFETY: `__m512i` is 64 plain bytes.
unsafe impl Ints for Ints16 {
    type Table = Self;

    lanewise! {
        add(a, b) => detected!(_mm512_add_epi32(a, b));
        mul(a, b) => detected!(_mm512_mullo_epi32(a, b));
        and(a, b) => detected!(_mm512_and_si512(a, b));
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(detected!(_mm512_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn shift_down(self, shift: u32) -> Self {
        Self(detected!(_mm512_srlv_epi32(self.0, Self::splat(shift % 32).0)))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> u64 {
        detected!(_mm512_cmplt_epu32_mask(self.0, other.0)).into()
    }

    #[inline(always)]
    fn equals(self, other: Self) -> u64 {
        detected!(_mm512_cmpeq_epi32_mask(self.0, other.0)).into()
    }

    #[inline(always)]
    fn load_pairs(pairs: &[[u32; 2]]) -> [Self; 2] {
        let (low, high) = (Self::load(pairs.as_flattened()).0, Self::load(&pairs.as_flattened()[16..]).0);
        let even = Self::load(&[0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30]);
        let odd = even.add(Self::splat(1));
        detected!([
            Self(_mm512_permutex2var_epi32(low, even.0, high)),
            Self(_mm512_permutex2var_epi32(low, odd.0, high))
        ])
    }

    #[inline(always)]
    fn table(rows: &[u64; 16]) -> Self {
        let even = Self::load(&[0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30]);
        Self(detected!(_mm512_permutex2var_epi32(Words8::load(rows).0, even.0, Words8::load(&rows[8..]).0)))
    }

    #[inline(always)]
    fn pick(table: &Self, x: [Self; 4], y: [Self; 4]) -> u64 {
        let mut bits = 0;
        for vector in 0..4 {
            let row = detected!(_mm512_permutexvar_epi32(y[vector].0, table.0));
            let solid = detected!(_mm512_test_epi32_mask(_mm512_rorv_epi32(row, x[vector].0), Self::splat(1).0));
            bits |= u64::from(solid) << (16 * vector);
        }
        bits
    }

    #[inline(always)]
    fn pick_among_32(rows: &[[u64; 16]; 2], x: Self, y: Self) -> Option<u64> {
        let row = detected!(_mm512_permutex2var_epi32(Self::table(&rows[0]).0, y.0, Self::table(&rows[1]).0));
        Some(detected!(_mm512_test_epi32_mask(_mm512_rorv_epi32(row, x.0), Self::splat(1).0)).into())
    }

    #[inline(always)]
    fn gather_bits(self, table: &[u64]) -> u64 {
        let Some(last) = (table.len() * 2).checked_sub(1) else { return 0 };
        let halves = detected!(_mm512_min_epu32(_mm512_srli_epi32::<5>(self.0), Self::splat(last as u32).0));
        // SAFETY: the CPU has AVX-512, and each index is below 2^27 and clamped to the table's last half-word.
        let found = unsafe { _mm512_i32gather_epi32::<4>(halves, table.as_ptr().cast()) };
        detected!(_mm512_test_epi32_mask(_mm512_rorv_epi32(found, self.0), Self::splat(1).0)).into()
    }
}

//! The AVX2 back end.

use std::arch::x86_64::*;

use super::Kernel;
use super::lanes::{Ints, Simd, Twice, Words, detected, lanewise};
use super::sides::{Doubled, Sides, read};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

pub(super) trait Entry: Kernel + Sized {
    /// # Safety
    /// The CPU must have the instructions.
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    unsafe fn enter<A, B>(a: A, b: B, join: impl FnOnce(A, B) -> Self) -> Self::Output {
        join(a, b).run::<Avx2>()
    }
}

impl<K: Kernel> Entry for K {}

struct Avx2;

impl Simd for Avx2 {
    type Words = Twice<Twice<Words4>>;
    type Ints = Ints8;
    type Bytes = Bytes32;
    type Shorts = Doubled<Shorts16>;
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Words4(__m256i);

// SAFETY: `__m256i` is 32 plain bytes.
unsafe impl Words for Words4 {
    lanewise! {
        and(a, b) => detected!(_mm256_and_si256(a, b));
        or(a, b) => detected!(_mm256_or_si256(a, b));
        xor(a, b) => detected!(_mm256_xor_si256(a, b));
        add(a, b) => detected!(_mm256_add_epi64(a, b));
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(detected!(_mm256_set1_epi64x(word as i64)))
    }

    #[inline(always)]
    fn funnel(self, high: Self, shift: u32) -> Self {
        // A count of 64 gives zero, which is what a shift of 0 needs from `high`.
        let (down, up) = (Self::splat(shift.into()).0, Self::splat(64 - u64::from(shift)).0);
        Self(detected!(_mm256_or_si256(_mm256_srlv_epi64(self.0, down), _mm256_sllv_epi64(high.0, up))))
    }

    #[inline(always)]
    fn shift_down(self, shift: u64) -> Self {
        Self(detected!(_mm256_srlv_epi64(self.0, Self::splat(shift).0)))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(detected!({
            let in_nibble = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let (four, nibble) = (_mm256_set1_epi8(4), _mm256_set1_epi8(0x0f));
            let (low, high) =
                (_mm256_and_si256(self.0, nibble), _mm256_and_si256(_mm256_srli_epi64::<4>(self.0), nibble));
            // One table holds 4 + count and the other 4 − count, so the sum of absolute differences adds the two
            // nibbles' counts as well as summing the bytes.
            let above = _mm256_shuffle_epi8(_mm256_add_epi8(four, in_nibble), low);
            _mm256_sad_epu8(above, _mm256_shuffle_epi8(_mm256_sub_epi8(four, in_nibble), high))
        }))
    }

    #[inline(always)]
    fn any(self) -> bool {
        detected!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        let mut words = [0; 4];
        self.store(&mut words);
        words.iter().sum()
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Ints8(__m256i);

impl Ints8 {
    #[inline(always)]
    fn signs(self) -> u64 {
        detected!(_mm256_movemask_ps(_mm256_castsi256_ps(self.0))) as u64
    }

    /// Packs the lanes into bytes: the first four lanes of each vector, and then the last four of each.
    #[inline(always)]
    fn to_bytes([a, b, c, d]: [Self; 4]) -> __m256i {
        detected!(_mm256_packus_epi16(_mm256_packus_epi32(a.0, b.0), _mm256_packus_epi32(c.0, d.0)))
    }
}

// SAFETY: `__m256i` is 32 plain bytes.
unsafe impl Ints for Ints8 {
    /// One vector for each row's first 8 pixels, and one for its next 8. Each has one byte per row, repeated in both
    /// halves.
    type Table = [__m256i; 2];

    lanewise! {
        add(a, b) => detected!(_mm256_add_epi32(a, b));
        mul(a, b) => detected!(_mm256_mullo_epi32(a, b));
        and(a, b) => detected!(_mm256_and_si256(a, b));
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(detected!(_mm256_set1_epi32(value as i32)))
    }

    #[inline(always)]
    fn shift_down(self, shift: u32) -> Self {
        Self(detected!(_mm256_srlv_epi32(self.0, Self::splat(shift % 32).0)))
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> u64 {
        // AVX2 compares only signed lanes; flipping the top bits makes that the unsigned order.
        let top = Self::splat(1 << 31);
        Self(detected!(_mm256_cmpgt_epi32(other.add(top).0, self.add(top).0))).signs()
    }

    #[inline(always)]
    fn equals(self, other: Self) -> u64 {
        Self(detected!(_mm256_cmpeq_epi32(self.0, other.0))).signs()
    }

    #[inline(always)]
    fn load_pairs(pairs: &[[u32; 2]]) -> [Self; 2] {
        let order = Self::load(&[0, 2, 4, 6, 1, 3, 5, 7]).0;
        detected!({
            let low = _mm256_permutevar8x32_epi32(Self::load(pairs.as_flattened()).0, order);
            let high = _mm256_permutevar8x32_epi32(Self::load(&pairs.as_flattened()[8..]).0, order);
            [Self(_mm256_permute2x128_si256::<0x20>(low, high)), Self(_mm256_permute2x128_si256::<0x31>(low, high))]
        })
    }

    #[inline(always)]
    fn table(rows: &[u64; 16]) -> Self::Table {
        let [a, b, c, d] =
            [Words4::load(rows), Words4::load(&rows[4..]), Words4::load(&rows[8..]), Words4::load(&rows[12..])];
        detected!({
            // Each lane has a row in its low half, and the row 8 below in its high half.
            let first = _mm256_castsi256_ps(_mm256_blend_epi16::<0x22>(a.0, _mm256_slli_epi32::<16>(c.0)));
            let second = _mm256_castsi256_ps(_mm256_blend_epi16::<0x22>(b.0, _mm256_slli_epi32::<16>(d.0)));
            let rows = _mm256_permute4x64_epi64::<0xd8>(_mm256_castps_si256(_mm256_shuffle_ps::<0x88>(first, second)));
            let transpose = _mm_setr_epi8(0, 4, 8, 12, 2, 6, 10, 14, 1, 5, 9, 13, 3, 7, 11, 15);
            let bytes = _mm256_shuffle_epi8(rows, _mm256_broadcastsi128_si256(transpose));
            [
                _mm256_permutevar8x32_epi32(bytes, Self::load(&[0, 4, 1, 5, 0, 4, 1, 5]).0),
                _mm256_permutevar8x32_epi32(bytes, Self::load(&[2, 6, 3, 7, 2, 6, 3, 7]).0),
            ]
        })
    }

    #[inline(always)]
    fn pick(&[left, right]: &Self::Table, x: [Self; 4], y: [Self; 4]) -> u64 {
        let (x, y) = (Self::to_bytes(x), Self::to_bytes(y));
        let solid = detected!({
            let is_right = _mm256_slli_epi16::<4>(x);
            let row = _mm256_blendv_epi8(_mm256_shuffle_epi8(left, y), _mm256_shuffle_epi8(right, y), is_right);
            let bit = _mm256_shuffle_epi8(Words4::splat(0x8040_2010_0804_0201).0, x);
            let solid = _mm256_cmpeq_epi8(_mm256_and_si256(row, bit), bit);
            _mm256_movemask_epi8(_mm256_permutevar8x32_epi32(solid, Self::load(&[0, 4, 1, 5, 2, 6, 3, 7]).0))
        });
        (solid as u32).into()
    }

    #[inline(always)]
    fn pick_among_32(rows: &[[u64; 16]; 2], x: Self, y: Self) -> Option<u64> {
        let rows = rows.as_flattened();
        Some(
            Self(detected!({
                // The shuffle below leaves each group of eight rows in this order.
                let place = _mm256_permutevar8x32_epi32(Self::load(&[0, 1, 4, 5, 2, 3, 6, 7]).0, y.0);
                let mut eights = [_mm256_setzero_ps(); 4];
                for (eight, rows) in eights.iter_mut().zip(rows.chunks(8)) {
                    let (low, high) =
                        (_mm256_castsi256_ps(Words4::load(rows).0), _mm256_castsi256_ps(Words4::load(&rows[4..]).0));
                    *eight = _mm256_permutevar8x32_ps(_mm256_shuffle_ps::<0x88>(low, high), place);
                }
                let (is_odd, is_low) = (
                    _mm256_castsi256_ps(_mm256_slli_epi32::<28>(y.0)),
                    _mm256_castsi256_ps(_mm256_slli_epi32::<27>(y.0)),
                );
                let halves =
                    [_mm256_blendv_ps(eights[0], eights[1], is_odd), _mm256_blendv_ps(eights[2], eights[3], is_odd)];
                let row = _mm256_castps_si256(_mm256_blendv_ps(halves[0], halves[1], is_low));
                _mm256_sllv_epi32(row, _mm256_andnot_si256(x.0, Self::splat(31).0))
            }))
            .signs(),
        )
    }

    #[inline(always)]
    fn gather_bits(self, table: &[u64]) -> u64 {
        let Some(last) = (table.len() * 2).checked_sub(1) else { return 0 };
        let halves = detected!(_mm256_min_epu32(_mm256_srli_epi32::<5>(self.0), Self::splat(last as u32).0));
        // SAFETY: the CPU has AVX2, and each index is below 2^27 and clamped to the table's last half-word.
        let found = unsafe { _mm256_i32gather_epi32::<4>(table.as_ptr().cast(), halves) };
        Self(detected!(_mm256_sllv_epi32(found, _mm256_andnot_si256(self.0, Self::splat(31).0)))).signs()
    }
}

macro_rules! sides {
    ($name:ident, $lane:ident, $add:ident, $greater_than:ident, $splat:ident, $splat_four:ident) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name(__m256i);

        impl Sides for $name {
            type Lane = $lane;

            lanewise! {
                saturating_add(a, b) => detected!($add(a, b));
                greater_than(a, b) => detected!($greater_than(a, b));
                and(a, b) => detected!(_mm256_and_si256(a, b));
                or(a, b) => detected!(_mm256_or_si256(a, b));
            }

            #[inline(always)]
            fn load(lanes: &[$lane]) -> Self {
                Self(read(lanes))
            }

            #[inline(always)]
            fn splat(value: $lane) -> Self {
                Self(detected!($splat(value)))
            }

            #[inline(always)]
            fn cycle(values: &[$lane; 4]) -> Self {
                let four = read(values);
                Self(detected!($splat_four(four)))
            }

            #[inline(always)]
            fn any(self) -> bool {
                detected!(_mm256_movemask_epi8(self.0)) != 0
            }
        }
    };
}

sides!(Bytes32, i8, _mm256_adds_epi8, _mm256_cmpgt_epi8, _mm256_set1_epi8, _mm256_set1_epi32);
sides!(Shorts16, i16, _mm256_adds_epi16, _mm256_cmpgt_epi16, _mm256_set1_epi16, _mm256_set1_epi64x);

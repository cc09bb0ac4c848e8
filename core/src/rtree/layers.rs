//! Collision layers.

use wide::u32x8;

/// The layers that something is in, and those that it meets, as sets of bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Layers {
    pub is_in: u32,
    pub meets: u32,
}

impl Layers {
    pub const ALL: Self = Self { is_in: u32::MAX, meets: u32::MAX };
    pub const NONE: Self = Self { is_in: 0, meets: 0 };

    /// Layers that meet whatever either of the two does.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { is_in: self.is_in | other.is_in, meets: self.meets | other.meets }
    }

    #[inline(always)]
    pub fn meet(self, other: Self) -> bool {
        (self.is_in & other.meets != 0) & (other.is_in & self.meets != 0)
    }

    /// A bit for each lane that these meet. If they are in no layer, as a query's are, the lane need not meet them.
    #[inline(always)]
    pub fn meet_lanes(self, is_in: [u32; 8], meets: [u32; 8]) -> u64 {
        let none_of = |lanes: [u32; 8], bits: u32| (u32x8::from(lanes) & u32x8::splat(bits)).simd_eq(u32x8::ZERO);
        let unmet = if self.is_in == 0 { u32x8::ZERO } else { none_of(meets, self.is_in) };
        u64::from(!(none_of(is_in, self.meets) | unmet).to_bitmask() & 0xff)
    }
}

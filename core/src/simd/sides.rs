//! Vectors of 32 small integers, which compare the sides of many boxes at once.

use wide::bytemuck::{Pod, cast, cast_slice};
use wide::{i8x16, i16x8, u32x4, u64x2};

use super::lanes::lanewise;

/// The lanes of a [`Sides`].
const SIDE_LANES: usize = 32;

/// A comparison sets every bit of the lanes in which it holds.
pub(crate) trait Sides: Copy {
    type Lane: Pod;

    /// Reads as many lanes as the vector has.
    fn load(lanes: &[Self::Lane]) -> Self;
    fn splat(value: Self::Lane) -> Self;
    /// Repeats four values to fill the lanes.
    fn cycle(values: &[Self::Lane; 4]) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn greater_than(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// Whether a comparison held in any lane.
    fn any(self) -> bool;
}

/// Two vectors as one.
#[derive(Clone, Copy)]
pub(crate) struct Doubled<V>([V; 2]);

impl<V: Sides> Sides for Doubled<V> {
    type Lane = V::Lane;

    lanewise! {
        saturating_add(a, b) => [a[0].saturating_add(b[0]), a[1].saturating_add(b[1])];
        greater_than(a, b) => [a[0].greater_than(b[0]), a[1].greater_than(b[1])];
        and(a, b) => [a[0].and(b[0]), a[1].and(b[1])];
        or(a, b) => [a[0].or(b[0]), a[1].or(b[1])];
    }

    #[inline(always)]
    fn load(lanes: &[V::Lane]) -> Self {
        Self([V::load(lanes), V::load(&lanes[size_of::<V>() / size_of::<V::Lane>()..])])
    }

    #[inline(always)]
    fn splat(value: V::Lane) -> Self {
        Self([V::splat(value); 2])
    }

    #[inline(always)]
    fn cycle(values: &[V::Lane; 4]) -> Self {
        Self([V::cycle(values); 2])
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0[0].or(self.0[1]).any()
    }
}

/// Reads a vector from the start of `lanes`.
#[inline(always)]
pub(super) fn read<Lane: Pod, Vector: Pod>(lanes: &[Lane]) -> Vector {
    wide::bytemuck::pod_read_unaligned(&cast_slice(lanes)[..size_of::<Vector>()])
}

macro_rules! portable {
    ($name:ident, $vector:ident, $lane:ident, $fours:ident) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name($vector);

        impl Sides for $name {
            type Lane = $lane;

            lanewise! {
                saturating_add(a, b) => a.saturating_add(b);
                greater_than(a, b) => a.simd_gt(b);
                and(a, b) => a & b;
                or(a, b) => a | b;
            }

            #[inline(always)]
            fn load(lanes: &[$lane]) -> Self {
                Self(read(lanes))
            }

            #[inline(always)]
            fn splat(value: $lane) -> Self {
                Self($vector::splat(value))
            }

            #[inline(always)]
            fn cycle(values: &[$lane; 4]) -> Self {
                Self(cast($fours::splat(cast(*values))))
            }

            #[inline(always)]
            fn any(self) -> bool {
                self.0.any()
            }
        }
    };
}

portable!(Bytes16, i8x16, i8, u32x4);
portable!(Shorts8, i16x8, i16, u64x2);

pub(super) type PortableBytes = Doubled<Bytes16>;
pub(super) type PortableShorts = Doubled<Doubled<Shorts8>>;

/// Two sets of eight boxes, laid out so that every box of a set can meet every box of that set in another.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Boxes<T> {
    /// For the first of a pair, by set, group of four, side and box. The sides are left, right, top and bottom.
    pub fours: [[[[T; 4]; 4]; 2]; 2],
    /// For the second, by side and set, with each box spread over four lanes.
    pub spread: [[[T; SIDE_LANES]; 2]; 4],
}

impl<T: Copy> Boxes<T> {
    /// Each box is its four sides.
    pub fn new(sets: [[[T; 4]; 8]; 2]) -> Self {
        use std::array::from_fn;
        Self {
            fours: sets.map(|set| from_fn(|group| from_fn(|side| from_fn(|lane| set[4 * group + lane][side])))),
            spread: from_fn(|side| sets.map(|set| from_fn(|lane| set[lane / 4][side]))),
        }
    }

    /// For each set, whether any box meets any of `other`'s moved by `x` and `y`. The sums saturate, which keeps each
    /// moved side in order with every side that is not moved.
    #[inline(always)]
    pub fn meet<V: Sides<Lane = T>>(&self, other: &Self, x: T, y: T) -> [bool; 2] {
        let (x, y) = (V::splat(x), V::splat(y));
        [self.meet_in(0, other, x, y), self.meet_in(1, other, x, y)]
    }

    #[inline(always)]
    fn meet_in<V: Sides<Lane = T>>(&self, set: usize, other: &Self, x: V, y: V) -> bool {
        let [left, right, top, bottom] = &other.spread;
        let (left, right) = (V::load(&left[set]).saturating_add(x), V::load(&right[set]).saturating_add(x));
        let moved = [left, right, V::load(&top[set]).saturating_add(y), V::load(&bottom[set]).saturating_add(y)];
        meet_four(&self.fours[set][0], moved).or(meet_four(&self.fours[set][1], moved)).any()
    }
}

#[inline(always)]
fn meet_four<V: Sides>(four: &[[V::Lane; 4]; 4], [left, right, top, bottom]: [V; 4]) -> V {
    let across = V::cycle(&four[1]).greater_than(left).and(right.greater_than(V::cycle(&four[0])));
    across.and(V::cycle(&four[3]).greater_than(top).and(bottom.greater_than(V::cycle(&four[2]))))
}

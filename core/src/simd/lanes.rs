//! The vector operations that each back end supplies.

/// A back end. Its types are private to its module and reach a kernel only through `dispatch`, so holding
/// one proves that the CPU has its instructions.
pub(crate) trait Simd {
    type Words: Words;
    type Ints: Ints;
    type Bytes: super::Sides<Lane = i8>;
    type Shorts: super::Sides<Lane = i16>;
    /// Whether [`Words::count_ones`] is one instruction on a wide vector.
    const COUNTS_BITS: bool = false;

    /// [`Boxes::meet`](super::Boxes::meet) for bytes, which a back end with wider vectors can do better.
    #[inline(always)]
    fn meet_bytes(a: &super::Boxes<i8>, b: &super::Boxes<i8>, x: i8, y: i8) -> [bool; 2] {
        a.meet::<Self::Bytes>(b, x, y)
    }
}

/// Aligns a value to a cache line, because a load or store that crosses two lines is slow.
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub T);

/// The most rows that any back end's [`Words`] holds; each back end's count divides it.
pub(crate) const MAX_ROWS: usize = 16;

/// The most lanes that any back end's [`Ints`] holds; each back end's count divides it.
pub(crate) const MAX_LANES: usize = 16;

/// Consecutive rows of a strip, one 64-pixel word a lane.
///
/// # Safety
/// The type must be exactly [`Self::ROWS`] words, valid in every bit pattern. That is at most [`MAX_ROWS`], which
/// is all the padding that a bitmap has; [`Self::read`] does not compile otherwise.
pub(crate) unsafe trait Words: Copy {
    const ROWS: usize = size_of::<Self>() / 8;

    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    /// Bits `shift..shift + 64` of each 128-bit `high:self`, for `shift < 64`.
    fn funnel(self, high: Self, shift: u32) -> Self;
    /// Zero for a shift of 64 or more.
    fn shift_down(self, shift: u64) -> Self;
    fn count_ones(self) -> Self;
    fn any(self) -> bool;
    fn sum(self) -> u64;

    /// # Safety
    /// `ROWS` words must be readable at `rows`.
    #[inline(always)]
    unsafe fn read(rows: *const u64) -> Self {
        const { assert!(MAX_ROWS.is_multiple_of(Self::ROWS)) };
        // SAFETY: the caller vouches for the memory, and the trait's contract for the bits.
        unsafe { rows.cast::<Self>().read_unaligned() }
    }

    #[inline(always)]
    fn load(rows: &[u64]) -> Self {
        // SAFETY: the slice has just been checked to hold `ROWS` words.
        unsafe { Self::read(rows[..Self::ROWS].as_ptr()) }
    }

    /// All ones in the first `count` rows, and zero in the rest.
    #[inline(always)]
    fn first_rows(count: i64) -> Self {
        const STEP: [[u64; MAX_ROWS]; 2] = [[u64::MAX; MAX_ROWS], [0; MAX_ROWS]];
        Self::load(&STEP.as_flattened()[MAX_ROWS - count.clamp(0, MAX_ROWS as i64) as usize..])
    }

    #[inline(always)]
    fn store(self, rows: &mut [u64]) {
        // SAFETY: the slice has just been checked to hold `ROWS` words.
        unsafe { rows[..Self::ROWS].as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }
}

/// A vector of `u32` lanes with wrapping arithmetic. A comparison returns one bit per lane, with lane 0 in bit 0.
///
/// # Safety
/// The type must be exactly [`Self::LANES`] `u32`s, valid in every bit pattern.
pub(crate) unsafe trait Ints: Copy {
    const LANES: usize = size_of::<Self>() / 4;

    /// 16 × 16 pixels.
    type Table;

    fn splat(value: u32) -> Self;
    fn add(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    /// For `shift < 32`.
    fn shift_down(self, shift: u32) -> Self;
    fn less_than(self, other: Self) -> u64;
    fn equals(self, other: Self) -> u64;
    /// Looks up one bit of `table` per lane, using the lane as a bit index. An index past the end gives an arbitrary
    /// bit of the table.
    fn gather_bits(self, table: &[u64]) -> u64;

    /// Looks up the pixel at each lane's `x` and `y`, both under 32, in the 32 `rows`. Returns `None` on back ends
    /// where a gather is just as fast.
    #[inline(always)]
    fn pick_among_32(_rows: &[[u64; 16]; 2], _x: Self, _y: Self) -> Option<u64> {
        None
    }

    /// The first 16 pixels of each row, in the form that [`Self::pick`] reads fastest.
    fn table(rows: &[u64; 16]) -> Self::Table;
    /// Looks up the pixel at each lane's `x` and `y`, both under 16. It takes four vectors at once, so that they can be
    /// packed into one vector of bytes.
    fn pick(table: &Self::Table, x: [Self; 4], y: [Self; 4]) -> u64;

    /// Lanes past the last are zero.
    #[inline(always)]
    fn to_array(self) -> [u32; MAX_LANES] {
        const { assert!(Self::LANES <= MAX_LANES) };
        let mut lanes = [0; MAX_LANES];
        self.store(&mut lanes);
        lanes
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        // SAFETY: the slice has just been checked to hold `LANES` values.
        unsafe { values[..Self::LANES].as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }

    /// Loads [`Self::LANES`] pairs, and splits them into a vector of first elements and a vector of second elements.
    #[inline(always)]
    fn load_pairs(pairs: &[[u32; 2]]) -> [Self; 2] {
        let (mut firsts, mut seconds) = ([0; MAX_LANES], [0; MAX_LANES]);
        for (lane, &pair) in pairs[..Self::LANES].iter().enumerate() {
            [firsts[lane], seconds[lane]] = pair;
        }
        [Self::load(&firsts), Self::load(&seconds)]
    }

    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        const { assert!(MAX_LANES.is_multiple_of(Self::LANES)) };
        // SAFETY: the slice has just been checked to hold `LANES` values.
        unsafe { values[..Self::LANES].as_ptr().cast::<Self>().read_unaligned() }
    }
}

/// Two vectors as one, so that a step covers more rows and a loop takes fewer branches.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Twice<W>(W, W);

macro_rules! on_both_halves {
    ($($method:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(self.0.$method(other.0), self.1.$method(other.1))
        }
    )*};
}

// SAFETY: two `repr(C)` fields of one type have no padding between them.
unsafe impl<W: Words> Words for Twice<W> {
    on_both_halves!(and, or, xor, add);

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(W::splat(word), W::splat(word))
    }

    #[inline(always)]
    fn funnel(self, high: Self, shift: u32) -> Self {
        Self(self.0.funnel(high.0, shift), self.1.funnel(high.1, shift))
    }

    #[inline(always)]
    fn shift_down(self, shift: u64) -> Self {
        Self(self.0.shift_down(shift), self.1.shift_down(shift))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones(), self.1.count_ones())
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.or(self.1).any()
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.0.add(self.1).sum()
    }
}

/// Defines methods of the form `fn name(self, other: Self) -> Self` on a newtype, one line each.
macro_rules! lanewise {
    ($($method:ident($a:ident, $b:ident) => $result:expr;)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            let (Self($a), Self($b)) = (self, other);
            Self($result)
        }
    )*};
}
pub(super) use lanewise;

/// Calls intrinsics that take no pointer, from a method of a back end's vector type.
#[cfg(target_arch = "x86_64")]
macro_rules! detected {
    ($intrinsics:expr) => {
        // SAFETY: a back end's types are named only by its `enter`, which needs the CPU to have these instructions.
        unsafe { $intrinsics }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use detected;

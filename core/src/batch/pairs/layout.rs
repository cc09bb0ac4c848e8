//! How the world is cut into bands, chosen anew from each frame's boxes.

use wide::u32x4;

use super::radix_sort::MAX_DIGIT_BITS;
use crate::geom::Bounds;
use crate::simd::Ints;

/// The log2 of a band's height divided by a typical box's height. At this ratio, few boxes lie in two bands, and the
/// boxes that share an x range in a band mostly fit in one vector.
const BAND_OVER_BOX: u32 = 4;

/// There is at most one band for this many items.
const ITEMS_A_BAND: u64 = 16;

/// About how many boxes are sampled.
const SAMPLE: u64 = 48;

/// A box in unsigned coordinates, with its last column and row included.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Corners {
    pub left: u32,
    pub right: u32,
    pub top: u32,
    pub bottom: u32,
}

impl Corners {
    pub const EMPTY: Self = Self { left: u32::MAX, top: u32::MAX, right: 0, bottom: 0 };

    /// `bounds` must not be empty. Coordinates are clamped to the `i32` range, which can add candidates but not lose
    /// any.
    #[inline(always)]
    pub fn of(bounds: Bounds) -> Self {
        let Bounds { left, top, right, bottom } = bounds;
        let side = |side: i64| (side + (1 << 31)).clamp(0, u32::MAX.into()) as u32;
        Self { left: side(left), right: side(right - 1), top: side(top), bottom: side(bottom - 1) }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.top > self.bottom
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.left <= other.right && other.left <= self.right && self.top <= other.bottom && other.top <= self.bottom
    }
}

/// The totals over all boxes that are needed to choose a layout. Everything else is estimated from a sample.
#[derive(Clone, Copy)]
pub(super) struct Statistics {
    count: u64,
    heights: u64,
    /// The minimum of each side, in the order of [`Corners`]. Treating all four alike keeps them in one vector.
    least: [u32; 4],
    most: [u32; 4],
}

impl Statistics {
    pub const NOTHING: Self = Self { count: 0, heights: 0, least: [u32::MAX; 4], most: [0; 4] };

    #[inline(always)]
    pub fn of(Corners { left, right, top, bottom }: Corners, height: u64) -> Self {
        let sides = [left, right, top, bottom];
        Self { count: 1, heights: height, least: sides, most: sides }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            heights: self.heights.wrapping_add(other.heights),
            least: u32x4::from(self.least).min(other.least.into()).to_array(),
            most: u32x4::from(self.most).max(other.most.into()).to_array(),
        }
    }
}

/// Horizontal bands of equal height. If the world needs more than `count`, they wrap around, so empty space costs
/// nothing. Distant boxes may then share a band, but the test of their y ranges rejects them.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    top: u32,
    height_log: u32,
    pub count: u32,
    wraps: bool,
    /// Boxes are sorted by column, not by exact x, which saves a sorting pass. A column is about one box wide.
    column_log: u32,
    /// The first and last columns that boxes start in.
    columns: [u32; 2],
}

impl Layout {
    /// `statistics` are those of all the boxes of `lists`.
    pub fn new(statistics: Statistics, lists: &[&[Corners]]) -> Self {
        let Statistics { count, least: [least_left, _, top, _], most: [most_left, _, _, bottom], .. } = statistics;
        // Use an odd stride, so that the sample sees both kinds of item in a list where two kinds alternate.
        let stride = (count / SAMPLE) as usize | 1;
        let sample = || {
            lists.iter().flat_map(|boxes| boxes.iter().copied().step_by(stride)).filter(|corners| !corners.is_empty())
        };
        // Averaging logarithms gives a typical size that a few huge boxes do not skew.
        let log = |length: u32| u32::BITS - length.leading_zeros();
        let sums = sample().fold([0_u64; 3], |[sampled, widths, heights], Corners { left, right, top, bottom }| {
            [sampled + 1, widths + u64::from(log(right - left)), heights + u64::from(log(bottom - top))]
        });
        let [mut column_log, mut height_log] = [sums[1], sums[2]].map(|sum| ((sum / sums[0].max(1)) as u32).min(31));
        // Double the column width if that saves a second sorting pass, which costs more than the extra sweeping.
        column_log += u32::from(most_left.saturating_sub(least_left) >> column_log >> MAX_DIGIT_BITS == 1);
        let columns = [least_left, most_left].map(|left| left >> column_log);
        height_log += BAND_OVER_BOX;
        loop {
            let needed = (u64::from(bottom.saturating_sub(top)) >> height_log) + 1;
            // Odd, so that things a power of two apart do not all wrap onto one band.
            let bands = needed.min((count / ITEMS_A_BAND) | 1);
            let layout = Self { top, height_log, count: bands as u32, wraps: bands < needed, column_log, columns };
            // A box is in one band, plus one if it straddles a boundary, plus one per full band height that it spans.
            let straddling =
                sample().filter(|corners| layout.unwrapped(corners.top) != layout.unwrapped(corners.bottom));
            let extra =
                |corners: Corners| (u64::from(corners.bottom.saturating_sub(corners.top)) >> height_log).min(bands);
            let extras = || lists.iter().flat_map(|boxes| boxes.iter().copied()).map(extra).sum::<u64>();
            let few_are_tall = || statistics.heights >> height_log <= count / 8 || extras() <= count / 8;
            if bands == 1 || (straddling.count() as u64 <= sums[0] / 4 && few_are_tall()) {
                return layout;
            }
            height_log += 1;
        }
    }

    pub fn column_count(self) -> u64 {
        u64::from(self.columns[1].saturating_sub(self.columns[0])) + 1
    }

    /// The column that a box starts in, counted from the first.
    #[inline(always)]
    pub fn column_of(self, corners: Corners) -> u32 {
        (corners.left >> self.column_log) - self.columns[0]
    }

    /// The number of cells, which is bands × columns, or `None` if the bands wrap.
    pub fn cell_count(self) -> Option<u64> {
        (!self.wraps).then(|| u64::from(self.count) * self.column_count())
    }

    /// A box's cells in its first and last bands, reversed if it is empty. [`Self::cell_count`] must fit a `u32`.
    #[inline(always)]
    pub fn cells_of(self, corners: Corners) -> [u32; 2] {
        let column = (corners.left >> self.column_log).wrapping_sub(self.columns[0]);
        let cell = |y: u32| self.unwrapped(y).wrapping_mul(self.column_count() as u32).wrapping_add(column);
        let (first, last) = (cell(corners.top), cell(corners.bottom));
        [if corners.is_empty() { 1 } else { first }, if corners.is_empty() { 0 } else { last }]
    }

    /// Rounds each lane's x down to the start of its column.
    #[inline(always)]
    pub fn columns<I: Ints>(self, lefts: I) -> I {
        lefts.and(I::splat(u32::MAX << self.column_log))
    }

    #[inline(always)]
    pub fn band_at(self, y: u32) -> usize {
        let band = self.unwrapped(y);
        (if band < self.count { band } else { band % self.count }) as usize
    }

    /// Visits each band that a box is in, once.
    #[inline(always)]
    pub fn for_each_band(self, corners: Corners, mut visit: impl FnMut(usize)) {
        if corners.is_empty() {
            return;
        }
        let band = self.band_at(corners.top);
        visit(band);
        let more = self.unwrapped(corners.bottom) - self.unwrapped(corners.top);
        if more != 0 {
            let count = self.count as usize;
            (band + 1..band + count)
                .take(more as usize)
                .for_each(|next| visit(if next < count { next } else { next - count }));
        }
    }

    #[inline(always)]
    fn unwrapped(self, y: u32) -> u32 {
        y.wrapping_sub(self.top).unbounded_shr(self.height_log)
    }
}

//! How the world is cut into bands, chosen anew from each frame's boxes.

use super::bands::Bands;
use crate::bounds::Bounds;
use crate::simd::Ints;

/// A band is 2 to this power times a typical box's height: few boxes then lie in two, and few more share
/// an x range than one vector tests.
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
    const EMPTY: Self = Self { left: 0, top: u32::MAX, right: 0, bottom: 0 };

    /// What lies past `i32` is put on its edge, where it can only meet too much.
    #[inline(always)]
    pub fn of(bounds: Bounds) -> Self {
        let Bounds { left, top, right, bottom } = bounds;
        let sides = [left, right - 1, top, bottom - 1].map(|side| side + (1 << 31));
        let is_plain = (sides[0] | sides[1] | sides[2] | sides[3]) >> 32 == 0 && !bounds.is_empty();
        let [left, right, top, bottom] = match is_plain {
            true => sides.map(|side| side as u32),
            false if bounds.is_empty() => return Self::EMPTY,
            false => sides.map(|side| side.clamp(0, u32::MAX.into()) as u32),
        };
        Self { left, right, top, bottom }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.top > self.bottom
    }
}

/// What choosing a layout needs to know of every box; a sample tells the rest.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    count: u32,
    top: u32,
    bottom: u32,
    /// The least and the greatest.
    lefts: [u32; 2],
    heights: u64,
}

impl Survey {
    pub const NOTHING: Self = Self { count: 0, top: u32::MAX, bottom: 0, lefts: [u32::MAX, 0], heights: 0 };

    #[inline(always)]
    pub fn of(corners @ Corners { left, top, bottom, .. }: Corners) -> Self {
        let lefts = [left | u32::from(corners.is_empty()).wrapping_neg(), left];
        Self { count: (!corners.is_empty()).into(), top, bottom, lefts, heights: bottom.saturating_sub(top).into() }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            count: self.count.wrapping_add(other.count),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            lefts: [self.lefts[0].min(other.lefts[0]), self.lefts[1].max(other.lefts[1])],
            heights: self.heights.wrapping_add(other.heights),
        }
    }
}

/// Bands of one height. If the world needs more than `count`, they wrap round, so empty space costs nothing:
/// boxes that share a band without being near are told apart by their y.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    top: u32,
    height_log: u32,
    pub count: u32,
    /// Boxes are sorted only by columns about as wide as they are, which saves a pass of the sort.
    pub column_log: u32,
    /// The first and last columns that boxes start in.
    pub columns: [u32; 2],
}

impl Layout {
    pub fn new(sides: &[&Bands]) -> Self {
        let survey = sides.iter().map(|side| side.survey()).fold(Survey::NOTHING, Survey::and);
        let count: u64 = sides.iter().map(|side| u64::from(side.survey().count)).sum();
        // An odd stride, so that a list in which two kinds alternate shows both.
        let stride = (count / SAMPLE) as usize | 1;
        let sample =
            || sides.iter().flat_map(|side| side.boxes().step_by(stride)).filter(|corners| !corners.is_empty());
        // Means of logarithms give a typical size that a few giants do not move.
        let log = |length: u32| u32::BITS - length.leading_zeros();
        let sums = sample().fold([0_u64; 3], |[sampled, widths, heights], Corners { left, right, top, bottom }| {
            [sampled + 1, widths + u64::from(log(right - left)), heights + u64::from(log(bottom - top))]
        });
        let [column_log, mut height_log] = [sums[1], sums[2]].map(|sum| ((sum / sums[0].max(1)) as u32).min(31));
        let columns = survey.lefts.map(|left| left >> column_log);
        height_log += BAND_OVER_BOX;
        loop {
            let needed = (u64::from(survey.bottom.saturating_sub(survey.top)) >> height_log) + 1;
            // Odd, so that things a power of two apart do not all wrap onto one band.
            let bands = needed.min((count / ITEMS_A_BAND) | 1);
            let layout = Self { top: survey.top, height_log, count: bands as u32, column_log, columns };
            // A box is in one band, one more if it straddles, and one more for each band's height that it has.
            let straddling =
                sample().filter(|corners| layout.unwrapped(corners.top) != layout.unwrapped(corners.bottom));
            let extra =
                |corners: Corners| (u64::from(corners.bottom.saturating_sub(corners.top)) >> height_log).min(bands);
            let extras = || sides.iter().flat_map(|side| side.boxes()).map(extra).sum::<u64>();
            let few_are_tall = || survey.heights >> height_log <= count / 8 || extras() <= count / 8;
            if bands == 1 || (straddling.count() as u64 <= sums[0] / 4 && few_are_tall()) {
                return layout;
            }
            height_log += 1;
        }
    }

    /// Where the column of each lane starts.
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
        (u64::from(y - self.top) >> self.height_log) as u32
    }
}

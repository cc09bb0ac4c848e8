//! How the world is cut into bands, chosen anew from each frame's boxes.

use super::bands::Bands;
use crate::bounds::Bounds;

/// A band is 2 to this power times a typical box's height: few boxes then lie in two, and few more share
/// an x range than one vector tests.
const BAND_OVER_BOX: u32 = 4;

/// There is at most one band for this many items.
const ITEMS_A_BAND: u64 = 16;

/// A box in unsigned coordinates, with its last column and row included.
#[derive(Clone, Copy, Default)]
pub(super) struct Corners {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Corners {
    const EMPTY: Self = Self { left: 0, top: u32::MAX, right: 0, bottom: 0 };

    /// What lies past `i32` is put on its edge, where it can only meet too much.
    #[inline(always)]
    pub fn of(bounds: Bounds) -> Self {
        let unsigned = |value: i64| (value + (1 << 31)).clamp(0, u32::MAX.into()) as u32;
        let Bounds { left, top, right, bottom } = bounds;
        let corners =
            Self { left: unsigned(left), top: unsigned(top), right: unsigned(right - 1), bottom: unsigned(bottom - 1) };
        if bounds.is_empty() { Self::EMPTY } else { corners }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.top > self.bottom
    }
}

/// What choosing a layout needs to know of some boxes.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    count: u64,
    top: u32,
    bottom: u32,
    heights: u64,
    /// Their mean gives a typical height that a few giants do not move.
    height_logs: u64,
}

impl Survey {
    pub const NOTHING: Self = Self { count: 0, top: u32::MAX, bottom: 0, heights: 0, height_logs: 0 };

    #[inline(always)]
    pub fn of(corners: Corners) -> Self {
        let (Corners { top, bottom, .. }, height) = (corners, corners.bottom.saturating_sub(corners.top));
        let height_logs = (u32::BITS - height.leading_zeros()).into();
        Self { count: (!corners.is_empty()).into(), top, bottom, heights: height.into(), height_logs }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
            heights: self.heights.saturating_add(other.heights),
            height_logs: self.height_logs + other.height_logs,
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
}

impl Layout {
    pub fn new(sides: &[&Bands]) -> Self {
        let survey = sides.iter().map(|side| side.survey()).fold(Survey::NOTHING, Survey::and);
        let mut height_log = (survey.height_logs / survey.count.max(1)) as u32 + BAND_OVER_BOX;
        loop {
            let needed = (u64::from(survey.bottom.saturating_sub(survey.top)) >> height_log) + 1;
            // Odd, so that things a power of two apart do not all wrap onto one band.
            let layout =
                Self { top: survey.top, height_log, count: needed.min((survey.count / ITEMS_A_BAND) | 1) as u32 };
            // A box is in a band once, twice if it straddles, and once more for each band's height that it has.
            let extra = |corners: Corners| u64::from(corners.bottom.saturating_sub(corners.top)) >> height_log;
            let capped = || {
                sides.iter().flat_map(|side| side.boxes()).map(|corners| extra(corners).min(layout.count.into())).sum()
            };
            let fits = |extra: u64| extra <= survey.count / 4;
            if layout.count == 1 || fits(survey.heights >> height_log) || fits(capped()) {
                return layout;
            }
            height_log += 1;
        }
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
        let mut band = self.band_at(corners.top);
        visit(band);
        for _ in 0..(self.unwrapped(corners.bottom) - self.unwrapped(corners.top)).min(self.count - 1) {
            band = if band + 1 == self.count as usize { 0 } else { band + 1 };
            visit(band);
        }
    }

    #[inline(always)]
    fn unwrapped(self, y: u32) -> u32 {
        (u64::from(y - self.top) >> self.height_log) as u32
    }
}

//! The inner loop of a cast: tests a mover against an obstacle along a straight track, many steps at a time.
//!
//! The search for the first blocked step is limited by mispredicted branches, so steps are taken in *strides* of 16.
//! During a stride, a *part* of the mover of up to 48 × 32 pixels stays within a *patch* of 64 × 48, which takes one
//! word per row. The patch is read from the obstacle without branching. The steps are tested, each with a shift and an
//! AND, only if the patch has a solid pixel in the box that the part sweeps.
//!
//! ```text
//!   +-----------------+ patch
//!   |+------+         |
//!   || part |\        |      Places are in fixed point. One that is within the error bound of a
//!   |+------+ +------+|      pixel's corner is left to the exact line.
//!   |        \| part ||
//!   |         +------+|
//!   +-----------------+
//! ```

use std::ops::Range;

use glam::DVec2;

use crate::bitmap::slab::{SLAB_ROWS, Slab};
use crate::bits::{low_bits, ones};
use crate::geom::{Bounds, Point, nearest_whole};
use crate::shape::Raster;
use crate::simd::{Ints, MAX_ROWS, Simd, Words};

/// Steps that share a patch.
pub(crate) const STRIDE: i64 = 16;

/// The size of the largest part of a mover that stays within one patch for a whole stride.
pub(crate) const PART: Point = [48, 32];
const PART_ROWS: usize = 2 * MAX_ROWS;
const PATCH_ROWS: usize = 3 * MAX_ROWS;

const FRACTION_BITS: u32 = 32;
const ONE: f64 = (1_u64 << FRACTION_BITS) as f64;

/// Far more than the rounding error of a position on the longest track.
const ERROR_BOUND: i64 = 1 << (FRACTION_BITS - 10);

/// Aligned, because a store across two cache lines is slow.
#[repr(C, align(64))]
struct Rows {
    part: [u64; PART_ROWS],
    /// `under` is a bit mask of the box that the part sweeps in a stride. `patch` holds the obstacle's pixels there.
    under: [u64; PATCH_ROWS],
    patch: [u64; PATCH_ROWS],
}

/// Evenly spaced positions, in fixed point, at most a pixel apart on each axis.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    place: Point,
    step: Point,
}

impl Track {
    /// `place` must be near zero, so that it fits in fixed point.
    #[inline(always)]
    pub fn new(place: DVec2, step: DVec2) -> Self {
        let fixed = |vector: DVec2| (vector * ONE).to_array().map(nearest_whole);
        Self { place: fixed(place), step: fixed(step) }
    }

    /// Whether it runs toward +x, and toward +y.
    #[inline(always)]
    pub fn heading(self) -> [bool; 2] {
        [self.step[0] > 0, self.step[1] > 0]
    }

    #[inline(always)]
    pub fn after(self, steps: i64) -> Self {
        Self { place: [self.place[0] + steps * self.step[0], self.place[1] + steps * self.step[1]], ..self }
    }

    #[inline(always)]
    pub fn moved(self, [x, y]: Point) -> Self {
        Self { place: [self.place[0] + (x << FRACTION_BITS), self.place[1] + (y << FRACTION_BITS)], ..self }
    }

    /// A bounding box of the pixels at the next `steps` positions. Its size is the same all along the track.
    #[inline(always)]
    pub fn bounds(self, steps: i64) -> Bounds {
        let last = self.after(steps - 1).place;
        let corner = [self.place[0].min(last[0]), self.place[1].min(last[1])];
        let side = |step: i64| (((steps - 1) * step.abs() + 2 * ERROR_BOUND) >> FRACTION_BITS) + 2;
        Bounds::new(corner.map(|least| (least - ERROR_BOUND) >> FRACTION_BITS), self.step.map(side))
    }

    /// Whether the place is too near a pixel's corner to say which pixel it is in.
    #[inline(always)]
    fn is_near_corner(self) -> bool {
        (self.place[0] + ERROR_BOUND) as u32 <= 2 * ERROR_BOUND as u32
    }

    /// The first of `steps` at which one part of a mover is blocked. Steps too near a pixel's corner are decided by
    /// `is_blocked`. The part's top-left corner follows the track, its size is at most [`PART`], and `slab(row)`
    /// returns its pixels from that row down.
    #[inline(always)]
    pub fn first_blocked<S: Simd>(
        mut self,
        steps: Range<i64>,
        obstacle: Raster,
        [width, height]: Point,
        slab: impl Fn(i64) -> Slab,
        is_blocked: impl Fn(i64) -> bool,
    ) -> Option<i64> {
        let swept = Bounds::new([0, 0], [width, height]).swept(self.bounds(STRIDE));
        let (patch_rows, part_rows) = (swept.height() as usize, height as usize);
        let Rows { part, under, patch } = &mut Rows { part: [0; _], under: [0; _], patch: [0; _] };
        for first in (0..part_rows).step_by(SLAB_ROWS) {
            let slab = slab(first as i64);
            for row in (0..SLAB_ROWS).step_by(S::Words::ROWS) {
                S::Words::load(&slab[row..]).and(block(first + row, [width, height])).store(&mut part[first + row..]);
            }
        }
        for row in (0..patch_rows).step_by(S::Words::ROWS) {
            block::<S::Words>(row, [swept.width(), swept.height()]).store(&mut under[row..]);
        }
        let mut first = steps.start;
        while first < steps.end {
            let [left, top] = self.bounds(STRIDE).corner();
            if obstacle.read::<S>(Bounds::new([left, top], [swept.width(), swept.height()]), under, patch) {
                let mut track = self.moved([-left, -top]);
                for step in first..steps.end.min(first + STRIDE) {
                    let [x, y] = [track.place[0] as u64 >> FRACTION_BITS, track.place[1] as u64 >> FRACTION_BITS];
                    let (patch, mut shared) = (&patch[y as usize..][..PART_ROWS], S::Words::splat(0));
                    for row in (0..part_rows).step_by(S::Words::ROWS) {
                        shared =
                            shared.or(S::Words::load(&patch[row..]).shift_down(x).and(S::Words::load(&part[row..])));
                    }
                    let stops = if track.is_near_corner() { is_blocked(step) } else { shared.any() };
                    if stops {
                        return Some(step);
                    }
                    track = track.after(1);
                }
            }
            (first, self) = (first + STRIDE, self.after(STRIDE));
        }
        None
    }

    /// Like [`Self::first_blocked`], for a mover of one pixel and a rotated or scaled mask, which it samples only along
    /// the track. `sample` says which pixels may be solid and which surely are, and `is_blocked` decides the rest.
    #[inline(always)]
    pub fn first_blocked_pixel<I: Ints>(
        mut self,
        steps: Range<i64>,
        sample: impl Fn(Point, I, I) -> [u64; 2],
        is_blocked: impl Fn(i64) -> bool,
    ) -> Option<i64> {
        const COUNTING: [u32; STRIDE as usize] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        const DROPPED_BITS: u32 = 8;
        const KEPT_BITS: u32 = FRACTION_BITS - DROPPED_BITS;
        let narrow = |value: i64| I::splat((value >> DROPPED_BITS) as u32);
        for first in steps.clone().step_by(STRIDE as usize) {
            let (corner, mut candidates, mut hits) = (self.bounds(STRIDE).corner(), 0, 0);
            let Self { place, step } = self.moved([-corner[0], -corner[1]]);
            for lane in (0..STRIDE as usize).step_by(I::LANES) {
                let counts = I::load(&COUNTING[lane..]);
                let x = counts.mul(narrow(step[0])).add(narrow(place[0]));
                let y = counts.mul(narrow(step[1])).add(narrow(place[1]));
                let fraction = x.add(narrow(2 * ERROR_BOUND)).and(I::splat((1 << KEPT_BITS) - 1));
                let near_corners = fraction.less_than(narrow(4 * ERROR_BOUND));
                let [may_be_solid, is_solid] = sample(corner, x.shift_down(KEPT_BITS), y.shift_down(KEPT_BITS));
                candidates |= (may_be_solid | near_corners) << lane;
                hits |= (is_solid & !near_corners) << lane;
            }
            let mut candidates = ones(candidates & low_bits(steps.end - first));
            if let Some(lane) = candidates.find(|&lane| hits >> lane & 1 != 0 || is_blocked(first + lane as i64)) {
                return Some(first + lane as i64);
            }
            self = self.after(STRIDE);
        }
        None
    }
}

/// The rows from `row` of a solid block.
#[inline(always)]
fn block<W: Words>(row: usize, [width, height]: Point) -> W {
    W::first_rows(height - row as i64).and(W::splat(low_bits(width)))
}

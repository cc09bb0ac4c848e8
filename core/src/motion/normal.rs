//! The normal of the surface along which a mover can slide.
//!
//! That surface is the edge of the Minkowski difference: the offsets at which the mover is blocked. A patch of it
//! is read round the step that failed. If the step met a straight face, the normal is that face's, right up to its
//! corners. Otherwise it met stairs, which stand for a slope or a curve, and the normal points at the centroid of
//! the free offsets within a disc. Only those that join the mover's count, so the far side of a thin wall does not
//! cancel it.

use std::array::from_fn;

use wide::u16x16;

use super::face::{Ends, is_face};
use super::obstacles::{Obstacle, Obstacles};
use crate::bitmap::slab::{SLAB_ROWS, Slab, is_clear, solid_rows};
use crate::bits::{low_bits, ones};
use crate::geom::{Bounds, Point, difference, pixel_corner, rounded};
use crate::shape::Raster;
use crate::simd::{Aligned, Kernel, Simd, Words, dispatch};

/// Wide enough to see a step on a slope of 1 in 8, and narrow enough for a row of the disc to fit 16 bits.
pub(super) const RADIUS: i64 = 7;
const SIDE: i64 = 2 * RADIUS + 1;

/// Columns of a mover that one word of the obstacle serves at every offset.
const COLUMNS: i64 = 64 - 2 * RADIUS;

/// 16 × 16 offsets, one lane a row, with the one in question at ([`RADIUS`], [`RADIUS`]).
type Patch = [u16; 16];

const DISC: Patch = {
    let (mut patch, mut row) = ([0; 16], 0);
    while row <= 2 * RADIUS {
        let half = (RADIUS * (RADIUS + 1) - (row - RADIUS).pow(2)).isqrt();
        patch[row as usize] = (((2_u32 << (2 * half)) - 1) << (RADIUS - half)) as u16;
        row += 1;
    }
    patch
};

/// Enough steps to flood the disc beside a straight slope, so that the loop's exit is rarely mispredicted.
const FLOOD_STEPS: usize = 12;

/// For each bit of a place in a word of four rows, the places that have it: four bits of the column, and two of the row.
const PLACE_BITS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// The normal of all `obstacles` together, for a `mover` that was free until it took `step`.
pub(super) fn for_mover(mover: Raster, step: Point, obstacles: Obstacles) -> [f32; 2] {
    among(mover, step, obstacles.near(mover.bounds().grown([RADIUS; 2])))
}

/// [`for_mover`], given the obstacles within [`RADIUS`] that count.
pub(super) fn among<'a>(mover: Raster, step: Point, obstacles: impl Iterator<Item = &'a Obstacle<'a>>) -> [f32; 2] {
    let (offsets, mut blocked) = (Bounds::new([-RADIUS; 2], [SIDE; 2]), Aligned([0; SLAB_ROWS]));
    for obstacle in obstacles {
        mover.any_piece_near(obstacle.raster, offsets, &mut |area| {
            dispatch(&mut MarkPiece { mover, obstacle: obstacle.raster, area, blocked: &mut blocked.0 });
            false
        });
    }
    unit(dispatch(Outward(&blocked.0, step)))
}

/// [`for_mover`], for a mover that is one pixel.
#[inline]
pub(super) fn for_pixel(pixel: Point, step: Point, obstacles: Obstacles) -> [f32; 2] {
    unit(dispatch(&ForPixel { pixel, step, obstacles }))
}

#[inline(always)]
fn unit(vector: Point) -> [f32; 2] {
    rounded(pixel_corner(vector).normalize())
}

struct ForPixel<'a> {
    pixel: Point,
    step: Point,
    obstacles: Obstacles<'a>,
}

impl Kernel for &ForPixel<'_> {
    type Output = Point;

    #[inline(always)]
    fn run<S: Simd>(self) -> Point {
        let (area, mut blocked) = (Bounds::new(difference(self.pixel, [RADIUS; 2]), [SIDE; 2]), [0; SLAB_ROWS]);
        for obstacle in self.obstacles.near(area) {
            let slab = obstacle.raster.slab::<S>(area.corner(), SIDE);
            blocked = from_fn(|row| blocked[row] | slab[row]);
        }
        outward(blocked.map(|row| row as u16), self.step)
    }
}

struct Outward<'a>(&'a Slab, Point);

impl Kernel for Outward<'_> {
    type Output = Point;

    #[inline(always)]
    fn run<S: Simd>(self) -> Point {
        outward(self.0.map(|row| row as u16), self.1)
    }
}

/// Adds the offsets at which the mover's pixels in `area` meet the obstacle.
struct MarkPiece<'a> {
    mover: Raster<'a>,
    obstacle: Raster<'a>,
    area: Bounds,
    blocked: &'a mut Slab,
}

impl Kernel for &mut MarkPiece<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let (mover, obstacle, mut left) = (self.mover, self.obstacle, self.area.left);
        while left < self.area.right {
            let width = COLUMNS.min(self.area.right - left);
            let reached = obstacle.rows_used(left - RADIUS).grown([RADIUS; 2]);
            let rows = mover.rows_used(left).intersection(reached).intersection(self.area);
            let (mut top, mut around) = (rows.top, [[0; SLAB_ROWS]; 2]);
            around[1] = obstacle.slab::<S>([left - RADIUS, top - RADIUS], width + SIDE - 1);
            while top < rows.bottom {
                let below = obstacle.slab::<S>([left - RADIUS, top - RADIUS + SLAB_ROWS as i64], width + SIDE - 1);
                around = [around[1], below];
                if !(is_clear(&around[0]) & is_clear(&around[1])) {
                    mark_blocked::<S::Words>(&mover.slab::<S>([left, top], width), around.as_flattened(), self.blocked);
                }
                top += SLAB_ROWS as i64;
            }
            left += COLUMNS;
        }
    }
}

/// Adds the offsets at which the first [`COLUMNS`] of `part` meet `around`, which starts [`RADIUS`] up and left.
#[inline(always)]
fn mark_blocked<W: Words>(part: &Slab, around: &[u64], blocked: &mut Slab) {
    // Level k is the obstacle smeared over 2^k columns, so that any run of pixels is two reads of one level.
    let (mut levels, mut within_reach) = (Aligned([[0; 2 * SLAB_ROWS]; 5]), [0; SLAB_ROWS]);
    let [levels @ .., dilated] = &mut levels.0;
    for row in (0..2 * SLAB_ROWS).step_by(W::ROWS) {
        let mut smear = W::load(&around[row..]);
        for (level, shift) in levels.iter_mut().zip([1, 2, 4, SIDE as u64 - 8]) {
            smear.store(&mut level[row..]);
            smear = smear.or(smear.shift_down(shift));
        }
        smear.store(&mut dilated[row..]);
    }
    // Only the few pixels that are within reach of the obstacle are worth carrying over it.
    for row in (0..SLAB_ROWS).step_by(W::ROWS) {
        let mut reached = W::splat(0);
        for down in 0..SIDE as usize {
            reached = reached.or(W::load(&dilated[row + down..]));
        }
        reached.and(W::load(&part[row..])).and(W::splat(low_bits(COLUMNS))).store(&mut within_reach[row..]);
    }
    for first in (0..SLAB_ROWS).step_by(W::ROWS) {
        let mut found = W::load(&blocked[first..]);
        for row in ones(solid_rows(&within_reach)) {
            let (row, mut pixels) = (row % SLAB_ROWS, within_reach[row % SLAB_ROWS]);
            while pixels != 0 {
                let start = pixels.trailing_zeros();
                let length = (pixels >> start).trailing_ones().min(16);
                let level = (length.min(8) | 1).ilog2();
                let smear = W::load(&levels[level as usize % 4][row + first..]);
                let ends = [start, start + length - (1 << level)];
                found = found.or(smear.shift_down(ends[0].into())).or(smear.shift_down(ends[1].into()));
                pixels &= u64::MAX << 1 << (start + length - 1);
            }
        }
        found.store(&mut blocked[first..]);
    }
}

/// A vector out of `blocked` at its middle, which was reached by `step` from a free offset.
#[inline(always)]
fn outward(blocked: Patch, step: Point) -> Point {
    let back = step.map(|along| -along);
    if is_face(
        Ends::CornersAndRamps,
        #[inline(always)]
        |depth| layer(&blocked, step, depth),
    ) {
        return back;
    }
    let (rows, seed_row) = (u16x16::from(from_fn(|row| row as u16)), (RADIUS - step[1]) as u16);
    let seed = rows.simd_eq(u16x16::splat(seed_row)) & u16x16::splat(1 << (RADIUS - step[0]));
    let free = flooded(seed, u16x16::from(DISC) & !u16x16::from(blocked));
    let mut sums = [0; 2];
    for (quarter, rows) in free.to_array().chunks_exact(4).enumerate() {
        let word = rows.iter().rev().fold(0, |word, &row| word << 16 | u64::from(row));
        for (bit, places) in PLACE_BITS.into_iter().enumerate() {
            sums[bit / 4] += i64::from((word & places).count_ones()) << (bit % 4);
        }
        let count = i64::from(word.count_ones());
        sums = [sums[0] - RADIUS * count, sums[1] + (4 * quarter as i64 - RADIUS) * count];
    }
    // A speck has free offsets all round, and then the side that was met is the best answer.
    if sums[0] * step[0] + sums[1] * step[1] > 0 || sums == [0, 0] { back } else { sums }
}

/// The offsets across `step` at some depth past the surface, from the middle outward on each side.
#[inline(always)]
fn layer(blocked: &Patch, step: Point, depth: i64) -> [u32; 2] {
    let at = (RADIUS + depth * (step[0] + step[1])) as u32 % 16;
    let column = (u16x16::from(*blocked) << (15 - at)).to_bitmask() as u16;
    let line = if step[0] == 0 { blocked[at as usize] } else { column };
    [(line << (15 - RADIUS)).reverse_bits().into(), (line >> RADIUS & 0xff).into()]
}

/// The offsets of `free` that `reached` joins by their sides.
#[inline(always)]
fn flooded(mut reached: u16x16, free: u16x16) -> u16x16 {
    loop {
        let mut before = reached;
        for _ in 0..FLOOD_STEPS {
            let rows = reached.to_array();
            let above = u16x16::from(from_fn(|row| if row > 0 { rows[row - 1] } else { 0 }));
            let below = u16x16::from(from_fn(|row| if row < 15 { rows[row + 1] } else { 0 }));
            (before, reached) = (reached, (reached | reached << 1_u32 | reached >> 1_u32 | above | below) & free);
        }
        if (reached == free) | (reached == before) {
            return reached;
        }
    }
}

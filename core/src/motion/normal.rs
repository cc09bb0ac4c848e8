//! The normal of the surface along which a mover can slide.
//!
//! That surface is the boundary of the Minkowski difference, which is the set of offsets at which the mover is blocked.
//! A patch of offsets is tested around the blocked step. If the step hit a flat face, the normal is that face's, right
//! up to its corners. Otherwise it hit a pixelated slope or curve, and the normal points at the centroid of the free
//! offsets within a disc. Only offsets connected to the mover's own are counted, so that the space behind a thin wall
//! does not cancel the normal out.

use std::array::from_fn;

use wide::u16x16;

use super::face::{Ends, is_face};
use super::facing::{Facing, STEPS};
use super::obstacles::{NORMAL_RADIUS as RADIUS, Obstacle, Obstacles};
use crate::bitmap::slab::{SLAB_ROWS, Slab, is_clear, solid_rows};
use crate::bits::{low_bits, ones};
use crate::geom::{Bounds, Point, difference};
use crate::shape::Raster;
use crate::simd::{Aligned, Copies, Kernel, Simd, Words, dispatch};

const SIDE: i64 = 2 * RADIUS + 1;

/// How many columns of the mover can be tested at every offset against a single word of the obstacle.
const COLUMNS: i64 = 64 - 2 * RADIUS;

/// 16 × 16 offsets, with one row in each lane. The blocked step is at ([`RADIUS`], [`RADIUS`]).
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

/// Masks for summing the coordinates of set bits in a word that holds four rows. Mask k selects the positions whose
/// index has bit k set. The first four give the column, and the last two give the row.
pub(super) const PLACE_BITS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// The normal of all `obstacles` together, for a `mover` that was free until it took `step`.
pub(super) fn for_mover(mover: Raster, step: Point, obstacles: Obstacles) -> Facing {
    among(mover, step, obstacles.near(mover.bounds().grown([RADIUS; 2])))
}

/// Like [`for_mover`], but the caller chooses which of the obstacles within [`RADIUS`] count.
pub(super) fn among<'a>(mover: Raster, step: Point, obstacles: impl Iterator<Item = &'a Obstacle<'a>>) -> Facing {
    let (offsets, mut blocked) = (Bounds::new([-RADIUS; 2], [SIDE; 2]), Aligned([0; SLAB_ROWS]));
    for obstacle in obstacles {
        mover.any_piece_near(obstacle.raster, offsets, &mut |area| {
            dispatch(&mut MarkPiece { mover, obstacle: obstacle.raster, area, blocked: &mut blocked.0 });
            false
        });
    }
    from_blocked(&blocked.0, step)
}

/// [`for_mover`], from the blocked offsets around the mover, of which the first is [`RADIUS`] up and left.
pub(super) fn from_blocked(blocked: &Slab, step: Point) -> Facing {
    dispatch(Outward(blocked, step))
}

/// [`for_mover`], for a mover that is one pixel.
#[inline]
pub(super) fn for_pixel(pixel: Point, step: Point, obstacles: Obstacles) -> Facing {
    dispatch(&ForPixel { pixel, step, obstacles })
}

struct ForPixel<'a> {
    pixel: Point,
    step: Point,
    obstacles: Obstacles<'a>,
}

impl Kernel for &ForPixel<'_> {
    type Output = Facing;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> Facing {
        let (area, mut blocked) = (Bounds::new(difference(self.pixel, [RADIUS; 2]), [SIDE; 2]), [0; SLAB_ROWS]);
        for obstacle in self.obstacles.near(area) {
            let [slab] = obstacle.raster.slabs::<S, 1>(area);
            blocked = from_fn(|row| blocked[row] | slab[row]);
        }
        outward(blocked.map(|row| row as u16), self.step)
    }
}

struct Outward<'a>(&'a Slab, Point);

impl Kernel for Outward<'_> {
    type Output = Facing;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> Facing {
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
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) {
        let (mover, obstacle, mut left) = (self.mover, self.obstacle, self.area.left);
        while left < self.area.right {
            let width = COLUMNS.min(self.area.right - left);
            let reached = obstacle.rows_used(left - RADIUS).grown([RADIUS; 2]);
            let rows = mover.rows_used(left).intersection(reached).intersection(self.area);
            let mut top = rows.top;
            while top < rows.bottom {
                let part = Bounds::new([left, top], [width, (rows.bottom - top).min(SLAB_ROWS as i64)]);
                let around = obstacle.slabs::<S, 2>(part.grown([RADIUS; 2]));
                if !(is_clear(&around[0]) & is_clear(&around[1])) {
                    let [pixels] = mover.slabs::<S, 1>(part);
                    mark_blocked::<S::Words>(&pixels, around.as_flattened(), self.blocked);
                }
                top = part.bottom;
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
    // Only the few mover pixels that are within reach of the obstacle need to be tested at each offset.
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

/// The unnormalised normal at the centre of `blocked`, which the mover entered by `step` from a free offset.
#[inline(always)]
fn outward(blocked: Patch, step: Point) -> Facing {
    let [x, y] = difference([RADIUS; 2], step);
    let is_free = |[dx, dy]: Point| u8::from(blocked[(y + dy) as usize % 16] >> ((x + dx) % 16) & 1 == 0);
    let exits = is_free(STEPS[0]) | is_free(STEPS[1]) << 1 | is_free(STEPS[2]) << 2 | is_free(STEPS[3]) << 3;
    if is_face(
        Ends::CornersAndRamps,
        #[inline(always)]
        |depth| layer(&blocked, step, depth),
    ) {
        return Facing::of_face(step);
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
    Facing::of_slope(step, sums, exits)
}

/// The line of offsets perpendicular to `step`, `depth` past the surface, read outward from the centre on each side.
#[inline(always)]
fn layer(blocked: &Patch, step: Point, depth: i64) -> [u32; 2] {
    let at = (RADIUS + depth * (step[0] + step[1])) as u32 % 16;
    let column = (u16x16::from(*blocked) << (15 - at)).to_bitmask() as u16;
    let line = if step[0] == 0 { blocked[at as usize] } else { column };
    [(line << (15 - RADIUS)).reverse_bits().into(), (line >> RADIUS & 0xff).into()]
}

/// Flood fills `free` from `reached`, with 4-connectivity.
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

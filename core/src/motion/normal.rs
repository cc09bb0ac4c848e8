//! The slope of a pixel surface.
//!
//! The normal at a solid pixel points at the centroid of the open space round it, within a disc. Only space that
//! joins the side from which the pixel was reached counts, so the far side of a thin wall does not cancel it.

use std::array::from_fn;

use glam::DVec2;
use wide::u16x16;

use super::Obstacle;
use crate::bounds::{Point, difference};
use crate::polygon::segment::rounded;
use crate::simd::tile::TILE_ROWS;
use crate::simd::{Kernel, Simd, Words, dispatch};

/// Wide enough to see a step on a slope of 1 in 8, and narrow enough for a row of the disc to fit 16 bits.
pub(super) const RADIUS: i64 = 7;

/// 16 × 16 pixels, one lane a row, with the pixel in question at ([`RADIUS`], [`RADIUS`]).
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

/// The normal of all `obstacles` together at a solid `pixel`, which was reached by `step` from an open one.
#[inline]
pub(super) fn normal_at(pixel: Point, step: Point, obstacles: &[Obstacle]) -> [f32; 2] {
    let sums = dispatch(&OpenSpace { pixel, step, obstacles });
    // A speck has open space all round, and then the face that was met is the best answer.
    let [x, y] =
        if sums[0] * step[0] + sums[1] * step[1] > 0 || sums == [0, 0] { step.map(|along| -along) } else { sums };
    rounded(DVec2::new(x as f64, y as f64).normalize())
}

/// The sum of the offsets from `pixel` to the open pixels that count.
struct OpenSpace<'a> {
    pixel: Point,
    step: Point,
    obstacles: &'a [Obstacle<'a>],
}

impl Kernel for &OpenSpace<'_> {
    type Output = Point;

    #[inline(always)]
    fn run<S: Simd>(self) -> Point {
        let mut open = DISC;
        for Obstacle { placed, .. } in self.obstacles {
            let [x, y] = difference(self.pixel, placed.position);
            let (column, mut rows) = (placed.mask.bitmap.column(x - RADIUS), [0; TILE_ROWS]);
            for row in (0..TILE_ROWS).step_by(S::Words::ROWS) {
                column.rows::<S::Words>(y - RADIUS + row as i64).store(&mut rows[row..]);
            }
            for (open, word) in open.iter_mut().zip(rows) {
                *open &= !(word as u16);
            }
        }
        let (rows, seed_row) = (u16x16::from(from_fn(|row| row as u16)), (RADIUS - self.step[1]) as u16);
        let seed = rows.simd_eq(u16x16::splat(seed_row)) & u16x16::splat(1 << (RADIUS - self.step[0]));
        let mut sums = [0; 2];
        for (quarter, rows) in flooded(seed, open.into()).to_array().chunks_exact(4).enumerate() {
            let word = rows.iter().rev().fold(0, |word, &row| word << 16 | u64::from(row));
            for (bit, places) in PLACE_BITS.into_iter().enumerate() {
                sums[bit / 4] += i64::from((word & places).count_ones()) << (bit % 4);
            }
            let count = i64::from(word.count_ones());
            sums = [sums[0] - RADIUS * count, sums[1] + (4 * quarter as i64 - RADIUS) * count];
        }
        sums
    }
}

/// The pixels of `open` that `reached` joins by their sides.
#[inline(always)]
fn flooded(mut reached: u16x16, open: u16x16) -> u16x16 {
    loop {
        let mut before = reached;
        for _ in 0..FLOOD_STEPS {
            let rows = reached.to_array();
            let above = u16x16::from(from_fn(|row| if row > 0 { rows[row - 1] } else { 0 }));
            let below = u16x16::from(from_fn(|row| if row < 15 { rows[row + 1] } else { 0 }));
            (before, reached) = (reached, (reached | reached << 1_u32 | reached >> 1_u32 | above | below) & open);
        }
        if (reached == open) | (reached == before) {
            return reached;
        }
    }
}

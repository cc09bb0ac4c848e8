//! The slope of a pixel surface.
//!
//! The normal at a solid pixel points at the centroid of the open space round it, within a disc. Only space that
//! joins the side from which the pixel was reached counts, so the far side of a thin wall does not cancel it.

use glam::DVec2;
use wide::u16x16;

use super::Obstacle;
use crate::bounds::{Point, difference};
use crate::polygon::segment::rounded;

/// Wide enough to see a step on a slope of 1 in 8, and narrow enough for a row of the disc to fit 16 bits.
pub(super) const RADIUS: i64 = 7;

const SIDE: usize = 2 * RADIUS as usize + 1;

const DISC: [u16; SIDE] = {
    let (mut rows, mut row) = ([0; SIDE], 0);
    while row < SIDE {
        let half = (RADIUS * (RADIUS + 1) - (row as i64 - RADIUS).pow(2)).isqrt();
        rows[row] = ((2 << (2 * half)) - 1) << (RADIUS - half);
        row += 1;
    }
    rows
};

/// The normal of all `obstacles` together at a solid `pixel`, which was reached by `step` from an open one.
pub(super) fn normal_at(pixel: Point, step: Point, obstacles: &[Obstacle]) -> [f32; 2] {
    let mut open = [0; 16];
    open[..SIDE].copy_from_slice(&DISC);
    for Obstacle { placed, .. } in obstacles {
        let [left, top] = difference(pixel, placed.position).map(|middle| middle - RADIUS);
        let column = placed.mask.bitmap.column(left);
        (top..).zip(&mut open).for_each(|(y, row)| *row &= !column.row(y) as u16);
    }
    let mut seed = [0; 16];
    seed[(RADIUS - step[1]) as usize] = 1 << (RADIUS - step[0]);
    let mut sums = [0; 2];
    for (y, row) in (-RADIUS..).zip(flooded(seed, open)) {
        let count = |bits: u16| i64::from((row & bits).count_ones());
        sums[0] += count(0xaaaa) + 2 * count(0xcccc) + 4 * count(0xf0f0) + 8 * count(0xff00) - RADIUS * count(0xffff);
        sums[1] += y * count(0xffff);
    }
    // A speck has open space all round, and then the face that was met is the best answer.
    let [x, y] =
        if sums[0] * step[0] + sums[1] * step[1] > 0 || sums == [0, 0] { step.map(|along| -along) } else { sums };
    rounded(DVec2::new(x as f64, y as f64).normalize())
}

/// The pixels of `open` that `seed` joins by their sides. The last row of each is clear.
fn flooded(seed: [u16; 16], open: [u16; 16]) -> [u16; 16] {
    let (mut reached, open) = (u16x16::from(seed), u16x16::from(open));
    loop {
        let rows = reached.to_array();
        let shifted = |by: usize| u16x16::from(std::array::from_fn::<u16, 16, _>(|row| rows[(row + by) % 16]));
        let grown = (reached | reached << 1_u32 | reached >> 1_u32 | shifted(1) | shifted(15)) & open;
        if grown == reached {
            return rows;
        }
        reached = grown;
    }
}

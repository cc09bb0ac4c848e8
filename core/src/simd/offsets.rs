//! Testing a whole tile of offsets between two bitmaps at once.
//!
//! A mover's pixel is blocked at the offsets that carry it onto the obstacle: a shifted copy of the obstacle.
//! The mover is blocked on the union of those copies, and a run of pixels gives a smear, made by doubling.

use super::tile::{TILE_ROWS, Tile, corners, tile_of};
use super::{Bitmap, Kernel, Simd, Words, dispatch, low_bits};
use crate::bounds::{Bounds, Point, difference};

/// Visits tiles that cover `offsets`, each with its place among them. A bit is set where `mover` overlaps
/// `obstacle`, and past the edge of `offsets`.
pub(crate) fn for_each_tile(mover: &Bitmap, obstacle: &Bitmap, offsets: Bounds, visit: &mut dyn FnMut(Point, &Tile)) {
    dispatch(EachTile { mover, obstacle, offsets, visit });
}

struct EachTile<'a> {
    mover: &'a Bitmap,
    obstacle: &'a Bitmap,
    offsets: Bounds,
    visit: &'a mut dyn FnMut(Point, &Tile),
}

impl Kernel for EachTile<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        for corner in corners(self.offsets) {
            let mut tile = tile_of(self.offsets, corner).map(|wanted| !wanted);
            mark_blocked::<S>(self.mover, self.obstacle, corner, &mut tile);
            (self.visit)(difference(corner, self.offsets.corner()), &tile);
        }
    }
}

/// Sets each bit of `tile` for which `mover`, moved by `corner` plus the bit's place, overlaps `obstacle`.
/// It stops once all are set, so setting the bits that do not matter beforehand saves work.
#[inline(always)]
pub(crate) fn mark_blocked<S: Simd>(mover: &Bitmap, obstacle: &Bitmap, corner: Point, tile: &mut Tile) {
    for first in (0..TILE_ROWS).step_by(S::Words::ROWS) {
        let known = S::Words::load(&tile[first..]);
        blocked_rows(mover, obstacle, [corner[0], corner[1] + first as i64], known).store(&mut tile[first..]);
    }
}

#[inline(always)]
fn blocked_rows<W: Words>(mover: &Bitmap, obstacle: &Bitmap, corner: Point, mut blocked: W) -> W {
    let offsets = Bounds::new(corner, [64, W::ROWS as i64]);
    let useful = obstacle.bounds().reached_by(offsets).intersection(mover.bounds());
    if useful.is_empty() {
        return blocked;
    }
    for strip in useful.left as usize / 64..(useful.right as usize).div_ceil(64) {
        let left = corner[0] + strip as i64 * 64;
        let (near, far) = (obstacle.column(left), obstacle.column(left + 64));
        let (own, theirs) = (mover.spans()[strip], near.span().union(far.span()));
        let top = i64::from(own.top).max(i64::from(theirs.top) - offsets.bottom + 1);
        let bottom = i64::from(own.bottom).min(i64::from(theirs.bottom) - offsets.top);
        let words = mover.strip(strip);
        for row in top..bottom {
            let mut pixels = words[row as usize];
            if pixels == 0 {
                continue;
            }
            let (low, high) = (near.rows::<W>(corner[1] + row), far.rows::<W>(corner[1] + row));
            while pixels != 0 {
                blocked = blocked.or(Comb::take_from(&mut pixels).smear(low, high));
            }
            if !blocked.xor(W::splat(u64::MAX)).any() {
                return blocked;
            }
        }
    }
    blocked
}

/// Evenly spaced pixels in a word: a solid run if `spacing` is 1, and a row of a dither pattern if it is more.
struct Comb {
    first: u32,
    spacing: u32,
    /// From the first pixel to the last.
    reach: u32,
}

/// For each spacing, a word with bit 0 and every such bit after it.
const TEETH: [u64; 66] = {
    let (mut teeth, mut spacing) = ([1; 66], 1);
    while spacing < 64 {
        let mut bit = 0;
        while bit < 64 {
            teeth[spacing] |= 1 << bit;
            bit += spacing;
        }
        spacing += 1;
    }
    teeth
};

impl Comb {
    /// Removes the longest comb that starts with the two lowest bits of `pixels`, which is not zero.
    #[inline(always)]
    fn take_from(pixels: &mut u64) -> Self {
        let first = pixels.trailing_zeros();
        let rest = *pixels >> first;
        let spacing = (rest >> 1).trailing_zeros() + 1;
        let teeth = TEETH[spacing as usize];
        let taken = teeth & low_bits((teeth & !rest).trailing_zeros().into());
        *pixels &= !(taken << first);
        Self { first, spacing, reach: 63 - taken.leading_zeros() }
    }

    /// The union of the 128-bit rows `high:low`, shifted down by each of the comb's pixels.
    #[inline(always)]
    fn smear<W: Words>(self, mut low: W, mut high: W) -> W {
        // `low` and `high` hold the union over the comb's pixels that are nearer its first than `covered`.
        let mut covered = self.spacing;
        while 2 * covered <= self.reach {
            (low, high) = (low.or(low.funnel(high, covered)), high.or(high.shift_down(covered.into())));
            covered *= 2;
        }
        let second = self.first + (self.reach + self.spacing - covered);
        low.funnel(high, self.first).or(low.funnel(high, second))
    }
}

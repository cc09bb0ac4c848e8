//! The Minkowski difference of two bitmaps at all the small offsets, in one pass. Most contacts need no more.
//!
//! `minkowski` smears the obstacle anew for each run of the mover's pixels. Here it is smeared once, over 1, 2, 4, …
//! columns, and any run is then two reads of one of those levels.

use super::Placed;
use crate::bitmap::pair::Pair;
use crate::bitmap::slab::SLAB_ROWS;
use crate::bits::low_bits;
use crate::geom::Bounds;
use crate::pool::{Pooled, pooled};
use crate::simd::{Kernel, Simd, Words, dispatch};

/// Offsets up to this far each way are tested.
pub(crate) const RADIUS: i64 = 23;

/// One bit for each offset, a word a row. The first is that of (−[`RADIUS`], −[`RADIUS`]).
pub(crate) type Patch = [u64; PATCH_ROWS];
const PATCH_ROWS: usize = 3 * SLAB_ROWS;

/// The mover's rows that share one smearing of the obstacle.
const BAND: usize = 80;

/// A mover with more runs than this in a band is dithered, which `minkowski` does better.
const MAX_RUNS: u32 = 8 * BAND as u32;

const LEVELS: usize = 6;

/// For each level, the low and the high words of the obstacle's rows.
#[repr(align(64))]
struct Smears([[[u64; BAND + PATCH_ROWS]; 2]; LEVELS]);

impl Default for Smears {
    fn default() -> Self {
        Self([[[0; _]; 2]; _])
    }
}

pooled!(Smears);

impl Placed<'_> {
    /// The small offsets at which this mask overlaps `obstacle`. Bits outside the square are arbitrary.
    pub(crate) fn blocked_nearby(self, obstacle: Placed) -> Option<Patch> {
        let mut blocked = [0; PATCH_ROWS];
        dispatch(&mut Shallow(obstacle.against(self), &mut Pooled::take(), &mut blocked)).then_some(blocked)
    }
}

struct Shallow<'a>(Pair<'a>, &'a mut Smears, &'a mut Patch);

impl Kernel for &mut Shallow<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let (Pair { a: obstacle, b: mover, offset }, levels) = (self.0, &mut self.1.0);
        let corner = [offset[0] - RADIUS, offset[1] - RADIUS];
        let useful =
            obstacle.bounds().reached_by(Bounds::new(corner, [2 * RADIUS + 1; 2])).intersection(mover.bounds());
        let mut blocked = [S::Words::splat(0); PATCH_ROWS];
        let blocked = &mut blocked[..PATCH_ROWS / S::Words::ROWS];
        for left in (useful.left..useful.right).step_by(64) {
            let (own, wanted) = (mover.column(left), low_bits(useful.right - left));
            let (near, far) = (obstacle.column(corner[0] + left), obstacle.column(corner[0] + left + 64));
            for top in (useful.top..useful.bottom).step_by(BAND) {
                let (height, mut part) = ((useful.bottom - top).min(BAND as i64) as usize, [0; BAND]);
                for row in (0..height).step_by(S::Words::ROWS) {
                    let pixels = own.rows_with_no_branch::<S::Words>(top + row as i64);
                    pixels.and(S::Words::splat(wanted)).store(&mut part[row..]);
                }
                if part[..height].iter().map(|&word| (word & !(word << 1)).count_ones()).sum::<u32>() > MAX_RUNS {
                    return false;
                }
                for row in (0..height + PATCH_ROWS - 1).step_by(S::Words::ROWS) {
                    let mut low = near.rows_with_no_branch::<S::Words>(corner[1] + top + row as i64);
                    let mut high = far.rows_with_no_branch::<S::Words>(corner[1] + top + row as i64);
                    for (number, level) in levels.iter_mut().enumerate() {
                        low.store(&mut level[0][row..]);
                        high.store(&mut level[1][row..]);
                        (low, high) = (low.or(low.funnel(high, 1 << number)), high.or(high.shift_down(1 << number)));
                    }
                }
                for (row, mut pixels) in part.into_iter().take(height).enumerate() {
                    while pixels != 0 {
                        let start = pixels.trailing_zeros();
                        let length = (pixels >> start).trailing_ones();
                        let number = (length | 1).ilog2().min(LEVELS as u32 - 1);
                        let ([low, high], second) = (&levels[number as usize], start + length - (1 << number));
                        let (low, high) = (&low[row..][..PATCH_ROWS], &high[row..][..PATCH_ROWS]);
                        for (vector, found) in blocked.iter_mut().enumerate() {
                            let first = vector * S::Words::ROWS;
                            let (low, high) = (S::Words::load(&low[first..]), S::Words::load(&high[first..]));
                            *found = found.or(low.funnel(high, start)).or(low.funnel(high, second));
                        }
                        pixels &= pixels.wrapping_add(1 << start);
                    }
                }
            }
        }
        for (vector, found) in blocked.iter().enumerate() {
            found.store(&mut self.2[vector * S::Words::ROWS..]);
        }
        true
    }
}

//! The *lens* of a contact: the free offsets that are only a little longer than the shortest way out.

use glam::DVec2;

use crate::bitmap::slab::flooded;
use crate::geom::{Point, difference, nearest_and_value, pixel_corner};
use crate::shape::shallow::{Patch, RADIUS};
use crate::simd::{Copies, Kernel, Simd, dispatch};

/// How far past the shortest way out the lens reaches.
const REACH: f64 = 14.0;

const CENTER: usize = RADIUS as usize;

/// The offsets of a patch that are within [`RADIUS`] and a half of its centre.
const DISC: Patch = {
    let (mut patch, mut row) = ([0; _], 0);
    while row <= 2 * RADIUS {
        let half = (RADIUS * (RADIUS + 1) - (row - RADIUS).pow(2)).isqrt();
        patch[row as usize] = ((2 << (2 * half)) - 1) << (RADIUS - half);
        row += 1;
    }
    patch
};

/// The sum of the offsets in the lens that are connected to `escape`, which is at the centre of `blocked`. It points at
/// their centroid.
pub(super) fn centroid(blocked: &Patch, escape: Point) -> DVec2 {
    pixel_corner(dispatch(&Centroid { blocked, escape }))
}

struct Centroid<'a> {
    blocked: &'a Patch,
    escape: Point,
}

impl Kernel for &Centroid<'_> {
    type Output = Point;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> Point {
        let (reach, origin) = (pixel_corner(self.escape).length() + REACH, difference([RADIUS; 2], self.escape));
        let (mut free, bits_before) = (DISC, |column: i64| (1_u64 << column.clamp(0, 63)) - 1);
        for (row, (word, blocked)) in free.iter_mut().zip(self.blocked).enumerate() {
            let height = f64::from(row as i32 - origin[1] as i32);
            let squared = reach * reach - height * height;
            let root = if squared > 0.0 { squared } else { 0.0 }.sqrt();
            let (nearest, value) = nearest_and_value(root);
            let half = nearest - i64::from(value > root);
            let chord = bits_before(origin[0] + half + 1) & !bits_before(origin[0] - half);
            *word &= !blocked & if squared < 0.0 { 0 } else { chord };
        }
        if !is_plainly_connected(&free) {
            free = flooded(&free, [RADIUS; 2]);
        }
        // Adding the rows as binary counters leaves six words to measure, instead of them all.
        let (mut counters, mut count, mut down) = ([0_u64; 6], 0, 0);
        for (row, &word) in (0..).zip(&free) {
            count += i64::from(word.count_ones());
            down += i64::from(word.count_ones()) * row;
            let mut carry = word;
            for counter in &mut counters {
                (*counter, carry) = (*counter ^ carry, *counter & carry);
            }
        }
        let mut across = 0;
        for (weight, counter) in counters.into_iter().enumerate() {
            for (bit, places) in super::normal::PLACE_BITS.into_iter().enumerate() {
                across += i64::from((counter & places).count_ones()) << (weight + bit);
            }
        }
        [across - count * origin[0], down - count * origin[1]]
    }
}

/// Whether the middle row is one run through the centre, and each run of any other row touches the row that is nearer.
#[inline(always)]
fn is_plainly_connected(free: &Patch) -> bool {
    // A carry from the start of a run gets out of it only if none of its bits is held.
    let loose = |word: u64, held: u64| (word & !held).wrapping_add(word & !(word << 1)) & !word;
    let mut any = loose(free[CENTER], 1 << CENTER) | !free[CENTER] & 1 << CENTER;
    for row in 0..CENTER {
        any |= loose(free[row], free[row + 1]) | loose(free[CENTER + row + 1], free[CENTER + row]);
    }
    any == 0
}

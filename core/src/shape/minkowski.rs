//! The Minkowski difference of two bitmaps, which tests them for overlap at a whole slab of offsets at once.
//!
//! One pixel of the mover is blocked at the offsets that put it on the obstacle, and those offsets form a shifted copy
//! of the obstacle. The whole mover is blocked on the union of these copies. For a run of pixels, the union takes only
//! a logarithmic number of steps, because each shift and OR doubles the length covered.

use super::Placed;
use crate::bitmap::Bitmap;
use crate::bitmap::pair::Pair;
use crate::bitmap::slab::{SLAB_ROWS, Slab, corners, slab_of};
use crate::bits::low_bits;
use crate::geom::{Bounds, Point, difference};
use crate::simd::{Kernel, Simd, Words, dispatch};

/// Proving that a slab of offsets is free means reading the whole area that the masks share. When both masks are larger
/// than this, a low-resolution test runs first.
const BIG_AREA: i64 = 512 * 512;

/// The number of the mover's rows that can be skipped at once.
const BAND: i64 = 128;

/// Visits slabs that cover `offsets`, passing each slab's corner relative to that of `offsets`. A bit is set if `mover`
/// overlaps `obstacle` at that offset, or if the bit lies outside `offsets`.
pub(crate) fn for_each_slab(mover: &Bitmap, obstacle: &Bitmap, offsets: Bounds, visit: &mut dyn FnMut(Point, &Slab)) {
    let is_big = |bitmap: &Bitmap| bitmap.bounds().width() * bitmap.bounds().height() > BIG_AREA;
    let coarse = (is_big(mover) && is_big(obstacle)).then(|| [mover, obstacle].map(coarsened));
    for corner in corners(offsets) {
        let mut slab = slab_of(offsets, corner).map(|wanted| !wanted);
        if coarse.as_ref().is_none_or(|[mover, obstacle]| may_be_blocked(mover, obstacle, corner)) {
            dispatch(&mut OneSlab(Pair { a: obstacle, b: mover, offset: corner }, &mut slab));
        }
        visit(difference(corner, offsets.corner()), &slab);
    }
}

impl Placed<'_> {
    /// Treats each bit of `slab` as an offset, and sets it if this mask overlaps `obstacle` when moved by that offset.
    pub(crate) fn mark_blocked(self, obstacle: Placed, slab: &mut Slab) {
        dispatch(&mut OneSlab(obstacle.against(self), slab));
    }
}

struct OneSlab<'a>(Pair<'a>, &'a mut Slab);

impl Kernel for &mut OneSlab<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        mark_blocked::<S>(self.0.b, self.0.a, self.0.offset, self.1);
    }
}

/// Downsamples a bitmap to one pixel per 64 × 64 square, which is solid if any pixel of the square is.
fn coarsened(bitmap: &Bitmap) -> Bitmap {
    Bitmap::from_words(bitmap.width().div_ceil(64), bitmap.height().div_ceil(64), |word, row| {
        let strips = (word * 64..bitmap.spans().len()).take(64);
        let is_solid = |strip: usize| bitmap.strip(strip)[row * 64..].iter().take(64).any(|&pixels| pixels != 0);
        strips.fold(0, |bits, strip| bits | u64::from(is_solid(strip)) << (strip % 64))
    })
}

/// False only if the slab at `corner` is free, judging by [`coarsened`] bitmaps.
fn may_be_blocked(mover: &Bitmap, obstacle: &Bitmap, [left, top]: Point) -> bool {
    let squares = |first: i64, count: i64| first >> 6..=((first + count - 1) >> 6) + 1;
    squares(top, SLAB_ROWS as i64)
        .any(|y| squares(left, 64).any(|x| Pair { a: obstacle, b: mover, offset: [x, y] }.overlaps()))
}

/// Treats each bit of `slab` as an offset from `corner`, and sets it if `mover` overlaps `obstacle` at that offset. It
/// stops once all bits are set, so callers can save work by first setting the bits that they do not need.
#[inline(always)]
fn mark_blocked<S: Simd>(mover: &Bitmap, obstacle: &Bitmap, corner: Point, slab: &mut Slab) {
    for first in (0..SLAB_ROWS).step_by(S::Words::ROWS) {
        let (corner, mut blocked) = ([corner[0], corner[1] + first as i64], S::Words::load(&slab[first..]));
        let useful =
            obstacle.bounds().reached_by(Bounds::new(corner, [64, S::Words::ROWS as i64])).intersection(mover.bounds());
        // Most offsets between big masks are blocked, and trying a few widely spaced rows first usually proves it.
        let mut spacing = if useful.height() > 1024 {
            256
        } else if useful.height() > 64 {
            16
        } else {
            1
        };
        while spacing > 0 && !useful.is_empty() && !is_full(blocked) {
            blocked = blocked_by_rows(mover, obstacle, corner, useful, spacing, blocked);
            spacing /= 16;
        }
        blocked.store(&mut slab[first..]);
    }
}

#[inline(always)]
fn is_full<W: Words>(rows: W) -> bool {
    !rows.xor(W::splat(u64::MAX)).any()
}

/// Adds to `blocked` the offsets from `corner` that are blocked by rows of the mover's `part`. It tries one row in
/// every `spacing`.
#[inline(always)]
fn blocked_by_rows<W: Words>(
    mover: &Bitmap,
    obstacle: &Bitmap,
    corner: Point,
    part: Bounds,
    spacing: i64,
    mut blocked: W,
) -> W {
    for strip in part.left as usize / 64..(part.right as usize).div_ceil(64) {
        let left = corner[0] + strip as i64 * 64;
        let (near, far) = (obstacle.column(left), obstacle.column(left + 64));
        let (own, theirs) = (mover.spans()[strip], near.span().union(far.span()));
        let top = i64::from(own.top).max(i64::from(theirs.top) - corner[1] - W::ROWS as i64 + 1);
        let bottom = i64::from(own.bottom).min(i64::from(theirs.bottom) - corner[1]);
        let words = mover.strip(strip);
        let (mut next, mut checked) = (top, if spacing == 1 { top + BAND } else { bottom });
        while next < bottom {
            if next >= checked {
                // Far down a tall strip, it pays to skip the bands in which either has nothing.
                checked = bottom.min(next + BAND);
                let reached = Bounds::new([left, corner[1] + next], [128, BAND + W::ROWS as i64]);
                if !mover.any_in::<W>(Bounds::new([strip as i64 * 64, next], [64, BAND]))
                    || !obstacle.any_in::<W>(reached)
                {
                    next = checked;
                    continue;
                }
            }
            let (row, mut pixels) = (next, words[next as usize]);
            next += spacing;
            if pixels == 0 {
                continue;
            }
            let (low, high) = (near.rows::<W>(corner[1] + row), far.rows::<W>(corner[1] + row));
            while pixels != 0 {
                blocked = blocked.or(Comb::take_from(&mut pixels).smear(low, high));
            }
            if is_full(blocked) {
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

/// For each spacing, a word in which the bits at multiples of that spacing are set.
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
        // `low` and `high` hold the union over the comb's pixels that are less than `covered` from its first.
        let mut covered = self.spacing;
        while 2 * covered <= self.reach {
            (low, high) = (low.or(low.funnel(high, covered)), high.or(high.shift_down(covered.into())));
            covered *= 2;
        }
        let second = self.first + (self.reach + self.spacing - covered);
        low.funnel(high, self.first).or(low.funnel(high, second))
    }
}

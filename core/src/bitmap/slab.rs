//! A slab: 64 × 16 pixels or offsets, small enough for the stack and as tall as the widest vector.

use crate::bits::low_bits;
use crate::geom::{Bounds, Point};
use crate::simd::MAX_ROWS;

pub(crate) const SLAB_ROWS: usize = MAX_ROWS;

/// 64 × [`SLAB_ROWS`] bits, one word a row.
pub(crate) type Slab = [u64; SLAB_ROWS];

/// The bits of the slab at `corner` that lie in `bounds`.
#[inline(always)]
pub(crate) fn slab_of(bounds: Bounds, [left, top]: Point) -> Slab {
    let columns = low_bits(bounds.right - left) & !low_bits(bounds.left - left);
    let mut slab = [0; SLAB_ROWS];
    for (y, word) in (top..).zip(&mut slab) {
        *word = if (bounds.top <= y) & (y < bounds.bottom) { columns } else { 0 };
    }
    slab
}

#[inline(always)]
pub(crate) fn is_clear(slab: &Slab) -> bool {
    slab.iter().fold(0, |any, word| any | word) == 0
}

/// A bit for each row that is not clear. This is branchless, because a search loop would be mispredicted.
#[inline(always)]
pub(crate) fn solid_rows(slab: &Slab) -> u64 {
    (0..SLAB_ROWS).fold(0, |rows, row| rows | u16::from(slab[row] != 0) << row).into()
}

/// The topmost, then leftmost, set bit of the slab at `corner`.
#[inline(always)]
pub(crate) fn first_bit(slab: &Slab, [left, top]: Point) -> Option<Point> {
    let rows = solid_rows(slab);
    let row = rows.trailing_zeros() as usize % SLAB_ROWS;
    (rows != 0).then_some([left + i64::from(slab[row].trailing_zeros()), top + row as i64])
}

/// The corners of the slabs that cover `bounds`, in reading order.
#[inline(always)]
pub(crate) fn corners(bounds: Bounds) -> impl Iterator<Item = Point> {
    let mut next = bounds.corner();
    std::iter::from_fn(move || {
        let corner @ [x, y] = next;
        next = if x + 64 < bounds.right { [x + 64, y] } else { [bounds.left, y + SLAB_ROWS as i64] };
        bounds.contains(corner).then_some(corner)
    })
}

/// The bounding box of the set bits in `rows`, whose top-left corner is at `corner`.
#[inline(always)]
pub(crate) fn bounds_of_words(rows: &[u64], corner: Point) -> Bounds {
    let columns = rows.iter().fold(0, |columns, word| columns | word);
    if columns == 0 {
        return Bounds::EMPTY;
    }
    let top = rows.iter().take_while(|&&word| word == 0).count() as i64;
    let bottom = (rows.len() - rows.iter().rev().take_while(|&&word| word == 0).count()) as i64;
    Bounds { left: columns.trailing_zeros().into(), right: 64 - i64::from(columns.leading_zeros()), top, bottom }
        .moved(corner)
}

/// The bits of `free` that are connected to the one at `[x, y]` by their sides.
pub(crate) fn flooded(free: &[u64; 3 * SLAB_ROWS], [x, y]: Point) -> [u64; 3 * SLAB_ROWS] {
    let mut reached = [0; _];
    reached[y as usize] = 1 << x;
    loop {
        let before = reached;
        for row in (y as usize..free.len()).chain((0..y as usize).rev()) {
            let beside = |row: usize| reached.get(row).copied().unwrap_or(0);
            reached[row] = runs_with(free[row], reached[row] | beside(row.wrapping_sub(1)) | beside(row + 1));
        }
        if reached == *free || reached == before {
            return reached;
        }
    }
}

/// The runs of set bits in `word` that have one of `seeds`.
#[inline(always)]
fn runs_with(mut word: u64, seeds: u64) -> u64 {
    let mut runs = 0;
    while word & seeds != 0 {
        // Adding the lowest bit carries through its run.
        let run = word & !word.wrapping_add(word & word.wrapping_neg());
        (runs, word) = (if run & seeds != 0 { runs | run } else { runs }, word ^ run);
    }
    runs
}

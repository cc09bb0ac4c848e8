//! Quick overlap tests for one walk. Judging a slope tests the same few dozen positions after every pixel moved.
//!
//! For a body of ordinary size, the ground near it is read once, and all the nearby positions are tested together. Any
//! other position is tested when it is first asked about.

use std::cell::Cell;

use crate::Placed;
use crate::bitmap::Bitmap;
use crate::bitmap::slab::{SLAB_ROWS, Slab};
use crate::bits::low_bits;
use crate::geom::{Point, difference, sum};
use crate::motion::obstacles::{NORMAL_RADIUS, Obstacles};
use crate::simd::{Kernel, Simd, Words, dispatch};

/// The positions that are remembered.
const COLUMNS: usize = 32;
const ROWS: usize = 64;

/// The middle rows of those are tested together, if the ground that they reach fits in a word and [`GROUND_ROWS`] rows.
const NEAR_ROWS: usize = 2 * SLAB_ROWS;
const FIRST_NEAR_ROW: usize = (ROWS - NEAR_ROWS) / 2;
const GROUND_ROWS: usize = 6 * SLAB_ROWS;

/// Whether a body overlaps a solid, at each position around its start. Valid for one body and one set of obstacles.
pub(super) struct Probes {
    corner: Point,
    /// The low half of a row says which positions are known, and the high half which of them are in a solid.
    rows: [Cell<u64>; ROWS],
    /// If the near rows were tested together, the corner of the solid pixels that were read for it.
    ground_corner: Option<Point>,
    ground: [u64; GROUND_ROWS],
}

impl Probes {
    pub fn new() -> Self {
        Self { corner: [0, 0], rows: [const { Cell::new(0) }; ROWS], ground_corner: None, ground: [0; GROUND_ROWS] }
    }

    /// Call this once, with the body at its start.
    pub fn survey(&mut self, body: Placed, obstacles: Obstacles) {
        self.corner = difference(body.position, [COLUMNS as i64 / 2, ROWS as i64 / 2]);
        let mut area = body.mask.bitmap.bounds().moved(sum(self.corner, [0, FIRST_NEAR_ROW as i64]));
        let is_empty = area.is_empty();
        (area.right, area.bottom) = (area.right + COLUMNS as i64 - 1, area.bottom + NEAR_ROWS as i64 - 1);
        if is_empty || area.width() > 64 || area.height() > GROUND_ROWS as i64 {
            return;
        }
        let mut has_ground = false;
        for obstacle in obstacles.near(area).filter(|it| !it.is_one_way && area.may_meet(it.raster.bounds())) {
            has_ground |= obstacle.raster.add_to(area, &mut self.ground);
        }
        let mut blocked = [0; NEAR_ROWS];
        if has_ground {
            dispatch(&mut Survey { body: &body.mask.bitmap, ground: &self.ground, blocked: &mut blocked });
        }
        for (row, blocked) in self.rows[FIRST_NEAR_ROW..].iter_mut().zip(blocked) {
            *row.get_mut() = blocked << COLUMNS | low_bits(COLUMNS as i64);
        }
        self.ground_corner = Some(area.corner());
    }

    #[inline(always)]
    pub fn known(&self, position: Point) -> Option<bool> {
        let (row, column) = self.place_of(position)?;
        let bits = row.get() >> column;
        (bits & 1 != 0).then_some(bits >> COLUMNS & 1 != 0)
    }

    pub fn learn(&self, position: Point, is_in_solid: bool) {
        if let Some((row, column)) = self.place_of(position) {
            row.set(row.get() | (u64::from(is_in_solid) << COLUMNS | 1) << column);
        }
    }

    #[inline(always)]
    fn place_of(&self, position: Point) -> Option<(&Cell<u64>, u64)> {
        let [column, row] = difference(position, self.corner).map(|along| along as u64);
        (column < COLUMNS as u64 && row < ROWS as u64).then(|| (&self.rows[row as usize], column))
    }

    /// The positions within [`NORMAL_RADIUS`] of `position` that are in a solid, if they were all tested together.
    pub fn blocked_around(&self, position: Point) -> Option<Slab> {
        let [column, row] = self.among_near(difference(position, [NORMAL_RADIUS; 2]), SLAB_ROWS)?;
        let mut blocked = [0; SLAB_ROWS];
        for (word, known) in blocked.iter_mut().zip(&self.rows[FIRST_NEAR_ROW + row..]) {
            *word = known.get() >> (COLUMNS + column);
        }
        Some(blocked)
    }

    /// True only if every position in the box around a move is known to be free.
    pub fn is_clear_way(&self, from: Point, by: Point) -> bool {
        let Some(([left, top], [right, bottom])) = self.among_near(from, 1).zip(self.among_near(sum(from, by), 1))
        else {
            return false;
        };
        let columns = low_bits(left.max(right) as i64 + 1) & !low_bits(left.min(right) as i64);
        self.rows[FIRST_NEAR_ROW..][top.min(bottom)..=top.max(bottom)]
            .iter()
            .all(|row| row.get() >> COLUMNS & columns == 0)
    }

    /// The topmost, then leftmost, solid pixel that the body overlaps, if that is known.
    pub fn first_shared(&self, body: Placed) -> Option<Point> {
        let ([column, row], bitmap) = (self.among_near(body.position, 1)?, &body.mask.bitmap);
        let (bounds, corner) = (bitmap.bounds(), sum(self.ground_corner?, [column as i64, row as i64]));
        (0..bounds.height()).zip(&self.ground[row..]).filter(|(_, ground)| **ground >> column != 0).find_map(
            |(y, ground)| {
                let shared = ground >> column & bitmap.word_at([bounds.left, bounds.top + y]);
                (shared != 0).then(|| sum(corner, [shared.trailing_zeros().into(), y]))
            },
        )
    }

    /// The place of a square of positions among those that were tested together.
    fn among_near(&self, corner: Point, side: usize) -> Option<[usize; 2]> {
        let [column, row] = difference(corner, sum(self.corner, [0, FIRST_NEAR_ROW as i64])).map(|along| along as u64);
        let fits = column <= (COLUMNS - side) as u64 && row <= (NEAR_ROWS - side) as u64;
        (fits && self.ground_corner.is_some()).then_some([column as usize, row as usize])
    }
}

/// Marks each position at which the body meets the ground.
struct Survey<'a> {
    body: &'a Bitmap,
    ground: &'a [u64; GROUND_ROWS],
    blocked: &'a mut [u64; NEAR_ROWS],
}

impl Kernel for &mut Survey<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let (bounds, mut pixels) = (self.body.bounds(), [0; GROUND_ROWS]);
        let (height, column) = (bounds.height() as usize, self.body.column(bounds.left));
        for row in (0..height).step_by(S::Words::ROWS) {
            column.rows_with_no_branch::<S::Words>(bounds.top + row as i64).store(&mut pixels[row..]);
        }
        for first in (0..NEAR_ROWS).step_by(S::Words::ROWS) {
            let (mut blocked, mut ground) = (S::Words::splat(0), S::Words::splat(0));
            for row in 0..height {
                // Rows of the body that are alike, as most of a box or a capsule are, share one smear.
                ground = ground.or(S::Words::load(&self.ground[first + row..]));
                if pixels[row] == pixels[row + 1] {
                    continue;
                }
                let mut word = pixels[row];
                while word != 0 {
                    let start = word.trailing_zeros();
                    let (length, mut smear, mut covered) = ((word >> start).trailing_ones(), ground, 1);
                    while 2 * covered <= length {
                        (smear, covered) = (smear.or(smear.shift_down(covered.into())), 2 * covered);
                    }
                    let ends = [start, start + length - covered];
                    blocked = blocked.or(smear.shift_down(ends[0].into())).or(smear.shift_down(ends[1].into()));
                    word &= word.wrapping_add(1 << start);
                }
                ground = S::Words::splat(0);
            }
            blocked.store(&mut self.blocked[first..]);
        }
    }
}

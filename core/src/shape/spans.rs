//! Finds where a round figure or an edge crosses all the rows of a slab at once.
//!
//! The loops have no branches, so that they compile to vectors. They round differently from the exact tests in
//! `rasterize`, so each also reports the rows in which a pixel's centre is too near the boundary to call.

use std::array::from_fn;

use glam::DVec2;

use crate::bitmap::slab::{SLAB_ROWS, Slab};
use crate::geom::{Segment, clamped, nearest_and_value};
use crate::simd::{Copies, Kernel, Simd};

/// The margins below hold for a round figure that lies within this distance of the slab, and of the origin.
const MAX_REACH: f64 = 4096.0;
const MAX_COORDINATE: f64 = 1e7;

/// How near the end of a span may be to a pixel's centre, and how near to zero the square of its half width may be.
const COLUMN_MARGIN: f64 = 1.0 / 2048.0;
const SQUARE_MARGIN: f64 = 1e-4;

/// Multiples of this, up to [`MAX_TIDY`], multiply with no rounding.
const TIDY: f64 = 1.0 / 256.0;
const MAX_TIDY: f64 = 65_536.0;

type Rows = [f64; SLAB_ROWS];

const ROWS: Rows = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0];

/// Clears the bits of a slab that are farther than `radius` from `axis`. `first` is the centre of its first pixel.
/// Returns a bit for each row that is in doubt, which is left as it was.
pub(super) struct ClipToRound<'a> {
    pub axis: Segment,
    pub radius: f64,
    pub first: DVec2,
    pub slab: &'a mut Slab,
}

impl Kernel for &mut ClipToRound<'_> {
    type Output = u64;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> u64 {
        let ([top, bottom], radius) = (downward(self.axis).map(|end| end - self.first), self.radius);
        let reach = top.abs().max(bottom.abs()).max_element() + radius;
        if reach > MAX_REACH || self.first.abs().max_element() > MAX_COORDINATE {
            return (1 << SLAB_ROWS) - 1;
        }
        let (span, squared) = (bottom - top, radius * radius);
        let (mut centers, mut squares) = ([[top.x; SLAB_ROWS]; 2], [[0.0; SLAB_ROWS]; 2]);
        let mut halves = [[0.0; SLAB_ROWS]; 2];
        if span == DVec2::ZERO {
            for row in 0..SLAB_ROWS {
                squares[0][row] = squared - (ROWS[row] - top.y) * (ROWS[row] - top.y);
                halves[0][row] = clamped(squares[0][row], 0.0, f64::MAX).sqrt();
            }
            (squares[1], halves[1]) = (squares[0], halves[0]);
        } else {
            // Each end of a row's span is on the disc whose rim touches that side of the capsule in the row.
            let (drop, per_row) = (radius * span.x / span.length(), span.y.abs().recip());
            for (side, drop) in [drop, -drop].into_iter().enumerate() {
                for row in 0..SLAB_ROWS {
                    let share = clamped((ROWS[row] - top.y - drop) * per_row, 0.0, 1.0);
                    let height = ROWS[row] - top.y - share * span.y;
                    (centers[side][row], squares[side][row]) = (top.x + share * span.x, squared - height * height);
                    halves[side][row] = clamped(squares[side][row], 0.0, f64::MAX).sqrt();
                }
            }
        }
        let mut doubts = [0; SLAB_ROWS];
        for row in 0..SLAB_ROWS {
            let (before, is_left_near) = columns_left_of(centers[0][row] - halves[0][row]);
            let (reached, is_right_near) = columns_left_of(centers[1][row] + halves[1][row]);
            let is_met = (squares[0][row] > -SQUARE_MARGIN) | (squares[1][row] > -SQUARE_MARGIN);
            let is_grazed = (squares[0][row] < SQUARE_MARGIN) | (squares[1][row] < SQUARE_MARGIN);
            let doubt = all_if(is_met & (is_grazed | is_left_near | is_right_near));
            self.slab[row] &= reached & !before & all_if(is_met) | doubt;
            doubts[row] = doubt & 1 << row;
        }
        doubts.into_iter().fold(0, |all, doubt| all | doubt)
    }
}

/// The pixels that the edges of a polygon have passed so far.
#[derive(Default)]
pub(super) struct Crossings {
    /// Those with an odd number of edges to their right.
    pub odd: Slab,
    pub on_edge: Slab,
}

/// Adds an edge to `crossings`. Returns a bit for each row that is in doubt, which is left as it was.
pub(super) struct Cross<'a> {
    pub edge: Segment,
    pub first: DVec2,
    pub crossings: &'a mut Crossings,
}

impl Kernel for &mut Cross<'_> {
    type Output = u64;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> u64 {
        let ([top, bottom], first) = (downward(self.edge), self.first);
        let (start, span) = (top - first, bottom - top);
        let size = top.abs().max(bottom.abs()).max(first.abs()).max_element() + 64.0;
        let is_tidy = |value: f64| nearest_and_value(value / TIDY).1 == value / TIDY;
        let values = [top.x, top.y, bottom.x, bottom.y, first.x, first.y];
        let is_exact = size < MAX_TIDY && values.into_iter().fold(true, |all, value| all & is_tidy(value));
        let margin = match span.y == 0.0 {
            true => f64::INFINITY,
            false if is_exact => 0.0,
            false => 1e-14 * size * (span.x.abs() + span.y),
        };
        let (slope, heights): (f64, Rows) = (span.x / span.y, from_fn(|row| first.y + ROWS[row]));
        let mut doubts = [0; SLAB_ROWS];
        for row in 0..SLAB_ROWS {
            let down = ROWS[row] - start.y;
            let (count, column) = nearest_and_value(clamped(start.x + down * slope, 0.0, 63.0));
            let (side, bit) = ((column - start.x) * span.y - down * span.x, 1_u64 << (count & 63));
            let is_met = (top.y <= heights[row]) & (heights[row] <= bottom.y);
            let (is_unsure, before) = (side.abs() < margin, (bit - 1) | bit & all_if(side < 0.0));
            self.crossings.odd[row] ^= before & all_if(is_met & !is_unsure & (heights[row] < bottom.y));
            self.crossings.on_edge[row] |= bit & all_if(is_met & !is_unsure & (side == 0.0));
            doubts[row] = all_if(is_met & is_unsure) & 1 << row;
        }
        doubts.into_iter().fold(0, |all, doubt| all | doubt)
    }
}

/// The ends of a segment, the higher first.
#[inline(always)]
pub(super) fn downward(Segment { start, end }: Segment) -> [DVec2; 2] {
    if start.y <= end.y { [start, end] } else { [end, start] }
}

/// The columns left of `x`, and whether one is too near to call.
#[inline(always)]
fn columns_left_of(x: f64) -> (u64, bool) {
    let (count, column) = nearest_and_value(clamped(x, 0.0, 63.0));
    let bit = 1_u64 << (count & 63);
    ((bit - 1) | bit & all_if(column < x), (x - column).abs() < COLUMN_MARGIN)
}

#[inline(always)]
fn all_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

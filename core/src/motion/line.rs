//! The cells that a line passes through, and the first at which a mover is blocked. Rays and sweeps share it.
//!
//! Mirrored so that it runs toward +x and +y, a line has one cell on each diagonal `x + y`, or a choice of two
//! where it passes exactly through a corner. That cell has a closed form, so a search can leap along the line.

use std::ops::Range;

use glam::DVec2;

use super::Obstacle;
use crate::Placed;
use crate::bounds::{Bounds, Point, WORLD, nearest_whole};
use crate::polygon::segment::Segment;
use crate::simd::{Kernel, Simd, dispatch};

/// The steps that one test of a swept box may skip. Below the least, they are tested one by one; above the
/// most, the box of a diagonal would be mostly far from the line.
const LEAST_LEAP: i64 = 4;
const MOST_LEAP: i64 = 256;

pub(super) struct Line {
    /// All ones for each axis that is mirrored, where a cell `x` becomes `!x`.
    mirror: Point,
    /// This and the rest are mirrored.
    segment: Segment,
    start: Point,
    end: Point,
    /// Each point of the line has `x · span.y − y · span.x = moment`.
    span: DVec2,
    moment: f64,
    per_diagonal: f64,
}

/// What follows a line: a mask whose offset is the cell, or the cell itself.
pub(super) trait Mover: Copy {
    /// Its box in cell (0, 0).
    fn bounds(self) -> Bounds;
    fn hits(self, cell: Point, obstacle: Placed) -> bool;

    /// [`Self::hits`], for a caller that is a kernel.
    #[inline(always)]
    fn hits_on<S: Simd>(self, cell: Point, obstacle: Placed) -> bool {
        self.hits(cell, obstacle)
    }
}

/// The step that could not be taken; from the first cell to itself, if the mover is blocked there.
pub(super) struct Block<'a> {
    pub obstacle: Obstacle<'a>,
    pub from: Point,
    pub to: Point,
}

impl Line {
    /// The ends must be finite.
    #[inline]
    pub fn new(from: DVec2, to: DVec2) -> Self {
        let mirror = [-i64::from(to.x < from.x), -i64::from(to.y < from.y)];
        let signs = DVec2::new((mirror[0] | 1) as f64, (mirror[1] | 1) as f64);
        let (segment, span) = (Segment { start: from * signs, end: to * signs }, (to - from).abs());
        let (start, end) = (mirrored(cell_of(from), mirror), mirrored(cell_of(to), mirror));
        let moment = segment.start.perp_dot(segment.end);
        Self { mirror, segment, start, end, span, moment, per_diagonal: (span.x + span.y).recip() }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::spanning(mirrored(self.start, self.mirror), mirrored(self.end, self.mirror))
    }

    /// The first step that `mover` cannot take.
    #[inline]
    pub fn first_block<'a>(&self, mover: impl Mover, obstacles: &[Obstacle<'a>]) -> Option<Block<'a>> {
        let (diagonal, obstacle) = dispatch(Search { line: self, mover, obstacles })?;
        let [preferred, other] = self.cells((diagonal - 1).max(self.start[0] + self.start[1]));
        let from = if preferred != other && is_blocked(mover, preferred, obstacles) { other } else { preferred };
        Some(Block { obstacle, from, to: self.cells(diagonal)[0] })
    }

    /// The cell on a diagonal, twice; or at a corner, the one after a step in x and the one after a step in y.
    #[inline(always)]
    fn cells(&self, diagonal: i64) -> [Point; 2] {
        // The line crosses the middle of the diagonal's cells near the corner at this x.
        let middle = (diagonal + 1) as f64;
        let crossing = (self.moment + self.span.x * middle) * self.per_diagonal;
        let corner = nearest_whole(crossing);
        let mut side = crossing - corner as f64;
        if side.abs() <= 1e-14 * (crossing.abs() + middle.abs()) {
            side = self.segment.side(DVec2::new(corner as f64, middle - corner as f64));
        }
        let (least, most) = (self.start[0].max(diagonal - self.end[1]), self.end[0].min(diagonal - self.start[1]));
        let cell = |x: i64| {
            let x = x.max(least).min(most);
            mirrored([x, diagonal - x], self.mirror)
        };
        [cell(corner - i64::from(side < 0.0)), cell(corner - i64::from(side <= 0.0))]
    }

    /// The diagonals on which the line may be in `cells`.
    #[inline(always)]
    fn diagonals_in(&self, cells: Bounds) -> Range<i64> {
        if cells.intersection(self.bounds()).is_empty() {
            return 0..0;
        }
        let corners = [cells.corner(), [cells.right - 1, cells.bottom - 1]];
        let cells = Bounds::spanning(mirrored(corners[0], self.mirror), mirrored(corners[1], self.mirror));
        // A line along an axis gives an infinity or a NaN for the other, which `max` and `min` pass over.
        let at_x = |x: i64| x as f64 + (x as f64 * self.span.y - self.moment) / self.span.x;
        let at_y = |y: i64| y as f64 + (y as f64 * self.span.x + self.moment) / self.span.y;
        // A long line at a grazing angle loses digits to cancellation.
        let spare = 3.0 + 1e-8 * (self.span.x + self.span.y);
        let passed = cells.intersection(Bounds::spanning(self.start, self.end));
        let first = (at_x(cells.left).max(at_y(cells.top)) - spare).max((passed.left + passed.top) as f64);
        let last = (at_x(cells.right).min(at_y(cells.bottom)) + spare).min((passed.right + passed.bottom - 1) as f64);
        first as i64..last as i64
    }
}

#[inline(always)]
fn mirrored([x, y]: Point, mirror: Point) -> Point {
    [x ^ mirror[0], y ^ mirror[1]]
}

/// The cell that holds a point, or one past every obstacle if it is farther than that.
#[inline(always)]
fn cell_of(point: DVec2) -> Point {
    let floor = |value: f64| {
        let nearest = nearest_whole(value.clamp(-2.0 * WORLD, 2.0 * WORLD));
        nearest - i64::from(nearest as f64 > value)
    };
    [floor(point.x), floor(point.y)]
}

#[inline]
fn is_blocked(mover: impl Mover, cell: Point, obstacles: &[Obstacle]) -> bool {
    obstacles.iter().any(|obstacle| mover.hits(cell, obstacle.placed))
}

/// Finds the first blocked diagonal, and the first obstacle that blocks it.
struct Search<'s, 'a, M> {
    line: &'s Line,
    mover: M,
    obstacles: &'s [Obstacle<'a>],
}

impl<'a, M: Mover> Kernel for Search<'_, 'a, M> {
    type Output = Option<(i64, Obstacle<'a>)>;

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let mut first = None;
        for &obstacle in self.obstacles {
            let stretch = self.line.diagonals_in(obstacle.placed.bounds().reached_by(self.mover.bounds()));
            let end = first.map_or(stretch.end, |(found, _)| stretch.end.min(found));
            if stretch.start < end
                && let Some(found) = self.along::<S>(stretch.start..end, obstacle.placed)
            {
                first = Some((found, obstacle));
            }
        }
        first
    }
}

impl<M: Mover> Search<'_, '_, M> {
    /// Leaps while the box that the mover sweeps is clear, and closes in by halves where it is not.
    #[inline(always)]
    fn along<S: Simd>(&self, Range { mut start, end }: Range<i64>, obstacle: Placed) -> Option<i64> {
        let Self { line, mover, obstacles } = *self;
        let reach = mover.bounds().moved([-obstacle.position[0], -obstacle.position[1]]);
        // The steps from `start` to `doubt` are what is left of the last box that was not clear.
        let (mut leap, mut doubt, mut cell) = (MOST_LEAP / 2, start, line.cells(start)[0]);
        while start < end {
            let doubtful = doubt - start;
            if (1..=LEAST_LEAP).contains(&doubtful) {
                for diagonal in start..doubt {
                    let [preferred, other] = line.cells(diagonal);
                    if mover.hits_on::<S>(preferred, obstacle)
                        && (preferred == other || is_blocked(mover, other, obstacles))
                    {
                        return Some(diagonal);
                    }
                    cell = preferred;
                }
                (start, leap) = (doubt, LEAST_LEAP);
                continue;
            }
            let stop = if doubtful > 0 { start + doubtful / 2 } else { end.min(start + leap) };
            let last = line.cells(stop - 1)[0];
            if obstacle.mask.bitmap.any_in::<S::Words>(reach.swept(Bounds::spanning(cell, last))) {
                doubt = stop;
            } else {
                (start, cell, leap) = (stop, last, MOST_LEAP.min(4 * leap));
            }
        }
        None
    }
}

//! The cells that a line passes through, and the first at which a mover is blocked. Rays and sweeps share it.
//!
//! Mirrored so that it runs toward +x and +y, a line has one cell on each diagonal `x + y`, or a choice of two
//! where it passes exactly through a corner. That cell has a closed form, so a search can leap along the line.

use std::ops::Range;

use glam::DVec2;

use super::Obstacle;
use crate::Placed;
use crate::bounds::{Bounds, Point, WORLD, difference, nearest_whole};
use crate::polygon::segment::Segment;
use crate::simd::track::{PART, STRIDE, Track};
use crate::simd::{Kernel, Simd, Words, dispatch};

/// The most steps that one test of a swept box may skip. Above it, the box of a diagonal is mostly far from the line.
const MOST_LEAP: i64 = 512;

/// Steps are tested one by one if there are this few, or if the mover is larger than this: a stride reads all of
/// it, and a pair test only what its hull shares.
const FEW_STEPS: i64 = 2;
const BIG_AREA: i64 = 128 * 128;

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
    per_span: DVec2,
    per_diagonal: f64,
}

/// What follows a line: a mask whose offset is the cell, or the cell itself.
pub(super) trait Mover: Copy {
    /// Its box in cell (0, 0).
    fn bounds(self) -> Bounds;
    fn hits(self, cell: Point, obstacle: Placed) -> bool;
    /// Its pixels in cell (0, 0), from one in its box rightward and down.
    fn rows<W: Words>(self, corner: Point) -> W;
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
        let signs = signs(mirror);
        let (segment, span) = (Segment { start: from * signs, end: to * signs }, (to - from).abs());
        let (start, end) = (mirrored(cell_of(from), mirror), mirrored(cell_of(to), mirror));
        let moment = segment.start.perp_dot(segment.end);
        Self {
            mirror,
            segment,
            start,
            end,
            span,
            moment,
            per_span: span.recip(),
            per_diagonal: (span.x + span.y).recip(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::spanning(mirrored(self.start, self.mirror), mirrored(self.end, self.mirror))
    }

    /// The first step that `mover` cannot take.
    #[inline(always)]
    pub fn first_block<'a>(&self, mover: impl Mover, obstacles: &[Obstacle<'a>]) -> Option<Block<'a>> {
        let (diagonal, obstacle) = dispatch(&Search { line: self, mover, obstacles });
        let obstacle = *obstacle?;
        let [preferred, other] = self.cells((diagonal - 1).max(self.start[0] + self.start[1]));
        let from = if preferred != other && is_blocked(mover, preferred, obstacles) { other } else { preferred };
        Some(Block { obstacle, from, to: self.cells(diagonal)[0] })
    }

    /// The x at which the line has this `x + y`. It is in a diagonal's cell at the diagonal plus one.
    #[inline(always)]
    fn crossing(&self, sum: f64) -> f64 {
        (self.moment + self.span.x * sum) * self.per_diagonal
    }

    /// A place in each cell from a diagonal on, not mirrored, and moved `by` so much.
    #[inline(always)]
    fn track(&self, diagonal: i64, by: Point) -> Track {
        let (middle, signs) = ((diagonal + 1) as f64, signs(self.mirror));
        let crossing = self.crossing(middle);
        let place = DVec2::new(crossing, middle - crossing) * signs + DVec2::new(by[0] as f64, by[1] as f64);
        Track::new(place.into(), (self.span * self.per_diagonal * signs).into())
    }

    /// The cell on a diagonal, twice; or at a corner, the one after a step in x and the one after a step in y.
    #[inline(always)]
    fn cells(&self, diagonal: i64) -> [Point; 2] {
        let middle = (diagonal + 1) as f64;
        let crossing = self.crossing(middle);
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
        let corners = [cells.corner(), [cells.right - 1, cells.bottom - 1]];
        let mirror = Bounds::spanning(mirrored(corners[0], self.mirror), mirrored(corners[1], self.mirror));
        let (least, most) = (
            [mirror.left.max(self.start[0]), mirror.top.max(self.start[1])],
            [(mirror.right - 1).min(self.end[0]), (mirror.bottom - 1).min(self.end[1])],
        );
        if cells.is_empty() | (least[0] > most[0]) | (least[1] > most[1]) {
            return 0..0;
        }
        // Where the line reaches an x and a y. Along an axis, the other gives an infinity or a NaN.
        let length = self.span.x + self.span.y;
        let reaches = |x: i64, y: i64| {
            (DVec2::new(x as f64, y as f64) * length + DVec2::new(-self.moment, self.moment)) * self.per_span
        };
        // A long line at a grazing angle loses digits to cancellation.
        let spare = 3.0 + 1e-8 * length;
        let (enters, leaves) = (reaches(mirror.left, mirror.top) - spare, reaches(mirror.right, mirror.bottom) + spare);
        let (first, last) = ((least[0] + least[1]) as f64, (most[0] + most[1] + 1) as f64);
        let later = |limit: f64, value: f64| if value > limit { value } else { limit };
        let sooner = |limit: f64, value: f64| if value < limit { value } else { limit };
        nearest_whole(sooner(last, later(later(first, enters.x), enters.y)))
            ..nearest_whole(later(first, sooner(sooner(last, leaves.x), leaves.y)))
    }
}

#[inline(always)]
fn signs(mirror: Point) -> DVec2 {
    DVec2::new((mirror[0] | 1) as f64, (mirror[1] | 1) as f64)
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

// By reference and with an output of two words, so that neither is copied through memory.
impl<'s, 'a, M: Mover> Kernel for &Search<'s, 'a, M> {
    type Output = (i64, Option<&'s Obstacle<'a>>);

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let mut first = (i64::MAX, None);
        for obstacle in self.obstacles {
            let stretch = self.line.diagonals_in(obstacle.placed.bounds().reached_by(self.mover.bounds()));
            if let Some(found) = self.along::<S>(stretch.start..stretch.end.min(first.0), obstacle.placed) {
                first = (found, Some(obstacle));
            }
        }
        first
    }
}

impl<M: Mover> Search<'_, '_, M> {
    /// Leaps while the box that the mover sweeps is clear, and closes in by halves where it is not.
    #[inline(always)]
    fn along<S: Simd>(&self, Range { mut start, end }: Range<i64>, obstacle: Placed) -> Option<i64> {
        if end - start <= FEW_STEPS {
            return self.one_by_one(start..end, obstacle);
        }
        let (body, bitmap) = (self.mover.bounds(), &obstacle.mask.bitmap);
        let size = [body.width(), body.height()];
        let mut track = self.line.track(start, difference(body.corner(), obstacle.position));
        // A small mover strides about as fast as it leaps.
        let least_leap = if size[0] <= PART[0] && size[1] <= PART[1] { MOST_LEAP / 2 } else { STRIDE };
        let mut leap = MOST_LEAP;
        while start < end {
            let length = leap.min(end - start);
            if length <= least_leap {
                let steps = start..start + length;
                let is_big = size[0] * size[1] > BIG_AREA;
                let found =
                    if is_big { self.one_by_one(steps, obstacle) } else { self.stride::<S>(track, steps, obstacle) };
                if found.is_some() {
                    return found;
                }
            } else if bitmap.any_in::<S::Words>(Bounds::new([0, 0], size).swept(track.bounds(length))) {
                leap = least_leap.max(length / 2);
                continue;
            }
            (start, track, leap) = (start + length, track.after(length), MOST_LEAP.min(2 * leap));
        }
        None
    }

    #[inline(always)]
    fn stride<S: Simd>(&self, track: Track, Range { start, end }: Range<i64>, obstacle: Placed) -> Option<i64> {
        let (body, mut first) = (self.mover.bounds(), None);
        let mut top = body.top;
        while top < body.bottom {
            let mut left = body.left;
            while left < body.right {
                let found = track.moved([left - body.left, top - body.top]).first_blocked::<S::Words>(
                    start..first.unwrap_or(end),
                    &obstacle.mask.bitmap,
                    [PART[0].min(body.right - left), PART[1].min(body.bottom - top)],
                    #[inline(always)]
                    |row| self.mover.rows([left, top + row]),
                    |diagonal| self.stops_at(diagonal, obstacle),
                );
                (first, left) = (found.or(first), left + PART[0]);
            }
            top += PART[1];
        }
        first
    }

    #[inline(always)]
    fn one_by_one(&self, mut diagonals: Range<i64>, obstacle: Placed) -> Option<i64> {
        diagonals.find(|&diagonal| self.stops_at(diagonal, obstacle))
    }

    #[inline(never)]
    fn stops_at(&self, diagonal: i64, obstacle: Placed) -> bool {
        let [preferred, other] = self.line.cells(diagonal);
        self.mover.hits(preferred, obstacle) && (preferred == other || is_blocked(self.mover, other, self.obstacles))
    }
}

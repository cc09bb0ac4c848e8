//! Finds the first cell along a line at which a mover is blocked. Ray casts and sweeps both use it.

use std::ops::Range;

use super::line::Line;
use super::obstacles::{Gather, Gathered, Obstacle, Obstacles};
use super::track::{PART, STRIDE};
use crate::Placed;
use crate::bitmap::slab::Slab;
use crate::geom::{Bounds, Coverage, Point, difference, sum};
use crate::shape::{Envelope, Raster};
use crate::simd::{Kernel, Simd, dispatch};

/// The most steps that one swept-box test may skip when the obstacle is a mask. The whole box is read, and a longer
/// diagonal's box is mostly far from the line. Other shapes can test a box of any size quickly.
const MOST_LEAP: i64 = 512;

/// Steps are tested one by one if there are at most `FEW_STEPS`, or if the mover's area exceeds `BIG_AREA`. A stride
/// reads the whole mover, whereas an overlap test reads only the rows that the hulls share.
const FEW_STEPS: i64 = 4;
pub(super) const BIG_AREA: i64 = 128 * 128;

/// Distances past the first contact of the two bounding octagons at which to probe for a hit, to shorten the search.
const PROBES: [i64; 4] = [3, 9, 27, 81];

/// Steps in the first stage of a search among many obstacles.
const FIRST_STAGE: i64 = 64;

/// Something that moves along a line: a shape offset by the current cell or, for a ray, the cell itself.
pub(super) trait Mover: Copy {
    /// Whether it is the cell itself.
    const IS_PIXEL: bool = false;

    /// Its bounding box when it is at cell (0, 0).
    fn bounds(self) -> Bounds;
    fn envelope(self) -> Envelope;
    fn hits(self, cell: Point, obstacle: Raster) -> bool;
    /// A slab of its pixels when it is at cell (0, 0), starting at `corner`, which is inside its bounding box.
    fn slab<S: Simd>(self, corner: Point, width: i64) -> Slab;
    /// Whether `slab` is slow enough that it pays to check first that the obstacle has pixels nearby.
    fn is_slow_to_read(self) -> bool;
    /// True only if it hits `obstacle` in none of `cells`.
    fn stays_clear_of(self, obstacle: Raster, cells: Bounds) -> bool;
    /// The mover at cell (0, 0), if it is an upright mask.
    fn upright(&self) -> Option<Placed<'_>>;
}

/// The step that could not be taken. If the mover is blocked from the start, `from` and `to` are both the first cell.
pub(super) struct BlockedStep<'a> {
    pub obstacle: Obstacle<'a>,
    pub from: Point,
    pub to: Point,
}

impl Line {
    /// The first step that `mover` cannot take.
    #[inline(always)]
    pub fn first_block<'a>(&self, mover: impl Mover, obstacles: Obstacles<'a>) -> Option<BlockedStep<'a>> {
        let (diagonal, obstacle) = dispatch(&LineSearch { line: self, mover, obstacles });
        let obstacle = *obstacle?;
        let [preferred, other] = self.cells((diagonal - 1).max(self.diagonals().start));
        let from = if preferred != other && is_blocked(mover, preferred, obstacles) { other } else { preferred };
        Some(BlockedStep { obstacle, from, to: self.cells(diagonal)[0] })
    }

    /// Gathers the obstacles near the path of a mover whose bounding box at cell (0, 0) is `body`.
    pub fn obstacles<'g, 'a>(&self, body: Bounds, gather: Gather<'_, 'a>, into: &'g mut Gathered<'a>) -> Obstacles<'g> {
        into.read(gather, body.swept(self.bounds()), |bounds| !self.diagonals_in(bounds.reached_by(body)).is_empty())
    }
}

#[inline(always)]
fn is_one_part(body: Bounds) -> bool {
    body.width() <= PART[0] && body.height() <= PART[1]
}

#[inline]
fn is_blocked(mover: impl Mover, cell: Point, obstacles: Obstacles) -> bool {
    obstacles.near(mover.bounds().moved(cell)).any(|obstacle| mover.hits(cell, obstacle.raster))
}

/// Finds the first blocked diagonal, and the first obstacle that blocks it.
struct LineSearch<'s, 'a, M> {
    line: &'s Line,
    mover: M,
    obstacles: Obstacles<'a>,
}

// By reference and with an output of two words, so that neither is copied through memory.
impl<'a, M: Mover> Kernel for &LineSearch<'_, 'a, M> {
    type Output = (i64, Option<&'a Obstacle<'a>>);

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let whole = self.line.diagonals();
        // With many obstacles, search in stages that double in length, so that those far past the hit are never tested.
        let (mut start, mut length) =
            (whole.start, if self.obstacles.are_few() { whole.end - whole.start } else { FIRST_STAGE });
        let mut first: Self::Output = (i64::MAX, None);
        while start < whole.end && first.1.is_none() {
            let stage = start..start + length;
            for obstacle in self.obstacles.matching(|bounds| !self.stretch(bounds, &stage).is_empty()) {
                let stretch = self.stretch(obstacle.raster.bounds(), &stage);
                let wins_ties = first.1.is_some_and(|first| obstacle.rank < first.rank);
                let end = stretch.end.min(first.0 + i64::from(wins_ties));
                if let Some(found) = self.along::<S>(stretch.start..end, obstacle.raster) {
                    first = (found, Some(obstacle));
                }
            }
            (start, length) = (start + length, 2 * length);
        }
        first
    }
}

impl<M: Mover> LineSearch<'_, '_, M> {
    /// The diagonals of `stage` on which the mover may meet `bounds`.
    #[inline(always)]
    fn stretch(&self, bounds: Bounds, stage: &Range<i64>) -> Range<i64> {
        let stretch = self.line.diagonals_in(bounds.reached_by(self.mover.bounds()));
        stretch.start.max(stage.start)..stretch.end.min(stage.end)
    }

    /// Narrows `diagonals` to a range that still contains the first hit. Two masks cannot overlap before their octagons
    /// do, and usually overlap soon after. Finding a hit there saves testing each part of a large mover any farther.
    #[inline(always)]
    fn narrowed(&self, diagonals: Range<i64>, obstacle: Raster) -> Range<i64> {
        let diagonals = self.line.approaching(diagonals, self.mover.envelope(), obstacle);
        let (Some(mover), Some(placed)) = (self.mover.upright(), obstacle.placed()) else { return diagonals };
        let (start, mut end) = (diagonals.start.max(self.line.first_meeting(mover, placed)), diagonals.end);
        if !is_one_part(self.mover.bounds()) {
            for probe in PROBES.map(|ahead| start + ahead) {
                end = if probe < end && self.stops_at(probe, obstacle) { probe + 1 } else { end };
            }
        }
        start..end
    }

    /// Skips ahead while the mover's swept box is clear, and halves the skip where it is not.
    #[inline(always)]
    fn along<S: Simd>(&self, diagonals: Range<i64>, obstacle: Raster) -> Option<i64> {
        let (Range { mut start, end }, body) = (self.narrowed(diagonals, obstacle), self.mover.bounds());
        if end - start <= FEW_STEPS {
            return self.one_by_one(start..end, obstacle);
        }
        let is_big = body.area() > BIG_AREA;
        // For a small mover, testing steps in strides is about as fast as skipping them.
        let least_leap = if is_one_part(body) {
            MOST_LEAP / 2
        } else if is_big {
            STRIDE
        } else {
            8 * STRIDE
        };
        let (mut leap, most_leap) = (MOST_LEAP, if obstacle.placed().is_some() { MOST_LEAP } else { i64::MAX / 2 });
        while start < end {
            let steps = start..start + leap.min(end - start);
            if steps.end - start <= least_leap {
                let found = if is_big {
                    self.one_by_one(steps.clone(), obstacle)
                } else {
                    self.stride::<S>(steps.clone(), obstacle)
                };
                if found.is_some() {
                    return found;
                }
            } else if let cells = self.line.around(&steps)
                && obstacle.coverage::<S>(body.swept(cells)) != Coverage::Clear
                // A big mover's box may hold a small obstacle for a long way before its pixels come near.
                && !(is_big && self.mover.stays_clear_of(obstacle, cells))
            {
                leap = least_leap.max((steps.end - start) / 2);
                continue;
            }
            (start, leap) = (steps.end, most_leap.min(2 * leap));
        }
        None
    }

    /// Moves each part of the mover along the track, stopping at the earliest hit found so far.
    #[inline(always)]
    fn stride<S: Simd>(&self, Range { start, end }: Range<i64>, obstacle: Raster) -> Option<i64> {
        let (body, mut first) = (self.mover.bounds(), None);
        let (origin, track) = self.line.track(start);
        if M::IS_PIXEL
            && let Some((scatter, position)) = obstacle.scatter()
        {
            return track.first_blocked_pixel::<S::Ints>(
                start..end,
                #[inline(always)]
                |corner, x, y| scatter.sample(difference(sum(corner, origin), position), x, y),
                |diagonal| self.stops_at(diagonal, obstacle),
            );
        }
        // The leading parts go first. They usually find the hit, which shortens the search for the others.
        let [leads_right, leads_down] = track.heading();
        let mut done_down = 0;
        while done_down < body.height() {
            let height = PART[1].min(body.height() - done_down);
            let top = if leads_down { body.bottom - done_down - height } else { body.top + done_down };
            let mut done_across = 0;
            while done_across < body.width() {
                let width = PART[0].min(body.width() - done_across);
                let left = if leads_right { body.right - done_across - width } else { body.left + done_across };
                let (part, steps) = (Bounds::new([left, top], [width, height]), start..first.unwrap_or(end));
                done_across += width;
                if !is_one_part(body) || self.mover.is_slow_to_read() {
                    let swept = part.swept(self.line.around(&steps));
                    if !swept.may_meet(obstacle.bounds())
                        || self.mover.is_slow_to_read() && obstacle.coverage::<S>(swept) == Coverage::Clear
                    {
                        continue;
                    }
                }
                let found = track.first_blocked::<S>(
                    steps,
                    obstacle.moved(difference([-left, -top], origin)),
                    [width, height],
                    #[inline(always)]
                    |row| self.mover.slab::<S>([left, top + row], width),
                    |diagonal| self.stops_at(diagonal, obstacle),
                );
                first = found.or(first);
            }
            done_down += height;
        }
        first
    }

    #[inline(always)]
    fn one_by_one(&self, mut diagonals: Range<i64>, obstacle: Raster) -> Option<i64> {
        diagonals.find(|&diagonal| self.stops_at(diagonal, obstacle))
    }

    #[inline(never)]
    fn stops_at(&self, diagonal: i64, obstacle: Raster) -> bool {
        let [preferred, other] = self.line.cells(diagonal);
        self.mover.hits(preferred, obstacle) && (preferred == other || is_blocked(self.mover, other, self.obstacles))
    }
}

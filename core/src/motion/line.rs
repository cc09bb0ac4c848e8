//! The cells that a line passes through.
//!
//! The line is mirrored so that it runs toward +x and +y. Each step is then one cell right or one cell down, and so
//! raises `x + y` by one. The cells with the same `x + y` form a *diagonal*, and that sum is its number. The line has
//! one cell on each diagonal, or a choice of two where it passes exactly through a corner. That cell has a closed form,
//! so a search can jump along the line without accumulating error.
//!
//! ```text
//!   0 1 2 . .      a line from the top-left cell to the bottom-right,
//!   . . 3 4 .      each cell marked with its diagonal
//!   . . . 5 6
//! ```

use std::ops::Range;

use glam::DVec2;

use super::track::Track;
use crate::Placed;
use crate::geom::{Bounds, Point, Segment, WORLD, difference, nearest_whole, pixel_at, pixel_corner};
use crate::shape::{Envelope, Raster};

pub(super) struct Line {
    /// All ones for each axis that is mirrored, where a cell `x` becomes `!x`.
    mirror: Point,
    /// This field and those below are in mirrored coordinates.
    segment: Segment,
    start: Point,
    end: Point,
    /// Each point of the line has `x · span.y − y · span.x = moment`.
    span: DVec2,
    moment: f64,
    per_span: DVec2,
    per_diagonal: f64,
}

impl Line {
    /// The ends must be finite.
    #[inline]
    pub fn new(from: DVec2, to: DVec2) -> Self {
        let mirror = [-i64::from(to.x < from.x), -i64::from(to.y < from.y)];
        let signs = signs(mirror);
        let (segment, span) = (Segment { start: from * signs, end: to * signs }, (to - from).abs());
        // A line that starts on a border starts in the cell that it moves into.
        let (start, end) = (pixel_at(segment.start), mirrored(pixel_at(to), mirror));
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

    #[inline(always)]
    pub fn diagonals(&self) -> Range<i64> {
        self.start[0] + self.start[1]..self.end[0] + self.end[1] + 1
    }

    /// The first diagonal on which the bounding octagons of two masks can overlap, as the mover follows the line.
    #[inline(always)]
    pub fn first_meeting(&self, mover: Placed, obstacle: Placed) -> i64 {
        let heading = self.mirror.map(|mirror| mirror == 0);
        let [x, y] = mirrored(difference(obstacle.position, mover.position), self.mirror);
        x + y - mover.mask.bitmap.reach(heading) - obstacle.mask.bitmap.reach(heading.map(|is_forward| !is_forward))
    }

    /// Those of `diagonals` on which a mover, whose envelope at cell (0, 0) is given, may be near `obstacle`'s pixels.
    #[inline(always)]
    pub fn approaching(&self, diagonals: Range<i64>, mover: Envelope, obstacle: Raster) -> Range<i64> {
        let Range { start, end } = diagonals;
        if end - start < 2 {
            return diagonals;
        }
        // A cell's corner is up to a pixel before the line's point in it.
        let (from, length) = (self.place(start), (end - 1 - start) as f64);
        let Some([first, last]) = obstacle.approach(&mover.moved(from - 0.5, 0.5), self.place(end - 1) - from) else {
            return start..start;
        };
        start + nearest_whole(first * length)..start + nearest_whole(last * length) + 1
    }

    /// The x at which the line has `x + y = sum`. With `sum = diagonal + 1`, that point is in the diagonal's cell.
    #[inline(always)]
    fn crossing(&self, sum: f64) -> f64 {
        (self.moment + self.span.x * sum) * self.per_diagonal
    }

    /// A point in the line's cell on a diagonal, in unmirrored coordinates.
    #[inline(always)]
    fn place(&self, diagonal: i64) -> DVec2 {
        let middle = (diagonal + 1) as f64;
        let crossing = self.crossing(middle).clamp(-4.0 * WORLD, 4.0 * WORLD);
        DVec2::new(crossing, middle - crossing) * signs(self.mirror)
    }

    /// A bounding box of the line's cells on these diagonals.
    #[inline(always)]
    pub fn around(&self, diagonals: &Range<i64>) -> Bounds {
        let (first, last) = (self.place(diagonals.start), self.place(diagonals.end - 1));
        let corner = |place: DVec2| place.to_array().map(nearest_whole);
        let ([left, top], [right, bottom]) = (corner(first.min(last)), corner(first.max(last)));
        Bounds { left: left - 1, right: right + 1, top: top - 1, bottom: bottom + 1 }
    }

    /// Returns an origin near the diagonal's cell, and a track relative to it with a point in each cell from there on.
    #[inline(always)]
    pub fn track(&self, diagonal: i64) -> (Point, Track) {
        let place = self.place(diagonal);
        let origin = place.to_array().map(nearest_whole);
        (origin, Track::new(place - pixel_corner(origin), self.span * self.per_diagonal * signs(self.mirror)))
    }

    /// The line's cell on a diagonal, repeated. If the line passes exactly through a corner, the two differ: the first
    /// is reached by a step in x, and the second by a step in y.
    #[inline(always)]
    pub fn cells(&self, diagonal: i64) -> [Point; 2] {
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
    pub fn diagonals_in(&self, cells: Bounds) -> Range<i64> {
        let corners = [cells.corner(), [cells.right - 1, cells.bottom - 1]];
        let mirror = Bounds::spanning(mirrored(corners[0], self.mirror), mirrored(corners[1], self.mirror));
        let (least, most) = (
            [mirror.left.max(self.start[0]), mirror.top.max(self.start[1])],
            [(mirror.right - 1).min(self.end[0]), (mirror.bottom - 1).min(self.end[1])],
        );
        if cells.is_empty() | (least[0] > most[0]) | (least[1] > most[1]) {
            return 0..0;
        }
        // The `x + y` at which the line reaches a given x and a given y. If it is parallel to an axis, one is infinite
        // or NaN.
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

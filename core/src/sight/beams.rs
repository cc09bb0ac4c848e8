//! Sweeps the rows on one side of the eye, keeping the *beams*: the ranges of directions that no wall has stopped.
//!
//! A ray gets from one row into the next through a *gate*: a run of columns that are clear in both. A gate includes its
//! ends, so a ray can graze a corner, but two solid pixels that share a corner leave no gate. Within a row, the ray must
//! stay in one clear run. So in each row a beam is cut to each gate, lights the centres of that gate's run, and goes on
//! cut to the far corners of the run.
//!
//! ```text
//!   ##. . . . .###      the row before
//!   . . .##. . . .      this row: the gates are columns 1 to 2, and 4 to 5
//! ```
//!
//! Rows are mirrored so that they always run down, away from the eye.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::disc::Disc;
use super::patches::{Patches, Walls};
use crate::bits::low_bits;
use crate::geom::{Segment, nearest_and_value, nearest_whole, pixel_at};
use crate::pool::{Pooled, pooled};
use crate::simd::{Copies, Kernel, Simd, dispatch};

/// A ray that passes this near a point is compared with it exactly.
const DOUBT: f64 = 1e-7;

/// A ray from the eye through a point below it.
#[derive(Clone, Copy)]
struct Edge {
    slope: f64,
    through: DVec2,
}

/// Its left and right edges, which are part of it.
type Beam = [Edge; 2];

#[derive(Default)]
struct Beams([Vec<Beam>; 2]);

pooled!(Beams);

pub(super) fn sweep(disc: Disc, [heading, width]: [f64; 2], patches: &mut Patches, walls: Walls) {
    let (left, mut beams) = (pixel_at(disc.eye)[0], Pooled::<Beams>::take());
    for (mirror, sign) in [(0, 1.0), (-1, -1.0)] {
        let eye = DVec2::new(disc.eye.x - left as f64, disc.eye.y * sign);
        let half = Half { disc, left, mirror, eye, exact_eye: disc.eye.with_y(eye.y), patches, walls };
        dispatch(&mut Sweep { half, cone: [(heading * sign).rem_euclid(TAU), width], beams: &mut beams });
    }
}

struct Sweep<'a> {
    half: Half<'a>,
    cone: [f64; 2],
    beams: &'a mut Beams,
}

impl Kernel for &mut Sweep<'_> {
    type Output = ();
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) {
        let (half, [beams, next]) = (&mut self.half, &mut self.beams.0);
        let mut row = pixel_at(half.eye)[1];
        beams.clear();
        half.leave_the_eye(row, self.cone, beams);
        while !beams.is_empty() {
            row += 1;
            let chord = half.chord(row);
            if chord[0] >= chord[1] {
                return;
            }
            next.clear();
            for beam in beams.iter() {
                half.cross(row, chord, beam, next);
            }
            std::mem::swap(beams, next);
        }
    }
}

/// The rows on one side of the eye. Columns are counted from `left`, which is the eye's.
struct Half<'a> {
    disc: Disc,
    left: i64,
    /// All ones if a row `y` here is the world's `!y`.
    mirror: i64,
    eye: DVec2,
    /// With its x in the world, where it has not been rounded.
    exact_eye: DVec2,
    patches: &'a mut Patches,
    walls: Walls<'a>,
}

impl Half<'_> {
    #[inline(always)]
    fn chord(&self, row: i64) -> [i64; 2] {
        let [left, right] = self.disc.chord(row ^ self.mirror);
        if left < right { [left - self.left, right - self.left] } else { [0, 0] }
    }

    /// Lights the eye's own row, and finds the beams that leave it.
    #[inline(never)]
    fn leave_the_eye(&mut self, row: i64, [heading, width]: [f64; 2], beams: &mut Vec<Beam>) {
        // On a border between columns, a ray starts in the one that it moves into.
        let (reach, first) = (self.disc.radius as i64 + 2, -i64::from(self.exact_eye.x == self.left as f64));
        let Some(start) = [0, first].into_iter().find(|&x| self.next::<true>([row; 2], x, x + 1) != x) else { return };
        let run = [self.run_start(row, start, -reach), self.next::<true>([row; 2], start, reach)];
        let (chord, middle) = (self.chord(row), row as f64 + 0.5);
        let lit = [run[0].max(chord[0]), run[1].min(chord[1])];
        for turn in [-TAU, 0.0, TAU] {
            // The cone's angles in this half run from 0, to the right, to π.
            let [least, most] =
                if width >= TAU { [turn, turn + PI] } else { [-0.5, 0.5].map(|side| heading + turn + side * width) };
            if most < 0.0 || least > PI {
                continue;
            }
            let beam = [self.edge_at(most), self.edge_at(least)];
            if middle > self.eye.y {
                self.light(row, &beam, lit);
            } else if middle == self.eye.y {
                let [before, after] = [self.eye.x > 0.5, self.eye.x >= 0.5].map(i64::from);
                self.mark(
                    row,
                    if most >= PI { lit[0] } else { lit[0].max(before) },
                    if least <= 0.0 { lit[1] } else { lit[1].min(after) },
                );
            }
            beams.extend(self.cut(&beam, run, row + 1));
        }
        // The eye's own pixel is in every cone if the eye is at its centre.
        if self.eye == DVec2::new(0.5, middle) {
            self.mark(row, 0, 1);
        }
    }

    fn edge_at(&self, angle: f64) -> Edge {
        const LEVEL: f64 = 1e100;
        let (sin, cos) = libm::sincos(angle);
        let slope = if angle <= 0.0 {
            LEVEL
        } else if angle >= PI {
            -LEVEL
        } else {
            (cos / sin).clamp(-LEVEL, LEVEL)
        };
        Edge { slope, through: self.exact_eye + DVec2::new(slope, 1.0) }
    }

    /// Takes a beam across a row, and adds what is left of it to `next`. Only the columns of `chord` can be seen.
    #[inline(always)]
    fn cross(&mut self, row: i64, chord: [i64; 2], beam: &Beam, next: &mut Vec<Beam>) {
        let (top, limits) = (row as f64 - self.eye.y, [(chord[0] - 2) as f64, (chord[1] + 2) as f64]);
        let least = self.eye.x + beam[0].slope * top + if beam[0].slope < 0.0 { beam[0].slope } else { 0.0 };
        let most = self.eye.x + beam[1].slope * top + if beam[1].slope > 0.0 { beam[1].slope } else { 0.0 };
        if least > limits[1] || most < limits[0] {
            return;
        }
        // Every pixel that the beam touches in this row, even at a corner.
        let left = nearest_whole(if least > limits[0] { least } else { limits[0] } - 0.51);
        let right = nearest_whole(if most < limits[1] { most } else { limits[1] } + 0.51);
        if self.next::<true>([row; 2], left, right) == right {
            self.light(row, beam, chord);
            return next.push(*beam);
        }
        let mut from = left;
        while let gate = self.next::<false>([row - 1, row], from, right)
            && gate < right
        {
            from = self.next::<true>([row - 1, row], gate, right);
            let Some(beam) = self.cut(beam, [gate, from], row) else { continue };
            let run = [self.run_start(row, gate, left), self.next::<true>([row; 2], from, right)];
            self.light(row, &beam, [run[0].max(chord[0]), run[1].min(chord[1])]);
            next.extend(self.cut(&beam, run, row + 1));
        }
    }

    /// The part of a beam that meets the line `y` between two columns' borders.
    #[inline(always)]
    fn cut(&self, beam: &Beam, [left, right]: [i64; 2], y: i64) -> Option<Beam> {
        let (left, right, y) = (left as f64, right as f64, y as f64);
        if self.beyond(&beam[1], left, y) < 0.0 || self.beyond(&beam[0], right, y) > 0.0 {
            return None;
        }
        let edge =
            |x: f64| Edge { slope: (x - self.eye.x) / (y - self.eye.y), through: DVec2::new(x + self.left as f64, y) };
        Some([
            if self.beyond(&beam[0], left, y) < 0.0 { edge(left) } else { beam[0] },
            if self.beyond(&beam[1], right, y) > 0.0 { edge(right) } else { beam[1] },
        ])
    }

    /// Positive if an edge passes to the right of a point, and zero if it passes through it. The sign is exact.
    #[inline(always)]
    fn beyond(&self, edge: &Edge, x: f64, y: f64) -> f64 {
        let gap = self.eye.x + edge.slope * (y - self.eye.y) - x;
        if gap.abs() > DOUBT { gap } else { self.exactly_beyond(edge, x, y) }
    }

    #[inline(never)]
    fn exactly_beyond(&self, edge: &Edge, x: f64, y: f64) -> f64 {
        Segment { start: self.exact_eye, end: edge.through }.side(DVec2::new(x + self.left as f64, y))
    }

    /// Marks the pixels among `columns` whose centres are in a beam.
    #[inline(always)]
    fn light(&mut self, row: i64, beam: &Beam, columns: [i64; 2]) {
        let (y, limits) = (row as f64 + 0.5, [columns[0] as f64 - 0.5, columns[1] as f64 - 0.5]);
        let nearest = |edge: &Edge| {
            let x = self.eye.x - 0.5 + edge.slope * (y - self.eye.y);
            let x = if x > limits[0] { x } else { limits[0] };
            let (column, center) = nearest_and_value(if x < limits[1] { x } else { limits[1] });
            (column, self.beyond(edge, center + 0.5, y))
        };
        let ((left, first), (right, last)) = (nearest(&beam[0]), nearest(&beam[1]));
        self.mark(row, columns[0].max(left + i64::from(first > 0.0)), columns[1].min(right + i64::from(last >= 0.0)));
    }

    #[inline(always)]
    fn mark(&mut self, row: i64, left: i64, right: i64) {
        let (mut left, right) = (left + self.left, right + self.left);
        while left < right {
            let (patch, place) = self.patches.at(left >> 6, row ^ self.mirror, self.walls);
            patch.seen[place] |= low_bits(right - (left & !63)) & u64::MAX << (left & 63);
            left = (left | 63) + 1;
        }
    }

    #[inline(always)]
    fn word(&mut self, strip: i64, row: i64) -> u64 {
        let (patch, place) = self.patches.at(strip, row ^ self.mirror, self.walls);
        patch.walls[place]
    }

    /// The first column from `from` that is solid in either row, or else clear in both. `end` if there is none before.
    #[inline(always)]
    fn next<const IS_SOLID: bool>(&mut self, rows: [i64; 2], from: i64, end: i64) -> i64 {
        let mut x = from + self.left;
        while x < end + self.left {
            let walls = self.word(x >> 6, rows[0]) | if rows[1] == rows[0] { 0 } else { self.word(x >> 6, rows[1]) };
            let found = if IS_SOLID { walls } else { !walls } >> (x & 63);
            if found != 0 {
                return end.min(x - self.left + i64::from(found.trailing_zeros()));
            }
            x = (x | 63) + 1;
        }
        end
    }

    /// The first column of the clear run that holds `from`, or `limit` if that is farther right.
    #[inline(always)]
    fn run_start(&mut self, row: i64, from: i64, limit: i64) -> i64 {
        let mut x = from + self.left;
        while x >= limit + self.left {
            let found = self.word(x >> 6, row) << (63 - (x & 63));
            if found != 0 {
                return limit.max(x - self.left + 1 - i64::from(found.leading_zeros()));
            }
            x = (x & !63) - 1;
        }
        limit
    }
}

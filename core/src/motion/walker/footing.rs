//! What can be stood on.
//!
//! On pixels every slope is stairs, and each tread is level. So steepness is judged on the *profile*: the height at
//! which the body would rest in each of the columns to either side. Ground is steep where the profile rises on one
//! side and falls on the other, both beyond the limit. A long tread ends the profile, so a kerb, a ledge and the foot
//! of a cliff are all level.
//!
//! ```text
//!           #####                  ##
//!           #####                 ###
//!   ######o######   a kerb       o###   a steep slope
//!                               #####
//! ```

use super::travel::Walk;
use crate::geom::Point;

/// Columns of the profile on each side. With these, a slope a few degrees past the limit is seen to be.
const COLUMNS: i64 = 16;

/// A taller riser is a wall, and ends the profile. So does rising by this much in all.
const TALLEST: i64 = 64;

/// Treads up to this long can be part of any slope, since enlarged or rough art has them.
const SHORT_TREAD: i64 = 2;
const LONGEST_TREAD: i64 = 16;

/// How far from the body the profile looks.
pub(super) const PROFILE_REACH: Point = [COLUMNS + 2 * LONGEST_TREAD + 2, 2 * TALLEST + 2];

/// The steepest ground that can be stood on.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    gradient: f64,
    /// Its tallest riser, and the longest tread that a steeper slope has.
    pub riser: i64,
    pub tread: i64,
}

impl Slope {
    pub fn new(radians: f32) -> Self {
        // An `f32` cannot say an eighth of a turn exactly, and one in one should be just within that limit.
        let gradient = libm::tan(radians.into()) * (1.0 - 1e-6);
        let tread = (gradient.recip().ceil() as i64).clamp(SHORT_TREAD, LONGEST_TREAD);
        Self { gradient, riser: (gradient.ceil() as i64).min(TALLEST), tread }
    }

    /// Whether no slope within the limit rises this much, wherever its steps fall.
    fn is_exceeded(self, columns: i64, rise: i64) -> bool {
        rise as f64 > (columns as f64 * self.gradient).ceil()
    }
}

/// One side of a profile, as far as it keeps going one way in short treads.
#[derive(Default)]
struct Stretch {
    columns: i64,
    rise: i64,
    tallest: i64,
}

impl Walk<'_> {
    pub fn is_on_ground(&self) -> bool {
        self.is_blocked(self.down()) && self.slip().is_none()
    }

    /// How far aside a body that rests on something goes to slip off it and down a pixel; `None` if it stands.
    pub fn slip(&self) -> Option<i64> {
        self.slip_down_slope().or_else(|| self.slip_past_bump())
    }

    fn slip_past_bump(&self) -> Option<i64> {
        let (nudge, above_step) = (self.rules.nudge, -self.rules.down * self.rules.step_height.min(TALLEST));
        let toward_wall = |side: i64| {
            let gap = (0..nudge).find(|gap| self.hits_solid([side * (gap + 1), 0]))?;
            // What can be stepped on to is no wall.
            self.hits_solid([side * (gap + 1), above_step]).then_some(())?;
            let aside = self.way_round(self.down(), nudge - gap, -side).filter(|aside| aside * side < 0)?;
            // Ground that leads up to the wall is no bump.
            let riser = self.rules.slope.map_or(self.rules.step_height, |slope| slope.riser);
            let falls_clear = |out: i64| {
                (1..=(riser * out).min(TALLEST) + 1)
                    .all(|depth| !self.is_blocked([-side * out, self.rules.down * depth]))
            };
            (aside.abs()..=nudge - gap).any(falls_clear).then_some(aside)
        };
        toward_wall(-1).xor(toward_wall(1))
    }

    fn slip_down_slope(&self) -> Option<i64> {
        let slope = self.rules.slope?;
        // Each way, the columns to the end of the tread, and whether it rises there.
        let end_of_tread = |side: i64| {
            let end = |column: i64| {
                let rises = self.is_blocked([side * column, 0]);
                (rises || !self.is_blocked([side * column, self.rules.down])).then_some((column, rises))
            };
            (1..=slope.tread).find_map(end)
        };
        let (left, right) = (end_of_tread(-1)?, end_of_tread(1)?);
        if left.1 == right.1 || left.0 + right.0 - 1 > slope.tread {
            return None;
        }
        let (uphill, to_edge) = if right.1 { (1, left.0) } else { (-1, right.0) };
        let sides = [self.stretch(uphill, -self.rules.down, slope)?, self.stretch(-uphill, self.rules.down, slope)?];
        // Leaving out the tallest riser, since a kerb on a gentle slope does not make it steep.
        let is_steep =
            |side: &Stretch| side.columns > 1 && slope.is_exceeded(side.columns - 1, side.rise - side.tallest);
        let is_gentle = |side: &Stretch| side.columns >= COLUMNS && !slope.is_exceeded(side.columns, side.rise);
        let is_too_tall = sides[0].rise + sides[1].rise > self.rules.step_height.min(TALLEST);
        (is_too_tall && sides.iter().any(is_steep) && !sides.iter().any(is_gentle)).then_some(-uphill * to_edge)
    }

    /// Follows the profile to one `side`, on which y goes by `vertical`. `None` once it is surely within the limit.
    fn stretch(&self, side: i64, vertical: i64, slope: Slope) -> Option<Stretch> {
        let (rises, down) = (vertical != self.rules.down, self.rules.down);
        let (mut stretch, mut columns) = (Stretch::default(), 0);
        while stretch.columns < COLUMNS && stretch.rise < TALLEST && columns - stretch.columns < slope.tread {
            columns += 1;
            let is_blocked = |rise: i64| {
                self.is_blocked([side * columns, vertical * (stretch.rise + rise) + down * i64::from(!rises)])
            };
            let Some(riser) = (0..=TALLEST).find(|&riser| is_blocked(riser) != rises) else { break };
            if riser > 0 {
                stretch = Stretch { columns, rise: stretch.rise + riser, tallest: stretch.tallest.max(riser) };
                if (stretch.rise as f64) < columns as f64 * slope.gradient - slope.tread as f64 {
                    return None;
                }
            }
        }
        Some(stretch)
    }
}

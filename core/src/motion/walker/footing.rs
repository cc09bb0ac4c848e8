//! Decides whether the body can stand where it is, or slips off.
//!
//! On pixels every slope is a staircase, with level *treads* and vertical *risers*. So steepness is judged on the
//! *profile*: the height at which the body would rest in each of the columns to either side. Ground is steep where the
//! profile rises on one side and falls on the other, both beyond the slope limit. A long tread ends the profile, so a
//! kerb, a ledge and the foot of a cliff all count as level.
//!
//! ```text
//!           #####                  ##
//!           #####                 ###
//!   ######o######   a kerb       o###   a steep slope
//!                               #####
//! ```

use super::slope::{COLUMNS, Slope, TALLEST};
use super::walk::Walk;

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

    /// The sideways move by which the body slips off its support and down one pixel, or `None` if it can stand there.
    pub fn slip(&self) -> Option<i64> {
        self.slip_down_slope().or_else(|| self.slip_past_bump())
    }

    fn slip_past_bump(&self) -> Option<i64> {
        let (nudge, above_step) = (self.rules.nudge, -self.rules.down * self.rules.step_height.min(TALLEST));
        let toward_wall = |side: i64| {
            let gap = (0..nudge).find(|gap| self.hits_solid([side * (gap + 1), 0]))?;
            // Anything low enough to step on to is not a wall.
            self.hits_solid([side * (gap + 1), above_step]).then_some(())?;
            let aside = self.way_round(self.down(), nudge - gap, -side).filter(|aside| aside * side < 0)?;
            // Ground that slopes up to the wall is not a bump.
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
        // The distance to the end of the tread on one side, and whether the ground rises there.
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

    /// Follows the profile to one `side`, where y changes in the direction `vertical`. Returns `None` as soon as the
    /// slope is certain to be within the limit.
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

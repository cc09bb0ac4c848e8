//! A walker's own move, seen from above.

use super::travel::Walk;
use super::{Surfaces, kept_in_range, sign};
use crate::geom::Point;

impl Walk<'_> {
    /// Moves by `rest`, which is the whole pixels of `motion`, and is turned aside by slanted walls.
    pub fn slide(&mut self, mut rest: Point, motion: [f32; 2]) -> Surfaces {
        let heading = motion.map(sign);
        let unit = |axis: usize| step_along(axis, heading);
        let main_axis = usize::from(motion[1].abs() > motion[0].abs());
        let mut wall = None;
        while let step @ [x, y] = self.advance(&mut rest)
            && (x, y) != (0, 0)
        {
            // In a corner the main axis goes first, whichever it is.
            let is_cornered = rest[main_axis] != 0 && self.is_blocked(step_along(main_axis, rest));
            let axis = if is_cornered { main_axis } else { usize::from(step[0] == 0) };
            let (step, other) = (step_along(axis, rest), 1 - axis);
            let Some(aside) = self.deflection(step, motion) else {
                (wall, rest[axis], self.stopped[axis]) = (wall.or(self.surface(step)), 0, true);
                continue;
            };
            let mut by = step;
            by[other] = aside;
            self.take(by);
            rest[axis] -= step[axis];
            // Going aside the way that it was going anyway uses up that motion.
            if aside * rest[other] > 0 {
                rest[other] -= aside.signum() * aside.abs().min(rest[other].abs());
            }
            rest = kept_in_range(self.body.position, rest);
        }
        // A move of less than a pixel has pressed on nothing yet, and contacts should not flicker at slow speeds.
        for axis in [main_axis, 1 - main_axis].into_iter().filter(|&axis| heading[axis] != 0) {
            if self.is_blocked(unit(axis)) && self.deflection(unit(axis), motion).is_none() {
                (wall, self.stopped[axis]) = (wall.or_else(|| self.surface(unit(axis))), true);
            }
        }
        Surfaces { wall, ..Surfaces::default() }
    }

    /// How far a blocked `step` is turned aside. It is turned against the motion only if that is mostly along the step.
    fn deflection(&self, step: Point, motion: [f32; 2]) -> Option<i64> {
        let axis = usize::from(step[0] == 0);
        let (along, across) = (motion[axis], motion[1 - axis]);
        let preferred = sign(across);
        let aside =
            self.way_round(step, self.rules.step_height.max(self.rules.nudge).min(LONGEST_DEFLECTION), preferred)?;
        (aside * preferred >= 0 || along.abs() > across.abs()).then_some(aside)
    }
}

/// A wall that would turn a step aside by more than this is square to it.
const LONGEST_DEFLECTION: i64 = 256;

fn step_along(axis: usize, rest: Point) -> Point {
    if axis == 0 { [rest[0].signum(), 0] } else { [0, rest[1].signum()] }
}

//! The first strike among pixels and geometric shapes together. The place where it stops is free of both.

use glam::DVec2;

use super::cast::{Cast, Targets};
use crate::Strike;
use crate::figure::Figure;
use crate::geom::{precise, rounded};
use crate::motion::obstacles::{Obstacle, Obstacles};
use crate::shape::Move;

impl Cast<'_> {
    /// The first strike, and the index of its obstacle. A tie goes to one that it starts in, then to the smallest rank.
    pub fn first(&self) -> Option<(usize, Strike)> {
        let mut first: Option<((bool, usize), usize, Strike)> = None;
        self.report_first(&mut |obstacle, strike| {
            let precedence = (!strike.started_inside, obstacle.rank);
            if first.is_none_or(|(best, ..)| precedence < best) {
                first = Some((precedence, obstacle.index, strike));
            }
        });
        first.map(|(_, index, strike)| (index, strike))
    }

    /// Visits every obstacle that is struck at the first time of impact.
    pub fn report_first(&self, visit: &mut dyn FnMut(&Obstacle, Strike)) {
        let by_geometry = self.strikes_by_geometry().map(|(_, strike)| strike).min_by(|a, b| a.t.total_cmp(&b.t));
        let Some(Strike { t, moved, .. }) = by_geometry else {
            return self.stop_on_pixels().into_iter().for_each(|stop| stop.report(visit));
        };
        // A stop beyond a figure would back away from it, and so seem to come first.
        let pixels_alone = Cast { targets: Targets { figures: Obstacles::NONE, ..self.targets }, ..*self };
        let is_first = pixels_alone.stop_on_pixels().is_some_and(|stop| stop.strike.t <= t);
        if let Some(stop) = is_first.then(|| self.stop_on_pixels()).flatten() {
            stop.report(visit);
            if (stop.strike.t, stop.strike.moved) != (t, moved) {
                return;
            }
        } else if moved != [0.0; 2] && !self.targets.starts.all().is_empty() {
            // Geometry stops it at a fractional position, where it may have a pixel in another obstacle.
            let shorter = Move::by(self.mover.start, moved);
            let targets = Targets::at_rest(self.targets.starts, self.targets.figures);
            if let Some(mut stop) = Cast::proposed(&shorter, targets).stop_on_pixels() {
                stop.strike.t *= t;
                return stop.report(visit);
            }
        }
        self.strikes_by_geometry()
            .filter(|(_, strike)| strike.t == t)
            .for_each(|(obstacle, strike)| visit(obstacle, strike));
    }

    /// The strike on the only obstacle, after the mover has left the overlap with it in which it starts.
    pub fn after_leaving(&self) -> Option<Strike> {
        if let Some((mover, obstacle)) = self.mover.start.figure().zip(self.targets.figures.all().first()) {
            return mover.cast_after_leaving(self.motion, obstacle.raster.figure()?);
        }
        let mut found = None;
        self.stop_after_leaving()?.report(&mut |_, strike| found = Some(strike));
        found
    }

    fn strikes_by_geometry(&self) -> impl Iterator<Item = (&Obstacle<'_>, Strike)> {
        self.targets.figures.all().iter().filter_map(|obstacle| {
            Some((obstacle, strike_by_geometry(self.mover.start.figure()?, self.motion, obstacle.raster.figure()?)?))
        })
    }
}

/// The exact strike, corrected so that rounding does not leave the mover inside. Left alone, such errors would add up
/// as it slid along a slanted wall.
fn strike_by_geometry(mover: &Figure, motion: DVec2, obstacle: &Figure) -> Option<Strike> {
    let strike = mover.cast(motion, obstacle).map(|strike| Strike { t: strike.t + 0.0, ..strike });
    let moved = strike.map_or(rounded(motion), |strike| strike.moved);
    let has_sunk = |end: &Figure| moved != [0.0; 2] && end.penetrates(obstacle, end.rounding() / 2.0);
    let Some((end, contact)) = mover.moved(moved).filter(has_sunk).and_then(|end| Some((end, obstacle.contact(&end)?)))
    else {
        return strike;
    };
    let (depth, rounding) = (f64::from(contact.depth), mover.rounding().max(end.rounding()));
    // In a gap of exactly its own size, the way out is long, and it must stay.
    if depth > 2.0 * rounding {
        return strike;
    }
    let moved = rounded(precise(moved) + precise(contact.normal) * (depth + rounding / 2.0));
    let at_end = Strike { t: 1.0, point: contact.point, normal: contact.normal, moved, started_inside: false };
    Some(Strike { moved, ..strike.unwrap_or(at_end) })
}

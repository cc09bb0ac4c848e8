//! What one swept collider runs into along its move.
//!
//! The colliders near its path are divided into groups that move alike. Seen from a group, the swept collider makes an
//! ordinary cast, in which the group's pixels act as one mask. What it strikes is taken out of the group and the cast is
//! made again, so that it meets everything on its way.

use glam::DVec2;

use super::found::Found;
use super::gather::Gathering;
use super::pairs::{Meeting, PairId, pair_id};
use super::slots::Slots;
use crate::Strike;
use crate::geom::{Bounds, pixel_at, precise, rounded};
use crate::motion::contact;
use crate::motion::facing::opposing;
use crate::motion::obstacles::{Obstacle, Obstacles};
use crate::motion::strikes::{Cast, Targets, stays_clear};
use crate::pool::{Pooled, pooled};
use crate::shape::{Form, Move, PixelCache, Raster, meet};
use crate::sort::sort_by;

/// After this many casts against a group, the rest of it is cast against one by one, or the cost would be quadratic.
const MAX_ROUNDS: usize = 8;

/// Motions that round to the same multiple of this count as alike. Equal ones differ by the rounding of positions.
const ALIKE: f64 = 1.0 / 64.0;

pooled!(Vec<(u32, Strike)>);

pub(super) struct Sweeper<'a> {
    slots: &'a Slots,
    slot: u32,
    mover: &'a Move<'a>,
    cache: &'a Option<PixelCache<'a>>,
    /// Whether the last update reported a pair.
    was_pair: &'a dyn Fn(PairId) -> bool,
    meetings: &'a mut Vec<Meeting>,
}

/// Adds the meetings of the collider in `slot` with `others`, which it reorders.
pub(super) fn find(
    slots: &Slots,
    slot: u32,
    others: &mut [u32],
    was_pair: &dyn Fn(PairId) -> bool,
    meetings: &mut Vec<Meeting>,
) {
    let mover = &slots.move_of(slot);
    Sweeper { slots, slot, mover, cache: &Raster::from(&mover.start).cache(), was_pair, meetings }.meet(others);
}

impl Sweeper<'_> {
    fn meet(&mut self, others: &mut [u32]) {
        let (slots, is_figure) = (self.slots, self.mover.start.figure().is_some());
        let shift = |slot: u32| match slots.shift(slot) {
            exact if exact == DVec2::ZERO || is_figure && !slots.body(slot).has_pixels() => exact,
            shift => (shift / ALIKE).round() * ALIKE + 0.0,
        };
        sort_by(others, &|&a, &b| shift(a).x.total_cmp(&shift(b).x).then(shift(a).y.total_cmp(&shift(b).y)));
        for group in others.chunk_by(|&a, &b| shift(a) == shift(b)) {
            let shift = shift(group[0]);
            // Most candidates are near enough to shape a normal, but not to be struck.
            let may_touch = |start: &Form| !stays_clear(self.pixels(), self.mover.motion - shift, start.into());
            match *group {
                [other] if slots.body(other).has_pixels() => {
                    let start = slots.start_form(other);
                    if may_touch(&start) {
                        self.meet_image(
                            other,
                            shift,
                            &Move { start, end: slots.form(other), motion: slots.motion(other) },
                        );
                    }
                }
                _ if group
                    .iter()
                    .any(|&other| !slots.body(other).has_pixels() || may_touch(&slots.start_form(other))) =>
                {
                    self.meet_group(shift, group);
                }
                _ => {}
            }
        }
    }

    fn pixels(&self) -> Raster<'_> {
        Raster::from(&self.mover.start).through(self.cache)
    }

    /// [`Self::meet_group`] for one mask or map. Its pixels along the path are read once.
    fn meet_image(&mut self, other: u32, shift: DVec2, obstacle: &Move) {
        let path = Bounds::spanning([0, 0], pixel_at(self.mover.motion - shift)).grown([1, 1]);
        let [start, end] = [&obstacle.start, &obstacle.end].map(Raster::from);
        let cache = start.cache_for(self.pixels().bounds().swept(path));
        let [start, end] = [start.through(&cache), end].map(|it| Obstacle::new(0, it));
        let targets =
            Targets { starts: Obstacles::one(&start), ends: Obstacles::one(&end), figures: Obstacles::NONE, shift };
        let cast = Cast::made(self.mover, targets).through(self.cache);
        let is_known = || (self.was_pair)(pair_id([self.slot, other])) && !self.was_free_of(other, obstacle);
        // An overlap that carries on from the last frame is not reported, so it needs no strike.
        let starts_inside = self.pixels().overlaps(start.raster);
        if !(starts_inside && is_known()) {
            let Some((_, strike)) = cast.first() else { return };
            if !self.report_start(other, shift, obstacle, strike) {
                return;
            }
        }
        cast.after_leaving().into_iter().for_each(|strike| self.add(other, shift, strike));
    }

    fn meet_group(&mut self, shift: DVec2, group: &[u32]) {
        let (mut left, mut struck) = (Found::new(), Found::new());
        let (mut strikes, mut last) = (Pooled::<Vec<(u32, Strike)>>::take(), None::<Strike>);
        // Each round comes strictly after the last, or sorting by key could put it first.
        let mut earliest = 0.0_f32;
        left.slots.extend(group);
        for _ in 0..MAX_ROUNDS {
            self.find_first(shift, &left.slots, &mut strikes);
            let Some(&(_, first)) = strikes.first() else { return };
            // As in one mask, there is no surface between two colliders when it passes straight from one into the other.
            let entry = last.filter(|_| self.is_in_pixels_of(&struck.slots, first.moved));
            for &(other, mut strike) in strikes.iter() {
                if !strike.started_inside {
                    strike.normal = entry.map_or(strike.normal, |entry| entry.normal);
                    strike.t = strike.t.max(earliest);
                    last = Some(strike);
                }
                self.report(other, shift, strike);
            }
            earliest = first.t.max(earliest).next_up().min(1.0);
            struck.slots.extend(strikes.iter().map(|&(other, _)| other));
            sort_by(&mut struck.slots, &Ord::cmp);
            left.slots.retain(|slot| struck.slots.binary_search(slot).is_err());
            if left.slots.is_empty() {
                return;
            }
        }
        for other in left {
            self.find_first(shift, &[other], &mut strikes);
            for &(_, strike) in strikes.iter() {
                let t = if strike.started_inside { 0.0 } else { strike.t.max(earliest) };
                self.report(other, shift, Strike { t, ..strike });
            }
        }
    }

    /// Overwrites `strikes` with those on `group` at the first time of impact, as the group sees them.
    fn find_first(&self, shift: DVec2, group: &[u32], strikes: &mut Vec<(u32, Strike)>) {
        strikes.clear();
        self.cast(shift, group, &mut |cast| {
            cast.report_first(&mut |it, strike| strikes.push((it.index as u32, strike)))
        });
    }

    fn cast(&self, shift: DVec2, group: &[u32], work: &mut dyn FnMut(Cast)) {
        let mut gathering = Gathering::default();
        for &other in group {
            let Move { start, end, motion } = self.slots.move_of(other);
            gathering.add(self.slots, other, (motion != DVec2::ZERO).then_some(start), end);
        }
        let is_figure = self.mover.start.figure().is_some();
        gathering.with_targets(is_figure, shift, |targets| work(Cast::made(self.mover, targets).through(self.cache)));
    }

    fn is_in_pixels_of(&self, others: &[u32], moved: [f32; 2]) -> bool {
        let stopped = self.mover.start.moved(moved);
        let is_in = |other: Form| stopped.figure().and(other.figure()).is_none() && meet::overlaps(&stopped, &other);
        others.iter().any(|&other| is_in(self.slots.start_form(other)))
    }

    fn report(&mut self, other: u32, shift: DVec2, strike: Strike) {
        let mut later = None;
        if self.report_start(other, shift, &self.slots.move_of(other), strike) {
            self.cast(shift, &[other], &mut |cast| later = cast.after_leaving());
        }
        later.into_iter().for_each(|strike| self.add(other, shift, strike));
    }

    /// Reports the first strike on `other`. Returns whether the mover carries on from inside it, and so may strike it again.
    fn report_start(&mut self, other: u32, shift: DVec2, obstacle: &Move, strike: Strike) -> bool {
        if !strike.started_inside {
            self.add(other, shift, strike);
            return false;
        }
        if !self.slots.counts_overlap([self.slot, other], &|| [self.mover.start, obstacle.start]) {
            return true;
        }
        if self.was_free_of(other, obstacle) {
            if let Some(strike) = self.turned_into(obstacle) {
                self.add(other, shift, strike);
                return false;
            }
        } else if !(self.was_pair)(pair_id([self.slot, other])) {
            let point = self.resting_point(obstacle).unwrap_or(strike.point);
            self.add(other, shift, Strike { point, ..strike });
        }
        true
    }

    /// Whether the two overlap at the start only because one has since been rotated, scaled or reshaped.
    fn was_free_of(&self, other: u32, obstacle: &Move) -> bool {
        let (own, theirs) = (self.slots.earlier_form(self.slot), self.slots.earlier_form(other));
        if own.or(theirs).is_none() {
            return false;
        }
        let (own, theirs) = (own.unwrap_or(self.mover.start), theirs.unwrap_or(obstacle.start));
        !meet::is_sunk(&own, &theirs)
    }

    /// The strike for such an overlap, which moves the collider out of it. `None` if it was its own change that made the
    /// overlap, and its move leaves it anyway.
    fn turned_into(&self, obstacle: &Move) -> Option<Strike> {
        let contact = contact::between(&obstacle.start, &self.mover.start)?;
        let (normal, motion) = (precise(contact.normal), self.mover.motion - obstacle.motion);
        let has_changed = self.slots.earlier_form(self.slot).is_some();
        if has_changed && normal.dot(motion) > 0.0 && !meet::overlaps(&obstacle.end, &self.mover.end) {
            return None;
        }
        let moved = [contact.normal[0] * contact.depth, contact.normal[1] * contact.depth];
        let normal = rounded(normal.try_normalize().or((-motion).try_normalize()).unwrap_or(DVec2::NEG_Y));
        Some(Strike { t: 0.0, point: contact.point, normal, moved, started_inside: false })
    }

    /// For two figures with no relative motion, the centre of the overlap of their bounding boxes. Unlike a point of
    /// the mover, it does not depend on which of them that is.
    fn resting_point(&self, obstacle: &Move) -> Option<[f32; 2]> {
        let ([min, max], [low, high]) = (self.mover.start.figure()?.extent(), obstacle.start.figure()?.extent());
        (self.mover.motion == obstacle.motion).then(|| rounded(min.max(low).midpoint(max.min(high))))
    }

    /// Adds both sides of a meeting. `strike` is as seen from the other collider, whose pixels move by `shift`.
    fn add(&mut self, other: u32, shift: DVec2, strike: Strike) {
        let (motion, other_motion) = (self.mover.motion, self.slots.motion(other));
        let is_geometry = self.mover.start.figure().is_some() && !self.slots.body(other).has_pixels();
        let (mut carried, mut normal) = (shift * f64::from(strike.t), precise(strike.normal));
        let mut moved = precise(strike.moved);
        if !is_geometry && !strike.started_inside {
            (carried, normal) = (carried.round(), opposing(normal, motion - other_motion));
        }
        if carried != DVec2::ZERO {
            moved = (moved + carried).clamp(motion.min(DVec2::ZERO), motion.max(DVec2::ZERO));
        }
        let own = Strike {
            point: rounded(precise(strike.point) + carried),
            normal: rounded(normal),
            moved: rounded(moved),
            ..strike
        };
        let carried = carried.clamp(other_motion.min(DVec2::ZERO), other_motion.max(DVec2::ZERO));
        let theirs = Strike { normal: rounded(-normal), moved: rounded(carried), ..own };
        self.meetings.push(Meeting { slot: self.slot, other, strike: own, is_mover: true });
        self.meetings.push(Meeting { slot: other, other: self.slot, strike: theirs, is_mover: false });
    }
}

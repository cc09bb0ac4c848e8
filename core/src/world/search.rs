//! A world's queries, by slot.

use std::cell::RefCell;

use glam::DVec2;

use super::collider::Layers;
use super::index::{extent, outer_box};
use super::scene::{KeyOrder, Scene, sort_pairs};
use crate::geom::precise;
use crate::motion::cast::cast;
use crate::motion::ray::raycast;
use crate::shape::queries::{contains_point, nearest_to};
use crate::shape::{Form, meet};
use crate::simd::prefetch;
use crate::{RayHit, Strike};

/// A move on pixels is rounded, takes one axis at a time, and stops a step short.
const PIXEL_SLACK: f64 = 3.0;

/// A filter, with the keys hidden.
#[derive(Clone, Copy)]
pub(crate) struct Selection<'a> {
    pub layers: u32,
    pub admits: &'a dyn Fn(u32) -> bool,
    pub order: KeyOrder<'a>,
}

impl Selection<'_> {
    pub(super) fn layers(self) -> Layers {
        Layers { is_in: 0, meets: self.layers }
    }
}

/// A box that moves in a straight line.
pub(super) struct Path {
    corners: [DVec2; 2],
    motion: DVec2,
}

impl Path {
    pub fn new([min, max]: [DVec2; 2], motion: DVec2, is_on_pixels: bool) -> Self {
        // Times are rounded to `f32` before they are compared.
        let slack = if is_on_pixels { PIXEL_SLACK } else { 0.0 } + motion.abs() * 2e-7;
        Self { corners: [min - slack, max + slack], motion }
    }

    /// The share of the way at which it first meets a box; infinity if it never does.
    pub fn time_to(&self, [min, max]: [DVec2; 2]) -> f64 {
        let (nearest, farthest, mut times) = (min - self.corners[1], max - self.corners[0], [0.0_f64, 1.0]);
        for axis in 0..2 {
            if self.motion[axis] != 0.0 {
                let (a, b) = (nearest[axis] / self.motion[axis], farthest[axis] / self.motion[axis]);
                times = [times[0].max(a.min(b)), times[1].min(a.max(b))];
            } else if nearest[axis] > 0.0 || farthest[axis] < 0.0 {
                return f64::INFINITY;
            }
        }
        if times[0] <= times[1] { times[0] } else { f64::INFINITY }
    }
}

/// Slots that a query has found. Its memory is borrowed from the thread, so that a warm query allocates nothing.
pub(crate) struct Found {
    pub(super) slots: Vec<u32>,
    next: usize,
}

thread_local! {
    static SPARES: RefCell<Vec<Vec<u32>>> = const { RefCell::new(Vec::new()) };
}

impl Found {
    pub(super) fn new() -> Self {
        Self { slots: SPARES.try_with(|spares| spares.borrow_mut().pop()).ok().flatten().unwrap_or_default(), next: 0 }
    }

    pub(super) fn sorted(mut self, order: KeyOrder) -> Self {
        self.slots.sort_unstable_by(|&a, &b| order(a, b));
        self
    }
}

impl Iterator for Found {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.next += 1;
        self.slots.get(self.next - 1).copied()
    }
}

impl Drop for Found {
    fn drop(&mut self) {
        self.slots.clear();
        _ = SPARES.try_with(|spares| spares.borrow_mut().push(std::mem::take(&mut self.slots)));
    }
}

impl Scene {
    pub(super) fn alive(&self, order: KeyOrder) -> Found {
        let mut found = Found::new();
        found.slots.extend((0..self.slots.len() as u32).filter(|&slot| self.is_alive(slot)));
        found.sorted(order)
    }

    /// The two slots of each pair in turn.
    pub(super) fn sorted_pairs(&self, order: KeyOrder) -> Found {
        let mut found = Found::new();
        found.slots.extend(self.pairs().flatten());
        sort_pairs(found.slots.as_chunks_mut().0, order);
        found
    }

    pub(super) fn touching(&self, slot: Option<u32>, order: KeyOrder) -> Found {
        let mut found = Found::new();
        found.slots.extend(slot.into_iter().flat_map(|slot| self.links.of(slot)).map(|(partner, _)| partner));
        found.sorted(order)
    }

    pub(super) fn overlapping(&self, shape: &Form, selection: Selection) -> Found {
        self.all_in(shape.real_box(), selection, |other| meet::overlaps(shape, other))
    }

    pub(super) fn at_point(&self, point: [f32; 2], selection: Selection) -> Found {
        self.all_in([precise(point); 2], selection, |other| contains_point(other, point))
    }

    fn all_in(&self, corners: [DVec2; 2], selection: Selection, test: impl Fn(&Form) -> bool) -> Found {
        let mut found = Found::new();
        if corners[0].cmple(corners[1]).all() && corners[1].is_finite() {
            self.index().places.find(extent(corners), selection.layers(), &mut found.slots);
            found.slots.iter().for_each(|&slot| prefetch(&self.slots.slots, slot as usize));
        }
        found.slots.retain(|&slot| test(&self.slots.form(slot)) && (selection.admits)(slot));
        found.sorted(selection.order)
    }

    pub(super) fn raycast(&self, from: [f32; 2], to: [f32; 2], selection: Selection) -> Option<(u32, RayHit)> {
        let path = ray_path(from, to)?;
        let test = |other: &Form| raycast(other, from, to).map(|hit| (hit.t.into(), hit));
        self.least(selection, 1.0, &|corners| path.time_to(corners), test)
    }

    /// Visits every hit, nearest first.
    pub(super) fn raycast_all(
        &self,
        from: [f32; 2],
        to: [f32; 2],
        selection: Selection,
        visit: &mut dyn FnMut(u32, RayHit),
    ) {
        let (Some(path), mut found) = (ray_path(from, to), Found::new()) else { return };
        let hit = |slot: u32| raycast(&self.slots.form(slot), from, to);
        self.index().places.search(selection.layers(), 1.0, &|corners| path.time_to(corners), &mut |slot| {
            if (selection.admits)(slot) {
                // A time is not negative, so its bits sort as it does.
                found.slots.extend(hit(slot).into_iter().flat_map(|hit| [hit.t.abs().to_bits(), slot]));
            }
            1.0
        });
        let hits: &mut [[u32; 2]] = found.slots.as_chunks_mut().0;
        hits.sort_unstable_by(|a, b| a[0].cmp(&b[0]).then_with(|| (selection.order)(a[1], b[1])));
        hits.iter().filter_map(|&[_, slot]| Some((slot, hit(slot)?))).for_each(|(slot, hit)| visit(slot, hit));
    }

    pub(super) fn cast(&self, shape: &Form, motion: [f32; 2], selection: Selection) -> Option<(u32, Strike)> {
        let is_on_pixels = self.state.has_pixels || !matches!(shape, Form::Figure(_));
        let path = Path::new(outer_box(shape)?, Some(precise(motion)).filter(|it| it.is_finite())?, is_on_pixels);
        let test = |other: &Form| cast(shape, motion, other).map(|strike| (strike.t.into(), strike));
        self.least(selection, 1.0, &|corners| path.time_to(corners), test)
    }

    pub(super) fn nearest(&self, point: [f32; 2], max_distance: f32, selection: Selection) -> Option<(u32, [f32; 2])> {
        let from = Some(precise(point)).filter(|from| from.is_finite())?;
        // No tighter limit is passed on, since the rounding of an answer could then lose a tie.
        let test =
            |other: &Form| nearest_to(other, point, max_distance).map(|near| (precise(near).distance(from), near));
        self.least(selection, max_distance.into(), &|[min, max]| from.clamp(min, max).distance(from), test)
    }

    /// The slot for which `test` gives the least number, and then the least key. No box's `rank` is above its number.
    fn least<T>(
        &self,
        selection: Selection,
        limit: f64,
        rank: &dyn Fn([DVec2; 2]) -> f64,
        test: impl Fn(&Form) -> Option<(f64, T)>,
    ) -> Option<(u32, T)> {
        let mut best: Option<(f64, u32, T)> = None;
        self.index().places.search(selection.layers(), limit, rank, &mut |slot| {
            if let Some((number, answer)) = (selection.admits)(slot).then(|| test(&self.slots.form(slot))).flatten()
                && best
                    .as_ref()
                    .is_none_or(|best| number < best.0 || number == best.0 && (selection.order)(slot, best.1).is_lt())
            {
                best = Some((number, slot, answer));
            }
            best.as_ref().map_or(limit, |best| best.0)
        });
        best.map(|(_, slot, answer)| (slot, answer))
    }
}

fn ray_path(from: [f32; 2], to: [f32; 2]) -> Option<Path> {
    let motion = precise(to) - precise(from);
    motion.is_finite().then(|| Path::new([precise(from); 2], motion, false))
}

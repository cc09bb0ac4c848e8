//! The implementation of a world's queries, in terms of slots.

use std::cell::Cell;

use glam::DVec2;

use super::found::Found;
use super::gather::Gathering;
use super::index::{extent, find_near, is_sprawling, outer_box};
use super::pairs::{KeyOrder, sort_pairs};
use super::path::{PIXEL_SLACK, Path, RAY_SLACK};
use super::slot_world::SlotWorld;
use crate::geom::precise;
use crate::motion::ray::{raycast, raycast_among};
use crate::motion::strikes::{Cast, Targets};
use crate::rtree::Layers;
use crate::shape::queries::{contains_point, nearest_to};
use crate::shape::{Form, Move, Raster, meet};
use crate::simd::prefetch;
use crate::sort::sort_by;
use crate::{RayHit, Strike};

/// A filter that works on slots, so that it is not generic over the key type.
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

/// A hit, after its slot and its time.
type TimedHit<T> = (usize, f32, T);

impl SlotWorld {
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
        self.all_near(shape, selection, &|other| meet::overlaps(shape, other))
    }

    /// The colliders that may overlap `shape` and that pass `test`, in the order of their keys.
    pub(super) fn all_near(&self, shape: &Form, selection: Selection, test: &dyn Fn(&Form) -> bool) -> Found {
        if !is_sprawling(shape) {
            return self.all_in(shape.real_box(), selection, test);
        }
        let mut found = Found::new();
        find_near(&self.index.places(&self.slots).places, shape, selection.layers(), &mut |slot| {
            found.slots.push(slot)
        });
        found.slots.retain(|&slot| test(&self.slots.form(slot)) && (selection.admits)(slot));
        found.sorted(selection.order)
    }

    pub(super) fn at_point(&self, point: [f32; 2], selection: Selection) -> Found {
        self.all_in([precise(point); 2], selection, |other| contains_point(other, point))
    }

    /// The colliders whose boxes meet this one, and possibly others, in the order of their keys.
    pub(super) fn in_box(&self, corners: [DVec2; 2], selection: Selection) -> Found {
        self.all_in(corners, selection, |_| true)
    }

    /// The colliders that are in the box, or have passed through it in this frame, and possibly others. They are in the
    /// order of their keys.
    pub(super) fn passing(&self, corners: [DVec2; 2], selection: Selection) -> Found {
        let [mut found, mut moved] = [Found::new(), Found::new()];
        {
            let (index, extent) = (self.index.places_and_moves(&self.slots), extent(corners));
            index.places.find(extent, selection.layers(), &mut found.slots);
            index.long_moves.find(extent, selection.layers(), &mut moved.slots);
        }
        found.slots.extend(moved);
        found.slots.retain(|&slot| (selection.admits)(slot));
        found = found.sorted(selection.order);
        found.slots.dedup();
        found
    }

    fn all_in(&self, corners: [DVec2; 2], selection: Selection, test: impl Fn(&Form) -> bool) -> Found {
        let mut found = Found::new();
        if corners[0].cmple(corners[1]).all() && corners[1].is_finite() {
            self.index.places(&self.slots).places.find(extent(corners), selection.layers(), &mut found.slots);
            found.slots.iter().for_each(|&slot| prefetch(&self.slots.slots, slot as usize));
        }
        found.slots.retain(|&slot| test(&self.slots.form(slot)) && (selection.admits)(slot));
        found.sorted(selection.order)
    }

    pub(super) fn raycast(&self, from: [f32; 2], to: [f32; 2], selection: Selection) -> Option<(u32, RayHit)> {
        self.first_along(
            &ray_path(from, to, if self.state.has_pixels { RAY_SLACK } else { 0.0 })?,
            selection,
            true,
            &|targets| raycast_among(from, to, targets.starts, targets.figures).map(|(slot, hit)| (slot, hit.t, hit)),
        )
    }

    /// Visits every hit, nearest first.
    pub(super) fn raycast_all(
        &self,
        from: [f32; 2],
        to: [f32; 2],
        selection: Selection,
        visit: &mut dyn FnMut(u32, RayHit),
    ) {
        let (Some(path), mut found) = (ray_path(from, to, 0.0), Found::new()) else { return };
        let hit = |slot: u32| raycast(&self.slots.form(slot), from, to);
        let (near, _) = self.along(&path, 1.0, selection);
        // Times are never negative, so their bit patterns sort in the same order.
        found.slots.extend(near.filter_map(|slot| Some([hit(slot)?.t.abs().to_bits(), slot])).flatten());
        let hits: &mut [[u32; 2]] = found.slots.as_chunks_mut().0;
        sort_by(hits, &|a, b| a[0].cmp(&b[0]).then_with(|| (selection.order)(a[1], b[1])));
        hits.iter().filter_map(|&[_, slot]| Some((slot, hit(slot)?))).for_each(|(slot, hit)| visit(slot, hit));
    }

    pub(super) fn cast(&self, shape: &Form, motion: [f32; 2], selection: Selection) -> Option<(u32, Strike)> {
        let (is_figure, mover) =
            (shape.figure().is_some(), precise(motion).is_finite().then(|| Move::by(*shape, motion))?);
        let slack = if self.state.has_pixels || !is_figure { PIXEL_SLACK } else { 0.0 };
        let path = Path::new(outer_box(shape)?, mover.motion, slack);
        let cache = Raster::from(&mover.start).cache();
        self.first_along(&path, selection, is_figure, &|targets| {
            Cast::proposed(&mover, targets).through(&cache).first().map(|(slot, strike)| (slot, strike.t, strike))
        })
    }

    /// The first hit along `path`, which `find` gives with its slot and its time. The colliders are gathered in stages,
    /// each about twice as far along as the last, so that those far beyond the hit cost nothing.
    fn first_along<T>(
        &self,
        path: &Path,
        selection: Selection,
        is_figure: bool,
        find: &dyn Fn(Targets) -> Option<TimedHit<T>>,
    ) -> Option<(u32, T)> {
        let (mut limit, mut first_time, mut gathered, mut hit) = (path.first_stage, None, 0, None);
        loop {
            let (found, next_time) = self.along(path, limit, selection);
            if found.slots.len() > gathered {
                let found = found.sorted(selection.order);
                gathered = found.slots.len();
                hit = Gathering::at_rest(&self.slots, &found.slots).with_targets(is_figure, DVec2::ZERO, find);
            }
            let time = hit.as_ref().map_or(1.0, |hit| f64::from(hit.1));
            if next_time > time {
                return hit.map(|(slot, _, hit)| (slot as u32, hit));
            }
            let first_time = *first_time.get_or_insert(if gathered > 0 { limit } else { next_time });
            limit = time.min(2.0 * next_time - first_time);
        }
    }

    /// The colliders whose boxes `path` reaches by the time `limit`, and a time before which it reaches no other. The
    /// filter is asked only after the index has been released.
    pub(super) fn along(&self, path: &Path, limit: f64, selection: Selection) -> (Found, f64) {
        let (mut found, layers) = (Found::new(), selection.layers());
        let next = self.index.places(&self.slots).places.find_along(&path.moving_box, layers, limit, &mut found.slots);
        found.slots.retain(|&slot| (selection.admits)(slot));
        (found, next)
    }

    /// Like [`Self::along`], for the colliders whose boxes are within `limit` of a point.
    fn around(&self, point: DVec2, limit: f64, selection: Selection) -> (Found, f64) {
        let (mut found, next) = (Found::new(), Cell::new(f64::INFINITY));
        let noting_next = |[min, max]: [DVec2; 2]| {
            let rank = point.clamp(min, max).distance(point);
            next.set(if rank > limit { rank.min(next.get()) } else { next.get() });
            rank
        };
        self.index.places(&self.slots).places.search(selection.layers(), limit, &noting_next, &mut |slot| {
            found.slots.push(slot);
            limit
        });
        found.slots.retain(|&slot| (selection.admits)(slot));
        (found, next.get())
    }

    /// Searches in growing circles. Ties go to the smallest key.
    pub(super) fn nearest(&self, point: [f32; 2], max_distance: f32, selection: Selection) -> Option<(u32, [f32; 2])> {
        let from = Some(precise(point)).filter(|from| from.is_finite() && max_distance >= 0.0)?;
        let (mut best, mut tested, mut reach) = (None::<(f64, u32, [f32; 2])>, Found::new(), 0.0);
        loop {
            let (mut found, next) = self.around(from, reach, selection);
            for &slot in found.slots.iter().filter(|slot| tested.slots.binary_search(slot).is_err()) {
                // The best distance so far is not the limit, since rounding could then drop a collider that ties with it.
                let Some(near) = nearest_to(&self.slots.form(slot), point, max_distance) else { continue };
                let distance = precise(near).distance(from);
                if best.is_none_or(|best| {
                    distance < best.0 || distance == best.0 && (selection.order)(slot, best.1).is_lt()
                }) {
                    best = Some((distance, slot, near));
                }
            }
            let limit = best.map_or(max_distance.into(), |best| best.0);
            if next > limit || next == f64::INFINITY {
                return best.map(|(_, slot, near)| (slot, near));
            }
            sort_by(&mut found.slots, &Ord::cmp);
            (tested, reach) = (found, limit.min(1.5 * next));
        }
    }
}

fn ray_path(from: [f32; 2], to: [f32; 2], slack: f64) -> Option<Path> {
    let motion = precise(to) - precise(from);
    motion.is_finite().then(|| Path::new([precise(from); 2], motion, slack))
}

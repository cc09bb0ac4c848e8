//! A world without its keys: all of it that is not generic. Colliders are numbered by their slots.

use std::cmp::Ordering;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, TryLockError};

use super::broad_phase::BroadPhase;
use super::collider::{Body, Collider, Kind, Layers, Linear, Placement};
use super::index::Index;
use super::links::Links;
use super::slots::{Slots, dead};
use super::swept::{self, Meeting};
use crate::{AnyShape, Mask, TileMap};

/// Compares two slots by their keys.
pub(super) type KeyOrder<'a> = &'a dyn Fn(u32, u32) -> Ordering;

/// Two slots as one number, the lesser first, so that pairs sort and merge quickly.
pub(super) type PairId = u64;

#[inline(always)]
pub(super) fn pair_id([a, b]: [u32; 2]) -> PairId {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

#[inline(always)]
pub(super) fn slots_of(pair: PairId) -> [u32; 2] {
    [(pair >> 32) as u32, pair as u32]
}

#[derive(Default)]
pub(crate) struct Scene {
    pub slots: Slots,
    pub(super) links: Links,
    index: RwLock<Index>,
    pub(super) state: State,
    pub(super) report: Report,
    broad_phase: BroadPhase,
    /// The pairs that an update tests again, each with its link.
    retested: Vec<(PairId, u32)>,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub alive: usize,
    swept: usize,
    /// Whether any collider has had pixels, whose moves are rounded.
    pub has_pixels: bool,
    /// The layers of the first collider, and whether any has had others.
    first_layers: Option<Layers>,
    has_mixed_layers: bool,
    free: Vec<u32>,
    /// Slots that were removed while they had pairs. They keep their keys until an update has stopped those.
    dying: Vec<u32>,
    /// Slots with pairs that changed after a whole frame of rest.
    woken: Vec<u32>,
    /// The pairs that the last update found, sorted, each with its link. All others are between colliders at rest.
    active: Vec<(PairId, u32)>,
}

/// What the last update found, by slot and in the order of the keys.
#[derive(Default)]
pub(super) struct Report {
    pub started: Vec<[u32; 2]>,
    pub stopped: Vec<[u32; 2]>,
    pub meetings: Vec<Meeting>,
    /// Slots whose keys are now to be forgotten.
    pub freed: Vec<u32>,
}

/// Leaves out the buffers.
impl Clone for Scene {
    fn clone(&self) -> Self {
        let index = RwLock::new(self.index.read().unwrap_or_else(PoisonError::into_inner).clone());
        Self {
            slots: self.slots.clone(),
            links: self.links.clone(),
            index,
            state: self.state.clone(),
            ..Self::default()
        }
    }
}

impl Scene {
    #[inline]
    pub fn is_alive(&self, slot: u32) -> bool {
        self.slots.slots[slot as usize].is_alive
    }

    pub fn shape(&self, slot: u32) -> AnyShape<'_> {
        AnyShape(self.slots.form(slot))
    }

    /// The index, with its places up to date.
    #[inline]
    pub(super) fn index(&self) -> RwLockReadGuard<'_, Index> {
        self.index_when(Index::has_places, Index::refresh_places)
    }

    /// The index, with its long moves up to date too.
    pub(super) fn index_of_moves(&self) -> RwLockReadGuard<'_, Index> {
        self.index_when(
            |index| index.has_places() && index.has_moves(),
            |index, slots| {
                index.refresh_places(slots);
                index.refresh_moves(slots);
            },
        )
    }

    #[inline]
    fn index_when(&self, is_fresh: fn(&Index) -> bool, refresh: fn(&mut Index, &Slots)) -> RwLockReadGuard<'_, Index> {
        loop {
            let index = self.index.read().unwrap_or_else(PoisonError::into_inner);
            if is_fresh(&index) {
                return index;
            }
            drop(index);
            // A writer that queued would block a query made by a filter's test, whose own query holds a read lock.
            match self.index.try_write() {
                Ok(mut index) => refresh(&mut index, &self.slots),
                Err(TryLockError::Poisoned(index)) => refresh(&mut index.into_inner(), &self.slots),
                Err(TryLockError::WouldBlock) => std::thread::yield_now(),
            }
        }
    }

    /// Every change of a collider goes through here.
    #[inline(always)]
    fn change(&mut self, slot: u32) -> (&mut Body, &mut Placement) {
        if self.slots.mark_changed(slot) && self.links.has_any(slot) {
            self.state.woken.push(slot);
        }
        self.index.get_mut().unwrap_or_else(PoisonError::into_inner).mark_stale(slot, self.slots.len());
        self.slots.parts_mut(slot)
    }

    /// A dead slot with no pairs.
    pub fn new_slot(&mut self) -> u32 {
        self.state.free.pop().unwrap_or_else(|| {
            self.slots.push();
            self.links.add_slot();
            self.slots.len() as u32 - 1
        })
    }

    /// Gives the collider that was there.
    pub fn replace(&mut self, slot: u32, collider: Option<Collider>) -> Option<Collider> {
        let (is_alive, mut other) = (collider.is_some(), collider.unwrap_or_else(dead));
        let (body, placement) = self.change(slot);
        std::mem::swap(body, &mut other.body);
        std::mem::swap(placement, &mut other.placement);
        let (position, is_swept) = (body.position, body.is_swept);
        self.slots.set_start(slot, position);
        let was_alive = std::mem::replace(&mut self.slots.slots[slot as usize].is_alive, is_alive);
        self.state.alive = self.state.alive + usize::from(is_alive) - usize::from(was_alive);
        self.state.swept = self.state.swept + usize::from(is_swept) - usize::from(other.body.is_swept);
        if is_alive {
            self.note_kind(slot);
        }
        was_alive.then_some(other)
    }

    fn note_kind(&mut self, slot: u32) {
        let (body, state) = (self.slots.body(slot), &mut self.state);
        state.has_pixels |= body.has_pixels();
        state.has_mixed_layers |= *state.first_layers.get_or_insert(body.layers) != body.layers;
    }

    /// Gives the collider, and whether its key can be forgotten now.
    pub fn remove(&mut self, slot: u32) -> (Option<Collider>, bool) {
        let (collider, is_free) = (self.replace(slot, None), !self.links.has_any(slot));
        if is_free { &mut self.state.free } else { &mut self.state.dying }.push(slot);
        if self.state.dying.len() > 2 * self.slots.len() {
            self.drop_repeated_deaths();
        }
        (collider, is_free)
    }

    fn drop_repeated_deaths(&mut self) {
        self.state.dying.sort_unstable();
        self.state.dying.dedup();
    }

    /// An array would be packed into an integer register, and out again.
    pub fn set_position(&mut self, slot: u32, x: f32, y: f32) {
        let position = [x, y];
        // A game may set every position in every frame, and those that stay the same are still.
        if self.slots.body(slot).position != position {
            let (body, placement) = self.change(slot);
            body.move_to(position, placement);
        }
    }

    pub fn teleport(&mut self, slot: u32, position: [f32; 2]) {
        let (body, placement) = self.change(slot);
        body.move_to(position, placement);
        self.slots.set_start(slot, position);
    }

    pub fn place(&mut self, slot: u32, position: [f32; 2], linear: Linear) {
        if (self.slots.body(slot).position, self.slots.placements[slot as usize].given) != (position, linear) {
            let (body, placement) = self.change(slot);
            body.place(position, linear, placement);
        }
    }

    pub fn set_shape(&mut self, slot: u32, shape: Kind) {
        if !matches!((&self.slots.body(slot).shape, &shape), (Kind::Mask(old), Kind::Mask(new)) if Arc::ptr_eq(old, new))
        {
            let (body, placement) = self.change(slot);
            body.reshape(shape, placement);
            self.note_kind(slot);
        }
    }

    pub fn set_layers(&mut self, slot: u32, layers: Layers) {
        if self.slots.layers(slot) != layers {
            self.change(slot).0.layers = layers;
            self.note_kind(slot);
        }
    }

    pub fn mask_mut(&mut self, slot: u32) -> Option<&mut Mask> {
        if let Kind::Mask(mask) = &mut self.change(slot).0.shape { Some(Arc::make_mut(mask)) } else { None }
    }

    pub fn tile_map_mut(&mut self, slot: u32) -> Option<&mut TileMap> {
        if let Kind::Map(map) = &mut self.change(slot).0.shape { Some(Arc::make_mut(map)) } else { None }
    }

    /// Tests again every pair in which something has changed, and fills the report.
    pub fn update(&mut self, order: KeyOrder) {
        self.gather_retested();
        let mut broad_phase = std::mem::take(&mut self.broad_phase);
        let one_class = self.state.first_layers.filter(|_| !self.state.has_mixed_layers);
        broad_phase.find(self, one_class);
        let (found, mut meetings) = (&mut broad_phase.found, std::mem::take(&mut self.report.meetings));
        meetings.clear();
        if self.state.swept > 0 {
            let was_pair = |pair: PairId| self.retested.binary_search_by_key(&pair, |&(pair, _)| pair).is_ok();
            swept::find(self, self.state.swept, &was_pair, &mut broad_phase.shares, &mut meetings);
            found.extend(meetings.iter().map(|meeting| pair_id([meeting.slot, meeting.other])));
        }
        found.sort_unstable();
        found.dedup();
        self.relink(found);
        self.broad_phase = broad_phase;
        self.end_frame();
        // They may be apart already, which the next update must see even if neither moves.
        meetings.iter().filter(|meeting| meeting.is_mover).for_each(|meeting| _ = self.change(meeting.slot));
        self.report.meetings = meetings;
        self.report.sort(order);
    }

    fn gather_retested(&mut self) {
        let Self { slots, state, retested, links, .. } = self;
        std::mem::swap(retested, &mut state.active);
        if slots.changed.len() < slots.len() {
            retested.retain(|&(pair, _)| slots_of(pair).into_iter().any(|slot| slots.has_changed(slot)));
        }
        if !state.woken.is_empty() {
            for slot in state.woken.drain(..) {
                retested.extend(links.of(slot).map(|(partner, link)| (pair_id([slot, partner]), link)));
            }
            retested.sort_unstable();
            retested.dedup();
        }
    }

    /// Merges the pairs that were `found` with those that were retested.
    fn relink(&mut self, found: &[PairId]) {
        let Self { state: State { active, .. }, report: Report { started, stopped, .. }, links, retested, .. } = self;
        let (mut old, mut new) = (retested.iter().copied().peekable(), found.iter().copied());
        active.clear();
        started.clear();
        stopped.clear();
        loop {
            let next = new.next();
            while let Some((pair, link)) = old.next_if(|&(pair, _)| next.is_none_or(|next| pair < next)) {
                links.remove(link);
                stopped.push(slots_of(pair));
            }
            let Some(pair) = next else { return };
            active.push(old.next_if(|&(old, _)| old == pair).unwrap_or_else(|| {
                started.push(slots_of(pair));
                (pair, links.add(slots_of(pair)))
            }));
        }
    }

    fn end_frame(&mut self) {
        self.drop_repeated_deaths();
        let Self { slots, state, report, .. } = self;
        report.freed.clear();
        report.freed.extend(state.dying.drain(..).filter(|&slot| !slots.slots[slot as usize].is_alive));
        state.free.extend(&report.freed);
        slots.changed.clear();
        slots.frame += 1;
        self.index.get_mut().unwrap_or_else(PoisonError::into_inner).forget_moves();
    }

    /// Whether it should be made afresh, to give back memory or before its count of frames wraps.
    pub fn is_worn(&self) -> bool {
        self.slots.len() > 4 * self.state.alive + 1024 || self.links.is_sparse() || self.slots.frame >= u32::MAX - 1
    }

    /// The slots that have keys, in no order.
    pub fn keyed_slots(&self) -> impl Iterator<Item = u32> {
        (0..self.slots.len() as u32).filter(|&slot| self.is_alive(slot) || self.links.has_any(slot))
    }

    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.links.pairs()
    }

    /// A scene of these colliders, each with the start of its move, and with these distinct pairs. A `None` has been
    /// removed since the last update, and must be in a pair.
    pub fn restored(colliders: Vec<Option<(Collider, [f32; 2])>>, pairs: &[[u32; 2]]) -> Self {
        let mut scene = Self::default();
        colliders.iter().for_each(|_| _ = scene.new_slot());
        pairs.iter().for_each(|&pair| _ = scene.links.add(pair));
        for (slot, collider) in (0..).zip(colliders) {
            let Some((collider, start)) = collider else {
                scene.remove(slot);
                continue;
            };
            scene.replace(slot, Some(collider));
            scene.slots.set_start(slot, start);
        }
        scene
    }

    /// Numbers the slots afresh, with none to spare. Gives the old number of each.
    pub fn compact(&mut self) -> Vec<u32> {
        let kept: Vec<u32> = self.keyed_slots().collect();
        let renumbered = |slot: u32| kept.partition_point(|&other| other < slot) as u32;
        let pairs: Vec<[u32; 2]> = self.pairs().map(|pair| pair.map(renumbered)).collect();
        let collider = |&slot: &u32| self.is_alive(slot).then(|| (self.slots.collider(slot), self.slots.start(slot)));
        *self = Self::restored(kept.iter().map(collider).collect(), &pairs);
        kept
    }
}

impl Report {
    fn sort(&mut self, order: KeyOrder) {
        sort_pairs(&mut self.started, order);
        sort_pairs(&mut self.stopped, order);
        self.meetings.sort_unstable_by(|a, b| {
            order(a.slot, b.slot).then(a.strike.t.total_cmp(&b.strike.t)).then_with(|| order(a.other, b.other))
        });
    }
}

/// Puts the lesser key first in each, and then sorts them.
pub(super) fn sort_pairs(pairs: &mut [[u32; 2]], order: KeyOrder) {
    pairs.iter_mut().filter(|[a, b]| order(*a, *b).is_gt()).for_each(|pair| pair.reverse());
    pairs.sort_unstable_by(|a, b| if a[0] == b[0] { order(a[1], b[1]) } else { order(a[0], b[0]) });
}

//! The part of a world that is not generic over its keys. Colliders are identified by slot number.

use rustc_hash::FxHashSet;

use super::body::{Body, Kind, Linear, Placement};
use super::broad_phase::BroadPhase;
use super::character::Character;
use super::collider::Collider;
use super::family::Attachment;
use super::found::Found;
use super::index::LazyIndex;
use super::links::Links;
use super::pairs::{KeyOrder, Meeting, PairId, pair_id, slots_of, sort_pairs};
use super::slots::{Slots, dead};
use super::swept;
use super::trails::Trail;
use crate::edit_log::Recording;
use crate::geom::Bounds;
use crate::rtree::Layers;
use crate::{AnyShape, Walker};

#[derive(Default)]
pub(crate) struct SlotWorld {
    pub slots: Slots,
    pub(super) links: Links,
    pub(super) index: LazyIndex,
    pub(super) state: State,
    pub(super) report: Report,
    broad_phase: BroadPhase,
    /// The pairs that an update tests again, each with its link.
    retested: Vec<(PairId, u32)>,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub alive: usize,
    pub swept: usize,
    /// Whether any collider has ever been one-way.
    pub has_one_way: bool,
    pub edits: Vec<Edit>,
    /// Whether any collider has ever been a mask or a tile map. Moves against those are rounded to whole pixels.
    pub has_pixels: bool,
    /// The layers of the first collider, and whether any has had others.
    first_layers: Option<Layers>,
    has_mixed_layers: bool,
    free: Vec<u32>,
    /// Slots that were removed while they had pairs. They keep their keys until an update reports those pairs as
    /// stopped.
    dying: FxHashSet<u32>,
    /// Slots that have pairs, and that changed after being unchanged for a whole frame.
    woken: Vec<u32>,
    /// The pairs that the last update found, sorted, each with its link. All others are between colliders at rest.
    active: Vec<(PairId, u32)>,
}

/// One loan of a collider's image to the game.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    pub slot: u32,
    pub recording: Recording,
    /// What changed, in the image's own pixels, once the loan is over.
    pub area: Option<Bounds>,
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

/// Does not copy the scratch buffers.
impl Clone for SlotWorld {
    fn clone(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            links: self.links.clone(),
            index: self.index.clone(),
            state: self.state.clone(),
            ..Self::default()
        }
    }
}

impl SlotWorld {
    #[inline]
    pub fn is_alive(&self, slot: u32) -> bool {
        self.slots.slots[slot as usize].is_alive
    }

    pub fn shape(&self, slot: u32) -> AnyShape<'_> {
        AnyShape(self.slots.form(slot))
    }

    /// Every change of a collider goes through here.
    #[inline(always)]
    pub(super) fn change(&mut self, slot: u32) -> (&mut Body, &mut Placement) {
        if self.slots.mark_changed(slot) && self.links.has_any(slot) {
            self.state.woken.push(slot);
        }
        self.index.get_mut().mark_stale(slot, self.slots.len());
        self.slots.parts_mut(slot)
    }

    /// Allocates a slot, which starts out dead and with no pairs.
    pub fn new_slot(&mut self) -> u32 {
        self.state.free.pop().unwrap_or_else(|| {
            self.slots.push();
            self.links.add_slot();
            self.slots.len() as u32 - 1
        })
    }

    /// Replaces the slot's collider, and returns the old one.
    pub fn replace(&mut self, slot: u32, collider: Option<Collider>) -> Option<Collider> {
        let (is_alive, mut other) = (collider.is_some(), collider.unwrap_or_else(dead));
        let (body, placement) = self.change(slot);
        std::mem::swap(body, &mut other.body);
        std::mem::swap(placement, &mut other.placement);
        let is_swept = body.is_swept;
        other.character = self.slots.set_character(slot, other.character);
        self.slots.trails.disown(slot);
        if self.slots.has_ties(slot) {
            self.place(slot, self.slots.body(slot).position, self.slots.placements[slot as usize].given);
        }
        self.restart_family(slot);
        let was_alive = std::mem::replace(&mut self.slots.slots[slot as usize].is_alive, is_alive);
        self.state.alive = self.state.alive + usize::from(is_alive) - usize::from(was_alive);
        self.state.swept = self.state.swept + usize::from(is_swept) - usize::from(other.body.is_swept);
        if is_alive {
            self.state.dying.remove(&slot);
            self.note_kind(slot);
        }
        was_alive.then_some(other)
    }

    fn note_kind(&mut self, slot: u32) {
        let (body, state) = (self.slots.body(slot), &mut self.state);
        state.has_pixels |= body.has_pixels();
        state.has_one_way |= body.is_one_way;
        state.has_mixed_layers |= *state.first_layers.get_or_insert(body.layers) != body.layers;
    }

    /// Cuts a collider and its descendants loose from their family and from each other. Returns the descendants.
    pub fn disband(&mut self, top: u32) -> Found {
        let mut parts = Found::new();
        parts.slots.extend(self.slots.families.subtree(top).skip(1));
        parts.slots.iter().rev().chain([&top]).for_each(|&slot| self.slots.tie(slot, None));
        parts
    }

    /// The collider must have no family. Returns it, and whether its key can be forgotten now.
    pub fn remove(&mut self, slot: u32) -> (Option<Collider>, bool) {
        let (collider, is_free) = (self.replace(slot, None), !self.links.has_any(slot));
        if is_free {
            self.state.free.push(slot);
        } else {
            self.state.dying.insert(slot);
        }
        (collider, is_free)
    }

    /// Takes `x` and `y` separately, because an array would be packed into an integer register and unpacked again.
    pub fn set_position(&mut self, slot: u32, x: f32, y: f32) {
        if self.slots.has_ties(slot) {
            return self.place(slot, [x, y], self.own_numbers(slot).1);
        }
        self.move_in_world(slot, [x, y]);
    }

    #[inline(always)]
    fn move_in_world(&mut self, slot: u32, position: [f32; 2]) {
        // A game may set every position in every frame, so an unchanged position must not count as a change.
        if self.slots.body(slot).position != position {
            self.change(slot).0.position = position;
        }
    }

    fn place_in_world(&mut self, slot: u32, position: [f32; 2], linear: Linear) {
        self.move_in_world(slot, position);
        if self.slots.placements[slot as usize].given != linear {
            self.change(slot);
            self.slots.turn(slot, linear);
        }
    }

    /// A collider's position and linear part. For a part, they are in its parent's frame.
    pub fn own_numbers(&self, slot: u32) -> ([f32; 2], Linear) {
        match self.slots.has_ties(slot).then(|| self.slots.families.attachment(slot)).flatten() {
            Some(attachment) => (attachment.position, attachment.linear),
            None => (self.slots.body(slot).position, self.slots.placements[slot as usize].given),
        }
    }

    /// Sets [`Self::own_numbers`].
    pub fn place(&mut self, slot: u32, position: [f32; 2], linear: Linear) {
        if !self.slots.has_ties(slot) {
            return self.place_in_world(slot, position, linear);
        }
        match self.slots.families.attachment_mut(slot) {
            Some(attachment) => (attachment.position, attachment.linear) = (position, linear),
            None => self.place_in_world(slot, position, linear),
        }
        self.place_family(slot);
    }

    /// Places each part among `top` and its descendants where its parent puts it.
    pub(super) fn place_family(&mut self, top: u32) {
        self.for_each_in_family(top, |world, slot| {
            if let Some(attachment) = world.slots.families.attachment(slot) {
                let (parent, placement) =
                    (world.slots.body(attachment.parent), &world.slots.placements[attachment.parent as usize]);
                let (position, linear) = attachment.resolved(parent.position, placement.given, placement.matrix);
                world.place_in_world(slot, position, linear);
            }
        });
    }

    /// Makes the moves of `top` and its descendants start from where they are.
    pub(super) fn restart_family(&mut self, top: u32) {
        self.for_each_in_family(top, |world, slot| {
            world.change(slot);
            world.slots.restart(slot);
            if !world.slots.bouncers.is_empty() {
                world.slots.bouncers.remove(&slot);
            }
        });
    }

    pub(super) fn for_each_in_family(&mut self, top: u32, visit: fn(&mut Self, u32)) {
        let mut next = Some(top);
        while let Some(slot) = next {
            visit(self, slot);
            next = self.slots.has_ties(slot).then(|| self.slots.families.after(slot, top)).flatten();
        }
    }

    /// Whether each of a collider's ancestors passes `test`.
    #[inline]
    pub fn all_ancestors(&self, slot: u32, test: &dyn Fn(u32) -> bool) -> bool {
        !self.slots.has_ties(slot) || self.slots.families.lineage(slot).skip(1).all(test)
    }

    /// Moves a collider to a `position` in the world, which it reached by `trail`.
    pub(super) fn arrive(&mut self, slot: u32, position: [f32; 2], trail: Option<&Trail>) {
        if let Some(trail) = trail {
            self.change(slot);
            let (start, mut moved) = (self.slots.start(slot), Found::new());
            moved.slots.extend(trail.solids.iter().filter(|&&it| self.slots.is_moving(it)));
            self.slots.trails.extend(slot, start, trail, &moved.slots);
        }
        if self.slots.has_ties(slot)
            && let Some(Attachment { parent, position: own, .. }) = self.slots.families.attachment(slot)
        {
            let (origin, matrix) = (self.slots.body(parent).position, self.slots.placements[parent as usize].matrix);
            let moved = Attachment::position_for(position, origin, matrix)
                .filter(|_| position != self.slots.body(slot).position);
            let [x, y] = moved.unwrap_or(own);
            return self.set_position(slot, x, y);
        }
        self.set_position(slot, position[0], position[1]);
    }

    pub fn teleport(&mut self, slot: u32, [x, y]: [f32; 2]) {
        self.set_position(slot, x, y);
        self.restart_family(slot);
        if let Some(character) = self.slots.character(slot) {
            self.slots.set_character(slot, Some(Character::new(character.walker)));
        }
    }

    pub fn forget_pairs(&mut self, slot: u32) {
        self.change(slot);
        loop {
            let Some((partner, link)) = self.links.of(slot).next() else { return };
            self.links.remove(link);
            if let Ok(place) = self.state.active.binary_search(&(pair_id([slot, partner]), link)) {
                self.state.active.remove(place);
            }
        }
    }

    pub fn set_transform(&mut self, slot: u32, transform: [f32; 6]) {
        let (position, linear) = self.own_numbers(slot).1.with_transform(transform);
        self.place(slot, position, linear);
    }

    pub fn set_shape(&mut self, slot: u32, shape: Kind) {
        if !self.slots.body(slot).shape.is(&shape) {
            self.change(slot);
            self.slots.reshape(slot, shape);
            self.note_kind(slot);
        }
    }

    pub fn set_layers(&mut self, slot: u32, layers: Layers) {
        if self.slots.layers(slot) != layers {
            self.change(slot).0.layers = layers;
            self.note_kind(slot);
        }
    }

    pub fn set_swept(&mut self, slot: u32, is_swept: bool) {
        if self.slots.body(slot).is_swept != is_swept {
            self.change(slot).0.is_swept = is_swept;
            self.state.swept = self.state.swept + usize::from(is_swept) - usize::from(!is_swept);
        }
    }

    pub fn set_one_way(&mut self, slot: u32, is_one_way: bool) {
        if self.slots.body(slot).is_one_way != is_one_way {
            self.change(slot).0.is_one_way = is_one_way;
            self.note_kind(slot);
        }
    }

    pub fn set_sensor(&mut self, slot: u32, is_sensor: bool) {
        if self.slots.body(slot).is_sensor != is_sensor {
            self.change(slot).0.is_sensor = is_sensor;
        }
    }

    pub fn set_turning(&mut self, slot: u32, is_turning: bool) {
        if self.slots.body(slot).is_turning != is_turning {
            self.change(slot).0.is_turning = is_turning;
            self.for_each_in_family(slot, |world, slot| _ = world.change(slot));
        }
    }

    /// A character that is given new options keeps its footing.
    pub fn set_walker(&mut self, slot: u32, walker: Option<Walker>) {
        let old = self.slots.character(slot);
        let changed = |walker| {
            old.map_or(Character::new(walker), |old| Character { walker: old.walker.with_options_of(walker), ..old })
        };
        self.slots.set_character(slot, walker.map(changed));
        if old.is_some() != walker.is_some() {
            self.change(slot);
        }
    }

    /// Tests again every pair in which something has changed, and fills the report.
    pub fn update(&mut self, order: KeyOrder) {
        if !self.state.edits.is_empty() {
            self.wake_near_edits();
        }
        self.gather_retested();
        let mut broad_phase = std::mem::take(&mut self.broad_phase);
        let one_class = self.state.first_layers.filter(|_| !self.state.has_mixed_layers);
        broad_phase.find(&self.slots, &self.index, one_class);
        let (found, mut meetings) = (&mut broad_phase.found, std::mem::take(&mut self.report.meetings));
        if !(self.slots.families.is_empty() && self.slots.characters.is_empty() && self.slots.bouncers.is_empty()) {
            found.retain(|&pair| self.slots.are_a_pair(slots_of(pair)[0], slots_of(pair)[1]));
        }
        meetings.clear();
        if self.state.swept > 0 {
            let was_pair = |pair: PairId| self.retested.binary_search_by_key(&pair, |&(pair, _)| pair).is_ok();
            let (slots, State { has_pixels, swept, .. }) = (&self.slots, &self.state);
            let candidates = swept::candidates(slots, &self.index, *has_pixels, *swept, order, &mut broad_phase.shares);
            swept::find(slots, &candidates, &was_pair, &mut broad_phase.shares, &mut meetings);
            found.extend(meetings.iter().map(|meeting| pair_id([meeting.slot, meeting.other])));
        }
        found.sort_unstable();
        found.dedup();
        self.relink(found);
        self.broad_phase = broad_phase;
        self.end_frame();
        // A swept pair may have separated already. Mark it as changed, so that the next update notices even if neither
        // moves.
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
        let Self { slots, state, report, .. } = self;
        report.freed.clear();
        report.freed.extend(state.dying.drain());
        state.free.extend(&report.freed);
        slots.end_frame();
        self.index.get_mut().forget_moves();
    }

    /// Whether it should be rebuilt, to release memory or because its frame counter is about to wrap.
    pub fn is_worn(&self) -> bool {
        self.slots.len() > 4 * self.state.alive + 1024 || self.links.is_sparse() || self.slots.frame >= u32::MAX - 1
    }

    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.links.pairs()
    }
}

impl Report {
    fn sort(&mut self, order: KeyOrder) {
        sort_pairs(&mut self.started, order);
        sort_pairs(&mut self.stopped, order);
        self.meetings.sort_unstable_by(|a, b| {
            order(a.slot, b.slot)
                .then(a.strike.t.total_cmp(&b.strike.t))
                .then_with(|| order(a.other, b.other))
                .then(b.strike.started_inside.cmp(&a.strike.started_inside))
        });
    }
}

//! The pairs that overlap now, among those in which something has changed.
//!
//! When few colliders have changed, each is looked up in the tree, and the rest cost nothing. When many have, sorting
//! them afresh is cheaper than keeping a tree: they are grouped by their layers, and the groups that can meet go
//! through a [`PairFinder`].

use smallvec::SmallVec;

use super::collider::Layers;
use super::index::meeting_entry;
use super::rtree::{Entry, RTree};
use super::scene::{PairId, Scene, pair_id};
use super::slots::Slots;
use super::swept::Meeting;
use crate::PairFinder;
use crate::batch::list::List;
use crate::batch::threads;
use crate::geom::Bounds;
use crate::shape::Form;
use crate::simd::{Addresses, prefetch};

/// Groups are sorted once for each that they meet, so with more than this the tree is cheaper.
const MAX_GROUPS: usize = 12;

/// One collider in this many must have changed for sorting to pay.
const SORTING_PAYS: usize = 4;

/// Colliders that are looked up in the tree together.
const BATCH: usize = 64;

/// Roughly what looking one up takes.
const NANOSECONDS_A_LOOKUP: u64 = 100;

#[derive(Default)]
pub(super) struct BroadPhase {
    /// In no order.
    pub found: Vec<PairId>,
    pub shares: Vec<Share>,
    finder: PairFinder,
    groups: Vec<Group>,
    partners: Vec<u32>,
}

/// The buffers of one share of a job that threads divide.
#[derive(Default)]
pub(super) struct Share {
    queue: Vec<[u32; 2]>,
    pub candidates: Vec<[u32; 2]>,
    found: Vec<PairId>,
    pub meetings: Vec<Meeting>,
}

struct Group {
    layers: Layers,
    has_changed: bool,
    members: Vec<u32>,
}

/// Divides `slots` between threads, if a job of so many `nanoseconds` pays for them. Gives the shares used.
pub(super) fn in_shares<'s>(
    slots: &[u32],
    nanoseconds: u64,
    shares: &'s mut Vec<Share>,
    work: &(dyn Fn(&[u32], &mut Share) + Sync),
) -> &'s [Share] {
    let threads = threads::worth(nanoseconds);
    let count = if threads > 1 { 4 * threads } else { 1 };
    shares.resize_with(shares.len().max(count), Share::default);
    let length = slots.len().div_ceil(count).max(1);
    threads::for_each_run(&mut shares[..count], 1, |number, share| {
        work(slots.chunks(length).nth(number).unwrap_or_default(), &mut share[0]);
    });
    &shares[..count]
}

impl BroadPhase {
    /// `one_class` is the layers that every collider has, if that is known.
    pub fn find(&mut self, scene: &Scene, one_class: Option<Layers>) {
        let slots = &scene.slots;
        self.found.clear();
        if let Some(layers) = one_class.filter(|_| slots.changed.len() == slots.len()) {
            if layers.meet(layers) {
                self.found.extend(self.finder.find(slots, None).iter().map(|&pair| pair_id(pair)));
            }
        } else if slots.changed.len() * SORTING_PAYS >= slots.len() && self.group(slots) {
            self.find_among_groups(slots);
        } else if !slots.changed.is_empty() {
            let tree = &scene.index().places;
            let work = |changed: &[u32], share: &mut Share| share.look_up(changed, slots, tree);
            for share in
                in_shares(&slots.changed, slots.changed.len() as u64 * NANOSECONDS_A_LOOKUP, &mut self.shares, &work)
            {
                self.found.extend(&share.found);
            }
        }
    }

    /// False if there would be too many groups.
    fn group(&mut self, slots: &Slots) -> bool {
        let (groups, mut last) = (&mut self.groups, 0);
        groups.iter_mut().for_each(|group| group.members.clear());
        for slot in (0..slots.len() as u32).filter(|&slot| slots.layers(slot).is_in != 0) {
            let (layers, has_changed) = (slots.layers(slot), slots.has_changed(slot));
            let fits = |group: &Group| group.layers == layers && group.has_changed == has_changed;
            if !groups.get(last).is_some_and(fits) {
                let place = groups.iter().position(fits).or_else(|| {
                    let is_full = groups.len() == MAX_GROUPS;
                    if !is_full {
                        groups.push(Group { layers, has_changed, members: Vec::new() });
                    }
                    groups.iter().rposition(|group| group.members.is_empty())
                });
                let Some(place) = place else { return false };
                (groups[place].layers, groups[place].has_changed, last) = (layers, has_changed, place);
            }
            groups[last].members.push(slot);
        }
        true
    }

    fn find_among_groups(&mut self, slots: &Slots) {
        let Self { groups, partners, finder, found, .. } = self;
        for (number, group) in groups.iter().enumerate().filter(|(_, it)| it.has_changed && !it.members.is_empty()) {
            if group.layers.meet(group.layers) {
                find_between(finder, slots, &group.members, None, found);
            }
            partners.clear();
            for (other_number, other) in groups.iter().enumerate() {
                if (other_number > number || !other.has_changed) && other.layers.meet(group.layers) {
                    partners.extend(&other.members);
                }
            }
            if !partners.is_empty() {
                find_between(finder, slots, &group.members, Some(partners), found);
            }
        }
    }
}

fn find_between(
    finder: &mut PairFinder,
    slots: &Slots,
    first: &[u32],
    second: Option<&[u32]>,
    found: &mut Vec<PairId>,
) {
    let lists = [first, second.unwrap_or(first)].map(|members| Members { slots, members });
    let pairs = finder.find(&lists[0], second.map(|_| &lists[1] as &dyn List));
    found.extend(pairs.iter().map(|&[i, j]| pair_id([first[i as usize], lists[1].members[j as usize]])));
}

/// A dead slot has no area.
impl List for Slots {
    fn forms<'s>(&'s self, indices: &[u32], forms: &mut [Form<'s>]) {
        forms.iter_mut().zip(indices).for_each(|(form, &slot)| self.write_form(slot, form));
    }

    fn measure(&self, first: usize, boxes: &mut [Bounds]) {
        for (bounds, (slot, placement)) in
            boxes.iter_mut().zip(self.slots[first..].iter().zip(&self.placements[first..]))
        {
            *bounds = slot.body.bounds(placement);
        }
    }

    fn addresses(&self) -> Addresses {
        Addresses::of(&self.slots)
    }
}

struct Members<'a> {
    slots: &'a Slots,
    members: &'a [u32],
}

impl List for Members<'_> {
    fn forms<'s>(&'s self, indices: &[u32], forms: &mut [Form<'s>]) {
        indices.iter().for_each(|&index| prefetch(&self.slots.slots, self.members[index as usize] as usize));
        for (form, &index) in forms.iter_mut().zip(indices) {
            self.slots.write_form(self.members[index as usize], form);
        }
    }

    fn measure(&self, first: usize, boxes: &mut [Bounds]) {
        for (bounds, &slot) in boxes.iter_mut().zip(&self.members[first..]) {
            *bounds = self.slots.bounds(slot);
        }
    }

    fn addresses(&self) -> Addresses {
        Addresses::of(self.members)
    }
}

impl Share {
    fn look_up(&mut self, changed: &[u32], slots: &Slots, tree: &RTree) {
        self.found.clear();
        for batch in changed.chunks(BATCH) {
            batch.iter().for_each(|&slot| prefetch(&slots.slots, slot as usize));
            let mut entries = SmallVec::<[Entry; BATCH]>::new();
            for &slot in batch {
                if let Some(entry) = meeting_entry(slots, slot) {
                    entries.push(entry);
                }
            }
            self.candidates.clear();
            tree.pairs_with(&entries, &mut self.queue, &mut self.candidates);
            self.candidates.retain(|[slot, other]| slot != other);
            self.candidates.iter().for_each(|&[_, other]| prefetch(&slots.slots, other as usize));
            for &[slot, other] in &self.candidates {
                // Two that have both changed find each other.
                if (slot < other || !slots.has_changed(other)) && slots.overlap(slot, other) {
                    self.found.push(pair_id([slot, other]));
                }
            }
        }
    }
}

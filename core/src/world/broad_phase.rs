//! The broad phase: finds the overlapping pairs in which at least one collider has changed.
//!
//! When few colliders have changed, each is looked up in the tree, and the rest cost nothing. When many have, sweep and
//! prune is cheaper than updating the tree. They are then grouped by their layers, and the groups that can collide go
//! through a [`PairFinder`].

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::index::{LazyIndex, SPRAWLING_SIDE, find_near, is_sprawling, meeting_entry};
use super::pairs::{PairId, pair_id};
use super::shares::{Share, in_shares};
use super::slots::Slots;
use crate::PairFinder;
use crate::batch::list::List;
use crate::geom::Bounds;
use crate::rtree::{Entry, Layers, RTree};
use crate::shape::Form;
use crate::simd::{Addresses, prefetch};

/// A group is sorted again for each group that it is tested against. If that would sort each collider more often than
/// this, on average, the tree is cheaper.
const MAX_SORTS: usize = 12;

/// The number of pairs of groups that can be compared in the time that sorting one collider takes.
const COMPARISONS_A_SORT: usize = 16;

/// One collider in this many must have changed for sorting to pay.
const SORTING_PAYS: usize = 4;

/// Colliders that are looked up in the tree together.
const BATCH: usize = 64;

/// The approximate time of one lookup.
const NANOSECONDS_A_LOOKUP: u64 = 100;

#[derive(Default)]
pub(super) struct BroadPhase {
    /// In no order.
    pub found: Vec<PairId>,
    pub shares: Vec<Share>,
    finder: PairFinder,
    /// Those past the number in use are kept for their memory.
    groups: Vec<Group>,
    group_numbers: FxHashMap<(Layers, bool), usize>,
    partners: Vec<u32>,
}

struct Group {
    layers: Layers,
    has_changed: bool,
    members: Vec<u32>,
}

impl BroadPhase {
    /// Fills `found`. `one_class` holds the layers if every collider is known to have the same ones.
    pub fn find(&mut self, slots: &Slots, index: &LazyIndex, one_class: Option<Layers>) {
        self.found.clear();
        if let Some(layers) = one_class.filter(|_| slots.changed.len() == slots.len()) {
            if layers.meet(layers) {
                self.found.extend(self.finder.find(slots, None).iter().map(|&pair| pair_id(pair)));
            }
        } else if slots.changed.len() * SORTING_PAYS >= slots.len() && self.group(slots) {
            self.find_among_groups(slots);
        } else if !slots.changed.is_empty() {
            let tree = &index.places(slots).places;
            let work = |changed: &[u32], share: &mut Share| share.look_up(changed, slots, tree);
            for share in
                in_shares(&slots.changed, slots.changed.len() as u64 * NANOSECONDS_A_LOOKUP, &mut self.shares, &work)
            {
                self.found.extend(&share.found);
            }
        }
    }

    /// Groups the colliders by their layers and by whether they changed. Returns whether sorting the groups pays.
    fn group(&mut self, slots: &Slots) -> bool {
        let Self { groups, group_numbers, .. } = self;
        let (budget, mut last) = (MAX_SORTS * slots.len(), usize::MAX);
        group_numbers.clear();
        groups.iter_mut().for_each(|group| group.members.clear());
        for slot in (0..slots.len() as u32).filter(|&slot| slots.layers(slot).is_in != 0) {
            let (layers, has_changed, count) = (slots.layers(slot), slots.has_changed(slot), group_numbers.len());
            if !groups.get(last).is_some_and(|group| group.layers == layers && group.has_changed == has_changed) {
                if count * count > COMPARISONS_A_SORT * slots.len() {
                    return false;
                }
                last = *group_numbers.entry((layers, has_changed)).or_insert(count);
                if last == groups.len() {
                    groups.push(Group { layers, has_changed, members: Vec::new() });
                }
                (groups[last].layers, groups[last].has_changed) = (layers, has_changed);
            }
            groups[last].members.push(slot);
        }
        let groups = &groups[..group_numbers.len()];
        let sorted_with = |number| partners_of(groups, number).map(|other| other.members.len()).sum::<usize>();
        (0..groups.len()).filter(|&number| groups[number].has_changed).map(sorted_with).sum::<usize>() <= budget
    }

    fn find_among_groups(&mut self, slots: &Slots) {
        let Self { groups, group_numbers, partners, finder, found, .. } = self;
        let groups = &groups[..group_numbers.len()];
        for (number, group) in groups.iter().enumerate().filter(|(_, it)| it.has_changed) {
            if group.layers.meet(group.layers) {
                find_between(finder, slots, &group.members, None, found);
            }
            partners.clear();
            partners_of(groups, number).for_each(|other| partners.extend(&other.members));
            if !partners.is_empty() {
                find_between(finder, slots, &group.members, Some(partners), found);
            }
        }
    }
}

/// The other groups that a changed group is tested against.
fn partners_of(groups: &[Group], number: usize) -> impl Iterator<Item = &Group> {
    let is_partner = move |&(other_number, other): &(usize, &Group)| {
        (other_number > number || !other.has_changed) && other.layers.meet(groups[number].layers)
    };
    groups.iter().enumerate().filter(is_partner).map(|(_, other)| other)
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
            self.candidates.clear();
            for &slot in batch {
                match meeting_entry(slots, slot) {
                    Some(it)
                        if (it.extent.max - it.extent.min).min_element() > SPRAWLING_SIDE as f32
                            && is_sprawling(&slots.form(slot)) =>
                    {
                        find_near(tree, &slots.form(slot), it.layers, &mut |other| self.candidates.push([slot, other]));
                    }
                    Some(entry) => entries.push(entry),
                    None => {}
                }
            }
            tree.pairs_with(&entries, &mut self.queue, &mut self.candidates);
            self.candidates.retain(|[slot, other]| slot != other);
            self.candidates.iter().for_each(|&[_, other]| prefetch(&slots.slots, other as usize));
            for &[slot, other] in &self.candidates {
                // If both have changed, each finds the other, so keep only one of the two.
                if (slot < other || !slots.has_changed(other)) && slots.overlap(slot, other) {
                    self.found.push(pair_id([slot, other]));
                }
            }
        }
    }
}

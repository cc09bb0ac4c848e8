//! Building the tree, and changing it.
//!
//! It is built from the top down, by median splits. After that, a box that moves a little is updated in place, and its
//! ancestors only grow. A box that moves far from its leaf is removed and reinserted.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::node::{Entry, FANOUT, Lane, NONE, Node};
use crate::geom::Extent;
use crate::simd::prefetch;

/// Boxes more than this many times the median size get a separate subtree, so that they do not enlarge small boxes'
/// nodes.
const GIANT: f32 = 16.0;

/// Where a slot is in the tree, and the box within which it can move without being reinserted.
#[derive(Clone, Copy)]
struct Place {
    lane: Lane,
    limit: Extent,
}

#[derive(Clone, Default)]
pub(crate) struct RTree {
    pub(super) nodes: Vec<Node>,
    free: Vec<u32>,
    pub(super) root: Option<u32>,
    places: Vec<Place>,
    /// The number of insertions since the last build. Each makes the tree slightly slower to search.
    insertions: usize,
}

impl RTree {
    pub fn insertions(&self) -> usize {
        self.insertions
    }

    /// Rebuilds the tree from `entries`. The cost depends on the numbers of old and new entries, and not on the highest
    /// slot.
    pub fn build(&mut self, entries: &mut [Entry]) {
        for leaf in self.nodes.iter().filter(|node| node.is_leaf) {
            leaf.ids[..leaf.count as usize].iter().for_each(|&slot| self.places[slot as usize].lane = NONE);
        }
        self.nodes.clear();
        self.free.clear();
        self.insertions = 0;
        self.root = (!entries.is_empty()).then(|| self.build_by_size(entries).id);
    }

    fn build_by_size(&mut self, entries: &mut [Entry]) -> Entry {
        let size = |entry: &Entry| entry.half_size().max_element();
        let middle = entries.len() / 2;
        let median = size(entries.select_nth_unstable_by(middle, |a, b| size(a).total_cmp(&size(b))).1);
        let mut ordinary = middle + 1;
        for index in middle + 1..entries.len() {
            if size(&entries[index]) <= GIANT * median {
                entries.swap(ordinary, index);
                ordinary += 1;
            }
        }
        let (ordinary, giants) = entries.split_at_mut(ordinary);
        let subtree = self.build_by_place(ordinary);
        if giants.is_empty() {
            return subtree;
        }
        let children = [subtree, self.build_by_size(giants)];
        self.new_node(false, &children)
    }

    fn build_by_place(&mut self, entries: &mut [Entry]) -> Entry {
        if entries.len() <= FANOUT {
            return self.new_node(true, entries);
        }
        // Every child but the last is a full subtree.
        let (mut children, share) = (SmallVec::new(), FANOUT.pow((entries.len() - 1).ilog(FANOUT)));
        self.build_children(entries, share, &mut children);
        self.new_node(false, &children)
    }

    fn build_children(&mut self, entries: &mut [Entry], share: usize, children: &mut SmallVec<[Entry; FANOUT]>) {
        if entries.len() <= share {
            return children.push(self.build_by_place(entries));
        }
        let (low, high) = split(entries, entries.len().div_ceil(share) / 2 * share);
        self.build_children(low, share, children);
        self.build_children(high, share, children);
    }

    /// Creates a node, and returns the entry for its parent to store.
    fn new_node(&mut self, is_leaf: bool, entries: &[Entry]) -> Entry {
        let (min, max, ids, is_in, meets) = Default::default();
        let node = Node { min, max, ids, is_in, meets, parent: NONE, count: 0, is_leaf };
        let number = self.free.pop().unwrap_or(self.nodes.len() as u32);
        match self.nodes.get_mut(number as usize) {
            Some(free) => *free = node,
            None => self.nodes.push(node),
        }
        self.fill(number, entries)
    }

    /// Replaces a node's entries, and gives the entry for its parent.
    fn fill(&mut self, number: u32, entries: &[Entry]) -> Entry {
        let whole = entries.iter().copied().fold(Entry { id: number, ..Entry::EMPTY }, Entry::including);
        let node = &mut self.nodes[number as usize];
        node.count = entries.len() as u32;
        (0..FANOUT).for_each(|lane| node.put(lane, entries.get(lane).copied().unwrap_or(Entry::EMPTY)));
        let is_leaf = node.is_leaf;
        for (lane, entry) in (number * FANOUT as u32..).zip(entries) {
            let (id, margin) = (entry.id as usize, entry.half_size().max_element());
            if !is_leaf {
                self.nodes[id].parent = lane;
                continue;
            }
            if id >= self.places.len() {
                self.places.resize(id + 1, Place { lane: NONE, limit: Extent::EMPTY });
            }
            let limit = Extent { min: whole.extent.min - 2.0 * margin, max: whole.extent.max + 2.0 * margin };
            self.places[id] = Place { lane, limit };
        }
        whole
    }

    fn entries(&self, number: u32) -> SmallVec<[Entry; FANOUT + 1]> {
        let node = &self.nodes[number as usize];
        (0..node.count as usize).map(|lane| node.get(lane)).collect()
    }

    /// Prefetches the node that [`Self::set`] will change.
    pub fn prefetch_slot(&self, slot: u32) {
        if let Some(place) = self.places.get(slot as usize) {
            self.prefetch_node(place.lane / FANOUT as u32);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_node(&self, number: u32) {
        if let Some(node) = self.nodes.get(number as usize) {
            [&node.min, &node.max].into_iter().for_each(|line| prefetch(line, 0));
            [&node.ids, &node.meets].into_iter().for_each(|line| prefetch(line, 0));
        }
    }

    /// Inserts or moves a slot, or removes it if `entry` is `None`.
    pub fn set(&mut self, slot: u32, entry: Option<Entry>) {
        if let Some(&Place { lane, limit }) = self.places.get(slot as usize).filter(|place| place.lane != NONE) {
            match entry {
                Some(entry) if holds(limit, entry.extent) => return self.change(lane, entry),
                _ => self.places[slot as usize].lane = NONE,
            }
            self.remove(lane);
        }
        if let Some(entry) = entry {
            self.insert(entry);
        }
    }

    /// Overwrites a lane, and grows its ancestors to cover it.
    #[inline]
    fn change(&mut self, mut lane: Lane, mut entry: Entry) {
        loop {
            let node = &mut self.nodes[lane as usize / FANOUT];
            node.put(lane as usize % FANOUT, entry);
            lane = node.parent;
            let Some(above) = self.nodes.get(lane as usize / FANOUT).map(|it| it.get(lane as usize % FANOUT)) else {
                return;
            };
            let grown = above.including(entry);
            if holds(above.extent, entry.extent) && grown.layers == above.layers {
                return;
            }
            entry = grown;
        }
    }

    fn remove(&mut self, lane: Lane) {
        let number = lane / FANOUT as u32;
        let (mut entries, mut parent) = (self.entries(number), self.nodes[number as usize].parent);
        entries.swap_remove(lane as usize % FANOUT);
        let mut whole = self.fill(number, &entries);
        if entries.is_empty() {
            self.free.push(number);
            return if parent == NONE { self.root = None } else { self.remove(parent) };
        }
        // Shrink the ancestors, stopping at the first that does not change.
        while let Some(node) = self.nodes.get_mut(parent as usize / FANOUT) {
            let old = node.get(parent as usize % FANOUT);
            if holds(whole.extent, old.extent) && whole.layers == old.layers {
                return;
            }
            node.put(parent as usize % FANOUT, whole);
            let own = Entry { id: parent / FANOUT as u32, ..Entry::EMPTY };
            (whole, parent) = ((0..FANOUT).map(|lane| node.get(lane)).fold(own, Entry::including), node.parent);
        }
    }

    fn insert(&mut self, entry: Entry) {
        self.insertions += 1;
        let Some(mut number) = self.root else { return self.root = Some(self.new_node(true, &[entry]).id) };
        while let node = &self.nodes[number as usize]
            && !node.is_leaf
        {
            // Prefer the child that grows least, but favour a small child over a giant that already covers the entry.
            let size = |entry: Entry| entry.half_size().as_dvec2().element_sum();
            let cost = |child: Entry| size(child.including(entry)) - 0.75 * size(child);
            let children = (0..node.count as usize).map(|lane| (cost(node.get(lane)), node.ids[lane]));
            number = children.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(NONE, |(_, child)| child);
        }
        self.add(number, entry);
    }

    /// A node that is full is split, and its new half is added to its parent.
    fn add(&mut self, number: u32, entry: Entry) {
        let (mut entries, Node { parent, is_leaf, .. }) = (self.entries(number), &self.nodes[number as usize]);
        let (parent, is_leaf) = (*parent, *is_leaf);
        entries.push(entry);
        let (kept, moved) =
            if entries.len() > FANOUT { split(&mut entries, FANOUT / 2) } else { (&mut entries[..], &mut [][..]) };
        let whole = self.fill(number, kept);
        if parent != NONE {
            self.change(parent, whole);
        }
        if !moved.is_empty() {
            let sibling = self.new_node(is_leaf, moved);
            match parent {
                NONE => self.root = Some(self.new_node(false, &[whole, sibling]).id),
                _ => self.add(parent / FANOUT as u32, sibling),
            }
        }
    }
}

#[inline(always)]
fn holds(outer: Extent, inner: Extent) -> bool {
    (outer.min.cmple(inner.min) & outer.max.cmpge(inner.max)).all()
}

/// Partitions the entries into the first `count` and the rest, along the axis on which a sample of their centres is
/// widest.
fn split(entries: &mut [Entry], count: usize) -> (&mut [Entry], &mut [Entry]) {
    let spread = Extent::of(entries.iter().step_by(entries.len() / 32 + 1).map(|entry| entry.center().into()));
    let axis = (spread.max / 2.0 - spread.min / 2.0).max_position();
    // No split by place can part boxes that are piled on one spot, but their layers may.
    let (middle, first) = (entries[entries.len() / 2], entries[0]);
    let is_pile = (spread.max - spread.min).cmple(middle.half_size().min(first.half_size())).all();
    let by_layers = |a: &Entry, b: &Entry| if is_pile { a.layers.cmp(&b.layers) } else { Ordering::Equal };
    entries.select_nth_unstable_by(count, |a, b| by_layers(a, b).then(a.center()[axis].total_cmp(&b.center()[axis])));
    entries.split_at_mut(count)
}

//! An R-tree of boxes with layers: eight a node, all tested at once.
//!
//! It is built from the top down, by median splits. After that a box that moves a little is changed in place, and its
//! ancestors only grow; one that strays from its leaf is taken out and put in again. Each node has the union of its
//! boxes' layers, so a search never enters a crowd that it cannot meet.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;
use wide::{f32x8, u32x8};

use super::collider::Layers;
use crate::bits::ones;
use crate::polygon::Extent;
use crate::simd::{Kernel, Simd, dispatch, prefetch};

const FANOUT: usize = 8;
const NONE: u32 = u32::MAX;

/// A box this many times the size of the median gets a subtree apart, so that it enlarges no small box's ancestors.
const GIANT: f32 = 16.0;

/// A collider's slot, or else a node, with a box and layers that cover it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub extent: Extent,
    pub layers: Layers,
    pub id: u32,
}

impl Entry {
    const EMPTY: Self = Self { extent: Extent::EMPTY, layers: Layers { is_in: 0, meets: 0 }, id: NONE };

    fn including(self, other: Self) -> Self {
        let extent = Extent { min: self.extent.min.min(other.extent.min), max: self.extent.max.max(other.extent.max) };
        let layers =
            Layers { is_in: self.layers.is_in | other.layers.is_in, meets: self.layers.meets | other.layers.meets };
        Self { extent, layers, id: self.id }
    }

    /// Halved first, like the rest, so that the largest box does not overflow.
    fn center(&self) -> Vec2 {
        self.extent.min / 2.0 + self.extent.max / 2.0
    }

    fn half_size(&self) -> Vec2 {
        self.extent.max / 2.0 - self.extent.min / 2.0
    }
}

/// Lanes from `count` on are [`Entry::EMPTY`].
#[derive(Clone)]
#[repr(C, align(64))]
struct Node {
    min: [[f32; FANOUT]; 2],
    max: [[f32; FANOUT]; 2],
    ids: [u32; FANOUT],
    is_in: [u32; FANOUT],
    meets: [u32; FANOUT],
    parent: Lane,
    count: u32,
    is_leaf: bool,
}

/// A node's number times [`FANOUT`], plus a lane of it; [`NONE`] for no place.
type Lane = u32;

impl Node {
    fn get(&self, lane: usize) -> Entry {
        let corner = |corners: &[[f32; FANOUT]; 2]| Vec2::new(corners[0][lane], corners[1][lane]);
        let layers = Layers { is_in: self.is_in[lane], meets: self.meets[lane] };
        Entry { extent: Extent { min: corner(&self.min), max: corner(&self.max) }, layers, id: self.ids[lane] }
    }

    #[inline(always)]
    fn put(&mut self, lane: usize, Entry { extent: Extent { min, max }, layers, id }: Entry) {
        (self.min[0][lane], self.min[1][lane], self.max[0][lane], self.max[1][lane]) = (min.x, min.y, max.x, max.y);
        (self.is_in[lane], self.meets[lane], self.ids[lane]) = (layers.is_in, layers.meets, id);
    }

    /// The lanes whose layers meet `layers`; or, if that `is_in` none, those that are in one that it `meets`.
    #[inline(always)]
    fn in_layers(&self, layers: Layers) -> u64 {
        let none_of = |lanes: [u32; FANOUT], bits: u32| (u32x8::from(lanes) & u32x8::splat(bits)).simd_eq(u32x8::ZERO);
        let unmet = if layers.is_in == 0 { u32x8::ZERO } else { none_of(self.meets, layers.is_in) };
        u64::from(!(none_of(self.is_in, layers.meets) | unmet).to_bitmask() & 0xff)
    }

    #[inline(always)]
    fn meeting(&self, Extent { min, max }: Extent, layers: Layers) -> u64 {
        let along = |axis: usize| {
            f32x8::from(self.min[axis]).simd_le(f32x8::splat(max[axis]))
                & f32x8::from(self.max[axis]).simd_ge(f32x8::splat(min[axis]))
        };
        u64::from((along(0) & along(1)).to_bitmask()) & self.in_layers(layers)
    }
}

/// Where a slot is in the tree, and how far it may stray before it is put in again.
#[derive(Clone, Copy)]
struct Place {
    lane: Lane,
    limit: Extent,
}

#[derive(Clone, Default)]
pub(super) struct RTree {
    nodes: Vec<Node>,
    free: Vec<u32>,
    root: Option<u32>,
    places: Vec<Place>,
    /// Entries put in since it was built, each of which makes it a little worse.
    insertions: usize,
}

impl RTree {
    pub fn insertions(&self) -> usize {
        self.insertions
    }

    /// Replaces the tree. It costs the old entries and the new, and not the number of slots.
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

    /// Gives the entry for its parent.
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

    /// Starts to fetch what [`Self::set`] will change.
    pub fn prefetch_slot(&self, slot: u32) {
        if let Some(place) = self.places.get(slot as usize) {
            self.prefetch_node(place.lane / FANOUT as u32);
        }
    }

    #[inline(always)]
    fn prefetch_node(&self, number: u32) {
        if let Some(node) = self.nodes.get(number as usize) {
            [&node.min, &node.max].into_iter().for_each(|line| prefetch(line, 0));
            [&node.ids, &node.meets].into_iter().for_each(|line| prefetch(line, 0));
        }
    }

    /// Puts a slot in, moves it, or takes it out.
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
        // The ancestors shrink as far as that changes them.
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
            // Mostly the child that grows least, but a small one before a giant that already covers it.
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

    /// Overwrites `slots` with those whose boxes meet `extent`, and whose layers meet `layers`.
    pub fn find(&self, extent: Extent, layers: Layers, slots: &mut Vec<u32>) {
        slots.clear();
        slots.extend(self.root);
        // Breadth first, so that siblings are fetched together. Leaves wait at the front of the list.
        let (mut next, mut leaves) = (0, 0);
        while let Some(&number) = slots.get(next) {
            let node = &self.nodes[number as usize];
            if node.is_leaf {
                (slots[leaves], leaves) = (number, leaves + 1);
            } else {
                let known = slots.len();
                append(slots, node.meeting(extent, layers), |lane| node.ids[lane]);
                [known, slots.len() - 1]
                    .into_iter()
                    .filter_map(|it| slots.get(it))
                    .for_each(|&it| self.prefetch_node(it));
            }
            next += 1;
        }
        slots.truncate(leaves);
        for leaf in 0..leaves {
            let node = &self.nodes[slots[leaf] as usize];
            append(slots, node.meeting(extent, layers), |lane| node.ids[lane]);
        }
        slots.drain(..leaves);
    }

    /// [`Self::find`] for several entries at once, adding the ids of each two that meet to `pairs`.
    pub fn pairs_with(&self, entries: &[Entry], queue: &mut Vec<[u32; 2]>, pairs: &mut Vec<[u32; 2]>) {
        dispatch(PairsWith { tree: self, entries, queue, pairs });
    }

    /// Visits slots in about the order of their boxes' `rank`, which is infinite for a box to skip. `visit` gives the
    /// greatest rank that is still of use.
    pub fn search(
        &self,
        layers: Layers,
        mut limit: f64,
        rank: &dyn Fn([DVec2; 2]) -> f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        if let Some(root) = self.root {
            self.descend(root, layers, &mut limit, rank, visit);
        }
    }

    fn descend(
        &self,
        number: u32,
        layers: Layers,
        limit: &mut f64,
        rank: &dyn Fn([DVec2; 2]) -> f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        let node = &self.nodes[number as usize];
        let ranked = ones(node.in_layers(layers)).map(|lane| (rank(node.get(lane).extent.corners()), node.ids[lane]));
        let mut open: SmallVec<[_; FANOUT]> = ranked.filter(|&(rank, _)| rank <= *limit && rank.is_finite()).collect();
        open.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (own_rank, id) in open {
            match node.is_leaf {
                _ if own_rank > *limit => return,
                true => *limit = visit(id),
                false => self.descend(id, layers, limit, rank, visit),
            }
        }
    }
}

/// A kernel only for the best instructions.
struct PairsWith<'a> {
    tree: &'a RTree,
    entries: &'a [Entry],
    queue: &'a mut Vec<[u32; 2]>,
    pairs: &'a mut Vec<[u32; 2]>,
}

impl Kernel for PairsWith<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { tree, entries, queue, pairs } = self;
        let Some(root) = tree.root else { return };
        queue.clear();
        queue.extend((0..entries.len() as u32).map(|index| [index, root]));
        let mut next = 0;
        while let Some(&[index, number]) = queue.get(next) {
            if let Some(&[_, later]) = queue.get(next + 12) {
                tree.prefetch_node(later);
            }
            let (entry, node) = (&entries[index as usize], &tree.nodes[number as usize]);
            let (list, first) = if node.is_leaf { (&mut *pairs, entry.id) } else { (&mut *queue, index) };
            append(list, node.meeting(entry.extent, entry.layers), |lane| [first, node.ids[lane]]);
            next += 1;
        }
    }
}

/// Adds an item for each of `lanes`. Three are always written, since a loop over so few would be mispredicted.
#[inline(always)]
fn append<T>(list: &mut Vec<T>, mut lanes: u64, item: impl Fn(usize) -> T) {
    let mut length = list.len();
    loop {
        list.extend([(); 3].map(|()| {
            let lane = (lanes | 1 << FANOUT).trailing_zeros() as usize;
            (length, lanes) = (length + usize::from(lanes != 0), lanes & lanes.wrapping_sub(1));
            item(lane % FANOUT)
        }));
        if lanes == 0 {
            return list.truncate(length);
        }
    }
}

#[inline(always)]
fn holds(outer: Extent, inner: Extent) -> bool {
    (outer.min.cmple(inner.min) & outer.max.cmpge(inner.max)).all()
}

/// Parts them into the first `count` and the rest, along the axis on which a sample of their centres is more spread.
fn split(entries: &mut [Entry], count: usize) -> (&mut [Entry], &mut [Entry]) {
    let spread = Extent::of(entries.iter().step_by(entries.len() / 32 + 1).map(|entry| entry.center().into()));
    let axis = (spread.max / 2.0 - spread.min / 2.0).max_position();
    entries.select_nth_unstable_by(count, |a, b| a.center()[axis].total_cmp(&b.center()[axis]));
    entries.split_at_mut(count)
}

//! A dynamic R-tree of bounding boxes with collision layers, used by worlds and for long lists of obstacles. Each node
//! has up to eight children, which are tested at once with SIMD.
//!
//! It is built from the top down, by median splits. After that, a box that moves a little is updated in place, and its
//! ancestors only grow. A box that moves far from its leaf is removed and reinserted. Each node stores the union of the
//! layers below it, so a search skips subtrees that it cannot collide with.

use std::cmp::Ordering;

use glam::{DVec2, Vec2};
use smallvec::SmallVec;
use wide::{f32x8, u32x8};

use crate::bits::ones;
use crate::geom::Extent;
use crate::simd::{Copies, Kernel, Simd, dispatch, prefetch};

const FANOUT: usize = 8;
const NONE: u32 = u32::MAX;

/// Boxes more than this many times the median size get a separate subtree, so that they do not enlarge small boxes'
/// nodes.
const GIANT: f32 = 16.0;

/// The layers that something is in, and those that it meets, as sets of bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Layers {
    pub is_in: u32,
    pub meets: u32,
}

impl Layers {
    pub const ALL: Self = Self { is_in: u32::MAX, meets: u32::MAX };
    pub const NONE: Self = Self { is_in: 0, meets: 0 };

    /// Layers that meet whatever either of the two does.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { is_in: self.is_in | other.is_in, meets: self.meets | other.meets }
    }

    #[inline(always)]
    pub fn meet(self, other: Self) -> bool {
        (self.is_in & other.meets != 0) & (other.is_in & self.meets != 0)
    }
}

/// A child of a node, with a box and layers that cover it. In a leaf, `id` is a slot: the caller's number for a
/// collider or an obstacle. Otherwise it is a node's number.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub extent: Extent,
    pub layers: Layers,
    pub id: u32,
}

impl Entry {
    const EMPTY: Self = Self { extent: Extent::EMPTY, layers: Layers::NONE, id: NONE };

    fn including(self, other: Self) -> Self {
        let extent = Extent { min: self.extent.min.min(other.extent.min), max: self.extent.max.max(other.extent.max) };
        Self { extent, layers: self.layers.or(other.layers), id: self.id }
    }

    /// Halves before adding, as `half_size` does, so that the largest box does not overflow.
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

/// A position in the tree: a node's number times [`FANOUT`], plus a child's index. [`NONE`] means no position.
pub(crate) type Lane = u32;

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

    /// A bit for each child whose layers can collide with `layers`. If `layers.is_in` is zero, as it is for a query, a
    /// child only needs to be in one of `layers.meets`.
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

/// Where a slot is in the tree, and the box within which it can move without being reinserted.
#[derive(Clone, Copy)]
struct Place {
    lane: Lane,
    limit: Extent,
}

#[derive(Clone, Default)]
pub(crate) struct RTree {
    nodes: Vec<Node>,
    free: Vec<u32>,
    root: Option<u32>,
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
    fn prefetch_node(&self, number: u32) {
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

    /// Like [`Self::find`], for several entries at once. Adds `[entry's id, slot]` to `pairs` for each match.
    pub fn pairs_with(&self, entries: &[Entry], queue: &mut Vec<[u32; 2]>, pairs: &mut Vec<[u32; 2]>) {
        dispatch(PairsWith { tree: self, entries, queue, pairs });
    }

    /// Where [`Self::next_matching`] starts.
    pub fn first_lane(&self) -> Lane {
        self.root.map_or(NONE, |root| root * FANOUT as u32)
    }

    /// The next slot from `cursor` whose box passes `is_near`, which must also pass any box around one that does.
    /// Nodes know their parents, so the search needs no stack.
    pub fn next_matching(&self, cursor: &mut Lane, is_near: &dyn Fn(Extent) -> bool) -> Option<u32> {
        loop {
            let node = self.nodes.get(*cursor as usize / FANOUT)?;
            let entry = node.get(*cursor as usize % FANOUT);
            let passes = is_near(entry.extent);
            if passes && !node.is_leaf {
                *cursor = entry.id * FANOUT as u32;
                continue;
            }
            while let Some(node) = self.nodes.get(*cursor as usize / FANOUT) {
                if *cursor % FANOUT as u32 + 1 < node.count {
                    *cursor += 1;
                    break;
                }
                *cursor = node.parent;
            }
            if passes {
                return Some(entry.id);
            }
        }
    }

    /// Visits slots in roughly ascending order of their boxes' `rank`. A box with an infinite rank is skipped. `visit`
    /// returns the new `limit`, and boxes that rank above it are skipped too.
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
        let (mut ranks, mut open) = ([f64::INFINITY; FANOUT], 0);
        for lane in ones(node.in_layers(layers)) {
            ranks[lane] = rank(node.get(lane).extent.corners());
            open |= u64::from(ranks[lane] <= *limit && ranks[lane].is_finite()) << lane;
        }
        while let Some(lane) = ones(open).min_by(|&a, &b| ranks[a].total_cmp(&ranks[b])) {
            open &= !(1 << lane);
            match node.is_leaf {
                _ if ranks[lane] > *limit => return,
                true => *limit = visit(node.ids[lane]),
                false => self.descend(node.ids[lane], layers, limit, rank, visit),
            }
        }
    }
}

/// This is a kernel only so that it is compiled with the best available instruction set.
struct PairsWith<'a> {
    tree: &'a RTree,
    entries: &'a [Entry],
    queue: &'a mut Vec<[u32; 2]>,
    pairs: &'a mut Vec<[u32; 2]>,
}

impl Kernel for PairsWith<'_> {
    type Output = ();
    const COPIES: Copies = Copies::UpToAvx2;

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

/// Appends an item for each set bit of `lanes`. It writes three at a time and truncates afterwards, since the exit from
/// so short a loop would be mispredicted.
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

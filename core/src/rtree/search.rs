//! Searching the tree: by a box, along a path, and by any test or rank.

use glam::DVec2;
use smallvec::SmallVec;
use wide::f32x8;

use super::layers::Layers;
use super::node::{Entry, FANOUT, Lane, NONE};
use super::path::BoxPath;
use super::tree::RTree;
use crate::bits::ones;
use crate::geom::Extent;
use crate::simd::{Copies, Kernel, Simd, dispatch};

impl RTree {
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

    /// Adds to `slots` those whose boxes `path` reaches by the time `limit`. Returns a time before which it reaches no
    /// other.
    pub fn find_along(&self, path: &BoxPath, layers: Layers, limit: f64, slots: &mut Vec<u32>) -> f64 {
        let (mut next, mut stack) = (f32::INFINITY, SmallVec::<[u32; 64]>::from_iter(self.root));
        let limit = f32x8::splat((limit as f32).next_up());
        while let Some(number) = stack.pop() {
            let node = &self.nodes[number as usize];
            let (times, allowed) = (path.times_to(node), node.in_layers(layers));
            let is_reached = times.simd_le(limit);
            for lane in ones(u64::from(is_reached.to_bitmask()) & allowed) {
                if node.is_leaf { slots.push(node.ids[lane % FANOUT]) } else { stack.push(node.ids[lane % FANOUT]) }
            }
            let later = u64::from((!is_reached & times.simd_le(f32x8::ONE)).to_bitmask()) & allowed;
            next = ones(later).fold(next, |next, lane| next.min(times.as_array()[lane % FANOUT]));
        }
        next.into()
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

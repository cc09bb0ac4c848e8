//! A bounding volume hierarchy (BVH): a tree of boxes with eight children a node, all tested at once.

use glam::Vec2;
use wide::f32x8;

use crate::geom::Extent;

/// Up to eight boxes. Spare lanes repeat the last.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub min: [f32x8; 2],
    pub max: [f32x8; 2],
    /// The number of the first child: a leaf if `has_leaves`, and otherwise a node.
    pub first: usize,
    pub count: usize,
    pub has_leaves: bool,
}

impl Node {
    fn new(first: usize, count: usize, has_leaves: bool, extent: impl Fn(usize) -> Extent) -> Self {
        let extents: [Extent; 8] = std::array::from_fn(|lane| extent(first + lane.min(count - 1)));
        let lanes =
            |corner: fn(Extent) -> Vec2| [0, 1].map(|axis| f32x8::from(extents.map(|extent| corner(extent)[axis])));
        Self { min: lanes(|extent| extent.min), max: lanes(|extent| extent.max), first, count, has_leaves }
    }

    fn extent(&self) -> Extent {
        let min = self.min.map(|lanes| lanes.to_array().into_iter().fold(f32::MAX, f32::min));
        let max = self.max.map(|lanes| lanes.to_array().into_iter().fold(f32::MIN, f32::max));
        Extent { min: min.into(), max: max.into() }
    }

    /// One bit for each lane in which `test` holds, leaving out the spare lanes.
    #[inline(always)]
    pub fn lanes(&self, test: f32x8) -> u64 {
        u64::from(test.to_bitmask()) & ((1 << self.count) - 1)
    }

    #[inline(always)]
    pub fn meeting(&self, extent: Extent) -> f32x8 {
        let along = |axis: usize| {
            self.min[axis].simd_le(f32x8::splat(extent.max[axis]))
                & self.max[axis].simd_ge(f32x8::splat(extent.min[axis]))
        };
        along(0) & along(1)
    }
}

/// Guides a search: boxes are opened in order of increasing key, until the keys exceed the limit.
pub(super) trait Traversal {
    /// For each box, a lower bound on the key of anything inside it.
    fn keys(&self, node: &Node) -> f32x8;
    fn limit(&self) -> f32;
}

/// Groups its leaves in the order given, so neighbours in that order should be neighbours in space.
#[derive(Clone, Default)]
pub(super) struct Bvh {
    /// Children come before their parents.
    nodes: Vec<Node>,
}

impl Bvh {
    /// Fits the tree to `leaves` boxes. It allocates only if there are more than before.
    pub fn fit(&mut self, leaves: usize, extent: impl Fn(usize) -> Extent) {
        let levels = std::iter::successors(Some(leaves.div_ceil(8)), |&nodes| (nodes > 1).then(|| nodes.div_ceil(8)));
        self.nodes.clear();
        self.nodes.reserve_exact(levels.sum());
        self.nodes.extend((0..leaves).step_by(8).map(|first| Node::new(first, 8.min(leaves - first), true, &extent)));
        let mut level = 0..self.nodes.len();
        while level.len() > 1 {
            for first in level.clone().step_by(8) {
                let node = Node::new(first, 8.min(level.end - first), false, |child| self.nodes[child].extent());
                self.nodes.push(node);
            }
            level = level.end..self.nodes.len();
        }
    }

    #[inline(always)]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn extent(&self) -> Extent {
        self.nodes.last().map_or(Extent::EMPTY, Node::extent)
    }

    /// Calls `visit` with each leaf that `traversal` leads to.
    #[inline]
    pub fn search<G: Traversal>(&self, traversal: &mut G, mut visit: impl FnMut(&mut G, usize)) {
        if let Some(root) = self.nodes.last() {
            self.descend(root, traversal, &mut visit);
        }
    }

    fn descend<G: Traversal>(&self, node: &Node, traversal: &mut G, visit: &mut impl FnMut(&mut G, usize)) {
        let keys = traversal.keys(node);
        let mut open = node.lanes(keys.simd_le(f32x8::splat(traversal.limit())));
        while open != 0 {
            let lane = least_lane(keys, open);
            if node.has_leaves {
                visit(traversal, node.first + lane);
            } else {
                self.descend(&self.nodes[node.first + lane], traversal, visit);
            }
            open &= !(1 << lane) & node.lanes(keys.simd_le(f32x8::splat(traversal.limit())));
        }
    }
}

/// The lane among `open` with roughly the smallest key. Keys are not negative, so their bits sort in the same order.
#[inline(always)]
fn least_lane(keys: f32x8, open: u64) -> usize {
    let ranked =
        |lane: usize| keys.as_array()[lane].to_bits() & !7 | lane as u32 | ((open >> lane & 1) as u32).wrapping_sub(1);
    (0..8).map(ranked).fold(u32::MAX, u32::min) as usize & 7
}

/// Orders `items` so that each run of 8, 64, 512 and so on is compact in space.
fn order_by_place(items: &mut [usize], extent: &dyn Fn(usize) -> Extent) {
    if items.len() <= 8 {
        return;
    }
    let middle = |&item: &usize| extent(item).min / 2.0 + extent(item).max / 2.0;
    let spread = Extent::of(items.iter().map(|item| middle(item).into()));
    let (axis, half) = ((spread.max - spread.min).max_position(), items.len().next_power_of_two() / 2);
    // A stable sort, since the order settles ties between answers and must be the same everywhere.
    items.sort_by(|a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
    let (low, high) = items.split_at_mut(half);
    order_by_place(low, extent);
    order_by_place(high, extent);
}

/// A tree over things in a list, which stays in the caller's order.
#[derive(Clone, Default)]
pub(super) struct Index {
    tree: Bvh,
    order: Vec<usize>,
}

impl Index {
    pub fn new(count: usize, extent: impl Fn(usize) -> Extent) -> Self {
        let mut index = Self { tree: Bvh::default(), order: (0..count).collect() };
        order_by_place(&mut index.order, &extent);
        index.refit(extent);
        index
    }

    /// Updates the boxes without reordering the tree, which suits items that have moved together.
    pub fn refit(&mut self, extent: impl Fn(usize) -> Extent) {
        self.tree.fit(self.order.len(), |leaf| extent(self.order[leaf]));
    }

    pub fn extent(&self) -> Extent {
        self.tree.extent()
    }

    #[inline]
    pub fn search<G: Traversal>(&self, traversal: &mut G, mut visit: impl FnMut(&mut G, usize)) {
        self.tree.search(traversal, |traversal, leaf| visit(traversal, self.order[leaf]));
    }
}

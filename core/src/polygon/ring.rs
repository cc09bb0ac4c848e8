//! One closed chain of edges, with an index over them.

use glam::DVec2;
use wide::f32x8;

use super::block::Block;
use super::probe::Probe;
use super::segment::{Segment, precise};
use super::tree::{Extent, Node, Tree, round_down};
use crate::simd::ones;

/// Edges in a leaf of the tree.
const LEAF: usize = 8;

#[derive(Clone)]
pub(super) struct Ring {
    /// Closed: the last repeats the first.
    vertices: Vec<[f32; 2]>,
    /// The vertices as built, once the ring has been moved.
    unplaced: Vec<[f32; 2]>,
    pub blocks: Vec<Block>,
    /// Over runs of consecutive edges, so that each box holds one unbroken chain.
    tree: Tree,
    /// For each node, the y at which each child's chain starts, and ends.
    ends: Vec<[f32x8; 2]>,
    pub extent: Extent,
}

/// How a ray from a point toward +x meets a boundary.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossings {
    pub odd: bool,
    pub on_boundary: bool,
}

impl Ring {
    pub fn new(mut vertices: Vec<[f32; 2]>) -> Self {
        vertices.push(vertices[0]);
        let (unplaced, blocks, tree, ends) = Default::default();
        let mut ring = Self { vertices, unplaced, blocks, tree, ends, extent: Extent::EMPTY };
        ring.fit();
        ring
    }

    /// Moves each vertex to `to(where it was built)`.
    pub fn place(&mut self, to: impl Fn([f32; 2]) -> [f32; 2]) {
        if self.unplaced.is_empty() {
            self.unplaced.clone_from(&self.vertices);
        }
        self.vertices.iter_mut().zip(&self.unplaced).for_each(|(vertex, &built)| *vertex = to(built));
        self.fit();
    }

    fn fit(&mut self) {
        let (vertices, edges) = (&self.vertices, self.vertices.len() - 1);
        let chain = |first: usize, length: usize| &vertices[first..=edges.min(first + length)];
        self.blocks.clear();
        self.blocks.extend((0..edges).step_by(4).map(|first| Block::new(chain(first, 4))));
        self.tree.fit(edges.div_ceil(LEAF), |leaf| Extent::of(chain(leaf * LEAF, LEAF).iter().copied()));
        self.extent = self.tree.extent();
        self.ends.clear();
        for node in self.tree.nodes() {
            let end_of = |end: usize, lane: usize| match node.first + lane.min(node.count - 1) {
                leaf if node.has_leaves => vertices[edges.min((leaf + end) * LEAF)][1],
                child => self.ends[child][end].as_array()[7 * end],
            };
            let ends = [0, 1].map(|end| f32x8::from(std::array::from_fn::<f32, 8, _>(|lane| end_of(end, lane))));
            self.ends.push(ends);
        }
    }

    pub fn vertices(&self) -> &[[f32; 2]] {
        &self.vertices[..self.vertices.len() - 1]
    }

    pub fn edges(&self) -> impl Iterator<Item = [[f32; 2]; 2]> {
        self.vertices.windows(2).map(|ends| [ends[0], ends[1]])
    }

    /// Whether it turns only inward, and once round. Placing can round a slit shut, which adds a whole inward turn.
    pub fn is_convex(&self) -> bool {
        let corners = || self.edges().zip(self.vertices().iter().cycle().skip(2));
        corners().all(|([from, to], &next)| from != to && Segment::new(from, to).side(precise(next)) >= 0.0)
            && corners().filter(|&([from, to], &next)| from < to && next < to).count() == 1
    }

    #[inline]
    pub fn probe(&self, probe: &mut impl Probe) {
        self.tree.search(probe, |probe, leaf| {
            let first = leaf * LEAF;
            let edges = LEAF.min(self.vertices.len() - 1 - first);
            let blocks = &self.blocks[first / 4..][..edges.div_ceil(4)];
            let sifted =
                blocks.iter().rev().fold(0, |bits, block| bits << 4 | u64::from(probe.sift(block).to_bitmask()));
            for edge in ones(sifted & ((1 << edges) - 1)) {
                if probe.limit() >= 0.0 {
                    probe.visit(Segment::new(self.vertices[first + edge], self.vertices[first + edge + 1]));
                }
            }
        });
    }

    /// Adds this ring's crossings. Only boxes that hold the point are opened: a chain wholly to its right is
    /// crossed an odd number of times exactly when the chain's ends lie on opposite sides of the ray.
    #[inline]
    pub fn cross(&self, point: DVec2, crossings: &mut Crossings) {
        let below = round_down(point);
        self.cross_node(self.ends.len() - 1, point, Extent { min: below, max: below }, crossings);
    }

    fn cross_node(&self, index: usize, point: DVec2, spot: Extent, crossings: &mut Crossings) {
        let (node, [starts, ends]): (&Node, _) = (&self.tree.nodes()[index], self.ends[index]);
        let (x, y) = (f32x8::splat(spot.min.x), f32x8::splat(spot.min.y));
        crossings.odd ^=
            node.lanes(node.min[0].simd_gt(x) & (starts.simd_gt(y) ^ ends.simd_gt(y))).count_ones() % 2 == 1;
        for child in ones(node.lanes(node.meeting(spot))).map(|lane| node.first + lane) {
            if !node.has_leaves {
                self.cross_node(child, point, spot, crossings);
                continue;
            }
            let chain = &self.vertices[child * LEAF..self.vertices.len().min(child * LEAF + LEAF + 1)];
            let is_level = |ends: &[[f32; 2]]| {
                (ends[0][1].min(ends[1][1]) <= spot.min.y) & (ends[0][1].max(ends[1][1]) >= spot.min.y)
            };
            let level = chain.windows(2).rev().fold(0, |bits, ends| bits << 1 | u64::from(is_level(ends)));
            for edge in ones(level) {
                let segment = Segment::new(chain[edge], chain[edge + 1]);
                let (side, descends) = (segment.side(point), segment.end.y > point.y);
                crossings.odd ^= ((segment.start.y > point.y) != descends) & (side != 0.0) & ((side > 0.0) == descends);
                crossings.on_boundary |= side == 0.0 && segment.touches(Segment { start: point, end: point });
            }
        }
    }
}

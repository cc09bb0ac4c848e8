//! A polygon's outline or one of its holes: a closed chain of edges, with a bounding volume hierarchy over them.

use glam::DVec2;
use wide::f32x8;

use super::bvh::{Bvh, Node};
use super::edge_lanes::EdgeLanes;
use super::probe::Probe;
use crate::bits::ones;
use crate::geom::{Extent, Segment, precise, round_down};

/// Edges in a leaf of the tree.
const LEAF: usize = 8;

#[derive(Clone)]
pub(super) struct Ring {
    /// The last vertex repeats the first.
    vertices: Box<[[f32; 2]]>,
    /// The original vertices. Empty until the ring is first placed.
    unplaced: Box<[[f32; 2]]>,
    pub edge_lanes: Box<[EdgeLanes]>,
    /// `None` if the ring fits in one leaf, which saves memory: a traced mask can have millions of such rings.
    chains: Option<Box<Chains>>,
    pub extent: Extent,
}

/// A tree over runs of consecutive edges, so that each box holds one unbroken chain.
#[derive(Clone, Default)]
struct Chains {
    tree: Bvh,
    /// For each node, the y at which each child's chain starts, and ends.
    ends: Vec<[f32x8; 2]>,
}

impl Chains {
    fn fit(&mut self, vertices: &[[f32; 2]]) {
        let edges = vertices.len() - 1;
        self.tree.fit(edges.div_ceil(LEAF), |leaf| Extent::of(chain(vertices, leaf, LEAF).iter().copied()));
        self.ends.clear();
        self.ends.reserve_exact(self.tree.nodes().len());
        for node in self.tree.nodes() {
            let end_of = |end: usize, lane: usize| match node.first + lane.min(node.count - 1) {
                leaf if node.has_leaves => vertices[edges.min((leaf + end) * LEAF)][1],
                child => self.ends[child][end].as_array()[7 * end],
            };
            let ends = [0, 1].map(|end| f32x8::from(std::array::from_fn::<f32, 8, _>(|lane| end_of(end, lane))));
            self.ends.push(ends);
        }
    }
}

/// The vertices of run number `index`, when runs have `edges` edges. The last may have fewer.
#[inline(always)]
fn chain(vertices: &[[f32; 2]], index: usize, edges: usize) -> &[[f32; 2]] {
    &vertices[index * edges..vertices.len().min((index + 1) * edges + 1)]
}

/// How a ray from a point toward +x meets a boundary.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossings {
    pub odd: bool,
    pub on_boundary: bool,
}

impl Ring {
    pub fn new(open: &[[f32; 2]]) -> Self {
        let vertices: Box<[[f32; 2]]> = [open, &open[..1]].concat().into();
        let edge_lanes = (0..open.len().div_ceil(4)).map(|index| EdgeLanes::new(chain(&vertices, index, 4))).collect();
        let chains = (open.len() > LEAF).then(Box::default);
        let mut ring = Self { vertices, unplaced: Box::default(), edge_lanes, chains, extent: Extent::EMPTY };
        ring.fit_boxes();
        ring
    }

    /// Moves each vertex to `to(where it was built)`.
    pub fn place(&mut self, to: impl Fn([f32; 2]) -> [f32; 2]) {
        if self.unplaced.is_empty() {
            self.unplaced.clone_from(&self.vertices);
        }
        let built = std::mem::take(&mut self.unplaced);
        self.set_vertices(|index| to(built[index]));
        self.unplaced = built;
    }

    /// Sets each vertex to `to(index)`. The last index is the closing vertex, which must repeat the first.
    pub fn set_vertices(&mut self, to: impl Fn(usize) -> [f32; 2]) {
        self.vertices.iter_mut().enumerate().for_each(|(index, vertex)| *vertex = to(index));
        for (index, edges) in self.edge_lanes.iter_mut().enumerate() {
            *edges = EdgeLanes::new(chain(&self.vertices, index, 4));
        }
        self.fit_boxes();
    }

    fn fit_boxes(&mut self) {
        self.extent = match &mut self.chains {
            Some(chains) => {
                chains.fit(&self.vertices);
                chains.tree.extent()
            }
            None => Extent::of(self.vertices.iter().copied()),
        };
    }

    pub fn vertices(&self) -> &[[f32; 2]] {
        &self.vertices[..self.vertices.len() - 1]
    }

    /// The original vertices, before any call to `place`.
    pub fn built(&self) -> &[[f32; 2]] {
        self.unplaced.split_last().map_or(self.vertices(), |(_, open)| open)
    }

    pub fn edges(&self) -> impl Iterator<Item = [[f32; 2]; 2]> {
        self.vertices.windows(2).map(|ends| [ends[0], ends[1]])
    }

    /// Whether every corner turns inward, and the turns add up to one revolution. The second check is needed because
    /// rounding in `place` can close a narrow slit, which adds a whole inward revolution.
    pub fn is_convex(&self) -> bool {
        let corners = || self.edges().zip(self.vertices().iter().cycle().skip(2));
        corners().all(|([from, to], &next)| from != to && Segment::new(from, to).side(precise(next)) >= 0.0)
            && corners().filter(|&([from, to], &next)| from < to && next < to).count() == 1
    }

    #[inline]
    pub fn probe(&self, probe: &mut impl Probe) {
        match &self.chains {
            Some(chains) => chains.tree.search(probe, |probe, leaf| self.probe_leaf(leaf, probe)),
            None => self.probe_leaf(0, probe),
        }
    }

    #[inline(always)]
    fn probe_leaf(&self, leaf: usize, probe: &mut impl Probe) {
        let first = leaf * LEAF;
        let edges = LEAF.min(self.vertices.len() - 1 - first);
        let edge_lanes = &self.edge_lanes[first / 4..][..edges.div_ceil(4)];
        let sifted =
            edge_lanes.iter().rev().fold(0, |bits, edges| bits << 4 | u64::from(probe.sift(edges).to_bitmask()));
        for edge in ones(sifted & ((1 << edges) - 1)) {
            if probe.limit() >= 0.0 {
                probe.visit_in(&self.vertices, first + edge);
            }
        }
    }

    /// Adds this ring's crossings. Only boxes that hold the point are opened: a chain wholly to its right is
    /// crossed an odd number of times exactly when the chain's ends lie on opposite sides of the ray.
    #[inline]
    pub fn cross(&self, point: DVec2, crossings: &mut Crossings) {
        let below = round_down(point);
        let spot = Extent { min: below, max: below };
        match &self.chains {
            Some(chains) => self.cross_node(chains, chains.ends.len() - 1, point, spot, crossings),
            None if (self.extent.min.cmple(below) & self.extent.max.cmpge(below)).all() => {
                self.cross_leaf(0, point, below.y, crossings);
            }
            None => {}
        }
    }

    fn cross_node(&self, chains: &Chains, index: usize, point: DVec2, spot: Extent, crossings: &mut Crossings) {
        let (node, [starts, ends]): (&Node, _) = (&chains.tree.nodes()[index], chains.ends[index]);
        let (x, y) = (f32x8::splat(spot.min.x), f32x8::splat(spot.min.y));
        crossings.odd ^=
            node.lanes(node.min[0].simd_gt(x) & (starts.simd_gt(y) ^ ends.simd_gt(y))).count_ones() % 2 == 1;
        for child in ones(node.lanes(node.meeting(spot))).map(|lane| node.first + lane) {
            if node.has_leaves {
                self.cross_leaf(child, point, spot.min.y, crossings);
            } else {
                self.cross_node(chains, child, point, spot, crossings);
            }
        }
    }

    /// `y` is that of `point`, rounded down.
    #[inline(always)]
    fn cross_leaf(&self, leaf: usize, point: DVec2, y: f32, crossings: &mut Crossings) {
        let chain = chain(&self.vertices, leaf, LEAF);
        let is_level = |ends: &[[f32; 2]]| (ends[0][1].min(ends[1][1]) <= y) & (ends[0][1].max(ends[1][1]) >= y);
        let level = chain.windows(2).rev().fold(0, |bits, ends| bits << 1 | u64::from(is_level(ends)));
        for edge in ones(level) {
            let segment = Segment::new(chain[edge], chain[edge + 1]);
            let (side, descends) = (segment.side(point), segment.end.y > point.y);
            crossings.odd ^= ((segment.start.y > point.y) != descends) & (side != 0.0) & ((side > 0.0) == descends);
            crossings.on_boundary |= side == 0.0 && segment.touches(Segment { start: point, end: point });
        }
    }
}

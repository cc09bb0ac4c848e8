//! A node of the tree, whose children are tested at once.

use glam::Vec2;
use wide::f32x8;

use super::layers::Layers;
use crate::geom::Extent;

pub(super) const FANOUT: usize = 8;
pub(super) const NONE: u32 = u32::MAX;

/// A child of a node, with a box and layers that cover it. In a leaf, `id` is a slot: the caller's number for a
/// collider or an obstacle. Otherwise it is a node's number.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub extent: Extent,
    pub layers: Layers,
    pub id: u32,
}

impl Entry {
    pub(super) const EMPTY: Self = Self { extent: Extent::EMPTY, layers: Layers::NONE, id: NONE };

    pub(super) fn including(self, other: Self) -> Self {
        let extent = Extent { min: self.extent.min.min(other.extent.min), max: self.extent.max.max(other.extent.max) };
        Self { extent, layers: self.layers.or(other.layers), id: self.id }
    }

    /// Halves before adding, as `half_size` does, so that the largest box does not overflow.
    pub(super) fn center(&self) -> Vec2 {
        self.extent.min / 2.0 + self.extent.max / 2.0
    }

    pub(super) fn half_size(&self) -> Vec2 {
        self.extent.max / 2.0 - self.extent.min / 2.0
    }
}

/// Lanes from `count` on are [`Entry::EMPTY`].
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub min: [[f32; FANOUT]; 2],
    pub max: [[f32; FANOUT]; 2],
    pub ids: [u32; FANOUT],
    pub is_in: [u32; FANOUT],
    pub meets: [u32; FANOUT],
    pub parent: Lane,
    pub count: u32,
    pub is_leaf: bool,
}

/// A position in the tree: a node's number times [`FANOUT`], plus a child's index. [`NONE`] means no position.
pub(crate) type Lane = u32;

impl Node {
    pub(super) fn get(&self, lane: usize) -> Entry {
        let corner = |corners: &[[f32; FANOUT]; 2]| Vec2::new(corners[0][lane], corners[1][lane]);
        let layers = Layers { is_in: self.is_in[lane], meets: self.meets[lane] };
        Entry { extent: Extent { min: corner(&self.min), max: corner(&self.max) }, layers, id: self.ids[lane] }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, lane: usize, Entry { extent: Extent { min, max }, layers, id }: Entry) {
        (self.min[0][lane], self.min[1][lane], self.max[0][lane], self.max[1][lane]) = (min.x, min.y, max.x, max.y);
        (self.is_in[lane], self.meets[lane], self.ids[lane]) = (layers.is_in, layers.meets, id);
    }

    /// A bit for each child whose layers can collide with `layers`.
    #[inline(always)]
    pub(super) fn in_layers(&self, layers: Layers) -> u64 {
        layers.meet_lanes(self.is_in, self.meets)
    }

    #[inline(always)]
    pub(super) fn meeting(&self, Extent { min, max }: Extent, layers: Layers) -> u64 {
        let along = |axis: usize| {
            f32x8::from(self.min[axis]).simd_le(f32x8::splat(max[axis]))
                & f32x8::from(self.max[axis]).simd_ge(f32x8::splat(min[axis]))
        };
        u64::from((along(0) & along(1)).to_bitmask()) & self.in_layers(layers)
    }
}

//! A tree of boxes that each move in a straight line, for finding those that meet at some moment of a frame.
//!
//! A node has a box around its children at the start, and one at the end. In between, a blend of the two still holds
//! them. So a fleet that moves together costs no more than one at rest, however far it goes.

use glam::Vec4;
use wide::{f32x8, u32x8};

use crate::bits::ones;
use crate::geom::Extent;
use crate::rtree::Layers;
use crate::simd::{Copies, Kernel, Simd, dispatch};

const FANOUT: usize = 8;

/// Coordinates are clamped to this, so that their differences stay finite.
const FAR: f32 = f32::MAX / 8.0;

/// The lanes of `min` and `max` are x and y at the start, then x and y at the end.
#[derive(Clone, Copy)]
pub(super) struct MovingBox {
    min: Vec4,
    max: Vec4,
    pub layers: Layers,
    pub id: u32,
}

impl MovingBox {
    const EMPTY: Self = Self { min: Vec4::splat(FAR), max: Vec4::splat(-FAR), layers: Layers::NONE, id: 0 };

    #[inline]
    pub fn new(start: Extent, end: Extent, layers: Layers, id: u32) -> Self {
        let (min, max) = (Vec4::from((start.min, end.min)), Vec4::from((start.max, end.max)));
        let largest = min.abs().max(max.abs()).max_element();
        if largest >= FAR / 2.0 {
            return Self { min: Vec4::splat(-FAR), max: Vec4::splat(FAR), layers, id };
        }
        // The margin covers the rounding of the times in a search.
        let margin = largest * 16.0 * f32::EPSILON;
        Self { min: min - margin, max: max + margin, layers, id }
    }

    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by, ..self }
    }

    fn including(self, other: &Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            layers: self.layers.or(other.layers),
            ..self
        }
    }
}

#[derive(Default)]
struct Node {
    min: [[f32; FANOUT]; 4],
    max: [[f32; FANOUT]; 4],
    is_in: [u32; FANOUT],
    meets: [u32; FANOUT],
    ids: [u32; FANOUT],
    is_leaf: bool,
}

impl Node {
    /// A bit for each child that can collide with `other`, and meets it at some time.
    #[inline(always)]
    fn meeting(&self, other: &MovingBox) -> u64 {
        // Each side's overlap changes steadily, so each rules out the times before some moment, or those after one.
        let (mut first, mut last, mut is_apart) = ([0.0_f32; FANOUT], [1.0_f32; FANOUT], [0_u32; FANOUT]);
        let (min, max) = (other.min.to_array(), other.max.to_array());
        for axis in 0..2 {
            for lane in 0..FANOUT {
                let ahead = [self.max[axis][lane] - min[axis], self.max[axis + 2][lane] - min[axis + 2]];
                let behind = [max[axis] - self.min[axis][lane], max[axis + 2] - self.min[axis + 2][lane]];
                for [start, end] in [ahead, behind] {
                    let time = start / (start - end);
                    first[lane] = if (start < 0.0) & (time > first[lane]) { time } else { first[lane] };
                    last[lane] = if (end < 0.0) & (time < last[lane]) { time } else { last[lane] };
                    is_apart[lane] |= u32::from((start < 0.0) & (end < 0.0));
                }
            }
        }
        let may_meet = u32x8::from(is_apart).simd_eq(u32x8::ZERO).to_bitmask();
        u64::from(may_meet & f32x8::from(first).simd_le(f32x8::from(last)).to_bitmask())
            & other.layers.meet_lanes(self.is_in, self.meets)
    }
}

/// The root is the last node.
#[derive(Default)]
pub(super) struct MovingTree {
    nodes: Vec<Node>,
}

impl MovingTree {
    /// Rebuilds it from `boxes`, which it reorders.
    pub fn build(&mut self, boxes: &mut [MovingBox]) {
        self.nodes.clear();
        self.add_subtree(boxes);
    }

    fn add_subtree(&mut self, boxes: &mut [MovingBox]) -> MovingBox {
        let (mut children, mut count, is_leaf) = ([MovingBox::EMPTY; FANOUT], 0, boxes.len() <= FANOUT);
        if is_leaf {
            children[..boxes.len()].copy_from_slice(boxes);
        } else {
            let share = FANOUT.pow((boxes.len() - 1).ilog(FANOUT));
            for_each_share(boxes, share, &mut |part| (children[count], count) = (self.add_subtree(part), count + 1));
        }
        let mut node = Node { is_leaf, ..Node::default() };
        for (lane, child) in children.iter().enumerate() {
            (0..4).for_each(|axis| (node.min[axis][lane], node.max[axis][lane]) = (child.min[axis], child.max[axis]));
            (node.is_in[lane], node.meets[lane], node.ids[lane]) = (child.layers.is_in, child.layers.meets, child.id);
        }
        self.nodes.push(node);
        children.iter().fold(MovingBox { id: self.nodes.len() as u32 - 1, ..MovingBox::EMPTY }, MovingBox::including)
    }

    /// Adds the ids of `other` and of each box that it meets to `pairs`. `stack` is scratch memory.
    pub fn pairs_with(&self, other: &MovingBox, stack: &mut Vec<u32>, pairs: &mut Vec<[u32; 2]>) {
        dispatch(&mut Search { nodes: &self.nodes, other, stack, pairs });
    }
}

/// Divides `boxes` into parts of `share`, along whichever coordinate of their starts and ends is most spread out.
fn for_each_share(boxes: &mut [MovingBox], share: usize, visit: &mut dyn FnMut(&mut [MovingBox])) {
    if boxes.len() <= share {
        return visit(boxes);
    }
    let centers = boxes.iter().step_by(boxes.len() / 32 + 1).map(|it| it.min + it.max);
    let [least, most] = centers.fold([Vec4::MAX, Vec4::MIN], |[least, most], it| [least.min(it), most.max(it)]);
    let (axis, count) = ((most - least).max_position(), boxes.len().div_ceil(share) / 2 * share);
    boxes.select_nth_unstable_by(count, |a, b| (a.min[axis] + a.max[axis]).total_cmp(&(b.min[axis] + b.max[axis])));
    let (low, high) = boxes.split_at_mut(count);
    for_each_share(low, share, visit);
    for_each_share(high, share, visit);
}

struct Search<'a> {
    nodes: &'a [Node],
    other: &'a MovingBox,
    stack: &'a mut Vec<u32>,
    pairs: &'a mut Vec<[u32; 2]>,
}

impl Kernel for &mut Search<'_> {
    type Output = ();
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) {
        let mut next = self.nodes.last();
        while let Some(node) = next {
            for lane in ones(node.meeting(self.other)) {
                let id = node.ids[lane % FANOUT];
                if node.is_leaf { self.pairs.push([self.other.id, id]) } else { self.stack.push(id) }
            }
            next = self.stack.pop().map(|number| &self.nodes[number as usize]);
        }
    }
}

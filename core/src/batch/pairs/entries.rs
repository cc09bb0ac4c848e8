//! Sorted boxes, stored as one array per side so that they load straight into SIMD vectors.

use super::layout::{Corners, Layout};
use crate::simd::{Ints, MAX_LANES, prefetch};

/// The number of neighbours that a vector of boxes is tested against at once: as many as fit their results in a word.
pub(super) const STEPS: usize = 64 / MAX_LANES;

/// Padding after the last entry, so that a sweep's vector loads can run past the end.
const OVERHANG: usize = MAX_LANES + STEPS;

/// Each entry is a box in a band.
#[derive(Default)]
pub(super) struct Entries {
    /// The index of each entry's item.
    indices: Vec<u32>,
    /// Left, right, top and bottom.
    sides: [Vec<u32>; 4],
}

impl Entries {
    pub fn len(&self) -> usize {
        self.indices.len() - OVERHANG
    }

    /// Makes room for `length` new entries.
    #[inline(always)]
    pub fn reset(&mut self, length: usize) -> EntriesMut<'_> {
        let sides = self.sides.each_mut().map(|side| resized(side, length + OVERHANG));
        EntriesMut { indices: resized(&mut self.indices, length + OVERHANG), sides }.take(length)
    }

    /// All the entries, including the padding.
    #[inline(always)]
    pub fn view(&self) -> EntriesRef<'_> {
        let [left, right, top, bottom] = &self.sides;
        EntriesRef { sides: [left, right, top, bottom], indices: &self.indices }.part(0, self.indices.len())
    }
}

/// Resizes a buffer without clearing it. When it has to grow, it reserves an eighth extra, where `Vec` would double.
pub(super) fn resized<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if length > buffer.capacity() {
        *buffer = Vec::new();
        buffer.reserve_exact(length + length / 8);
    }
    buffer.resize(length, T::default());
    buffer
}

/// The part of each array that some consecutive bands take.
pub(super) struct EntriesMut<'a> {
    indices: &'a mut [u32],
    sides: [&'a mut [u32]; 4],
}

impl EntriesMut<'_> {
    /// Splits off the first `length` entries, and returns them.
    #[inline(always)]
    pub fn take(&mut self, length: usize) -> Self {
        let [left, right, top, bottom] = &mut self.sides;
        let sides = [take(left, length), take(right, length), take(top, length), take(bottom, length)];
        Self { indices: take(&mut self.indices, length), sides }
    }

    #[inline(always)]
    pub fn put(&mut self, place: usize, Corners { left, right, top, bottom }: Corners, index: u32) {
        let [lefts, rights, tops, bottoms] = &mut self.sides;
        (self.indices[place], lefts[place], rights[place], tops[place], bottoms[place]) =
            (index, left, right, top, bottom);
    }

    /// Stores only the index. Call [`Self::fetch`] afterwards. The two are faster than [`Self::put`] when the boxes are
    /// in the cache.
    #[inline(always)]
    pub fn put_index(&mut self, place: usize, index: u32) {
        self.indices[place] = index;
    }

    /// Fills in the box of each index.
    #[inline(always)]
    pub fn fetch(self, boxes: &[Corners]) {
        let [lefts, rights, tops, bottoms] = self.sides.map(|side| &mut side[..self.indices.len()]);
        for (place, &index) in self.indices.iter().enumerate() {
            let Corners { left, right, top, bottom } = boxes[index as usize];
            (lefts[place], rights[place], tops[place], bottoms[place]) = (left, right, top, bottom);
        }
    }

    /// Entries are written out of order, which the hardware prefetcher cannot predict.
    #[inline(always)]
    pub fn prefetch(&self) {
        for place in (0..self.indices.len()).step_by(16) {
            self.sides.iter().chain([&self.indices]).for_each(|values| prefetch(values, place));
        }
    }
}

#[inline(always)]
pub(super) fn take<'a, T>(items: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    let taken;
    (taken, *items) = std::mem::take(items).split_at_mut(length);
    taken
}

/// Some of a list's entries. The slices are of one length, so that one bounds check serves them all.
#[derive(Clone, Copy)]
pub(super) struct EntriesRef<'a> {
    pub sides: [&'a [u32]; 4],
    pub indices: &'a [u32],
}

impl<'a> EntriesRef<'a> {
    #[inline(always)]
    pub fn part(self, first: usize, length: usize) -> Self {
        let ([left, right, top, bottom], part) = (self.sides, |values: &'a [u32]| &values[first..first + length]);
        Self { sides: [part(left), part(right), part(top), part(bottom)], indices: part(self.indices) }
    }

    #[inline(always)]
    pub fn boxes<I: Ints>(self, first: usize) -> Boxes<I> {
        let [left, right, top, bottom] = self.part(first, I::LANES).sides;
        Boxes { left: I::load(left), right: I::load(right), top: I::load(top), bottom: I::load(bottom) }
    }

    #[inline(always)]
    pub fn copies<I: Ints>(self, entry: usize) -> Boxes<I> {
        let [left, right, top, bottom] = self.part(entry, 1).sides;
        Boxes { left: I::splat(left[0]), right: I::splat(right[0]), top: I::splat(top[0]), bottom: I::splat(bottom[0]) }
    }
}

/// One box per SIMD lane.
#[derive(Clone, Copy)]
pub(super) struct Boxes<I> {
    pub left: I,
    right: I,
    top: I,
    bottom: I,
}

impl<I: Ints> Boxes<I> {
    /// The lanes in which the boxes are apart.
    #[inline(always)]
    pub fn miss(self, other: Self) -> u64 {
        (self.right.less_than(other.left) | other.right.less_than(self.left))
            | (self.bottom.less_than(other.top) | other.bottom.less_than(self.top))
    }

    /// The lanes in which `later` starts to the right of this box, so that no later box in the band can overlap it.
    #[inline(always)]
    pub fn are_passed_by(self, later: Self, layout: Layout) -> u64 {
        self.right.less_than(layout.columns(later.left))
    }
}

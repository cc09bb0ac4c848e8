//! Sorting a big world in two steps, each of which stays in the cache: into bands, and then each band by column.

use std::ops::Range;

use super::entries::{Room, resized, take};
use super::layout::{Corners, Layout, Survey};
use super::sort;
use super::sort::{Counts, sizes_to_starts, take_place};
use crate::batch::threads;
use crate::simd::prefetch;

/// The column of a box's left side, and its place among those dealt to its band.
pub(super) type Key = [u32; 2];

/// One run of boxes, dealt by one thread.
#[derive(Default)]
pub(super) struct Hand {
    pub survey: Option<Survey>,
    /// Where each band ends in `dealt`.
    pub ends: Vec<usize>,
    /// Whole boxes, with their items' indices: fetching them later would miss the cache for each.
    dealt: Vec<(Corners, u32)>,
}

impl Hand {
    fn band(&self, band: usize) -> &[(Corners, u32)] {
        &self.dealt[band.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[band]]
    }

    pub fn deal(&mut self, boxes: &[Corners], first: usize, layout: Layout) {
        self.ends.clear();
        self.ends.resize(layout.count as usize, 0);
        let ends = &mut self.ends[..];
        boxes.iter().for_each(|&corners| layout.for_each_band(corners, |band| ends[band] += 1));
        let dealt = resized(&mut self.dealt, sizes_to_starts(ends));
        for (index, &corners) in (first..).zip(boxes) {
            layout.for_each_band(corners, |band| {
                let place = take_place(&mut ends[band]);
                dealt[place] = (corners, index as u32);
                // There are too many bands for the CPU to see that each is written in order.
                prefetch(dealt, place + 6);
            });
        }
    }
}

/// Sorts each band by column, from all the hands.
pub(super) struct Filler<'a> {
    pub layout: Layout,
    pub hands: &'a [Hand],
    pub starts: &'a [usize],
    /// Entries that are not worth splitting between threads.
    pub grain: usize,
}

impl Filler<'_> {
    pub fn fill(&self, bands: Range<usize>, mut entries: Room, mut keys: [&mut [Key]; 2]) {
        let (first, length) = (self.starts[bands.start], self.starts[bands.end] - self.starts[bands.start]);
        if bands.len() > 1 && length > self.grain {
            // Rounded up, so that the empty bands before an entry go all at once and the depth is logarithmic.
            let half = first + length.div_ceil(2);
            let middle =
                bands.start + 1 + self.starts[bands.start + 1..bands.end - 1].partition_point(|&start| start < half);
            let length = self.starts[middle] - first;
            let (low, low_keys) = (entries.take(length), keys.each_mut().map(|keys| take(keys, length)));
            return threads::both(
                || self.fill(bands.start..middle, low, low_keys),
                || self.fill(middle..bands.end, entries, keys),
            );
        }
        self.fill_here(bands, entries, keys);
    }

    /// Apart from [`Self::fill`], so that the counts are not on the stack at every level of it.
    #[inline(never)]
    fn fill_here(&self, bands: Range<usize>, mut entries: Room, mut keys: [&mut [Key]; 2]) {
        let mut counts: Counts = [0; _];
        for band in bands.filter(|&band| self.starts[band] < self.starts[band + 1]) {
            let length = self.starts[band + 1] - self.starts[band];
            self.fill_band(band, entries.take(length), keys.each_mut().map(|keys| &mut keys[..length]), &mut counts);
        }
    }

    #[inline(always)]
    fn fill_band(&self, band: usize, mut entries: Room, [keys, spare]: [&mut [Key]; 2], counts: &mut Counts) {
        let (dealt, layout) = (self.hands.iter().map(|hand| hand.band(band)), self.layout);
        entries.prefetch();
        if layout.column_count() <= 1 << sort::digit_bits(keys.len()) {
            return sort::pass(
                &mut counts[..layout.column_count() as usize],
                dealt,
                |&(corners, _)| layout.column_of(corners),
                |place, &(corners, index)| entries.put(place, corners, index),
            );
        }
        // The band is sparse, and takes several passes, which move only keys.
        (dealt.clone().flatten().enumerate())
            .for_each(|(number, &(corners, _))| keys[number] = [layout.column_of(corners), number as u32]);
        let range =
            keys.iter().fold([u32::MAX, 0], |[least, most], &[column, _]| [least.min(column), most.max(column)]);
        sort::by_first(keys, spare, range, counts);
        keys.iter().enumerate().for_each(|(place, &[_, number])| spare[number as usize][0] = place as u32);
        (dealt.flatten().enumerate())
            .for_each(|(number, &(corners, index))| entries.put(spare[number][0] as usize, corners, index));
    }
}

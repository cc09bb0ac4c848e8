//! Sorting a big world in two steps, each of which stays in the cache: a bucket sort into bands, and then a radix
//! sort of each band by column.

use std::ops::Range;

use super::entries::{EntriesMut, resized, take};
use super::layout::{Corners, Layout, Statistics};
use super::radix_sort;
use super::radix_sort::{Counts, sizes_to_starts, take_place};
use crate::batch::threads;
use crate::simd::prefetch;

/// The column of a box's left side, and the box's index within its band's bucket.
pub(super) type Key = [u32; 2];

/// One chunk of the boxes, bucketed by one thread.
#[derive(Default)]
pub(super) struct Partition {
    pub statistics: Option<Statistics>,
    /// Where each band ends in `bucketed`.
    pub ends: Vec<usize>,
    /// Copies of the boxes, with their items' indices. Fetching them by index later would miss the cache every time.
    bucketed: Vec<(Corners, u32)>,
}

impl Partition {
    fn band(&self, band: usize) -> &[(Corners, u32)] {
        &self.bucketed[band.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[band]]
    }

    pub fn distribute(&mut self, boxes: &[Corners], first: usize, layout: Layout) {
        self.ends.clear();
        self.ends.resize(layout.count as usize, 0);
        let ends = &mut self.ends[..];
        boxes.iter().for_each(|&corners| layout.for_each_band(corners, |band| ends[band] += 1));
        let bucketed = resized(&mut self.bucketed, sizes_to_starts(ends));
        for (index, &corners) in (first..).zip(boxes) {
            layout.for_each_band(corners, |band| {
                let place = take_place(&mut ends[band]);
                bucketed[place] = (corners, index as u32);
                // There are too many bands for the hardware prefetcher to notice that each is written in order.
                prefetch(bucketed, place + 6);
            });
        }
    }
}

/// Sorts each band by column, from all the partitions.
pub(super) struct BandSorter<'a> {
    pub layout: Layout,
    pub partitions: &'a [Partition],
    pub starts: &'a [usize],
    /// Work on this many entries or fewer is not worth splitting between threads.
    pub grain: usize,
}

impl BandSorter<'_> {
    pub fn fill(&self, bands: Range<usize>, mut entries: EntriesMut, mut keys: [&mut [Key]; 2]) {
        let (first, length) = (self.starts[bands.start], self.starts[bands.end] - self.starts[bands.start]);
        if bands.len() > 1 && length > self.grain {
            // Round up, so that a run of empty bands is split off in one step and the recursion depth is logarithmic.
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

    /// Kept separate from [`Self::fill`], so that the counts are not on the stack at every level of its recursion.
    #[inline(never)]
    fn fill_here(&self, bands: Range<usize>, mut entries: EntriesMut, mut keys: [&mut [Key]; 2]) {
        let mut counts: Counts = [0; _];
        for band in bands.filter(|&band| self.starts[band] < self.starts[band + 1]) {
            let length = self.starts[band + 1] - self.starts[band];
            self.fill_band(band, entries.take(length), keys.each_mut().map(|keys| &mut keys[..length]), &mut counts);
        }
    }

    #[inline(always)]
    fn fill_band(&self, band: usize, mut entries: EntriesMut, [keys, spare]: [&mut [Key]; 2], counts: &mut Counts) {
        let (bucketed, layout) = (self.partitions.iter().map(|partition| partition.band(band)), self.layout);
        entries.prefetch();
        if layout.column_count() <= 1 << radix_sort::digit_bits(keys.len()) {
            return radix_sort::pass(
                &mut counts[..layout.column_count() as usize],
                bucketed,
                |&(corners, _)| layout.column_of(corners),
                |place, &(corners, index)| entries.put(place, corners, index),
            );
        }
        // The band is sparse, so the sort takes several passes. These move only the keys, not the boxes.
        (bucketed.clone().flatten().enumerate())
            .for_each(|(number, &(corners, _))| keys[number] = [layout.column_of(corners), number as u32]);
        let range =
            keys.iter().fold([u32::MAX, 0], |[least, most], &[column, _]| [least.min(column), most.max(column)]);
        radix_sort::by_first(keys, spare, range, counts);
        keys.iter().enumerate().for_each(|(place, &[_, number])| spare[number as usize][0] = place as u32);
        (bucketed.flatten().enumerate())
            .for_each(|(number, &(corners, index))| entries.put(spare[number][0] as usize, corners, index));
    }
}

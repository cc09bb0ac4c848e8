//! One list's boxes, bucketed into bands and sorted by the columns of their left sides.

use std::iter::successors;

use super::bucket_sort::{BandSorter, Key, Partition};
use super::entries::{Entries, resized};
use super::layout::{Corners, Layout, Statistics};
use super::radix_sort;
use super::radix_sort::{sizes_to_starts, take_place};
use crate::batch::list::List;
use crate::batch::threads;
use crate::geom::Bounds;
use crate::simd::{Copies, Kernel, Simd, dispatch};

/// Each partition has a counter for every band, so more would cost more memory than they save time.
const MAX_PARTITIONS: usize = 16;

#[derive(Default)]
pub(super) struct Bands {
    boxes: Vec<Corners>,
    /// One for each thread's chunk of `boxes`. Any beyond `partition_count` are left over from an earlier frame.
    partitions: Vec<Partition>,
    partition_count: usize,
    /// The number of boxes in each partition.
    run: usize,
    /// Where each band's entries start, and where the last ends.
    pub starts: Vec<usize>,
    pub entries: Entries,
    /// Space for sorting.
    keys: [Vec<Key>; 2],
    cells: Vec<usize>,
}

impl Bands {
    pub fn measure(&mut self, list: &dyn List, threads: usize) {
        let count = list.len();
        self.run = count.div_ceil(threads.min(MAX_PARTITIONS)).max(1);
        let run = self.run;
        self.partition_count = count.div_ceil(run);
        self.partitions.resize_with(self.partitions.len().max(self.partition_count), Partition::default);
        threads::for_each_run_with(
            resized(&mut self.boxes, count),
            run,
            &mut self.partitions[..self.partition_count],
            |first, boxes, partition| {
                partition.statistics = Some(dispatch(Measure { first, boxes, list }));
            },
        );
    }

    pub fn statistics(&self) -> Statistics {
        self.partitions[..self.partition_count]
            .iter()
            .filter_map(|partition| partition.statistics)
            .fold(Statistics::NOTHING, Statistics::and)
    }

    /// One for each item of the list.
    pub fn boxes(&self) -> &[Corners] {
        &self.boxes
    }

    pub fn sort(&mut self, layout: Layout, threads: usize) {
        self.starts.clear();
        self.starts.push(0);
        let is_few = |&cells: &u64| threads == 1 && cells <= 1 << radix_sort::digit_bits(self.boxes.len());
        if let Some(cells) = layout.cell_count().filter(is_few) {
            return self.sort_at_once(layout, cells as usize);
        }
        let (partitions, run) = (&mut self.partitions[..self.partition_count], self.run);
        threads::for_each_run_with(&mut self.boxes, run, partitions, |first, boxes, partition| {
            partition.distribute(boxes, first, layout)
        });
        self.starts.extend(
            (0..layout.count as usize)
                .map(|band| partitions.iter().map(|partition| partition.ends[band]).sum::<usize>()),
        );
        let length = self.starts[layout.count as usize];
        let grain = if threads > 1 { length.div_ceil(8 * threads) } else { length };
        BandSorter { layout, partitions, starts: &self.starts, grain }.fill(
            0..layout.count as usize,
            self.entries.reset(length),
            self.keys.each_mut().map(|keys| resized(keys, length)),
        );
    }

    /// A small world has few enough cells to sort by band and column in one pass, with no buckets.
    #[inline(never)]
    fn sort_at_once(&mut self, layout: Layout, cells: usize) {
        let (boxes, columns) = (&self.boxes[..], layout.column_count() as usize);
        let (counts, spans) = (resized(&mut self.cells, cells), resized(&mut self.keys[0], boxes.len()));
        dispatch(FindCells { layout, boxes, spans });
        let cells_of = |[first, last]: [u32; 2]| {
            successors(Some(first as usize), move |cell| Some(cell + columns))
                .take_while(move |&cell| cell <= last as usize)
        };
        counts.fill(0);
        for &span in &*spans {
            cells_of(span).for_each(|cell| counts[cell] += 1);
        }
        let length = sizes_to_starts(counts);
        let mut entries = self.entries.reset(length);
        for (index, &span) in spans.iter().enumerate() {
            cells_of(span).for_each(|cell| entries.put_index(take_place(&mut counts[cell]), index as u32));
        }
        entries.fetch(boxes);
        self.starts.extend(counts.iter().skip(columns - 1).step_by(columns));
    }

    /// Estimates how many box tests a sweep against `other` will make, by sampling one entry of each band.
    pub fn sampled_tests(&self, other: &Self) -> u64 {
        let ([lefts, rights, ..], [their_lefts, ..]) = (self.entries.view().sides, other.entries.view().sides);
        let in_band = |(own, theirs): (&[usize], &[usize])| {
            let (middle, theirs) = (own[0].midpoint(own[1]), &their_lefts[theirs[0]..theirs[1]]);
            let reached = theirs.partition_point(|&left| left <= rights[middle]);
            (own[1] - own[0]) as u64
                * reached.saturating_sub(theirs.partition_point(|&left| left < lefts[middle])) as u64
        };
        self.starts.windows(2).zip(other.starts.windows(2)).map(in_band).sum()
    }
}

/// The number of boxes requested from the caller's list at a time.
const MEASURED: usize = 64;

/// This is a kernel only so that the compiler can use the CPU's best scalar instructions.
struct Measure<'a> {
    first: usize,
    boxes: &'a mut [Corners],
    list: &'a dyn List,
}

impl Kernel for Measure<'_> {
    type Output = Statistics;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> Statistics {
        let (mut statistics, mut measured) = (Statistics::NOTHING, [Bounds::EMPTY; MEASURED]);
        for (number, boxes) in self.boxes.chunks_mut(MEASURED).enumerate() {
            self.list.measure(self.first + number * MEASURED, &mut measured[..boxes.len()]);
            for (corners, &bounds) in boxes.iter_mut().zip(&measured) {
                if bounds.height() <= 0 || bounds.width() <= 0 {
                    *corners = Corners::EMPTY;
                } else {
                    *corners = Corners::of(bounds);
                    statistics = statistics.and(Statistics::of(*corners, bounds.height() as u64));
                }
            }
        }
        statistics
    }
}

/// This is a kernel only so that the compiler can use the widest vectors.
struct FindCells<'a> {
    layout: Layout,
    boxes: &'a [Corners],
    spans: &'a mut [[u32; 2]],
}

impl Kernel for FindCells<'_> {
    type Output = ();
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) {
        for (span, &corners) in self.spans.iter_mut().zip(self.boxes) {
            *span = self.layout.cells_of(corners);
        }
    }
}

//! One list's boxes, dealt into bands and sorted by the columns of their left sides.

use std::ops::Range;

use super::List;
use super::layout::{Corners, Layout, Survey};
use super::sort::{self, Counts, sizes_to_starts, take_place};
use crate::batch::threads;
use crate::shape::Sealed;
use crate::simd::{Kernel, Simd, dispatch, prefetch};

/// Entries after the last, for a vector to hang over.
const OVERHANG: usize = 20;

/// Each hand has a counter for every band, so more would cost more memory than they save time.
const MAX_HANDS: usize = 16;

/// The column of a box's left side, and its item's index.
type Key = [u32; 2];

#[derive(Default)]
pub(super) struct Bands {
    boxes: Vec<Corners>,
    /// One for each thread's run of `boxes`; more may be left from an earlier frame.
    hands: Vec<Hand>,
    hand_count: usize,
    /// The boxes in each hand.
    run: usize,
    /// Where each band's entries start, and where the last ends.
    pub starts: Vec<usize>,
    /// The entries, each a box in a band: their items' indices, and their left, right, top and bottom sides, apart
    /// so that they load into lanes.
    pub indices: Vec<u32>,
    pub sides: [Vec<u32>; 4],
    /// Room for sorting, which only sparse bands touch.
    keys: [Vec<Key>; 2],
    cells: Vec<usize>,
}

/// One run of boxes, dealt by one thread.
#[derive(Default)]
struct Hand {
    survey: Option<Survey>,
    /// Where each band ends in `dealt`.
    ends: Vec<usize>,
    /// Whole boxes, with their items' indices: fetching them later would miss the cache for each.
    dealt: Vec<(Corners, u32)>,
}

impl Hand {
    fn band(&self, band: usize) -> &[(Corners, u32)] {
        &self.dealt[band.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[band]]
    }

    fn deal(&mut self, boxes: &[Corners], first: usize, layout: Layout) {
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

impl Bands {
    pub fn measure(&mut self, list: &impl List, threads: usize) {
        let count = list.len();
        self.run = count.div_ceil(threads.min(MAX_HANDS)).max(1);
        let run = self.run;
        self.hand_count = count.div_ceil(run);
        self.hands.resize_with(self.hands.len().max(self.hand_count), Hand::default);
        threads::for_each_run_with(
            resized(&mut self.boxes, count),
            run,
            &mut self.hands[..self.hand_count],
            |first, boxes, hand| {
                hand.survey = Some(dispatch(Measure { first, boxes, list }));
            },
        );
    }

    pub fn survey(&self) -> Survey {
        self.hands[..self.hand_count].iter().filter_map(|hand| hand.survey).fold(Survey::NOTHING, Survey::and)
    }

    pub fn boxes(&self) -> impl Iterator<Item = Corners> {
        self.boxes.iter().copied()
    }

    pub fn sort(&mut self, layout: Layout, threads: usize) {
        self.starts.clear();
        self.starts.push(0);
        let is_few = |&cells: &u64| threads == 1 && cells <= 1 << sort::digit_bits(self.boxes.len());
        if let Some(cells) = layout.cell_count().filter(is_few) {
            return self.sort_at_once(layout, cells as usize);
        }
        let (hands, run) = (&mut self.hands[..self.hand_count], self.run);
        threads::for_each_run_with(&mut self.boxes, run, hands, |first, boxes, hand| hand.deal(boxes, first, layout));
        self.starts
            .extend((0..layout.count as usize).map(|band| hands.iter().map(|hand| hand.ends[band]).sum::<usize>()));
        let length = self.starts[layout.count as usize];
        let grain = if threads > 1 { length / (8 * threads) } else { length };
        Filler { layout, boxes: &self.boxes, hands, starts: &self.starts, grain }.fill(
            0..layout.count as usize,
            Entries::new(length, &mut self.indices, &mut self.sides),
            self.keys.each_mut().map(|keys| resized(keys, length)),
        );
    }

    /// A small world has few enough cells to sort by band and column in one pass, with no dealing.
    #[inline(never)]
    fn sort_at_once(&mut self, layout: Layout, cells: usize) {
        let (boxes, columns) = (&self.boxes[..], layout.column_count() as usize);
        let (counts, spans) = (resized(&mut self.cells, cells), resized(&mut self.keys[0], boxes.len()));
        dispatch(FindCells { layout, boxes, spans });
        let cells_of = |[first, last]: [u32; 2]| {
            let mut next = first as usize;
            std::iter::from_fn(move || {
                (next <= last as usize).then(|| {
                    next += columns;
                    next - columns
                })
            })
        };
        counts.fill(0);
        for &span in &*spans {
            cells_of(span).for_each(|cell| counts[cell] += 1);
        }
        let length = sizes_to_starts(counts);
        let mut entries = Entries::new(length, &mut self.indices, &mut self.sides).take(length);
        for (index, (&corners, &span)) in boxes.iter().zip(&*spans).enumerate() {
            cells_of(span).for_each(|cell| entries.put(take_place(&mut counts[cell]), corners, index as u32));
        }
        self.starts.extend(counts.iter().skip(columns - 1).step_by(columns));
    }

    #[inline(always)]
    pub fn lefts(&self) -> &[u32] {
        &self.sides[0]
    }

    pub fn len(&self) -> usize {
        self.indices.len() - OVERHANG
    }

    /// Roughly how many boxes of `other` a sweep of these will test, judging by one entry of each band.
    pub fn sampled_tests(&self, other: &Self) -> u64 {
        let in_band = |(own, theirs): (&[usize], &[usize])| {
            let (middle, lefts) = (own[0].midpoint(own[1]), &other.lefts()[theirs[0]..theirs[1]]);
            let reached = lefts.partition_point(|&left| left <= self.sides[1][middle]);
            (own[1] - own[0]) as u64
                * reached.saturating_sub(lefts.partition_point(|&left| left < self.lefts()[middle])) as u64
        };
        self.starts.windows(2).zip(other.starts.windows(2)).map(in_band).sum()
    }
}

/// With old contents left in it. It grows by an eighth more than is needed, where `Vec` would double.
fn resized<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if length > buffer.capacity() {
        *buffer = Vec::new();
        buffer.reserve_exact(length + length / 8);
    }
    buffer.resize(length, T::default());
    buffer
}

/// A kernel only so that the caller's closure is compiled with the best instructions.
struct Measure<'a, L> {
    first: usize,
    boxes: &'a mut [Corners],
    list: &'a L,
}

impl<L: List> Kernel for Measure<'_, L> {
    type Output = Survey;

    #[inline(always)]
    fn run<S: Simd>(self) -> Survey {
        let mut survey = Survey::NOTHING;
        for (corners, shape) in self.boxes.iter_mut().zip(self.list.shapes_from(self.first)) {
            let bounds = shape.form().bounds();
            if bounds.height() <= 0 || bounds.width() <= 0 {
                *corners = Corners::EMPTY;
            } else {
                *corners = Corners::of(bounds);
                survey = survey.and(Survey::of(*corners, bounds.height() as u64));
            }
        }
        survey
    }
}

/// A kernel only so that the compiler may use the widest lanes.
struct FindCells<'a> {
    layout: Layout,
    boxes: &'a [Corners],
    spans: &'a mut [[u32; 2]],
}

impl Kernel for FindCells<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        for (span, &corners) in self.spans.iter_mut().zip(self.boxes) {
            *span = self.layout.cells_of(corners);
        }
    }
}

/// The part of each array that some consecutive bands take.
struct Entries<'a> {
    indices: &'a mut [u32],
    sides: [&'a mut [u32]; 4],
}

impl<'a> Entries<'a> {
    #[inline(always)]
    fn new(length: usize, indices: &'a mut Vec<u32>, sides: &'a mut [Vec<u32>; 4]) -> Self {
        let ([left, right, top, bottom], room) = (sides, |values| &mut resized(values, length + OVERHANG)[..length]);
        Self { indices: room(indices), sides: [room(left), room(right), room(top), room(bottom)] }
    }

    /// Takes off the first `length` entries.
    #[inline(always)]
    fn take(&mut self, length: usize) -> Self {
        let [left, right, top, bottom] = &mut self.sides;
        let sides = [take(left, length), take(right, length), take(top, length), take(bottom, length)];
        Self { indices: take(&mut self.indices, length), sides }
    }

    #[inline(always)]
    fn put(&mut self, place: usize, Corners { left, right, top, bottom }: Corners, index: u32) {
        let [lefts, rights, tops, bottoms] = &mut self.sides;
        (self.indices[place], lefts[place], rights[place], tops[place], bottoms[place]) =
            (index, left, right, top, bottom);
    }
}

#[inline(always)]
fn take<'a, T>(items: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    let taken;
    (taken, *items) = std::mem::take(items).split_at_mut(length);
    taken
}

struct Filler<'a> {
    layout: Layout,
    boxes: &'a [Corners],
    hands: &'a [Hand],
    starts: &'a [usize],
    /// Entries that are not worth splitting between threads.
    grain: usize,
}

impl Filler<'_> {
    fn fill(&self, bands: Range<usize>, mut entries: Entries, mut keys: [&mut [Key]; 2]) {
        let (first, length) = (self.starts[bands.start], self.starts[bands.end] - self.starts[bands.start]);
        if bands.len() > 1 && length > self.grain {
            let middle = bands.start
                + 1
                + self.starts[bands.start + 1..bands.end - 1].partition_point(|&start| start < first + length / 2);
            let length = self.starts[middle] - first;
            let (low, low_keys) = (entries.take(length), keys.each_mut().map(|keys| take(keys, length)));
            return threads::both(
                || self.fill(bands.start..middle, low, low_keys),
                || self.fill(middle..bands.end, entries, keys),
            );
        }
        let mut counts: Counts = [0; _];
        for band in bands.filter(|&band| self.starts[band] < self.starts[band + 1]) {
            let length = self.starts[band + 1] - self.starts[band];
            self.fill_band(band, entries.take(length), keys.each_mut().map(|keys| &mut keys[..length]), &mut counts);
        }
    }

    #[inline(always)]
    fn fill_band(&self, band: usize, mut entries: Entries, [keys, spare]: [&mut [Key]; 2], counts: &mut Counts) {
        let (dealt, layout) = (self.hands.iter().map(|hand| hand.band(band)), self.layout);
        // They are written out of order, which the CPU cannot foresee.
        for place in (0..keys.len()).step_by(16) {
            entries.sides.iter().chain([&entries.indices]).for_each(|values| prefetch(values, place));
        }
        if layout.column_count() <= 1 << sort::digit_bits(keys.len()) {
            return sort::pass(
                &mut counts[..layout.column_count() as usize],
                dealt,
                |&(corners, _)| layout.column_of(corners),
                |place, &(corners, index)| entries.put(place, corners, index),
            );
        }
        // The band is sparse, and takes several passes, which move only keys.
        keys.iter_mut()
            .zip(dealt.flatten())
            .for_each(|(key, &(corners, index))| *key = [layout.column_of(corners), index]);
        let range =
            keys.iter().fold([u32::MAX, 0], |[least, most], &[column, _]| [least.min(column), most.max(column)]);
        sort::by_first(keys, spare, range, counts);
        keys.iter().enumerate().for_each(|(place, &[_, index])| entries.put(place, self.boxes[index as usize], index));
    }
}

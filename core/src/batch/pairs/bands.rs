//! One list's boxes, dealt into bands and sorted by the columns of their left sides.

use std::ops::Range;

use super::layout::{Corners, Layout, Survey};
use super::sort::Sorter;
use crate::Shape;
use crate::batch::threads;
use crate::simd::{Kernel, Simd, dispatch};

/// Entries after the last, for a vector to hang over.
const OVERHANG: usize = 16;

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
    /// The entries, each a box in a band. After sorting, only a key's index is used.
    pub keys: Vec<Key>,
    spare: Vec<Key>,
    /// The entries' left, right, top and bottom sides, apart so that they load into lanes.
    pub sides: [Vec<u32>; 4],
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
        let dealt =
            resized(&mut self.dealt, ends.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start)));
        for (index, &corners) in (first..).zip(boxes) {
            layout.for_each_band(corners, |band| {
                dealt[ends[band]] = (corners, index as u32);
                ends[band] += 1;
            });
        }
    }
}

impl Bands {
    pub fn measure<S: Shape>(&mut self, count: usize, shape: &(impl Fn(usize) -> S + Sync), threads: usize) {
        self.run = count.div_ceil(threads.min(MAX_HANDS)).max(1);
        let run = self.run;
        self.hand_count = count.div_ceil(run);
        self.hands.resize_with(self.hands.len().max(self.hand_count), Hand::default);
        threads::for_each_run_with(
            resized(&mut self.boxes, count),
            run,
            &mut self.hands[..self.hand_count],
            |first, boxes, hand| {
                hand.survey = Some(dispatch(Measure { first, boxes, shape }));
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
        let (hands, run) = (&mut self.hands[..self.hand_count], self.run);
        threads::for_each_run_with(&mut self.boxes, run, hands, |first, boxes, hand| hand.deal(boxes, first, layout));
        self.starts.clear();
        self.starts.push(0);
        self.starts
            .extend((0..layout.count as usize).map(|band| hands.iter().map(|hand| hand.ends[band]).sum::<usize>()));
        let length = self.starts[layout.count as usize];
        let entries = Entries {
            keys: [&mut self.keys, &mut self.spare].map(|keys| resized(keys, length)),
            sides: self.sides.each_mut().map(|side| resized(side, length + OVERHANG)),
        };
        let grain = if threads > 1 { length / (8 * threads) } else { length };
        Filler { layout, boxes: &self.boxes, hands, starts: &self.starts, grain }
            .fill(0..layout.count as usize, entries);
    }

    #[inline(always)]
    pub fn lefts(&self) -> &[u32] {
        &self.sides[0]
    }

    #[inline(always)]
    pub fn tops(&self) -> &[u32] {
        &self.sides[2]
    }

    pub fn len(&self) -> usize {
        self.keys.len()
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
struct Measure<'a, F> {
    first: usize,
    boxes: &'a mut [Corners],
    shape: &'a F,
}

impl<P: Shape, F: Fn(usize) -> P> Kernel for Measure<'_, F> {
    type Output = Survey;

    #[inline(always)]
    fn run<S: Simd>(self) -> Survey {
        for (index, corners) in (self.first..).zip(self.boxes.iter_mut()) {
            *corners = Corners::of((self.shape)(index).form().bounds());
        }
        // Apart from the closure, this loop runs in lanes.
        let mut survey = Survey::NOTHING;
        for &corners in self.boxes.iter() {
            survey = survey.and(Survey::of(corners));
        }
        survey
    }
}

/// The part of each array that some consecutive bands take.
struct Entries<'a> {
    keys: [&'a mut [Key]; 2],
    sides: [&'a mut [u32]; 4],
}

impl Entries<'_> {
    /// Takes off the first `length` entries.
    fn take(&mut self, length: usize) -> Self {
        Self {
            keys: self.keys.each_mut().map(|keys| keys.split_off_mut(..length).unwrap_or_default()),
            sides: self.sides.each_mut().map(|side| side.split_off_mut(..length).unwrap_or_default()),
        }
    }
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
    fn fill(&self, bands: Range<usize>, mut entries: Entries) {
        let (first, length) = (self.starts[bands.start], self.starts[bands.end] - self.starts[bands.start]);
        if bands.len() > 1 && length > self.grain {
            let middle = bands.start
                + 1
                + self.starts[bands.start + 1..bands.end - 1].partition_point(|&start| start < first + length / 2);
            let low = entries.take(self.starts[middle] - first);
            return threads::both(|| self.fill(bands.start..middle, low), || self.fill(middle..bands.end, entries));
        }
        let mut sorter = Sorter::new();
        for band in bands.filter(|&band| self.starts[band] < self.starts[band + 1]) {
            self.fill_band(band, entries.take(self.starts[band + 1] - self.starts[band]), &mut sorter);
        }
    }

    fn fill_band(&self, band: usize, entries: Entries, sorter: &mut Sorter) {
        let Entries { keys: [keys, spare], sides: [lefts, rights, tops, bottoms] } = entries;
        let (dealt, length) = (self.hands.iter().map(|hand| hand.band(band)), keys.len());
        let (lefts, rights, tops, bottoms) =
            (&mut lefts[..length], &mut rights[..length], &mut tops[..length], &mut bottoms[..length]);
        let mut put = |place: usize, Corners { left, right, top, bottom }: Corners| {
            (lefts[place], rights[place], tops[place], bottoms[place]) = (left, right, top, bottom);
        };
        let column = |corners: Corners| corners.left >> self.layout.column_log;
        let [least, most] = self.layout.columns;
        if (most - least) >> Sorter::digit_bits(length) == 0 {
            return sorter.pass(
                dealt,
                most - least + 1,
                |&(corners, _)| column(corners) - least,
                |place, &(corners, index)| {
                    keys[place][1] = index;
                    put(place, corners);
                },
            );
        }
        // The band is sparse, and takes several passes, which move only keys.
        keys.iter_mut().zip(dealt.flatten()).for_each(|(key, &(corners, index))| *key = [column(corners), index]);
        let range =
            keys.iter().fold([u32::MAX, 0], |[least, most], &[column, _]| [least.min(column), most.max(column)]);
        sorter.sort(keys, spare, range);
        keys.iter().enumerate().for_each(|(place, &[_, index])| put(place, self.boxes[index as usize]));
    }
}

//! Sweep and prune along each band, and the exact tests of what it finds.

use std::ops::Range;

use super::bands::Bands;
use super::budget::{Budget, Meter};
use super::entries::{EntriesRef, STEPS};
use super::layout::Layout;
use super::plane_sweep::boxes_meet;
use crate::batch::list::List;
use crate::bits::{low_bits, ones};
use crate::shape::{Form, meet};
use crate::simd::{Addresses, Ints, Kernel, MAX_LANES, Simd, dispatch};

/// The number of candidate pairs to collect before their exact tests, which gives time to prefetch the items.
const BATCH: usize = 64;

/// The number of pairs whose shapes are requested from the caller at a time.
const GROUP: usize = 16;

/// When only this many lanes are still active, it is cheaper to finish their boxes one by one.
const FEW_LANES: u32 = 1;

/// Which boxes each box is tested against. A pair is found from whichever of the two comes first in x.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Partners {
    /// Those after it in its own list.
    Later,
    /// For a box of the first list, the boxes of the second that start in the same column or a later one.
    InSecond,
    /// For a box of the second list, the boxes of the first that start in a later column.
    InFirst,
}

impl Partners {
    /// The list that is swept, and the one that its partners are in.
    pub fn sides(self) -> [usize; 2] {
        match self {
            Self::Later => [0, 0],
            Self::InSecond => [0, 1],
            Self::InFirst => [1, 0],
        }
    }
}

pub(super) struct SweepAndPrune<'a> {
    pub layout: Layout,
    pub partners: Partners,
    pub own: &'a Bands,
    pub other: &'a Bands,
    /// The entries of `own` to sweep.
    pub entries: Range<usize>,
    pub first: &'a dyn List,
    pub second: &'a dyn List,
    pub addresses: [Addresses; 2],
    pub found: &'a mut Vec<[u32; 2]>,
    /// The sweep stops early when this runs out.
    pub budget: &'a Budget,
}

/// Pairs of items whose boxes overlap. Beyond [`BATCH`], it has room for the 64 pairs that one step can add.
struct Batch {
    pairs: [[u32; 2]; 2 * BATCH],
    count: usize,
    meter: Meter,
}

/// The entries of both lists, and the band of them that is being swept.
#[derive(Clone, Copy)]
struct Band<'a> {
    layout: Layout,
    partners: Partners,
    number: usize,
    own: EntriesRef<'a>,
    other: EntriesRef<'a>,
    /// The end of the band in `other`.
    end: usize,
}

impl Kernel for SweepAndPrune<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self) {
        if self.budget.is_spent() {
            return;
        }
        let (starts, mut batch) = (&self.own.starts, Batch { pairs: [[0; 2]; _], count: 0, meter: Meter::default() });
        let (layout, own, other) = (self.layout, self.own.entries.view(), self.other.entries.view());
        let first_band = starts.partition_point(|&start| start <= self.entries.start) - 1;
        for number in first_band..starts.partition_point(|&start| start < self.entries.end) {
            let entries = starts[number].max(self.entries.start)..starts[number + 1].min(self.entries.end);
            let band = Band { layout, partners: self.partners, number, own, other, end: self.other.starts[number + 1] };
            if self.partners == Partners::Later {
                for first in entries.clone().step_by(S::Ints::LANES) {
                    self.side_by_side::<S::Ints>(Band { other: own, ..band }, first..entries.end, &mut batch);
                    if !batch.meter.is_within(self.budget) {
                        return;
                    }
                }
            } else {
                let mut partner = self.other.starts[number];
                for entry in entries {
                    partner = self.first_partner::<S::Ints>(band, entry, partner);
                    self.one_box::<S::Ints>(band, entry, partner, &mut batch);
                    if !batch.meter.is_within(self.budget) {
                        return;
                    }
                }
            }
        }
        self.test(&mut batch, 1);
    }
}

impl SweepAndPrune<'_> {
    /// Sweeps one vector of `entries` together, testing each against the entry 1 ahead, then 2 ahead, and so on. Most
    /// boxes overlap only a few others in x, which would leave most lanes of [`Self::one_box`] idle.
    #[inline(always)]
    fn side_by_side<I: Ints>(&mut self, band: Band, entries: Range<usize>, batch: &mut Batch) {
        let (first, boxes) = (entries.start, band.own.boxes::<I>(entries.start));
        let (mut next, mut reaching) = (first + 1, low_bits(entries.len().min(I::LANES) as i64));
        while reaching.count_ones() > FEW_LANES {
            let (later, inside) = (band.own.part(next, I::LANES + STEPS - 1), low_bits((band.end - next) as i64));
            let mut meeting = 0;
            for step in 0..STEPS {
                meeting |= (!boxes.miss(later.boxes(step)) & reaching & inside >> step) << (MAX_LANES * step);
            }
            for bit in ones(meeting) {
                self.keep(band, first + bit % MAX_LANES, next + bit % MAX_LANES + bit / MAX_LANES, batch);
            }
            reaching &= !boxes.are_passed_by(later.boxes(STEPS - 1), band.layout) & inside >> STEPS;
            next += STEPS;
            batch.meter.count_vectors(STEPS as i64);
            self.test(batch, BATCH);
        }
        for lane in ones(reaching) {
            self.one_box::<I>(band, first + lane, next + lane, batch);
        }
    }

    /// Tests one entry against its partners from `first` on.
    #[inline(always)]
    fn one_box<I: Ints>(&mut self, band: Band, entry: usize, mut first: usize, batch: &mut Batch) {
        let copies = band.own.copies::<I>(entry);
        while first < band.end {
            let later = band.other.boxes(first);
            for lane in ones(!copies.miss(later) & low_bits((band.end - first).min(I::LANES) as i64)) {
                self.keep(band, entry, first + lane, batch);
            }
            first = if copies.are_passed_by(later, band.layout) == 0 { first + I::LANES } else { band.end };
            batch.meter.count_vectors(1);
            self.test(batch, BATCH);
        }
    }

    /// The first of the other list's entries from `start` that is a partner of `entry`, or their end.
    #[inline(always)]
    fn first_partner<I: Ints>(&self, band: Band, entry: usize, mut start: usize) -> usize {
        let mine = band.layout.columns(band.own.copies::<I>(entry).left);
        loop {
            let theirs = band.layout.columns(band.other.boxes::<I>(start).left);
            let passed =
                if self.partners == Partners::InSecond { theirs.less_than(mine) } else { !mine.less_than(theirs) };
            let count = (passed & low_bits((band.end - start).min(I::LANES) as i64)).count_ones() as usize;
            start += count;
            if count < I::LANES {
                return start;
            }
        }
    }

    /// Adds a pair of entries to the batch, which must have room.
    #[inline(always)]
    fn keep(&self, band: Band, entry: usize, partner: usize, batch: &mut Batch) {
        let (mine, theirs) = (band.own.indices[entry], band.other.indices[partner]);
        let pair = if band.partners == Partners::InFirst { [theirs, mine] } else { [mine, theirs] };
        self.addresses[0].prefetch_ends(pair[0] as usize);
        self.addresses[1].prefetch_ends(pair[1] as usize);
        batch.pairs[batch.count % (2 * BATCH)] = pair;
        // Two boxes may share several bands. Only the band that contains the top of their overlap reports them.
        let top = band.own.sides[2][entry].max(band.other.sides[2][partner]);
        batch.count += usize::from(band.layout.band_at(top) == band.number);
    }

    /// Runs the exact tests and empties the batch, if it has at least `least` pairs.
    #[inline(always)]
    fn test(&mut self, batch: &mut Batch, least: usize) {
        if batch.count >= least {
            let pairs = &mut batch.pairs[..std::mem::take(&mut batch.count)];
            dispatch(ExactTests { sweep: self, pairs, meter: &mut batch.meter });
        }
    }
}

/// Keeps the pairs whose shapes overlap.
struct ExactTests<'a, 'b> {
    sweep: &'a mut SweepAndPrune<'b>,
    pairs: &'a mut [[u32; 2]],
    meter: &'a mut Meter,
}

impl Kernel for ExactTests<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let SweepAndPrune { partners, first, second, ref mut found, .. } = *self.sweep;
        let mut overlapping = [false; 2 * BATCH];
        let (mut indices, mut forms) = ([[0; GROUP]; 2], [const { [const { Form::Nothing }; GROUP] }; 2]);
        for (pairs, overlapping) in self.pairs.chunks(GROUP).zip(overlapping.chunks_mut(GROUP)) {
            for (place, &pair) in pairs.iter().enumerate() {
                [indices[0][place], indices[1][place]] = pair;
            }
            first.forms(&indices[0][..pairs.len()], &mut forms[0]);
            second.forms(&indices[1][..pairs.len()], &mut forms[1]);
            for (place, overlaps) in overlapping[..pairs.len()].iter_mut().enumerate() {
                *overlaps = meet::overlaps_on::<S>(&forms[0][place], &forms[1][place]);
            }
        }
        let mut count = 0;
        for (index, &overlaps) in overlapping[..self.pairs.len()].iter().enumerate() {
            let [i, j] = self.pairs[index];
            self.pairs[count] = if partners == Partners::Later { [i.min(j), i.max(j)] } else { [i, j] };
            count += usize::from(overlaps);
        }
        found.extend_from_slice(&self.pairs[..count]);
        // Only a sweep's last batch is short, and it is not metered. If few pairs overlap, check one pair's unrounded
        // boxes and assume that the rest are alike.
        if let Some(&[i, j]) = self.pairs.last().filter(|_| self.pairs.len() >= BATCH) {
            let are_true =
                count >= BATCH / 4 || boxes_meet(first.form(i as usize).real_box(), second.form(j as usize).real_box());
            self.meter.count_candidates(self.pairs.len(), are_true);
        }
    }
}

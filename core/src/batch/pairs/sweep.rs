//! The sweep along each band, and the exact tests of what it finds.

use std::ops::Range;

use super::bands::Bands;
use super::layout::Layout;
use crate::Shape;
use crate::shape::{Sealed, meet};
use crate::simd::{Ints, Kernel, Simd, dispatch, low_bits, ones};

/// Pairs of boxes that wait for their exact tests, so that the cache misses on the caller's items overlap.
const BATCH: usize = 64;

/// With no more lanes than this still at work, it is cheaper to finish their boxes one by one.
const FEW_LANES: u32 = 1;

/// Which boxes each box is tested against. A pair is found from whichever of the two comes first in x.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Partners {
    /// Those after it in its own list.
    Later,
    /// For a box of the first list, those of the second that start with it or after.
    InSecond,
    /// For a box of the second list, those of the first that start after it.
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

pub(super) struct Sweep<'a, F, G> {
    pub layout: Layout,
    pub partners: Partners,
    pub own: &'a Bands,
    pub other: &'a Bands,
    /// Those of `own` to sweep.
    pub entries: Range<usize>,
    pub first: &'a F,
    pub second: &'a G,
    pub found: &'a mut Vec<[u32; 2]>,
}

/// Pairs of entries, of `own` and of `other`, whose boxes meet.
struct Batch {
    pairs: [[usize; 2]; BATCH],
    count: usize,
}

/// Boxes in lanes.
#[derive(Clone, Copy)]
struct Boxes<I> {
    left: I,
    right: I,
    top: I,
    bottom: I,
}

impl<I: Ints> Boxes<I> {
    #[inline(always)]
    fn from(bands: &Bands, first: usize) -> Self {
        let [left, right, top, bottom] = &bands.sides;
        Self {
            left: I::load(&left[first..]),
            right: I::load(&right[first..]),
            top: I::load(&top[first..]),
            bottom: I::load(&bottom[first..]),
        }
    }

    #[inline(always)]
    fn copies(bands: &Bands, entry: usize) -> Self {
        let [left, right, top, bottom] = &bands.sides;
        Self {
            left: I::splat(left[entry]),
            right: I::splat(right[entry]),
            top: I::splat(top[entry]),
            bottom: I::splat(bottom[entry]),
        }
    }

    /// Of the first `count` lanes, those in which `later` is not yet past this box; and those in which it meets it.
    #[inline(always)]
    fn against(self, later: Self, count: usize, layout: Layout) -> (u64, u64) {
        let reached = !self.right.less_than(layout.columns(later.left)) & low_bits(count.min(I::LANES) as i64);
        let beside = self.right.less_than(later.left) | later.right.less_than(self.left);
        (reached, reached & !(beside | self.bottom.less_than(later.top) | later.bottom.less_than(self.top)))
    }
}

impl<P: Shape, Q: Shape, F: Fn(usize) -> P, G: Fn(usize) -> Q> Kernel for Sweep<'_, F, G> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self) {
        let (starts, mut batch) = (&self.own.starts, Batch { pairs: [[0; 2]; BATCH], count: 0 });
        let first_band = starts.partition_point(|&start| start <= self.entries.start) - 1;
        for band in first_band..starts.partition_point(|&start| start < self.entries.end) {
            let entries = starts[band].max(self.entries.start)..starts[band + 1].min(self.entries.end);
            if self.partners == Partners::Later {
                for first in entries.clone().step_by(S::Ints::LANES) {
                    self.side_by_side::<S::Ints>(band, first..entries.end, &mut batch);
                }
            } else {
                let mut partner = self.other.starts[band];
                for entry in entries {
                    partner = self.first_partner::<S::Ints>(entry, partner..self.other.starts[band + 1]);
                    self.one_box::<S::Ints>(band, entry, partner, &mut batch);
                }
            }
        }
        dispatch(ExactTests { sweep: &mut self, batch: &mut batch });
    }
}

impl<P: Shape, Q: Shape, F: Fn(usize) -> P, G: Fn(usize) -> Q> Sweep<'_, F, G> {
    /// Sweeps a vector of `entries` together: each against the next, then each against the next but one, and
    /// so on. Most boxes reach only a few others, which would leave most lanes of [`Self::one_box`] idle.
    #[inline(always)]
    fn side_by_side<I: Ints>(&mut self, band: usize, entries: Range<usize>, batch: &mut Batch) {
        let (first, end) = (entries.start, self.own.starts[band + 1]);
        let (boxes, mut ahead, mut reached) =
            (Boxes::<I>::from(self.own, first), 1, low_bits(entries.len().min(I::LANES) as i64));
        while reached.count_ones() > FEW_LANES {
            let mut meeting = 0;
            for step in 0..4 {
                let later = end.min(first + ahead + step);
                let (still, meet) =
                    boxes.against(Boxes::from(self.own, later), (end - later).min(entries.len()), self.layout);
                (reached, meeting) = (still, meeting | meet << (16 * step));
            }
            for bit in ones(meeting) {
                self.keep(band, [first + bit % 16, first + bit % 16 + ahead + bit / 16], batch);
            }
            ahead += 4;
        }
        for entry in ones(reached).map(|lane| first + lane) {
            self.one_box::<I>(band, entry, entry + ahead, batch);
        }
    }

    /// Tests one entry against its partners from `first` on.
    #[inline(always)]
    fn one_box<I: Ints>(&mut self, band: usize, entry: usize, first: usize, batch: &mut Batch) {
        let (copies, end) = (Boxes::<I>::copies(self.own, entry), self.other.starts[band + 1]);
        for first in (first..end).step_by(I::LANES) {
            let (reached, meeting) = copies.against(Boxes::from(self.other, first), end - first, self.layout);
            for lane in ones(meeting) {
                self.keep(band, [entry, first + lane], batch);
            }
            if reached >> (I::LANES - 1) == 0 {
                break;
            }
        }
    }

    /// The first of the other list's `entries` that is a partner of `entry`, or their end.
    #[inline(always)]
    fn first_partner<I: Ints>(&self, entry: usize, Range { mut start, end }: Range<usize>) -> usize {
        let mine = self.layout.columns(I::splat(self.own.lefts()[entry]));
        loop {
            let theirs = self.layout.columns(I::load(&self.other.lefts()[start..]));
            let passed =
                if self.partners == Partners::InSecond { theirs.less_than(mine) } else { !mine.less_than(theirs) };
            let count = (passed & low_bits((end - start).min(I::LANES) as i64)).count_ones() as usize;
            start += count;
            if count < I::LANES {
                return start;
            }
        }
    }

    #[inline(always)]
    fn keep(&mut self, band: usize, pair @ [entry, partner]: [usize; 2], batch: &mut Batch) {
        batch.pairs[batch.count % BATCH] = pair;
        // Two boxes may share several bands; the one in which their overlap starts reports them.
        batch.count += usize::from(self.layout.band_at(self.own.tops()[entry].max(self.other.tops()[partner])) == band);
        if batch.count == BATCH {
            dispatch(ExactTests { sweep: self, batch });
        }
    }
}

/// Empties a batch, and keeps the pairs whose shapes overlap.
struct ExactTests<'a, 'b, F, G> {
    sweep: &'a mut Sweep<'b, F, G>,
    batch: &'a mut Batch,
}

impl<P: Shape, Q: Shape, F: Fn(usize) -> P, G: Fn(usize) -> Q> Kernel for ExactTests<'_, '_, F, G> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Sweep { partners, own, other, first, second, ref mut found, .. } = *self.sweep;
        let entries = &self.batch.pairs[..std::mem::take(&mut self.batch.count)];
        let mut shapes = [([0; 2], None, None); BATCH];
        for (shapes, &[entry, partner]) in shapes.iter_mut().zip(entries) {
            let (mine, theirs) = (own.keys[entry][1], other.keys[partner][1]);
            let pair = match partners {
                Partners::Later => [mine.min(theirs), mine.max(theirs)],
                Partners::InSecond => [mine, theirs],
                Partners::InFirst => [theirs, mine],
            };
            *shapes = (pair, Some(first(pair[0] as usize)), Some(second(pair[1] as usize)));
        }
        let (mut kept, mut count) = ([[0; 2]; BATCH], 0);
        for (pair, a, b) in &shapes[..entries.len()] {
            kept[count % BATCH] = *pair;
            count += usize::from(meet::overlaps_on::<S>(a.form(), b.form()));
        }
        found.extend_from_slice(&kept[..count]);
    }
}

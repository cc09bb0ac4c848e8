//! The sweep along each band, and the exact tests of what it finds.

use std::ops::Range;

use super::bands::Bands;
use super::layout::Layout;
use crate::Shape;
use crate::shape::meet;
use crate::simd::{Ints, Kernel, Simd, low_bits, ones};

/// Vectors with a meeting box that wait for their exact tests. Testing them together keeps the sweep free of
/// unpredictable branches, and lets the cache misses on the caller's items overlap.
const BATCH: usize = 128;

/// Which boxes each box is tested against. A pair is found from whichever of the two starts farther left.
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

/// The entries of `other`, from `first`, whose boxes meet that of an `entry` of `own`.
#[derive(Clone, Copy, Default)]
struct Meeting {
    entry: usize,
    first: usize,
    lanes: u32,
    band: u32,
}

impl<P: Shape, Q: Shape, F: Fn(usize) -> P, G: Fn(usize) -> Q> Kernel for Sweep<'_, F, G> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self) {
        let mut cursor = Cursor { entry: self.entries.start, band: 0, partner: 0, resumed: None };
        cursor.band = self.own.starts.partition_point(|&start| start <= cursor.entry) - 1;
        let mut batch = [Meeting::default(); BATCH];
        while cursor.entry < self.entries.end {
            let count = self.boxes::<S::Ints>(&mut cursor, &mut batch);
            self.shapes::<S>(&batch[..count]);
        }
    }
}

/// How far a sweep has come.
struct Cursor {
    entry: usize,
    band: usize,
    /// No entry of `other` before this is a partner of `entry`, or of a later one.
    partner: usize,
    /// The next partner to test, if a full batch interrupted `entry`.
    resumed: Option<usize>,
}

impl<P: Shape, Q: Shape, F: Fn(usize) -> P, G: Fn(usize) -> Q> Sweep<'_, F, G> {
    /// Fills `batch` until it is full or the entries are done, and says how far.
    #[inline(always)]
    fn boxes<I: Ints>(&self, cursor: &mut Cursor, batch: &mut [Meeting; BATCH]) -> usize {
        let (Self { own, other, partners, .. }, mut count) = (self, 0);
        while cursor.entry < self.entries.end {
            let (band, end) = (cursor.band, other.starts[cursor.band + 1]);
            let (lefts, tops, bottoms) =
                (&other.lefts[..end + I::LANES], &other.tops[..end + I::LANES], &other.bottoms[..end + I::LANES]);
            let (entries, mut partner) =
                (cursor.entry..own.starts[band + 1].min(self.entries.end), cursor.partner.max(other.starts[band]));
            for entry in entries.clone() {
                if *partners == Partners::Later {
                    partner = entry + 1;
                } else {
                    partner = first_partner::<I>(lefts, partner..end, own.lefts[entry], *partners);
                }
                let (top, bottom, right) =
                    (I::splat(own.tops[entry]), I::splat(own.bottoms[entry]), I::splat(own.rights[entry]));
                let mut first = cursor.resumed.take().unwrap_or(partner);
                loop {
                    let reached =
                        !right.less_than(I::load(&lefts[first..])) & low_bits((end - first).min(I::LANES) as i64);
                    let apart = bottom.less_than(I::load(&tops[first..])) | I::load(&bottoms[first..]).less_than(top);
                    let lanes = (reached & !apart) as u32;
                    batch[count % BATCH] = Meeting { entry, first, lanes, band: band as u32 };
                    (count, first) = (count + usize::from(lanes != 0), first + I::LANES);
                    let goes_on = reached >> (I::LANES - 1) != 0;
                    if count == BATCH {
                        *cursor = Cursor {
                            entry: entry + usize::from(!goes_on),
                            band,
                            partner,
                            resumed: goes_on.then_some(first),
                        };
                        return count;
                    }
                    if !goes_on {
                        break;
                    }
                }
            }
            (cursor.entry, cursor.band) = (entries.end, band + 1);
        }
        count
    }

    #[inline(always)]
    fn shapes<S: Simd>(&mut self, batch: &[Meeting]) {
        let (own, other) = (self.own, self.other);
        for &Meeting { entry, first, lanes, band } in batch {
            for partner in ones(lanes.into()).map(|lane| first + lane) {
                // Two boxes may share several bands; the one in which their overlap starts reports them.
                if self.layout.band_at(own.tops[entry].max(other.tops[partner])) != band as usize {
                    continue;
                }
                let (mine, theirs) = (own.keys[entry][1], other.keys[partner][1]);
                let pair = match self.partners {
                    Partners::Later => [mine.min(theirs), mine.max(theirs)],
                    Partners::InSecond => [mine, theirs],
                    Partners::InFirst => [theirs, mine],
                };
                let (a, b) = ((self.first)(pair[0] as usize), (self.second)(pair[1] as usize));
                let kept = self.found.len() + usize::from(meet::overlaps_on::<S>(a.form(), b.form()));
                self.found.push(pair);
                self.found.truncate(kept);
            }
        }
    }
}

/// The first of `entries` that is a partner of a box starting at `left`, or their end.
#[inline(always)]
fn first_partner<I: Ints>(
    lefts: &[u32],
    Range { mut start, end }: Range<usize>,
    left: u32,
    partners: Partners,
) -> usize {
    loop {
        let (theirs, mine) = (I::load(&lefts[start..]), I::splat(left));
        let passed = if partners == Partners::InSecond { theirs.less_than(mine) } else { !mine.less_than(theirs) };
        let count = (passed & low_bits((end - start).min(I::LANES) as i64)).count_ones() as usize;
        start += count;
        if count < I::LANES {
            return start;
        }
    }
}

//! Every overlapping pair in a crowd.
//!
//! Boxes are dealt into horizontal bands and sorted by x in each. A sweep then tests each box against the few
//! that start before it ends, in lanes, and the shapes of those that meet get the exact test.

mod bands;
mod deal;
mod entries;
mod layout;
mod sort;
mod sweep;

use std::fmt;

use bands::Bands;
use layout::Layout;
use sweep::{Partners, Sweep};

use super::threads;
use crate::Shape;
use crate::shape::Sealed;
use crate::simd::{dispatch, prefetch};

/// Roughly what each step before the sweep takes for an item, all together.
const NANOSECONDS_TO_SORT: u64 = 15;

/// Finds every pair of shapes that overlap, afresh on each call: nothing to register, update or tune.
///
/// It keeps only buffers, under 100 bytes an item plus the pairs, so keep one between frames.
///
/// ```
/// use hitmask::{Mask, PairFinder};
///
/// let (ship, mut finder) = (Mask::from_fn(8, 8, |[x, y]| x <= y)?, PairFinder::new());
/// let ships = [[0, 0], [500, 0], [2, 2], [503, 1]];
/// assert_eq!(finder.within(&ships, |&position| ship.at(position)), [[0, 2], [1, 3]]);
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Default)]
pub struct PairFinder {
    sides: [Bands; 2],
    /// What each share of a sweep has found.
    found: Vec<Vec<[u32; 2]>>,
    pairs: Vec<[u32; 2]>,
    spare: Vec<[u32; 2]>,
}

impl PairFinder {
    /// A finder with no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The indices `[i, j]`, with `i < j`, of the items whose shapes overlap, sorted.
    ///
    /// `shape` may run more than once for an item, in any order, on any thread.
    ///
    /// # Panics
    /// If there are more than `u32::MAX` items.
    pub fn within<'a, T: Sync, S: Shape>(&mut self, items: &'a [T], shape: impl Fn(&'a T) -> S + Sync) -> &[[u32; 2]] {
        let list = (items, shape);
        let threads = threads_for(&list);
        threads::together(threads, || {
            let bands = &mut self.sides[0];
            bands.measure(&list, threads);
            let layout = Layout::new(&[bands]);
            bands.sort(layout, threads);
            self.pairs.clear();
            self.sweep(layout, Partners::Later, &list, &list, threads);
            self.sort(list.len(), threads);
        });
        &self.pairs
    }

    /// The indices `[i, j]` of each item of `first` and item of `second` whose shapes overlap, sorted.
    /// Overlaps within either list cost nothing.
    ///
    /// The closures may run more than once for an item, in any order, on any thread.
    ///
    /// # Panics
    /// If either list has more than `u32::MAX` items.
    pub fn between<'a, 'b, A: Sync, B: Sync, P: Shape, Q: Shape>(
        &mut self,
        first: &'a [A],
        first_shape: impl Fn(&'a A) -> P + Sync,
        second: &'b [B],
        second_shape: impl Fn(&'b B) -> Q + Sync,
    ) -> &[[u32; 2]] {
        let (first, second) = ((first, first_shape), (second, second_shape));
        let threads = threads_for(&first).max(threads_for(&second));
        threads::together(threads, || {
            let [a, b] = &mut self.sides;
            a.measure(&first, threads);
            b.measure(&second, threads);
            let layout = Layout::new(&[a, b]);
            a.sort(layout, threads);
            b.sort(layout, threads);
            self.pairs.clear();
            for partners in [Partners::InSecond, Partners::InFirst] {
                self.sweep(layout, partners, &first, &second, threads);
            }
            self.sort(first.len(), threads);
        });
        &self.pairs
    }

    /// Adds the pairs that one sweep finds.
    fn sweep(&mut self, layout: Layout, partners: Partners, first: &impl List, second: &impl List, threads: usize) {
        let [own, other] = partners.sides().map(|side| &self.sides[side]);
        // Even a short list is a long job if it is one pile.
        let threads = if threads > 1 { threads } else { threads::worth(2 * own.sampled_tests(other)) };
        let shares = if threads > 1 { 8 * threads } else { 1 };
        self.found.resize_with(self.found.len().max(shares), Vec::new);
        let (found, length) = (&mut self.found[..shares], own.entries.len().div_ceil(shares));
        threads::for_each_run(found, 1, |share, found| {
            let found = &mut found[0];
            let entries = (share * length).min(own.entries.len())..(share * length + length).min(own.entries.len());
            found.clear();
            dispatch(Sweep { layout, partners, own, other, entries, first, second, found });
        });
        found.iter().for_each(|found| self.pairs.extend_from_slice(found));
    }

    /// `length` is that of the first list.
    fn sort(&mut self, length: usize, threads: usize) {
        self.spare.resize(self.pairs.len(), [0; 2]);
        sort::pairs(&mut self.pairs, &mut self.spare, [0, length.saturating_sub(1) as u32], threads);
    }
}

/// The caller's items, and the closure that places them.
trait List: Sync {
    type Shape: Shape;

    fn len(&self) -> usize;
    fn shape(&self, index: usize) -> Self::Shape;
    fn shapes_from(&self, first: usize) -> impl Iterator<Item = Self::Shape>;
    fn prefetch(&self, index: usize);
}

impl<'a, T: Sync, S: Shape, F: Fn(&'a T) -> S + Sync> List for (&'a [T], F) {
    type Shape = S;

    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn shape(&self, index: usize) -> S {
        self.1(&self.0[index])
    }

    #[inline(always)]
    fn shapes_from(&self, first: usize) -> impl Iterator<Item = S> {
        self.0[first..].iter().map(&self.1)
    }

    #[inline(always)]
    fn prefetch(&self, index: usize) {
        prefetch(self.0, index);
    }
}

fn threads_for(list: &impl List) -> usize {
    let count = list.len();
    assert!(u32::try_from(count).is_ok(), "a PairFinder list holds at most u32::MAX items, and this has {count}");
    let to_place = if count > 0 { list.shape(count / 2).form().nanoseconds_to_place() } else { 0 };
    // The work is in several parallel steps, each of which has a wait at its end.
    threads::worth(count as u64 * (NANOSECONDS_TO_SORT + to_place) / 2)
}

impl fmt::Debug for PairFinder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PairFinder").finish_non_exhaustive()
    }
}

//! Finding every overlapping pair in a list of shapes.
//!
//! The broad phase buckets the bounding boxes into horizontal bands, and sorts each band by x. A SIMD sweep then tests
//! each box against the few that start before it ends. Pairs whose boxes overlap go on to the exact test.
//!
//! That is slow for some inputs: shapes far smaller than a pixel, or many that share a band and a column without
//! overlapping. So the sweep has a budget. If it runs out, the search restarts with a plane sweep, which has no such
//! worst case.

mod bands;
mod bucket_sort;
mod budget;
mod entries;
mod interval_tree;
mod layout;
mod plane_sweep;
mod radix_sort;
mod sweep_and_prune;

use std::fmt;

use bands::Bands;
use budget::Budget;
use layout::{Layout, Statistics};
use plane_sweep::PlaneSweep;
use sweep_and_prune::{Partners, SweepAndPrune};

use super::list::{Items, List};
use super::threads;
use crate::Shape;
use crate::shape::meet;
use crate::simd::dispatch;

/// The estimated time per item of all the steps before the sweep.
const NANOSECONDS_TO_SORT: u64 = 15;

/// Finds every pair of overlapping shapes in a list, or between two lists. It does both the broad phase and the exact
/// tests from scratch on each call, so there is nothing to register, update or tune.
///
/// The time depends on the number of items and the number of pairs whose bounding boxes overlap, whatever the shapes'
/// arrangement or scale.
///
/// Keep one finder between frames, so that it can reuse its buffers. It stores nothing else. The buffers take under 100
/// bytes per item, plus the pairs, or twice that if shapes are far smaller than a pixel or very unevenly spread.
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
    fallback: [PlaneSweep; 2],
    /// The pairs that each parallel part of a sweep has found.
    found: Vec<Vec<[u32; 2]>>,
    pairs: Vec<[u32; 2]>,
    spare: Vec<[u32; 2]>,
}

impl PairFinder {
    /// Creates a finder, without allocating.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the indices `[i, j]` of every pair of items whose shapes overlap. The pairs are sorted, and have `i <
    /// j`.
    ///
    /// `shape` returns an item's shape. It may be called more than once per item, in any order, on any thread.
    ///
    /// # Panics
    /// If there are more than `u32::MAX` items.
    pub fn within<'a, T: Sync, S: Shape>(&mut self, items: &'a [T], shape: impl Fn(&'a T) -> S + Sync) -> &[[u32; 2]] {
        self.find(&Items::new(items, shape), None)
    }

    /// Returns every `[i, j]` for which the shapes of `first[i]` and `second[j]` overlap. The pairs are sorted.
    /// Overlaps within either list are not tested, and cost nothing.
    ///
    /// Each closure returns an item's shape. It may be called more than once per item, in any order, on any thread.
    ///
    /// # Panics
    /// If either list has more than `u32::MAX` items.
    #[doc(alias("groupcollide"))]
    pub fn between<'a, 'b, A: Sync, B: Sync, P: Shape, Q: Shape>(
        &mut self,
        first: &'a [A],
        first_shape: impl Fn(&'a A) -> P + Sync,
        second: &'b [B],
        second_shape: impl Fn(&'b B) -> Q + Sync,
    ) -> &[[u32; 2]] {
        self.find(&Items::new(first, first_shape), Some(&Items::new(second, second_shape)))
    }

    /// The pairs between two lists, or within `first` if there is no `second`.
    pub(crate) fn find(&mut self, first: &dyn List, second: Option<&dyn List>) -> &[[u32; 2]] {
        let lists = [first, second.unwrap_or(first)];
        let (count, sweeps) = match second {
            None => (1, &[Partners::Later][..]),
            Some(_) => (2, &[Partners::InSecond, Partners::InFirst][..]),
        };
        let threads = lists[..count].iter().map(|&list| threads_for(list)).fold(1, usize::max);
        threads::together(threads, || {
            let sides = &mut self.sides[..count];
            sides.iter_mut().zip(lists).for_each(|(side, list)| side.measure(list, threads));
            let statistics = sides.iter().map(Bands::statistics).fold(Statistics::NOTHING, Statistics::and);
            let layout = Layout::new(statistics, &[sides[0].boxes(), sides[count - 1].boxes()][..count]);
            sides.iter_mut().for_each(|side| side.sort(layout, threads));
            let budget = Budget::new(sides.iter().map(|side| side.boxes().len()).sum(), threads);
            self.pairs.clear();
            for &partners in sweeps {
                self.sweep(layout, partners, lists, threads, &budget);
                if budget.is_spent() {
                    self.start_again(first, second);
                    break;
                }
            }
            self.sort(first.len(), threads);
        });
        &self.pairs
    }

    /// Adds the pairs that one sweep finds.
    fn sweep(
        &mut self,
        layout: Layout,
        partners: Partners,
        [first, second]: [&dyn List; 2],
        threads: usize,
        budget: &Budget,
    ) {
        let [own, other] = partners.sides().map(|side| &self.sides[side]);
        // Even a short list takes a long time if its shapes are all piled together.
        let threads = if threads > 1 { threads } else { threads::worth(2 * own.sampled_tests(other)) };
        let shares = if threads > 1 { 8 * threads } else { 1 };
        let addresses = [first.addresses(), second.addresses()];
        self.found.resize_with(self.found.len().max(shares), Vec::new);
        let (found, length) = (&mut self.found[..shares], own.entries.len().div_ceil(shares));
        threads::for_each_run(found, 1, |share, found| {
            let found = &mut found[0];
            let entries = (share * length).min(own.entries.len())..(share * length + length).min(own.entries.len());
            found.clear();
            dispatch(SweepAndPrune { layout, partners, own, other, entries, first, second, addresses, found, budget });
        });
        found.iter().for_each(|found| self.pairs.extend_from_slice(found));
    }

    /// Replaces the pairs with those that a plane sweep finds, within `first` if there is no `second`.
    fn start_again(&mut self, first: &dyn List, second: Option<&dyn List>) {
        let Self { sides, fallback: [a, b], pairs, .. } = self;
        let (own, other) = (&sides[0], &sides[usize::from(second.is_some())]);
        pairs.clear();
        // Rounding can let a huge circle overlap things outside its pixel box. The banded sweep drops those pairs, so
        // drop them here too.
        let keep = &mut |pair @ [i, j]: [u32; 2]| {
            let (i, j) = (i as usize, j as usize);
            if own.boxes()[i].meets(other.boxes()[j])
                && meet::overlaps(&first.form(i), &second.unwrap_or(first).form(j))
            {
                pairs.push(pair);
            }
        };
        a.load(first.len(), &|index| first.form(index).real_box());
        match second {
            None => a.within(keep),
            Some(second) => {
                b.load(second.len(), &|index| second.form(index).real_box());
                a.between(b, keep);
            }
        }
    }

    /// Sorts the pairs. `length` is the length of the first list.
    fn sort(&mut self, length: usize, threads: usize) {
        self.spare.resize(self.pairs.len(), [0; 2]);
        radix_sort::pairs(&mut self.pairs, &mut self.spare, [0, length.saturating_sub(1) as u32], threads);
    }
}

fn threads_for(list: &dyn List) -> usize {
    let count = list.len();
    assert!(u32::try_from(count).is_ok(), "a PairFinder list holds at most u32::MAX items, and this has {count}");
    let to_place = if count > 0 { list.form(count / 2).nanoseconds_to_place() } else { 0 };
    // Halve the estimate: the work is in several parallel steps, and the threads wait at the end of each.
    threads::worth(count as u64 * (NANOSECONDS_TO_SORT + to_place) / 2)
}

/// A finder keeps only scratch memory between calls, so its clone is a new finder.
impl Clone for PairFinder {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl fmt::Debug for PairFinder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PairFinder").finish_non_exhaustive()
    }
}

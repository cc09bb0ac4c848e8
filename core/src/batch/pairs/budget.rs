//! How much work the banded sweep may do before a plane sweep would have been cheaper. Units are roughly nanoseconds.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};

/// The plane sweep's cost per item.
const ITEM: i64 = 192;

/// The plane sweep's cost for a pair whose exact, unrounded bounding boxes overlap.
const TRUE_CANDIDATE: i64 = 32;

/// The banded sweep's wasted cost for a pair whose boxes overlap only after rounding to pixels.
const FALSE_CANDIDATE: i64 = 8;

/// The cost of testing one vector of boxes.
const VECTOR: i64 = 2;

/// How much a thread spends between checks of the shared budget.
const INSTALMENT: i64 = 4096;

/// Shared by all the sweeps of one call.
pub(super) struct Budget {
    balance: AtomicI64,
    /// Once set, it stays set, because some part of the sweep has already stopped early.
    is_spent: AtomicBool,
}

impl Budget {
    /// The plane sweep is single-threaded, so the more threads there are, the more work the banded sweep may do.
    #[inline]
    pub fn new(items: usize, threads: usize) -> Self {
        Self { balance: AtomicI64::new(ITEM * items as i64 * threads as i64), is_spent: AtomicBool::new(false) }
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.is_spent.load(Relaxed)
    }

    #[cold]
    fn withdraw(&self, cost: i64) -> bool {
        if self.balance.fetch_sub(cost, Relaxed) < cost {
            self.is_spent.store(true, Relaxed);
        }
        !self.is_spent()
    }
}

/// The work that one part of a sweep has done but not yet charged to the budget.
#[derive(Default)]
pub(super) struct Meter(i64);

impl Meter {
    #[inline(always)]
    pub fn count_vectors(&mut self, vectors: i64) {
        self.0 += VECTOR * vectors;
    }

    /// True candidates earn more budget, because any method must test them.
    #[inline(always)]
    pub fn count_candidates(&mut self, candidates: usize, are_true: bool) {
        self.0 += candidates as i64 * if are_true { -TRUE_CANDIDATE } else { FALSE_CANDIDATE };
    }

    /// Whether the sweep may go on.
    #[inline(always)]
    pub fn is_within(&mut self, budget: &Budget) -> bool {
        self.0 < INSTALMENT || budget.withdraw(std::mem::take(&mut self.0))
    }
}

//! Pairs of slots, and how they are sorted.

use std::cmp::Ordering;

use crate::Strike;
use crate::sort::sort_by;

/// Compares two slots by their keys.
pub(super) type KeyOrder<'a> = &'a dyn Fn(u32, u32) -> Ordering;

/// Two slots packed into one number, the smaller first, so that pairs sort and merge quickly.
pub(super) type PairId = u64;

#[inline(always)]
pub(super) fn pair_id([a, b]: [u32; 2]) -> PairId {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

#[inline(always)]
pub(super) fn slots_of(pair: PairId) -> [u32; 2] {
    [(pair >> 32) as u32, pair as u32]
}

/// Puts the smaller key first in each pair, and then sorts the pairs.
pub(super) fn sort_pairs(pairs: &mut [[u32; 2]], order: KeyOrder) {
    pairs.iter_mut().filter(|[a, b]| order(*a, *b).is_gt()).for_each(|pair| pair.reverse());
    sort_by(pairs, &|a, b| if a[0] == b[0] { order(a[1], b[1]) } else { order(a[0], b[0]) });
}

/// A hit of `slot` on `other`. Each pair has two of these, one from each side.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub slot: u32,
    pub other: u32,
    pub strike: Strike,
    /// Whether `slot` is the one that moved more.
    pub is_mover: bool,
}

//! One sprite against a list of any shapes.

use super::Hits;
use super::scan::{self, Test};
use crate::shape::{Placed, Sealed, Shape, meet};
use crate::simd::{Simd, ones};

impl Placed<'_> {
    /// Overwrites `hits` with the items whose `shape` this overlaps.
    ///
    /// `shape` may run more than once for an item, in any order, on any thread.
    #[inline]
    pub fn hits<'a, T: Sync, S: Shape>(self, items: &'a [T], shape: impl Fn(&'a T) -> S + Sync, hits: &mut Hits) {
        scan::all(&Against { sprite: self, shape }, items, hits);
    }

    /// Whether this overlaps the `shape` of any item. It stops soon after the first.
    #[inline]
    pub fn hits_any<'a, T: Sync, S: Shape>(self, items: &'a [T], shape: impl Fn(&'a T) -> S + Sync) -> bool {
        scan::any(&Against { sprite: self, shape }, items)
    }
}

struct Against<'s, F> {
    sprite: Placed<'s>,
    shape: F,
}

impl<'a, T: 'a, Other: Shape, F: Fn(&'a T) -> Other + Sync> Test<'a, T> for Against<'_, F> {
    /// Boxes first, with no branch, and then pixels for the few that pass.
    #[inline(always)]
    fn word<S: Simd>(&self, items: &'a [T], nanoseconds: &mut u64) -> u64 {
        let bounds = self.sprite.bounds();
        let mut near = 0;
        // The first item ends up highest; walking backward instead would defeat the prefetcher.
        for item in items {
            near = near << 1 | u64::from(bounds.may_meet((self.shape)(item).form().bounds()));
        }
        *nanoseconds += items.len() as u64 + 12 * u64::from(near.count_ones());
        let mut hit = 0;
        for index in ones(near).map(|bit| items.len() - 1 - bit) {
            let overlaps = meet::overlaps_on::<S>(self.sprite.form(), (self.shape)(&items[index]).form());
            hit |= u64::from(overlaps) << index;
        }
        hit
    }
}

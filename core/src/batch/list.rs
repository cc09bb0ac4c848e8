//! One sprite against a list of any shapes.

use super::scan::Test;
use super::{Hits, scan};
use crate::bits::ones;
use crate::shape::{Placed, Posed, Shape, meet};
use crate::simd::Simd;

macro_rules! list_queries {
    ($($sprite:ty),*) => {$(
        impl $sprite {
            /// Overwrites `hits` with the items whose `shape` this overlaps.
            ///
            /// `shape` may run more than once for an item, in any order, on any thread.
            #[inline]
            pub fn hits<'a, T: Sync, S: Shape>(
                self,
                items: &'a [T],
                shape: impl Fn(&'a T) -> S + Sync,
                hits: &mut Hits,
            ) {
                scan::all(&Against { sprite: self, shape }, items, hits);
            }

            /// Whether this overlaps the `shape` of any item. It stops soon after the first.
            #[inline]
            pub fn hits_any<'a, T: Sync, S: Shape>(self, items: &'a [T], shape: impl Fn(&'a T) -> S + Sync) -> bool {
                scan::any(&Against { sprite: self, shape }, items)
            }
        }
    )*};
}

list_queries!(Placed<'_>, Posed<'_>);

struct Against<Sprite, F> {
    sprite: Sprite,
    shape: F,
}

impl<'a, T: 'a, Sprite: Shape, Other: Shape, F: Fn(&'a T) -> Other + Sync> Test<'a, T> for Against<Sprite, F> {
    /// Boxes first, with no branch, and then pixels for the few that pass.
    #[inline(always)]
    fn word<S: Simd>(&self, items: &'a [T], nanoseconds: &mut u64) -> u64 {
        let (sprite, mut near, mut hit) = (self.sprite.form(), 0, 0);
        let bounds = sprite.bounds();
        // The first item ends up highest; walking backward instead would defeat the prefetcher.
        for item in items {
            let other = (self.shape)(item);
            near = near << 1 | u64::from(bounds.may_meet(other.form().bounds()));
            *nanoseconds += other.form().nanoseconds_to_place();
        }
        for index in ones(near).map(|bit| items.len() - 1 - bit) {
            let other = (self.shape)(&items[index]);
            hit |= u64::from(meet::overlaps_on::<S>(sprite, other.form())) << index;
            *nanoseconds += meet::nanoseconds(sprite, other.form());
        }
        hit
    }
}

//! One shape against a list of any shapes.

use std::ops::Range;

use super::hits::WORD;
use super::list::{Items, Targets};
use super::scan::Test;
use super::{Hits, scan};
use crate::bits::ones;
use crate::geom::Bounds;
use crate::shape::{Form, Sealed, Shape, for_every_shape, meet};
use crate::simd::Simd;

macro_rules! list_queries {
    ($shape:ty $(, $borrow:tt)?) => {
        impl $shape {
            /// Tests this shape against every item, and overwrites `hits` with the items that it overlaps.
            ///
            /// `shape` returns an item's shape. It may be called more than once per item, in any order, on any thread.
            #[doc(alias("spritecollide", "instance_place_list"))]
            pub fn hits<'a, T: Sync, S: Shape>(
                $($borrow)? self,
                items: &'a [T],
                shape: impl Fn(&'a T) -> S + Sync,
                hits: &mut Hits,
            ) {
                all(&self.form(), &Items::new(items, shape), items.len(), hits);
            }

            /// Whether this shape overlaps any item. `shape` returns an item's shape. The search stops soon after the
            /// first hit.
            #[doc(alias("spritecollideany", "instance_place"))]
            pub fn hits_any<'a, T: Sync, S: Shape>(
                $($borrow)? self,
                items: &'a [T],
                shape: impl Fn(&'a T) -> S + Sync,
            ) -> bool {
                any(&self.form(), &Items::new(items, shape), items.len())
            }
        }
    };
}

for_every_shape!(list_queries);

fn all(shape: &Form, targets: &dyn Targets, length: usize, hits: &mut Hits) {
    scan::all(&Against { shape, bounds: shape.bounds(), targets }, length, hits);
}

fn any(shape: &Form, targets: &dyn Targets, length: usize) -> bool {
    scan::any(&Against { shape, bounds: shape.bounds(), targets }, length)
}

struct Against<'a> {
    shape: &'a Form<'a>,
    bounds: Bounds,
    targets: &'a dyn Targets,
}

impl Test for Against<'_> {
    fn nanoseconds_to_read(&self) -> u64 {
        self.targets.form(0).nanoseconds_to_place()
    }

    /// Tests the bounding boxes first, without branching, and then runs the exact test on the few that pass.
    #[inline(always)]
    fn fill<S: Simd>(&self, items: Range<usize>, words: &mut [usize]) -> u64 {
        let mut nanoseconds = 0;
        for (word, first) in words.iter_mut().zip(items.clone().step_by(WORD)) {
            let (count, mut hit) = (WORD.min(items.end - first), 0);
            for index in ones(self.targets.near(first, count, &self.bounds)).map(|bit| count - 1 - bit) {
                let other = &self.targets.form(first + index);
                hit |= usize::from(meet::overlaps_on::<S>(self.shape, other)) << index;
                nanoseconds += meet::nanoseconds(self.shape, other);
            }
            *word = hit;
        }
        nanoseconds
    }
}

//! Sorting, with one copy of the algorithm for each type of item. A copy for each call would slow the build.

use std::cmp::Ordering;

pub(crate) fn sort_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    if items.len() > 1 {
        items.sort_unstable_by(compare);
    }
}

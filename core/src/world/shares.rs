//! Dividing the work of an update between threads.

use super::pairs::{Meeting, PairId};
use crate::batch::threads;

/// The buffers for one share of a job that is divided between threads.
#[derive(Default)]
pub(super) struct Share {
    pub queue: Vec<[u32; 2]>,
    pub stack: Vec<u32>,
    pub candidates: Vec<[u32; 2]>,
    pub found: Vec<PairId>,
    pub meetings: Vec<Meeting>,
}

/// Runs `work` on `items`, in parallel if the estimated `nanoseconds` make that worthwhile. Returns the shares used.
pub(super) fn in_shares<'s, T: Sync>(
    items: &[T],
    nanoseconds: u64,
    shares: &'s mut Vec<Share>,
    work: &(dyn Fn(&[T], &mut Share) + Sync),
) -> &'s [Share] {
    let threads = threads::worth(nanoseconds);
    let count = if threads > 1 { 4 * threads } else { 1 };
    shares.resize_with(shares.len().max(count), Share::default);
    let length = items.len().div_ceil(count).max(1);
    threads::for_each_run(&mut shares[..count], 1, |number, share| {
        work(items.chunks(length).nth(number).unwrap_or_default(), &mut share[0]);
    });
    &shares[..count]
}

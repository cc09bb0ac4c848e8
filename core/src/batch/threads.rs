//! Sharing work on the caller's rayon pool, or doing it here without that feature.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

/// Waking the pool costs about 16 µs, so a job shorter than this, in nanoseconds, stays on its own thread.
const CROSSOVER: u64 = 60_000;

/// How many threads should share a job that takes one thread about `nanoseconds`.
#[inline]
pub(super) fn worth(nanoseconds: u64) -> usize {
    if nanoseconds < CROSSOVER {
        return 1;
    }
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

/// Runs `work` on each chunk of `items`, with its number.
pub(super) fn for_each_chunk<T: Send>(items: &mut [T], length: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    #[cfg(feature = "rayon")]
    let chunks = items.par_chunks_mut(length);
    #[cfg(not(feature = "rayon"))]
    let chunks = items.chunks_mut(length);
    chunks.enumerate().for_each(|(number, chunk)| work(number, chunk));
}

/// Whether `test` holds for any chunk of `items`.
pub(super) fn any_chunk<'a, T: Sync>(items: &'a [T], length: usize, test: impl Fn(&'a [T]) -> bool + Sync) -> bool {
    #[cfg(feature = "rayon")]
    return items.par_chunks(length).any(&test);
    #[cfg(not(feature = "rayon"))]
    items.chunks(length).any(test)
}

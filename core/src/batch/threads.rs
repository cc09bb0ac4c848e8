//! Splitting work across the caller's rayon pool. Without the `rayon` feature, work runs on the calling thread.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

/// A job shorter than this many nanoseconds stays on the calling thread. On two cores, splitting broke even at about 45
/// µs with the pool awake, and at 100 µs with it asleep, as it is at the start of a frame. Unit tests split every job,
/// to exercise the parallel code at every size.
#[cfg(feature = "rayon")]
const CROSSOVER: u64 = if cfg!(test) { 1 } else { 80_000 };

/// How many threads should share a job that takes one thread about `nanoseconds`.
#[inline]
pub(crate) fn worth(nanoseconds: u64) -> usize {
    match nanoseconds {
        #[cfg(feature = "rayon")]
        CROSSOVER.. => rayon::current_num_threads(),
        _ => 1,
    }
}

/// Runs a job with several parallel steps inside the pool, so that the pool wakes once rather than once per step.
pub(super) fn together(threads: usize, job: impl FnOnce() + Send) {
    match threads {
        #[cfg(feature = "rayon")]
        2.. => rayon::scope(|_| job()),
        _ => job(),
    }
}

pub(super) fn both(a: impl FnOnce() + Send, b: impl FnOnce() + Send) {
    #[cfg(feature = "rayon")]
    rayon::join(a, b);
    #[cfg(not(feature = "rayon"))]
    let _ = (a(), b());
}

/// Calls `work` with the start index and the items of each chunk of `length`. A single chunk stays on this thread.
pub(crate) fn for_each_run<T: Send>(items: &mut [T], length: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    let runs = items.len().div_ceil(length);
    for_each_run_with(items, length, &mut vec![(); runs], |first, run, ()| work(first, run));
}

/// Like [`for_each_run`], but each chunk also gets its own element of `states`. There must be one per chunk.
pub(super) fn for_each_run_with<T: Send, S: Send>(
    items: &mut [T],
    length: usize,
    states: &mut [S],
    work: impl Fn(usize, &mut [T], &mut S) + Sync,
) {
    let work = |(number, (run, state))| work(number * length, run, state);
    match states.len() {
        #[cfg(feature = "rayon")]
        2.. => items.par_chunks_mut(length).zip(states).enumerate().for_each(work),
        _ => items.chunks_mut(length).zip(states).enumerate().for_each(work),
    }
}

/// Whether `test` holds for any number below `count`.
pub(super) fn any(count: usize, threads: usize, test: &(dyn Fn(usize) -> bool + Sync)) -> bool {
    match threads {
        #[cfg(feature = "rayon")]
        2.. => (0..count).into_par_iter().any(test),
        _ => (0..count).any(test),
    }
}

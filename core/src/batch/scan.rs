//! Running a test on every item of a list with SIMD. The first items' cost decides whether to use more threads.

use std::ops::Range;

use super::hits::{Hits, WORD};
use super::threads;
use crate::simd::{Kernel, Simd, dispatch};

/// Items that are tested on the calling thread, to learn what the rest will cost.
const SAMPLE: usize = 128;

/// The number of items that [`any`] tests between checks for a hit.
const CHUNK: usize = 2048;

pub(super) trait Test: Sync {
    /// The estimated time to read one item. The list must not be empty.
    fn nanoseconds_to_read(&self) -> u64;
    /// Fills `words` with one bit per item, from the start of `items`. Returns the exact tests' estimated nanoseconds.
    fn fill<S: Simd>(&self, items: Range<usize>, words: &mut [usize]) -> u64;
}

pub(super) fn all(test: &impl Test, length: usize, hits: &mut Hits) {
    let (sample, words) = hits.reset(length).split_at_mut(SAMPLE.min(length).div_ceil(WORD));
    let nanoseconds = dispatch(Scan { test, items: 0..length, words: sample });
    if words.is_empty() {
        return;
    }
    match threads_for_rest(test, length, nanoseconds) {
        1 => _ = dispatch(Scan { test, items: SAMPLE..length, words }),
        threads => {
            // Use several chunks per thread, so that the first thread can take on more while the others wake up.
            let run = words.len().div_ceil(threads * 16);
            threads::for_each_run(words, run, |first, words| {
                dispatch(Scan { test, items: SAMPLE + first * WORD..length, words });
            });
        }
    }
}

pub(super) fn any(test: &impl Test, length: usize) -> bool {
    let search = |first: usize, most: usize| {
        let words = &mut [0; CHUNK / WORD][..most.min(length - first).div_ceil(WORD)];
        let nanoseconds = dispatch(Scan { test, items: first..length, words });
        (words.iter().any(|&word| word != 0), nanoseconds)
    };
    let (found, nanoseconds) = search(0, SAMPLE);
    if found || length <= SAMPLE {
        return found;
    }
    let (chunks, threads) = ((length - SAMPLE).div_ceil(CHUNK), threads_for_rest(test, length, nanoseconds));
    threads::any(chunks, threads, &|chunk| search(SAMPLE + chunk * CHUNK, CHUNK).0)
}

/// Chooses the thread count for the rest of the list. `nanoseconds` is the estimated time of the sample's exact tests.
fn threads_for_rest(test: &impl Test, length: usize, nanoseconds: u64) -> usize {
    let sample = nanoseconds + SAMPLE as u64 * test.nanoseconds_to_read();
    threads::worth(sample * (length - SAMPLE) as u64 / SAMPLE as u64)
}

struct Scan<'a, T> {
    test: &'a T,
    items: Range<usize>,
    words: &'a mut [usize],
}

impl<T: Test> Kernel for Scan<'_, T> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self) -> u64 {
        self.test.fill::<S>(self.items, self.words)
    }
}

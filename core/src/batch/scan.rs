//! Running a test down a list: in lanes, and on more threads where the first items show that it pays.

use super::hits::{Hits, WORD};
use super::threads;
use crate::simd::{Kernel, Simd, dispatch};

/// Items that are tested on the calling thread, to learn what the rest will cost.
const SAMPLE: usize = 128;

/// Items that a search for any hit tests between looks at its answers.
const CHUNK: usize = 2048;

pub(super) trait Test<'a, T: 'a>: Sync {
    /// One bit for each of at most [`WORD`] items. Adds roughly the time that they take to `nanoseconds`.
    fn word<S: Simd>(&self, items: &'a [T], nanoseconds: &mut u64) -> u64;
}

#[inline(always)]
pub(super) fn all<'a, T: Sync>(test: &impl Test<'a, T>, items: &'a [T], hits: &mut Hits) {
    let (sample, rest) = items.split_at(SAMPLE.min(items.len()));
    let (sample_words, words) = hits.reset(items.len()).split_at_mut(sample.len().div_ceil(WORD));
    let nanoseconds = dispatch(Scan { test, items: sample, words: sample_words });
    if rest.is_empty() {
        return;
    }
    match threads::worth(nanoseconds * rest.len() as u64 / SAMPLE as u64) {
        1 => _ = dispatch(Scan { test, items: rest, words }),
        threads => {
            // Several chunks a thread, since the first to start must make up for the others' waking.
            let length = words.len().div_ceil(threads * 16);
            threads::for_each_run(words, length, |first, words| {
                dispatch(Scan { test, items: &rest[first * WORD..], words });
            });
        }
    }
}

#[inline(always)]
pub(super) fn any<'a, T: Sync>(test: &impl Test<'a, T>, items: &'a [T]) -> bool {
    let search = |items: &'a [T]| {
        let words = &mut [0; CHUNK / WORD][..items.len().div_ceil(WORD)];
        let nanoseconds = dispatch(Scan { test, items, words });
        (words.iter().any(|&word| word != 0), nanoseconds)
    };
    let (sample, rest) = items.split_at(SAMPLE.min(items.len()));
    let (found, nanoseconds) = search(sample);
    found
        || match threads::worth(nanoseconds * rest.len() as u64 / SAMPLE as u64) {
            1 => rest.chunks(CHUNK).any(|chunk| search(chunk).0),
            _ => threads::any_run(rest, CHUNK, |chunk| search(chunk).0),
        }
}

/// Fills `words` from the start of `items`, and gives the estimated time.
struct Scan<'a, 'b, T, F> {
    test: &'b F,
    items: &'a [T],
    words: &'b mut [usize],
}

impl<'a, T, F: Test<'a, T>> Kernel for Scan<'a, '_, T, F> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self) -> u64 {
        let mut nanoseconds = 0;
        for (items, word) in self.items.chunks(WORD).zip(self.words) {
            *word = self.test.word::<S>(items, &mut nanoseconds) as usize;
        }
        nanoseconds
    }
}

//! Radix sorts that allocate nothing.

use crate::batch::threads;

pub(super) const MAX_DIGIT_BITS: u32 = 12;

/// With fewer items than this, a comparison sort is cheaper than clearing the counts.
const LEAST_FOR_RADIX: usize = 40;

/// Roughly what sorting takes for each pair.
const NANOSECONDS_A_PAIR: u64 = 4;

/// A counter for each digit of a pass.
pub(super) type Counts = [usize; 1 << MAX_DIGIT_BITS];

/// The widest digit that is worth a pass over this many items.
pub(super) fn digit_bits(items: usize) -> u32 {
    (items.max(1).ilog2() + 2).min(MAX_DIGIT_BITS)
}

/// Turns the size of each group into its start, and gives the total.
#[inline(always)]
pub(super) fn sizes_to_starts(counts: &mut [usize]) -> usize {
    counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start))
}

/// Returns a group's next free index, and advances it.
#[inline(always)]
pub(super) fn take_place(next: &mut usize) -> usize {
    std::mem::replace(next, *next + 1)
}

/// One stable counting-sort pass. Calls `put` with each item's sorted index. `digit` must be an index into `counts`.
#[inline(always)]
pub(super) fn pass<'a, T: 'a>(
    counts: &mut [usize],
    parts: impl Iterator<Item = &'a [T]> + Clone,
    digit: impl Fn(&T) -> u32,
    mut put: impl FnMut(usize, &T),
) {
    counts.fill(0);
    for part in parts.clone() {
        for item in part {
            counts[digit(item) as usize] += 1;
        }
    }
    sizes_to_starts(counts);
    for part in parts {
        for item in part {
            put(take_place(&mut counts[digit(item) as usize]), item);
        }
    }
}

/// Sorts by each item's first number, which is from `least` to `most`. `spare` is as long as `items`.
pub(super) fn by_first(items: &mut [[u32; 2]], spare: &mut [[u32; 2]], [least, most]: [u32; 2], counts: &mut [usize]) {
    if items.len() < LEAST_FOR_RADIX {
        return sort_by_half(items, 0);
    }
    let bits = u32::BITS - (most - least).leading_zeros();
    let passes = bits.div_ceil(digit_bits(items.len()).min(counts.len().ilog2()));
    let (mut from, mut to) = (items, spare);
    for number in 0..passes {
        let width = bits.div_ceil(passes);
        let digit = |item: &[u32; 2]| ((item[0] - least) >> (number * width)) & ((1 << width) - 1);
        pass(&mut counts[..1 << width], [&*from].into_iter(), digit, |place, item| to[place] = *item);
        (from, to) = (to, from);
    }
    if passes % 2 == 1 {
        to.copy_from_slice(from);
    }
}

/// Sorts by the first number and then by the second. Large inputs are split in two and sorted in parallel.
pub(super) fn pairs(pairs: &mut [[u32; 2]], spare: &mut [[u32; 2]], range @ [least, most]: [u32; 2], parts: usize) {
    if parts.min(threads::worth(pairs.len() as u64 * NANOSECONDS_A_PAIR)) == 1 || least == most {
        by_first(pairs, spare, range, &mut [0; 1024]);
        return settle_runs(pairs);
    }
    let (middle, mut low, last) = (least.midpoint(most), 0, pairs.len() - 1);
    for (index, &pair) in pairs.iter().enumerate() {
        // Write to both free ends to avoid a branch. The wrong copy is overwritten later.
        (spare[low], spare[last - (index - low)]) = (pair, pair);
        low += usize::from(pair[0] <= middle);
    }
    let sort = |(pairs, spare): (&mut [[u32; 2]], &mut [[u32; 2]]), range| {
        self::pairs(spare, pairs, range, parts.div_ceil(2));
        pairs.copy_from_slice(spare);
    };
    let (pairs, spare) = (pairs.split_at_mut(low), spare.split_at_mut(low));
    threads::both(|| sort((pairs.0, spare.0), [least, middle]), || sort((pairs.1, spare.1), [middle + 1, most]));
}

/// Sorts each run of pairs that share their first number. Most are in order already.
fn settle_runs(mut pairs: &mut [[u32; 2]]) {
    let key = |[i, j]: [u32; 2]| u64::from(i) << 32 | u64::from(j);
    while let Some(place) = pairs.windows(2).position(|two| key(two[0]) > key(two[1])) {
        let is_in_run = |pair: &&[u32; 2]| pair[0] == pairs[place][0];
        let start = place - pairs[..place].iter().rev().take_while(is_in_run).count();
        let end = place + pairs[place..].iter().take_while(is_in_run).count();
        sort_by_half(&mut pairs[start..end], 1);
        pairs = &mut pairs[end..];
    }
}

fn sort_by_half(items: &mut [[u32; 2]], half: usize) {
    items.sort_unstable_by_key(|item| item[half % 2]);
}

//! A radix sort that allocates nothing.

const MAX_DIGIT_BITS: u32 = 11;

/// Below this, clearing the counts costs more than comparing.
const LEAST_FOR_RADIX: usize = 40;

pub(super) struct Sorter {
    counts: [usize; 1 << MAX_DIGIT_BITS],
}

impl Sorter {
    pub fn new() -> Self {
        Self { counts: [0; _] }
    }

    /// Sorts by each item's first number, which is from `least` to `most`. `spare` is as long as `items`.
    pub fn sort(&mut self, items: &mut [[u32; 2]], spare: &mut [[u32; 2]], [least, most]: [u32; 2]) {
        if items.len() < LEAST_FOR_RADIX {
            return items.sort_unstable_by_key(|item| item[0]);
        }
        let bits = u32::BITS - (most - least).leading_zeros();
        let passes = bits.div_ceil((items.len().ilog2() + 2).min(MAX_DIGIT_BITS));
        let (mut from, mut to) = (items, spare);
        for pass in 0..passes {
            let digit_bits = bits.div_ceil(passes);
            let digit = |item: [u32; 2]| {
                ((item[0] - least) >> (pass * digit_bits)) as usize & ((1 << digit_bits) - 1) & ((1 << MAX_DIGIT_BITS) - 1)
            };
            self.counts[..1 << digit_bits].fill(0);
            from.iter().for_each(|&item| self.counts[digit(item)] += 1);
            to_starts(&mut self.counts[..1 << digit_bits]);
            for &item in from.iter() {
                let next = &mut self.counts[digit(item)];
                to[*next] = item;
                *next += 1;
            }
            (from, to) = (to, from);
        }
        if passes % 2 == 1 {
            to.copy_from_slice(from);
        }
    }
}

/// Turns the sizes of consecutive groups into where each starts, and gives their total.
#[inline]
pub(super) fn to_starts(sizes: &mut [usize]) -> usize {
    sizes.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start))
}

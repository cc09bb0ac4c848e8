//! A radix sort that allocates nothing.

const MAX_DIGIT_BITS: u32 = 12;

/// Below this, clearing the counts costs more than comparing.
const LEAST_FOR_RADIX: usize = 40;

pub(super) struct Sorter {
    counts: [u32; 1 << MAX_DIGIT_BITS],
}

impl Sorter {
    pub fn new() -> Self {
        Self { counts: [0; _] }
    }

    /// Sorts by each item's first number, which is from `least` to `most`. `spare` is as long as `items`.
    pub fn sort(&mut self, items: &mut [[u32; 2]], spare: &mut [[u32; 2]], [least, most]: [u32; 2]) {
        if items.len() < LEAST_FOR_RADIX || u32::try_from(items.len()).is_err() {
            return items.sort_unstable_by_key(|item| item[0]);
        }
        let bits = u32::BITS - (most - least).leading_zeros();
        let passes = bits.div_ceil(Self::digit_bits(items.len()));
        let (mut from, mut to) = (items, spare);
        for pass in 0..passes {
            let digit_bits = bits.div_ceil(passes);
            let digit = |item: &[u32; 2]| ((item[0] - least) >> (pass * digit_bits)) & ((1 << digit_bits) - 1);
            self.pass([&*from].into_iter(), 1 << digit_bits, digit, |place, item| to[place] = *item);
            (from, to) = (to, from);
        }
        if passes % 2 == 1 {
            to.copy_from_slice(from);
        }
    }

    /// The widest digit that is worth a pass over this many items, of which there is at least one.
    pub fn digit_bits(items: usize) -> u32 {
        (items.ilog2() + 2).min(MAX_DIGIT_BITS)
    }

    /// Gives each item of `parts` its place in the stable order of a digit that is below `digits`.
    #[inline(always)]
    pub fn pass<'a, T: 'a>(
        &mut self,
        parts: impl Iterator<Item = &'a [T]> + Clone,
        digits: u32,
        digit: impl Fn(&T) -> u32,
        mut put: impl FnMut(usize, &T),
    ) {
        let counts = &mut self.counts[..digits as usize];
        counts.fill(0);
        parts.clone().flatten().for_each(|item| counts[digit(item) as usize] += 1);
        counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        parts.flatten().for_each(|item| {
            let next = &mut counts[digit(item) as usize];
            put(*next as usize, item);
            *next += 1;
        });
    }
}

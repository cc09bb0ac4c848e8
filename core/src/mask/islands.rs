//! Small regions near a place, found by flooding run by run and giving up on any that grows too large.

use rustc_hash::FxHashMap;

use super::measure::Run;
use super::{Mask, Region};
use crate::Rect;
use crate::bits::low_bits;

impl Mask {
    /// The [regions](Mask::regions) that lie in or touch `rect`, and have at most `max_count` pixels. Call it after
    /// digging, to find the pieces that came loose. They are ordered as `regions` orders them.
    ///
    /// It takes about as long as reading `max_count` pixels for each region that it meets, however large the mask is.
    ///
    /// ```
    /// use hitmask::{Mask, Rect};
    ///
    /// let mut beam = Mask::from_fn(1000, 4, |_| true)?;
    /// let cut = Rect::new([20, 0], [2, 4]);
    /// beam.erase(cut);
    /// let loose = beam.islands_near(cut, 500);
    /// assert_eq!((loose.len(), loose[0].bounds()), (1, Rect::new([0, 0], [20, 4])));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn islands_near(&self, rect: Rect, max_count: u64) -> Vec<Region> {
        let area = rect.pixels().grown([1, 1]).intersection(self.bitmap.bounds());
        let (mut flood, mut islands) =
            (Flood { mask: self, max_count, floods: FxHashMap::default(), count: 0 }, Vec::new());
        for row in (area.top..area.bottom).filter(|_| !rect.size.contains(&0)) {
            let mut from = area.left;
            while let Some(x) = flood.next_solid([from, row], area.right) {
                let seed = flood.run_through([x, row]);
                islands.extend(flood.island(seed).map(|runs| Region { runs }));
                from = seed.right.into();
            }
        }
        islands.sort_unstable_by_key(|island: &Region| (island.runs[0].row, island.runs[0].left));
        islands
    }
}

struct Flood<'a> {
    mask: &'a Mask,
    max_count: u64,
    /// For each run that has been reached, by its row and left end, the number of the flood that reached it.
    floods: FxHashMap<(u32, u32), u32>,
    count: u32,
}

impl Flood<'_> {
    /// The runs of the region that holds `seed`, unless it is too large or has been found already.
    fn island(&mut self, seed: Run) -> Option<Vec<Run>> {
        self.count += 1;
        let (mut runs, mut pixels, mut next) = (Vec::new(), 0, 0);
        self.reach(seed, &mut runs, &mut pixels)?;
        while let Some(&run) = runs.get(next) {
            for row in [i64::from(run.row) - 1, i64::from(run.row) + 1] {
                let mut from = i64::from(run.left) - 1;
                while let Some(x) = self.next_solid([from, row], i64::from(run.right) + 1) {
                    let other = self.run_through([x, row]);
                    self.reach(other, &mut runs, &mut pixels)?;
                    from = other.right.into();
                }
            }
            next += 1;
        }
        runs.sort_unstable_by_key(|run| (run.row, run.left));
        Some(runs)
    }

    /// Adds a run to this flood. `None` if that ends it, because it is now too large or has met an earlier one.
    fn reach(&mut self, run: Run, runs: &mut Vec<Run>, pixels: &mut u64) -> Option<()> {
        let length = u64::from(run.right - run.left);
        // Such a run may have been cut short, so its left end does not name it.
        (length <= self.max_count).then_some(())?;
        match self.floods.insert((run.row, run.left), self.count) {
            Some(flood) => (flood == self.count).then_some(()),
            None => {
                runs.push(run);
                *pixels += length;
                (*pixels <= self.max_count).then_some(())
            }
        }
    }

    /// The first solid column from a pixel rightward, if there is one before `end`.
    fn next_solid(&self, [from, row]: [i64; 2], end: i64) -> Option<i64> {
        (from..end).step_by(64).find_map(|left| {
            let word = self.mask.bitmap.word_at([left, row]) & low_bits(end - left);
            (word != 0).then(|| left + i64::from(word.trailing_zeros()))
        })
    }

    /// The run that holds a solid pixel, or enough of it to be too long.
    fn run_through(&self, [x, row]: [i64; 2]) -> Run {
        let length = |word: &dyn Fn(i64) -> u32| {
            let mut length = 0;
            while let ones = word(length)
                && ones > 0
                && length as u64 <= self.max_count
            {
                length += i64::from(ones);
            }
            length
        };
        let before = length(&|done| self.mask.bitmap.word_at([x - done - 64, row]).leading_ones());
        let after = length(&|done| self.mask.bitmap.word_at([x + done, row]).trailing_ones());
        Run { row: row as u32, left: (x - before) as u32, right: (x + after) as u32 }
    }
}

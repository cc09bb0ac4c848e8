//! An interval tree over intervals that are known beforehand, each of which is active for a while.

use crate::bits::ones;

const FANOUT: usize = 8;

/// The end of an interval that is not active, which no search reaches.
const INACTIVE: f64 = f64::NEG_INFINITY;

/// For each child, the smallest start of its intervals, and the largest end of its active intervals.
#[derive(Clone, Copy)]
struct Node {
    starts: [f64; FANOUT],
    ends: [f64; FANOUT],
}

/// The leaves are the intervals, sorted by start. A search takes O(log n) for each interval that it finds.
#[derive(Default)]
pub(super) struct IntervalTree {
    /// Level by level, from the leaves' parents up to the root.
    nodes: Vec<Node>,
    /// Where each level starts in `nodes`.
    levels: Vec<usize>,
}

impl IntervalTree {
    /// Makes a leaf, not yet active, for each interval. They are numbered in the order of `start`.
    pub fn reset(&mut self, count: usize, start: impl Fn(usize) -> f64) {
        self.nodes.clear();
        self.nodes.reserve_exact(count / (FANOUT - 1) + FANOUT);
        self.levels.clear();
        let mut leaves_a_child = 1_usize;
        loop {
            self.levels.push(self.nodes.len());
            let children = count.div_ceil(leaves_a_child);
            let start = |child: usize| if child < children { start(child * leaves_a_child) } else { f64::INFINITY };
            let node =
                |first| Node { starts: std::array::from_fn(|lane| start(first + lane)), ends: [INACTIVE; FANOUT] };
            self.nodes.extend((0..children.max(1)).step_by(FANOUT).map(node));
            if children <= FANOUT {
                return;
            }
            leaves_a_child *= FANOUT;
        }
    }

    pub fn activate(&mut self, leaf: usize, end: f64) {
        let mut child = leaf;
        for &level in &self.levels {
            let latest = &mut self.nodes[level + child / FANOUT].ends[child % FANOUT];
            if *latest >= end {
                return;
            }
            (*latest, child) = (end, child / FANOUT);
        }
    }

    /// Visits each active leaf that overlaps `interval`, ends included. A leaf stays active if `visit` returns true.
    pub fn retain_meeting(&mut self, interval: [f64; 2], mut visit: impl FnMut(usize) -> bool) {
        self.descend(self.levels.len() - 1, 0, interval, &mut visit);
    }

    /// Searches one node. Returns its new largest end, if that may have changed.
    fn descend(
        &mut self,
        level: usize,
        number: usize,
        interval @ [start, end]: [f64; 2],
        visit: &mut impl FnMut(usize) -> bool,
    ) -> Option<f64> {
        let place = self.levels[level] + number;
        let Node { starts, ends } = &self.nodes[place];
        let meeting =
            (0..FANOUT).fold(0, |bits, lane| bits | u64::from((starts[lane] <= end) & (ends[lane] >= start)) << lane);
        let mut has_changed = false;
        for lane in ones(meeting) {
            let child = number * FANOUT + lane;
            let latest = if level > 0 {
                self.descend(level - 1, child, interval, visit)
            } else {
                (!visit(child)).then_some(INACTIVE)
            };
            if let Some(latest) = latest {
                (self.nodes[place].ends[lane], has_changed) = (latest, true);
            }
        }
        has_changed.then(|| self.nodes[place].ends.into_iter().fold(INACTIVE, f64::max))
    }
}

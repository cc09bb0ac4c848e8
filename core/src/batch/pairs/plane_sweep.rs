//! Finds the k overlapping pairs among n unrounded boxes in O((n + k) log n), whatever their arrangement or scale.
//!
//! A line sweeps along x, and an interval tree holds the y ranges of the boxes that it has reached.

use glam::DVec2;

use super::entries::resized;
use super::interval_tree::IntervalTree;

/// One list's boxes, ready for one sweep.
#[derive(Default)]
pub(super) struct PlaneSweep {
    /// Sorted by their tops, as the leaves of `active` are, and each with its item's index.
    boxes: Vec<([DVec2; 2], u32)>,
    /// Each box's left side and its leaf, in the order that the line reaches them.
    events: Vec<(f64, u32)>,
    active: IntervalTree,
}

impl PlaneSweep {
    pub fn load(&mut self, count: usize, real_box: &dyn Fn(usize) -> [DVec2; 2]) {
        for (index, slot) in resized(&mut self.boxes, count).iter_mut().enumerate() {
            *slot = (real_box(index), index as u32);
        }
        self.boxes.retain(|&([min, max], _)| min.cmple(max).all());
        self.boxes.sort_unstable_by(|([a, _], _), ([b, _], _)| a.y.total_cmp(&b.y));
        for (leaf, event) in resized(&mut self.events, self.boxes.len()).iter_mut().enumerate() {
            *event = (self.boxes[leaf].0[0].x, leaf as u32);
        }
        self.events.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
        self.active.reset(self.boxes.len(), |leaf| self.boxes[leaf].0[0].y);
    }

    /// Visits the indices of every pair of overlapping boxes, with the smaller index first.
    pub fn within(&mut self, visit: &mut dyn FnMut([u32; 2])) {
        for event in 0..self.events.len() {
            let (corners, i) = self.box_at(event);
            self.search(corners, |j| visit([i.min(j), i.max(j)]));
            self.activate(event);
        }
    }

    /// Visits the indices of every overlapping pair of one box from this list and one from `other`.
    pub fn between(&mut self, other: &mut Self, visit: &mut dyn FnMut([u32; 2])) {
        let (mut own, mut theirs) = (0, 0);
        let left = |list: &Self, event: usize| list.events.get(event).map_or(f64::INFINITY, |&(left, _)| left);
        for _ in 0..self.events.len() + other.events.len() {
            if left(self, own) <= left(other, theirs) {
                let (corners, i) = self.box_at(own);
                other.search(corners, |j| visit([i, j]));
                self.activate(own);
                own += 1;
            } else {
                let (corners, j) = other.box_at(theirs);
                self.search(corners, |i| visit([i, j]));
                other.activate(theirs);
                theirs += 1;
            }
        }
    }

    fn box_at(&self, event: usize) -> ([DVec2; 2], u32) {
        self.boxes[self.events[event].1 as usize]
    }

    fn activate(&mut self, event: usize) {
        let ([_, max], _) = self.box_at(event);
        self.active.activate(self.events[event].1 as usize, max.y);
    }

    /// Visits the active boxes that overlap the given box, whose left side is on the sweep line. Boxes that the line
    /// has passed are removed when a search finds them, which saves sorting the right sides.
    fn search(&mut self, [min, max]: [DVec2; 2], mut visit: impl FnMut(u32)) {
        self.active.retain_meeting([min.y, max.y], |leaf| {
            let ([_, their_max], index) = self.boxes[leaf];
            let is_on_line = their_max.x >= min.x;
            if is_on_line {
                visit(index);
            }
            is_on_line
        });
    }
}

/// Whether two unrounded boxes share a point.
pub(super) fn boxes_meet([a_min, a_max]: [DVec2; 2], [b_min, b_max]: [DVec2; 2]) -> bool {
    a_min.max(b_min).cmple(a_max.min(b_max)).all()
}

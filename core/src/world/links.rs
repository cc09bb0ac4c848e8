//! The touching pairs from the last update, stored as a graph in which each collider has a linked list of its pairs.

/// The end of a list.
pub(super) const NONE: u32 = u32::MAX;

/// One end of a pair. The two ends of link `n` are `2n` and `2n + 1`.
#[derive(Clone, Copy)]
struct End {
    /// [`NONE`] while the link is free.
    slot: u32,
    next: u32,
    previous: u32,
}

#[derive(Clone, Default)]
pub(super) struct Links {
    ends: Vec<End>,
    /// For each slot, the first end of its list.
    heads: Vec<u32>,
    free: Vec<u32>,
}

impl Links {
    pub fn add_slot(&mut self) {
        self.heads.push(NONE);
    }

    pub fn add(&mut self, slots: [u32; 2]) -> u32 {
        let link = self.free.pop().unwrap_or_else(|| {
            self.ends.extend([End { slot: NONE, next: NONE, previous: NONE }; 2]);
            // So that removing never allocates.
            self.free.reserve(self.ends.len() / 2);
            (self.ends.len() / 2 - 1) as u32
        });
        for (end, slot) in (2 * link..).zip(slots) {
            let next = std::mem::replace(&mut self.heads[slot as usize], end);
            self.ends[end as usize] = End { slot, next, previous: NONE };
            if let Some(next) = self.ends.get_mut(next as usize) {
                next.previous = end;
            }
        }
        link
    }

    pub fn remove(&mut self, link: u32) {
        for end in [2 * link, 2 * link + 1] {
            let End { slot, next, previous } = self.ends[end as usize];
            match self.ends.get_mut(previous as usize) {
                Some(previous) => previous.next = next,
                None => self.heads[slot as usize] = next,
            }
            if let Some(next) = self.ends.get_mut(next as usize) {
                next.previous = previous;
            }
            self.ends[end as usize].slot = NONE;
        }
        self.free.push(link);
    }

    #[inline]
    pub fn has_any(&self, slot: u32) -> bool {
        self.heads[slot as usize] != NONE
    }

    /// Each partner of `slot`, and the link to it.
    pub fn of(&self, slot: u32) -> impl Iterator<Item = (u32, u32)> {
        let present = |end: u32| (end != NONE).then_some(end);
        std::iter::successors(present(self.heads[slot as usize]), move |&end| present(self.ends[end as usize].next))
            .map(|end| (self.ends[end as usize ^ 1].slot, end / 2))
    }

    /// Whether the two are a pair. Both list it if so, and the shorter list bounds the cost.
    pub fn joins(&self, a: u32, b: u32) -> bool {
        self.of(a).zip(self.of(b)).any(|((of_a, _), (of_b, _))| of_a == b || of_b == a)
    }

    pub fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        self.ends.as_chunks().0.iter().map(|[a, b]| [a.slot, b.slot]).filter(|&[slot, _]| slot != NONE)
    }

    /// Whether most of its memory is for pairs that have ended.
    pub fn is_sparse(&self) -> bool {
        self.free.len() > 4 * self.heads.len() + 8 * (self.ends.len() / 2 - self.free.len()) + 65_536
    }
}

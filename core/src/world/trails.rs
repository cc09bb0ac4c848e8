//! The real paths of the colliders that have walked or bounced in this frame.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geom::precise;
use crate::pool::pooled;

#[derive(Clone, Default)]
pub(crate) struct Trail {
    /// The corners of the path, each with the distance to it from the first.
    pub points: Vec<([f32; 2], f64)>,
    /// The colliders that were solid to the mover, so that its path cannot have crossed them.
    pub solids: Vec<u32>,
    /// Those that it cannot have crossed even if they are swept: those that stopped it, and, once the world keeps the
    /// trail, those that had already made their moves.
    pub bumped: Vec<u32>,
}

pooled!(Trail);

impl Trail {
    pub fn clear(&mut self) {
        self.points.clear();
        self.solids.clear();
        self.bumped.clear();
    }

    /// Adds a corner. One that only continues the last straight stretch lengthens that instead.
    pub fn pass(&mut self, point: [f32; 2]) {
        if let [.., (before, _), (last, _)] = self.points[..] {
            let (stretch, step) = (precise(last) - precise(before), precise(point) - precise(last));
            self.points.pop_if(|_| stretch.perp_dot(step) == 0.0 && stretch.dot(step) >= 0.0);
        }
        match self.points.last() {
            None => self.points.push((point, 0.0)),
            Some(&(last, _)) if last == point => {}
            Some(&(last, distance)) => self.points.push((point, distance + precise(point).distance(precise(last)))),
        }
    }
}

/// The buffers are kept from frame to frame.
#[derive(Clone, Default)]
pub(crate) struct Trails {
    places: FxHashMap<u32, usize>,
    trails: Vec<Trail>,
    disowned: FxHashSet<u32>,
}

impl Trails {
    #[inline]
    pub fn get(&self, slot: u32) -> Option<&Trail> {
        if self.places.is_empty() {
            return None;
        }
        Some(&self.trails[*self.places.get(&slot)?]).filter(|trail| !trail.points.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Continues a collider's trail, which begins at the `start` of its move. Some of the solids had already `moved`.
    pub fn extend(&mut self, slot: u32, start: [f32; 2], more: &Trail, moved: &[u32]) {
        // Older trails mean another collider by these slots.
        for reused in more.solids.iter().chain(&more.bumped).filter(|slot| self.disowned.remove(slot)) {
            let lists = self.trails.iter_mut().flat_map(|trail| [&mut trail.solids, &mut trail.bumped]);
            lists.for_each(|list| list.retain(|slot| slot != reused));
        }
        let next = self.places.len();
        let place = *self.places.entry(slot).or_insert(next);
        self.trails.resize_with(self.trails.len().max(place + 1), Trail::default);
        let trail = &mut self.trails[place];
        if place == next || trail.points.is_empty() {
            trail.clear();
            trail.pass(start);
        }
        more.points.iter().for_each(|&(point, _)| trail.pass(point));
        trail.bumped.extend(moved);
        for (slots, more) in [(&mut trail.solids, &more.solids), (&mut trail.bumped, &more.bumped)] {
            slots.extend(more);
            crate::sort::sort_by(slots, &Ord::cmp);
            slots.dedup();
        }
    }

    /// Forgets a collider's own trail.
    pub fn restart(&mut self, slot: u32) {
        self.places.get(&slot).into_iter().for_each(|&place| self.trails[place].clear());
    }

    /// Notes that a slot's collider has been replaced, so that no trail says anything about it now.
    pub fn disown(&mut self, slot: u32) {
        if !self.places.is_empty() {
            self.disowned.insert(slot);
        }
    }

    /// Whether `slot` is in one of a trail's lists, and is still the collider that was put there.
    pub fn names(&self, list: &[u32], slot: u32) -> bool {
        list.binary_search(&slot).is_ok() && !self.disowned.contains(&slot)
    }

    pub fn end_frame(&mut self) {
        self.places.clear();
        self.disowned.clear();
    }
}

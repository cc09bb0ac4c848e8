//! All that a world knows of each collider, listed once. Compaction and saving both go through this.

use super::bouncer::Bouncer;
use super::collider::Collider;
use super::family::Attachment;
use super::slot_world::SlotWorld;
use super::trails::Trail;

/// Other colliders are named by their places in the list of members.
pub(crate) struct Member {
    pub at_start: Collider,
    pub now: Collider,
    pub attachment: Option<Attachment>,
    pub trail: Option<Trail>,
    pub bouncer: Option<Bouncer>,
}

impl SlotWorld {
    /// The slots that have keys, in no order.
    pub fn keyed_slots(&self) -> impl Iterator<Item = u32> {
        (0..self.slots.len() as u32).filter(|&slot| self.is_alive(slot) || self.links.has_any(slot))
    }

    /// `None` if the collider has been removed. `place_of` gives the place in the list of a slot that is alive.
    pub fn member(&self, slot: u32, place_of: &dyn Fn(u32) -> u32) -> Option<Member> {
        let trails = &self.slots.trails;
        let places = |list: &[u32]| {
            let mut places = Vec::from_iter(list.iter().copied().filter(|&it| trails.names(list, it)).map(place_of));
            crate::sort::sort_by(&mut places, &Ord::cmp);
            places
        };
        self.is_alive(slot).then(|| Member {
            at_start: self.slots.collider_at_start(slot),
            now: self.slots.collider(slot),
            attachment: self.slots.families.attachment(slot).map(|it| Attachment { parent: place_of(it.parent), ..it }),
            trail: (trails.get(slot)).map(|it| Trail {
                points: it.points.clone(),
                solids: places(&it.solids),
                bumped: places(&it.bumped),
            }),
            bouncer: self.slots.bouncers.get(&slot).map(|&bouncer| Bouncer { rest: None, ..bouncer }),
        })
    }

    /// Builds a world from its members and distinct pairs. A `None` is a collider that was removed since the last update,
    /// and must be in a pair. Members may name only members, and no parents may make a circle.
    pub fn restored(members: Vec<Option<Member>>, pairs: &[[u32; 2]]) -> Self {
        let (mut world, mut later) = (Self::default(), Vec::new());
        members.iter().for_each(|_| _ = world.new_slot());
        pairs.iter().for_each(|&pair| _ = world.links.add(pair));
        for (slot, member) in (0..).zip(members) {
            let Some(Member { at_start, now, attachment, trail, bouncer }) = member else {
                world.remove(slot);
                continue;
            };
            world.replace(slot, Some(at_start));
            world.set_shape(slot, now.body.shape);
            world.place(slot, now.body.position, now.placement.given);
            world.slots.bouncers.extend(bouncer.map(|bouncer| (slot, bouncer)));
            if attachment.is_some() || trail.is_some() {
                later.push((slot, attachment, trail));
            }
        }
        for (slot, _, trail) in &later {
            let start = world.slots.start(*slot);
            trail.iter().for_each(|trail| world.slots.trails.extend(*slot, start, trail, &[]));
        }
        world.slots.tie_all(&mut later.iter().filter_map(|&(slot, attachment, _)| Some((slot, attachment?))));
        world
    }

    /// Renumbers the slots so that none is free. Returns the old number of each.
    pub fn compact(&mut self) -> Vec<u32> {
        let kept: Vec<u32> = self.keyed_slots().collect();
        let renumbered = |slot: u32| kept.partition_point(|&other| other < slot) as u32;
        let pairs: Vec<[u32; 2]> = self.pairs().map(|pair| pair.map(renumbered)).collect();
        *self = Self::restored(kept.iter().map(|&slot| self.member(slot, &renumbered)).collect(), &pairs);
        kept
    }
}

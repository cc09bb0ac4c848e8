//! Attaching colliders to one another. A part is placed in the world whenever it or an ancestor is written, so nothing
//! that finds pairs or answers queries sees the hierarchy.

use std::hash::Hash;

use super::World;
use super::family::Attachment;

impl<K: Copy + Ord + Hash> World<K> {
    /// Makes `part` a part of `parent`. Returns `false`, and changes nothing, if a key is unknown or the part would be its
    /// own ancestor.
    ///
    /// The part keeps its numbers, which are now read in its parent's frame. That frame's origin is the parent's position,
    /// and it turns and scales with the parent. Setters and [`position`](Self::position) use that frame, while
    /// [`get`](Self::get) and [`shape`](Self::shape) stay in the world's.
    ///
    /// A part has its own layers and flags, and events name it. The members of a family never pair with each other, and
    /// are not solid to each other. Removing a parent removes its parts.
    ///
    /// ```
    /// use hitmask::{Circle, Collider, World};
    ///
    /// let mut world = World::new();
    /// world.insert("boss", Collider::new(Circle::new([0.0, 0.0], 9.0)).with_position([20.0, 0.0]));
    /// world.insert("turret", Collider::new(Circle::new([0.0, 0.0], 2.0)).with_position([8.0, 0.0]));
    /// world.attach("turret", "boss");
    /// assert_eq!(world.get("turret").unwrap().position(), [28.0, 0.0]);
    /// ```
    #[doc(alias("child", "compound", "add_child"))]
    pub fn attach(&mut self, part: K, parent: K) -> bool {
        self.slot(part).zip(self.slot(parent)).is_some_and(|(part, parent)| self.inner.attach(part, parent))
    }

    /// Frees a part from its parent, and leaves it where it lies. Returns `false` if it has no parent.
    pub fn detach(&mut self, part: K) -> bool {
        self.slot(part).is_some_and(|part| self.inner.detach(part))
    }

    /// The collider that `part` is attached to.
    pub fn parent(&self, part: K) -> Option<K> {
        Some(self.keys[self.inner.slots.families.parent(self.slot(part)?)? as usize])
    }
}

impl super::slot_world::SlotWorld {
    fn attach(&mut self, part: u32, parent: u32) -> bool {
        if self.slots.families.would_circle(part, parent) {
            return false;
        }
        if self.slots.families.parent(part) != Some(parent) {
            let (position, linear) = self.own_numbers(part);
            self.slots.tie(part, Some(Attachment { parent, position, linear }));
            self.place_family(part);
            self.restart_family(part);
        }
        true
    }

    fn detach(&mut self, part: u32) -> bool {
        let has_parent = self.slots.families.parent(part).is_some();
        if has_parent {
            self.slots.tie(part, None);
            // Their pairs with the rest of the family count from now on.
            self.for_each_in_family(part, |world, slot| _ = world.change(slot));
        }
        has_parent
    }
}

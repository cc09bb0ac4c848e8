//! The collision world: colliders stored under keys that the game chooses.
//!
//! [`World`] only turns keys into slots and back; `slot_world` and what it uses do the work, and are not generic. Every
//! answer is sorted by key, so none depends on how the slots are numbered or on the shape of a tree.

pub(crate) mod body;
mod bounce;
pub(crate) mod bouncer;
mod broad_phase;
pub(crate) mod character;
mod collider;
mod curve;
mod curved_meetings;
mod edits;
mod erase;
mod events;
pub(crate) mod family;
mod filter;
mod found;
mod gather;
mod index;
mod links;
mod meetings;
pub(crate) mod members;
mod moving_tree;
pub(crate) mod oval;
mod pairs;
mod parts;
mod path;
mod queries;
mod room;
mod search;
mod shares;
mod sight;
pub(crate) mod slot_world;
mod slots;
mod swept;
mod swept_candidates;
pub(crate) mod trails;
mod walk;
mod walk_collider;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

use body::{Kind, Linear};
pub use bounce::Bounced;
pub use bouncer::Bounce;
pub use collider::{Collider, OwnedShape};
pub use events::Events;
pub use filter::Filter;
use found::Found;
use rustc_hash::FxBuildHasher;
use slot_world::SlotWorld;

use crate::rtree::Layers;
use crate::{AnyShape, Mask, Pose, TileMap, Walker};

/// A collision world. It stores colliders under keys that you choose, such as entity IDs, reports when they start and
/// stop touching, and answers spatial queries.
///
/// In each frame, set whatever has changed, call [`World::update`] once, and read the events. Unchanged colliders cost
/// nothing, and neither do pairs whose layers cannot collide. A clone shares the original's masks, and gives the same
/// events for the same calls.
///
/// ```
/// use hitmask::{Circle, Collider, Events, Mask, World};
///
/// let (mut world, mut events) = (World::new(), Events::new());
/// world.insert("wall", Collider::new(Mask::from_fn(1, 100, |_| true)?).with_position([300.0, 0.0]));
/// world.insert("shot", Collider::new(Circle::new([0.0, 0.0], 2.0)).with_position([0.0, 50.0]).swept());
///
/// world.set_position("shot", [900.0, 50.0]);
/// world.update(&mut events);
/// assert_eq!(events.started(), [["shot", "wall"]]);
/// let (first, strike) = events.strikes("shot").next().unwrap();
/// assert_eq!((first, strike.moved), ("wall", [298.0, 0.0]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone)]
pub struct World<K> {
    pub(crate) inner: SlotWorld,
    /// The key of each slot. A free slot holds a stale key.
    pub(crate) keys: Vec<K>,
    slots: HashMap<K, u32, FxBuildHasher>,
    /// The slot that was changed last, and its distance from the one changed before it. Games visit their colliders in
    /// the same order in every frame, so repeating that step usually finds the next slot without hashing.
    last: u32,
    step: u32,
    /// The bumps since the last update. They are kept by key, since a slot may be reused before then.
    pub(crate) bumps: Vec<[K; 2]>,
}

impl<K> Default for World<K> {
    fn default() -> Self {
        Self {
            inner: SlotWorld::default(),
            keys: Vec::new(),
            slots: HashMap::default(),
            last: 0,
            step: 1,
            bumps: Vec::new(),
        }
    }
}

impl<K: Copy + Ord + Hash> World<K> {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// `keys` must have one key for each slot of `inner`, and no slot may be free.
    pub(crate) fn restored(inner: SlotWorld, keys: Vec<K>) -> Self {
        Self { inner, slots: keys.iter().copied().zip(0..).collect(), keys, last: 0, step: 1, bumps: Vec::new() }
    }

    /// Adds a collider, and returns the one that it replaces, if any. Pairs are tracked by key, so replacing a collider
    /// causes no events for the pairs that still touch. It keeps its parts and its parent, in whose frame it is placed.
    pub fn insert(&mut self, key: K, collider: Collider) -> Option<Collider> {
        let slot = *self.slots.entry(key).or_insert_with(|| self.inner.new_slot());
        match self.keys.get_mut(slot as usize) {
            Some(stale) => *stale = key,
            None => self.keys.push(key),
        }
        self.inner.replace(slot, Some(collider))
    }

    /// Removes a collider and its [parts](World::attach), and returns it. The next update reports their pairs as stopped.
    pub fn remove(&mut self, key: K) -> Option<Collider> {
        let slot = self.slot(key)?;
        if self.inner.slots.has_ties(slot) {
            self.inner.disband(slot).for_each(|part| _ = self.remove_slot(part));
        }
        self.remove_slot(slot)
    }

    fn remove_slot(&mut self, slot: u32) -> Option<Collider> {
        let (collider, is_free) = self.inner.remove(slot);
        if is_free {
            self.slots.remove(&self.keys[slot as usize]);
        }
        collider
    }

    /// Removes every collider. The next update reports their pairs as stopped.
    pub fn clear(&mut self) {
        for slot in 0..self.keys.len() as u32 {
            if self.inner.is_alive(slot) {
                self.remove(self.keys[slot as usize]);
            }
        }
    }

    /// How many colliders there are.
    pub fn len(&self) -> usize {
        self.inner.state.alive
    }

    /// Whether the world has no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the key has a collider.
    pub fn contains_key(&self, key: K) -> bool {
        self.slot(key).is_some()
    }

    /// The keys of all the colliders, in ascending order.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.keys_of(self.inner.alive(&self.order()))
    }

    /// A collider's position. For a part, it is in its parent's frame.
    pub fn position(&self, key: K) -> Option<[f32; 2]> {
        Some(self.inner.own_numbers(self.slot(key)?).0)
    }

    /// A collider's position, pivot, rotation and scale. For a part, they are in its parent's frame. If it was given a
    /// transform, any shear is left out.
    pub fn pose(&self, key: K) -> Option<Pose> {
        let (position, linear) = self.inner.own_numbers(self.slot(key)?);
        Some(linear.to_pose(position))
    }

    /// A copy of a collider as it is now, in world coordinates. It shares its mask.
    pub fn get(&self, key: K) -> Option<Collider> {
        Some(self.inner.slots.collider(self.slot(key)?))
    }

    /// A collider's shape, in world coordinates.
    pub fn shape(&self, key: K) -> Option<AnyShape<'_>> {
        Some(self.inner.shape(self.slot(key)?))
    }

    /// Moves a collider, and keeps its pivot, rotation and scale. Like every setter, it returns `false` for an unknown
    /// key.
    ///
    /// The collider's *move* is the straight line to here from where it was at the last update, insertion or teleport.
    /// Continuous collision detection and moving platforms follow that line.
    #[inline]
    pub fn set_position(&mut self, key: K, position: impl Into<[f32; 2]>) -> bool {
        let [x, y] = position.into();
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.set_position(slot, x, y);
        true
    }

    /// Puts a collider at a new position without travelling there. It hits nothing on the way, even if it is swept, and
    /// does not carry the walkers that stand on it.
    pub fn teleport(&mut self, key: K, position: impl Into<[f32; 2]>) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.teleport(slot, position.into());
        true
    }

    /// Moves, rotates and scales a collider. The new scale applies to the whole move, and so does the new rotation
    /// unless the collider is [`turning`](Collider::turning).
    pub fn set_pose(&mut self, key: K, pose: Pose) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.place(slot, pose.position(), Linear::of_pose(pose));
        true
    }

    /// Adds `motion` to a collider's position. Nothing stops it.
    #[doc(alias = "translate")]
    pub fn move_by(&mut self, key: K, motion: impl Into<[f32; 2]>) -> bool {
        let ([dx, dy], Some([x, y])) = (motion.into(), self.position(key)) else { return false };
        self.set_position(key, [x + dx, y + dy])
    }

    /// Turns a collider about its pivot, and keeps the rest of its [`pose`](World::pose).
    pub fn set_rotation(&mut self, key: K, radians: f32) -> bool {
        self.pose(key).is_some_and(|pose| self.set_pose(key, pose.with_rotation(radians)))
    }

    /// Scales a collider about its pivot, and keeps the rest of its [`pose`](World::pose). A negative scale flips it.
    pub fn set_scale(&mut self, key: K, scale: impl Into<[f32; 2]>) -> bool {
        self.pose(key).is_some_and(|pose| self.set_pose(key, pose.with_scale(scale)))
    }

    /// Like [`World::set_pose`], but takes an affine transform, as [`Collider::with_transform`] does.
    pub fn set_transform(&mut self, key: K, transform: [f32; 6]) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.set_transform(slot, transform);
        true
    }

    /// Forgets a collider's pairs, and reports none of them as stopped. The next update reports whatever it then meets as
    /// started. Use it for a pooled bullet that is fired again before an update has ended its last hit.
    pub fn forget_pairs(&mut self, key: K) -> bool {
        self.slot_to_change(key).map(|slot| self.inner.forget_pairs(slot)).is_some()
    }

    /// For the Bevy plugin: like [`World::set_transform`], but it also sets the pivot, and the last two numbers say where
    /// the pivot goes. They become the collider's position, with no rounding.
    #[doc(hidden)]
    pub fn set_transform_about(&mut self, key: K, pivot: impl Into<[f32; 2]>, transform: [f32; 6]) -> bool {
        let (Some(slot), [a, b, c, d, x, y]) = (self.slot_to_change(key), transform) else { return false };
        self.inner.place(slot, [x, y], body::Linear::Matrix { pivot: pivot.into(), columns: [a, b, c, d] });
        true
    }

    /// Gives a collider another shape, such as the next frame of its animation.
    pub fn set_shape(&mut self, key: K, shape: impl Into<OwnedShape>) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.set_shape(slot, shape.into().0);
        true
    }

    /// Sets a collider's layers. See [`Collider::with_layers`].
    pub fn set_layers(&mut self, key: K, is_in: u32, meets: u32) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.set_layers(slot, Layers { is_in, meets });
        true
    }

    /// Turns continuous collision detection on or off for a collider. See [`Collider::swept`].
    pub fn set_swept(&mut self, key: K, is_swept: bool) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.set_swept(slot, is_swept);
        true
    }

    /// Makes a collider a one-way platform, or solid from every side again. See [`Collider::one_way`].
    pub fn set_one_way(&mut self, key: K, is_one_way: bool) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.set_one_way(slot, is_one_way);
        true
    }

    /// Makes a collider a sensor, or solid again. See [`Collider::sensor`].
    pub fn set_sensor(&mut self, key: K, is_sensor: bool) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.set_sensor(slot, is_sensor);
        true
    }

    /// Sets whether a collider's move includes its turn. See [`Collider::turning`].
    pub fn set_turning(&mut self, key: K, is_turning: bool) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.set_turning(slot, is_turning);
        true
    }

    /// Makes a collider a character with this walker's options, or an ordinary collider again. See
    /// [`Collider::with_walker`].
    pub fn set_walker(&mut self, key: K, walker: Option<Walker>) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.inner.set_walker(slot, walker);
        true
    }

    /// Borrows a collider's mask so that you can erase from it or draw into it, in the mask's own coordinates. Returns
    /// `None` if it has no mask. The next update tests the collider's pairs again.
    ///
    /// The cost of an edit depends on the size of the brush, and not of the mask. However, a mask that is shared with
    /// another collider or a clone is copied first.
    pub fn mask_mut(&mut self, key: K) -> Option<&mut Mask> {
        self.inner.mask_mut(self.slot(key)?)
    }

    /// A collider's tile map, if it has one. Use it to find which tile was hit.
    pub fn tile_map(&self, key: K) -> Option<&TileMap> {
        if let Kind::Map(map) = &self.inner.slots.body(self.slot(key)?).shape { Some(map) } else { None }
    }

    /// Like [`World::mask_mut`], but for a tile map, so that you can set its cells or erase from them.
    pub fn tile_map_mut(&mut self, key: K) -> Option<&mut TileMap> {
        self.inner.tile_map_mut(self.slot(key)?)
    }

    /// Finds the pairs of colliders that touch, and overwrites `events` with the changes since the last update.
    ///
    /// A pair with a [`swept`](Collider::swept) collider counts as touching if the two met anywhere along their moves.
    /// If they began in an overlap that the last update reported, it counts only if they still overlap at the end, or
    /// if they part and then meet again.
    #[doc(alias = "step")]
    pub fn update(&mut self, events: &mut Events<K>) {
        self.drop_repeated_bumps();
        events.bumps.clear();
        events.bumps.append(&mut self.bumps);
        let Self { inner, keys, slots, .. } = self;
        inner.update(&|a, b| keys[a as usize].cmp(&keys[b as usize]));
        let (report, key) = (&inner.report, |slot: u32| keys[slot as usize]);
        for (pairs, keyed) in [(&report.started, &mut events.started), (&report.stopped, &mut events.stopped)] {
            keyed.clear();
            keyed.extend(pairs.iter().map(|&[a, b]| [key(a), key(b)]));
        }
        events.strikes.clear();
        events.strikes.extend(report.meetings.iter().map(|it| (key(it.slot), key(it.other), it.strike)));
        report.freed.iter().for_each(|&slot| _ = slots.remove(&key(slot)));
        if inner.is_worn() {
            let keys = inner.compact().into_iter().map(key).collect();
            *self = Self::restored(std::mem::take(inner), keys);
        }
    }

    fn add_bump(&mut self, mover: K, solid: u32) {
        // A game need never update, so the list must not grow for ever.
        if self.bumps.len() == self.bumps.capacity() {
            self.drop_repeated_bumps();
            self.bumps.reserve(self.bumps.len());
        }
        self.bumps.push([mover, self.keys[solid as usize]]);
    }

    fn drop_repeated_bumps(&mut self) {
        self.bumps.sort_unstable();
        self.bumps.dedup();
    }

    fn slot(&self, key: K) -> Option<u32> {
        let slot = *self.slots.get(&key)?;
        if self.inner.is_alive(slot) { Some(slot) } else { None }
    }

    #[inline(always)]
    fn slot_to_change(&mut self, key: K) -> Option<u32> {
        let mut slot = self.last.wrapping_add(self.step);
        if !((slot as usize) < self.keys.len() && self.keys[slot as usize] == key && self.inner.is_alive(slot)) {
            slot = self.slot(key)?;
            self.step = slot.wrapping_sub(self.last);
        }
        self.last = slot;
        Some(slot)
    }

    fn order(&self) -> impl Fn(u32, u32) -> Ordering {
        |a, b| self.keys[a as usize].cmp(&self.keys[b as usize])
    }

    fn keys_of(&self, slots: Found) -> impl Iterator<Item = K> {
        slots.map(|slot| self.keys[slot as usize])
    }
}

impl<K: Copy + Ord + Hash + fmt::Debug> fmt::Debug for World<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.keys().filter_map(|key| Some((key, self.get(key)?)))).finish()
    }
}

//! A world of colliders under the game's own keys.
//!
//! [`World`] only turns keys into slots and back; `scene` and what it uses do the work, and are not generic. Every
//! answer is sorted by key, so none depends on how the slots are numbered or on the shape of a tree.

mod broad_phase;
pub(crate) mod collider;
mod events;
mod filter;
mod index;
mod links;
mod queries;
mod rtree;
pub(crate) mod scene;
mod search;
mod slots;
mod swept;
mod walk;

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;

pub use collider::{Collider, OwnedShape};
use collider::{Kind, Layers, Linear};
pub use events::Events;
pub use filter::Filter;
use rustc_hash::FxBuildHasher;
use scene::Scene;
use search::Found;

use crate::{AnyShape, Mask, Pose, TileMap};

/// Colliders that come, go and move under the game's own keys, with layers, events and queries.
///
/// A frame sets what has changed, calls [`World::update`] once, and reads the events. Colliders that stay as they are
/// cost nothing, nor do pairs whose layers cannot meet. A clone shares its masks, and gives the same events ever after.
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
    pub(crate) scene: Scene,
    /// By slot. A free slot's is stale.
    pub(crate) keys: Vec<K>,
    slots: HashMap<K, u32, FxBuildHasher>,
    /// The slot that was changed last, and the step to it from the one before. Games go through their colliders in the
    /// same order in every frame, so that step usually finds the next without hashing.
    last: u32,
    step: u32,
}

impl<K> Default for World<K> {
    fn default() -> Self {
        Self { scene: Scene::default(), keys: Vec::new(), slots: HashMap::default(), last: 0, step: 1 }
    }
}

impl<K: Copy + Ord + Hash> World<K> {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// `keys` has one for each of the scene's slots, none of which is free.
    pub(crate) fn restored(scene: Scene, keys: Vec<K>) -> Self {
        Self { scene, slots: keys.iter().copied().zip(0..).collect(), keys, last: 0, step: 1 }
    }

    /// Adds a collider, and gives the one that the key had. Pairs go by key, so a replacement keeps those that last.
    pub fn insert(&mut self, key: K, collider: Collider) -> Option<Collider> {
        let slot = *self.slots.entry(key).or_insert_with(|| self.scene.new_slot());
        match self.keys.get_mut(slot as usize) {
            Some(stale) => *stale = key,
            None => self.keys.push(key),
        }
        self.scene.replace(slot, Some(collider))
    }

    /// Takes a collider out. The next update stops its pairs.
    pub fn remove(&mut self, key: K) -> Option<Collider> {
        let (collider, is_free) = self.scene.remove(self.slot(key)?);
        if is_free {
            self.slots.remove(&key);
        }
        collider
    }

    /// How many colliders there are.
    pub fn len(&self) -> usize {
        self.scene.state.alive
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the key has a collider.
    pub fn contains_key(&self, key: K) -> bool {
        self.slot(key).is_some()
    }

    /// The key of each collider, in order.
    pub fn keys(&self) -> impl Iterator<Item = K> {
        self.keys_of(self.scene.alive(&self.order()))
    }

    /// A copy of a collider as it is now, which shares its mask.
    pub fn get(&self, key: K) -> Option<Collider> {
        Some(self.scene.slots.collider(self.slot(key)?))
    }

    /// A collider's shape, as it lies in the world.
    pub fn shape(&self, key: K) -> Option<AnyShape<'_>> {
        Some(self.scene.shape(self.slot(key)?))
    }

    /// Moves a collider, and keeps its pivot, rotation and scale. Like each setter, it is false for an unknown key.
    ///
    /// Its *move* runs straight from where it was at the last update, insertion or teleport.
    #[inline]
    pub fn set_position(&mut self, key: K, position: impl Into<[f32; 2]>) -> bool {
        let [x, y] = position.into();
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.scene.set_position(slot, x, y);
        true
    }

    /// Moves a collider without a move: it sweeps nothing, and carries no one.
    pub fn teleport(&mut self, key: K, position: impl Into<[f32; 2]>) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.scene.teleport(slot, position.into());
        true
    }

    /// Moves, turns and scales a collider. All along its move, it has the rotation and scale that it ends with.
    pub fn set_pose(&mut self, key: K, pose: Pose) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.scene.place(slot, pose.position(), Linear::of_pose(pose));
        true
    }

    /// [`World::set_pose`], with the map of [`Collider::with_transform`].
    pub fn set_transform(&mut self, key: K, [a, b, c, d, x, y]: [f32; 6]) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.scene.place(slot, [x, y], Linear::Matrix([a, b, c, d]));
        true
    }

    /// Gives a collider another shape, such as the next frame of its animation.
    pub fn set_shape(&mut self, key: K, shape: impl Into<OwnedShape>) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.scene.set_shape(slot, shape.into().0);
        true
    }

    /// Gives a collider other layers, as [`Collider::with_layers`] does.
    pub fn set_layers(&mut self, key: K, is_in: u32, meets: u32) -> bool {
        let Some(slot) = self.slot_to_change(key) else { return false };
        self.scene.set_layers(slot, Layers { is_in, meets });
        true
    }

    /// A collider's mask, to dig or draw in, in its own coordinates; `None` if it has none. The next update tests its
    /// pairs again.
    ///
    /// An edit costs only its brush. But a mask that is shared, with another collider or a clone, is first copied.
    pub fn mask_mut(&mut self, key: K) -> Option<&mut Mask> {
        self.scene.mask_mut(self.slot(key)?)
    }

    /// A collider's tile map, if it has one: to ask which tile a hit lies in.
    pub fn tile_map(&self, key: K) -> Option<&TileMap> {
        if let Kind::Map(map) = &self.scene.slots.body(self.slot(key)?).shape { Some(map) } else { None }
    }

    /// [`World::mask_mut`] for a tile map, to set or dig its cells.
    pub fn tile_map_mut(&mut self, key: K) -> Option<&mut TileMap> {
        self.scene.tile_map_mut(self.slot(key)?)
    }

    /// Finds the pairs that touch, and overwrites `events` with how they differ from those of the last update.
    ///
    /// A pair with a [`swept`](Collider::swept) collider counts if the two met anywhere along their moves. If they
    /// began in an overlap that the last update reported, it counts only if they overlap at the end.
    #[doc(alias = "step")]
    pub fn update(&mut self, events: &mut Events<K>) {
        let Self { scene, keys, slots, .. } = self;
        scene.update(&|a, b| keys[a as usize].cmp(&keys[b as usize]));
        let (report, key) = (&scene.report, |slot: u32| keys[slot as usize]);
        for (pairs, keyed) in [(&report.started, &mut events.started), (&report.stopped, &mut events.stopped)] {
            keyed.clear();
            keyed.extend(pairs.iter().map(|&[a, b]| [key(a), key(b)]));
        }
        events.strikes.clear();
        events.strikes.extend(report.meetings.iter().map(|it| (key(it.slot), key(it.other), it.strike)));
        report.freed.iter().for_each(|&slot| _ = slots.remove(&key(slot)));
        if scene.is_worn() {
            let keys = scene.compact().into_iter().map(key).collect();
            *self = Self::restored(std::mem::take(scene), keys);
        }
    }

    fn slot(&self, key: K) -> Option<u32> {
        let slot = *self.slots.get(&key)?;
        if self.scene.is_alive(slot) { Some(slot) } else { None }
    }

    #[inline(always)]
    fn slot_to_change(&mut self, key: K) -> Option<u32> {
        let mut slot = self.last.wrapping_add(self.step);
        if !((slot as usize) < self.keys.len() && self.keys[slot as usize] == key && self.scene.is_alive(slot)) {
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

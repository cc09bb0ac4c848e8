//! Saves a world at any point between calls: its colliders, their moves in progress, and the pairs from the last
//! update.

use std::hash::Hash;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scene::SavedScene;
use super::world_v1;
use crate::World;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedWorld<K> {
    V1 { keys: Vec<K>, scene: world_v1::SavedScene },
    V2 { keys: Vec<K>, scene: SavedScene, bumps: Vec<[K; 2]> },
}

impl<K: Copy + Ord + Hash + Serialize> Serialize for World<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut slots: Vec<u32> = self.inner.keyed_slots().collect();
        slots.sort_unstable_by_key(|&slot| self.keys[slot as usize]);
        let keys = slots.iter().map(|&slot| self.keys[slot as usize]).collect();
        let scene = SavedScene::of(&self.inner, &slots);
        scene.check().map_err(|cause| serde::ser::Error::custom(format_args!("cannot save this World: {cause}")))?;
        let mut bumps = self.bumps.clone();
        bumps.sort_unstable();
        bumps.dedup();
        SavedWorld::<K>::V2 { keys, scene, bumps }.serialize(serializer)
    }
}

impl<'de, K: Copy + Ord + Hash + Deserialize<'de>> Deserialize<'de> for World<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (keys, scene, bumps) = match SavedWorld::<K>::deserialize(deserializer)? {
            SavedWorld::V1 { keys, scene } => (keys, scene.migrated(), Vec::new()),
            SavedWorld::V2 { keys, scene, bumps } => (keys, scene, bumps),
        };
        let mut distinct = keys.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let scene = if distinct.len() < keys.len() { Err("a key is repeated".into()) } else { scene.load(keys.len()) };
        let mut world =
            Self::restored(scene.map_err(|cause| D::Error::custom(format_args!("bad saved World: {cause}")))?, keys);
        world.bumps = bumps;
        Ok(world)
    }
}

//! Worlds, between any two calls: their colliders, the moves that these are in, and the last update's pairs.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Refusal;
use super::exact::{Exact, Pair, exact, plain};
use crate::world::collider::{Kind, Linear};
use crate::world::scene::Scene;
use crate::{Capsule, Circle, Collider, Mask, Polygon, Rect, TileMap, World};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedWorld<K> {
    V1 { keys: Vec<K>, scene: SavedScene },
}

/// Shapes that colliders can share are stored once, and named by their places in these lists.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedScene {
    masks: Vec<Shared<Mask>>,
    polygons: Vec<Shared<Polygon>>,
    maps: Vec<Shared<TileMap>>,
    /// One for each key; none if it has been removed, and its pairs have yet to stop.
    colliders: Vec<Option<SavedCollider>>,
    pairs: Vec<[u32; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedCollider {
    shape: SavedShape,
    position: Pair,
    start: Pair,
    linear: SavedLinear,
    layers: [u32; 2],
    swept: bool,
    one_way: bool,
}

#[derive(Serialize, Deserialize)]
enum SavedShape {
    Mask(u32),
    Rect(Rect),
    Circle(Circle),
    Capsule(Capsule),
    Polygon(u32),
    Map(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedLinear {
    Pose { pivot: Pair, rotation: Exact<f32>, scale: Pair },
    Matrix([Exact<f32>; 4]),
}

impl<K: Copy + Ord + Hash + Serialize> Serialize for World<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut slots: Vec<u32> = self.scene.keyed_slots().collect();
        slots.sort_unstable_by_key(|&slot| self.keys[slot as usize]);
        let keys = slots.iter().map(|&slot| self.keys[slot as usize]).collect();
        SavedWorld::<K>::V1 { keys, scene: SavedScene::of(&self.scene, &slots) }.serialize(serializer)
    }
}

impl<'de, K: Copy + Ord + Hash + Deserialize<'de>> Deserialize<'de> for World<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedWorld::<K>::V1 { keys, scene } = SavedWorld::deserialize(deserializer)?;
        let mut distinct = keys.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let scene = if distinct.len() < keys.len() { Err("a key is repeated".into()) } else { scene.load(keys.len()) };
        Ok(Self::restored(scene.map_err(|cause| D::Error::custom(format_args!("bad saved World: {cause}")))?, keys))
    }
}

impl SavedScene {
    fn of(scene: &Scene, slots: &[u32]) -> Self {
        let (mut masks, mut polygons, mut maps) = (Table::default(), Table::default(), Table::default());
        let mut collider = |slot: u32| {
            let Collider { body, placement } = scene.slots.collider(slot);
            let shape = match body.shape {
                Kind::Mask(mask) => SavedShape::Mask(masks.number(mask)),
                Kind::Rect(rect) => SavedShape::Rect(rect),
                Kind::Circle(circle) => SavedShape::Circle(circle),
                Kind::Capsule(capsule) => SavedShape::Capsule(capsule),
                Kind::Polygon(polygon) => SavedShape::Polygon(polygons.number(polygon)),
                Kind::Map(map) => SavedShape::Map(maps.number(map)),
            };
            let linear = match placement.given {
                Linear::Pose { pivot, rotation, scale } => {
                    SavedLinear::Pose { pivot: exact(pivot), rotation: Exact(rotation), scale: exact(scale) }
                }
                Linear::Matrix(columns) => SavedLinear::Matrix(exact(columns)),
            };
            let (position, start) = (exact(body.position), exact(scene.slots.start(slot)));
            let (layers, swept, one_way) = ([body.layers.is_in, body.layers.meets], body.is_swept, body.is_one_way);
            SavedCollider { shape, position, start, linear, layers, swept, one_way }
        };
        let colliders = slots.iter().map(|&slot| scene.is_alive(slot).then(|| collider(slot))).collect();
        let places: HashMap<u32, u32> = slots.iter().copied().zip(0..).collect();
        let ordered = |[a, b]: [u32; 2]| [a.min(b), a.max(b)];
        let mut pairs: Vec<[u32; 2]> = scene.pairs().map(|pair| ordered(pair.map(|slot| places[&slot]))).collect();
        pairs.sort_unstable();
        Self { masks: masks.shapes, polygons: polygons.shapes, maps: maps.shapes, colliders, pairs }
    }

    fn load(self, keys: usize) -> Result<Scene, Refusal> {
        let Self { masks, polygons, maps, colliders, pairs } = self;
        if colliders.len() != keys {
            return Err(format!("it has {keys} keys for {} colliders", colliders.len()).into());
        }
        if !pairs.is_sorted_by(|a, b| a < b) || pairs.iter().any(|&[a, b]| a >= b || b as usize >= keys) {
            return Err(format!("its pairs must be sorted, each of two of its {keys} colliders").into());
        }
        let mut is_paired = vec![false; keys];
        pairs.as_flattened().iter().for_each(|&place| is_paired[place as usize] = true);
        if let Some(place) = (0..keys).find(|&place| colliders[place].is_none() && !is_paired[place]) {
            return Err(format!("collider {place} is removed, but is in no pair").into());
        }
        let collider = |saved: SavedCollider| {
            let shape = match saved.shape {
                SavedShape::Mask(number) => Kind::Mask(shared(&masks, number)?),
                SavedShape::Rect(rect) => Kind::Rect(rect),
                SavedShape::Circle(circle) => Kind::Circle(circle),
                SavedShape::Capsule(capsule) => Kind::Capsule(capsule),
                SavedShape::Polygon(number) => Kind::Polygon(shared(&polygons, number)?),
                SavedShape::Map(number) => Kind::Map(shared(&maps, number)?),
            };
            let linear = match saved.linear {
                SavedLinear::Pose { pivot, rotation, scale } => {
                    Linear::Pose { pivot: plain(pivot), rotation: rotation.0, scale: plain(scale) }
                }
                SavedLinear::Matrix(columns) => Linear::Matrix(plain(columns)),
            };
            let [is_in, meets] = saved.layers;
            let mut collider = Collider::of(shape).placed(plain(saved.position), linear).with_layers(is_in, meets);
            (collider.body.is_swept, collider.body.is_one_way) = (saved.swept, saved.one_way);
            Ok::<_, Refusal>((collider, plain(saved.start)))
        };
        let colliders = colliders.into_iter().map(|saved| saved.map(collider).transpose());
        Ok(Scene::restored(colliders.collect::<Result<_, _>>()?, &pairs))
    }
}

/// Stored as what it points to. serde's own support for `Arc` is a feature that would change the game's other types.
struct Shared<T>(Arc<T>);

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(&self.0, serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(|shape| Self(shape.into()))
    }
}

fn shared<T>(shapes: &[Shared<T>], number: u32) -> Result<Arc<T>, Refusal> {
    let missing = || format!("a collider names shape {number} of {}", shapes.len());
    Ok(shapes.get(number as usize).ok_or_else(missing)?.0.clone())
}

/// Numbers shapes by their addresses.
struct Table<T> {
    shapes: Vec<Shared<T>>,
    numbers: HashMap<*const T, u32>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { shapes: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T> Table<T> {
    fn number(&mut self, shape: Arc<T>) -> u32 {
        *self.numbers.entry(Arc::as_ptr(&shape)).or_insert_with(|| {
            self.shapes.push(Shared(shape));
            self.shapes.len() as u32 - 1
        })
    }
}

//! The first version of a saved world, and its migration to the second.

use serde::{Deserialize, Serialize};

use super::exact::{Exact, Pair, exact};
use super::linear::SavedLinear;
use super::maps::SavedMap;
use super::masks::SavedMask;
use super::polygons::SavedPolygon;
use super::scene;
use crate::{Capsule, Circle, Rect};

/// Shapes that colliders can share are stored once, and referred to by their indices in these lists.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedScene {
    masks: Vec<SavedMask>,
    polygons: Vec<SavedPolygon>,
    maps: Vec<SavedMap>,
    /// One for each key. `None` for a removed collider whose pairs have not yet been reported as stopped.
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

impl SavedScene {
    pub fn migrated(self) -> scene::SavedScene {
        let Self { masks, polygons, maps, colliders, pairs } = self;
        let removed =
            (0..).zip(&colliders).filter(|(_, collider)| collider.is_none()).map(|(place, _)| place).collect();
        let colliders = colliders.into_iter().flatten().map(SavedCollider::migrated).collect();
        scene::SavedScene { masks, polygons, maps, colliders, removed, pairs }
    }
}

impl SavedCollider {
    fn migrated(self) -> scene::SavedCollider {
        let Self { shape, position, start, linear, layers, swept, one_way } = self;
        let shape = match shape {
            SavedShape::Mask(number) => scene::SavedShape::Mask(number),
            SavedShape::Rect(Rect { position, size }) => scene::SavedShape::Rect { position, size },
            SavedShape::Circle(it) => {
                scene::SavedShape::Circle { center: exact(it.center()), radius: Exact(it.radius()) }
            }
            SavedShape::Capsule(it) => scene::SavedShape::Capsule {
                start: exact(it.start()),
                end: exact(it.end()),
                radius: Exact(it.radius()),
            },
            SavedShape::Polygon(number) => scene::SavedShape::Polygon(number),
            SavedShape::Map(number) => scene::SavedShape::Map(number),
        };
        scene::SavedCollider {
            shape,
            position,
            linear,
            start,
            start_shape: None,
            start_linear: None,
            layers,
            swept,
            one_way,
            body: None,
        }
    }
}

//! The component that spawns a level's colliders, and the rule by which it does.

use std::fmt;
use std::sync::Arc;

use bevy_asset::Handle;
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use hitmask::{Collides, Layer, LevelObject, LevelTile, Property};

use super::file::LevelFile;

/// Spawns a level's colliders as children of its entity, once the file has loaded, and again whenever it changes.
///
/// The level's top-left corner is at the entity, so the level extends to the right and down. One pixel is one unit. Each
/// child has a `Name` and a [`LevelInfo`](crate::LevelInfo), and [`LevelSpawned`](crate::LevelSpawned) follows the last.
/// A file or a part that cannot be read is logged, with its cause.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::hitmask::{Collides, Solid};
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_level(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(LevelColliders::new(assets.load("cave.tmx"), |part| match (part.layer().name(), part.class()) {
///         ("ground", _) => ColliderRole::Solid(Collides::Cell),
///         ("ledges", _) => ColliderRole::OneWay(Collides::Cell),
///         (_, "coin") => ColliderRole::Sensor(Collides::Art(Solid::Visible)),
///         (_, "spawn") => ColliderRole::Marker,
///         _ => ColliderRole::Ignored,
///     }));
/// }
/// ```
#[derive(Component, Clone)]
#[require(Transform, Visibility, Spawned)]
pub struct LevelColliders {
    pub(super) file: Handle<LevelFile>,
    pub(super) rule: Arc<dyn Fn(LevelPart) -> ColliderRole + Send + Sync>,
}

/// The version of the file that a level's entities are from, and those entities.
#[derive(Component, Default)]
pub(super) struct Spawned {
    pub version: Option<u64>,
    pub entities: Vec<Entity>,
}

impl LevelColliders {
    /// `rule` is asked about each object, each image layer, and each tile that a layer uses.
    pub fn new(file: Handle<LevelFile>, rule: impl Fn(LevelPart) -> ColliderRole + Send + Sync + 'static) -> Self {
        Self { file, rule: Arc::new(rule) }
    }

    /// The level's file.
    pub fn file(&self) -> &Handle<LevelFile> {
        &self.file
    }
}

impl fmt::Debug for LevelColliders {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("LevelColliders").field(&self.file).finish()
    }
}

/// What a part of a level becomes. A tile layer gets one entity for each role that its tiles have.
///
/// [`Collides`] says which part of a tile or a tile object collides. Any other object collides by its own shape, and an
/// image layer by its solid pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColliderRole {
    /// No entity.
    Ignored,
    /// An entity with no collider, such as a spawn point. For a tile, this is the same as `Ignored`.
    Marker,
    /// A collider that blocks walkers and bouncers.
    Solid(Collides),
    /// A collider with [`OneWay`](crate::OneWay).
    OneWay(Collides),
    /// A collider with [`Sensor`](crate::Sensor).
    Sensor(Collides),
}

/// A tile, an object or an image layer, which the rule of a [`LevelColliders`] is asked about.
#[derive(Clone, Copy)]
pub struct LevelPart<'a> {
    pub(super) layer: Layer<'a>,
    pub(super) tile: Option<LevelTile<'a>>,
    pub(super) object: Option<LevelObject<'a>>,
}

impl<'a> LevelPart<'a> {
    /// The layer that it is in.
    pub fn layer(self) -> Layer<'a> {
        self.layer
    }

    /// The tile, or the tile that the object shows. In LDtk, each value of an IntGrid is a tile.
    pub fn tile(self) -> Option<LevelTile<'a>> {
        self.tile
    }

    /// The object, if it is one.
    pub fn object(self) -> Option<LevelObject<'a>> {
        self.object
    }

    /// The class of the object, or else of the tile, or else of the layer. It is empty if there is none.
    pub fn class(self) -> &'a str {
        let own = [self.object.map(LevelObject::class), self.tile.map(LevelTile::class)];
        own.into_iter().flatten().find(|class| !class.is_empty()).unwrap_or(self.layer.class())
    }

    /// A property of the object, or else of the tile, or else of the layer.
    pub fn property(self, name: &str) -> Option<&'a Property> {
        let own = self.object.and_then(|object| object.property(name)).or_else(|| self.tile?.property(name));
        own.or_else(|| self.layer.property(name))
    }
}

//! Spawns the entities of a level.

use std::collections::BTreeMap;
use std::mem::discriminant;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_log::error;
use bevy_math::{Affine2, Quat, Vec2};
use bevy_sprite::Anchor;
use bevy_transform::components::Transform;
use hitmask::{Collides, Error, Layer, LevelObject, Property, Solid};

use super::file::LevelFile;
use super::rule::{ColliderRole, LevelColliders, LevelPart};
use crate::collider::{Collider, Shape, Shared};
use crate::markers::{OneWay, Sensor};
use crate::space::flipped;

/// What the editor says about the layer or the object that an entity was spawned for. Its name is in the entity's `Name`.
///
/// Observe `Add<LevelInfo>` to give such an entity your own components.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelInfo {
    /// The object's id, or `None` for a layer.
    pub id: Option<u32>,
    /// Its class, which is empty if it has none.
    pub class: String,
    /// Its properties, including those that it inherits.
    pub properties: BTreeMap<String, Property>,
}

/// Triggered on an entity with [`LevelColliders`] each time that its children have been spawned. Wait for it before you
/// spawn a hero who would otherwise fall.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The level's entity.
    pub entity: Entity,
}

/// The version of the file that a level's entities are from, and those entities.
#[derive(Component, Default)]
pub(super) struct Spawned {
    version: Option<u64>,
    entities: Vec<Entity>,
}

pub(super) fn follow_files(
    mut commands: Commands,
    mut levels: Query<(Entity, Ref<LevelColliders>, &mut Spawned)>,
    files: Res<Assets<LevelFile>>,
) {
    for (root, level, mut spawned) in &mut levels {
        let file = files.get(&level.file);
        let version = file.map(|file| file.version);
        if version == spawned.version && !level.is_changed() {
            continue;
        }
        spawned.version = version;
        spawned.entities.drain(..).for_each(|entity| commands.entity(entity).try_despawn());
        let Some(file) = file else { continue };
        let mut spawner =
            Spawner { commands: commands.reborrow(), root, rule: &*level.rule, entities: &mut spawned.entities };
        let groups = Vec::from_iter(file.level().groups().filter(|_| file.is_ldtk));
        for layer in file.level().layers() {
            let group = groups
                .iter()
                .rfind(|group| layer.path().strip_prefix(group.path()).is_some_and(|rest| rest.starts_with('/')));
            spawner.layer(layer, group.map_or(Vec2::ZERO, |group| group.position().into()));
        }
        file.level().flaws().for_each(|flaw| error!("{flaw}"));
        commands.trigger(LevelSpawned { entity: root });
    }
}

struct Spawner<'a, 'w, 's> {
    commands: Commands<'w, 's>,
    root: Entity,
    rule: &'a dyn Fn(LevelPart) -> ColliderRole,
    entities: &'a mut Vec<Entity>,
}

impl Spawner<'_, '_, '_> {
    /// `offset` is in the level's pixels, with y down.
    fn layer(&mut self, layer: Layer, offset: Vec2) {
        let log = |result: Result<(), Error>| result.unwrap_or_else(|error| error!("{error}"));
        if layer.has_tiles() {
            log(self.tiles(layer, offset));
        } else if layer.has_image() {
            log(self.image(layer, offset));
        }
        layer.objects().for_each(|object| log(self.object(object, offset)));
    }

    fn tiles(&mut self, layer: Layer, offset: Vec2) -> Result<(), Error> {
        // The first pass makes the solid map, and finds out which other roles are needed.
        let (mut roles, mut used, mut next) = (vec![ColliderRole::Solid(Collides::Nothing)], false, 0);
        while let Some(&wanted) = roles.get(next) {
            let map = layer.tile_map(|tile| {
                let role = (self.rule)(LevelPart { layer, tile: Some(tile), object: None });
                let collides = collides(role);
                if collides != Collides::Nothing && roles.iter().all(|known| discriminant(known) != discriminant(&role))
                {
                    roles.push(role);
                }
                let is_wanted = discriminant(&role) == discriminant(&wanted) && collides != Collides::Nothing;
                used |= is_wanted;
                if is_wanted { collides } else { Collides::Nothing }
            })?;
            if std::mem::take(&mut used) {
                self.spawn(layer.name(), info_of(layer), at(offset, layer), wanted, Some(Collider::tile_map(map)));
            }
            next += 1;
        }
        Ok(())
    }

    fn image(&mut self, layer: Layer, offset: Vec2) -> Result<(), Error> {
        let role = (self.rule)(LevelPart { layer, tile: None, object: None });
        let collider = match collides(role) {
            Collides::Nothing => None,
            Collides::Art(solid) => Some(Collider::mask(layer.mask(solid)?)),
            _ => Some(Collider::mask(layer.mask(Solid::Visible)?)),
        };
        self.spawn(layer.name(), info_of(layer), at(offset + Vec2::from(layer.position()), layer), role, collider);
        Ok(())
    }

    fn object(&mut self, object: LevelObject, offset: Vec2) -> Result<(), Error> {
        let role = (self.rule)(LevelPart { layer: object.layer(), tile: object.tile(), object: Some(object) });
        let placed = if collides(role) == Collides::Nothing { None } else { object.collider(collides(role))? };
        let (position, angle) = (Vec2::from(object.position()), -object.rotation());
        let collider = placed.map(|placed| {
            // The entity takes the object's position and rotation, and its collider keeps the rest.
            let to_level = Affine2::from_cols_array(&placed.transform());
            let from_object = Affine2 { translation: to_level.translation - position, ..to_level };
            let to_entity = Affine2::from_angle(-angle) * Affine2::from_scale(Vec2::new(1.0, -1.0)) * from_object;
            Collider(Shape::Shared(Shared::FromLevel(placed.into_shape(), to_entity)))
        });
        let info =
            LevelInfo { id: Some(object.id()), class: object.class().into(), properties: owned(object.properties()) };
        let transform = at(offset + position, object.layer()).with_rotation(Quat::from_rotation_z(angle));
        self.spawn(object.name(), info, transform, role, collider);
        Ok(())
    }

    /// The `LevelInfo` comes last, so that an observer of it sees the rest.
    fn spawn(
        &mut self,
        name: &str,
        info: LevelInfo,
        transform: Transform,
        role: ColliderRole,
        collider: Option<Collider>,
    ) {
        if role == ColliderRole::Ignored {
            return;
        }
        let mut entity =
            self.commands.spawn((Name::new(name.to_owned()), transform, Anchor::TOP_LEFT, ChildOf(self.root)));
        entity.insert_if(OneWay, || matches!(role, ColliderRole::OneWay(_)));
        entity.insert_if(Sensor, || matches!(role, ColliderRole::Sensor(_)));
        if let Some(collider) = collider {
            entity.insert(collider);
        }
        self.entities.push(entity.insert(info).id());
    }
}

fn collides(role: ColliderRole) -> Collides {
    match role {
        ColliderRole::Ignored | ColliderRole::Marker => Collides::Nothing,
        ColliderRole::Solid(collides) | ColliderRole::OneWay(collides) | ColliderRole::Sensor(collides) => collides,
    }
}

fn at(position: Vec2, layer: Layer) -> Transform {
    Transform::from_translation(flipped(position).extend(layer.z_index() as f32))
}

fn info_of(layer: Layer) -> LevelInfo {
    LevelInfo { id: None, class: layer.class().into(), properties: owned(layer.properties()) }
}

fn owned<'a>(properties: impl Iterator<Item = (&'a str, &'a Property)>) -> BTreeMap<String, Property> {
    properties.map(|(name, value)| (name.to_owned(), value.clone())).collect()
}

//! Spawns the entities of a level.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_log::error;
use bevy_math::{Affine2, Quat, Vec2};
use bevy_reflect::prelude::*;
use bevy_sprite::Anchor;
use bevy_transform::components::Transform;
use hitmask::{Collides, Error, Layer, LevelObject, Property, Solid};

use super::file::LevelFile;
use super::rule::{ColliderRole, LevelColliders, LevelPart, Spawned};
use crate::collider::{Collider, Shape, Shared};
use crate::markers::{OneWay, Sensor};
use crate::space::flipped;

/// What the editor says about the layer or the object that an entity was spawned for. Its name is in the entity's `Name`.
///
/// Observe `Add<LevelInfo>` to give such an entity your own components.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelInfo {
    /// The path of the layer, or of the object's layer. Give it to [`Level::layer`](hitmask::Level::layer) to look up the
    /// class and the properties of a tile that has been hit.
    pub layer: String,
    /// The object's id, or `None` for a layer.
    pub id: Option<u32>,
    /// LDtk's own unique name for an entity.
    pub iid: Option<String>,
    /// Its class, which is empty if it has none.
    pub class: String,
    /// Its properties, including those that it inherits.
    pub properties: BTreeMap<String, Property>,
}

/// Triggered on an entity with [`LevelColliders`] each time that its children have been spawned. Wait for it before you
/// spawn a hero who would otherwise fall.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelSpawned {
    /// The level's entity.
    pub entity: Entity,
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
        let mut errors = Vec::from_iter(file.level().layers().flat_map(|layer| spawner.layer(layer)));
        errors.extend(file.level().flaws());
        // A flaw is also the error of each call that needs that part.
        BTreeSet::from_iter(errors.iter().map(Error::to_string)).iter().for_each(|error| error!("{error}"));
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
    fn layer(&mut self, layer: Layer) -> Vec<Error> {
        // This is in the level's pixels, with y down.
        let offset = Vec2::from(layer.world_offset());
        let own = match layer {
            _ if layer.has_tiles() => self.tiles(layer, offset),
            _ if layer.has_image() => self.image(layer, offset),
            _ => Ok(()),
        };
        own.err().into_iter().chain(layer.objects().filter_map(|object| self.object(object, offset).err())).collect()
    }

    fn tiles(&mut self, layer: Layer, offset: Vec2) -> Result<(), Error> {
        // Making the solid map asks about every tile, and so finds which other maps are needed.
        let mut used = Vec::new();
        for kind in [ColliderRole::Solid, ColliderRole::OneWay, ColliderRole::Sensor].map(|it| it(Collides::Nothing)) {
            if !matches!(kind, ColliderRole::Solid(_)) && !used.contains(&discriminant(&kind)) {
                continue;
            }
            let map = layer.tile_map(|tile| {
                let role = (self.rule)(LevelPart { layer, tile: Some(tile), object: None });
                used.extend((collides(role) != Collides::Nothing).then(|| discriminant(&role)));
                if discriminant(&role) == discriminant(&kind) { collides(role) } else { Collides::Nothing }
            })?;
            if used.contains(&discriminant(&kind)) {
                self.spawn(layer.name(), info_of(layer), at(offset, layer), kind, Some(Collider::tile_map(map)));
            }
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
        let place = (at(offset + Vec2::from(layer.position()), layer), Anchor::TOP_LEFT);
        self.spawn(layer.name(), info_of(layer), place, role, collider);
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
            Collider(Shape::Shared(match placed.mask() {
                Some(mask) => Shared::PlacedMask(mask.clone(), to_entity),
                None => Shared::FromLevel(placed.into_shape(), to_entity),
            }))
        });
        let info = LevelInfo {
            layer: object.layer().path().into(),
            id: Some(object.id()),
            iid: object.iid().map(String::from),
            class: object.class().into(),
            properties: owned(object.properties()),
        };
        let transform = at(offset + position, object.layer()).with_rotation(Quat::from_rotation_z(angle));
        self.spawn(object.name(), info, transform, role, collider);
        Ok(())
    }

    /// The `LevelInfo` comes last, so that an observer of it sees the rest.
    fn spawn(
        &mut self,
        name: &str,
        info: LevelInfo,
        place: impl Bundle,
        role: ColliderRole,
        collider: Option<Collider>,
    ) {
        if role == ColliderRole::Ignored {
            return;
        }
        let mut entity = self.commands.spawn((Name::new(name.to_owned()), place, ChildOf(self.root)));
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
    LevelInfo {
        layer: layer.path().into(),
        id: None,
        iid: None,
        class: layer.class().into(),
        properties: owned(layer.properties()),
    }
}

fn owned<'a>(properties: impl Iterator<Item = (&'a str, &'a Property)>) -> BTreeMap<String, Property> {
    properties.map(|(name, value)| (name.to_owned(), value.clone())).collect()
}

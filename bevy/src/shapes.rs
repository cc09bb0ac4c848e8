//! Keeps each entity's shape and options up to date in the hitmask world.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_sprite::{Anchor, Sprite};

use crate::bodies::{Bouncer, Walker};
use crate::collider::Collider;
use crate::hierarchy::Ancestry;
use crate::layers::CollisionLayers;
use crate::markers::{ColliderDisabled, OneWay, Sensor, SpriteCollider, Swept, Turning};
use crate::placement::{LocalShape, Pivot, Placement};
use crate::space::Space;
use crate::sprite::SpriteShapes;
use crate::stale::Stale;
use crate::warnings::Warnings;

#[derive(QueryData)]
pub(crate) struct Parts {
    name: NameOrEntity,
    collider: Option<&'static Collider>,
    sprite: Option<(&'static Sprite, &'static SpriteCollider)>,
    anchor: Option<&'static Anchor>,
    child_of: Option<&'static ChildOf>,
    layers: Option<&'static CollisionLayers>,
    is_swept: Has<Swept>,
    is_one_way: Has<OneWay>,
    is_sensor: Has<Sensor>,
    is_turning: Has<Turning>,
    is_walker: Has<Walker>,
    is_bouncer: Has<Bouncer>,
}

pub(crate) fn refresh(
    mut space: ResMut<Space>,
    mut stale: ResMut<Stale>,
    reshaped: Query<
        Entity,
        (Or<(Changed<Collider>, Changed<Anchor>, (Changed<Sprite>, With<SpriteCollider>))>, With<Placement>),
    >,
    mut colliders: Query<(Parts, &mut Placement), Without<ColliderDisabled>>,
    ancestry: Ancestry,
    mut sprites: SpriteShapes,
    mut warnings: Local<Warnings>,
) {
    stale.sort();
    let (space, Stale { entities, starts }) = (&mut *space, &mut *stale);
    let restated = entities.len();
    space.displaced.extend(&*entities);
    entities.extend(reshaped);
    for (number, entity) in entities.drain(..).enumerate() {
        let Ok((parts, mut placement)) = colliders.get_mut(entity) else { continue };
        let anchor = parts.anchor.copied().unwrap_or_default();
        let shape = match (parts.collider, parts.sprite) {
            (Some(collider), _) => Some(collider.local_shape(anchor)),
            (None, Some((sprite, _))) => sprites.local_shape(sprite, anchor, &parts.name),
            (None, None) => None,
        };
        let Some(LocalShape { shape, to_entity }) = shape else {
            space.remove(entity);
            continue;
        };
        if !space.world.contains_key(entity) {
            // A bullet may have moved already. It starts where it was spawned, and makes that move with the others.
            let spawned = starts.remove(&entity).filter(|&(_, parent)| parent == parts.child_of.map(ChildOf::parent));
            let start = ancestry.global_with(entity, spawned.map_or(ancestry.local(entity), |(local, _)| local));
            space.world.insert(entity, hitmask::Collider::new(shape));
            parts.set_options(space, entity);
            if parts.is_swept {
                space
                    .forgotten
                    .extend(space.world.touching(entity).map(|other| [entity.min(other), entity.max(other)]));
                space.world.forget_pairs(entity);
            }
            placement.start(space, entity, start, to_entity, parts.pivot(Pivot::Corner));
            space.displaced.push(entity);
            warnings.check(&parts.name, space, entity, space.units.place(start, to_entity).matrix2);
            continue;
        }
        if number < restated {
            parts.set_options(space, entity);
            let pivot = parts.pivot(placement.pivot);
            placement.set_pivot(space, entity, pivot);
        }
        // The old shape is still in place here, in case this changes its pivot.
        let global = placement.global;
        placement.update(space, entity, global, to_entity);
        space.world.set_shape(entity, shape);
    }
    starts.clear();
}

impl PartsItem<'_, '_> {
    fn set_options(&self, Space { world, .. }: &mut Space, entity: Entity) {
        let CollisionLayers { memberships, filters } = self.layers.copied().unwrap_or_default();
        world.set_layers(entity, memberships, filters);
        world.set_swept(entity, self.is_swept);
        world.set_one_way(entity, self.is_one_way);
        world.set_sensor(entity, self.is_sensor);
        world.set_turning(entity, self.is_turning);
        if !self.is_walker {
            world.set_walker(entity, None);
        }
    }

    fn pivot(&self, old: Pivot) -> Pivot {
        match old {
            _ if self.is_walker => Pivot::Pixel,
            Pivot::Corner if !self.is_bouncer && !self.is_turning => Pivot::Corner,
            Pivot::Corner | Pivot::Origin | Pivot::Pixel => Pivot::Origin,
        }
    }
}

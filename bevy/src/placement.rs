//! Keeps each collider where its entity is.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, IVec2, UVec2, Vec2};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use hitmask::{Mask, OwnedShape, snap};

use crate::hierarchy::{Ancestry, Descendants, flattened};
use crate::space::{Space, without_rounding};

/// A walker's fraction of a pixel is rounded to a multiple of this, so that noise does not count as a change of its body.
const FRACTION_STEP: f32 = 1.0 / 1024.0;

pub(crate) struct LocalShape {
    pub shape: OwnedShape,
    /// The transform from the shape's coordinates to the entity's local coordinates.
    pub to_entity: Affine2,
}

impl LocalShape {
    /// Stretches a mask over a rectangle, with its first row at the top.
    pub fn quad(mask: Arc<Mask>, size: Vec2, center: Vec2) -> Self {
        let across = size * Vec2::new(1.0, -1.0);
        let texel = across / UVec2::new(mask.width(), mask.height()).as_vec2();
        let to_entity = Affine2::from_cols(texel * Vec2::X, texel * Vec2::Y, center - across / 2.0);
        Self { shape: mask.into(), to_entity }
    }
}

/// The point of a collider that is its position in the hitmask world. Sweeps and riders follow that point.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Pivot {
    /// The origin of its shape. This is the fastest, and serves until the entity turns or changes its picture.
    #[default]
    Corner,
    /// The origin of its entity.
    Origin,
    /// The whole pixel nearest to that, since a walker moves by whole pixels.
    Pixel,
}

/// Where an entity's collider was last placed.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(crate) struct Placement {
    pub global: Affine2,
    /// The entity's origin, in pixels.
    pub origin: Vec2,
    pub to_entity: Affine2,
    pub pivot: Pivot,
    /// Whether it has been placed without a move since it last walked or bounced.
    pub has_jumped: bool,
}

impl Placement {
    /// Places a collider that has just been inserted.
    pub fn start(&mut self, space: &mut Space, entity: Entity, global: Affine2, to_entity: Affine2, pivot: Pivot) {
        *self = Self { global, origin: space.units.origin(global), to_entity, pivot, has_jumped: true };
        let position = self.send(space, entity);
        space.world.teleport(entity, position);
    }

    /// Moves the collider, if it is in the world.
    pub fn update(&mut self, space: &mut Space, entity: Entity, global: Affine2, to_entity: Affine2) {
        if (global, to_entity) == (self.global, self.to_entity) {
            return;
        }
        let has_offset = to_entity.translation != Vec2::ZERO || self.to_entity.translation != Vec2::ZERO;
        if self.pivot == Pivot::Corner
            && has_offset
            && (global.matrix2, to_entity) != (self.global.matrix2, self.to_entity)
        {
            self.set_pivot(space, entity, Pivot::Origin);
        }
        (self.global, self.origin, self.to_entity) = (global, space.units.origin(global), to_entity);
        self.send(space, entity);
    }

    pub fn follow(&mut self, space: &mut Space, entity: Entity, global: Affine2) {
        self.update(space, entity, global, self.to_entity);
    }

    /// Changes the pivot, which does not count as a move.
    pub fn set_pivot(&mut self, space: &mut Space, entity: Entity, pivot: Pivot) {
        if std::mem::replace(&mut self.pivot, pivot) != pivot {
            let position = self.send(space, entity);
            space.world.teleport(entity, position);
        }
    }

    /// Gives the placement to the hitmask world, and returns the collider's position.
    pub fn send(&self, space: &mut Space, entity: Entity) -> Vec2 {
        let placed = space.units.place(self.global, self.to_entity);
        if self.pivot == Pivot::Corner {
            space.world.set_transform_about(entity, Vec2::ZERO, placed.to_cols_array());
            return placed.translation;
        }
        let (mut pivot, mut position) = (self.to_entity.inverse().translation, self.origin);
        pivot = without_rounding(pivot, 4.0 * f32::EPSILON * pivot.abs());
        if self.pivot == Pivot::Pixel {
            position = IVec2::from(snap(self.origin)).as_vec2();
            pivot += placed.matrix2.inverse() * (((position - self.origin) / FRACTION_STEP).round() * FRACTION_STEP);
        }
        space.world.set_transform_about(entity, pivot, Affine2 { translation: position, ..placed }.to_cols_array());
        position
    }
}

pub(crate) fn place_moved(
    mut space: ResMut<Space>,
    mut placements: ParamSet<(
        Query<(Entity, &Transform, &mut Placement), (Changed<Transform>, Without<ChildOf>)>,
        Query<(), (With<Placement>, With<ChildOf>)>,
        Query<&mut Placement>,
    )>,
    relatives: Query<
        Entity,
        (Or<(Changed<Transform>, Changed<ChildOf>)>, Or<(With<Children>, (With<ChildOf>, With<Placement>))>),
    >,
    ancestry: Ancestry,
    mut descendants: Descendants,
    mut tops: Local<Vec<Entity>>,
) {
    let space = &mut *space;
    placements.p0().iter_mut().for_each(|(entity, transform, mut placement)| {
        placement.follow(space, entity, flattened(transform.compute_affine()));
    });
    tops.append(&mut space.displaced);
    if !placements.p1().is_empty() {
        tops.extend(relatives);
    }
    let mut placements = placements.p2();
    descendants.for_each(tops.drain(..), |entity| {
        if let Ok(mut placement) = placements.get_mut(entity) {
            placement.follow(space, entity, ancestry.global(entity));
        }
    });
}

/// Marks a move as a teleport. Insert it when you set a new `Transform`.
///
/// For that one move, the entity and its descendants skip continuous collision detection, and do not carry the walkers
/// that stand on them. The plugin removes this component in the next step.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn respawn(mut commands: Commands, ball: Single<Entity, With<Swept>>) {
///     commands.entity(ball.into_inner()).insert((Transform::from_xyz(0.0, 100.0, 0.0), Teleported));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[component(storage = "SparseSet")]
pub struct Teleported;

pub(crate) fn teleport(
    mut commands: Commands,
    mut space: ResMut<Space>,
    teleported: Query<Entity, With<Teleported>>,
    mut placements: Query<&mut Placement>,
    mut descendants: Descendants,
) {
    teleported.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<Teleported>());
    descendants.for_each(teleported, |entity| {
        if let (Ok(mut placement), Some(position)) = (placements.get_mut(entity), space.world.position(entity)) {
            space.world.teleport(entity, position);
            placement.has_jumped = true;
        }
    });
}

//! Warnings about mistakes that would otherwise go unnoticed. Each is logged once.

use bevy_ecs::name::NameOrEntityItem;
use bevy_ecs::prelude::*;
use bevy_log::warn;
use bevy_math::{Mat2, Vec2};
use bevy_platform::collections::HashSet;
use bevy_sprite::Sprite;

use crate::bodies::{Bouncer, Walker};
use crate::collider::Collider;
use crate::layers::CollisionLayers;
use crate::markers::{Sensor, SpriteCollider, Swept};
use crate::space::Space;

pub(crate) fn of_missing_parts(
    bodiless: Query<NameOrEntity, (Or<(With<Walker>, With<Bouncer>)>, Without<Collider>, Without<SpriteCollider>)>,
    undrawn: Query<NameOrEntity, (With<SpriteCollider>, Without<Sprite>, Without<Collider>)>,
    mut are_told: Local<[bool; 2]>,
) {
    if let Some(name) = bodiless.iter().next().filter(|_| !std::mem::replace(&mut are_told[0], true)) {
        warn!("{name} has a Walker or a Bouncer, which stays still until it has a Collider or a SpriteCollider");
    }
    if let Some(name) = undrawn.iter().next().filter(|_| !std::mem::replace(&mut are_told[1], true)) {
        warn!("{name} has a SpriteCollider, which hits nothing until it has a Sprite");
    }
}

pub(crate) fn of_solid_bullets(
    bullets: Query<
        (NameOrEntity, Ref<Swept>, Option<&CollisionLayers>),
        (Without<Sensor>, Without<Walker>, Without<Bouncer>),
    >,
    walkers: Query<(Ref<Walker>, Option<&CollisionLayers>)>,
    new: Query<(), Or<(Added<Walker>, Added<Swept>)>>,
    mut is_told: Local<bool>,
    mut kinds: Local<HashSet<CollisionLayers>>,
) {
    if *is_told || walkers.is_empty() || bullets.is_empty() || new.is_empty() {
        return;
    }
    kinds.clear();
    kinds.extend(walkers.iter().map(|(_, layers)| layers.copied().unwrap_or_default()));
    let has_new_walker = walkers.iter().any(|(walker, _)| walker.is_added());
    let meets_a_walker =
        |own: Option<&CollisionLayers>| kinds.iter().any(|it| it.interacts_with(own.copied().unwrap_or_default()));
    if let Some((name, ..)) =
        bullets.iter().find(|(_, swept, own)| (has_new_walker || swept.is_added()) && meets_a_walker(*own))
    {
        *is_told = true;
        warn!("{name} is Swept but has no Sensor, so it pushes walkers instead of hitting them; a bullet needs both");
    }
}

/// Records whether the warning about scale has already been logged.
#[derive(Default)]
pub(crate) struct Warnings {
    of_units: bool,
}

impl Warnings {
    pub fn check(&mut self, name: &NameOrEntityItem, space: &Space, entity: Entity, matrix: Mat2) {
        let scale = Vec2::new(matrix.x_axis.length(), matrix.y_axis.length());
        if !self.of_units
            && scale.min_element() > 0.0
            && scale.max_element() < 0.25
            && let Some(mask) = space.world.get(entity).and_then(|collider| collider.mask().cloned())
            && (mask.width() as f32 * scale.x).max(mask.height() as f32 * scale.y) < 3.0
        {
            self.of_units = true;
            warn!("{name} covers under 3 pixels of the collision grid; set HitmaskPlugin::with_pixels_per_unit");
        }
    }
}

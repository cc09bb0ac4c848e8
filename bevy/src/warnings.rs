//! Mistakes that would otherwise be silent. Each is logged once.

use bevy_ecs::name::NameOrEntityItem;
use bevy_ecs::prelude::*;
use bevy_log::warn;
use bevy_math::{Mat2, Vec2};
use bevy_sprite::Sprite;

use crate::collider::Collider;
use crate::markers::SpriteCollider;
use crate::space::Space;
use crate::walker::Walker;

pub(crate) fn of_missing_parts(
    bodiless: Query<NameOrEntity, (With<Walker>, Without<Collider>, Without<SpriteCollider>)>,
    undrawn: Query<NameOrEntity, (With<SpriteCollider>, Without<Sprite>, Without<Collider>)>,
    mut are_told: Local<[bool; 2]>,
) {
    if let Some(name) = bodiless.iter().next().filter(|_| !std::mem::replace(&mut are_told[0], true)) {
        warn!("{name} has a Walker, which stays still until it has a Collider or a SpriteCollider");
    }
    if let Some(name) = undrawn.iter().next().filter(|_| !std::mem::replace(&mut are_told[1], true)) {
        warn!("{name} has a SpriteCollider, which hits nothing until it has a Sprite");
    }
}

/// Which mistakes about scale have been pointed out.
#[derive(Default)]
pub(crate) struct Warnings {
    of_ellipse: bool,
    of_units: bool,
}

impl Warnings {
    pub fn check(
        &mut self,
        name: &NameOrEntityItem,
        collider: Option<&Collider>,
        space: &Space,
        entity: Entity,
        matrix: Mat2,
    ) {
        let scale = Vec2::new(matrix.x_axis.length(), matrix.y_axis.length());
        let unevenness = (scale.x * scale.x - scale.y * scale.y).abs() + matrix.x_axis.dot(matrix.y_axis).abs();
        if !self.of_ellipse && collider.is_some_and(Collider::is_round) && unevenness > 1e-3 * scale.x * scale.y {
            self.of_ellipse = true;
            warn!(
                "{name} scales a circle or capsule unevenly, so it takes the greater factor; use a polygon to be exact"
            );
        }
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

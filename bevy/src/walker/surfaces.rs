//! What a step reports.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, Vec2};
use bevy_reflect::prelude::*;

use crate::space::{Units, flipped};

/// What a [`Walker`](crate::Walker) touched after its last step.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surfaces {
    /// What it stands on.
    pub ground: Option<Surface>,
    /// What it ran into sideways and cannot climb, or ground too steep to stand on. Seen from above, it is what stopped
    /// it on any side.
    pub wall: Option<Surface>,
    /// What it ran into going up, or has just above it.
    pub ceiling: Option<Surface>,
    /// Whether it had no room: a moving solid squeezed it, or it is inside one and could not be freed.
    pub crushed: bool,
    /// How far it was carried, pushed and freed, before its own motion.
    pub pushed: Vec2,
}

/// A place that a walker touches.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The collider.
    pub entity: Entity,
    /// The centre of its pixel that is touched.
    pub point: Vec2,
    /// A unit vector out of it.
    pub normal: Vec2,
}

impl Surfaces {
    pub(super) fn in_units(surfaces: hitmask::Surfaces<Entity>, units: Units) -> Self {
        let [ground, wall, ceiling] = [surfaces.ground, surfaces.wall, surfaces.ceiling].map(|surface| {
            surface.map(|surface| Surface {
                entity: surface.obstacle,
                point: units.to_units(IVec2::from(surface.point).as_vec2() + 0.5),
                normal: flipped(surface.normal),
            })
        });
        let pushed = units.to_units(IVec2::from(surfaces.pushed).as_vec2());
        Self { ground, wall, ceiling, crushed: surfaces.crushed, pushed }
    }

    /// `velocity`, without what runs into these.
    pub(super) fn stop(&self, velocity: Vec2) -> Vec2 {
        let is_stopped_sideways = self.wall.is_some_and(|wall| wall.normal.x * velocity.x < 0.0);
        let ahead = if velocity.y > 0.0 { self.ceiling } else { self.ground };
        Vec2::new(if is_stopped_sideways { 0.0 } else { velocity.x }, if ahead.is_some() { 0.0 } else { velocity.y })
    }
}

//! The surfaces that a walker touches after a step.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, Vec2};
use bevy_reflect::prelude::*;

use crate::space::{Units, flipped};

/// The surfaces that a [`Walker`](crate::Walker) touched in its last step. The plugin adds this component to every
/// walker, and updates it in each step.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn report_crushed(walkers: Query<(Entity, &Surfaces)>) {
///     for (entity, surfaces) in &walkers {
///         if surfaces.crushed {
///             info!("{entity} was crushed");
///         }
///     }
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_hitmask::walker::surfaces"]
#[non_exhaustive]
pub struct Surfaces {
    /// The ground that the walker stands on.
    pub ground: Option<Surface>,
    /// A wall that the walker ran into and cannot climb, or a slope that is too steep to stand on. For a top-down
    /// walker, this is whatever stopped it, in any direction.
    pub wall: Option<Surface>,
    /// The ceiling that the walker hit while moving up, or that is directly above it.
    pub ceiling: Option<Surface>,
    /// Whether the walker ran out of room: either a moving solid squeezed it, or it is inside a solid and could not be
    /// pushed out.
    pub crushed: bool,
    /// How far the walker was moved before its own motion, by platforms that carried or pushed it, and by being pushed
    /// out of solids.
    pub pushed: Vec2,
}

/// A point at which a walker touches a collider.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[type_path = "bevy_hitmask::walker::surfaces"]
#[non_exhaustive]
pub struct Surface {
    /// The entity whose collider is touched.
    pub entity: Entity,
    /// The centre of the collider's pixel that is touched.
    pub point: Vec2,
    /// A unit vector that points out of the collider.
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
}

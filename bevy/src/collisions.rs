//! What touches what.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;

use crate::space::{Space, flipped};

/// The pairs that touched when [`HitmaskSystems`](crate::HitmaskSystems) last ran. Standing on something is no pair,
/// since nothing overlaps: read [`Surfaces`](crate::Surfaces).
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// /// Parts each pair.
/// fn separate(collisions: Collisions, mut transforms: Query<&mut Transform>) {
///     for [a, b] in collisions.iter() {
///         if let (Some(contact), Ok(mut transform)) = (collisions.contact(a, b), transforms.get_mut(b)) {
///             transform.translation += (contact.normal * contact.depth).extend(0.0);
///         }
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct Collisions<'w> {
    space: Res<'w, Space>,
}

/// How two colliders overlap, and how to part them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A point of the first, where they meet.
    pub point: Vec2,
    /// A unit vector out of the first, or zero if the second is buried more than 256 pixels deep.
    pub normal: Vec2,
    /// How far along `normal` the second must move to be free.
    pub depth: f32,
}

/// Where a collider ran into another on its way, if either is [`Swept`](crate::Swept).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The other.
    pub entity: Entity,
    /// The share of the step at which they met, from 0 to 1.
    pub fraction: f32,
    /// Where they met.
    pub point: Vec2,
    /// A unit vector out of the other, or zero if they overlapped from the start.
    pub normal: Vec2,
    /// How far the collider had come by then.
    pub moved: Vec2,
}

impl Collisions<'_> {
    /// Each pair, once.
    pub fn iter(&self) -> impl Iterator<Item = [Entity; 2]> {
        self.space.world.pairs()
    }

    /// Whether two colliders are a pair.
    pub fn contains(&self, a: Entity, b: Entity) -> bool {
        self.entities_colliding_with(a).any(|other| other == b)
    }

    /// What one collider touches.
    #[doc(alias = "CollidingEntities")]
    pub fn entities_colliding_with(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.space.world.touching(entity)
    }

    /// How two colliders overlap, whatever their layers. `None` if they are apart, as a swept pair may be.
    pub fn contact(&self, a: Entity, b: Entity) -> Option<Contact> {
        let (contact, units) = (self.space.world.contact(a, b)?, self.space.units);
        let depth = contact.depth / units.pixels_per_unit;
        Some(Contact { point: units.to_units(contact.point), normal: flipped(contact.normal), depth })
    }

    /// What a collider ran into along its last move, earliest first. A bullet stops at the first.
    pub fn strikes(&self, entity: Entity) -> impl Iterator<Item = Strike> {
        let units = self.space.units;
        self.space.events.strikes(entity).map(move |(entity, strike)| Strike {
            entity,
            fraction: strike.t,
            point: units.to_units(strike.point),
            normal: flipped(strike.normal),
            moved: units.to_units(strike.moved),
        })
    }
}

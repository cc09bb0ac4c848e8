//! The `Collisions` system parameter, which reports the pairs of colliders that are colliding.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;

use crate::space::{Space, flipped};

/// A system parameter that gives the pairs that were colliding when [`HitmaskSystems`](crate::HitmaskSystems) last ran.
///
/// A walker that stands on a collider does not overlap it, so the two are not a pair. Read the walker's
/// [`Surfaces`](crate::Surfaces), or [`Collisions::bumps`], to find what it touches.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// /// Pushes the second collider of each pair out of the first.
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

/// Describes how two colliders overlap, and how to separate them. [`Collisions::contact`] returns it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// A point on the first collider, where the two meet.
    pub point: Vec2,
    /// A unit vector that points out of the first collider. It is zero if the second is more than 256 pixels deep in
    /// the first.
    pub normal: Vec2,
    /// The penetration depth: how far the second collider must move along `normal` to separate the two.
    pub depth: f32,
}

/// An impact that was found by continuous collision detection. [`Collisions::strikes`] returns these.
///
/// Impacts are found only when at least one of the two colliders is [`Swept`](crate::Swept).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The collider that was hit.
    pub entity: Entity,
    /// The time of impact, as a fraction of the step from 0 to 1.
    pub fraction: f32,
    /// The point of impact.
    pub point: Vec2,
    /// A unit vector that points out of the collider that was hit. It is zero if the two already overlapped at the
    /// start of the step.
    pub normal: Vec2,
    /// How far the collider had moved at the time of impact.
    pub moved: Vec2,
}

impl Collisions<'_> {
    /// Iterates over the colliding pairs. Each pair appears once.
    pub fn iter(&self) -> impl Iterator<Item = [Entity; 2]> {
        self.space.world.pairs()
    }

    /// Returns whether `a` and `b` are colliding.
    pub fn contains(&self, a: Entity, b: Entity) -> bool {
        self.entities_colliding_with(a).any(|other| other == b)
    }

    /// Iterates over the entities that are colliding with `entity`.
    #[doc(alias = "CollidingEntities")]
    pub fn entities_colliding_with(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.space.world.touching(entity)
    }

    /// Iterates over each `[body, solid]` in which the solid stopped a walker or a bouncer in the last step. Unlike a
    /// [`Bump`](crate::Bump), a pair is listed for as long as that goes on.
    pub fn bumps(&self) -> impl Iterator<Item = [Entity; 2]> {
        self.space.events.bumps().iter().copied()
    }

    /// Returns the area of the pixels that a collider covers, in square world units.
    pub fn area(&self, entity: Entity) -> f32 {
        self.space.units.area(self.space.world.shape(entity).map_or(0, |shape| shape.count()))
    }

    /// Returns the area of the pixels that two colliders share, in square world units, regardless of their layers. Divide
    /// it by [`Collisions::area`] to learn how much of a car is on the grass, for example.
    pub fn overlap_area(&self, a: Entity, b: Entity) -> f32 {
        let shapes = self.space.world.shape(a).zip(self.space.world.shape(b));
        self.space.units.area(shapes.map_or(0, |(a, b)| a.overlap_area(b)))
    }

    /// Returns whether `outer` covers every pixel of `inner`. It is false if either entity has no collider.
    pub fn covers(&self, outer: Entity, inner: Entity) -> bool {
        self.space
            .world
            .shape(outer)
            .zip(self.space.world.shape(inner))
            .is_some_and(|(outer, inner)| outer.covers(inner))
    }

    /// Computes the contact between two colliders, regardless of their layers.
    ///
    /// Returns `None` if they are apart. That can happen for a colliding pair too, when a swept collider has passed
    /// right through the other.
    pub fn contact(&self, a: Entity, b: Entity) -> Option<Contact> {
        let (contact, units) = (self.space.world.contact(a, b)?, self.space.units);
        let depth = contact.depth / units.pixels_per_unit;
        Some(Contact { point: units.to_units(contact.point), normal: flipped(contact.normal), depth })
    }

    /// Iterates over the impacts of `entity` during its last move, earliest first. To stop a bullet at the first thing
    /// that it hits, use only the first.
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

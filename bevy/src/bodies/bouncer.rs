//! The `Bouncer` component, for balls, grenades and debris.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;

use super::carrier::LastStep;

/// Moves the entity by its `velocity`, bouncing off solid colliders until it comes to rest.
///
/// What is solid is as for a [`Walker`](crate::Walker), and each new touch sends a [`Bump`](crate::Bump). The body keeps
/// fractions of a pixel, and does not spin. It has no mass, so it never moves what it hits. Your game applies gravity by
/// changing `velocity`. If the entity is also a walker, this component does nothing.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn throw_grenade(mut commands: Commands) {
///     commands.spawn((Collider::circle(4.0), Bouncer::new(0.4, 0.6).with_velocity(Vec2::new(200.0, 300.0))));
/// }
///
/// fn fall(mut bouncers: Query<&mut Bouncer>, time: Res<Time>) {
///     bouncers.iter_mut().for_each(|mut bouncer| bouncer.velocity.y -= 900.0 * time.delta_secs());
/// }
/// ```
#[doc(alias("Restitution", "Friction", "LinearVelocity"))]
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(LastStep)]
#[type_path = "bevy_hitmask"]
#[non_exhaustive]
pub struct Bouncer {
    /// The velocity, in world units per second. Each step updates it.
    pub velocity: Vec2,
    /// The share of its speed into a surface that the body keeps, reversed.
    pub restitution: f32,
    /// The coefficient of friction. The body stays on a slope whose gradient is less than this.
    pub friction: f32,
    /// A rebound that is slower than this many pixels a second is dropped, if the restitution is under 1. Keep it above
    /// the speed that gravity adds in a step. The default is 64, which is one pixel in each of Bevy's fixed steps.
    pub rest_speed: f32,
}

impl Bouncer {
    /// Creates a bouncer at rest.
    pub fn new(restitution: f32, friction: f32) -> Self {
        Self { velocity: Vec2::ZERO, restitution, friction, rest_speed: 64.0 }
    }

    /// Sets its velocity.
    #[must_use]
    pub fn with_velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    pub(super) fn core(self, seconds: f32) -> hitmask::Bounce {
        hitmask::Bounce::new(self.restitution, self.friction).with_rest_speed(self.rest_speed * seconds)
    }
}

/// The default bouncer slides, with no restitution and no friction.
impl Default for Bouncer {
    fn default() -> Self {
        Self::new(0.0, 0.0)
    }
}

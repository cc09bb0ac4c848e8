//! The `Walker` component, through which a game controls a character.

use std::f32::consts::FRAC_PI_2;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;

use super::carrier::LastStep;
use super::settings::Settings;
use super::surfaces::Surfaces;

/// A kinematic character controller. It moves the entity by its `velocity`, sliding along walls, following slopes and
/// riding on moving platforms.
///
/// The walker's body is the entity's [`Collider`](crate::Collider) or [`SpriteCollider`](crate::SpriteCollider). It is
/// blocked by every collider that its [`CollisionLayers`](crate::CollisionLayers) allow, except for a
/// [`Sensor`](crate::Sensor) and its own descendants. Your game applies gravity and jumps by changing `velocity`. To
/// put the walker somewhere else, set its `Transform`.
///
/// A walker moves in whole pixels, and its distance settings are in pixels. The settings are the same as those of
/// [`hitmask::Walker`].
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_hero(mut commands: Commands) {
///     commands.spawn((Collider::rectangle(14.0, 30.0), Walker::new(4).with_max_slope(0.9).with_corner_nudge(3)));
/// }
///
/// fn control(hero: Single<(&mut Walker, &Surfaces)>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
///     let (mut walker, surfaces) = hero.into_inner();
///     walker.velocity.y -= 1400.0 * time.delta_secs();
///     if surfaces.ground.is_some() && keys.just_pressed(KeyCode::Space) {
///         walker.velocity.y = 520.0;
///     }
/// }
/// ```
#[doc(alias("CharacterController", "KinematicCharacterController", "CharacterBody2D", "move_and_slide"))]
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Surfaces, LastStep)]
// Scene files name the type by this path, so it must not depend on the name of this file.
#[type_path = "bevy_hitmask::walker"]
pub struct Walker {
    /// The velocity, in world units per second. Each step zeroes any component of it that runs into the ground, a wall
    /// or a ceiling, unless the walker is [`top_down`](Self::top_down).
    pub velocity: Vec2,
    pub(super) settings: Settings,
    pub(super) is_dropping: bool,
}

impl Walker {
    /// Creates a walker. For each pixel that it moves sideways, it can step up, or follow the ground down, by up to
    /// `step_height` pixels.
    pub fn new(step_height: u32) -> Self {
        let settings = Settings {
            step_height,
            max_slope: FRAC_PI_2,
            max_push: u32::MAX,
            corner_nudge: 0,
            has_grounded_steps: false,
            is_top_down: false,
        };
        Self { velocity: Vec2::ZERO, settings, is_dropping: false }
    }

    /// Sets the steepest slope that counts as ground. A steeper slope is a wall: the walker cannot climb it or stand on
    /// it, and slides down it.
    #[must_use]
    pub fn with_max_slope(mut self, radians: f32) -> Self {
        self.settings.max_slope = radians;
        self
    }

    /// Sets how far the walker may be pushed to get it out of a solid that it overlaps. If that is not enough, it is
    /// reported as [`crushed`](Surfaces::crushed). The default is the most that is allowed: the walker's own size if
    /// its middle is clear, and 4,096 px if it is buried.
    #[must_use]
    pub fn with_max_push(mut self, pixels: u32) -> Self {
        self.settings.max_push = pixels;
        self
    }

    /// Turns on corner correction: if the walker clips a corner by up to `pixels`, it is nudged around the corner
    /// instead of being stopped.
    #[must_use]
    pub fn with_corner_nudge(mut self, pixels: u32) -> Self {
        self.settings.corner_nudge = pixels;
        self
    }

    /// Lets the walker step up only while it is on the ground, so that it does not snap onto a ledge when a jump falls
    /// just short.
    #[must_use]
    pub fn with_grounded_steps(mut self) -> Self {
        self.settings.has_grounded_steps = true;
        self
    }

    /// Sets the walker up for a top-down game. There is no ground or ceiling, and it slides along slanted walls in
    /// every direction.
    #[must_use]
    pub fn top_down(mut self) -> Self {
        self.settings.is_top_down = true;
        self
    }

    /// Makes the walker drop through the [`OneWay`](crate::OneWay) platforms that it stands on, in the next step.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }
}

/// The default walker has a step height of one pixel.
impl Default for Walker {
    fn default() -> Self {
        Self::new(1)
    }
}

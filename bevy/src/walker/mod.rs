//! Characters that walk among colliders.

mod solids;
mod step;
mod surfaces;

use std::f32::consts::FRAC_PI_2;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
pub(crate) use solids::Solids;
use step::Stride;
pub(crate) use step::walk;
pub use surfaces::{Surface, Surfaces};

/// Moves the entity by its `velocity`, so that it slides along walls, follows slopes and rides platforms.
///
/// Its body is its [`Collider`](crate::Collider) or [`SpriteCollider`](crate::SpriteCollider). Every collider whose
/// layers it meets is solid to it, but for a [`Sensor`](crate::Sensor) and its own descendants. Gravity and jumping are
/// the game's. To put it elsewhere, set its `Transform`.
///
/// It moves by whole pixels, and its settings are in pixels. They are those of [`hitmask::Walker`].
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
#[require(Surfaces, Stride)]
pub struct Walker {
    /// In world units a second. Unless it is [`top_down`](Self::top_down), each step zeroes what runs into the ground, a
    /// wall or a ceiling.
    pub velocity: Vec2,
    settings: Settings,
    is_dropping: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
struct Settings {
    step_height: u32,
    max_slope: f32,
    max_push: u32,
    corner_nudge: u32,
    has_grounded_steps: bool,
    is_top_down: bool,
}

impl Walker {
    /// For each pixel that it goes sideways it climbs, or keeps to the ground, by up to `step_height` pixels.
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

    /// Makes steeper ground a wall: it is not climbed or stood on, and is slid down.
    #[must_use]
    pub fn with_max_slope(mut self, radians: f32) -> Self {
        self.settings.max_slope = radians;
        self
    }

    /// How far it may be moved to free it from a solid; past that it is crushed. By default there is no limit.
    #[must_use]
    pub fn with_max_push(mut self, pixels: u32) -> Self {
        self.settings.max_push = pixels;
        self
    }

    /// Lets it slip round a corner that it clips by up to this much.
    #[must_use]
    pub fn with_corner_nudge(mut self, pixels: u32) -> Self {
        self.settings.corner_nudge = pixels;
        self
    }

    /// Lets it step up only from the ground, so that it cannot warp on to a ledge that a jump fell short of.
    #[must_use]
    pub fn with_grounded_steps(mut self) -> Self {
        self.settings.has_grounded_steps = true;
        self
    }

    /// For a game seen from above: there is no ground or ceiling, and it slides along slanted walls on every side.
    #[must_use]
    pub fn top_down(mut self) -> Self {
        self.settings.is_top_down = true;
        self
    }

    /// Makes the next step drop through the [`OneWay`](crate::OneWay) platforms that it stands on.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }
}

/// It climbs one pixel for each pixel sideways.
impl Default for Walker {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Settings {
    fn walker_at(self, position: [i32; 2]) -> hitmask::Walker {
        let walker = hitmask::Walker::new(position, self.step_height)
            .with_max_slope(self.max_slope)
            .with_max_push(self.max_push)
            .with_corner_nudge(self.corner_nudge);
        let walker = if self.has_grounded_steps { walker.with_grounded_steps() } else { walker };
        if self.is_top_down { walker.top_down() } else { walker }
    }
}

//! Components with no fields.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

use crate::placement::Placement;

/// Makes the entity's `Sprite` collide by the pixels that it draws.
///
/// It follows the atlas frame, `rect`, flips, `Anchor`, `custom_size`, `image_mode`, `alpha_mode` and the transforms of
/// the entity and its ancestors. It hits nothing until the image has loaded. A sprite that is hidden, or blended
/// with a clear colour, still collides: use [`ColliderDisabled`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Placement)]
pub struct SpriteCollider;

/// Makes a collider meet whatever it passes between two steps, however fast either moves.
///
/// [`Collisions::strikes`](crate::Collisions::strikes) says what it met first, and where.
#[doc(alias("SweptCcd", "ccd", "bullet"))]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Swept;

/// Makes a collider solid to walkers from above only.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct OneWay;

/// Lets walkers pass through a collider, such as a coin. It has events and is seen by queries, as any other.
#[doc(alias = "trigger")]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Sensor;

/// Takes a collider out of play and ends its collisions, as Bevy's `Disabled` does. A walker stays where it is.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ColliderDisabled;

//! Marker components, which turn a collider's options on.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

use crate::placement::Placement;

/// Makes the entity's `Sprite` collide by the pixels that it draws.
///
/// The collider follows the sprite's atlas frame, `rect`, flips, `Anchor`, `custom_size`, `image_mode` and
/// `alpha_mode`, and the transforms of the entity and its ancestors. It hits nothing until the image has loaded.
///
/// A sprite still collides when it is hidden, or blended with a transparent colour. Use [`ColliderDisabled`] to turn it
/// off.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_ship(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((Sprite::from_image(assets.load("ship.png")), SpriteCollider));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Placement)]
pub struct SpriteCollider;

/// Turns on continuous collision detection. The collider hits everything that it passes between two steps, however fast
/// either of them moves.
///
/// [`Collisions::strikes`](crate::Collisions::strikes) tells you what it hit first, and where. Its first move is swept from
/// the `Transform` that it was spawned or enabled with. Give a bullet a [`Sensor`] too, or it pushes walkers.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_bullet(mut commands: Commands) {
///     commands.spawn((Collider::circle(2.0), Swept, Sensor));
/// }
/// ```
#[doc(alias("SweptCcd", "ccd", "bullet"))]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Swept;

/// Makes a collider a one-way platform, which blocks walkers and bouncers only from above.
///
/// [`Walker::drop_through`](crate::Walker::drop_through) lets a walker fall through it.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_ledge(mut commands: Commands) {
///     commands.spawn((Collider::rectangle(96.0, 8.0), OneWay));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct OneWay;

/// Lets walkers and bouncers pass through a collider, such as a coin or a bullet. Like any other collider, a sensor sends
/// collision events and is found by queries.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_coin(mut commands: Commands) {
///     commands.spawn((Collider::circle(8.0), Sensor));
/// }
/// ```
#[doc(alias = "trigger")]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Sensor;

/// Makes a collider's rotation part of its move. A turning platform carries its riders round, and a turning collider that
/// is also [`Swept`] hits whatever its arc crosses. It turns the shorter way round, about its entity's origin.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_sword(mut commands: Commands) {
///     let blade = Collider::capsule_endpoints(2.0, Vec2::new(8.0, 0.0), Vec2::new(50.0, 0.0));
///     commands.spawn((blade, Sensor, Swept, Turning));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Turning;

/// Lets a collider, and its descendants, collide with the rest of its family.
///
/// A *family* is a collider and all the colliders below it in the hierarchy. Its members do not collide with each other,
/// so a sword never hits the knight who holds it. A collider with this component starts a family of its own. So does a
/// [`Walker`](crate::Walker) or a [`Bouncer`](crate::Bouncer), which can therefore stand on its parent. A body's
/// own descendants never block it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CollidesWithFamily;

/// Turns a collider off and ends its collisions, as Bevy's `Disabled` does. A walker with this component does not move.
/// Remove the component to turn the collider back on.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ColliderDisabled;

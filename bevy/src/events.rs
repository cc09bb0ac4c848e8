//! Tells the game which pairs have started and stopped.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

use crate::space::Space;

/// Two colliders have begun to overlap, or a [`Swept`](crate::Swept) one has passed through another.
///
/// It is written once as a message. It is also triggered on each of the two, with that one as `collider1`.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_coin(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((Sprite::from_image(assets.load("coin.png")), SpriteCollider)).observe(
///         |start: On<CollisionStart>, mut commands: Commands| commands.entity(start.collider1).despawn(),
///     );
/// }
/// ```
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionStart {
    /// In an observer, the entity that is observed.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
}

/// Two colliders no longer overlap, or one has been despawned or disabled.
///
/// It is written once as a message. It is also triggered on each of the two that exists, with that one as `collider1`.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionEnd {
    /// In an observer, the entity that is observed.
    #[event_target]
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
}

pub(crate) fn update_pairs(
    mut space: ResMut<Space>,
    mut starts: MessageWriter<CollisionStart>,
    mut ends: MessageWriter<CollisionEnd>,
) {
    let Space { world, events, .. } = &mut *space;
    world.update(events);
    ends.write_batch(events.stopped().iter().map(|&[collider1, collider2]| CollisionEnd { collider1, collider2 }));
    starts.write_batch(events.started().iter().map(|&[collider1, collider2]| CollisionStart { collider1, collider2 }));
}

pub(crate) fn trigger(world: &mut World, mut pairs: Local<Vec<[Entity; 2]>>) {
    // Copied, so that observers can read `Collisions`.
    let events = &world.resource::<Space>().events;
    let stopped = events.stopped().len();
    pairs.extend(events.stopped().iter().chain(events.started()));
    for (number, [a, b]) in pairs.drain(..).enumerate() {
        for [collider1, collider2] in [[a, b], [b, a]] {
            match world.entities().contains_spawned(collider1) {
                true if number < stopped => world.trigger(CollisionEnd { collider1, collider2 }),
                true => world.trigger(CollisionStart { collider1, collider2 }),
                false => {}
            }
        }
        // Both have seen each other. A bullet that has despawned itself hears of no second hit.
        world.flush();
    }
}

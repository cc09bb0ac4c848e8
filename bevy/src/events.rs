//! Tells the game which pairs have started and stopped.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use hitmask::Events;

use crate::space::Space;

/// Two colliders have begun to overlap, or a [`Swept`](crate::Swept) one has passed through another.
///
/// It is written once as a message. It is also triggered on each of the two, with that one as `collider1`. Observers
/// hear of a swept collider's hits in the order that it made them, and not of a pair of which an earlier observer has
/// despawned one. So a bullet that despawns itself stops at the first thing that it hits.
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

/// `unheard` is the last step's pairs whose start was not triggered, sorted. Their end is not triggered either.
pub(crate) fn trigger(
    world: &mut World,
    mut pairs: Local<Vec<(f32, [Entity; 2])>>,
    mut unheard: Local<Vec<[Entity; 2]>>,
) {
    // Copied, so that observers can read `Collisions`.
    let events = &world.resource::<Space>().events;
    pairs.extend(events.stopped().iter().filter(|pair| unheard.binary_search(pair).is_err()).map(|&pair| (0.0, pair)));
    let stopped = pairs.len();
    pairs.extend(events.started().iter().map(|&[a, b]| (time_of_meeting(events, a, b), [a, b])));
    pairs[stopped..].sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    unheard.clear();
    for (number, (_, [a, b])) in pairs.drain(..).enumerate() {
        let exists = [a, b].map(|entity| world.entities().contains_spawned(entity));
        if number >= stopped && exists != [true; 2] {
            unheard.push([a, b]);
            continue;
        }
        for ([collider1, collider2], _) in [[a, b], [b, a]].into_iter().zip(exists).filter(|(_, exists)| *exists) {
            if number < stopped {
                world.trigger(CollisionEnd { collider1, collider2 });
            } else {
                world.trigger(CollisionStart { collider1, collider2 });
            }
        }
        // Only now, so that each of the two has seen the other.
        world.flush();
    }
    unheard.sort_unstable();
}

/// As a share of the step. The two are searched side by side, since a wall's strikes may be thousands.
fn time_of_meeting(events: &Events<Entity>, a: Entity, b: Entity) -> f32 {
    let mut strikes = events.strikes(a).zip(events.strikes(b)).flat_map(|(of_a, of_b)| [(of_a, b), (of_b, a)]);
    strikes.find(|((other, _), wanted)| other == wanted).map_or(1.0, |((_, strike), _)| strike.t)
}

//! The events that report when two colliders start and stop colliding, and when a body touches a solid.

use bevy_ecs::prelude::*;
use bevy_platform::collections::HashSet;
use bevy_reflect::prelude::*;

use crate::space::Space;

/// Sent when two colliders start to overlap, or when a [`Swept`](crate::Swept) collider passes through another.
///
/// You can read it as a message, which is written once for the pair. You can also observe it: it is triggered on each
/// of the two entities, with that entity as `collider1`.
///
/// Messages and observers both get a swept collider's hits in order of their time of impact. Observers skip a pair if an
/// earlier observer has despawned either entity, or has disabled or removed its collider. So a bullet that does that to
/// itself stops at the first thing that it hits.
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
    /// One of the two entities. In an observer, this is the entity being observed.
    #[event_target]
    pub collider1: Entity,
    /// The other entity.
    pub collider2: Entity,
}

/// Sent when two colliders stop overlapping, or when one of them is despawned or disabled.
///
/// You can read it as a message, which is written once for the pair. You can also observe it: it is triggered on each
/// of the two entities that still exists, with that entity as `collider1`.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn report_ends(mut ends: MessageReader<CollisionEnd>) {
///     for end in ends.read() {
///         info!("{} no longer touches {}", end.collider1, end.collider2);
///     }
/// }
/// ```
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionEnd {
    /// One of the two entities. In an observer, this is the entity being observed.
    #[event_target]
    pub collider1: Entity,
    /// The other entity.
    pub collider2: Entity,
}

/// Sent when a [`Walker`](crate::Walker) or a [`Bouncer`](crate::Bouncer) starts to touch a solid, its ground included. The
/// two stop short of overlapping, so they cause no [`CollisionStart`].
///
/// You can read it as a message, which is written once for the pair. You can also observe it: it is triggered on each of
/// the two entities, with that entity as `collider1`. So a hero who stands still hears of the foe who walks into him.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_brick(mut commands: Commands) {
///     commands
///         .spawn(Collider::rectangle(40.0, 16.0))
///         .observe(|bump: On<Bump>, mut commands: Commands| commands.entity(bump.collider1).despawn());
/// }
/// ```
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bump {
    /// One of the two entities. In an observer, this is the entity being observed, and in a message it is the mover.
    #[event_target]
    pub collider1: Entity,
    /// The other entity.
    pub collider2: Entity,
    /// Whichever of the two moved into the other.
    pub mover: Entity,
}

/// The pairs that observers have yet to hear of.
#[derive(Resource, Default)]
pub(crate) struct Pending {
    stopped: Vec<[Entity; 2]>,
    started: Vec<[Entity; 2]>,
    bumped: Vec<[Entity; 2]>,
    /// Pairs whose start was skipped, in sorted order. Their end is skipped too.
    unheard: Vec<[Entity; 2]>,
}

pub(crate) fn update_pairs(
    mut space: ResMut<Space>,
    mut pending: ResMut<Pending>,
    mut starts: MessageWriter<CollisionStart>,
    mut ends: MessageWriter<CollisionEnd>,
    mut bumps: MessageWriter<Bump>,
    mut touching: Local<[HashSet<[Entity; 2]>; 2]>,
) {
    let (Space { world, events, forgotten, .. }, Pending { stopped, started, bumped, unheard }) =
        (&mut *space, &mut *pending);
    world.update(events);
    events.started_by_impact(started);
    let ended = || forgotten.iter().chain(events.stopped());
    ends.write_batch(ended().map(|&[collider1, collider2]| CollisionEnd { collider1, collider2 }));
    starts.write_batch(started.iter().map(|&[collider1, collider2]| CollisionStart { collider1, collider2 }));
    stopped.extend(ended().filter(|pair| unheard.binary_search(pair).is_err()));
    // A skipped pair that is still touching has had its collider put back.
    let is_touching =
        |&[a, b]: &[Entity; 2]| world.touching(a).any(|it| it == b) && events.started().binary_search(&[a, b]).is_err();
    started.extend(unheard.drain(..).filter(is_touching));
    forgotten.clear();

    touching.swap(0, 1);
    let [now, before] = &mut *touching;
    now.clear();
    let is_new = |&[a, b]: &[Entity; 2]| now.insert([a.min(b), a.max(b)]) && !before.contains(&[a.min(b), a.max(b)]);
    bumped.extend(events.bumps().iter().copied().filter(is_new));
    bumps.write_batch(bumped.iter().map(|&[mover, solid]| Bump { collider1: mover, collider2: solid, mover }));
}

/// Triggers the observers. `Space` stays in the world meanwhile, so that they can read `Collisions`.
pub(crate) fn trigger(world: &mut World) {
    let mut pending = std::mem::take(&mut *world.resource_mut::<Pending>());
    let are_colliders =
        |world: &World, pair: [Entity; 2]| pair.iter().all(|&it| world.resource::<Space>().world.contains_key(it));
    for pair in pending.stopped.drain(..) {
        tell_both(world, pair, |world, collider1, collider2| world.trigger(CollisionEnd { collider1, collider2 }));
    }
    for pair in pending.started.drain(..) {
        if are_colliders(world, pair) {
            tell_both(world, pair, |world, collider1, collider2| {
                world.trigger(CollisionStart { collider1, collider2 })
            });
        } else {
            pending.unheard.push(pair);
        }
    }
    for pair @ [mover, _] in pending.bumped.drain(..) {
        if are_colliders(world, pair) {
            tell_both(world, pair, |world, collider1, collider2| world.trigger(Bump { collider1, collider2, mover }));
        }
    }
    pending.unheard.sort_unstable();
    *world.resource_mut::<Pending>() = pending;
}

fn tell_both(world: &mut World, [a, b]: [Entity; 2], tell: impl Fn(&mut World, Entity, Entity)) {
    let exists = [a, b].map(|entity| world.entities().contains_spawned(entity));
    for ([own, other], _) in [[a, b], [b, a]].into_iter().zip(exists).filter(|(_, exists)| *exists) {
        tell(world, own, other);
    }
    // The observers' commands are applied only now, so that both entities get the event before either is despawned.
    world.flush();
}

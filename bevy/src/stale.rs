//! Notices the changes to components and assets that Bevy's change detection does not show.

use bevy_app::App;
use bevy_asset::{AssetEvent, AssetId};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_image::{Image, TextureAtlasLayout};
use bevy_platform::collections::HashSet;
use bevy_sprite::{Anchor, Sprite};
use bevy_transform::components::Transform;

use crate::bodies::{Bouncer, Walker};
use crate::collider::Collider;
use crate::layers::CollisionLayers;
use crate::markers::{ColliderDisabled, CollidesWithFamily, OneWay, Sensor, SpriteCollider, Swept, Turning};
use crate::placement::Placement;
use crate::space::Space;
use crate::sprite::SpriteMasks;

#[derive(Resource, Default)]
pub(crate) struct Stale {
    /// Entities whose shapes and options must be read again.
    pub entities: Vec<Entity>,
    /// The transform and the parent that each swept collider had when it was spawned or enabled, until the next step.
    pub starts: EntityHashMap<(Transform, Option<Entity>)>,
}

impl Stale {
    /// Sorts the entities and removes duplicates.
    pub fn sort(&mut self) {
        self.entities.sort_unstable();
        self.entities.dedup();
    }
}

type Options = (CollisionLayers, Swept, OneWay, Sensor, Turning, CollidesWithFamily);

pub(crate) fn add_observers(app: &mut App) {
    app.add_observer(|it: On<Add<ColliderDisabled>>, world: DeferredWorld| withdraw(it.entity, world))
        .add_observer(|it: On<Remove<(Collider, SpriteCollider)>>, world: DeferredWorld| withdraw(it.entity, world))
        .add_observer(|it: On<Insert<Options>>, world: DeferredWorld| note(it.entity, world))
        .add_observer(|it: On<Remove<Options>>, world: DeferredWorld| note(it.entity, world))
        .add_observer(|it: On<Add<(Collider, SpriteCollider, Walker, Bouncer)>>, world: DeferredWorld| {
            note(it.entity, world)
        })
        .add_observer(|it: On<Remove<(Sprite, Anchor, Walker, Bouncer, ColliderDisabled)>>, world: DeferredWorld| {
            note(it.entity, world);
        })
        .add_observer(|it: On<Remove<ChildOf>>, world: DeferredWorld| note(it.entity, world))
        .add_observer(|it: On<Insert<(Transform, ChildOf)>>, world: DeferredWorld| note_start(it.entity, world));
    watch_disabling_components(app.world_mut());
}

/// How many of Bevy's disabling components have observers.
#[derive(Resource, Default)]
struct Watched(usize);

/// Observes `Disabled`, and each other component that the game has registered to act like it.
pub(crate) fn watch_disabling_components(world: &mut World) {
    let known = world.get_resource_or_init::<Watched>().0;
    let ids = Vec::from_iter(world.resource::<DefaultQueryFilters>().disabling_ids().skip(known));
    world.resource_mut::<Watched>().0 += ids.len();
    for id in ids {
        world.spawn(
            Observer::new(|it: On<Add<()>>, world: DeferredWorld| withdraw(it.entity, world)).with_component(id),
        );
        world
            .spawn(Observer::new(|it: On<Remove<()>>, world: DeferredWorld| note(it.entity, world)).with_component(id));
    }
}

/// Removes a collider immediately, so that no query returns an entity that has been despawned or disabled.
fn withdraw(entity: Entity, mut world: DeferredWorld) {
    world.resource_mut::<Space>().remove(entity);
    note(entity, world.reborrow());
    world.resource_mut::<Stale>().starts.remove(&entity);
}

/// These read the entity directly, since a query would not see one that is disabled.
fn note(entity: Entity, mut world: DeferredWorld) {
    let (has_collider, has_children) =
        (world.get::<Placement>(entity).is_some(), world.get::<Children>(entity).is_some());
    if has_collider || has_children && world.get::<Transform>(entity).is_some() {
        world.resource_mut::<Stale>().entities.push(entity);
        note_start(entity, world);
    }
}

fn note_start(entity: Entity, mut world: DeferredWorld) {
    if let Some((_, &transform)) = world.get::<Swept>(entity).zip(world.get::<Transform>(entity))
        && !world.resource::<Space>().world.contains_key(entity)
    {
        let parent = world.get::<ChildOf>(entity).map(ChildOf::parent);
        world.resource_mut::<Stale>().starts.insert(entity, (transform, parent));
    }
}

/// Drops the masks of images that were changed or removed, and marks the sprites that need a new mask as stale.
pub(crate) fn follow_assets(
    image_events: Option<Res<Messages<AssetEvent<Image>>>>,
    layout_events: Option<Res<Messages<AssetEvent<TextureAtlasLayout>>>>,
    mut cursors: Local<(MessageCursor<AssetEvent<Image>>, MessageCursor<AssetEvent<TextureAtlasLayout>>)>,
    mut masks: ResMut<SpriteMasks>,
    mut stale: ResMut<Stale>,
    sprites: Query<(Entity, &Sprite), With<SpriteCollider>>,
) {
    let (mut images, mut layouts) = (HashSet::<AssetId<Image>>::new(), HashSet::<AssetId<TextureAtlasLayout>>::new());
    if let Some(events) = &image_events {
        images.extend(cursors.0.read(events).filter_map(|event| masks.follow(event)));
    }
    if let Some(events) = &layout_events {
        layouts.extend(cursors.1.read(events).filter_map(|event| match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id } => Some(id),
            AssetEvent::Unused { .. } | AssetEvent::LoadedWithDependencies { .. } => None,
        }));
    }
    if !(images.is_empty() && layouts.is_empty()) {
        let is_affected = |sprite: &Sprite| {
            images.contains(&sprite.image.id())
                || sprite.texture_atlas.as_ref().is_some_and(|atlas| layouts.contains(&atlas.layout.id()))
        };
        stale.entities.extend(sprites.iter().filter(|(_, sprite)| is_affected(sprite)).map(|(entity, _)| entity));
        // Without this the list would keep growing while a fixed step is paused, since an image may change every frame.
        stale.sort();
    }
}

//! Keeps each entity's shape and options in the hitmask world, as components and assets come, change and go.

use bevy_app::App;
use bevy_asset::{AssetEvent, AssetId};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{Allow, QueryData};
use bevy_ecs::system::SystemParam;
use bevy_image::{Image, TextureAtlasLayout};
use bevy_platform::collections::HashSet;
use bevy_sprite::{Anchor, Sprite};

use crate::collider::Collider;
use crate::layers::CollisionLayers;
use crate::markers::{ColliderDisabled, OneWay, SpriteCollider, Swept};
use crate::placement::{LocalShape, Placement, Transforms, global_of};
use crate::space::Space;
use crate::sprite::{SpriteMasks, SpriteShapes};
use crate::warnings::Warnings;

/// Entities to look at again, for a reason that change detection does not show.
#[derive(Resource, Default)]
pub(crate) struct Stale(Vec<Entity>);

impl Stale {
    /// Leaves each once.
    fn sort(&mut self) {
        self.0.sort_unstable();
        self.0.dedup();
    }
}

pub(crate) fn add_observers(app: &mut App) {
    app.add_observer(|it: On<Add<(ColliderDisabled, Disabled)>>, space: ResMut<Space>| withdraw(it.entity, space))
        .add_observer(|it: On<Remove<(Collider, SpriteCollider)>>, space: ResMut<Space>| withdraw(it.entity, space))
        .add_observer(|it: On<Insert<(SpriteCollider, CollisionLayers, Swept, OneWay)>>, mut notes: Notes| {
            notes.add(it.entity);
        })
        .add_observer(|it: On<Remove<(Collider, SpriteCollider, Sprite, Anchor)>>, mut notes: Notes| {
            notes.add(it.entity);
        })
        .add_observer(
            |it: On<Remove<(ColliderDisabled, Disabled, CollisionLayers, Swept, OneWay)>>, mut notes: Notes| {
                notes.add(it.entity);
            },
        );
}

/// At once, so that no query gives an entity that has gone.
fn withdraw(entity: Entity, mut space: ResMut<Space>) {
    space.world.remove(entity);
}

#[derive(SystemParam)]
struct Notes<'w, 's> {
    colliders: Query<'w, 's, (), (With<Placement>, Allow<Disabled>)>,
    stale: ResMut<'w, Stale>,
}

impl Notes<'_, '_> {
    fn add(&mut self, entity: Entity) {
        self.stale.0.extend(self.colliders.contains(entity).then_some(entity));
    }
}

/// Drops the masks of images that have changed or gone, and notes the sprites that need another.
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
        stale.0.extend(sprites.iter().filter(|(_, sprite)| is_affected(sprite)).map(|(entity, _)| entity));
        // While a fixed step is paused, an image may change in every frame.
        stale.sort();
    }
}

#[derive(QueryData)]
pub(crate) struct Parts {
    name: NameOrEntity,
    collider: Option<&'static Collider>,
    sprite: Option<(&'static Sprite, &'static SpriteCollider)>,
    anchor: Option<&'static Anchor>,
    layers: Option<&'static CollisionLayers>,
    is_swept: Has<Swept>,
    is_one_way: Has<OneWay>,
}

pub(crate) fn refresh(
    mut space: ResMut<Space>,
    mut stale: ResMut<Stale>,
    reshaped: Query<
        Entity,
        (Or<(Changed<Collider>, Changed<Anchor>, (Changed<Sprite>, With<SpriteCollider>))>, With<Placement>),
    >,
    mut colliders: Query<(Parts, &mut Placement), Without<ColliderDisabled>>,
    transforms: Transforms,
    mut sprites: SpriteShapes,
    mut warnings: Local<Warnings>,
) {
    // A second insertion would erase the move.
    stale.sort();
    let (space, restated) = (&mut *space, stale.0.len());
    stale.0.extend(reshaped);
    for (number, entity) in stale.0.drain(..).enumerate() {
        let Ok((parts, mut placement)) = colliders.get_mut(entity) else { continue };
        let anchor = parts.anchor.copied().unwrap_or_default();
        let shape = match (parts.collider, parts.sprite) {
            (Some(collider), _) => Some(collider.local_shape(anchor)),
            (None, Some((sprite, _))) => sprites.local_shape(sprite, anchor, &parts.name),
            (None, None) => None,
        };
        let Some(LocalShape { shape, to_entity }) = shape else {
            space.world.remove(entity);
            continue;
        };
        let global = global_of(entity, &transforms);
        if !space.world.contains_key(entity) {
            *placement = Placement::new(space, global, to_entity);
            space.world.insert(entity, parts.with_options(hitmask::Collider::new(shape), &placement));
            warnings.check(&parts.name, parts.collider, space, entity, placement.to_pixels.matrix2);
            continue;
        }
        if number < restated {
            // At its old place, so that it still makes this step's move.
            space.world.insert(entity, parts.with_options(hitmask::Collider::new(shape), &placement));
        } else {
            space.world.set_shape(entity, shape);
        }
        placement.update(space, entity, global, to_entity);
    }
}

impl PartsItem<'_, '_> {
    fn with_options(&self, collider: hitmask::Collider, placement: &Placement) -> hitmask::Collider {
        let CollisionLayers { memberships, filters } = self.layers.copied().unwrap_or_default();
        let collider = collider.with_transform(placement.to_pixels.to_cols_array()).with_layers(memberships, filters);
        let collider = if self.is_swept { collider.swept() } else { collider };
        if self.is_one_way { collider.one_way() } else { collider }
    }
}

//! Digging in masks and tile maps.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{IRect, IVec2, Isometry2d};
use bevy_reflect::prelude::*;
use bevy_sprite::Anchor;
use hitmask::Filter;

use crate::collider::{Collider, Shape, Shared};
use crate::query::SpatialQueryFilter;
use crate::space::Space;

/// A command that erases the pixels under a brush from every [`Collider::mask`] and [`Collider::tile_map`], whatever their
/// transforms, and from a level's objects that collide by their art. Each that loses pixels gets a [`Dug`]. Like a query, it finds the colliders where they were in the last
/// step, so it misses one that has only just been spawned.
///
/// A [`SpriteCollider`](crate::SpriteCollider) is not dug, since it follows its image. To make a sprite that can be, give
/// it a mask from [`image_mask`](crate::image_mask).
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn explode(mut commands: Commands) {
///     commands.queue(Dig::new(Collider::circle(30.0), Vec2::new(120.0, -40.0)));
/// }
/// ```
#[doc(alias("erase", "crater"))]
#[derive(Clone, Debug)]
pub struct Dig {
    brush: Collider,
    place: Isometry2d,
    filter: SpatialQueryFilter,
}

/// Sent, as a message and to the entity's observers, when a [`Dig`] has erased some of a collider's pixels.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dug {
    /// The entity whose [`Collider`] has changed.
    pub entity: Entity,
    /// The smallest box around the lost pixels, in the mask's or the map's own pixels, with y down. Redraw this part of
    /// its texture.
    pub area: IRect,
}

impl Dig {
    /// Creates a command that digs with `brush` at `place`.
    pub fn new(brush: Collider, place: impl Into<Isometry2d>) -> Self {
        Self { brush, place: place.into(), filter: SpatialQueryFilter::default() }
    }

    /// Limits it to the colliders that `filter` accepts.
    #[must_use]
    pub fn with_filter(self, filter: SpatialQueryFilter) -> Self {
        Self { filter, ..self }
    }

    fn dig(&self, world: &mut World, space: &mut Space) -> Vec<(Entity, hitmask::Rect)> {
        let (brush, mut dug) = (self.brush.placed(Anchor::CENTER, self.place, space.units), Vec::new());
        let mut targets = Vec::from_iter(space.world.overlapping(brush.shape(), self.filter.core()));
        // The hitmask world borrows each image, so that it is the only owner and need not copy it.
        let mut frames = EntityHashMap::new();
        targets.retain(|&entity| {
            let has_pixels = |it: &Mut<Collider>| it.as_mask().is_some() || it.as_tile_map().is_some();
            let collider = world.get_mut::<Collider>(entity).filter(has_pixels).map(|mut it| std::mem::take(&mut *it));
            if let Some(Collider(Shape::Shared(Shared::PlacedMask(_, to_entity)))) = collider {
                frames.insert(entity, to_entity);
            }
            collider.is_some_and(|it| space.world.set_shape(entity, it.local_shape(Anchor::CENTER).shape))
        });
        space.world.erase(
            brush.shape(),
            Filter::ALL.matching(|entity| targets.binary_search(&entity).is_ok()),
            &mut dug,
        );
        for &entity in &targets {
            let Some((mut collider, placed)) = world.get_mut::<Collider>(entity).zip(space.world.get(entity)) else {
                continue;
            };
            let mask = placed.mask().cloned().map(|mask| match frames.get(&entity) {
                Some(&to_entity) => Shared::PlacedMask(mask, to_entity),
                None => Shared::Mask(mask),
            });
            let image = mask.or_else(|| placed.tile_map().cloned().map(Shared::TileMap));
            *collider = image.map_or_else(Collider::default, |image| Collider(Shape::Shared(image)));
        }
        dug
    }
}

impl Command for Dig {
    type Out = ();

    fn apply(self, world: &mut World) {
        let dug = world.try_resource_scope(|world, mut space: Mut<Space>| self.dig(world, &mut space));
        for (entity, lost) in dug.unwrap_or_default() {
            let min = IVec2::from(lost.position);
            let dug = Dug { entity, area: IRect { min, max: min.saturating_add_unsigned(lost.size.into()) } };
            world.write_message(dug);
            world.trigger(dug);
        }
    }
}

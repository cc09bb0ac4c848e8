//! The hitmask world that holds the entities' colliders, and the conversion between its coordinates and Bevy's.
//!
//! The hitmask world is measured in pixels, with y down as in an image. An unrotated sprite therefore becomes an
//! unrotated, unflipped mask, which is the fastest kind. Also, a pixel centre that lies exactly on a texel border
//! samples the same texel as it does on a GPU.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Mat2, Vec2};
use hitmask::{Events, World};

#[derive(Resource)]
pub(crate) struct Space {
    pub world: World<Entity>,
    pub events: Events<Entity>,
    pub units: Units,
    /// Entities whose place or family may have changed, with their descendants, though change detection does not show it.
    pub displaced: Vec<Entity>,
    /// Pairs of pooled bullets that were fired again before a step could end them.
    pub forgotten: Vec<[Entity; 2]>,
    /// The number of colliders that are attached to each [`hub`].
    hubs: EntityHashMap<usize>,
}

impl Space {
    pub fn new(units: Units) -> Self {
        Self {
            world: World::new(),
            events: Events::new(),
            units,
            displaced: Vec::new(),
            forgotten: Vec::new(),
            hubs: EntityHashMap::new(),
        }
    }

    pub fn remove(&mut self, entity: Entity) {
        self.set_family(entity, None);
        self.world.remove(entity);
    }

    pub fn is_in_family(&self, entity: Entity, head: Entity) -> bool {
        self.world.parent(entity) == Some(hub(head))
    }

    /// Puts a collider in the family of `head`, or in none.
    pub fn set_family(&mut self, entity: Entity, head: Option<Entity>) {
        let (old, new) = (self.world.parent(entity), head.map(hub));
        if old == new || !self.world.contains_key(entity) {
            return;
        }
        self.world.detach(entity);
        if let Some((old, members)) = old.and_then(|old| Some((old, self.hubs.get_mut(&old)?))) {
            *members -= 1;
            if *members == 0 {
                self.hubs.remove(&old);
                self.world.remove(old);
            }
        }
        if let Some(new) = new {
            *self.hubs.entry(new).or_insert_with(|| {
                self.world.insert(new, hitmask::Collider::empty());
                0
            }) += 1;
            self.world.attach(entity, new);
        }
    }
}

/// The key of an empty collider at the origin, whose parts are a family. They keep their world coordinates that way. No
/// live entity has this key, since its generation is 2³¹ away from that of `head`.
fn hub(head: Entity) -> Entity {
    Entity::from_bits(head.to_bits() ^ 1 << 63)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    pub pixels_per_unit: f32,
}

impl Units {
    pub fn new(pixels_per_unit: f32) -> Self {
        Self { pixels_per_unit }
    }

    pub fn to_pixels(self, vector: Vec2) -> Vec2 {
        flipped(vector) * self.pixels_per_unit
    }

    pub fn to_units(self, vector: impl Into<Vec2>) -> Vec2 {
        flipped(vector.into()) / self.pixels_per_unit
    }

    pub fn area(self, pixels: u64) -> f32 {
        pixels as f32 / (self.pixels_per_unit * self.pixels_per_unit)
    }

    /// Returns an entity's origin, in pixels.
    pub fn origin(self, global: Affine2) -> Vec2 {
        let origin = self.to_pixels(global.translation);
        without_rounding(origin, 2.0 * f32::EPSILON * origin.abs())
    }

    /// Returns the transform from a shape's coordinates to pixels. `local` places the shape on its entity, and `global`
    /// places the entity in the world.
    pub fn place(self, global: Affine2, local: Affine2) -> Affine2 {
        let Affine2 { matrix2, translation } = global;
        let to_pixels = Mat2::from_cols(self.to_pixels(matrix2.x_axis), self.to_pixels(matrix2.y_axis));
        let linear = to_pixels * local.matrix2;
        let (origin, offset) = (self.to_pixels(translation), to_pixels * local.translation);
        let rounding = 4.0 * f32::EPSILON;
        let column = |axis: Vec2| without_rounding(axis, Vec2::splat(rounding * axis.abs().max_element()));
        Affine2::from_cols(
            column(linear.x_axis),
            column(linear.y_axis),
            without_rounding(origin + offset, rounding / 2.0 * (origin.abs() + offset.abs())),
        )
    }
}

/// Converts between y up and y down. Adding zero turns −0 into 0, so that games never print "-0".
pub(crate) fn flipped(vector: impl Into<Vec2>) -> Vec2 {
    vector.into() * Vec2::new(1.0, -1.0) + 0.0
}

/// Snaps `value` to the nearest multiple of 0.5, if that is within `error`. This removes the rounding error of a
/// quaternion or a change of units, which would make an upright sprite count as rotated, or shift a centred one by a
/// pixel.
pub(crate) fn without_rounding(value: Vec2, error: Vec2) -> Vec2 {
    let half = (value * 2.0).round() / 2.0;
    Vec2::select((value - half).abs().cmple(error), half, value)
}

//! The `Collider` component, for collision shapes other than the entity's sprite.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Isometry2d, UVec2, Vec2};
use bevy_reflect::prelude::*;
use bevy_sprite::Anchor;
use bevy_transform::components::Transform;
use hitmask::{Capsule, Circle, Error, Mask, OwnedShape, Polygon, TileMap};

use crate::placement::{LocalShape, Placement};
use crate::space::Units;

/// A collision shape, in the entity's local coordinates with y up.
///
/// If the entity also has a [`SpriteCollider`](crate::SpriteCollider), this shape is used instead. Cloning a collider
/// is cheap, because the clones share their pixels.
///
/// Two geometric shapes are tested against each other geometrically. If either collider is a sprite, a mask or a tile
/// map, they are tested pixel by pixel. A shape whose size is negative or not finite hits nothing.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn spawn_floor(mut commands: Commands) {
///     commands.spawn((Collider::rectangle(800.0, 20.0), Transform::from_xyz(0.0, -200.0, 0.0)));
/// }
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Placement)]
pub struct Collider(pub(crate) Shape);

#[derive(Clone, Debug, PartialEq, Reflect)]
pub(crate) enum Shape {
    Circle { radius: f32 },
    Rectangle { size: Vec2 },
    Capsule { radius: f32, a: Vec2, b: Vec2 },
    Shared(Shared),
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub(crate) enum Shared {
    Polygon(Arc<Polygon>),
    Mask(Arc<Mask>),
    TileMap(Arc<TileMap>),
    /// An object's shape, and the transform from that to its entity.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    FromLevel(OwnedShape, Affine2),
    /// The same, for an object that is a mask.
    PlacedMask(Arc<Mask>, Affine2),
}

/// The default collider has no area. Give it to a parent to make its descendants one family.
impl Default for Collider {
    fn default() -> Self {
        Self::rectangle(0.0, 0.0)
    }
}

impl Collider {
    /// Creates a circle centred on the entity's origin. Under a non-uniform scale it becomes an oval.
    pub fn circle(radius: f32) -> Self {
        Self(Shape::Circle { radius })
    }

    /// Creates a rectangle centred on the entity's origin. Two rectangles that only share an edge do not overlap.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self(Shape::Rectangle { size: Vec2::new(width, height) })
    }

    /// Creates a vertical capsule. `length` is the length of the straight part, without the rounded ends.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::capsule_endpoints(radius, Vec2::new(0.0, -length / 2.0), Vec2::new(0.0, length / 2.0))
    }

    /// Creates a capsule from all the points within `radius` of the segment from `a` to `b`. It suits a laser or a
    /// sword.
    pub fn capsule_endpoints(radius: f32, a: Vec2, b: Vec2) -> Self {
        Self(Shape::Capsule { radius, a, b })
    }

    /// Creates a polygon. It may be concave, and its points may run clockwise or counter-clockwise.
    ///
    /// # Errors
    /// Fails, as [`Polygon::new`] does, if the polygon has no area, crosses itself, or has a point that is not finite.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Result<Self, Error> {
        Ok(Self(Shape::Shared(Shared::Polygon(Polygon::new(points)?.into()))))
    }

    /// Creates a slice of a disc, with its tip at the entity's origin. It points along +x, and is `width` radians wide in
    /// all. It suits a melee attack.
    ///
    /// # Errors
    /// Fails, as [`Polygon::sector`] does, if it would have no area.
    pub fn sector(radius: f32, width: f32) -> Result<Self, Error> {
        Ok(Self(Shape::Shared(Shared::Polygon(Polygon::sector(Vec2::ZERO, radius, 0.0, width)?.into()))))
    }

    /// Creates a collider from the solid pixels of a mask.
    ///
    /// The mask is placed like a sprite of the same size: each pixel is one unit wide, and the first row is at the top.
    /// It is centred on the entity, unless the entity has an `Anchor`.
    pub fn mask(mask: impl Into<Arc<Mask>>) -> Self {
        Self(Shape::Shared(Shared::Mask(mask.into())))
    }

    /// Creates a collider from a tile map.
    ///
    /// The map's pixel (x, y) lies at (x, −y) in the entity's local coordinates, so the map extends to the right of the
    /// entity and below it.
    pub fn tile_map(map: impl Into<Arc<TileMap>>) -> Self {
        Self(Shape::Shared(Shared::TileMap(map.into())))
    }

    /// Returns the mask, or `None` if this collider is not a mask.
    pub fn as_mask(&self) -> Option<&Mask> {
        if let Shape::Shared(Shared::Mask(mask) | Shared::PlacedMask(mask, _)) = &self.0 { Some(mask) } else { None }
    }

    /// Returns the mask for editing, or `None` if this collider is not a mask.
    ///
    /// The plugin shares the mask, so the first call after each step copies it. [`Dig`](crate::Dig) does not.
    pub fn as_mask_mut(&mut self) -> Option<&mut Mask> {
        if let Shape::Shared(Shared::Mask(mask) | Shared::PlacedMask(mask, _)) = &mut self.0 {
            Some(Arc::make_mut(mask))
        } else {
            None
        }
    }

    /// Returns the tile map, or `None` if this collider is not a tile map.
    pub fn as_tile_map(&self) -> Option<&TileMap> {
        if let Shape::Shared(Shared::TileMap(map)) = &self.0 { Some(map) } else { None }
    }

    /// Returns the tile map for editing, or `None` if this collider is not a tile map.
    pub fn as_tile_map_mut(&mut self) -> Option<&mut TileMap> {
        if let Shape::Shared(Shared::TileMap(map)) = &mut self.0 { Some(Arc::make_mut(map)) } else { None }
    }

    /// The collider at `place`, in pixels.
    pub(crate) fn placed(&self, anchor: Anchor, place: Isometry2d, units: Units) -> hitmask::Collider {
        let LocalShape { shape, to_entity } = self.local_shape(anchor);
        hitmask::Collider::new(shape).with_transform(units.place(place.into(), to_entity).to_cols_array())
    }

    pub(crate) fn local_shape(&self, anchor: Anchor) -> LocalShape {
        let plain = |shape: OwnedShape| LocalShape { shape, to_entity: Affine2::IDENTITY };
        match self.0.clone() {
            Shape::Circle { radius } => plain(Circle::new(Vec2::ZERO, radius).into()),
            Shape::Capsule { radius, a, b } => plain(Capsule::new(a, b, radius).into()),
            Shape::Shared(Shared::Polygon(polygon)) => plain(polygon.into()),
            Shape::Rectangle { size } => plain(OwnedShape::rectangle(-size / 2.0, size)),
            #[cfg(any(feature = "tiled", feature = "ldtk"))]
            Shape::Shared(Shared::FromLevel(shape, to_entity)) => LocalShape { shape, to_entity },
            Shape::Shared(Shared::PlacedMask(mask, to_entity)) => LocalShape { shape: mask.into(), to_entity },
            Shape::Shared(Shared::Mask(mask)) => {
                let size = UVec2::new(mask.width(), mask.height()).as_vec2();
                LocalShape::quad(mask, size, -anchor.0 * size)
            }
            Shape::Shared(Shared::TileMap(map)) => {
                LocalShape { shape: map.into(), to_entity: Affine2::from_scale(Vec2::new(1.0, -1.0)) }
            }
        }
    }
}

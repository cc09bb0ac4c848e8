//! Shapes other than the entity's sprite.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, UVec2, Vec2};
use bevy_reflect::prelude::*;
use bevy_sprite::Anchor;
use bevy_transform::components::Transform;
use hitmask::{Capsule, Circle, Error, Mask, OwnedShape, Polygon, Rect, TileMap};

use crate::placement::{LocalShape, Placement};

/// A shape that collides, in the entity's own units and with y up. It takes the place of a
/// [`SpriteCollider`](crate::SpriteCollider) on the same entity. Cloning one shares its pixels.
///
/// Two geometric shapes meet by geometry. With a sprite, a mask or a tile map on either side, pixels decide. A size that
/// is negative or not finite hits nothing.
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
#[reflect(Component, Clone, Debug, PartialEq)]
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
}

impl Collider {
    /// A disc about the entity's origin. An uneven scale enlarges it by the greater factor.
    pub fn circle(radius: f32) -> Self {
        Self(Shape::Circle { radius })
    }

    /// A rectangle with its centre at the entity's origin. Two side by side do not overlap.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self(Shape::Rectangle { size: Vec2::new(width, height) })
    }

    /// An upright capsule, whose straight part is `length` long.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::capsule_endpoints(radius, Vec2::new(0.0, -length / 2.0), Vec2::new(0.0, length / 2.0))
    }

    /// All that is within `radius` of the segment from `a` to `b`: a laser, or a sword.
    pub fn capsule_endpoints(radius: f32, a: Vec2, b: Vec2) -> Self {
        Self(Shape::Capsule { radius, a, b })
    }

    /// A polygon, which may be concave and wound either way.
    ///
    /// # Errors
    /// As [`Polygon::new`]: if it has no area, crosses itself, or has a point that is not finite.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Result<Self, Error> {
        Ok(Self(Shape::Shared(Shared::Polygon(Polygon::new(points)?.into()))))
    }

    /// Pixels that lie as a sprite of the same size would: one unit each, the first row on top, and about the entity's
    /// `Anchor` or else their centre.
    pub fn mask(mask: impl Into<Arc<Mask>>) -> Self {
        Self(Shape::Shared(Shared::Mask(mask.into())))
    }

    /// A level. Its pixel (x, y) lies at (x, −y) in the entity's units, so it hangs from its top-left corner.
    pub fn tile_map(map: impl Into<Arc<TileMap>>) -> Self {
        Self(Shape::Shared(Shared::TileMap(map.into())))
    }

    /// Its mask, if it is one.
    pub fn as_mask(&self) -> Option<&Mask> {
        if let Shape::Shared(Shared::Mask(mask)) = &self.0 { Some(mask) } else { None }
    }

    /// Its mask, to dig or draw in. The first call after each step copies it.
    pub fn as_mask_mut(&mut self) -> Option<&mut Mask> {
        if let Shape::Shared(Shared::Mask(mask)) = &mut self.0 { Some(Arc::make_mut(mask)) } else { None }
    }

    /// Its tile map, if it is one.
    pub fn as_tile_map(&self) -> Option<&TileMap> {
        if let Shape::Shared(Shared::TileMap(map)) = &self.0 { Some(map) } else { None }
    }

    /// Its tile map, to set or dig its cells. The first call after each step copies it.
    pub fn as_tile_map_mut(&mut self) -> Option<&mut TileMap> {
        if let Shape::Shared(Shared::TileMap(map)) = &mut self.0 { Some(Arc::make_mut(map)) } else { None }
    }

    pub(crate) fn local_shape(&self, anchor: Anchor) -> LocalShape {
        let plain = |shape: OwnedShape| LocalShape { shape, to_entity: Affine2::IDENTITY };
        match self.0.clone() {
            Shape::Circle { radius } => plain(Circle::new(Vec2::ZERO, radius).into()),
            Shape::Capsule { radius, a, b } => plain(Capsule::new(a, b, radius).into()),
            Shape::Shared(Shared::Polygon(polygon)) => plain(polygon.into()),
            // hitmask's rectangles have whole sides.
            Shape::Rectangle { size } => LocalShape {
                shape: Rect::new([-1, -1], [2, 2]).into(),
                to_entity: Affine2::from_scale(size.max(Vec2::ZERO) / 2.0),
            },
            Shape::Shared(Shared::Mask(mask)) => {
                let size = UVec2::new(mask.width(), mask.height()).as_vec2();
                LocalShape::quad(mask, size, -anchor.0 * size)
            }
            Shape::Shared(Shared::TileMap(map)) => {
                LocalShape { shape: map.into(), to_entity: Affine2::from_scale(Vec2::new(1.0, -1.0)) }
            }
        }
    }

    pub(crate) fn is_round(&self) -> bool {
        matches!(self.0, Shape::Circle { .. } | Shape::Capsule { .. })
    }
}

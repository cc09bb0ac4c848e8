//! The hitmask world behind the entities, and the change of coordinates into it.
//!
//! That world is in pixels, with y down as in an image. So an upright sprite is an upright mask, which is the fastest
//! kind, and a pixel's centre on a texel's border falls to the side that a GPU gives it.

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Mat2, Vec2};
use hitmask::{Events, Mask, Rect, World};

#[derive(Resource)]
pub(crate) struct Space {
    pub world: World<Entity>,
    pub events: Events<Entity>,
    pub units: Units,
}

impl Space {
    pub fn new(units: Units) -> Self {
        Self { world: World::new(), events: Events::new(), units }
    }
}

#[derive(Clone, Copy)]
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

    /// The map into pixels, of a shape that `local` puts on an entity that is at `global`.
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

/// Between y up and y down. Adding zero keeps a −0 out of what games print.
pub(crate) fn flipped(vector: impl Into<Vec2>) -> Vec2 {
    vector.into() * Vec2::new(1.0, -1.0) + 0.0
}

/// Undoes the error of a quaternion or a change of units, which would make an upright sprite a turned one, or move a
/// centred one by a pixel.
pub(crate) fn without_rounding(value: Vec2, error: Vec2) -> Vec2 {
    let half = (value * 2.0).round() / 2.0;
    Vec2::select((value - half).abs().cmple(error), half, value)
}

/// `collider`, moved so that the corner of `area` is the origin.
pub(crate) fn seen_from(area: Rect, collider: hitmask::Collider) -> hitmask::Collider {
    let position = Vec2::from(collider.position()) - Vec2::from(area.position.map(|along| along as f32));
    collider.with_position(position)
}

/// The pixels of `collider` that lie within `size` of the origin.
pub(crate) fn rasterized(collider: &hitmask::Collider, [width, height]: [u32; 2]) -> Result<Mask, hitmask::Error> {
    let mut mask = Mask::new(width, height)?;
    mask.draw(collider.shape());
    Ok(mask)
}

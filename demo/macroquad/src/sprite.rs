//! Shows how to build a `draw_texture_ex` call and a hitmask pose from the same numbers, so that they match.

use crate::Sheet;
use hitmask::Pose;
use macroquad::prelude::*;

/// A frame that turns about its centre.
#[derive(Clone, Copy)]
pub struct Sprite {
    pub frame: usize,
    pub center: Vec2,
    pub rotation: f32,
    /// Negative to flip.
    pub scale: Vec2,
}

impl Sprite {
    pub fn draw(&self, sheet: &Sheet, tint: Color) {
        let source = Sheet::source(self.frame);
        let size = source.size() * self.scale.abs();
        let corner = self.center - size / 2.0;
        let params = DrawTextureParams {
            source: Some(source),
            dest_size: Some(size),
            rotation: self.rotation,
            flip_x: self.scale.x < 0.0,
            flip_y: self.scale.y < 0.0,
            pivot: None,
        };
        draw_texture_ex(&sheet.texture, corner.x, corner.y, tint, params);
    }

    pub fn pose(&self) -> Pose {
        let pivot = Sheet::source(self.frame).size() / 2.0;
        Pose::new(self.center).with_pivot(pivot).with_rotation(self.rotation).with_scale(self.scale)
    }
}

//! The camera, and the part of the crowd that it sees.

use glam::{IVec2, Vec2};
use hitmask::Mask;
use image::Rgba;

use super::drifter::{Drifter, SILHOUETTES, SPRITE_SIDE};
use crate::{
    canvas::{Canvas, SIZE, VIEW},
    input::{Button, Input},
    rect::Rect,
};

const PAN_SPEED: f32 = 10.0;
const MAX_ZOOM: f32 = 8.0;
const ZOOM_PER_NOTCH: f32 = 1.2;
const NOTCHES_PER_KEY_STEP: f32 = 0.25;
/// Below this zoom a sprite is too small to show its shape.
const DOT_ZOOM: f32 = 0.25;
const NIGHT: Rgba<u8> = Rgba([20, 26, 54, 255]);
const LIT: Rgba<u8> = Rgba([255, 214, 92, 255]);
const COLORS: [Rgba<u8>; SILHOUETTES.len()] =
    [Rgba([150, 110, 220, 255]), Rgba([60, 170, 175, 255]), Rgba([90, 135, 225, 255]), Rgba([200, 95, 150, 255])];

pub struct Camera {
    center: Vec2,
    zoom: f32,
    last_pointer: Option<Vec2>,
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: Vec2::ZERO, zoom: 1.0, last_pointer: None }
    }
}

impl Camera {
    /// Pans and zooms. The camera stays within the field, and stops zooming out once the whole field is in view.
    pub fn steer(&mut self, input: &Input, reach: f32) {
        let keys = f32::from(input.is_down(Button::ZoomIn)) - f32::from(input.is_down(Button::ZoomOut));
        let min_zoom = (0.4 * SIZE.y as f32 / reach).min(1.0);
        let factor = ZOOM_PER_NOTCH.powf(input.wheel() + keys * NOTCHES_PER_KEY_STEP);
        self.zoom = (self.zoom * factor).clamp(min_zoom, MAX_ZOOM);

        let pointer = input.pointer().filter(|_| input.is_down(Button::LeftMouse));
        let drag = self.last_pointer.zip(pointer).map_or(Vec2::ZERO, |(from, to)| from - to);
        self.last_pointer = pointer;
        self.center += (input.arrows().as_vec2() * PAN_SPEED + drag) / self.zoom;
        self.center = self.center.clamp(Vec2::splat(-reach), Vec2::splat(reach));
    }

    fn screen_pixel(&self, point: Vec2) -> IVec2 {
        ((point - self.center) * self.zoom).floor().as_ivec2() + SIZE / 2
    }

    fn world_pixel(&self, pixel: IVec2) -> IVec2 {
        (((pixel - SIZE / 2).as_vec2() + 0.5) / self.zoom + self.center).floor().as_ivec2()
    }
}

pub fn draw(canvas: &mut Canvas, camera: &Camera, drifters: &[Drifter], masks: &[Mask]) {
    // The silhouettes are no wider than this at any angle; the margin covers rounding.
    let side = (SPRITE_SIDE as f32 * camera.zoom).ceil() as i32;
    let margin = camera.zoom.ceil() as i32 + 1;
    canvas.fill(VIEW, NIGHT);
    for drifter in drifters {
        let center = camera.screen_pixel(drifter.center);
        let bounds = Rect::new(center - side / 2 - margin, IVec2::splat(side + 2 * margin));
        if !bounds.overlaps(VIEW) {
            continue;
        }
        let color = if drifter.is_lit { LIT } else { COLORS[usize::from(drifter.kind)] };
        if camera.zoom < DOT_ZOOM {
            canvas.fill(Rect::new(center, IVec2::splat((side / 2).max(1))), color);
        } else {
            let posed = drifter.posed(masks);
            canvas.fill_where(bounds, color, |pixel| posed.contains(camera.world_pixel(pixel)));
        }
    }
}

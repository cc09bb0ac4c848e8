//! The scene's geometry, and the colours of its lines.

use glam::{Vec2, vec2};
use image::Rgba;

pub const FRAME: [[f32; 2]; 4] = [[0.0, 0.0], [550.0, 0.0], [550.0, 400.0], [0.0, 400.0]];
pub const SQUARE: [[f32; 2]; 4] = [[10.0, 10.0], [180.0, 10.0], [180.0, 180.0], [10.0, 180.0]];
pub const TRIANGLE: [[f32; 2]; 3] = [[310.0, 110.0], [480.0, 110.0], [480.0, 280.0]];
/// Where the frame's top-left corner is on the canvas.
pub const ORIGIN: Vec2 = vec2(125.0, 76.0);

pub const START: Vec2 = vec2(275.0, 200.0);
pub const RADIUS: f32 = 30.0;

pub const OUTLINE: Rgba<u8> = Rgba([220, 30, 40, 255]);
pub const INK: Rgba<u8> = Rgba([36, 48, 72, 255]);

//! The hero's animation. Each frame is both what is drawn and what collides.

use std::sync::Arc;

use anyhow::Result;
use glam::{IVec2, Vec2, ivec2};
use hitmask::{Mask, Rect, Solid};
use image::{RgbaImage, imageops};

pub const FRAME_SIZE: IVec2 = ivec2(24, 32);
pub const STANDING: usize = 0;
const RUNNING: [usize; 4] = [1, 2, 3, 2];
const RISING: usize = 4;
const FALLING: usize = 5;
const STEPS_PER_FRAME: usize = 5;

pub struct Frame {
    pub picture: RgbaImage,
    pub mask: Arc<Mask>,
}

/// Cuts a row of frames apart. Each is returned facing right, and facing left.
pub fn cut_frames(encoded: &[u8]) -> Result<Vec<[Frame; 2]>> {
    let (sheet, masks) = (image::load_from_memory(encoded)?.into_rgba8(), Mask::from_encoded(encoded, Solid::Visible)?);
    let [width, height] = FRAME_SIZE.as_uvec2().to_array();
    let cut = |x: u32| {
        let picture = imageops::crop_imm(&sheet, x, 0, width, height).to_image();
        let mask = masks.cropped(Rect::new([x as i32, 0], [width, height]))?;
        let left = Frame { picture: imageops::flip_horizontal(&picture), mask: mask.flipped_x().into() };
        Ok([Frame { picture, mask: mask.into() }, left])
    };
    (0..sheet.width()).step_by(width as usize).map(cut).collect()
}

pub fn frame_index(velocity: Vec2, is_on_ground: bool, clock: u32) -> usize {
    match is_on_ground {
        _ if velocity.y < 0.0 => RISING,
        false => FALLING,
        true if velocity.x == 0.0 => STANDING,
        true => RUNNING[clock as usize / STEPS_PER_FRAME % RUNNING.len()],
    }
}

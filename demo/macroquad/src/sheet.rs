//! A sprite sheet, loaded both as a texture and as one mask for each frame.

use std::sync::Arc;

use hitmask::{Error, Grid, Mask, Solid};
use macroquad::prelude::*;

/// A frame's width and height. One is even and one is odd, since their rounding ties fall differently.
pub const CELL: [u32; 2] = [20, 15];
/// A clear column keeps a frame's edge from sampling its neighbour.
const GAP: u32 = 1;

/// Two frames of a ship, a rock and a moon.
pub struct Sheet {
    pub texture: Texture2D,
    pub masks: Vec<Arc<Mask>>,
}

impl Sheet {
    /// Needs an open window.
    pub fn load() -> Result<Self, Error> {
        let rows: Vec<&str> = include_str!("sheet.txt").lines().collect();
        let image = Image {
            width: rows[0].len() as u16,
            height: rows.len() as u16,
            bytes: rows.concat().chars().flat_map(color).collect(),
        };
        let texture = Texture2D::from_image(&image);
        texture.set_filter(FilterMode::Nearest);
        let whole = Mask::from_rgba(image.width.into(), image.height.into(), &image.bytes, Solid::Visible)?;
        let frames = whole.frames(Grid::new(CELL).with_spacing([GAP, 0]))?;
        Ok(Self { texture, masks: frames.into_iter().map(Arc::new).collect() })
    }

    /// Where a frame is in the texture.
    pub fn source(frame: usize) -> Rect {
        Rect::new((frame as u32 * (CELL[0] + GAP)) as f32, 0.0, CELL[0] as f32, CELL[1] as f32)
    }
}

fn color(letter: char) -> [u8; 4] {
    match letter {
        'w' => [225, 230, 240, 255],
        's' => [140, 140, 160, 255],
        'd' => [90, 90, 115, 255],
        'r' => [225, 80, 80, 255],
        'b' => [80, 180, 245, 255],
        'y' => [255, 205, 70, 255],
        _ => [0; 4],
    }
}

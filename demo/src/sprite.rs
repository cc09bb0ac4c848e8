//! A picture together with its mask.

use std::path::Path;

use anyhow::Result;
use glam::{IVec2, UVec2};
use hitmask::{Mask, Solid};
use image::{DynamicImage, RgbaImage};

use crate::rect::Rect;

pub struct Sprite {
    pub picture: RgbaImage,
    pub mask: Mask,
}

impl Sprite {
    pub fn open(path: &Path) -> Result<Self> {
        // Load the mask first, because its errors name the cause, the limit and the path.
        let mask = Mask::open(path, Solid::Visible)?;
        Ok(Self::new(demo_files::open_picture(path)?, mask))
    }

    pub fn from_encoded(bytes: &[u8]) -> Result<Self> {
        let mask = Mask::from_encoded(bytes, Solid::Visible)?;
        Ok(Self::new(image::load_from_memory(bytes)?, mask))
    }

    fn new(picture: DynamicImage, mask: Mask) -> Self {
        let is_deep = picture.color().bytes_per_pixel() > picture.color().channel_count();
        let mut picture = picture.into_rgba8();
        if is_deep {
            // A faint 16-bit alpha rounds to 0, which the per-pixel loop would mistake for transparent.
            for (x, y, pixel) in picture.enumerate_pixels_mut() {
                pixel[3] = pixel[3].max(mask.get([x as i32, y as i32]).into());
            }
        }
        Self { picture, mask }
    }

    /// Why this art makes a poor game, and how to fix it.
    pub fn warning(&self) -> Option<&'static str> {
        match self.mask.count() {
            0 => Some("has no solid pixel, so nothing hits it. Export it again with a visible layer"),
            count if count == self.picture.pixels().len() as u64 => {
                Some("has no clear pixel, so its whole box hits. Export it as a PNG with a transparent background")
            }
            _ => None,
        }
    }

    pub fn size(&self) -> IVec2 {
        UVec2::from(self.picture.dimensions()).as_ivec2()
    }

    /// The picture's rectangle when its top-left corner is at `position`.
    pub fn bounds(&self, position: IVec2) -> Rect {
        Rect::new(position, self.size())
    }
}

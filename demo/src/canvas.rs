//! The picture that scenes draw on.

use std::path::Path;

use anyhow::Result;
use glam::{IVec2, ivec2};
use image::{Pixel, RgbImage, Rgba, RgbaImage, buffer::ConvertBuffer, imageops};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::PixmapMut;

use crate::rect::Rect;

/// The width and height of the canvas and the window.
pub const SIZE: IVec2 = ivec2(800, 600);
pub(crate) const VIEW: Rect = Rect::new(IVec2::ZERO, SIZE);

const FONT_WEIGHT: FontWeight = FontWeight::Regular;
const FONT_SIZE: RasterHeight = RasterHeight::Size16;
const GLYPH_WIDTH: i32 = get_raster_width(FONT_WEIGHT, FONT_SIZE) as i32;
pub(crate) const LINE_HEIGHT: i32 = FONT_SIZE.val() as i32;

pub(crate) fn text_width(text: &str) -> i32 {
    text.chars().count() as i32 * GLYPH_WIDTH
}

/// An opaque picture of [`SIZE`]. Whatever is drawn outside it is clipped.
pub struct Canvas {
    image: RgbaImage,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { image: RgbaImage::from_pixel(SIZE.x as u32, SIZE.y as u32, Rgba([0, 0, 0, 255])) }
    }
}

impl Canvas {
    pub fn image(&self) -> &RgbaImage {
        &self.image
    }

    pub fn to_rgb(&self) -> RgbImage {
        self.image.convert()
    }

    pub fn save_png(&self, path: &Path) -> Result<()> {
        demo_files::save_png(&self.to_rgb(), path)
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.image.copy_from_slice(&other.image);
    }

    /// The same pixels, for vector drawing. Being opaque, they are already premultiplied.
    pub(crate) fn pixmap(&mut self) -> PixmapMut<'_> {
        PixmapMut::from_bytes(&mut self.image, SIZE.x as u32, SIZE.y as u32).expect("the image has the canvas's size")
    }

    pub(crate) fn overlay(&mut self, picture: &RgbaImage, corner: IVec2) {
        imageops::overlay(&mut self.image, picture, corner.x.into(), corner.y.into());
    }

    pub(crate) fn fill(&mut self, area: Rect, color: Rgba<u8>) {
        self.fill_where(area, color, |_| true);
    }

    /// Blends `color` into those pixels of `area` that `is_inside` accepts.
    pub(crate) fn fill_where(&mut self, area: Rect, color: Rgba<u8>, is_inside: impl Fn(IVec2) -> bool) {
        self.paint(area, |pixel| is_inside(pixel).then_some(color));
    }

    /// Blends into each pixel of `area` the colour that `color_at` gives it, if any.
    pub(crate) fn paint(&mut self, area: Rect, color_at: impl Fn(IVec2) -> Option<Rgba<u8>>) {
        for (pixel, color) in area.intersection(VIEW).pixels().filter_map(|pixel| Some((pixel, color_at(pixel)?))) {
            self.image.get_pixel_mut(pixel.x as u32, pixel.y as u32).blend(&color);
        }
    }

    /// Draws the outermost pixels of `area`.
    pub(crate) fn outline(&mut self, area: Rect, color: Rgba<u8>) {
        let size = area.max - area.min;
        for side in [size.with_x(1), size.with_y(1)] {
            self.fill(Rect::new(area.min, side), color);
            self.fill(Rect::new(area.max - side, side), color);
        }
    }

    /// Writes one line of ASCII.
    pub(crate) fn text(&mut self, text: &str, corner: IVec2, color: Rgba<u8>) {
        let [red, green, blue, _] = color.0;
        let glyphs = text.chars().filter_map(|letter| get_raster(letter, FONT_WEIGHT, FONT_SIZE));
        for (column, glyph) in (0..).zip(glyphs) {
            let picture = RgbaImage::from_fn(glyph.width() as u32, glyph.height() as u32, |x, y| {
                Rgba([red, green, blue, glyph.pixels()[y as usize * glyph.width() + x as usize]])
            });
            self.overlay(&picture, corner + ivec2(column * GLYPH_WIDTH, 0));
        }
    }
}

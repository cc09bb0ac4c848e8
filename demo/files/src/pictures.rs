//! Image files.

use std::{io::Cursor, path::Path};

use anyhow::{Context, Result};
use image::{DynamicImage, ImageFormat, ImageReader, RgbImage, RgbaImage};

pub fn open_picture(path: &Path) -> Result<DynamicImage> {
    let decode = || ImageReader::open(path)?.with_guessed_format()?.decode();
    decode().with_context(|| format!("cannot read {}", path.display()))
}

pub fn decode_picture(bytes: &[u8]) -> Result<RgbaImage> {
    // TGA is the one format that has no signature.
    let reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga);
    Ok(reader.with_guessed_format()?.decode()?.into_rgba8())
}

pub fn save_png(picture: &RgbImage, path: &Path) -> Result<()> {
    picture.save_with_format(path, ImageFormat::Png).with_context(|| format!("cannot write {}", path.display()))
}

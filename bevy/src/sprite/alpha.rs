//! Reads an image's alpha.

use bevy_asset::RenderAssetUsages;
use bevy_color::Alpha;
use bevy_image::Image;
use bevy_math::URect;
use hitmask::{Mask, Pixels, Rect, Solid};
use wgpu_types::TextureFormat;

/// The least alpha that is not clear.
pub(super) const VISIBLE: f32 = f32::MIN_POSITIVE;

/// Why an image gives no mask.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// Its pixels are not kept in memory.
    #[error(
        "its pixels are only on the GPU; give the image data, and RenderAssetUsages::MAIN_WORLD in its asset_usage \
         or its loader's settings"
    )]
    OnlyOnGpu,
    /// It has a format, named here, whose pixels Bevy cannot read.
    #[error("its format, {0}, is compressed or cannot be read; use a PNG, or give the entity a Collider")]
    Format(String),
    /// It has fewer bytes than its size and format need.
    #[error("its data has {actual} bytes, but its size and format need {expected}")]
    #[allow(missing_docs)]
    #[non_exhaustive]
    ShortData { expected: u64, actual: usize },
    /// hitmask refused it, as when it is past the limits.
    #[error(transparent)]
    Mask(#[from] hitmask::Error),
}

/// The visible pixels of an image, for [`Collider::mask`](crate::Collider::mask) or the tiles of a
/// [`TileMap`](hitmask::TileMap).
///
/// # Errors
/// If its pixels cannot be read, or it is larger than a [`Mask`].
pub fn image_mask(image: &Image) -> Result<Mask, ImageError> {
    read(image, URect::from_corners(Default::default(), image.size()), VISIBLE)
}

/// The pixels of `rect`, which is inside the image, whose alpha is at least `cutoff`.
pub(super) fn read(image: &Image, rect: URect, cutoff: f32) -> Result<Mask, ImageError> {
    let (format, [width, height]) = (image.texture_descriptor.format, rect.size().to_array());
    if cutoff <= 0.0 {
        let mut mask = Mask::new(width, height)?;
        mask.fill();
        return Ok(mask);
    }
    // Without MAIN_WORLD the data is there for a frame, and collision must not depend on that race.
    let is_kept = image.asset_usage.contains(RenderAssetUsages::MAIN_WORLD);
    let bytes = image.data.as_deref().filter(|_| is_kept).ok_or(ImageError::OnlyOnGpu)?;
    if matches!(format.remove_srgb_suffix(), TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm) {
        let Some(least) = (1..=u8::MAX).find(|&alpha| f32::from(alpha) / 255.0 >= cutoff) else {
            return Ok(Mask::new(width, height)?);
        };
        // With a stride, mip levels may follow.
        let pixels = Pixels::rgba(image.width(), image.height(), bytes).with_stride(4 * image.width() as usize);
        let pixels = pixels.with_rect(Rect::new(rect.min.as_ivec2(), rect.size()));
        return Ok(Mask::from_pixels(pixels, Solid::AlphaAbove(least - 1))?);
    }
    // Bevy panics on a format with no size, and on data that is short.
    let unreadable = || ImageError::Format(format!("{format:?}"));
    let size = format.block_copy_size(None).filter(|_| !format.is_compressed()).ok_or_else(unreadable)?;
    let (expected, actual) = (u64::from(size).saturating_mul(image.size().as_u64vec2().element_product()), bytes.len());
    if (actual as u64) < expected {
        return Err(ImageError::ShortData { expected, actual });
    }
    image.get_color_at(0, 0).map_err(|_| unreadable())?;
    Ok(Mask::from_fn(width, height, |[x, y]| {
        image.get_color_at(rect.min.x + x as u32, rect.min.y + y as u32).is_ok_and(|color| color.alpha() >= cutoff)
    })?)
}

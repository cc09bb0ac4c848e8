//! Reads an image's alpha.

use bevy_asset::RenderAssetUsages;
use bevy_color::Alpha;
use bevy_image::Image;
use bevy_math::URect;
use hitmask::{Mask, Pixels, Rect, Solid};
use wgpu_types::{Extent3d, TextureDataOrder, TextureDimension, TextureFormat};

/// The smallest alpha that is not fully transparent.
pub(super) const VISIBLE: f32 = f32::MIN_POSITIVE;

/// The reason why an image could not be turned into a mask.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The image's pixels are not kept in main memory.
    #[error(
        "its pixels are only on the GPU; give the image data, and RenderAssetUsages::MAIN_WORLD in its asset_usage \
         or its loader's settings"
    )]
    OnlyOnGpu,
    /// Bevy cannot read pixels in the image's format. The string is the name of the format.
    #[error("its format, {0}, is compressed or cannot be read; use a PNG, or give the entity a Collider")]
    Format(String),
    /// The image has fewer bytes than its size and format need.
    #[error("its data has {actual} bytes, but its size and format need {expected}")]
    #[allow(missing_docs)]
    #[non_exhaustive]
    ShortData { expected: u64, actual: usize },
    /// hitmask could not build the mask, for example because the image is too large.
    #[error(transparent)]
    Mask(#[from] hitmask::Error),
}

/// Builds a mask from the pixels of an image that are not fully transparent. Use it for
/// [`Collider::mask`](crate::Collider::mask), or for the tiles of a [`TileMap`](hitmask::TileMap).
///
/// The layers of an array texture, such as the tile set of a `TilemapChunk`, are stacked from top to bottom.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn collider_of(image: &Image) -> Result<Collider, bevy_hitmask::ImageError> {
///     Ok(Collider::mask(bevy_hitmask::image_mask(image)?))
/// }
/// ```
///
/// # Errors
/// Fails if the image's pixels cannot be read, or if it is larger than a [`Mask`] can be.
pub fn image_mask(image: &Image) -> Result<Mask, ImageError> {
    let (whole, layers) =
        (URect::from_corners(Default::default(), image.size()), image.texture_descriptor.size.depth_or_array_layers);
    let first = read(image, whole, VISIBLE)?;
    let (Some(bytes), 2..) = (&image.data, layers) else { return Ok(first) };
    let mut stack = Mask::new(image.width(), image.height().saturating_mul(layers))?;
    let texel = image.texture_descriptor.format.block_copy_size(None).unwrap_or_default() as usize;
    let length = texel * image.width() as usize * image.height() as usize;
    if bytes.len() < length * layers as usize {
        return Err(ImageError::ShortData { expected: length as u64 * u64::from(layers), actual: bytes.len() });
    }
    // Each layer may be followed by its mip levels.
    let has_mips_between =
        image.texture_descriptor.mip_level_count > 1 && image.data_order == TextureDataOrder::LayerMajor;
    let stride = if has_mips_between { bytes.len() / layers as usize } else { length };
    let size = Extent3d { depth_or_array_layers: 1, ..image.texture_descriptor.size };
    for number in 0..layers {
        let pixels = bytes[number as usize * stride..][..length].to_vec();
        let layer = Image::new(size, TextureDimension::D2, pixels, image.texture_descriptor.format, image.asset_usage);
        stack.draw(read(&layer, whole, VISIBLE)?.at([0, (number * image.height()) as i32]));
    }
    Ok(stack)
}

/// Builds a mask from the pixels in `rect` whose alpha is at least `cutoff`. `rect` must lie inside the image.
pub(super) fn read(image: &Image, rect: URect, cutoff: f32) -> Result<Mask, ImageError> {
    let (format, [width, height]) = (image.texture_descriptor.format, rect.size().to_array());
    if cutoff <= 0.0 {
        let mut mask = Mask::new(width, height)?;
        mask.fill();
        return Ok(mask);
    }
    // Without MAIN_WORLD, the data lasts only until the renderer takes it. Collision must not depend on that timing.
    let is_kept = image.asset_usage.contains(RenderAssetUsages::MAIN_WORLD);
    let bytes = image.data.as_deref().filter(|_| is_kept).ok_or(ImageError::OnlyOnGpu)?;
    if matches!(format.remove_srgb_suffix(), TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm) {
        let Some(least) = (1..=u8::MAX).find(|&alpha| f32::from(alpha) / 255.0 >= cutoff) else {
            return Ok(Mask::new(width, height)?);
        };
        // An explicit stride allows extra bytes after the pixels, such as mip levels.
        let pixels = Pixels::rgba(image.width(), image.height(), bytes).with_stride(4 * image.width() as usize);
        let pixels = pixels.with_rect(Rect::new(rect.min.as_ivec2(), rect.size()));
        return Ok(Mask::from_pixels(pixels, Solid::AlphaAbove(least - 1))?);
    }
    // Check the format and the length first: Bevy panics if the format has no pixel size, or the data is too short.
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

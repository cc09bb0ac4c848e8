//! Masks from image files.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Mask, Solid, check_size};
use crate::Error;

const MAX_DECODED_PIXELS: u64 = 1 << 28;

impl Mask {
    /// A mask from a PNG, GIF, BMP, TGA, WebP, QOI or JPEG file, whatever its extension says.
    /// An animation gives its first frame. The image may have at least 2²⁸ pixels.
    ///
    /// # Errors
    /// [`Error::File`], if the file is missing, cut short, corrupt, too large or no image.
    pub fn open(path: impl AsRef<Path>, solid: Solid) -> Result<Self, Error> {
        let path = path.as_ref();
        let mask = File::open(path).map_err(unreadable).and_then(|file| decode(BufReader::new(file), solid));
        mask.map_err(|cause| Error::File { path: path.into(), cause: cause.into() })
    }

    /// A mask from the bytes of a file that [`Mask::open`] reads, such as `include_bytes!` gives.
    ///
    /// # Errors
    /// If the image is cut short, corrupt, too large or no image.
    pub fn from_encoded(bytes: &[u8], solid: Solid) -> Result<Self, Error> {
        decode(Cursor::new(bytes), solid)
    }
}

fn decode(mut source: impl BufRead + Seek, solid: Solid) -> Result<Mask, Error> {
    // TGA alone has no signature, so it is what remains when the guess finds none.
    let mut reader =
        ImageReader::with_format(&mut source, ImageFormat::Tga).with_guessed_format().map_err(unreadable)?;
    let format = reader.format();
    let broken = |cause: &dyn Display| match format {
        Some(format) if format != ImageFormat::Tga && format.reading_enabled() => {
            unreadable(format_args!("the image is corrupt or cut short ({cause})"))
        }
        _ => unreadable(format_args!("not a whole PNG, GIF, BMP, TGA, WebP, QOI or JPEG image ({cause})")),
    };
    let mut limits = Limits::no_limits();
    // The largest image at 16 bits a channel, and the decoder's own buffers.
    limits.max_alloc = Some(MAX_DECODED_PIXELS * 9);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(|cause| broken(&cause))?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into(), MAX_DECODED_PIXELS)?;
    let image = DynamicImage::from_decoder(decoder).map_err(|cause| broken(&cause))?;
    if format == Some(ImageFormat::Jpeg) {
        // `image` paints over the missing part of a JPEG, and has no switch for its decoder's strict mode.
        let strict = DecoderOptions::default().set_strict_mode(true).set_max_width(1 << 16).set_max_height(1 << 16);
        source.rewind().map_err(unreadable)?;
        JpegDecoder::new_with_options(source, strict).decode().map_err(|cause| broken(&cause))?;
    }
    Mask::from_rgba(width, height, &into_rgba(image), solid)
}

/// Rounds deep alpha up, so that it passes a threshold exactly when the true fraction does.
fn into_rgba(image: DynamicImage) -> RgbaImage {
    let deep_alpha = matches!(image, DynamicImage::ImageLumaA16(_) | DynamicImage::ImageRgba16(_));
    if !deep_alpha {
        return image.into_rgba8();
    }
    let mut deep = image.into_rgba16();
    deep.pixels_mut().for_each(|pixel| pixel[3] = pixel[3].next_multiple_of(257));
    DynamicImage::from(deep).into_rgba8()
}

fn unreadable(reason: impl Display) -> Error {
    // Some decoders end their messages with a line break.
    Error::Unreadable { reason: reason.to_string().replace('\n', "") }
}

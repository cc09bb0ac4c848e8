//! Masks from image files.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Mask, Solid, check_size};
use crate::{Error, ErrorKind};

const MAX_DECODED_PIXELS: u64 = 1 << 28;

const JPEG_END: [u8; 2] = [0xFF, 0xD9];

/// Used to detect truncated files. Each 8×8 block of a JPEG takes at least one bit, and the channels together have at
/// least one sample for every two pixels.
const MAX_JPEG_PIXELS_PER_BYTE: usize = 8 * 64 * 2;

/// The decoders are generic over their input, so passing this as a trait object compiles them only once.
pub(crate) trait Source: BufRead + Seek {}

impl<T: BufRead + Seek> Source for T {}

impl Mask {
    /// Loads a mask from a PNG, GIF, BMP, TGA, WebP, QOI or JPEG file. The format is detected from the contents, not
    /// the extension. For an animation, the first frame is used.
    ///
    /// The image can have up to 2²⁸ pixels. A later version may raise this limit.
    ///
    /// # Errors
    /// [`Error::File`], if the file is missing, truncated, corrupt, too large or not a supported image.
    #[doc(alias("sprite_add"))]
    pub fn open(path: impl AsRef<Path>, solid: Solid) -> Result<Self, Error> {
        Self::open_path(path.as_ref(), solid)
    }

    fn open_path(path: &Path, solid: Solid) -> Result<Self, Error> {
        let mask = File::open(path).map_err(io_error).and_then(|file| decode(&mut BufReader::new(file), solid));
        mask.map_err(|cause| Error::File { path: path.into(), cause: cause.into() })
    }

    /// Like [`Mask::open`], but reads the file's bytes from memory, for example from `include_bytes!`.
    ///
    /// # Errors
    /// If the data is truncated, corrupt, too large or not a supported image.
    pub fn from_encoded(bytes: &[u8], solid: Solid) -> Result<Self, Error> {
        decode(&mut Cursor::new(bytes), solid)
    }
}

fn decode(source: &mut dyn Source, solid: Solid) -> Result<Mask, Error> {
    let image = decode_rgba(source)?;
    Mask::from_rgba(image.width(), image.height(), &image, solid)
}

pub(crate) fn decode_rgba(source: &mut dyn Source) -> Result<RgbaImage, Error> {
    // TGA is the only format with no signature, so assume it when no other format is recognised.
    let reader = ImageReader::with_format(&mut *source, ImageFormat::Tga).with_guessed_format().map_err(io_error)?;
    Ok(into_rgba(match reader.format() {
        Some(ImageFormat::Jpeg) => decode_jpeg(source),
        format => decode_as(format.unwrap_or(ImageFormat::Tga), source),
    }?))
}

fn decode_as(format: ImageFormat, source: &mut dyn Source) -> Result<DynamicImage, Error> {
    let refused = |cause| match cause {
        ImageError::Limits(_) => {
            Error::Unreadable { reason: format!("the image is too large ({cause})"), kind: ErrorKind::TooLarge }
        }
        _ if format != ImageFormat::Tga && format.reading_enabled() => undecodable(cause),
        _ => unreadable(format_args!("not a whole PNG, GIF, BMP, TGA, WebP, QOI or JPEG image ({cause})")),
    };
    let mut limits = Limits::no_limits();
    // Enough for the largest image at 16 bits per channel, plus the decoder's own buffers.
    limits.max_alloc = Some(MAX_DECODED_PIXELS * 9);
    let mut reader = ImageReader::with_format(source, format);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(refused)?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into(), MAX_DECODED_PIXELS)?;
    DynamicImage::from_decoder(decoder).map_err(refused)
}

/// Calls `image`'s JPEG decoder directly, because `image` silently fills in the missing part of a truncated file.
fn decode_jpeg(source: &mut dyn Source) -> Result<DynamicImage, Error> {
    let lenient = DecoderOptions::default().set_strict_mode(false).set_max_width(1 << 16).set_max_height(1 << 16);
    let mut bytes = Vec::new();
    let length = source.read_to_end(&mut bytes).map_err(io_error)?;
    // Some writers leave out the end marker.
    bytes.extend(JPEG_END);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes.as_slice()), lenient);
    decoder.decode_headers().map_err(undecodable)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width as u64, height as u64, MAX_DECODED_PIXELS)?;
    let too_short =
        || unreadable(format_args!("the image is cut short: {length} bytes do not hold {width}x{height} pixels"));
    if height == 0 || width * height / MAX_JPEG_PIXELS_PER_BYTE > length {
        return Err(too_short());
    }
    // Flaws in the headers are harmless, but flaws in the scan data lose pixels, so be strict from here on.
    decoder.set_options(decoder.options().set_strict_mode(true));
    let pixels = decoder.decode().map_err(undecodable)?;
    // A progressive JPEG looks complete after any scan. Only its own end marker shows that no scan is missing.
    let took_ours = decoder.inner_reader().eof().unwrap_or(true);
    if took_ours && decoder.info().is_some_and(|info| info.sof.is_progressive()) {
        return Err(too_short());
    }
    RgbImage::from_raw(width as u32, height as u32, pixels).map(DynamicImage::from).ok_or_else(too_short)
}

/// Converts to 8 bits per channel. 16-bit alpha is rounded up, so that it exceeds a threshold exactly when the original
/// value does.
fn into_rgba(image: DynamicImage) -> RgbaImage {
    let deep_alpha = matches!(image, DynamicImage::ImageLumaA16(_) | DynamicImage::ImageRgba16(_));
    if !deep_alpha {
        return image.into_rgba8();
    }
    let mut deep = image.into_rgba16();
    deep.pixels_mut().for_each(|pixel| pixel[3] = pixel[3].next_multiple_of(257));
    DynamicImage::from(deep).into_rgba8()
}

fn undecodable(cause: impl Display) -> Error {
    unreadable(format_args!("the image cannot be decoded ({cause})"))
}

pub(crate) fn unreadable(reason: impl Display) -> Error {
    // Some decoders end their messages with a line break.
    Error::Unreadable { reason: reason.to_string().replace('\n', ""), kind: ErrorKind::Malformed }
}

pub(crate) fn io_error(cause: io::Error) -> Error {
    let kind = if cause.kind() == io::ErrorKind::NotFound { ErrorKind::NotFound } else { ErrorKind::Io };
    Error::Unreadable { reason: cause.to_string(), kind }
}

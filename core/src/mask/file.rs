//! Masks from image files.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage};
use imagesize::ImageSize;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Mask, Solid, check_size};
use crate::Error;

const MAX_DECODED_PIXELS: u64 = 1 << 28;

const JPEG_END: [u8; 2] = [0xFF, 0xD9];

/// Each 8×8 block of a JPEG takes a bit at least, and its channels together have a sample for every two pixels.
const MAX_JPEG_PIXELS_PER_BYTE: usize = 8 * 64 * 2;

impl Mask {
    /// A mask from a PNG, GIF, BMP, TGA, WebP, QOI or JPEG file, whatever its extension says.
    /// An animation gives its first frame. The image may have at least 2²⁸ pixels.
    ///
    /// # Errors
    /// [`Error::File`], if the file is missing, cut short, corrupt, too large or no image.
    #[doc(alias("sprite_add"))]
    pub fn open(path: impl AsRef<Path>, solid: Solid) -> Result<Self, Error> {
        Self::open_path(path.as_ref(), solid)
    }

    fn open_path(path: &Path, solid: Solid) -> Result<Self, Error> {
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

fn decode(source: impl BufRead + Seek, solid: Solid) -> Result<Mask, Error> {
    let image = decode_rgba(source)?;
    Mask::from_rgba(image.width(), image.height(), &image, solid)
}

pub(crate) fn decode_rgba(mut source: impl BufRead + Seek) -> Result<RgbaImage, Error> {
    // TGA alone has no signature, so it is what remains when the guess finds none.
    let reader = ImageReader::with_format(&mut source, ImageFormat::Tga).with_guessed_format().map_err(unreadable)?;
    Ok(into_rgba(match reader.format() {
        Some(ImageFormat::Jpeg) => decode_jpeg(source),
        format => decode_as(format.unwrap_or(ImageFormat::Tga), source),
    }?))
}

fn decode_as(format: ImageFormat, mut source: impl BufRead + Seek) -> Result<DynamicImage, Error> {
    let broken = |cause| match format {
        _ if format != ImageFormat::Tga && format.reading_enabled() => corrupt(cause),
        _ => unreadable(format_args!("not a whole PNG, GIF, BMP, TGA, WebP, QOI or JPEG image ({cause})")),
    };
    let mut limits = Limits::no_limits();
    // The largest image at 16 bits a channel, and the decoder's own buffers.
    limits.max_alloc = Some(MAX_DECODED_PIXELS * 9);
    let mut reader = ImageReader::with_format(&mut source, format);
    reader.limits(limits);
    let cause = match reader.into_decoder() {
        Ok(decoder) => {
            let (width, height) = decoder.dimensions();
            check_size(width.into(), height.into(), MAX_DECODED_PIXELS)?;
            return DynamicImage::from_decoder(decoder).map_err(broken);
        }
        Err(cause) => cause,
    };
    // Decoders have size limits of their own, and report a header that is past them as corrupt. Much that starts
    // with "BM" has no size where a BMP does, so there the decoder must agree.
    let is_bmp = format == ImageFormat::Bmp;
    source.rewind().map_err(unreadable)?;
    if let Ok(ImageSize { width, height }) = imagesize::reader_size(source)
        && (!is_bmp || cause.to_string().contains("too large"))
    {
        let height = if is_bmp { (height as i32).unsigned_abs().into() } else { height as u64 };
        check_size(width as u64, height, MAX_DECODED_PIXELS)?;
    }
    Err(broken(cause))
}

/// Calls the decoder that `image` does, since `image` paints over the missing part of a JPEG.
fn decode_jpeg(mut source: impl BufRead) -> Result<DynamicImage, Error> {
    let lenient = DecoderOptions::default().set_strict_mode(false).set_max_width(1 << 16).set_max_height(1 << 16);
    let mut bytes = Vec::new();
    let length = source.read_to_end(&mut bytes).map_err(unreadable)?;
    // Some writers leave out the end marker.
    bytes.extend(JPEG_END);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&bytes), lenient);
    decoder.decode_headers().map_err(corrupt)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width as u64, height as u64, MAX_DECODED_PIXELS)?;
    let too_short = || corrupt(format_args!("{length} bytes do not hold {width}x{height} pixels"));
    if height == 0 || width * height / MAX_JPEG_PIXELS_PER_BYTE > length {
        return Err(too_short());
    }
    // Flaws in the headers lose no pixel, but those in the scans do.
    decoder.set_options(decoder.options().set_strict_mode(true));
    let pixels = decoder.decode().map_err(corrupt)?;
    // A progressive image looks whole after any scan, unless it has its own end marker.
    let took_ours = decoder.inner_reader().eof().unwrap_or(true);
    if took_ours && decoder.info().is_some_and(|info| info.sof.is_progressive()) {
        return Err(too_short());
    }
    RgbImage::from_raw(width as u32, height as u32, pixels).map(DynamicImage::from).ok_or_else(too_short)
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

fn corrupt(cause: impl Display) -> Error {
    unreadable(format_args!("the image is corrupt or cut short ({cause})"))
}

pub(crate) fn unreadable(reason: impl Display) -> Error {
    // Some decoders end their messages with a line break.
    Error::Unreadable { reason: reason.to_string().replace('\n', "") }
}

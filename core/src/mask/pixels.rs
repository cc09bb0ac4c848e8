//! Masks from pixels in memory.

use super::{MAX_PIXELS, Mask, check_inside, check_size};
use crate::bitmap::pack::{Rule, pack};
use crate::{Error, Rect};

/// The rule that decides which pixels of an image count as solid.
///
/// ```
/// use hitmask::{Mask, Solid};
///
/// let rgba = [0, 0, 0, 255, 0, 0, 0, 40]; // One opaque pixel and one faint one.
/// assert_eq!(Mask::from_rgba(2, 1, &rgba, Solid::Visible)?.count(), 2);
/// assert_eq!(Mask::from_rgba(2, 1, &rgba, Solid::AlphaAbove(127))?.count(), 1);
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solid {
    /// A pixel is solid if its alpha is not zero. In a 16-bit image, all 16 bits count.
    #[default]
    Visible,
    /// A pixel is solid if its alpha, from 0 to 255, is above this value. `AlphaAbove(127)` is pygame's default.
    AlphaAbove(u8),
    /// A pixel is solid if it is visible and is not this RGB colour. Use it for art with a colour key.
    NotColor([u8; 3]),
}

impl Solid {
    /// `order` rearranges an RGB colour into the buffer's channel order. Alpha always comes last.
    fn rule(self, order: fn([u8; 3]) -> [u8; 3]) -> Rule {
        match self {
            Self::Visible => Rule { alpha_above: 0, key: None },
            Self::AlphaAbove(alpha_above) => Rule { alpha_above, key: None },
            Self::NotColor(color) => Rule { alpha_above: 0, key: Some(order(color)) },
        }
    }
}

/// A view of an image in memory, for [`Mask::from_pixels`].
///
/// ```
/// use hitmask::{Mask, Pixels, Rect, Solid};
///
/// let buffer = [0xff00ff, 0x102030, 0xff00ff, 0x405060];
/// let right_column = Pixels::xrgb(2, 2, &buffer).with_rect(Rect::new([1, 0], [1, 2]));
/// assert_eq!(Mask::from_pixels(right_column, Solid::NotColor([255, 0, 255]))?.count(), 2);
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pixels<'a> {
    buffer: Buffer<'a>,
    width: u32,
    height: u32,
    stride: Option<usize>,
    rect: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Buffer<'a> {
    Rgba(&'a [u8]),
    Bgra(&'a [u8]),
    Alpha(&'a [u8]),
    Xrgb(&'a [u32]),
}

impl<'a> Pixels<'a> {
    /// An image with four bytes per pixel: red, green, blue and alpha.
    pub fn rgba(width: u32, height: u32, bytes: &'a [u8]) -> Self {
        Self::new(width, height, Buffer::Rgba(bytes))
    }

    /// An image with four bytes per pixel: blue, green, red and alpha.
    pub fn bgra(width: u32, height: u32, bytes: &'a [u8]) -> Self {
        Self::new(width, height, Buffer::Bgra(bytes))
    }

    /// An image with one byte of alpha per pixel. It has no colour, so [`Solid::NotColor`] acts as [`Solid::Visible`].
    pub fn alpha(width: u32, height: u32, bytes: &'a [u8]) -> Self {
        Self::new(width, height, Buffer::Alpha(bytes))
    }

    /// An image with one `0x00RRGGBB` value per pixel, as minifb uses. The top byte is ignored and every pixel is
    /// opaque, so use [`Solid::NotColor`].
    pub fn xrgb(width: u32, height: u32, pixels: &'a [u32]) -> Self {
        Self::new(width, height, Buffer::Xrgb(pixels))
    }

    /// Sets the distance from the start of one row to the start of the next, in bytes, or in `u32`s for
    /// [`Pixels::xrgb`].
    #[must_use]
    pub fn with_stride(self, stride: usize) -> Self {
        Self { stride: Some(stride), ..self }
    }

    /// Restricts the view to this rectangle of the image.
    #[must_use]
    pub fn with_rect(self, rect: Rect) -> Self {
        Self { rect, ..self }
    }

    /// The whole image's width in pixels.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The whole image's height in pixels.
    pub fn height(self) -> u32 {
        self.height
    }

    /// The stride set by [`Pixels::with_stride`], or `None` if the rows are tightly packed.
    pub fn stride(self) -> Option<usize> {
        self.stride
    }

    /// The part that is read: by default, the whole image.
    pub fn rect(self) -> Rect {
        self.rect
    }

    fn new(width: u32, height: u32, buffer: Buffer<'a>) -> Self {
        Self { buffer, width, height, stride: None, rect: Rect::new([0, 0], [width, height]) }
    }

    /// Builds the mask of the rectangle, from a buffer with `N` elements per pixel.
    fn mask<T: Copy + Default, const N: usize>(
        self,
        buffer: &[T],
        rule: Rule,
        with_alpha_last: impl Fn([T; N]) -> [u8; 4],
    ) -> Result<Mask, Error> {
        let Self { width, height, rect, .. } = self;
        let row = u64::from(width) * N as u64;
        let stride = self.stride.map_or(row, |stride| stride as u64);
        if stride < row {
            return Err(Error::StrideTooShort { stride, row });
        }
        // The last row need not have its padding.
        let expected =
            u64::from(height).checked_sub(1).map_or(0, |rows| rows.saturating_mul(stride).saturating_add(row));
        if (buffer.len() as u64) < expected || (self.stride.is_none() && buffer.len() as u64 != expected) {
            return Err(Error::BufferLength { width, height, expected, actual: buffer.len() });
        }
        let (mut mask, [left, top]) =
            (Mask::new(rect.size[0], rect.size[1])?, rect.position.map(|start| start as usize));
        // Capture by value. Otherwise the kernel reloads these variables after every word that it stores.
        let onward_from = move |row: usize| buffer[(top + row) * stride as usize + left * N..].as_chunks().0;
        pack(&mut mask.bitmap, onward_from, with_alpha_last, rule);
        Ok(mask)
    }
}

impl Mask {
    /// Creates a mask from rows of red, green, blue and alpha bytes.
    ///
    /// # Errors
    /// If the size exceeds the [limits](Mask), or `rgba` is not exactly `width × height × 4` bytes.
    #[doc(alias("from_surface"))]
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8], solid: Solid) -> Result<Self, Error> {
        Self::from_pixels(Pixels::rgba(width, height, rgba), solid)
    }

    /// Creates a mask from pixels in any layout that [`Pixels`] can describe.
    ///
    /// # Errors
    /// If the rectangle is not inside the image or exceeds the [limits](Mask), the stride is shorter than a row, or the
    /// buffer is too short. If no stride is set, the buffer's length must match the image exactly.
    pub fn from_pixels(pixels: Pixels<'_>, solid: Solid) -> Result<Self, Error> {
        check_size(pixels.rect.size[0].into(), pixels.rect.size[1].into(), MAX_PIXELS)?;
        check_inside(pixels.rect, pixels.width, pixels.height)?;
        let (red_first, blue_first) = (solid.rule(|color| color), solid.rule(|[red, green, blue]| [blue, green, red]));
        match pixels.buffer {
            Buffer::Rgba(bytes) => pixels.mask(bytes, red_first, std::convert::identity),
            Buffer::Bgra(bytes) => pixels.mask(bytes, blue_first, std::convert::identity),
            Buffer::Alpha(bytes) => {
                pixels.mask(bytes, Rule { key: None, ..red_first }, |[alpha]| (u32::from(alpha) << 24).to_le_bytes())
            }
            Buffer::Xrgb(words) => pixels.mask(words, blue_first, |[word]| (word | 0xff00_0000).to_le_bytes()),
        }
    }

    /// Renders the mask as RGBA bytes, row by row, in the colours `solid` and `clear`. Use it for debug drawing.
    #[doc(alias("to_surface"))]
    pub fn to_rgba(&self, solid: [u8; 4], clear: [u8; 4]) -> Vec<u8> {
        let width = self.width() as usize;
        let mut pixels = vec![clear; width * self.height() as usize];
        self.runs()
            .for_each(|run| pixels[run.row as usize * width..][run.left as usize..run.right as usize].fill(solid));
        pixels.into_flattened()
    }
}

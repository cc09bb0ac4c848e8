//! Masks: which pixels of an image are solid.

mod bit_rows;
mod edit;
#[cfg(feature = "image")]
pub(crate) mod file;
mod islands;
mod measure;
mod pixels;
mod regions;
mod reshape;
mod sheet;

use std::fmt;
use std::hash::{Hash, Hasher};

pub use pixels::{Pixels, Solid};
pub use regions::Region;
pub use sheet::Grid;

use crate::bitmap::Bitmap;
use crate::geom::widen;
use crate::{Error, Rect};

const MAX_SIDE: u64 = 1 << 16;
const MAX_PIXELS: u64 = 1 << 30;

/// A collision mask: one bit for each pixel of an image, which says whether the pixel is solid. Build it once, and give
/// it a position with [`Mask::at`].
///
/// A mask can be up to 65,536 pixels wide or tall, and can have up to 2³⁰ pixels in total. A later version may raise
/// these limits. A width or height of zero is valid.
///
/// ```
/// use hitmask::Mask;
///
/// let wedge = Mask::from_fn(8, 8, |[x, y]| x <= y)?;
/// assert!(wedge.at([0, 0]).overlaps(wedge.at([3, 0])));
/// assert!(!wedge.at([0, 0]).overlaps(wedge.at([4, -4]))); // The boxes overlap; the pixels do not.
/// # Ok::<(), hitmask::Error>(())
/// ```
#[doc(alias("bitmask", "mask_index", "sprite_collision_mask"))]
#[derive(Clone)]
pub struct Mask {
    pub(crate) bitmap: Bitmap,
}

impl Mask {
    /// Creates a mask with every pixel clear.
    ///
    /// # Errors
    /// If the size exceeds the [limits](Mask).
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        check_size(width.into(), height.into(), MAX_PIXELS)?;
        Ok(Self { bitmap: Bitmap::new(width, height) })
    }

    /// Creates a mask by calling `is_solid([x, y])` once for each pixel, row by row from the top left.
    ///
    /// # Errors
    /// If the size exceeds the [limits](Mask).
    #[doc(alias("from_threshold"))]
    pub fn from_fn(width: u32, height: u32, mut is_solid: impl FnMut([i32; 2]) -> bool) -> Result<Self, Error> {
        Self::from_runs(width, height, &mut |[left, y], count| {
            let (mut word, mut bit) = (0, 0);
            while bit < count {
                word |= (is_solid([left + bit, y]) as u64) << bit;
                bit += 1;
            }
            word
        })
    }

    /// `word(start, count)` returns the bits of `count` pixels, at most 64, going right from `start`.
    fn from_runs(width: u32, height: u32, word: &mut dyn FnMut([i32; 2], i32) -> u64) -> Result<Self, Error> {
        let mut mask = Self::new(width, height)?;
        mask.bitmap.rewrite(|strip, row, _| {
            let left = strip as i32 * 64;
            word([left, row as i32], 64.min(width as i32 - left))
        });
        Ok(mask)
    }

    /// The width in pixels.
    #[inline]
    #[doc(alias("get_size", "sprite_get_width"))]
    pub fn width(&self) -> u32 {
        self.bitmap.width()
    }

    /// The height in pixels.
    #[inline]
    #[doc(alias("get_size", "sprite_get_height"))]
    pub fn height(&self) -> u32 {
        self.bitmap.height()
    }

    /// Counts the solid pixels.
    pub fn count(&self) -> u64 {
        self.bitmap.words().iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Whether a pixel is solid. Pixels outside the mask are not.
    #[doc(alias("get_at"))]
    pub fn get(&self, pixel: impl Into<[i32; 2]>) -> bool {
        self.is_solid(pixel.into())
    }

    fn is_solid(&self, pixel: [i32; 2]) -> bool {
        self.bitmap.get(widen(pixel))
    }

    /// A copy that shares its pixels until either is changed.
    pub(crate) fn shared(&self) -> Self {
        Self { bitmap: self.bitmap.shared() }
    }

    pub(crate) fn check_size(width: u64, height: u64) -> Result<(), Error> {
        check_size(width, height, MAX_PIXELS)
    }

    /// Clears and resizes the mask, reusing its memory if that is large enough.
    pub(crate) fn reset(&mut self, width: u64, height: u64) -> Result<(), Error> {
        check_size(width, height, MAX_PIXELS)?;
        self.bitmap.reset(width as u32, height as u32);
        Ok(())
    }
}

/// An empty mask, with zero width and height.
impl Default for Mask {
    fn default() -> Self {
        Self { bitmap: Bitmap::new(0, 0) }
    }
}

/// Masks are equal when they have the same size and the same solid pixels.
impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        self.bitmap.frame() == other.bitmap.frame() && self.bitmap.words() == other.bitmap.words()
    }
}

impl Eq for Mask {}

/// Like equality, the hash depends only on the size and the pixels, not on the edits that produced them.
impl Hash for Mask {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.width(), self.height(), self.bitmap.words()).hash(state);
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Mask({}x{}, {} solid)", self.width(), self.height(), self.count())
    }
}

fn check_size(width: u64, height: u64, max_pixels: u64) -> Result<(), Error> {
    if width > MAX_SIDE || height > MAX_SIDE || width * height > max_pixels {
        return Err(Error::TooLarge { width, height, max_side: MAX_SIDE, max_pixels });
    }
    Ok(())
}

fn check_inside(rect: Rect, width: u32, height: u32) -> Result<(), Error> {
    let bounds = rect.pixels();
    if bounds.left < 0 || bounds.top < 0 || bounds.right > width.into() || bounds.bottom > height.into() {
        return Err(Error::OutsideImage { rect, width, height });
    }
    Ok(())
}

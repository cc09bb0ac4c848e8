//! Flipped, rotated, padded and resized copies of a mask.

use super::{MAX_PIXELS, Mask, check_inside, check_size};
use crate::bitmap::Bitmap;
use crate::geom::saturate;
use crate::{Error, Rect};

impl Mask {
    /// Returns a copy that is flipped horizontally.
    #[must_use]
    #[doc(alias("flip"))]
    pub fn flipped_x(&self) -> Self {
        let width = i64::from(self.width());
        let word = |strip: usize, row: usize| {
            self.bitmap.word_at([width - 64 * (strip as i64 + 1), row as i64]).reverse_bits()
        };
        Self { bitmap: Bitmap::from_words(self.width(), self.height(), word) }
    }

    /// Returns a copy that is flipped vertically.
    #[must_use]
    #[doc(alias("flip"))]
    pub fn flipped_y(&self) -> Self {
        let last = (self.height() as usize).saturating_sub(1);
        Self {
            bitmap: Bitmap::from_words(self.width(), self.height(), |strip, row| self.bitmap.strip(strip)[last - row]),
        }
    }

    /// Returns a copy with x and y swapped: pixel (x, y) becomes (y, x).
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self { bitmap: transposed(&self.bitmap) }
    }

    /// Returns a copy rotated 90° clockwise, as seen with y down: the top row becomes the right column.
    #[must_use]
    pub fn rotated_cw(&self) -> Self {
        self.flipped_y().transposed()
    }

    /// Returns a copy rotated 90° anticlockwise, as seen with y down: the top row becomes the left column.
    #[must_use]
    pub fn rotated_ccw(&self) -> Self {
        self.transposed().flipped_y()
    }

    /// Returns a copy padded with clear pixels to `size`, with the original's top-left corner at `offset`. Use it to
    /// restore the border that a texture atlas trimmed from a sprite.
    ///
    /// # Errors
    /// If `size` exceeds the [limits](Mask), or this mask does not fit in it at that offset.
    pub fn padded(&self, size: impl Into<[u32; 2]>, offset: impl Into<[u32; 2]>) -> Result<Self, Error> {
        self.padded_to(size.into(), offset.into())
    }

    fn padded_to(&self, [width, height]: [u32; 2], offset: [u32; 2]) -> Result<Self, Error> {
        let offset @ [left, top] = offset.map(i64::from);
        check_size(width.into(), height.into(), MAX_PIXELS)?;
        check_inside(Rect::new(saturate(offset), [self.width(), self.height()]), width, height)?;
        let mut padded = Self::new(width, height)?;
        if !self.bitmap.bounds().is_empty() {
            padded.bitmap.rewrite(|strip, row, _| self.bitmap.word_at([strip as i64 * 64 - left, row as i64 - top]));
        }
        Ok(padded)
    }

    /// Returns a copy scaled to a new size, using nearest-neighbour sampling at pixel centres.
    ///
    /// # Errors
    /// If the size exceeds the [limits](Mask).
    #[doc(alias("scale"))]
    pub fn resized(&self, width: u32, height: u32) -> Result<Self, Error> {
        check_size(width.into(), height.into(), MAX_PIXELS)?;
        // Changing the height only copies whole words, so change the width by transposing before and after.
        let with_width = |bitmap: &Bitmap| transposed(&with_height(&transposed(bitmap), width));
        // In this order, the intermediate bitmap is no larger than the larger of the original and the result.
        let bitmap = match height < self.height() {
            true => with_width(&with_height(&self.bitmap, height)),
            false => with_height(&with_width(&self.bitmap), height),
        };
        Ok(Self { bitmap })
    }
}

fn with_height(bitmap: &Bitmap, height: u32) -> Bitmap {
    Bitmap::from_words(bitmap.width(), height, |strip, row| {
        let source = (2 * row as u64 + 1) * u64::from(bitmap.height()) / (2 * u64::from(height));
        bitmap.strip(strip).get(source as usize).copied().unwrap_or(0)
    })
}

fn transposed(bitmap: &Bitmap) -> Bitmap {
    // Words are requested row by row, so each band of 64 rows is transposed when its first row is requested.
    let mut band = vec![[0; 64]; bitmap.height().div_ceil(64) as usize];
    Bitmap::from_words(bitmap.height(), bitmap.width(), |strip, row| {
        if row % 64 == 0 {
            let source = &bitmap.strip(row / 64)[strip * 64..];
            band[strip] = std::array::from_fn(|index| source.get(index).copied().unwrap_or(0));
            transpose_square(&mut band[strip]);
        }
        band[strip][row % 64]
    })
}

/// Swaps the off-diagonal quarters of the square, then of each quarter, and so on.
fn transpose_square(rows: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for upper in (0..64).filter(|row| row & side == 0) {
            let differing = (rows[upper] >> side ^ rows[upper + side]) & low_halves;
            rows[upper] ^= differing << side;
            rows[upper + side] ^= differing;
        }
    }
}

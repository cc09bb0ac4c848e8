//! New masks from old: flipped, resized, grown and shrunk.

use super::{MAX_PIXELS, Mask, check_size};
use crate::Error;
use crate::bounds::{Bounds, sum};
use crate::simd::offsets::for_each_tile;
use crate::simd::tile::tile_of;
use crate::simd::{Bitmap, low_bits};

impl Mask {
    /// Mirrored, left for right.
    #[must_use]
    pub fn flipped_x(&self) -> Self {
        let width = i64::from(self.width());
        let word = |strip: usize, row: usize| {
            self.bitmap.word_at([width - 64 * (strip as i64 + 1), row as i64]).reverse_bits()
        };
        Self { bitmap: Bitmap::from_words(self.width(), self.height(), word) }
    }

    /// Mirrored, top for bottom.
    #[must_use]
    pub fn flipped_y(&self) -> Self {
        let last = (self.height() as usize).saturating_sub(1);
        Self {
            bitmap: Bitmap::from_words(self.width(), self.height(), |strip, row| self.bitmap.strip(strip)[last - row]),
        }
    }

    /// Stretched to a new size: each pixel takes the one that its centre falls in.
    ///
    /// # Errors
    /// If the size is past the limits.
    pub fn resized(&self, width: u32, height: u32) -> Result<Self, Error> {
        check_size(width.into(), height.into(), MAX_PIXELS)?;
        // Rows are whole words, so columns are resized as the rows of the transpose.
        let with_width = |bitmap: &Bitmap| transposed(&with_height(&transposed(bitmap), width));
        // In this order, the bitmap in between is no larger than the first or the last.
        let bitmap = match height < self.height() {
            true => with_width(&with_height(&self.bitmap, height)),
            false => with_height(&with_width(&self.bitmap), height),
        };
        Ok(Self { bitmap })
    }

    /// Solid wherever a solid pixel is within `radius`, centre to centre.
    ///
    /// The result has `radius` more pixels on each side, so place it that much farther up and left.
    ///
    /// # Errors
    /// If that size is past the limits.
    pub fn grown(&self, radius: u32) -> Result<Self, Error> {
        let [width, height] = [self.width(), self.height()].map(|side| u64::from(side) + 2 * u64::from(radius));
        check_size(width, height, MAX_PIXELS)?;
        let mut grown = Bitmap::new(width as u32, height as u32);
        let offsets = grown.frame().moved([-2 * i64::from(radius); 2]);
        for_each_tile(&disc(radius), &self.bitmap, offsets, &mut |place, tile| grown.add_tile(place, tile));
        Ok(Self { bitmap: grown })
    }

    /// Solid only where every pixel within `radius` is, for a forgiving hitbox. The size stays the same.
    #[must_use]
    pub fn shrunk(&self, radius: u32) -> Self {
        let (mut shrunk, reach) = (Bitmap::new(self.width(), self.height()), i64::from(radius));
        let offsets = Bounds::new([0, 0], [self.width(), self.height()].map(|side| i64::from(side) - 2 * reach));
        if !offsets.is_empty() {
            let mut clear = self.clone();
            clear.invert();
            for_each_tile(&disc(radius), &clear.bitmap, offsets, &mut |place, blocked| {
                let fits = tile_of(offsets, place);
                shrunk.add_tile(sum(place, [reach; 2]), &std::array::from_fn(|row| fits[row] & !blocked[row]));
            });
        }
        Self { bitmap: shrunk }
    }
}

fn disc(radius: u32) -> Bitmap {
    let reach = i64::from(radius);
    Bitmap::from_words(2 * radius + 1, 2 * radius + 1, |strip, row| {
        let (half, middle) = ((reach.pow(2) - (row as i64 - reach).pow(2)).isqrt(), reach - strip as i64 * 64);
        low_bits(middle + half + 1) & !low_bits(middle - half)
    })
}

fn with_height(bitmap: &Bitmap, height: u32) -> Bitmap {
    Bitmap::from_words(bitmap.width(), height, |strip, row| {
        let source = (2 * row as u64 + 1) * u64::from(bitmap.height()) / (2 * u64::from(height));
        bitmap.strip(strip).get(source as usize).copied().unwrap_or(0)
    })
}

fn transposed(bitmap: &Bitmap) -> Bitmap {
    // Words are asked for row after row, so each band of 64 rows is turned when its first row comes.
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

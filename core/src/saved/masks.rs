//! Saves a mask as the compressed rows of the bounding box of its solid pixels.

use serde::{Deserialize, Serialize};

use super::bytes::Bytes;
use super::{Refusal, saved_as};
use crate::bitmap::Bitmap;
use crate::geom::WORLD;
use crate::simd::MAX_ROWS;
use crate::{Baked, Mask};

/// zlib's default.
const COMPRESSION_LEVEL: u32 = 6;

/// No shape has a pixel this far out, and sums of such positions are still far from wrapping.
const MAX_POSITION: u64 = 4 * WORLD as u64;

saved_as!(Mask, SavedMask);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum SavedMask {
    V1 { size: [u32; 2], solid_corner: [u32; 2], solid_size: [u32; 2], rows: Bytes },
}

impl SavedMask {
    pub fn of(mask: &Mask) -> Self {
        let solid = mask.solid_bounds().unwrap_or_default();
        let (bounds, row_bytes) = (solid.pixels(), solid.size[0].div_ceil(8) as usize);
        let mut rows = Vec::with_capacity(row_bytes * solid.size[1] as usize);
        for y in bounds.top..bounds.bottom {
            let words = (bounds.left..bounds.right).step_by(64).map(|x| mask.bitmap.word_at([x, y]));
            rows.extend(words.flat_map(u64::to_le_bytes).take(row_bytes));
        }
        Self::V1 {
            size: [mask.width(), mask.height()],
            solid_corner: solid.position.map(i32::unsigned_abs),
            solid_size: solid.size,
            rows: Bytes::compressed(&rows, COMPRESSION_LEVEL),
        }
    }

    /// The memory that it takes once loaded, as it is and transposed.
    pub fn bytes(&self) -> Result<[u64; 2], Refusal> {
        let Self::V1 { size, .. } = self;
        let [width, height] = size.map(u64::from);
        Mask::check_size(width, height)?;
        Ok([mask_bytes(width, height), mask_bytes(height, width)])
    }

    pub fn load(self) -> Result<Mask, Refusal> {
        let Self::V1 { size, solid_corner, solid_size, rows } = self;
        Mask::check_size(size[0].into(), size[1].into())?;
        if (0..2).any(|axis| u64::from(solid_corner[axis]) + u64::from(solid_size[axis]) > size[axis].into()) {
            return Err(format!("a box of {solid_size:?} at {solid_corner:?} does not fit in {size:?}").into());
        }
        Ok(unpacked(solid_size, &rows)?.padded(size, solid_corner)?)
    }
}

/// A [`Bitmap`] has a padded strip of words for every 64 columns, and two bytes of hull for each column.
pub(super) fn mask_bytes(width: u64, height: u64) -> u64 {
    let padding = MAX_ROWS as u64;
    size_of::<Mask>() as u64 + 8 * (padding + width.div_ceil(64).max(1) * (height + padding + 1)) + 2 * width
}

/// The caller has checked the size against the mask limits.
fn unpacked([width, height]: [u32; 2], compressed: &Bytes) -> Result<Mask, Refusal> {
    let row_bytes = width.div_ceil(8) as usize;
    let rows = compressed.inflated(row_bytes * height as usize, "rows")?;
    if width % 8 != 0 && rows.chunks(row_bytes).any(|row| row[row_bytes - 1] >> (width % 8) != 0) {
        return Err(format!("a row has solid pixels past its width of {width}").into());
    }
    let word = |strip: usize, row: usize| {
        let bytes = rows[row * row_bytes..][..row_bytes][strip * 8..].iter().take(8);
        bytes.rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
    };
    Ok(Mask { bitmap: Bitmap::from_words(width, height, word) })
}

saved_as!(Baked, SavedBaked);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum SavedBaked {
    V1 { position: [i64; 2], mask: SavedMask },
}

impl SavedBaked {
    fn of(baked: &Baked) -> Self {
        Self::V1 { position: baked.position, mask: SavedMask::of(&baked.mask) }
    }

    fn load(self) -> Result<Baked, Refusal> {
        let Self::V1 { position, mask } = self;
        if position.iter().any(|value| value.unsigned_abs() > MAX_POSITION) {
            return Err(format!("its position is {position:?}, and the limit is ±{MAX_POSITION}").into());
        }
        let mask = mask.load()?;
        if mask.solid_bounds().unwrap_or_default().size != [mask.width(), mask.height()] {
            return Err("its mask has a clear border".into());
        }
        Ok(Baked { mask, position })
    }
}

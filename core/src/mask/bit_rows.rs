//! Masks to and from bitvec.

use bitvec::field::BitField;
use bitvec::slice::BitSlice;
use bitvec::vec::BitVec;

use super::{MAX_PIXELS, Mask, check_size};
use crate::Error;
use crate::bitmap::Bitmap;

impl Mask {
    /// Creates a mask from rows of bits, listed top to bottom. A set bit is a solid pixel.
    ///
    /// # Errors
    /// If the rows differ in length, or the size exceeds the [limits](Mask).
    pub fn from_bit_rows(rows: &[impl AsRef<BitSlice>]) -> Result<Self, Error> {
        Self::from_bit_slices(&rows.iter().map(AsRef::as_ref).collect::<Vec<_>>())
    }

    fn from_bit_slices(rows: &[&BitSlice]) -> Result<Self, Error> {
        let width = rows.first().map_or(0, |row| row.len());
        check_size(width as u64, rows.len() as u64, MAX_PIXELS)?;
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            return Err(Error::RaggedRows { row, length: rows[row].len(), width });
        }
        let word = |strip: usize, row: usize| rows[row][strip * 64..width.min(strip * 64 + 64)].load_le();
        Ok(Self { bitmap: Bitmap::from_words(width as u32, rows.len() as u32, word) })
    }

    /// Returns a copy of each row, top to bottom. A set bit is a solid pixel.
    pub fn bit_rows(&self) -> impl Iterator<Item = BitVec> {
        (0..self.height() as usize).map(|row| {
            let mut bits: BitVec = BitVec::repeat(false, self.width() as usize);
            bits.chunks_mut(64).enumerate().for_each(|(strip, word)| word.store_le(self.bitmap.strip(strip)[row]));
            bits
        })
    }
}

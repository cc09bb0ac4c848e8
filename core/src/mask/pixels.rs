//! Masks from pixels in memory.

use super::{MAX_PIXELS, Mask, check_size};
use crate::Error;
use crate::simd::pack::{Rule, pack};

/// Which pixels of an image count as solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solid {
    /// Alpha is not zero, at the image's own bit depth.
    #[default]
    Visible,
    /// Alpha is above this, out of 255. `AlphaAbove(127)` is pygame's default.
    AlphaAbove(u8),
    /// Visible, and not this red, green and blue: for art with a colour key.
    NotColor([u8; 3]),
}

impl Solid {
    fn rule(self) -> Rule {
        let (alpha, key) = match self {
            Self::Visible => (0, None),
            Self::AlphaAbove(alpha) => (alpha, None),
            Self::NotColor(color) => (0, Some(color)),
        };
        Rule {
            alpha_bits: u32::from_ne_bytes([0, 0, 0, 255]),
            alpha_above: u32::from_ne_bytes([0, 0, 0, alpha]),
            key: key.map(|[red, green, blue]| u32::from_ne_bytes([red, green, blue, 0])),
        }
    }
}

impl Mask {
    /// A mask from rows of red, green, blue and alpha bytes.
    ///
    /// # Errors
    /// If the size is past the limits, or `rgba` is not exactly `width × height × 4` bytes.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8], solid: Solid) -> Result<Self, Error> {
        check_size(width.into(), height.into(), MAX_PIXELS)?;
        let expected = u64::from(width) * u64::from(height) * 4;
        if rgba.len() as u64 != expected {
            return Err(Error::BufferLength { width, height, expected, actual: rgba.len() });
        }
        let mut mask = Self::new(width, height)?;
        pack(&mut mask.bitmap, rgba.as_chunks().0, width as usize, solid.rule());
        Ok(mask)
    }
}

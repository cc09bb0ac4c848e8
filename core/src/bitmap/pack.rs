//! Packing pixels into bits.

use super::Bitmap;
use crate::simd::{Ints, Kernel, MAX_LANES, Simd, dispatch};

/// Decides which pixels are solid. A pixel is three bytes of colour followed by alpha.
#[derive(Clone, Copy)]
pub(crate) struct Rule {
    pub alpha_above: u8,
    /// A colour that is never solid.
    pub key: Option<[u8; 3]>,
}

/// Fills `bitmap` from an image. `onward_from(row)` returns the pixels from the start of that row onward, and `bytes`
/// converts a pixel to colour and alpha.
pub(crate) fn pack<'a, T: Copy + Default + 'a, const N: usize>(
    bitmap: &mut Bitmap,
    onward_from: impl Fn(usize) -> &'a [[T; N]],
    bytes: impl Fn([T; N]) -> [u8; 4],
    rule: Rule,
) {
    dispatch(Pack { bitmap, onward_from, bytes, rule });
}

struct Pack<'a, R, B> {
    bitmap: &'a mut Bitmap,
    onward_from: R,
    bytes: B,
    rule: Rule,
}

impl<'a, T: Copy + Default + 'a, const N: usize, R, B> Kernel for Pack<'_, R, B>
where
    R: Fn(usize) -> &'a [[T; N]],
    B: Fn([T; N]) -> [u8; 4],
{
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { bitmap, onward_from, bytes, rule } = self;
        bitmap.rewrite(
            #[inline(always)]
            |strip, row, _| {
                // A row's last word runs on into the next row; the bitmap clears those bits.
                let rest = &onward_from(row)[strip * 64..];
                match rest.first_chunk() {
                    Some(word) => pack_word::<S::Ints, _>(word, &bytes, rule),
                    None => {
                        let mut word = [[T::default(); N]; 64];
                        word[..rest.len()].copy_from_slice(rest);
                        pack_word::<S::Ints, _>(&word, &bytes, rule)
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn pack_word<I: Ints, P: Copy>(pixels: &[P; 64], bytes: impl Fn(P) -> [u8; 4], rule: Rule) -> u64 {
    let (alpha_bits, alpha_above) = (0xff << 24, u32::from(rule.alpha_above) << 24);
    let (mut visible, mut keyed) = (0, 0);
    for first in (0..64).step_by(I::LANES) {
        let mut values = [0; MAX_LANES];
        for lane in 0..I::LANES {
            values[lane] = u32::from_le_bytes(bytes(pixels[first + lane]));
        }
        let lanes = I::load(&values);
        visible |= I::splat(alpha_above).less_than(lanes.and(I::splat(alpha_bits))) << first;
        if let Some([a, b, c]) = rule.key {
            keyed |= lanes.and(I::splat(!alpha_bits)).equals(I::splat(u32::from_le_bytes([a, b, c, 0]))) << first;
        }
    }
    visible & !keyed
}

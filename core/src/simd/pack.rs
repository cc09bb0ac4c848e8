//! Packing four-byte pixels into bits.

use super::{Bitmap, Ints, Kernel, Simd, dispatch};

/// Which pixels are solid, each read as a `u32` in the machine's byte order.
#[derive(Clone, Copy)]
pub(crate) struct Rule {
    /// The bits that hold alpha; the rest are colour.
    pub alpha_bits: u32,
    /// What those bits must exceed.
    pub alpha_above: u32,
    /// A colour that is never solid.
    pub key: Option<u32>,
}

/// Fills `bitmap` from `pixels`, whose rows start `stride` pixels apart.
pub(crate) fn pack(bitmap: &mut Bitmap, pixels: &[[u8; 4]], stride: usize, rule: Rule) {
    dispatch(Pack { bitmap, pixels, stride, rule });
}

struct Pack<'a> {
    bitmap: &'a mut Bitmap,
    pixels: &'a [[u8; 4]],
    stride: usize,
    rule: Rule,
}

impl Kernel for Pack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { bitmap, pixels, stride, rule } = self;
        bitmap.fill_by_rows(
            #[inline(always)]
            |strip, row| {
                // A row's last word runs on into the next row; the bitmap clears those bits.
                let rest = &pixels[row * stride + strip * 64..];
                match rest.first_chunk() {
                    Some(word) => pack_word::<S::Ints>(word, rule),
                    None => {
                        let mut word = [[0; 4]; 64];
                        word[..rest.len()].copy_from_slice(rest);
                        pack_word::<S::Ints>(&word, rule)
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn pack_word<I: Ints>(pixels: &[[u8; 4]; 64], rule: Rule) -> u64 {
    let (mut visible, mut keyed) = (0, 0);
    for first in (0..64).step_by(I::LANES) {
        let lanes = I::load_bytes(&pixels[first..]);
        visible |= I::splat(rule.alpha_above).less_than(lanes.and(I::splat(rule.alpha_bits))) << first;
        if let Some(key) = rule.key {
            keyed |= lanes.and(I::splat(!rule.alpha_bits)).equals(I::splat(key)) << first;
        }
    }
    visible & !keyed
}

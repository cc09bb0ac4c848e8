//! Growing and shrinking masks: dilation and erosion by a disc, through the Minkowski kernel.

use super::minkowski::for_each_slab;
use crate::bitmap::Bitmap;
use crate::bitmap::slab::slab_of;
use crate::bits::low_bits;
use crate::geom::{Bounds, sum};
use crate::{Error, Mask};

impl Mask {
    /// Returns a dilated copy, in which a pixel is solid if it is within `radius` of a solid pixel of this mask.
    /// Distances are measured between pixel centres.
    ///
    /// The result is larger by `radius` pixels on each side, so place it that much farther up and to the left.
    ///
    /// # Errors
    /// If the result would be larger than a mask can be.
    pub fn grown(&self, radius: u32) -> Result<Self, Error> {
        let [width, height] = [self.width(), self.height()].map(|side| u64::from(side) + 2 * u64::from(radius));
        Self::check_size(width, height)?;
        let mut grown = Bitmap::new(width as u32, height as u32);
        let offsets = grown.frame().moved([-2 * i64::from(radius); 2]);
        for_each_slab(&disc(radius), &self.bitmap, offsets, &mut |place, slab| grown.add_slab(place, slab));
        Ok(Self { bitmap: grown })
    }

    /// Returns an eroded copy of the same size, in which a pixel is solid only if every pixel within `radius` of it is
    /// solid in this mask. Use it for a more forgiving hitbox.
    #[must_use]
    pub fn shrunk(&self, radius: u32) -> Self {
        let (mut shrunk, reach) = (Bitmap::new(self.width(), self.height()), i64::from(radius));
        let offsets = Bounds::new([0, 0], [self.width(), self.height()].map(|side| i64::from(side) - 2 * reach));
        if !offsets.is_empty() {
            let mut clear = self.clone();
            clear.invert();
            for_each_slab(&disc(radius), &clear.bitmap, offsets, &mut |place, blocked| {
                let fits = slab_of(offsets, place);
                shrunk.add_slab(sum(place, [reach; 2]), &std::array::from_fn(|row| fits[row] & !blocked[row]));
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

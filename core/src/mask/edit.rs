//! Changing a mask in place.

use super::Mask;
use crate::bitmap::slab::SLAB_ROWS;
use crate::geom::{Bounds, widen};

impl Mask {
    /// Makes one pixel solid or clear. A pixel outside the image is ignored.
    #[doc(alias("set_at"))]
    pub fn set(&mut self, pixel: impl Into<[i32; 2]>, solid: bool) {
        self.set_pixel(pixel.into(), solid);
    }

    fn set_pixel(&mut self, pixel: [i32; 2], solid: bool) {
        let (pixel, mut dot) = (widen(pixel), [0; SLAB_ROWS]);
        dot[0] = 1;
        if solid {
            self.bitmap.add_slab(pixel, &dot);
        } else {
            self.bitmap.remove_slab(pixel, &dot);
            self.bitmap.tighten(Bounds::new(pixel, [1, 1]));
        }
    }

    /// Makes every pixel solid.
    pub fn fill(&mut self) {
        self.bitmap.rewrite(|_, _, _| u64::MAX);
    }

    /// Makes every pixel clear.
    pub fn clear(&mut self) {
        self.bitmap.reset(self.width(), self.height());
    }

    /// Swaps solid and clear.
    pub fn invert(&mut self) {
        self.bitmap.rewrite(|_, _, word| !word);
    }
}

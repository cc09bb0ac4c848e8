//! A bounding box with its corners cut off at 45°. It fits most rotated sprites far more tightly than a box does.

use glam::{DMat2, DVec2};

use super::{Bounds, pixel_corner};

#[derive(Clone, Copy, Default)]
pub(crate) struct Octagon {
    pub center: DVec2,
    pub half: DVec2,
    /// The length cut from the sides at each corner: top-left, top-right, bottom-left, bottom-right.
    pub cuts: [f64; 4],
}

impl Octagon {
    #[inline(always)]
    pub fn new(bounds: Bounds, cuts: [f64; 4]) -> Self {
        let (min, max) = (pixel_corner(bounds.corner()), pixel_corner([bounds.right, bounds.bottom]));
        Self { center: (min + max) / 2.0, half: (max - min) / 2.0, cuts }
    }

    /// The min and max corners of a bounding box of the octagon transformed by `matrix`, relative to its centre.
    #[inline(always)]
    pub fn reach(&self, matrix: DMat2) -> [DVec2; 2] {
        let (across, down) = (matrix.x_axis.abs(), matrix.y_axis.abs());
        let (whole, least) = (across * self.half.x + down * self.half.y, across.min(down));
        // Find the corner that ends up with the smallest world x, and the one with the smallest world y.
        let corner = |x: f64, y: f64| (x.to_bits() >> 63 | y.to_bits() >> 63 << 1) as usize;
        let [x, y] = [corner(matrix.x_axis.x, matrix.y_axis.x), corner(matrix.x_axis.y, matrix.y_axis.y)];
        let cuts = [DVec2::new(self.cuts[x], self.cuts[y]), DVec2::new(self.cuts[3 - x], self.cuts[3 - y])];
        [cuts[0] * least - whole, whole - cuts[1] * least]
    }
}

//! Drawing shapes into masks.

use super::{Form, Raster, Shape, shared};
use crate::Mask;
use crate::bitmap::Bitmap;
use crate::bitmap::slab::Slab;
use crate::geom::Point;

impl Mask {
    /// Makes the pixels of `brush` solid. The brush is any shape, placed in this mask's own coordinates; what
    /// falls outside is ignored. It costs the brush's pixels, whatever the size of this mask.
    ///
    /// ```
    /// use hitmask::{Circle, Mask};
    ///
    /// let mut ground = Mask::from_fn(800, 600, |[_, y]| y >= 300)?;
    /// ground.erase(Circle::new([400.0, 300.0], 32.0));
    /// assert!(!ground.get([400, 320]));
    /// ground.draw(Mask::from_fn(80, 4, |_| true)?.at([360, 300]));
    /// assert!(ground.get([400, 302]));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn draw(&mut self, brush: impl Shape) {
        self.draw_form(&brush.form());
    }

    /// Clears the pixels of `brush`, which is as for [`Mask::draw`].
    pub fn erase(&mut self, brush: impl Shape) {
        self.erase_form(&brush.form());
    }

    /// Clears every pixel that is not also in `stencil`, which is as the brush of [`Mask::draw`].
    pub fn intersect(&mut self, stencil: impl Shape) {
        self.intersect_form(&stencil.form());
    }

    fn draw_form(&mut self, brush: &Form) {
        self.paint(&[brush.into()], Bitmap::add_slab);
    }

    fn erase_form(&mut self, brush: &Form) {
        self.erase_raster(brush.into());
    }

    pub(super) fn erase_raster(&mut self, brush: Raster) {
        self.paint(&[brush], Bitmap::remove_slab);
        self.bitmap.tighten(brush.bounds());
    }

    fn intersect_form(&mut self, stencil: &Form) {
        let blank = Self { bitmap: Bitmap::new(self.width(), self.height()) };
        let old = std::mem::replace(self, blank);
        self.paint(&[old.at([0, 0]).into(), stencil.into()], Bitmap::add_slab);
    }

    fn paint(&mut self, shapes: &[Raster], apply: fn(&mut Bitmap, Point, &Slab)) {
        let window = shared::window(shapes).intersection(self.bitmap.frame());
        shared::for_each_slab(shapes, window, &mut |corner, slab| apply(&mut self.bitmap, corner, slab));
    }
}

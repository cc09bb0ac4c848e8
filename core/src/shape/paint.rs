//! Drawing shapes into masks, and erasing them from masks and tile maps.

use smallvec::SmallVec;

use super::{Form, Placed, Raster, Shape, intersection};
use crate::bitmap::Bitmap;
use crate::bitmap::slab::{Slab, corners, slab_of};
use crate::geom::{Bounds, Point, difference};
use crate::{Mask, TileMap};

impl Mask {
    /// Makes every pixel that `brush` covers solid.
    ///
    /// The brush can be any shape, positioned in this mask's own coordinates. Any part of it outside the mask is
    /// ignored. The time taken depends on the size of the brush, not of the mask.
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

    /// Clears every pixel that `brush` covers. The brush is positioned as for [`Mask::draw`].
    pub fn erase(&mut self, brush: impl Shape) {
        self.erase_form(&brush.form());
    }

    /// Clears every pixel that `stencil` does not cover. The stencil is positioned like the brush of [`Mask::draw`].
    pub fn intersect(&mut self, stencil: impl Shape) {
        self.intersect_form(&stencil.form());
    }

    fn draw_form(&mut self, brush: &Form) {
        self.draw_raster(brush.into());
    }

    pub(crate) fn draw_raster(&mut self, brush: Raster) {
        self.paint(&[brush], Bitmap::add_slab);
    }

    fn erase_form(&mut self, brush: &Form) {
        self.erase_raster(brush.into());
    }

    pub(crate) fn erase_raster(&mut self, brush: Raster) {
        self.paint(&[brush], Bitmap::remove_slab);
        self.bitmap.tighten(brush.bounds());
    }

    pub(crate) fn erase_areas(&mut self, areas: &[Bounds]) {
        for &area in areas {
            corners(area).for_each(|corner| self.bitmap.remove_slab(corner, &slab_of(area, corner)));
        }
        self.bitmap.tighten(areas.iter().copied().fold(Bounds::EMPTY, Bounds::union));
    }

    fn intersect_form(&mut self, stencil: &Form) {
        let blank = Self { bitmap: Bitmap::new(self.width(), self.height()) };
        let old = std::mem::replace(self, blank);
        self.paint(&[old.at([0, 0]).into(), stencil.into()], Bitmap::add_slab);
    }

    fn paint(&mut self, shapes: &[Raster], apply: fn(&mut Bitmap, Point, &Slab)) {
        let window = intersection::window(shapes).intersection(self.bitmap.frame());
        intersection::for_each_slab(shapes, window, &mut |corner, slab| apply(&mut self.bitmap, corner, slab));
    }
}

impl TileMap {
    /// Clears every pixel that `brush` covers. The brush can be any shape, positioned in this map's own coordinates.
    /// Each cell that loses a pixel gets its own copy of the mask, so other cells with the same tile are unaffected.
    #[doc(alias = "dig")]
    pub fn erase(&mut self, brush: impl Shape) {
        self.erase_form(&brush.form());
    }

    fn erase_form(&mut self, brush: &Form) {
        self.erase_raster(brush.into());
    }

    pub(crate) fn erase_areas(&mut self, areas: &[Bounds]) {
        areas.iter().for_each(|&area| self.erase_form(&Form::of_bounds(area)));
    }

    pub(crate) fn erase_raster(&mut self, brush: Raster) {
        let mut touched = SmallVec::<[[Point; 2]; 64]>::new();
        self.any_stamp_near(brush.bounds(), |cell, stamp, position| {
            if brush.overlaps(Placed { mask: &stamp.mask, position }.into()) {
                touched.push([cell, position]);
            }
            false
        });
        for [cell, corner] in touched {
            self.own_mask(cell).erase_raster(brush.moved(difference([0, 0], corner)));
        }
    }
}

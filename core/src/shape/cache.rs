//! Keeps the pixels of a small area of a shape that is slow to rasterise. One cast reads the same ones several times:
//! for its search, its normal and its point.

use std::cell::OnceCell;

use super::Form;
use crate::bitmap::slab::{SLAB_ROWS, Slab, bounds_of_words};
use crate::bits::low_bits;
use crate::geom::{Bounds, Point};

const MAX_HEIGHT: usize = 3 * SLAB_ROWS;

/// A shape, and its pixels in one area. Whatever lies outside that area is read from the shape.
pub(crate) struct PixelCache<'a> {
    pub(super) form: &'a Form<'a>,
    pub(super) bounds: Bounds,
    area: Bounds,
    /// Filled by the first read. There is a clear slab above the area's rows, and one below.
    rows: OnceCell<[u64; MAX_HEIGHT + 2 * SLAB_ROWS]>,
}

impl<'a> PixelCache<'a> {
    /// `None` if the part of the shape that is in `area` is too large.
    #[inline(always)]
    pub(super) fn new(form: &'a Form<'a>, area: Bounds) -> Option<Self> {
        let bounds = form.bounds();
        let area = area.intersection(bounds);
        let fits = !area.is_empty() && area.width() <= 64 && area.height() <= MAX_HEIGHT as i64;
        fits.then(|| Self { form, bounds, area, rows: OnceCell::new() })
    }

    pub(super) fn is_whole(&self) -> bool {
        self.area == self.bounds
    }

    /// Whether it has every pixel that the shape has in `area`.
    #[inline(always)]
    pub(super) fn knows(&self, area: Bounds) -> bool {
        self.area.holds(area.intersection(self.bounds))
    }

    /// The pixels that it has in the slab at `[left, top]`.
    #[inline(always)]
    pub(super) fn slab(&self, [left, top]: Point) -> Slab {
        let rows = self.rows.get_or_init(|| self.rasterise());
        let first = (top - self.area.top + SLAB_ROWS as i64).clamp(0, (rows.len() - SLAB_ROWS) as i64) as usize;
        let (shift, mut slab) = (left - self.area.left, [0; SLAB_ROWS]);
        if shift.abs() < 64 {
            let (down, up) = (shift.max(0), (-shift).max(0));
            slab.iter_mut().zip(&rows[first..first + SLAB_ROWS]).for_each(|(word, row)| *word = row >> down << up);
        }
        slab
    }

    #[inline(never)]
    fn rasterise(&self) -> [u64; MAX_HEIGHT + 2 * SLAB_ROWS] {
        let (mut rows, columns) = ([0; _], low_bits(self.area.width()));
        let used = &mut rows[SLAB_ROWS..][..(self.area.height() as usize).next_multiple_of(SLAB_ROWS)];
        let has_any = self.form.read(self.area, used);
        for (row, word) in (0..).zip(used) {
            *word = if has_any && row < self.area.height() { *word & columns } else { 0 };
        }
        rows
    }

    pub(super) fn has(&self, pixel: Point) -> bool {
        if self.area.contains(pixel) { self.slab(pixel)[0] & 1 != 0 } else { self.form.has(pixel) }
    }

    /// As [`Form::clip`].
    #[inline(always)]
    pub(super) fn clip(&self, corner: Point, slab: &mut Slab) {
        if !(self.is_whole() || self.knows(bounds_of_words(slab, corner))) {
            return self.form.clip(corner, slab);
        }
        slab.iter_mut().zip(self.slab(corner)).for_each(|(word, pixels)| *word &= pixels);
    }

    /// As [`Form::read`].
    #[inline(always)]
    pub(super) fn read(&self, area: Bounds, rows: &mut [u64]) -> bool {
        if !self.knows(area) {
            return self.form.read(area, rows);
        }
        let mut solid = 0;
        for (slab, top) in rows.as_chunks_mut().0.iter_mut().zip((area.top..area.bottom).step_by(SLAB_ROWS)) {
            *slab = self.slab([area.left, top]);
            solid = slab.iter().fold(solid, |solid, word| solid | word);
        }
        solid & low_bits(area.width()) != 0
    }
}

//! Every way of changing a bitmap's pixels. Each restores the invariants before it returns.

use std::ops::Range;

use super::diagonals::Diagonals;
use super::hull::Span;
use super::slab::{SLAB_ROWS, Slab, bounds_of_words};
use super::{Bitmap, PADDING};
use crate::bits::low_bits;
use crate::geom::{Bounds, Point};
use crate::simd::{Copies, Kernel, Simd, dispatch};

impl Bitmap {
    /// Builds a bitmap by calling `word(strip, row)`, row by row. The caller has checked the size against the limits.
    pub fn from_words(width: u32, height: u32, mut word: impl FnMut(usize, usize) -> u64) -> Self {
        let mut bitmap = Self::new(width, height);
        bitmap.rewrite(|strip, row, _| word(strip, row));
        bitmap
    }

    /// Replaces each word, row after row, with `word(strip, row, old word)`.
    #[inline(always)]
    pub fn rewrite(&mut self, mut word: impl FnMut(usize, usize, u64) -> u64) {
        let (strips, words) = (self.width.div_ceil(64) as usize, &mut *self.words);
        for row in 0..self.height as usize {
            for (strip, slot) in words[PADDING + row..].iter_mut().step_by(self.stride).take(strips).enumerate() {
                *slot = word(strip, row, *slot);
            }
        }
        self.summarise();
    }

    /// Recomputes the bounds, spans, hull and diagonals from scratch.
    pub(super) fn summarise(&mut self) {
        dispatch(Summarise(self));
    }

    #[inline(always)]
    fn find_summaries(&mut self) {
        let strips = self.width.div_ceil(64) as usize;
        (self.bounds, self.diagonals) = (Bounds::EMPTY, Diagonals::EMPTY);
        self.spans.fill(Span::EMPTY);
        self.sketch.discard();
        self.edits.add_everything();
        self.hull.reset(self.width);
        for strip in 0..strips {
            self.take_in(strip, 0..self.height as usize);
        }
        self.hull.spread(0..strips);
    }

    /// Sets the pixels of a slab, which may be anywhere.
    pub fn add_slab(&mut self, corner: Point, slab: &Slab) {
        self.blend(
            corner,
            slab,
            |word, bits| word | bits,
            |bitmap, strip, rows| {
                bitmap.take_in(strip, rows);
                bitmap.hull.spread(strip..strip + 1);
            },
        );
    }

    /// Clears the pixels of a slab. [`Self::tighten`] must follow the last slab of an edit.
    pub fn remove_slab(&mut self, corner: Point, slab: &Slab) {
        self.blend(corner, slab, |word, bits| word & !bits, |_, _, _| {});
    }

    /// Combines a slab with the bitmap using `blend`. Calls `changed` for each strip in which the slab has set bits,
    /// with the rows that the slab covers.
    pub(super) fn blend(
        &mut self,
        [left, top]: Point,
        slab: &Slab,
        blend: impl Fn(u64, u64) -> u64,
        changed: impl Fn(&mut Self, usize, Range<usize>),
    ) {
        let area = Bounds::new([left, top], [64, SLAB_ROWS as i64]).intersection(self.frame());
        if area.is_empty() {
            return;
        }
        self.sketch.discard();
        self.edits.add(area);
        let (rows, slab) = (area.top as usize..area.bottom as usize, &slab[(area.top - top) as usize..]);
        for strip in area.left as usize / 64..(area.right as usize).div_ceil(64) {
            let (shift, start, mut any) = (left - strip as i64 * 64, self.index(strip, 0), 0);
            for (word, bits) in self.words[start..][rows.clone()].iter_mut().zip(slab) {
                let bits = bits << shift.max(0) >> (-shift).max(0);
                (*word, any) = (blend(*word, bits), any | bits);
            }
            if any != 0 {
                changed(self, strip, rows.clone());
            }
        }
    }

    /// Clears the columns past the width in `rows` of `strip`, and grows the summaries to include the remaining pixels.
    #[inline(always)]
    fn take_in(&mut self, strip: usize, rows: Range<usize>) {
        let (left, start) = (strip as i64 * 64, self.index(strip, 0));
        let (words, inside) = (&mut self.words[start..][..rows.end], low_bits(i64::from(self.width) - left));
        let mut columns = 0;
        for word in &mut words[rows.clone()] {
            *word &= inside;
            columns |= *word;
        }
        if columns == 0 {
            return;
        }
        let bounds = bounds_of_words(&words[rows.clone()], [left, rows.start as i64]);
        let solid_rows = (bounds.top as usize..bounds.bottom as usize).map(|row| (row, words[row]));
        self.hull.add(strip, columns, solid_rows.clone());
        self.hull.add(strip, columns, solid_rows.rev());
        self.diagonals.add(words, bounds);
        self.spans[strip] = self.spans[strip].union(Span { top: bounds.top as i32, bottom: bounds.bottom as i32 });
        self.bounds = self.bounds.union(bounds);
        self.octagon = self.diagonals.octagon(self.bounds);
    }
}

/// A kernel, to gain the wider vectors and the instructions that count bits.
struct Summarise<'a>(&'a mut Bitmap);

impl Kernel for Summarise<'_> {
    type Output = ();
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) {
        self.0.find_summaries();
    }
}

//! Shrinking a bitmap's bounds and other summaries, or the bitmap itself, to fit its solid pixels.

use super::hull::Span;
use super::slab::{Slab, bounds_of_words};
use super::{Bitmap, PADDING};
use crate::geom::{Bounds, Point};
use crate::simd::{Copies, Kernel, Simd, dispatch};

impl Bitmap {
    /// Makes the summaries tight again after pixels in `erased` have been cleared. The hull is left loose, which does
    /// not affect any result.
    pub fn tighten(&mut self, erased: Bounds) {
        let erased = erased.intersection(self.bounds);
        if erased.is_empty() {
            return;
        }
        self.tighten_box(erased);
        if self.diagonals.forget(erased) {
            self.find_diagonals();
        }
        self.octagon = self.diagonals.octagon(self.bounds);
    }

    /// Reads the outermost strips first. They probably hold the extreme pixels, which lets it skip most other rows.
    fn find_diagonals(&mut self) {
        let (first, end) = (self.bounds.left as usize / 64, (self.bounds.right as usize).div_ceil(64));
        for strip in (0..end - first).map(|step| if step % 2 == 0 { first + step / 2 } else { end - 1 - step / 2 }) {
            let (Span { top, bottom }, left) = (self.spans[strip], strip as i64 * 64);
            if top < bottom {
                let area = Bounds { left, right: left + 64, top: top.into(), bottom: bottom.into() };
                self.diagonals.add(&self.words[PADDING + strip * self.stride..], area);
            }
        }
    }

    /// Shrinks `bounds` and `spans`. It reads outward from `erased`, and stops at the first pixel on each side of the
    /// box.
    fn tighten_box(&mut self, erased: Bounds) {
        let mut lost_a_side = false;
        for strip in erased.left as usize / 64..(erased.right as usize).div_ceil(64) {
            let (old, new) = (self.spans[strip], self.least_span(strip));
            lost_a_side |= old.top != new.top && i64::from(old.top) == self.bounds.top;
            lost_a_side |= old.bottom != new.bottom && i64::from(old.bottom) == self.bounds.bottom;
            self.spans[strip] = new;
        }
        if lost_a_side {
            let rows = self.spans.iter().copied().fold(Span::EMPTY, Span::union);
            if rows == Span::EMPTY {
                self.bounds = Bounds::EMPTY;
                return;
            }
            (self.bounds.top, self.bounds.bottom) = (rows.top.into(), rows.bottom.into());
        }
        let Bounds { left, right, .. } = self.bounds;
        let mut strips =
            (left as usize / 64..(right as usize).div_ceil(64)).filter(|&it| self.spans[it] != Span::EMPTY);
        let mut bounds = self.bounds;
        if erased.left == left
            && let Some(strip) = strips.clone().next()
        {
            bounds.left = strip as i64 * 64 + i64::from(self.columns_of(strip, left, erased).trailing_zeros());
        }
        if erased.right == right
            && let Some(strip) = strips.next_back()
        {
            bounds.right =
                strip as i64 * 64 + 64 - i64::from(self.columns_of(strip, right - 1, erased).leading_zeros());
        }
        self.bounds = bounds;
    }

    fn least_span(&self, strip: usize) -> Span {
        let Span { top, bottom } = self.spans[strip];
        let rows = self.strip(strip).get(top as usize..bottom.max(0) as usize).unwrap_or_default();
        let Some(first) = rows.iter().position(|&word| word != 0) else { return Span::EMPTY };
        let last = rows.iter().rposition(|&word| word != 0).unwrap_or(first);
        Span { top: top + first as i32, bottom: top + last as i32 + 1 }
    }

    /// ORs a strip's rows together, working outward from `near`. It stops early once column `x` has a solid pixel.
    fn columns_of(&self, strip: usize, x: i64, near: Bounds) -> u64 {
        let (span, wanted) = (self.spans[strip], if x as usize / 64 == strip { 1 << (x % 64) } else { 0 });
        let [top, bottom] = [span.top, span.bottom].map(i64::from);
        let mut reach = 8;
        loop {
            let [first, end] = [near.top - reach, near.bottom + reach].map(|row| row.clamp(top, bottom));
            let columns = self.strip(strip)[first as usize..end as usize].iter().fold(0, |all, word| all | word);
            if columns & wanted != 0 || [first, end] == [top, bottom] {
                return columns;
            }
            reach *= 4;
        }
    }

    /// Calls `draw` to add slabs to this bitmap, which must be clear, and then crops it in place to what was drawn.
    /// Returns the new top-left corner in the old coordinates, or `None` if the bitmap is still clear.
    pub fn draw_and_trim(&mut self, draw: impl FnOnce(&mut dyn FnMut(Point, &Slab))) -> Option<Point> {
        let mut kept = Bounds::EMPTY;
        draw(&mut |corner, slab| {
            kept = kept.union(bounds_of_words(slab, corner));
            self.blend(corner, slab, |word, bits| word | bits, |_, _, _| {});
        });
        let kept = kept.intersection(self.frame());
        if kept.is_empty() {
            self.reset(0, 0);
            return None;
        }
        dispatch(Trim(self, kept));
        Some(kept.corner())
    }

    #[inline(always)]
    fn trim(&mut self, kept: Bounds) {
        let (height, strips, shift) = (kept.height() as usize, (kept.width() as usize).div_ceil(64), kept.left % 64);
        let stride = height + PADDING;
        // Every word moves toward the start, so none is overwritten before it is read.
        for strip in 0..strips {
            let (from, to) = (self.index(kept.left as usize / 64 + strip, kept.top as usize), PADDING + strip * stride);
            let words = &mut *self.words;
            for row in 0..height {
                let high = words.get(from + row + self.stride).map_or(0, |word| word << 1 << (63 - shift));
                words[to + row] = words[from + row] >> shift | high;
            }
            words[to + height..to + stride].fill(0);
        }
        self.words.truncate(PADDING + strips * stride);
        self.spans.truncate(strips + 1);
        (self.width, self.height, self.stride) = (kept.width() as u32, height as u32, stride);
        self.summarise();
    }
}

/// This is a kernel so that the compiler can use wider vectors and the bit-counting instructions.
struct Trim<'a>(&'a mut Bitmap, Bounds);

impl Kernel for Trim<'_> {
    type Output = ();
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) {
        self.0.trim(self.1);
    }
}

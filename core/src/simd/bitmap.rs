//! The grid of words behind a mask. It lives here because the kernels' unchecked loads rest on its layout.

use std::ops::Range;

use super::lanes::MAX_ROWS;
use super::{Words, low_bits};
use crate::bounds::{Bounds, Point};

/// Zero rows before and after each strip, so that a vector may hang over either end and no loop has a tail.
pub(super) const PADDING: usize = MAX_ROWS;

/// One bit a pixel, the leftmost lowest. Each 64 columns form a strip, stored row after row, so that
/// a vector loads consecutive rows and they all share one shift.
///
/// Always true: the padding and the columns past `width` are zero; `bounds` and `spans` lie inside the
/// image and hold every solid pixel.
#[derive(Clone, Default)]
pub(crate) struct Bitmap {
    bounds: Bounds,
    words: Vec<u64>,
    /// For each strip, the rows that may hold solid pixels.
    spans: Vec<Span>,
    /// Words from a row of one strip to the same row of the next.
    stride: usize,
    width: u32,
    height: u32,
}

/// The rows `top..bottom`. The empty span is reversed, so that unions need no special case.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub top: i32,
    pub bottom: i32,
}

impl Span {
    const EMPTY: Self = Self { top: 1 << 30, bottom: -(1 << 30) };

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { top: self.top.min(other.top), bottom: self.bottom.max(other.bottom) }
    }
}

impl Bitmap {
    /// All clear. The caller has checked the size against the mask limits.
    pub fn new(width: u32, height: u32) -> Self {
        let (strips, stride) = (width.div_ceil(64) as usize, height as usize + PADDING);
        let (words, spans) = (vec![0; PADDING + strips * stride], vec![Span::EMPTY; strips]);
        Self { bounds: Bounds::EMPTY, words, spans, stride, width, height }
    }

    #[inline(always)]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline(always)]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The whole image.
    #[inline(always)]
    pub fn frame(&self) -> Bounds {
        Bounds::new([0, 0], [self.width.into(), self.height.into()])
    }

    /// A box round every solid pixel.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline(always)]
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Every word, padding included.
    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Where a strip's row is in [`Self::words`].
    #[inline(always)]
    pub fn index(&self, strip: usize, row: usize) -> usize {
        PADDING + strip * self.stride + row
    }

    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[u64] {
        &self.words[self.index(strip, 0)..][..self.height as usize]
    }

    #[inline]
    pub fn get(&self, pixel @ [x, y]: Point) -> bool {
        self.bounds.contains(pixel) && self.words[self.index(x as usize / 64, y as usize)] >> (x % 64) & 1 != 0
    }

    /// The 64 columns from `left`, which may lie partly or wholly outside the image.
    #[inline(always)]
    pub fn column(&self, left: i64) -> Column<'_> {
        let last = self.spans.len() as i64 - 1;
        let inside = low_bits(i64::from(self.width) - left) & !low_bits(-left);
        if inside == 0 {
            return Column { low: &[], high: &[], shift: 0, inside, span: Span::EMPTY };
        }
        let (low, high) = ((left >> 6).max(0) as usize, ((left + 63) >> 6).min(last) as usize);
        let padded = self.stride + PADDING;
        Column {
            low: &self.words[low * self.stride..][..padded],
            high: &self.words[high * self.stride..][..padded],
            shift: (left & 63) as u32,
            inside,
            span: self.spans[low].union(self.spans[high]),
        }
    }

    /// Replaces every word, row after row, with `word(strip, row)`.
    #[inline(always)]
    pub fn fill_by_rows(&mut self, mut word: impl FnMut(usize, usize) -> u64) {
        for row in 0..self.height as usize {
            for (strip, slot) in self.words.iter_mut().skip(PADDING + row).step_by(self.stride).enumerate() {
                *slot = word(strip, row);
            }
        }
        self.bounds = Bounds::EMPTY;
        self.spans.fill(Span::EMPTY);
        for strip in 0..self.spans.len() {
            self.take_in(strip, 0..self.height as usize);
        }
    }

    /// Restores the invariants after `rows` of `strip` have been written.
    #[inline(always)]
    fn take_in(&mut self, strip: usize, rows: Range<usize>) {
        let (left, start) = (strip as i64 * 64, self.index(strip, 0));
        let (words, inside) = (&mut self.words[start..][rows.clone()], low_bits(i64::from(self.width) - left));
        let mut columns = 0;
        for word in words.iter_mut() {
            *word &= inside;
            columns |= *word;
        }
        if columns == 0 {
            return;
        }
        let top = rows.start + words.iter().take_while(|&&word| word == 0).count();
        let bottom = rows.end - words.iter().rev().take_while(|&&word| word == 0).count();
        self.spans[strip] = self.spans[strip].union(Span { top: top as i32, bottom: bottom as i32 });
        self.bounds = self.bounds.union(Bounds {
            left: left + i64::from(columns.trailing_zeros()),
            top: top as i64,
            right: left + 64 - i64::from(columns.leading_zeros()),
            bottom: bottom as i64,
        });
    }
}

/// Any 64 adjacent columns of a bitmap, clear where they lie outside it.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    /// The two strips that the columns straddle, with their padding; empty if `inside` is zero.
    low: &'a [u64],
    high: &'a [u64],
    shift: u32,
    inside: u64,
    /// The rows that may hold solid pixels.
    span: Span,
}

impl Column<'_> {
    #[inline(always)]
    pub fn span(&self) -> Span {
        self.span
    }

    /// The rows from `top`, which may be anywhere.
    #[inline(always)]
    pub fn rows<W: Words>(&self, top: i64) -> W {
        if top <= i64::from(self.span.top) - W::ROWS as i64 || top >= i64::from(self.span.bottom) {
            return W::splat(0);
        }
        let index = (top + PADDING as i64) as usize;
        // SAFETY: `top` is within `ROWS` of a span, so within the padding round the strips.
        let (low, high) = unsafe { (W::read(self.low.as_ptr().add(index)), W::read(self.high.as_ptr().add(index))) };
        low.funnel(high, self.shift).and(W::splat(self.inside))
    }
}

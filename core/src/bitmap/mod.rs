//! The grid of words behind a mask, and the kernels that read it without bounds checks.
//!
//! Each pixel is one bit, and a word's lowest bit is its leftmost pixel. Every 64 columns form a strip, which is stored
//! row after row, so one vector loads consecutive rows that all need the same shift. Strips are padded with rows of
//! zeros, so a vector can read past either end and no loop has to handle a remainder.
//!
//! ```text
//!  image   0      64     128          words
//!          | a0   | b0   | c0 ..|     [ 16 zeros | a0 a1 a2 | 16 zeros | b0 b1 b2 | 16 zeros | c0 c1 c2 | 16 zeros ]
//!          | a1   | b1   | c1 ..|                 <------ stride ----->
//!          | a2   | b2   | c2 ..|
//! ```
//!
//! All `unsafe` code here is unchecked reads. Each relies on the invariants of [`Bitmap`], and is asserted in debug
//! builds.

mod diagonals;
mod hull;
pub(crate) mod pack;
pub(crate) mod pair;
mod shrink;
pub(crate) mod sketch;
pub(crate) mod slab;
mod storage;
mod write;

use std::marker::PhantomData;

use self::diagonals::Diagonals;
use self::hull::{Hull, Span};
use self::sketch::{LazySketch, Sketch};
use self::slab::{SLAB_ROWS, Slab};
use self::storage::Storage;
use crate::bits::low_bits;
use crate::edit_log::EditLog;
use crate::geom::{Bounds, Octagon, Point};
use crate::simd::{Ints, MAX_ROWS, Simd, Word, Words};

/// Zero rows before and after each strip.
const PADDING: usize = MAX_ROWS;

/// A mask's pixels, and summaries of where the solid ones are: `bounds`, `spans`, `hull`, `diagonals` and `sketch`.
///
/// Invariants:
/// - There is at least one strip.
/// - The padding and the columns past `width` are zero.
/// - `bounds`, `spans` and `hull` lie inside the image and contain every solid pixel.
/// - Except during an edit, `bounds`, `spans` and `diagonals` are as tight as possible.
#[derive(Clone)]
// The fields that every pair test reads come first, so that they share a cache line or two.
#[repr(C)]
pub(crate) struct Bitmap {
    bounds: Bounds,
    width: u32,
    height: u32,
    /// The distance in words from a row of one strip to the same row of the next.
    stride: usize,
    words: Storage,
    /// For each strip, the rows that may hold solid pixels. One extra, empty span follows.
    spans: Vec<Span>,
    hull: Hull,
    diagonals: Diagonals,
    /// Derived from `bounds` and `diagonals`, and cached because every pose reads it.
    octagon: Octagon,
    sketch: LazySketch,
    pub edits: EditLog,
}

impl Bitmap {
    /// All clear. The caller has checked the size against the mask limits.
    pub fn new(width: u32, height: u32) -> Self {
        let words = Storage::zeros(PADDING + width.div_ceil(64).max(1) as usize * (height as usize + PADDING));
        let (spans, hull, octagon, sketch, edits) = Default::default();
        let (bounds, diagonals) = (Bounds::EMPTY, Diagonals::EMPTY);
        let mut bitmap =
            Self { bounds, words, spans, hull, stride: 0, width: 0, height: 0, diagonals, octagon, sketch, edits };
        bitmap.lay_out(width, height);
        bitmap
    }

    /// A copy that shares its words until either is changed.
    pub fn shared(&self) -> Self {
        let (spans, hull, sketch) = (self.spans.clone(), self.hull.clone(), self.sketch.clone());
        Self { words: self.words.shared(), spans, hull, sketch, ..*self }
    }

    /// Clears and resizes the bitmap, reusing its memory if that is large enough.
    pub fn reset(&mut self, width: u32, height: u32) {
        self.lay_out(width, height);
        self.words.reset(PADDING + self.spans().len() * self.stride);
    }

    /// Sets the size and empties the summaries. The caller makes the words match.
    fn lay_out(&mut self, width: u32, height: u32) {
        let strips = width.div_ceil(64).max(1) as usize;
        (self.width, self.height, self.stride) = (width, height, height as usize + PADDING);
        (self.bounds, self.diagonals) = (Bounds::EMPTY, Diagonals::EMPTY);
        self.spans.clear();
        self.spans.resize(strips + 1, Span::EMPTY);
        self.hull.reset(width);
        self.sketch.discard();
        self.edits.add_everything();
    }

    /// Its sketch, if it has been used enough to have one. If not, this use is counted.
    #[inline(always)]
    pub fn sketch(&self) -> Option<&Sketch> {
        let sketch = self.sketch.get();
        if sketch.is_none() {
            self.sketch.count_pair(self);
        }
        sketch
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

    /// The tight bounding box of the solid pixels.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The smallest octagon around the solid pixels. It is meaningless if there are none.
    #[inline(always)]
    pub fn octagon(&self) -> &Octagon {
        &self.octagon
    }

    /// The greatest ±x ± y of a solid pixel, with a plus on each axis for which `heading` is true.
    #[inline(always)]
    pub fn reach(&self, heading: [bool; 2]) -> i64 {
        self.diagonals.toward(heading)
    }

    /// [`Self::bounds`], moved by `x` and `y`. It is written out in full because it is also compiled unoptimised, where
    /// each copy of a struct is a function call.
    #[inline(always)]
    pub fn bounds_at(&self, x: i64, y: i64) -> Bounds {
        let bounds = &self.bounds;
        Bounds { left: bounds.left + x, right: bounds.right + x, top: bounds.top + y, bottom: bounds.bottom + y }
    }

    #[inline(always)]
    pub fn spans(&self) -> &[Span] {
        &self.spans[..self.spans.len() - 1]
    }

    #[inline(always)]
    fn hull(&self) -> &Hull {
        &self.hull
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

    #[inline(always)]
    fn stride(&self) -> usize {
        self.stride
    }

    /// The address of row `top` in the strip that holds column `x`. It is not checked to be in bounds.
    #[inline(always)]
    fn address(&self, x: i64, top: i64) -> *const u64 {
        self.words.as_ptr().wrapping_add(PADDING + x as usize / 64 * self.stride).wrapping_offset(top as isize)
    }

    /// Loads the first strip's rows from `top`. They are all clear if `top` is outside the image.
    #[inline(always)]
    fn first_strip<W: Words>(&self, top: i64) -> W {
        // SAFETY: there is always a first strip, and the row is clamped.
        unsafe { self.rows_unchecked(0, (top as u64).min(self.height.into()) as i64) }
    }

    /// The rows from `top` of the strip that holds column `x`.
    ///
    /// # Safety
    /// There must be such a strip, and `top` must be in `0..=height`.
    #[inline(always)]
    unsafe fn rows_unchecked<W: Words>(&self, x: i64, top: i64) -> W {
        debug_assert!((x as usize / 64) < self.spans().len() && (0..=i64::from(self.height)).contains(&top));
        // SAFETY: the padding after each strip is a whole vector.
        unsafe { W::read(self.address(x, top)) }
    }

    /// The 64 columns from `left`, which may lie partly or wholly outside the image.
    #[inline(always)]
    pub fn column(&self, left: i64) -> Column<'_> {
        let (strips, shift) = (self.spans.len() as u64 - 1, (left & 63) as u32);
        let from_low = u64::MAX >> shift;
        // A strip outside the image reads the first one's words, keeps none of them, and has the spare span.
        let half = |strip: u64, bits: u64| {
            let real = u64::from(strip < strips).wrapping_neg();
            let words = self.words.as_ptr().wrapping_add((strip & real) as usize * self.stride);
            // SAFETY: `strips` is the index of the last span.
            (words, bits & real, unsafe { *self.spans.get_unchecked(strip.min(strips) as usize) })
        };
        let (low, high) = (half((left >> 6) as u64, from_low), half(((left >> 6) + 1) as u64, !from_low));
        Column {
            low: low.0,
            high: high.0,
            bitmap: PhantomData,
            height: self.height.into(),
            shift,
            inside: low.1 | high.1,
            span: low.2.union(high.2),
        }
    }

    /// The 64 pixels from `pixel` rightward, clear where they lie outside the image.
    #[inline]
    pub fn word_at(&self, [left, top]: Point) -> u64 {
        self.column(left).rows::<Word>(top).sum()
    }

    /// The slab at `corner`, which may be anywhere.
    #[inline(always)]
    pub fn slab<W: Words>(&self, [left, top]: Point) -> Slab {
        let (column, mut slab) = (self.column(left), [0; SLAB_ROWS]);
        for row in (0..SLAB_ROWS).step_by(W::ROWS) {
            column.rows_with_no_branch::<W>(top + row as i64).store(&mut slab[row..]);
        }
        slab
    }

    /// The pixel at each lane's `x` and `y`, clear outside the image.
    #[inline(always)]
    pub fn gather<I: Ints>(&self, x: I, y: I) -> u64 {
        let inside = x.less_than(I::splat(self.width)) & y.less_than(I::splat(self.height));
        let word = x.shift_down(6).mul(I::splat(self.stride as u32)).add(y);
        word.mul(I::splat(64)).add(x.and(I::splat(63))).gather_bits(&self.words[PADDING..]) & inside
    }

    /// Like [`Self::gather`], but looks up a small image in registers. It loads the whole image on each call, so it
    /// suits callers that have only a few pixels to look up.
    #[inline(always)]
    pub fn gather_once<S: Simd>(&self, x: S::Ints, y: S::Ints) -> u64 {
        if self.width.max(self.height) <= 32 {
            let mut rows = [[0; 16]; 2];
            for row in (0..32).step_by(S::Words::ROWS) {
                self.first_strip::<S::Words>(row as i64).store(&mut rows.as_flattened_mut()[row..]);
            }
            if let Some(bits) = S::Ints::pick_among_32(&rows, x, y) {
                return bits & x.less_than(Ints::splat(self.width)) & y.less_than(Ints::splat(self.height));
            }
        }
        self.gather(x, y)
    }

    /// Whether every pixel of `area` is solid.
    pub fn all_in(&self, area: Bounds) -> bool {
        let is_full = |left: i64| {
            let wanted = low_bits(area.right - left) & !low_bits(area.left - left);
            let rows = &self.strip(left as usize / 64)[area.top as usize..area.bottom as usize];
            rows.iter().all(|word| word & wanted == wanted)
        };
        self.bounds.holds(area) && (area.left & !63..area.right).step_by(64).all(is_full)
    }

    /// Whether any pixel of `area` is solid.
    #[inline(always)]
    pub fn any_in<W: Words>(&self, area: Bounds) -> bool {
        let area = area.intersection(self.bounds);
        if area.is_empty() {
            return false;
        }
        let mut left = area.left;
        while left < area.right {
            let last = (area.right - 1).min(left + 63);
            let span = self.spans[left as usize / 64].union(self.spans[last as usize / 64]);
            let (mut top, bottom) = (area.top.max(span.top.into()), area.bottom.min(span.bottom.into()));
            while top < bottom {
                // SAFETY: the bounds are inside the image.
                let (low, high): (W, W) = unsafe { (self.rows_unchecked(left, top), self.rows_unchecked(last, top)) };
                let wanted = W::first_rows(bottom - top).and(W::splat(u64::MAX >> (63 - (last - left))));
                if low.funnel(high, left as u32 % 64).and(wanted).any() {
                    return true;
                }
                top += W::ROWS as i64;
            }
            left += 64;
        }
        false
    }
}

/// Any 64 adjacent columns of a bitmap, clear where they lie outside it.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    /// Pointers to the padding before each of the two strips that the columns straddle.
    low: *const u64,
    high: *const u64,
    bitmap: PhantomData<&'a Bitmap>,
    height: i64,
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
        self.rows_with_no_branch(top)
    }

    /// Like [`Self::rows`], for callers where a branch on whether the rows are in range would be unpredictable.
    #[inline(always)]
    pub fn rows_with_no_branch<W: Words>(&self, top: i64) -> W {
        let index = (top + PADDING as i64).max(0).min(self.height + PADDING as i64) as usize;
        // SAFETY: the rows are in the strips or their padding.
        let (low, high) = unsafe { (W::read(self.low.add(index)), W::read(self.high.add(index))) };
        low.funnel(high, self.shift).and(W::splat(self.inside))
    }
}

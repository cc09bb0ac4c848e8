//! Two bitmaps, word against word. Coordinates are those of `a`; `b` lies at `offset`.
//!
//! A query on sprites is bound by mispredicted branches and unaligned loads, not by ANDs. So there are three
//! ways to walk the shared window, chosen by the bitmaps' sizes, which a branch predictor learns.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::Bitmap;
use super::hull::Span;
use super::tile::{TILE_ROWS, first_bit};
use crate::geom::{Bounds, Point, sum};
use crate::simd::{Kernel, MAX_ROWS, Simd, Words, dispatch_parts};

/// Both bitmaps are one strip wide, and one is at most [`SMALL_ROWS`] tall: one strip, mostly with no branch.
const SMALL: u8 = 0;
/// One bitmap is at most [`MEDIUM_SIDE`] each way: the window's rows, strip by strip.
const MEDIUM: u8 = 1;
/// Only the rows at which both strips hold something.
const LARGE: u8 = 2;

const SMALL_ROWS: u32 = 32;
const MEDIUM_SIDE: u32 = 128;

/// Small boxes farther apart than this return at once. A branch on touching exactly would be mispredicted
/// for sprites that graze each other, and cost more than the block that it saves.
const FAR: i64 = 32;

#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub a: &'a Bitmap,
    pub b: &'a Bitmap,
    pub offset: Point,
}

impl Pair<'_> {
    #[inline(always)]
    pub fn overlaps(self) -> bool {
        match self.size() {
            SMALL => self.dispatch(Overlaps::<SMALL>),
            MEDIUM => self.rightmost_first().dispatch(Overlaps::<MEDIUM>),
            _ => self.rightmost_first().dispatch(Overlaps::<LARGE>),
        }
    }

    /// [`Self::overlaps`], for a caller that is itself a kernel and has reason to think that the boxes are near.
    #[inline(always)]
    pub fn overlaps_on<S: Simd>(self) -> bool {
        match self.size() {
            // SAFETY: a small walk is safe in any window.
            SMALL => unsafe { self.any_shared::<S::Words, SMALL>(self.boxes()) },
            MEDIUM => Overlaps::<MEDIUM>(self.rightmost_first()).run::<S>(),
            _ => self.rightmost_first().dispatch(Overlaps::<LARGE>),
        }
    }

    #[inline(always)]
    pub fn area(self) -> u64 {
        match self.size() {
            SMALL => self.dispatch(Area::<SMALL>),
            MEDIUM => self.rightmost_first().dispatch(Area::<MEDIUM>),
            _ => self.rightmost_first().dispatch(Area::<LARGE>),
        }
    }

    /// The topmost, then leftmost, shared pixel.
    #[inline(always)]
    pub fn first(self) -> Option<Point> {
        self.first_by(First::<LARGE>)
    }

    /// [`Self::first`], for a pair that only just meets.
    #[inline(always)]
    pub fn first_of_few(self) -> Option<Point> {
        if self.size() == LARGE { self.first_by(First::<LARGE>) } else { self.first_by(First::<MEDIUM>) }
    }

    #[inline(always)]
    fn first_by<K: Kernel<Output = Option<Point>>>(self, kernel: impl FnOnce(Self) -> K) -> K::Output {
        let pixel = self.rightmost_first().dispatch(kernel)?;
        Some(sum(pixel, self.offset.map(|along| select_unpredictable(self.offset[0] > 0, along, 0))))
    }

    #[inline(always)]
    fn size(self) -> u8 {
        let Self { a, b, .. } = self;
        if a.width().max(b.width()) <= 64 && a.height().min(b.height()) <= SMALL_ROWS {
            SMALL
        } else if a.width().max(a.height()).min(b.width().max(b.height())) <= MEDIUM_SIDE {
            MEDIUM
        } else {
            LARGE
        }
    }

    #[inline(always)]
    fn dispatch<K: Kernel>(self, kernel: impl FnOnce(Self) -> K) -> K::Output {
        let [x, y] = self.offset;
        dispatch_parts((self.a, self.b), (x, y), |(a, b), (x, y)| kernel(Self { a, b, offset: [x, y] }))
    }

    /// The same pair with `offset[0] <= 0`, so that every strip of `a` starts inside `b` or past it.
    #[inline(always)]
    fn rightmost_first(self) -> Self {
        let (Self { a, b, offset: [dx, dy] }, swap) = (self, self.offset[0] > 0);
        let offset = [-dx.abs(), select_unpredictable(swap, -dy, dy)];
        Self { a: select_unpredictable(swap, b, a), b: select_unpredictable(swap, a, b), offset }
    }

    #[inline(always)]
    fn boxes(self) -> Bounds {
        self.a.bounds().intersection(self.b.bounds().moved(self.offset))
    }

    /// A box round the shared pixels. Unless `SIZE` is [`SMALL`], the pair must be [`Self::rightmost_first`].
    #[inline(always)]
    fn window<const SIZE: u8>(self) -> Option<Bounds> {
        let window = self.boxes();
        if SIZE == SMALL {
            return (window.width().min(window.height()) >= -FAR).then_some(window);
        }
        if window.width() <= 0 {
            return None;
        }
        // SAFETY: the window has columns, and they lie in both bitmaps' bounds.
        let (a, b) =
            unsafe { (self.a.hull().up_to(window.right - 1), self.b.hull().onward_from(window.left - self.offset[0])) };
        let [top, bottom] = self.common_rows(a, b);
        (top < bottom).then_some(Bounds { top, bottom, ..window })
    }

    /// [`Self::window`], for a query with no early exit.
    #[inline(always)]
    fn window_to_read<const SIZE: u8>(self) -> Option<Bounds> {
        // Medium sprites lose more by waiting for the hull than they gain in rows.
        if SIZE == MEDIUM { Some(self.boxes()).filter(|boxes| !boxes.is_empty()) } else { self.window::<SIZE>() }
    }

    #[inline(always)]
    fn common_rows(self, a: Span, b: Span) -> [i64; 2] {
        let dy = self.offset[1];
        [i64::from(a.top).max(i64::from(b.top) + dy), i64::from(a.bottom).min(i64::from(b.bottom) + dy)]
    }

    /// Hands `visit` the shared pixels, a vector at a time, with the corner of each.
    ///
    /// # Safety
    /// Unless `SIZE` is [`SMALL`], `window` must be [`Self::window`], or else [`Self::boxes`] and not empty.
    #[inline(always)]
    unsafe fn walk<W: Words, const SIZE: u8>(
        self,
        window: Bounds,
        mut visit: impl FnMut(W, Point) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [dx, dy] = self.offset;
        if SIZE == SMALL {
            for row in (0..window.height()).step_by(W::ROWS) {
                let top = window.top + row;
                let a = self.a.first_strip::<W>(top).shift_down(dx.max(0) as u64);
                let b = self.b.first_strip::<W>(top - dy).shift_down((-dx).max(0) as u64);
                visit(a.and(b), [dx.max(0), top])?;
            }
            return Continue(());
        }
        let mut left = window.left & !63;
        loop {
            let (mut top, mut bottom) = (window.top, window.bottom);
            if SIZE == LARGE {
                let span = |bitmap: &Bitmap, x: i64| bitmap.spans()[x as usize / 64];
                let other = span(self.b, left - dx).union(span(self.b, (window.right - 1).min(left + 63) - dx));
                let rows = self.common_rows(span(self.a, left), other);
                (top, bottom) = (top.max(rows[0]), bottom.min(rows[1]));
            }
            let mut strip = self.strip(window, [left, top]);
            if SIZE == MEDIUM || top < bottom {
                loop {
                    // SAFETY: the strip crosses the window, and the row is in it.
                    visit(unsafe { strip.next_shared() }, [left, top])?;
                    top += W::ROWS as i64;
                    if top >= bottom {
                        break;
                    }
                }
            }
            left += 64;
            if left >= window.right {
                break;
            }
        }
        Continue(())
    }

    /// # Safety
    /// As for [`Self::walk`].
    #[inline(always)]
    unsafe fn any_shared<W: Words, const SIZE: u8>(self, window: Bounds) -> bool {
        // In a small block of wide vectors, any branch is mispredicted more often than it pays.
        let exits_early = SIZE != SMALL || W::ROWS < MAX_ROWS;
        let window = if exits_early { window } else { with_rows(window, SMALL_ROWS.into()) };
        let mut found = W::splat(0);
        // SAFETY: the caller vouches for the window.
        let flow = unsafe {
            self.walk::<W, SIZE>(
                window,
                #[inline(always)]
                |shared, _| {
                    found = if exits_early { shared } else { found.or(shared) };
                    if exits_early && found.any() { Break(()) } else { Continue(()) }
                },
            )
        };
        if exits_early { flow.is_break() } else { found.any() }
    }

    /// The pair must be [`Self::rightmost_first`], and `left` the start of a strip of `a`.
    #[inline(always)]
    fn strip(self, window: Bounds, [left, top]: Point) -> Strip {
        let ([dx, dy], shift) = (self.offset, -self.offset[0] as u32 % 64);
        let (low, straddles) = (self.b.address(left - dx, top - dy), left + 64 - i64::from(shift) < window.right);
        let high = select_unpredictable(straddles, low.wrapping_add(self.b.stride()), CLEAR.0.as_ptr());
        Strip { a: self.a.address(left, top), low, high, high_step: straddles.into(), shift }
    }
}

#[inline(always)]
fn with_rows(window: Bounds, rows: i64) -> Bounds {
    Bounds { bottom: window.top + rows, ..window }
}

#[repr(align(64))]
struct Aligned([u64; MAX_ROWS]);

static CLEAR: Aligned = Aligned([0; MAX_ROWS]);

/// A row of a strip of `a`, and of the two of `b` that lie over it. If the second is outside the window, it
/// stays on [`CLEAR`].
struct Strip {
    a: *const u64,
    low: *const u64,
    high: *const u64,
    high_step: usize,
    shift: u32,
}

impl Strip {
    /// The shared pixels of the next rows, on into rows that hold none if the window ends first.
    ///
    /// # Safety
    /// The strip must cross the pair's window, and the first of the rows be in it.
    #[inline(always)]
    unsafe fn next_shared<W: Words>(&mut self) -> W {
        // SAFETY: the window is inside both images, and the padding after each strip is a whole vector.
        let (a, low, high) = unsafe { (W::read(self.a), W::read(self.low), W::read(self.high)) };
        (self.a, self.low) = (self.a.wrapping_add(W::ROWS), self.low.wrapping_add(W::ROWS));
        self.high = self.high.wrapping_add(self.high_step * W::ROWS);
        a.and(low.funnel(high, self.shift))
    }
}

struct Overlaps<'a, const SIZE: u8>(Pair<'a>);

impl<const SIZE: u8> Kernel for Overlaps<'_, SIZE> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let Some(window) = self.0.window::<SIZE>() else { return false };
        if SIZE == LARGE {
            // Big sprites that meet at all usually meet in the middle of what they share.
            let spare_rows = (window.height() - S::Words::ROWS as i64).max(0);
            let middle = [(window.left + window.width() / 2) & !63, window.top + spare_rows / 2];
            // SAFETY: the middle is in the window.
            if unsafe { self.0.strip(window, middle).next_shared::<S::Words>() }.any() {
                return true;
            }
        }
        // SAFETY: that is this pair's window.
        unsafe { self.0.any_shared::<S::Words, SIZE>(window) }
    }
}

struct Area<'a, const SIZE: u8>(Pair<'a>);

impl<const SIZE: u8> Kernel for Area<'_, SIZE> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self) -> u64 {
        let Some(window) = self.0.window_to_read::<SIZE>() else { return 0 };
        let mut counts = S::Words::splat(0);
        let window = if SIZE == SMALL && S::Words::ROWS == MAX_ROWS {
            // Counting without an instruction for it costs more than a branch to skip half of the block.
            let is_short = !S::COUNTS_BITS && window.height() <= MAX_ROWS as i64;
            with_rows(window, if is_short { MAX_ROWS as i64 } else { SMALL_ROWS.into() })
        } else {
            window
        };
        // SAFETY: that is this pair's window, unless the pair is small.
        let _ = unsafe {
            self.0.walk::<S::Words, SIZE>(
                window,
                #[inline(always)]
                |shared, _| {
                    counts = counts.add(shared.count_ones());
                    Continue(())
                },
            )
        };
        counts.sum()
    }
}

struct First<'a, const SIZE: u8>(Pair<'a>);

impl<const SIZE: u8> Kernel for First<'_, SIZE> {
    type Output = Option<Point>;

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        let window = self.0.window_to_read::<SIZE>()?;
        // The least key is the topmost, then leftmost, pixel.
        let mut best = i64::MAX;
        // SAFETY: that is this pair's window.
        let _ = unsafe {
            self.0.walk::<S::Words, SIZE>(
                window,
                #[inline(always)]
                |shared, corner| {
                    if SIZE == MEDIUM || corner[1] << 32 < best && shared.any() {
                        let mut tile = [0; TILE_ROWS];
                        shared.store(&mut tile);
                        best = best.min(first_bit(&tile, corner).map_or(i64::MAX, |[x, y]| y << 32 | x));
                    }
                    Continue(())
                },
            )
        };
        (best != i64::MAX).then_some([best & 0xffff_ffff, best >> 32])
    }
}

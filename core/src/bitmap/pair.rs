//! Tests between two bitmaps, a word at a time. Coordinates are relative to `a`, and `b` is at `offset`.
//!
//! Most pairs are decided by their [sketches](super::sketch). For the rest, the cost is mostly mispredicted branches and
//! unaligned loads, not the ANDs. So there are three ways to scan the window in which the bitmaps overlap. The choice
//! depends only on their sizes, so it is easy to predict.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::Bitmap;
use super::hull::Span;
use super::slab::{SLAB_ROWS, first_bit};
use crate::geom::{Bounds, Point, sum};
use crate::simd::{Aligned, Copies, Kernel, MAX_ROWS, Simd, Words, dispatch_parts};

/// Both bitmaps are one strip wide, and one is at most [`SMALL_ROWS`] tall. Scans one strip, with almost no branches.
const SMALL: u8 = 0;
/// One bitmap is at most [`MEDIUM_SIDE`] wide and tall. Scans all the window's rows, strip by strip.
const MEDIUM: u8 = 1;
/// Any other sizes. Scans only the rows in which both bitmaps' strips may have solid pixels.
const LARGE: u8 = 2;

const SMALL_ROWS: u32 = 32;
const MEDIUM_SIDE: u32 = 128;

/// A small pair whose boxes are farther apart than this returns early. Branching on exact box overlap would be
/// mispredicted for sprites that graze each other, and would cost more than the pixel test that it skips.
const FAR: i64 = 32;

#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub a: &'a Bitmap,
    pub b: &'a Bitmap,
    pub offset: Point,
}

/// [`Pair::overlaps`], with arguments that are passed in registers. The game's own code calls this directly.
pub(crate) fn overlaps(a: &Bitmap, b: &Bitmap, x: i64, y: i64) -> bool {
    Pair { a, b, offset: [x, y] }.overlaps()
}

/// How many pixels the two share.
pub(crate) fn area(a: &Bitmap, b: &Bitmap, x: i64, y: i64) -> u64 {
    let pair = Pair { a, b, offset: [x, y] };
    match pair.size() {
        SMALL => pair.dispatch(Area::<SMALL>),
        MEDIUM => pair.dispatch(Area::<MEDIUM>),
        _ => pair.dispatch(Area::<LARGE>),
    }
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn overlaps(self) -> bool {
        self.dispatch(BySketches)
    }

    #[inline(always)]
    fn verdict<S: Simd>(self) -> Option<bool> {
        self.a.sketch().zip(self.b.sketch()).and_then(
            #[inline(always)]
            |(a, b)| a.verdict::<S>(b, self.offset),
        )
    }

    /// Like [`Self::overlaps`], for a caller that is already in a kernel and expects the boxes to be close.
    #[inline(always)]
    pub fn overlaps_on<S: Simd>(self) -> bool {
        if let Some(verdict) = self.verdict::<S>() {
            return verdict;
        }
        match self.size() {
            SMALL => Window::small(self).any_shared::<S::Words>(),
            MEDIUM => Overlaps::<MEDIUM>(self).run::<S>(),
            _ => self.dispatch(Overlaps::<LARGE>),
        }
    }

    /// The topmost, then leftmost, shared pixel.
    #[inline(always)]
    pub fn first(self) -> Option<Point> {
        self.dispatch(First::<LARGE>)
    }

    /// Like [`Self::first`], but faster for a pair that barely overlaps.
    #[inline(always)]
    pub fn first_of_few(self) -> Option<Point> {
        if self.size() == LARGE { self.first() } else { self.dispatch(First::<MEDIUM>) }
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

    #[inline(always)]
    fn common_rows(self, a: Span, b: Span) -> [i64; 2] {
        let dy = self.offset[1];
        [i64::from(a.top).max(i64::from(b.top) + dy), i64::from(a.bottom).min(i64::from(b.bottom) + dy)]
    }
}

/// A pair, and a box around its shared pixels.
///
/// If `SIZE` is [`SMALL`], every read is clamped. Otherwise, a `Window` guarantees what the unchecked reads need: the
/// pair is ordered by [`Pair::rightmost_first`], and the box is not empty and is inside both images.
#[derive(Clone, Copy)]
struct Window<'a, const SIZE: u8> {
    pair: Pair<'a>,
    area: Bounds,
}

impl<'a> Window<'a, SMALL> {
    #[inline(always)]
    fn small(pair: Pair<'a>) -> Self {
        Self { pair, area: pair.boxes() }
    }
}

impl<'a, const SIZE: u8> Window<'a, SIZE> {
    #[inline(always)]
    fn tight(pair: Pair<'a>) -> Option<Self> {
        if SIZE == SMALL {
            let area = pair.boxes();
            return (area.width().min(area.height()) >= -FAR).then_some(Self { pair, area });
        }
        let pair = pair.rightmost_first();
        let area = pair.boxes();
        if area.width() <= 0 {
            return None;
        }
        // SAFETY: the area has columns, and they lie in both bitmaps' bounds.
        let (a, b) =
            unsafe { (pair.a.hull().up_to(area.right - 1), pair.b.hull().onward_from(area.left - pair.offset[0])) };
        let [top, bottom] = pair.common_rows(a, b);
        if top < bottom { Some(Self::inside_both(pair, Bounds { top, bottom, ..area })) } else { None }
    }

    /// The window for a query that reads every row, with no early exit.
    #[inline(always)]
    fn to_read_whole(pair: Pair<'a>) -> Option<Self> {
        if SIZE != MEDIUM {
            return Self::tight(pair);
        }
        // For medium sprites, loading the hull takes longer than reading the rows that it would skip.
        let pair = pair.rightmost_first();
        if pair.boxes().is_empty() { None } else { Some(Self::inside_both(pair, pair.boxes())) }
    }

    #[inline(always)]
    fn inside_both(pair: Pair<'a>, area: Bounds) -> Self {
        // Columns come from the two boxes, and rows from the two hulls; those lie inside the images.
        debug_assert!(pair.offset[0] <= 0 && 0 <= area.top && area.bottom <= pair.a.height().into());
        Self { pair, area }
    }

    /// Gives a small window a fixed number of rows, so that its loop has no branch. Other sizes are unchanged.
    #[inline(always)]
    fn with_rows(self, rows: i64) -> Self {
        if SIZE == SMALL { Self { area: Bounds { bottom: self.area.top + rows, ..self.area }, ..self } } else { self }
    }

    /// Calls `visit` with the shared pixels, one vector at a time, and with the top-left corner of each vector.
    #[inline(always)]
    fn walk<W: Words>(self, mut visit: impl FnMut(W, Point) -> ControlFlow<()>) -> ControlFlow<()> {
        let Self { pair: pair @ Pair { offset: [dx, dy], .. }, area } = self;
        if SIZE == SMALL {
            for row in (0..area.height()).step_by(W::ROWS) {
                let top = area.top + row;
                let a = pair.a.first_strip::<W>(top).shift_down(dx.max(0) as u64);
                let b = pair.b.first_strip::<W>(top - dy).shift_down((-dx).max(0) as u64);
                visit(a.and(b), [dx.max(0), top])?;
            }
            return Continue(());
        }
        let mut left = area.left & !63;
        loop {
            let (mut top, mut bottom) = (area.top, area.bottom);
            if SIZE == LARGE {
                let span = |bitmap: &Bitmap, x: i64| bitmap.spans()[x as usize / 64];
                let other = span(pair.b, left - dx).union(span(pair.b, (area.right - 1).min(left + 63) - dx));
                let rows = pair.common_rows(span(pair.a, left), other);
                (top, bottom) = (top.max(rows[0]), bottom.min(rows[1]));
            }
            let mut strip = self.strip([left, top]);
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
            if left >= area.right {
                break;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn any_shared<W: Words>(self) -> bool {
        // For a small window and wide vectors, an early exit costs more in mispredictions than it saves.
        let exits_early = SIZE != SMALL || W::ROWS < MAX_ROWS;
        let (window, mut found) = (if exits_early { self } else { self.with_rows(SMALL_ROWS.into()) }, W::splat(0));
        let flow = window.walk::<W>(
            #[inline(always)]
            |shared, _| {
                found = if exits_early { shared } else { found.or(shared) };
                if exits_early && found.any() { Break(()) } else { Continue(()) }
            },
        );
        if exits_early { flow.is_break() } else { found.any() }
    }

    /// `left` is the start of a strip of `a`.
    #[inline(always)]
    fn strip(self, [left, top]: Point) -> Strip {
        let Pair { a, b, offset: [dx, dy] } = self.pair;
        let shift = -dx as u32 % 64;
        let (low, straddles) = (b.address(left - dx, top - dy), left + 64 - i64::from(shift) < self.area.right);
        let high = select_unpredictable(straddles, low.wrapping_add(b.stride()), CLEAR.0.as_ptr());
        Strip { a: a.address(left, top), low, high, high_step: straddles.into(), shift }
    }
}

static CLEAR: Aligned<[u64; MAX_ROWS]> = Aligned([0; MAX_ROWS]);

/// Pointers to a row in one strip of `a`, and in the two strips of `b` that overlap it. If the second strip of `b` is
/// outside the window, `high` stays on [`CLEAR`].
struct Strip {
    a: *const u64,
    low: *const u64,
    high: *const u64,
    high_step: usize,
    shift: u32,
}

impl Strip {
    /// Returns the shared pixels of the next vector of rows. Any rows past the end of the window come out clear.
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

struct BySketches<'a>(Pair<'a>);

impl Kernel for BySketches<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let Pair { a, b, offset } = self.0;
        let Some((first, second)) = a.sketch.get().zip(b.sketch.get()) else {
            return overlaps_unsketched(a, b, offset[0], offset[1]);
        };
        match first.verdict::<S>(second, offset) {
            Some(verdict) => verdict,
            None => overlaps_by_pixels(a, b, offset[0], offset[1]),
        }
    }
}

/// This and the next are functions of their own, so that the usual case need not save any registers.
#[inline(never)]
fn overlaps_unsketched(a: &Bitmap, b: &Bitmap, x: i64, y: i64) -> bool {
    _ = (a.sketch(), b.sketch());
    overlaps_by_pixels(a, b, x, y)
}

#[inline(never)]
fn overlaps_by_pixels(a: &Bitmap, b: &Bitmap, x: i64, y: i64) -> bool {
    let pair = Pair { a, b, offset: [x, y] };
    match pair.size() {
        SMALL => pair.dispatch(Overlaps::<SMALL>),
        MEDIUM => pair.dispatch(Overlaps::<MEDIUM>),
        _ => pair.dispatch(Overlaps::<LARGE>),
    }
}

struct Overlaps<'a, const SIZE: u8>(Pair<'a>);

impl<const SIZE: u8> Kernel for Overlaps<'_, SIZE> {
    type Output = bool;
    const COPIES: Copies = Copies::All;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let Some(window @ Window { area, .. }) = Window::<SIZE>::tight(self.0) else { return false };
        if SIZE == LARGE {
            // Large sprites that overlap at all usually overlap in the middle of the window, so try there first.
            let spare_rows = (area.height() - S::Words::ROWS as i64).max(0);
            let middle = [(area.left + area.width() / 2) & !63, area.top + spare_rows / 2];
            // SAFETY: the middle is in the window.
            if unsafe { window.strip(middle).next_shared::<S::Words>() }.any() {
                return true;
            }
        }
        window.any_shared::<S::Words>()
    }
}

struct Area<'a, const SIZE: u8>(Pair<'a>);

impl<const SIZE: u8> Kernel for Area<'_, SIZE> {
    type Output = u64;
    const COPIES: Copies = Copies::All;

    #[inline(always)]
    fn run<S: Simd>(self) -> u64 {
        let Some(mut window) = Window::<SIZE>::to_read_whole(self.0) else { return 0 };
        if S::Words::ROWS == MAX_ROWS {
            // Without a popcount instruction, it is worth a branch to skip counting half of the rows.
            let is_short = !S::COUNTS_BITS && window.area.height() <= MAX_ROWS as i64;
            window = window.with_rows(if is_short { MAX_ROWS as i64 } else { SMALL_ROWS.into() });
        }
        let mut counts = S::Words::splat(0);
        let _ = window.walk::<S::Words>(
            #[inline(always)]
            |shared, _| {
                counts = counts.add(shared.count_ones());
                Continue(())
            },
        );
        counts.sum()
    }
}

/// `SIZE` is not [`SMALL`].
struct First<'a, const SIZE: u8>(Pair<'a>);

impl<const SIZE: u8> Kernel for First<'_, SIZE> {
    type Output = Option<Point>;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        // Each pixel has the key `y << 32 | x`, so the smallest key is the topmost, then leftmost, pixel.
        let mut best = i64::MAX;
        let _ = Window::<SIZE>::to_read_whole(self.0)?.walk::<S::Words>(
            #[inline(always)]
            |shared, corner| {
                if SIZE == MEDIUM || corner[1] << 32 < best && shared.any() {
                    let mut slab = [0; SLAB_ROWS];
                    shared.store(&mut slab);
                    best = best.min(first_bit(&slab, corner).map_or(i64::MAX, |[x, y]| y << 32 | x));
                }
                Continue(())
            },
        );
        // The window's coordinates are relative to whichever bitmap is on the right.
        let origin = self.0.offset.map(|along| select_unpredictable(self.0.offset[0] > 0, along, 0));
        (best != i64::MAX).then_some(sum([best & 0xffff_ffff, best >> 32], origin))
    }
}

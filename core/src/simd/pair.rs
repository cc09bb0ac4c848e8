//! Two bitmaps, word against word. Coordinates are those of `a`; `b` lies at `offset`.

use std::ops::ControlFlow::{self, Break, Continue};

use super::lanes::MAX_ROWS;
use super::{Bitmap, Kernel, Simd, Words, dispatch};
use crate::bounds::{Bounds, Point};

/// Windows up to this tall are scanned as they are; taller ones repay trimming and probing.
const SHORT: i64 = 48;

#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub a: &'a Bitmap,
    pub b: &'a Bitmap,
    pub offset: Point,
}

impl Pair<'_> {
    #[inline(always)]
    pub fn overlaps(self) -> bool {
        dispatch(Overlaps(self))
    }

    #[inline(always)]
    pub fn area(self) -> u64 {
        dispatch(Area(self))
    }

    /// The topmost, then leftmost, shared pixel.
    #[inline(always)]
    pub fn first(self) -> Option<Point> {
        dispatch(First(self))
    }

    /// [`Self::overlaps`], for a caller that is itself a kernel.
    #[inline(always)]
    pub fn overlaps_on<S: Simd>(self) -> bool {
        let window = self.window();
        if window.is_empty() {
            return false;
        }
        if window.height() > SHORT {
            // Big sprites that meet at all usually meet in the middle of what they share.
            let left = window.left + (window.width() - 64).max(0) / 2;
            let top = window.top + (window.height() - S::Words::ROWS as i64) / 2;
            // SAFETY: both lie in the window.
            if unsafe { self.shared_column(left, window).rows::<S::Words>(top) }.any() {
                return true;
            }
        }
        self.scan::<S::Words>(
            #[inline(always)]
            |shared, _| if shared.any() { Break(()) } else { Continue(()) },
        )
        .is_break()
    }

    #[inline(always)]
    fn window(self) -> Bounds {
        self.a.bounds().intersection(self.b.bounds().moved(self.offset))
    }

    /// Hands `visit` the shared pixels, a vector at a time, with the corner of each.
    #[inline(always)]
    fn scan<W: Words>(self, mut visit: impl FnMut(W, Point) -> ControlFlow<()>) -> ControlFlow<()> {
        let window = self.window();
        if window.is_empty() {
            return Continue(());
        }
        let mut left = window.left;
        while left < window.right {
            // SAFETY: `left` lies in the window.
            let column = unsafe { self.shared_column(left, window) };
            let (mut top, bottom) =
                if window.height() > SHORT { column.trimmed(self) } else { (window.top, window.bottom) };
            while top < bottom {
                // SAFETY: `top` lies in the window, of which the trimmed rows are a part.
                visit(unsafe { column.rows(top) }, [left, top])?;
                top += W::ROWS as i64;
            }
            left += 64;
        }
        Continue(())
    }

    /// # Safety
    /// `window` must be [`Self::window`], and `left` one of its columns.
    #[inline(always)]
    unsafe fn shared_column(self, left: i64, window: Bounds) -> SharedColumn {
        let width = (window.right - left).min(64);
        SharedColumn {
            a: Straddle::new(self.a, left, width, 0),
            b: Straddle::new(self.b, left - self.offset[0], width, -self.offset[1]),
            inside: u64::MAX >> (64 - width),
        }
    }
}

/// The one or two strips that hold up to 64 columns, all of them inside the bitmap.
#[derive(Clone, Copy)]
struct Straddle {
    strips: [usize; 2],
    /// Where row 0 of `a` would be in each strip, which may be outside it.
    origins: [*const u64; 2],
    shift: u32,
}

impl Straddle {
    #[inline(always)]
    fn new(bitmap: &Bitmap, left: i64, width: i64, row_offset: i64) -> Self {
        let strips = [(left >> 6) as usize, ((left + width - 1) >> 6) as usize];
        let origin = |strip: usize| {
            bitmap.words().as_ptr().wrapping_add(bitmap.index(strip, 0)).wrapping_offset(row_offset as isize)
        };
        Self { strips, origins: [origin(strips[0]), origin(strips[1])], shift: (left & 63) as u32 }
    }

    /// # Safety
    /// Row `top` of `a` must cross this bitmap's image.
    #[inline(always)]
    unsafe fn rows<W: Words>(self, top: i64) -> W {
        let [low, high] = [self.origins[0].wrapping_add(top as usize), self.origins[1].wrapping_add(top as usize)];
        // SAFETY: the first row is in the strip, and the padding after it covers the rest.
        unsafe { W::read(low).funnel(W::read(high), self.shift) }
    }
}

#[derive(Clone, Copy)]
struct SharedColumn {
    a: Straddle,
    b: Straddle,
    inside: u64,
}

impl SharedColumn {
    /// Rows past the window's bottom come out clear, since one of the bitmaps has ended there.
    ///
    /// # Safety
    /// `top` must be a row of the window.
    #[inline(always)]
    unsafe fn rows<W: Words>(self, top: i64) -> W {
        // SAFETY: the window lies inside both images.
        unsafe { self.a.rows::<W>(top).and(self.b.rows(top)).and(W::splat(self.inside)) }
    }

    /// The rows at which both bitmaps have something in these strips.
    #[inline(always)]
    fn trimmed(self, Pair { a, b, offset }: Pair<'_>) -> (i64, i64) {
        let span = |bitmap: &Bitmap, [low, high]: [usize; 2]| bitmap.spans()[low].union(bitmap.spans()[high]);
        let (a, b) = (span(a, self.a.strips), span(b, self.b.strips));
        (i64::from(a.top).max(i64::from(b.top) + offset[1]), i64::from(a.bottom).min(i64::from(b.bottom) + offset[1]))
    }
}

struct Overlaps<'a>(Pair<'a>);

impl Kernel for Overlaps<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        self.0.overlaps_on::<S>()
    }
}

struct Area<'a>(Pair<'a>);

impl Kernel for Area<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self) -> u64 {
        let mut counts = S::Words::splat(0);
        let _ = self.0.scan::<S::Words>(
            #[inline(always)]
            |shared, _| {
                counts = counts.add(shared.count_ones());
                Continue(())
            },
        );
        counts.sum()
    }
}

struct First<'a>(Pair<'a>);

impl Kernel for First<'_> {
    type Output = Option<Point>;

    #[inline(always)]
    fn run<S: Simd>(self) -> Option<Point> {
        let mut best: Option<Point> = None;
        let _ = self.0.scan::<S::Words>(
            #[inline(always)]
            |shared, [left, top]| {
                if best.is_none_or(|[_, y]| top < y) && shared.any() {
                    let mut rows = [0; MAX_ROWS];
                    shared.store(&mut rows);
                    let row = rows.iter().take_while(|&&word| word == 0).count();
                    let found = [left + i64::from(rows[row].trailing_zeros()), top + row as i64];
                    best = best.filter(|&[_, y]| y <= found[1]).or(Some(found));
                }
                Continue(())
            },
        );
        best
    }
}

//! Bounding boxes in whole pixels. They use `i64`, so that adding `i32` positions and mask sizes cannot overflow.

use glam::DVec2;

use super::point::{Point, WORLD, nearest_whole, pixel_at, pixel_center};

/// The pixels `left..right` × `top..bottom`; none if either range is empty or reversed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// This field order stops the compiler from vectorising box arithmetic, which adds latency to small queries.
#[repr(C)]
pub(crate) struct Bounds {
    pub left: i64,
    pub right: i64,
    pub top: i64,
    pub bottom: i64,
}

impl Bounds {
    pub const EMPTY: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    /// Every pixel that has `i32` coordinates.
    pub const I32: Self = Self { left: -(1 << 31), top: -(1 << 31), right: 1 << 31, bottom: 1 << 31 };

    #[inline(always)]
    pub fn new([left, top]: Point, [width, height]: Point) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The smallest box that contains both pixels.
    #[inline(always)]
    pub fn spanning(a: Point, b: Point) -> Self {
        Self { left: a[0].min(b[0]), top: a[1].min(b[1]), right: a[0].max(b[0]) + 1, bottom: a[1].max(b[1]) + 1 }
    }

    /// The pixels that the box between two corners touches.
    #[inline(always)]
    pub fn touched_by([min, max]: [DVec2; 2]) -> Self {
        // A small margin settles ties, and covers rounding error in corners far from the origin.
        let pixel = |value: f64, spare: f64| nearest_whole((value - 0.5 + spare).clamp(-WORLD, WORLD));
        let spare = 1.0 / 128.0;
        Self {
            left: pixel(min.x, -spare),
            top: pixel(min.y, -spare),
            right: pixel(max.x, spare) + 1,
            bottom: pixel(max.y, spare) + 1,
        }
    }

    /// The pixels that contain any point within `reach` of `point` along each axis.
    pub fn around(point: DVec2, reach: f64) -> Self {
        Self::spanning(pixel_at(point - reach), pixel_at(point + reach))
    }

    /// Cuts the longer side roughly in half, at a multiple of `unit` from the corner. That side must exceed `unit`.
    #[inline(always)]
    pub fn halves(self, unit: i64) -> [Self; 2] {
        let half = |side: i64| (side + unit) / (2 * unit) * unit;
        let (x, y) = (self.left + half(self.width()), self.top + half(self.height()));
        if self.width() > self.height() {
            [Self { right: x, ..self }, Self { left: x, ..self }]
        } else {
            [Self { bottom: y, ..self }, Self { top: y, ..self }]
        }
    }

    /// The number of pixels, saturating at `i64::MAX`.
    #[inline(always)]
    pub fn area(self) -> i64 {
        self.width().max(0).saturating_mul(self.height().max(0))
    }

    #[inline(always)]
    pub fn corner(self) -> Point {
        [self.left, self.top]
    }

    #[inline(always)]
    pub fn width(self) -> i64 {
        self.right - self.left
    }

    #[inline(always)]
    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        ((self.left - self.right) & (self.top - self.bottom)) >= 0
    }

    #[inline(always)]
    pub fn contains(self, [x, y]: Point) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// Whether this box contains all of `other`, which must not be empty.
    #[inline(always)]
    pub fn holds(self, other: Self) -> bool {
        (self.left <= other.left)
            & (other.right <= self.right)
            & (self.top <= other.top)
            & (other.bottom <= self.bottom)
    }

    /// The centres of the top-left and bottom-right pixels.
    #[inline(always)]
    pub fn centers(self) -> [DVec2; 2] {
        [pixel_center(self.corner()), pixel_center([self.right - 1, self.bottom - 1])]
    }

    #[inline(always)]
    pub fn moved(self, [x, y]: Point) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    /// This box, extended by `x` pixels to the left and right and by `y` pixels above and below.
    #[inline(always)]
    pub fn grown(self, [x, y]: Point) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y }
    }

    /// The area that this box covers as it is moved by every offset in `offsets`.
    #[inline(always)]
    pub fn swept(self, offsets: Self) -> Self {
        Self {
            right: self.right + offsets.right - 1,
            bottom: self.bottom + offsets.bottom - 1,
            ..self.moved(offsets.corner())
        }
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// A branchless overlap filter. It is true if the boxes share a pixel, but may also be true if one is empty.
    #[inline(always)]
    pub fn may_meet(&self, other: Self) -> bool {
        ((self.left - other.right) & (other.left - self.right) & (self.top - other.bottom) & (other.top - self.bottom))
            < 0
    }

    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self {
                left: self.left.min(other.left),
                top: self.top.min(other.top),
                right: self.right.max(other.right),
                bottom: self.bottom.max(other.bottom),
            },
        }
    }

    /// The offsets that, added to `mover`, make it overlap this box.
    #[inline]
    pub fn reached_by(self, mover: Self) -> Self {
        if self.is_empty() || mover.is_empty() {
            return Self::EMPTY;
        }
        Self {
            left: self.left - mover.right + 1,
            top: self.top - mover.bottom + 1,
            right: self.right - mover.left,
            bottom: self.bottom - mover.top,
        }
    }
}

/// Whether a shape covers none or all of an area. It is `Unknown` if a cheap test shows neither.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Coverage {
    Clear,
    Unknown,
    Solid,
}

//! A *sketch* of a bitmap, which decides most pairs without reading any pixels.
//!
//! It has eight *inner* boxes that lie wholly in the solid pixels, and eight *outer* boxes that together cover them. If an
//! inner box of one bitmap meets an inner box of another, that is a sure hit. If no outer boxes meet, that is a sure miss.
//! All 128 pairs of boxes are compared in a few vectors, with no branch: as bytes if both bitmaps are small, and
//! otherwise as `i16`s.
//!
//! A sketch decides only what the pixels would, so no answer depends on whether a bitmap has one. `lazy` says when it is
//! drawn, on a coarse `grid`, by `inner` and `outer`.

mod grid;
mod inner;
mod lazy;
mod outer;

pub(super) use lazy::LazySketch;

use super::Bitmap;
use crate::geom::{Bounds, Point};
use crate::simd::{Boxes, Simd};

/// A larger bitmap has no sketch. At this size, a cell of the grid is a word wide.
const MAX_SIDE: u32 = 1 << 12;

/// The largest bitmap whose boxes fit bytes, once they are centred.
const MAX_SMALL_SIDE: u32 = 1 << 7;

/// The number of inner boxes, and of outer ones. Those that are not needed are empty.
pub(crate) const BOXES: usize = 8;

/// The first set of boxes is the inner one.
#[derive(Clone)]
pub(crate) struct Sketch {
    is_small: bool,
    bytes: Boxes<i8>,
    shorts: Boxes<i16>,
    /// For tests against geometric shapes: the left, right, top and bottom sides, each for every box in turn.
    pub sides: [[i16; 2 * BOXES]; 4],
}

impl Sketch {
    fn of(bitmap: &Bitmap) -> Self {
        // Each side of an empty box is so far past its opposite that no offset makes it meet anything.
        let (grid, far, back) = (grid::Grid::of(bitmap), i16::MAX, i16::MIN);
        let sides = |it: Bounds| match it.is_empty() {
            true => [far, back, far, back],
            false => [it.left, it.right, it.top, it.bottom].map(|side| side as i16),
        };
        let sets = [inner::boxes(bitmap, &grid), outer::boxes(bitmap, &grid)].map(|set| set.map(sides));
        let byte =
            |side: i16| side.saturating_sub(MAX_SMALL_SIDE as i16 / 2).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        Self {
            is_small: bitmap.width().max(bitmap.height()) <= MAX_SMALL_SIDE,
            bytes: Boxes::new(sets.map(|set| set.map(|sides| sides.map(byte)))),
            shorts: Boxes::new(sets),
            sides: [0, 1, 2, 3].map(|side| std::array::from_fn(|number| sets[number / BOXES][number % BOXES][side])),
        }
    }

    /// Whether the two bitmaps overlap, with `other` at the offset, if their sketches can tell.
    #[inline(always)]
    pub fn verdict<S: Simd>(&self, other: &Self, [x, y]: Point) -> Option<bool> {
        let is_within =
            |reach: u32| ((x + i64::from(reach)) as u64 | (y + i64::from(reach)) as u64) < 2 * u64::from(reach);
        let [is_hit, may_hit] = match self.is_small & other.is_small {
            true if is_within(MAX_SMALL_SIDE) => S::meet_bytes(&self.bytes, &other.bytes, x as i8, y as i8),
            false if is_within(MAX_SIDE) => self.shorts.meet::<S::Shorts>(&other.shorts, x as i16, y as i16),
            _ => return Some(false),
        };
        // A sure hit may always hit, so one comparison tells whether the pair is decided.
        (is_hit == may_hit).then_some(is_hit)
    }
}

//! Precomputed overlap results for one pair of masks.

use std::fmt;
use std::ops::Range;

use super::hits::WORD;
use super::scan::Test;
use super::{Hits, scan};
use crate::bits::low_bits;
use crate::geom::{Bounds, Point, difference, widen};
use crate::shape::minkowski::for_each_slab;
use crate::simd::{Aligned, Ints, Simd};
use crate::{Baked, Error, Mask};

const MAX_OFFSETS: u64 = 1 << 28;

/// A precomputed table of every relative position at which two masks overlap, so that a test only looks up one bit.
///
/// Use it to test one sprite against many copies of another. It borrows neither mask, and does not see later edits.
///
/// ```
/// use hitmask::{HitMap, Hits, Mask};
///
/// let (player, tree) = (Mask::from_fn(8, 8, |_| true)?, Mask::from_fn(8, 8, |[x, y]| x <= y)?);
/// let (map, mut hits) = (HitMap::new(&player, &tree)?, Hits::new());
/// map.hits([0, 0], &[[100, 0], [4, 4], [-7, 7]], |&position| position, &mut hits);
/// assert!(hits.iter().eq([1]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[doc(alias = "convolve")]
#[derive(Clone, PartialEq, Eq)]
pub struct HitMap {
    /// The positions of the second mask, relative to the first, at which their solid pixels' bounding boxes overlap.
    offsets: Bounds,
    /// One bit for each of those, row after row.
    table: Vec<u64>,
    row_words: usize,
}

impl HitMap {
    /// Builds the table. It uses one bit for each offset at which the masks' [`Mask::solid_bounds`] overlap.
    ///
    /// Building takes microseconds for typical sprites. It is slowest for large masks that interlock without touching:
    /// two checkerboards take milliseconds at 384 × 384 pixels, and seconds at 2,048 × 2,048.
    ///
    /// # Errors
    /// If there are more than 2²⁸ such offsets. A later version may raise this limit.
    pub fn new(first: &Mask, second: &Mask) -> Result<Self, Error> {
        let offsets = first.bitmap.bounds().reached_by(second.bitmap.bounds());
        let count = (offsets.width() * offsets.height()) as u64;
        if count > MAX_OFFSETS {
            return Err(Error::HitMapTooLarge { offsets: count, limit: MAX_OFFSETS });
        }
        let row_words = (offsets.width() as usize).div_ceil(64);
        let mut table = vec![0; row_words * offsets.height() as usize];
        for_each_slab(&second.bitmap, &first.bitmap, offsets, &mut |[x, y], slab| {
            let column = table[y as usize * row_words + x as usize / 64..].iter_mut().step_by(row_words);
            column.zip(slab).for_each(|(slot, &word)| *slot = word);
        });
        Ok(Self { offsets, table, row_words })
    }

    /// Returns the table as a shape. Its pixel (x, y) is solid if the second mask at (x, y) overlaps the first at (0,
    /// 0).
    ///
    /// # Errors
    /// If the map is wider or taller than a [`Mask`] can be.
    pub fn to_baked(&self) -> Result<Baked, Error> {
        let mut mask = Mask::new(self.offsets.width() as u32, self.offsets.height() as u32)?;
        mask.bitmap.rewrite(|strip, row, _| self.table[row * self.row_words + strip]);
        Ok(Baked { mask, position: self.offsets.corner() })
    }

    /// Whether the masks overlap at these positions.
    pub fn overlaps(&self, first: impl Into<[i32; 2]>, second: impl Into<[i32; 2]>) -> bool {
        self.look_up(first.into(), second.into())
    }

    fn look_up(&self, first: [i32; 2], second: [i32; 2]) -> bool {
        let offset = difference(widen(second), widen(first));
        let [x, y] = difference(offset, self.offsets.corner());
        self.offsets.contains(offset) && self.table[y as usize * self.row_words + x as usize / 64] >> (x % 64) & 1 != 0
    }

    /// Tests the first mask, at `first`, against a copy of the second mask at each item's position. Overwrites `hits`
    /// with the items that overlap.
    ///
    /// `position` returns an item's position. It may be called more than once per item, in any order, on any thread.
    #[inline]
    pub fn hits<'a, T: Sync, P: Into<[i32; 2]>>(
        &self,
        first: impl Into<[i32; 2]>,
        items: &'a [T],
        position: impl Fn(&'a T) -> P + Sync,
        hits: &mut Hits,
    ) {
        self.all(first.into(), &reader(items, position), items.len(), hits);
    }

    /// Whether [`HitMap::hits`] would find any item. The search stops soon after the first hit.
    #[inline]
    pub fn hits_any<'a, T: Sync, P: Into<[i32; 2]>>(
        &self,
        first: impl Into<[i32; 2]>,
        items: &'a [T],
        position: impl Fn(&'a T) -> P + Sync,
    ) -> bool {
        self.any(first.into(), &reader(items, position), items.len())
    }

    fn all(&self, first: [i32; 2], read: Read, length: usize, hits: &mut Hits) {
        scan::all(&Lookup::new(self, widen(first), read), length, hits);
    }

    fn any(&self, first: [i32; 2], read: Read, length: usize) -> bool {
        scan::any(&Lookup::new(self, widen(first), read), length)
    }
}

/// Fills a buffer with the items' positions, starting at the given index.
type Read<'r> = &'r (dyn Fn(usize, &mut [[u32; 2]]) + Sync);

/// This is the only part of a look-up that is compiled again for each closure type.
fn reader<'a, T: Sync, P: Into<[i32; 2]>>(
    items: &'a [T],
    position: impl Fn(&'a T) -> P + Sync,
) -> impl Fn(usize, &mut [[u32; 2]]) + Sync {
    move |first, positions| {
        let (items, mut index) = (&items[first..first + positions.len()], 0);
        while index < positions.len() {
            let [x, y] = position(&items[index]).into();
            positions[index] = [x as u32, y as u32];
            index += 1;
        }
    }
}

impl fmt::Debug for HitMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "HitMap({}x{} offsets)", self.offsets.width(), self.offsets.height())
    }
}

/// The part of a map that `i32` positions can reach, so that wrapping 32-bit lanes are exact.
struct Lookup<'m> {
    table: &'m [u64],
    /// Adding this to a position gives its coordinates within that part.
    shift: [u32; 2],
    size: [u32; 2],
    /// The index in the table of the bit for that part's top-left corner.
    first_bit: u32,
    row_bits: u32,
    read: Read<'m>,
}

impl<'m> Lookup<'m> {
    fn new(map: &'m HitMap, first: Point, read: Read<'m>) -> Self {
        let whole = map.offsets.moved(first);
        let part = whole.intersection(Bounds::new([i32::MIN.into(); 2], [1 << 32; 2]));
        let ([x, y], row_bits) = (difference(part.corner(), whole.corner()), map.row_words as i64 * 64);
        Self {
            table: &map.table,
            shift: part.corner().map(|start| -start as u32),
            size: [part.width(), part.height()].map(|side| side.max(0) as u32),
            first_bit: (y * row_bits + x) as u32,
            row_bits: row_bits as u32,
            read,
        }
    }
}

impl Test for Lookup<'_> {
    fn nanoseconds_to_read(&self) -> u64 {
        0
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, items: Range<usize>, words: &mut [usize]) -> u64 {
        let items = items.start..items.end.min(items.start + words.len() * WORD);
        let count = |number: usize| WORD.min(items.len().saturating_sub(number * WORD));
        // Positions are read one iteration before they are used, because a vector load stalls on recent stores.
        let mut buffers = Aligned([[[0; 2]; WORD]; 2]);
        for number in 0..=words.len() {
            if number < words.len() {
                (self.read)(items.start + number * WORD, &mut buffers.0[number % 2][..count(number)]);
            }
            if let Some(last) = number.checked_sub(1) {
                words[last] = (self.look_up::<S::Ints>(&buffers.0[last % 2]) & low_bits(count(last) as i64)) as usize;
            }
        }
        items.len() as u64 / 2
    }
}

impl Lookup<'_> {
    #[inline(always)]
    fn look_up<I: Ints>(&self, positions: &[[u32; 2]; WORD]) -> u64 {
        let mut hit = 0;
        for first in (0..WORD).step_by(I::LANES) {
            let [x, y] = I::load_pairs(&positions[first..]);
            let (x, y) = (x.add(I::splat(self.shift[0])), y.add(I::splat(self.shift[1])));
            let inside = x.less_than(I::splat(self.size[0])) & y.less_than(I::splat(self.size[1]));
            if inside != 0 {
                let bit = y.mul(I::splat(self.row_bits)).add(x).add(I::splat(self.first_bit));
                hit |= (bit.gather_bits(self.table) & inside) << first;
            }
        }
        hit
    }
}

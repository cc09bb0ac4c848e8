//! A map's pixels, read as if every tile were drawn into one mask. Coordinates are the map's own.

use super::{Stamp, TileMap};
use crate::bitmap::Bitmap;
use crate::bitmap::pair::Pair;
use crate::bitmap::slab::SLAB_ROWS;
use crate::bits::low_bits;
use crate::geom::{Bounds, Coverage, Point, difference, sum};
use crate::simd::{Copies, Kernel, Simd, Word, Words, dispatch, dispatch_parts};

impl TileMap {
    /// Visits at least the tiles whose solid bounds meet `area`, until `visit` returns true. It gets each one's cell,
    /// counted from the first, and the corner of its mask.
    #[inline(always)]
    pub(crate) fn any_stamp_near(&self, area: Bounds, mut visit: impl FnMut(Point, &Stamp, Point) -> bool) -> bool {
        let area = area.intersection(self.bounds).moved(difference([0, 0], self.corner));
        if area.is_empty() {
            return false;
        }
        for class in &self.classes {
            let ([width, height], corners) = (self.cell, area.reached_by(class.reach));
            let cells = Bounds {
                left: cells_before(corners.left, width),
                right: cells_before(corners.right, width).min(self.size[0]),
                top: cells_before(corners.top, height),
                bottom: cells_before(corners.bottom, height).min(self.size[1]),
            };
            // Prefetch the cells, so that they load while the CPU recovers from a mispredicted branch on the occupancy.
            [0, 1].into_iter().for_each(|row| self.cells.prefetch(self.place_of([cells.left, cells.top + row])));
            let is_found = class.occupancy.any_in(
                cells,
                #[inline(always)]
                |cell| {
                    let stamp = &self.stamps[self.cells[self.place_of(cell)] as usize - 1];
                    visit(cell, stamp, sum(self.corner_of(cell), stamp.offset))
                },
            );
            if self.classes.len() == 1 || is_found {
                return is_found;
            }
        }
        false
    }

    pub(crate) fn has(&self, pixel: Point) -> bool {
        self.any_stamp_near(Bounds::new(pixel, [1, 1]), |_, stamp, corner| {
            stamp.mask.bitmap.get(difference(pixel, corner))
        })
    }

    /// False only if no pixel of `area` is solid.
    pub(crate) fn may_hold(&self, area: Bounds) -> bool {
        self.any_stamp_near(area, |_, stamp, corner| area.may_meet(stamp.mask.bitmap.bounds().moved(corner)))
    }

    /// Unlike [`Self::may_hold`], it reads the tiles' pixels, since a small part of one may be enlarged a great deal.
    pub(crate) fn coverage(&self, area: Bounds) -> Coverage {
        let mut is_solid = false;
        let has_any = self.any_stamp_near(area, |_, stamp, corner| {
            let own = area.moved(difference([0, 0], corner));
            is_solid = stamp.mask.bitmap.all_in(own);
            is_solid || stamp.mask.bitmap.any_in::<Word>(own)
        });
        match has_any {
            true if is_solid => Coverage::Solid,
            true => Coverage::Unknown,
            false => Coverage::Clear,
        }
    }

    pub(crate) fn overlaps(&self, bitmap: &Bitmap, position: Point) -> bool {
        let [x, y] = position;
        dispatch_parts((self, bitmap), (x, y), |(map, bitmap), (x, y)| Overlaps { map, bitmap, position: [x, y] })
    }

    /// Reads the pixels of `area`, which is at most 64 wide, into `rows`, and returns whether any is solid. It
    /// overwrites whole slabs, so pixels to the right of the area and below it may be included. If it returns false,
    /// `rows` may be unchanged.
    pub(crate) fn read(&self, area: Bounds, rows: &mut [u64]) -> bool {
        rows.as_chunks_mut().0[..(area.height() as usize).div_ceil(SLAB_ROWS)].fill([0; SLAB_ROWS]);
        self.add_to(area, rows)
    }

    /// Like [`Self::read`], but keeps the bits that are already set.
    pub(crate) fn add_to(&self, area: Bounds, rows: &mut [u64]) -> bool {
        dispatch(&mut Read { map: self, area, rows })
    }
}

/// How many cells of this `side` start before `pixel`.
#[inline(always)]
fn cells_before(pixel: i64, side: i64) -> i64 {
    let rounded_up = pixel.max(0) + side - 1;
    // Most cells are a power of two, and a division would take as long as the rest of a query.
    if side & (side - 1) == 0 { rounded_up >> side.trailing_zeros() } else { rounded_up / side }
}

struct Overlaps<'a> {
    map: &'a TileMap,
    bitmap: &'a Bitmap,
    position: Point,
}

impl Kernel for Overlaps<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let Self { map, bitmap, position } = self;
        map.any_stamp_near(
            bitmap.bounds().moved(position),
            #[inline(always)]
            |_, stamp, corner| {
                Pair { a: bitmap, b: &stamp.mask.bitmap, offset: difference(corner, position) }.overlaps_on::<S>()
            },
        )
    }
}

struct Read<'a> {
    map: &'a TileMap,
    area: Bounds,
    rows: &'a mut [u64],
}

impl Kernel for &mut Read<'_> {
    type Output = bool;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let (area, mut solid) = (self.area, S::Words::splat(0));
        let rows = &mut self.rows[..(area.height() as usize).next_multiple_of(SLAB_ROWS)];
        self.map.any_stamp_near(
            area,
            #[inline(always)]
            |_, stamp, [left, top]| {
                let column = stamp.mask.bitmap.column(area.left - left);
                // A fixed number of rows for each size of tile keeps the loop's branch predictable.
                let count = rows.len().min((stamp.mask.bitmap.height() as usize).next_multiple_of(S::Words::ROWS));
                let first = (top - area.top).clamp(0, (rows.len() - count) as i64) as usize;
                for row in (first..first + count).step_by(S::Words::ROWS) {
                    let pixels = column.rows_with_no_branch::<S::Words>(area.top + row as i64 - top);
                    S::Words::load(&rows[row..]).or(pixels).store(&mut rows[row..]);
                    solid = solid.or(pixels.and(S::Words::first_rows(area.height() - row as i64)));
                }
                false
            },
        );
        solid.and(S::Words::splat(low_bits(area.width()))).any()
    }
}

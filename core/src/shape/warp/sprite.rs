//! A warp and an upright mask behind one trait, so that a pair's algorithm is written once.

use super::Warp;
use super::blocks::{Group, Sampler};
use super::shortcuts::{Lattice, PlacedOctagon};
use crate::Mask;
use crate::bits::used_bytes;
use crate::geom::{Bounds, Point, difference};
use crate::shape::Placed;
use crate::simd::{Ints, Simd, Words};

/// A shape that a warp can be tested against: another warp, or an upright mask.
pub(super) trait Sprite {
    type Blocks<'s>: Blocks
    where
        Self: 's;

    fn bounds(&self) -> Bounds;
    fn on_lattice<S: Simd>(&self, lattice: Lattice) -> u64;
    fn octagon(&self, origin: Point) -> PlacedOctagon;
    /// False only if no world pixel of `area` is solid.
    fn may_hold<W: Words>(&self, area: Bounds) -> bool;
    fn blocks<I: Ints>(&self) -> Self::Blocks<'_>;
}

pub(super) trait Blocks {
    type Group;

    /// The group at `corner`, and a bit for each of its blocks that may have solid pixels.
    fn group<S: Simd>(&self, corner: Point) -> (Self::Group, u64);
    fn block<S: Simd>(&self, group: &Self::Group, block: usize) -> u64;
}

impl Sprite for Warp<'_> {
    type Blocks<'s>
        = Sampler<'s, Mask>
    where
        Self: 's;

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline(always)]
    fn on_lattice<S: Simd>(&self, lattice: Lattice) -> u64 {
        lattice.on_warp::<S>(self)
    }

    #[inline(always)]
    fn octagon(&self, origin: Point) -> PlacedOctagon {
        PlacedOctagon::of_warp(self, origin)
    }

    #[inline(always)]
    fn may_hold<W: Words>(&self, area: Bounds) -> bool {
        self.image.bitmap.any_in::<W>(self.image_box(area))
    }

    #[inline(always)]
    fn blocks<I: Ints>(&self) -> Sampler<'_, Mask> {
        Sampler::new::<I>(self)
    }
}

impl Blocks for Sampler<'_, Mask> {
    type Group = Group;

    #[inline(always)]
    fn group<S: Simd>(&self, corner: Point) -> (Group, u64) {
        let group = Sampler::group::<4>(self, corner);
        let near = group.near;
        (group, near)
    }

    #[inline(always)]
    fn block<S: Simd>(&self, group: &Group, block: usize) -> u64 {
        Sampler::block::<S>(self, group, block)
    }
}

impl Sprite for Placed<'_> {
    type Blocks<'s>
        = Placed<'s>
    where
        Self: 's;

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        self.pixel_bounds()
    }

    #[inline(always)]
    fn on_lattice<S: Simd>(&self, lattice: Lattice) -> u64 {
        lattice.on_upright::<S>(self)
    }

    #[inline(always)]
    fn octagon(&self, origin: Point) -> PlacedOctagon {
        PlacedOctagon::of_upright(self, origin)
    }

    #[inline(always)]
    fn may_hold<W: Words>(&self, area: Bounds) -> bool {
        self.mask.bitmap.any_in::<W>(area.moved(difference([0, 0], self.position)))
    }

    #[inline(always)]
    fn blocks<I: Ints>(&self) -> Placed<'_> {
        *self
    }
}

impl Blocks for Placed<'_> {
    type Group = [[u64; 16]; 2];

    #[inline(always)]
    fn group<S: Simd>(&self, corner: Point) -> (Self::Group, u64) {
        let [left, top] = difference(corner, self.position);
        let rows =
            [self.mask.bitmap.slab::<S::Words>([left, top]), self.mask.bitmap.slab::<S::Words>([left, top + 16])];
        let mut used = 0;
        for (number, rows) in rows.as_flattened().as_chunks::<8>().0.iter().enumerate() {
            used |= (used_bytes(rows.iter().fold(0, |columns, row| columns | row)) & 15) << (4 * number);
        }
        (rows, used)
    }

    #[inline(always)]
    fn block<S: Simd>(&self, rows: &Self::Group, block: usize) -> u64 {
        let rows = rows.as_flattened().as_chunks::<8>().0[block / 4 % 4];
        u64::from_le_bytes(rows.map(|row| (row >> (block % 4 * 8)) as u8))
    }
}

//! Whether a warp overlaps another, or an upright mask.
//!
//! There are three stages: a few samples find most hits, the bounding octagons rule out most misses, and a search
//! settles the rest. Each stage is a separate kernel, so that the common case does not pay to save the registers that
//! later stages need.

use smallvec::SmallVec;

use super::shortcuts::Lattice;
use super::sprite::{Blocks, Sprite};
use super::{BLOCK, Warp};
use crate::bits::{low_bits, ones};
use crate::geom::Bounds;
use crate::shape::Placed;
use crate::simd::{Copies, Kernel, Simd, dispatch_parts};

/// The side of a group of 4 × 4 blocks.
const GROUP_SIDE: i64 = 4 * BLOCK;

/// In a larger box, the first lattice is so coarse that a finer one is worth trying before the search.
const COARSE_AREA: i64 = 64 * 64;

impl Warp<'_> {
    pub(crate) fn overlaps(&self, other: &Warp<'_>) -> bool {
        overlaps(other, self)
    }

    pub(crate) fn overlaps_upright(&self, other: &Placed<'_>) -> bool {
        overlaps(other, self)
    }
}

#[inline(always)]
fn overlaps<A: Sprite>(a: &A, b: &Warp) -> bool {
    let area = a.bounds().intersection(b.bounds);
    if area.is_empty() {
        return false;
    }
    // The arguments are packed so that they are all passed in registers.
    let Lattice { corner: [left, top], pitch: [across, down] } = Lattice::over(area);
    dispatch_parts(
        (&(a, b), u64::from(across) | u64::from(down) << 32),
        (left, top),
        |(&(a, b), pitch), (left, top)| LatticeTest {
            a,
            b,
            lattice: Lattice { corner: [left, top], pitch: [pitch as u32, (pitch >> 32) as u32] },
        },
    )
}

struct LatticeTest<'a, A> {
    a: &'a A,
    b: &'a Warp<'a>,
    lattice: Lattice,
}

impl<A: Sprite> Kernel for LatticeTest<'_, A> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let Self { a, b, lattice } = self;
        a.on_lattice::<S>(lattice) & b.on_lattice::<S>(lattice) != 0 || dispatch_parts(a, b, Separation)
    }
}

struct Separation<'a, A>(&'a A, &'a Warp<'a>);

impl<A: Sprite> Kernel for Separation<'_, A> {
    type Output = bool;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let Self(a, b) = self;
        let (first, second) = (a.octagon(b.bounds.corner()), b.octagon(b.bounds.corner()));
        !(first.shuts_out(&second) | second.shuts_out(&first)) && dispatch_parts(a, b, Subdivision)
    }
}

/// Halves the shared box, drops each part in which either image is clear, and samples the blocks that remain.
struct Subdivision<'a, A>(&'a A, &'a Warp<'a>);

impl<A: Sprite> Kernel for Subdivision<'_, A> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let Self(a, b) = self;
        let mut area = a.bounds().intersection(b.bounds);
        if area.area() > COARSE_AREA && meet_on_finer_lattice::<S>(a, b, area) {
            return true;
        }
        let (first, second) = (a.blocks::<S::Ints>(), b.blocks::<S::Ints>());
        // Each split on the way down pushes one half. A side of the world can be halved at most 43 times.
        let mut waiting = SmallVec::<[Bounds; 96]>::new();
        loop {
            if a.may_hold::<S::Words>(area) && b.may_hold::<S::Words>(area) {
                let aligned = Bounds { left: area.left & -BLOCK, top: area.top & -BLOCK, ..area };
                if aligned.width().max(aligned.height()) > GROUP_SIDE {
                    let [near, far] = aligned.halves(GROUP_SIDE);
                    waiting.push(far.intersection(area));
                    area = near.intersection(area);
                    continue;
                }
                if share_a_pixel::<S>(&first, &second, aligned) {
                    return true;
                }
            }
            let Some(next) = waiting.pop() else { return false };
            area = next;
        }
    }
}

/// Lays a lattice over each quarter of `area`.
#[inline(always)]
fn meet_on_finer_lattice<S: Simd>(a: &impl Sprite, b: &Warp, area: Bounds) -> bool {
    let (x, y, mut shared) = ((area.left + area.right) >> 1, (area.top + area.bottom) >> 1, 0);
    for (left, right) in [(area.left, x), (x, area.right)] {
        for (top, bottom) in [(area.top, y), (y, area.bottom)] {
            let lattice = Lattice::over(Bounds { left, right, top, bottom });
            shared |= a.on_lattice::<S>(lattice) & b.on_lattice::<S>(lattice);
        }
    }
    shared != 0
}

/// Whether the two share a solid pixel. `area` must start at a block's corner and fit in one group.
#[inline(always)]
fn share_a_pixel<S: Simd>(a: &impl Blocks, b: &impl Blocks, area: Bounds) -> bool {
    let ((first, in_first), (second, in_second)) = (a.group::<S>(area.corner()), b.group::<S>(area.corner()));
    let [columns, rows] = [(area.width() + BLOCK - 1) >> 3, (area.height() + BLOCK - 1) >> 3];
    for block in ones(in_first & in_second & (low_bits(columns) * 0x1111) & low_bits(4 * rows)) {
        let pixels = a.block::<S>(&first, block);
        if pixels != 0 && pixels & b.block::<S>(&second, block) != 0 {
            return true;
        }
    }
    false
}

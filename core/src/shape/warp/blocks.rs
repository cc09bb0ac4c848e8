//! Sampling a warp in blocks of 8 × 8 world pixels.
//!
//! Unless the image is scaled far down, all of a block's samples lie in a window of 16 × 16 image pixels. The window
//! fits in a SIMD vector, where a permutation looks pixels up several times faster than a gather from memory.

use glam::DVec2;

use super::image::Image;
use super::{BLOCK, Warp, error_bound};
use crate::bits::low_bits;
use crate::geom::{Point, nearest_and_value, nearest_whole, pixel_corner};
use crate::simd::{Int, Ints, Simd};

/// The number of blocks whose corners are transformed together.
pub(super) const GROUP: usize = 16;

/// The distance from a block's first pixel to its last.
const LAST: f64 = (BLOCK - 1) as f64;

/// The column, and the row, of each of a block's pixels.
const PLACES: [[u32; 64]; 2] = {
    let (mut places, mut pixel) = ([[0; 64]; 2], 0);
    while pixel < 64 {
        (places[0][pixel], places[1][pixel]) = (pixel as u32 % 8, pixel as u32 / 8);
        pixel += 1;
    }
    places
};

/// One image coordinate across a block, in fixed point.
#[derive(Clone, Copy)]
struct Axis {
    fraction_bits: u32,
    one: f64,
    /// How much the coordinate changes per column, and per row.
    steps: [u32; 2],
    /// The distances from the block's smallest coordinate to its corner's coordinate, and to its largest.
    to_corner: u32,
    extent: u32,
    /// Whole pixels that are added first and taken off last, to keep the sums positive.
    bias: u32,
}

impl Axis {
    #[inline(always)]
    fn new(steps: DVec2) -> Self {
        let bias = nearest_whole(LAST * (steps.x.abs() + steps.y.abs())) as u32 + 2;
        let fraction_bits = bias.leading_zeros() - 1;
        let one = f64::from(1_u32 << fraction_bits);
        let [x, y] = [nearest_whole(steps.x * one), nearest_whole(steps.y * one)];
        let (to_corner, extent) = ((7 * (-x.min(0) - y.min(0))) as u32, (7 * (x.abs() + y.abs())) as u32);
        Self { fraction_bits, one, steps: [x as u32, y as u32], to_corner, extent, bias }
    }

    /// Returns a block's smallest coordinate, as a whole part and a fraction, given the coordinate of its corner.
    #[inline(always)]
    fn least(&self, corner: f64) -> (u32, u32) {
        // Past this, the whole block is outside any mask, and any map that may be posed.
        let corner = if corner > -1e9 { if corner < 1e9 { corner } else { 1e9 } } else { -1e9 };
        let (nearest, rounded) = nearest_and_value(corner);
        let least = (nearest_whole((corner - rounded) * self.one) as u32)
            .wrapping_add((self.bias << self.fraction_bits).wrapping_sub(self.to_corner));
        let whole = (nearest as u32).wrapping_sub(self.bias).wrapping_add(least >> self.fraction_bits);
        (whole, least & !(u32::MAX << self.fraction_bits))
    }

    /// The offsets of the block's pixels from its smallest coordinate: one per lane, starting at pixel `first`.
    #[inline(always)]
    fn offsets<I: Ints>(&self, first: usize) -> I {
        let across = I::load(&PLACES[0][first..]).mul(I::splat(self.steps[0]));
        across.add(I::load(&PLACES[1][first..]).mul(I::splat(self.steps[1]))).add(I::splat(self.to_corner))
    }

    /// How many image pixels a block may span.
    #[inline(always)]
    fn pixels(&self) -> u32 {
        (self.extent >> self.fraction_bits) + 2
    }
}

#[expect(private_bounds, reason = "the type is public only because `Form` is, and neither is exported")]
impl<T: Image> Warp<'_, T> {
    pub(crate) fn contains(&self, pixel: Point) -> bool {
        self.bounds.contains(pixel) && is_solid(self, pixel)
    }
}

/// Whether one world pixel is solid.
fn is_solid<T: Image>(warp: &Warp<T>, [x, y]: Point) -> bool {
    let (corner, place) = (warp.sample_of(pixel_corner([x & -BLOCK, y & -BLOCK])), ((y & 7) * 8 + (x & 7)) as usize);
    let coordinate = |index: usize| {
        let axis = Axis::new(warp.to_image.row(index));
        let (whole, fraction) = axis.least(corner[index]);
        axis.offsets::<Int>(place).add(Int(fraction)).shift_down(axis.fraction_bits).add(Int(whole))
    };
    warp.image.gather(coordinate(0), coordinate(1)) != 0
}

/// Where a group of blocks lies in the image: each block's smallest x and y, as whole parts and fractions.
pub(super) struct Group {
    wholes: [[u32; GROUP]; 2],
    fractions: [[u32; GROUP]; 2],
    /// A bit for each block that meets the image's octagon.
    pub near: u64,
}

pub(super) struct Sampler<'a, T> {
    warp: &'a Warp<'a, T>,
    axes: [Axis; 2],
    offsets: [[u32; 64]; 2],
    /// For x, y, x + y and x − y: the middle, and half the width, of the range in which a block's corner must lie for
    /// the block to meet the octagon.
    ranges: [[f64; 2]; 4],
}

impl<'a, T: Image> Sampler<'a, T> {
    #[inline(always)]
    pub fn new<I: Ints>(warp: &'a Warp<'a, T>) -> Self {
        let (rows, octagon) = ([warp.to_image.row(0), warp.to_image.row(1)], warp.image.with_octagon(|it| *it));
        let (axes, mut offsets) = ([Axis::new(rows[0]), Axis::new(rows[1])], [[0; 64]; 2]);
        for first in (0..64).step_by(I::LANES) {
            axes[0].offsets::<I>(first).store(&mut offsets[0][first..]);
            axes[1].offsets::<I>(first).store(&mut offsets[1][first..]);
        }
        let (half, cuts) = (octagon.half + error_bound(warp.to_image), octagon.cuts);
        let range = |steps: DVec2, center: f64, half: f64, [before, after]: [f64; 2]| {
            let (shift, reach) = (LAST / 2.0 * (steps.x + steps.y), LAST / 2.0 * (steps.x.abs() + steps.y.abs()));
            [center + (before - after) / 2.0 - shift, half - (before + after) / 2.0 + reach]
        };
        let ranges = [
            range(rows[0], octagon.center.x, half.x, [0.0; 2]),
            range(rows[1], octagon.center.y, half.y, [0.0; 2]),
            range(rows[0] + rows[1], octagon.center.x + octagon.center.y, half.x + half.y, [cuts[0], cuts[3]]),
            range(rows[0] - rows[1], octagon.center.x - octagon.center.y, half.x + half.y, [cuts[2], cuts[1]]),
        ];
        Self { warp, axes, offsets, ranges }
    }

    /// Locates the group of blocks that starts at `corner`, in reading order with `COLUMNS` blocks per row.
    #[inline(always)]
    pub fn group<const COLUMNS: usize>(&self, corner: Point) -> Group {
        let (corner, mut near) = (pixel_corner(corner), 0_u16);
        let mut group = Group { wholes: [[0; GROUP]; 2], fractions: [[0; GROUP]; 2], near: 0 };
        let places = const { places(COLUMNS) };
        #[expect(clippy::needless_range_loop, reason = "it indexes the rows of three arrays")]
        for block in 0..GROUP {
            let DVec2 { x, y } = self.warp.sample_of(corner + DVec2::new(places[0][block], places[1][block]));
            (group.wholes[0][block], group.fractions[0][block]) = self.axes[0].least(x);
            (group.wholes[1][block], group.fractions[1][block]) = self.axes[1].least(y);
            let is_in = |value: f64, [middle, half]: [f64; 2]| (value - middle).abs() <= half;
            let [a, b, c, d] = self.ranges;
            near |= u16::from(is_in(x, a) & is_in(y, b) & is_in(x + y, c) & is_in(x - y, d)) << block;
        }
        Group { near: near.into(), ..group }
    }

    /// The solid pixels of one of a group's blocks, one byte a row.
    #[inline(always)]
    pub fn block<S: Simd>(&self, group: &Group, block: usize) -> u64 {
        let (block, [width, height], mut solid) = (block % GROUP, [self.axes[0].pixels(), self.axes[1].pixels()], 0);
        let [left, top] = [group.wholes[0][block], group.wholes[1][block]];
        let fractions = [S::Ints::splat(group.fractions[0][block]), S::Ints::splat(group.fractions[1][block])];
        if width.max(height) > 16 {
            for first in (0..64).step_by(S::Ints::LANES) {
                let [x, y] = self.in_window(fractions, first);
                solid |= self.warp.image.gather(x.add(S::Ints::splat(left)), y.add(S::Ints::splat(top))) << first;
            }
            return solid;
        }
        let window = self.warp.image.window::<S::Words>([(left as i32).into(), (top as i32).into()]);
        // With few lanes the lookup is slow, so skipping uniform windows is worth a mispredicted branch.
        if S::Ints::LANES < 8 {
            let (rows, columns) = (&window[..height as usize], low_bits(width.into()));
            let (any, all) = rows.iter().fold((0, columns), |(any, all), row| (any | row, all & row));
            if any & columns == 0 || all == columns {
                return if all == columns { u64::MAX } else { 0 };
            }
        }
        let table = S::Ints::table(&window);
        for first in (0..64).step_by(4 * S::Ints::LANES) {
            let (mut x, mut y) = ([fractions[0]; 4], [fractions[1]; 4]);
            for vector in 0..4 {
                [x[vector], y[vector]] = self.in_window(fractions, first + vector * S::Ints::LANES);
            }
            solid |= S::Ints::pick(&table, x, y) << first;
        }
        solid
    }

    /// The image pixels sampled by a block's world pixels, starting at pixel `first`. They are relative to the block's
    /// smallest x and y.
    #[inline(always)]
    fn in_window<I: Ints>(&self, fractions: [I; 2], first: usize) -> [I; 2] {
        let x = I::load(&self.offsets[0][first..]).add(fractions[0]).shift_down(self.axes[0].fraction_bits);
        [x, I::load(&self.offsets[1][first..]).add(fractions[1]).shift_down(self.axes[1].fraction_bits)]
    }
}

/// The x, and the y, of each block of a group.
const fn places(columns: usize) -> [[f64; GROUP]; 2] {
    let (mut places, mut block) = ([[0.0; GROUP]; 2], 0);
    while block < GROUP {
        (places[0][block], places[1][block]) = ((block % columns * 8) as f64, (block / columns * 8) as f64);
        block += 1;
    }
    places
}

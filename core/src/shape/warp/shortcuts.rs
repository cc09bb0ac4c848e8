//! Two quick tests that settle most pairs without a search. A few sample points can prove a hit, and a separating axis
//! test on the bounding octagons can prove a miss.

use glam::{DMat2, DVec2};
use wide::f32x4;

use super::{Warp, error_bound, inverse};
use crate::geom::{Bounds, Octagon, Point, nearest_whole, pixel_corner};
use crate::shape::Placed;
use crate::simd::{Ints, Simd};

/// The column, and the row, of each point of a lattice.
const POINTS: [[u32; 16]; 2] =
    [[0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3], [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]];

/// The number of fraction bits in a lattice's fixed-point coordinates. The remaining bits are enough for any image.
const FRACTION_BITS: u32 = 14;
const ONE: u32 = 1 << FRACTION_BITS;

/// An upper bound on a lattice point's error, in fixed-point units: half a unit for each of the seven numbers that are
/// summed, plus the error of the block that contains the point.
const ERROR_BOUND: u32 = 5;

/// The error bound holds only up to this many image pixels per world pixel, and up to `MAX_REACH` image pixels from the
/// image's origin.
const MAX_LATTICE_STEP: f64 = 8.0;
const MAX_REACH: f64 = (1 << 17) as f64;

/// A grid of 4 × 4 sample pixels, spread evenly over a box in the world.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub corner: Point,
    pub pitch: [u32; 2],
}

impl Lattice {
    #[inline(always)]
    pub fn over(area: Bounds) -> Self {
        let [across, down] = [(area.width() + 1) >> 2, (area.height() + 1) >> 2];
        let corner = [(area.left + area.right - 3 * across) >> 1, (area.top + area.bottom - 3 * down) >> 1];
        // For two huge warps the pitch may wrap. That is harmless, because any points are valid samples.
        Self { corner, pitch: [across as u32, down as u32] }
    }

    /// A bit for each point that is solid.
    #[inline(always)]
    pub fn on_upright<S: Simd>(self, placed: &Placed) -> u64 {
        let [left, top] = [self.corner[0] - placed.position[0], self.corner[1] - placed.position[1]];
        let mut solid = 0;
        for first in (0..16).step_by(S::Ints::LANES) {
            let x =
                S::Ints::load(&POINTS[0][first..]).mul(S::Ints::splat(self.pitch[0])).add(S::Ints::splat(left as u32));
            let y =
                S::Ints::load(&POINTS[1][first..]).mul(S::Ints::splat(self.pitch[1])).add(S::Ints::splat(top as u32));
            solid |= placed.mask.bitmap.gather_once::<S>(x, y) << first;
        }
        solid
    }

    /// A bit for each point that is surely solid.
    #[inline(always)]
    pub fn on_warp<S: Simd>(self, warp: &Warp) -> u64 {
        let (start, matrix) = (warp.sample_of(pixel_corner(self.corner)), warp.to_image);
        let (across, down) = (matrix.x_axis * f64::from(self.pitch[0]), matrix.y_axis * f64::from(self.pitch[1]));
        let (reach, steps) = (start.abs() + 3.0 * (across.abs() + down.abs()), super::steps(matrix));
        let mut solid = 0;
        for first in (0..16).step_by(S::Ints::LANES) {
            let x = coordinates::<S::Ints>([start.x, across.x, down.x], first);
            let y = coordinates::<S::Ints>([start.y, across.y, down.y], first);
            let pixels = warp.image.bitmap.gather_once::<S>(x.shift_down(FRACTION_BITS), y.shift_down(FRACTION_BITS));
            solid |= (pixels & are_sure(x) & are_sure(y)) << first;
        }
        let holds = (reach.cmplt(DVec2::splat(MAX_REACH)) & steps.cmple(DVec2::splat(MAX_LATTICE_STEP))).all();
        solid * u64::from(holds)
    }
}

/// The error bound for a pixel up to 20 from the first each way: half a unit for each step and for the start, plus the
/// error of its block.
const SCATTER_ERROR_BOUND: u32 = 24;

/// Samples pixels that are scattered near one another, such as those along a ray.
pub(crate) struct Scatter<'a>(&'a Warp<'a>);

impl<'a> Scatter<'a> {
    /// `None` if the warp is too extreme for the error bound.
    #[inline(always)]
    pub fn of(warp: &'a Warp<'a>) -> Option<Self> {
        let (steps, size) = (super::steps(warp.to_image), warp.bounds.width().max(warp.bounds.height()));
        (steps.max_element() <= MAX_LATTICE_STEP && steps.max_element() * (size as f64 + 64.0) < MAX_REACH / 2.0)
            .then_some(Self(warp))
    }

    /// A bit for each pixel that may be solid, and one for each that surely is. `x` and `y` are at most 20, and count from `corner`, which is at most that
    /// far outside the warp's bounds.
    #[inline(always)]
    pub fn sample<I: Ints>(&self, corner: Point, x: I, y: I) -> [u64; 2] {
        let (start, matrix, image) = (self.0.sample_of(pixel_corner(corner)), self.0.to_image, &self.0.image.bitmap);
        let fixed = |value: f64| I::splat(nearest_whole(value * f64::from(ONE)) as u32);
        let least = I::splat(SCATTER_ERROR_BOUND.wrapping_neg());
        let u = x.mul(fixed(matrix.x_axis.x)).add(y.mul(fixed(matrix.y_axis.x))).add(fixed(start.x)).add(least);
        let v = x.mul(fixed(matrix.x_axis.y)).add(y.mul(fixed(matrix.y_axis.y))).add(fixed(start.y)).add(least);
        let spread = I::splat(2 * SCATTER_ERROR_BOUND);
        let (left, right) = (u.shift_down(FRACTION_BITS), u.add(spread).shift_down(FRACTION_BITS));
        let (top, bottom) = (v.shift_down(FRACTION_BITS), v.add(spread).shift_down(FRACTION_BITS));
        let (solid, is_sure) = (image.gather(left, top), left.equals(right) & top.equals(bottom));
        if is_sure.count_ones() as usize == I::LANES {
            return [solid; 2];
        }
        [solid | image.gather(right, top) | image.gather(left, bottom) | image.gather(right, bottom), solid & is_sure]
    }
}

/// Image coordinates of lattice points in fixed point, with [`ERROR_BOUND`] added to each.
#[inline(always)]
fn coordinates<I: Ints>([start, across, down]: [f64; 3], first: usize) -> I {
    let fixed = |value: f64| nearest_whole(value * f64::from(ONE)) as u32;
    let across = I::load(&POINTS[0][first..]).mul(I::splat(fixed(across)));
    let down = I::load(&POINTS[1][first..]).mul(I::splat(fixed(down)));
    across.add(down).add(I::splat(fixed(start).wrapping_add(ERROR_BOUND)))
}

/// The lanes that are far enough from a pixel's border that rounding cannot have picked the wrong pixel.
#[inline(always)]
fn are_sure<I: Ints>(coordinates: I) -> u64 {
    I::splat(2 * ERROR_BOUND).less_than(coordinates.and(I::splat(ONE - 1)))
}

/// A bounding octagon around a sprite's solid samples, in the sprite's local space.
#[derive(Clone, Copy)]
pub(super) struct PlacedOctagon {
    octagon: Octagon,
    /// The transform from world space to local space.
    matrix: DMat2,
    /// The position of a reference world pixel, relative to the octagon's centre. Both octagons of a pair must use the
    /// same pixel.
    origin: DVec2,
}

impl PlacedOctagon {
    /// An upright mask is sampled at pixel centres, so its octagon can shrink by almost half a pixel on each side.
    #[inline(always)]
    pub fn of_upright(placed: &Placed, origin: Point) -> Self {
        let octagon = *placed.mask.bitmap.octagon();
        let origin =
            pixel_corner([origin[0] - placed.position[0], origin[1] - placed.position[1]]) + 0.5 - octagon.center;
        Self { octagon: Octagon { half: octagon.half - 0.499, ..octagon }, matrix: DMat2::IDENTITY, origin }
    }

    #[inline(always)]
    pub fn of_warp(warp: &Warp, origin: Point) -> Self {
        let octagon = *warp.image.bitmap.octagon();
        let (half, origin) =
            (octagon.half + error_bound(warp.to_image), warp.sample_of(pixel_corner(origin)) - octagon.center);
        Self { octagon: Octagon { half, ..octagon }, matrix: warp.to_image, origin }
    }

    /// Whether `other` lies wholly beyond one of this one's sides.
    #[inline(always)]
    pub fn shuts_out(&self, other: &Self) -> bool {
        let matrix = self.matrix * inverse(other.matrix);
        let [a, b, c, d] = matrix.to_cols_array().map(|value| f32x4::splat(value as f32));
        let (center, own, theirs) = (self.origin - matrix * other.origin, &self.octagon, &other.octagon);
        let splat = |value: f64| f32x4::splat(value as f32);
        // A lane for each pair of opposite sides, and its normal in the other's space.
        let (x, y) = (f32x4::from([1.0, 0.0, 1.0, 1.0]), f32x4::from([0.0, 1.0, 1.0, -1.0]));
        let (u, v) = (x * a + y * b, x * c + y * d);
        let [e, f, g, h] = own.cuts.map(|cut| cut as f32);
        let own_cuts = [f32x4::from([0.0, 0.0, e, g]), f32x4::from([0.0, 0.0, h, f])];
        let ([e, f, g, h], is_right, is_down) = (theirs.cuts.map(splat), u.simd_gt(0.0), v.simd_gt(0.0));
        let cuts = [
            is_down.select(is_right.select(h, g), is_right.select(f, e)),
            is_down.select(is_right.select(e, f), is_right.select(g, h)),
        ];
        let least = u.abs().fast_min(v.abs());
        let reach = x * splat(own.half.x)
            + y.abs() * splat(own.half.y)
            + u.abs() * splat(theirs.half.x)
            + v.abs() * splat(theirs.half.y);
        // A diagonal's terms may cancel, so its rounding margin is taken from the two axes instead.
        let [across, down, ..] = reach.to_array();
        let (reach, along) = (reach + 1e-5 * (across + down), x * splat(center.x) + y * splat(center.y));
        ((-along).simd_gt(reach - own_cuts[0] - cuts[0] * least) | along.simd_gt(reach - own_cuts[1] - cuts[1] * least))
            .any()
    }
}

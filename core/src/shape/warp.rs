//! A bitmap, or a tile map, seen through an affine map: a world pixel is solid when its centre maps back into a solid pixel.
//!
//! World pixels are sampled in aligned blocks of 8 × 8. A block's corner is mapped in `f64` and its pixels are
//! stepped from there in fixed point, so a pixel's answer depends on neither the query nor the back end.

use glam::{DMat2, DVec2};
use smallvec::SmallVec;

use super::image::Image;
use crate::Mask;
use crate::bitmap::slab::{SLAB_ROWS, Slab};
use crate::bits::{low_bits, ones};
use crate::geom::{Bounds, Coverage, Point, WORLD, nearest_whole, pixel_corner};
use crate::simd::{Int, Ints, Kernel, Simd, Words, dispatch};

/// The side of a block. A slab that starts at a multiple of it is the cheapest to clip.
pub(crate) const BLOCK: i64 = 8;

/// Where a world pixel is sampled: its centre, nudged off the ties that centred sprites would put it on.
pub(crate) const SAMPLE: DVec2 = DVec2::new(0.5 + 1.0 / 2048.0, 0.5 + 1.0 / 4096.0);

/// Image pixels that a world pixel may span, for a block to fit in fixed point. More counts as a zero scale.
const MAX_STEP: f64 = (1 << 24) as f64;

/// The column, and the row, of each of a block's pixels.
const PLACES: [[u32; 64]; 2] = {
    let (mut places, mut pixel) = ([[0; 64]; 2], 0);
    while pixel < 64 {
        (places[0][pixel], places[1][pixel]) = (pixel as u32 % 8, pixel as u32 / 8);
        pixel += 1;
    }
    places
};

pub struct Warp<'a, T = Mask> {
    image: &'a T,
    to_image: DMat2,
    /// The image point `pivot` lands on the sample of the world pixel `anchor`, which need not be whole.
    anchor: DVec2,
    pivot: DVec2,
    bounds: Bounds,
}

impl<T> Clone for Warp<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Warp<'_, T> {}

#[expect(private_bounds, reason = "the type is public only because `Form` is, and neither is exported")]
impl<'a, T: Image> Warp<'a, T> {
    /// An image point p lands at `position + to_world · (p − pivot)`. `None` if that covers nothing.
    #[inline(always)]
    pub(crate) fn new(image: &'a T, to_world: DMat2, position: DVec2, pivot: DVec2) -> Option<Self> {
        let (solid, determinant) = (image.bounds(), to_world.determinant());
        let DMat2 { x_axis: x, y_axis: y } = to_world;
        let to_image = DMat2::from_cols(DVec2::new(y.y, -x.y), DVec2::new(-y.x, x.x)) * determinant.recip();
        let (min, max) = (pixel_corner(solid.corner()), pixel_corner([solid.right, solid.bottom]));
        let middle = position + to_world * ((min + max) / 2.0 - pivot);
        let half = to_world.abs() * ((max - min) / 2.0);
        let usable =
            steps(to_image).cmple(DVec2::splat(MAX_STEP)).all() & (middle + half).is_finite() & !solid.is_empty();
        let bounds = Bounds::touched_by([middle - half, middle + half]);
        usable.then_some(Self { image, to_image, anchor: position - SAMPLE, pivot, bounds })
    }

    /// A box round the solid world pixels.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub(crate) fn contains(&self, pixel: Point) -> bool {
        self.bounds.contains(pixel) && Sampler::new(self).pixel(pixel)
    }

    /// Judges `area` by the image's pixels in a box round what it maps to.
    pub(crate) fn coverage(&self, area: Bounds) -> Coverage {
        let half = pixel_corner([area.width() - 1, area.height() - 1]) / 2.0;
        let from_anchor = pixel_corner(area.corner()) + half - self.anchor;
        let (middle, stretch) = (self.to_image * from_anchor + self.pivot, self.to_image.abs());
        let rounding = 1e-15 * (stretch * (from_anchor.abs() + half) + self.pivot.abs());
        let reach = stretch * half + steps(self.to_image) * 1e-5 + 1e-7 + rounding;
        let pixel = |point: DVec2| point.to_array().map(|value| nearest_whole((value - 0.5).clamp(-WORLD, WORLD)));
        let image = Bounds::spanning(pixel(middle - reach), pixel(middle + reach));
        self.image.coverage(image)
    }

    /// Clears the bits of the slab at `corner` whose pixels are not solid.
    pub(crate) fn clip(&self, corner: Point, slab: &mut Slab) {
        T::run(Clip { warp: self, corner, slab });
    }
}

impl<'a> Warp<'a> {
    /// A bitmap at a whole position.
    #[inline(always)]
    pub(crate) fn upright(mask: &'a Mask, position: Point) -> Self {
        let (anchor, bounds) = (pixel_corner(position) - SAMPLE, mask.bitmap.bounds().moved(position));
        Self { image: mask, to_image: DMat2::IDENTITY, anchor, pivot: DVec2::ZERO, bounds }
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Warp<'_>) -> bool {
        !self.bounds.intersection(other.bounds).is_empty() && dispatch(Bisection(self, other))
    }
}

struct Clip<'a, T> {
    warp: &'a Warp<'a, T>,
    corner: Point,
    slab: &'a mut Slab,
}

impl<T: Image> Kernel for Clip<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { warp, corner: [left, top], slab } = self;
        let (sampler, [dx, dy]) = (Sampler::new(warp), [left & (BLOCK - 1), top & (BLOCK - 1)]);
        // The slab among whole blocks: 64 columns of them, and one more.
        let (mut rows, used) = ([[0; SLAB_ROWS + BLOCK as usize]; 2], dy as usize..dy as usize + SLAB_ROWS);
        for (row, &word) in used.clone().zip(&*slab) {
            (rows[0][row], rows[1][row]) = (word << dx, word >> 1 >> (63 - dx));
        }
        for (rows, left) in rows.iter_mut().zip([left - dx, left - dx + 64]) {
            for (rows, top) in rows.as_chunks_mut::<8>().0.iter_mut().zip((top - dy..).step_by(8)) {
                let (mut columns, mut kept) = (rows.iter().fold(0, |columns, row| columns | row), [0; 8]);
                while columns != 0 {
                    let shift = columns.trailing_zeros() & !7;
                    let corner = [left + i64::from(shift), top];
                    columns &= !(0xff << shift);
                    if sampler.may_hold::<S::Words>(Bounds::new(corner, [BLOCK; 2])) {
                        let wanted = u64::from_le_bytes(rows.map(|row| (row >> shift) as u8));
                        let solid = sampler.block::<S::Ints>(corner, wanted).to_le_bytes();
                        kept.iter_mut().zip(solid).for_each(|(row, byte)| *row |= u64::from(byte) << shift);
                    }
                }
                *rows = kept;
            }
        }
        for (row, word) in used.zip(slab) {
            *word = rows[0][row] >> dx | rows[1][row] << 1 << (63 - dx);
        }
    }
}

const ROUGH_BITS: u32 = 12;

/// In fixed point, or some other value if it is too large for that.
#[inline(always)]
fn rough<I: Ints>(value: f64) -> I {
    I::splat(nearest_whole(value * f64::from(1 << ROUGH_BITS)) as u32)
}

/// How far each image coordinate can change from a world pixel to a neighbour.
#[inline(always)]
fn steps(to_image: DMat2) -> DVec2 {
    to_image.x_axis.abs() + to_image.y_axis.abs()
}

/// One image coordinate across a block, in fixed point.
#[derive(Clone, Copy)]
struct Axis {
    fraction_bits: u32,
    one: f64,
    /// The change for a column, and for a row.
    steps: [u32; 2],
    /// Whole pixels that are added first and taken off last, to keep the sums positive.
    bias: u32,
}

impl Axis {
    #[inline(always)]
    fn new(steps: [f64; 2]) -> Self {
        let bias = nearest_whole(7.0 * (steps[0].abs() + steps[1].abs())) as u32 + 2;
        let fraction_bits = bias.leading_zeros() - 1;
        let one = f64::from(1_u32 << fraction_bits);
        Self {
            fraction_bits,
            one,
            steps: [nearest_whole(steps[0] * one) as u32, nearest_whole(steps[1] * one) as u32],
            bias,
        }
    }

    /// The coordinate of the block's pixels from `first`, given that of its corner.
    #[inline(always)]
    fn lanes<I: Ints>(&self, corner: f64, first: usize) -> I {
        // Past this, the whole block is outside any image.
        let corner = corner.clamp(-1e9, 1e9);
        let nearest = nearest_whole(corner);
        let start =
            (nearest_whole((corner - nearest as f64) * self.one) as u32).wrapping_add(self.bias << self.fraction_bits);
        let whole = (nearest as u32).wrapping_sub(self.bias);
        let across = I::load(&PLACES[0][first..]).mul(I::splat(self.steps[0]));
        let down = I::load(&PLACES[1][first..]).mul(I::splat(self.steps[1]));
        across.add(down).add(I::splat(start)).shift_down(self.fraction_bits).add(I::splat(whole))
    }
}

struct Sampler<'a, T = Mask> {
    warp: &'a Warp<'a, T>,
    axes: [Axis; 2],
    /// More than the fixed-point rounding, in image pixels.
    error_bound: DVec2,
}

impl<'a, T: Image> Sampler<'a, T> {
    #[inline(always)]
    fn new(warp: &'a Warp<'a, T>) -> Self {
        let axes = [Axis::new(warp.to_image.row(0).into()), Axis::new(warp.to_image.row(1).into())];
        Self { warp, axes, error_bound: steps(warp.to_image) * 1e-5 + 1e-5 }
    }

    #[inline(always)]
    fn to_image(&self, pixel: DVec2) -> DVec2 {
        self.warp.to_image * (pixel - self.warp.anchor) + self.warp.pivot
    }

    /// The solid pixels among `wanted` in the block at `corner`, one byte a row.
    #[inline(always)]
    fn block<I: Ints>(&self, corner: Point, wanted: u64) -> u64 {
        let (at, mut solid) = (self.to_image(pixel_corner(corner)), 0);
        for first in (0..64).step_by(I::LANES) {
            if wanted >> first & low_bits(I::LANES as i64) != 0 {
                solid |= self.lanes::<I>(at, first) << first;
            }
        }
        solid & wanted
    }

    #[inline(always)]
    fn pixel(&self, [x, y]: Point) -> bool {
        self.lanes::<Int>(self.to_image(pixel_corner([x & -BLOCK, y & -BLOCK])), ((y & 7) * 8 + (x & 7)) as usize) != 0
    }

    #[inline(always)]
    fn lanes<I: Ints>(&self, corner: DVec2, first: usize) -> u64 {
        self.warp.image.gather(self.axes[0].lanes::<I>(corner.x, first), self.axes[1].lanes::<I>(corner.y, first))
    }

    /// Roughly, the 4 × 4 pixels that are `pitch` apart from `corner`.
    #[inline(always)]
    fn lattice<I: Ints>(&self, corner: Point, pitch: Point) -> u64 {
        const LATTICE: [[u32; 16]; 2] =
            [[0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3], [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]];
        let (start, matrix) = (self.to_image(pixel_corner(corner)), self.warp.to_image);
        let (across, down, mut solid) = (matrix.x_axis * pitch[0] as f64, matrix.y_axis * pitch[1] as f64, 0);
        for first in (0..16).step_by(I::LANES) {
            let (columns, rows) = (I::load(&LATTICE[0][first..]), I::load(&LATTICE[1][first..]));
            let x = columns.mul(rough(across.x)).add(rows.mul(rough(down.x))).add(rough(start.x));
            let y = columns.mul(rough(across.y)).add(rows.mul(rough(down.y))).add(rough(start.y));
            solid |= self.warp.image.gather(x.shift_down(ROUGH_BITS), y.shift_down(ROUGH_BITS)) << first;
        }
        solid
    }

    /// False only if no world pixel of `area` is solid: the image is clear in a box round what it maps to.
    #[inline(always)]
    fn may_hold<W: Words>(&self, area: Bounds) -> bool {
        let half = pixel_corner([area.width() - 1, area.height() - 1]) / 2.0;
        let middle = self.to_image(pixel_corner(area.corner()) + half);
        let reach = self.warp.to_image.abs() * half + self.error_bound;
        self.warp.image.any_in::<W>(Bounds::touched_by([middle - reach, middle + reach]))
    }
}

/// Halves the shared box, drops each part in which either image is clear, and samples the blocks that remain.
struct Bisection<'a>(&'a Warp<'a>, &'a Warp<'a>);

impl Kernel for Bisection<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        let (a, b) = (Sampler::new(self.0), Sampler::new(self.1));
        let mut area = self.0.bounds.intersection(self.1.bounds);
        // Most hits are deep, and a few samples spread over the box find them with no search.
        if let Some(pixel) = likely_hit::<S::Ints>(&a, &b, area)
            && a.pixel(pixel) & b.pixel(pixel)
        {
            return true;
        }
        // One half waits for each split on the way down; a side of the world halves at most 43 times.
        let mut waiting = SmallVec::<[Bounds; 96]>::new();
        loop {
            if a.may_hold::<S::Words>(area) && b.may_hold::<S::Words>(area) {
                if let Some([first, second]) = halves(area) {
                    waiting.push(second);
                    area = first;
                    continue;
                }
                let corner = [area.left & -BLOCK, area.top & -BLOCK];
                if b.block::<S::Ints>(corner, a.block::<S::Ints>(corner, u64::MAX)) != 0 {
                    return true;
                }
            }
            let Some(next) = waiting.pop() else { return false };
            area = next;
        }
    }
}

/// Splits `area` between blocks, across its longer side. `None` if it lies in one block.
#[inline(always)]
fn halves(area: Bounds) -> Option<[Bounds; 2]> {
    let blocks = |start: i64, end: i64| ((end - 1) >> 3) - (start >> 3) + 1;
    let (columns, rows) = (blocks(area.left, area.right), blocks(area.top, area.bottom));
    let (x, y) = ((area.left & -BLOCK) + columns / 2 * BLOCK, (area.top & -BLOCK) + rows / 2 * BLOCK);
    let across = [Bounds { right: x, ..area }, Bounds { left: x, ..area }];
    let down = [Bounds { bottom: y, ..area }, Bounds { top: y, ..area }];
    (columns.max(rows) > 1).then_some(if columns > rows { across } else { down })
}

/// One of 4 × 4 pixels spread over `area` that is solid in both, to within a rounding that the caller checks.
#[inline(always)]
fn likely_hit<I: Ints>(a: &Sampler, b: &Sampler, area: Bounds) -> Option<Point> {
    let pitch = [area.width() / 4, area.height() / 4];
    let corner = [area.left + pitch[0] / 2, area.top + pitch[1] / 2];
    let sample = ones(a.lattice::<I>(corner, pitch) & b.lattice::<I>(corner, pitch)).next()? as i64;
    Some([corner[0] + sample % 4 * pitch[0], corner[1] + sample / 4 * pitch[1]])
}

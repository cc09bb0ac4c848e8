//! A mask or a tile map seen through an affine transform. A world pixel is solid when its centre maps back into a solid
//! pixel of the image.
//!
//! World pixels are sampled in aligned blocks of 8 × 8. A block's corner is transformed in `f64`, and its pixels are
//! stepped from there in fixed point, so a pixel's value depends on neither the query nor the back end.
//!
//! `blocks` does the sampling, and `clip` assembles blocks into slabs. `pair` tests two sprites for overlap, and
//! usually gets its answer from `shortcuts` without sampling any block.

mod blocks;
mod clip;
mod image;
mod pair;
mod shortcuts;
mod sprite;

use glam::{DMat2, DVec2, Vec2};
use image::Image;
pub(crate) use shortcuts::Scatter;

use crate::Mask;
use crate::geom::{Bounds, Coverage, Octagon, Point, WORLD, nearest_whole, pixel_corner};

/// The side of a block. A slab that starts at a multiple of it is the cheapest to clip.
pub(crate) const BLOCK: i64 = 8;

/// Where a world pixel is sampled: just off its centre. The exact centre would often fall on a border between the
/// pixels of a centred sprite.
pub(crate) const SAMPLE: DVec2 = DVec2::new(0.5 + 1.0 / 2048.0, 0.5 + 1.0 / 4096.0);

/// The most image pixels that one world pixel may span, so that a block fits in fixed point. A larger step is treated
/// as a scale of zero.
const MAX_STEP: f64 = (1 << 24) as f64;

/// If a transform enlarges, shrinks and distorts by less than this factor, a sample's offset from the pixel centre plus
/// its rounding error stays under [`SPARE`] world pixels.
const ORDINARY: f64 = 4096.0;
const SPARE: f64 = 1.0 / 128.0;

pub struct Warp<'a, T = Mask> {
    image: &'a T,
    pub(super) to_image: DMat2,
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
    pub(crate) fn image(&self) -> &'a T {
        self.image
    }

    /// The same warp of `mask` alone, which lies at `corner` in this one's image.
    pub(crate) fn part(&self, mask: &'a Mask, corner: Point) -> Option<Warp<'a>> {
        Warp::new(mask, inverse(self.to_image), self.anchor + SAMPLE, self.pivot - pixel_corner(corner))
    }

    pub(crate) fn position(&self) -> Vec2 {
        (self.anchor + SAMPLE).as_vec2()
    }

    /// The same warp with `by` added to its position in `f32`, as a game would. `None` if that overflows.
    pub(crate) fn moved(self, by: [f32; 2]) -> Option<Self> {
        let anchor = (self.position() + Vec2::from(by)).as_dvec2() - SAMPLE;
        let shift = anchor - self.anchor;
        let bounds = self.bounds.swept(Bounds::touched_by([shift, shift + 1.0]));
        anchor.is_finite().then_some(Self { anchor, bounds, ..self })
    }

    /// An image point p lands at `position + to_world · (p − pivot)`. `None` if that covers nothing.
    #[inline(always)]
    pub(crate) fn new(image: &'a T, to_world: DMat2, position: DVec2, pivot: DVec2) -> Option<Self> {
        let (to_image, determinant) = (inverse(to_world), to_world.determinant());
        let (size, distance) = (steps(to_world).element_sum(), (position.abs() + pivot.abs()).element_sum());
        let is_ordinary = size < ORDINARY && size * (size + 1.0) < ORDINARY * determinant.abs() && distance < 1e9;
        if !is_ordinary {
            return Self::extreme(image, to_world, to_image, position, pivot);
        }
        let (middle, [before, after]) = image.with_octagon(
            #[inline(always)]
            |octagon| (position + to_world * (octagon.center - pivot), octagon.reach(to_world)),
        );
        // Only pixels whose centres are in the octagon can be solid.
        let [left, top] = ((middle - SPARE) + before).to_array().map(nearest_whole);
        let [right, bottom] = ((middle + SPARE) + after).to_array().map(nearest_whole);
        let (bounds, anchor) = (Bounds { left, right, top, bottom }, position - SAMPLE);
        // The bounds take longest to compute, so avoid waiting for them unless they could be empty.
        if image.bounds().is_empty() || (after - before).cmplt(DVec2::ONE).any() && is_empty(bounds) {
            return None;
        }
        Some(Self { image, to_image, anchor, pivot, bounds })
    }

    /// Handles extreme transforms. The bounds include every pixel that the image's transformed bounding box touches.
    #[inline(always)]
    fn extreme(image: &'a T, to_world: DMat2, to_image: DMat2, position: DVec2, pivot: DVec2) -> Option<Self> {
        let Octagon { center, half, .. } = Octagon::new(image.bounds(), [0.0; 4]);
        let (middle, half) = (position + to_world * (center - pivot), to_world.abs() * half);
        let is_usable = steps(to_image).cmple(DVec2::splat(MAX_STEP)).all() && (middle + half).is_finite();
        let (bounds, anchor) = (Bounds::touched_by([middle - half, middle + half]), position - SAMPLE);
        (is_usable && !image.bounds().is_empty()).then_some(Self { image, to_image, anchor, pivot, bounds })
    }

    /// A box around the solid world pixels.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Estimates how much of `area` is solid, from the image pixels in the bounding box of what it samples.
    pub(crate) fn coverage(&self, area: Bounds) -> Coverage {
        self.image.coverage(self.image_box(area))
    }

    /// The corners of a box around the place in the world of some image pixels.
    pub(crate) fn world_box(&self, area: Bounds) -> [DVec2; 2] {
        let (to_world, half) = (inverse(self.to_image), pixel_corner([area.width(), area.height()]) / 2.0);
        let middle = self.anchor + SAMPLE + to_world * (pixel_corner(area.corner()) + half - self.pivot);
        [middle - to_world.abs() * half, middle + to_world.abs() * half]
    }

    /// A box around the image pixels that `area` samples.
    #[inline(always)]
    pub(crate) fn image_box(&self, area: Bounds) -> Bounds {
        let half = pixel_corner([area.width() - 1, area.height() - 1]) / 2.0;
        let from_anchor = pixel_corner(area.corner()) + half - self.anchor;
        let (middle, stretch) = (self.to_image * from_anchor + self.pivot, self.to_image.abs());
        let rounding = 1e-15 * (stretch * (from_anchor.abs() + half) + self.pivot.abs());
        let reach = stretch * half + steps(self.to_image) * 1e-5 + 1e-7 + rounding;
        let whole = |value: f64| nearest_whole((value - 0.5).clamp(-WORLD, WORLD));
        let pixel = |point: DVec2| [whole(point.x), whole(point.y)];
        Bounds::spanning(pixel(middle - reach), pixel(middle + reach))
    }

    /// The image point at which a world pixel is sampled. Every back end must do exactly these operations, so that all
    /// round alike.
    #[inline(always)]
    pub(super) fn sample_of(&self, pixel: DVec2) -> DVec2 {
        self.to_image * (pixel - self.anchor) + self.pivot
    }
}

#[cold]
#[inline(never)]
fn is_empty(bounds: Bounds) -> bool {
    bounds.is_empty()
}

/// Inverts a matrix. Unlike glam's `inverse`, it accepts a singular one.
#[inline(always)]
fn inverse(matrix: DMat2) -> DMat2 {
    let DMat2 { x_axis: x, y_axis: y } = matrix;
    DMat2::from_cols(DVec2::new(y.y, -x.y), DVec2::new(-y.x, x.x)) * matrix.determinant().recip()
}

/// How far each image coordinate can change from a world pixel to a neighbour.
#[inline(always)]
fn steps(to_image: DMat2) -> DVec2 {
    to_image.x_axis.abs() + to_image.y_axis.abs()
}

/// An upper bound on a sample's fixed-point rounding error, in image pixels.
#[inline(always)]
fn error_bound(to_image: DMat2) -> DVec2 {
    steps(to_image) * 1e-5 + 1e-5
}

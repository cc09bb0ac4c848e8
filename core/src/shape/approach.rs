//! When a shape that moves in a straight line is near a mask's pixels, judged from the mask's
//! [sketch](crate::bitmap::sketch). Most casts that miss end here, and those that hit start their search close to the hit.

use std::array::from_fn;

use glam::DVec2;
use wide::f32x8;

use super::raster::Source;
use super::{Form, PixelCache, Raster};
use crate::bitmap::sketch::{BOXES, Sketch};
use crate::figure::{Figure, THIN_RADIUS};
use crate::geom::{Bounds, pixel_corner, precise};

/// Within this distance of the image's corner, `f32` and a warp's samples are accurate to well under [`MARGIN`] pixels.
const MAX_REACH: f64 = 8192.0;
const MARGIN: f64 = 1.0 / 16.0;

/// Holds the top-left corner of each of a shape's pixels, in a box and in a circle that have one centre.
#[derive(Clone, Copy)]
pub(crate) struct Envelope {
    center: DVec2,
    half: DVec2,
    radius: f64,
}

impl Envelope {
    #[inline(always)]
    pub fn of_box(bounds: Bounds) -> Self {
        let half = pixel_corner([bounds.width() - 1, bounds.height() - 1]) / 2.0;
        Self { center: pixel_corner(bounds.corner()) + half, half, radius: half.element_sum() }
    }

    #[inline(always)]
    pub fn of(raster: Raster) -> Self {
        let Some(Figure::Circle(circle)) = raster.figure() else { return Self::of_box(raster.bounds()) };
        let radius = f64::from(circle.radius().max(THIN_RADIUS));
        Self {
            center: precise(circle.center()) + pixel_corner(raster.position) - 0.5,
            half: DVec2::splat(radius),
            radius,
        }
    }

    /// Holds the pixels wherever they are moved, up to `spread` each way from `by`.
    #[inline(always)]
    pub fn moved(self, by: DVec2, spread: f64) -> Self {
        Self { center: self.center + by, half: self.half + spread, radius: self.radius + 1.5 * spread }
    }
}

impl Raster<'_> {
    /// The fractions of `motion` outside which `mover` holds none of this shape's pixels, or `None` if it never does.
    pub fn approach(self, mover: &Envelope, motion: DVec2) -> Option<[f64; 2]> {
        let center = mover.center - pixel_corner(self.position);
        match self.source {
            // The centres of a box's pixels are at least half a pixel inside it.
            Source::Mask(mask) => crossing(mask.bitmap.sketch(), center + 0.5, motion, mover.half - 0.5),
            Source::Form(Form::Warped(warp)) | Source::Cached(PixelCache { form: Form::Warped(warp), .. }) => {
                let to_image = warp.to_image;
                let stretch = (to_image.x_axis * to_image.x_axis + to_image.y_axis * to_image.y_axis).map(f64::sqrt);
                let reach = (to_image.abs() * mover.half).min(stretch * mover.radius) + stretch / 1024.0;
                crossing(warp.image().bitmap.sketch(), warp.sample_of(center), to_image * motion, reach)
            }
            Source::Form(_) | Source::Cached(_) => Some([0.0, 1.0]),
        }
    }
}

/// The first and last fractions of `motion` at which a point from `start` is within `reach` of an outer box.
#[inline(always)]
fn crossing(sketch: Option<&Sketch>, start: DVec2, motion: DVec2, reach: DVec2) -> Option<[f64; 2]> {
    let is_in_range = (start.abs() + motion.abs() + reach).cmplt(DVec2::splat(MAX_REACH)).all();
    let Some(sketch) = sketch.filter(|_| is_in_range) else { return Some([0.0, 1.0]) };
    let (mut first, mut last) = (f32x8::ZERO, f32x8::ONE);
    for axis in 0..2 {
        // A motion of zero would give NaN.
        let per_pixel = f32x8::splat((motion[axis].abs().max(1e-6).copysign(motion[axis]) as f32).recip());
        let time_at = |side: usize| {
            let sides = f32x8::from(from_fn(|lane| f32::from(sketch.sides[2 * axis + side][BOXES + lane])));
            let reach = (reach[axis] + MARGIN) * [1.0, -1.0][side];
            (sides - f32x8::splat((start[axis] + reach) as f32)) * per_pixel
        };
        let near_side = usize::from(motion[axis].is_sign_negative());
        (first, last) = (first.fast_max(time_at(near_side)), last.fast_min(time_at(1 - near_side)));
    }
    let is_met = first.simd_le(last);
    let [first, last] = [is_met.select(first, f32x8::ONE), is_met.select(last, f32x8::ZERO)].map(f32x8::to_array);
    let earliest = first.into_iter().fold(1.0, |least, time| if time < least { time } else { least });
    let latest = last.into_iter().fold(0.0, |most, time| if time > most { time } else { most });
    is_met.any().then_some([earliest.into(), latest.into()])
}

//! Where and how a sprite is drawn.

use glam::{DMat2, DVec2};
use wide::f32x4;

use super::warp::SAMPLE;
use crate::geom::{Point, WORLD, nearest_whole, precise, saturate, turned_x_axis};

/// How a sprite is drawn: an image point p lands at `position + R(rotation) · scale · (p − pivot)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub(super) position: [f32; 2],
    pub(super) pivot: [f32; 2],
    rotation: f32,
    scale: [f32; 2],
}

impl Pose {
    /// Upright and unscaled, with the image's top-left corner at `position`.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>) -> Self {
        Self { position: position.into(), pivot: [0.0; 2], rotation: 0.0, scale: [1.0; 2] }
    }

    /// The image point, in pixels, that lies at the position and that the sprite turns and scales about.
    #[inline]
    #[must_use]
    pub fn with_pivot(self, pivot: impl Into<[f32; 2]>) -> Self {
        Self { pivot: pivot.into(), ..self }
    }

    /// Turns +x toward +y: clockwise when y runs down, and anticlockwise when it runs up.
    #[inline]
    #[must_use]
    pub fn with_rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// A negative scale flips; a world whose y runs up has a y scale of −1. Below about 2⁻²⁴ counts as zero.
    #[inline]
    #[must_use]
    pub fn with_scale(self, scale: impl Into<[f32; 2]>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Where the pivot lies in the world.
    pub fn position(self) -> [f32; 2] {
        self.position
    }

    /// The image point that it turns and scales about.
    pub fn pivot(self) -> [f32; 2] {
        self.pivot
    }

    /// The rotation, in radians.
    pub fn rotation(self) -> f32 {
        self.rotation
    }

    /// The scale along each of the image's axes.
    pub fn scale(self) -> [f32; 2] {
        self.scale
    }

    #[inline(always)]
    pub(crate) fn matrix(self) -> DMat2 {
        if self.rotation == 0.0 {
            return DMat2::from_diagonal(precise(self.scale));
        }
        let mut turn = turned_x_axis(self.rotation);
        // An `f32` cannot say a quarter turn exactly, and far from the pivot its error would outgrow the nudge.
        let rounding = f64::from(self.rotation.abs().min(100.0) * f32::EPSILON);
        if turn.abs().cmplt(DVec2::splat(rounding)).any() {
            turn = to_nearest_axis(turn);
        }
        DMat2::from_cols(turn * f64::from(self.scale[0]), turn.perp() * f64::from(self.scale[1]))
    }
}

#[cold]
fn to_nearest_axis(direction: DVec2) -> DVec2 {
    direction.round()
}

/// Upright and unscaled, at the origin.
impl Default for Pose {
    fn default() -> Self {
        Self::new([0.0; 2])
    }
}

/// Where an unrotated sprite at a fractional `position` lands, for [`Mask::at`](crate::Mask::at) to agree
/// with [`Mask::posed`](crate::Mask::posed).
///
/// It rounds to the nearest whole pixel, and halves down. It saturates, and NaN gives `i32::MIN`. It is
/// not for the mouse, which lies in the pixel below it: use `contains_point`.
pub fn snap(position: impl Into<[f32; 2]>) -> [i32; 2] {
    snapped(position.into())
}

fn snapped(position: [f32; 2]) -> [i32; 2] {
    saturate(landing(precise(position)))
}

/// [`landing`] in a few instructions, and whether `position` is near enough to zero for that to be right.
#[inline(always)]
pub(crate) fn near_landing(position: [f32; 2]) -> ([i32; 2], bool) {
    const ROUNDER: f32 = (3 << 22) as f32;
    const NEAR: f32 = (1 << 22) as f32;
    let position = f32x4::from([position[0], position[1], 0.0, 0.0]);
    let nearest = (position + ROUNDER) - ROUNDER;
    // The fraction is exact. A position that has not passed the sample of the pixel before lands on that.
    let is_before = (position - nearest).simd_le(f32x4::from([SAMPLE.x as f32 - 1.0, SAMPLE.y as f32 - 1.0, 0.0, 0.0]));
    let [x, y, ..] = (nearest - (is_before & f32x4::ONE)).fast_trunc_int().to_array();
    ([x, y], position.abs().simd_lt(NEAR).all())
}

#[inline(always)]
pub(crate) fn landing(corner: DVec2) -> Point {
    let ceiling = |value: f64| {
        // In this order, a NaN gives the least.
        let value = if value > -WORLD { if value < WORLD { value } else { WORLD } } else { -WORLD };
        let nearest = nearest_whole(value);
        nearest + i64::from((nearest as f64) < value)
    };
    [ceiling(corner.x - SAMPLE.x), ceiling(corner.y - SAMPLE.y)]
}

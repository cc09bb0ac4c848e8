//! Where and how a sprite is drawn.

use glam::{DMat2, DVec2};
use wide::f32x4;

use super::warp::SAMPLE;
use crate::geom::{Point, WORLD, nearest_whole, precise, saturate, turned_x_axis};

/// The position, pivot, rotation and scale with which a sprite is drawn. Pass it to
/// [`Mask::posed`](crate::Mask::posed).
///
/// The sprite is scaled and then rotated about its pivot, and the pivot is put at the position. That is, an image point
/// p lands at `position + R(rotation) · scale · (p − pivot)`.
///
/// ```
/// use hitmask::{Mask, Pose};
///
/// let sword = Mask::from_fn(40, 4, |_| true)?;
/// // Hold the sword by its left end, and point it along +y.
/// let pose = Pose::new([100.0, 50.0]).with_pivot([0.0, 2.0]).with_rotation(std::f32::consts::FRAC_PI_2);
/// assert!(sword.posed(pose).contains([100, 80]));
/// assert!(!sword.posed(pose).contains([130, 50]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub(super) position: [f32; 2],
    pub(super) pivot: [f32; 2],
    rotation: f32,
    scale: [f32; 2],
}

impl Pose {
    /// A pose with no rotation or scaling, which puts the image's top-left corner at `position`.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>) -> Self {
        Self { position: position.into(), pivot: [0.0; 2], rotation: 0.0, scale: [1.0; 2] }
    }

    /// Sets the pivot: the point of the image, in pixels, about which the sprite rotates and scales. The pivot is the
    /// point that is put at the pose's position.
    #[inline]
    #[must_use]
    pub fn with_pivot(self, pivot: impl Into<[f32; 2]>) -> Self {
        Self { pivot: pivot.into(), ..self }
    }

    /// Sets the rotation. A positive angle rotates +x toward +y, which is clockwise if y points down, and anticlockwise
    /// if y points up.
    #[inline]
    #[must_use]
    pub fn with_rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Sets the scale along each of the image's axes. A negative scale flips the sprite, so use a y scale of −1 in a
    /// world where y points up. A scale smaller in size than about 2⁻²⁴ counts as zero.
    #[inline]
    #[must_use]
    pub fn with_scale(self, scale: impl Into<[f32; 2]>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Where the pivot lies in the world.
    pub fn position(self) -> [f32; 2] {
        self.position
    }

    /// The point of the image about which the sprite rotates and scales.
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

    /// Where a point of the image lies in the world.
    pub fn to_world(self, point: impl Into<[f32; 2]>) -> [f32; 2] {
        self.point_to_world(point.into())
    }

    /// The point of the image that lies at a point of the world, or `None` if the pose has a zero scale or a number is not
    /// finite. Round it down to get the texel under the mouse.
    ///
    /// ```
    /// let pose = hitmask::Pose::new([100.0, 50.0]).with_scale([4.0, 4.0]);
    /// assert_eq!(pose.to_local([110.0, 51.0]), Some([2.5, 0.25]));
    /// ```
    pub fn to_local(self, point: impl Into<[f32; 2]>) -> Option<[f32; 2]> {
        self.point_to_local(point.into())
    }

    fn point_to_world(self, point: [f32; 2]) -> [f32; 2] {
        (precise(self.position) + self.matrix() * (precise(point) - precise(self.pivot))).as_vec2().into()
    }

    fn point_to_local(self, point: [f32; 2]) -> Option<[f32; 2]> {
        let local =
            (precise(self.pivot) + self.matrix().try_inverse()? * (precise(point) - precise(self.position))).as_vec2();
        (local.is_finite() && self.matrix().is_finite()).then(|| local.into())
    }

    #[inline(always)]
    pub(crate) fn matrix(self) -> DMat2 {
        if self.rotation == 0.0 {
            return DMat2::from_diagonal(precise(self.scale));
        }
        let mut turn = turned_x_axis(self.rotation);
        // An `f32` cannot represent a quarter turn exactly, so snap to one. Otherwise, far from the pivot, the error
        // would exceed the sample's offset from the pixel centre.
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

/// Rounds a fractional position to the whole pixel at which an unrotated sprite is placed. Use it to make
/// [`Mask::at`](crate::Mask::at) agree with [`Mask::posed`](crate::Mask::posed).
///
/// It rounds to the nearest pixel, and halves round down. Values out of range saturate, and NaN gives `i32::MIN`.
///
/// Do not use it to find the pixel under the mouse, which needs rounding down. Use `contains_point` for that.
pub fn snap(position: impl Into<[f32; 2]>) -> [i32; 2] {
    snapped(position.into())
}

fn snapped(position: [f32; 2]) -> [i32; 2] {
    saturate(landing(precise(position)))
}

/// A faster [`landing`]. The flag says whether `position` is close enough to zero for the result to be valid.
#[inline(always)]
pub(crate) fn near_landing(position: [f32; 2]) -> ([i32; 2], bool) {
    const ROUNDER: f32 = (3 << 22) as f32;
    const NEAR: f32 = (1 << 22) as f32;
    let position = f32x4::from([position[0], position[1], 0.0, 0.0]);
    let nearest = (position + ROUNDER) - ROUNDER;
    // The subtraction is exact. A position at or before the previous pixel's sample point snaps to that pixel.
    let is_before = (position - nearest).simd_le(f32x4::from([SAMPLE.x as f32 - 1.0, SAMPLE.y as f32 - 1.0, 0.0, 0.0]));
    let [x, y, ..] = (nearest - (is_before & f32x4::ONE)).fast_trunc_int().to_array();
    ([x, y], position.abs().simd_lt(NEAR).all())
}

#[inline(always)]
pub(crate) fn landing(corner: DVec2) -> Point {
    let ceiling = |value: f64| {
        // The comparisons are ordered so that NaN gives the minimum.
        let value = if value > -WORLD { if value < WORLD { value } else { WORLD } } else { -WORLD };
        let nearest = nearest_whole(value);
        nearest + i64::from((nearest as f64) < value)
    };
    [ceiling(corner.x - SAMPLE.x), ceiling(corner.y - SAMPLE.y)]
}

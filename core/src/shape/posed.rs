//! A mask that is rotated, scaled or at a fractional position.

use std::fmt;

use glam::{DMat2, DVec2};

use super::{Baked, Form, Placed, Sealed, Shape};
use crate::bounds::{Point, WORLD, saturate, widen};
use crate::polygon::segment::precise;
use crate::simd::warp::{SAMPLE, Warp};
use crate::{Error, Mask};

/// How a sprite is drawn: an image point p lands at `position + R(rotation) · scale · (p − pivot)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    position: [f32; 2],
    pivot: [f32; 2],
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

    #[inline(always)]
    fn matrix(self) -> DMat2 {
        let (sin, cos) = if self.rotation == 0.0 { (0.0, 1.0) } else { libm::sincos(self.rotation.into()) };
        // An `f32` cannot say a quarter turn exactly, and far from the pivot its error would outgrow the nudge.
        let rounding = f64::from(self.rotation.abs().min(100.0) * f32::EPSILON);
        let mut turn = DVec2::new(cos, sin);
        if turn.abs().min_element() < rounding {
            turn = turn.round();
        }
        DMat2::from_cols(turn * f64::from(self.scale[0]), turn.perp() * f64::from(self.scale[1]))
    }
}

/// Where an unrotated sprite at a fractional `position` lands, for [`Mask::at`] to agree with [`Mask::posed`].
///
/// It rounds to the nearest whole pixel, and halves down. It saturates, and NaN gives `i32::MIN`.
#[inline]
pub fn snap(position: impl Into<[f32; 2]>) -> [i32; 2] {
    saturate(landing(precise(position.into())))
}

#[inline(always)]
fn landing(corner: DVec2) -> Point {
    let ceiling = |value: f64| {
        let value = if value.is_nan() { -WORLD } else { value.clamp(-WORLD, WORLD) };
        value as i64 + i64::from((value as i64 as f64) < value)
    };
    [ceiling(corner.x - SAMPLE.x), ceiling(corner.y - SAMPLE.y)]
}

/// A mask as it is drawn, from [`Mask::posed`] or [`Mask::transformed`]. Its queries are in world coordinates.
///
/// A world pixel is solid when its centre, mapped back into the image, falls in a solid pixel. That is what
/// a nearest-neighbour renderer draws. A zero scale, or a number that is not finite, hits nothing.
///
/// ```
/// use hitmask::{Mask, Pose};
///
/// let sword = Mask::from_fn(40, 4, |_| true)?;
/// let swing = |radians| sword.posed(Pose::new([0.0, 0.0]).with_pivot([0.0, 2.0]).with_rotation(radians));
/// assert!(!swing(0.0).overlaps(sword.at([0, 20])));
/// assert!(swing(0.8).overlaps(sword.at([0, 20])));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Posed<'a>(Mapping<'a>);

#[derive(Clone, Copy)]
enum Mapping<'a> {
    Nothing,
    Moved(Placed<'a>),
    Warped(Warp<'a>),
}

impl Mask {
    /// This mask as `pose` draws it. It allocates nothing, so make one each frame.
    #[inline(always)]
    pub fn posed(&self, pose: Pose) -> Posed<'_> {
        Posed::new(self, pose.matrix(), precise(pose.position), precise(pose.pivot))
    }

    /// This mask under a map from image to world, in the order of glam's `Affine2::to_cols_array`:
    /// `[a, b, c, d, e, f]` takes (x, y) to (a·x + c·y + e, b·x + d·y + f).
    #[inline]
    pub fn transformed(&self, affine: [f32; 6]) -> Posed<'_> {
        let [a, b, c, d, e, f] = affine.map(f64::from);
        Posed::new(self, DMat2::from_cols_array(&[a, b, c, d]), DVec2::new(e, f), DVec2::ZERO)
    }
}

impl<'a> Posed<'a> {
    #[inline(always)]
    fn new(mask: &'a Mask, matrix: DMat2, position: DVec2, pivot: DVec2) -> Self {
        let corner = position - pivot;
        Self(if matrix == DMat2::IDENTITY && corner.abs().cmplt(DVec2::splat(WORLD)).all() {
            Mapping::Moved(Placed { mask, position: landing(corner) })
        } else {
            Warp::new(&mask.bitmap, matrix, position, pivot).map_or(Mapping::Nothing, Mapping::Warped)
        })
    }

    /// Whether a world pixel is solid.
    pub fn contains(self, pixel: impl Into<[i32; 2]>) -> bool {
        match self.0 {
            Mapping::Nothing => false,
            Mapping::Moved(placed) => placed.contains(pixel),
            Mapping::Warped(warp) => warp.contains(widen(pixel.into())),
        }
    }

    /// The world pixels as an upright mask: for motion queries, or for many tests of one pose.
    ///
    /// # Errors
    /// If they span more than a [`Mask`] holds.
    pub fn bake(self) -> Result<Baked, Error> {
        Baked::of(&[self.form()])
    }

    /// [`Posed::bake`], into memory that is reused once it is large enough.
    ///
    /// # Errors
    /// As `bake`, which leaves `baked` as it was.
    pub fn bake_into(self, baked: &mut Baked) -> Result<(), Error> {
        baked.set_to(&[self.form()])
    }
}

impl fmt::Debug for Posed<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Posed").field(&self.form().bounds()).finish()
    }
}

impl Shape for Posed<'_> {}

impl Sealed for Posed<'_> {
    #[inline(always)]
    fn form(&self) -> Form<'_> {
        match &self.0 {
            Mapping::Nothing => Form::Nothing,
            Mapping::Moved(placed) => Form::Placed(*placed),
            Mapping::Warped(warp) => Form::Warped(warp),
        }
    }
}

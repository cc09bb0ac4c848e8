//! A mask that is rotated, scaled or at a fractional position.

use std::fmt;

use glam::DMat2;

use super::{Baked, Form, Origin, Pose};
use crate::simd::{Copies, Kernel, Simd, dispatch_parts};
use crate::{Error, Mask};

/// A mask that is rotated, scaled or at a fractional position, from [`Mask::posed`] or [`Mask::transformed`]. Its
/// queries are in world coordinates.
///
/// A world pixel is solid when its centre, mapped back into the image, falls in a solid pixel. This matches what a
/// nearest-neighbour renderer draws.
///
/// The sample point is offset from the centre by (2⁻¹¹, 2⁻¹²). Without that, every sample of a centred sprite could
/// fall exactly on a pixel border, where a flip would shift the sprite and a quarter turn would tear it.
///
/// A mask with a scale of zero, or with a NaN or an infinity in its pose, hits nothing.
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
pub struct Posed<'a>(pub(super) Form<'a>);

impl Mask {
    /// Returns this mask positioned, rotated and scaled by `pose`. It allocates nothing, so call it every frame.
    pub fn posed(&self, pose: Pose) -> Posed<'_> {
        // The game has probably just written the pose field by field, and one wide load of it would stall.
        let bits = |[x, y]: [f32; 2]| u64::from(x.to_bits()) | u64::from(y.to_bits()) << 32;
        let pair = |bits: u64| [bits as u32, (bits >> 32) as u32].map(f32::from_bits);
        dispatch_parts((self, &pose), (bits(pose.position), bits(pose.pivot)), |(mask, pose), (position, pivot)| {
            Posing(
                mask,
                Pose::new(pair(position))
                    .with_pivot(pair(pivot))
                    .with_rotation(pose.rotation())
                    .with_scale(pose.scale()),
            )
        })
    }

    /// Returns this mask under an affine transform from image to world coordinates. The numbers are in the order of
    /// glam's `Affine2::to_cols_array`: `[a, b, c, d, e, f]` takes (x, y) to (a·x + c·y + e, b·x + d·y + f).
    pub fn transformed(&self, affine: [f32; 6]) -> Posed<'_> {
        let [a, b, c, d, ..] = affine.map(f64::from);
        Posed(Form::posed(
            self,
            DMat2::from_cols_array(&[a, b, c, d]),
            Origin { position: [affine[4], affine[5]], pivot: [0.0; 2] },
        ))
    }
}

/// This uses no SIMD. It is a kernel because newer CPU instructions shorten its arithmetic by a third.
struct Posing<'a>(&'a Mask, Pose);

impl<'a> Kernel for Posing<'a> {
    type Output = Posed<'a>;
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) -> Posed<'a> {
        let Self(mask, pose) = self;
        Posed(Form::posed(mask, pose.matrix(), Origin { position: pose.position, pivot: pose.pivot }))
    }
}

impl Posed<'_> {
    /// Draws the posed mask into a new upright mask, which is faster when you test the same pose many times.
    ///
    /// # Errors
    /// If the result would be larger than a [`Mask`] can be.
    pub fn bake(self) -> Result<Baked, Error> {
        Baked::of(&[(&self.0).into()])
    }

    /// Like [`Posed::bake`], but reuses the memory of `baked`. It allocates only if that is too small.
    ///
    /// # Errors
    /// The same as for `bake`. After an error, `baked` is unchanged.
    pub fn bake_into(self, baked: &mut Baked) -> Result<(), Error> {
        baked.set_to(&[(&self.0).into()])
    }
}

impl fmt::Debug for Posed<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Posed").field(&self.0.bounds()).finish()
    }
}

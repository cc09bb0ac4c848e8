//! A mask that is rotated, scaled or at a fractional position.

use std::fmt;

use glam::{DMat2, DVec2};

use super::pose::landing;
use super::warp::Warp;
use super::{Baked, Form, Placed, PlacedMap, Pose, shape};
use crate::geom::{Point, WORLD, precise};
use crate::simd::{Kernel, Simd, dispatch_parts};
use crate::{Error, Mask, TileMap};

/// A mask as it is drawn, from [`Mask::posed`] or [`Mask::transformed`]. Its queries are in world coordinates.
///
/// A world pixel is solid when its centre, mapped back into the image, falls in a solid pixel. That is what
/// a nearest-neighbour renderer draws. The centre is nudged by (2⁻¹¹, 2⁻¹²), so that a centred sprite, whose
/// centres all fall on borders, is not moved by a flip or torn by a quarter turn. A zero scale, or a number that
/// is not finite, hits nothing.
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
pub struct Posed<'a>(Form<'a>);

impl Mask {
    /// This mask as `pose` draws it. It allocates nothing, so make one each frame.
    pub fn posed(&self, pose: Pose) -> Posed<'_> {
        // One wide load of what the game has just written in pieces would stall.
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

    /// This mask under a map from image to world, in the order of glam's `Affine2::to_cols_array`:
    /// `[a, b, c, d, e, f]` takes (x, y) to (a·x + c·y + e, b·x + d·y + f).
    pub fn transformed(&self, affine: [f32; 6]) -> Posed<'_> {
        let [a, b, c, d, e, f] = affine.map(f64::from);
        Posed(Form::posed(self, DMat2::from_cols_array(&[a, b, c, d]), DVec2::new(e, f), DVec2::ZERO))
    }
}

/// It uses no lanes, but newer instructions make its arithmetic a third shorter.
struct Posing<'a>(&'a Mask, Pose);

impl<'a> Kernel for Posing<'a> {
    type Output = Posed<'a>;

    #[inline(always)]
    fn run<S: Simd>(self) -> Posed<'a> {
        let Self(mask, pose) = self;
        Posed(Form::posed(mask, pose.matrix(), precise(pose.position), precise(pose.pivot)))
    }
}

impl<'a> Form<'a> {
    /// An image point p lands at `position + matrix · (p − pivot)`.
    #[inline(always)]
    pub(crate) fn posed(mask: &'a Mask, matrix: DMat2, position: DVec2, pivot: DVec2) -> Self {
        if matrix == DMat2::IDENTITY {
            return in_world(position - pivot)
                .map_or(Self::Nothing, |position| Self::Placed(Placed { mask, position }));
        }
        Warp::new(mask, matrix, position, pivot).map_or(Self::Nothing, Self::Warped)
    }

    /// [`Self::posed`], for a map.
    pub(crate) fn posed_map(map: &'a TileMap, matrix: DMat2, position: DVec2, pivot: DVec2) -> Self {
        if matrix == DMat2::IDENTITY {
            return in_world(position - pivot).map_or(Self::Nothing, |position| Self::Map(PlacedMap { map, position }));
        }
        Warp::new(map, matrix, position, pivot).map_or(Self::Nothing, Self::WarpedMap)
    }
}

/// Where an upright image with this corner lands, unless that is nowhere or past everything.
#[inline(always)]
fn in_world(corner: DVec2) -> Option<Point> {
    ((corner.x.abs() < WORLD) & (corner.y.abs() < WORLD)).then(|| landing(corner))
}

impl Posed<'_> {
    /// The world pixels as an upright mask: for many tests of one pose.
    ///
    /// # Errors
    /// If they span more than a [`Mask`] holds.
    pub fn bake(self) -> Result<Baked, Error> {
        Baked::of(&[(&self.0).into()])
    }

    /// [`Posed::bake`], into memory that is reused once it is large enough.
    ///
    /// # Errors
    /// As `bake`, which leaves `baked` as it was.
    pub fn bake_into(self, baked: &mut Baked) -> Result<(), Error> {
        baked.set_to(&[(&self.0).into()])
    }
}

impl fmt::Debug for Posed<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Posed").field(&self.0.bounds()).finish()
    }
}

shape!('a, Posed<'a>, |posed| posed.0);

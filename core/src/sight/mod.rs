//! What can be seen from a point, exactly as a ray to each pixel would find.
//!
//! `beams` sweeps the rows below the eye and then those above it, and keeps the ranges of directions that are still open.
//! `patches` reads the walls only where those reach, records what is seen, and at the end adds the walls that show.

mod beams;
mod disc;
mod patches;

use std::f64::consts::TAU;

use disc::Disc;
use glam::DVec2;
use patches::Patches;
pub(crate) use patches::Walls;

use crate::geom::{WORLD, precise};
use crate::pool::Pooled;
use crate::shape::{Form, Sealed, for_every_shape};
use crate::{Baked, Error, Mask};

/// An eye, how far it sees, and in which directions. Pass it to `visible` on any shape, or to
/// [`World::visible`](crate::World::visible).
///
/// A clear pixel is visible if its centre is within the radius and the cone, and a ray from the eye reaches that centre. A
/// solid pixel is visible if its centre is within the radius and it shares a side with a visible clear pixel, so that walls
/// show. An eye inside a solid sees nothing.
///
/// ```
/// use hitmask::{Baked, Mask, Sight};
///
/// let (pillar, mut view) = (Mask::from_fn(10, 10, |_| true)?, Baked::default());
/// pillar.at([50, -5]).visible(Sight::new([0.0, 0.0], 100.0).with_cone(0.0, 1.2), &mut view)?;
/// assert!(view.contains([40, 0]) && view.contains([50, 0]) && view.contains([70, 20]));
/// assert!(!view.contains([70, 0]) && !view.contains([-10, 0]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[doc(alias("fov", "field_of_view", "line_of_sight", "shadowcast", "light"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    eye: [f32; 2],
    radius: f32,
    heading: f32,
    width: f32,
}

impl Sight {
    /// Creates a sight that sees all round.
    pub fn new(eye: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self { eye: eye.into(), radius, heading: 0.0, width: TAU as f32 }
    }

    /// Narrows it to a cone that is `width` radians wide in all, and is centred on `heading`. Angles are measured from +x
    /// toward +y.
    #[must_use]
    pub fn with_cone(self, heading: f32, width: f32) -> Self {
        Self { heading, width, ..self }
    }

    /// The point that it sees from.
    pub fn eye(self) -> [f32; 2] {
        self.eye
    }

    /// How far it sees.
    pub fn radius(self) -> f32 {
        self.radius
    }

    /// The direction of the middle of its cone.
    pub fn heading(self) -> f32 {
        self.heading
    }

    /// The width of its cone, which is a whole turn if it has none.
    pub fn width(self) -> f32 {
        self.width
    }

    /// Overwrites `view` with what it sees among `walls`.
    pub(crate) fn look(self, walls: Walls, view: &mut Baked) -> Result<(), Error> {
        if !self.radius.is_finite() {
            return Err(Error::BadNumber { name: "radius of a sight", value: self.radius, range: "finite" });
        }
        let side = ((2.0 * f64::from(self.radius)) as u64).saturating_add(1);
        Mask::check_size(side, side)?;
        let (disc, mut patches) =
            (Disc { eye: precise(self.eye), radius: self.radius.into() }, Pooled::<Patches>::take());
        patches.reset(Disc::default());
        if disc.eye.abs().cmplt(DVec2::splat(WORLD)).all()
            && self.radius >= 0.0
            && self.width >= 0.0
            && self.heading.is_finite()
        {
            patches.reset(disc);
            beams::sweep(disc, [self.heading.into(), self.width.into()], &mut patches, walls);
        }
        patches.finish(walls, view)
    }
}

macro_rules! sight {
    ($shape:ty $(, $borrow:tt)?) => {
        impl $shape {
            /// Overwrites `view` with the pixels that a [`Sight`] can see, with this shape's pixels as the walls. The time
            /// taken depends on what is seen, and it allocates nothing once `view` is large enough.
            ///
            /// # Errors
            /// If the radius is not finite, or a view that wide would be larger than a [`Mask`] can be. `view` is then
            /// unchanged.
            pub fn visible($($borrow)? self, sight: Sight, view: &mut Baked) -> Result<(), Error> {
                visible(&self.form(), sight, view)
            }
        }
    };
}

for_every_shape!(sight);

fn visible(walls: &Form, sight: Sight, view: &mut Baked) -> Result<(), Error> {
    sight.look(&|_, add| add(walls.into()), view)
}

//! Ray casts, shape casts and contacts for every shape. Two geometric shapes are solved exactly, and any other pair is
//! solved on pixels.

use super::contact;
use super::obstacles::{Obstacle, Obstacles};
use super::ray::{self, RayHit};
use super::strikes::{Cast, Targets};
use crate::geom::precise;
use crate::shape::{Form, Move, Raster, Sealed, for_every_shape, for_every_shape_but_polygon};
use crate::{Contact, Shape, Strike};

macro_rules! casts {
    ($shape:ty $(, $borrow:tt)?) => {
        impl $shape {
            /// Casts this shape along `motion` and returns its first hit on `obstacle`, or `None` if the path is clear.
            /// The whole path is tested, so a fast shape cannot tunnel.
            ///
            /// A shape that starts free is still free after you add [`Strike::moved`] to its position, or all of
            /// `motion` if there is no hit. A [`Placed`](crate::Placed) has no fractional position, so it moves by
            /// [`snap`](crate::snap)`(motion)`. Two geometric shapes that only touch do not count as a hit if they
            /// slide along each other or move apart.
            #[doc(alias("shape_cast", "move_contact", "move_and_collide"))]
            pub fn cast($($borrow)? self, motion: impl Into<[f32; 2]>, obstacle: impl Shape) -> Option<Strike> {
                cast(&self.form(), motion.into(), &obstacle.form())
            }
        }
    };
}

for_every_shape!(casts);

macro_rules! rays_and_contacts {
    ($shape:ty $(, $borrow:tt)?) => {
        impl $shape {
            /// Casts a ray between the points `from` and `to`, and returns where it first enters the shape.
            ///
            /// A ray that starts on a border starts on the side that it moves into. A ray that goes exactly through a
            /// pixel's corner passes if the pixel on either side is clear. So it can skim along a stepped slope, but
            /// cannot slip through a diagonal line that is one pixel thick.
            ///
            /// To reflect a ray off a geometric shape, start the next one at [`RayHit::point`]. On pixels, start it a
            /// hundredth of a pixel back along the incoming ray, where it is sure to be in a clear pixel.
            #[doc(alias("collision_line", "clipline"))]
            pub fn raycast($($borrow)? self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<RayHit> {
                ray::raycast(&self.form(), from.into(), to.into())
            }

            /// Returns where the two shapes overlap, and the direction and distance that `other` must move to separate
            /// them. Returns `None` if they do not overlap.
            #[doc(alias("penetration", "move_outside"))]
            pub fn contact($($borrow)? self, other: impl Shape) -> Option<Contact> {
                contact::between(&self.form(), &other.form())
            }
        }
    };
}

for_every_shape_but_polygon!(rays_and_contacts);

pub(crate) fn cast(mover: &Form, motion: [f32; 2], obstacle: &Form) -> Option<Strike> {
    against_one(mover, motion, obstacle, |cast| cast.first().map(|(_, strike)| strike))
}

/// The strike after `mover` has left the overlap in which it starts.
pub(crate) fn after_leaving(mover: &Form, motion: [f32; 2], obstacle: &Form) -> Option<Strike> {
    against_one(mover, motion, obstacle, |cast| cast.after_leaving())
}

fn against_one(mover: &Form, motion: [f32; 2], obstacle: &Form, find: fn(&Cast) -> Option<Strike>) -> Option<Strike> {
    let mover = precise(motion).is_finite().then(|| Move::by(*mover, motion))?;
    let (obstacle, none) = (Obstacle::new(0, obstacle.into()), Obstacles::NONE);
    let one = Obstacles::one(&obstacle);
    let is_geometry = mover.start.figure().and(obstacle.raster.figure()).is_some();
    let targets = if is_geometry { Targets::at_rest(none, one) } else { Targets::at_rest(one, none) };
    let cache = Raster::from(&mover.start).cache();
    find(&Cast::proposed(&mover, targets).through(&cache))
}

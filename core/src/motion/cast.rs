//! Rays, casts and contacts on every shape: by geometry between figures, and otherwise on pixels.

use glam::DVec2;

use super::obstacles::{Obstacle, Obstacles};
use super::ray::{self, RayHit};
use super::search::{BIG_AREA, BlockedStep};
use super::{contact, normal, sweep};
use crate::geom::{Point, difference, pixel_center, pixel_corner, precise, rounded, widen};
use crate::shape::{Form, Raster, Sealed, for_every_shape, for_every_shape_but_polygon};
use crate::{Contact, Shape, Strike, snap};

macro_rules! casts {
    ($shape:ty $(, $borrow:tt)?) => {
        impl $shape {
            /// Where this first runs into `obstacle` as it moves by `motion`, however far.
            ///
            /// With a sprite or a tile map on either side, it moves by [`snap`]`(motion)`, along the path of
            /// [`Placed::sweep`](crate::Placed::sweep). Geometric shapes that only touch, and move along each other or
            /// apart, are not stopped.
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
            /// Where the line `from` one point `to` another first enters the shape.
            ///
            /// From a border it starts on the side that it moves into. Exactly through a pixel's corner, it passes if a
            /// pixel on either side is clear: so it skims along stairs, and cannot slip through a 1 px diagonal.
            #[doc(alias("collision_line", "clipline"))]
            pub fn raycast($($borrow)? self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<RayHit> {
                ray::raycast(&self.form(), from.into(), to.into())
            }

            /// Where the two overlap, and which way and how far `other` must move to be free; `None` if they are apart.
            #[doc(alias("penetration", "move_outside"))]
            pub fn contact($($borrow)? self, other: impl Shape) -> Option<Contact> {
                contact::between(&self.form(), &other.form())
            }
        }
    };
}

for_every_shape_but_polygon!(rays_and_contacts);

pub(crate) fn cast(mover: &Form, motion: [f32; 2], obstacle: &Form) -> Option<Strike> {
    match (mover, obstacle) {
        _ if !precise(motion).is_finite() => None,
        (Form::Figure(mover), Form::Figure(obstacle)) => mover.cast(DVec2::ZERO, precise(motion), obstacle),
        _ => cast_pixels(mover.into(), widen(snap(motion)), obstacle.into()),
    }
}

pub(crate) fn cast_pixels(mover: Raster, motion: Point, obstacle: Raster) -> Option<Strike> {
    let [own, other] = [mover, obstacle].map(|raster| raster.bounds().area());
    // The search reads all of the mover, so a small obstacle is moved against a big one instead.
    let (sign, moving, still) =
        if own > BIG_AREA && own > other { (-1, obstacle, mover) } else { (1, mover, obstacle) };
    let still = Obstacle::new(0, still);
    let BlockedStep { from, to, .. } =
        sweep::first_block(moving, motion.map(|along| sign * along), Obstacles::one(&still))?;
    let point = rounded(pixel_center(mover.moved(to.map(|along| sign * along)).first_shared(obstacle)?));
    if from == to {
        return Some(Strike::inside_at(point));
    }
    let normal = normal::for_mover(moving.moved(to), difference(to, from), Obstacles::one(&still));
    let steps = |[x, y]: Point| (x.abs() + y.abs()) as f64;
    Some(Strike {
        t: (steps(from) / steps(motion)) as f32,
        point,
        normal: normal.map(|along| sign as f32 * along + 0.0),
        moved: rounded(pixel_corner(from) * sign as f64),
        started_inside: false,
    })
}

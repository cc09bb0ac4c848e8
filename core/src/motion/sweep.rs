//! Moving a mask along a line.

use super::line::Line;
use super::normal;
use super::obstacles::{Gather, Gathered, Obstacle, Obstacles, gather};
use super::search::{BlockedStep, Mover};
use crate::Placed;
use crate::bitmap::slab::Slab;
use crate::geom::{Bounds, Point, difference, pixel_center, saturate, sum, widen};
use crate::shape::Raster;
use crate::simd::Simd;

/// Where a sweep was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The mover's last free position, or its start if it `started_inside`.
    pub stop: [i32; 2],
    /// The obstacle's world pixel that blocks the next step: the topmost, then leftmost, of several.
    pub point: [i32; 2],
    /// A unit vector out of the surface along which the mover can slide, or zero if the mover `started_inside`.
    pub normal: [f32; 2],
    /// Whether the mover overlapped the obstacle from the start.
    pub started_inside: bool,
}

impl Placed<'_> {
    /// Where this first runs into `obstacle` as it moves by `motion`, however far.
    ///
    /// It follows the line one axis step at a time, so it cannot slip through a 1 px diagonal. Where two steps
    /// are equally near the line it takes a free one, x first.
    ///
    /// ```
    /// use hitmask::Mask;
    ///
    /// let (bullet, wall) = (Mask::from_fn(2, 2, |_| true)?, Mask::from_fn(1, 100, |_| true)?);
    /// let impact = bullet.at([0, 50]).sweep([5000, 0], wall.at([300, 0])).unwrap();
    /// assert_eq!((impact.stop, impact.normal), ([298, 50], [-1.0, 0.0]));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn sweep(self, motion: impl Into<[i32; 2]>, obstacle: Placed<'_>) -> Option<Impact> {
        self.sweep_into(motion.into(), obstacle)
    }

    fn sweep_into(self, motion: [i32; 2], obstacle: Placed) -> Option<Impact> {
        self.impact(widen(motion), Obstacles::one(&Obstacle::new(0, obstacle.into()))).map(|(_, impact)| impact)
    }

    /// [`Placed::sweep`] against a list as if it were one mask, with the index of the item that was hit.
    ///
    /// `obstacle` gives a [`Placed`], or an `Option` of one.
    pub fn sweep_list<'a, 'm, T, P: Into<Option<Placed<'m>>>>(
        self,
        motion: impl Into<[i32; 2]>,
        items: &'a [T],
        obstacle: impl Fn(&'a T) -> P,
    ) -> Option<(usize, Impact)> {
        self.sweep_among(widen(motion.into()), &gather(items, obstacle))
    }

    fn sweep_among(self, motion: Point, gather: Gather) -> Option<(usize, Impact)> {
        self.impact(motion, line_of(motion).obstacles(self.pixel_bounds(), gather, &mut Gathered::default()))
    }

    fn impact(self, motion: Point, obstacles: Obstacles) -> Option<(usize, Impact)> {
        let mover = Raster::from(self);
        let BlockedStep { obstacle, from, to } = first_block(mover, motion, obstacles)?;
        let (stop, point) =
            (saturate(sum(self.position, from)), saturate(mover.moved(to).first_shared(obstacle.raster)?));
        let started_inside = from == to;
        let normal =
            if started_inside { [0.0; 2] } else { normal::for_mover(mover.moved(to), difference(to, from), obstacles) };
        Some((obstacle.index, Impact { stop, point, normal, started_inside }))
    }
}

/// The step's cells are offsets from where `mover` is.
pub(super) fn first_block<'a>(mover: Raster, motion: Point, obstacles: Obstacles<'a>) -> Option<BlockedStep<'a>> {
    line_of(motion).first_block(mover, obstacles)
}

/// The line whose cells are the offsets of a move.
#[inline(always)]
fn line_of(motion: Point) -> Line {
    Line::new(pixel_center([0, 0]), pixel_center(motion))
}

impl Mover for Raster<'_> {
    #[inline(always)]
    fn bounds(self) -> Bounds {
        Raster::bounds(self)
    }

    #[inline(always)]
    fn hits(self, cell: Point, obstacle: Raster) -> bool {
        self.moved(cell).overlaps(obstacle)
    }

    #[inline(always)]
    fn slab<S: Simd>(self, corner: Point, width: i64) -> Slab {
        Raster::slab::<S>(self, corner, width)
    }

    #[inline(always)]
    fn is_slow_to_read(self) -> bool {
        self.placed().is_none()
    }

    #[inline(always)]
    fn upright(&self) -> Option<Placed<'_>> {
        self.placed()
    }
}

//! Sweeps: moving a mask along a line, in whole pixels, until it hits something.

use super::line::Line;
use super::normal;
use super::obstacles::{Gather, Gathered, Obstacle, Obstacles, gather};
use super::search::{BlockedStep, Mover};
use crate::Placed;
use crate::bitmap::slab::Slab;
use crate::figure::Figure;
use crate::geom::{Bounds, Point, difference, pixel_center, pixel_corner, saturate, sum, widen};
use crate::shape::{Envelope, Raster};
use crate::simd::Simd;

/// The result of [`Placed::sweep`]: where the moving mask stopped, and what it hit.
///
/// ```
/// use hitmask::Mask;
///
/// let (block, floor) = (Mask::from_fn(8, 8, |_| true)?, Mask::from_fn(100, 4, |_| true)?);
/// let impact = block.at([40, 0]).sweep([0, 50], floor.at([0, 20])).unwrap();
/// assert_eq!((impact.stop, impact.point, impact.normal), ([40, 12], [40, 20], [0.0, -1.0]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The mover's last free position, or its start if it `started_inside`.
    pub stop: [i32; 2],
    /// The pixel that blocks the next step, in world coordinates. If several do, it is the topmost, then the leftmost.
    pub point: [i32; 2],
    /// The unit normal of the surface along which the mover can slide, or zero if the mover `started_inside`.
    pub normal: [f32; 2],
    /// Whether the mover overlapped the obstacle from the start.
    pub started_inside: bool,
}

impl Placed<'_> {
    /// Sweeps this mask along `motion` and returns its first hit on `obstacle`, or `None` if the path is clear.
    ///
    /// The mask moves one pixel at a time along x or y, so at any speed it cannot slip through even a one-pixel
    /// diagonal line. Where two steps are equally close to the path, it takes one that is free, trying x first.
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

    /// Like [`Placed::sweep`], but treats a whole list as one mask. Also returns the index of the item that was hit.
    ///
    /// `obstacle` maps each item to a [`Placed`], or to an `Option<Placed>` so that `None` can skip an item.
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
        let normal = if started_inside {
            [0.0; 2]
        } else {
            normal::for_mover(mover.moved(to), difference(to, from), obstacles).normal_against(pixel_corner(motion))
        };
        Some((obstacle.index, Impact { stop, point, normal, started_inside }))
    }
}

/// The first blocked step of a move. Its `from` and `to` are offsets from the mover's current position.
pub(super) fn first_block<'a>(mover: Raster, motion: Point, obstacles: Obstacles<'a>) -> Option<BlockedStep<'a>> {
    line_of(motion).first_block(mover, obstacles)
}

/// The line whose cells are the offsets of a move.
#[inline(always)]
pub(super) fn line_of(motion: Point) -> Line {
    Line::new(pixel_center([0, 0]), pixel_center(motion))
}

impl Mover for Raster<'_> {
    #[inline(always)]
    fn bounds(self) -> Bounds {
        Raster::bounds(self)
    }

    #[inline(always)]
    fn envelope(self) -> Envelope {
        Envelope::of(self)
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
    fn stays_clear_of(self, obstacle: Raster, cells: Bounds) -> bool {
        Raster::stays_clear_of(self, obstacle, cells)
    }

    #[inline(always)]
    fn is_slow_to_read(self) -> bool {
        self.placed().is_none() && !matches!(self.figure(), Some(Figure::Circle(_) | Figure::Rect { .. }))
    }

    #[inline(always)]
    fn upright(&self) -> Option<Placed<'_>> {
        self.placed()
    }
}

//! Rays against masks.

use super::line::Line;
use super::normal;
use super::obstacles::{Gather, Gathered, Obstacle, Obstacles, gather};
use super::search::{BlockedStep, Mover};
use crate::Placed;
use crate::geom::{Bounds, Point, difference, precise, saturate};
use crate::simd::Words;

/// Where a ray first enters a solid pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The share of the way that was free, from 0 to 1.
    pub t: f32,
    /// The solid world pixel.
    pub pixel: [i32; 2],
    /// A unit vector out of the mask that follows its slope, or zero if the ray `started_inside`.
    pub normal: [f32; 2],
    /// Whether the ray starts in a solid pixel.
    pub started_inside: bool,
}

impl<'m> Placed<'m> {
    /// Where the line `from` one point `to` another first enters a solid pixel.
    ///
    /// Exactly through a corner, it passes if a pixel on either side is clear: so it skims along stairs, and
    /// cannot slip through a 1 px diagonal. From a pixel's border it starts in the pixel that it moves into.
    pub fn raycast(self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<RayHit> {
        self.raycast_between(from.into(), to.into())
    }

    fn raycast_between(self, from: [f32; 2], to: [f32; 2]) -> Option<RayHit> {
        Ray::new(from, to)?.cast(Obstacles::one(&Obstacle { index: 0, placed: self })).map(|(_, hit)| hit)
    }

    /// [`Placed::raycast`] against a list as if it were one mask, with the index of the item that was hit.
    ///
    /// `obstacle` gives a [`Placed`], or an `Option` of one.
    pub fn raycast_list<'a, T, P: Into<Option<Self>>>(
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        items: &'a [T],
        obstacle: impl Fn(&'a T) -> P,
    ) -> Option<(usize, RayHit)> {
        Self::raycast_among(from.into(), to.into(), &gather(items, obstacle))
    }

    fn raycast_among(from: [f32; 2], to: [f32; 2], gather: Gather) -> Option<(usize, RayHit)> {
        let ray = Ray::new(from, to)?;
        ray.cast(ray.line.obstacles(Cell.bounds(), gather, &mut Gathered::default()))
    }
}

struct Ray {
    from: [f32; 2],
    to: [f32; 2],
    line: Line,
}

impl Ray {
    fn new(from: [f32; 2], to: [f32; 2]) -> Option<Self> {
        let (start, end) = (precise(from), precise(to));
        (start.is_finite() && end.is_finite()).then(|| Self { from, to, line: Line::new(start, end) })
    }

    fn cast(&self, obstacles: Obstacles) -> Option<(usize, RayHit)> {
        let BlockedStep { obstacle, from, to } = self.line.first_block(Cell, obstacles)?;
        if from == to {
            return Some((
                obstacle.index,
                RayHit { t: 0.0, pixel: saturate(to), normal: [0.0; 2], started_inside: true },
            ));
        }
        let axis = usize::from(from[0] == to[0]);
        let (start, end, border) =
            (f64::from(self.from[axis]), f64::from(self.to[axis]), from[axis].max(to[axis]) as f64);
        let (t, normal) =
            (((border - start) / (end - start)).abs() as f32, normal::for_pixel(to, difference(to, from), obstacles));
        Some((obstacle.index, RayHit { t, pixel: saturate(to), normal, started_inside: false }))
    }
}

/// The world pixel that a ray is in.
#[derive(Clone, Copy)]
struct Cell;

impl Mover for Cell {
    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds::new([0, 0], [1, 1])
    }

    #[inline(always)]
    fn hits(self, cell: Point, obstacle: Placed) -> bool {
        obstacle.mask.bitmap.get(difference(cell, obstacle.position))
    }

    #[inline(always)]
    fn rows<W: Words>(self, _: Point) -> W {
        W::splat(1)
    }
}

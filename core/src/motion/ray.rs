//! Rays.

use super::line::Line;
use super::normal;
use super::obstacles::{Gather, Gathered, Obstacle, Obstacles, gather};
use super::search::{BlockedStep, Mover};
use crate::bitmap::slab::Slab;
use crate::geom::{Bounds, Point, difference, pixel_at, pixel_corner, precise, rounded, saturate};
use crate::shape::{Form, Raster};
use crate::simd::Simd;
use crate::{Placed, Strike};

/// Where a ray first enters a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The share of the way that was free, from 0 to 1.
    pub t: f32,
    /// The point at which it enters, or its start if it `started_inside`.
    pub point: [f32; 2],
    /// The solid world pixel. For a geometric shape, it is the one that holds `point`.
    pub pixel: [i32; 2],
    /// A unit vector out of the shape that follows its slope, or zero if the ray `started_inside`.
    pub normal: [f32; 2],
    /// Whether the ray starts in the shape.
    pub started_inside: bool,
}

impl<'m> Placed<'m> {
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

pub(crate) fn raycast(form: &Form, from: [f32; 2], to: [f32; 2]) -> Option<RayHit> {
    let (start, end) = (precise(from), precise(to));
    match form {
        _ if !(start.is_finite() && end.is_finite()) => None,
        Form::Figure(figure) => {
            figure.raycast(start, end).map(|Strike { t, point, normal, started_inside, .. }| RayHit {
                t,
                point,
                pixel: saturate(pixel_at(precise(point))),
                normal,
                started_inside,
            })
        }
        _ => Ray::new(from, to)?.cast(Obstacles::one(&Obstacle::new(0, form.into()))).map(|(_, hit)| hit),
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
                RayHit { t: 0.0, point: self.from, pixel: saturate(to), normal: [0.0; 2], started_inside: true },
            ));
        }
        let axis = usize::from(from[0] == to[0]);
        let (start, end, border) = (precise(self.from), precise(self.to), from[axis].max(to[axis]) as f64);
        let t = ((border - start[axis]) / (end[axis] - start[axis])).abs();
        // A long ray loses digits, but its point must be on the pixel.
        let mut point = (start + (end - start) * t).clamp(pixel_corner(to), pixel_corner(to) + 1.0);
        point[axis] = border;
        let (pixel, normal) = (saturate(to), normal::for_pixel(to, difference(to, from), obstacles));
        Some((obstacle.index, RayHit { t: t as f32, point: rounded(point), pixel, normal, started_inside: false }))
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
    fn hits(self, cell: Point, obstacle: Raster) -> bool {
        obstacle.has(cell)
    }

    #[inline(always)]
    fn slab<S: Simd>(self, _: Point, _: i64) -> Slab {
        [1; _]
    }

    #[inline(always)]
    fn is_slow_to_read(self) -> bool {
        false
    }

    #[inline(always)]
    fn upright(&self) -> Option<Placed<'_>> {
        None
    }
}

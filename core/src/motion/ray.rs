//! Ray casts against one shape or a list of masks.

use super::line::Line;
use super::normal;
use super::obstacles::{Gather, Gathered, Obstacle, Obstacles, gather};
use super::search::{BlockedStep, Mover};
use crate::bitmap::slab::Slab;
use crate::figure::Figure;
use crate::geom::{Bounds, Point, difference, pixel_at, pixel_corner, precise, rounded, saturate};
use crate::shape::{Envelope, Form, Raster};
use crate::simd::Simd;
use crate::{Placed, Strike};

/// Where a ray first enters a shape.
///
/// ```
/// use hitmask::Mask;
///
/// let wall = Mask::from_fn(10, 100, |_| true)?;
/// let hit = wall.at([50, 0]).raycast([0.0, 20.5], [100.0, 20.5]).unwrap();
/// assert_eq!((hit.t, hit.point), (0.5, [50.0, 20.5]));
/// assert_eq!((hit.pixel, hit.normal), ([50, 20], [-1.0, 0.0]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The fraction of the ray's length at which it hits, from 0 to 1.
    pub t: f32,
    /// The point at which the ray enters the shape, or the ray's start if it `started_inside`.
    pub point: [f32; 2],
    /// The solid pixel that was hit, in world coordinates. For a geometric shape, it is the pixel containing `point`.
    pub pixel: [i32; 2],
    /// The unit surface normal, which points out of the shape and follows its slope. Zero if the ray `started_inside`.
    pub normal: [f32; 2],
    /// Whether the ray starts in the shape.
    pub started_inside: bool,
}

impl<'m> Placed<'m> {
    /// Like [`Placed::raycast`], but treats a whole list as one mask. Also returns the index of the item that was hit.
    ///
    /// `obstacle` maps each item to a [`Placed`], or to an `Option<Placed>` so that `None` can skip an item.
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
        ray.cast(ray.line.obstacles(Cell.bounds(), gather, &mut Gathered::default())).map(|(it, hit)| (it.index, hit))
    }
}

pub(crate) fn raycast(form: &Form, from: [f32; 2], to: [f32; 2]) -> Option<RayHit> {
    let (start, end) = (precise(from), precise(to));
    match form.figure() {
        _ if !(start.is_finite() && end.is_finite()) => None,
        Some(figure) => on_figure(figure, from, to),
        None => Ray::new(from, to)?.cast(Obstacles::one(&Obstacle::new(0, form.into()))).map(|(_, hit)| hit),
    }
}

/// The first hit among obstacles of any kinds. Those made of pixels act as one mask. `from` and `to` must be finite.
pub(crate) fn raycast_among(
    from: [f32; 2],
    to: [f32; 2],
    pixels: Obstacles,
    figures: Obstacles,
) -> Option<(usize, RayHit)> {
    let by_geometry = |&it: &Obstacle<'_>| Some((it.rank, it.index, on_figure(it.raster.figure()?, from, to)?));
    let on_pixels = Ray::new(from, to)?.cast(pixels).map(|(it, hit)| (it.rank, it.index, hit));
    let hits = figures.all().iter().filter_map(by_geometry).chain(on_pixels);
    hits.min_by(|a, b| a.2.t.total_cmp(&b.2.t).then(a.0.cmp(&b.0))).map(|(_, index, hit)| (index, hit))
}

fn on_figure(figure: &Figure, from: [f32; 2], to: [f32; 2]) -> Option<RayHit> {
    let Strike { t, point, normal, started_inside, .. } = figure.raycast(precise(from), precise(to))?;
    Some(RayHit { t: t + 0.0, point, pixel: saturate(pixel_at(precise(point))), normal, started_inside })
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

    fn cast<'a>(&self, obstacles: Obstacles<'a>) -> Option<(Obstacle<'a>, RayHit)> {
        let BlockedStep { obstacle, from, to } = self.line.first_block(Cell, obstacles)?;
        if from == to {
            return Some((
                obstacle,
                RayHit { t: 0.0, point: self.from, pixel: saturate(to), normal: [0.0; 2], started_inside: true },
            ));
        }
        let axis = usize::from(from[0] == to[0]);
        let (start, end, border) = (precise(self.from), precise(self.to), from[axis].max(to[axis]) as f64);
        let t = ((border - start[axis]) / (end[axis] - start[axis])).abs();
        // A long ray loses precision, so clamp the point to the pixel that was hit.
        let mut point = (start + (end - start) * t).clamp(pixel_corner(to), pixel_corner(to) + 1.0);
        point[axis] = border;
        let (pixel, normal) =
            (saturate(to), normal::for_pixel(to, difference(to, from), obstacles).normal_against(end - start));
        Some((obstacle, RayHit { t: t as f32, point: rounded(point), pixel, normal, started_inside: false }))
    }
}

/// The world pixel that a ray is in.
#[derive(Clone, Copy)]
struct Cell;

impl Mover for Cell {
    const IS_PIXEL: bool = true;

    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds::new([0, 0], [1, 1])
    }

    #[inline(always)]
    fn envelope(self) -> Envelope {
        Envelope::of_box(self.bounds())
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
    fn stays_clear_of(self, _: Raster, _: Bounds) -> bool {
        false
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

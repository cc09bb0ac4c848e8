//! Polygons, their directed edges, and the arena in which circles slide among them.

mod arena;
mod bvh;
mod edge;
mod edge_lanes;
mod free;
mod probe;
mod queries;
mod ray;
mod ring;
mod sector;
mod side;
mod tolerance;
mod validate;

use std::fmt;

pub use arena::{Arena, Slide, Wall};
use bvh::Index;
pub use edge::Edge;
use glam::DVec2;
use probe::{Probe, Within};
use ring::{Crossings, Ring};
pub(crate) use side::{Corner, Side};
pub(crate) use tolerance::{MAX_COORDINATE, slack};

use crate::Error;
use crate::geom::{Extent, Segment, precise, rounded};

/// A convex polygon with more edges than this is faster through its index than edge by edge.
const MAX_SCANNED_EDGES: usize = 128;

/// A solid polygon. It can be convex or concave, and can have holes.
///
/// Points on the boundary count as inside. The time that a query takes depends mostly on the number of edges near it,
/// rather than on the total.
///
/// ```
/// use hitmask::{Circle, Polygon};
///
/// let triangle = Polygon::new([[310.0, 110.0], [480.0, 110.0], [480.0, 280.0]])?;
/// assert!(triangle.overlaps(Circle::new([400.0, 102.0], 10.0)));
/// assert!(!triangle.overlaps(Circle::new([290.0, 102.0], 10.0))); // Past the sharp corner.
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone)]
pub struct Polygon {
    outline: Ring,
    holes: Option<Box<Holes>>,
    /// Empty while the polygon is placed out of range.
    extent: Extent,
    magnitude: f32,
    is_small_and_convex: bool,
    /// If it stands for a thin oval, the line whose pixels it must also cover.
    pub(crate) center_line: Option<[[f32; 2]; 2]>,
    /// The position and angle of the last `place`.
    #[cfg(feature = "serde")]
    pub(crate) placement: Option<([f32; 2], f32)>,
}

#[derive(Clone)]
struct Holes {
    rings: Box<[Ring]>,
    index: Index,
}

impl Polygon {
    /// Creates a polygon from its outline, in either winding order. Repeated and collinear vertices are accepted, and
    /// the last vertex may repeat the first.
    ///
    /// # Errors
    /// If the outline has no area, its edges cross, or a coordinate is not finite or is too large. Coordinates up to
    /// ±10¹² are always accepted.
    pub fn new(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self, Error> {
        Self::with_holes(points, std::iter::empty::<[[f32; 2]; 0]>())
    }

    /// Creates a polygon with holes. The outline and each hole can be in either winding order, and they may touch each
    /// other at points.
    ///
    /// # Errors
    /// The same as for [`Polygon::new`], and also if a hole is outside the outline or inside another hole. In an error,
    /// ring 0 is the outline and ring 1 is the first hole.
    pub fn with_holes(
        outline: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<[f32; 2]>>>,
    ) -> Result<Self, Error> {
        let mut rings = vec![outline.into_iter().map(Into::into).collect()];
        rings.extend(holes.into_iter().map(|hole| hole.into_iter().map(Into::into).collect()));
        Ok(Self::from_wound(&validate::wound_rings(rings)?))
    }

    /// An outline that may cross itself, which is good only for rasterising. `None` if it has under three vertices.
    pub(crate) fn unchecked(mut points: Vec<[f32; 2]>) -> Result<Option<Self>, Error> {
        validate::check_range(0, &points)?;
        points.dedup();
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        Ok((points.len() >= 3).then(|| Self::from_wound(&[points])))
    }

    /// From rings that are known to be valid and wound as [`Polygon::rings`] gives them.
    pub(crate) fn from_wound(rings: &[Vec<[f32; 2]>]) -> Self {
        let holes = (rings.len() > 1).then(|| {
            let rings: Box<[Ring]> = rings[1..].iter().map(|ring| Ring::new(ring)).collect();
            Box::new(Holes { index: Index::new(rings.len(), |hole| rings[hole].extent), rings })
        });
        let outline = Ring::new(&rings[0]);
        let mut polygon = Self {
            outline,
            holes,
            extent: Extent::EMPTY,
            magnitude: 0.0,
            is_small_and_convex: false,
            center_line: None,
            #[cfg(feature = "serde")]
            placement: None,
        };
        polygon.measure();
        polygon
    }

    /// Sets the polygon's position and rotation. The original vertices are rotated about (0, 0), with +x toward +y, and
    /// then moved by `position`.
    ///
    /// Each call starts from the original vertices, so rounding errors do not build up. It takes time in proportion to
    /// the number of vertices, and only the first call allocates. While any vertex is not finite, or is beyond the
    /// limit of [`Polygon::new`], the polygon hits nothing.
    pub fn place(&mut self, position: impl Into<[f32; 2]>, radians: f32) {
        self.place_at(position.into(), radians);
    }

    fn place_at(&mut self, position: [f32; 2], radians: f32) {
        #[cfg(feature = "serde")]
        self.placement.replace((position, radians));
        let (position, (sin, cos)) = (precise(position), libm::sincos(radians.into()));
        // Replace non-finite input with a finite value that is out of range, so that the index never holds a NaN.
        let usable = position.is_finite() && radians.is_finite();
        let to = |point| {
            if usable { rounded(position + DVec2::new(cos, sin).rotate(precise(point))) } else { [f32::MAX; 2] }
        };
        self.refit(|_, ring| ring.place(to));
    }

    /// Moves each vertex to `to(ring, vertex)`. If that mirrors the polygon, the rings are reversed to keep their
    /// winding.
    pub(crate) fn set_vertices(&mut self, is_mirrored: bool, to: &dyn Fn(usize, usize) -> [f32; 2]) {
        self.refit(|number, ring| {
            let count = ring.vertices().len();
            ring.set_vertices(|index| to(number, if is_mirrored { count - index } else { index } % count));
        });
    }

    /// The vertices of the outline, which is ring 0, or of a hole.
    pub(crate) fn ring(&self, number: usize) -> &[[f32; 2]] {
        self.holes.as_ref().filter(|_| number > 0).map_or(&self.outline, |holes| &holes.rings[number - 1]).vertices()
    }

    /// Whether the two have the same number of rings, and of vertices in each.
    pub(crate) fn has_layout_of(&self, other: &Self) -> bool {
        self.rings().map(<[_]>::len).eq(other.rings().map(<[_]>::len))
    }

    fn refit(&mut self, change: impl Fn(usize, &mut Ring)) {
        change(0, &mut self.outline);
        if let Some(Holes { rings, index }) = self.holes.as_deref_mut() {
            (1..).zip(&mut *rings).for_each(|(number, ring)| change(number, ring));
            index.refit(|hole| rings[hole].extent);
        }
        self.measure();
    }

    fn measure(&mut self) {
        let outline = &self.outline;
        let in_range = outline.extent.magnitude() <= MAX_COORDINATE;
        self.extent = if in_range { outline.extent } else { Extent::EMPTY };
        self.magnitude = self.extent.magnitude();
        self.is_small_and_convex =
            in_range && self.holes.is_none() && outline.vertices().len() <= MAX_SCANNED_EDGES && outline.is_convex();
    }

    /// The vertices of the outline, and then of each hole, in the direction of [`Polygon::edges`].
    pub fn rings(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.every_ring().map(Ring::vertices)
    }

    /// Every edge, directed so that [`Edge::signed_distance`] is positive on its outer side.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        self.every_ring().flat_map(Ring::edges).map(|[from, to]| Edge::new(from, to))
    }

    /// The area, without the holes.
    pub fn area(&self) -> f32 {
        (self.rings().map(|ring| validate::doubled_area(ring.iter().copied())).sum::<f64>() / 2.0) as f32
    }

    /// [`Polygon::rings`] as first built, before any call to `place`.
    pub(crate) fn built_rings(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.every_ring().map(Ring::built)
    }

    fn every_ring(&self) -> impl Iterator<Item = &Ring> {
        std::iter::once(&self.outline).chain(self.holes.as_ref().map_or(&[][..], |holes| &holes.rings))
    }

    #[inline(always)]
    pub(crate) fn extent(&self) -> Extent {
        self.extent
    }

    /// Whether it is known to be convex. Large polygons are not checked, and give false.
    pub(crate) fn is_small_and_convex(&self) -> bool {
        self.is_small_and_convex
    }

    pub(crate) fn first_vertex(&self) -> DVec2 {
        precise(self.outline.vertices()[0])
    }

    /// Visits at least the edges that meet `extent`, until `visit` returns true; says whether it did.
    pub(crate) fn any_edge_near(&self, extent: Extent, visit: impl FnMut(Segment) -> bool) -> bool {
        let mut within = Within::new(extent, self.magnitude, visit);
        self.probe(&mut within);
        within.stopped
    }

    /// Whether a ray from `point` toward +x crosses an odd number of edges, not counting one that it starts on.
    pub(crate) fn crosses_oddly(&self, point: DVec2) -> bool {
        self.crossings(point).odd
    }

    #[inline]
    fn holds(&self, point: DVec2) -> bool {
        let crossings = self.crossings(point);
        crossings.odd | crossings.on_boundary
    }

    #[inline]
    fn crossings(&self, point: DVec2) -> Crossings {
        let mut crossings = Crossings::default();
        if !self.extent.is_empty() {
            self.outline.cross(point, &mut crossings);
        }
        if let Some(holes) = &self.holes
            && !self.extent.is_empty()
        {
            let mut within = Within::new(Extent::round(point, point), self.magnitude, ());
            holes.index.search(&mut within, |_, hole| holes.rings[hole].cross(point, &mut crossings));
        }
        crossings
    }

    #[inline]
    fn probe(&self, probe: &mut impl Probe) {
        if !self.extent.is_empty() {
            self.outline.probe(probe);
            if let Some(holes) = &self.holes {
                holes.index.search(probe, |probe, hole| holes.rings[hole].probe(probe));
            }
        }
    }
}

/// Polygons are equal when they have the same vertices in the same order, both as built and as placed.
impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        self.rings().eq(other.rings()) && self.built_rings().eq(other.built_rings())
    }
}

impl fmt::Debug for Polygon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Polygon")?;
        formatter.debug_list().entries(self.rings()).finish()
    }
}

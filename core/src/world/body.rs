//! The parts of a collider that a world stores apart, and the shape that they make in world coordinates.

use std::sync::Arc;

use glam::{DMat2, DVec2};

use super::oval::{RoundOutline, is_even, stretches};
use crate::figure::{Figure, THIN_RADIUS};
use crate::geom::{Bounds, precise, rounded};
use crate::polygon::MAX_COORDINATE;
use crate::rtree::Layers;
use crate::shape::{Form, Origin, Sealed, near_landing};
use crate::{Capsule, Circle, Mask, Placed, Polygon, Pose, Rect, TileMap};

/// The most polygons that a placement keeps for reuse.
const MAX_SPARES: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Mask(Arc<Mask>),
    Rect(Rect),
    /// A rectangle whose sides need not be whole: its corner, and its size.
    Box([f32; 2], [f32; 2]),
    Circle(Circle),
    Capsule(Capsule),
    Polygon(Arc<Polygon>),
    Map(Arc<TileMap>),
}

/// The fields that an upright mask needs. Together with the world's state for the slot, they fill one cache line.
#[derive(Clone)]
pub(crate) struct Body {
    pub shape: Kind,
    pub position: [f32; 2],
    pub layers: Layers,
    pub is_swept: bool,
    pub is_one_way: bool,
    pub is_sensor: bool,
    pub is_turning: bool,
    /// Whether there is no pivot, rotation or scale, so that the [`Placement`] need not be read.
    is_plain: bool,
}

/// How a shape is rotated and scaled.
#[derive(Clone)]
pub(crate) struct Placement {
    pub given: Linear,
    pub matrix: DMat2,
    /// What the matrix multiplies a radius by, or `None` if it makes circles oval.
    even_scale: Option<f64>,
    /// A polygon, a rectangle or an oval that has been rotated or scaled, relative to the collider's position. When it is
    /// not needed, it is kept for its memory.
    polygon: Option<Arc<Polygon>>,
    /// Those of its earlier shapes, so that an animation that returns to one allocates nothing.
    spares: Vec<Arc<Polygon>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Linear {
    Pose { pivot: [f32; 2], rotation: f32, scale: [f32; 2] },
    Matrix { pivot: [f32; 2], columns: [f32; 4] },
}

impl Linear {
    const NONE: Self = Self::Pose { pivot: [0.0; 2], rotation: 0.0, scale: [1.0; 2] };

    pub fn of_pose(pose: Pose) -> Self {
        Self::Pose { pivot: pose.pivot(), rotation: pose.rotation(), scale: pose.scale() }
    }

    /// The position and the linear part for an affine transform. A pivot that was given to a transform is kept.
    pub fn with_transform(self, [a, b, c, d, x, y]: [f32; 6]) -> ([f32; 2], Self) {
        let (columns, pivot) = ([a, b, c, d], if let Self::Matrix { pivot, .. } = self { pivot } else { [0.0; 2] });
        let moved = || rounded(precise([x, y]) + DMat2::from_cols_array(&columns.map(f64::from)) * precise(pivot));
        (if pivot == [0.0; 2] { [x, y] } else { moved() }, Self::Matrix { pivot, columns })
    }

    #[inline]
    pub fn matrix(self) -> DMat2 {
        match self {
            Self::Pose { rotation, scale, .. } => Pose::default().with_rotation(rotation).with_scale(scale).matrix(),
            Self::Matrix { columns, .. } => DMat2::from_cols_array(&columns.map(f64::from)),
        }
    }

    /// The same pivot, with another matrix.
    pub fn with_matrix(self, matrix: DMat2) -> Self {
        Self::Matrix { pivot: self.pivot(), columns: matrix.to_cols_array().map(|number| number as f32) }
    }

    pub fn without_pivot(mut self) -> Self {
        let (Self::Pose { pivot, .. } | Self::Matrix { pivot, .. }) = &mut self;
        *pivot = [0.0; 2];
        self
    }

    /// The same numbers as a pose. A shear is lost, and a flip counts as one in y.
    pub fn to_pose(self, position: [f32; 2]) -> Pose {
        let (rotation, scale) = match self {
            Self::Pose { rotation, scale, .. } => (rotation, scale),
            Self::Matrix { .. } => {
                let (DMat2 { x_axis, y_axis }, sign) = (self.matrix(), self.matrix().determinant().signum());
                (libm::atan2(x_axis.y, x_axis.x) as f32, rounded(DVec2::new(x_axis.length(), sign * y_axis.length())))
            }
        };
        Pose::new(position).with_pivot(self.pivot()).with_rotation(rotation).with_scale(scale)
    }

    pub fn pivot(self) -> [f32; 2] {
        let (Self::Pose { pivot, .. } | Self::Matrix { pivot, .. }) = self;
        pivot
    }
}

impl Kind {
    /// A rectangle's corners, in the winding order of a polygon's outline. `None` if it is not one that has an area.
    #[inline]
    fn corners(&self) -> Option<[DVec2; 4]> {
        let (min, size) = match *self {
            Self::Rect(rect) => (DVec2::from(rect.position.map(f64::from)), DVec2::from(rect.size.map(f64::from))),
            Self::Box(corner, size) => (precise(corner), precise(size)),
            Self::Mask(_) | Self::Map(_) | Self::Circle(_) | Self::Capsule(_) | Self::Polygon(_) => return None,
        };
        let max = min + size;
        (size.cmpgt(DVec2::ZERO).all() && max.is_finite()).then(|| [min, min.with_x(max.x), max, min.with_y(max.y)])
    }

    /// Whether the two are known to be the same, without comparing any pixels or vertices.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Mask(a), Self::Mask(b)) => Arc::ptr_eq(a, b),
            (Self::Polygon(a), Self::Polygon(b)) => Arc::ptr_eq(a, b),
            (Self::Map(a), Self::Map(b)) => Arc::ptr_eq(a, b),
            (Self::Mask(_) | Self::Polygon(_) | Self::Map(_), _) => false,
            (Self::Rect(_) | Self::Box(..) | Self::Circle(_) | Self::Capsule(_), _) => self == other,
        }
    }
}

impl Body {
    pub fn new(shape: Kind) -> Self {
        let layers = Layers { is_in: 1, meets: u32::MAX };
        Self {
            shape,
            position: [0.0; 2],
            layers,
            is_swept: false,
            is_one_way: false,
            is_sensor: false,
            is_turning: false,
            is_plain: true,
        }
    }

    pub fn turn(&mut self, linear: Linear, placement: &mut Placement) {
        placement.given = linear;
        placement.matrix = linear.matrix();
        placement.even_scale = match linear {
            Linear::Pose { scale: [x, y], .. } if x.abs() == y.abs() => Some(x.abs().into()),
            _ => is_even(placement.matrix)
                .then(|| placement.matrix.x_axis.length().max(placement.matrix.y_axis.length())),
        };
        self.is_plain = placement.matrix == DMat2::IDENTITY && linear.pivot() == [0.0; 2];
        placement.fit(&self.shape);
    }

    /// Returns the old shape.
    pub fn reshape(&mut self, shape: Kind, placement: &mut Placement) -> Kind {
        placement.fit(&shape);
        std::mem::replace(&mut self.shape, shape)
    }

    pub fn has_pixels(&self) -> bool {
        match self.shape {
            Kind::Mask(_) | Kind::Map(_) => true,
            Kind::Rect(_) | Kind::Box(..) | Kind::Circle(_) | Kind::Capsule(_) | Kind::Polygon(_) => false,
        }
    }

    #[inline(always)]
    pub fn bounds(&self, placement: &Placement) -> Bounds {
        self.upright().map_or_else(|| self.mapped_bounds(placement), |placed| placed.pixel_bounds())
    }

    /// The code that poses a mask is inlined here, so that the compiler drops the inverse transform, which bounds do
    /// not need.
    #[inline(never)]
    fn mapped_bounds(&self, placement: &Placement) -> Bounds {
        match &self.shape {
            Kind::Mask(mask) => Form::posed(mask, placement.matrix, placement.origin(self.position)).bounds(),
            shape => placement.form(shape, self.position).bounds(),
        }
    }

    /// The fast path for an upright mask. The position is rounded here, where the CPU can overlap the work for many
    /// colliders. In the setter, each rounding would wait for the game's own stores.
    #[inline(always)]
    pub fn upright(&self) -> Option<Placed<'_>> {
        let (corner, is_near) = near_landing(self.position);
        match &self.shape {
            Kind::Mask(mask) if is_near & self.is_plain => Some(mask.at(corner)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn form<'a>(&'a self, placement: &'a Placement) -> Form<'a> {
        match self.upright() {
            Some(placed) => Form::Placed(placed, Some(Origin { position: self.position, pivot: [0.0; 2] })),
            None => placement.form(&self.shape, self.position),
        }
    }
}

impl Placement {
    pub const NONE: Self =
        Self { given: Linear::NONE, matrix: DMat2::IDENTITY, even_scale: Some(1.0), polygon: None, spares: Vec::new() };

    /// `shape` at `position`, in world coordinates. It must be the shape that this was last fitted to.
    #[inline(never)]
    pub fn form<'a>(&'a self, shape: &'a Kind, position: [f32; 2]) -> Form<'a> {
        let point = |point: [f32; 2]| self.to_world(position, precise(point)).as_vec2();
        let radius = |radius: f32| (f64::from(radius) * self.even_scale.unwrap_or(1.0)) as f32;
        match shape {
            Kind::Mask(mask) => Form::posed(mask, self.matrix, self.origin(position)),
            Kind::Map(map) => Form::posed_map(map, self.matrix, self.origin(position)),
            _ if !self.is_usable(position) => Form::Nothing,
            Kind::Circle(_) | Kind::Capsule(_) if self.oval_of(shape).is_some() => self.fitted_form(position),
            Kind::Circle(circle) => Circle::new(point(circle.center()), radius(circle.radius())).form(),
            Kind::Capsule(it) => Capsule::new(point(it.start()), point(it.end()), radius(it.radius())).form(),
            Kind::Rect(_) | Kind::Box(..) if shape.corners().is_none() => Form::Nothing,
            Kind::Rect(_) | Kind::Box(..) if self.keeps_axes() => {
                let [a, _, b, _] = shape.corners().unwrap_or_default().map(|corner| self.to_world(position, corner));
                let (min, max) = (a.min(b), a.max(b));
                if min.cmplt(max).all() { Form::Figure(Figure::Rect { min, max }) } else { Form::Nothing }
            }
            Kind::Polygon(polygon) if self.matrix == DMat2::IDENTITY => {
                polygon_at(polygon, self.to_world(position, DVec2::ZERO))
            }
            Kind::Rect(_) | Kind::Box(..) | Kind::Polygon(_) => self.fitted_form(position),
        }
    }

    fn fitted_form(&self, position: [f32; 2]) -> Form<'_> {
        self.polygon.as_ref().map_or(Form::Nothing, |it| polygon_at(it, precise(position)))
    }

    /// The round shape, if this makes it an oval.
    #[inline]
    fn oval_of(&self, shape: &Kind) -> Option<Capsule> {
        let capsule = match *shape {
            _ if self.even_scale.is_some() => return None,
            Kind::Circle(circle) => Capsule::new(circle.center(), circle.center(), circle.radius()),
            Kind::Capsule(capsule) => capsule,
            Kind::Mask(_) | Kind::Map(_) | Kind::Rect(_) | Kind::Box(..) | Kind::Polygon(_) => return None,
        };
        Some(capsule).filter(|it| it.is_valid() && it.radius() > 0.0)
    }

    #[inline(always)]
    pub fn origin(&self, position: [f32; 2]) -> Origin {
        Origin { position, pivot: self.given.pivot() }
    }

    pub fn to_world(&self, position: [f32; 2], point: DVec2) -> DVec2 {
        precise(position) + self.matrix * (point - precise(self.given.pivot()))
    }

    /// The number of vertices in the polygon that it keeps.
    pub fn vertex_count(&self) -> usize {
        self.polygon.iter().flat_map(|polygon| polygon.rings()).map(<[_]>::len).sum()
    }

    /// Makes `copy` the same as this. The two swap polygons, so this must be fitted again before it is used.
    pub fn hand_over(&mut self, copy: &mut Self) {
        (copy.given, copy.matrix, copy.even_scale) = (self.given, self.matrix, self.even_scale);
        std::mem::swap(&mut copy.polygon, &mut self.polygon);
    }

    fn is_usable(&self, position: [f32; 2]) -> bool {
        self.to_world(position, DVec2::ONE).is_finite() && self.matrix.determinant() != 0.0
    }

    fn keeps_axes(&self) -> bool {
        let [a, b, c, d] = self.matrix.to_cols_array();
        [a, d] == [0.0; 2] || [b, c] == [0.0; 2]
    }

    /// Brings the polygon up to date, if `shape` needs one.
    #[inline]
    fn fit(&mut self, shape: &Kind) {
        match shape {
            Kind::Polygon(source) if self.matrix != DMat2::IDENTITY => {
                let spare = self.take_spare(&|spare| spare.has_layout_of(source));
                self.polygon = Some(spare.unwrap_or_else(|| Arc::new(Polygon::clone(source))));
                self.set_vertices(&|ring, vertex| precise(source.ring(ring)[vertex]), None);
            }
            Kind::Rect(_) | Kind::Box(..) if !self.keeps_axes() => {
                shape.corners().into_iter().for_each(|corners| self.fit_outline(4, &|vertex| corners[vertex], None));
            }
            Kind::Circle(_) | Kind::Capsule(_) => {
                if let Some(capsule) = self.oval_of(shape) {
                    let outline = RoundOutline::new(capsule, self.matrix);
                    let is_thin =
                        f64::from(capsule.radius()) * stretches(self.matrix)[0] < f64::from(THIN_RADIUS) + 0.1;
                    let center_line = is_thin.then_some([capsule.start(), capsule.end()]);
                    self.fit_outline(outline.vertex_count(), &|vertex| outline.vertex(vertex), center_line);
                }
            }
            Kind::Mask(_) | Kind::Map(_) | Kind::Rect(_) | Kind::Box(..) | Kind::Polygon(_) => {}
        }
    }

    /// A polygon that `fits`, whose memory can be reused.
    fn take_spare(&mut self, fits: &dyn Fn(&Polygon) -> bool) -> Option<Arc<Polygon>> {
        let current = self.polygon.take();
        if current.as_deref().is_some_and(fits) {
            return current;
        }
        let spare = self.spares.iter().position(|spare| fits(spare)).map(|place| self.spares.remove(place));
        if self.spares.len() == MAX_SPARES {
            self.spares.remove(0);
        }
        self.spares.extend(current);
        spare
    }

    fn fit_outline(&mut self, count: usize, vertex: &dyn Fn(usize) -> DVec2, center_line: Option<[[f32; 2]; 2]>) {
        let spare = self.take_spare(&|spare| spare.rings().map(<[_]>::len).eq([count]));
        let blank = || Arc::new(Polygon::from_wound(&[(0..count).map(|number| [number as f32, 0.0]).collect()]));
        self.polygon = Some(spare.unwrap_or_else(blank));
        self.set_vertices(&|_, number| vertex(number), center_line);
    }

    /// `vertex` gives a vertex of a ring. It and the centre line are in the collider's own coordinates.
    fn set_vertices(&mut self, vertex: &dyn Fn(usize, usize) -> DVec2, center_line: Option<[[f32; 2]; 2]>) {
        let Some(mut shared) = self.polygon.take() else { return };
        if self.is_usable([0.0; 2]) {
            let (polygon, to) = (Arc::make_mut(&mut shared), |point: DVec2| rounded(self.to_world([0.0; 2], point)));
            polygon.set_vertices(self.matrix.determinant() < 0.0, &|ring, number| to(vertex(ring, number)));
            polygon.center_line = center_line.map(|line| line.map(|end| to(precise(end))));
        }
        self.polygon = Some(shared);
    }
}

fn polygon_at(polygon: &Polygon, offset: DVec2) -> Form<'_> {
    let is_in_range = !polygon.extent().is_empty() && offset.abs().max_element() <= MAX_COORDINATE.into();
    if is_in_range { Form::Figure(Figure::Polygon(polygon, offset)) } else { Form::Nothing }
}

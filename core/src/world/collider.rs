//! A shape that a world owns, with its place and layers.

use std::fmt;
use std::sync::Arc;

use glam::{DMat2, DVec2};

use crate::figure::Figure;
use crate::geom::{Bounds, precise, rounded};
use crate::shape::{Form, Sealed, near_landing};
use crate::{AnyShape, Capsule, Circle, Mask, Placed, Polygon, Pose, Rect, TileMap};

/// The shape of a [`Collider`], about its own origin. Each of these converts into one: an `Arc<`[`Mask`]`>`, which is
/// shared and not copied, a `Mask`, a [`Rect`], a [`Circle`], a [`Capsule`], a [`Polygon`] or a [`TileMap`]. The last two
/// can be shared through an `Arc` too.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnedShape(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Mask(Arc<Mask>),
    Rect(Rect),
    Circle(Circle),
    Capsule(Capsule),
    Polygon(Arc<Polygon>),
    Map(Arc<TileMap>),
}

macro_rules! owned_shapes {
    ($($type:ty => $kind:ident),*) => {$(
        impl From<$type> for OwnedShape {
            fn from(shape: $type) -> Self {
                Self(Kind::$kind(shape.into()))
            }
        }
    )*};
}

owned_shapes!(Arc<Mask> => Mask, Mask => Mask, Rect => Rect, Circle => Circle, Capsule => Capsule);
owned_shapes!(Arc<Polygon> => Polygon, Polygon => Polygon, Arc<TileMap> => Map, TileMap => Map);

/// A shape with a place and layers, for a [`World`](crate::World). Cloning one shares its mask.
///
/// Its pixels are those of its pose, so an upright mask lies at [`snap`](crate::snap)`(position)`. A pose maps every
/// kind of shape; circles and capsules scale their radius by the larger factor.
///
/// ```
/// use hitmask::{Circle, Collider};
///
/// const SHOTS: u32 = 1;
/// const ENEMIES: u32 = 2;
/// let shot = Collider::new(Circle::new([0.0, 0.0], 3.0)).with_position([40.0, 9.0]).with_layers(SHOTS, ENEMIES).swept();
/// assert!(shot.shape().contains_point([42.0, 9.0]));
/// ```
#[derive(Clone)]
pub struct Collider {
    pub(crate) body: Body,
    pub(crate) placement: Placement,
}

/// All of a collider that an upright mask needs, which with a world's own state fills one cache line.
#[derive(Clone)]
pub(crate) struct Body {
    pub shape: Kind,
    pub position: [f32; 2],
    pub layers: Layers,
    pub is_swept: bool,
    pub is_one_way: bool,
    /// Whether the placement only moves the shape, and so need not be read.
    is_plain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layers {
    pub is_in: u32,
    pub meets: u32,
}

impl Layers {
    #[inline(always)]
    pub fn meet(self, other: Self) -> bool {
        (self.is_in & other.meets != 0) & (other.is_in & self.meets != 0)
    }
}

/// How a shape is turned and scaled.
#[derive(Clone)]
pub(crate) struct Placement {
    pub given: Linear,
    matrix: DMat2,
    /// A polygon, or a turned rectangle, as it lies in the world.
    polygon: Option<Arc<Polygon>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Linear {
    Pose { pivot: [f32; 2], rotation: f32, scale: [f32; 2] },
    Matrix([f32; 4]),
}

impl Linear {
    const NONE: Self = Self::Pose { pivot: [0.0; 2], rotation: 0.0, scale: [1.0; 2] };

    pub fn of_pose(pose: Pose) -> Self {
        Self::Pose { pivot: pose.pivot(), rotation: pose.rotation(), scale: pose.scale() }
    }

    fn pivot(self) -> DVec2 {
        if let Self::Pose { pivot, .. } = self { precise(pivot) } else { DVec2::ZERO }
    }
}

impl Collider {
    /// Upright at the origin. It is in layer 1, and meets every layer.
    pub fn new(shape: impl Into<OwnedShape>) -> Self {
        Self::of(shape.into().0)
    }

    pub(crate) fn of(shape: Kind) -> Self {
        let layers = Layers { is_in: 1, meets: u32::MAX };
        let mut body = Body { shape, position: [0.0; 2], layers, is_swept: false, is_one_way: false, is_plain: true };
        let mut placement = Placement { given: Linear::NONE, matrix: DMat2::IDENTITY, polygon: None };
        body.move_to([0.0; 2], &mut placement);
        Self { body, placement }
    }

    /// Moves it, and keeps its pivot, rotation and scale.
    #[must_use]
    pub fn with_position(self, position: impl Into<[f32; 2]>) -> Self {
        let linear = self.placement.given;
        self.placed(position.into(), linear)
    }

    /// Places it as [`Mask::posed`] would.
    #[must_use]
    pub fn with_pose(self, pose: Pose) -> Self {
        self.placed(pose.position(), Linear::of_pose(pose))
    }

    /// Places it as [`Mask::transformed`] would. The last two numbers are its position.
    #[must_use]
    pub fn with_transform(self, [a, b, c, d, x, y]: [f32; 6]) -> Self {
        self.placed([x, y], Linear::Matrix([a, b, c, d]))
    }

    pub(crate) fn placed(mut self, position: [f32; 2], linear: Linear) -> Self {
        self.body.place(position, linear, &mut self.placement);
        self
    }

    /// The layers that it `is_in`, and those that it `meets`, as sets of bits. Two colliders meet when each is in a
    /// layer that the other meets.
    #[doc(alias("collision_layer", "collision_mask", "groups"))]
    #[must_use]
    pub fn with_layers(mut self, is_in: u32, meets: u32) -> Self {
        self.body.layers = Layers { is_in, meets };
        self
    }

    /// Makes it meet whatever it passes between two updates, however fast either moves.
    #[doc(alias("ccd", "bullet", "continuous"))]
    #[must_use]
    pub fn swept(mut self) -> Self {
        self.body.is_swept = true;
        self
    }

    /// Makes it solid to walkers from above only. Pairs and queries are as for any collider.
    #[must_use]
    pub fn one_way(mut self) -> Self {
        self.body.is_one_way = true;
        self
    }

    /// The shape as it lies in the world.
    pub fn shape(&self) -> AnyShape<'_> {
        AnyShape(self.body.form(&self.placement))
    }

    /// Its mask, if it has one.
    pub fn mask(&self) -> Option<&Arc<Mask>> {
        if let Kind::Mask(mask) = &self.body.shape { Some(mask) } else { None }
    }

    /// Its tile map, if it has one.
    pub fn tile_map(&self) -> Option<&Arc<TileMap>> {
        if let Kind::Map(map) = &self.body.shape { Some(map) } else { None }
    }

    /// Where its pivot, or else its origin, lies.
    pub fn position(&self) -> [f32; 2] {
        self.body.position
    }

    /// Its pose; `None` if it was given a transform.
    pub fn pose(&self) -> Option<Pose> {
        let Linear::Pose { pivot, rotation, scale } = self.placement.given else { return None };
        Some(Pose::new(self.body.position).with_pivot(pivot).with_rotation(rotation).with_scale(scale))
    }

    /// The map from its own coordinates to the world's, as for [`Collider::with_transform`].
    pub fn transform(&self) -> [f32; 6] {
        let [a, b, c, d] = self.placement.matrix.to_cols_array().map(|value| value as f32);
        let [x, y] = self.placement.to_world(self.body.position, DVec2::ZERO).as_vec2().into();
        [a, b, c, d, x, y]
    }

    /// The layers that it is in, and those that it meets.
    pub fn layers(&self) -> (u32, u32) {
        (self.body.layers.is_in, self.body.layers.meets)
    }

    /// Whether it was made [`swept`](Self::swept).
    pub fn is_swept(&self) -> bool {
        self.body.is_swept
    }

    /// Whether it was made [`one_way`](Self::one_way).
    pub fn is_one_way(&self) -> bool {
        self.body.is_one_way
    }
}

impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        let settings = |it: &Self| (it.position(), it.placement.given, it.layers(), it.is_swept(), it.is_one_way());
        settings(self) == settings(other) && self.body.shape == other.body.shape
    }
}

impl fmt::Debug for Collider {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Collider"))
            .field("shape", &self.body.shape)
            .field("transform", &self.transform())
            .field("layers", &self.layers())
            .field("swept", &self.is_swept())
            .field("one_way", &self.is_one_way())
            .finish()
    }
}

impl Body {
    pub fn place(&mut self, position: [f32; 2], linear: Linear, placement: &mut Placement) {
        if linear != placement.given {
            placement.given = linear;
            placement.matrix = match linear {
                Linear::Pose { rotation, scale, .. } => {
                    Pose::default().with_rotation(rotation).with_scale(scale).matrix()
                }
                Linear::Matrix(columns) => DMat2::from_cols_array(&columns.map(f64::from)),
            };
            self.is_plain = placement.matrix == DMat2::IDENTITY && linear.pivot() == DVec2::ZERO;
        }
        self.move_to(position, placement);
    }

    #[inline(always)]
    pub fn move_to(&mut self, position: [f32; 2], placement: &mut Placement) {
        self.position = position;
        if matches!(self.shape, Kind::Rect(_) | Kind::Polygon(_)) {
            placement.follow(self);
        }
    }

    pub fn reshape(&mut self, shape: Kind, placement: &mut Placement) {
        (self.shape, placement.polygon) = (shape, None);
        placement.follow(self);
    }

    pub fn has_pixels(&self) -> bool {
        matches!(self.shape, Kind::Mask(_) | Kind::Map(_))
    }

    #[inline(always)]
    pub fn bounds(&self, placement: &Placement) -> Bounds {
        self.upright().map_or_else(|| self.mapped_bounds(placement), |placed| placed.pixel_bounds())
    }

    /// A mask is posed in line, so that its inverse map, which bounds do not need, is never worked out.
    #[inline(never)]
    fn mapped_bounds(&self, placement: &Placement) -> Bounds {
        match &self.shape {
            Kind::Mask(mask) => {
                Form::posed(mask, placement.matrix, precise(self.position), placement.given.pivot()).bounds()
            }
            _ => self.mapped_form(placement).bounds(),
        }
    }

    /// The quick way to an upright mask. Its corner is rounded here, where many overlap, and not in the setter, where each
    /// would wait for the game's own stores.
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
            Some(placed) => Form::Placed(placed),
            None => self.mapped_form(placement),
        }
    }

    #[inline(never)]
    fn mapped_form<'a>(&'a self, placement: &'a Placement) -> Form<'a> {
        let (position, matrix) = (precise(self.position), placement.matrix);
        let to_world = |point: [f32; 2]| placement.to_world(self.position, precise(point));
        let point = |point: [f32; 2]| to_world(point).as_vec2();
        let radius = |radius: f32| (f64::from(radius) * matrix.x_axis.length().max(matrix.y_axis.length())) as f32;
        match &self.shape {
            Kind::Mask(mask) => Form::posed(mask, matrix, position, placement.given.pivot()),
            Kind::Map(map) => Form::posed_map(map, matrix, position, placement.given.pivot()),
            _ if !placement.is_usable(self.position) => Form::Nothing,
            Kind::Circle(circle) => Circle::new(point(circle.center()), radius(circle.radius())).form(),
            Kind::Capsule(it) => Capsule::new(point(it.start()), point(it.end()), radius(it.radius())).form(),
            Kind::Rect(rect) if rect.size.contains(&0) => Form::Nothing,
            Kind::Rect(rect) if placement.keeps_axes() => {
                let [a, _, b, _] = corners(*rect).map(|corner| placement.to_world(self.position, corner));
                let (min, max) = (a.min(b), a.max(b));
                if min.cmplt(max).all() { Form::Figure(Figure::Rect { min, max }) } else { Form::Nothing }
            }
            Kind::Rect(_) | Kind::Polygon(_) => placement.polygon.as_deref().form(),
        }
    }
}

impl Placement {
    fn to_world(&self, position: [f32; 2], point: DVec2) -> DVec2 {
        precise(position) + self.matrix * (point - self.given.pivot())
    }

    fn is_usable(&self, position: [f32; 2]) -> bool {
        self.to_world(position, DVec2::ONE).is_finite() && self.matrix.determinant() != 0.0
    }

    fn keeps_axes(&self) -> bool {
        let [a, b, c, d] = self.matrix.to_cols_array();
        [a, d] == [0.0; 2] || [b, c] == [0.0; 2]
    }

    /// Brings the polygon up to date, if the shape needs one.
    fn follow(&mut self, body: &Body) {
        let mut polygon = self.polygon.take();
        let (is_mirrored, map) =
            (self.matrix.determinant() < 0.0, |point| rounded(self.to_world(body.position, point)));
        match &body.shape {
            _ if !self.is_usable(body.position) => {}
            Kind::Polygon(source) => Arc::make_mut(polygon.get_or_insert_with(|| source.clone()))
                .set_vertices(is_mirrored, &|ring, vertex| map(precise(source.ring(ring)[vertex]))),
            Kind::Rect(rect) if !self.keeps_axes() => {
                let square = || Polygon::from_wound(&[vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]]).into();
                Arc::make_mut(polygon.get_or_insert_with(square))
                    .set_vertices(is_mirrored, &|_, vertex| map(corners(*rect)[vertex]));
            }
            Kind::Mask(_) | Kind::Map(_) | Kind::Rect(_) | Kind::Circle(_) | Kind::Capsule(_) => {}
        }
        self.polygon = polygon;
    }
}

/// Wound as a polygon's outline is.
fn corners(rect: Rect) -> [DVec2; 4] {
    let Bounds { left, right, top, bottom } = rect.pixels();
    [[left, top], [right, top], [right, bottom], [left, bottom]].map(crate::geom::pixel_corner)
}

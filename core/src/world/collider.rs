//! Colliders: the shapes that a world owns, each with a position and layers.

use std::fmt;
use std::sync::Arc;

use glam::DVec2;

use super::body::{Body, Kind, Linear, Placement};
use super::character::Character;
use crate::rtree::Layers;
use crate::{AnyShape, Capsule, Circle, Mask, Polygon, Pose, Rect, TileMap, Walker};

/// The shape of a [`Collider`], in its local coordinates. You rarely name this type, because these all convert into it:
/// [`Mask`], [`Rect`], [`Circle`], [`Capsule`], [`Polygon`] and [`TileMap`]. To share a mask, polygon or tile map
/// between colliders without copying it, pass it in an [`Arc`].
///
/// ```
/// use std::sync::Arc;
///
/// use hitmask::{Collider, Mask};
///
/// let rock = Arc::new(Mask::from_fn(16, 16, |_| true)?);
/// let (first, second) = (Collider::new(Arc::clone(&rock)), Collider::new(rock));
/// assert!(Arc::ptr_eq(first.mask().unwrap(), second.mask().unwrap()));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct OwnedShape(pub(crate) Kind);

impl OwnedShape {
    /// A rectangle whose corner and sides need not be whole. Like a [`Rect`], it excludes its right and bottom edges. It
    /// hits nothing unless both its sides are positive.
    pub fn rectangle(corner: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self(Kind::Box(corner.into(), size.into()))
    }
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

/// A shape with a position and collision layers, for use in a [`World`](crate::World). A clone shares the same mask.
///
/// It covers the same pixels as its shape would with the same pose, so an upright mask lies at
/// [`snap`](crate::snap)`(position)`. Every kind of shape can be rotated and scaled. A circle or a capsule that is scaled
/// unevenly or sheared becomes an oval. That is a polygon within 1/32 of a pixel of the true outline, for radii up to
/// 100,000.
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
    pub(crate) character: Option<Character>,
}

impl Collider {
    /// Creates a collider at the origin, with no rotation or scale. It is in layer `1` (the lowest bit), and meets
    /// every layer.
    pub fn new(shape: impl Into<OwnedShape>) -> Self {
        Self::of(shape.into().0)
    }

    /// A collider with no shape. It has a position like any other, but hits nothing.
    pub fn empty() -> Self {
        Self::of(Kind::Rect(Rect::default()))
    }

    pub(crate) fn of(shape: Kind) -> Self {
        Self { body: Body::new(shape), placement: Placement::NONE, character: None }
    }

    /// Sets its position, and keeps its pivot, rotation and scale.
    #[must_use]
    pub fn with_position(self, position: impl Into<[f32; 2]>) -> Self {
        let linear = self.placement.given;
        self.placed(position.into(), linear)
    }

    /// Sets its position, pivot, rotation and scale, as [`Mask::posed`] does.
    #[must_use]
    pub fn with_pose(self, pose: Pose) -> Self {
        self.placed(pose.position(), Linear::of_pose(pose))
    }

    /// Places it with an affine transform, as [`Mask::transformed`] does. The last two numbers are its position, unless
    /// it has been given a [pivot](Self::with_pivot).
    #[must_use]
    pub fn with_transform(self, transform: [f32; 6]) -> Self {
        let (position, linear) = self.placement.given.with_transform(transform);
        self.placed(position, linear)
    }

    /// For the Bevy plugin: its shape, in its own coordinates.
    #[doc(hidden)]
    pub fn into_shape(self) -> OwnedShape {
        OwnedShape(self.body.shape)
    }

    /// Gives a pivot to a collider that is placed by transforms: the point of its shape that it turns about. The shape
    /// does not move, and its position becomes the place of that point. Later transforms keep the pivot.
    ///
    /// For a collider that is placed by poses, use [`Pose::with_pivot`] instead.
    #[must_use]
    pub fn with_pivot(self, pivot: impl Into<[f32; 2]>) -> Self {
        let (position, linear) =
            Linear::Matrix { pivot: pivot.into(), columns: [0.0; 4] }.with_transform(self.transform());
        self.placed(position, linear)
    }

    pub(crate) fn placed(mut self, position: [f32; 2], linear: Linear) -> Self {
        self.body.position = position;
        if linear != self.placement.given {
            self.body.turn(linear, &mut self.placement);
        }
        self
    }

    /// Sets its collision layers, as bit masks: those that it `is_in`, and those that it `meets` (collides with). Two
    /// colliders can collide only if each is in a layer that the other meets.
    #[doc(alias("collision_layer", "collision_mask", "groups"))]
    #[must_use]
    pub fn with_layers(mut self, is_in: u32, meets: u32) -> Self {
        self.body.layers = Layers { is_in, meets };
        self
    }

    /// Turns on continuous collision detection. The collider hits everything that it passes between two updates,
    /// however fast either of them moves.
    #[doc(alias("ccd", "bullet", "continuous"))]
    #[must_use]
    pub fn swept(mut self) -> Self {
        self.body.is_swept = true;
        self
    }

    /// Makes it a one-way platform, which blocks walkers and bouncing bodies only from above. Events and queries treat it
    /// like any other collider. In a one-way tile map, each cell is a ledge of its own.
    #[must_use]
    pub fn one_way(mut self) -> Self {
        self.body.is_one_way = true;
        self
    }

    /// Makes it a sensor, such as a coin or a bullet. It has pairs and queries find it, but it is never solid to
    /// anything that walks or bounces.
    #[doc(alias("trigger", "area"))]
    #[must_use]
    pub fn sensor(mut self) -> Self {
        self.body.is_sensor = true;
        self
    }

    /// Makes its move include its turn, which goes the shorter way round, about its pivot. If it is
    /// [`swept`](Self::swept), it hits what its arc crosses. If something stands on it, it carries that round.
    #[must_use]
    pub fn turning(mut self) -> Self {
        self.body.is_turning = true;
        self
    }

    /// Makes it a character, which [`World::walk_collider`](crate::World::walk_collider) can move. It takes the
    /// walker's options, but not its position.
    #[must_use]
    pub fn with_walker(self, walker: Walker) -> Self {
        Self { character: Some(Character::new(walker)), ..self }
    }

    /// Its shape, in world coordinates.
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

    /// Its rectangle, in its own coordinates, if it has one.
    pub fn rect(&self) -> Option<Rect> {
        if let Kind::Rect(rect) = self.body.shape { Some(rect).filter(|&rect| rect != Rect::default()) } else { None }
    }

    /// Its corner and its size, in its own coordinates, if it was made by [`OwnedShape::rectangle`], as a level's
    /// rectangles are.
    pub fn rectangle(&self) -> Option<([f32; 2], [f32; 2])> {
        if let Kind::Box(corner, size) = self.body.shape { Some((corner, size)) } else { None }
    }

    /// Its circle, in its own coordinates, if it has one.
    pub fn circle(&self) -> Option<Circle> {
        if let Kind::Circle(circle) = self.body.shape { Some(circle) } else { None }
    }

    /// Its capsule, in its own coordinates, if it has one.
    pub fn capsule(&self) -> Option<Capsule> {
        if let Kind::Capsule(capsule) = self.body.shape { Some(capsule) } else { None }
    }

    /// Its polygon, in its own coordinates, if it has one.
    pub fn polygon(&self) -> Option<&Arc<Polygon>> {
        if let Kind::Polygon(polygon) = &self.body.shape { Some(polygon) } else { None }
    }

    /// The world position of its pivot, or of its origin if it has no pivot.
    pub fn position(&self) -> [f32; 2] {
        self.body.position
    }

    /// Its pose; `None` if it was given a transform.
    pub fn pose(&self) -> Option<Pose> {
        let Linear::Pose { pivot, rotation, scale } = self.placement.given else { return None };
        Some(Pose::new(self.body.position).with_pivot(pivot).with_rotation(rotation).with_scale(scale))
    }

    /// The affine transform from its local coordinates to the world's, in the form that [`Collider::with_transform`]
    /// takes.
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

    /// Whether it was made a [`sensor`](Self::sensor).
    pub fn is_sensor(&self) -> bool {
        self.body.is_sensor
    }

    /// Whether it was made [`turning`](Self::turning).
    pub fn is_turning(&self) -> bool {
        self.body.is_turning
    }

    /// If it is a character, a walker with its options and its position.
    pub fn walker(&self) -> Option<Walker> {
        Some(self.character?.walker.placed_at(crate::snap(self.position())))
    }
}

impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        let flags = |it: &Self| [it.is_swept(), it.is_one_way(), it.is_sensor(), it.is_turning()];
        let settings = |it: &Self| (it.position(), it.placement.given, it.layers(), it.walker(), flags(it));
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
            .field("sensor", &self.is_sensor())
            .field("turning", &self.is_turning())
            .field("walker", &self.walker())
            .finish()
    }
}

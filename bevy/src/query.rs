//! Spatial queries: ray casts, shape casts, and overlap and point tests.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Dir2, IVec2, Isometry2d, Vec2};
use bevy_sprite::Anchor;
use hitmask::{Filter, RayHit, Tile};

use crate::collider::Collider;
use crate::hierarchy::MAX_DEPTH;
use crate::sight::{Sight, View};
use crate::space::{Space, flipped};

/// The maximum length of a ray or a shape cast, in pixels. Beyond it, an `f32` cannot represent every pixel.
const MAX_LENGTH: f32 = (1 << 24) as f32;

/// A system parameter for ray casts, shape casts, and overlap and point tests.
///
/// Queries see the colliders as they were when [`HitmaskSystems`](crate::HitmaskSystems) last ran, except for any that
/// have since been despawned or disabled. All positions and distances are in world units, with y up.
///
/// `max_distance` may be infinite. A ray or shape that starts inside a collider hits it at distance zero, with a zero
/// normal.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn look_ahead(turret: Single<(Entity, &Transform)>, space: SpatialQuery) {
///     let filter = SpatialQueryFilter::from_excluded_entities([turret.0]);
///     if let Some(hit) = space.cast_ray(turret.1.translation.xy(), Dir2::X, 500.0, &filter) {
///         info!("{} is {} away", hit.entity, hit.distance);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct SpatialQuery<'w, 's> {
    space: Res<'w, Space>,
    anchors: Query<'w, 's, &'static Anchor>,
    parents: Query<'w, 's, &'static ChildOf>,
}

/// Chooses which colliders a [`SpatialQuery`] can find. The default accepts every collider that belongs to at least one
/// layer.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// const ENEMIES: u32 = 1 << 2;
///
/// fn other_enemies(shooter: Entity) -> SpatialQueryFilter {
///     SpatialQueryFilter::from_mask(ENEMIES).with_excluded_entities([shooter])
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpatialQueryFilter {
    mask: u32,
    excluded_entities: EntityHashSet,
}

/// The result of a ray cast or a shape cast: where it first hits a collider.
#[doc(alias("RayHitData", "ShapeHitData"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitData {
    /// The entity whose collider was found.
    pub entity: Entity,
    /// The distance that the ray or shape travelled before the hit.
    pub distance: f32,
    /// The point on the collider that was hit.
    pub point: Vec2,
    /// A unit vector that points out of the collider. It is zero if the ray or shape started inside the collider.
    pub normal: Vec2,
}

/// The result of [`SpatialQuery::project_point`]: the collider that is nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointProjection {
    /// The entity whose collider was found.
    pub entity: Entity,
    /// The nearest point on the collider. If the query point is inside the collider, this is the query point.
    pub point: Vec2,
}

impl SpatialQueryFilter {
    /// Creates a filter that accepts the colliders that belong to any of the layers in the bit mask `mask`.
    pub fn from_mask(mask: u32) -> Self {
        Self { mask, excluded_entities: EntityHashSet::new() }
    }

    /// Creates a filter that is like the default, but excludes `entities`.
    pub fn from_excluded_entities(entities: impl IntoIterator<Item = Entity>) -> Self {
        Self::default().with_excluded_entities(entities)
    }

    /// Adds `entities` to those that the filter excludes.
    #[must_use]
    pub fn with_excluded_entities(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded_entities.extend(entities);
        self
    }

    pub(crate) fn core(&self) -> Filter<Entity, impl Fn(Entity) -> bool> {
        Filter::layers(self.mask).matching(|entity| !self.excluded_entities.contains(&entity))
    }
}

impl Default for SpatialQueryFilter {
    fn default() -> Self {
        Self::from_mask(u32::MAX)
    }
}

impl SpatialQuery<'_, '_> {
    /// Casts a ray, and returns the nearest hit.
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<HitData> {
        let (from, motion) = (self.space.units.to_pixels(origin), self.motion(direction, max_distance)?);
        Some(self.ray_hit(origin, self.space.world.raycast(from, from + motion, filter.core())?))
    }

    /// Casts a ray, and returns the first hit on each collider along it, nearest first.
    pub fn ray_hits(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<HitData> {
        let (from, mut hits) = (self.space.units.to_pixels(origin), Vec::new());
        if let Some(motion) = self.motion(direction, max_distance) {
            self.space.world.raycast_all(from, from + motion, filter.core(), &mut hits);
        }
        hits.into_iter().map(|hit| self.ray_hit(origin, hit)).collect()
    }

    /// Moves `shape` from `start` along `direction`, and returns the first hit. In a pixel-by-pixel test, the shape
    /// moves in whole pixels.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        start: impl Into<Isometry2d>,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<HitData> {
        let (shape, motion) = (self.placed(shape, Anchor::CENTER, start.into()), self.motion(direction, max_distance)?);
        let ((entity, strike), units) =
            (self.space.world.cast(shape.shape(), motion, filter.core())?, self.space.units);
        let distance = units.to_units(strike.moved).length();
        Some(HitData { entity, distance, point: units.to_units(strike.point), normal: flipped(strike.normal) })
    }

    /// Returns the entities whose colliders overlap `shape` when it is at `place`.
    pub fn shape_intersections(
        &self,
        shape: &Collider,
        place: impl Into<Isometry2d>,
        filter: &SpatialQueryFilter,
    ) -> Vec<Entity> {
        self.space.world.overlapping(self.placed(shape, Anchor::CENTER, place.into()).shape(), filter.core()).collect()
    }

    /// Returns the entities whose colliders contain `point`. Use it to pick with the mouse, for example.
    pub fn point_intersections(&self, point: Vec2, filter: &SpatialQueryFilter) -> Vec<Entity> {
        self.space.world.at_point(self.space.units.to_pixels(point), filter.core()).collect()
    }

    /// Finds the collider that is nearest to `point`, within `max_distance`.
    pub fn project_point(
        &self,
        point: Vec2,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<PointProjection> {
        let units = self.space.units;
        let (entity, point) =
            self.space.world.nearest(units.to_pixels(point), max_distance * units.pixels_per_unit, filter.core())?;
        Some(PointProjection { entity, point: units.to_units(point) })
    }

    /// Returns whether `walker` would fit at `place` with the shape `body`. Use it to check that a crouching character
    /// has room to stand up, for example.
    ///
    /// If `body` is a mask, it is positioned by the walker's `Anchor`. The walker's scale is not applied.
    pub fn has_room(&self, walker: Entity, body: &Collider, place: impl Into<Isometry2d>) -> bool {
        let anchor = self.anchors.get(walker).copied().unwrap_or_default();
        let solids =
            Filter::ALL.matching(|other| self.parents.iter_ancestors(other).take(MAX_DEPTH).all(|it| it != walker));
        self.space.world.has_room_as(walker, self.placed(body, anchor, place.into()).shape(), solids)
    }

    /// Returns the cell and the tile of a [`Collider::tile_map`] that has a solid pixel at `point`. Use it to tell
    /// spikes from grass, for example.
    ///
    /// You can pass the point of a [`Surface`](crate::Surface), or of a [`Contact`](crate::Contact) whose first
    /// collider is the map, because these lie inside a solid pixel. The point of a ray hit lies on the pixel's border,
    /// so move it a little farther along the ray first.
    pub fn tile_at(&self, map: Entity, point: Vec2) -> Option<(IVec2, Tile)> {
        let pixel = Some(self.space.units.to_pixels(point)).filter(|pixel| pixel.is_finite())?.floor().as_ivec2();
        self.space.world.tile_at(map, pixel).map(|(cell, tile)| (cell.into(), tile))
    }

    /// Returns the shortest move that takes `shape` from `place` to where it is clear of every solid, or `None` if there
    /// is none within `max_distance`. Use it to find a free spot to spawn on.
    pub fn nearest_room(
        &self,
        shape: &Collider,
        place: impl Into<Isometry2d>,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<Vec2> {
        let (shape, units) = (self.placed(shape, Anchor::CENTER, place.into()), self.space.units);
        let by = self.space.world.nearest_room(shape.shape(), max_distance * units.pixels_per_unit, filter.core())?;
        Some(units.to_units(by))
    }

    /// Overwrites `view` with every pixel that can be seen. The colliders that `filter` accepts are the walls, so leave
    /// out the one that the eye is in.
    ///
    /// # Errors
    /// Fails if a number in `sight` is not finite, or if the view would be larger than a mask can be.
    pub fn visible(&self, sight: Sight, filter: &SpatialQueryFilter, view: &mut View) -> Result<(), hitmask::Error> {
        view.units = self.space.units;
        self.space.world.visible(sight.in_pixels(view.units), filter.core(), &mut view.pixels)
    }

    /// Returns the entities whose colliders have a pixel in `view`.
    pub fn view_intersections(&self, view: &View, filter: &SpatialQueryFilter) -> Vec<Entity> {
        self.space.world.overlapping(&view.pixels, filter.core()).collect()
    }

    fn motion(&self, direction: Dir2, distance: f32) -> Option<Vec2> {
        (distance >= 0.0).then(|| flipped(*direction) * (distance * self.space.units.pixels_per_unit).min(MAX_LENGTH))
    }

    fn ray_hit(&self, origin: Vec2, (entity, hit): (Entity, RayHit)) -> HitData {
        let point = if hit.started_inside { origin } else { self.space.units.to_units(hit.point) };
        HitData { entity, distance: origin.distance(point), point, normal: flipped(hit.normal) }
    }

    fn placed(&self, shape: &Collider, anchor: Anchor, place: Isometry2d) -> hitmask::Collider {
        shape.placed(anchor, place, self.space.units)
    }
}

//! Rays, casts and other questions about places.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{DAffine2, DVec2, Dir2, IVec2, Isometry2d, Vec2};
use bevy_sprite::Anchor;
use hitmask::{Filter, RayHit, Tile};

use crate::collider::Collider;
use crate::placement::LocalShape;
use crate::space::{Space, flipped};
use crate::walker::Solids;

/// The longest ray or cast, in pixels. Past it, an `f32` cannot say every pixel.
const MAX_LENGTH: f32 = (1 << 24) as f32;

/// Asks about the colliders as they were when [`HitmaskSystems`](crate::HitmaskSystems) last ran, but for those that
/// have since been despawned or disabled. Everything is in world units, with y up.
///
/// A `max_distance` may be infinite. A ray or shape that starts inside a collider hits it at once, with a zero normal.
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
    solids: Solids<'w, 's>,
    anchors: Query<'w, 's, &'static Anchor>,
}

/// Which colliders a [`SpatialQuery`] sees. By default, all that are members of some layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpatialQueryFilter {
    mask: u32,
    excluded_entities: EntityHashSet,
}

/// Where a ray or a moving shape first meets a collider.
#[doc(alias("RayHitData", "ShapeHitData"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitData {
    /// The collider.
    pub entity: Entity,
    /// How far the way was free.
    pub distance: f32,
    /// The point of the collider that was met.
    pub point: Vec2,
    /// A unit vector out of the collider, or zero if the ray or shape started in it.
    pub normal: Vec2,
}

/// The nearest collider to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointProjection {
    /// The collider.
    pub entity: Entity,
    /// Its nearest point, which is the point itself if that is inside.
    pub point: Vec2,
}

impl SpatialQueryFilter {
    /// Members of any of these layers.
    pub fn from_mask(mask: u32) -> Self {
        Self { mask, excluded_entities: EntityHashSet::new() }
    }

    /// All but these.
    pub fn from_excluded_entities(entities: impl IntoIterator<Item = Entity>) -> Self {
        Self::default().with_excluded_entities(entities)
    }

    /// Leaves out these too.
    #[must_use]
    pub fn with_excluded_entities(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded_entities.extend(entities);
        self
    }

    fn core(&self) -> Filter<Entity, impl Fn(Entity) -> bool> {
        Filter::layers(self.mask).matching(|entity| !self.excluded_entities.contains(&entity))
    }
}

impl Default for SpatialQueryFilter {
    fn default() -> Self {
        Self::from_mask(u32::MAX)
    }
}

impl SpatialQuery<'_, '_> {
    /// The first collider that a ray enters.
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

    /// Where a ray first enters each collider, nearest first.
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

    /// The first collider that `shape` runs into. On pixels it moves by whole pixels.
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

    /// The colliders that `shape` overlaps.
    pub fn shape_intersections(
        &self,
        shape: &Collider,
        place: impl Into<Isometry2d>,
        filter: &SpatialQueryFilter,
    ) -> Vec<Entity> {
        self.space.world.overlapping(self.placed(shape, Anchor::CENTER, place.into()).shape(), filter.core()).collect()
    }

    /// The colliders that contain a point, such as the mouse.
    pub fn point_intersections(&self, point: Vec2, filter: &SpatialQueryFilter) -> Vec<Entity> {
        self.space.world.at_point(self.space.units.to_pixels(point), filter.core()).collect()
    }

    /// The collider that is nearest to a point.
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

    /// Whether `walker` would be free with another body or in another place, as when it wants to stand up. A mask
    /// lies about the walker's `Anchor`. The walker's scale is not applied.
    pub fn has_room(&self, walker: Entity, body: &Collider, place: impl Into<Isometry2d>) -> bool {
        let anchor = self.anchors.get(walker).copied().unwrap_or_default();
        self.solids.leave_room(&self.space, walker, self.placed(body, anchor, place.into()))
    }

    /// The cell and tile of a [`Collider::tile_map`] that has a solid pixel at `point`: to tell spikes from grass.
    ///
    /// The point of a [`Surface`](crate::Surface) is in one, as is that of a [`Contact`](crate::Contact) with the map
    /// first. That of a ray is on its border, so go on a little.
    pub fn tile_at(&self, map: Entity, point: Vec2) -> Option<(IVec2, Tile)> {
        let collider = self.space.world.get(map)?;
        // Where hitmask samples that pixel.
        let sample = self.space.units.to_pixels(point).floor().as_dvec2() + 0.5 + DVec2::new(2048.0, 4096.0).recip();
        let pixel = DAffine2::from_cols_array(&collider.transform().map(f64::from)).inverse().transform_point2(sample);
        let (cell, tile) =
            collider.tile_map()?.at([0, 0]).tile_at(pixel.is_finite().then(|| pixel.floor().as_ivec2())?)?;
        Some((cell.into(), tile))
    }

    fn motion(&self, direction: Dir2, distance: f32) -> Option<Vec2> {
        (distance >= 0.0).then(|| flipped(*direction) * (distance * self.space.units.pixels_per_unit).min(MAX_LENGTH))
    }

    fn ray_hit(&self, origin: Vec2, (entity, hit): (Entity, RayHit)) -> HitData {
        let point = if hit.started_inside { origin } else { self.space.units.to_units(hit.point) };
        HitData { entity, distance: origin.distance(point), point, normal: flipped(hit.normal) }
    }

    fn placed(&self, shape: &Collider, anchor: Anchor, place: Isometry2d) -> hitmask::Collider {
        let LocalShape { shape, to_entity } = shape.local_shape(anchor);
        hitmask::Collider::new(shape).with_transform(self.space.units.place(place.into(), to_entity).to_cols_array())
    }
}

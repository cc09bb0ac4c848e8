//! A world's public queries. Each is a thin wrapper that converts between keys and the slots that `search` uses.

use std::hash::Hash;

use super::search::Selection;
use super::{Filter, World};
use crate::motion::contact;
use crate::{Contact, RayHit, Shape, Strike, Tile};

/// Spatial queries see every change immediately, with no need for an update, and their cost depends on the colliders
/// nearby. Ties go to the smallest key, and iterators yield keys in ascending order.
impl<K: Copy + Ord + Hash> World<K> {
    /// The pairs that touched at the last update. Each `[a, b]` has `a < b`.
    pub fn pairs(&self) -> impl Iterator<Item = [K; 2]> {
        let mut keys = self.keys_of(self.inner.sorted_pairs(&self.order()));
        std::iter::from_fn(move || Some([keys.next()?, keys.next()?]))
    }

    /// The colliders that `key` touched at the last update.
    #[doc(alias("get_overlapping_bodies", "CollidingEntities"))]
    pub fn touching(&self, key: K) -> impl Iterator<Item = K> {
        self.keys_of(self.inner.touching(self.slots.get(&key).copied(), &self.order()))
    }

    /// The current contact between two colliders, whatever their layers. The normal points out of `a`. Returns `None`
    /// if they do not overlap, or if either key is unknown.
    pub fn contact(&self, a: K, b: K) -> Option<Contact> {
        contact::between(&self.shape(a)?.0, &self.shape(b)?.0)
    }

    /// The colliders that `shape` overlaps.
    #[doc(alias("intersect_shape", "shape_intersections"))]
    pub fn overlapping(&self, shape: impl Shape, filter: Filter<K, impl Fn(K) -> bool>) -> impl Iterator<Item = K> {
        self.keys_of(self.selecting(&filter, |selection| self.inner.overlapping(&shape.form(), selection)))
    }

    /// The colliders that contain a point, such as the mouse.
    #[doc(alias("intersect_point", "instance_position"))]
    pub fn at_point(
        &self,
        point: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> impl Iterator<Item = K> {
        self.keys_of(self.selecting(&filter, |selection| self.inner.at_point(point.into(), selection)))
    }

    /// Casts a ray between the points `from` and `to`, and returns the first collider that it hits. Colliders made of
    /// pixels act as one mask, with no seams between them.
    pub fn raycast(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<(K, RayHit)> {
        self.keyed(self.selecting(&filter, |selection| self.inner.raycast(from.into(), to.into(), selection)))
    }

    /// Like [`World::raycast`], but overwrites `hits` with the first hit on every collider along the ray, nearest
    /// first.
    pub fn raycast_all(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
        hits: &mut Vec<(K, RayHit)>,
    ) {
        hits.clear();
        let keep = &mut |slot: u32, hit| hits.push((self.keys[slot as usize], hit));
        self.selecting(&filter, |selection| self.inner.raycast_all(from.into(), to.into(), selection, keep));
    }

    /// Casts `shape` along `motion`, and returns the first collider that it hits. Colliders made of pixels act as one
    /// mask. A shape that starts free stops where it is free of every collider that passes the filter.
    #[doc(alias("cast_shape", "shape_cast"))]
    pub fn cast(
        &self,
        shape: impl Shape,
        motion: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<(K, Strike)> {
        self.keyed(self.selecting(&filter, |selection| self.inner.cast(&shape.form(), motion.into(), selection)))
    }

    /// The collider that is nearest to `point` within `max_distance`, and its nearest point.
    #[doc(alias("instance_nearest", "project_point"))]
    pub fn nearest(
        &self,
        point: impl Into<[f32; 2]>,
        max_distance: f32,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<(K, [f32; 2])> {
        self.keyed(self.selecting(&filter, |selection| self.inner.nearest(point.into(), max_distance, selection)))
    }

    /// The cell and the tile of a collider's tile map that a solid world pixel belongs to, at any pose.
    pub fn tile_at(&self, key: K, pixel: impl Into<[i32; 2]>) -> Option<([i32; 2], Tile)> {
        self.shape(key)?.0.tile_at(pixel.into())
    }

    #[inline(always)]
    pub(super) fn selecting<R>(&self, filter: &Filter<K, impl Fn(K) -> bool>, query: impl FnOnce(Selection) -> R) -> R {
        query(Selection {
            layers: filter.layers,
            admits: &|slot| {
                filter.admits(&self.keys[slot as usize])
                    && self.inner.all_ancestors(slot, &|it| filter.admits_parts_of(&self.keys[it as usize]))
            },
            order: &self.order(),
        })
    }

    pub(super) fn keyed<T>(&self, answer: Option<(u32, T)>) -> Option<(K, T)> {
        let (slot, answer) = answer?;
        Some((self.keys[slot as usize], answer))
    }
}

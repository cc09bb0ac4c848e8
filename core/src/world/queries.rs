//! What a world can be asked. Each is a shell that hides the keys from `search`.

use std::hash::Hash;

use super::search::Selection;
use super::{Filter, World};
use crate::motion::contact;
use crate::{Contact, RayHit, Shape, Strike};

/// Queries see every change at once, with no update between, and cost what is near them. Ties go to the least key,
/// and iterators run in the order of the keys.
impl<K: Copy + Ord + Hash> World<K> {
    /// The pairs that touched at the last update. Each `[a, b]` has `a < b`.
    pub fn pairs(&self) -> impl Iterator<Item = [K; 2]> {
        let mut keys = self.keys_of(self.scene.sorted_pairs(&self.order()));
        std::iter::from_fn(move || Some([keys.next()?, keys.next()?]))
    }

    /// What a collider touched at the last update.
    #[doc(alias("get_overlapping_bodies", "CollidingEntities"))]
    pub fn touching(&self, key: K) -> impl Iterator<Item = K> {
        self.keys_of(self.scene.touching(self.slots.get(&key).copied(), &self.order()))
    }

    /// How two colliders overlap now, whatever their layers: the normal is out of `a`. `None` if they are apart, or
    /// either key is unknown.
    pub fn contact(&self, a: K, b: K) -> Option<Contact> {
        contact::between(&self.shape(a)?.0, &self.shape(b)?.0)
    }

    /// The colliders that `shape` overlaps.
    #[doc(alias("intersect_shape", "shape_intersections"))]
    pub fn overlapping(&self, shape: impl Shape, filter: Filter<K, impl Fn(K) -> bool>) -> impl Iterator<Item = K> {
        self.keys_of(self.selecting(&filter, |selection| self.scene.overlapping(&shape.form(), selection)))
    }

    /// The colliders that contain a point, such as the mouse.
    #[doc(alias("intersect_point", "instance_position"))]
    pub fn at_point(
        &self,
        point: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> impl Iterator<Item = K> {
        self.keys_of(self.selecting(&filter, |selection| self.scene.at_point(point.into(), selection)))
    }

    /// The first collider that the line `from` one point `to` another enters.
    pub fn raycast(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<(K, RayHit)> {
        self.keyed(self.selecting(&filter, |selection| self.scene.raycast(from.into(), to.into(), selection)))
    }

    /// Overwrites `hits` with where that line first enters each collider, nearest first.
    pub fn raycast_all(
        &self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
        hits: &mut Vec<(K, RayHit)>,
    ) {
        hits.clear();
        let keep = &mut |slot: u32, hit| hits.push((self.keys[slot as usize], hit));
        self.selecting(&filter, |selection| self.scene.raycast_all(from.into(), to.into(), selection, keep));
    }

    /// The first collider that `shape` runs into as it moves by `motion`.
    #[doc(alias("cast_shape", "shape_cast"))]
    pub fn cast(
        &self,
        shape: impl Shape,
        motion: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<(K, Strike)> {
        self.keyed(self.selecting(&filter, |selection| self.scene.cast(&shape.form(), motion.into(), selection)))
    }

    /// The collider that is nearest to `point` within `max_distance`, and its nearest point.
    #[doc(alias("instance_nearest", "project_point"))]
    pub fn nearest(
        &self,
        point: impl Into<[f32; 2]>,
        max_distance: f32,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<(K, [f32; 2])> {
        self.keyed(self.selecting(&filter, |selection| self.scene.nearest(point.into(), max_distance, selection)))
    }

    #[inline(always)]
    pub(super) fn selecting<R>(&self, filter: &Filter<K, impl Fn(K) -> bool>, query: impl FnOnce(Selection) -> R) -> R {
        query(Selection {
            layers: filter.layers,
            admits: &|slot| filter.admits(&self.keys[slot as usize]),
            order: &self.order(),
        })
    }

    fn keyed<T>(&self, answer: Option<(u32, T)>) -> Option<(K, T)> {
        let (slot, answer) = answer?;
        Some((self.keys[slot as usize], answer))
    }
}

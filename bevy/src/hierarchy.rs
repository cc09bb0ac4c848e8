//! Reads Bevy's hierarchy of entities.
//!
//! Global transforms are computed here from each `Transform`. Bevy's `GlobalTransform` is a frame out of date until the
//! end of `PostUpdate`, and it would have to be updated again after bodies move.

use bevy_ecs::archetype::Archetypes;
use bevy_ecs::component::Components;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryEntityError;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine2, Affine3A, Vec3Swizzles};
use bevy_transform::components::{GlobalTransform, Transform};

/// The most ancestors that are followed. No real hierarchy is this deep, and the limit keeps a cycle from hanging.
pub(crate) const MAX_DEPTH: usize = 4096;

#[derive(SystemParam)]
pub(crate) struct Ancestry<'w, 's> {
    transforms: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
    drawn: Query<'w, 's, &'static GlobalTransform>,
    archetypes: &'w Archetypes,
    components: &'w Components,
}

impl Ancestry<'_, '_> {
    /// An entity and then its ancestors, up to the first that has no transform or is disabled.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&entity| self.parent(entity)).take(MAX_DEPTH)
    }

    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.transforms.get(entity).ok()?.1.map(ChildOf::parent).filter(|&parent| self.transforms.contains(parent))
    }

    pub fn local(&self, entity: Entity) -> Transform {
        self.transforms.get(entity).map_or(Transform::IDENTITY, |(transform, _)| *transform)
    }

    /// Where an entity is drawn, projected onto the xy plane.
    pub fn global(&self, entity: Entity) -> Affine2 {
        self.global_with(entity, self.local(entity))
    }

    /// Where an entity would be drawn if its transform were `local`.
    pub fn global_with(&self, entity: Entity, local: Transform) -> Affine2 {
        let drawn = || self.drawn.get(entity).map_or(Affine3A::IDENTITY, GlobalTransform::affine);
        flattened(self.under_ancestors(entity, local.compute_affine()).unwrap_or_else(drawn))
    }

    /// The frame in which an entity's transform is given. `None` if an ancestor is disabled, since Bevy then leaves the
    /// entity where it was last drawn.
    pub fn frame(&self, entity: Entity) -> Option<Affine2> {
        self.under_ancestors(entity, Affine3A::IDENTITY).map(flattened)
    }

    fn under_ancestors(&self, entity: Entity, mut affine: Affine3A) -> Option<Affine3A> {
        let mut child_of = self.transforms.get(entity).ok()?.1;
        for _ in 0..MAX_DEPTH {
            match child_of.map(|it| self.transforms.get(it.parent())) {
                Some(Ok((transform, next))) => (affine, child_of) = (transform.compute_affine() * affine, next),
                Some(Err(QueryEntityError::QueryDoesNotMatch(_, archetype))) => {
                    let transform = self.components.component_id::<Transform>()?;
                    return (!self.archetypes.get(archetype)?.contains(transform)).then_some(affine);
                }
                Some(Err(_)) | None => break,
            }
        }
        Some(affine)
    }
}

pub(crate) fn flattened(affine: Affine3A) -> Affine2 {
    Affine2::from_cols(affine.matrix3.x_axis.xy(), affine.matrix3.y_axis.xy(), affine.translation.xy())
}

/// Traverses entities and their descendants.
#[derive(SystemParam)]
pub(crate) struct Descendants<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    stack: Local<'s, Vec<Entity>>,
    seen: Local<'s, EntityHashSet>,
}

impl Descendants<'_, '_> {
    /// Calls `visit` once for each entity in `tops` and each of their descendants.
    pub fn for_each(&mut self, tops: impl IntoIterator<Item = Entity>, mut visit: impl FnMut(Entity)) {
        self.seen.clear();
        self.stack.extend(tops);
        while let Some(entity) = self.stack.pop() {
            if self.seen.insert(entity) {
                self.stack.extend(self.children.get(entity).into_iter().flatten());
                visit(entity);
            }
        }
    }
}

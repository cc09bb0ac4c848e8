//! Keeps each collider where its entity is.
//!
//! It works from `Transform`s and not from `GlobalTransform`, which is a frame old in every schedule but the end of
//! `PostUpdate`, and which walkers would have to change again.

use std::sync::Arc;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine2, Affine3A, IVec2, UVec2, Vec2, Vec3Swizzles};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use hitmask::{Mask, OwnedShape, snap};

use crate::space::Space;

/// No real hierarchy is this deep, and a cycle must not hang.
pub(crate) const MAX_DEPTH: usize = 4096;

pub(crate) struct LocalShape {
    pub shape: OwnedShape,
    /// From the shape's own coordinates to the entity's.
    pub to_entity: Affine2,
}

impl LocalShape {
    /// A mask that is stretched over a rectangle, with its first row on top.
    pub fn quad(mask: Arc<Mask>, size: Vec2, center: Vec2) -> Self {
        let across = size * Vec2::new(1.0, -1.0);
        let texel = across / UVec2::new(mask.width(), mask.height()).as_vec2();
        let to_entity = Affine2::from_cols(texel * Vec2::X, texel * Vec2::Y, center - across / 2.0);
        Self { shape: mask.into(), to_entity }
    }
}

/// What the hitmask world was last told about an entity.
#[derive(Component, Default)]
pub(crate) struct Placement {
    pub to_entity: Affine2,
    /// The entity's origin, in pixels.
    pub origin: Vec2,
    pub to_pixels: Affine2,
}

impl Placement {
    pub fn new(space: &Space, global: Affine2, to_entity: Affine2) -> Self {
        let (units, origin) = (space.units, space.units.to_pixels(global.translation));
        Self { to_entity, origin, to_pixels: units.place(global, to_entity) }
    }

    /// Moves the collider, if it is in the world.
    pub fn update(&mut self, space: &mut Space, entity: Entity, global: Affine2, to_entity: Affine2) {
        let new = Self::new(space, global, to_entity);
        // A mask's position is its corner, which swings as it turns. Sweeps and riders must follow the entity alone.
        let has_offset = to_entity.translation != Vec2::ZERO || self.to_entity.translation != Vec2::ZERO;
        if has_offset && (new.to_pixels.matrix2 != self.to_pixels.matrix2 || to_entity != self.to_entity) {
            let [from, to] = [self.origin, new.origin].map(|origin| IVec2::from(snap(origin)).as_vec2());
            space.world.teleport(entity, new.to_pixels.translation - (to - from));
        }
        space.world.set_transform(entity, new.to_pixels.to_cols_array());
        *self = new;
    }

    pub fn follow(&mut self, space: &mut Space, entity: Entity, global: Affine2) {
        self.update(space, entity, global, self.to_entity);
    }
}

pub(crate) type Transforms<'w, 's> = Query<'w, 's, (&'static Transform, Option<&'static ChildOf>), Allow<Disabled>>;

/// An entity's global transform, as a 2D camera sees it.
pub(crate) fn global_of(entity: Entity, transforms: &Transforms) -> Affine2 {
    flattened(lineage(entity, transforms).fold(Affine3A::IDENTITY, |inner, (_, it)| it.compute_affine() * inner))
}

/// An entity and then its ancestors, as far as they have transforms.
pub(crate) fn lineage<'a>(entity: Entity, transforms: &'a Transforms) -> impl Iterator<Item = (Entity, &'a Transform)> {
    let mut next = Some(entity);
    std::iter::from_fn(move || {
        let entity = next?;
        let (transform, child_of) = transforms.get(entity).ok()?;
        next = child_of.map(ChildOf::parent);
        Some((entity, transform))
    })
    .take(MAX_DEPTH)
}

fn flattened(affine: Affine3A) -> Affine2 {
    Affine2::from_cols(affine.matrix3.x_axis.xy(), affine.matrix3.y_axis.xy(), affine.translation.xy())
}

/// Goes through entities and their descendants.
#[derive(SystemParam)]
pub(crate) struct Families<'w, 's> {
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    stack: Local<'s, Vec<Entity>>,
    seen: Local<'s, EntityHashSet>,
}

impl Families<'_, '_> {
    /// Visits each once.
    pub fn for_each(&mut self, heads: impl IntoIterator<Item = Entity>, mut visit: impl FnMut(Entity)) {
        self.seen.clear();
        self.stack.extend(heads);
        while let Some(entity) = self.stack.pop() {
            if self.seen.insert(entity) {
                self.stack.extend(self.children.get(entity).into_iter().flatten());
                visit(entity);
            }
        }
    }
}

/// Entities that have lost their parent, which change detection does not show.
#[derive(Resource, Default)]
pub(crate) struct Orphans(Vec<Entity>);

pub(crate) fn note_orphan(
    removal: On<Remove<ChildOf>>,
    relevant: Query<(), (Or<(With<Placement>, With<Children>)>, With<Transform>, Allow<Disabled>)>,
    mut orphans: ResMut<Orphans>,
) {
    orphans.0.extend(relevant.contains(removal.entity).then_some(removal.entity));
}

pub(crate) fn place_moved(
    mut space: ResMut<Space>,
    mut orphans: ResMut<Orphans>,
    mut placements: ParamSet<(
        Query<(Entity, &Transform, &mut Placement), (Changed<Transform>, Without<ChildOf>)>,
        Query<(), (With<Placement>, With<ChildOf>)>,
        Query<&mut Placement>,
    )>,
    relatives: Query<
        Entity,
        (
            Or<(Changed<Transform>, Changed<ChildOf>)>,
            Or<(With<Children>, (With<ChildOf>, With<Placement>))>,
            Allow<Disabled>,
        ),
    >,
    transforms: Transforms,
    mut families: Families,
) {
    let space = &mut *space;
    placements.p0().iter_mut().for_each(|(entity, transform, mut placement)| {
        placement.follow(space, entity, flattened(transform.compute_affine()));
    });
    if !placements.p1().is_empty() {
        orphans.0.extend(relatives);
    }
    let mut placements = placements.p2();
    families.for_each(orphans.0.drain(..), |entity| {
        if let Ok(mut placement) = placements.get_mut(entity) {
            placement.follow(space, entity, global_of(entity, &transforms));
        }
    });
}

/// Insert it along with a new `Transform`, and that move of the entity and its descendants sweeps nothing and carries
/// no one. The next step removes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[component(storage = "SparseSet")]
pub struct Teleported;

pub(crate) fn teleport(
    mut commands: Commands,
    mut space: ResMut<Space>,
    teleported: Query<Entity, With<Teleported>>,
    placements: Query<&Placement>,
    mut families: Families,
) {
    teleported.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<Teleported>());
    families.for_each(teleported, |entity| {
        if let Ok(placement) = placements.get(entity) {
            space.world.teleport(entity, placement.to_pixels.translation);
        }
    });
}

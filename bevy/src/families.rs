//! Works out which colliders form a family, whose members do not collide with each other.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::bodies::{Bouncer, Walker};
use crate::collider::Collider;
use crate::hierarchy::{Descendants, MAX_DEPTH};
use crate::markers::{CollidesWithFamily, SpriteCollider};
use crate::space::Space;

pub(crate) fn regroup(
    mut space: ResMut<Space>,
    reparented: Query<Entity, Changed<ChildOf>>,
    colliders: Query<(), (Or<(With<Collider>, With<SpriteCollider>)>, Allow<Disabled>)>,
    independent: Query<(), (Or<(With<Walker>, With<Bouncer>, With<CollidesWithFamily>)>, Allow<Disabled>)>,
    parents: Query<(), With<Children>>,
    members: Query<Option<&ChildOf>, (With<Transform>, Allow<Disabled>)>,
    mut descendants: Descendants,
    mut tops: Local<Vec<Entity>>,
) {
    // The highest collider above an entity, looking no farther than one that moves by itself. A disabled one counts.
    let parent = |&entity: &Entity| members.get(entity).ok()?.map(ChildOf::parent).filter(|&it| members.contains(it));
    let head_of = |entity: Entity| {
        let mut head = entity;
        for member in std::iter::successors(Some(entity), parent).take(MAX_DEPTH) {
            head = if colliders.contains(member) { member } else { head };
            if independent.contains(member) {
                break;
            }
        }
        head
    };
    tops.extend(space.displaced.iter().copied().chain(reparented));
    descendants.for_each(tops.drain(..), |entity| {
        if !space.world.contains_key(entity) {
            return;
        }
        let head = head_of(entity);
        if head != entity {
            space.set_family(head, Some(head));
        }
        // A head stays in its family when that is unchanged, since joining again would forget its move.
        let is_head = parents.contains(entity) && space.is_in_family(entity, entity);
        space.set_family(entity, (head != entity || is_head).then_some(head));
    });
}

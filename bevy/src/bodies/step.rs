//! The system that moves each body once per step.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::Time;
use bevy_transform::components::Transform;
use hitmask::Filter;

use super::bouncer::Bouncer;
use super::carrier::{Carrier, LastStep};
use super::surfaces::Surfaces;
use super::walker::Walker;
use crate::hierarchy::{Ancestry, Descendants};
use crate::markers::Turning;
use crate::placement::Placement;
use crate::space::{Space, flipped};

pub(crate) fn step(
    mut space: ResMut<Space>,
    time: Option<Res<Time>>,
    mut bodies: Query<(Entity, &mut LastStep, AnyOf<((&mut Walker, &mut Surfaces), &mut Bouncer)>)>,
    mut transforms: ParamSet<(Ancestry, Query<&mut Transform>)>,
    mut placements: Query<&mut Placement>,
    turning: Query<(), With<Turning>>,
    mut descendants: Descendants,
    mut order: Local<Vec<(Reverse<i64>, Entity)>>,
) {
    let (space, seconds) = (&mut *space, time.map_or(0.0, |time| time.delta_secs()));
    // Start with the lowest body, so that each one moves before any that stand on it.
    order.extend(bodies.iter().filter_map(|(entity, ..)| {
        let area = space.world.shape(entity)?.bounds()?;
        Some((Reverse(i64::from(area.position[1]) + i64::from(area.size[1])), entity))
    }));
    order.sort_unstable();
    for (_, entity) in order.drain(..) {
        let ancestry = transforms.p0();
        let (Ok((_, mut last, kind)), Ok(mut placement), Some(frame)) =
            (bodies.get_mut(entity), placements.get_mut(entity), ancestry.frame(entity))
        else {
            continue;
        };
        let placed = placement.origin;
        if !placement.has_jumped
            && let Some(origin) = last.uncarried(entity, placement.global.translation, space.units, &ancestry)
        {
            placement.origin = origin;
            placement.send(space, entity);
        }
        let solids = Filter::ALL.matching(|other| ancestry.lineage(other).all(|it| it != entity));
        let start = space.world.position(entity).unwrap_or_default();
        let (ground, is_walker) = match kind {
            (Some((walker, surfaces)), _) => (walk(space, entity, seconds, solids, walker, surfaces), true),
            (None, Some(bouncer)) => {
                let (motion, rules) = bounce(space, entity, seconds, solids, bouncer);
                (ancestry.parent(entity).and_then(|_| space.world.support(entity, motion, rules, solids)), false)
            }
            (None, None) => continue,
        };
        let end = Vec2::from(space.world.position(entity).unwrap_or_default());
        // A walker's entity keeps its fraction of a pixel.
        let origin = if is_walker { placement.origin + (end - Vec2::from(start)) } else { end };
        (placement.origin, placement.has_jumped) = (origin, false);
        if origin != placed {
            let target = frame.inverse().transform_point2(space.units.to_units(origin));
            if let Ok(mut transform) = transforms.p1().get_mut(entity) {
                transform.translation = target.extend(transform.translation.z);
            }
            // The collider is there already, so the rounding of this transform must not move it again.
            let ancestry = transforms.p0();
            placement.global = ancestry.global(entity);
            descendants.for_each([entity], |member| {
                if let Ok(mut placement) = placements.get_mut(member) {
                    placement.follow(space, member, ancestry.global(member));
                }
            });
        }
        let ancestry = transforms.p0();
        let carrier = ground.and_then(|ground| Carrier::of(entity, ground, turning.contains(ground), &ancestry));
        *last = LastStep { origin, carrier };
    }
}

/// Returns its ground.
fn walk(
    space: &mut Space,
    entity: Entity,
    seconds: f32,
    solids: Filter<Entity, impl Fn(Entity) -> bool>,
    mut walker: Mut<Walker>,
    mut surfaces: Mut<Surfaces>,
) -> Option<Entity> {
    space.world.set_walker(entity, Some(walker.settings.core()));
    if walker.is_dropping {
        space.world.drop_through(entity);
    }
    let touched =
        space.world.walk_collider_filtered(entity, space.units.to_pixels(walker.velocity * seconds), solids)?;
    let velocity =
        if walker.settings.is_top_down { walker.velocity } else { flipped(touched.stop(flipped(walker.velocity))) };
    walker.set_if_neq(Walker { velocity, is_dropping: false, ..*walker });
    surfaces.set_if_neq(Surfaces::in_units(touched, space.units));
    touched.ground.map(|ground| ground.obstacle)
}

/// Returns its new velocity, in pixels a step, and the rules by which it bounced.
fn bounce(
    space: &mut Space,
    entity: Entity,
    seconds: f32,
    solids: Filter<Entity, impl Fn(Entity) -> bool>,
    mut bouncer: Mut<Bouncer>,
) -> ([f32; 2], hitmask::Bounce) {
    let (wanted, rules) = (space.units.to_pixels(bouncer.velocity * seconds).to_array(), bouncer.core(seconds));
    let mut motion = wanted;
    space.world.bounce_filtered(entity, &mut motion, rules, solids);
    if motion != wanted && seconds > 0.0 {
        bouncer.velocity = space.units.to_units(motion) / seconds;
    }
    (motion, rules)
}

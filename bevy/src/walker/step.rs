//! Walks each walker once.

use std::cmp::Reverse;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_log::error_once;
use bevy_math::{Affine2, IVec2, UVec2, Vec2};
use bevy_time::Time;
use bevy_transform::components::Transform;
use hitmask::{Mask, Rect};

use super::{Settings, Solids, Surfaces, Walker};
use crate::placement::{Families, Placement, global_of};
use crate::space::{Space, Units, rasterized, seen_from, without_rounding};

/// A body is drawn this many pixels in from the corner of its mask. It can then change, or move a little, and the
/// walker keep its place, its part of a pixel, and whether it is crushed.
const MARGIN: u32 = 16;

/// What a walker keeps between steps.
#[derive(Component, Default)]
pub(crate) struct Stride {
    walker: Option<(Settings, hitmask::Walker)>,
    /// Its collider as seen from the corner of its mask, and the pixels of that.
    body: Option<(hitmask::Collider, Mask)>,
}

impl Stride {
    /// Gives how far it went, in pixels.
    fn walk(
        &mut self,
        (entity, area): (Entity, Rect),
        walker: &Walker,
        motion: Vec2,
        space: &Space,
        solids: &Solids,
    ) -> Option<(Vec2, Surfaces)> {
        let inset = |core: &hitmask::Walker| IVec2::from(area.position).wrapping_sub(core.position().into()).as_uvec2();
        self.walker.take_if(|(settings, core)| *settings != walker.settings || inset(core).max_element() > 3 * MARGIN);
        let (_, core) = self.walker.get_or_insert_with(|| {
            let corner = IVec2::from(area.position).saturating_sub_unsigned(UVec2::splat(MARGIN));
            (walker.settings, walker.settings.walker_at(corner.into()))
        });
        let area = Rect::new(core.position(), inset(core).saturating_add(area.size.into()));
        let collider = seen_from(area, space.world.get(entity)?);
        let (_, body) = match self.body.take().filter(|(old, _)| *old == collider) {
            Some(body) => self.body.insert(body),
            None => {
                let pixels = rasterized(&collider, area.size);
                let pixels = pixels.inspect_err(|error| error_once!("{entity} is too large to walk: {error}")).ok()?;
                self.body.insert((collider, pixels))
            }
        };
        if walker.is_dropping {
            core.drop_through();
        }
        let surfaces = space.world.walk(core, body, motion, solids.filter(entity));
        let moved = IVec2::from(core.position()).as_i64vec2() - IVec2::from(area.position).as_i64vec2();
        Some((moved.as_vec2(), Surfaces::in_units(surfaces, space.units)))
    }
}

pub(crate) fn walk(
    mut space: ResMut<Space>,
    time: Option<Res<Time>>,
    mut walkers: Query<(Entity, &mut Walker, &mut Stride, &mut Surfaces)>,
    mut transforms: Query<(&'static mut Transform, Option<&'static ChildOf>), Allow<Disabled>>,
    mut placements: Query<&mut Placement>,
    solids: Solids,
    mut families: Families,
    mut order: Local<Vec<(Reverse<i64>, Entity)>>,
) {
    let (space, seconds) = (&mut *space, time.map_or(0.0, |time| time.delta_secs()));
    let area_of = |space: &Space, entity: Entity| space.world.shape(entity)?.bounds();
    // The lowest feet first, so that each walks before those that ride on it.
    order.extend(walkers.iter().filter_map(|(entity, ..)| {
        area_of(space, entity).map(|area| (Reverse(i64::from(area.position[1]) + i64::from(area.size[1])), entity))
    }));
    order.sort_unstable();
    for (_, entity) in order.drain(..) {
        let (Some(area), Ok((_, mut walker, mut stride, mut surfaces))) =
            (area_of(space, entity), walkers.get_mut(entity))
        else {
            continue;
        };
        let motion = space.units.to_pixels(walker.velocity * seconds);
        let Some((moved, touched)) = stride.walk((entity, area), &walker, motion, space, &solids) else { continue };
        let velocity = if walker.settings.is_top_down { walker.velocity } else { touched.stop(walker.velocity) };
        walker.set_if_neq(Walker { velocity, is_dropping: false, ..*walker });
        surfaces.set_if_neq(touched);
        if moved != Vec2::ZERO {
            shift(entity, moved, space.units, &mut transforms);
            families.for_each([entity], |member| {
                if let Ok(mut placement) = placements.get_mut(member) {
                    placement.follow(space, member, global_of(member, &transforms.as_readonly()));
                }
            });
        }
    }
}

/// Moves an entity by so many pixels in the world.
fn shift(
    entity: Entity,
    pixels: Vec2,
    units: Units,
    transforms: &mut Query<(&'static mut Transform, Option<&'static ChildOf>), Allow<Disabled>>,
) {
    let origin = units.to_pixels(global_of(entity, &transforms.as_readonly()).translation);
    // Or the rounding of each step's change of units would add up.
    let target = units.to_units(without_rounding(origin, 4.0 * f32::EPSILON * origin.abs() + 1.0 / 8192.0) + pixels);
    let parent = transforms.get(entity).ok().and_then(|(_, child_of)| child_of.map(ChildOf::parent));
    let parent = parent.map_or(Affine2::IDENTITY, |parent| global_of(parent, &transforms.as_readonly()));
    if let Ok((mut transform, _)) = transforms.get_mut(entity) {
        transform.translation = parent.inverse().transform_point2(target).extend(transform.translation.z);
    }
}

//! Which colliders are solid to a walker.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use hitmask::Filter;

use crate::layers::CollisionLayers;
use crate::markers::Sensor;
use crate::placement::MAX_DEPTH;
use crate::space::{Space, rasterized, seen_from};

#[derive(SystemParam)]
pub(crate) struct Solids<'w, 's> {
    options: Query<'w, 's, (Option<&'static CollisionLayers>, Has<Sensor>)>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
}

impl Solids<'_, '_> {
    pub fn filter(&self, walker: Entity) -> Filter<Entity, impl Fn(Entity) -> bool> {
        let own = self.options.get(walker).ok().and_then(|(layers, _)| layers.copied()).unwrap_or_default();
        Filter::layers(own.filters).except(walker).matching(move |entity| {
            let Ok((layers, false)) = self.options.get(entity) else { return false };
            own.interacts_with(layers.copied().unwrap_or_default())
                && !self.parents.iter_ancestors(entity).take(MAX_DEPTH).any(|ancestor| ancestor == walker)
        })
    }

    /// A walker's body is its pixels, whatever its shape.
    pub fn leave_room(&self, space: &Space, walker: Entity, body: hitmask::Collider) -> bool {
        let Some(area) = body.shape().bounds() else { return true };
        rasterized(&seen_from(area, body), area.size)
            .is_ok_and(|body| space.world.has_room(&body, area.position, self.filter(walker)))
    }
}

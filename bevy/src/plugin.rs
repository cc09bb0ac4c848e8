//! The plugin, and the order of its systems.

use bevy_app::{App, Last, Plugin, PostUpdate};
use bevy_ecs::intern::Interned;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_log::error;
use bevy_transform::TransformSystems;

use crate::collider::Collider;
use crate::events::{CollisionEnd, CollisionStart};
use crate::layers::CollisionLayers;
use crate::markers::{ColliderDisabled, OneWay, Sensor, SpriteCollider, Swept};
use crate::placement::Teleported;
use crate::space::{Space, Units};
use crate::sprite::SpriteMasks;
use crate::walker::{Surfaces, Walker};
use crate::{events, placement, shapes, walker, warnings};

/// Makes colliders collide, and walkers walk.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// App::new().add_plugins(HitmaskPlugin::new(FixedPostUpdate).with_pixels_per_unit(16.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct HitmaskPlugin {
    schedule: Interned<dyn ScheduleLabel>,
    pixels_per_unit: f32,
}

impl HitmaskPlugin {
    /// Runs in `schedule`. The default is `PostUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), pixels_per_unit: 1.0 }
    }

    /// How many pixels of the collision grid fit in one world unit; by default, one.
    ///
    /// Choose it so that a texel of your art covers one: 16 if a 16 px tile is one unit wide, or 0.25 if sprites are
    /// drawn at four times their size. A number that is not positive and finite is logged as an error, and counts as one.
    #[must_use]
    pub fn with_pixels_per_unit(self, pixels_per_unit: f32) -> Self {
        Self { pixels_per_unit, ..self }
    }

    fn units(&self) -> Units {
        if self.pixels_per_unit > 0.0 && self.pixels_per_unit.is_finite() {
            return Units::new(self.pixels_per_unit);
        }
        error!("pixels_per_unit is {}, but must be positive and finite; using 1", self.pixels_per_unit);
        Units::new(1.0)
    }
}

impl Default for HitmaskPlugin {
    fn default() -> Self {
        Self::new(PostUpdate)
    }
}

/// All of the plugin's work in its schedule: it reads what has changed, moves the walkers, and sends the events.
///
/// Events and queries reflect each `Transform` as it was when this set last ran, parents included, whether or not Bevy
/// has propagated it. In `PostUpdate` it runs before `TransformSystems::Propagate`, so it sees what the frame draws.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HitmaskSystems;

impl Plugin for HitmaskPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            warnings::of_missing_parts,
            shapes::refresh,
            placement::place_moved,
            placement::teleport,
            walker::walk,
            events::update_pairs,
            events::trigger,
        );
        app.insert_resource(Space::new(self.units()))
            .init_resource::<SpriteMasks>()
            .init_resource::<shapes::Stale>()
            .init_resource::<placement::Orphans>()
            .add_message::<CollisionStart>()
            .add_message::<CollisionEnd>()
            .register_type::<Collider>()
            .register_type::<ColliderDisabled>()
            .register_type::<CollisionLayers>()
            .register_type::<OneWay>()
            .register_type::<Sensor>()
            .register_type::<SpriteCollider>()
            .register_type::<Surfaces>()
            .register_type::<Swept>()
            .register_type::<Teleported>()
            .register_type::<Walker>()
            .add_observer(placement::note_orphan)
            .configure_sets(self.schedule, HitmaskSystems.before(TransformSystems::Propagate))
            .add_systems(self.schedule, systems.chain().in_set(HitmaskSystems))
            // Every frame, since messages do not wait for a slow fixed step.
            .add_systems(Last, shapes::follow_assets);
        shapes::add_observers(app);
    }
}

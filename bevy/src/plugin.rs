//! The plugin, and the order of its systems.

use bevy_app::{App, Last, Plugin, PostUpdate};
use bevy_ecs::intern::Interned;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_log::error;
use bevy_transform::TransformSystems;

use crate::bodies::{Bouncer, Surfaces, Walker};
use crate::collider::Collider;
use crate::dig::Dug;
use crate::events::{Bump, CollisionEnd, CollisionStart};
use crate::layers::CollisionLayers;
use crate::markers::{ColliderDisabled, CollidesWithFamily, OneWay, Sensor, SpriteCollider, Swept, Turning};
use crate::placement::Teleported;
use crate::space::{Space, Units};
use crate::sprite::SpriteMasks;
use crate::{bodies, events, families, placement, shapes, stale, warnings};

/// The main plugin. It detects collisions, sends their events and moves each [`Walker`] and [`Bouncer`].
///
/// `HitmaskPlugin::default()` runs in `PostUpdate`, with one collision pixel per world unit.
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
    /// Creates a plugin that runs in `schedule`, instead of the default `PostUpdate`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), pixels_per_unit: 1.0 }
    }

    /// Sets how many pixels of the collision grid fit in one world unit. The default is 1.
    ///
    /// Choose it so that one texel of your art covers one pixel of the grid. For example, use 16 if a 16 px tile is one
    /// unit wide, or 0.25 if sprites are drawn at four times their size. If the value is not positive and finite, an
    /// error is logged and 1 is used.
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

/// The system set in which the plugin reads what has changed, moves the walkers and sends the events. One run of this
/// set is called a step.
///
/// Events and queries use each `Transform`, including those of parents, as it was when this set last ran. It does not
/// matter whether Bevy has propagated the transforms yet. In `PostUpdate` the set runs before
/// `TransformSystems::Propagate`, so it sees the positions that the frame will draw.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// fn count_pairs(collisions: Collisions) {
///     info!("{} pairs are colliding", collisions.iter().count());
/// }
///
/// App::new().add_systems(PostUpdate, count_pairs.after(HitmaskSystems));
/// ```
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HitmaskSystems;

impl Plugin for HitmaskPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            stale::watch_disabling_components,
            warnings::of_missing_parts,
            warnings::of_solid_bullets,
            shapes::refresh,
            families::regroup,
            placement::place_moved,
            placement::teleport,
            bodies::step,
            events::update_pairs,
            events::trigger,
        );
        app.insert_resource(Space::new(self.units()))
            .init_resource::<SpriteMasks>()
            .init_resource::<stale::Stale>()
            .init_resource::<events::Pending>()
            .add_message::<Bump>()
            .add_message::<CollisionStart>()
            .add_message::<CollisionEnd>()
            .add_message::<Dug>()
            .register_type::<Bouncer>()
            .register_type::<Collider>()
            .register_type::<ColliderDisabled>()
            .register_type::<CollidesWithFamily>()
            .register_type::<CollisionLayers>()
            .register_type::<OneWay>()
            .register_type::<Sensor>()
            .register_type::<SpriteCollider>()
            .register_type::<Surfaces>()
            .register_type::<Swept>()
            .register_type::<Teleported>()
            .register_type::<Turning>()
            .register_type::<Walker>()
            .configure_sets(self.schedule, HitmaskSystems.before(TransformSystems::Propagate))
            .add_systems(self.schedule, systems.chain().in_set(HitmaskSystems))
            // This runs every frame, because asset messages could expire before a slow fixed step reads them.
            .add_systems(Last, stale::follow_assets);
        stale::add_observers(app);
        #[cfg(any(feature = "tiled", feature = "ldtk"))]
        crate::level::add_to(app);
    }

    /// The asset plugin may have been added after this one.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    fn finish(&self, app: &mut App) {
        crate::level::add_to(app);
    }
}

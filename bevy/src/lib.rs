#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod bodies;
mod collider;
mod collisions;
#[cfg(feature = "debug-plugin")]
mod debug;
mod dig;
mod events;
mod families;
mod hierarchy;
mod layers;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod level;
mod markers;
mod placement;
mod plugin;
mod query;
mod shapes;
mod sight;
mod space;
mod sprite;
mod stale;
mod warnings;

pub use hitmask;
pub use prelude::*;
pub use sprite::{ImageError, image_mask};

/// What most games use: `use bevy_hitmask::prelude::*;`.
pub mod prelude {
    pub use crate::bodies::{Bouncer, Surface, Surfaces, Walker};
    pub use crate::collider::Collider;
    pub use crate::collisions::{Collisions, Contact, Strike};
    #[cfg(feature = "debug-plugin")]
    pub use crate::debug::{HitmaskDebugPlugin, HitmaskGizmos};
    pub use crate::dig::{Dig, Dug};
    pub use crate::events::{Bump, CollisionEnd, CollisionStart};
    pub use crate::layers::CollisionLayers;
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub use crate::level::{
        ColliderRole, LevelColliders, LevelFile, LevelInfo, LevelPart, LevelSettings, LevelSpawned,
    };
    pub use crate::markers::{ColliderDisabled, CollidesWithFamily, OneWay, Sensor, SpriteCollider, Swept, Turning};
    pub use crate::placement::Teleported;
    pub use crate::plugin::{HitmaskPlugin, HitmaskSystems};
    pub use crate::query::{HitData, PointProjection, SpatialQuery, SpatialQueryFilter};
    pub use crate::sight::{Sight, View};
}

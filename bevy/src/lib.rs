#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod collider;
mod collisions;
#[cfg(feature = "debug-plugin")]
mod debug;
mod events;
mod layers;
mod markers;
mod placement;
mod plugin;
mod query;
mod shapes;
mod space;
mod sprite;
mod walker;
mod warnings;

pub use hitmask;
pub use prelude::*;
pub use sprite::{ImageError, image_mask};

/// What most games use: `use bevy_hitmask::prelude::*;`.
pub mod prelude {
    pub use crate::collider::Collider;
    pub use crate::collisions::{Collisions, Contact, Strike};
    #[cfg(feature = "debug-plugin")]
    pub use crate::debug::{HitmaskDebugPlugin, HitmaskGizmos};
    pub use crate::events::{CollisionEnd, CollisionStart};
    pub use crate::layers::CollisionLayers;
    pub use crate::markers::{ColliderDisabled, OneWay, Sensor, SpriteCollider, Swept};
    pub use crate::placement::Teleported;
    pub use crate::plugin::{HitmaskPlugin, HitmaskSystems};
    pub use crate::query::{HitData, PointProjection, SpatialQuery, SpatialQueryFilter};
    pub use crate::walker::{Surface, Surfaces, Walker};
}

//! Collision filtering by layers.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

/// Chooses which colliders can collide with each other.
///
/// Two colliders can collide only if each is a member of at least one layer in the other's `filters`. The same rule
/// decides whether a collider blocks a walker.
///
/// A collider without this component is a member of layer `1` and collides with every layer. The component is
/// immutable: to change the layers, insert a new one.
///
/// ```
/// use bevy_hitmask::prelude::*;
///
/// const SHOTS: u32 = 1 << 1;
/// const ENEMIES: u32 = 1 << 2;
/// let shot = CollisionLayers::new(SHOTS, ENEMIES);
/// assert!(shot.interacts_with(CollisionLayers::new(ENEMIES, u32::MAX)) && !shot.interacts_with(shot));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Hash)]
#[component(immutable)]
pub struct CollisionLayers {
    /// The layers that the collider belongs to, with one bit for each layer.
    pub memberships: u32,
    /// The layers that the collider can collide with.
    pub filters: u32,
}

impl CollisionLayers {
    /// Creates the component from two bit masks.
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters }
    }

    /// Returns whether a collider with these layers can collide with one that has the layers `other`.
    pub const fn interacts_with(self, other: Self) -> bool {
        self.memberships & other.filters != 0 && other.memberships & self.filters != 0
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

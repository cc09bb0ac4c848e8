//! Which colliders meet.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

/// Two colliders meet when each is a member of a layer in the other's filters. That holds for a walker and a wall too.
///
/// Without this component, a collider is a member of layer `1` and meets every layer. To change it, insert another.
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
    /// The layers that it is in, one to a bit.
    pub memberships: u32,
    /// The layers that it meets.
    pub filters: u32,
}

impl CollisionLayers {
    /// From two sets of bits.
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters }
    }

    /// Whether colliders with these layers meet.
    pub const fn interacts_with(self, other: Self) -> bool {
        self.memberships & other.filters != 0 && other.memberships & self.filters != 0
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

//! What a walk reports.

/// What a [`Walker`](crate::Walker) touches after a move. `K` names an obstacle: its index in a list, or its key in a
/// world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surfaces<K = usize> {
    /// What it stands on.
    pub ground: Option<Surface<K>>,
    /// What it ran into sideways, or is pressing against, and cannot climb; or ground too steep to stand on. Seen from
    /// above, it is what stopped it on any side.
    pub wall: Option<Surface<K>>,
    /// What it ran into going up, or has just above it.
    pub ceiling: Option<Surface<K>>,
    /// Whether it had no room: a moving solid squeezed it, or it is inside one and could not be freed. While it stays
    /// inside, it touches nothing.
    #[doc(alias = "squish")]
    pub crushed: bool,
    /// How far it was carried, pushed and freed, before its own motion.
    pub pushed: [i32; 2],
}

/// A place that a [`Walker`](crate::Walker) touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface<K = usize> {
    /// The obstacle's key in a world, or its index in the list; 0 if there was only one.
    pub obstacle: K,
    /// Its world pixel that is touched.
    pub point: [i32; 2],
    /// A unit vector out of the surface along which the body can slide.
    pub normal: [f32; 2],
}

/// It touches nothing.
impl<K> Default for Surfaces<K> {
    fn default() -> Self {
        Self { ground: None, wall: None, ceiling: None, crushed: false, pushed: [0; 2] }
    }
}

impl Surfaces {
    pub(crate) fn with_keys<K: Copy>(self, keys: &[K]) -> Surfaces<K> {
        let keyed = |Surface { obstacle, point, normal }: Surface| Surface { obstacle: keys[obstacle], point, normal };
        let Self { ground, wall, ceiling, crushed, pushed } = self;
        Surfaces { ground: ground.map(keyed), wall: wall.map(keyed), ceiling: ceiling.map(keyed), crushed, pushed }
    }
}

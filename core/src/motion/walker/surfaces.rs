//! What a walk reports.

/// The ground, wall and ceiling that a [`Walker`](crate::Walker) touches after a move. `K` identifies an obstacle: it
/// is an index in a list, or a key in a world.
///
/// ```
/// use hitmask::{Mask, Walker};
///
/// let (body, floor) = (Mask::from_fn(8, 16, |_| true)?, Mask::from_fn(100, 4, |_| true)?);
/// let mut walker = Walker::new([40, 80], 2);
/// let surfaces = walker.walk(&body, [0.0, 10.0], floor.at([0, 100]));
/// assert_eq!(walker.position(), [40, 84]);
/// assert_eq!(surfaces.ground.unwrap().normal, [0.0, -1.0]);
/// assert!(surfaces.wall.is_none() && surfaces.ceiling.is_none());
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surfaces<K = usize> {
    /// The ground that it stands on, or `None` if it is in the air or on too steep a slope.
    pub ground: Option<Surface<K>>,
    /// A wall that it ran into or is pressing against and cannot climb, or ground too steep to stand on. For a top-down
    /// walker, it is whatever stopped it, in any direction.
    pub wall: Option<Surface<K>>,
    /// The ceiling that it hit while moving up, or that is directly above it.
    pub ceiling: Option<Surface<K>>,
    /// Whether a moving solid squeezed it, or it is inside a solid and could not be pushed out. While it stays inside,
    /// `ground`, `wall` and `ceiling` are all `None`.
    #[doc(alias = "squish")]
    pub crushed: bool,
    /// How far it was moved before its own motion, by platforms and by being pushed out of solids.
    pub pushed: [i32; 2],
}

/// One contact between a [`Walker`](crate::Walker) and an obstacle. See [`Surfaces`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface<K = usize> {
    /// The obstacle's key in a world, or its index in the list; 0 if there was only one.
    pub obstacle: K,
    /// The obstacle's pixel that is touched, in world coordinates.
    pub point: [i32; 2],
    /// The unit normal of the surface along which the body can slide. It points out of the obstacle.
    pub normal: [f32; 2],
}

impl<K> Surfaces<K> {
    /// Returns `velocity` without the parts that run into these surfaces: sideways into the wall, down into the ground and
    /// up into the ceiling. It is for a side view, with y either way up.
    pub fn stop(&self, velocity: impl Into<[f32; 2]>) -> [f32; 2] {
        let [x, y] = velocity.into();
        let opposes = |surface: &Option<Surface<K>>, axis: usize, speed: f32| {
            surface.as_ref().is_some_and(|surface| surface.normal[axis] * speed < 0.0)
        };
        let is_stopped = [opposes(&self.wall, 0, x), opposes(&self.ground, 1, y) || opposes(&self.ceiling, 1, y)];
        [if is_stopped[0] { 0.0 } else { x }, if is_stopped[1] { 0.0 } else { y }]
    }
}

/// No contacts.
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

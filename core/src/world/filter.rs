//! Which colliders a query sees.

/// Keys that a filter can leave out by name.
const MAX_EXCEPTIONS: usize = 8;

/// Which colliders of a [`World`](crate::World) a query sees. Of each one's layers, it looks only at those that it is in.
///
/// ```
/// use hitmask::{Circle, Collider, Filter, World};
///
/// let mut world = World::new();
/// (0..6).for_each(|key| _ = world.insert(key, Collider::new(Circle::new([0.0, 0.0], 1.0))));
/// let filter = Filter::ALL.except(2).matching(|key| key % 2 == 0);
/// assert!(world.at_point([0.0, 0.0], filter).eq([0, 4]));
/// assert!(world.at_point([0.0, 0.0], filter.matching(|key| key > 0)).eq([4]));
/// ```
#[doc(alias("QueryFilter", "SpatialQueryFilter"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Filter<K, P = fn(K) -> bool> {
    pub(super) layers: u32,
    /// The newest first.
    exceptions: [Option<K>; MAX_EXCEPTIONS],
    predicate: Option<P>,
}

impl<K: Copy> Filter<K> {
    /// Colliders in any layer.
    pub const ALL: Self = Self::layers(u32::MAX);

    /// Colliders in any of these layers.
    pub const fn layers(layers: u32) -> Self {
        Self { layers, exceptions: [None; _], predicate: None }
    }
}

impl<K: Copy, P> Filter<K, P> {
    /// Only those whose keys also pass a test, which is asked of the colliders near each query. The test may query the
    /// same world, but must not [`walk`](crate::World::walk) in it, which would wait for the query to end.
    #[must_use]
    pub fn matching<Q: Fn(K) -> bool + Copy>(self, test: Q) -> Filter<K, impl Fn(K) -> bool + Copy>
    where
        P: Fn(K) -> bool + Copy,
    {
        let Self { layers, exceptions, predicate } = self;
        Filter {
            layers,
            exceptions,
            predicate: Some(move |key| predicate.is_none_or(|earlier| earlier(key)) && test(key)),
        }
    }

    /// Leaves out one collider, such as the one that asks. A filter holds the last 8 keys that it is given; to leave
    /// out more, use [`Filter::matching`].
    #[must_use]
    pub fn except(mut self, key: K) -> Self {
        self.exceptions.copy_within(..MAX_EXCEPTIONS - 1, 1);
        self.exceptions[0] = Some(key);
        self
    }
}

impl<K: Copy + PartialEq, P: Fn(K) -> bool> Filter<K, P> {
    pub(super) fn admits(&self, key: &K) -> bool {
        let mut index = 0;
        while index < MAX_EXCEPTIONS
            && let Some(exception) = &self.exceptions[index]
        {
            if exception == key {
                return false;
            }
            index += 1;
        }
        match &self.predicate {
            Some(predicate) => predicate(*key),
            None => true,
        }
    }
}

impl<K: Copy> Default for Filter<K> {
    fn default() -> Self {
        Self::ALL
    }
}

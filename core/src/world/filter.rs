//! Which colliders a query sees.

/// Keys that a filter can leave out.
const MAX_EXCEPTIONS: usize = 8;

/// Which colliders of a [`World`](crate::World) a query sees. It looks only at the layers that each is in.
#[doc(alias("QueryFilter", "SpatialQueryFilter"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Filter<K> {
    pub(super) layers: u32,
    /// The newest first.
    exceptions: [Option<K>; MAX_EXCEPTIONS],
}

impl<K: Copy> Filter<K> {
    /// Colliders in any layer.
    pub const ALL: Self = Self::layers(u32::MAX);

    /// Colliders in any of these layers.
    pub const fn layers(layers: u32) -> Self {
        Self { layers, exceptions: [None; _] }
    }

    /// Leaves out one collider, such as the one that asks. A filter holds the last 8 keys that it is given; to leave
    /// out more, use a layer.
    #[must_use]
    pub fn except(mut self, key: K) -> Self {
        self.exceptions.copy_within(..MAX_EXCEPTIONS - 1, 1);
        self.exceptions[0] = Some(key);
        self
    }
}

impl<K: Copy + PartialEq> Filter<K> {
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
        true
    }
}

impl<K: Copy> Default for Filter<K> {
    fn default() -> Self {
        Self::ALL
    }
}

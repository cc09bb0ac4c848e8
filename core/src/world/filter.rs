//! Which colliders a query sees.

/// How many keys [`Filter::except`] can exclude.
const MAX_EXCEPTIONS: usize = 32;

/// Selects which colliders of a [`World`](crate::World) a query can find. Only the layers that a collider *is in*
/// matter here, and not the layers that it *meets*.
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
    /// The keys, of which the number says how many are in use.
    exceptions: Option<([K; MAX_EXCEPTIONS], u8)>,
    predicate: Option<P>,
    /// What each of a collider's ancestors must pass.
    ancestor_predicate: Option<P>,
}

impl<K: Copy> Filter<K> {
    /// Accepts colliders in any layer.
    pub const ALL: Self = Self::layers(u32::MAX);

    /// Accepts colliders that are in any of these layers, given as a bit mask.
    pub const fn layers(layers: u32) -> Self {
        Self { layers, exceptions: None, predicate: None, ancestor_predicate: None }
    }
}

impl<K: Copy, P> Filter<K, P> {
    /// Narrows the filter to colliders whose keys pass `test`, which is called for the colliders near each query.
    /// `test` may query the same world, or walk in it.
    #[must_use]
    pub fn matching<Q: Fn(K) -> bool + Copy>(self, test: Q) -> Filter<K, impl Fn(K) -> bool + Copy>
    where
        P: Fn(K) -> bool + Copy,
    {
        self.narrowed(test, None)
    }

    fn narrowed<Q: Fn(K) -> bool + Copy>(
        self,
        test: Q,
        for_ancestors: Option<Q>,
    ) -> Filter<K, impl Fn(K) -> bool + Copy>
    where
        P: Fn(K) -> bool + Copy,
    {
        let both = |earlier: Option<P>, test: Option<Q>| {
            Some(move |key| earlier.is_none_or(|earlier| earlier(key)) && test.is_none_or(|test| test(key)))
        };
        let (predicate, ancestor_predicate) =
            (both(self.predicate, Some(test)), both(self.ancestor_predicate, for_ancestors));
        Filter { layers: self.layers, exceptions: self.exceptions, predicate, ancestor_predicate }
    }

    /// Excludes one collider, such as the one making the query, and its [parts](crate::World::attach).
    ///
    /// # Panics
    /// If it is called more than 32 times on one filter. [`Filter::except_all`] takes any number of keys.
    #[must_use]
    #[track_caller]
    pub fn except(mut self, key: K) -> Self {
        let (keys, count) = self.exceptions.get_or_insert(([key; _], 0));
        assert!(
            usize::from(*count) < MAX_EXCEPTIONS,
            "Filter::except holds at most 32 keys: to exclude more, put them in a slice and call Filter::except_all"
        );
        keys[usize::from(*count)] = key;
        *count += 1;
        self
    }

    /// Excludes any number of colliders and their parts. The list is searched for each collider near a query. For
    /// thousands of keys, [`Filter::matching`] with a set is faster, though it does not leave out their parts.
    ///
    /// ```
    /// use hitmask::{Circle, Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// (0..100).for_each(|key| _ = world.insert(key, Collider::new(Circle::new([0.0, 0.0], 1.0))));
    /// let already_hit: Vec<i32> = (0..99).collect();
    /// assert!(world.at_point([0.0, 0.0], Filter::ALL.except_all(&already_hit)).eq([99]));
    /// ```
    #[must_use]
    pub fn except_all(self, keys: &[K]) -> Filter<K, impl Fn(K) -> bool + Copy>
    where
        K: PartialEq,
        P: Fn(K) -> bool + Copy,
    {
        let is_other = |key| !keys.contains(&key);
        self.narrowed(is_other, Some(is_other))
    }
}

impl<K: Copy + PartialEq, P: Fn(K) -> bool> Filter<K, P> {
    pub(super) fn admits(&self, key: &K) -> bool {
        self.passes(key, &self.predicate)
    }

    pub(super) fn admits_parts_of(&self, key: &K) -> bool {
        self.passes(key, &self.ancestor_predicate)
    }

    fn passes(&self, key: &K, predicate: &Option<P>) -> bool {
        if let Some((keys, count)) = &self.exceptions {
            let mut index = 0;
            while index < *count as usize {
                if keys[index] == *key {
                    return false;
                }
                index += 1;
            }
        }
        match predicate {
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

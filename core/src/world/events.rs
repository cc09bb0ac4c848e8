//! What an update found.

use crate::Strike;

/// What changed in one [`World::update`](crate::World::update). It is the caller's, so that a loop over it can change
/// the world. Keep it between frames: each update overwrites it and reuses its memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Events<K> {
    pub(super) started: Vec<[K; 2]>,
    pub(super) stopped: Vec<[K; 2]>,
    /// Sorted by the first key, the time, and the second key.
    pub(super) strikes: Vec<(K, K, Strike)>,
}

impl<K> Events<K> {
    /// No events, and no memory yet.
    pub const fn new() -> Self {
        Self { started: Vec::new(), stopped: Vec::new(), strikes: Vec::new() }
    }

    /// The pairs that touch now and did not at the update before, sorted. Each `[a, b]` has `a < b`.
    #[doc(alias("CollisionStart", "body_entered", "begin"))]
    pub fn started(&self) -> &[[K; 2]] {
        &self.started
    }

    /// The pairs that touched at the update before and do not now, in the same order. A removed collider's are here.
    #[doc(alias("CollisionEnd", "body_exited", "end"))]
    pub fn stopped(&self) -> &[[K; 2]] {
        &self.stopped
    }
}

impl<K: Copy + Ord> Events<K> {
    /// What a collider ran into along its move, earliest first, if it or the other is
    /// [`swept`](crate::Collider::swept). A bullet stops at the first.
    ///
    /// Each strike's `point` is where they were then, its `normal` is out of the other, and `moved` is how far this
    /// one had come. One that began in an overlap that no update has reported, as a bullet fired into a wall does,
    /// has a strike at `t = 0`, whether or not it has moved.
    #[doc(alias("time_of_impact", "toi"))]
    pub fn strikes(&self, key: K) -> impl Iterator<Item = (K, Strike)> {
        let first = self.strikes.partition_point(|strike| strike.0 < key);
        self.strikes[first..]
            .iter()
            .take_while(move |strike| strike.0 == key)
            .map(|&(_, other, strike)| (other, strike))
    }
}

impl<K> Default for Events<K> {
    fn default() -> Self {
        Self::new()
    }
}

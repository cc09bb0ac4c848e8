//! The collision events that an update reports.

use crate::Strike;

/// The collision events from one [`World::update`](crate::World::update). You own this value, so you can change the
/// world while looping over it. Keep it between frames: each update overwrites it and reuses its memory.
///
/// ```
/// use hitmask::{Circle, Collider, Events, World};
///
/// let (mut world, mut events) = (World::new(), Events::new());
/// world.insert("player", Collider::new(Circle::new([0.0, 0.0], 5.0)));
/// world.insert("coin", Collider::new(Circle::new([0.0, 0.0], 2.0)).with_position([20.0, 0.0]));
///
/// world.set_position("player", [18.0, 0.0]);
/// world.update(&mut events);
/// assert_eq!(events.started(), [["coin", "player"]]);
///
/// world.remove("coin");
/// world.update(&mut events);
/// assert_eq!(events.stopped(), [["coin", "player"]]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Events<K> {
    pub(super) started: Vec<[K; 2]>,
    pub(super) stopped: Vec<[K; 2]>,
    /// Sorted by the first key, the time, and the second key.
    pub(super) strikes: Vec<(K, K, Strike)>,
    pub(super) bumps: Vec<[K; 2]>,
}

impl<K> Events<K> {
    /// Creates an empty set of events, without allocating.
    pub const fn new() -> Self {
        Self { started: Vec::new(), stopped: Vec::new(), strikes: Vec::new(), bumps: Vec::new() }
    }

    /// The pairs that started touching in this update, sorted by key. Each `[a, b]` has `a < b`.
    #[doc(alias("CollisionStart", "body_entered", "begin"))]
    pub fn started(&self) -> &[[K; 2]] {
        &self.started
    }

    /// The pairs that stopped touching in this update, including those of removed colliders. They are sorted like
    /// [`started`](Self::started).
    #[doc(alias("CollisionEnd", "body_exited", "end"))]
    pub fn stopped(&self) -> &[[K; 2]] {
        &self.stopped
    }

    /// Each `[mover, solid]` in which the solid stopped a [walk](crate::World::walk_collider) or a
    /// [bounce](crate::World::bounce) since the update before this one. The ground is included, and so is a moving
    /// solid that pushed a bouncing body. They are sorted, and each is listed once.
    ///
    /// Such a mover does not overlap the solid, so this is how the two learn that they touched.
    pub fn bumps(&self) -> &[[K; 2]] {
        &self.bumps
    }
}

impl<K: Copy + Ord> Events<K> {
    /// The colliders that `key` hit along its move, in order of time of impact. A hit is listed only if at least one of
    /// the two is [`swept`](crate::Collider::swept). To stop a bullet at its first hit, take the first item.
    ///
    /// In each [`Strike`], `point` is where the two met, `normal` points out of the other collider, and `moved` is how
    /// far this one had travelled. If a collider starts in an overlap that no update has reported yet, such as a bullet
    /// spawned inside a wall, it gets a strike at `t = 0` even if it has not moved.
    #[doc(alias("time_of_impact", "toi"))]
    pub fn strikes(&self, key: K) -> impl Iterator<Item = (K, Strike)> {
        let first = self.strikes.partition_point(|strike| strike.0 < key);
        self.strikes[first..]
            .iter()
            .take_while(move |strike| strike.0 == key)
            .map(|&(_, other, strike)| (other, strike))
    }

    /// Overwrites `pairs` with those that [`started`](Self::started), in order of their time of impact. Those that have
    /// no strike come last, and ties are sorted by key.
    pub fn started_by_impact(&self, pairs: &mut Vec<[K; 2]>) {
        let time = |&[a, b]: &[K; 2]| {
            // The two list the same strikes, and a wall may have thousands.
            let mut both = self.strikes(a).zip(self.strikes(b));
            let first =
                both.find_map(|(own, theirs)| [(own, b), (theirs, a)].into_iter().find(|(it, other)| it.0 == *other));
            first.map_or(f32::INFINITY, |((_, strike), _)| strike.t)
        };
        pairs.clone_from(&self.started);
        if !self.strikes.is_empty() {
            pairs.sort_unstable_by(|a, b| time(a).total_cmp(&time(b)).then(a.cmp(b)));
        }
    }

    /// Every strike of the update, as a collider, what it ran into, and the [`Strike`]. They are sorted by the first
    /// key and then by time. Each meeting is listed twice, once for each of the two colliders.
    pub fn all_strikes(&self) -> impl Iterator<Item = (K, K, Strike)> {
        self.strikes.iter().copied()
    }
}

impl<K> Default for Events<K> {
    fn default() -> Self {
        Self::new()
    }
}

//! Runs the character controller among a world's colliders.

use std::hash::Hash;

use glam::DVec2;

use super::gather::{Gathering, steps_of};
use super::search::Selection;
use super::slot_world::SlotWorld;
use super::{Filter, World};
use crate::geom::{Bounds, Point, pixel_corner, precise, rounded, widen};
use crate::motion::obstacles::{Gather, Obstacle};
use crate::motion::walker::{Platform, Surroundings};
use crate::pool::Scratch;
use crate::shape::landing;
use crate::{Mask, Surfaces, Walker};

/// How far sideways a rider may be from its place on a turning platform, and still make that up.
const MAX_DRIFT: f64 = 2.0;

impl<K: Copy + Ord + Hash> World<K> {
    /// Like [`Walker::walk`], but among the colliders that `filter` accepts, whatever their shapes. Sensors are not solid.
    /// This is for a walker that is not a collider; for one that is, use [`World::walk_collider`].
    ///
    /// In each frame, move the platforms, walk each character once, and then call [`update`](World::update).
    ///
    /// A moving collider carries a walker that stands on it and pushes one that is in its way, but never through
    /// another solid. A walker on two supports follows the one that rises most, with ties going to the smallest key.
    /// Pushing a walker out of one solid never takes it into another. A walker with no room is
    /// [`crushed`](Surfaces::crushed) until its own motion or the solid's frees it.
    ///
    /// ```
    /// use hitmask::{Collider, Filter, Mask, Rect, Walker, World};
    ///
    /// let (body, mut walker, mut world) = (Mask::from_fn(8, 16, |_| true)?, Walker::new([10, 84], 2), World::new());
    /// world.insert("lift", Collider::new(Rect::new([0, 0], [40, 4])).with_position([0.0, 100.0]));
    /// world.set_position("lift", [5.0, 70.0]);
    /// let surfaces = world.walk(&mut walker, &body, [0.0, 1.0], Filter::ALL);
    /// assert_eq!((walker.position(), surfaces.ground.unwrap().obstacle), ([15, 54], "lift"));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn walk(
        &self,
        walker: &mut Walker,
        body: &Mask,
        motion: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Surfaces<K> {
        let motion = motion.into();
        self.selecting(&filter, |selection| self.inner.walk(walker, body, motion, selection, None))
            .with_keys(&self.keys)
    }
}

impl SlotWorld {
    /// For a character, `pass` is given, and is told each corner of the walker's path.
    pub(super) fn walk(
        &self,
        walker: &mut Walker,
        body: &Mask,
        motion: [f32; 2],
        selection: Selection,
        pass: Option<&dyn Fn(Point)>,
    ) -> Surfaces {
        let [min, max] = body.at(walker.position()).pixel_bounds().centers();
        let sole = if walker.is_y_up() { min.y - 0.5 } else { max.y + 0.5 };
        let foot = min.midpoint(max).with_y(if walker.is_top_down() { min.y.midpoint(max.y) } else { sole });
        let place = foot + walker.stance.map_or(DVec2::ZERO, |stance| precise(stance.drift));
        let surfaces = walker.walk_among(body, motion, &Around { inner: self, selection, foot, place, pass });
        if let Some((ground, stance)) = surfaces.ground.zip(walker.stance.as_mut())
            && self.slots.turns(ground.obstacle as u32)
        {
            let drift = self.slots.carried(ground.obstacle as u32, place) - foot - pixel_corner(widen(surfaces.pushed));
            // A rider that has been held back, or has only just landed, takes a new place.
            if drift.x.abs() <= MAX_DRIFT && drift.y.abs() <= MAX_DRIFT + max.x - min.x {
                stance.drift = rounded(drift);
            }
        }
        surfaces
    }
}

struct Around<'a> {
    inner: &'a SlotWorld,
    selection: Selection<'a>,
    /// The middle of the body's sole, and the exact place that it rides on if its ground turns.
    foot: DVec2,
    place: DVec2,
    pass: Option<&'a dyn Fn(Point)>,
}

impl Around<'_> {
    /// The whole pixels by which a collider moves, where the body is.
    fn steps_of(&self, slot: u32) -> Point {
        let slots = &self.inner.slots;
        if !slots.turns(slot) {
            return steps_of(slots, slot);
        }
        landing(slots.carried(slot, self.place).with_y(slots.carried(slot, self.foot).y) - self.foot)
    }
}

impl Surroundings for Around<'_> {
    fn pass(&self, position: Point) {
        self.pass.into_iter().for_each(|pass| pass(position));
    }

    fn moves_a_character(&self) -> bool {
        self.pass.is_some()
    }

    fn near(&self, area: Bounds, work: &mut dyn FnMut(Gather, &[Platform])) {
        // Moves on pixels are rounded.
        let (inner, mut found) = (self.inner, self.inner.passing(area.grown([4, 4]).centers(), self.selection));
        found.slots.retain(|&slot| !inner.slots.body(slot).is_sensor);
        let (gathering, mut platforms) = (Gathering::for_walker(&inner.slots, &found.slots, area), Scratch::default());
        // The index may return extra colliders. Filter them out, so that the walker does not depend on the tree's
        // state.
        for (obstacle, start) in gathering.obstacles() {
            let Some(start) = start else { continue };
            let motion = self.steps_of(obstacle.index as u32);
            let passed = obstacle.raster.bounds().swept(Bounds::spanning([0, 0], [-motion[0], -motion[1]]));
            if area.may_meet(passed.grown([1, 1]))
                || inner.slots.turns(obstacle.index as u32) && area.may_meet(start.bounds())
            {
                platforms.push(Platform {
                    start: Obstacle { raster: start, ..obstacle },
                    end: obstacle.raster,
                    motion,
                });
            }
        }
        let meets =
            |obstacle: &Obstacle, wanted: Bounds| [area, wanted].iter().all(|it| it.may_meet(obstacle.raster.bounds()));
        let obstacles = || gathering.obstacles().map(|(obstacle, _)| obstacle);
        work(
            &|wanted, gathered| obstacles().filter(|it| meets(it, wanted)).for_each(|it| gathered.push(it)),
            &platforms,
        );
    }
}

//! Walking among a world's colliders.

use std::hash::Hash;

use smallvec::SmallVec;

use super::index::extent;
use super::scene::Scene;
use super::search::{Found, Selection};
use super::{Filter, World};
use crate::geom::Bounds;
use crate::motion::obstacles::{Gather, Obstacle};
use crate::motion::walker::{Platform, Surroundings};
use crate::shape::{Form, Sealed};
use crate::{Mask, Surfaces, Walker};

/// This many colliders near a walker need no allocation.
const FEW: usize = 64;

impl<K: Copy + Ord + Hash> World<K> {
    /// [`Walker::walk`] among the colliders that `filter` sees, of any kind. Leave out the walker's own.
    ///
    /// A frame is: move the platforms, walk each character once, and [`update`](World::update). A walker that is also a
    /// collider sets its position straight after its walk, and walks before those that ride on it.
    ///
    /// A collider's move carries a walker that stands on it, and pushes one in its way, never through another solid. On
    /// two supports a walker follows that which rises most, and then the least key. Freeing never enters a solid that the
    /// body was not already in. A walker with no room is [`crushed`](Surfaces::crushed), and stays so until its own
    /// motion or the solid's frees it.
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
        let walk =
            |selection: Selection| walker.walk_among(body, motion.into(), &Around { scene: &self.scene, selection });
        self.selecting(&filter, walk).with_keys(&self.keys)
    }

    /// Whether a walker's `body` would be free at `position`, as when it wants to stand up. One-way colliders leave room.
    pub fn has_room(&self, body: &Mask, position: impl Into<[i32; 2]>, filter: Filter<K, impl Fn(K) -> bool>) -> bool {
        self.selecting(&filter, |selection| self.scene.has_room(&body.at(position).form(), selection))
    }
}

impl Scene {
    fn has_room(&self, body: &Form, selection: Selection) -> bool {
        self.overlapping(body, selection).all(|slot| self.slots.body(slot).is_one_way)
    }
}

struct Around<'a> {
    scene: &'a Scene,
    selection: Selection<'a>,
}

impl Surroundings for Around<'_> {
    fn near(&self, area: Bounds, work: &mut dyn FnMut(Gather, &[Platform])) {
        let (Self { scene, selection }, [mut found, mut moved]) = (self, [Found::new(), Found::new()]);
        {
            // Moves on pixels are rounded.
            let (index, extent) = (scene.index_of_moves(), extent(area.grown([2, 2]).centers()));
            index.places.find(extent, selection.layers(), &mut found.slots);
            index.long_moves.find(extent, selection.layers(), &mut moved.slots);
        }
        found.slots.extend(&moved.slots);
        found.slots.retain(|&slot| (selection.admits)(slot));
        found = found.sorted(selection.order);
        found.slots.dedup();

        let (mut forms, mut platforms) = (SmallVec::<[Form; FEW]>::new(), SmallVec::<[Platform; FEW]>::new());
        found.slots.iter().for_each(|&slot| forms.push(scene.slots.form(slot)));
        let obstacles = || {
            found.slots.iter().zip(&forms).enumerate().map(|(rank, (&slot, form))| Obstacle {
                index: slot as usize,
                rank,
                raster: form.into(),
                is_one_way: scene.slots.body(slot).is_one_way,
            })
        };
        // The index may find more, but what a walker does must not depend on that.
        for obstacle in obstacles().filter(|obstacle| scene.slots.has_changed(obstacle.index as u32)) {
            let motion = scene.slots.whole_motion(obstacle.index as u32);
            let passed = obstacle.raster.bounds().swept(Bounds::spanning([0, 0], motion.map(|along| -along)));
            platforms.extend((motion != [0, 0] && area.may_meet(passed)).then_some(Platform { obstacle, motion }));
        }
        let meets =
            |obstacle: &Obstacle, wanted: Bounds| [area, wanted].iter().all(|it| it.may_meet(obstacle.raster.bounds()));
        work(
            &|wanted, gathered| obstacles().filter(|it| meets(it, wanted)).for_each(|it| gathered.push(it)),
            &platforms,
        );
    }

    fn keeps_sides(&self) -> bool {
        true
    }
}

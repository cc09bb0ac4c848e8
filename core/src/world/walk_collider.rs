//! Walks a collider that is a character. Its body is drawn afresh from its shape for each step.

use std::cell::RefCell;
use std::hash::Hash;

use super::character::{Character, with_body};
use super::search::Selection;
use super::slot_world::SlotWorld;
use super::trails::Trail;
use super::{Filter, World};
use crate::geom::{Bounds, Point, difference, pixel_corner, precise, rounded, saturate, sum, widen};
use crate::pool::Pooled;
use crate::shape::landing;
use crate::{Placed, Surfaces};

impl<K: Copy + Ord + Hash> World<K> {
    /// Moves a [character](crate::Collider::with_walker) by `motion`, and returns the surfaces that it then touches.
    /// Returns `None` if the key is unknown or is not a character's.
    ///
    /// Its body is its own shape, of any kind. A collider is solid to it if their layers meet, unless that is a sensor or
    /// is in its own family. It moves by whole pixels, so its position is whole afterwards, and fractions carry over to the
    /// next call. A NaN or infinite motion counts as zero.
    ///
    /// In each frame, move the platforms, walk each character once, and then call [`update`](World::update). Walk a
    /// character before any that ride on it. Platforms carry and push it as [`World::walk`] describes.
    ///
    /// ```
    /// use hitmask::{Collider, Rect, Walker, World};
    ///
    /// let mut world = World::new();
    /// world.insert("floor", Collider::new(Rect::new([0, 100], [200, 8])));
    /// // This shape stands on its position.
    /// let hero = Collider::new(Rect::new([-6, -24], [12, 24])).with_walker(Walker::new([0, 0], 2));
    /// world.insert("hero", hero.with_position([50.0, 95.0]));
    ///
    /// let surfaces = world.walk_collider("hero", [3.0, 9.0]).unwrap();
    /// assert_eq!((world.position("hero"), surfaces.ground.unwrap().obstacle), (Some([53.0, 100.0]), "floor"));
    /// ```
    #[doc(alias("move_and_slide"))]
    pub fn walk_collider(&mut self, key: K, motion: impl Into<[f32; 2]>) -> Option<Surfaces<K>> {
        self.walk_collider_filtered(key, motion, Filter::ALL)
    }

    /// Like [`World::walk_collider`], but only the colliders that `filter` accepts can be solid.
    pub fn walk_collider_filtered(
        &mut self,
        key: K,
        motion: impl Into<[f32; 2]>,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<Surfaces<K>> {
        let (slot, motion) = (self.slot_to_change(key)?, motion.into());
        let step = self.selecting(&filter, |selection| self.inner.plan_step(slot, motion, selection))?;
        self.inner.take_step(slot, &step);
        step.trail.bumped.iter().for_each(|&solid| self.add_bump(key, solid));
        Some(step.surfaces.with_keys(&self.keys))
    }

    /// Makes a character's next walk drop through the one-way platforms that it stands on. Returns `false` if the key is
    /// unknown or is not a character's.
    pub fn drop_through(&mut self, key: K) -> bool {
        let character = self.slot(key).and_then(|slot| self.inner.slots.characters.get_mut(&slot));
        character.map(|character| character.walker.drop_through()).is_some()
    }
}

struct Step {
    character: Character,
    position: [f32; 2],
    surfaces: Surfaces,
    trail: Pooled<Trail>,
}

impl SlotWorld {
    fn plan_step(&self, slot: u32, motion: [f32; 2], selection: Selection) -> Option<Step> {
        let (character, position) = (self.slots.character(slot)?, self.slots.body(slot).position);
        let mut step = Step { character, position, surfaces: Surfaces::default(), trail: Pooled::take() };
        step.trail.clear();
        let origin = landing(precise(position));
        let form =
            self.slots.placements[slot as usize].form(&self.slots.body(slot).shape, rounded(pixel_corner(origin)));
        if Bounds::I32.contains(origin) {
            with_body(&form, origin, &mut |body| self.walk_body(slot, body, motion, selection, &mut step));
        }
        Some(step)
    }

    fn walk_body(&self, slot: u32, body: Placed, motion: [f32; 2], selection: Selection, step: &mut Step) {
        let (Character { walker, origin: last }, origin) = (&mut step.character, landing(precise(step.position)));
        let (offset, last_offset) =
            (difference(body.position, origin), difference(widen(walker.position()), widen(*last)));
        let owed = (glam::DVec2::from(walker.owed) + precise(step.position) - pixel_corner(origin)) % 1.0;
        match &mut walker.stance {
            _ if origin != widen(*last) => walker.set_position(body.position()),
            // The sole was measured from the corner of the last body, which need not be this one's.
            Some(stance) => {
                let down = if walker.is_y_up { -1 } else { 1 };
                stance.sole = saturate([i64::from(stance.sole) + down * (last_offset[1] - offset[1]); 2])[0];
            }
            None => {}
        }
        (*walker, walker.owed) = (walker.placed_at(body.position()), owed.into());

        let (trail, is_traced) = (RefCell::new(&mut *step.trail), self.state.swept > 0);
        let position_of = |corner: Point| rounded(pixel_corner(difference(corner, offset)));
        let pass = |corner: Point| {
            if is_traced {
                trail.borrow_mut().pass(position_of(corner))
            }
        };
        let is_rising = if walker.is_y_up { motion[1] > 0.0 } else { motion[1] < 0.0 };
        pass(body.position);
        step.surfaces = self.among_solids(Some(slot), selection, is_traced.then_some(&trail), &mut |solids| {
            self.walk(walker, body.mask, motion, solids, Some(&pass))
        });
        let (corner, Surfaces { ground, wall, ceiling, .. }) = (widen(walker.position()), step.surfaces);
        pass(corner);
        (step.position, *last) = (position_of(corner), saturate(sum(origin, difference(corner, body.position))));
        step.trail
            .bumped
            .extend([ground, wall, ceiling.filter(|_| is_rising)].iter().flatten().map(|it| it.obstacle as u32));
    }

    fn take_step(&mut self, slot: u32, step: &Step) {
        self.slots.set_character(slot, Some(step.character));
        self.arrive(slot, step.position, Some(&*step.trail).filter(|trail| !trail.points.is_empty()));
    }
}

//! What is solid to a body, whether it has room, and where the nearest room is.

use std::cell::RefCell;
use std::hash::Hash;

use glam::{DVec2, Vec2};

use super::character::with_body;
use super::found::Found;
use super::gather::Gathering;
use super::search::Selection;
use super::slot_world::SlotWorld;
use super::trails::Trail;
use super::{Collider, Filter, OwnedShape, World};
use crate::geom::{Point, pixel_corner, precise, rounded};
use crate::motion::contact;
use crate::motion::push::{escape_within, reaches};
use crate::shape::meet::is_sunk;
use crate::shape::{Form, Raster, Sealed};
use crate::{Mask, Pose, Shape};

/// How many contacts in turn may be needed to free a shape.
const MAX_CONTACTS: usize = 6;

impl<K: Copy + Ord + Hash> World<K> {
    /// Whether a walker's `body` would fit at `position`. One-way colliders and sensors are ignored.
    pub fn has_room(&self, body: &Mask, position: impl Into<[i32; 2]>, filter: Filter<K, impl Fn(K) -> bool>) -> bool {
        self.selecting(&filter, |selection| self.inner.has_room(None, &body.at(position).form(), selection))
    }

    /// Whether a collider would be clear of its solids if it had this shape, for example before a character stands up from
    /// a crouch. One-way colliders are ignored. Returns `false` for an unknown key.
    pub fn has_room_for(&self, key: K, shape: impl Into<OwnedShape>) -> bool {
        let Some(slot) = self.slot(key) else { return false };
        let mut collider = self.inner.slots.collider(slot);
        collider.body.reshape(shape.into().0, &mut collider.placement);
        self.selecting(&Filter::ALL, |selection| self.inner.has_room_for(slot, &collider, selection))
    }

    /// Like [`World::has_room_for`], for another pose in world coordinates. Ask before you turn or flip a character.
    pub fn has_room_at(&self, key: K, pose: Pose) -> bool {
        let Some(slot) = self.slot(key) else { return false };
        let collider = self.inner.slots.collider(slot).with_pose(pose);
        self.selecting(&Filter::ALL, |selection| self.inner.has_room_for(slot, &collider, selection))
    }

    /// For the Bevy plugin: whether a character would fit if it had the shape and the place of `body`. If `key` is unknown,
    /// every collider that `filter` accepts and that is not a sensor counts as solid.
    #[doc(hidden)]
    pub fn has_room_as(&self, key: K, body: impl Shape, filter: Filter<K, impl Fn(K) -> bool>) -> bool {
        self.selecting(&filter, |selection| self.inner.has_room_on_pixels(self.slot(key), &body.form(), selection))
    }

    /// The shortest move, to about a pixel, that puts `shape` clear of every solid that `filter` accepts. It is zero if the
    /// shape is clear already, and `None` if there is no room within `max_distance`. Sensors and one-way colliders are not
    /// solid. Use it to find a place to spawn. The search can take time for every position within `max_distance`.
    ///
    /// ```
    /// use hitmask::{Collider, Filter, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.insert("rock", Collider::new(Rect::new([0, 0], [100, 100])));
    /// assert_eq!(world.nearest_room(Rect::new([40, 5], [8, 8]), 50.0, Filter::ALL), Some([0.0, -13.0]));
    /// ```
    #[doc(alias("spawn", "free_place", "push_out", "move_outside"))]
    pub fn nearest_room(
        &self,
        shape: impl Shape,
        max_distance: f32,
        filter: Filter<K, impl Fn(K) -> bool>,
    ) -> Option<[f32; 2]> {
        self.selecting(&filter, |selection| self.inner.room_for_loose(&shape.form(), max_distance, selection))
    }
}

impl SlotWorld {
    /// Calls `work` with the colliders that are solid to `mover`, or to a loose shape. One-way colliders are included.
    /// The solids that are not one-way are added to `trail` as they are found.
    pub(super) fn among_solids<R>(
        &self,
        mover: Option<u32>,
        selection: Selection,
        trail: Option<&RefCell<&mut Trail>>,
        work: &mut dyn FnMut(Selection) -> R,
    ) -> R {
        let slots = &self.slots;
        let admits = |slot: u32| {
            let meets = |mover: u32| {
                slot != mover && slots.layers(mover).meet(slots.layers(slot)) && !slots.are_related(mover, slot)
            };
            let is_solid = !slots.body(slot).is_sensor && mover.is_none_or(meets) && (selection.admits)(slot);
            trail
                .into_iter()
                .filter(|_| is_solid && !slots.body(slot).is_one_way)
                .for_each(|it| it.borrow_mut().solids.push(slot));
            is_solid
        };
        let layers = selection.layers & mover.map_or(u32::MAX, |mover| slots.layers(mover).meets);
        work(Selection { layers, admits: &admits, ..selection })
    }

    fn has_room(&self, mover: Option<u32>, body: &Form, selection: Selection) -> bool {
        self.among_solids(mover, selection, None, &mut |solids| {
            self.overlapping(body, solids).all(|slot| self.slots.body(slot).is_one_way)
        })
    }

    fn has_room_for(&self, slot: u32, collider: &Collider, selection: Selection) -> bool {
        let form = collider.shape().0;
        if collider.character.is_none() {
            return self
                .among_solids(Some(slot), selection, None, &mut |solids| self.sunk_in(&form, solids, &[]).is_none());
        }
        self.has_room_on_pixels(Some(slot), &form, selection)
    }

    fn has_room_on_pixels(&self, mover: Option<u32>, shape: &Form, selection: Selection) -> bool {
        let mut has_room = false;
        with_body(shape, [0, 0], &mut |body| has_room = self.has_room(mover, &body.form(), selection));
        has_room
    }

    /// The first solid that `shape` is in by more than a touch. One-way colliders count only if they are in `ledges`.
    pub(super) fn sunk_in(&self, shape: &Form, solids: Selection, ledges: &[u32]) -> Option<u32> {
        let mut overlapped = self.overlapping(shape, solids);
        overlapped.find(|slot| {
            (!self.slots.body(*slot).is_one_way || ledges.contains(slot)) && is_sunk(shape, &self.slots.form(*slot))
        })
    }

    fn room_for_loose(&self, shape: &Form, max_distance: f32, selection: Selection) -> Option<[f32; 2]> {
        let search = &mut |solids: Selection| {
            let by = self.nearest_room(&|by| shape.moved(by), [0.0; 2], max_distance, solids)?;
            // Two figures that touch still overlap, so it goes a little farther if there is room.
            let is_clear = |by| self.overlapping(&shape.moved(by), solids).all(|it| self.slots.body(it).is_one_way);
            let extra = shape.moved(by).figure().map_or(0.0, |figure| 4.0 * figure.rounding());
            let farther = |turn: DVec2| rounded(precise(by) + turn.rotate(precise(by).normalize_or_zero()) * extra);
            // The game adds the move to a position, which rounds it unless it is whole.
            if is_clear(by) && (by == by.map(f32::round) || is_clear(farther(-DVec2::X))) {
                return Some(by);
            }
            let ways = [DVec2::X, DVec2::ONE, DVec2::new(1.0, -1.0)].map(farther);
            ways.into_iter().find(|&by| is_clear(by)).or(Some(by))
        };
        (max_distance >= 0.0).then(|| self.among_solids(None, selection, None, search))?
    }

    /// The nearest position to `start` at which the shape that `at` gives is clear.
    pub(super) fn nearest_room<'a>(
        &self,
        at: &dyn Fn([f32; 2]) -> Form<'a>,
        start: [f32; 2],
        max_distance: f32,
        solids: Selection,
    ) -> Option<[f32; 2]> {
        let shape = at(start);
        if self.sunk_in(&shape, solids, &[]).is_none() {
            return Some(start);
        }
        let mut found = None;
        with_body(&shape, [0, 0], &mut |body| {
            let finish = |by: Point| {
                let end = self.pushed_by_contacts(at, rounded(precise(start) + pixel_corner(by)), solids, &[])?;
                (precise(end).distance(precise(start)) <= f64::from(max_distance)).then_some(end)
            };
            let Some(by) = self.escape(body.into(), max_distance, solids) else { return };
            // Geometry can overlap where pixels do not, so the nearest gap may be too tight. A margin finds the next.
            found = finish(by).or_else(|| {
                let grown = body.mask.grown(2).ok()?;
                finish(self.escape(Raster::from(grown.at([-2, -2])).moved(body.position), max_distance, solids)?)
            });
        });
        found
    }

    /// The shortest whole move that takes these pixels out of the solids'.
    fn escape(&self, body: Raster, max_distance: f32, solids: Selection) -> Option<Point> {
        reaches(max_distance as u32).find_map(|reach| {
            let mut found: Found = self.in_box(body.bounds().grown([reach + 1; 2]).centers(), solids);
            found.slots.retain(|&slot| !self.slots.body(slot).is_one_way);
            Gathering::at_rest(&self.slots, &found.slots)
                .with_targets(false, DVec2::ZERO, |it| escape_within(reach, body, it.starts, 1))
        })
    }

    /// The position after a few contacts have each moved the shape, if that frees it.
    pub(super) fn pushed_by_contacts<'a>(
        &self,
        at: &dyn Fn([f32; 2]) -> Form<'a>,
        mut position: [f32; 2],
        solids: Selection,
        ledges: &[u32],
    ) -> Option<[f32; 2]> {
        for _ in 0..MAX_CONTACTS {
            let shape = at(position);
            let Some(slot) = self.sunk_in(&shape, solids, ledges) else { return Some(position) };
            let contact = contact::between(&self.slots.form(slot), &shape)?;
            position = (Vec2::from(position) + Vec2::from(contact.normal) * contact.depth).into();
        }
        None
    }
}

//! The R-trees over a world's colliders. They are updated lazily, just before a search, so a frame in which everything
//! moves and nothing is queried never pays for them.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use glam::{DVec2, Vec2};

use super::curve::Curve;
use super::slots::Slots;
use crate::geom::{Bounds, Extent, pixel_corner};
use crate::rtree::{Entry, Layers, RTree};
use crate::shape::Form;
use crate::simd::prefetch;

/// A move of more than this many times a collider's size is long.
const LONG_MOVE: f64 = 4.0;

/// A shape whose box exceeds both of these is [sprawling](is_sprawling).
pub(super) const SPRAWLING_SIDE: i64 = 64;
const SPRAWLING_AREA: i64 = 256 * 256;

/// How many slots ahead to prefetch while updating the tree.
const LOOKAHEAD: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Index {
    /// Every collider that can be hit, in a box that also covers its move if that is short.
    pub places: RTree,
    /// The boxes of long moves, which would make `places` slow to query. Only walkers and bouncing bodies need them.
    pub long_moves: RTree,
    /// By slot, whether its move was long when it was last placed.
    is_long: Vec<bool>,
    /// The slots that have changed since `places` was updated. A slot may be listed more than once.
    stale: Vec<u32>,
    is_all_stale: bool,
    /// The same for `long_moves`, or `None` if that tree must be rebuilt.
    stale_moves: Option<Vec<u32>>,
    spare_moves: Vec<u32>,
    entries: Vec<Entry>,
}

impl Index {
    #[inline(always)]
    pub fn mark_stale(&mut self, slot: u32, slots: usize) {
        if !self.is_all_stale {
            self.stale.push(slot);
            self.is_all_stale = self.stale.len() > slots;
        }
        if let Some(moves) = &mut self.stale_moves {
            moves.push(slot);
            if moves.len() > slots {
                self.forget_moves();
            }
        }
    }

    pub fn forget_moves(&mut self) {
        self.spare_moves = self.stale_moves.take().unwrap_or(std::mem::take(&mut self.spare_moves));
        self.spare_moves.clear();
    }

    #[inline]
    pub fn has_places(&self) -> bool {
        self.stale.is_empty()
    }

    pub fn has_moves(&self) -> bool {
        self.stale_moves.as_ref().is_some_and(Vec::is_empty)
    }

    pub fn refresh_places(&mut self, slots: &Slots) {
        if self.is_all_stale {
            self.stale.clear();
            self.stale.extend(0..slots.len() as u32);
        }
        self.is_long.resize(slots.len(), false);
        // A rebuild costs about as much as inserting a quarter of the slots, and restores the quality that insertions
        // lose.
        let most = (self.places.insertions() + slots.len() / 4).min(2 * slots.len()) + 64;
        for (number, &slot) in self.stale.iter().enumerate() {
            if let Some(&later) = self.stale.get(number + LOOKAHEAD) {
                self.places.prefetch_slot(later);
                prefetch(&slots.slots, later as usize);
            }
            self.places.set(slot, place(slots, slot, &mut self.is_long));
            if self.places.insertions() > most {
                self.entries.clear();
                self.entries.extend((0..slots.len() as u32).filter_map(|slot| place(slots, slot, &mut self.is_long)));
                self.places.build(&mut self.entries);
                break;
            }
        }
        self.stale.clear();
        self.is_all_stale = false;
    }

    /// The places must be up to date.
    pub fn refresh_moves(&mut self, slots: &Slots) {
        let long_move = |slot: u32| if self.is_long[slot as usize] { whole_move(slots, slot) } else { None };
        if let Some(stale) = &mut self.stale_moves {
            return stale.drain(..).for_each(|slot| self.long_moves.set(slot, long_move(slot)));
        }
        self.entries.clear();
        self.entries.extend(slots.changed.iter().filter_map(|&slot| long_move(slot)));
        self.long_moves.build(&mut self.entries);
        self.stale_moves = Some(std::mem::take(&mut self.spare_moves));
    }
}

/// Whether a shape is so large that most of its box may be empty, as that of a slanted laser is.
#[inline]
pub(super) fn is_sprawling(form: &Form) -> bool {
    let bounds = form.bounds();
    let is_large = bounds.width().min(bounds.height()) > SPRAWLING_SIDE && bounds.area() > SPRAWLING_AREA;
    is_large && Bounds::I32.holds(bounds) && form.tile_map().is_none()
}

/// Visits the slots whose boxes are near the shape itself, rather than merely in its box.
pub(super) fn find_near(tree: &RTree, shape: &Form, layers: Layers, visit: &mut dyn FnMut(u32)) {
    let rank = |corners| if shape.may_touch(Bounds::touched_by(corners)) { 0.0 } else { f64::INFINITY };
    tree.search(layers, 0.0, &rank, &mut |slot| {
        visit(slot);
        0.0
    });
}

/// A bounding box of a shape, counting pixels as whole squares, or `None` if the shape is empty.
#[inline(always)]
pub(super) fn outer_box(form: &Form) -> Option<[DVec2; 2]> {
    if form.figure().is_some() {
        return Some(form.real_box());
    }
    pixel_box(form.bounds())
}

#[inline(always)]
fn pixel_box(bounds: Bounds) -> Option<[DVec2; 2]> {
    (!bounds.is_empty()).then(|| [pixel_corner(bounds.corner()), pixel_corner([bounds.right, bounds.bottom])])
}

/// Converts a box to `f32`, rounding outward.
#[inline(always)]
pub(super) fn extent([min, max]: [DVec2; 2]) -> Extent {
    let spare = min.abs().max(max.abs()) * f64::from(f32::EPSILON) + f64::from(f32::MIN_POSITIVE);
    let corner = |corner: DVec2| corner.as_vec2().clamp(Vec2::MIN, Vec2::MAX);
    Extent { min: corner(min - spare), max: corner(max + spare) }
}

/// The bounding box of an upright mask that can be hit. Such a mask is near enough to the origin to be exact in `f32`.
#[inline(always)]
fn upright_extent(slots: &Slots, slot: u32) -> Option<Extent> {
    let bounds = slots.body(slot).upright()?.pixel_bounds();
    let corner = |x: i64, y: i64| Vec2::new(x as f32, y as f32);
    let extent = Extent { min: corner(bounds.left, bounds.top), max: corner(bounds.right, bounds.bottom) };
    (!bounds.is_empty() && slots.layers(slot).is_in != 0).then_some(extent)
}

/// The box and layers to search with, to find the colliders that a slot may overlap now.
#[inline(always)]
pub(super) fn meeting_entry(slots: &Slots, id: u32) -> Option<Entry> {
    let layers = slots.layers(id);
    if let Some(extent) = upright_extent(slots, id) {
        return Some(Entry { extent, layers, id });
    }
    let corners @ [min, max] = slots.form(id).real_box();
    (min.x <= max.x && layers.is_in != 0).then(|| Entry { extent: extent(corners), layers, id })
}

/// A slot's box at the end of its move, and its box over the whole move.
#[inline(always)]
fn boxes(slots: &Slots, slot: u32) -> Option<[[DVec2; 2]; 2]> {
    let end = if slots.body(slot).has_pixels() { pixel_box(slots.bounds(slot)) } else { outer_box(&slots.form(slot)) };
    let end @ [min, max] = end.filter(|_| slots.layers(slot).is_in != 0)?;
    let motion = slots.motion(slot);
    Some([end, [min.min(min - motion), max.max(max - motion)]])
}

/// A slot's entry in `places`. Records in `is_long` whether the entry leaves out a long move.
#[inline(always)]
fn place(slots: &Slots, slot: u32, is_long: &mut [bool]) -> Option<Entry> {
    let is_long = &mut is_long[slot as usize];
    *is_long = false;
    if slots.is_curved(slot) {
        let bounds = Curve::of(slots, slot).filter(|_| slots.layers(slot).is_in != 0)?.whole_bounds();
        return Some(Entry { extent: extent(bounds), layers: slots.layers(slot), id: slot });
    }
    if let Some(end) = upright_extent(slots, slot) {
        let motion = slots.motion(slot).as_vec2();
        // `f32` is precise enough here: moves on pixels are rounded anyway, and searches allow a margin for that.
        let whole = Extent { min: end.min.min(end.min - motion), max: end.max.max(end.max - motion) };
        if motion.abs().max_element() <= (end.max - end.min).max_element() {
            return Some(Entry { extent: whole, layers: slots.layers(slot), id: slot });
        }
    }
    let [end @ [min, max], whole] = boxes(slots, slot)?;
    *is_long = slots.motion(slot).abs().max_element() > LONG_MOVE * (max - min).max_element();
    Some(Entry { extent: extent(if *is_long { end } else { whole }), layers: slots.layers(slot), id: slot })
}

fn whole_move(slots: &Slots, slot: u32) -> Option<Entry> {
    let [_, whole] = boxes(slots, slot)?;
    Some(Entry { extent: extent(whole), layers: slots.layers(slot), id: slot })
}

/// An [`Index`] that a query can bring up to date through a shared reference.
#[derive(Default)]
pub(super) struct LazyIndex(RwLock<Index>);

impl Clone for LazyIndex {
    fn clone(&self) -> Self {
        Self(RwLock::new(self.0.read().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

impl LazyIndex {
    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut Index {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// The index, with its places up to date.
    #[inline]
    pub fn places(&self, slots: &Slots) -> RwLockReadGuard<'_, Index> {
        self.when(slots, Index::has_places, Index::refresh_places)
    }

    /// The index, with its long moves up to date too.
    pub fn places_and_moves(&self, slots: &Slots) -> RwLockReadGuard<'_, Index> {
        self.when(
            slots,
            |index| index.has_places() && index.has_moves(),
            |index, slots| {
                index.refresh_places(slots);
                index.refresh_moves(slots);
            },
        )
    }

    #[inline]
    fn when(
        &self,
        slots: &Slots,
        is_fresh: fn(&Index) -> bool,
        refresh: fn(&mut Index, &Slots),
    ) -> RwLockReadGuard<'_, Index> {
        loop {
            let index = self.0.read().unwrap_or_else(PoisonError::into_inner);
            if is_fresh(&index) {
                return index;
            }
            drop(index);
            // A lock is never held while the caller's code runs, so no reader can be waiting for this thread.
            let mut index = self.0.write().unwrap_or_else(PoisonError::into_inner);
            if !is_fresh(&index) {
                refresh(&mut index, slots);
            }
        }
    }
}

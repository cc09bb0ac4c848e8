//! The trees over a world's colliders. They are brought up to date only when something is about to search them, so a
//! frame in which everything moves and nothing is asked never pays for them.

use glam::{DVec2, Vec2};

use super::rtree::{Entry, RTree};
use super::slots::Slots;
use crate::geom::{Bounds, pixel_corner};
use crate::polygon::Extent;
use crate::shape::Form;
use crate::simd::prefetch;

/// A move of more than this many times a collider's size is long.
const LONG_MOVE: f64 = 4.0;

/// How far ahead of the slot that is being set its leaf is fetched.
const LOOKAHEAD: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Index {
    /// Every collider that can be hit, in a box that also covers its move if that is short.
    pub places: RTree,
    /// The long moves, which would spoil `places` for queries. Only sweeps and walkers need them.
    pub long_moves: RTree,
    /// By slot, whether its move was long when it was last placed.
    is_long: Vec<bool>,
    /// The slots that have changed since, perhaps more than once each.
    stale: Vec<u32>,
    is_all_stale: bool,
    /// The same for `long_moves`, unless that is to be built afresh.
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
        // Building costs about as much as putting a quarter of them in, and undoes the harm of earlier insertions.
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

/// A box round every point of a shape, pixels being whole squares; `None` if it has none.
#[inline(always)]
pub(super) fn outer_box(form: &Form) -> Option<[DVec2; 2]> {
    if let Form::Figure(_) = form {
        return Some(form.real_box());
    }
    pixel_box(form.bounds())
}

#[inline(always)]
fn pixel_box(bounds: Bounds) -> Option<[DVec2; 2]> {
    (!bounds.is_empty()).then(|| [pixel_corner(bounds.corner()), pixel_corner([bounds.right, bounds.bottom])])
}

/// In `f32`, rounded outward.
#[inline(always)]
pub(super) fn extent([min, max]: [DVec2; 2]) -> Extent {
    let spare = min.abs().max(max.abs()) * f64::from(f32::EPSILON) + f64::from(f32::MIN_POSITIVE);
    let corner = |corner: DVec2| corner.as_vec2().clamp(Vec2::MIN, Vec2::MAX);
    Extent { min: corner(min - spare), max: corner(max + spare) }
}

/// The box of an upright mask that can be hit, which is near enough to zero to be exact in `f32`.
#[inline(always)]
fn upright_extent(slots: &Slots, slot: u32) -> Option<Extent> {
    let bounds = slots.body(slot).upright()?.pixel_bounds();
    let corner = |x: i64, y: i64| Vec2::new(x as f32, y as f32);
    let extent = Extent { min: corner(bounds.left, bounds.top), max: corner(bounds.right, bounds.bottom) };
    (!bounds.is_empty() && slots.layers(slot).is_in != 0).then_some(extent)
}

/// What to look a slot up by, to find those that it may overlap now.
#[inline(always)]
pub(super) fn meeting_entry(slots: &Slots, id: u32) -> Option<Entry> {
    let layers = slots.layers(id);
    if let Some(Extent { min, max }) = upright_extent(slots, id) {
        return Some(Entry { extent: Extent { min: min + 0.5, max: max - 0.25 }, layers, id });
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

/// A slot's entry in the places. It notes whether that leaves a long move out.
#[inline(always)]
fn place(slots: &Slots, slot: u32, is_long: &mut [bool]) -> Option<Entry> {
    let is_long = &mut is_long[slot as usize];
    *is_long = false;
    if let Some(end) = upright_extent(slots, slot) {
        let motion = slots.motion(slot).as_vec2();
        // A move on pixels is rounded anyway, and those who follow one allow for that.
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

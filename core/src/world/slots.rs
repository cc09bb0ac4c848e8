//! A world's colliders by number, and which of them have changed since the last update.

use glam::DVec2;

use super::collider::{Body, Collider, Kind, Layers, Placement};
use crate::Rect;
use crate::geom::{Bounds, Point, difference, precise};
use crate::shape::{Form, landing, meet};

#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Slot {
    pub body: Body,
    /// The frame in which it last changed.
    changed_in: u32,
    /// A dead slot has a shape with no area, and no layers.
    pub is_alive: bool,
}

#[derive(Clone)]
pub(crate) struct Slots {
    pub slots: Vec<Slot>,
    pub(super) placements: Vec<Placement>,
    /// Where each move starts, for the slots that have changed in this frame.
    starts: Vec<[f32; 2]>,
    /// Counts updates, from 2.
    pub(super) frame: u32,
    /// Each slot that has changed in this frame, once.
    pub(super) changed: Vec<u32>,
}

impl Default for Slots {
    fn default() -> Self {
        Self { slots: Vec::new(), placements: Vec::new(), starts: Vec::new(), frame: 2, changed: Vec::new() }
    }
}

pub(super) fn dead() -> Collider {
    Collider::of(Kind::Rect(Rect::default())).with_layers(0, 0)
}

impl Slots {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Adds a dead slot.
    pub(super) fn push(&mut self) {
        let Collider { body, placement } = dead();
        self.slots.push(Slot { body, changed_in: 0, is_alive: false });
        self.placements.push(placement);
        self.starts.push([0.0; 2]);
    }

    #[inline(always)]
    pub fn body(&self, slot: u32) -> &Body {
        &self.slots[slot as usize].body
    }

    #[inline(always)]
    pub fn layers(&self, slot: u32) -> Layers {
        self.body(slot).layers
    }

    #[inline(always)]
    pub fn form(&self, slot: u32) -> Form<'_> {
        self.body(slot).form(&self.placements[slot as usize])
    }

    /// [`Self::form`], where the usual case writes a few words and not a whole form.
    #[inline(always)]
    pub(super) fn write_form<'s>(&'s self, slot: u32, form: &mut Form<'s>) {
        match self.body(slot).upright() {
            Some(placed) => *form = Form::Placed(placed),
            None => *form = self.form(slot),
        }
    }

    #[inline(always)]
    pub fn bounds(&self, slot: u32) -> Bounds {
        self.body(slot).bounds(&self.placements[slot as usize])
    }

    /// Whether two overlap now.
    #[inline(always)]
    pub fn overlap(&self, a: u32, b: u32) -> bool {
        match (self.body(a).upright(), self.body(b).upright()) {
            (Some(a), Some(b)) => a.overlaps(b),
            _ => meet::overlaps(&self.form(a), &self.form(b)),
        }
    }

    pub fn collider(&self, slot: u32) -> Collider {
        Collider { body: self.body(slot).clone(), placement: self.placements[slot as usize].clone() }
    }

    #[inline(always)]
    pub(super) fn parts_mut(&mut self, slot: u32) -> (&mut Body, &mut Placement) {
        (&mut self.slots[slot as usize].body, &mut self.placements[slot as usize])
    }

    #[inline(always)]
    pub fn has_changed(&self, slot: u32) -> bool {
        self.slots[slot as usize].changed_in == self.frame
    }

    /// Notes that a slot is about to change, and says whether it had been still for a whole frame.
    #[inline(always)]
    pub(super) fn mark_changed(&mut self, number: u32) -> bool {
        let slot = &mut self.slots[number as usize];
        let last = std::mem::replace(&mut slot.changed_in, self.frame);
        if last != self.frame {
            self.starts[number as usize] = slot.body.position;
            self.changed.push(number);
        }
        last + 1 < self.frame
    }

    /// The slot must have changed in this frame.
    pub(super) fn set_start(&mut self, slot: u32, start: [f32; 2]) {
        self.starts[slot as usize] = start;
    }

    /// Where its move starts. One from or to a place that is not finite is no move.
    #[inline]
    pub fn start(&self, number: u32) -> [f32; 2] {
        let (body, start) = (self.body(number), &self.starts[number as usize]);
        let is_finite = (precise(*start) + precise(body.position)).is_finite();
        if self.has_changed(number) && is_finite { *start } else { body.position }
    }

    #[inline]
    pub fn motion(&self, slot: u32) -> DVec2 {
        let motion = precise(self.body(slot).position) - precise(self.start(slot));
        if motion.is_finite() { motion } else { DVec2::ZERO }
    }

    /// Its move on pixels.
    pub fn whole_motion(&self, slot: u32) -> Point {
        difference(landing(precise(self.body(slot).position)), landing(precise(self.start(slot))))
    }
}

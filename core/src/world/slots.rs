//! A world's colliders by number, and which of them have changed since the last update.

use glam::{DMat2, DVec2};
use rustc_hash::FxHashMap;

use super::body::{Body, Kind, Linear, Placement};
use super::bouncer::Bouncer;
use super::character::Character;
use super::collider::Collider;
use super::family::{Attachment, Families};
use super::trails::Trails;
use crate::geom::{Bounds, difference, pixel_corner, precise};
use crate::rtree::Layers;
use crate::shape::{Form, Move, Raster, meet};

#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Slot {
    pub body: Body,
    /// The frame in which it last changed.
    pub changed_in: u32,
    /// A dead slot has a shape with no area, and no layers.
    pub is_alive: bool,
    /// Whether it is in [`Slots::families`], and in [`Slots::characters`]. Most colliders then never look there.
    pub has_ties: bool,
    pub is_character: bool,
}

const _: () = assert!(size_of::<Slot>() == 64);

#[derive(Clone)]
pub(crate) struct Slots {
    pub slots: Vec<Slot>,
    pub(super) placements: Vec<Placement>,
    /// Where each move starts, for the slots that have changed in this frame.
    starts: Vec<[f32; 2]>,
    /// The frame in which each slot's pixels were last edited.
    edited_in: Vec<u32>,
    /// For each slot that has ever been rotated, scaled or reshaped, its place in `earlier`.
    earlier_places: Vec<u32>,
    earlier: Vec<Earlier>,
    /// The places in `earlier` that hold a shape.
    reshaped: Vec<u32>,
    /// Counts updates, from 2.
    pub(super) frame: u32,
    /// Each slot that has changed in this frame, once.
    pub(super) changed: Vec<u32>,
    pub families: Families,
    pub characters: FxHashMap<u32, Character>,
    pub bouncers: FxHashMap<u32, Bouncer>,
    pub trails: Trails,
}

/// What a collider was like at the start of its move, if it has since been rotated, scaled or reshaped.
#[derive(Clone)]
struct Earlier {
    /// It holds only in this frame.
    frame: u32,
    placement: Placement,
    /// `None` if the shape is still the same.
    shape: Option<Kind>,
}

impl Default for Slots {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            placements: Vec::new(),
            starts: Vec::new(),
            edited_in: Vec::new(),
            earlier_places: Vec::new(),
            earlier: Vec::new(),
            reshaped: Vec::new(),
            frame: 2,
            changed: Vec::new(),
            families: Families::default(),
            characters: FxHashMap::default(),
            bouncers: FxHashMap::default(),
            trails: Trails::default(),
        }
    }
}

pub(super) fn dead() -> Collider {
    Collider::empty().with_layers(0, 0)
}

impl Slots {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Adds a dead slot.
    pub(super) fn push(&mut self) {
        let Collider { body, placement, .. } = dead();
        self.slots.push(Slot { body, changed_in: 0, is_alive: false, has_ties: false, is_character: false });
        self.placements.push(placement);
        self.starts.push([0.0; 2]);
        self.edited_in.push(0);
        self.earlier_places.push(u32::MAX);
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

    /// Like [`Self::form`], but in place, so that an upright mask writes only a few words rather than a whole `Form`.
    #[inline(always)]
    pub(super) fn write_form<'s>(&'s self, slot: u32, form: &mut Form<'s>) {
        match self.body(slot).upright() {
            Some(placed) => *form = Form::Placed(placed, None),
            None => *form = self.form(slot),
        }
    }

    #[inline(always)]
    pub fn bounds(&self, slot: u32) -> Bounds {
        self.body(slot).bounds(&self.placements[slot as usize])
    }

    /// Whether two colliders overlap now.
    #[inline(always)]
    pub fn overlap(&self, a: u32, b: u32) -> bool {
        match (self.body(a).upright(), self.body(b).upright()) {
            (Some(a), Some(b)) => a.overlaps(b),
            _ => meet::overlaps(&self.form(a), &self.form(b)),
        }
    }

    pub fn collider(&self, slot: u32) -> Collider {
        let (body, placement) = (self.body(slot).clone(), self.placements[slot as usize].clone());
        Collider { body, placement, character: self.character(slot) }
    }

    pub fn character(&self, slot: u32) -> Option<Character> {
        self.slots[slot as usize].is_character.then(|| self.characters[&slot])
    }

    /// Returns the old one.
    pub fn set_character(&mut self, slot: u32, character: Option<Character>) -> Option<Character> {
        let was_character = std::mem::replace(&mut self.slots[slot as usize].is_character, character.is_some());
        match character {
            Some(character) => self.characters.insert(slot, character),
            None => was_character.then(|| self.characters.remove(&slot)).flatten(),
        }
    }

    #[inline(always)]
    pub fn has_ties(&self, slot: u32) -> bool {
        self.slots[slot as usize].has_ties
    }

    /// Gives a part another parent, or none.
    pub fn tie(&mut self, part: u32, attachment: Option<Attachment>) {
        let old = self.families.detach(part);
        attachment.into_iter().for_each(|attachment| self.families.attach(part, attachment));
        for slot in [old, attachment].into_iter().flatten().map(|it| it.parent).chain([part]) {
            self.slots[slot as usize].has_ties = self.families.has(slot);
        }
    }

    /// Attaches many parts in a world that has none, in linear time.
    pub fn tie_all(&mut self, parts: &mut dyn Iterator<Item = (u32, Attachment)>) {
        self.families = Families::of(parts);
        (0..).zip(&mut self.slots).for_each(|(number, slot)| slot.has_ties = self.families.has(number));
    }

    /// Whether the two are in one family. Such colliders never pair, and are not solid to each other.
    #[inline]
    pub fn are_related(&self, a: u32, b: u32) -> bool {
        self.has_ties(a) && self.has_ties(b) && self.families.head(a) == self.families.head(b)
    }

    /// Whether two colliders that overlap are a pair.
    pub fn are_a_pair(&self, a: u32, b: u32) -> bool {
        !self.are_related(a, b) && self.counts_overlap([a, b], &|| [self.form(a), self.form(b)])
    }

    /// Whether it counts that these `forms` of two colliders overlap. It does not if a body only touches a solid that has
    /// stopped it, as two geometric shapes can. A character is stopped by its pixels, and a bouncing body by geometry.
    pub fn counts_overlap<'a>(&self, [a, b]: [u32; 2], forms: &dyn Fn() -> [Form<'a>; 2]) -> bool {
        let is_either = |is_body: &dyn Fn(u32) -> bool| {
            is_body(a) && !self.body(b).is_sensor || is_body(b) && !self.body(a).is_sensor
        };
        if self.body(a).has_pixels() || self.body(b).has_pixels() {
            true
        } else if is_either(&|slot| self.slots[slot as usize].is_character) {
            let [a, b] = forms();
            Raster::from(&a).overlaps((&b).into())
        } else if is_either(&|slot| self.bouncers.contains_key(&slot)) {
            let [a, b] = forms();
            meet::is_sunk(&a, &b) && meet::is_sunk(&b, &a)
        } else {
            true
        }
    }

    #[inline(always)]
    pub(super) fn parts_mut(&mut self, slot: u32) -> (&mut Body, &mut Placement) {
        (&mut self.slots[slot as usize].body, &mut self.placements[slot as usize])
    }

    #[inline(always)]
    pub fn has_changed(&self, slot: u32) -> bool {
        self.slots[slot as usize].changed_in == self.frame
    }

    pub(super) fn mark_edited(&mut self, slot: u32) {
        self.edited_in[slot as usize] = self.frame;
    }

    /// The frame in which a slot last changed, or had its pixels edited.
    pub(super) fn last_touched(&self, slot: u32) -> u32 {
        self.slots[slot as usize].changed_in.max(self.edited_in[slot as usize])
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

    /// Where the slot's move starts. If either end is not finite, the collider is treated as not having moved.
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

    /// Whether the slot has moved, or changed its pose or its shape, since the start of its move.
    pub fn is_moving(&self, slot: u32) -> bool {
        self.has_changed(slot) && (self.motion(slot) != DVec2::ZERO || self.earlier(slot).is_some())
    }

    /// How far the slot's pixels move, as [`Move::shift`] gives it.
    pub fn shift(&self, slot: u32) -> DVec2 {
        let (body, placement, motion) = (self.body(slot), &self.placements[slot as usize], self.motion(slot));
        if motion != DVec2::ZERO
            && body.has_pixels()
            && placement.matrix == DMat2::IDENTITY
            && let Some((start, end)) =
                placement.origin(self.start(slot)).corner().zip(placement.origin(body.position).corner())
        {
            return pixel_corner(difference(end, start));
        }
        motion
    }

    /// The slot's move. All along it, the collider has the rotation, scale and shape that it ends with.
    pub fn move_of(&self, slot: u32) -> Move<'_> {
        let (end, motion) = (self.form(slot), self.motion(slot));
        Move { start: if motion == DVec2::ZERO { end } else { self.start_form(slot) }, end, motion }
    }

    /// The start of [`Self::move_of`].
    pub fn start_form(&self, slot: u32) -> Form<'_> {
        self.placements[slot as usize].form(&self.body(slot).shape, self.start(slot))
    }

    /// The shape as it really was at the start of its move, if it has since been rotated, scaled or reshaped.
    pub fn earlier_form(&self, slot: u32) -> Option<Form<'_>> {
        let (shape, placement) = self.earlier_parts(slot)?;
        Some(placement.form(shape, self.start(slot)))
    }

    /// The collider as it was at the start of its move. Its layers and flags are those that it has now.
    pub fn collider_at_start(&self, slot: u32) -> Collider {
        let mut collider = self.collider(slot);
        if let Some((shape, placement)) = self.earlier_parts(slot) {
            collider.body.shape = shape.clone();
            collider.body.turn(placement.given, &mut collider.placement);
        }
        collider.body.position = self.start(slot);
        collider
    }

    pub(super) fn earlier_parts(&self, slot: u32) -> Option<(&Kind, &Placement)> {
        let earlier = self.earlier(slot)?;
        Some((earlier.shape.as_ref().unwrap_or(&self.body(slot).shape), &earlier.placement))
    }

    fn earlier(&self, slot: u32) -> Option<&Earlier> {
        self.earlier.get(self.earlier_places[slot as usize] as usize).filter(|earlier| earlier.frame == self.frame)
    }

    /// Makes the slot's move start from where it is now. It must have changed in this frame.
    pub(super) fn restart(&mut self, slot: u32) {
        self.starts[slot as usize] = self.body(slot).position;
        self.trails.restart(slot);
        if let Some(earlier) = self.earlier.get_mut(self.earlier_places[slot as usize] as usize) {
            (earlier.frame, earlier.shape) = (0, None);
        }
    }

    pub(super) fn turn(&mut self, slot: u32, linear: Linear) {
        self.remember(slot);
        let (body, placement) = self.parts_mut(slot);
        body.turn(linear, placement);
    }

    pub(super) fn reshape(&mut self, slot: u32, shape: Kind) {
        let place = self.remember(slot);
        let (body, placement) = self.parts_mut(slot);
        let old = body.reshape(shape, placement);
        if self.earlier[place].shape.is_none() {
            self.earlier[place].shape = Some(old);
            self.reshaped.push(place as u32);
        }
    }

    /// Keeps the placement from the start of the move, before it is changed. Returns where it is kept.
    fn remember(&mut self, slot: u32) -> usize {
        let place = &mut self.earlier_places[slot as usize];
        if *place == u32::MAX {
            *place = self.earlier.len() as u32;
            self.earlier.push(Earlier { frame: 0, placement: Placement::NONE, shape: None });
        }
        let earlier = &mut self.earlier[*place as usize];
        if std::mem::replace(&mut earlier.frame, self.frame) != self.frame {
            self.placements[slot as usize].hand_over(&mut earlier.placement);
        }
        *place as usize
    }

    /// Ends every move.
    pub(super) fn end_frame(&mut self) {
        // A mask that was kept here would count as shared, and be copied when it was next edited.
        self.reshaped.drain(..).for_each(|place| self.earlier[place as usize].shape = None);
        self.changed.clear();
        self.trails.end_frame();
        self.frame += 1;
    }
}

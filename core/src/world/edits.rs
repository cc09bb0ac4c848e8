//! Edits to a collider's mask or tile map. Only the colliders near an edit are tested again.

use std::sync::Arc;

use super::body::Kind;
use super::found::Found;
use super::index::extent;
use super::slot_world::{Edit, SlotWorld};
use crate::edit_log::EditLog;
use crate::geom::pixel_corner;
use crate::shape::Form;
use crate::{Mask, TileMap};

impl SlotWorld {
    pub fn mask_mut(&mut self, slot: u32) -> Option<&mut Mask> {
        let is_mask = matches!(self.slots.body(slot).shape, Kind::Mask(_));
        if is_mask && let Kind::Mask(mask) = self.lend(slot) { Some(Arc::make_mut(mask)) } else { None }
    }

    pub fn tile_map_mut(&mut self, slot: u32) -> Option<&mut TileMap> {
        let is_map = matches!(self.slots.body(slot).shape, Kind::Map(_));
        if is_map && let Kind::Map(map) = self.lend(slot) { Some(Arc::make_mut(map)) } else { None }
    }

    fn lend(&mut self, slot: u32) -> &mut Kind {
        self.end_loan();
        // A game may edit for ever without an update. Past this, testing the whole collider again is no slower anyway.
        if self.state.edits.len() > self.slots.len() {
            self.change(slot);
        }
        self.index.get_mut().mark_stale(slot, self.slots.len());
        self.slots.mark_edited(slot);
        let has_changed = self.slots.has_changed(slot);
        let shape = &mut self.slots.parts_mut(slot).0.shape;
        let log = match shape {
            _ if has_changed => None,
            Kind::Mask(mask) => Some(&mut Arc::make_mut(mask).bitmap.edits),
            Kind::Map(map) => Some(&mut Arc::make_mut(map).edits),
            Kind::Rect(_) | Kind::Box(..) | Kind::Circle(_) | Kind::Capsule(_) | Kind::Polygon(_) => None,
        };
        self.state.edits.extend(log.map(|log| Edit { slot, recording: log.start(), area: None }));
        shape
    }

    fn end_loan(&mut self) {
        let Some(edit) = self.state.edits.last_mut().filter(|edit| edit.area.is_none()) else { return };
        let log = match &self.slots.body(edit.slot).shape {
            Kind::Mask(mask) => mask.bitmap.edits,
            Kind::Map(map) => map.edits,
            Kind::Rect(_) | Kind::Box(..) | Kind::Circle(_) | Kind::Capsule(_) | Kind::Polygon(_) => EditLog::default(),
        };
        edit.area = log.since(edit.recording);
        if let Edit { slot, area: None, .. } = *edit {
            self.state.edits.pop();
            self.change(slot);
        }
    }

    /// Marks each collider that an edit has freed or buried as changed, so that the update tests its pairs again.
    pub(super) fn wake_near_edits(&mut self) {
        self.end_loan();
        let [mut woken, mut near] = [Found::new(), Found::new()];
        for Edit { slot, area, .. } in self.state.edits.drain(..) {
            let Some(area) = area.filter(|area| !area.is_empty() && !self.slots.has_changed(slot)) else { continue };
            let area = area.grown([1, 1]);
            let corners = match self.slots.form(slot) {
                Form::Warped(warp) => warp.world_box(area),
                Form::WarpedMap(warp) => warp.world_box(area),
                form @ (Form::Placed(..) | Form::Map(..) | Form::Nothing | Form::Figure(_)) => {
                    let Some(area) = form.corner().map(|corner| area.moved(corner)) else {
                        woken.slots.push(slot);
                        continue;
                    };
                    [pixel_corner(area.corner()), pixel_corner([area.right, area.bottom])]
                }
            };
            let (extent, layers) = (extent([corners[0] - 1.0, corners[1] + 1.0]), self.slots.layers(slot));
            self.index.places(&self.slots).places.find(extent, layers, &mut near.slots);
            // Waking a collider tests all of its pairs, and it may be another map that has thousands.
            let differs = |other: u32| self.slots.overlap(slot, other) != self.links.joins(slot, other);
            woken.slots.extend(near.slots.iter().filter(|&&other| other != slot && differs(other)));
        }
        woken.for_each(|slot| _ = self.change(slot));
    }
}

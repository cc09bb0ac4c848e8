//! Digging in a world's masks and tile maps, with a brush in world coordinates.

use std::hash::Hash;

use super::slot_world::SlotWorld;
use super::{Collider, Filter, World};
use crate::geom::{Bounds, difference, pixel_corner, rounded, widen};
use crate::pool::{Pooled, pooled};
use crate::shape::{Form, Raster, intersection};
use crate::{Rect, Region, Shape};

pooled!(Vec<Bounds>);

impl<K: Copy + Ord + Hash> World<K> {
    /// Erases the pixels under `brush` from every mask and tile map that `filter` accepts, whatever its pose. Afterwards
    /// the brush overlaps none of them. A mask that is shared is copied first.
    ///
    /// It overwrites `dug` with each collider that lost pixels, in the order of their keys, and the smallest box around
    /// those pixels. The box is in the mask's or the map's own coordinates, ready for updating a texture or for
    /// [`Mask::islands_near`](crate::Mask::islands_near).
    ///
    /// ```
    /// use hitmask::{Collider, Filter, Mask, Rect, World};
    ///
    /// let (mut world, mut dug) = (World::new(), Vec::new());
    /// world.insert("hill", Collider::new(Mask::from_fn(100, 50, |_| true)?).with_position([200.0, 0.0]));
    /// world.erase(Rect::new([190, 10], [30, 5]), Filter::ALL, &mut dug);
    /// assert_eq!(dug, [("hill", Rect::new([0, 10], [20, 5]))]);
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    #[doc(alias("dig", "crater"))]
    pub fn erase(&mut self, brush: impl Shape, filter: Filter<K, impl Fn(K) -> bool>, dug: &mut Vec<(K, Rect)>) {
        let brush = &brush.form();
        dug.clear();
        for slot in self.selecting(&filter, |selection| self.inner.all_near(brush, selection, &|_| true)) {
            dug.extend(self.inner.erase(slot, brush).map(|lost| (self.keys[slot as usize], lost)));
        }
    }

    /// Erases a region from a collider's mask, and returns it as a collider of its own that lies in the same place and has
    /// the same layers. Use it for an island that digging has cut loose. Returns `None` if the collider has no mask.
    #[doc(alias("debris", "break_off"))]
    pub fn cut_out(&mut self, key: K, region: &Region) -> Option<Collider> {
        self.inner.cut_out(self.slot(key)?, region)
    }
}

impl SlotWorld {
    fn cut_out(&mut self, slot: u32, region: &Region) -> Option<Collider> {
        let (piece, corner) = (region.to_mask(), region.bounds().position);
        self.mask_mut(slot)?.erase(piece.at(corner));
        let (body, placement) = (self.slots.body(slot), &self.slots.placements[slot as usize]);
        let position = rounded(placement.to_world(body.position, pixel_corner(widen(corner))));
        let piece = Collider::new(piece).with_layers(body.layers.is_in, body.layers.meets);
        Some(piece.placed(position, placement.given.without_pivot()))
    }

    /// Returns the box around the pixels that the collider lost.
    fn erase(&mut self, slot: u32, brush: &Form) -> Option<Rect> {
        let (form, mut areas) = (self.slots.form(slot), Pooled::<Vec<Bounds>>::take());
        let (image, upright) =
            (form.unplaced(), form.corner().map(|corner| Raster::from(brush).moved(difference([0, 0], corner))));
        let lost_to = |brush: Raster| intersection::bounds(&[brush, (&image).into()], |_| true);
        areas.clear();
        form.find_under(brush, &mut areas);
        let grow = |lost: Bounds, &area: &Bounds| {
            if lost.holds(area) { lost } else { lost.union(lost_to((&Form::of_bounds(area)).into())) }
        };
        let lost = Rect::of(upright.map_or_else(|| areas.iter().fold(Bounds::EMPTY, grow), lost_to))?;
        match (image.tile_map().is_some(), upright) {
            (false, Some(brush)) => self.mask_mut(slot)?.erase_raster(brush),
            (false, None) => self.mask_mut(slot)?.erase_areas(&areas),
            (true, Some(brush)) => self.tile_map_mut(slot)?.erase_raster(brush),
            (true, None) => self.tile_map_mut(slot)?.erase_areas(&areas),
        }
        Some(lost)
    }
}

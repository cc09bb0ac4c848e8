//! Sight among a world's colliders.

use std::cell::RefCell;
use std::hash::Hash;

use super::search::Selection;
use super::slot_world::SlotWorld;
use super::{Filter, World};
use crate::geom::{Bounds, pixel_corner, precise};
use crate::pool::{Scratch, scratch};
use crate::shape::{Form, Raster};
use crate::{Baked, Error, Sight};

/// Colliders are looked up for a block of this many pixels at a time, as sight reaches it.
const BLOCK: [i64; 2] = [1024, 64];

impl<K: Copy + Ord + Hash> World<K> {
    /// Overwrites `view` with the pixels that a [`Sight`] can see. The walls are the pixels of all the colliders that
    /// `filter` accepts, as one mask, so leave out the collider that is looking.
    ///
    /// # Errors
    /// If the radius is not finite, or a view that wide would be larger than a [`Mask`](crate::Mask) can be.
    pub fn visible(&self, sight: Sight, filter: Filter<K, impl Fn(K) -> bool>, view: &mut Baked) -> Result<(), Error> {
        self.selecting(&filter, |selection| self.inner.visible(sight, selection, view))
    }
}

struct Wall<'a> {
    bounds: Bounds,
    form: Form<'a>,
}

scratch!(Wall);

impl SlotWorld {
    fn visible(&self, sight: Sight, selection: Selection, view: &mut Baked) -> Result<(), Error> {
        let last = RefCell::new((Bounds::EMPTY, Scratch::<Wall>::default()));
        let walls = |area: Bounds, add: &mut dyn FnMut(Raster)| {
            let (block, near) = &mut *last.borrow_mut();
            if !block.holds(area) {
                let (reach, eye) = (f64::from(sight.radius()) + 2.0, precise(sight.eye()));
                *block = Bounds::new([area.left - BLOCK[0] / 2, area.top & -BLOCK[1]], BLOCK);
                let (min, max) = (pixel_corner(block.corner()), pixel_corner([block.right, block.bottom]));
                near.clear();
                for form in self
                    .in_box([min.max(eye - reach), max.min(eye + reach)], selection)
                    .map(|slot| self.slots.form(slot))
                {
                    near.push(Wall { bounds: form.bounds(), form });
                }
            }
            near.iter().filter(|it| area.may_meet(it.bounds)).for_each(|it| add((&it.form).into()));
        };
        sight.look(&walls, view)
    }
}

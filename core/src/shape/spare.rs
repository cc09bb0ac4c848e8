//! Masks to bake into during a query. Each thread keeps its own, so that a warm query allocates nothing.

use std::cell::RefCell;

use super::{Baked, Placed, Raster};
use crate::geom::Bounds;

thread_local! {
    static SPARES: RefCell<Vec<Baked>> = const { RefCell::new(Vec::new()) };
}

impl Raster<'_> {
    /// Runs `work` on an upright mask that has at least this shape's pixels in `area`, which is small.
    pub(crate) fn with_baked<R>(self, area: Bounds, work: impl FnOnce(Placed) -> R) -> R {
        if let Some(placed) = self.placed() {
            return work(placed);
        }
        let mut baked = SPARES.try_with(|spares| spares.borrow_mut().pop()).ok().flatten().unwrap_or_default();
        baked.set_to_part(&[self], area.intersection(self.bounds())).expect("a small area fits in a mask");
        let result = work(baked.placed());
        _ = SPARES.try_with(|spares| spares.borrow_mut().push(baked));
        result
    }
}

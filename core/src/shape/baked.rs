//! A mask that owns its position.

use super::{Form, Placed, Raster, shape, shared};
use crate::geom::{Bounds, Point, difference, saturate, sum};
use crate::{Error, Mask};

/// Up to this size, it is cheaper to draw in a loose box and trim it than to find the least box first.
const LOOSE_SIDE: i64 = 1024;

/// World pixels kept as a mask and its position, such as a baked pose or the overlap of two shapes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Baked {
    pub(crate) mask: Mask,
    pub(crate) position: Point,
}

impl Baked {
    /// The mask at its position, ready for queries.
    #[inline]
    pub fn placed(&self) -> Placed<'_> {
        Placed { mask: &self.mask, position: self.position }
    }

    /// The pixels, with no clear border.
    pub fn mask(&self) -> &Mask {
        &self.mask
    }

    /// The pixels, without their position.
    pub fn into_mask(self) -> Mask {
        self.mask
    }

    /// The world pixel of the mask's top-left corner.
    pub fn position(&self) -> [i32; 2] {
        saturate(self.position)
    }

    /// The pixels that all of `shapes` have.
    pub(super) fn of(shapes: &[Raster]) -> Result<Self, Error> {
        let mut baked = Self::default();
        baked.set_to(shapes).map(|()| baked)
    }

    pub(super) fn set_to(&mut self, shapes: &[Raster]) -> Result<(), Error> {
        let mut window = shared::window(shapes);
        if !window.is_empty() && window.width().max(window.height()) > LOOSE_SIDE {
            let fits = |bounds: Bounds| Mask::check_size(bounds.width() as u64, bounds.height() as u64).is_ok();
            let exact = shared::bounds(shapes, fits);
            // A search that gave up has not seen the whole size.
            window = if fits(exact) { exact } else { window };
        }
        self.set_to_part(shapes, window)
    }

    pub(super) fn set_to_part(&mut self, shapes: &[Raster], window: Bounds) -> Result<(), Error> {
        let window = if window.is_empty() { Bounds::EMPTY } else { window };
        self.mask.reset(window.width() as u64, window.height() as u64)?;
        let corner = self.mask.bitmap.draw_and_trim(|add_slab| {
            shared::for_each_slab(shapes, window, &mut |corner, slab| {
                add_slab(difference(corner, window.corner()), slab)
            });
        });
        self.position = corner.map_or([0, 0], |corner| sum(window.corner(), corner));
        Ok(())
    }
}

shape!('a, &'a Baked, |baked| Form::Placed(baked.placed()));

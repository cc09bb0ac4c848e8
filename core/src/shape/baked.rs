//! A mask that owns its position.

use std::ops::ControlFlow::Continue;

use super::{Form, Placed, meet};
use crate::bounds::{Bounds, Point, difference, saturate};
use crate::{Error, Mask};

/// World pixels kept as a mask and its position, such as a baked pose or the overlap of two shapes.
#[derive(Clone, Debug, Default)]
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

    /// The pixels. They may have a clear border.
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
    pub(super) fn of(shapes: &[Form]) -> Result<Self, Error> {
        let mut baked = Self::default();
        baked.set_to(shapes).map(|()| baked)
    }

    pub(super) fn set_to(&mut self, shapes: &[Form]) -> Result<(), Error> {
        let window = Some(meet::window(shapes)).filter(|window| !window.is_empty()).unwrap_or(Bounds::EMPTY);
        self.mask.reset(window.width() as u64, window.height() as u64)?;
        self.position = window.corner();
        let _ = meet::shared_tiles(shapes, window, &mut |corner, tile| {
            self.mask.bitmap.add_tile(difference(corner, self.position), tile);
            Continue(())
        });
        Ok(())
    }
}

//! Things with a place in the world, and how two of them meet.

mod placed;

pub use placed::Placed;

use crate::bounds::Bounds;

/// Whatever has a place in the world: a [`Placed`] mask, or an `Option` of a shape.
///
/// `None` hits nothing, which suits a dead entity or an empty tile. The trait is sealed.
pub trait Shape: Sealed {}

/// What a shape is. Every caller inlines [`Sealed::form`], so matching on this costs nothing at run time.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    Nothing,
    Placed(Placed<'a>),
}

impl Form<'_> {
    /// A box round the shape's world pixels.
    #[inline(always)]
    pub(crate) fn bounds(self) -> Bounds {
        match self {
            Self::Nothing => Bounds::EMPTY,
            Self::Placed(placed) => placed.bounds(),
        }
    }
}

pub trait Sealed: Copy + Send + Sync {
    #[doc(hidden)]
    fn form(&self) -> Form<'_>;
}

impl<S: Shape> Shape for Option<S> {}

impl<S: Shape> Sealed for Option<S> {
    #[inline(always)]
    fn form(&self) -> Form<'_> {
        match self {
            Some(shape) => shape.form(),
            None => Form::Nothing,
        }
    }
}

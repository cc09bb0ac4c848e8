//! Things with a place in the world, and how two of them meet.

mod baked;
mod form;
pub(crate) mod meet;
mod morphology;
pub(crate) mod offsets;
mod paint;
mod paths;
mod placed;
mod pose;
mod posed;
mod queries;
mod shared;
mod warp;

pub use baked::Baked;
pub(crate) use form::Form;
pub use placed::Placed;
pub use pose::{Pose, snap};
pub use posed::Posed;

/// Whatever has a place in the world: a [`Placed`] or [`Posed`] mask, a [`Circle`](crate::Circle), a
/// `&`[`Polygon`](crate::Polygon), or an `Option` of one.
///
/// A sprite meets a circle or a polygon when the centre of one of its solid world pixels lies in it.
///
/// `None` hits nothing, which suits a dead entity or an empty tile. The trait is sealed.
pub trait Shape: Sealed {}

pub trait Sealed: Copy + Send + Sync {
    #[doc(hidden)]
    fn form<'a>(&self) -> Form<'a>
    where
        Self: 'a;

    /// Picks out an upright mask without the copies that [`Self::form`] makes when it is not optimised.
    #[doc(hidden)]
    #[inline(always)]
    fn upright(&self) -> Option<&Placed<'_>> {
        None
    }
}

impl<S: Shape> Shape for Option<S> {}

impl<S: Shape> Sealed for Option<S> {
    #[inline(always)]
    fn form<'a>(&self) -> Form<'a>
    where
        Self: 'a,
    {
        match self {
            Some(shape) => shape.form(),
            None => Form::Nothing,
        }
    }

    #[inline(always)]
    fn upright(&self) -> Option<&Placed<'_>> {
        match self {
            Some(shape) => shape.upright(),
            None => None,
        }
    }
}

/// Makes a type a [`Shape`], given how it becomes a [`Form`].
macro_rules! shape {
    ($type:ty, |$shape:ident| $form:expr $(, upright: $upright:expr)?) => {
        impl $crate::Shape for $type {}

        impl $crate::shape::Sealed for $type {
            #[inline(always)]
            fn form<'form>(&self) -> $crate::shape::Form<'form>
            where
                Self: 'form,
            {
                let $shape = self;
                $form
            }

            $(
                #[inline(always)]
                fn upright(&self) -> Option<&$crate::Placed<'_>> {
                    let $shape = self;
                    $upright
                }
            )?
        }
    };
}
use shape;

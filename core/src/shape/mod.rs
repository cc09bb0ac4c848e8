//! Things with a place in the world, and how two of them meet.

mod any;
mod baked;
mod form;
mod map;
pub(crate) mod meet;
mod morphology;
pub(crate) mod offsets;
mod paint;
mod paths;
mod placed;
mod pose;
mod posed;
pub(crate) mod queries;
mod raster;
pub(crate) mod shared;
mod spare;
mod warp;

pub use any::AnyShape;
pub use baked::Baked;
pub(crate) use form::Form;
pub use map::PlacedMap;
pub use placed::Placed;
pub use pose::{Pose, snap};
pub(crate) use pose::{landing, near_landing};
pub use posed::Posed;
pub(crate) use raster::Raster;

/// Whatever has a place in the world. The trait is sealed, and the queries need no import.
///
/// | Decided by | Shapes |
/// |---|---|
/// | Pixels | [`Placed`], [`Posed`], `&`[`Baked`], [`PlacedMap`] |
/// | Geometry | [`Rect`](crate::Rect), [`Circle`](crate::Circle), [`Capsule`](crate::Capsule), `&`[`Polygon`](crate::Polygon) |
///
/// Pixels decide when either shape has them: a geometric shape then has those whose centres lie in it, so one that is
/// under a pixel wide may have none. [`AnyShape`] holds any kind. So does an `Option`, whose `None` hits nothing, which
/// suits a dead entity.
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
    ($lifetime:lifetime, $type:ty, |$shape:ident| $form:expr $(, upright: $upright:expr)?) => {
        impl<$lifetime> $crate::Shape for $type {}

        impl<$lifetime> From<$type> for $crate::AnyShape<$lifetime> {
            #[inline(always)]
            fn from(shape: $type) -> Self {
                Self($crate::shape::Sealed::form(&shape))
            }
        }

        impl<$lifetime> $crate::shape::Sealed for $type {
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

/// Calls a macro with each type that has the queries on pixels, and `&` if they borrow it.
macro_rules! for_every_sprite {
    ($queries:ident) => {
        $queries!($crate::Placed<'_>);
        $queries!($crate::Posed<'_>);
        $queries!($crate::Baked, &);
        $queries!($crate::PlacedMap<'_>);
    };
}
pub(crate) use for_every_sprite;

/// `Polygon` has a `raycast` and a `contact` of its own.
macro_rules! for_every_shape_but_polygon {
    ($queries:ident) => {
        $crate::shape::for_every_sprite!($queries);
        $queries!($crate::Rect);
        $queries!($crate::Circle);
        $queries!($crate::Capsule);
        $queries!($crate::AnyShape<'_>);
    };
}
pub(crate) use for_every_shape_but_polygon;

macro_rules! for_every_shape {
    ($queries:ident) => {
        $crate::shape::for_every_shape_but_polygon!($queries);
        $queries!($crate::Polygon, &);
    };
}
pub(crate) use for_every_shape;

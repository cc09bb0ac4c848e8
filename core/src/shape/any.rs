//! [`AnyShape`], and how each shape type converts to it.

use std::fmt;

use glam::DVec2;

use super::{Baked, Form, Placed, PlacedMap, Posed, Sealed, Shape};
use crate::figure::Figure;
use crate::geom::{Bounds, pixel_corner};
use crate::{Capsule, Circle, Polygon, Rect};

/// A shape of any kind, for a list or a closure that mixes several kinds. Make one with `into()`. The default value
/// hits nothing.
///
/// ```
/// use hitmask::{AnyShape, Capsule, Circle, PairFinder, Rect};
///
/// let things: [AnyShape; 3] = [
///     Rect::new([0, 0], [10, 10]).into(),
///     Circle::new([30.0, 5.0], 4.0).into(),
///     Capsule::new([5.0, 5.0], [28.0, 5.0], 1.0).into(),
/// ];
/// assert_eq!(PairFinder::new().within(&things, |&thing| thing), [[0, 2], [1, 2]]);
/// ```
#[derive(Clone, Copy)]
pub struct AnyShape<'a>(pub(crate) Form<'a>);

impl Default for AnyShape<'_> {
    fn default() -> Self {
        Self(Form::Nothing)
    }
}

impl<'a, S: Shape + 'a> From<Option<S>> for AnyShape<'a> {
    #[inline(always)]
    fn from(shape: Option<S>) -> Self {
        Self(shape.form())
    }
}

impl fmt::Debug for AnyShape<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("AnyShape").field(&self.bounds()).finish()
    }
}

impl Shape for AnyShape<'_> {}

impl Sealed for AnyShape<'_> {
    #[inline(always)]
    fn form<'a>(&self) -> Form<'a>
    where
        Self: 'a,
    {
        self.0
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

shape!('a, Placed<'a>, |placed| Form::Placed(*placed, None), upright: Some(placed));
shape!('a, Posed<'a>, |posed| posed.0);
shape!('a, &'a Baked, |baked| Form::Placed(baked.placed(), None));
shape!('a, PlacedMap<'a>, |placed| Form::Map(*placed, None));
shape!('a, Rect, |rect| Form::of_bounds(rect.pixels()));
shape!('a, Circle, |circle| if circle.is_valid() { Form::Figure(Figure::Circle(*circle)) } else { Form::Nothing });
shape!('a, Capsule, |capsule| if capsule.is_valid() { Form::Figure(Figure::Capsule(*capsule)) } else { Form::Nothing });
shape!('a, &'a Polygon, |polygon| {
    if polygon.extent().is_empty() { Form::Nothing } else { Form::Figure(Figure::Polygon(polygon, DVec2::ZERO)) }
});

impl Form<'_> {
    pub(crate) fn of_bounds(pixels: Bounds) -> Self {
        let (min, max) = (pixel_corner(pixels.corner()), pixel_corner([pixels.right, pixels.bottom]));
        if pixels.is_empty() { Self::Nothing } else { Self::Figure(Figure::Rect { min, max }) }
    }
}

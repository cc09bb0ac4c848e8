//! The trait that every shape type implements.

use super::{Form, Placed};

/// Anything that has a position in the world and can be tested for collision. The trait is sealed, and you do not need
/// to import it to call the queries.
///
/// | Decided by | Shapes |
/// |---|---|
/// | Pixels | [`Placed`], [`Posed`](crate::Posed), `&`[`Baked`](crate::Baked), [`PlacedMap`](crate::PlacedMap) |
/// | Geometry | [`Rect`], [`Circle`], [`Capsule`], `&`[`Polygon`] |
///
/// If either shape is made of pixels, the test is done on pixels. A geometric shape then covers the pixels whose
/// centres lie inside it. A circle also covers the pixel that holds its centre, and a capsule each pixel that its centre
/// line passes through, so neither is ever too thin to hit.
///
/// [`AnyShape`](crate::AnyShape) can hold any kind of shape. An `Option` of a shape is also a shape: `None` hits
/// nothing, which is useful for a dead entity.
///
/// [`Rect`]: crate::Rect
/// [`Circle`]: crate::Circle
/// [`Capsule`]: crate::Capsule
/// [`Polygon`]: crate::Polygon
pub trait Shape: Sealed {}

pub trait Sealed: Copy + Send + Sync {
    #[doc(hidden)]
    fn form<'a>(&self) -> Form<'a>
    where
        Self: 'a;

    /// Returns the shape if it is an upright mask. This avoids the copies that [`Self::form`] makes in unoptimised
    /// builds.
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

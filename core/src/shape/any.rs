//! One type for every shape.

use std::fmt;

use super::{Form, Sealed, Shape};

/// Any shape, so that one closure can return several kinds. Make one with `into()`; the default hits nothing.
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

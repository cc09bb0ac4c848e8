//! Macros that give a query to every shape type, so that users need no trait in scope.

/// Calls a macro for each shape type that is made of pixels. It also passes `&` if the queries take `&self`.
macro_rules! for_every_sprite {
    ($queries:ident) => {
        $queries!($crate::Placed<'_>);
        $queries!($crate::Posed<'_>);
        $queries!($crate::Baked, &);
        $queries!($crate::PlacedMap<'_>);
    };
}
pub(crate) use for_every_sprite;

/// Leaves out `Polygon`, which has its own `raycast` and `contact`.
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

//! What can be seen from a point.

use bevy_math::{Dir2, IVec2, Rect, UVec2, Vec2};
use hitmask::{Baked, Mask};

use crate::space::{Units, flipped};

/// An eye, how far it sees, and in which directions. Pass it to [`SpatialQuery::visible`](crate::SpatialQuery::visible).
///
/// ```
/// use bevy::prelude::*;
/// use bevy_hitmask::prelude::*;
///
/// const WALLS: u32 = 1;
/// const THIEVES: u32 = 2;
///
/// fn keep_watch(space: SpatialQuery, mut view: Local<View>) -> Result {
///     let sight = Sight::new(Vec2::new(40.0, 90.0), 200.0).with_cone(Dir2::X, 1.2);
///     space.visible(sight, &SpatialQueryFilter::from_mask(WALLS), &mut view)?;
///     for thief in space.view_intersections(&view, &SpatialQueryFilter::from_mask(THIEVES)) {
///         info!("{thief} is seen");
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    eye: Vec2,
    radius: f32,
    cone: Option<(Dir2, f32)>,
}

impl Sight {
    /// Creates a sight that sees all round.
    pub fn new(eye: Vec2, radius: f32) -> Self {
        Self { eye, radius, cone: None }
    }

    /// Narrows it to a cone that is `width` radians wide in all.
    #[must_use]
    pub fn with_cone(self, direction: Dir2, width: f32) -> Self {
        Self { cone: Some((direction, width)), ..self }
    }

    pub(crate) fn in_pixels(self, units: Units) -> hitmask::Sight {
        let sight = hitmask::Sight::new(units.to_pixels(self.eye), self.radius * units.pixels_per_unit);
        self.cone.map_or(sight, |(direction, width)| sight.with_cone(flipped(*direction).to_angle(), width))
    }
}

/// The pixels that a [`Sight`] sees, including the faces of walls. Keep one and reuse it, so that nothing is allocated.
#[derive(Clone, Debug)]
pub struct View {
    pub(crate) pixels: Baked,
    pub(crate) units: Units,
}

impl View {
    /// Returns whether `point` is seen.
    pub fn contains(&self, point: Vec2) -> bool {
        self.pixels.contains_point(self.units.to_pixels(point))
    }

    /// The pixels that are seen, with the first row at the top. To draw a light or fog, stretch them over [`View::rect`].
    pub fn mask(&self) -> &Mask {
        self.pixels.mask()
    }

    /// The rectangle of the world that [`View::mask`] covers.
    pub fn rect(&self) -> Rect {
        let (corner, size) =
            (IVec2::from(self.pixels.position()), UVec2::new(self.mask().width(), self.mask().height()));
        Rect::from_corners(
            self.units.to_units(corner.as_vec2()),
            self.units.to_units(corner.as_vec2() + size.as_vec2()),
        )
    }
}

/// A view in which nothing is seen.
impl Default for View {
    fn default() -> Self {
        Self { pixels: Baked::default(), units: Units::new(1.0) }
    }
}

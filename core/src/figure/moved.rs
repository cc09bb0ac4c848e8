//! A figure after a game has moved it, with the rounding of the game's `f32` arithmetic.

use glam::{DVec2, Vec2};

use super::Figure;
use crate::geom::{pixel_at, pixel_corner, precise, rounded};
use crate::{Capsule, Circle};

/// Multiples of this add up with no rounding, at the coordinates that games use.
const TIDY: f64 = 1.0 / 256.0;

impl<'a> Figure<'a> {
    /// The figure moved by `by`. `None` if that takes it out of the range of `f32`.
    pub(crate) fn moved(&self, by: [f32; 2]) -> Option<Self> {
        let point = |point: [f32; 2]| Vec2::from(point) + Vec2::from(by);
        let moved = match *self {
            Self::Rect { min, max } => Self::Rect { min: min + precise(by), max: max + precise(by) },
            Self::Circle(circle) => Self::Circle(Circle::new(point(circle.center()), circle.radius())),
            Self::Capsule(it) => Self::Capsule(Capsule::new(point(it.start()), point(it.end()), it.radius())),
            Self::Polygon(polygon, offset) => Self::Polygon(polygon, offset + precise(by)),
        };
        moved.rounding().is_finite().then_some(moved)
    }

    /// A little more than the error in its coordinates that moving it in `f32` can cause.
    pub(crate) fn rounding(&self) -> f64 {
        let [min, max] = self.extent();
        min.abs().max(max.abs()).max_element() * 2.0 * f64::from(f32::EPSILON)
    }

    /// How far from [`Self::moved`] the figure may land. A game may add the motion to the figure's own points, or to a
    /// position from which it builds the figure, and those round differently.
    pub(crate) fn doubt(&self, by: [f32; 2], moved: &Self) -> f64 {
        let is_tidy = |point: DVec2| pixel_corner(pixel_at(point / TIDY)) == point / TIDY;
        let [min, max] = self.extent();
        let is_exact = by == [0.0; 2] || is_tidy(precise(by)) && is_tidy(self.anchor()) && is_tidy(min + max);
        if is_exact { 0.0 } else { self.rounding().max(moved.rounding()) }
    }

    /// A figure with every pixel that this one can have, relative to its position, after whole-pixel moves in `f32`.
    pub(crate) fn with_room_for_rounding(&self) -> Self {
        let is_exact = matches!(self, Self::Rect { .. } | Self::Polygon(..)) || self.doubt([1.0; 2], self) == 0.0;
        if is_exact { *self } else { self.find_within(self.rounding(), |_| true).unwrap_or(*self) }
    }

    /// Whether [`Self::find_within`] tries just one figure, which then holds all of this one.
    pub(crate) fn has_one_cover(&self) -> bool {
        !matches!(self, Self::Polygon(..)) && self.thin_center_line().is_none()
    }

    /// The first of a few figures that passes `test`. Together they cover this one wherever it is within `doubt`.
    pub(crate) fn find_within(&self, doubt: f64, test: impl Fn(&Self) -> bool) -> Option<Self> {
        let grown = |radius: f32| ((f64::from(radius) + doubt) as f32).min(f32::MAX);
        let corners = [DVec2::ONE, DVec2::NEG_ONE, DVec2::ONE.perp(), DVec2::NEG_ONE.perp()];
        let cover = match *self {
            Self::Rect { min, max } => Self::Rect { min: min - doubt, max: max + doubt },
            Self::Circle(circle) => Self::Circle(Circle::new(circle.center(), grown(circle.radius()))),
            Self::Capsule(it) => Self::Capsule(Capsule::new(it.start(), it.end(), grown(it.radius()))),
            Self::Polygon(polygon, offset) => {
                return corners.into_iter().map(|corner| Self::Polygon(polygon, offset + corner * doubt)).find(test);
            }
        };
        if self.thin_center_line().is_some() {
            return corners.into_iter().filter_map(|corner| cover.moved(rounded(corner * doubt))).find(test);
        }
        Some(cover).filter(test)
    }
}

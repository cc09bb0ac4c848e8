//! Placing an image in the world, and placing a shape again after it has moved.

use glam::{DMat2, Vec2};

use super::pose::landing;
use super::warp::Warp;
use super::{Form, Origin, Placed, PlacedMap};
use crate::figure::Figure;
use crate::geom::{Point, WORLD, difference, pixel_at, pixel_corner, precise, rounded, sum};
use crate::{Mask, TileMap};

impl Origin {
    /// The whole-pixel position of an upright image. `None` if it is NaN or outside the world.
    #[inline(always)]
    pub(crate) fn corner(self) -> Option<Point> {
        let corner = precise(self.position) - precise(self.pivot);
        ((corner.x.abs() < WORLD) & (corner.y.abs() < WORLD)).then(|| landing(corner))
    }

    fn moved(self, by: [f32; 2]) -> Self {
        Self { position: (Vec2::from(self.position) + Vec2::from(by)).into(), ..self }
    }
}

impl<'a> Form<'a> {
    /// An image point p lands at `position + matrix · (p − pivot)`.
    #[inline(always)]
    pub(crate) fn posed(mask: &'a Mask, matrix: DMat2, origin: Origin) -> Self {
        if matrix == DMat2::IDENTITY {
            return Self::upright(mask, origin);
        }
        Warp::new(mask, matrix, precise(origin.position), precise(origin.pivot)).map_or(Self::Nothing, Self::Warped)
    }

    #[inline(always)]
    fn upright(mask: &'a Mask, origin: Origin) -> Self {
        origin.corner().map_or(Self::Nothing, |position| Self::Placed(Placed { mask, position }, Some(origin)))
    }

    /// [`Self::posed`], for a map.
    pub(crate) fn posed_map(map: &'a TileMap, matrix: DMat2, origin: Origin) -> Self {
        if matrix == DMat2::IDENTITY {
            return origin
                .corner()
                .map_or(Self::Nothing, |position| Self::Map(PlacedMap { map, position }, Some(origin)));
        }
        Warp::new(map, matrix, precise(origin.position), precise(origin.pivot)).map_or(Self::Nothing, Self::WarpedMap)
    }

    /// The shape that a game gets when it adds `by` to this one's position. Its pixels need not be a shifted copy. A
    /// shape whose position is whole moves by `by` rounded as [`snap`](crate::snap) does.
    pub(crate) fn moved(&self, by: [f32; 2]) -> Self {
        let whole = || landing(precise(by));
        match *self {
            Self::Nothing => Self::Nothing,
            Self::Placed(placed, None) => Self::Placed(placed.moved(whole()), None),
            Self::Placed(placed, Some(origin)) => Self::upright(placed.mask, origin.moved(by)),
            Self::Map(placed, None) => Self::Map(PlacedMap { position: sum(placed.position, whole()), ..placed }, None),
            Self::Map(placed, Some(origin)) => Self::posed_map(placed.map, DMat2::IDENTITY, origin.moved(by)),
            Self::Warped(warp) => warp.moved(by).map_or(Self::Nothing, Self::Warped),
            Self::WarpedMap(warp) => warp.moved(by).map_or(Self::Nothing, Self::WarpedMap),
            Self::Figure(figure) => figure.moved(by).map_or(Self::Nothing, Self::Figure),
        }
    }

    /// The position that [`Self::moved`] adds to, if it has a single one.
    pub(crate) fn position(&self) -> Option<[f32; 2]> {
        match self {
            Self::Placed(_, origin) | Self::Map(_, origin) => origin.map(|origin| origin.position),
            Self::Warped(warp) => Some(warp.position().into()),
            Self::WarpedMap(warp) => Some(warp.position().into()),
            Self::Figure(Figure::Circle(circle)) => Some(circle.center()),
            Self::Nothing | Self::Figure(_) => None,
        }
    }

    /// The whole pixels by which a move of `by` shifts this shape's pixels, if it is known to change nothing else.
    pub(crate) fn shift_after(&self, by: [f32; 2]) -> Option<Point> {
        if let Self::Figure(figure @ Figure::Circle(circle)) = self {
            let (shift, center) = (pixel_at(precise(by)), Vec2::from(circle.center()));
            let is_exact = (center + Vec2::from(by)).as_dvec2() - center.as_dvec2() == pixel_corner(shift);
            return (is_exact && figure.doubt(by, figure) == 0.0).then_some(shift);
        }
        let start = self.corner()?;
        Some(difference(self.moved(by).corner()?, start))
    }

    /// The whole-pixel position of an upright image, whose pixels only ever shift as it moves.
    pub(crate) fn corner(&self) -> Option<Point> {
        match self {
            Self::Placed(Placed { position, .. }, _) | Self::Map(PlacedMap { position, .. }, _) => Some(*position),
            Self::Nothing | Self::Warped(_) | Self::WarpedMap(_) | Self::Figure(_) => None,
        }
    }

    /// The same shape, with a position that may have a fraction when it is moved.
    pub(crate) fn with_fractions(&self) -> Self {
        let origin = |corner: Point| Some(Origin { position: rounded(pixel_corner(corner)), pivot: [0.0; 2] });
        match *self {
            Self::Placed(placed, None) => Self::Placed(placed, origin(placed.position)),
            Self::Map(placed, None) => Self::Map(placed, origin(placed.position)),
            Self::Nothing
            | Self::Placed(..)
            | Self::Warped(_)
            | Self::Map(..)
            | Self::WarpedMap(_)
            | Self::Figure(_) => *self,
        }
    }

    /// Whether its position can only be whole.
    pub(crate) fn is_whole(&self) -> bool {
        matches!(self, Self::Placed(_, None) | Self::Map(_, None))
    }

    /// The placement that `is_blocked`, if there is one, among those that a game may get by moving this by `by`.
    pub(crate) fn blocked_after(&self, by: [f32; 2], is_blocked: &dyn Fn(&Form) -> bool) -> Option<Self> {
        let moved = self.moved(by);
        let figures = self.figure().zip(moved.figure());
        let doubt = figures.map_or(0.0, |(start, end)| start.doubt(by, end));
        let Some((start, end)) = figures.filter(|_| doubt != 0.0) else { return Some(moved).filter(is_blocked) };
        let blocked_near = |figure: &Figure<'a>| figure.find_within(doubt, |it| is_blocked(&Form::Figure(*it)));
        let near_end = blocked_near(end);
        if (near_end.is_some() || !end.has_one_cover()) && is_blocked(&moved) {
            return Some(moved);
        }
        // A shape that starts within rounding of an obstacle must still be able to slide along it.
        near_end.filter(|_| blocked_near(start).is_none()).map(Self::Figure)
    }
}

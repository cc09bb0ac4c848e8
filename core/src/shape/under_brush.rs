//! Which pixels of a rotated or scaled image lie under a brush that is in world coordinates.
//!
//! A pixel does if the brush holds its centre, or holds a world pixel that shows it. So erasing those leaves nothing of the
//! image under the brush, however it is scaled.

use std::sync::LazyLock;

use glam::DVec2;

use super::{Form, Placed, PlacedMap, Raster, meet};
use crate::Mask;
use crate::geom::{Bounds, Coverage, Point, pixel_at};
use crate::shape::warp::Warp;

static DOT: LazyLock<Mask> = LazyLock::new(|| Mask::from_fn(1, 1, |_| true).unwrap_or_default());

impl<'a> Form<'a> {
    /// An image in its own coordinates.
    pub(crate) fn unplaced(&self) -> Self {
        match self {
            Self::Placed(Placed { mask, .. }, _) => Self::Placed(mask.at([0, 0]), None),
            Self::Warped(warp) => Self::Placed(warp.image().at([0, 0]), None),
            Self::Map(PlacedMap { map, .. }, _) => Self::Map(map.at([0, 0]), None),
            Self::WarpedMap(warp) => Self::Map(warp.image().at([0, 0]), None),
            Self::Nothing | Self::Figure(_) => Self::Nothing,
        }
    }

    /// For a warped image, adds areas in its own coordinates that together hold the solid pixels under `brush`.
    pub(crate) fn find_under(&self, brush: &Form, areas: &mut Vec<Bounds>) {
        let (image, window) = (self.unplaced(), brush.bounds().intersection(self.bounds()).grown([1, 1]));
        let mut search =
            |near: Bounds, to_world: &dyn Fn(Bounds) -> [DVec2; 2], dot: &dyn Fn(Point) -> Option<Warp<'a>>| {
                Search { image, brush, to_world, dot }.add(near.grown([1, 1]).intersection(image.bounds()), areas);
            };
        match self {
            Self::Warped(warp) => search(warp.image_box(window), &|it| warp.world_box(it), &|at| warp.part(&DOT, at)),
            Self::WarpedMap(warp) => {
                search(warp.image_box(window), &|it| warp.world_box(it), &|at| warp.part(&DOT, at))
            }
            Self::Nothing | Self::Placed(..) | Self::Map(..) | Self::Figure(_) => {}
        }
    }
}

struct Search<'s, 'a> {
    image: Form<'a>,
    brush: &'s Form<'s>,
    to_world: &'s dyn Fn(Bounds) -> [DVec2; 2],
    /// One pixel of the image, placed as the image is.
    dot: &'s dyn Fn(Point) -> Option<Warp<'a>>,
}

impl Search<'_, '_> {
    fn add(&self, area: Bounds, areas: &mut Vec<Bounds>) {
        if area.is_empty() || Raster::from(&self.image).is_clear(area) {
            return;
        }
        let world @ [min, max] = (self.to_world)(area);
        match self.brush.coverage(Bounds::touched_by(world)) {
            Coverage::Clear => {}
            Coverage::Solid => areas.push(area),
            Coverage::Unknown if area.area() > 1 => area.halves(1).into_iter().for_each(|half| self.add(half, areas)),
            Coverage::Unknown => {
                let holds_center = self.brush.has(pixel_at(min.midpoint(max)));
                let shows =
                    || (self.dot)(area.corner()).is_some_and(|dot| meet::overlaps(&Form::Warped(dot), self.brush));
                areas.extend((holds_center || shows()).then_some(area));
            }
        }
    }
}

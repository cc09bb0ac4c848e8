//! Turns colliders into the obstacles that the motion code reads. Rays, casts, sweeps and walks all gather them here.

use glam::DVec2;

use super::slots::Slots;
use crate::geom::{Bounds, Point, difference, precise};
use crate::motion::obstacles::{Gathered, Obstacle};
use crate::motion::strikes::Targets;
use crate::pool::{Scratch, scratch};
use crate::shape::{Form, Raster, landing};

/// A collider, or one cell of a one-way tile map.
pub(super) struct Piece<'a> {
    pub slot: u32,
    pub is_one_way: bool,
    /// Where it is now.
    pub end: Form<'a>,
    /// Where its move started, if it has one.
    pub start: Option<Form<'a>>,
}

scratch!(Piece);

/// Pieces, in the order that breaks ties between them.
#[derive(Default)]
pub(super) struct Gathering<'a> {
    pub pieces: Scratch<Piece<'a>>,
}

impl<'a> Gathering<'a> {
    /// The colliders where they are now, as a query sees them.
    pub fn at_rest(slots: &'a Slots, found: &[u32]) -> Self {
        let mut gathering = Self::default();
        found.iter().for_each(|&slot| gathering.add(slots, slot, None, slots.form(slot)));
        gathering
    }

    /// The colliders as a walker in `area` sees them. Each starts from the placement that the walker last stood on, and
    /// each cell of a one-way map is a ledge of its own.
    pub fn for_walker(slots: &'a Slots, found: &[u32], area: Bounds) -> Self {
        let mut gathering = Self::default();
        for &slot in found {
            if !slots.is_moving(slot) {
                gathering.add_for_walker(slots, slot, None, slots.form(slot), area);
                continue;
            }
            let moved = slots.move_of(slot);
            // Cells are matched from the start of a move to its end, so a map counts as having had its present shape.
            let is_split = slots.body(slot).is_one_way && moved.end.tile_map().is_some();
            let start = slots.earlier_parts(slot).map_or(moved.start, |(shape, placement)| {
                placement.form(if is_split { &slots.body(slot).shape } else { shape }, slots.start(slot))
            });
            gathering.add_for_walker(slots, slot, Some(start), moved.end, area);
        }
        gathering
    }

    fn add_for_walker(&mut self, slots: &'a Slots, slot: u32, start: Option<Form<'a>>, end: Form<'a>, area: Bounds) {
        if !(slots.body(slot).is_one_way && end.tile_map().is_some()) {
            return self.add(slots, slot, start, end);
        }
        let mut area = area.grown([2, 2]);
        let [min, max] = area.centers();
        area = area.swept(Bounds::spanning([0, 0], steps_of(slots, slot)));
        if start.is_some() && slots.turns(slot) {
            let corners = [min, min.with_x(max.x), max, min.with_y(max.y)].map(|it| slots.carried(slot, it));
            area = corners.into_iter().fold(area, |area, corner| area.union(Bounds::touched_by([corner; 2])));
        }
        end.for_each_cell(area, &mut |mask, corner| {
            self.add(slots, slot, start.map(|start| start.cell(mask, corner)), end.cell(mask, corner));
        });
    }

    pub fn add(&mut self, slots: &Slots, slot: u32, start: Option<Form<'a>>, end: Form<'a>) {
        self.pieces.push(Piece { slot, is_one_way: slots.body(slot).is_one_way, end, start });
    }

    /// Each piece where it is now, and where it started if it is moving.
    pub fn obstacles(&self) -> impl Iterator<Item = (Obstacle<'_>, Option<Raster<'_>>)> {
        self.pieces.iter().enumerate().map(|(rank, piece)| {
            let (index, is_one_way) = (piece.slot as usize, piece.is_one_way);
            (Obstacle { index, rank, raster: (&piece.end).into(), is_one_way }, piece.start.as_ref().map(Raster::from))
        })
    }

    /// Calls `work` with the pieces as the targets of a ray or a moving shape. If that `is_figure`, geometry decides
    /// between it and other figures. The pieces must all move alike, by `shift`.
    pub fn with_targets<R>(&self, is_figure: bool, shift: DVec2, work: impl FnOnce(Targets) -> R) -> R {
        let [starts, ends, figures] = &mut <[Gathered; 3]>::default();
        let is_geometry = |obstacle: &Obstacle| is_figure && obstacle.raster.figure().is_some();
        let at_start = || self.obstacles().map(|(it, start)| Obstacle { raster: start.unwrap_or(it.raster), ..it });
        let starts = starts.of(at_start().filter(|it| !is_geometry(it)));
        let ends = match self.pieces.iter().any(|piece| piece.start.is_some()) {
            true => ends.of(self.obstacles().map(|(it, _)| it).filter(|it| !is_geometry(it))),
            false => starts,
        };
        work(Targets { starts, ends, figures: figures.unindexed(at_start().filter(is_geometry)), shift })
    }
}

/// The whole pixels by which a collider carries a walker. Over many moves they add up to the whole distance.
pub(super) fn steps_of(slots: &Slots, slot: u32) -> Point {
    let (shift, motion) = (slots.shift(slot), slots.motion(slot));
    if shift != motion {
        return landing(shift);
    }
    difference(landing(precise(slots.body(slot).position)), landing(precise(slots.start(slot))))
}

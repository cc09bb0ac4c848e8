//! A move, and the obstacles that it is tested against.

use glam::DVec2;

use crate::geom::precise;
use crate::motion::obstacles::Obstacles;
use crate::shape::{Form, Move, PixelCache, Raster};

/// Obstacles that all move alike, or are all at rest.
#[derive(Clone, Copy)]
pub(crate) struct Targets<'a> {
    /// Those that pixels decide, where they start and where they end. They act as one mask.
    pub starts: Obstacles<'a>,
    pub ends: Obstacles<'a>,
    /// Those that geometry decides, where they start.
    pub figures: Obstacles<'a>,
    /// How far their pixels move.
    pub shift: DVec2,
}

impl<'a> Targets<'a> {
    pub fn at_rest(pixels: Obstacles<'a>, figures: Obstacles<'a>) -> Self {
        Self { starts: pixels, ends: pixels, figures, shift: DVec2::ZERO }
    }
}

/// A move as the targets see it, so that they stay where they start. Its strikes are in that frame too.
#[derive(Clone, Copy)]
pub(crate) struct Cast<'a> {
    pub(super) mover: &'a Move<'a>,
    /// The mover's pixels at its start.
    pub(super) pixels: Raster<'a>,
    pub(super) targets: Targets<'a>,
    /// The mover's motion, and the shift of its pixels, relative to the targets.
    pub(super) motion: DVec2,
    pub(super) shift: DVec2,
    /// Whether the game has yet to make the move, so that its end may be rounded another way.
    pub(super) is_proposed: bool,
}

impl<'a> Cast<'a> {
    /// For a move that a collider has made.
    pub fn made(mover: &'a Move<'a>, targets: Targets<'a>) -> Self {
        let (motion, shift) = (mover.motion - targets.shift, mover.shift() - targets.shift);
        Self { mover, pixels: (&mover.start).into(), targets, motion, shift, is_proposed: false }
    }

    /// For a move that a game asks about, among obstacles at rest.
    pub fn proposed(mover: &'a Move<'a>, targets: Targets<'a>) -> Self {
        Self { is_proposed: true, ..Self::made(mover, targets) }
    }

    /// Makes it read the mover's pixels through `cache`, which is for the mover's start.
    pub fn through(self, cache: &'a Option<PixelCache<'a>>) -> Self {
        Self { pixels: self.pixels.through(cache), ..self }
    }

    /// The real placement that overlaps pixels, if the mover has one after moving by `by`.
    pub(super) fn blocked_after(&self, by: [f32; 2]) -> Option<Form<'a>> {
        self.mover.start.blocked_after(by, &|form| self.targets.starts.meet(form.into()))
    }

    /// Whether the mover can really be placed after moving by `by`, which may be a little off its line.
    pub(super) fn can_stop_at(&self, by: [f32; 2]) -> bool {
        let reaches = |figure| {
            let strike = self.mover.start.figure().and_then(|mover| mover.cast(precise(by), figure));
            strike.is_none_or(|strike| strike.t >= 1.0)
        };
        self.blocked_after(by).is_none()
            && self.targets.figures.all().iter().filter_map(|it| it.raster.figure()).all(reaches)
    }
}

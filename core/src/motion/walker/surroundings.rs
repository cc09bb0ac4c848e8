//! What a walker moves among: the colliders of a world, or a list of masks.

use crate::geom::{Bounds, Point};
use crate::motion::obstacles::{Gather, Obstacle};
use crate::pool::scratch;
use crate::shape::Raster;

/// An obstacle that has moved, or changed its pose or shape, in this frame.
#[derive(Clone, Copy)]
pub(crate) struct Platform<'a> {
    /// Where it really started, and where it really is now.
    pub start: Obstacle<'a>,
    pub end: Raster<'a>,
    /// The whole pixels by which it moves. Shifting `start` by this only approximates `end`.
    pub motion: Point,
}

scratch!(Platform);

/// The source of a walker's obstacles.
pub(crate) trait Surroundings {
    /// Calls `work` once, with the obstacles at their current positions and a list of those that moved in this frame.
    /// Both include at least everything that overlaps `area` or passed through it.
    fn near(&self, area: Bounds, work: &mut dyn FnMut(Gather, &[Platform]));

    /// Told each corner of the body's own path, as a position of its mask.
    fn pass(&self, _position: Point) {}

    /// Whether the body is one of a world's colliders.
    fn moves_a_character(&self) -> bool {
        false
    }
}

pub(super) struct List<'g, 'a>(pub Gather<'g, 'a>);

impl Surroundings for List<'_, '_> {
    fn near(&self, _: Bounds, work: &mut dyn FnMut(Gather, &[Platform])) {
        work(self.0, &[]);
    }
}

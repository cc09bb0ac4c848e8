//! A move: the real placement that a shape starts from, and the one that it ends at.
//!
//! The two differ by more than a shift. A rotated sprite or a circle has other pixels at each fractional position, and
//! an upright sprite is snapped from wherever its fraction has reached. So the searches, which shift one set of pixels
//! by whole steps, only propose a result, and the real placements decide.

use glam::DVec2;

use super::Form;
use crate::geom::{WORLD, difference, pixel_corner, precise};

#[derive(Clone, Copy)]
pub(crate) struct Move<'a> {
    pub start: Form<'a>,
    pub end: Form<'a>,
    /// How far the position moves.
    pub motion: DVec2,
}

impl<'a> Move<'a> {
    /// `motion` must be finite.
    pub fn by(start: Form<'a>, motion: [f32; 2]) -> Self {
        Self { start, end: start.moved(motion), motion: precise(motion) }
    }

    /// How far the pixels move. For an upright image this is whole, and otherwise it is the motion.
    pub fn shift(&self) -> DVec2 {
        match self.start.corner().zip(self.end.corner()) {
            Some((start, end)) if self.motion.abs().max_element() < WORLD / 2.0 => pixel_corner(difference(end, start)),
            _ => self.motion,
        }
    }
}

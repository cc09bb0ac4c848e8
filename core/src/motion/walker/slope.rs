//! A walker's slope limit, in terms of the staircase that a slope is on pixels.

use crate::geom::Point;

/// How many columns of the ground's profile are read on each side: enough to detect a slope a few degrees too steep.
pub(super) const COLUMNS: i64 = 16;

/// A taller riser is a wall, and ends the profile. So does rising by this much in all.
pub(super) const TALLEST: i64 = 64;

/// Treads up to this long can be part of any slope, since enlarged or rough art has them.
const SHORT_TREAD: i64 = 2;
const LONGEST_TREAD: i64 = 16;

/// How far from the body the profile looks.
pub(super) const PROFILE_REACH: Point = [COLUMNS + 2 * LONGEST_TREAD + 2, 2 * TALLEST + 2];

/// The steepest ground that can be stood on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slope {
    pub gradient: f64,
    /// The tallest riser that such a slope has. `tread` is the longest tread that a steeper slope has.
    pub riser: i64,
    pub tread: i64,
}

impl Slope {
    pub fn new(radians: f32) -> Self {
        // An `f32` cannot represent 45° exactly, and a gradient of 1 should be just within that limit.
        let gradient = libm::tan(radians.into()) * (1.0 - 1e-6);
        let tread = (gradient.recip().ceil() as i64).clamp(SHORT_TREAD, LONGEST_TREAD);
        Self { gradient, riser: (gradient.ceil() as i64).min(TALLEST), tread }
    }

    /// Whether `rise` over `columns` is more than any slope within the limit could give, however it falls on the
    /// pixels.
    pub fn is_exceeded(self, columns: i64, rise: i64) -> bool {
        (rise - 1) as f64 >= columns as f64 * self.gradient
    }
}

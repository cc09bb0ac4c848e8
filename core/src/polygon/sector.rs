//! Sectors of a circle, for cones and melee arcs.

use std::f64::consts::{FRAC_PI_8, TAU};

use glam::DVec2;

use super::Polygon;
use crate::Error;
use crate::geom::precise;

/// How far a side may lie inside the true arc.
const TOLERANCE: f64 = 0.125;

impl Polygon {
    /// A slice of a circle that is `width` radians wide in all, and is centred on `heading`. Angles are measured from +x
    /// toward +y. A width of a whole turn or more gives the whole circle. It is within a quarter of a pixel of the true
    /// arc, wherever an `f32` is that fine.
    ///
    /// ```
    /// let swing = hitmask::Polygon::sector([0.0, 0.0], 40.0, 0.0, 2.0)?;
    /// assert!(swing.contains_point([30.0, 10.0]) && !swing.contains_point([0.0, 30.0]));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the radius or the width is not positive, a number is not finite, or the sector is too far out.
    #[doc(alias("cone", "arc", "pie"))]
    pub fn sector(center: impl Into<[f32; 2]>, radius: f32, heading: f32, width: f32) -> Result<Self, Error> {
        sector(center.into(), radius, heading, width)
    }
}

fn sector(center: [f32; 2], radius: f32, heading: f32, width: f32) -> Result<Polygon, Error> {
    let check = |name, value: f32, is_valid: bool, range| {
        (is_valid && value.is_finite()).then_some(f64::from(value)).ok_or(Error::BadNumber { name, value, range })
    };
    let radius = check("radius of a sector", radius, radius > 0.0, "positive and finite")?;
    let width = check("width of a sector", width, width > 0.0, "positive and finite")?;
    let heading = check("heading of a sector", heading, true, "finite")?;
    // Vertices that are nearer together than this angle could be rounded on to one line, or past each other.
    let finest = (4.0 * f64::from(f32::EPSILON) * (precise(center).abs().max_element() + radius) / radius).min(1.0);
    let is_whole = width > TAU - finest;
    let width = if is_whole { TAU } else { width.max(finest) };
    let sides = (width / (8.0 * TOLERANCE / radius).sqrt().min(FRAC_PI_8).max(finest)).ceil() as usize;
    let arc = (0..=sides - usize::from(is_whole)).map(|side| {
        let (sin, cos) = libm::sincos(heading % TAU + width * (side as f64 / sides as f64 - 0.5));
        (precise(center) + DVec2::new(cos, sin) * radius).as_vec2().to_array()
    });
    Polygon::new(Vec::from_iter((!is_whole).then_some(center).into_iter().chain(arc)))
}

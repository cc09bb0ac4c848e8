//! The cosine and sine of an angle, the same on every CPU.
//!
//! Every rotated sprite needs them every frame. libm branches on the size of the angle, and that branch is mispredicted
//! so often that it costs as much as the rest of setting up a pose.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::nearest_and_value;

/// The circle is divided into this many sectors. An angle is split into a whole number of sectors, whose direction
/// comes from a table, and a small remainder.
const SECTORS: usize = 64;
const SECTOR: f64 = TAU / SECTORS as f64;

/// A sector's angle, split into its leading 32 bits and the rest. The rest also corrects the rounding error of `PI`.
const SECTOR_HEAD: f64 = f64::from_bits(SECTOR.to_bits() >> 21 << 21);
const SECTOR_TAIL: f64 = (SECTOR - SECTOR_HEAD) + 1.224_646_799_147_353_2e-16 * (SECTOR / PI);

/// Up to this angle, multiplying the number of sectors by [`SECTOR_HEAD`] is exact.
const NEAR: f32 = 1e5;

/// The Taylor series of cos x and of (sin x) / x, in powers of x².
const SERIES: [DVec2; 10] = {
    let (mut terms, mut power) = ([DVec2::ONE; 10], 1);
    while power < terms.len() {
        let (before, even) = (terms[power - 1], 2.0 * power as f64);
        terms[power] = DVec2::new(-before.x / (even * (even - 1.0)), -before.y / (even * (even + 1.0)));
        power += 1;
    }
    terms
};

/// The direction at the start of each sector, and the same direction rotated by 90°.
static DIRECTIONS: [[DVec2; 2]; SECTORS] = {
    let (mut directions, mut step) = ([[DVec2::ZERO; 2]; SECTORS], 0);
    while step < SECTORS / 4 {
        // From −45° to 45°, where the series is most accurate.
        let sectors = step as f64 - (SECTORS / 8) as f64;
        let (angle, mut sum, mut power) = (sectors * SECTOR_HEAD + sectors * SECTOR_TAIL, DVec2::ZERO, SERIES.len());
        while power > 0 {
            power -= 1;
            sum = DVec2::new(sum.x * angle * angle + SERIES[power].x, sum.y * angle * angle + SERIES[power].y);
        }
        let (mut direction, mut quarter) = (DVec2::new(sum.x, sum.y * angle), 0);
        while quarter < 4 {
            let next = DVec2::new(-direction.y, direction.x);
            directions[(step + quarter * SECTORS / 4 + SECTORS * 7 / 8) % SECTORS] = [direction, next];
            (direction, quarter) = (next, quarter + 1);
        }
        step += 1;
    }
    directions
};

/// The vector (1, 0) rotated by `radians`, which is (cos, sin).
#[inline(always)]
pub(crate) fn turned_x_axis(radians: f32) -> DVec2 {
    if radians.abs() > NEAR {
        return far_turned_x_axis(radians);
    }
    let (sector, sectors) = nearest_and_value(f64::from(radians) * SECTOR.recip());
    let rest = f64::from(radians) - sectors * SECTOR_HEAD - sectors * SECTOR_TAIL;
    let ([along, across], square) = (DIRECTIONS[sector as usize % SECTORS], rest * rest);
    // Estrin's scheme: the multiplications are independent, so the CPU can overlap them.
    let tail = (SERIES[1] + SERIES[2] * square) + (SERIES[3] + SERIES[4] * square) * (square * square);
    along + ((along * square * tail.x + across * rest * square * tail.y) + across * rest)
}

#[cold]
fn far_turned_x_axis(radians: f32) -> DVec2 {
    let (sin, cos) = libm::sincos(radians.into());
    DVec2::new(cos, sin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_libm_to_rounding() {
        let mut rng = fastrand::Rng::with_seed(1);
        let random = (0..200_000).map(|_| (rng.f32() - 0.5) * 10_f32.powi(rng.i32(-9..9)));
        for radians in random.chain((-99..99).map(|eighths| eighths as f32 * std::f32::consts::FRAC_PI_4)) {
            let (sin, cos) = libm::sincos(radians.into());
            assert!(turned_x_axis(radians).abs_diff_eq(DVec2::new(cos, sin), 2.0 * f64::EPSILON), "{radians}");
        }
        assert!(turned_x_axis(f32::NAN).is_nan() && turned_x_axis(f32::INFINITY).is_nan());
    }
}

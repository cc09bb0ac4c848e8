//! Checks a contact against the real shape, which has other pixels once it has been moved by a fraction.

use glam::DVec2;

use super::facing::STEPS;
use crate::Contact;
use crate::geom::{pixel_corner, rounded};
use crate::shape::{Form, Raster, intersection};

/// What is added to the proposed depth, in turn.
const EXTRA_DEPTHS: [f64; 7] = [0.0, 0.25, -0.25, 0.5, 0.75, 1.0, 1.5];

/// Moves of less than a pixel are tried at this many lengths along the axes, where slots mostly lie.
const FINE_LENGTHS: u32 = 64;

/// They are tried in these other directions, each also turned by quarters, at one in this many of those lengths.
const SLANTS: [DVec2; 3] = [DVec2::new(12.0, 5.0), DVec2::ONE, DVec2::new(5.0, 12.0)];
const COARSE_EVERY: u32 = 8;

/// The search for a move that frees `mover` from `fixed`.
pub(super) struct Separation<'a> {
    pub fixed: Raster<'a>,
    pub mover: &'a Form<'a>,
    pub point: [f32; 2],
}

impl Separation<'_> {
    /// The shortest move of less than a pixel that frees the mover. A shape that nearly fits a slot needs this, since
    /// every whole move is blocked there. It is given the pixels of both shapes around their overlap.
    pub fn within_a_pixel(&self, [fixed, pixels]: [Raster; 2]) -> Option<Contact> {
        // A move that short cannot clear a shared pixel that has a whole pixel of either shape all around it.
        let is_inside = |inner: Raster, other: Raster| {
            let around = |index: usize| {
                if index == 9 { other } else { inner.moved([index as i64 % 3 - 1, index as i64 / 3 - 1]) }
            };
            intersection::any(&std::array::from_fn::<_, 10, _>(|index| around(9 - index)))
        };
        if self.mover.corner().is_some() || is_inside(fixed, pixels) || is_inside(pixels, fixed) {
            return None;
        }
        short_moves().find_map(|by| self.freed_by(by.normalize(), by.length()))
    }

    /// A move that really frees the mover, as near as possible to the proposed `normal` and `depth`. `shortest` is the
    /// shortest whole move that frees its pixels.
    pub fn near(&self, normal: DVec2, depth: f64, shortest: DVec2, max_depth: f64) -> Option<Contact> {
        if self.mover.is_whole() {
            return Some(Contact { point: self.point, normal: rounded(normal), depth: depth as f32 });
        }
        let along_normal = EXTRA_DEPTHS.iter().map(|extra| (normal, depth + extra));
        let around_shortest = std::iter::once(DVec2::ZERO).chain(short_moves()).map(|by| shortest + by);
        let farther = (1..).map(|steps| (normal, depth + 2.0 * f64::from(steps))).take_while(|way| way.1 <= max_depth);
        let mut ways = along_normal.chain(around_shortest.map(|by| (by.normalize(), by.length()))).chain(farther);
        ways.find_map(|(normal, depth)| self.freed_by(normal, depth))
    }

    fn freed_by(&self, normal: DVec2, depth: f64) -> Option<Contact> {
        let (normal, depth) = (rounded(normal), depth as f32);
        let blocked =
            self.mover.blocked_after([normal[0] * depth, normal[1] * depth], &|it| self.fixed.overlaps(it.into()));
        blocked.is_none().then_some(Contact { point: self.point, normal, depth })
    }
}

/// Moves of less than a pixel, shortest first.
fn short_moves() -> impl Iterator<Item = DVec2> {
    (1..FINE_LENGTHS).flat_map(|step| {
        let (length, slants) =
            (f64::from(step) / f64::from(FINE_LENGTHS), if step % COARSE_EVERY == 0 { 12 } else { 0 });
        (0..4 + slants).map(move |number: usize| {
            let direction = if number < 4 { DVec2::X } else { SLANTS[number / 4 - 1].normalize() };
            pixel_corner(STEPS[3 - number % 4]).rotate(direction) * length
        })
    })
}

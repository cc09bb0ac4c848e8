//! The test oracle: random figures, each also described as a union of convex parts, and a simple distance between two
//! such unions.

use fastrand::Rng;
use glam::{DMat2, DVec2};

use crate::figure::Figure;
use crate::geom::{precise, rounded};
use crate::{Capsule, Circle, Polygon};

pub const KINDS: usize = 10;

type Points = &'static [[i8; 2]];

/// The rings of each polygon, and convex parts that cover it. They overlap, so that no seam looks like a side.
const POLYGONS: [(&[Points], &[Points]); 6] = [
    (
        &[&[[0, 0], [4, 0], [4, 4], [0, 4]], &[[2, 0], [3, 2], [1, 2]]],
        &[&[[0, 0], [2, 0], [0, 4]], &[[2, 0], [4, 0], [4, 4]], &[[0, 2], [4, 2], [4, 4], [0, 4]]],
    ),
    (&[&[[0, 0], [3, 0], [0, 2]]], &[&[[0, 0], [3, 0], [0, 2]]]),
    (&[&[[0, 0], [1, 0], [2, 0], [2, 2], [0, 2], [0, 1]]], &[&[[0, 0], [2, 0], [2, 2], [0, 2]]]),
    (
        &[&[[0, 0], [2, 2], [4, 0], [4, 4], [0, 4]]],
        &[&[[0, 0], [4, 4], [0, 4]], &[[4, 0], [4, 4], [0, 4]], &[[0, 2], [4, 2], [4, 4], [0, 4]]],
    ),
    (
        &[&[[0, 0], [1, 0], [1, 3], [3, 3], [3, 0], [4, 0], [4, 2], [4, 4], [2, 4], [0, 4]]],
        &[&[[0, 0], [1, 0], [1, 4], [0, 4]], &[[3, 0], [4, 0], [4, 4], [3, 4]], &[[0, 3], [4, 3], [4, 4], [0, 4]]],
    ),
    (
        &[&[[-2, -2], [4, -2], [4, 4], [-2, 4]], &[[0, 0], [2, 0], [2, 2], [0, 2]]],
        &[
            &[[-2, -2], [4, -2], [4, 0], [-2, 0]],
            &[[-2, 2], [4, 2], [4, 4], [-2, 4]],
            &[[-2, -2], [0, -2], [0, 4], [-2, 4]],
            &[[2, -2], [4, -2], [4, 4], [2, 4]],
        ],
    ),
];

/// Generates random numbers: either whole ones, which produce many ties, or arbitrary ones.
pub struct Dice {
    pub rng: Rng,
    pub unit: f64,
    pub is_whole: bool,
}

impl Dice {
    pub fn number(&mut self, low: i32, high: i32) -> f64 {
        let fraction = if self.is_whole { 0.0 } else { f64::from(self.rng.u16(..)) / 65_536.0 };
        (f64::from(self.rng.i32(low..=high)) + fraction) * self.unit
    }

    pub fn vector(&mut self, reach: i32) -> DVec2 {
        DVec2::new(self.number(-reach, reach), self.number(-reach, reach))
    }
}

#[derive(Debug)]
pub enum Owned {
    Rect(DVec2, DVec2),
    Circle(Circle),
    Capsule(Capsule),
    Polygon(Polygon),
}

pub struct Sample {
    pub owned: Owned,
    /// Whether a hole touches the outline.
    pub is_pinched: bool,
    parts: Vec<Vec<DVec2>>,
    radius: f64,
}

impl Sample {
    pub fn point(at: DVec2) -> Self {
        Self {
            owned: Owned::Circle(Circle::new(rounded(at), 0.0)),
            is_pinched: false,
            parts: vec![vec![at]],
            radius: 0.0,
        }
    }

    pub fn new(kind: usize, dice: &mut Dice) -> Self {
        let (at, radius) = (dice.vector(3), dice.number(0, 2));
        match kind {
            0 => {
                let max = at + DVec2::new(dice.number(1, 4), dice.number(1, 4));
                let parts = vec![vec![at, at.with_x(max.x), max, at.with_y(max.y)]];
                Self { owned: Owned::Rect(at, max), is_pinched: false, parts, radius: 0.0 }
            }
            1 => Self {
                owned: Owned::Circle(Circle::new(rounded(at), radius as f32)),
                is_pinched: false,
                parts: vec![vec![at]],
                radius,
            },
            2 | 3 => {
                let (end, radius) = (at + dice.vector(3), if kind == 2 { radius } else { 0.0 });
                let capsule = Capsule::new(rounded(at), rounded(end), radius as f32);
                Self { owned: Owned::Capsule(capsule), is_pinched: false, parts: vec![vec![at, end]], radius }
            }
            _ => {
                let maps = [[1, 0, 0, 1], [0, 1, -1, 0], [-1, 0, 0, -1], [1, 1, -1, 1], [1, 0, 1, 1], [2, 1, 0, -1]];
                let map = DMat2::from_cols_array(&maps[dice.rng.usize(..maps.len())].map(f64::from)) * dice.unit;
                let place = |ring: &Points| -> Vec<DVec2> {
                    ring.iter().map(|point| precise(rounded(at + map * DVec2::from(point.map(f64::from))))).collect()
                };
                let (rings, parts) = POLYGONS[kind - 4];
                let ring = |ring| place(ring).into_iter().map(rounded);
                let polygon = Polygon::with_holes(ring(&rings[0]), rings[1..].iter().map(ring)).unwrap();
                Self {
                    owned: Owned::Polygon(polygon),
                    is_pinched: kind == 4,
                    parts: parts.iter().map(place).collect(),
                    radius: 0.0,
                }
            }
        }
    }

    pub fn is_bare(&self) -> bool {
        self.radius == 0.0 && self.parts[0].len() < 3
    }

    pub fn figure(&self) -> Figure<'_> {
        match &self.owned {
            &Owned::Rect(min, max) => Figure::Rect { min, max },
            &Owned::Circle(circle) => Figure::Circle(circle),
            &Owned::Capsule(capsule) => Figure::Capsule(capsule),
            Owned::Polygon(polygon) => Figure::Polygon(polygon, DVec2::ZERO),
        }
    }

    /// With the right and bottom sides of a rectangle moved in by `by`.
    pub fn trimmed_parts(&self, by: f64) -> Vec<Vec<DVec2>> {
        let Owned::Rect(_, max) = self.owned else { return self.parts.clone() };
        vec![self.parts[0].iter().map(|point| point.min(max - by)).collect()]
    }
}

/// The convex hulls of the differences of each two parts.
pub struct Difference {
    hulls: Vec<Vec<DVec2>>,
    radius: f64,
}

impl Difference {
    pub fn new(fixed: &Sample, mover: &Sample, trim: f64) -> Self {
        let mut hulls = Vec::new();
        for a in fixed.trimmed_parts(trim) {
            for b in mover.trimmed_parts(trim) {
                hulls.push(hull(a.iter().flat_map(|&p| b.iter().map(move |&q| p - q)).collect()));
            }
        }
        Self { hulls, radius: fixed.radius + mover.radius }
    }

    pub fn has_inside(&self) -> bool {
        self.radius > 0.0 || self.hulls[0].len() > 2
    }

    /// The distance between the figures once the mover is shifted; negative if they overlap by more than touching.
    pub fn gap(&self, shift: DVec2) -> f64 {
        let signed = |hull: &Vec<DVec2>| {
            let (mut distance, mut is_inside) = (f64::INFINITY, hull.len() > 2);
            for (&a, &b) in hull.iter().zip(hull.iter().cycle().skip(1)) {
                let share = if a == b { 0.0 } else { (shift - a).dot(b - a) / a.distance_squared(b) };
                distance = distance.min(shift.distance(a + (b - a) * share.clamp(0.0, 1.0)));
                is_inside &= (b - a).perp_dot(shift - a) > 0.0;
            }
            if is_inside { -distance } else { distance }
        };
        self.hulls.iter().map(signed).fold(f64::INFINITY, f64::min) - self.radius
    }
}

fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap());
    points.dedup();
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<DVec2> = Vec::new();
        for &point in &points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        hull.extend(&chain[..(chain.len() - 1).max(1)]);
        points.reverse();
    }
    hull
}

//! The plain `f64` oracle for polygons: a loop over every edge.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::Polygon;

pub type Point = [f32; 2];

/// An outline, then its holes.
#[derive(Clone, Debug)]
pub struct Rings(pub Vec<Vec<Point>>);

pub fn rectangle(left: f32, top: f32, right: f32, bottom: f32) -> Vec<Point> {
    vec![[left, top], [right, top], [right, bottom], [left, bottom]]
}

pub fn star(center: Point, count: usize, mut radius: impl FnMut(usize) -> f32) -> Vec<Point> {
    let vertex = |index| {
        let ((sin, cos), radius) = (libm::sincosf(index as f32 / count as f32 * TAU), radius(index));
        [center[0] + radius * cos, center[1] + radius * sin]
    };
    (0..count).map(vertex).collect()
}

pub fn scatter(center: Point, reach: f32, rng: &mut Rng) -> Point {
    center.map(|value| value + reach * (2.0 * rng.f32() - 1.0))
}

pub fn gap(a: Point, b: Point) -> f64 {
    (f64::from(a[0]) - f64::from(b[0])).hypot(f64::from(a[1]) - f64::from(b[1]))
}

/// Twice the area of a triangle: exact for the small numbers that the tests use.
pub fn turn(a: Point, b: Point, c: Point) -> f64 {
    let [a, b, c] = [a, b, c].map(|point| point.map(f64::from));
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn is_on([a, b]: [Point; 2], point: Point) -> bool {
    turn(a, b, point) == 0.0 && (0..2).all(|axis| (a[axis].min(b[axis])..=a[axis].max(b[axis])).contains(&point[axis]))
}

impl Rings {
    /// Convex or spiky, of either winding, up to 100 in radius, and sometimes with holes.
    pub fn random(center: Point, rng: &mut Rng) -> Self {
        let (count, kind) = ([3, 4, 5, 8, 9, 17, 64, 65, 200, 700][rng.usize(..10)], rng.u8(..3));
        let least = if kind == 0 {
            100.0
        } else if kind == 1 {
            70.0
        } else {
            5.0
        };
        let mut rings = vec![star(center, count, |_| least + (100.0 - least) * rng.f32())];
        if kind == 1 {
            for hole in star(center, rng.usize(..12), |_| 25.0) {
                rings.push(star(hole, rng.usize(3..12), |_| 2.0 + 4.0 * rng.f32()));
            }
        }
        rings.iter_mut().filter(|_| rng.bool()).for_each(|ring| ring.reverse());
        Self(rings)
    }

    pub fn of(polygon: &Polygon) -> Self {
        Self(polygon.rings().map(<[Point]>::to_vec).collect())
    }

    pub fn polygon(&self) -> Polygon {
        Polygon::with_holes(self.0[0].clone(), self.0[1..].to_vec()).expect("the rings are valid")
    }

    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.0.iter().flat_map(|ring| (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]]))
    }

    pub fn contains(&self, point: Point) -> bool {
        let crossed =
            |&[a, b]: &[Point; 2]| (a[1] > point[1]) != (b[1] > point[1]) && (turn(a, b, point) > 0.0) == (b[1] > a[1]);
        self.edges().filter(crossed).count() % 2 == 1 || self.edges().any(|edge| is_on(edge, point))
    }

    pub fn signed_distance(&self, point: Point) -> f64 {
        let to_edge = |ends: [Point; 2]| {
            let [[ax, ay], [bx, by]] = ends.map(|end| [0, 1].map(|axis| f64::from(end[axis]) - f64::from(point[axis])));
            let (dx, dy) = (bx - ax, by - ay);
            let t = (-(ax * dx + ay * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
            ((ax + t * dx).powi(2) + (ay + t * dy).powi(2)).sqrt()
        };
        let distance = self.edges().map(to_edge).fold(f64::MAX, f64::min);
        if self.contains(point) { -distance } else { distance }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let cross = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
            turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
        };
        let holds_a_vertex = |outer: &Self, inner: &Self| inner.edges().any(|[vertex, _]| outer.contains(vertex));
        holds_a_vertex(self, other)
            || holds_a_vertex(other, self)
            || self.edges().any(|a| other.edges().any(|b| cross(a, b)))
    }
}

//! Compares queries on circles and polygons with a scalar loop over the edges, and with parry2d.

use std::f32::consts::TAU;
use std::hint::black_box;

use fastrand::Rng;
use hitmask::{Arena, Circle, Mask, Polygon};
use parry2d::math::Vector;
use parry2d::query::PointQuery;
use parry2d::shape::{ConvexPolygon, Polyline};

use crate::table::Table;

type Point = [f32; 2];

const RADIUS: f32 = 10.0;

pub fn run(table: &mut Table) {
    let rng = &mut Rng::with_seed(4);
    let centers: Vec<Point> = (0..1 << 14).map(|_| [(); 2].map(|()| 240.0 * rng.f32() - 120.0)).collect();
    for count in [4, 8, 32] {
        let points = ring([0.0; 2], count, |_| 100.0);
        let peer = ConvexPolygon::from_convex_polyline(vectors(&points)).expect("the ring is convex");
        race(table, &format!("convex {count}-gon"), &points, &centers, |at| peer.distance_to_local_point(at, true));
    }
    let mut coast = |count: usize| {
        ring([0.0; 2], count, |index| 90.0 + 15.0 * (index as f32 * TAU * 10.0 / count as f32).sin() + rng.f32())
    };
    let (points, long) = (coast(4000), coast(100_000));
    // parry2d's polyline has no inside, so it does less than the others.
    let peer = Polyline::new(vectors(&[&points[..], &points[..1]].concat()), None);
    race(table, "4000-edge coast", &points, &centers[..4096], |at| peer.distance_to_local_point(at, false));

    let mut moving = polygon(&points);
    table.row("polygon: place 4000 edges", 1).one_thread("time", || moving.place([3.0, 4.0], black_box(1.0)));
    table.row("polygon: build 100000 edges", 1).one_thread("time", || polygon(&long));
    for side in [10, 100] {
        let place = |index: i32| [index % side - side / 2, index / side - side / 2].map(|cell| 50.0 * cell as f32);
        let arena = Arena::new((0..side * side).map(|index| polygon(&ring(place(index), 6, |_| 12.0))));
        let free: Vec<Point> =
            centers.iter().map(|&at| arena.slide(Circle::new(at, RADIUS), [0.0; 2]).center).collect();
        let slide_all =
            || free.iter().map(|&at| arena.slide(Circle::new(at, RADIUS), [7.0, 3.0]).center[0]).sum::<f32>();
        table.row(format!("slide: {} obstacles", side * side), free.len()).one_thread("time", slide_all);
    }
    outlines(table);
}

/// Times outlines on the worst masks: those with the most rings, and with the most vertices close together.
fn outlines(table: &mut Table) {
    let mask = |is_solid: fn(i32, i32) -> bool| {
        Mask::from_fn(1024, 1024, |[x, y]| is_solid(x, y)).expect("the size is within the limits")
    };
    let checkerboard = mask(|x, y| (x + y) % 2 == 0);
    table.row("outlines: 1024² checkerboard", 1).one_thread("time", || checkerboard.outlines());
    for (name, stripes) in [("stripes", mask(|x, y| (x + y) % 4 < 2)), ("comb", mask(|x, y| (x + y) % 4 < 2 || x == 0))]
    {
        table
            .row(format!("simplify: 1024² diagonal {name}"), 1)
            .one_thread("time", || stripes.simplified_outlines(1.0));
    }
}

fn race(table: &mut Table, name: &str, points: &[Point], centers: &[Point], parry: impl Fn(Vector) -> f32 + Sync) {
    let polygon = polygon(points);
    table
        .row(format!("circle: {name}"), centers.len())
        .one_thread("edge loop", || count(centers, |at| edge_loop(points, at)))
        .one_thread("parry2d", || count(centers, |[x, y]| parry(Vector::new(x, y)) <= RADIUS))
        .one_thread("hitmask", || count(centers, |at| polygon.overlaps_circle(Circle::new(at, RADIUS))));
}

fn count(centers: &[Point], hits: impl Fn(Point) -> bool) -> usize {
    black_box(centers).iter().filter(|&&at| hits(at)).count()
}

/// The exact test as one would write it by hand, with its early exit.
fn edge_loop(points: &[Point], [x, y]: Point) -> bool {
    let (mut inside, mut last) = (false, points[points.len() - 1]);
    for &next in points {
        let ([ax, ay], [dx, dy]) = ([last[0] - x, last[1] - y], [next[0] - last[0], next[1] - last[1]]);
        let t = (-(ax * dx + ay * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        if (ax + t * dx).powi(2) + (ay + t * dy).powi(2) <= RADIUS * RADIUS {
            return true;
        }
        inside ^= (last[1] > y) != (next[1] > y) && ax - ay / dy * dx > 0.0;
        last = next;
    }
    inside
}

fn ring([x, y]: Point, count: usize, mut radius: impl FnMut(usize) -> f32) -> Vec<Point> {
    let vertex = |index| {
        let (angle, radius) = (index as f32 / count as f32 * TAU, radius(index));
        [x + radius * angle.cos(), y + radius * angle.sin()]
    };
    (0..count).map(vertex).collect()
}

fn polygon(points: &[Point]) -> Polygon {
    Polygon::new(points.iter().copied()).expect("a ring is a valid polygon")
}

fn vectors(points: &[Point]) -> Vec<Vector> {
    points.iter().map(|&[x, y]| Vector::new(x, y)).collect()
}

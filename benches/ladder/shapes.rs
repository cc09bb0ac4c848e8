//! Each query on each kind of shape, against an upright sprite.

use std::f32::consts::TAU;
use std::hint::black_box;

use fastrand::Rng;
use hitmask::{AnyShape, Capsule, Circle, Placed, Polygon, Pose, Rect};

use crate::sprites::{Sprite, pick};
use crate::table::Table;

const KINDS: [&str; 6] = ["upright", "rotated", "rectangle", "circle", "capsule", "polygon"];

/// One shape of each kind around the origin, a sprite near them, and a point farther off.
struct Case<'a> {
    shapes: [AnyShape<'a>; KINDS.len()],
    other: Placed<'a>,
    point: [f32; 2],
}

pub fn run(table: &mut Table, sprites: &[Sprite]) {
    let rng = &mut Rng::with_seed(8);
    let corner = |index: u8| (f32::from(index) * TAU / 8.0).sin_cos();
    let octagon = Polygon::new((0..8).map(corner).map(|(sin, cos)| [40.0 * cos, 40.0 * sin])).expect("it is convex");
    let case = |_| {
        let (sprite, (sin, cos)) = (pick(sprites, rng), (TAU * rng.f32()).sin_cos());
        let pivot = [sprite.width / 2, sprite.height / 2];
        let shapes = [
            sprite.mask.at(pivot.map(|half| -half)).into(),
            sprite
                .mask
                .posed(Pose::default().with_pivot(pivot.map(|half| half as f32)).with_rotation(TAU * rng.f32()))
                .into(),
            Rect::new([-40, -30], [80, 60]).into(),
            Circle::new([0.0; 2], 40.0).into(),
            Capsule::new([-40.0, -20.0], [40.0, 20.0], 8.0).into(),
            (&octagon).into(),
        ];
        let other = pick(sprites, rng);
        let at = [(70.0 * cos) as i32 - other.width / 2, (70.0 * sin) as i32 - other.height / 2];
        Case { shapes, other: other.mask.at(at), point: [-90.0 * cos, -90.0 * sin] }
    };
    let cases: Vec<Case> = (0..512).map(case).collect();
    type Query = fn(AnyShape, &Case) -> bool;
    let queries: [(&str, Query); 9] = [
        ("overlaps", |shape, case| shape.overlaps(case.other)),
        ("raycast", |shape, case| shape.raycast(case.point, [0.0; 2]).is_some()),
        ("nearest_to", |shape, case| shape.nearest_to(case.point, 100.0).is_some()),
        ("cast", |shape, case| shape.cast(case.point.map(|along| -along), case.other).is_some()),
        ("contact", |shape, case| shape.contact(case.other).is_some()),
        ("count", |shape, _| shape.count() > 2000),
        ("overlap_area", |shape, case| shape.overlap_area(case.other) > 100),
        ("covers", |shape, case| shape.covers(case.other)),
        // The slowest case, since no pixel is outside.
        ("covers itself", |shape, _| shape.covers(shape)),
    ];
    for (name, query) in queries {
        table.row_of_times(format!("shapes: {name}"), cases.len());
        for (index, kind) in KINDS.into_iter().enumerate() {
            table.one_thread(kind, || black_box(&cases).iter().filter(|case| query(case.shapes[index], case)).count());
        }
    }
}

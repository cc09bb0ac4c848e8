//! The laws of walkers.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::{Capsule, Collider, Events, Filter, Mask, OwnedShape, Polygon, Pose, Rect, Tile, TileMap, Walker, World};

use super::actor::{add, dot};
use crate::{Picture, Point, scatter};

/// A frame of an animation, 24 by 32, whose lowest pixel is `lift` above its bottom.
fn frame(lift: i32, rng: &mut Rng) -> Mask {
    let (left, right, other_lift) = (rng.i32(2..9), rng.i32(13..19), lift + rng.i32(0..4));
    let is_solid = |[x, y]: [i32; 2]| {
        (6..18).contains(&x) && y < 22
            || (left..left + 5).contains(&x) && (20..32 - lift).contains(&y)
            || (right..right + 4).contains(&x) && (20..32 - other_lift).contains(&y)
    };
    Picture::from_fn(24, 32, is_solid).mask()
}

/// A deck of any kind, 96 long, perhaps tilted and perhaps one-way.
fn deck(at: Point, max_tilt: f32, rng: &mut Rng) -> Collider {
    let height = rng.u32(3..12);
    let (block, bottom) = (Picture::full(96, height as i32).mask(), height as f32);
    let shape: OwnedShape = match rng.u8(..5) {
        0 => block.into(),
        1 => Rect::new([0, 0], [96, height]).into(),
        2 => Capsule::new([0.0, 3.0], [96.0, 3.0], 1.5 + 3.0 * rng.f32()).into(),
        3 => Polygon::new([[0.0, 0.0], [96.0, 0.0], [90.0, bottom], [5.0, bottom]]).expect("it is convex").into(),
        _ => {
            let mut map = TileMap::new(vec![Picture::full(16, 8).mask()], [16, 8], [6, 1]).expect("it is small");
            (0..6).for_each(|column| map.set([column, 0], Some(Tile::new(0))).expect("the cell is there"));
            map.into()
        }
    };
    let tilt = if rng.bool() { max_tilt * (2.0 * rng.f32() - 1.0) } else { 0.0 };
    let collider = Collider::new(shape).with_pose(Pose::new(at).with_pivot([48.5, 4.5]).with_rotation(tilt));
    if rng.bool() { collider.one_way() } else { collider }
}

/// A walker that has fallen on to the middle of a deck at `at`.
fn landed(world: &mut World<u8>, body: &Mask, at: Point, step_height: u32) -> Walker {
    let mut walker = Walker::new([at[0] as i32 - 12, at[1] as i32 - 70], step_height);
    assert!(world.walk(&mut walker, body, [0.0, 90.0], Filter::ALL).ground.is_some());
    world.update(&mut Events::new());
    walker
}

pub fn a_rider_stays(rng: &mut Rng) {
    let (mut world, mut events, start) = (World::new(), Events::new(), scatter([0.0; 2], 500.0, rng));
    world.insert(0, deck(start, 0.4, rng));
    let body = if rng.bool() { frame(0, rng) } else { Picture::full(12, 20).mask() };
    let mut walker = landed(&mut world, &body, start, rng.u32(1..5));
    let (first, reach, rate) = (walker.position(), scatter([0.0; 2], 90.0, rng), 0.15 * rng.f32());
    let (gravity, phase) = ([0.0, 0.3, 2.0][rng.usize(..3)], 1.0 + rng.f32());
    for time in (1..80).map(|frame| frame as f32 * rate) {
        let by = [reach[0] * time.sin(), reach[1] * (phase * time).sin()];
        world.set_position(0, add(start, by));
        let surfaces = world.walk(&mut walker, &body, [0.0, gravity], Filter::ALL);
        let drift = [0, 1].map(|axis| (walker.position()[axis] - first[axis]) as f32 - by[axis]);
        assert!(
            surfaces.ground.is_some() && drift.iter().all(|it| it.abs() <= 2.0),
            "{drift:?} {surfaces:?} {world:?}"
        );
        world.update(&mut events);
    }
}

pub fn a_body_may_change(rng: &mut Rng) {
    let (mut world, at) = (World::new(), scatter([0.0; 2], 500.0, rng));
    world.insert(0, deck(at, 0.25, rng));
    let mut walker = landed(&mut world, &frame(0, rng), at, 3);
    let (speed, gravity) = (if rng.bool() { 0.0 } else { rng.f32() - 0.5 }, [0.0, 0.3, 2.0][rng.usize(..3)]);
    for _ in 0..40 {
        let body = frame(rng.i32(0..=3), rng);
        let surfaces = world.walk(&mut walker, &body, [speed, gravity], Filter::ALL);
        assert!(surfaces.ground.is_some() && !surfaces.crushed, "{surfaces:?} {world:?}");
        assert!(world.has_room(&body, walker.position(), Filter::ALL));
    }
}

pub fn a_one_way_tile_is_a_ledge(rng: &mut Rng) {
    let tile = Picture::full(16, [16, 16, 5][rng.usize(..3)]).mask();
    let (mut map, mut cells) =
        (TileMap::new(vec![tile.clone()], [16, 16], [12, 12]).expect("it is small"), World::new());
    for cell in (0..144).map(|number| [number % 12, number / 12]).filter(|cell| cell[1] == 11 || rng.u8(..3) == 0) {
        map.set(cell, Some(Tile::new(0))).expect("the cell is there");
        let corner = [16 * cell[0], 16 * cell[1] + 16 - tile.height() as i32].map(|at| at as f32);
        cells.insert([cell[1], cell[0]], Collider::new(tile.clone()).with_position(corner).one_way());
    }
    let mut whole = World::new();
    whole.insert(0, Collider::new(map).one_way());
    let (body, mut walker) = (Picture::full(12, 24).mask(), Walker::new([90, 40], rng.u32(0..4)));
    let (mut twin, mut velocity) = (walker, [0.0; 2]);
    for _ in 0..150 {
        velocity = [if rng.u8(..20) == 0 { 5.0 * rng.f32() - 2.5 } else { velocity[0] }, velocity[1] + 0.35];
        let ground = whole.walk(&mut walker, &body, velocity, Filter::ALL).ground.map(|it| it.normal);
        assert_eq!(ground, cells.walk(&mut twin, &body, velocity, Filter::ALL).ground.map(|it| it.normal));
        assert_eq!(walker.position(), twin.position());
        if ground.is_some() {
            velocity[1] = if rng.u8(..8) == 0 { -7.0 * rng.f32() } else { 0.0 };
        }
    }
}

pub fn no_free_speed(rng: &mut Rng) {
    let (angle, heading, speed) = (TAU * rng.f32(), 2.8 * rng.f32() - 1.4, 0.3 + 4.0 * rng.f32());
    let (mut world, nudge) = (World::new(), [0, 0, 4][rng.usize(..3)]);
    // The wall's inside is in the direction of `angle`.
    let wall = Collider::new(Rect::new([0, -500], [200, 1000]));
    world.insert(0, wall.with_pose(Pose::new(scatter([0.0; 2], 1.0, rng)).with_rotation(angle)));
    let body = Picture::from_fn(12, 12, |[x, y]| nudge > 0 || (2 * x - 11).pow(2) + (2 * y - 11).pow(2) < 144).mask();
    let start = [-12.0 * angle.cos() - 6.0, -12.0 * angle.sin() - 6.0].map(|at| at as i32);
    let mut walker = Walker::new(start, rng.u32(1..5)).with_corner_nudge(nudge).top_down();
    let (motion, slack) = ([speed * (angle + heading).cos(), speed * (angle + heading).sin()], nudge as f32 + 1.5);
    let mut walls = 0;
    for frames in 1..=60 {
        let surfaces = world.walk(&mut walker, &body, motion, Filter::ALL);
        let gone = [0, 1].map(|axis| (walker.position()[axis] - start[axis]) as f32);
        assert!(dot(gone, gone).sqrt() <= frames as f32 * speed + slack, "{gone:?} by {frames} of {motion:?}");
        assert!(dot(gone, motion) / speed >= -slack, "{gone:?} by {motion:?}");
        walls += i32::from(surfaces.wall.is_some());
    }
    let frames_at_wall = 60.0 - 10.0 / (speed * heading.cos());
    assert!(walls as f32 >= frames_at_wall / 2.0, "a wall in {walls} frames of {frames_at_wall}");
}

pub fn a_bystander_stays(rng: &mut Rng) {
    let (side, is_round) = (rng.i32(6..16), rng.bool());
    let inside = |[x, y]: [i32; 2]| !is_round || (2 * x + 1 - side).pow(2) + (2 * y + 1 - side).pow(2) < side * side;
    let (body, angle) = (Picture::from_fn(side, side, inside).mask(), TAU * rng.f32());
    let start = scatter([-30.0 * angle.cos(), -30.0 * angle.sin()], 6.0, rng).map(|at| at as i32);
    let (step_height, nudge) = (rng.u32(1..4), [0, 3][rng.usize(..2)]);
    let mut walkers = [start, [0, 0]].map(|at| Walker::new(at, step_height).with_corner_nudge(nudge).top_down());
    let (mut world, mut events, speed) = (World::new(), Events::new(), 0.5 + 5.0 * rng.f32());
    for (key, walker) in walkers.iter().enumerate() {
        world.insert(key, Collider::new(body.clone()).with_position(walker.position().map(|at| at as f32)));
    }
    for _ in 0..50 {
        for (key, motion) in [[speed * angle.cos(), speed * angle.sin()], [0.0; 2]].into_iter().enumerate() {
            assert!(!world.walk(&mut walkers[key], &body, motion, Filter::ALL.except(key)).crushed);
            world.set_position(key, walkers[key].position().map(|at| at as f32));
        }
        assert_eq!(walkers[1].position(), [0, 0]);
        world.update(&mut events);
    }
}

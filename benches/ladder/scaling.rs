//! Jobs whose cost could outgrow them, each at its usual size and at ten times that. Times are for one call or frame.

use std::sync::Arc;

use fastrand::Rng;
use hitmask::{Capsule, Circle, Collider, Events, Filter, Mask, Pose, Rect, Tile, TileMap, World};

use crate::sprites::Sprite;
use crate::table::Table;

const SIZES: [(&str, u32); 2] = [("usual", 1), ("ten times", 10)];

pub fn run(table: &mut Table, sprites: &[Sprite]) {
    bullets(table, sprites);
    row(table, "a swept fleet of 300", fleet);
    row(table, "a laser among 10,000", laser);
    row(table, "an edit under 6,500", edit);
    row(table, "clone and edit 800² cells", rollback);
    row(table, "2,000 piled in 13 classes", pile);
    row(table, "a union of 1,000 frames", union);
    row(table, "contact, turned, 120 px", contact);
    row(table, "room among 1,000 walls", room);
}

fn row<F: FnMut() + Send>(table: &mut Table, name: &str, prepare: fn(u32) -> F) {
    table.row_of_times(format!("scale: {name}"), 1);
    for (size, times) in SIZES {
        table.one_thread(size, prepare(times));
    }
}

fn full(side: u32) -> Arc<Mask> {
    Mask::from_fn(side, side, |_| true).unwrap().into()
}

/// The place of one of `count` things on a square grid.
fn on_grid(key: u32, count: u32, pitch: f32) -> [f32; 2] {
    [key % count.isqrt(), key / count.isqrt()].map(|along| along as f32 * pitch)
}

fn full_map(cells: u32) -> TileMap {
    let side = cells.isqrt();
    let mut map = TileMap::new(vec![Mask::clone(&full(16))], [16, 16], [side, side]).unwrap();
    (0..side * side).for_each(|at| map.set([at % side, at / side].map(|it| it as i32), Some(Tile::new(0))).unwrap());
    map
}

fn bullets(table: &mut Table, sprites: &[Sprite]) {
    table.row_of_times("bullets: 5,000 and 100 ships", 1);
    for (name, is_swept) in [("unswept", false), ("swept", true)] {
        let (mut world, mut events, rng, mut frame) = (World::new(), Events::new(), &mut Rng::with_seed(4), 0_u32);
        let paths = Vec::from_iter((0..5100).map(|_| [1920.0 * rng.f32(), 1080.0 * rng.f32(), 6.3 * rng.f32()]));
        for key in 0..paths.len() {
            match sprites.iter().cycle().nth(key).filter(|_| key < 100) {
                Some(ship) => world.insert(key, Collider::new(ship.mask.clone()).with_layers(2, 1)),
                None => world.insert(key, Collider::new(Circle::new([0.0; 2], 3.0)).with_layers(1, 2)),
            };
            world.set_swept(key, is_swept && key >= 100);
        }
        table.one_thread(name, || {
            frame += 1;
            let along = (frame % 16).abs_diff(8) as f32;
            for (key, &[x, y, heading]) in paths.iter().enumerate() {
                match key < 100 {
                    true => world.set_pose(key, Pose::new([x + along, y]).with_rotation(heading + along / 50.0)),
                    false => world.set_position(key, [x + along * 3.0 * (heading - 3.0), y + along * 7.0]),
                };
            }
            world.update(&mut events);
        });
    }
}

fn fleet(times: u32) -> impl FnMut() {
    let (mut world, mut events, ship, count, mut shift) = (World::new(), Events::new(), full(8), 300 * times, 0.0);
    (0..count).for_each(|key| _ = world.insert(key, Collider::new(ship.clone()).swept()));
    let mut step = move || {
        shift = 1000.0 - shift;
        (0..count).for_each(|key| _ = world.set_position(key, on_grid(key, count, 20.0).map(|along| along + shift)));
        world.update(&mut events);
    };
    step();
    step
}

fn laser(times: u32) -> impl FnMut() {
    let (mut world, dot, count) = (World::new(), full(8), 10_000 * times);
    (0..count)
        .for_each(|key| _ = world.insert(key, Collider::new(dot.clone()).with_position(on_grid(key, count, 20.0))));
    let beam = Capsule::new([0.0; 2], [count.isqrt() as f32 * 20.0; 2], 2.0);
    move || assert!(world.overlapping(beam, Filter::ALL).count() > 0)
}

fn edit(times: u32) -> impl FnMut() {
    let (mut world, mut events, dot, count, mut is_full) = (World::new(), Events::new(), full(4), 6500 * times, true);
    world.insert(count, Collider::new(full_map(count)));
    (0..count)
        .for_each(|key| _ = world.insert(key, Collider::new(dot.clone()).with_position(on_grid(key, count, 16.0))));
    (0..3).for_each(|_| world.update(&mut events));
    move || {
        is_full = !is_full;
        world.tile_map_mut(count).unwrap().set([9, 9], is_full.then(|| Tile::new(0))).unwrap();
        world.update(&mut events);
    }
}

fn rollback(times: u32) -> impl FnMut() {
    let mut world = World::new();
    world.insert(0, Collider::new(full_map(640_000 * times)));
    move || world.clone().tile_map_mut(0).unwrap().set([9, 9], None).unwrap()
}

fn pile(times: u32) -> impl FnMut() {
    let (mut world, mut events, dot, count, mut shift) = (World::new(), Events::new(), full(8), 2000 * times, 0.0);
    (0..count).for_each(|key| _ = world.insert(key, Collider::new(dot.clone()).with_layers(1 << (key % 13), 1 << 20)));
    move || {
        shift = 1.0 - shift;
        (0..count).for_each(|key| _ = world.set_position(key, [shift; 2]));
        world.update(&mut events);
    }
}

fn union(times: u32) -> impl FnMut() {
    let (frame, sheet) = (full(16), full(16 * (1000 * times).isqrt()));
    move || _ = Mask::union(std::iter::repeat_n(&*frame, 1000 * times as usize).chain([&*sheet])).unwrap()
}

/// Ten times the width, so a hundred times the area.
fn contact(times: u32) -> impl FnMut() {
    let side = 120 * times;
    let ship = Mask::from_fn(side, side, |[x, y]| x + y > side as i32 / 2).unwrap();
    let posed = move |x: f32, angle: f32| Pose::new([x, 0.3]).with_pivot([side as f32 / 2.0; 2]).with_rotation(angle);
    move || assert!(ship.posed(posed(0.0, 0.4)).contact(ship.posed(posed(side as f32 * 0.9, 2.0))).is_some())
}

fn room(times: u32) -> impl FnMut() {
    let (mut world, count) = (World::new(), 1000 * times);
    for key in 0..count {
        world.insert(key, Collider::new(Rect::new([0, 0], [30, 30])).with_position(on_grid(key, count, 50.0)));
    }
    move || assert!(world.nearest_room(Circle::new([212.3, 214.6], 6.0), 99.0, Filter::ALL).is_some())
}

//! Times bouncing, turning, parts and digging in a `World`.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::{Bounce, Capsule, Circle, Collider, Events, Filter, Mask, Pose, Rect, World};

use crate::table::Table;

const BALLS: usize = 1000;
const PARTS: usize = 16;
const SIZE: [i32; 2] = [4000, 600];
const GRAVITY: f32 = 0.3;

pub fn run(table: &mut Table) {
    balls(table, "bodies: 1,000 at rest, a body", BALLS, Bounce::new(0.0, 4.0));
    balls(table, "bodies: 1,000 bouncing, a frame", 1, Bounce::new(1.0, 0.0));
    arcs(table);
    parts(table);
    digging(table);
}

/// Hills in a closed box.
fn terrain() -> Mask {
    let is_solid = |[x, y]: [i32; 2]| {
        let skyline = 400.0 + 60.0 * (x as f32 / 130.0).sin() + 9.0 * (x as f32 / 23.0).sin();
        y as f32 > skyline || y < 8 || !(8..SIZE[0] - 8).contains(&x)
    };
    Mask::from_fn(SIZE[0] as u32, SIZE[1] as u32, is_solid).expect("the size is within the limits")
}

/// A frame includes the update. The balls hit the terrain, and not each other.
fn balls(table: &mut Table, name: &str, items: usize, bounce: Bounce) {
    let (mut rng, mut world, mut events) = (Rng::with_seed(12), World::new(), Events::new());
    world.insert(BALLS, Collider::new(terrain()));
    let mut throw = |key| {
        let ball = Collider::new(Circle::new([0.0; 2], 4.0)).with_layers(2, 1);
        world.insert(key, ball.with_position([20.0 + 3960.0 * rng.f32(), 150.0 + 150.0 * rng.f32()]));
        [6.0 * rng.f32() - 3.0, 0.0]
    };
    let mut velocities: Vec<[f32; 2]> = (0..BALLS).map(&mut throw).collect();
    let mut frame = || {
        for (key, velocity) in velocities.iter_mut().enumerate() {
            velocity[1] = (velocity[1] + GRAVITY).min(12.0);
            world.bounce(key, velocity, bounce);
        }
        world.update(&mut events);
    };
    (0..300).for_each(|_| frame());
    table.row_of_times(name, items).one_thread("time", frame);
}

/// A sword turns a sixth of a circle in each frame, among 24 targets.
fn arcs(table: &mut Table) {
    table.row_of_times("bodies: a sword's swing", 1);
    let sword = Collider::new(Capsule::new([10.0, 0.0], [60.0, 0.0], 2.0)).swept();
    for (way, sword) in [("end pose only", sword.clone()), ("swept arc", sword.turning())] {
        let (mut world, mut events, mut angle) = (World::new(), Events::new(), 0.0);
        world.insert(0, sword);
        for key in 1..=24 {
            let (sin, cos) = (TAU * key as f32 / 24.0).sin_cos();
            let target = Mask::from_fn(8, 8, |[x, y]| x + y > 3).expect("the size is small");
            world.insert(key, Collider::new(target).with_position([50.0 * cos, 50.0 * sin]));
        }
        table.one_thread(way, || {
            angle = (angle + TAU / 6.0) % TAU;
            world.set_pose(0, Pose::new([0.0; 2]).with_rotation(angle));
            world.update(&mut events);
        });
    }
}

fn parts(table: &mut Table) {
    let (mut world, mut events) = (World::new(), Events::new());
    let square = Collider::new(Mask::from_fn(16, 16, |_| true).expect("the size is small"));
    world.insert(PARTS, square.clone());
    for key in 0..PARTS {
        world.insert(key, square.clone().with_position([10.0 * key as f32, 0.0]));
        world.attach(key, PARTS);
    }
    table.row_of_times(format!("bodies: a parent of {PARTS}, a frame"), 1);
    for (way, spin) in [("moved", 0.0), ("turned", 0.01)] {
        let mut frame = 0.0;
        table.one_thread(way, || {
            frame = (frame + 1.0) % 600.0;
            world.set_pose(PARTS, Pose::new([frame, 0.0]).with_rotation(spin * frame));
            world.update(&mut events);
        });
    }
}

/// Each crater is filled in again, so that the next has pixels to remove. The first column times that alone.
fn digging(table: &mut Table) {
    table.row_of_times("bodies: erase, radius 24", 1);
    for (way, rotation) in [("refill only", None), ("upright", Some(0.0)), ("rotated", Some(0.5))] {
        let (mut world, mut dug) = (World::new(), Vec::new());
        let pose = Pose::new([0.0; 2]).with_pivot([2000.0, 540.0]).with_rotation(rotation.unwrap_or(0.0));
        world.insert(0, Collider::new(terrain()).with_pose(pose));
        table.one_thread(way, || {
            if rotation.is_some() {
                world.erase(Circle::new([0.0; 2], 24.0), Filter::ALL, &mut dug);
            }
            world.mask_mut(0).map(|mask| mask.draw(Rect::new([1974, 514], [52, 52])))
        });
    }
}

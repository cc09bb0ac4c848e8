//! Characters, bouncing, turning, parts and digging, played as games play them.

mod bouncing;
mod characters;
mod digging;
mod histories;
mod parts;
mod replays;
mod riding;
mod tight_spots;
mod turning;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use hitmask::{Collider, Events, Mask, Polygon, Rect, Tile, TileMap, World};
use hitmask_tests::Point;
use hitmask_tests::laws::{Actor, is_free};

/// The key of the body that a test follows.
const BODY: u8 = 100;

/// Runs `trial` with each seed, and lists those that fail.
fn trials(rounds: u64, trial: impl Fn(&mut Rng)) {
    let fails = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| trial(&mut Rng::with_seed(seed)))).is_err();
    let failed: Vec<u64> = (0..rounds).filter(fails).collect();
    assert!(failed.is_empty(), "{} of {rounds} seeds failed: {failed:?}", failed.len());
}

fn between(low: f32, high: f32, rng: &mut Rng) -> f32 {
    low + (high - low) * rng.f32()
}

fn length([x, y]: Point) -> f32 {
    x.hypot(y)
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn turned([x, y]: Point, angle: f32) -> Point {
    let (sin, cos) = angle.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

fn updated(world: &mut World<u8>) -> Events<u8> {
    let mut events = Events::new();
    world.update(&mut events);
    events
}

fn place_of(world: &World<u8>, key: u8) -> Point {
    world.get(key).unwrap().position()
}

/// What a solid is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stuff {
    Mask,
    Map,
    Rect,
    Polygon,
}

impl Stuff {
    fn random(rng: &mut Rng) -> Self {
        [Self::Mask, Self::Map, Self::Rect, Self::Polygon][rng.usize(..4)]
    }

    /// A solid box whose position is its corner. A map's is one cell high.
    fn slab(self, corner: Point, [width, height]: [u32; 2]) -> Collider {
        let (full, [x, y]) = (|width| Mask::from_fn(width, height, |_| true).unwrap(), [width as f32, height as f32]);
        let collider = match self {
            Self::Mask => Collider::new(full(width)),
            Self::Map => {
                let cell = if width % 10 == 0 { 10 } else { width };
                let mut map = TileMap::new(vec![full(cell)], [cell, height], [width / cell, 1]).unwrap();
                (0..width / cell).for_each(|x| map.set([x as i32, 0], Some(Tile::new(0))).unwrap());
                Collider::new(map)
            }
            Self::Rect => Collider::new(Rect::new([0, 0], [width, height])),
            Self::Polygon => Collider::new(Polygon::new([[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]]).unwrap()),
        };
        collider.with_position(corner)
    }
}

fn actor(world: &World<u8>, key: u8) -> Actor {
    let collider = world.get(key).unwrap();
    Actor { has_pixels: collider.mask().is_some() || collider.tile_map().is_some(), collider }
}

/// The kind of a body's shape and its position, for messages.
fn told(world: &World<u8>, key: u8) -> String {
    let collider = world.get(key).unwrap();
    let kind: String = format!("{collider:?}").chars().skip(18).take_while(char::is_ascii_alphabetic).collect();
    format!("{kind} at {:?} turned {:?}", collider.position(), collider.pose().map(|pose| pose.rotation()))
}

#[track_caller]
fn assert_free(world: &World<u8>, key: u8) {
    for other in world.overlapping(world.shape(key).unwrap(), hitmask::Filter::ALL.except(key)) {
        let (body, solid) = (actor(world, key), actor(world, other));
        let is_solid = !solid.collider.is_one_way() && !solid.collider.is_sensor();
        assert!(!is_solid || is_free(&body, &solid), "{} is in {}", told(world, key), told(world, other));
    }
}

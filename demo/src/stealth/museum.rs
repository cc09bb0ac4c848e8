//! The floor plan, as a world of colliders.

use glam::{Vec2, vec2};
use hitmask::{Capsule, Circle, Collider, Filter, Rect, Walker, World};

pub const ENTRANCE: Vec2 = vec2(50.0, 500.0);
pub const JEWEL: Vec2 = vec2(720.0, 90.0);
pub const THIEF_RADIUS: f32 = 8.0;
/// Pixels a step.
pub const THIEF_SPEED: f32 = 2.0;

const STRAIGHT_WALLS: [([i32; 2], [u32; 2]); 11] = [
    ([0, 0], [800, 44]),
    ([0, 556], [800, 44]),
    ([0, 0], [24, 600]),
    ([776, 0], [24, 600]),
    ([24, 430], [106, 14]),
    ([82, 196], [58, 140]),
    ([200, 44], [14, 32]),
    ([200, 120], [14, 436]),
    ([560, 44], [14, 436]),
    ([560, 524], [14, 32]),
    ([420, 80], [90, 22]),
];
const SLANTED_WALLS: [[[f32; 2]; 2]; 2] = [[[570.0, 400.0], [690.0, 330.0]], [[780.0, 250.0], [660.0, 190.0]]];
const PILLARS: [([f32; 2], f32); 7] = [
    ([305.0, 210.0], 14.0),
    ([305.0, 300.0], 14.0),
    ([305.0, 390.0], 14.0),
    ([392.0, 300.0], 26.0),
    ([470.0, 210.0], 14.0),
    ([470.0, 300.0], 14.0),
    ([470.0, 390.0], 14.0),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Thief,
    Jewel,
    Wall(usize),
}

/// What blocks sight.
pub fn walls() -> Filter<Key, impl Fn(Key) -> bool + Copy> {
    Filter::ALL.matching(|key| matches!(key, Key::Wall(_)))
}

pub fn build() -> World<Key> {
    let straight = STRAIGHT_WALLS.map(|(corner, size)| Collider::new(Rect::new(corner, size)));
    let slanted = SLANTED_WALLS.map(|[from, to]| Collider::new(Capsule::new(from, to, 7.0)));
    let pillars = PILLARS.map(|(center, radius)| Collider::new(Circle::new(center, radius)));
    let mut world = World::new();
    for (index, wall) in straight.into_iter().chain(slanted).chain(pillars).enumerate() {
        world.insert(Key::Wall(index), wall);
    }
    let thief = Collider::new(Circle::new(Vec2::ZERO, THIEF_RADIUS)).with_position(ENTRANCE);
    world.insert(Key::Thief, thief.with_walker(Walker::new([0, 0], 2).top_down().with_corner_nudge(4)));
    world.insert(Key::Jewel, Collider::new(Circle::new(JEWEL, 10.0)).sensor());
    world
}

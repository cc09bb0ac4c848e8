//! A game that uses everything goes the same way after it is cloned, compacted, or saved and loaded.

use hitmask::{Bounce, Circle, Filter, Pose, Walker};
use hitmask_tests::{scatter, with_threads};

use super::*;

#[derive(Clone)]
struct Game {
    world: World<u16>,
    events: Events<u16>,
    velocities: [Point; 5],
    dug: Vec<(u16, Rect)>,
}

/// How many calls make a frame.
const CALLS: u32 = 12;

impl Game {
    fn new(rng: &mut Rng) -> Self {
        let mut world = World::new();
        for (key, place) in (0..5).zip([-70.0, -35.0, 0.0, 35.0, 70.0]) {
            world.insert(key, Actor::random(10.0, [place, -30.0], rng).collider);
            world.set_swept(key, rng.bool());
        }
        for key in 5..7 {
            let body = Actor::random(12.0, [f32::from(key) * 100.0 - 550.0, -50.0], rng).collider;
            world.insert(key, body.with_walker(Walker::new([0, 0], 3)));
            world.set_swept(key, rng.bool());
        }
        world.insert(10, Stuff::Mask.slab([-200.0, 20.0], [400, 30]));
        world.insert(11, Stuff::random(rng).slab([0.0; 2], [60, 6]).turning());
        world.set_one_way(11, rng.bool());
        world.insert(12, Stuff::random(rng).slab([0.0; 2], [30, 2]).swept().turning().sensor());
        world.insert(13, Stuff::random(rng).slab([50.0, -12.0], [6, 12]));
        assert!(world.attach(12, 5) && world.attach(13, 11));
        let velocities = [(); 5].map(|()| scatter([0.0; 2], 3.0, rng));
        Self { world, events: Events::new(), velocities, dug: Vec::new() }
    }

    fn call(&mut self, number: u32) {
        let (world, frame, key) = (&mut self.world, number / CALLS, (number % CALLS) as u16);
        let phase = (frame % 60) as f32 * std::f32::consts::TAU / 60.0;
        match key {
            0 => _ = world.set_pose(11, Pose::new([20.0 * phase.sin(), -3.3]).with_rotation(0.2 * phase.cos())),
            1 => _ = world.set_pose(12, Pose::new([2.0, 0.0]).with_rotation(9.0 * phase)),
            2..7 => {
                let velocity = &mut self.velocities[usize::from(key - 2)];
                velocity[1] += 0.4;
                world.bounce(key - 2, velocity, Bounce::new(f32::from(key - 2) * 0.22, 0.5));
            }
            7 | 8 if frame % 7 != 3 => {
                _ = world.walk_collider(key - 2, [2.5 * phase.sin(), if frame % 30 < 4 { -5.0 } else { 2.5 }])
            }
            9 if frame % 20 == 19 => {
                let brush = Circle::new([(frame % 120) as f32 - 90.0, 19.0], 8.0);
                world.erase(brush, Filter::ALL.matching(|key| key == 10), &mut self.dug);
            }
            10 if frame % 25 == 0 => _ = world.drop_through(6),
            11 => world.update(&mut self.events),
            _ => {}
        }
    }

    fn saved(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.world).unwrap()
    }
}

#[test]
fn a_game_replays_after_any_interruption() {
    trials(5, |rng| {
        let mut game = Game::new(rng);
        let mut other = game.clone();
        for number in 0..130 * CALLS {
            match rng.u16(..400) {
                0..30 => other.world = postcard::from_bytes(&other.saved()).unwrap(),
                30..50 => other.world = other.world.clone(),
                // So many free slots make the next update compact the world.
                50 => {
                    (100..1300).for_each(|key| _ = other.world.insert(key, Collider::empty()));
                    (100..1300).for_each(|key| _ = other.world.remove(key));
                }
                _ => {}
            }
            game.call(number);
            other.call(number);
            assert_eq!((game.velocities, &game.events), (other.velocities, &other.events), "call {number}");
            assert!((0..7).all(|key| game.world.position(key) == other.world.position(key)), "call {number}");
        }
        assert!(game.saved() == other.saved());
    });
}

#[test]
fn a_warm_frame_allocates_nothing() {
    trials(2, |rng| {
        let mut game = Game::new(rng);
        with_threads(1, || {
            (0..480 * CALLS).for_each(|number| game.call(number));
            let play = || (480 * CALLS..540 * CALLS).for_each(|number| game.call(number));
            assert_eq!(allocation_counter::measure(play).count_total, 0);
        });
    });
}

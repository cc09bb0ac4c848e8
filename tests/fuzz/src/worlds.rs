//! Random sequences of changes to a world, and every query on pairs of shapes of any kind.

use arbitrary::Arbitrary;
use fastrand::Rng;
use hitmask::{Bounce, Circle, Collider, Events, Filter, Walker, World};
use hitmask_tests::{CheckedWorld, Habits, Specimen};

use crate::values::{Posture, Vector, floats};

#[derive(Arbitrary, Debug)]
pub struct History {
    seed: u64,
    frames: Vec<u8>,
    /// Colliders with any numbers at all, for which there is no oracle.
    wild: Vec<(u8, Posture, Vector)>,
    /// Calls on the colliders of a small scene, with any numbers at all.
    plays: Vec<(u8, Play)>,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Play {
    Bounce(Vector, Vector),
    Walk([i8; 2]),
    Turn([i8; 3]),
    Attach(u8),
    Detach,
    Remove,
    Erase(Vector, u8),
    FindRoom(Vector, u8),
    Update,
}

impl Play {
    fn check(self, key: u8, world: &mut World<u8>) {
        let brush = |center, radius: u8| Circle::new(floats(center), f32::from(radius) / 4.0);
        match self {
            Self::Bounce(velocity, rules) => {
                let [restitution, friction] = floats(rules);
                let first = world.bounce(key, &mut floats(velocity), Bounce::new(restitution, friction));
                assert!(first.is_none_or(|(solid, strike)| solid != key && !strike.started_inside));
            }
            Self::Walk(motion) => _ = world.walk_collider(key, motion.map(|along| f32::from(along) / 4.0)),
            Self::Turn(numbers) => {
                let [x, y, angle] = numbers.map(f32::from);
                world.set_pose(key, hitmask::Pose::new([x / 3.0, y / 3.0]).with_rotation(angle / 20.0));
            }
            Self::Attach(parent) => {
                let is_attached = world.attach(key, parent % 5);
                assert_eq!(is_attached, world.parent(key) == Some(parent % 5));
            }
            Self::Detach => assert_eq!(world.parent(key).is_some(), world.detach(key)),
            Self::Remove => _ = world.remove(key),
            Self::Erase(center, radius) => {
                let mut dug = Vec::new();
                world.erase(brush(center, radius), Filter::ALL, &mut dug);
                assert!(dug.iter().all(|&(key, _)| !brush(center, radius).overlaps(world.shape(key))));
            }
            Self::FindRoom(center, radius) => {
                let by = world.nearest_room(brush(center, radius), 50.0, Filter::ALL);
                assert!(by.is_none_or(|[x, y]| x.hypot(y) <= 50.001));
            }
            Self::Update => world.update(&mut Events::new()),
        }
    }
}

impl History {
    pub fn check(&self) {
        let rng = &mut Rng::with_seed(self.seed);
        let (habits, mut checked) = (Habits { keys: 20, ..Habits::random(rng) }, CheckedWorld::default());
        for &changes in self.frames.iter().take(4) {
            (0..changes % 32).for_each(|_| checked.change(habits, rng));
            checked.query(habits, rng);
            checked.update();
        }
        let mut scene = World::new();
        for key in 0..5 {
            let collider = Collider::new(Specimen::random(rng.u8(..Specimen::KINDS), 30, rng).owned());
            scene.insert(key, collider.with_position(hitmask_tests::scatter([0.0; 2], 40.0, rng)));
            scene.set_walker(key, rng.bool().then(|| Walker::new([0, 0], 2)));
            let flags = [World::set_swept, World::set_turning, World::set_one_way, World::set_sensor];
            flags.iter().for_each(|set| _ = set(&mut scene, key, rng.u8(..3) == 0));
        }
        self.plays.iter().take(12).for_each(|&(key, play)| play.check(key % 6, &mut scene));

        let (mut world, mut events): (World<u32>, _) = (checked.world, Events::new());
        for (key, &(kind, posture, to)) in (0..3).zip(&self.wild) {
            let shape = Specimen::random(kind % Specimen::KINDS, 20, rng).owned();
            let collider = Collider::new(shape).with_pose(posture.pose());
            // Sweeping two huge shapes takes time for each step of a long move, so only small ones are swept.
            world.insert(key, if posture.is_small() { collider.swept() } else { collider });
            if posture.is_small() {
                world.set_position(key, floats(to))
            } else {
                world.teleport(key, floats(to))
            };
            let _ = (world.raycast(floats(to), [0.0; 2], Filter::ALL), world.nearest(floats(to), 99.0, Filter::ALL));
            world.update(&mut events);
            for &[a, b] in events.started().iter().filter(|_| posture.is_small()).take(2) {
                let overlaps = world.shape(a).is_some_and(|shape| shape.overlaps(world.shape(b)));
                assert_eq!(world.contact(a, b).is_some(), overlaps);
            }
        }
    }
}

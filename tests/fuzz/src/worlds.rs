//! Histories of a world, and every query on pairs of any shapes.

use arbitrary::Arbitrary;
use fastrand::Rng;
use hitmask::{Collider, Events, Filter, World};
use hitmask_tests::{CheckedWorld, Habits, Specimen};

use crate::values::{Posture, Vector, floats};

#[derive(Arbitrary, Debug)]
pub struct History {
    seed: u64,
    frames: Vec<u8>,
    /// Colliders with any numbers at all, for which there is no oracle.
    wild: Vec<(u8, Posture, Vector)>,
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
        let (mut world, mut events): (World<u32>, _) = (checked.world, Events::new());
        for (key, &(kind, posture, to)) in (0..3).zip(&self.wild) {
            let shape = Specimen::random(kind % Specimen::KINDS, 20, rng).owned();
            let collider = Collider::new(shape).with_pose(posture.pose());
            // Two huge shapes cost each step of a long move.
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

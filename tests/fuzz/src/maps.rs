//! Tile maps and their edits, against one big mask.

use arbitrary::Arbitrary;
use fastrand::Rng;
use hitmask::Collider;
use hitmask_tests::{CheckedMap, Specimen};

use crate::values::{Vector, floats};

#[derive(Arbitrary, Debug)]
pub struct Level {
    seed: u64,
    side: u8,
    at: [i16; 2],
    questions: Vec<(u8, [i8; 2], Vector)>,
}

impl Level {
    pub fn check(&self) {
        let (rng, at) = (&mut Rng::with_seed(self.seed), self.at.map(i32::from));
        let checked = CheckedMap::random(i32::from(self.side) + 1, rng);
        let flat = checked.flattened();
        for &(kind, offset, by) in self.questions.iter().take(3) {
            let point = [0, 1].map(|axis| (at[axis] + i32::from(offset[axis])) as f32);
            let other = Collider::new(Specimen::random(kind % Specimen::KINDS, 30, rng).owned()).with_position(point);
            checked.compare(&flat, at, other.shape(), point, floats(by));
        }
    }
}

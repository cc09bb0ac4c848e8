//! Runs the fuzz target on seeded random bytes, for CPUs that libFuzzer does not support.

use fastrand::Rng;

const INPUTS: u64 = 3000;

fn main() {
    for seed in 0..INPUTS {
        let mut rng = Rng::with_seed(seed);
        // Favour odd bytes, which make lists longer, and small numbers, which make shapes overlap.
        let byte = |_| [rng.u8(..), rng.u8(..) | 1, rng.u8(..4)][rng.usize(..3)];
        hitmask_fuzz::check(&(0..400).map(byte).collect::<Vec<u8>>());
    }
    println!("{INPUTS} seeded inputs passed on {}", hitmask::Backend::active());
}

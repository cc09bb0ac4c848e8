//! The same calls from seeded bytes, for CPUs that libFuzzer does not run on.

use fastrand::Rng;

const INPUTS: u64 = 3000;

fn main() {
    for seed in 0..INPUTS {
        let mut rng = Rng::with_seed(seed);
        // A list goes on while its next byte is odd, and small numbers meet each other.
        let byte = |_| [rng.u8(..), rng.u8(..) | 1, rng.u8(..4)][rng.usize(..3)];
        hitmask_fuzz::check(&(0..400).map(byte).collect::<Vec<u8>>());
    }
    println!("{INPUTS} seeded inputs passed on {}", hitmask::Backend::active());
}

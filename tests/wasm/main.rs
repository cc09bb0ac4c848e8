//! The determinism check as a program, for wasm32, which has no test harness. `run.mjs` runs it in Node.

use hitmask::Backend;
use hitmask_tests::{SCENARIO_HASH, on_every_backend, scenario_hash};

fn main() {
    assert!(!cfg!(target_family = "wasm") || Backend::active().to_string() == "simd128");
    on_every_backend(1, |_| assert_eq!(scenario_hash(), SCENARIO_HASH));
}

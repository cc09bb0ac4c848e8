//! The same answers everywhere.

use hitmask_tests::{SCENARIO_HASH, on_every_backend, scenario_hash, with_threads};

#[test]
fn the_scenario_has_one_hash_on_every_backend_and_any_number_of_threads() {
    on_every_backend(1, |_| {
        for threads in [1, 2, 5] {
            assert_eq!(with_threads(threads, scenario_hash), SCENARIO_HASH, "on {threads} threads");
        }
    });
}

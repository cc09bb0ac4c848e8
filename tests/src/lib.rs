//! Plain oracles: slow, obvious versions of what hitmask does, for the tests and the fuzzer.

mod damaged_levels;
pub mod laws;
mod level;
mod outline;
mod passage;
mod picture;
mod scenario;
mod specimen;
mod stepping;
mod warm;
mod world;

/// The examples in the README and the manual, compiled and run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../core/README.md")]
#[doc = include_str!("../../docs/polygons.md")]
#[doc = include_str!("../../docs/motion.md")]
#[doc = include_str!("../../docs/shapes.md")]
#[doc = include_str!("../../docs/world.md")]
#[doc = include_str!("../../docs/bodies.md")]
#[doc = include_str!("../../docs/top-down.md")]
#[doc = include_str!("../../docs/levels.md")]
#[doc = include_str!("../../docs/guide.md")]
#[doc = include_str!("../../docs/engines.md")]
#[doc = include_str!("../../docs/saving.md")]
#[doc = include_str!("../../docs/tile-maps.md")]
struct Docs;

use std::sync::{Mutex, PoisonError};

pub use damaged_levels::use_damaged_level;
use fastrand::Rng;
use hitmask::Backend;
pub use level::CheckedMap;
pub use outline::{Point, Rings, gap, rectangle, scatter, star, turn};
pub use picture::{Picture, PixelSet, first_of, pixels_of, rect_round};
pub use scenario::{SCENARIO_HASH, scenario_hash};
pub use specimen::Specimen;
pub use stepping::{searched, stepped};
pub use warm::warm_up;
pub use world::{CheckedWorld, Habits};

/// Runs `check` `rounds` times on each back end that this CPU has, with the same seeds on each.
pub fn on_every_backend(rounds: u64, mut check: impl FnMut(&mut Rng)) {
    // Pinning a back end affects the whole process, so these tests take turns.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    for backend in Backend::available() {
        backend.pin().expect("an available back end can be pinned");
        println!("on {backend}");
        (0..rounds).for_each(|seed| check(&mut Rng::with_seed(seed)));
    }
}

/// Runs `work` on a rayon pool of its own.
pub fn with_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started").install(work)
}

/// A position near zero, or at either end of `i32`.
pub fn any_position(rng: &mut Rng) -> [i32; 2] {
    [(); 2].map(|()| match rng.u8(..6) {
        0 => i32::MIN + rng.i32(0..40),
        1 => i32::MAX - rng.i32(0..40),
        _ => rng.i32(-300..300),
    })
}

/// A position within `reach` of `other`. It wraps at the limits of `i32`, so that an overflow bug would show as a false
/// hit.
pub fn near(other: [i32; 2], reach: i32, rng: &mut Rng) -> [i32; 2] {
    other.map(|value| value.wrapping_add(rng.i32(-reach..=reach)))
}

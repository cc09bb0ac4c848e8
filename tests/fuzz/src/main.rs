//! Runs sequences of public calls on a few masks, and holds each answer to an oracle.
//!
//! `BACKEND` names the back end as it prints: `SSE2`, `AVX2`, `AVX-512`. The default is the best.
#![no_main]

mod maps;
mod masks;
mod motion;
mod paths;
mod queries;
mod saves;
mod values;
mod worlds;

use arbitrary::Arbitrary;
use hitmask::{Backend, Baked, Hits, PairFinder};
use libfuzzer_sys::fuzz_target;
use masks::Sprites;

#[derive(Arbitrary, Debug)]
enum Call {
    Change(masks::Change),
    Query(queries::Query),
    Move(motion::Move),
    Path(paths::Path),
    Load(saves::Load),
    Map(maps::Level),
    World(worlds::History),
}

/// What a game keeps between frames, so that leftovers of one call can spoil the next.
#[derive(Default)]
struct Buffers {
    baked: Baked,
    finder: PairFinder,
    hits: Hits,
}

fn pin_backend() {
    if let Ok(name) = std::env::var("BACKEND") {
        let backend = Backend::available().find(|backend| backend.to_string() == name);
        backend.expect("this CPU has that back end").pin().expect("it is available");
    }
    eprintln!("back end: {}", Backend::active());
}

fuzz_target!(init: pin_backend(), |input: (u8, Vec<Call>)| {
    let (mut sprites, mut buffers) = (Sprites::new(input.0), Buffers::default());
    for call in input.1.into_iter().take(8) {
        match call {
            Call::Change(change) => change.check(&mut sprites),
            Call::Query(query) => query.check(&sprites, &mut buffers),
            Call::Move(motion) => motion.check(&sprites),
            Call::Path(path) => path.check(&sprites),
            Call::World(history) => history.check(),
            Call::Map(level) => level.check(),
            Call::Load(load) => load.check(&mut sprites),
        }
    }
});

//! Runs sequences of public calls on a few masks, and holds each answer to an oracle.

mod maps;
mod masks;
mod motion;
mod paths;
mod queries;
mod saves;
mod values;
mod walkers;
mod worlds;

use arbitrary::{Arbitrary, Unstructured};
use hitmask::{Baked, Hits, PairFinder};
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
    Walk(walkers::Trip),
}

/// What a game keeps between frames, so that leftovers of one call can spoil the next.
#[derive(Default)]
struct Buffers {
    baked: Baked,
    finder: PairFinder,
    hits: Hits,
}

/// Makes the calls that `bytes` spell, and panics at a wrong answer.
pub fn check(bytes: &[u8]) {
    let Ok((seed, calls)) = <(u8, Vec<Call>)>::arbitrary_take_rest(Unstructured::new(bytes)) else { return };
    let (mut sprites, mut buffers) = (Sprites::new(seed), Buffers::default());
    for call in calls.into_iter().take(8) {
        match call {
            Call::Change(change) => change.check(&mut sprites),
            Call::Query(query) => query.check(&sprites, &mut buffers),
            Call::Move(motion) => motion.check(&sprites),
            Call::Path(path) => path.check(&sprites),
            Call::World(history) => history.check(),
            Call::Walk(trip) => trip.check(&sprites),
            Call::Map(level) => level.check(),
            Call::Load(load) => load.check(&mut sprites),
        }
    }
}

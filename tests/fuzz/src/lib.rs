//! Runs sequences of public calls on a few masks, and checks each answer against an oracle.

mod areas;
mod maps;
mod masks;
mod motion;
mod paths;
mod queries;
mod saves;
mod sight;
mod values;
mod walkers;
mod worlds;

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;
use hitmask::{Mask, Solid};
use hitmask_tests::laws;
use masks::Sprites;
use queries::Buffers;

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
    DamagedLevel { file: u8, edits: Vec<(u16, u8)> },
    DamagedImage(Vec<(u16, u8)>),
    Law { number: u8, seed: u64 },
    Look(sight::Look),
    Area(areas::Area),
}

/// Makes the calls that `bytes` encode, and panics on a wrong answer.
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
            Call::Law { number, seed } => laws::ALL[usize::from(number) % laws::ALL.len()](&mut Rng::with_seed(seed)),
            Call::Look(look) => look.check(&sprites, &mut buffers.baked),
            Call::Area(area) => area.check(&sprites),
            Call::Map(level) => level.check(),
            Call::DamagedLevel { file, edits } => _ = hitmask_tests::use_damaged_level(file, &edits),
            Call::DamagedImage(edits) => open_damaged_image(&edits),
            Call::Load(load) => load.check(&mut sprites),
        }
    }
}

fn open_damaged_image(edits: &[(u16, u8)]) {
    let mut bytes = *include_bytes!("../../maps/sheet.png");
    edits.iter().for_each(|&(place, byte)| bytes[usize::from(place) % bytes.len()] = byte);
    let _ = Mask::from_encoded(&bytes, Solid::Visible);
}

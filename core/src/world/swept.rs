//! Continuous collision detection: finds the pairs that met anywhere along their moves. Relative to one collider, the
//! other moves in a straight line, so each test is a cast by the difference of their motions.

use super::found::Found;
use super::index::LazyIndex;
use super::pairs::{Meeting, PairId, pair_id, slots_of};
use super::shares::{Share, in_shares};
use super::slots::Slots;
use super::{curved_meetings, swept_candidates};
use crate::pool::{Pooled, pooled};

/// The approximate time to cast one collider against another.
const NANOSECONDS_A_CAST: u64 = 300;

pooled!(Vec<u64>);

/// Adds every hit that involves a swept collider to `meetings`. `swept` is the number of swept colliders in the world.
/// `was_pair` says whether the last update reported a pair.
pub(super) fn find(
    slots: &Slots,
    index: &LazyIndex,
    has_pixels: bool,
    swept: usize,
    was_pair: &(dyn Fn(PairId) -> bool + Sync),
    shares: &mut Vec<Share>,
    meetings: &mut Vec<Meeting>,
) {
    if slots.changed.is_empty() {
        return;
    }
    // Each is a mover and another slot, packed so that they sort by the mover.
    let mut candidates = Pooled::<Vec<u64>>::take();
    candidates.clear();
    swept_candidates::for_each(slots, index, has_pixels, swept, shares, &mut |pair| {
        if !slots.are_related(pair[0], pair[1]) {
            let [mover, other] = mover_first(slots, pair);
            candidates.push(u64::from(mover) << 32 | u64::from(other));
        }
    });
    candidates.sort_unstable();
    candidates.dedup();
    let mut movers = Found::new();
    movers.slots.extend(candidates.chunk_by(|a, b| a >> 32 == b >> 32).map(|pairs| slots_of(pairs[0])[0]));

    let cast = |movers: &[u32], share: &mut Share| {
        share.meetings.clear();
        let mut others = Found::new();
        let first = movers.first().map_or(0, |&mover| candidates.partition_point(|&pair| slots_of(pair)[0] < mover));
        for (&mover, pairs) in movers.iter().zip(candidates[first..].chunk_by(|a, b| a >> 32 == b >> 32)) {
            others.slots.clear();
            others.slots.extend(pairs.iter().map(|&pair| slots_of(pair)[1]));
            others.slots.retain(|&other| {
                let is_curved = slots.is_curved(mover) || slots.is_curved(other);
                if is_curved {
                    curved_meetings::find(
                        slots,
                        [mover, other],
                        was_pair(pair_id([mover, other])),
                        &mut share.meetings,
                    );
                }
                !is_curved
            });
            super::meetings::find(slots, mover, &mut others.slots, was_pair, &mut share.meetings);
        }
    };
    for share in in_shares(&movers.slots, candidates.len() as u64 * NANOSECONDS_A_CAST, shares, &cast) {
        meetings.extend(&share.meetings);
    }
}

/// Puts first the collider that is cast against the other: the swept one, or the faster if both are. The choice depends
/// on their moves alone, and not on how the slots are numbered.
fn mover_first(slots: &Slots, pair @ [first, second]: [u32; 2]) -> [u32; 2] {
    let rank = |slot: u32| {
        let motion = slots.motion(slot);
        (motion.length_squared(), motion.to_array(), slots.start(slot), slots.shift(slot).to_array())
    };
    let is_first = match (slots.body(first).is_swept, slots.body(second).is_swept) {
        (true, true) => rank(first) >= rank(second),
        (is_swept, _) => is_swept,
    };
    if is_first { pair } else { [second, first] }
}

//! Continuous collision detection: finds the pairs that met anywhere along their moves. Relative to one collider, the
//! other moves in a straight line, so each test is a cast by the difference of their motions.

use super::found::Found;
use super::index::LazyIndex;
use super::pairs::{KeyOrder, Meeting, PairId, pair_id, slots_of};
use super::shares::{Share, in_shares};
use super::slots::Slots;
use super::{curved_meetings, swept_candidates};
use crate::pool::{Pooled, pooled};

/// The approximate time to cast one collider against another.
const NANOSECONDS_A_CAST: u64 = 300;

pooled!(Vec<u64>);

/// The pairs that may have met, each packed so that they sort by the mover. `swept` is the number of swept colliders in the
/// world.
pub(super) fn candidates(
    slots: &Slots,
    index: &LazyIndex,
    has_pixels: bool,
    swept: usize,
    order: KeyOrder,
    shares: &mut Vec<Share>,
) -> Pooled<Vec<u64>> {
    let mut candidates = Pooled::<Vec<u64>>::take();
    candidates.clear();
    if !slots.changed.is_empty() {
        swept_candidates::for_each(slots, index, has_pixels, swept, shares, &mut |pair| {
            if !slots.are_related(pair[0], pair[1]) {
                let [mover, other] = mover_first(slots, pair, order);
                candidates.push(u64::from(mover) << 32 | u64::from(other));
            }
        });
    }
    candidates.sort_unstable();
    candidates.dedup();
    candidates
}

/// Adds every hit among the `candidates` to `meetings`. `was_pair` says whether the last update reported a pair.
pub(super) fn find(
    slots: &Slots,
    candidates: &[u64],
    was_pair: &(dyn Fn(PairId) -> bool + Sync),
    shares: &mut Vec<Share>,
    meetings: &mut Vec<Meeting>,
) {
    let mut movers = Found::new();
    movers.slots.extend(candidates.chunk_by(|a, b| a >> 32 == b >> 32).map(|pairs| slots_of(pairs[0])[0]));

    let cast = |movers: &[u32], share: &mut Share| {
        share.meetings.clear();
        let mut others = Found::new();
        let first = movers.first().map_or(0, |&mover| candidates.partition_point(|&pair| slots_of(pair)[0] < mover));
        for (&mover, pairs) in movers.iter().zip(candidates[first..].chunk_by(|a, b| a >> 32 == b >> 32)) {
            others.slots.clear();
            others.slots.extend(pairs.iter().map(|&pair| slots_of(pair)[1]));
            let is_curved = |other: u32| slots.is_curved(mover) || slots.is_curved(other);
            for &other in others.slots.iter().filter(|&&other| is_curved(other)) {
                let was_pair = was_pair(pair_id([mover, other]));
                curved_meetings::find(slots, [mover, other], &others.slots, was_pair, &mut share.meetings);
            }
            others.slots.retain(|&other| !is_curved(other));
            super::meetings::find(slots, mover, &mut others.slots, was_pair, &mut share.meetings);
        }
    };
    for share in in_shares(&movers.slots, candidates.len() as u64 * NANOSECONDS_A_CAST, shares, &cast) {
        meetings.extend(&share.meetings);
    }
}

/// Puts first the collider that is cast against the other: the swept one, or the faster if both are. The choice depends
/// on their moves and keys, and not on how the slots are numbered.
fn mover_first(slots: &Slots, pair @ [first, second]: [u32; 2], order: KeyOrder) -> [u32; 2] {
    let rank = |slot: u32| {
        let motion = slots.motion(slot);
        (motion.length_squared(), motion.to_array(), slots.start(slot), slots.shift(slot).to_array())
    };
    let is_first = match (slots.body(first).is_swept, slots.body(second).is_swept) {
        (true, true) if rank(first) == rank(second) => order(first, second).is_lt(),
        (true, true) => rank(first) > rank(second),
        (is_swept, _) => is_swept,
    };
    if is_first { pair } else { [second, first] }
}

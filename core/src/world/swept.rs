//! Pairs that met somewhere along their moves. Seen from one of the two, the other moves in a straight line, so this
//! is a cast by the difference of their motions.

use super::broad_phase::{Share, in_shares};
use super::index::outer_box;
use super::scene::{PairId, Scene, pair_id};
use super::search::Path;
use super::slots::Slots;
use crate::Strike;
use crate::figure::Figure;
use crate::geom::{difference, pixel_corner, precise, rounded};
use crate::motion::cast::cast_pixels;
use crate::shape::{Form, Raster};

/// Roughly what following one move through the trees takes.
const NANOSECONDS_A_SEARCH: u64 = 400;

/// How `slot` struck `other`. Each pair has two, one for each.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub slot: u32,
    pub other: u32,
    pub strike: Strike,
    /// Whether `slot` is the one that moved more.
    pub is_mover: bool,
}

/// `swept` is how many colliders are. `was_pair` says whether the last update reported a pair.
pub(super) fn find(
    scene: &Scene,
    swept: usize,
    was_pair: &(dyn Fn(PairId) -> bool + Sync),
    shares: &mut Vec<Share>,
    meetings: &mut Vec<Meeting>,
) {
    let slots = &scene.slots;
    let is_active = |slot: u32| slots.body(slot).is_swept && slots.has_changed(slot);
    // A swept collider at rest looks for nothing, so whatever changes must look for it.
    let has_resting = slots.changed.iter().filter(|&&slot| is_active(slot)).count() < swept;
    if slots.changed.is_empty() {
        return;
    }
    let index = &*scene.index_of_moves();
    let work = |changed: &[u32], share: &mut Share| {
        share.meetings.clear();
        for &slot in changed.iter().filter(|&&slot| has_resting || is_active(slot)) {
            let (motion, layers) = (slots.motion(slot), slots.layers(slot));
            let Some(corners) = outer_box(&slots.form(slot)).filter(|_| layers.is_in != 0) else { continue };
            let path = Path::new(corners, -motion, scene.state.has_pixels);
            share.candidates.clear();
            for tree in [&index.places, &index.long_moves] {
                tree.search(layers, 1.0, &|corners| path.time_to(corners), &mut |other| {
                    let is_wanted = match is_active(slot) {
                        true => other > slot || !is_active(other),
                        false => slots.body(other).is_swept && !is_active(other),
                    };
                    share.candidates.extend(is_wanted.then_some([slot, other]));
                    1.0
                });
            }
            share.candidates.sort_unstable();
            share.candidates.dedup();
            for &pair in &share.candidates {
                share.meetings.extend(meet(slots, pair, was_pair).into_iter().flatten());
            }
        }
    };
    let searches = if has_resting { slots.changed.len() } else { swept };
    for share in in_shares(&slots.changed, searches as u64 * NANOSECONDS_A_SEARCH, shares, &work) {
        meetings.extend(&share.meetings);
    }
}

fn meet(slots: &Slots, pair @ [first, second]: [u32; 2], was_pair: &dyn Fn(PairId) -> bool) -> Option<[Meeting; 2]> {
    // By their motions alone, so that the answer does not depend on how the slots are numbered.
    let rank = |slot: u32| (slots.motion(slot).length_squared(), slots.motion(slot).to_array(), slots.start(slot));
    let [a, b] = if rank(first) >= rank(second) { pair } else { [second, first] };
    let (mover, obstacle) = (slots.form(a), slots.form(b));
    let (strike, motions, is_old) = if let (Form::Figure(mover), Form::Figure(obstacle)) = (&mover, &obstacle) {
        let motions @ [own, other] = [a, b].map(|slot| slots.motion(slot));
        let strike = if own == other {
            resting_strike(mover, obstacle)
        } else {
            mover.cast(other - own, own - other, obstacle)
        }?;
        // Figures that touch overlap.
        (strike, motions, strike.t == 0.0)
    } else {
        let motions @ [own, other] = [a, b].map(|slot| slots.whole_motion(slot));
        let start = Raster::from(&mover).moved(difference(other, own));
        let strike = cast_pixels(start, difference(own, other), Raster::from(&obstacle))?;
        (strike, motions.map(pixel_corner), strike.started_inside)
    };
    if is_old && was_pair(pair_id(pair)) {
        return None;
    }
    // The cast was against the obstacle where it ends.
    let t = f64::from(strike.t);
    let is_whole = !matches!((&mover, &obstacle), (Form::Figure(_), Form::Figure(_)));
    let carried = if is_whole { (motions[1] * t).round() } else { motions[1] * t };
    let point = rounded(precise(strike.point) + carried - motions[1]);
    let struck = Strike { point, moved: rounded(precise(strike.moved) + carried), ..strike };
    let answered = Strike { point, moved: rounded(carried), normal: rounded(-precise(strike.normal)), ..strike };
    Some([
        Meeting { slot: a, other: b, strike: struck, is_mover: true },
        Meeting { slot: b, other: a, strike: answered, is_mover: false },
    ])
}

/// For two that do not move apart or together. Its point is in the middle of what their boxes share, whichever is first.
fn resting_strike(a: &Figure, b: &Figure) -> Option<Strike> {
    let ([a_min, a_max], [b_min, b_max]) = (a.extent(), b.extent());
    a.overlaps(b).then(|| Strike::inside_at(rounded(a_min.max(b_min).midpoint(a_max.min(b_max)))))
}

//! The broad phase for swept colliders: finds the pairs whose boxes come near each other during their moves.
//!
//! The colliders that changed are put in a fresh [`MovingTree`]. Those at rest join them if they are few. Otherwise they
//! are looked up in the world's index, so that they cost nothing.

use glam::DVec2;

use super::curve::Curve;
use super::index::{LazyIndex, extent, outer_box};
use super::moving_tree::{MovingBox, MovingTree};
use super::path::{PIXEL_SLACK, Path};
use super::shares::{Share, in_shares};
use super::slots::Slots;
use crate::geom::precise;
use crate::pool::{Pooled, pooled};
use crate::rtree::Layers;

/// The approximate time of one search.
const NANOSECONDS_A_SEARCH: u64 = 100;

#[derive(Default)]
struct Sides {
    /// The swept colliders that have changed.
    active: Vec<MovingBox>,
    others: Vec<MovingBox>,
    tree: MovingTree,
}

pooled!(Sides);

/// Visits each such pair that has a swept collider and one that has changed, once or more. `swept` is the number of swept
/// colliders in the world.
pub(super) fn for_each(
    slots: &Slots,
    index: &LazyIndex,
    has_pixels: bool,
    swept: usize,
    shares: &mut Vec<Share>,
    visit: &mut dyn FnMut([u32; 2]),
) {
    let is_active = |slot: u32| slots.body(slot).is_swept && slots.has_changed(slot);
    let Sides { active, others, tree } = &mut *Pooled::take();
    let takes_resting = slots.len() <= 2 * slots.changed.len();
    let resting = (0..if takes_resting { slots.len() as u32 } else { 0 }).filter(|&slot| !slots.has_changed(slot));
    active.clear();
    others.clear();
    for slot in slots.changed.iter().copied().chain(resting) {
        if let Some(([min, max], motion)) = box_and_motion(slots, slot) {
            let moving =
                MovingBox::new(extent([min - motion, max - motion]), extent([min, max]), slots.layers(slot), slot);
            if is_active(slot) { active.push(moving) } else { others.push(moving) }
        }
    }

    let slack = if has_pixels { PIXEL_SLACK as f32 } else { 0.0 };
    let mut search = |tree: &MovingTree, boxes: &[MovingBox], is_wanted: fn([u32; 2]) -> bool| {
        let work = |boxes: &[MovingBox], share: &mut Share| {
            share.candidates.clear();
            boxes.iter().for_each(|it| tree.pairs_with(&it.grown(slack), &mut share.stack, &mut share.candidates));
        };
        for share in in_shares(boxes, boxes.len() as u64 * NANOSECONDS_A_SEARCH, shares, &work) {
            let is_new = |pair: &[u32; 2]| slots.has_changed(pair[0]) || slots.has_changed(pair[1]);
            share.candidates.iter().copied().filter(|pair| is_wanted(*pair) && is_new(pair)).for_each(&mut *visit);
        }
    };
    let layers = active.iter().fold(Layers::NONE, |all, it| all.or(it.layers));
    if layers.meet(layers) || active.len() <= others.len() {
        tree.build(active);
        if layers.meet(layers) {
            search(tree, active, |[a, b]| a < b);
        }
        search(tree, others, |_| true);
    } else {
        tree.build(others);
        search(tree, active, |_| true);
    }

    // A swept collider that rests is still struck by whatever moves through it.
    let has_resting = slots.changed.iter().filter(|&&slot| is_active(slot)).count() < swept;
    if takes_resting && has_resting {
        active.clear();
        active.extend(others.extract_if(.., |it| slots.body(it.id).is_swept));
        tree.build(active);
        search(tree, others, |_| true);
    } else if !takes_resting {
        let tree = &index.places(slots).places;
        let work = |changed: &[u32], share: &mut Share| {
            share.candidates.clear();
            for &slot in changed.iter().filter(|&&slot| has_resting || is_active(slot)) {
                let Some((corners, motion)) = box_and_motion(slots, slot) else { continue };
                let path = Path::new(corners, -motion, slack.into());
                tree.find_along(&path.moving_box, slots.layers(slot), 1.0, &mut share.stack);
                let is_wanted =
                    |other: u32| !slots.has_changed(other) && (is_active(slot) || slots.body(other).is_swept);
                share.candidates.extend(share.stack.drain(..).filter(|&it| is_wanted(it)).map(|other| [slot, other]));
            }
        };
        let searches = if has_resting { slots.changed.len() } else { swept };
        for share in in_shares(&slots.changed, 2 * searches as u64 * NANOSECONDS_A_SEARCH, shares, &work) {
            share.candidates.iter().copied().for_each(&mut *visit);
        }
    }
}

/// A box at the end of a collider's move, and the motion that took it there. A curved move is one box around all of it,
/// unless it only spins along a long, straight path.
#[inline]
fn box_and_motion(slots: &Slots, slot: u32) -> Option<([DVec2; 2], DVec2)> {
    match slots.is_curved(slot) {
        _ if slots.layers(slot).is_in == 0 => None,
        true => {
            let (pivot, motion) = (precise(slots.body(slot).position), slots.motion(slot));
            let reach = |[min, max]: [DVec2; 2]| (min - pivot).abs().max((max - pivot).abs()).length() + 2.0;
            match outer_box(&slots.form(slot)).map(reach) {
                Some(reach) if motion.length() > reach && slots.has_straight_pivot(slot) => {
                    Some(([pivot - reach, pivot + reach], motion))
                }
                _ => Some((Curve::of(slots, slot)?.whole_bounds(), DVec2::ZERO)),
            }
        }
        false => Some((outer_box(&slots.form(slot))?, slots.motion(slot))),
    }
}

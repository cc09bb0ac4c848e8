//! Where two colliders first meet, if either's move is curved.
//!
//! Time is cut into steps so short that turning moves no point by more than half a pixel. In each step the two are turned,
//! and then one is cast against the other. Steps in which their bounding boxes stay apart are skipped in strides.

use glam::DVec2;

use super::body::{Body, Placement};
use super::curve::Curve;
use super::found::Found;
use super::gather::Gathering;
use super::pairs::Meeting;
use super::path::PIXEL_SLACK;
use super::slots::Slots;
use crate::Strike;
use crate::geom::{precise, rounded};
use crate::motion::facing::opposing;
use crate::motion::strikes::Cast;
use crate::motion::{cast, contact};
use crate::pool::{Pooled, pooled};
use crate::shape::{Form, Move, meet};

/// The most that turning moves a point in one step, and the most radians in one, which matters in small units.
const LONGEST_STEP: f64 = 0.5;
const WIDEST_STEP: f64 = 1.0 / 128.0;
const MAX_STEPS: f64 = 65_536.0;

/// How far a shape is moved back from its strike, to be cast again among all that is there.
const RUN_UP: f64 = 3.0;

/// Placements that are kept for the memory of their polygons, by the number of vertices.
#[derive(Default)]
struct Spares(rustc_hash::FxHashMap<usize, Vec<Placement>>);

pooled!(Spares);

/// Adds both sides of each meeting of `mover` and `other`. `was_pair` says whether the last update reported the two.
/// `neighbours` has at least the colliders near the mover's path.
pub(super) fn find(
    slots: &Slots,
    [mover, other]: [u32; 2],
    neighbours: &[u32],
    was_pair: bool,
    meetings: &mut Vec<Meeting>,
) {
    if kept_apart(slots, mover, other) || kept_apart(slots, other, mover) {
        return;
    }
    let Some((first, second)) = Curve::of(slots, mover).zip(Curve::of(slots, other)) else { return };
    let mut spares = Pooled::<Spares>::take();
    let mut pair = [first, second].map(|curve| Poser::new(slots, curve, &mut spares));
    let mut report = |[own, theirs]: [Strike; 2]| {
        meetings.push(Meeting { slot: mover, other, strike: own, is_mover: true });
        meetings.push(Meeting { slot: other, other: mover, strike: theirs, is_mover: false });
    };
    let [a, b] = [mover, other].map(|slot| slots.earlier_form(slot).unwrap_or(slots.move_of(slot).start));
    let inside = cast::cast(&a, [0.0; 2], &b).filter(|strike| strike.started_inside);
    let is_new = |_: &Strike| !was_pair && slots.counts_overlap([mover, other], &|| [a, b]);
    inside.into_iter().filter(is_new).for_each(|strike| report([strike; 2]));
    // A character that comes down toward a ledge may end in it by less than a pixel.
    let ends = || [mover, other].map(|slot| slots.form(slot));
    let only_grazes = |_: &[Strike; 2]| {
        [mover, other].iter().any(|&it| slots.body(it).is_one_way)
            && !slots.counts_overlap([mover, other], &ends)
            && meet::overlaps(&ends()[0], &ends()[1])
    };
    first_impact(&mut pair, inside.is_some(), &|shape, way| seamless_normal(slots, other, neighbours, shape, way))
        .into_iter()
        .filter(|it| !only_grazes(it))
        .for_each(report);
    pair.into_iter().for_each(|poser| spares.0.entry(poser.vertices).or_default().push(poser.placement));
}

/// Whether `mover` walked or bounced with `solid` in its way, so that the two cannot have crossed. A swept solid may have
/// made its move afterwards.
fn kept_apart(slots: &Slots, mover: u32, solid: u32) -> bool {
    let trails = &slots.trails;
    let is_bullet = slots.body(solid).is_swept && slots.is_moving(solid) && trails.get(solid).is_none();
    trails.get(mover).is_some_and(|it| trails.names(&it.bumped, solid) || !is_bullet && trails.names(&it.solids, solid))
}

/// The normal where `shape` has just met `other` while going this `way`, if that is one of several pixel colliders at rest,
/// which act as one mask.
fn seamless_normal(slots: &Slots, other: u32, neighbours: &[u32], shape: &Form, way: DVec2) -> Option<[f32; 2]> {
    let (area, mut near) = (shape.bounds().grown([PIXEL_SLACK as i64; 2]), Found::new());
    let is_joined = |&it: &u32| slots.body(it).has_pixels() && !slots.is_moving(it) && area.may_meet(slots.bounds(it));
    near.slots.extend(neighbours.iter().copied().filter(is_joined));
    if near.slots.len() < 2 || !near.slots.contains(&other) {
        return None;
    }
    let approach = Move::by(shape.moved(rounded(-RUN_UP * way)), rounded(2.0 * RUN_UP * way));
    let gathering = Gathering::at_rest(slots, &near.slots);
    let (_, strike) = gathering.with_targets(false, DVec2::ZERO, |it| Cast::proposed(&approach, it).first())?;
    (!strike.started_inside).then_some(strike.normal)
}

/// The strikes of the two on each other, after they have left any overlap in which they start.
fn first_impact(
    pair: &mut [Poser; 2],
    mut is_inside: bool,
    seamless_normal: &dyn Fn(&Form, DVec2) -> Option<[f32; 2]>,
) -> Option<[Strike; 2]> {
    let [a, b] = pair;
    let steps =
        ((a.curve.swing + b.curve.swing) / LONGEST_STEP).max((a.curve.widest_turn + b.curve.widest_turn) / WIDEST_STEP);
    let (step, mut time, mut stride) = (steps.ceil().clamp(1.0, MAX_STEPS).recip(), 0.0, 1.0);
    while time < 1.0 {
        let end = (time + stride * step).min(a.curve.next_corner(time)).min(b.curve.next_corner(time));
        let ([min, max], [low, high]) = (a.curve.bounds(time, end), b.curve.bounds(time, end));
        if !(min.cmple(high) & low.cmple(max)).all() {
            (time, stride, is_inside) = (end, MAX_STEPS.min(2.0 * stride), false);
            continue;
        }
        if stride > 1.0 {
            stride /= 2.0;
            continue;
        }
        let moves = [&a, &b].map(|it| it.curve.position(end) - it.curve.position(time));
        let (motion, first, second) = (rounded(moves[0] - moves[1]), a.form(time, end), b.form(time, end));
        let strike = match cast::cast(&first, motion, &second) {
            Some(strike) if strike.started_inside && is_inside => cast::after_leaving(&first, motion, &second),
            // It is the turn that has made them overlap.
            Some(strike) if strike.started_inside => Some(match contact::between(&second, &first) {
                Some(contact) => Strike { point: contact.point, normal: contact.normal, ..strike },
                None => strike,
            }),
            strike => {
                is_inside = false;
                strike
            }
        };
        if let Some(strike) = strike {
            let (share, duration) = (f64::from(strike.t), end - time);
            let point = precise(strike.point) + moves[1] * share;
            let closing = a.curve.velocity(point, time, duration) - b.curve.velocity(point, time, duration);
            let seamless =
                closing.try_normalize().and_then(|way| seamless_normal(&a.form(time, end).moved(strike.moved), way));
            let normal = opposing(
                precise(seamless.unwrap_or(strike.normal)).normalize_or(-closing.normalize_or(DVec2::Y)),
                closing,
            );
            return Some([(&a, moves[0], normal), (&b, moves[1], -normal)].map(|(it, last_move, normal)| Strike {
                t: (time + share * duration) as f32,
                point: rounded(point),
                normal: rounded(normal),
                moved: rounded(it.curve.position(time) + last_move * share - it.curve.position(0.0)),
                started_inside: false,
            }));
        }
        is_inside = is_inside && meet::overlaps(&first.moved(motion), &second);
        time = end;
    }
    None
}

/// Places a collider anywhere along its curve.
struct Poser<'a> {
    curve: Curve<'a>,
    end: &'a Placement,
    body: Body,
    placement: Placement,
    vertices: usize,
}

impl<'a> Poser<'a> {
    fn new(slots: &'a Slots, curve: Curve<'a>, spares: &mut Spares) -> Self {
        let (body, end) = (slots.body(curve.slot).clone(), &slots.placements[curve.slot as usize]);
        let vertices = end.vertex_count();
        let placement = spares.0.get_mut(&vertices).and_then(Vec::pop).unwrap_or(Placement::NONE);
        Self { curve, end, body, placement, vertices }
    }

    /// Its shape at the position that it has at `time`, turned as it is at `turn_time`.
    fn form(&mut self, time: f64, turn_time: f64) -> Form<'_> {
        let position = rounded(self.curve.position(time));
        let Some(linear) = self.curve.linear(turn_time) else { return self.end.form(&self.body.shape, position) };
        self.body.turn(linear, &mut self.placement);
        self.placement.form(&self.body.shape, position)
    }
}

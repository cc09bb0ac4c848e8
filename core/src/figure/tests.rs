//! Tests every query on every pair of figure kinds, against an oracle that measures the distance between convex parts.

mod oracle;

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec2;
use oracle::{Dice, Difference, KINDS, Sample};

use super::Figure;
use super::pair::Pair;
use crate::geom::{precise, rounded};
use crate::{Capsule, Circle, Polygon, Strike};

/// In units: more than the rounding of an `f32` answer, and of the oracle's own sums.
const LOOSE: f64 = 2e-5;
const TIGHT: f64 = 1e-11;

fn for_each_pair(rounds: u64, check: impl Fn(&Sample, &Sample, &mut Dice) -> Result<(), String>) {
    let mut faults = Vec::new();
    for (round, kinds) in (0..rounds).flat_map(|round| (0..KINDS * KINDS).map(move |kinds| (round, kinds))) {
        let unit = [1.0, 1.0, 1.0 / f64::from(1 << 20), f64::from(1 << 30)][round as usize % 4];
        let mut dice = Dice { rng: Rng::with_seed(round << 8 | kinds as u64), unit, is_whole: round % 3 > 0 };
        let (a, b) = (Sample::new(kinds / KINDS, &mut dice), Sample::new(kinds % KINDS, &mut dice));
        if let Err(fault) = check(&a, &b, &mut dice) {
            faults.push(format!("{fault}\nunit {unit}\n{:?}\n{:?}", a.owned, b.owned));
        }
    }
    assert!(faults.is_empty(), "{} faults, such as\n{}", faults.len(), faults[..faults.len().min(8)].join("\n"));
}

fn ensure(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn gap_to(sample: &Sample, point: DVec2) -> f64 {
    Difference::new(sample, &Sample::point(DVec2::ZERO), 0.0).gap(point)
}

#[test]
fn overlaps_count_touching_except_where_a_rect_is_open() {
    for_each_pair(1000, |a, b, dice| {
        let trim = if dice.is_whole { 1e-4 * dice.unit } else { 0.0 };
        let expected = Difference::new(a, b, trim).gap(DVec2::ZERO) <= TIGHT * dice.unit;
        ensure(a.figure().overlaps(&b.figure()) == expected, "wrong")?;
        ensure(b.figure().overlaps(&a.figure()) == expected, "not symmetric")
    });
}

#[test]
fn points_are_held_or_have_a_nearest() {
    for_each_pair(100, |a, _, dice| {
        let (point, tight) = (dice.vector(5), TIGHT * dice.unit);
        let expected = Difference::new(a, &Sample::point(point), 1e-8 * dice.unit).gap(DVec2::ZERO) <= tight;
        ensure(a.figure().holds(point) == expected, "held")?;
        let (gap, nearest) = (gap_to(a, point).max(0.0), a.figure().nearest_to(point, f64::INFINITY).unwrap());
        ensure((nearest.distance(point) - gap).abs() <= tight && gap_to(a, nearest) <= tight, "nearest")?;
        ensure(a.figure().nearest_to(point, gap + tight).is_some(), "in reach")?;
        ensure(a.figure().nearest_to(point, gap - tight).is_none(), "out of reach")
    });
}

/// Checks a strike against the gap along the way. Points and rays also stop where they only graze.
fn check_strike(strike: Option<Strike>, shapes: [&Sample; 2], way: [DVec2; 2], unit: f64) -> Result<(), String> {
    let ([fixed, mover], [from, motion]) = (shapes, way);
    let (difference, loose, tight) = (Difference::new(fixed, mover, 0.0), LOOSE * unit, TIGHT * unit);
    let gap = |t: f64| difference.gap(from + motion * t);
    ensure(strike.is_some_and(|strike| strike.started_inside) == (gap(0.0) < -tight), "started inside")?;
    let t = strike.map_or(1.0, |strike| f64::from(strike.t));
    let is_free = |step| gap(t * f64::from(step) / 64.0) >= -tight;
    let Some(strike) = strike else { return ensure((0..=64).all(is_free), "missed") };
    if strike.started_inside {
        return ensure(gap_to(mover, precise(strike.point) - from) <= loose, "point off the mover");
    }
    let (point, normal, at) = (precise(strike.point), precise(strike.normal), from + motion * t);
    ensure((0..64).all(is_free) && gap(t).abs() <= loose, "wrong time")?;
    ensure(precise(strike.moved).distance(motion * t) <= loose, "moved")?;
    ensure(gap_to(fixed, point).abs() <= loose && gap_to(mover, point - at).abs() <= loose, "point")?;
    ensure((normal.length() - 1.0).abs() < 1e-6 && normal.dot(motion) <= loose, "normal")?;
    let is_point = mover.figure().extent()[0] == mover.figure().extent()[1];
    if difference.has_inside() && !is_point {
        ensure([1e-2, 1e-3, 1e-4].iter().any(|more| gap(t + more) < -tight), "stopped by a touch")?;
    }
    let is_convex = fixed.figure().is_known_convex() && mover.figure().is_known_convex();
    ensure(!is_convex || is_point || (difference.gap(at + normal * unit) - unit).abs() <= loose, "not a face's normal")
}

#[test]
fn casts_stop_where_they_would_go_inside() {
    for_each_pair(1500, |a, b, dice| {
        // A bare segment cannot pass where a hole touches the outline, though the oracle's parts only touch there.
        if (a.is_pinched && b.is_bare()) || (b.is_pinched && a.is_bare()) {
            return Ok(());
        }
        let from = dice.vector(4);
        let motion = dice.vector(2) * f64::from(dice.rng.u8(1..8));
        let strike = b.figure().cast_from(from, motion, &a.figure());
        check_strike(strike, [a, b], [from, motion], dice.unit)
            .map_err(|fault| format!("{fault} {from} {motion} {strike:?}"))
    });
}

#[test]
fn rays_stop_at_the_boundary() {
    for_each_pair(500, |a, _, dice| {
        let (from, to) = (dice.vector(5), dice.vector(5));
        let strike = a.figure().raycast(from, to);
        check_strike(strike, [a, &Sample::point(DVec2::ZERO)], [from, to - from], dice.unit)
            .map_err(|fault| format!("{fault} {from} {to} {strike:?}"))
    });
}

#[test]
fn contacts_are_the_shortest_way_out() {
    for_each_pair(240, |a, b, dice| {
        let contact = a.figure().contact(&b.figure());
        ensure(contact.is_some() == a.figure().overlaps(&b.figure()), "not as overlaps")?;
        let Some(contact) = contact else { return Ok(()) };
        let (point, normal, depth) = (precise(contact.point), precise(contact.normal), f64::from(contact.depth));
        let (difference, loose) = (Difference::new(a, b, 0.0), LOOSE * dice.unit);
        let check = || {
            ensure((normal.length() - 1.0).abs() < 1e-6 && depth >= 0.0, "normal")?;
            ensure(difference.gap(normal * depth).abs() <= loose, "not just touching")?;
            ensure(gap_to(a, point).abs() <= loose && gap_to(b, point - normal * depth).abs() <= loose, "point")?;
            let round = (0..48).map(|step| DVec2::from_angle(TAU * f64::from(step) / 48.0) * depth);
            let grid = (0..81).map(|cell| DVec2::new(f64::from(cell % 9 - 4), f64::from(cell / 9 - 4)) * dice.unit);
            let tries = round.flat_map(|way| [way * 0.5, way * 0.9, way * 0.995]).chain(grid);
            let mut shorter = tries.filter(|shift| shift.length() < depth - loose);
            ensure(shorter.all(|shift| difference.gap(shift) < -TIGHT * dice.unit), "a shorter way")
        };
        check().map_err(|fault| format!("{fault} {contact:?}"))
    });
}

fn rect(min: [f64; 2], max: [f64; 2]) -> Figure<'static> {
    Figure::Rect { min: min.into(), max: max.into() }
}

#[test]
fn boxes_slide_over_seams_and_meet_head_on() {
    let cast =
        |motion: [f64; 2], obstacle| rect([0.0, 0.0], [2.0, 2.0]).cast_from(DVec2::ZERO, motion.into(), &obstacle);
    assert_eq!(cast([9.0, 0.0], rect([4.0, 2.0], [6.0, 4.0])), None);
    let strike = cast([1e9, 0.0], rect([4.0, 0.0], [6.0, 2.0])).unwrap();
    assert_eq!((strike.moved, strike.normal), ([2.0, 0.0], [-1.0, 0.0]));
}

#[test]
fn rays_stop_at_a_graze_or_a_line() {
    let time = |figure: Figure, y: f64| figure.raycast([0.0, y].into(), [8.0, y].into()).map(|strike| strike.t);
    assert_eq!(time(rect([4.0, 0.0], [6.0, 2.0]), 0.0), Some(0.5));
    assert_eq!(time(rect([4.0, 0.0], [6.0, 2.0]), 2.0), None);
    assert!(time(Figure::Circle(Circle::new([4.0, 1.0], 1.0)), 0.0).is_some_and(|t| (t - 0.5).abs() < 1e-6));
    for end in [[4.0, 0.0], [6.0, 0.0], [4.0, 3.0]] {
        assert_eq!(time(Figure::Capsule(Capsule::new(end, [4.0, 0.0], 0.0)), 0.0), Some(0.5));
    }
    assert_eq!(time(Figure::Capsule(Capsule::new([4.0, -1.0], [4.0, 1.0], 0.0)), 0.0), Some(0.5));
}

#[test]
fn deep_overlaps_of_jagged_outlines_end_in_room() {
    let gear = |center: DVec2| {
        let tip = |step: i32| DVec2::from_angle(TAU * f64::from(step) / 400.0) * f64::from(100 + step % 2 * 9);
        Polygon::new((0..400).map(|step| rounded(center + tip(step)))).unwrap()
    };
    for apart in [3.0, 120.0, 205.0] {
        let (fixed, center) = (gear(DVec2::ZERO), DVec2::new(apart, 0.25));
        let contact =
            Figure::Polygon(&fixed, DVec2::ZERO).contact(&Figure::Polygon(&gear(center), DVec2::ZERO)).unwrap();
        let (normal, depth) = (precise(contact.normal), f64::from(contact.depth));
        assert!((200.0..=218.0).contains(&(center + normal * depth).length()), "{contact:?}");
        assert!((0..50).all(|step| fixed.overlaps_polygon(&gear(center + normal * depth * f64::from(step) / 50.0))));
        let moved = gear(center);
        let start =
            Pair::new(&Figure::Polygon(&fixed, DVec2::ZERO), &Figure::Polygon(&moved, DVec2::ZERO), DVec2::ZERO);
        assert!(!Pair { slack: 1e-4, ..start }.penetrates(normal * depth));
    }
}

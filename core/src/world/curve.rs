//! A move that is not a straight line: one that turns, that follows a trail, or that belongs to a part of such a collider.

use std::f64::consts::{PI, TAU};

use glam::{DMat2, DVec2};

use super::body::Linear;
use super::slots::Slots;
use super::trails::Trail;
use crate::geom::{pixel_corner, precise};

/// A bounding box of a turn is made from placements this many radians apart.
const COARSE_TURN: f64 = 0.25;

impl Slots {
    /// Whether a collider's move includes its turn, because it or an ancestor is turning.
    #[inline]
    pub(super) fn turns(&self, slot: u32) -> bool {
        self.body(slot).is_turning
            || self.has_ties(slot) && self.families.lineage(slot).any(|it| self.body(it).is_turning)
    }

    #[inline(always)]
    pub(super) fn is_curved(&self, slot: u32) -> bool {
        let may_be = self.body(slot).is_turning | self.has_ties(slot) | !self.trails.is_empty();
        may_be && self.has_changed(slot) && self.has_trail_or_turn(slot)
    }

    /// Whether a collider's position moves in a straight line, however it turns about that.
    pub(super) fn has_straight_pivot(&self, slot: u32) -> bool {
        self.families
            .lineage(slot)
            .all(|it| self.trails.get(it).is_none() && (it == slot || self.angle_turned(it) == 0.0))
    }

    fn has_trail_or_turn(&self, slot: u32) -> bool {
        let turns = self.turns(slot);
        self.families.lineage(slot).any(|it| self.trails.get(it).is_some() || turns && self.angle_turned(it) != 0.0)
    }

    /// The angle by which a collider has turned in this frame, the shorter way round. A flip is no turn.
    fn angle_turned(&self, slot: u32) -> f64 {
        let (Some((_, before)), now) = (self.earlier_parts(slot), &self.placements[slot as usize]) else { return 0.0 };
        let angle = match (before.given, now.given) {
            _ if before.matrix.determinant() * now.matrix.determinant() <= 0.0 => 0.0,
            (Linear::Pose { rotation: from, .. }, Linear::Pose { rotation: to, .. }) => f64::from(to) - f64::from(from),
            _ => {
                let (from, to) = (before.matrix.x_axis, now.matrix.x_axis);
                libm::atan2(from.perp_dot(to), from.dot(to))
            }
        };
        let angle = if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI };
        if angle.is_finite() { angle } else { 0.0 }
    }

    /// Where a turning collider's move takes a point that rides on it.
    pub(super) fn carried(&self, slot: u32, point: DVec2) -> DVec2 {
        precise(self.body(slot).position) + turned(point - precise(self.start(slot)), self.angle_turned(slot))
    }
}

fn turned(vector: DVec2, angle: f64) -> DVec2 {
    if angle == 0.0 {
        return vector;
    }
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin).rotate(vector)
}

/// Any collider's move, as a function of time from 0 to 1.
pub(super) struct Curve<'a> {
    slots: &'a Slots,
    pub slot: u32,
    turns: bool,
    angle: f64,
    /// The ancestor, or the collider itself, whose own position the move follows.
    leader: u32,
    trail: Option<&'a Trail>,
    /// Its bounding box at the end, from its position.
    corners: [DVec2; 2],
    /// The largest angle that it or an ancestor turns by, and the farthest that turning moves any of its points.
    pub widest_turn: f64,
    pub swing: f64,
}

impl<'a> Curve<'a> {
    /// `None` if the collider has no shape.
    pub fn of(slots: &'a Slots, slot: u32) -> Option<Self> {
        let (bounds, position) =
            (Some(slots.bounds(slot)).filter(|it| !it.is_empty())?, precise(slots.body(slot).position));
        let corners = [bounds.corner(), [bounds.right, bounds.bottom]].map(|corner| pixel_corner(corner) - position);
        let turns = slots.turns(slot);
        let angle = if turns { slots.angle_turned(slot) } else { 0.0 };
        let lineage = || slots.families.lineage(slot);
        let leader = lineage().find(|&it| slots.trails.get(it).is_some()).or(lineage().last()).unwrap_or(slot);
        let (trail, swing) = (slots.trails.get(leader), angle.abs() * corners[0].abs().max(corners[1].abs()).length());
        let mut curve = Self { slots, slot, turns, angle, leader, trail, corners, widest_turn: angle.abs(), swing };
        for (angle, [from, to]) in curve.links() {
            curve.widest_turn = curve.widest_turn.max(angle.abs());
            curve.swing += angle.abs() * from.length().max(to.length());
        }
        curve.swing.is_finite().then_some(curve)
    }

    /// For each part on the way up to the leader, its parent's turn, and its offsets from that at the start and the end.
    fn links(&self) -> impl Iterator<Item = (f64, [DVec2; 2])> + use<'a> {
        let (slots, leader, turns) = (self.slots, self.leader, self.turns);
        slots.families.lineage(self.slot).take_while(move |&it| it != leader).filter_map(move |part| {
            let (parent, end) = (slots.families.parent(part)?, |slot: u32| precise(slots.body(slot).position));
            let offsets = [precise(slots.start(part)) - precise(slots.start(parent)), end(part) - end(parent)];
            Some((if turns { slots.angle_turned(parent) } else { 0.0 }, offsets))
        })
    }

    pub fn position(&self, time: f64) -> DVec2 {
        let offset = |(angle, [from, to]): (f64, [DVec2; 2])| turned(from.lerp(turned(to, -angle), time), angle * time);
        let [(from, start), (to, end)] = self.stretch(time);
        self.links().map(offset).sum::<DVec2>()
            + from.lerp(to, if end > start { (time - start) / (end - start) } else { 1.0 })
    }

    /// The ends of the leader's straight stretch that goes on from `time`, each with its time.
    fn stretch(&self, time: f64) -> [(DVec2, f64); 2] {
        let (start, end) = (precise(self.slots.start(self.leader)), precise(self.slots.body(self.leader).position));
        let points = self.trail.map_or(&[][..], |trail| &trail.points);
        let length = points.last().map_or(0.0, |&(last, distance)| distance + end.distance(precise(last)));
        if !(length > 0.0 && length.is_finite()) {
            return [(start, 0.0), (end, 1.0)];
        }
        let next = points.partition_point(|&(_, distance)| distance / length <= time).max(1);
        [next - 1, next]
            .map(|place| points.get(place).map_or((end, 1.0), |&(point, distance)| (precise(point), distance / length)))
    }

    /// The first time after `time` at which its path has a corner, or 1.
    pub fn next_corner(&self, time: f64) -> f64 {
        self.stretch(time)[1].1
    }

    /// Its rotation and scale at `time`, if those are not what it ends with.
    pub fn linear(&self, time: f64) -> Option<Linear> {
        let (end, angle) = (&self.slots.placements[self.slot as usize], self.angle * (time - 1.0));
        (angle != 0.0).then(|| match end.given {
            Linear::Pose { pivot, rotation, scale } => {
                Linear::Pose { pivot, rotation: (f64::from(rotation) % TAU + angle) as f32, scale }
            }
            Linear::Matrix { .. } => end
                .given
                .with_matrix(DMat2::from_cols(turned(end.matrix.x_axis, angle), turned(end.matrix.y_axis, angle))),
        })
    }

    /// How its point at `point` is moving at `time`, over a stretch of time that lasts `duration`.
    pub fn velocity(&self, point: DVec2, time: f64, duration: f64) -> DVec2 {
        (self.position(time + duration) - self.position(time)) / duration
            + (point - self.position(time)).perp() * self.angle
    }

    /// A box around all that it covers between two times, which have no corner between them.
    pub fn bounds(&self, from: f64, to: f64) -> [DVec2; 2] {
        let (center, half) = (self.corners[0].midpoint(self.corners[1]), (self.corners[1] - self.corners[0]) / 2.0);
        let [a, b] = [from, to].map(|time| {
            let axis = turned(DVec2::X, self.angle * (time - 1.0));
            let (center, reach) =
                (self.position(time) + axis.rotate(center), axis.abs() * half.x + axis.perp().abs() * half.y);
            [center - reach, center + reach]
        });
        // An arc bulges from its chord, and a pixel covers the rounding of placements.
        let spare = self.swing * (to - from) * (self.widest_turn * (to - from)).min(2.0) / 2.0 + 1.5;
        [a[0].min(b[0]) - spare, a[1].max(b[1]) + spare]
    }

    /// A box around the whole move.
    pub fn whole_bounds(&self) -> [DVec2; 2] {
        let (mut time, mut whole) = (0.0, [DVec2::MAX, DVec2::MIN]);
        while time < 1.0 {
            let next = self.next_corner(time).min(time + COARSE_TURN / self.widest_turn);
            let [min, max] = self.bounds(time, next);
            (time, whole) = (next, [whole[0].min(min), whole[1].max(max)]);
        }
        whole
    }
}

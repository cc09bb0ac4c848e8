//! Shape casts. The time of impact of two figures is found by casting a ray against their Minkowski difference.

use glam::DVec2;

use super::Figure;
use super::pair::Pair;
use super::piece::Face;
use crate::geom::{precise, rounded};
use crate::polygon::Corner;
use crate::{Circle, Polygon, Strike};

impl Polygon {
    /// Casts a ray along the segment between `from` and `to`, and returns its first hit on the polygon. A ray that
    /// starts on the boundary, or runs along it, hits only where it would go inside.
    pub fn raycast(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Option<Strike> {
        let (from, to) = (precise(from.into()), precise(to.into()));
        if from.is_finite() && to.is_finite() && !self.extent().is_empty() {
            Figure::Polygon(self, DVec2::ZERO).raycast(from, to)
        } else {
            None
        }
    }
}

impl Figure<'_> {
    /// Where a ray first meets it. One that starts on the boundary is stopped only if it goes inside. The point is
    /// rounded to the outside, so that a ray that is reflected there leaves.
    pub(crate) fn raycast(&self, from: DVec2, to: DVec2) -> Option<Strike> {
        self.exact_raycast(from, to).map(|strike| self.rounded_outward(strike, to - from))
    }

    fn rounded_outward(&self, strike: Strike, motion: DVec2) -> Strike {
        if strike.started_inside {
            return strike;
        }
        let (point, normal) = (precise(strike.point), precise(strike.normal));
        let is_inside = |point: DVec2| self.exact_raycast(point, point).is_some_and(|hit| hit.started_inside);
        // In a hollow the normal may lead into another side, but the way back along the ray is clear.
        let (outward, unit) =
            (normal - motion.normalize_or_zero(), point.abs().max_element() * f64::from(f32::EPSILON));
        let mut nudged =
            [0.0, 0.5, 1.0, 2.0, 4.0, 16.0].into_iter().map(|units| rounded(point + outward * unit * units));
        Strike { point: nudged.find(|&point| !is_inside(precise(point))).unwrap_or(strike.point), ..strike }
    }

    fn exact_raycast(&self, from: DVec2, to: DVec2) -> Option<Strike> {
        let lacks_the_line = match *self {
            Self::Polygon(polygon, offset) => return cast_disc(polygon, offset, from, 0.0, to - from),
            Self::Rect { max, .. } => (from.cmpeq(max) & to.cmpeq(max)).any(),
            Self::Circle(_) | Self::Capsule(_) => false,
        };
        let pair = Pair::new(self, &Figure::Circle(Circle::new([0.0; 2], 0.0)), from);
        // These are convex, so a ray from the boundary never comes back to it.
        let stops_at_a_graze = !lacks_the_line && !pair.meets(from);
        Sweep { stops_at_a_graze, ..Sweep::new(pair, from, to - from) }.strike()
    }

    /// Where it first runs into `obstacle` as it moves by `motion`. An overlap at the start that is within the rounding
    /// of its coordinates counts as touching, since a game cannot place it more exactly.
    pub(crate) fn cast(&self, motion: DVec2, obstacle: &Figure) -> Option<Strike> {
        let strike = self.cast_from(DVec2::ZERO, motion, obstacle)?;
        if !strike.started_inside || self.penetrates(obstacle, self.rounding()) {
            // A circle of no radius is a ray, and gets the same point.
            let is_ray = matches!(self, Self::Circle(_)) && self.radius() == 0.0;
            return Some(if is_ray { obstacle.rounded_outward(strike, motion) } else { strike });
        }
        Sweep::new(self.pair_within(obstacle, self.rounding()), DVec2::ZERO, motion).first_impact()
    }

    /// Where it runs into `obstacle` again, after leaving the overlap in which it starts.
    pub(crate) fn cast_after_leaving(&self, motion: DVec2, obstacle: &Figure) -> Option<Strike> {
        let pair = Pair::new(obstacle, self, motion);
        let is_convex = self.is_known_convex() && obstacle.is_known_convex();
        if is_convex {
            None
        } else {
            Sweep { starts_inside: true, ..Sweep::new(pair, DVec2::ZERO, motion) }.first_impact()
        }
    }

    /// Whether the two overlap by more than `depth`.
    pub(crate) fn penetrates(&self, other: &Figure, depth: f64) -> bool {
        self.is_near(other) && self.pair_within(other, depth).penetrates(DVec2::ZERO)
    }

    fn pair_within<'p>(&'p self, obstacle: &'p Figure, depth: f64) -> Pair<'p> {
        let pair = Pair::new(obstacle, self, DVec2::ZERO);
        Pair { slack: pair.slack.max(depth), ..pair }
    }

    /// The exact cast, for a mover that starts shifted by `shift`.
    pub(super) fn cast_from(&self, shift: DVec2, motion: DVec2, obstacle: &Figure) -> Option<Strike> {
        if let (Self::Circle(circle), &Figure::Polygon(polygon, offset)) = (self, obstacle) {
            return cast_disc(polygon, offset, precise(circle.center()) + shift, self.radius(), motion);
        }
        Sweep::new(Pair::new(obstacle, self, shift), shift, motion).strike()
    }
}

fn cast_disc(polygon: &Polygon, offset: DVec2, from: DVec2, radius: f64, motion: DVec2) -> Option<Strike> {
    let strike = polygon.cast_disc(from - offset, radius, motion)?;
    Some(Strike { point: rounded(if strike.started_inside { from } else { precise(strike.point) + offset }), ..strike })
}

struct Sweep<'a> {
    pair: Pair<'a>,
    from: DVec2,
    motion: DVec2,
    stops_at_a_graze: bool,
    /// Whether the mover may reach a face from inside the obstacle, which is no impact.
    starts_inside: bool,
}

impl<'a> Sweep<'a> {
    fn new(pair: Pair<'a>, from: DVec2, motion: DVec2) -> Self {
        Self { pair, from, motion, stops_at_a_graze: false, starts_inside: false }
    }

    fn strike(self) -> Option<Strike> {
        if self.pair.penetrates(self.from) {
            return Some(Strike::inside_at(rounded(self.pair.mover.anchor() + self.from)));
        }
        self.first_impact()
    }

    fn first_impact(mut self) -> Option<Strike> {
        let (Pair { fixed, mover, slack, .. }, from, motion) = (&self.pair, self.from, self.motion);
        // Points and parallel segments have no interior to enter, so for them touching counts as a hit.
        if self.pair.radius == 0.0 && fixed.spine().zip(mover.spine()).is_some_and(|(a, b)| a.perp_dot(b) == 0.0) {
            if self.pair.meets(from) {
                return None;
            }
            self.stops_at_a_graze = true;
        }
        let grown = |[min, max]: [DVec2; 2], by: f64| [min - (by + slack), max + (by + slack)];
        let (mut time, mut first) = (1.0, None);
        fixed.sides_along(grown(mover.extent().map(|corner| corner + from), fixed.radius()), motion, &mut |side| {
            let extent = grown(side.extent().map(|corner| corner - from), self.pair.radius);
            mover.sides_along(extent, -motion, &mut |other| {
                for face in Face::both(side, other) {
                    if let Some((at, normal)) = self.impact(&face)
                        && (at < time || (at == time && first.is_none()))
                        && !(self.starts_inside && self.pair.penetrates(from + motion * at))
                    {
                        (time, first) = (at, Some((face, normal)));
                    }
                }
                time
            });
            time
        });
        let (face, normal) = first?;
        Some(Strike {
            t: time as f32,
            point: rounded(face.touched(from + motion * time) + normal * fixed.radius()),
            normal: rounded(normal),
            moved: rounded(motion * time),
            started_inside: false,
        })
    }

    /// The time of impact with `face`, as a fraction of the motion, and the normal there.
    fn impact(&self, face: &Face) -> Option<(f64, DVec2)> {
        let (from, motion, radius, segment) = (self.from, self.motion, self.pair.radius, face.segment());
        if radius > 0.0 {
            let radius = if self.stops_at_a_graze { radius.next_up() } else { radius };
            let time = segment.time_of_impact(from, motion, radius)?;
            return Some((time, segment.foot(from + motion * time).direction));
        }
        // Faces that share an end get the same value for it, so nothing slips between them.
        let (span, ends) = (face.side.span(), [segment.start, segment.end].map(|end| motion.perp_dot(end - from)));
        let closing = span.perp_dot(motion);
        let is_end_on = |figure: Figure| figure.spine().is_some_and(|spine| spine.perp_dot(motion) == 0.0);
        if self.stops_at_a_graze && ends[0] == 0.0 && is_end_on(self.pair.fixed) && is_end_on(self.pair.mover) {
            let time = (segment.start - from).dot(motion) / motion.length_squared();
            return (time >= 0.0).then(|| (time, -motion.normalize()));
        }
        if closing <= 0.0 || ends[0] < 0.0 || ends[1] > 0.0 || !face.is_exposed() {
            return None;
        }
        let gap = (from - segment.start).perp_dot(span);
        let slips = |end: usize| ends[end] == 0.0 && slip_past(face.side.corners()[end], face.corner, motion);
        let is_stopped = gap >= -self.pair.slack * span.length() && (self.stops_at_a_graze || !(slips(0) || slips(1)));
        is_stopped.then(|| (if gap > 0.0 { gap / closing } else { 0.0 }, face.side.edge.outward()))
    }
}

/// Whether two corners that meet tip to tip get past each other, as when `motion` runs along a face between them.
fn slip_past(a: Corner, b: Corner, motion: DVec2) -> bool {
    let parts = |a: Corner, b: Corner| a.spans.iter().any(|&span| b.is_behind(span) && span.perp_dot(motion) <= 0.0);
    // A concave corner stops only what is inside it. Where a hole touches an outline, another corner can reach its tip
    // from outside.
    if a.is_convex() { parts(a, b) || parts(b, a) } else { !a.spans.iter().all(|&span| b.is_behind(span)) }
}

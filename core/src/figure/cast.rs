//! Where a moving figure first runs into another: a ray against their Minkowski difference.

use glam::DVec2;

use super::Figure;
use super::pair::Pair;
use super::piece::Face;
use crate::geom::{precise, rounded};
use crate::polygon::Corner;
use crate::{Circle, Strike};

impl Figure<'_> {
    /// Where a ray first meets it. One that starts on the boundary is stopped only if it goes inside.
    pub(crate) fn raycast(&self, from: DVec2, to: DVec2) -> Option<Strike> {
        let lacks_the_line = match *self {
            Self::Polygon(polygon) => return polygon.cast_disc(from, 0.0, to - from),
            Self::Rect { max, .. } => (from.cmpeq(max) & to.cmpeq(max)).any(),
            Self::Circle(_) | Self::Capsule(_) => false,
        };
        let pair = Pair::new(self, &Figure::Circle(Circle::new([0.0; 2], 0.0)), from);
        // These are convex, so a ray from the boundary never comes back to it.
        let stops_at_a_graze = !lacks_the_line && !pair.meets(from);
        Sweep { pair, from, motion: to - from, stops_at_a_graze }.strike()
    }

    /// Where it first runs into `obstacle`, as it starts from `shift` and moves by `motion`.
    pub(crate) fn cast(&self, shift: DVec2, motion: DVec2, obstacle: &Figure) -> Option<Strike> {
        if let (Self::Circle(circle), Figure::Polygon(polygon)) = (self, obstacle) {
            return polygon.cast_disc(precise(circle.center()) + shift, self.radius(), motion);
        }
        Sweep { pair: Pair::new(obstacle, self, shift), from: shift, motion, stops_at_a_graze: false }.strike()
    }
}

struct Sweep<'a> {
    pair: Pair<'a>,
    from: DVec2,
    motion: DVec2,
    stops_at_a_graze: bool,
}

impl Sweep<'_> {
    fn strike(mut self) -> Option<Strike> {
        let (Pair { fixed, mover, slack, .. }, from, motion) = (&self.pair, self.from, self.motion);
        if self.pair.penetrates(from) {
            let point = rounded(mover.anchor() + from);
            return Some(Strike::inside_at(point));
        }
        // Points and parallel lines have no inside to enter, so they strike by coming to touch.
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

    /// The share of the motion after which `face` stops it, and the normal there.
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
    // A notch stops only what is in it. Where a hole touches an outline, a corner can reach its tip from outside.
    if a.is_convex() { parts(a, b) || parts(b, a) } else { !a.spans.iter().all(|&span| b.is_behind(span)) }
}

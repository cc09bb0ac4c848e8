//! One edge in `f64`, where every answer is decided.

use glam::DVec2;

use crate::geom::precise;

/// An edge with the solid on the side where [`Segment::side`] is positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub start: DVec2,
    pub end: DVec2,
}

/// The point of a segment that is nearest to another point.
#[derive(Clone, Copy)]
pub(crate) struct Foot {
    pub point: DVec2,
    pub distance: f64,
    /// A unit vector toward the other point; out of the solid if they coincide.
    pub direction: DVec2,
}

impl Segment {
    #[inline(always)]
    pub fn new(start: [f32; 2], end: [f32; 2]) -> Self {
        Self { start: precise(start), end: precise(end) }
    }

    /// Positive or negative by the side of the line that `point` is on, and zero on it. The sign is exact.
    #[inline]
    pub fn side(self, point: DVec2) -> f64 {
        let coord = |DVec2 { x, y }: DVec2| robust::Coord { x, y };
        robust::orient2d(coord(self.start), coord(self.end), coord(point))
    }

    /// The distance from the line, positive outside.
    #[inline]
    pub fn height(self, point: DVec2) -> f64 {
        (point - self.start).perp_dot(self.end - self.start) / self.start.distance(self.end)
    }

    #[inline]
    pub fn outward(self) -> DVec2 {
        (-(self.end - self.start).perp()).normalize_or(DVec2::X)
    }

    #[inline]
    pub fn distance(self, point: DVec2) -> f64 {
        self.nearest_end(point).map_or_else(|| self.height(point).abs(), |end| point.distance(end))
    }

    pub fn foot(self, from: DVec2) -> Foot {
        if let Some(point) = self.nearest_end(from) {
            return Foot {
                point,
                distance: from.distance(point),
                direction: (from - point).normalize_or(self.outward()),
            };
        }
        let (span, outward) = (self.end - self.start, self.outward());
        Foot {
            point: self.start + span * ((from - self.start).dot(span) / span.length_squared()),
            distance: self.height(from).abs(),
            direction: if self.side(from) > 0.0 { -outward } else { outward },
        }
    }

    /// The end that is nearest to `point`, unless a point between the ends is nearer.
    #[inline]
    fn nearest_end(self, point: DVec2) -> Option<DVec2> {
        let span = self.end - self.start;
        let along = (point - self.start).dot(span);
        if along <= 0.0 { Some(self.start) } else { (along >= span.length_squared()).then_some(self.end) }
    }

    /// Whether the two share a point.
    pub fn touches(self, other: Self) -> bool {
        let boxes_meet = self.start.min(self.end).cmple(other.start.max(other.end)).all()
            && other.start.min(other.end).cmple(self.start.max(self.end)).all();
        boxes_meet && self.separation(other) <= 0 && other.separation(self) <= 0
    }

    /// Whether each passes through the other, away from the ends of both.
    pub(super) fn crosses(self, other: Self) -> bool {
        self.separation(other) < 0 && other.separation(self) < 0
    }

    /// -1 if the ends of `other` are on opposite sides of this line, 1 if on the same side, 0 if one is on it.
    fn separation(self, other: Self) -> i8 {
        let sign = |point: DVec2| self.side(point).partial_cmp(&0.0).map_or(0, |order| order as i8);
        sign(other.start) * sign(other.end)
    }

    /// The share of `motion` after which a point comes to the outer face, ends included: 0 if it starts there.
    pub(super) fn time_of_crossing(self, from: DVec2, motion: DVec2) -> Option<f64> {
        let closing = (self.end - self.start).perp_dot(motion);
        // Neighbouring edges get the same value for their shared end, so no ray slips between them.
        let straddles = motion.perp_dot(self.start - from) * motion.perp_dot(self.end - from) <= 0.0;
        let side = (straddles && closing > 0.0).then(|| self.side(from))?;
        (side <= 0.0).then(|| side.abs() / closing)
    }

    /// The share of `motion` after which a circle of some size runs into this: 0 if it is there already and
    /// closing in.
    pub fn time_of_impact(self, from: DVec2, motion: DVec2, radius: f64) -> Option<f64> {
        // Divided last, so that a motion along a slanted edge rises by exactly nothing.
        let rising = motion.perp_dot(self.end - self.start) / self.start.distance(self.end);
        let height = self.height(from);
        let face = (height * rising < 0.0)
            .then(|| (height.abs() - radius).max(0.0) / rising.abs())
            .filter(|&time| self.nearest_end(from + motion * time).is_none());
        let speed = motion.length();
        let end = |end: DVec2| {
            let (ahead, aside) = ((end - from).dot(motion) / speed, (end - from).perp_dot(motion) / speed);
            let time = (ahead - (radius * radius - aside * aside).sqrt()).max(0.0) / speed;
            // A circle beside the face may be within reach of an end, yet moving away from the segment.
            (ahead > 0.0 && aside.abs() < radius && (time > 0.0 || self.nearest_end(from) == Some(end))).then_some(time)
        };
        [face, end(self.start), end(self.end)].into_iter().flatten().reduce(f64::min)
    }
}

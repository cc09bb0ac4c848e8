//! Geometry on a single edge. It uses `f64`, because these tests decide the final answers.

use glam::DVec2;

use super::precise;

/// A directed edge. The solid is on the side where [`Segment::side`] is positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub start: DVec2,
    pub end: DVec2,
}

/// The closest point on a segment to a query point.
#[derive(Clone, Copy)]
pub(crate) struct Foot {
    pub point: DVec2,
    pub distance: f64,
    /// A unit vector toward the query point. If that is on the segment, this is the outward normal.
    pub direction: DVec2,
}

impl Segment {
    #[inline(always)]
    pub fn new(start: [f32; 2], end: [f32; 2]) -> Self {
        Self { start: precise(start), end: precise(end) }
    }

    /// Which side of the line `point` is on: positive, negative, or zero if it is on the line. The sign is exact.
    #[inline]
    pub fn side(self, point: DVec2) -> f64 {
        let coord = |DVec2 { x, y }: DVec2| robust::Coord { x, y };
        robust::orient2d(coord(self.start), coord(self.end), coord(point))
    }

    /// The signed distance from the line, which is positive outside the solid.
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

    /// Whether the segments cross at a point that is not an endpoint of either.
    pub fn crosses(self, other: Self) -> bool {
        self.separation(other) < 0 && other.separation(self) < 0
    }

    /// -1 if the ends of `other` are on opposite sides of this line, 1 if on the same side, 0 if one is on it.
    fn separation(self, other: Self) -> i8 {
        let sign = |point: DVec2| self.side(point).partial_cmp(&0.0).map_or(0, |order| order as i8);
        sign(other.start) * sign(other.end)
    }

    /// The fraction of `motion` at which a moving point hits the edge from outside, endpoints included. It is 0 if the
    /// point starts on the edge.
    pub fn time_of_crossing(self, from: DVec2, motion: DVec2) -> Option<f64> {
        let closing = (self.end - self.start).perp_dot(motion);
        // Neighbouring edges get the same value for their shared end, so no ray slips between them.
        let straddles = motion.perp_dot(self.start - from) * motion.perp_dot(self.end - from) <= 0.0;
        let side = (straddles && closing > 0.0).then(|| self.side(from))?;
        (side <= 0.0).then(|| side.abs() / closing)
    }

    /// The fraction of `motion` at which a moving circle of non-zero radius hits the edge. It is 0 if the circle
    /// already touches the edge and is moving closer.
    pub fn time_of_impact(self, from: DVec2, motion: DVec2, radius: f64) -> Option<f64> {
        // Divide last, so that this is exactly zero for a motion parallel to a slanted edge.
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

//! The faces and arcs that make up the boundary of a Minkowski difference. Parts of them may lie inside the difference.

use glam::DVec2;

use crate::geom::Segment;
use crate::polygon::{Corner, Side};

/// The shifts at which a corner of one skeleton is on a side of the other. The mover's part is negated.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub side: Side,
    pub corner: Corner,
    side_is_fixed: bool,
}

impl Face {
    /// The two faces made by pairing each side with the other side's start corner.
    pub fn both(fixed: Side, mover: Side) -> [Self; 2] {
        let mover = mover.negated();
        [
            Self { side: fixed, corner: mover.corners()[0], side_is_fixed: true },
            Self { side: mover, corner: fixed.corners()[0], side_is_fixed: false },
        ]
    }

    pub fn segment(&self) -> Segment {
        Segment { start: self.side.edge.start + self.corner.at, end: self.side.edge.end + self.corner.at }
    }

    /// Whether the corner can rest on the side without its own edges going through.
    pub fn is_exposed(&self) -> bool {
        self.corner.is_behind(self.side.span())
    }

    /// The point of the fixed skeleton that is touched at the shift on this face that is nearest to `shift`.
    pub fn touched(&self, shift: DVec2) -> DVec2 {
        if self.side_is_fixed { self.side.edge.foot(shift - self.corner.at).point } else { self.corner.at }
    }
}

/// Shifts at which the figures touch, with their radii counted.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    /// A face, moved out along its normal by the radius.
    Flat { face: Face, line: Segment, normal: DVec2 },
    /// An arc around the shift at which two corners coincide. The fixed one is first.
    Arc { corners: [Corner; 2], center: DVec2, radius: f64 },
}

impl Piece {
    /// The pieces made by two sides and their start corners.
    pub fn all(fixed: Side, mover: Side, radius: f64) -> [Option<Self>; 3] {
        let faces = Face::both(fixed, mover);
        let flat = |face: Face| {
            face.is_exposed().then(|| {
                let (Segment { start, end }, normal) = (face.segment(), face.side.edge.outward());
                Self::Flat {
                    face,
                    line: Segment { start: start + normal * radius, end: end + normal * radius },
                    normal,
                }
            })
        };
        let corners = [faces[1].corner, faces[0].corner];
        let is_round = radius > 0.0 && corners.iter().all(|corner| corner.is_convex() && !corner.is_straight());
        let arc = is_round.then(|| Self::Arc { corners, center: corners[0].at + corners[1].at, radius });
        [flat(faces[0]), flat(faces[1]), arc]
    }

    pub fn extent(&self) -> [DVec2; 2] {
        match *self {
            Self::Flat { line, .. } => [line.start.min(line.end), line.start.max(line.end)],
            Self::Arc { center, radius, .. } => [center - radius, center + radius],
        }
    }

    /// The normal at the point of its whole line or circle that is nearest to the zero shift, and the signed distance
    /// to that point along the normal.
    pub fn foot(&self) -> (DVec2, f64) {
        match *self {
            Self::Flat { line, normal, .. } => (normal, normal.dot(line.start)),
            Self::Arc { center, radius, .. } => ((-center).normalize_or(DVec2::NEG_Y), radius - center.length()),
        }
    }

    /// Whether a shift on its whole line or circle is on the piece, or within `margin` of it.
    pub fn spans(&self, shift: DVec2, margin: f64) -> bool {
        let is_past = |offset: DVec2, span: DVec2| offset.dot(span) > margin * span.length();
        match *self {
            Self::Flat { face, line, .. } => {
                !is_past(shift - line.end, face.side.span()) && !is_past(line.start - shift, face.side.span())
            }
            Self::Arc { corners, center, .. } => corners
                .iter()
                .all(|corner| !is_past(center - shift, corner.spans[0]) && !is_past(shift - center, corner.spans[1])),
        }
    }

    /// The point of the fixed skeleton that is touched at a shift on the piece, and the normal there.
    pub fn touched(&self, shift: DVec2) -> (DVec2, DVec2) {
        match *self {
            Self::Flat { face, normal, .. } => (face.touched(shift), normal),
            Self::Arc { corners, center, .. } => (corners[0].at, (shift - center).normalize_or(DVec2::NEG_Y)),
        }
    }

    /// Where its whole line or circle meets the line through `from` along a unit `direction`.
    pub fn meets_line(&self, from: DVec2, direction: DVec2, margin: f64) -> [Option<DVec2>; 2] {
        let distances = match *self {
            Self::Flat { line, normal, .. } => [normal.dot(line.start - from) / normal.dot(direction), f64::NAN],
            Self::Arc { center, radius, .. } => {
                let (ahead, aside) = ((center - from).dot(direction), (center - from).perp_dot(direction).abs());
                let half_chord = ((radius - aside).max(0.0) * (radius + aside)).sqrt();
                if aside <= radius + margin { [ahead - half_chord, ahead + half_chord] } else { [f64::NAN; 2] }
            }
        };
        distances.map(|distance| distance.is_finite().then(|| from + direction * distance))
    }

    /// Where the whole lines or circles of the two meet.
    pub fn meets(&self, other: &Self, margin: f64) -> [Option<DVec2>; 2] {
        match (*self, *other) {
            (Self::Flat { line, normal, .. }, piece) | (piece, Self::Flat { line, normal, .. }) => {
                piece.meets_line(line.start, normal.perp(), margin)
            }
            // Their radii are the same, so they meet on the line midway between them.
            (Self::Arc { center: a, .. }, Self::Arc { center: b, .. }) => (b - a)
                .try_normalize()
                .map_or([None; 2], |across| self.meets_line(a.midpoint(b), across.perp(), margin)),
        }
    }
}

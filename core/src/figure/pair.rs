//! Two figures, of which one can be shifted. The shifts at which they meet are their Minkowski difference.

use glam::DVec2;

use super::Figure;
use crate::geom::Segment;
use crate::polygon::{Side, slack};

pub(super) struct Pair<'a> {
    pub fixed: Figure<'a>,
    pub mover: Figure<'a>,
    /// The sum of their radii.
    pub radius: f64,
    /// An overlap no deeper than this is treated as rounding error.
    pub slack: f64,
}

impl<'a> Pair<'a> {
    /// `shift` is where the mover starts.
    pub fn new(fixed: &Figure<'a>, mover: &Figure<'a>, shift: DVec2) -> Self {
        let size = |[min, max]: [DVec2; 2]| min.abs().max(max.abs()).max_element();
        let slack = slack(size(fixed.extent()) + size(mover.extent()) + shift.abs().max_element());
        Self { fixed: *fixed, mover: *mover, radius: fixed.radius() + mover.radius(), slack }
    }

    /// Visits at least the pairs of a fixed side and a mover's side that come within reach of each other at some
    /// shift in a box, until `visit` returns true; says whether it did.
    pub fn any_sides(&self, [low, high]: [DVec2; 2], visit: &mut dyn FnMut(Side, Side) -> bool) -> bool {
        let (reach, [min, max]) = (self.radius + self.slack, self.mover.extent());
        let around = self.fixed.radius() + self.slack;
        self.fixed.any_side([min + low - around, max + high + around], &mut |fixed| {
            let [min, max] = fixed.extent();
            self.mover.any_side([min - high - reach, max - low + reach], &mut |mover| visit(fixed, mover))
        })
    }

    /// Whether they overlap by more than touching, once the mover is shifted.
    pub fn penetrates(&self, shift: DVec2) -> bool {
        let Self { fixed, mover, radius, slack } = *self;
        if fixed.buries(mover.anchor() + shift, slack) || mover.buries(fixed.anchor() - shift, slack) {
            return true;
        }
        let are_solid = fixed.spine().is_none() && mover.spine().is_none();
        let mut touches = false;
        let cuts = self.any_sides([shift; 2], &mut |fixed, mover| {
            let (a, b) = (fixed.edge, shifted(mover.edge, shift));
            let gap = end_gap(a, b);
            touches |= gap <= slack;
            gap < radius - slack
                || (straddles(a, b, slack) && straddles(b, a, slack))
                || (are_solid && gap <= slack && runs_with(a, b, slack))
        });
        // With no clean crossing, a side can still go inside at a place where the two touch.
        cuts || (touches && (self.dips(&mover, shift, &fixed) || self.dips(&fixed, -shift, &mover)))
    }

    /// Whether a side of the shifted figure goes inside `solid`, between the points at which it touches `solid`.
    fn dips(&self, figure: &Figure, shift: DVec2, solid: &Figure) -> bool {
        let [min, max] = solid.extent();
        let mut dips = |side: Side| {
            let (edge, span, [low, high]) = (shifted(side.edge, shift), side.span(), side.extent());
            let mut from = 0.0;
            while from < 1.0 {
                let mut to = 1.0;
                solid.any_side([low + shift - self.slack, high + shift + self.slack], &mut |other| {
                    let share = (other.edge.start - edge.start).dot(span) / span.length_squared();
                    if from < share && share < to && edge.distance(other.edge.start) <= 2.0 * self.slack {
                        to = share;
                    }
                    false
                });
                if solid.buries(edge.start + span * f64::midpoint(from, to), self.slack) {
                    return true;
                }
                from = to;
            }
            false
        };
        solid.spine().is_none() && figure.any_side([min - shift, max - shift], &mut dips)
    }
}

pub(super) fn shifted(edge: Segment, shift: DVec2) -> Segment {
    Segment { start: edge.start + shift, end: edge.end + shift }
}

/// The distance between two segments that do not cross.
pub(super) fn end_gap(a: Segment, b: Segment) -> f64 {
    a.distance(b.start).min(a.distance(b.end)).min(b.distance(a.start)).min(b.distance(a.end))
}

/// Whether the ends of `other` are on opposite sides of a line, each by more than `margin`.
fn straddles(line: Segment, other: Segment, margin: f64) -> bool {
    let (start, end) = (line.height(other.start), line.height(other.end));
    start.min(end) < -margin && start.max(end) > margin
}

/// Whether two edges share a stretch and a direction, and so have their solids on the same side of it.
fn runs_with(a: Segment, b: Segment, margin: f64) -> bool {
    let along = |point: DVec2| (point - a.start).dot(a.end - a.start) / a.start.distance(a.end);
    let (start, end) =
        (if along(b.start) > 0.0 { b.start } else { a.start }, if along(b.end) < along(a.end) { b.end } else { a.end });
    let is_shared = |point| a.distance(point).max(b.distance(point)) <= margin;
    along(end) - along(start) > 4.0 * margin && is_shared(start) && is_shared(end)
}

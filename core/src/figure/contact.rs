//! Finds the minimum translation that resolves an overlap: the nearest point on the boundary of the Minkowski
//! difference.
//!
//! That point is either the nearest point of one piece or, in a concave corner (a hollow), a point where two pieces
//! cross. With concave figures a piece may lie inside the difference, so each candidate is checked for overlap before
//! it is accepted.

use glam::DVec2;

use super::Figure;
use super::pair::Pair;
use super::piece::Piece;
use crate::Contact;
use crate::geom::rounded;

/// The most pairs of sides that one contact may examine for hollows, whose number can be quadratic in the number of
/// pieces.
const MAX_HOLLOW_STEPS: usize = 1 << 18;

/// The first search radius, as a fraction of the smaller figure's size. The radius doubles on each pass.
const FIRST_REACH: f64 = 1.0 / 8.0;

/// The first search radius is at least this fraction of the last, which bounds the number of passes.
const LEAST_REACH: f64 = 1.0 / 65_536.0;

impl Figure<'_> {
    /// The shortest move of `other` that frees it or leaves it just touching, if they overlap.
    pub(crate) fn contact(&self, other: &Figure) -> Option<Contact> {
        self.overlaps(other).then(|| {
            let WayOut { point, normal, depth } = Search::new(Pair::new(self, other, DVec2::ZERO)).run();
            Contact { point: rounded(point), normal: rounded(normal), depth: depth as f32 }
        })
    }
}

#[derive(Clone, Copy)]
struct WayOut {
    point: DVec2,
    normal: DVec2,
    depth: f64,
}

struct Search<'a> {
    pair: Pair<'a>,
    is_convex: bool,
    /// The direction and length of a move that separates the bounding boxes, and so always works.
    bound: (DVec2, f64),
}

/// What a search has found so far. Depths up to `tried` have failed, and those past `limit` are not of interest.
struct Progress {
    best: Option<WayOut>,
    tried: f64,
    limit: f64,
    hollow_steps: usize,
}

impl<'a> Search<'a> {
    fn new(pair: Pair<'a>) -> Self {
        let ([min, max], [low, high]) = (pair.fixed.extent(), pair.mover.extent());
        let (back, on) = (high - min, max - low);
        let others = [(DVec2::Y, on.y), (DVec2::NEG_X, back.x), (DVec2::X, on.x)];
        let bound = others.into_iter().fold((DVec2::NEG_Y, back.y), |a, b| if b.1 < a.1 { b } else { a });
        Self { is_convex: pair.fixed.is_known_convex() && pair.mover.is_known_convex(), pair, bound }
    }

    fn run(&self) -> WayOut {
        let Pair { fixed, mover, slack, .. } = self.pair;
        let size = |figure: Figure| (figure.extent()[1] - figure.extent()[0]).max_element();
        let farthest = self.bound.1.max(0.0) + 2.0 * slack;
        let first = (size(fixed).min(size(mover)) * FIRST_REACH).max(farthest * LEAST_REACH);
        let mut reach = if self.is_convex { farthest } else { first.min(farthest) };
        let mut progress = Progress { best: None, tried: -1.0, limit: reach, hollow_steps: 0 };
        loop {
            self.try_feet(&mut progress);
            if !self.is_convex {
                self.try_hollows(&mut progress);
            }
            if progress.best.is_some() || !(0.0 < reach && reach < farthest) {
                break;
            }
            (progress.tried, reach) = (reach, (2.0 * reach).min(farthest));
            progress.limit = reach;
        }
        let normal = progress.best.map_or(self.bound.0, |best| best.normal);
        if progress.hollow_steps > MAX_HOLLOW_STEPS {
            self.try_along(normal, &mut progress);
        }
        progress.best.unwrap_or_else(|| {
            let point = fixed.nearest_to(mover.anchor(), f64::INFINITY).unwrap_or(fixed.anchor());
            WayOut { point, normal, depth: self.bound.1.max(0.0) }
        })
    }

    /// Visits at least the pieces that meet a box of shifts, until `visit` returns true.
    fn any_piece(&self, shifts: [DVec2; 2], visit: &mut dyn FnMut(&Piece) -> bool) {
        self.pair.any_sides(shifts, &mut |fixed, mover| {
            Piece::all(fixed, mover, self.pair.radius).iter().flatten().any(&mut *visit)
        });
    }

    fn try_feet(&self, progress: &mut Progress) {
        self.any_piece(within(progress.limit), &mut |piece| {
            let (normal, depth) = piece.foot();
            if depth >= -self.pair.slack {
                self.offer(piece, normal, depth.max(0.0), progress);
            }
            false
        });
    }

    fn try_hollows(&self, progress: &mut Progress) {
        let slack = self.pair.slack;
        self.any_piece(within(progress.limit), &mut |piece| {
            let ([min, max], [low, high]) = (piece.extent(), within(progress.limit));
            let shifts = [min.max(low) - slack, max.min(high) + slack];
            if piece.foot().1.abs() < progress.limit + slack && shifts[0].cmple(shifts[1]).all() {
                self.pair.any_sides(shifts, &mut |fixed, mover| {
                    for other in Piece::all(fixed, mover, self.pair.radius).iter().flatten() {
                        for shift in piece.meets(other, slack).into_iter().flatten() {
                            if other.spans(shift, slack) {
                                let depth = shift.length();
                                let normal = if depth > slack { shift / depth } else { piece.touched(shift).1 };
                                self.offer(piece, normal, depth, progress);
                            }
                        }
                    }
                    progress.hollow_steps += 1;
                    progress.hollow_steps > MAX_HOLLOW_STEPS
                });
            }
            progress.hollow_steps > MAX_HOLLOW_STEPS
        });
    }

    /// Finds the first free position along `normal`. If some hollows were skipped, it may be nearer than the best so
    /// far.
    fn try_along(&self, normal: DVec2, progress: &mut Progress) {
        let end = normal * progress.limit;
        progress.tried = -1.0;
        self.any_piece([end.min(DVec2::ZERO), end.max(DVec2::ZERO)], &mut |piece| {
            let shifts = piece.meets_line(DVec2::ZERO, normal, self.pair.slack);
            for depth in shifts.into_iter().flatten().map(|shift| shift.dot(normal)).filter(|&depth| depth >= 0.0) {
                self.offer(piece, normal, depth, progress);
            }
            false
        });
    }

    /// Records a move onto the line or circle of `piece`, if it is the shortest so far that resolves the overlap.
    fn offer(&self, piece: &Piece, normal: DVec2, depth: f64, progress: &mut Progress) {
        let shift = normal * depth;
        if progress.tried < depth
            && depth <= progress.limit
            && piece.spans(shift, self.pair.slack)
            && (self.is_convex || !self.pair.penetrates(shift))
        {
            let (point, outward) = piece.touched(shift);
            progress.best = Some(WayOut { point: point + outward * self.pair.fixed.radius(), normal, depth });
            // The same place is often found again, with other rounding.
            progress.limit = depth - self.pair.slack;
        }
    }
}

fn within(reach: f64) -> [DVec2; 2] {
    [DVec2::splat(-reach.max(0.0)), DVec2::splat(reach.max(0.0))]
}

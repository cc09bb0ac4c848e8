//! Checks that rings form a valid polygon, in `O(n log n)` time whatever their shape.
//!
//! A line sweeps from left to right, and keeps the edges that it meets in sorted order. Two edges that cross become
//! neighbours in that order before they cross. Every ring is wound with the solid on the same side, so neighbours must
//! also face opposite ways. That check catches misplaced holes, and rings that cross at a vertex.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use glam::DVec2;

use super::tolerance::MAX_COORDINATE;
use crate::Error;
use crate::geom::{Segment, precise};

/// A vertex, and its number in the ring that the caller gave.
type Numbered = (usize, [f32; 2]);

/// The rings without repeated vertices, each wound so that its edges' distances are positive outside the solid.
pub(super) fn wound_rings(rings: Vec<Vec<[f32; 2]>>) -> Result<Vec<Vec<[f32; 2]>>, Error> {
    let rings =
        rings.into_iter().enumerate().map(|(ring, points)| wound(ring, points)).collect::<Result<Vec<_>, _>>()?;
    sweep(&rings)?;
    Ok(rings.into_iter().map(|ring| ring.into_iter().map(|(_, point)| point).collect()).collect())
}

/// Twice the area, positive if the solid is inside.
pub(super) fn doubled_area(points: impl Iterator<Item = [f32; 2]>) -> f64 {
    let mut points = points.map(precise);
    let origin = points.next().unwrap_or_default();
    points.fold((0.0, DVec2::ZERO), |(sum, last), point| (sum + last.perp_dot(point - origin), point - origin)).0
}

pub(super) fn check_range(ring: usize, points: &[[f32; 2]]) -> Result<(), Error> {
    let in_range = |point: &[f32; 2]| point.iter().all(|value| value.abs() <= MAX_COORDINATE);
    match points.iter().position(|point| !in_range(point)) {
        Some(vertex) => Err(Error::BadVertex { ring, vertex, point: points[vertex], limit: MAX_COORDINATE }),
        None => Ok(()),
    }
}

fn wound(ring: usize, points: Vec<[f32; 2]>) -> Result<Vec<Numbered>, Error> {
    check_range(ring, &points)?;
    let vertices = points.len();
    // Adding zero removes negative zeros, which would sort apart from positive ones.
    let mut kept: Vec<Numbered> = points.into_iter().map(|point| point.map(|value| value + 0.0)).enumerate().collect();
    kept.dedup_by_key(|(_, point)| *point);
    if kept.len() > 1 && kept[0].1 == kept[kept.len() - 1].1 {
        kept.pop();
    }
    if kept.iter().skip(2).all(|&(_, point)| Segment::new(kept[0].1, kept[1].1).side(precise(point)) == 0.0) {
        return Err(Error::NoArea { ring, vertices });
    }
    if (doubled_area(kept.iter().map(|&(_, point)| point)) > 0.0) != (ring == 0) {
        kept[1..].reverse();
    }
    Ok(kept)
}

/// An edge from its left end to its right, ordered among those that the sweep line meets by their y there.
#[derive(Clone, Copy)]
struct Swept {
    segment: Segment,
    /// Whether the solid is at greater y.
    opens: bool,
    ring: usize,
    /// The caller's number of the vertex that the edge starts from.
    vertex: usize,
}

fn sweep_order(a: DVec2, b: DVec2) -> Ordering {
    a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
}

impl Ord for Swept {
    fn cmp(&self, other: &Self) -> Ordering {
        let (mine, theirs) = ((self.ring, self.vertex), (other.ring, other.vertex));
        if mine == theirs {
            return Ordering::Equal;
        }
        let place = |later: Segment, earlier: Segment| {
            let side = Some(earlier.side(later.start)).filter(|&side| side != 0.0);
            side.unwrap_or_else(|| earlier.side(later.end)).partial_cmp(&0.0).unwrap_or(Ordering::Equal)
        };
        let order = match sweep_order(self.segment.start, other.segment.start) {
            Ordering::Less => place(other.segment, self.segment).reverse(),
            _ => place(self.segment, other.segment),
        };
        order.then(mine.cmp(&theirs))
    }
}

impl PartialOrd for Swept {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Swept {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Swept {}

fn swept_edges(rings: &[Vec<Numbered>]) -> Vec<Swept> {
    let mut edges = Vec::new();
    for (ring, points) in rings.iter().enumerate() {
        let reversed = points[1].0 > points[2].0;
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let opens = sweep_order(precise(from.1), precise(to.1)).is_lt();
            let segment = if opens { Segment::new(from.1, to.1) } else { Segment::new(to.1, from.1) };
            edges.push(Swept { segment, opens, ring, vertex: if reversed { to.0 } else { from.0 } });
        }
    }
    edges
}

fn sweep(rings: &[Vec<Numbered>]) -> Result<(), Error> {
    let edges = swept_edges(rings);
    let mut events: Vec<(DVec2, bool, &Swept)> =
        edges.iter().flat_map(|edge| [(edge.segment.start, true, edge), (edge.segment.end, false, edge)]).collect();
    // At each point, edges end before others start.
    events.sort_by(|a, b| sweep_order(a.0, b.0).then(a.1.cmp(&b.1)));
    let (mut met, mut changed, mut misplaced) = (BTreeSet::<&Swept>::new(), Vec::new(), None);
    for events in events.chunk_by(|a, b| a.0 == b.0) {
        for &(_, starts, edge) in events {
            let [before, after] = neighbours(&met, edge);
            if starts {
                check_apart(before, Some(edge))?;
                check_apart(Some(edge), after)?;
                met.insert(edge);
                changed.push(edge);
            } else {
                check_apart(before, after)?;
                met.remove(edge);
                changed.extend(before.into_iter().chain(after));
            }
        }
        for edge in changed.drain(..).filter(|edge| edge.segment.end != events[0].0) {
            let [before, after] = neighbours(&met, edge);
            if before.is_some_and(|before| before.opens) == edge.opens
                || after.is_none_or(|after| after.opens) == edge.opens
            {
                // Keep sweeping: a crossing farther along is the likelier cause, and makes a clearer error.
                let Swept { ring, vertex, .. } = *edge;
                misplaced.get_or_insert(Error::RingMisplaced { ring, vertex });
            }
        }
    }
    misplaced.map_or(Ok(()), Err)
}

fn neighbours<'a>(met: &BTreeSet<&'a Swept>, edge: &'a Swept) -> [Option<&'a Swept>; 2] {
    let (before, after) =
        (met.range::<&Swept, _>(..edge).next_back(), met.range::<&Swept, _>((Excluded(edge), Unbounded)).next());
    [before.copied(), after.copied()]
}

/// Two edges that the sweep line meets may touch at a point, but neither cross nor run along each other.
fn check_apart(a: Option<&Swept>, b: Option<&Swept>) -> Result<(), Error> {
    let (Some(a), Some(b)) = (a, b) else { return Ok(()) };
    let collinear = a.segment.side(b.segment.start) == 0.0 && a.segment.side(b.segment.end) == 0.0;
    if !collinear && !a.segment.crosses(b.segment) {
        return Ok(());
    }
    let (a, b) = ((a.ring, a.vertex), (b.ring, b.vertex));
    let ((ring, vertex), (other_ring, other_vertex)) = (a.min(b), a.max(b));
    Err(Error::EdgesCross { ring, vertex, other_ring, other_vertex })
}

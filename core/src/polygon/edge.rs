//! Directed edges.

use super::segment::Segment;
use crate::geom::precise;

/// A directed edge, from one point to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edge {
    start: [f32; 2],
    end: [f32; 2],
}

impl Edge {
    /// The edge that runs `from` one point `to` another.
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Self {
        Self { start: from.into(), end: to.into() }
    }

    /// Where it runs from.
    pub fn start(self) -> [f32; 2] {
        self.start
    }

    /// Where it runs to.
    pub fn end(self) -> [f32; 2] {
        self.end
    }

    /// The distance to the edge's endless line: positive on the left of its direction when y runs down, and on
    /// the right when y runs up. For an edge with no length, it is the distance to the point.
    pub fn signed_distance(self, point: impl Into<[f32; 2]>) -> f32 {
        let (segment, point) = (Segment::new(self.start, self.end), precise(point.into()));
        (if self.start == self.end { point.distance(segment.start) } else { segment.height(point) }) as f32
    }
}

//! Directed edges.

use crate::geom::{Segment, precise};

/// A directed line segment, such as one of a polygon's [`edges`](crate::Polygon::edges).
///
/// ```
/// use hitmask::Edge;
///
/// let floor = Edge::new([0.0, 0.0], [8.0, 0.0]);
/// assert_eq!(floor.signed_distance([4.0, -3.0]), 3.0); // Above the floor, if y points down.
/// assert_eq!(floor.signed_distance([4.0, 2.0]), -2.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edge {
    start: [f32; 2],
    end: [f32; 2],
}

impl Edge {
    /// Creates the edge that starts at `from` and ends at `to`.
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Self {
        Self { start: from.into(), end: to.into() }
    }

    /// The start point.
    pub fn start(self) -> [f32; 2] {
        self.start
    }

    /// The end point.
    pub fn end(self) -> [f32; 2] {
        self.end
    }

    /// The signed distance from `point` to the infinite line through the edge.
    ///
    /// Looking along the edge, it is positive on the left if y points down, and on the right if y points up. For an
    /// edge of zero length, it is the distance to the edge's single point.
    pub fn signed_distance(self, point: impl Into<[f32; 2]>) -> f32 {
        let (segment, point) = (Segment::new(self.start, self.end), precise(point.into()));
        (if self.start == self.end { point.distance(segment.start) } else { segment.height(point) }) as f32
    }
}

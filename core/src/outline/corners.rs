//! The vertices of a traced polygon, row by row.

use glam::DVec2;

use crate::geom::precise;

/// An index of vertices. Searching a thin strip takes time proportional to its height, whichever way it slants.
pub(super) struct Corners {
    /// Sorted by y and then by x.
    points: Vec<[f32; 2]>,
    /// The index in `points` at which each non-empty row starts, followed by the end of the last row.
    rows: Vec<usize>,
}

impl Corners {
    pub fn new(rings: &[Vec<[f32; 2]>]) -> Self {
        // The coordinates are never negative, so their bit patterns sort in numeric order.
        let key = |[x, y]: &[f32; 2]| u64::from(y.to_bits()) << 32 | u64::from(x.to_bits());
        let mut keys: Vec<u64> = rings.iter().flatten().map(key).collect();
        keys.sort_unstable();
        let points = Vec::from_iter(
            keys.into_iter().map(|key| [f32::from_bits(key as u32), f32::from_bits((key >> 32) as u32)]),
        );
        let starts = (0..points.len()).filter(|&index| index == 0 || points[index - 1][1] != points[index][1]);
        Self { rows: starts.chain([points.len()]).collect(), points }
    }

    /// Whether the boundary passes through `vertex` twice, as it does where two solid pixels touch only at a corner.
    pub fn is_pinch(&self, vertex @ [x, y]: [f32; 2]) -> bool {
        let first = self.points.partition_point(|point| (point[1], point[0]) < (y, x));
        self.points.get(first + 1) == Some(&vertex)
    }

    /// The vertices in a convex region, which spans rows `top..=bottom`. `is_left` and `is_right` say whether a point
    /// lies outside it on that side.
    pub fn between(
        &self,
        [top, bottom]: [f64; 2],
        is_left: impl Fn(DVec2) -> bool,
        is_right: impl Fn(DVec2) -> bool + Copy,
    ) -> impl Iterator<Item = DVec2> {
        let y = |index: usize| f64::from(self.points[index][1]);
        let first = self.rows[..self.rows.len() - 1].partition_point(|&start| y(start) < top);
        self.rows[first..].windows(2).take_while(move |row| y(row[0]) <= bottom).flat_map(move |row| {
            let row = &self.points[row[0]..row[1]];
            let rest = &row[row.partition_point(|&point| is_left(precise(point)))..];
            rest.iter().map(|&point| precise(point)).take_while(move |&point| !is_right(point))
        })
    }
}

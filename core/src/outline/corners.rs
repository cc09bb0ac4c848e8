//! The vertices of a traced polygon, row by row.

use glam::DVec2;

use crate::geom::precise;

/// Finds the vertices in a thin strip at a cost that follows its height, whichever way it slants.
pub(super) struct Corners {
    /// In reading order.
    points: Vec<[f32; 2]>,
    /// Where each row that has any begins in `points`, and then where the last ends.
    rows: Vec<usize>,
}

impl Corners {
    pub fn new(rings: &[Vec<[f32; 2]>]) -> Self {
        let mut points = rings.concat();
        // Pixel corners are not negative, so their bits sort as they do.
        points.sort_unstable_by_key(|[x, y]| u64::from(y.to_bits()) << 32 | u64::from(x.to_bits()));
        let starts = (0..points.len()).filter(|&index| index == 0 || points[index - 1][1] != points[index][1]);
        Self { rows: starts.chain([points.len()]).collect(), points }
    }

    /// The vertices from row `top` to row `bottom` that are neither left of a convex region nor right of it.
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

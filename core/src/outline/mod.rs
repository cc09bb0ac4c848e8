//! Masks traced into polygons.

mod corners;
mod simplify;

use bitvec::vec::BitVec;

use crate::{Mask, Polygon};

impl Mask {
    /// Traces the mask into polygons, with holes, that cover exactly the solid pixels. Vertices are at pixel corners.
    ///
    /// Where two solid pixels touch only at a corner, either they belong to separate polygons, or the polygon's
    /// boundary touches itself there.
    ///
    /// ```
    /// use hitmask::{Arena, Circle, Mask};
    ///
    /// let level = Mask::from_fn(200, 200, |[_, y]| y >= 150)?;
    /// let ball = Arena::new(level.outlines()).slide(Circle::new([50.0, 20.0], 10.0), [0.0, 500.0]);
    /// assert!(ball.center[1] < 140.0);
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn outlines(&self) -> Vec<Polygon> {
        self.traced().map(|rings| Polygon::from_wound(&rings)).collect()
    }

    /// Like [`Mask::outlines`], but with fewer vertices. No point of a boundary moves by more than `tolerance` pixels.
    ///
    /// Each polygon stays valid and keeps its holes. Separate polygons may end up overlapping, within the tolerance.
    pub fn simplified_outlines(&self, tolerance: f32) -> Vec<Polygon> {
        let simplified = |exact: Vec<_>| {
            simplify::simplified(&exact, tolerance.into()).unwrap_or_else(|| Polygon::from_wound(&exact))
        };
        self.traced().map(simplified).collect()
    }

    /// The rings of each polygon: its outline, then its holes.
    fn traced(&self) -> impl Iterator<Item = Vec<Vec<[f32; 2]>>> {
        self.regions_by_sides().into_iter().map(|region| {
            // Every ring passes the left end of some run. The first run is on the outline, so that ring comes first.
            let mut passed: BitVec = BitVec::repeat(false, region.runs.len());
            let mut rings = Vec::new();
            for (index, run) in region.runs.iter().enumerate() {
                if !passed[index] {
                    rings.push(self.ring_from([run.left as i32, run.row as i32], |[x, y]| {
                        passed.set(region.runs.partition_point(|run| (run.row, run.left) < (y as u32, x as u32)), true);
                    }));
                }
            }
            rings
        })
    }

    /// Follows the boundary that passes the left side of `pixel`, keeping the solid on the right, and returns its
    /// corners. Calls `pass` with each pixel whose left side is on that boundary.
    fn ring_from(&self, pixel: [i32; 2], mut pass: impl FnMut([i32; 2])) -> Vec<[f32; 2]> {
        const UP: [i32; 2] = [0, -1];
        let start = ([pixel[0], pixel[1] + 1], UP);
        let (mut corners, ([mut x, mut y], mut heading)) = (Vec::new(), start);
        loop {
            let [dx, dy] = heading;
            (x, y) = (x + dx, y + dy);
            if heading == UP {
                pass([x, y]);
            }
            let (right, left) = ([-dy, dx], [dy, -dx]);
            let is_solid_ahead =
                |[side_x, side_y]: [i32; 2]| self.get([x + (dx + side_x - 1) / 2, y + (dy + side_y - 1) / 2]);
            if !is_solid_ahead(right) || is_solid_ahead(left) {
                heading = if is_solid_ahead(right) { left } else { right };
                corners.push([x as f32, y as f32]);
            }
            if ([x, y], heading) == start {
                return corners;
            }
        }
    }
}

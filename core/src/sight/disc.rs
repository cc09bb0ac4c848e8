//! The pixels that are within the radius of a sight.

use glam::DVec2;

use crate::geom::nearest_whole;

#[derive(Clone, Copy, Default)]
pub(super) struct Disc {
    pub eye: DVec2,
    pub radius: f64,
}

impl Disc {
    /// The columns `left..right` of a row whose centres are inside.
    #[inline(always)]
    pub fn chord(self, row: i64) -> [i64; 2] {
        let down = row as f64 + 0.5 - self.eye.y;
        let (squared, center) = (self.radius * self.radius - down * down, self.eye.x - 0.5);
        if squared < 0.0 {
            return [0, 0];
        }
        // The square root may be rounded across a centre, so the nearest one is tested.
        let is_inside = |column: i64| (column as f64 - center).powi(2) <= squared;
        let [left, right] = [center - squared.sqrt(), center + squared.sqrt()].map(nearest_whole);
        [left + i64::from(!is_inside(left)), right + i64::from(is_inside(right))]
    }
}

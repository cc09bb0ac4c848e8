//! How far a bitmap's solid pixels reach toward each corner.

use crate::geom::{Bounds, Octagon};

/// The largest ±x ± y of any solid pixel, toward each corner: top-left, top-right, bottom-left, bottom-right.
#[derive(Clone, Copy)]
pub(super) struct Diagonals([i32; 4]);

impl Diagonals {
    pub const EMPTY: Self = Self([-(1 << 30); 4]);

    /// The diagonals of a completely solid box.
    #[inline(always)]
    fn of(Bounds { left, right, top, bottom }: Bounds) -> Self {
        let (right, bottom) = (right - 1, bottom - 1);
        Self([-left - top, right - top, bottom - left, right + bottom].map(|reach| reach as i32))
    }

    /// `bounds` must be the tight bounding box of the same pixels.
    #[inline(always)]
    pub fn octagon(self, bounds: Bounds) -> Octagon {
        let whole = Self::of(bounds);
        Octagon::new(bounds, std::array::from_fn(|corner| f64::from(whole.0[corner] - self.0[corner])))
    }

    #[inline(always)]
    pub fn toward(&self, [is_right, is_down]: [bool; 2]) -> i64 {
        self.0[usize::from(is_right) + 2 * usize::from(is_down)].into()
    }

    /// Resets each corner whose farthest pixel may have been in `erased`. Returns whether any was reset.
    pub fn forget(&mut self, erased: Bounds) -> bool {
        let before = self.0;
        for (reach, erased) in self.0.iter_mut().zip(Self::of(erased).0) {
            *reach = if erased >= *reach { Self::EMPTY.0[0] } else { *reach };
        }
        self.0 != before
    }

    /// Extends the diagonals to include the rows of `area`, which must lie in one strip and contain all the solid
    /// pixels of those rows. It reads only the rows that could extend them.
    #[inline(always)]
    pub fn add(&mut self, strip: &[u64], area: Bounds) {
        let (rows, limits) = (&strip[area.top as usize..area.bottom as usize], Self::of(area).0);
        let (left, right) = (area.left as u32 % 64, area.right.wrapping_neg() as u32 % 64);
        let (from_left, from_right) =
            (|word: &u64| word.trailing_zeros() - left, |word: &u64| word.leading_zeros() - right);
        extend(&mut self.0[0], limits[0], rows.iter(), from_left);
        extend(&mut self.0[1], limits[1], rows.iter(), from_right);
        extend(&mut self.0[2], limits[2], rows.iter().rev(), from_left);
        extend(&mut self.0[3], limits[3], rows.iter().rev(), from_right);
    }
}

/// Extends `reach` toward one corner of a box. `limit` is the value at the corner itself, `rows` are ordered away from
/// it, and `inset` gives the distance from the box's side to a row's nearest solid pixel.
#[inline(always)]
fn extend<'a>(reach: &mut i32, mut limit: i32, rows: impl Iterator<Item = &'a u64>, inset: impl Fn(&u64) -> u32) {
    for word in rows {
        if limit <= *reach {
            return;
        }
        *reach = if *word == 0 { *reach } else { (*reach).max(limit - inset(word) as i32) };
        limit -= 1;
    }
}

//! The slabs of the world that sight has reached: their walls, and what is seen of them.

use super::disc::Disc;
use crate::bitmap::slab::{SLAB_ROWS, Slab, bounds_of_words, is_clear};
use crate::bits::low_bits;
use crate::geom::{Bounds, Point, difference, pixel_at};
use crate::pool::pooled;
use crate::shape::Raster;
use crate::simd::{Copies, Kernel, Simd, dispatch};
use crate::{Baked, Error};

const ROWS: i64 = SLAB_ROWS as i64;

/// Calls its second argument with at least each shape that has pixels in an area.
pub(crate) type Walls<'a> = &'a dyn Fn(Bounds, &mut dyn FnMut(Raster));

pub(super) struct Patch {
    /// Its column and row among the slabs of the world.
    place: Point,
    pub walls: Slab,
    pub seen: Slab,
}

#[derive(Default)]
pub(super) struct Patches {
    disc: Disc,
    /// The place of the first column of `numbers`, and of the eye's row.
    origin: Point,
    columns: usize,
    /// Each patch's index plus one, or zero. Rows below and above the eye take turns, so that the list can grow.
    numbers: Vec<u32>,
    list: Vec<Patch>,
    shown: Vec<(Point, Slab)>,
}

pooled!(Patches);

impl Patches {
    pub fn reset(&mut self, disc: Disc) {
        let (area, eye) = (Bounds::around(disc.eye, disc.radius + 4.0), pixel_at(disc.eye));
        (self.disc, self.origin) = (disc, [(area.left >> 6) - 1, eye[1].div_euclid(ROWS)]);
        self.columns = ((area.right >> 6) + 2 - self.origin[0]) as usize;
        self.numbers.clear();
        self.list.clear();
    }

    #[inline(always)]
    fn index_of(&self, place: Point) -> usize {
        let [column, row] = difference(place, self.origin);
        ((row << 1) ^ (row >> 63)) as usize * self.columns + column as usize
    }

    #[inline(always)]
    fn known(&self, place: Point) -> Option<usize> {
        (*self.numbers.get(self.index_of(place))? as usize).checked_sub(1)
    }

    /// The patch that holds a row of a strip, which must be near the disc, and that row's place in it.
    #[inline(always)]
    pub fn at(&mut self, strip: i64, row: i64, walls: Walls) -> (&mut Patch, usize) {
        let place = [strip, row.div_euclid(ROWS)];
        let number = match self.known(place) {
            Some(number) => number,
            None => self.read(place, walls),
        };
        (&mut self.list[number], row.rem_euclid(ROWS) as usize)
    }

    #[inline(never)]
    fn read(&mut self, place: Point, walls: Walls) -> usize {
        let (area, index, mut slab) = (area_of(place), self.index_of(place), [0; SLAB_ROWS]);
        walls(area, &mut |raster| {
            if area.may_meet(raster.bounds()) {
                dispatch(AddWalls(raster, area.corner(), &mut slab));
            }
        });
        self.list.push(Patch { place, walls: slab, seen: [0; SLAB_ROWS] });
        self.numbers.resize(self.numbers.len().max(index + 1), 0);
        self.numbers[index] = self.list.len() as u32;
        self.list.len() - 1
    }

    /// Overwrites `view` with what has been seen, and the walls beside that.
    pub fn finish(&mut self, walls: Walls, view: &mut Baked) -> Result<(), Error> {
        for number in 0..self.list.len() {
            let Patch { place: [x, y], seen, .. } = self.list[number];
            let columns = seen.iter().fold(0, |columns, row| columns | row);
            let borders = [
                (columns & 1, [x - 1, y]),
                (columns >> 63, [x + 1, y]),
                (seen[0], [x, y - 1]),
                (seen[SLAB_ROWS - 1], [x, y + 1]),
            ];
            borders.iter().filter(|(seen, _)| *seen != 0).for_each(|&(_, [x, y])| _ = self.at(x, y * ROWS, walls));
        }
        let (mut shown, mut bounds) = (std::mem::take(&mut self.shown), Bounds::EMPTY);
        shown.clear();
        for patch in &self.list {
            let (corner, slab) = (area_of(patch.place).corner(), self.with_walls(patch));
            bounds = bounds.union(bounds_of_words(&slab, corner));
            shown.extend((!is_clear(&slab)).then_some((corner, slab)));
        }
        let result = view.draw(bounds, &mut |add_slab| shown.iter().for_each(|(corner, slab)| add_slab(*corner, slab)));
        self.shown = shown;
        result
    }

    fn with_walls(&self, &Patch { place: place @ [x, y], ref walls, ref seen }: &Patch) -> Slab {
        if is_clear(walls) {
            return *seen;
        }
        let columns = self.origin[0]..self.origin[0] + self.columns as i64;
        let seen_in = |place: Point| {
            columns
                .contains(&place[0])
                .then(|| self.known(place))
                .flatten()
                .map_or(&[0; SLAB_ROWS], |it| &self.list[it].seen)
        };
        let [left, right, above, below] = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].map(seen_in);
        let mut rows = [0; SLAB_ROWS + 2];
        rows[1..=SLAB_ROWS].copy_from_slice(seen);
        (rows[0], rows[SLAB_ROWS + 1]) = (above[SLAB_ROWS - 1], below[0]);
        let mut shown: Slab = std::array::from_fn(|row| {
            walls[row]
                & (seen[row] << 1 | seen[row] >> 1 | left[row] >> 63 | right[row] << 63 | rows[row] | rows[row + 2])
        });
        let (area, Disc { eye, radius }) = (area_of(place), self.disc);
        let [min, max] = area.centers();
        if (min - eye).abs().max((max - eye).abs()).length_squared() >= radius * radius {
            for (row, word) in (area.top..).zip(&mut shown).filter(|(_, word)| **word != 0) {
                let [left, right] = self.disc.chord(row);
                *word &= low_bits(right - area.left) & !low_bits(left - area.left);
            }
        }
        std::array::from_fn(|row| shown[row] | seen[row])
    }
}

fn area_of([x, y]: Point) -> Bounds {
    Bounds::new([64 * x, ROWS * y], [64, ROWS])
}

struct AddWalls<'a>(Raster<'a>, Point, &'a mut Slab);

impl Kernel for AddWalls<'_> {
    type Output = ();
    const COPIES: Copies = Copies::UpToAvx2;

    #[inline(always)]
    fn run<S: Simd>(self) {
        self.2.iter_mut().zip(self.0.slab::<S>(self.1, 64)).for_each(|(word, walls)| *word |= walls);
    }
}

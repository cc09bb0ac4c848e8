//! Finds a few boxes that lie wholly in a bitmap's solid pixels.

use super::BOXES;
use super::grid::{Cells, Grid, SIDE};
use crate::bitmap::Bitmap;
use crate::bits::low_bits;
use crate::geom::Bounds;

/// What matters is how near another sprite must come to meet a box, and not its area. So each is judged by what it
/// covers when grown by this many cells, on a coarser grid.
const MARGIN: i64 = 12;
const COARSE_CELL: i64 = 2;
const COARSE_SIDE: usize = (SIDE + 2 * MARGIN as usize) / COARSE_CELL as usize + 1;

/// Each box is the one that adds most to those before it.
pub(super) fn boxes(bitmap: &Bitmap, grid: &Grid) -> [Bounds; BOXES] {
    // On the coarse grid the bitmap's longer side spans the same number of cells, whatever its size.
    let longest = bitmap.bounds().width().max(bitmap.bounds().height()).max(1);
    let [across, down] = grid.cell.map(|cell| (cell * SIDE as i64 * 1024) / longest);
    let reach = |cells: Bounds| {
        let coarse = |cells: i64, scale: i64, margin: i64| (cells * scale / 1024 + margin) / COARSE_CELL;
        let columns = low_bits(coarse(cells.right, across, 2 * MARGIN)) & !low_bits(coarse(cells.left, across, 0));
        (coarse(cells.top, down, 0) as usize..coarse(cells.bottom, down, 2 * MARGIN) as usize, columns)
    };
    let (mut covered, mut chosen) = ([0_u64; COARSE_SIDE], [Bounds::EMPTY; BOXES]);
    for next in &mut chosen {
        let mut best = None;
        for_each_maximal(&grid.full, &mut |cells| {
            let (rows, columns) = reach(cells);
            let gain: u32 = covered[rows].iter().map(|row| (columns & !row).count_ones()).sum();
            if best.is_none_or(|(most, _)| (gain, cells.area()) > most) {
                best = Some(((gain, cells.area()), cells));
            }
        });
        let Some((_, cells)) = best else { break };
        let (rows, columns) = reach(cells);
        covered[rows].iter_mut().for_each(|row| *row |= columns);
        *next = grown(grid.pixels(cells), bitmap);
    }
    chosen
}

/// Visits each box of set bits that cannot be extended on any side.
fn for_each_maximal(grid: &Cells, visit: &mut dyn FnMut(Bounds)) {
    let row = |number: usize| grid.get(number).copied().unwrap_or(0);
    for top in 0..SIDE {
        let (above, mut columns, mut bottom) = (row(top.wrapping_sub(1)), row(top), top + 1);
        while columns & !above != 0 {
            let mut rest = if columns & !row(bottom) != 0 { columns } else { 0 };
            while rest != 0 {
                let left = rest.trailing_zeros();
                let run = rest & !rest.wrapping_add(1 << left);
                if run & !above != 0 && run & !row(bottom) != 0 {
                    visit(Bounds::new([left.into(), top as i64], [run.count_ones().into(), (bottom - top) as i64]));
                }
                rest &= !run;
            }
            (columns, bottom) = (columns & row(bottom), bottom + 1);
        }
    }
}

/// Extends each side for as long as it stays solid, since the grid's cells may be many pixels wide.
fn grown(mut it: Bounds, bitmap: &Bitmap) -> Bounds {
    loop {
        let before = it;
        it.left -= i64::from(bitmap.all_in(Bounds { left: it.left - 1, right: it.left, ..it }));
        it.right += i64::from(bitmap.all_in(Bounds { left: it.right, right: it.right + 1, ..it }));
        it.top -= i64::from(bitmap.all_in(Bounds { top: it.top - 1, bottom: it.top, ..it }));
        it.bottom += i64::from(bitmap.all_in(Bounds { top: it.bottom, bottom: it.bottom + 1, ..it }));
        if it == before {
            return it;
        }
    }
}

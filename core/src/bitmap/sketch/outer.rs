//! Finds a few boxes that together cover a bitmap's solid pixels.

use super::BOXES;
use super::grid::{Grid, SIDE};
use crate::bitmap::Bitmap;
use crate::bitmap::slab::bounds_of_words;
use crate::bits::low_bits;
use crate::geom::Bounds;
use crate::simd::Word;

/// Starts with one box, and repeatedly makes the cut that leaves out the most clear cells.
pub(super) fn boxes(bitmap: &Bitmap, grid: &Grid) -> [Bounds; BOXES] {
    let tight = |cells: Bounds| {
        let columns = low_bits(cells.right) & !low_bits(cells.left);
        let (mut rows, height) = ([0; SIDE], cells.height() as usize);
        rows.iter_mut().zip(&grid.used[cells.top as usize..][..height]).for_each(|(row, used)| *row = used & columns);
        bounds_of_words(&rows[..height], [0, cells.top])
    };
    let best_cut = |whole: Bounds| {
        let across = (whole.left + 1..whole.right).map(|x| [Bounds { right: x, ..whole }, Bounds { left: x, ..whole }]);
        let down = (whole.top + 1..whole.bottom).map(|y| [Bounds { bottom: y, ..whole }, Bounds { top: y, ..whole }]);
        let cuts = across.chain(down).map(|halves| halves.map(tight));
        cuts.map(|[a, b]| (whole.area() - a.area() - b.area(), [a, b])).max_by_key(|&(gain, _)| gain)
    };
    let mut boxes = [Bounds::EMPTY; BOXES];
    boxes[0] = tight(Bounds::new([0, 0], [SIDE as i64; 2]));
    let mut cuts = [None; BOXES];
    cuts[0] = best_cut(boxes[0]);
    for count in 1..BOXES {
        let best = (0..count).filter_map(|place| Some((place, cuts[place]?))).max_by_key(|&(_, (gain, _))| gain);
        let Some((place, (_, [first, second]))) = best else { break };
        (boxes[place], boxes[count], cuts[place], cuts[count]) = (first, second, best_cut(first), best_cut(second));
    }
    boxes.map(|cells| if cells.is_empty() { Bounds::EMPTY } else { shrunk(grid.pixels(cells), bitmap) })
}

/// Moves each side in to the solid pixels, since a cell may be many pixels wide. There must be one.
fn shrunk(mut it: Bounds, bitmap: &Bitmap) -> Bounds {
    let is_clear = |area: Bounds| i64::from(!bitmap.any_in::<Word>(area));
    loop {
        let before = it;
        it.left += is_clear(Bounds { right: it.left + 1, ..it });
        it.right -= is_clear(Bounds { left: it.right - 1, ..it });
        it.top += is_clear(Bounds { bottom: it.top + 1, ..it });
        it.bottom -= is_clear(Bounds { top: it.bottom - 1, ..it });
        if it == before {
            return it;
        }
    }
}

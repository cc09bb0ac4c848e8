//! Rasterises a warp, one slab at a time.

use super::blocks::Sampler;
use super::image::Image;
use super::{BLOCK, Warp};
use crate::bitmap::slab::{SLAB_ROWS, Slab};
use crate::bits::{ones, used_bytes};
use crate::geom::Point;
use crate::simd::{Kernel, Simd};

#[expect(private_bounds, reason = "the type is public only because `Form` is, and neither is exported")]
impl<T: Image> Warp<'_, T> {
    /// Clears the bits of the slab at `[left, top]` whose pixels are not solid.
    pub(crate) fn clip(&self, [left, top]: Point, slab: &mut Slab) {
        let [dx, dy] = [left & (BLOCK - 1), top & (BLOCK - 1)];
        let corner = [left - dx, top - dy];
        if [dx, dy] == [0, 0] {
            return T::run(Clip { warp: self, corner, slabs: std::slice::from_mut(slab) });
        }
        // The slab is not aligned to blocks, so shift it into the four aligned slabs that cover it.
        let (mut rows, used) = ([[0; 2 * SLAB_ROWS]; 2], dy as usize..dy as usize + SLAB_ROWS);
        for (row, &word) in used.clone().zip(&*slab) {
            (rows[0][row], rows[1][row]) = (word << dx, word >> 1 >> (63 - dx));
        }
        T::run(Clip { warp: self, corner, slabs: rows.as_flattened_mut().as_chunks_mut().0 });
        for (row, word) in used.zip(slab) {
            *word = rows[0][row] >> dx | rows[1][row] << 1 << (63 - dx);
        }
    }
}

/// Clips one slab, or four in two columns. `corner` is that of a block.
struct Clip<'a, T> {
    warp: &'a Warp<'a, T>,
    corner: Point,
    slabs: &'a mut [Slab],
}

impl<T: Image> Kernel for Clip<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { warp, corner: [left, top], slabs } = self;
        let sampler = Sampler::new::<S::Ints>(warp);
        for (number, slab) in (0..).zip(slabs) {
            clip_aligned::<S, T>(&sampler, [left + number / 2 * 64, top + number % 2 * SLAB_ROWS as i64], slab);
        }
    }
}

#[inline(always)]
fn clip_aligned<S: Simd, T: Image>(sampler: &Sampler<T>, corner: Point, slab: &mut Slab) {
    let columns = |rows: &[u64]| rows.iter().fold(0, |columns, row| columns | row);
    let wanted = used_bytes(columns(&slab[..8])) | used_bytes(columns(&slab[8..])) << 8;
    if wanted == 0 {
        return;
    }
    let (group, mut rows) = (sampler.group::<8>(corner), [[0; 8]; SLAB_ROWS]);
    for block in ones(wanted & group.near) {
        let solid = sampler.block::<S>(&group, block).to_le_bytes();
        rows[block & 8..].iter_mut().zip(solid).for_each(|(row, byte)| row[block % 8] = byte);
    }
    slab.iter_mut().zip(rows).for_each(|(word, row)| *word &= u64::from_le_bytes(row));
}

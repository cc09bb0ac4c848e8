//! Rasterises a warp: the pixels that are wanted in a slab, or all of a narrow area.

use std::array::from_fn;

use super::blocks::{GROUP, Sampler};
use super::image::Image;
use super::{BLOCK, Warp};
use crate::bitmap::slab::{SLAB_ROWS, Slab};
use crate::bits::{low_bits, ones, used_bytes};
use crate::geom::{Bounds, Point};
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

    /// As [`Form::read`](crate::shape::Form::read).
    pub(crate) fn read(&self, area: Bounds, rows: &mut [u64]) -> bool {
        !area.intersection(self.bounds).is_empty() && T::run(&mut Read { warp: self, area, rows })
    }
}

struct Read<'a, T> {
    warp: &'a Warp<'a, T>,
    area: Bounds,
    rows: &'a mut [u64],
}

impl<T: Image> Kernel for &mut Read<'_, T> {
    type Output = bool;

    /// Samples squares of 4 × 4 blocks, since most areas fit in one.
    #[inline(always)]
    fn run<S: Simd>(self) -> bool {
        const SIDE: i64 = 4 * BLOCK;
        let (area, wanted) = (self.area, self.area.intersection(self.warp.bounds));
        let (sampler, mut solid) = (Sampler::new::<S::Ints>(self.warp), 0);
        self.rows.as_chunks_mut().0[..(area.height() as usize).div_ceil(SLAB_ROWS)].fill([0; SLAB_ROWS]);
        for top in (wanted.top & -BLOCK..wanted.bottom).step_by(SIDE as usize) {
            for left in (wanted.left & -BLOCK..wanted.right).step_by(SIDE as usize) {
                let [across, down] = [wanted.right - left, wanted.bottom - top].map(|it| (it.min(SIDE) + 7) >> 3);
                let (group, mut blocks) = (sampler.group::<4>([left, top]), [[0; 8]; GROUP]);
                for block in ones((low_bits(across) * 0x1111) & low_bits(4 * down) & group.near) {
                    blocks[block % GROUP] = sampler.block::<S>(&group, block).to_le_bytes();
                }
                let square: [u32; SIDE as usize] =
                    from_fn(|row| u32::from_le_bytes(from_fn(|column| blocks[row / 8 * 4 + column][row % 8])));
                let (first, end) = (top.max(wanted.top), wanted.bottom.min(top + SIDE));
                let (down, up) = ((area.left - left).max(0), (left - area.left).max(0));
                let columns = low_bits(wanted.right - area.left) & !low_bits(wanted.left - area.left);
                let rows = &mut self.rows[(first - area.top) as usize..(end - area.top) as usize];
                for (row, &pixels) in rows.iter_mut().zip(&square[(first - top) as usize..]) {
                    *row |= u64::from(pixels) >> down << up & columns;
                    solid |= *row;
                }
            }
        }
        solid != 0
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

//! Builds the mask of what a sprite draws on its rectangle. The mask does not depend on the rectangle's position or
//! scale.
//!
//! Along each axis, every image mode follows the same pattern, in which the rectangle runs from 0 to 1:
//!
//! ```text
//! image      |b|  middle  |b|
//! rectangle  |b|  middle  |  middle  |  mid|b|       borders of a fixed size, and a middle that repeats
//! ```
//!
//! The mask uses the coarsest uniform grid that has a grid line on every texel border, so it is exact at any scale and
//! angle. For a plain sprite, the grid's cells are simply its texels.

use std::hash::{Hash, Hasher};

use bevy_image::Image;
use bevy_math::{URect, UVec2};
use hitmask::Mask;

use super::alpha::{ImageError, read};

/// The most cells that an exact grid may have for each drawn texel, along one axis.
const MAX_REFINEMENT: f64 = 256.0;

/// The most cells that an exact grid may have: along one axis, and in total.
const MAX_SIDE: f64 = 65_536.0;
const MAX_CELLS: u64 = 1 << 20;

/// Tolerances for the rounding error in a sprite's `f32` fields: as a fraction of a length, and in cells.
const RELATIVE_ERROR: f64 = 1e-6;
const ABSOLUTE_ERROR: f64 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub axes: [Axis; 2],
    /// The smallest alpha that counts as solid.
    pub cutoff: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// `start` and `texels` give the range of the image that is used.
    start: f64,
    texels: f64,
    is_flipped: bool,
    /// The widths of the two borders, in texels.
    pub borders: [f64; 2],
    /// The size of one border texel, as a fraction of the rectangle.
    pub border_texel: f64,
    /// The size of one repeat of the image's middle, as a fraction of the rectangle's middle. The first value is for
    /// the side slices, and the second is for the centre slice.
    pub periods: [f64; 2],
}

#[derive(Clone, Copy, PartialEq, thiserror::Error, Debug)]
pub(super) enum Flaw {
    #[error("its rect or frame goes past the image, whose edge is taken as stretched; keep it inside")]
    PastImage,
    #[error(
        "its rect or image_mode cuts texels unevenly, so edges may be off by a quarter of a texel; choose a \
         custom_size and rect that draw whole texels"
    )]
    UnevenTexels,
}

impl Picture {
    pub fn mask(&self, image: &Image) -> Result<(Mask, Option<Flaw>), ImageError> {
        let ([x, y], size) = (&self.axes, image.size());
        let ([left, right], [top, bottom]) = (x.range_in(size.x), y.range_in(size.y));
        let source = read(image, URect::new(left, top, right, bottom), self.cutoff)?;
        let flaw = (x.goes_past(size.x) || y.goes_past(size.y)).then_some(Flaw::PastImage);
        let is_solid = source.count() == u64::from(source.width()) * u64::from(source.height());
        if is_solid || source.count() == 0 {
            return Ok((source, flaw));
        }
        if x.is_plain(left, right) && y.is_plain(top, bottom) {
            let source = if x.is_flipped { source.flipped_x() } else { source };
            return Ok((if y.is_flipped { source.flipped_y() } else { source }, flaw));
        }
        let exact = x.exact_cells().zip(y.exact_cells()).map(UVec2::from).filter(|cells| {
            cells.as_u64vec2().element_product() <= MAX_CELLS.max((x.drawn_texels() * y.drawn_texels()).ceil() as u64)
        });
        let cells = exact.unwrap_or_else(|| self.approximate_cells());
        let mask = self.resampled(&source, [left, top], cells)?;
        Ok((mask, flaw.or(exact.is_none().then_some(Flaw::UnevenTexels))))
    }

    /// Returns a grid with two cells per texel. An axis uses its exact grid instead, if that is no finer.
    fn approximate_cells(&self) -> UVec2 {
        UVec2::from(self.axes.map(|axis| {
            let cells = (2.0 * axis.drawn_texels()).ceil() as u32;
            axis.exact_cells().map_or(cells, |exact| exact.min(cells))
        }))
    }

    fn resampled(&self, source: &Mask, corner: [u32; 2], cells: UVec2) -> Result<Mask, hitmask::Error> {
        // Fail on a mask that is too large before allocating the lookup tables.
        Mask::new(cells.x, cells.y)?;
        let [columns, rows] = [0, 1].map(|index| {
            let (axis, last) = (&self.axes[index], [source.width(), source.height()][index] as i32 - 1);
            let in_source = |texel: f64| ((texel.floor() - f64::from(corner[index])) as i32).clamp(0, last);
            let sample = |cell: u32| {
                let (texels, is_middle) = axis.texels_at((f64::from(cell) + 0.5) / f64::from(cells[index]));
                (texels.map(in_source), is_middle)
            };
            (0..cells[index]).map(sample).collect::<Vec<_>>()
        });
        Mask::from_fn(cells.x, cells.y, |[x, y]| {
            let ((xs, is_middle_column), (ys, is_middle_row)) = (columns[x as usize], rows[y as usize]);
            let part = usize::from(is_middle_column && is_middle_row);
            source.get([xs[part], ys[part]])
        })
    }

    fn bits(&self) -> ([[u64; 8]; 2], u32) {
        let axes = self.axes.map(|Axis { start, texels, is_flipped, borders, border_texel, periods }| {
            [start, texels, f64::from(is_flipped), borders[0], borders[1], border_texel, periods[0], periods[1]]
                .map(f64::to_bits)
        });
        (axes, self.cutoff.to_bits())
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.bits().hash(hasher);
    }
}

impl Axis {
    pub fn plain(start: f64, texels: f64, is_flipped: bool) -> Self {
        Self { start, texels, is_flipped, borders: [0.0; 2], border_texel: 0.0, periods: [1.0; 2] }
    }

    /// Returns the length between the borders: in texels, and as a fraction of the rectangle.
    pub fn middle(&self) -> (f64, f64) {
        let borders = self.borders[0] + self.borders[1];
        (self.texels - borders, 1.0 - borders * self.border_texel)
    }

    fn ends(&self) -> [f64; 2] {
        let end = self.start + self.texels;
        [self.start.min(end) + ABSOLUTE_ERROR, self.start.max(end) - ABSOLUTE_ERROR]
    }

    /// Returns the range of texels that is sampled from an image `texels` long. The range is empty only if the image
    /// is.
    fn range_in(&self, texels: u32) -> [u32; 2] {
        let [least, most] = self.ends();
        let first = (least.floor() as u32).min(texels.saturating_sub(1));
        [first, (most.ceil() as u32).max(first + 1).min(texels)]
    }

    fn goes_past(&self, texels: u32) -> bool {
        self.ends()[0] < 0.0 || self.ends()[1] > texels.into()
    }

    fn is_plain(&self, first: u32, end: u32) -> bool {
        (self.start, self.texels, self.borders, self.periods)
            == (first.into(), (end - first).into(), [0.0; 2], [1.0; 2])
    }

    /// Returns the image coordinate that is drawn at the fraction `share` of the rectangle, for the side slices and for
    /// the centre slice. Also returns whether that point lies between the borders.
    fn texels_at(&self, share: f64) -> ([f64; 2], bool) {
        let share = if self.is_flipped { 1.0 - share } else { share };
        let ([before, after], (middle, drawn_middle)) = (self.borders.map(|it| it * self.border_texel), self.middle());
        if share < before {
            ([self.start + share / self.border_texel; 2], false)
        } else if share > 1.0 - after {
            ([self.start + self.texels - (1.0 - share) / self.border_texel; 2], false)
        } else {
            let along = |period: f64| ((share - before) / drawn_middle / period).rem_euclid(1.0);
            (self.periods.map(|period| self.start + self.borders[0] + along(period) * middle), true)
        }
    }

    /// Returns the size of one texel of the middle, as a fraction of the rectangle.
    fn middle_texel(&self, period: f64) -> f64 {
        let (middle, drawn_middle) = self.middle();
        period * drawn_middle / middle
    }

    /// Returns how many of the smallest drawn texels would span the rectangle.
    fn drawn_texels(&self) -> f64 {
        let border = (self.borders != [0.0; 2]).then_some(self.border_texel);
        let texels = self.periods.map(|period| self.middle_texel(period)).into_iter().chain(border);
        texels.fold(1.0, |most, texel| (1.0 / texel).abs().max(most))
    }

    /// Returns the smallest number of equal cells that puts a grid line on every texel border, or `None` if that takes
    /// too many.
    fn exact_cells(&self) -> Option<u32> {
        let to_border = |texel: f64| (texel - ABSOLUTE_ERROR).ceil() - texel;
        // The position of every texel border is a sum of these steps and offsets.
        let (mut steps, mut offsets) = (Vec::new(), Vec::new());
        if self.borders != [0.0; 2] {
            steps.push(self.border_texel);
            let ends = [self.start, self.start + self.texels].map(to_border);
            offsets.extend(self.borders.iter().chain(&ends).map(|texels| texels * self.border_texel));
        }
        for period in self.periods {
            steps.push(self.middle_texel(period));
            steps.extend((period < 1.0).then(|| period * self.middle().1));
            offsets.push(to_border(self.start + self.borders[0]) * self.middle_texel(period));
        }
        let is_whole = |cells: f64, error: f64| (cells - cells.round()).abs() <= error + RELATIVE_ERROR * cells.abs();
        (1..=(MAX_REFINEMENT * self.drawn_texels()).min(MAX_SIDE) as u32).find(|&cells| {
            steps.iter().all(|step| is_whole(step * f64::from(cells), 0.0))
                && offsets.iter().all(|offset| is_whole(offset * f64::from(cells), ABSOLUTE_ERROR))
        })
    }
}

//! Frames from sprite sheets and atlases.

use super::{Mask, check_inside};
use crate::bitmap::Bitmap;
use crate::{Error, Rect};

/// Each frame has over a kilobyte of overhead, so cutting a huge image into tiny cells would exhaust memory.
const MAX_FRAMES: u64 = 1 << 20;

/// The layout of a sprite sheet whose cells are all the same size. Pass it to [`Mask::frames`].
///
/// ```
/// use hitmask::{Grid, Rect};
///
/// let grid = Grid::new([16, 16]).with_margin([1, 1]).with_spacing([2, 2]);
/// assert_eq!(grid.cell([1, 0]), Rect::new([19, 1], [16, 16]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    cell: [u32; 2],
    margin: [u32; 2],
    spacing: [u32; 2],
}

impl Grid {
    /// Creates a grid of cells of this width and height, with no margin or spacing.
    pub fn new(cell: impl Into<[u32; 2]>) -> Self {
        Self { cell: cell.into(), margin: [0; 2], spacing: [0; 2] }
    }

    /// Sets the margin to the left of and above the first cell, in pixels.
    #[must_use]
    pub fn with_margin(self, margin: impl Into<[u32; 2]>) -> Self {
        Self { margin: margin.into(), ..self }
    }

    /// Sets the gap between columns and the gap between rows, in pixels.
    #[must_use]
    pub fn with_spacing(self, spacing: impl Into<[u32; 2]>) -> Self {
        Self { spacing: spacing.into(), ..self }
    }

    /// The width and height of a cell.
    pub fn cell_size(self) -> [u32; 2] {
        self.cell
    }

    /// The margin to the left of and above the first cell, in pixels.
    pub fn margin(self) -> [u32; 2] {
        self.margin
    }

    /// The gap between columns and the gap between rows, in pixels.
    pub fn spacing(self) -> [u32; 2] {
        self.spacing
    }

    /// The rectangle of the cell at `[column, row]`, for [`Mask::cropped`] or for drawing. Its position is clamped to
    /// `i32::MAX`.
    pub fn cell(self, place: impl Into<[u32; 2]>) -> Rect {
        let place = place.into();
        let start =
            |axis: usize| self.pitch(axis).saturating_mul(place[axis].into()).saturating_add(self.margin[axis].into());
        Rect::new([0, 1].map(|axis| i32::try_from(start(axis)).unwrap_or(i32::MAX)), self.cell)
    }

    fn pitch(self, axis: usize) -> u64 {
        u64::from(self.cell[axis]) + u64::from(self.spacing[axis])
    }
}

impl Mask {
    /// A copy of one rectangle, such as a frame of an atlas.
    ///
    /// # Errors
    /// If the rectangle is not wholly inside the image.
    #[doc(alias("subsurface"))]
    pub fn cropped(&self, rect: Rect) -> Result<Self, Error> {
        check_inside(rect, self.width(), self.height())?;
        let [left, top] = rect.pixels().corner();
        let word = |strip: usize, row: usize| self.bitmap.word_at([left + strip as i64 * 64, top + row as i64]);
        Ok(Self { bitmap: Bitmap::from_words(rect.size[0], rect.size[1], word) })
    }

    /// Cuts a sprite sheet into one mask per cell, row by row. Partial cells at the right and bottom are ignored.
    ///
    /// ```
    /// use hitmask::{Grid, Mask};
    ///
    /// let sheet = Mask::from_fn(33, 16, |[x, _]| x < 4)?;
    /// let frames = sheet.frames(Grid::new([16, 16]).with_spacing([1, 1]))?;
    /// assert_eq!([frames[0].count(), frames[1].count()], [64, 0]);
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the first cell is not inside the image, the cells have zero width or height, or there are more than 2²⁰ of
    /// them. A later version may raise this limit.
    pub fn frames(&self, grid: Grid) -> Result<Vec<Self>, Error> {
        check_inside(grid.cell([0, 0]), self.width(), self.height())?;
        let refusal =
            Error::BadGrid { cell: grid.cell, width: self.width(), height: self.height(), max_frames: MAX_FRAMES };
        if grid.cell.contains(&0) {
            return Err(refusal);
        }
        let cells =
            |axis: usize, side: u32| u64::from(side - grid.margin[axis] - grid.cell[axis]) / grid.pitch(axis) + 1;
        let (columns, rows) = (cells(0, self.width()), cells(1, self.height()));
        if columns * rows > MAX_FRAMES {
            return Err(refusal);
        }
        (0..columns * rows)
            .map(|frame| self.cropped(grid.cell([(frame % columns) as u32, (frame / columns) as u32])))
            .collect()
    }

    /// Creates a mask that is solid wherever any of `masks` is, with their top-left corners aligned. Use it to make one
    /// hitbox for a whole animation.
    ///
    /// # Errors
    /// If a mask with their largest width and their largest height would exceed the [limits](Mask).
    pub fn union<'a>(masks: impl IntoIterator<Item = &'a Self>) -> Result<Self, Error> {
        Self::union_of(&Vec::from_iter(masks))
    }

    fn union_of(masks: &[&Self]) -> Result<Self, Error> {
        let greatest = |side: fn(&Self) -> u32| masks.iter().map(|mask| side(mask)).max().unwrap_or(0);
        let mut union = Self::new(greatest(Self::width), greatest(Self::height))?;
        let height = union.height() as usize;
        let mut words = vec![0; union.width().div_ceil(64) as usize * height];
        for mask in masks {
            for strip in 0..mask.width().div_ceil(64) as usize {
                words[strip * height..]
                    .iter_mut()
                    .zip(&mask.bitmap.strip(strip)[..mask.height() as usize])
                    .for_each(|(word, own)| *word |= own);
            }
        }
        union.bitmap.rewrite(|strip, row, _| words[strip * height + row]);
        Ok(union)
    }
}

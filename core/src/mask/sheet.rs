//! Frames from sprite sheets and atlases.

use super::{Mask, check_inside};
use crate::bitmap::Bitmap;
use crate::{Error, Rect};

/// Each frame has a few hundred bytes of its own, so tiny cells of a huge image would exhaust memory.
const MAX_FRAMES: u64 = 1 << 20;

/// How a sheet is cut into cells of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    cell: [u32; 2],
    margin: [u32; 2],
    spacing: [u32; 2],
}

impl Grid {
    /// Cells of this width and height, side by side from the top-left corner.
    pub fn new(cell: impl Into<[u32; 2]>) -> Self {
        Self { cell: cell.into(), margin: [0; 2], spacing: [0; 2] }
    }

    /// The pixels left of, and above, the first cell.
    #[must_use]
    pub fn with_margin(self, margin: impl Into<[u32; 2]>) -> Self {
        Self { margin: margin.into(), ..self }
    }

    /// The pixels between columns, and between rows.
    #[must_use]
    pub fn with_spacing(self, spacing: impl Into<[u32; 2]>) -> Self {
        Self { spacing: spacing.into(), ..self }
    }

    /// The width and height of a cell.
    pub fn cell_size(self) -> [u32; 2] {
        self.cell
    }

    /// The pixels left of, and above, the first cell.
    pub fn margin(self) -> [u32; 2] {
        self.margin
    }

    /// The pixels between columns, and between rows.
    pub fn spacing(self) -> [u32; 2] {
        self.spacing
    }

    /// The cell at a column and row, for [`Mask::cropped`] or for drawing. Its position saturates.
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

    /// Every whole cell of a sheet, in reading order. What is left over at the right and bottom is ignored.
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
    /// If the first cell is not inside the image, or cells are empty or past the limit of at least 2²⁰.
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

    /// Solid wherever any of `masks` is, with their top-left corners together: one hitbox for a whole animation.
    ///
    /// # Errors
    /// If their greatest width and height together are past the limits.
    pub fn union<'a>(masks: impl IntoIterator<Item = &'a Self>) -> Result<Self, Error> {
        Self::union_of(&Vec::from_iter(masks))
    }

    fn union_of(masks: &[&Self]) -> Result<Self, Error> {
        let greatest = |side: fn(&Self) -> u32| masks.iter().map(|mask| side(mask)).max().unwrap_or(0);
        let mut union = Self::new(greatest(Self::width), greatest(Self::height))?;
        let word_of = |mask: &Self, strip: usize, row: usize| mask.bitmap.word_at([strip as i64 * 64, row as i64]);
        union.bitmap.rewrite(|strip, row, _| masks.iter().fold(0, |word, mask| word | word_of(mask, strip, row)));
        Ok(union)
    }
}

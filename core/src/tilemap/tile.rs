//! What a cell holds.

use crate::Mask;

/// One of a [`TileMap`](crate::TileMap)'s masks, flipped and turned in any of eight ways.
///
/// Each method acts on the result of the one before, so a quarter turn clockwise is `.transposed().flipped_x()`. The
/// getters describe the result as Tiled does: the transposition first, and then the flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    index: u32,
    is_transposed: bool,
    is_flipped: [bool; 2],
}

impl Tile {
    /// The mask at `index` of the map's tiles, as it is.
    pub const fn new(index: u32) -> Self {
        Self { index, is_transposed: false, is_flipped: [false; 2] }
    }

    /// Mirrored in the diagonal from its top-left corner, which swaps x and y.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self { is_transposed: !self.is_transposed, is_flipped: [self.is_flipped[1], self.is_flipped[0]], ..self }
    }

    /// Mirrored, left for right.
    #[must_use]
    pub const fn flipped_x(self) -> Self {
        Self { is_flipped: [!self.is_flipped[0], self.is_flipped[1]], ..self }
    }

    /// Mirrored, top for bottom.
    #[must_use]
    pub const fn flipped_y(self) -> Self {
        Self { is_flipped: [self.is_flipped[0], !self.is_flipped[1]], ..self }
    }

    /// Which of the map's tiles it is.
    pub const fn index(self) -> u32 {
        self.index
    }

    /// Whether x and y are swapped, before any flip.
    pub const fn is_transposed(self) -> bool {
        self.is_transposed
    }

    /// Whether it is then mirrored left for right.
    pub const fn is_flipped_x(self) -> bool {
        self.is_flipped[0]
    }

    /// Whether it is then mirrored top for bottom.
    pub const fn is_flipped_y(self) -> bool {
        self.is_flipped[1]
    }

    /// Which of the eight ways: 1 for the transposition, 2 for the flip in x and 4 for that in y.
    pub(crate) fn orientation(self) -> usize {
        usize::from(self.is_transposed) | usize::from(self.is_flipped[0]) << 1 | usize::from(self.is_flipped[1]) << 2
    }

    pub(super) fn applied_to(self, mask: &Mask) -> Mask {
        let mask = if self.is_transposed { mask.transposed() } else { mask.clone() };
        let mask = if self.is_flipped[0] { mask.flipped_x() } else { mask };
        if self.is_flipped[1] { mask.flipped_y() } else { mask }
    }
}

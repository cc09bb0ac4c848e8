//! What a cell holds.

use crate::Mask;

/// The contents of a cell: one of a [`TileMap`](crate::TileMap)'s masks, in one of eight flipped or rotated
/// orientations.
///
/// Each method applies to the result of the one before, so `.transposed().flipped_x()` rotates a tile 90° clockwise.
/// The getters describe the final orientation as Tiled does: the transposition first, and then the flips.
///
/// ```
/// use hitmask::Tile;
///
/// let clockwise = Tile::new(7).transposed().flipped_x();
/// assert_eq!(clockwise.index(), 7);
/// assert!(clockwise.is_transposed() && clockwise.is_flipped_x() && !clockwise.is_flipped_y());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    index: u32,
    is_transposed: bool,
    is_flipped: [bool; 2],
}

impl Tile {
    /// The tile that uses the map's mask number `index`, with no flip or rotation.
    pub const fn new(index: u32) -> Self {
        Self { index, is_transposed: false, is_flipped: [false; 2] }
    }

    /// Returns this tile mirrored across the diagonal through its top-left corner, which swaps x and y.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self { is_transposed: !self.is_transposed, is_flipped: [self.is_flipped[1], self.is_flipped[0]], ..self }
    }

    /// Returns this tile flipped horizontally.
    #[must_use]
    pub const fn flipped_x(self) -> Self {
        Self { is_flipped: [!self.is_flipped[0], self.is_flipped[1]], ..self }
    }

    /// Returns this tile flipped vertically.
    #[must_use]
    pub const fn flipped_y(self) -> Self {
        Self { is_flipped: [self.is_flipped[0], !self.is_flipped[1]], ..self }
    }

    /// The index of its mask in [`TileMap::tiles`](crate::TileMap::tiles).
    pub const fn index(self) -> u32 {
        self.index
    }

    /// Whether x and y are swapped, before any flip.
    pub const fn is_transposed(self) -> bool {
        self.is_transposed
    }

    /// Whether it is flipped horizontally, after any transposition.
    pub const fn is_flipped_x(self) -> bool {
        self.is_flipped[0]
    }

    /// Whether it is flipped vertically, after any transposition.
    pub const fn is_flipped_y(self) -> bool {
        self.is_flipped[1]
    }

    /// The orientation as three bits: 1 for the transposition, 2 for the flip in x and 4 for the flip in y.
    pub(crate) fn orientation(self) -> usize {
        usize::from(self.is_transposed) | usize::from(self.is_flipped[0]) << 1 | usize::from(self.is_flipped[1]) << 2
    }

    pub(super) fn applied_to(self, mask: &Mask) -> Mask {
        let mask = if self.is_transposed { mask.transposed() } else { mask.shared() };
        let mask = if self.is_flipped[0] { mask.flipped_x() } else { mask };
        if self.is_flipped[1] { mask.flipped_y() } else { mask }
    }
}

/// Tiles from the bottom up, each with the offset of its top-left corner from the cell's. They are cut to the cell.
pub(crate) type Stack = Vec<(Tile, [i32; 2])>;

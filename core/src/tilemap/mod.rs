//! Tile maps: a grid of cells that share a few masks.
//!
//! A cell holds the number of a *stamp*: a tile's mask, already flipped, with its offset from the cell. Stamps are
//! sorted into classes by size, each with its own record of the cells in use, so that a few large tiles do not widen
//! the search among the small ones.

mod occupancy;
mod pages;
mod read;
mod stacks;
mod tile;
mod tile_list;

use std::fmt;
use std::sync::Arc;

use occupancy::Occupancy;
use pages::Pages;
pub(crate) use tile::Stack;
pub use tile::Tile;
use tile_list::TileList;

use crate::edit_log::EditLog;
use crate::geom::{Bounds, Point, difference, saturate, sum, widen};
use crate::{Error, Mask, Rect};

const MAX_SIDE: u64 = 1 << 16;
pub(crate) const MAX_CELLS: u64 = 1 << 26;

/// A grid of tiles that collides pixel by pixel, so a level's art can be its collider.
///
/// It behaves like one big mask with every tile drawn into it, so there are no seams between tiles. It takes four bytes
/// per cell, plus the masks of its distinct tiles. A clone shares the cells that neither copy has changed.
///
/// A tile can be any size, and is never clipped to its cell. As in Tiled, the tile is flipped first, and then its
/// bottom-left corner is aligned with the cell's.
///
/// Maps of up to 65,536 cells on each side, and 2²⁶ cells in total, are supported. To query a map, place it with
/// [`TileMap::at`].
///
/// ```
/// use hitmask::{Mask, Tile, TileMap};
///
/// let slope = Mask::from_fn(16, 16, |[x, y]| x + y >= 16)?;
/// let mut map = TileMap::new(vec![slope], [16, 16], [100, 20])?;
/// map.set([3, 5], Some(Tile::new(0).flipped_x()))?;
/// let hit = map.at([0, 0]).raycast([52.5, 0.0], [52.5, 300.0]).unwrap();
/// assert_eq!(map.at([0, 0]).tile_at(hit.pixel), Some(([3, 5], Tile::new(0).flipped_x())));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[doc(alias("TileLayer", "tilemap", "level"))]
#[derive(Clone)]
pub struct TileMap {
    pub(crate) tiles: Arc<TileList>,
    /// Each tile's drawing offset from its cell. Empty if there are no offsets.
    pub(crate) tile_offsets: Arc<[[i32; 2]]>,
    /// Whether the tiles that have no size are gaps in the list, which no cell may use.
    pub(crate) has_gaps: bool,
    cell: Point,
    size: Point,
    first_cell: Point,
    /// The top-left pixel of the first cell.
    corner: Point,
    /// For each cell, row after row, its stamp's number plus one; zero if it is empty.
    cells: Pages,
    stamps: Vec<Stamp>,
    /// The shared stamp for each tile and orientation, numbered as in `cells`. Zero until it is first used.
    shared_stamps: Vec<[u32; 8]>,
    /// Stamps that can be reused, because the partly erased cells that owned them have been overwritten.
    free_stamps: Vec<u32>,
    classes: Vec<SizeClass>,
    /// A box around every solid pixel. It only grows.
    bounds: Bounds,
    pub(crate) edits: EditLog,
}

#[derive(Clone)]
pub(crate) struct Stamp {
    pub mask: Arc<Mask>,
    pub tile: Tile,
    /// From the top-left corner of a cell to that of the mask.
    offset: Point,
    /// Its index in `classes`, or `None` if it never had a solid pixel.
    class: Option<usize>,
    /// Whether it is the private copy of one partly erased cell.
    pub is_dug: bool,
    /// The tiles that its mask was drawn from, if it is not simply `tile`, which is then the topmost.
    pub stack: Option<Arc<Stack>>,
}

#[derive(Clone)]
struct SizeClass {
    /// The logarithm of how many cells its stamps span.
    rank: u32,
    /// A bounding box of all its stamps, relative to the corner of a cell.
    reach: Bounds,
    occupancy: Occupancy,
}

/// Where a map's cells are, and where their tiles are drawn.
pub(crate) struct Layout {
    pub cell: [u32; 2],
    /// The range of cell coordinates.
    pub cells: Rect,
    /// The top-left pixel of cell (0, 0).
    pub origin: [i32; 2],
    /// Each tile's drawing offset from its cell. Tiles past the end of this list have no offset.
    pub tile_offsets: Vec<[i32; 2]>,
    pub has_gaps: bool,
}

impl TileMap {
    /// Creates an empty map. `tiles` holds the masks that its cells can use, `cell` is the size of one cell in pixels,
    /// and `size` is the number of columns and rows.
    ///
    /// # Errors
    /// If a cell has no area or is larger than a mask can be, or if the map has too many cells.
    pub fn new(tiles: Vec<Mask>, cell: impl Into<[u32; 2]>, size: impl Into<[u32; 2]>) -> Result<Self, Error> {
        let cells = Rect::new([0, 0], size);
        Self::laid_out(
            tiles,
            Layout { cell: cell.into(), cells, origin: [0, 0], tile_offsets: Vec::new(), has_gaps: false },
        )
    }

    pub(crate) fn laid_out(tiles: impl Into<TileList>, layout: Layout) -> Result<Self, Error> {
        let tiles: TileList = tiles.into();
        Self::check(layout.cell, layout.cells.size.map(u64::from))?;
        let (cell, cells) = (layout.cell.map(i64::from), layout.cells.pixels());
        Ok(Self {
            shared_stamps: vec![[0; 8]; tiles.len()],
            tiles: tiles.into(),
            tile_offsets: layout.tile_offsets.into(),
            has_gaps: layout.has_gaps,
            cell,
            size: [cells.width(), cells.height()],
            first_cell: cells.corner(),
            corner: sum(widen(layout.origin), [cells.left * cell[0], cells.top * cell[1]]),
            cells: Pages::zeros(cells.area() as usize),
            stamps: Vec::new(),
            free_stamps: Vec::new(),
            classes: Vec::new(),
            bounds: Bounds::EMPTY,
            edits: EditLog::default(),
        })
    }

    /// Checks the cell size and the number of cells against the limits.
    pub(crate) fn check(cell: [u32; 2], [columns, rows]: [u64; 2]) -> Result<(), Error> {
        if cell.iter().any(|&side| side == 0 || u64::from(side) > MAX_SIDE) {
            return Err(Error::BadCell { cell, max_side: MAX_SIDE });
        }
        if columns > MAX_SIDE || rows > MAX_SIDE || columns * rows > MAX_CELLS {
            return Err(Error::MapTooLarge { columns, rows, max_side: MAX_SIDE, max_cells: MAX_CELLS });
        }
        Ok(())
    }

    /// The map's tile masks, which [`Tile::index`] indexes.
    pub fn tiles(&self) -> &[Mask] {
        self.tiles.as_slice()
    }

    /// The width and height of a cell, in pixels.
    pub fn cell_size(&self) -> [u32; 2] {
        self.cell.map(|side| side as u32)
    }

    /// The range of cell coordinates. It starts at (0, 0), except in a level that has tiles above or left of that.
    pub fn cells(&self) -> Rect {
        Rect::new(saturate(self.first_cell), self.size.map(|side| side as u32))
    }

    /// The top-left pixel of cell (0, 0). It is (0, 0), unless a layer from a level has an offset.
    pub fn origin(&self) -> [i32; 2] {
        saturate(self.corner_of(difference([0, 0], self.first_cell)))
    }

    /// The tile in a cell, or `None` if the cell is empty or outside the map. If several tiles from LDtk cover the cell,
    /// it is the topmost.
    pub fn get(&self, cell: impl Into<[i32; 2]>) -> Option<Tile> {
        Some(self.stamp_in(cell.into())?.0.tile)
    }

    /// Puts a tile in a cell, or empties the cell if `tile` is `None`. This undoes any erasing in that cell.
    ///
    /// # Errors
    /// If the cell is outside the map, or the map does not have the tile.
    pub fn set(&mut self, cell: impl Into<[i32; 2]>, tile: Option<Tile>) -> Result<(), Error> {
        self.set_cell(cell.into(), tile)
    }

    fn set_cell(&mut self, cell: [i32; 2], tile: Option<Tile>) -> Result<(), Error> {
        let cell = self.existing(cell)?;
        let stamp = tile.map_or(Ok(0), |tile| self.shared_stamp(tile))?;
        self.put(cell, stamp);
        Ok(())
    }

    fn existing(&self, cell: [i32; 2]) -> Result<Point, Error> {
        self.counted_from_first(cell).ok_or_else(|| Error::NoSuchCell { cell, cells: self.cells() })
    }

    /// `new` is numbered as in `cells`.
    fn put(&mut self, cell: Point, new: u32) {
        let place = self.place_of(cell);
        let old = std::mem::replace(&mut self.cells[place], new);
        for number in [old, new].into_iter().filter(|&number| number != 0) {
            let (corner, stamp) = (self.corner_of(cell), &mut self.stamps[number as usize - 1]);
            if let Some(class) = stamp.class {
                self.classes[class].occupancy.toggle(cell);
                let solid = stamp.mask.bitmap.bounds().moved(sum(corner, stamp.offset));
                self.bounds = self.bounds.union(solid);
                self.edits.add(solid);
            }
            if stamp.is_dug {
                stamp.mask = Arc::default();
                self.free_stamps.push(number);
            }
        }
    }

    fn shared_stamp(&mut self, tile: Tile) -> Result<u32, Error> {
        let index = tile.index() as usize;
        let Some(shared) = self.shared_stamps.get(index) else {
            return Err(Error::NoSuchTile { index: tile.index(), tiles: self.tiles.len() });
        };
        if shared[tile.orientation()] == 0 {
            if self.has_gaps && self.tiles.mask(index).bitmap.frame().is_empty() {
                return Err(Error::TileNotLoaded { index: tile.index() });
            }
            let mask = tile.applied_to(self.tiles.mask(index));
            let drawn_at = widen(self.tile_offsets.get(index).copied().unwrap_or_default());
            let offset = sum(drawn_at, [0, self.cell[1] - i64::from(mask.height())]);
            let class = self.class_for(mask.bitmap.bounds().moved(offset));
            self.stamps.push(Stamp { mask: mask.into(), tile, offset, class, is_dug: false, stack: None });
            self.shared_stamps[index][tile.orientation()] = self.stamps.len() as u32;
        }
        Ok(self.shared_stamps[index][tile.orientation()])
    }

    /// The class for a stamp whose solid pixels have this box, from the corner of its cell.
    fn class_for(&mut self, solid: Bounds) -> Option<usize> {
        if solid.is_empty() {
            return None;
        }
        let with_cell = solid.union(Bounds::new([0, 0], self.cell));
        let spanned = ((with_cell.width() - 1) / self.cell[0]).max((with_cell.height() - 1) / self.cell[1]);
        let rank = (i64::BITS - spanned.leading_zeros()).div_ceil(2);
        let class = self.classes.iter().position(|class| class.rank == rank).unwrap_or_else(|| {
            self.classes.push(SizeClass { rank, reach: solid, occupancy: Occupancy::new(self.size) });
            self.classes.len() - 1
        });
        self.classes[class].reach = self.classes[class].reach.union(solid);
        Some(class)
    }

    /// Gives an occupied cell its own copy of its mask, and returns that copy. The caller may only clear pixels in it.
    pub(crate) fn own_mask(&mut self, cell: Point) -> &mut Mask {
        let place = self.place_of(cell);
        let stamp = &self.stamps[self.cells[place] as usize - 1];
        let solid = stamp.mask.bitmap.bounds().moved(sum(self.corner_of(cell), stamp.offset));
        self.edits.add(solid);
        if !stamp.is_dug {
            let own = Stamp { is_dug: true, ..stamp.clone() };
            self.cells[place] = self.free_stamps.pop().unwrap_or_else(|| {
                self.stamps.push(own.clone());
                self.stamps.len() as u32
            });
            self.stamps[self.cells[place] as usize - 1] = own;
        }
        Arc::make_mut(&mut self.stamps[self.cells[place] as usize - 1].mask)
    }

    /// A cell's stamp, and the corner of its mask.
    pub(crate) fn stamp_in(&self, cell: [i32; 2]) -> Option<(&Stamp, Point)> {
        let cell = self.counted_from_first(cell)?;
        let stamp = &self.stamps[self.cells[self.place_of(cell)].checked_sub(1)? as usize];
        Some((stamp, sum(self.corner_of(cell), stamp.offset)))
    }

    /// Every cell's stamp, row after row.
    pub(crate) fn stamps_by_cell(&self) -> impl Iterator<Item = Option<&Stamp>> {
        self.cells.iter().map(|number| Some(&self.stamps[number.checked_sub(1)? as usize]))
    }

    #[inline(always)]
    pub(crate) fn loose_bounds(&self) -> Bounds {
        self.bounds
    }

    fn counted_from_first(&self, cell: [i32; 2]) -> Option<Point> {
        Some(difference(widen(cell), self.first_cell)).filter(|&cell| Bounds::new([0, 0], self.size).contains(cell))
    }

    /// The inverse of [`Self::counted_from_first`].
    pub(crate) fn cell_named(&self, cell: Point) -> [i32; 2] {
        saturate(sum(cell, self.first_cell))
    }

    #[inline(always)]
    fn place_of(&self, [x, y]: Point) -> usize {
        (y * self.size[0] + x) as usize
    }

    #[inline(always)]
    fn corner_of(&self, [x, y]: Point) -> Point {
        sum(self.corner, [x * self.cell[0], y * self.cell[1]])
    }
}

/// Maps are equal when they have the same layout and tiles, and each cell has the same tile and pixels.
impl PartialEq for TileMap {
    fn eq(&self, other: &Self) -> bool {
        let layout = |map: &Self| (map.cell, map.size, map.first_cell, map.corner);
        let is_same = |a: &Stamp, b: &Stamp| {
            (a.tile, a.offset, &a.stack) == (b.tile, b.offset, &b.stack)
                && (!(a.is_dug || b.is_dug) || a.mask == b.mask)
        };
        layout(self) == layout(other)
            && self.tiles == other.tiles
            && self.stamps_by_cell().zip(other.stamps_by_cell()).all(|stamps| match stamps {
                (Some(a), Some(b)) => is_same(a, b),
                (a, b) => a.is_none() && b.is_none(),
            })
    }
}

impl Eq for TileMap {}

impl fmt::Debug for TileMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([columns, rows], [width, height]) = (self.size, self.cell);
        write!(formatter, "TileMap({columns}x{rows} cells of {width}x{height}, {} tiles)", self.tiles.len())
    }
}

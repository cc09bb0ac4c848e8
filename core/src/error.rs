//! Why something could not be built.

use std::path::PathBuf;

use crate::{Backend, Rect};

/// Why something could not be built. The message names the cause, the value and the limit.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Error {
    /// A mask or an image is past the size limits.
    #[error("{width}x{height} pixels is too large: the limit is {max_side} a side and {max_pixels} in all")]
    #[non_exhaustive]
    TooLarge { width: u64, height: u64, max_side: u64, max_pixels: u64 },

    /// A buffer does not hold the pixels that its stated size calls for.
    #[error("a {width}x{height} image needs a buffer of length {expected}, but this one has length {actual}")]
    #[non_exhaustive]
    BufferLength { width: u32, height: u32, expected: u64, actual: usize },

    /// Rows that start closer together than they are long.
    #[error("a stride of {stride} is shorter than a row, which takes {row}")]
    #[non_exhaustive]
    StrideTooShort { stride: u64, row: u64 },

    /// Rows of bits that differ in length.
    #[error("row {row} has {length} bits, but row 0 has {width}")]
    #[non_exhaustive]
    RaggedRows { row: usize, length: usize, width: usize },

    /// A cell or a rectangle that is not wholly inside its image.
    #[error("a {}x{} rectangle at {:?} does not fit in a {width}x{height} image", rect.size[0], rect.size[1], rect.position)]
    #[non_exhaustive]
    OutsideImage { rect: Rect, width: u32, height: u32 },

    /// A sheet's cells are empty, or too many.
    #[error("cells of {}x{} do not cut a {width}x{height} sheet into 1 to {max_frames} frames", cell[0], cell[1])]
    #[non_exhaustive]
    BadGrid { cell: [u32; 2], width: u32, height: u32, max_frames: u64 },

    /// Two masks meet at more offsets than a [`HitMap`](crate::HitMap) holds.
    #[error("a hit map of these masks needs {offsets} offsets, and the limit is {limit}")]
    #[non_exhaustive]
    HitMapTooLarge { offsets: u64, limit: u64 },

    /// A tile map's cells have no area, or are too large.
    #[error("cells of {}x{} pixels cannot make a map: each side must be from 1 to {max_side}", cell[0], cell[1])]
    #[non_exhaustive]
    BadCell { cell: [u32; 2], max_side: u64 },

    /// A tile map is past the size limits.
    #[error("a map of {columns}x{rows} cells is too large: the limit is {max_side} a side and {max_cells} in all")]
    #[non_exhaustive]
    MapTooLarge { columns: u64, rows: u64, max_side: u64, max_cells: u64 },

    /// A cell that a tile map does not have.
    #[error("there is no cell {cell:?} in a map of {}x{} cells from {:?}", cells.size[0], cells.size[1], cells.position)]
    #[non_exhaustive]
    NoSuchCell { cell: [i32; 2], cells: Rect },

    /// A tile that a tile map does not have.
    #[error("there is no tile {index} in a map that has {tiles}")]
    #[non_exhaustive]
    NoSuchTile { index: u32, tiles: usize },

    /// A Tiled map has no tile layer of this name, or several.
    #[error("{} tile layer is named {name:?}; the map's tile layers are {layers:?}", if *matches == 0 { "no" } else { "more than one" })]
    #[non_exhaustive]
    NoSuchLayer { name: String, matches: usize, layers: Vec<String> },

    /// A Tiled map has something that cannot be placed exactly.
    #[error("{reason}: {remedy}")]
    #[non_exhaustive]
    Unplaceable { reason: String, remedy: &'static str },

    /// An image or a map could not be read or decoded.
    #[error("{reason}")]
    #[non_exhaustive]
    Unreadable { reason: String },

    /// A file gave no mask; `cause` says why.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File { path: PathBuf, cause: Box<Error> },

    /// A polygon's vertex is not finite, or is too far out. Ring 0 is the outline, and ring 1 the first hole.
    #[error("vertex {vertex} of {} is {point:?}, but coordinates must be finite and within ±{limit:e}", ring_name(*ring))]
    #[non_exhaustive]
    BadVertex { ring: usize, vertex: usize, point: [f32; 2], limit: f32 },

    /// A polygon's outline or hole is flat.
    #[error("{} has no area: from vertex 0 on, its {vertices} vertices lie on one line", ring_name(*ring))]
    #[non_exhaustive]
    NoArea { ring: usize, vertices: usize },

    /// Two of a polygon's edges cross, or run along each other.
    #[error(
        "the edge from vertex {vertex} of {} crosses or overlaps the edge from vertex {other_vertex} of {}",
        ring_name(*ring),
        ring_name(*other_ring)
    )]
    #[non_exhaustive]
    EdgesCross { ring: usize, vertex: usize, other_ring: usize, other_vertex: usize },

    /// A polygon's edges cross at a vertex, or a hole is not in its solid part.
    #[error(
        "the edge from vertex {vertex} of {} is on the wrong side: edges cross at a vertex, or a hole is outside \
         the outline or inside another",
        ring_name(*ring)
    )]
    #[non_exhaustive]
    RingMisplaced { ring: usize, vertex: usize },

    /// This CPU lacks the instructions of a back end.
    #[error("this CPU cannot run the {backend} back end")]
    #[non_exhaustive]
    BackendUnavailable { backend: Backend },
}

fn ring_name(ring: usize) -> String {
    ring.checked_sub(1).map_or("the outline".into(), |hole| format!("hole {hole}"))
}

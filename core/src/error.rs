//! The error type, and its broad categories.

use std::path::PathBuf;

use crate::{Backend, Rect};

/// The reason that a mask, map, polygon or other value could not be built. The message gives the cause, the offending
/// value and the limit.
///
/// ```
/// use hitmask::{Error, Mask};
///
/// let error = Mask::new(100_000, 1).unwrap_err();
/// assert!(matches!(error, Error::TooLarge { width: 100_000, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Error {
    /// A mask or an image exceeds the size limits.
    #[error("{width}x{height} pixels is too large: the limit is {max_side} a side and {max_pixels} in all")]
    #[non_exhaustive]
    TooLarge { width: u64, height: u64, max_side: u64, max_pixels: u64 },

    /// A buffer's length does not match the image's stated size.
    #[error("a {width}x{height} image needs a buffer of length {expected}, but this one has length {actual}")]
    #[non_exhaustive]
    BufferLength { width: u32, height: u32, expected: u64, actual: usize },

    /// An image's stride is shorter than one of its rows.
    #[error("a stride of {stride} is shorter than a row, which takes {row}")]
    #[non_exhaustive]
    StrideTooShort { stride: u64, row: u64 },

    /// The rows of bits are not all the same length.
    #[error("row {row} has {length} bits, but row 0 has {width}")]
    #[non_exhaustive]
    RaggedRows { row: usize, length: usize, width: usize },

    /// A cell or a rectangle is not entirely inside its image.
    #[error("a {}x{} rectangle at {:?} does not fit in a {width}x{height} image", rect.size[0], rect.size[1], rect.position)]
    #[non_exhaustive]
    OutsideImage { rect: Rect, width: u32, height: u32 },

    /// A sprite sheet's cells have zero width or height, or there are too many of them.
    #[error("cells of {}x{} do not cut a {width}x{height} sheet into 1 to {max_frames} frames", cell[0], cell[1])]
    #[non_exhaustive]
    BadGrid { cell: [u32; 2], width: u32, height: u32, max_frames: u64 },

    /// Two masks are too large for a [`HitMap`](crate::HitMap): it would have to store too many relative positions.
    #[error("a hit map of these masks needs {offsets} offsets, and the limit is {limit}")]
    #[non_exhaustive]
    HitMapTooLarge { offsets: u64, limit: u64 },

    /// A tile map's cells have no area, or are too large.
    #[error("cells of {}x{} pixels cannot make a map: each side must be from 1 to {max_side}", cell[0], cell[1])]
    #[non_exhaustive]
    BadCell { cell: [u32; 2], max_side: u64 },

    /// A tile map exceeds the size limits.
    #[error("a map of {columns}x{rows} cells is too large: the limit is {max_side} a side and {max_cells} in all")]
    #[non_exhaustive]
    MapTooLarge { columns: u64, rows: u64, max_side: u64, max_cells: u64 },

    /// The cell is outside the tile map.
    #[error("there is no cell {cell:?} in a map of {}x{} cells from {:?}", cells.size[0], cells.size[1], cells.position)]
    #[non_exhaustive]
    NoSuchCell { cell: [i32; 2], cells: Rect },

    /// The tile map has no tile with this index.
    #[error("there is no tile {index} in a map that has {tiles}")]
    #[non_exhaustive]
    NoSuchTile { index: u32, tiles: usize },

    /// A map from a level does not have this tile's pixels.
    #[error("tile {index} was not loaded with the map: its layer does not use it, or its art cannot be read")]
    #[non_exhaustive]
    TileNotLoaded { index: u32 },

    /// A level has no layer of this name, or several.
    #[error("{} {what} is named {name:?}; the map's {what}s are {layers:?}", if *matches == 0 { "no" } else { "more than one" })]
    #[non_exhaustive]
    NoSuchLayer { name: String, matches: usize, layers: Vec<String>, what: &'static str },

    /// A layer, an object or a tile of a level could not be used. `cause` says why.
    #[error("{part}: {cause}")]
    #[non_exhaustive]
    LevelPart { part: String, cause: Box<Error> },

    /// A part of a level cannot be made into what was asked for. `remedy` says what to do.
    #[error("{reason}: {remedy}")]
    #[non_exhaustive]
    Unplaceable { reason: String, remedy: &'static str, kind: ErrorKind },

    /// An image or a map could not be read or decoded.
    #[error("{reason}")]
    #[non_exhaustive]
    Unreadable { reason: String, kind: ErrorKind },

    /// A file could not be loaded. `cause` says why.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File { path: PathBuf, cause: Box<Error> },

    /// A polygon's vertex is not finite, or is too far from the origin. Ring 0 is the outline, and ring 1 is the first
    /// hole.
    #[error("vertex {vertex} of {} is {point:?}, but coordinates must be finite and within ±{limit:e}", ring_name(*ring))]
    #[non_exhaustive]
    BadVertex { ring: usize, vertex: usize, point: [f32; 2], limit: f32 },

    /// A polygon's outline or hole has no area, because all its vertices lie on one line.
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

    /// A polygon's edges cross at a vertex, or a hole is outside the outline or inside another hole.
    #[error(
        "the edge from vertex {vertex} of {} is on the wrong side: edges cross at a vertex, or a hole is outside \
         the outline or inside another",
        ring_name(*ring)
    )]
    #[non_exhaustive]
    RingMisplaced { ring: usize, vertex: usize },

    /// An argument is NaN, or is out of its range.
    #[error("the {name} is {value}, but must be {range}")]
    #[non_exhaustive]
    BadNumber { name: &'static str, value: f32, range: &'static str },

    /// This CPU lacks the instructions of a back end.
    #[error("this CPU cannot run the {backend} back end")]
    #[non_exhaustive]
    BackendUnavailable { backend: Backend },
}

/// The category of an [`Error`], for a game that handles some kinds of error differently.
///
/// ```
/// use hitmask::{ErrorKind, Mask};
///
/// assert_eq!(Mask::new(100_000, 1).unwrap_err().kind(), ErrorKind::TooLarge);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file does not exist.
    NotFound,
    /// A file could not be read for another reason, such as its permissions.
    Io,
    /// A file is damaged, or its format is not supported.
    Malformed,
    /// Something exceeds a size limit.
    TooLarge,
    /// The arguments are not valid.
    InvalidInput,
    /// This CPU lacks the instructions of a back end.
    Unsupported,
}

impl Error {
    /// Returns the error's category. For [`Error::File`], this is the category of its `cause`.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::File { cause, .. } | Self::LevelPart { cause, .. } => cause.kind(),
            Self::Unreadable { kind, .. } | Self::Unplaceable { kind, .. } => *kind,
            Self::TooLarge { .. } | Self::HitMapTooLarge { .. } | Self::MapTooLarge { .. } => ErrorKind::TooLarge,
            Self::BadGrid { cell, .. } | Self::BadCell { cell, .. } if !cell.contains(&0) => ErrorKind::TooLarge,
            Self::BadGrid { .. }
            | Self::BadCell { .. }
            | Self::BufferLength { .. }
            | Self::StrideTooShort { .. }
            | Self::RaggedRows { .. }
            | Self::OutsideImage { .. }
            | Self::NoSuchCell { .. }
            | Self::NoSuchTile { .. }
            | Self::TileNotLoaded { .. }
            | Self::NoSuchLayer { .. }
            | Self::BadNumber { .. }
            | Self::BadVertex { .. }
            | Self::NoArea { .. }
            | Self::EdgesCross { .. }
            | Self::RingMisplaced { .. } => ErrorKind::InvalidInput,
            Self::BackendUnavailable { .. } => ErrorKind::Unsupported,
        }
    }
}

fn ring_name(ring: usize) -> String {
    ring.checked_sub(1).map_or("the outline".into(), |hole| format!("hole {hole}"))
}

//! The public views of a level's layers, objects and tiles.

mod layer;
mod object;
mod tile;

pub use layer::Layer;
pub(super) use layer::Source;
pub use object::LevelObject;
pub use tile::LevelTile;

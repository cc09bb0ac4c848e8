//! What the game and the comparison share: a sprite sheet, and sprites that are both drawn and posed.

mod sheet;
mod sprite;

pub use sheet::{CELL, Sheet};
pub use sprite::Sprite;

//! The ways in which a tile can collide.

use crate::Solid;

/// Which part of a tile collides. See [`Level`](crate::Level) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Collides {
    /// No part of it.
    Nothing,
    /// Its whole cell, or the whole rectangle of a tile object.
    Cell,
    /// The shapes that were drawn on it in Tiled's collision editor. They are flipped, offset and scaled with its art.
    Shapes,
    /// The solid pixels of its image. This is the only choice that reads an image.
    Art(Solid),
}

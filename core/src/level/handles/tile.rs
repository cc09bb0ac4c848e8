//! The public view of a tile in a tile set.

use std::fmt;

use crate::level::document::{Document, Geometry, TileData, TileRef};
use crate::level::property::{Properties, Property};

/// A tile in one of a [`Level`](crate::Level)'s tile sets, or a value of an IntGrid.
#[derive(Clone, Copy)]
pub struct LevelTile<'a> {
    pub(super) document: &'a Document,
    pub(super) tile: TileRef,
}

impl<'a> LevelTile<'a> {
    /// Its id within its tile set, or the IntGrid's value.
    pub fn id(self) -> u32 {
        self.tile.id
    }

    /// The name of its tile set, or of the IntGrid.
    pub fn tile_set(self) -> &'a str {
        self.document.set(self.tile).map_or("", |set| &set.name)
    }

    /// Its class, or the identifier of an IntGrid's value. It may be empty.
    pub fn class(self) -> &'a str {
        self.data().map_or("", |data| &data.class)
    }

    /// One of its properties, or its class's default. From LDtk, each of its enum tags is a property that is `true`,
    /// and its custom data is the property `data`.
    pub fn property(self, name: &str) -> Option<&'a Property> {
        self.document.inherited(self.class(), self.own_properties(), name)
    }

    /// All its properties, sorted by name.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, &'a Property)> {
        self.document.all_inherited(self.class(), self.own_properties())
    }

    /// Whether any shape was drawn on it in Tiled's collision editor. Points do not count.
    pub fn has_shapes(self) -> bool {
        self.data().is_some_and(|data| data.shapes.iter().any(|shape| !matches!(shape.geometry, Geometry::Marker)))
    }

    fn data(self) -> Option<&'a TileData> {
        self.document.tile(self.tile)
    }

    pub(super) fn own_properties(self) -> Option<&'a Properties> {
        Some(&self.data()?.properties)
    }
}

impl fmt::Debug for LevelTile<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("LevelTile").field(&self.tile_set()).field(&self.id()).finish()
    }
}

//! The public view of a layer or a group.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use super::tile::LevelTile;
use crate::geom::rounded;
use crate::level::art::Art;
use crate::level::document::{Content, Document, LayerData};
use crate::level::files::misused;
use crate::level::tile_map::{self, Loading};
use crate::level::{Collides, Property, Quad, quads};
use crate::{Error, Mask, Solid, Tile, TileMap};

/// A document, and the means to read its images.
#[derive(Clone, Copy)]
pub(in crate::level) struct Source<'a> {
    pub document: &'a Document,
    pub read: &'a (dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync),
}

impl<'a> Source<'a> {
    /// The first of `layers`. If it is a group, its contents follow it there.
    pub fn layer(self, layers: &'a [LayerData]) -> Layer<'a> {
        let count = if let Content::Group(count) = layers[0].content { count } else { 0 };
        Layer { source: self, data: &layers[0], contents: &layers[1..=count] }
    }

    pub fn layers(self, layers: &'a [LayerData]) -> impl Iterator<Item = Layer<'a>> {
        (0..layers.len()).map(move |place| self.layer(&layers[place..]))
    }

    pub fn art(self) -> Art<'a> {
        Art { document: self.document, read: self.read }
    }
}

/// A layer of tiles, of objects or of one image in a [`Level`](crate::Level), or a group of layers.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub(super) source: Source<'a>,
    pub(super) data: &'a LayerData,
    contents: &'a [LayerData],
}

impl<'a> Layer<'a> {
    /// Its own name.
    pub fn name(self) -> &'a str {
        &self.data.name
    }

    /// Its name after those of its groups, as in `group/name`.
    pub fn path(self) -> &'a str {
        &self.data.path
    }

    /// Its class, which may be empty. From LDtk, it is the layer's type, such as `IntGrid`, or else `Level` or `World`.
    pub fn class(self) -> &'a str {
        &self.data.class
    }

    /// One of its properties, or its class's default.
    pub fn property(self, name: &str) -> Option<&'a Property> {
        self.source.document.inherited(self.class(), [&self.data.properties], name)
    }

    /// All its properties, sorted by name.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, &'a Property)> {
        self.source.document.all_inherited(self.class(), [&self.data.properties])
    }

    /// Whether the editor shows it. A layer in a hidden group is hidden.
    pub fn is_visible(self) -> bool {
        self.data.is_visible
    }

    /// Whether it is a tile layer, an auto-layer or an IntGrid.
    pub fn has_tiles(self) -> bool {
        self.data.has_tiles()
    }

    /// Whether it is an image layer that has an image.
    pub fn has_image(self) -> bool {
        matches!(self.data.content, Content::Image(Some(_)))
    }

    /// Whether it is a group.
    pub fn is_group(self) -> bool {
        matches!(self.data.content, Content::Group(_))
    }

    /// Its offset, with those of its groups. Its tile map and its objects already include this.
    ///
    /// For a level from LDtk, it is the level's place in its world. The level's layers and entities do not include
    /// that: see [`world_offset`](Self::world_offset).
    pub fn position(self) -> [f32; 2] {
        rounded(self.data.position)
    }

    /// The place of its LDtk level in the world, which is what to add to its colliders to show several levels at once. It
    /// is zero for a group, and for a layer from Tiled.
    pub fn world_offset(self) -> [f32; 2] {
        rounded(self.data.world_offset)
    }

    /// The width and height in pixels of its level, or of its map.
    pub fn size(self) -> [u32; 2] {
        self.data.size
    }

    /// Its place in the order of drawing. A layer with a greater number is drawn on top.
    pub fn z_index(self) -> u32 {
        self.data.z_index
    }

    /// The layers in a group, as [`Level::layers`](crate::Level::layers) lists them.
    pub fn layers(self) -> impl Iterator<Item = Self> {
        self.source.layers(self.contents).filter(|layer| !layer.is_group())
    }

    /// Makes a tile map that lies where the editor draws the layer. `collides` is asked once about each tile in use.
    ///
    /// A cell whose tile collides as `Nothing` is left empty. The map has only the tiles that are in use.
    ///
    /// # Errors
    /// [`Error::File`], if it is not a tile layer, it is too large, or it or one of its tiles is missing or damaged.
    pub fn tile_map(self, mut collides: impl FnMut(LevelTile<'a>) -> Collides) -> Result<TileMap, Error> {
        self.tile_map_by(&mut collides)
    }

    fn tile_map_by(self, collides: &mut dyn FnMut(LevelTile<'a>) -> Collides) -> Result<TileMap, Error> {
        let document = self.source.document;
        let collides = &mut |tile| collides(LevelTile { document, tile });
        tile_map::build(self.source.art(), self.data, collides, Loading::InUse).map_err(|cause| self.blame(cause))
    }

    /// The level's tile that `tile` stands for in this layer's tile map. Use it to learn the class and the properties
    /// of a tile that [`PlacedMap::tile_at`](crate::PlacedMap::tile_at) has found.
    pub fn tile(self, tile: Tile) -> Option<LevelTile<'a>> {
        Some(LevelTile { document: self.source.document, tile: tile_map::tile_of(self.data.tiles().ok()?, tile)? })
    }

    /// For an IntGrid from LDtk, a layer of the tiles that its rules draw, if it has a tile set.
    pub fn auto_tiles(self) -> Option<Self> {
        Some(Self { data: self.data.tiles().ok()?.auto_tiles.as_ref()?, ..self })
    }

    /// The mask of an image layer, whose top-left corner belongs at [`position`](Self::position). An image that repeats
    /// is given once.
    ///
    /// # Errors
    /// [`Error::File`], if the layer has no image, or that cannot be read.
    pub fn mask(self, solid: Solid) -> Result<Arc<Mask>, Error> {
        let mask = match &self.data.content {
            Content::Image(Some(image)) => self.source.art().image(image, solid),
            Content::Flawed { error, .. } => Err(error.clone()),
            _ => Err(misused("it has no image", "name an image layer")),
        };
        mask.map_err(|cause| self.blame(cause))
    }

    /// What the editor draws for its tiles, its visible tile objects or its image, from the bottom up. Images that are
    /// embedded in a file are left out.
    ///
    /// # Errors
    /// [`Error::File`], if the layer or one of its images is missing or damaged, or it has over 2²² tiles.
    pub fn quads(self) -> Result<Vec<Quad>, Error> {
        quads::of(self.source.art(), self.auto_tiles().unwrap_or(self).data).map_err(|cause| self.blame(cause))
    }

    fn blame(self, cause: Error) -> Error {
        self.source.document.blame_layer(self.data, cause)
    }
}

impl fmt::Debug for Layer<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Layer").field(&self.path()).finish()
    }
}

//! Opening one tile layer of a Tiled map in a single call.

use std::cell::RefCell;
use std::io;
use std::path::Path;

use super::art::Art;
use super::document::LayerData;
use super::files::{Read, resolved, unplaceable};
use super::tile_map::{self, Loading};
use super::{Collides, names, reading};
use crate::{Error, Solid, TileMap};

impl TileMap {
    /// Loads one tile layer of an orthogonal map from the Tiled editor, with tiles that collide by their art. For objects,
    /// properties and the other ways to collide, use [`Level`](crate::Level).
    ///
    /// The map keeps Tiled's cell coordinates, and placing it at `[0, 0]` gives exactly the pixels that Tiled draws. For
    /// a layer in a group, `layer` can be either its own name or `group/name`.
    ///
    /// A [`Tile::index`](crate::Tile::index) is Tiled's global id minus one, so in the first tile set it is the id that
    /// the editor shows. The exception is global ids above 65,536: those that the layer uses get consecutive indices
    /// from 65,536, in order. The tiles of every tile set are loaded, so that a game can place them later.
    ///
    /// # Errors
    /// [`Error::File`], if a file is missing or damaged, `layer` does not name exactly one tile layer, or the layer is
    /// too large. Also if the layer has a fractional offset or scales its tiles, which `Level` rounds to pixels.
    pub fn open_tiled(path: impl AsRef<Path>, layer: &str, solid: Solid) -> Result<Self, Error> {
        open(path.as_ref(), layer, solid, &|path| std::fs::read(path))
    }

    /// Like [`TileMap::open_tiled`], but calls `read` for the bytes of each file: the map, its tile sets, its templates
    /// and the images. Relative paths are joined to the map's folder and `..` is resolved, so opening `maps/a.tmx` may
    /// ask for `art/ground.png`.
    ///
    /// # Errors
    /// The same as for [`TileMap::open_tiled`].
    pub fn open_tiled_with<Bytes: Into<Vec<u8>>>(
        path: impl AsRef<Path>,
        layer: &str,
        solid: Solid,
        read: impl FnMut(&Path) -> io::Result<Bytes>,
    ) -> Result<Self, Error> {
        let read = RefCell::new(read);
        open(path.as_ref(), layer, solid, &|path| read.borrow_mut()(&resolved(path)).map(Into::into))
    }
}

fn open(path: &Path, name: &str, solid: Solid, read: Read<'_>) -> Result<TileMap, Error> {
    let document = &reading::document(path, read)?;
    let find = |what, wanted: &dyn Fn(&LayerData) -> bool| names::find(&document.layers, name, what, wanted);
    // A layer of another kind is found too, so that the error can say what it is.
    let place = find("tile layer", &LayerData::has_tiles).or_else(|error| match error {
        Error::NoSuchLayer { matches: 0, .. } => find("layer", &|_| true).or(Err(error)),
        _ => Err(error),
    });
    let (art, layer) = (Art { document, read }, &document.layers[place.map_err(|cause| document.blame(cause))?]);
    if layer.has_tiles() && layer.position != layer.position.round() {
        let reason = format!("its offset of {} is not in whole pixels", layer.position);
        return Err(document.blame(unplaceable(reason, tile_map::USE_LEVEL)));
    }
    tile_map::build(art, layer, &mut |_| Collides::Art(solid), Loading::EveryTile(solid))
        .map_err(|it| document.blame(it))
}

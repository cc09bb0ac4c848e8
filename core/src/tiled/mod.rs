//! Tile maps from Tiled's files, which the `tiled` crate reads.

mod art;
mod layer;
mod screen;

use std::collections::BTreeSet;
use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};

use tiled::{Loader, Orientation, ResourceReader};

use crate::mask::file::unreadable;
use crate::tilemap::Layout;
use crate::{Error, Solid, Tile, TileMap};

type Read<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

impl TileMap {
    /// One tile layer of an orthogonal `.tmx` map. It keeps Tiled's cell coordinates, and at `[0, 0]` lies where Tiled
    /// draws it. A layer in a group is named by its own name, or as `group/name`.
    ///
    /// A [`Tile::index`] is Tiled's global id minus one, so in the first tile set it is the id that the editor shows.
    /// Tiles in use whose global ids are above 65,536 are numbered from 65,536 on, in order. Only the images that the
    /// layer uses are read, and the tiles of other images are empty or absent.
    ///
    /// # Errors
    /// [`Error::File`], if a file is missing or damaged, the name is not that of one tile layer, or the layer is too
    /// large or cannot be placed exactly.
    pub fn open_tiled(path: impl AsRef<Path>, layer: &str, solid: Solid) -> Result<Self, Error> {
        open(path.as_ref(), layer, solid, &mut |path| std::fs::read(path))
    }

    /// As [`TileMap::open_tiled`], with each file's bytes from `read`: the map, its tile sets and their images. Paths
    /// start from the map's folder, with `..` resolved, so `maps/a.tmx` may ask for `art/ground.png`.
    ///
    /// # Errors
    /// As [`TileMap::open_tiled`].
    pub fn open_tiled_with<Bytes: Into<Vec<u8>>>(
        path: impl AsRef<Path>,
        layer: &str,
        solid: Solid,
        mut read: impl FnMut(&Path) -> io::Result<Bytes>,
    ) -> Result<Self, Error> {
        open(path.as_ref(), layer, solid, &mut |path| read(&resolved(path)).map(Into::into))
    }
}

fn resolved(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components().filter(|&part| part != Component::CurDir) {
        match (parts.last(), part) {
            (Some(Component::Normal(_)), Component::ParentDir) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().collect()
}

/// Hands the `tiled` crate its files, screened.
struct Files<'a> {
    read: Read<'a>,
    first_ids: Vec<u32>,
}

impl ResourceReader for Files<'_> {
    type Resource = Cursor<Vec<u8>>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Error> {
        screen::screened(&(self.read)(path).map_err(unreadable)?, &mut self.first_ids).map(Cursor::new)
    }
}

fn open(path: &Path, layer: &str, solid: Solid, read: Read<'_>) -> Result<TileMap, Error> {
    build(path, layer, solid, read).map_err(|cause| in_file(path, cause))
}

fn build(path: &Path, layer: &str, solid: Solid, read: Read<'_>) -> Result<TileMap, Error> {
    let mut loader = Loader::with_reader(Files { read, first_ids: Vec::new() });
    let source = loader.load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path: failed, err } => {
            let cause = err.downcast().map_or_else(unreadable, |cause| *cause);
            if failed == path { cause } else { in_file(&failed, cause) }
        }
        error => damaged(error),
    })?;
    let Files { read, first_ids } = loader.into_inner().1;
    if source.orientation != Orientation::Orthogonal {
        let reason = format!("the map is {}, and only orthogonal maps can be placed", source.orientation);
        return Err(unplaceable(reason, "export the layer as an image, and open that as a mask"));
    }
    if first_ids.len() != source.tilesets().len() || !first_ids.is_sorted() {
        return Err(damaged("its tile sets are out of order"));
    }
    let (layer, origin) = layer::find(&source, layer)?;
    let (cell, cells) = ([source.tile_width, source.tile_height], layer::cells(&layer)?);
    TileMap::check(cell, cells.size.map(u64::from))?;

    let mut used = BTreeSet::new();
    layer::for_each_tile(&layer, &mut |_, tile| {
        used.insert((tile.tileset_index(), tile.id()));
        Ok(())
    })?;
    let tiles = art::Tiles::cut(&source, &first_ids, &used, solid, read)?;
    let mut map = TileMap::laid_out(tiles.masks, Layout { cell, cells, origin, tile_offsets: tiles.offsets })?;
    layer::for_each_tile(&layer, &mut |cell, placed| {
        let tile = Tile::new(tiles.indices[&(placed.tileset_index(), placed.id())]);
        let tile = if placed.flip_d { tile.transposed() } else { tile };
        let tile = if placed.flip_h { tile.flipped_x() } else { tile };
        map.set(cell, Some(if placed.flip_v { tile.flipped_y() } else { tile }))
    })?;
    Ok(map)
}

fn in_file(path: &Path, cause: Error) -> Error {
    Error::File { path: path.into(), cause: cause.into() }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    unreadable(format_args!("not a whole Tiled map or tile set ({cause})"))
}

fn unplaceable(reason: impl Into<String>, remedy: &'static str) -> Error {
    Error::Unplaceable { reason: reason.into(), remedy }
}

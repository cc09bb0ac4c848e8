//! Levels from the Tiled and LDtk editors.
//!
//! A reader for each format (`tiled`, `ldtk`) fills one `document`. Opening reads no images, and leaves cells that are
//! stored as text as they are. Those are decoded by the calls that make colliders (`tile_map`, `outline`, `art`).
#![cfg_attr(not(all(feature = "tiled", feature = "ldtk")), allow(dead_code, reason = "each reader fills only a part"))]

mod art;
mod collides;
mod decoded;
mod document;
mod files;
mod handles;
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
mod names;
mod object_collider;
#[cfg(feature = "tiled")]
mod open_tiled;
mod outline;
mod placing;
mod property;
mod quads;
mod reading;
mod tile_map;
#[cfg(feature = "tiled")]
mod tiled;

use std::collections::BTreeSet;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub use collides::Collides;
use document::{Content, Document, LayerData, SetKind};
use files::resolved;
use handles::Source;
pub use handles::{Layer, LevelObject, LevelTile};
pub use property::Property;
pub use quads::Quad;

use crate::Error;

type Reader<'r> = Box<dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'r>;

/// An orthogonal map from Tiled (feature `tiled`), or a project from LDtk (feature `ldtk`), with its layers, objects
/// and properties.
///
/// It reads images only when you ask for colliders that follow the art, so it keeps the closure that reads its files.
/// `'r` is how long that closure lives, which is `'static` for [`Level::open`].
///
/// ```no_run
/// use hitmask::{Collider, Collides, Level, World};
///
/// let (level, mut world) = (Level::open("maps/cave.tmx")?, World::new());
/// world.insert(0, Collider::new(level.layer("ground")?.tile_map(|_| Collides::Cell)?));
/// for object in level.layer("walls")?.objects() {
///     if let Some(collider) = object.collider(Collides::Cell)? {
///         world.insert(object.id(), collider);
///     }
/// }
/// # Ok::<(), hitmask::Error>(())
/// ```
#[doc(alias("tmx", "tmj", "ldtk", "map"))]
pub struct Level<'r> {
    document: Document,
    read: Reader<'r>,
}

impl Level<'static> {
    /// Opens a Tiled map, in XML or JSON, or an LDtk project. The format is recognised by the file's contents.
    ///
    /// # Errors
    /// [`Error::File`], if the file is missing or damaged, or the map is not orthogonal. A flaw in one layer, tile set
    /// or object fails only the call that needs it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_by(path.as_ref(), Box::new(|path| std::fs::read(path)))
    }
}

impl<'r> Level<'r> {
    /// Like [`Level::open`], but calls `read` for the bytes of each file. Relative paths are joined to the folder of the
    /// file that names them, and `..` is resolved, so opening `maps/a.tmx` may ask for `art/ground.png`.
    ///
    /// # Errors
    /// The same as for [`Level::open`].
    pub fn open_with<Bytes: Into<Vec<u8>>>(
        path: impl AsRef<Path>,
        read: impl FnMut(&Path) -> io::Result<Bytes> + Send + 'r,
    ) -> Result<Self, Error> {
        let read = Mutex::new(read);
        let read = move |path: &Path| read.lock().unwrap_or_else(PoisonError::into_inner)(&resolved(path));
        Self::read_by(path.as_ref(), Box::new(move |path| read(path).map(Into::into)))
    }

    fn read_by(path: &Path, read: Reader<'r>) -> Result<Self, Error> {
        Ok(Self { document: reading::document(path, &read)?, read })
    }

    /// Reads a `.tiled-project` file, so that properties that a designer has not changed have their class's defaults.
    ///
    /// # Errors
    /// [`Error::File`], if the file is missing or damaged.
    #[cfg(feature = "tiled")]
    pub fn with_project(mut self, path: impl AsRef<Path>) -> Result<Self, Error> {
        tiled::add_project(&mut self.document, path.as_ref(), &self.read).map(|()| self)
    }

    /// Every layer that is not a group, in the file's order. Those in groups are included.
    pub fn layers(&self) -> impl Iterator<Item = Layer<'_>> {
        self.source().layers(&self.document.layers).filter(|layer| !layer.is_group())
    }

    /// Every group, in the file's order. In LDtk, each level is a group, and so is each world if there are several.
    pub fn groups(&self) -> impl Iterator<Item = Layer<'_>> {
        self.source().layers(&self.document.layers).filter(|layer| layer.is_group())
    }

    /// Finds a layer or a group by its name, or by `group/name` if several have that name.
    ///
    /// # Errors
    /// [`Error::File`], if `name` does not match exactly one layer, or that layer is damaged. A group is damaged if all
    /// its layers are, as when the file of an LDtk level is missing.
    pub fn layer(&self, name: &str) -> Result<Layer<'_>, Error> {
        let layers = &self.document.layers;
        let place = names::find(layers, name, "layer", &|_| true).map_err(|cause| self.document.blame(cause))?;
        let count = if let Content::Group(count) = layers[place].content { count } else { 0 };
        let mut leaves = layers[place..=place + count].iter().filter(|it| !matches!(it.content, Content::Group(_)));
        match leaves.next().and_then(LayerData::flaw).filter(|_| leaves.all(|it| it.flaw().is_some())) {
            Some(error) => Err(self.document.blame_layer(&layers[place], error.clone())),
            None => Ok(self.source().layer(&layers[place..])),
        }
    }

    /// Every object from Tiled or entity from LDtk, in the file's order. Hidden ones are included. A damaged layer has
    /// none, and is among the [`flaws`](Self::flaws).
    pub fn objects(&self) -> impl Iterator<Item = LevelObject<'_>> {
        self.layers().flat_map(Layer::objects)
    }

    /// The width and height in pixels, as the file states them. It is zero for LDtk, where each group has a size.
    pub fn size(&self) -> [u32; 2] {
        self.document.size
    }

    /// One of the map's own properties.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.document.inherited(&self.document.class, [&self.document.properties], name)
    }

    /// All the map's own properties, sorted by name.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.document.all_inherited(&self.document.class, [&self.document.properties])
    }

    /// The files of its images, each once and in sorted order. They are named as `open_with`'s closure is asked for them,
    /// so that a game can fetch them beforehand.
    pub fn images(&self) -> impl Iterator<Item = PathBuf> {
        let of_sets = self.document.sets.iter().flatten().flat_map(|set| {
            let sheet = match &set.kind {
                SetKind::Sheet { image, .. } => Some(image),
                SetKind::Atlas(image) => image.as_ref(),
                SetKind::Collection | SetKind::Values => None,
            };
            sheet.into_iter().chain(set.tiles.values().filter_map(|tile| tile.image.as_ref()))
        });
        let of_layers = self.document.layers.iter().filter_map(|layer| match &layer.content {
            Content::Image(image) => image.as_ref(),
            Content::Group(_) | Content::Tiles(_) | Content::Objects(_) | Content::Flawed { .. } => None,
        });
        let files = of_sets.chain(of_layers).filter(|image| image.embedded.is_none());
        BTreeSet::from_iter(files.map(|image| resolved(&image.path))).into_iter()
    }

    /// What went wrong with the tile sets, layers and objects that could not be read when the level was opened. Damaged
    /// cells and images are not among these: they are found by the call that makes a collider from them.
    pub fn flaws(&self) -> impl Iterator<Item = Error> {
        self.document.flaws().into_iter()
    }

    fn source(&self) -> Source<'_> {
        Source { document: &self.document, read: &*self.read }
    }
}

impl fmt::Debug for Level<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Level").field(&self.document.path).finish()
    }
}

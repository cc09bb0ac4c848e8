//! What a level holds, whichever editor it came from. Every reader fills this.

use std::collections::{BTreeMap, HashMap};
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use glam::DVec2;

use super::files::{in_file, in_part, misused, unplaceable};
use super::property::{Properties, Property};
use crate::{Error, Mask, Rect, Solid, Tile};

/// The bits of a global id that say how its tile is flipped. The lowest is for hexagonal maps, and is ignored.
const FLAGS: u32 = 0xf000_0000;
pub(super) const FLIPPED_X: u32 = 1 << 31;
pub(super) const FLIPPED_Y: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;

#[derive(Default)]
pub(super) struct Document {
    pub path: PathBuf,
    pub size: [u32; 2],
    pub class: String,
    pub properties: Properties,
    /// Each group is followed by its contents.
    pub layers: Vec<LayerData>,
    pub sets: Vec<Result<TileSet, Error>>,
    /// The default properties of each class.
    pub classes: BTreeMap<String, Properties>,
    /// Each image, or part of one, that has been made into a mask. So is a failure to decode one.
    pub masks: Mutex<HashMap<MaskKey, Result<Arc<Mask>, Error>>>,
}

pub(super) type MaskKey = (Image, Solid, Option<Rect>);

#[derive(Default)]
pub(super) struct LayerData {
    pub name: String,
    /// Its name, after those of its groups.
    pub path: String,
    pub class: String,
    pub properties: Properties,
    pub is_visible: bool,
    /// Its offset and its groups' offsets together. For a level from LDtk, it is the place in its world.
    pub position: DVec2,
    pub size: [u32; 2],
    pub z_index: u32,
    /// The place of its LDtk level in the world.
    pub world_offset: DVec2,
    pub draw_order: DrawOrder,
    pub content: Content,
}

/// The order in which a layer's tiles or objects are drawn.
#[derive(Clone, Copy, Default)]
pub(super) enum DrawOrder {
    #[default]
    AsListed,
    /// Objects, by their y.
    TopDown,
    /// Cells, row by row. The signs say which way x and y run.
    Rows([i64; 2]),
}

pub(super) enum Content {
    /// The number of layers that follow it and are in it, at any depth.
    Group(usize),
    Tiles(Tiles),
    Objects(Vec<ObjectData>),
    Image(Option<Image>),
    Flawed {
        error: Error,
        has_tiles: bool,
    },
}

impl Default for Content {
    fn default() -> Self {
        Self::Group(0)
    }
}

pub(super) struct Tiles {
    pub cell: [u32; 2],
    pub numbering: Numbering,
    pub cells: Cells,
    /// For an IntGrid, a layer of the tiles that its rules draw.
    pub auto_tiles: Option<Box<LayerData>>,
    /// The global ids in use, sorted.
    pub used: OnceLock<Vec<u32>>,
}

pub(super) enum Cells {
    /// At most one tile in each cell. An infinite layer has no `size`.
    Grid { size: Option<[u32; 2]>, chunks: Vec<Chunk> },
    /// Tiles at any pixel, from the bottom up. Each is given by its top-left corner.
    Loose { size: [u32; 2], tiles: Vec<([i32; 2], Gid)> },
}

/// A block of cells that have yet to be decoded.
pub(super) struct Chunk {
    pub cells: Rect,
    pub decode: Decode,
}

/// Gives the global ids of a chunk, row after row. It need not give more than one past the number that it is asked for.
pub(super) type Decode = Box<dyn Fn(usize) -> Result<Vec<u32>, Error> + Send + Sync>;

/// A global tile id with its flips, as Tiled stores it. Zero is no tile.
#[derive(Clone, Copy)]
pub(super) struct Gid(pub u32);

impl Gid {
    pub fn id(self) -> u32 {
        self.0 & !FLAGS
    }

    pub fn untransposed(self) -> Self {
        Self(self.0 & !TRANSPOSED)
    }

    /// The tile of that index, flipped as this is.
    pub fn tile(self, index: u32) -> Tile {
        let flips =
            [TRANSPOSED, FLIPPED_X, FLIPPED_Y].into_iter().zip([Tile::transposed, Tile::flipped_x, Tile::flipped_y]);
        flips.filter(|(bit, _)| self.0 & bit != 0).fold(Tile::new(index), |tile, (_, flip)| flip(tile))
    }
}

/// Each tile set's first global id and its place in the document, sorted.
#[derive(Clone, Default)]
pub(super) struct Numbering(pub Arc<[(u32, usize)]>);

impl Numbering {
    pub fn find(&self, id: u32) -> Result<TileRef, Error> {
        let &(first, set) = self.0[..self.0.partition_point(|&(first, _)| first <= id)].last().ok_or_else(|| {
            unplaceable(format!("the global id {id} is in no tile set"), "add its tile set, or erase it in the editor")
        })?;
        Ok(TileRef { set, id: id - first })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct TileRef {
    pub set: usize,
    pub id: u32,
}

#[derive(Default)]
pub(super) struct TileSet {
    pub name: String,
    pub tile_size: [u32; 2],
    pub kind: SetKind,
    pub offset: [i32; 2],
    /// The point of a tile object that is at its position, as a share of its size.
    pub alignment: DVec2,
    /// Whether a layer draws its tiles at the size of a cell, and whether they keep their proportions when scaled.
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    pub tiles: BTreeMap<u32, TileData>,
}

#[derive(Default)]
pub(super) enum SetKind {
    /// Each tile has its own image.
    #[default]
    Collection,
    /// A grid of tiles, numbered in reading order.
    Sheet { image: Image, margin: u32, spacing: u32 },
    /// Each tile names its part of the image, and may reach past the edge. There is no image for LDtk's own icons.
    Atlas(Option<Image>),
    /// The values of an IntGrid, which are drawn as whole cells.
    Values,
}

#[derive(Default)]
pub(super) struct TileData {
    pub class: String,
    pub properties: Properties,
    pub shapes: Vec<ObjectData>,
    pub image: Option<Image>,
    /// Its part of the image. A side of zero stands for the whole image's.
    pub part: Rect,
    /// Its size, if the file states it.
    pub size: Option<[u32; 2]>,
    pub first_frame: Option<u32>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Image {
    /// Its file, or the file that it is embedded in.
    pub path: Arc<std::path::Path>,
    /// In base 64.
    pub embedded: Option<Arc<str>>,
    pub transparent: Option<[u8; 3]>,
}

/// An embedded image is looked up for each of its tiles, so its text is not hashed.
impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.path, self.embedded.as_ref().map(|text| text.len()), self.transparent).hash(state);
    }
}

#[derive(Clone, Default)]
pub(super) struct ObjectData {
    pub id: u32,
    pub iid: Option<String>,
    pub name: String,
    pub class: String,
    pub is_hidden: bool,
    pub position: DVec2,
    pub size: DVec2,
    /// Clockwise, about its position.
    pub degrees: f64,
    pub geometry: Geometry,
    /// Its own, and then those of its templates.
    pub properties: Vec<Arc<Properties>>,
    pub flaw: Option<Error>,
}

#[derive(Clone, Default)]
pub(super) enum Geometry {
    #[default]
    Rectangle,
    /// A rectangle whose position is this share of the way across it.
    Pivoted(DVec2),
    Ellipse,
    Capsule,
    Polygon(Arc<[DVec2]>),
    Polyline(Arc<[DVec2]>),
    Tile(TileRef, Tile),
    /// A point or a text.
    Marker,
}

impl Document {
    pub fn set(&self, tile: TileRef) -> Result<&TileSet, Error> {
        self.sets[tile.set].as_ref().map_err(Error::clone)
    }

    pub fn tile(&self, tile: TileRef) -> Option<&TileData> {
        self.sets[tile.set].as_ref().ok()?.tiles.get(&tile.id)
    }

    /// A property from the first of `own` that has it, or else from the class's defaults.
    pub fn inherited<'a>(
        &'a self,
        class: &str,
        own: impl IntoIterator<Item = &'a Properties>,
        name: &str,
    ) -> Option<&'a Property> {
        own.into_iter().chain(self.classes.get(class)).find_map(|properties| properties.get(name))
    }

    /// Every property that [`Self::inherited`] finds, sorted by name.
    pub fn all_inherited<'a>(
        &'a self,
        class: &str,
        own: impl IntoIterator<Item = &'a Properties>,
    ) -> impl Iterator<Item = (&'a str, &'a Property)> {
        let mut all = BTreeMap::new();
        for (name, value) in own.into_iter().chain(self.classes.get(class)).flatten() {
            all.entry(name.as_str()).or_insert(value);
        }
        all.into_iter()
    }

    pub fn blame(&self, cause: Error) -> Error {
        in_file(&self.path, cause)
    }

    pub fn blame_layer(&self, layer: &LayerData, cause: Error) -> Error {
        self.blame(in_part(format_args!("layer {:?}", layer.path), cause))
    }

    pub fn blame_object(&self, layer: &LayerData, object: &ObjectData, cause: Error) -> Error {
        self.blame_layer(layer, in_part(format_args!("object {} {:?}", object.id, object.name), cause))
    }

    pub fn flaws(&self) -> Vec<Error> {
        let mut flaws: Vec<_> =
            self.sets.iter().filter_map(|set| Some(self.blame(set.as_ref().err()?.clone()))).collect();
        for layer in &self.layers {
            match &layer.content {
                Content::Flawed { error, .. } => flaws.push(self.blame_layer(layer, error.clone())),
                Content::Objects(objects) => {
                    flaws.extend(objects.iter().filter_map(|it| Some(self.blame_object(layer, it, it.flaw.clone()?))));
                }
                Content::Group(_) | Content::Tiles(_) | Content::Image(_) => {}
            }
        }
        flaws
    }
}

impl LayerData {
    /// A visible layer at the origin, in the group whose path is `group`, if any.
    pub fn named(name: &str, group: Option<&str>) -> Self {
        let path = group.map_or(name.into(), |group| format!("{group}/{name}"));
        Self { name: name.into(), path, is_visible: true, ..Self::default() }
    }

    pub fn flaw(&self) -> Option<&Error> {
        if let Content::Flawed { error, .. } = &self.content { Some(error) } else { None }
    }

    pub fn has_tiles(&self) -> bool {
        matches!(self.content, Content::Tiles(_) | Content::Flawed { has_tiles: true, .. })
    }

    pub fn tiles(&self) -> Result<&Tiles, Error> {
        match &self.content {
            Content::Tiles(tiles) => Ok(tiles),
            Content::Flawed { error, .. } => Err(error.clone()),
            Content::Group(_) | Content::Objects(_) | Content::Image(_) => {
                Err(misused("it is a group, an object layer or an image layer", "name a tile layer"))
            }
        }
    }
}

impl Tiles {
    pub fn new(cell: [u32; 2], numbering: Numbering, cells: Cells) -> Self {
        Self { cell, numbering, cells, auto_tiles: None, used: OnceLock::new() }
    }
}

//! The layers of one level.

use std::sync::Arc;

use glam::DVec2;
use serde_json::Value;

use super::definitions::Definitions;
use super::fields;
use crate::level::document::{
    Cells, Chunk, Content, FLIPPED_X, FLIPPED_Y, Geometry, Gid, LayerData, Numbering, ObjectData, Tiles,
};
use crate::level::files::damaged;
use crate::level::json::{Fields, whole_of};
use crate::{Error, Rect};

/// A global id is a tile's id plus one, and must leave room for the flips.
const MAX_ID: u32 = (1 << 28) - 2;

pub(super) struct Reader<'r, 'a> {
    pub definitions: &'r mut Definitions<'a>,
    pub fields: &'r fields::Fields<'r>,
    /// How many entities have been numbered.
    pub entities: &'r mut u32,
}

impl Reader<'_, '_> {
    /// The layers of `group`. If its file could not be read, each that the project defines has that flaw.
    pub fn layers(&mut self, group: &LayerData, level: Result<&Value, &Error>) -> Vec<LayerData> {
        let sources = level.map_or(self.definitions.layers, |level| level.list("layerInstances"));
        let layer = |(place, source): (usize, &Value)| {
            let name = source.text(if level.is_ok() { "__identifier" } else { "identifier" });
            let mut layer = LayerData::named(&name, Some(&group.path));
            // Layers are listed from the top down.
            (layer.class, layer.size, layer.z_index) =
                (source.text("__type").into(), group.size, (sources.len() - place) as u32);
            layer.is_visible = source.flag("visible") != Some(false);
            let content = level.map_err(Error::clone).and_then(|_| self.content(&mut layer, source));
            layer.content =
                content.unwrap_or_else(|error| Content::Flawed { error, has_tiles: layer.class != "Entities" });
            layer
        };
        sources.iter().enumerate().map(layer).collect()
    }

    fn content(&mut self, layer: &mut LayerData, source: &Value) -> Result<Content, Error> {
        let first_id = *self.entities + 1;
        *self.entities += source.list("entityInstances").len() as u32;
        layer.position = source.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"])?;
        let (grid, size) = (source.count("__gridSize")?, source.counts(["__cWid", "__cHei"])?);
        match &*layer.class {
            "Entities" => {
                let entity = |(entity, id)| self.entity(entity, id, layer.position, grid);
                Ok(Content::Objects(source.list("entityInstances").iter().zip(first_id..).map(entity).collect()))
            }
            "IntGrid" => {
                let numbering = Numbering([(1, self.definitions.place(&source["layerDefUid"])?)].into());
                let auto_tiles = source.has("__tilesetDefUid").then(|| {
                    let tiles = self.tiles(source, grid, size);
                    let content = tiles.map_or_else(|error| Content::Flawed { error, has_tiles: true }, Content::Tiles);
                    let (name, path, class) = (layer.name.clone(), layer.path.clone(), "AutoLayer".into());
                    Box::new(LayerData { name, path, class, content, properties: Default::default(), ..*layer })
                });
                Ok(Content::Tiles(Tiles { auto_tiles, ..Tiles::new([grid; 2], numbering, values(source, size)) }))
            }
            _ => self.tiles(source, grid, size).map(Content::Tiles),
        }
    }

    fn tiles(&mut self, source: &Value, grid: u32, size: [u32; 2]) -> Result<Tiles, Error> {
        let (mut tiles, mut numbering) = (Vec::new(), Numbering::default());
        for tile in source.list("gridTiles").iter().chain(source.list("autoLayerTiles")) {
            let place = self.definitions.place(&source["__tilesetDefUid"])?;
            let set = self.definitions.sets[place].as_mut().map_err(|error| error.clone())?;
            let id =
                whole_of(&tile["t"]).filter(|&id| id <= MAX_ID).ok_or_else(|| damaged("a tile has no valid id"))?;
            let pixel = |name| tile.pair(name).map(|pair| pair.to_array().map(|along| along as i32));
            set.tiles.entry(id).or_default().part = Rect::new(pixel("src")?, set.tile_size);
            let flips = [0, FLIPPED_X, FLIPPED_Y, FLIPPED_X | FLIPPED_Y][tile.count("f")? as usize % 4];
            tiles.push((pixel("px")?, Gid((id + 1) | flips)));
            if numbering.0.is_empty() {
                numbering = Numbering([(1, place)].into());
            }
        }
        Ok(Tiles::new([grid; 2], numbering, Cells::Loose { size, tiles }))
    }

    fn entity(&self, source: &Value, id: u32, offset: DVec2, grid: u32) -> ObjectData {
        let name = source.text("__identifier").into_owned();
        let (iid, properties) =
            (source["iid"].as_str().map(String::from), self.fields.properties(source, offset, grid));
        let mut entity = ObjectData {
            id,
            iid,
            class: name.clone(),
            name,
            properties: vec![Arc::new(properties)],
            ..ObjectData::default()
        };
        let mut read = || {
            (entity.position, entity.size) = (source.pair("px")?, source.vector(["width", "height"])?);
            source.pair("__pivot").map(|pivot| entity.geometry = Geometry::Pivoted(pivot))
        };
        ObjectData { flaw: read().err(), ..entity }
    }
}

fn values(source: &Value, size: [u32; 2]) -> Cells {
    let id = |value: &Value| match whole_of::<u32>(value).filter(|&value| value <= MAX_ID) {
        Some(value) => Ok(value + u32::from(value != 0)),
        None => Err(damaged(format_args!("{:.40} is not an IntGrid's value", value.to_string()))),
    };
    let ids: Result<Vec<u32>, Error> = source.list("intGridCsv").iter().map(id).collect();
    let chunk = Chunk { cells: Rect::new([0, 0], size), decode: Box::new(move |_| ids.clone()) };
    Cells::Grid { size: Some(size), chunks: vec![chunk] }
}

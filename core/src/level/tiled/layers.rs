//! A map's layers and groups.

use std::path::Path;

use serde_json::Value;

use super::linked::{Linked, image};
use super::{cells, properties};
use crate::Error;
use crate::level::document::{Content, DrawOrder, LayerData, Numbering, Tiles};
use crate::level::json::Fields;
use crate::level::placing::vector;

/// What the layers of one map share.
pub(super) struct Map<'m, 'r> {
    pub path: &'m Path,
    pub cell: [u32; 2],
    pub size: [u32; 2],
    pub is_infinite: bool,
    pub render_order: [i64; 2],
    pub numbering: Numbering,
    pub linked: &'m mut Linked<'r>,
}

impl Map<'_, '_> {
    pub fn layers(mut self, map: &Value) -> Vec<LayerData> {
        let mut layers = Vec::new();
        self.add_contents(map, None, Ok(()), &mut layers);
        number_objects(&mut layers);
        layers
    }

    /// `group` is the place in `layers` of the group that `parent` describes. Its flaw is that of all its contents.
    fn add_contents(
        &mut self,
        parent: &Value,
        group: Option<usize>,
        flaw: Result<(), Error>,
        layers: &mut Vec<LayerData>,
    ) {
        for source in parent.list("layers") {
            let (place, kind, group) = (layers.len(), source.text("type"), group.map(|group| &layers[group]));
            let mut layer = LayerData::named(&source.text("name"), group.map(|group| &*group.path));
            layer.is_visible = source.flag("visible") != Some(false) && group.is_none_or(|group| group.is_visible);
            (layer.class, layer.properties) = (source.text("class").into(), properties::of(source, self.path));
            (layer.size, layer.z_index) = (self.size, place as u32);
            layer.draw_order = match &*kind {
                "tilelayer" => DrawOrder::Rows(self.render_order),
                _ if source.text("draworder") == "index" => DrawOrder::AsListed,
                _ => DrawOrder::TopDown,
            };
            let offset = flaw.clone().and_then(|()| self.offset(source));
            layer.position = group.map(|group| group.position).unwrap_or_default() + offset.clone().unwrap_or_default();
            layers.push(layer);
            layers[place].content = if kind == "group" {
                self.add_contents(source, Some(place), offset.map(drop), layers);
                Content::Group(layers.len() - place - 1)
            } else {
                let content = offset.and_then(|_| self.content(source));
                content.unwrap_or_else(|error| Content::Flawed { error, has_tiles: kind == "tilelayer" })
            };
        }
    }

    /// Old maps give `x` and `y` instead: in cells for a tile layer, and in pixels for an image.
    fn offset(&self, layer: &Value) -> Result<glam::DVec2, Error> {
        let (offset, old) = (layer.vector(["offsetx", "offsety"])?, layer.vector(["x", "y"])?);
        Ok(match &*layer.text("type") {
            "tilelayer" => offset + old * vector(self.cell),
            "imagelayer" if !layer.has("offsetx") => old,
            _ => offset,
        })
    }

    fn content(&mut self, layer: &Value) -> Result<Content, Error> {
        Ok(match &*layer.text("type") {
            "tilelayer" => {
                Content::Tiles(Tiles::new(self.cell, self.numbering.clone(), cells::of(layer, self.is_infinite)?))
            }
            "imagelayer" => Content::Image(image(layer, self.path)),
            _ => {
                let object = |object| self.linked.object(object, self.path, &self.numbering);
                Content::Objects(layer.list("objects").iter().map(object).collect())
            }
        })
    }
}

/// Gives an id to each object that has none, as Tiled does when it opens an old map.
fn number_objects(layers: &mut [LayerData]) {
    let objects = layers.iter_mut().flat_map(|layer| match &mut layer.content {
        Content::Objects(objects) => &mut objects[..],
        _ => &mut [],
    });
    let objects = Vec::from_iter(objects);
    let mut last = objects.iter().map(|object| object.id).max().unwrap_or(0);
    for object in objects.into_iter().filter(|object| object.id == 0) {
        last = last.wrapping_add(1);
        object.id = last;
    }
}

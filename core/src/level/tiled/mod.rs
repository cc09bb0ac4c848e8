//! Reads Tiled's maps, tile sets, templates and projects. `xml` turns XML into the form of Tiled's JSON, so the rest
//! reads only that.

mod cells;
mod layers;
mod linked;
mod project;
mod properties;
pub(super) mod xml;

use std::path::Path;

pub(super) use project::add_project;
use serde_json::Value;

use super::document::Document;
use super::files::{Read, damaged, unplaceable};
use super::json::Fields;
use crate::Error;

pub(super) fn document(map: &Value, path: &Path, read: Read<'_>) -> Result<Document, Error> {
    match (&*map.text("type"), &*map.text("orientation")) {
        ("map" | "", "orthogonal") => {}
        ("map" | "", "") => return Err(damaged("it has no orientation, as every map does")),
        ("map" | "", orientation) => {
            let reason = format!("the map is {orientation}, and only orthogonal maps can be placed");
            return Err(unplaceable(reason, "export the layer as an image, and open that as a mask"));
        }
        (kind, _) => return Err(unplaceable(format!("this is a {kind}, and not a map"), "open a map that uses it")),
    }
    let (cell, cells) = (map.counts(["tilewidth", "tileheight"])?, map.counts(["width", "height"])?);
    let size = [0, 1].map(|axis| cell[axis].saturating_mul(cells[axis]));
    let mut linked = linked::Linked::new(read);
    let numbering = linked.numbering(map.list("tilesets"), path)?;
    let is_infinite = map.flag("infinite") == Some(true);
    let render_order = ["left", "up"].map(|backward| if map.text("renderorder").contains(backward) { -1 } else { 1 });
    let layers =
        layers::Map { path, cell, size, is_infinite, render_order, numbering, linked: &mut linked }.layers(map);
    let (class, properties) = (map.text("class").into(), properties::of(map, path));
    Ok(Document { path: path.into(), size, class, properties, layers, sets: linked.sets, ..Document::default() })
}

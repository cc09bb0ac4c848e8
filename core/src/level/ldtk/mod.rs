//! Reads LDtk's projects. Each level is a group, and so is each world of a project that has several.

mod definitions;
mod fields;
mod layers;

use std::borrow::Cow;
use std::path::Path;

use definitions::Definitions;
use fields::Fields as FieldReader;
use glam::DVec2;
use serde_json::Value;

use super::document::{Content, Document, LayerData};
use super::files::{Read, beside, damaged, in_file, text_of};
use super::json::{self, Fields};
use crate::Error;

pub(super) fn document(project: &Value, path: &Path, read: Read<'_>) -> Result<Document, Error> {
    let has_worlds = !project.list("worlds").is_empty();
    let worlds = if has_worlds { project.list("worlds") } else { std::slice::from_ref(project) };
    let loaded = |level| with_layers(level, path, read);
    let contents: Vec<Vec<_>> = worlds.iter().map(|world| world.list("levels").iter().map(loaded).collect()).collect();
    let fields = FieldReader::new(path, contents.iter().flatten().flatten().map(|level| &**level));
    let (mut definitions, mut layers, mut entities) = (Definitions::new(&project["defs"], path), Vec::new(), 0);
    for (world, contents) in worlds.iter().zip(&contents) {
        let (world_place, name, mut next) = (layers.len(), world.text("identifier"), DVec2::ZERO);
        layers.extend(has_worlds.then(|| LayerData { class: "World".into(), ..LayerData::named(&name, None) }));
        for (level, content) in world.list("levels").iter().zip(contents) {
            let mut group = LayerData::named(&level.text("identifier"), has_worlds.then_some(&name));
            (group.class, group.size) = ("Level".into(), level.counts(["pxWid", "pxHei"])?);
            group.properties = fields.properties(content.as_deref().unwrap_or(level), DVec2::ZERO, 0);
            // In a linear layout the levels lie end to end, and the file gives −1.
            let size = super::placing::vector(group.size);
            (group.position, next) = match &*world.text("worldLayout") {
                "LinearHorizontal" => (next, next + size * DVec2::X),
                "LinearVertical" => (next, next + size * DVec2::Y),
                _ => (level.vector(["worldX", "worldY"])?, next),
            };
            let mut reader = layers::Reader { definitions: &mut definitions, fields: &fields, entities: &mut entities };
            let own = reader.layers(&group, content.as_deref());
            let world_offset = group.position;
            layers.push(LayerData { content: Content::Group(own.len()), ..group });
            layers.extend(own.into_iter().map(|layer| LayerData { world_offset, ..layer }));
        }
        if has_worlds {
            layers[world_place].content = Content::Group(layers.len() - world_place - 1);
        }
    }
    Ok(Document { path: path.into(), layers, sets: definitions.sets, ..Document::default() })
}

/// The level with its layers, which may be in a file of its own.
fn with_layers<'a>(level: &'a Value, project: &Path, read: Read<'_>) -> Result<Cow<'a, Value>, Error> {
    if level.has("layerInstances") {
        return Ok(Cow::Borrowed(level));
    }
    let no_layers = || damaged(format_args!("the level {:?} has no layers", level.text("identifier")));
    let path =
        level.has("externalRelPath").then(|| beside(project, &level.text("externalRelPath"))).ok_or_else(no_layers)?;
    let own = text_of(&path, read).and_then(|text| json::parse(&text));
    let own = own.and_then(|own| if own.has("layerInstances") { Ok(own) } else { Err(no_layers()) });
    own.map(Cow::Owned).map_err(|cause| in_file(&path, cause))
}

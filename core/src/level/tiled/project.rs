//! The classes of a Tiled project, whose members are the defaults for properties.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::properties::listed;
use crate::Error;
use crate::level::document::{Content, Document};
use crate::level::files::{Read, damaged, in_file, text_of};
use crate::level::json::{self, Fields};
use crate::level::property::{Properties, Property, color};

/// The most values that the defaults may add to one property. A class that contains itself would have no end.
const MAX_DEFAULTS: usize = 256;

type Classes = BTreeMap<String, Properties>;

pub(in crate::level) fn add_project(document: &mut Document, path: &Path, read: Read<'_>) -> Result<(), Error> {
    let project = text_of(path, read).and_then(|text| json::parse(&text)).map_err(|cause| in_file(path, cause))?;
    if !project.has("propertyTypes") && !project.has("folders") {
        return Err(in_file(path, damaged("it is not a Tiled project")));
    }
    let types = project.list("propertyTypes").iter().filter(|it| it.text("type") == "class");
    let classes: Classes = types.map(|it| (it.text("name").into(), listed(it.list("members"), path))).collect();
    let complete = |properties: &mut Properties| {
        properties.values_mut().for_each(|value| add_defaults(value, &classes, &mut { MAX_DEFAULTS }));
    };
    document.classes = classes.clone();
    document.classes.values_mut().chain([&mut document.properties]).for_each(complete);
    document
        .sets
        .iter_mut()
        .flatten()
        .flat_map(|set| set.tiles.values_mut())
        .for_each(|tile| complete(&mut tile.properties));
    for layer in &mut document.layers {
        complete(&mut layer.properties);
        if let Content::Objects(objects) = &mut layer.content {
            objects.iter_mut().flat_map(|object| &mut object.properties).for_each(|own| complete(Arc::make_mut(own)));
        }
    }
    Ok(())
}

/// A map stores only the members that a designer has changed. This adds the others.
fn add_defaults(value: &mut Property, classes: &Classes, room: &mut usize) {
    match value {
        Property::List(items) => items.iter_mut().for_each(|item| add_defaults(item, classes, room)),
        Property::Class { class, members } => {
            if let Some(defaults) = classes.get(class) {
                merge(members, defaults, room);
            }
            members.values_mut().for_each(|member| add_defaults(member, classes, room));
        }
        _ => {}
    }
}

fn merge(members: &mut Properties, defaults: &Properties, room: &mut usize) {
    for (name, default) in defaults {
        match (members.get_mut(name), default) {
            (None, _) if *room > 0 => {
                *room -= 1;
                members.insert(name.clone(), default.clone());
            }
            // JSON does not state the types of members, so they are taken from the defaults.
            (Some(Property::Class { class, members }), Property::Class { class: name, members: defaults }) => {
                class.clone_from(name);
                merge(members, defaults, room);
            }
            (Some(own), _) => match (&*own, default) {
                (&Property::Int(number), Property::Float(_)) => *own = Property::Float(number as f64),
                (&Property::Int(id), Property::Object(_)) => *own = Property::Object(id as u32),
                (Property::String(text), Property::Color(_)) => *own = color(text).map_or(own.clone(), Property::Color),
                _ => {}
            },
            (None, _) => {}
        }
    }
}

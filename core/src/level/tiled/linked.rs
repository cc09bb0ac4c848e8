//! Tile sets, objects and templates. They are read together because each can name the next: a tile's shapes are objects,
//! an object may have a template, and a template may have a tile set.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
use serde_json::Value;

use super::{properties, xml};
use crate::level::document::{Geometry, Gid, Image, Numbering, ObjectData, SetKind, TileData, TileSet};
use crate::level::files::{Read, beside, damaged, in_file, in_part, resolved, text_of, unplaceable};
use crate::level::json::{self, Fields};
use crate::level::property::color;
use crate::{Error, Rect};

/// How many files can each be named by the one before.
const MAX_CHAIN: usize = 16;

pub(super) struct Linked<'r> {
    read: Read<'r>,
    pub sets: Vec<Result<TileSet, Error>>,
    /// For each external tile set, its place in `sets`.
    set_places: HashMap<PathBuf, usize>,
    templates: HashMap<PathBuf, Result<ObjectData, Error>>,
    /// The files that are being read.
    chain: Vec<PathBuf>,
}

impl<'r> Linked<'r> {
    pub fn new(read: Read<'r>) -> Self {
        Self { read, sets: Vec::new(), set_places: HashMap::new(), templates: HashMap::new(), chain: Vec::new() }
    }

    /// Reads the file at `path`, which must be of this `kind`, and calls `work` with its contents.
    fn in_file<T>(
        &mut self,
        path: &Path,
        kind: &str,
        work: impl FnOnce(&mut Self, &Value) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.chain.contains(&resolved(path)) || self.chain.len() == MAX_CHAIN {
            let reason = format!("it is in a cycle of templates, or in a chain of more than {MAX_CHAIN} files");
            return Err(in_file(path, unplaceable(reason, "detach an object from its template")));
        }
        self.chain.push(resolved(path));
        let parse =
            |text: String| if text.trim_start().starts_with('<') { xml::parse(&text) } else { json::parse(&text) };
        let result = text_of(path, self.read).and_then(parse).and_then(|root| match &*root.text("type") {
            found if found != kind && !found.is_empty() => Err(damaged(format_args!("it is a {found}, not a {kind}"))),
            _ => work(self, &root),
        });
        self.chain.pop();
        result.map_err(|cause| in_file(path, cause))
    }

    /// Reads the tile sets that `file` lists.
    pub fn numbering(&mut self, sets: &[Value], file: &Path) -> Result<Numbering, Error> {
        let mut numbering = Vec::new();
        for set in sets {
            let first = Some(set.count("firstgid")?).filter(|&first| first > 0);
            numbering.push((first.ok_or_else(|| damaged("a tile set has no firstgid"))?, self.add_set(set, file)));
        }
        numbering.sort_by_key(|&(first, _)| first);
        Ok(Numbering(numbering.into()))
    }

    fn add_set(&mut self, set: &Value, file: &Path) -> usize {
        let (place, path) = (self.sets.len(), set.has("source").then(|| beside(file, &set.text("source"))));
        if let Some(path) = &path
            && let known = *self.set_places.entry(resolved(path)).or_insert(place)
            && known != place
        {
            return known;
        }
        self.sets.push(Ok(TileSet::default()));
        self.sets[place] = match path {
            Some(path) => self.in_file(&path, "tileset", |linked, set| linked.set(set, &path)),
            None => {
                self.set(set, file).map_err(|cause| in_part(format_args!("tile set {:?}", set.text("name")), cause))
            }
        };
        place
    }

    fn set(&mut self, source: &Value, file: &Path) -> Result<TileSet, Error> {
        let (tile_size, [margin, spacing]) =
            (source.counts(["tilewidth", "tileheight"])?, source.counts(["margin", "spacing"])?);
        let kind = match image(source, file) {
            Some(_) if tile_size.contains(&0) => return Err(damaged(format_args!("its tiles' size is {tile_size:?}"))),
            Some(image) => SetKind::Sheet { image, margin, spacing },
            None if !source.has("tilewidth") && !source.has("tiles") => return Err(damaged("it has no tiles")),
            None => SetKind::Collection,
        };
        let mut set = TileSet {
            name: source.text("name").into(),
            tile_size,
            kind,
            offset: source["tileoffset"].wholes(["x", "y"])?,
            alignment: alignment(&source.text("objectalignment")),
            fits_grid: source.text("tilerendersize") == "grid",
            keeps_aspect: source.text("fillmode") == "preserve-aspect-fit",
            ..TileSet::default()
        };
        // JSON from before Tiled 1.2 keys tiles and their properties by id.
        let keyed = |name: &str| source[name].as_object().into_iter().flatten();
        let id = |key: &str| key.parse().map_err(|_| damaged(format_args!("{key:.40} is not a tile's id")));
        let listed = source.list("tiles").iter().map(|tile| (tile.count("id"), tile));
        for (id, tile) in listed.chain(keyed("tiles").map(|(key, tile)| (id(key), tile))) {
            set.tiles.insert(id?, self.tile(tile, file)?);
        }
        for (key, values) in keyed("tileproperties") {
            set.tiles.entry(id(key)?).or_default().properties =
                properties::keyed(values, &source["tilepropertytypes"][key], file);
        }
        Ok(set)
    }

    fn tile(&mut self, source: &Value, file: &Path) -> Result<TileData, Error> {
        let (group, part) =
            (&source["objectgroup"], Rect::new(source.wholes(["x", "y"])?, source.counts(["width", "height"])?));
        let (whole, offset) = (source.counts(["imagewidth", "imageheight"])?, group.vector(["offsetx", "offsety"])?);
        let mut shapes =
            Vec::from_iter(group.list("objects").iter().map(|it| self.object(it, file, &Numbering::default())));
        shapes.iter_mut().for_each(|shape| shape.position += offset);
        Ok(TileData {
            class: class(source).unwrap_or_default(),
            properties: properties::of(source, file),
            shapes,
            // Tiled applies a transparent colour to sheets only.
            image: image(source, file).map(|image| Image { transparent: None, ..image }),
            part,
            size: [part.size, whole].into_iter().find(|size| !size.contains(&0)),
            first_frame: source.list("animation").first().map(|frame| frame.count("tileid")).transpose()?,
        })
    }

    /// An object, with whatever it does not state taken from its template.
    pub fn object(&mut self, source: &Value, file: &Path, numbering: &Numbering) -> ObjectData {
        let template = Some(source.text("template")).filter(|name| !name.is_empty());
        let template = template.map(|name| self.template(&beside(file, &name)));
        let flawed = |error| ObjectData { flaw: Some(error), ..ObjectData::default() };
        let mut object = template.map_or_else(ObjectData::default, |template| template.unwrap_or_else(flawed));
        if source.has("name") {
            object.name = source.text("name").into();
        }
        object.class = class(source).unwrap_or(object.class);
        object.is_hidden = source.flag("visible").map_or(object.is_hidden, |is_visible| !is_visible);
        object.properties.insert(0, Arc::new(properties::of(source, file)));
        let flaw = read_geometry(&mut object, source, numbering).err();
        ObjectData { flaw: object.flaw.or(flaw), ..object }
    }

    fn template(&mut self, path: &Path) -> Result<ObjectData, Error> {
        if let Some(known) = self.templates.get(&resolved(path)) {
            return known.clone();
        }
        let template = self.in_file(path, "template", |linked, root| {
            let numbering = linked.numbering(root.get("tileset").map_or(&[], std::slice::from_ref), path)?;
            let object =
                linked.object(root.get("object").ok_or_else(|| damaged("it has no object"))?, path, &numbering);
            object.flaw.clone().map_or(Ok(object), Err)
        });
        self.templates.insert(resolved(path), template.clone());
        template
    }
}

fn read_geometry(object: &mut ObjectData, source: &Value, numbering: &Numbering) -> Result<(), Error> {
    (object.id, object.position) = (source.count("id")?, source.vector(["x", "y"])?);
    for (name, number) in
        [("width", &mut object.size.x), ("height", &mut object.size.y), ("rotation", &mut object.degrees)]
    {
        if source.has(name) {
            *number = source.number(name)?;
        }
    }
    let (gid, is) = (Gid(source.count("gid")?), |name: &str| source.flag(name) == Some(true));
    let points = |name: &str| source.list(name).iter().map(|point| point.vector(["x", "y"])).collect::<Result<_, _>>();
    object.geometry = match () {
        () if gid.id() != 0 => Geometry::Tile(numbering.find(gid.id())?, gid.tile(0)),
        () if is("point") || is("text") => Geometry::Marker,
        () if is("ellipse") => Geometry::Ellipse,
        () if is("capsule") => Geometry::Capsule,
        () if is("polygon") => Geometry::Polygon(points("polygon")?),
        () if is("polyline") => Geometry::Polyline(points("polyline")?),
        () => return Ok(()),
    };
    Ok(())
}

/// Tiled 1.9 wrote `class`, and all other versions write `type`.
fn class(source: &Value) -> Option<String> {
    ["class", "type"].into_iter().map(|name| source.text(name).into_owned()).find(|class| !class.is_empty())
}

pub(super) fn image(source: &Value, file: &Path) -> Option<Image> {
    let transparent = color(&source.text("transparentcolor")).map(|[red, green, blue, _]| [red, green, blue]);
    match (&*source.text("image"), &*source.text("imagedata")) {
        ("", "") => None,
        ("", data) => Some(Image { path: file.into(), embedded: Some(data.into()), transparent }),
        (name, _) => Some(Image { path: beside(file, name).into(), embedded: None, transparent }),
    }
}

fn alignment(name: &str) -> DVec2 {
    let name = if matches!(name, "" | "unspecified") { "bottomleft" } else { name };
    let share =
        |first: &str, last: &str| 0.5 + (f64::from(name.contains(last)) - f64::from(name.contains(first))) / 2.0;
    DVec2::new(share("left", "right"), share("top", "bottom"))
}

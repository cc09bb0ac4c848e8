//! What a project defines once for all its levels: tile sets, and the values of IntGrids.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;

use crate::Error;
use crate::level::document::{Image, SetKind, TileSet};
use crate::level::files::{beside, damaged, in_part};
use crate::level::json::{Fields, whole_of};
use crate::level::property::Property;

pub(super) struct Definitions<'a> {
    pub layers: &'a [Value],
    pub sets: Vec<Result<TileSet, Error>>,
    /// The place in `sets` for the `uid` of each tile set, and of each IntGrid.
    places: HashMap<i64, usize>,
}

impl<'a> Definitions<'a> {
    pub fn new(defs: &'a Value, project: &Path) -> Self {
        let mut all = Self { layers: defs.list("layers"), sets: Vec::new(), places: HashMap::new() };
        let sets = defs.list("tilesets").iter().map(|set| (set, tile_set(set, project)));
        let grids = defs.list("layers").iter().filter(|it| it.text("__type") == "IntGrid").map(|it| (it, values(it)));
        for (source, set) in sets.chain(grids) {
            all.places.extend(whole_of::<i64>(&source["uid"]).zip(Some(all.sets.len())));
            all.sets
                .push(set.map_err(|cause| in_part(format_args!("tile set {:?}", source.text("identifier")), cause)));
        }
        all
    }

    pub fn place(&self, uid: &Value) -> Result<usize, Error> {
        let place = whole_of(uid).and_then(|uid| self.places.get(&uid).copied());
        place.ok_or_else(|| damaged(format_args!("no tile set or IntGrid has the uid {:.40}", uid.to_string())))
    }
}

fn tile_set(source: &Value, project: &Path) -> Result<TileSet, Error> {
    let (side, name) = (source.count("tileGridSize")?, source.text("relPath"));
    if side == 0 {
        return Err(damaged("its tiles have no size"));
    }
    let image =
        (!name.is_empty()).then(|| Image { path: beside(project, &name).into(), embedded: None, transparent: None });
    let name = source.text("identifier").into();
    let mut set = TileSet { name, tile_size: [side; 2], kind: SetKind::Atlas(image), ..TileSet::default() };
    let mut add = |id: u32, name: &str, value| set.tiles.entry(id).or_default().properties.insert(name.into(), value);
    for tag in source.list("enumTags") {
        for id in tag.list("tileIds").iter().filter_map(whole_of) {
            add(id, &tag.text("enumValueId"), Property::Bool(true));
        }
    }
    for data in source.list("customData") {
        add(data.count("tileId")?, "data", Property::String(data.text("data").into()));
    }
    Ok(set)
}

fn values(layer: &Value) -> Result<TileSet, Error> {
    let (name, tile_size) = (layer.text("identifier").into(), [layer.count("gridSize")?; 2]);
    let mut set = TileSet { name, tile_size, kind: SetKind::Values, ..TileSet::default() };
    for (place, value) in (1..).zip(layer.list("intGridValues")) {
        let tile = set.tiles.entry(if value.has("value") { value.count("value")? } else { place }).or_default();
        tile.class = value.text("identifier").into();
        let group = layer.list("intGridValuesGroups").iter().find(|group| group["uid"] == value["groupUid"]);
        tile.properties.extend(group.map(|group| ("group".into(), Property::String(group.text("identifier").into()))));
    }
    Ok(set)
}

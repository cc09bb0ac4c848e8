//! Finding a layer, and its cells.

use tiled::{ChunkData, Layer, LayerTileData, LayerType, Map, TileLayer};

use super::unplaceable;
use crate::{Error, Rect, TileMap};

/// Offsets are read as `f32`, which holds every whole number below this.
const MAX_OFFSET: f64 = (1 << 24) as f64;
const CHUNK: [i32; 2] = [ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32];

struct Entry<'a> {
    path: String,
    layer: Layer<'a>,
    /// Its own, and its groups'.
    offset: [f64; 2],
}

fn list<'a>(layer: Layer<'a>, prefix: &str, [x, y]: [f64; 2], entries: &mut Vec<Entry<'a>>) {
    let path = format!("{prefix}{}", layer.name);
    let offset = [x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)];
    if let LayerType::Group(group) = layer.layer_type() {
        group.layers().for_each(|child| list(child, &format!("{path}/"), offset, entries));
    }
    entries.push(Entry { path, layer, offset });
}

/// The tile layer that `name` names, and its offset. A whole path wins over a bare name.
pub(super) fn find<'a>(map: &'a Map, name: &str) -> Result<(TileLayer<'a>, [i32; 2]), Error> {
    let mut entries = Vec::new();
    map.layers().for_each(|layer| list(layer, "", [0.0; 2], &mut entries));
    let tile_layers = || entries.iter().filter_map(|entry| Some((entry, entry.layer.as_tile_layer()?)));
    let mut found: Vec<_> = tile_layers().filter(|(entry, _)| entry.path == name).collect();
    if found.is_empty() {
        found.extend(tile_layers().filter(|(entry, _)| entry.layer.name == name));
    }
    let matches = found.len();
    let Ok([(entry, layer)]) = <[_; 1]>::try_from(found) else {
        let layers: Vec<_> = tile_layers().map(|(entry, _)| entry.path.clone()).collect();
        if matches == 0 && entries.iter().any(|entry| entry.path == name || entry.layer.name == name) {
            let reason =
                format!("{name:?} is a group, an object layer or an image layer; the tile layers are {layers:?}");
            let cure = if layers.is_empty() { "paint the level on a tile layer" } else { "name one of those" };
            return Err(unplaceable(reason, cure));
        }
        return Err(Error::NoSuchLayer { name: name.into(), matches, layers });
    };
    if !entry.offset.iter().all(|offset| offset.fract() == 0.0 && offset.abs() < MAX_OFFSET) {
        let reason = format!("the layer {name:?} has an offset of {:?}", entry.offset);
        return Err(unplaceable(reason, "give it and its groups offsets in whole pixels, below 16777216"));
    }
    Ok((layer, entry.offset.map(|offset| offset as i32)))
}

/// All of a finite layer, or the box round an infinite one's chunks.
pub(super) fn cells(layer: &TileLayer<'_>) -> Result<Rect, Error> {
    let layer = match layer {
        TileLayer::Finite(layer) => return Ok(Rect::new([0, 0], [layer.width(), layer.height()])),
        TileLayer::Infinite(layer) => layer,
    };
    let [(left, columns), (top, rows)] = [0, 1].map(|axis| {
        let starts = || layer.chunks().map(|((x, y), _)| [x, y][axis] * CHUNK[axis]);
        starts().min().zip(starts().max()).map_or((0, 0), |(first, last)| (first, (last + CHUNK[axis]).abs_diff(first)))
    });
    TileMap::check([1, 1], [columns.into(), rows.into()])?;
    Ok(Rect::new([left, top], [columns, rows]))
}

type Visit<'a> = &'a mut dyn FnMut([i32; 2], &LayerTileData) -> Result<(), Error>;

/// Visits the cells in use, in an order that repeats.
pub(super) fn for_each_tile(layer: &TileLayer<'_>, visit: Visit<'_>) -> Result<(), Error> {
    let mut blocks = match layer {
        TileLayer::Finite(layer) => vec![([0, 0], [layer.width() as i32, layer.height() as i32])],
        TileLayer::Infinite(layer) => layer.chunks().map(|((x, y), _)| ([x * CHUNK[0], y * CHUNK[1]], CHUNK)).collect(),
    };
    blocks.sort_unstable();
    for ([left, top], [columns, rows]) in blocks {
        for [x, y] in (top..top + rows).flat_map(|y| (left..left + columns).map(move |x| [x, y])) {
            if let Some(tile) = layer.get_tile(x, y) {
                visit([x, y], &tile)?;
            }
        }
    }
    Ok(())
}

//! The art of a Tiled map's layers, from files or from embedded bytes.

use std::{
    collections::{HashMap, hash_map::Entry},
    io::{self, Cursor},
    path::Path,
};

use anyhow::{Context, Result};
use glam::IVec2;
use hitmask::{Tile, TileMap};
use image::{RgbaImage, imageops};
use tiled::{Layer, LayerTile, Loader, Map, TileLayer};

use crate::canvas::{Canvas, SIZE};

pub type Read<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// A picture for each tile of a layer, in each way that it is flipped, with its offset.
#[derive(Default)]
pub struct MapArt {
    pictures: HashMap<Tile, (RgbaImage, IVec2)>,
}

impl MapArt {
    /// `map` is the same layer, as hitmask opened it.
    pub fn load(path: &Path, layer: &str, map: &TileMap, read: Read<'_>) -> Result<Self> {
        let source = Loader::with_reader(|path: &Path| read(path).map(Cursor::new)).load_tmx_map(path)?;
        let layers = tile_layers(&source);
        let by_name = || layers.iter().find(|(path, _)| path.ends_with(&format!("/{layer}")));
        let (_, layer) = layers.iter().find(|(path, _)| path == layer).or_else(by_name).context("no such layer")?;
        let (mut art, mut images) = (Self::default(), HashMap::new());
        let [first, end] = cell_range(map);
        for [x, y] in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| [x, y])) {
            let Some((tile, placed)) = map.get([x, y]).zip(layer.get_tile(x, y)) else { continue };
            if let Entry::Vacant(slot) = art.pictures.entry(tile) {
                let set = placed.get_tileset();
                slot.insert((picture(placed, &mut images, read)?, IVec2::new(set.offset_x, set.offset_y)));
            }
        }
        Ok(art)
    }

    /// Draws what `map` now holds, with its pixel `camera` at the canvas's corner.
    pub fn draw(&self, canvas: &mut Canvas, map: &TileMap, camera: IVec2) {
        let cell = IVec2::from(map.cell_size().map(|side| side as i32));
        let reach =
            self.pictures.values().map(|(picture, offset)| offset.abs() + picture.width().max(picture.height()) as i32);
        let (reach, origin) = (reach.fold(cell, IVec2::max), IVec2::from(map.origin()) - camera);
        let [first, end] = cell_range(map);
        let (first, end) = (first.max((-origin - reach) / cell - 1), end.min((SIZE - origin + reach) / cell + 1));
        for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y))) {
            if let Some((picture, offset)) = map.get(at).and_then(|tile| self.pictures.get(&tile)) {
                canvas.overlay(picture, origin + at * cell + offset + IVec2::Y * (cell.y - picture.height() as i32));
            }
        }
    }
}

fn cell_range(map: &TileMap) -> [IVec2; 2] {
    let first = IVec2::from(map.cells().position);
    [first, first + IVec2::from(map.cells().size.map(|side| side as i32))]
}

/// Each tile layer with its `group/name`, from the bottom up.
fn tile_layers(map: &Map) -> Vec<(String, TileLayer<'_>)> {
    fn list<'a>(layer: Layer<'a>, prefix: &str) -> Vec<(String, TileLayer<'a>)> {
        let path = format!("{prefix}{}", layer.name);
        match layer.as_group_layer() {
            Some(group) => group.layers().flat_map(|child| list(child, &format!("{path}/"))).collect(),
            None => layer.as_tile_layer().map(|tiles| (path, tiles)).into_iter().collect(),
        }
    }
    map.layers().flat_map(|layer| list(layer, "")).collect()
}

fn picture(
    placed: LayerTile<'_>,
    images: &mut HashMap<std::path::PathBuf, RgbaImage>,
    read: Read<'_>,
) -> Result<RgbaImage> {
    let set = placed.get_tileset();
    let frame = placed.get_tile().and_then(|tile| Some(tile.animation.as_ref()?.first()?.tile_id));
    let id = frame.unwrap_or(placed.id());
    let own = set.get_tile(id).and_then(|tile| tile.image.clone().zip(tile.image_rect));
    let image = set.image.as_ref().or(own.as_ref().map(|(image, _)| image)).context("a tile has no image")?;
    let whole = match images.entry(image.source.clone()) {
        Entry::Occupied(slot) => slot.into_mut(),
        Entry::Vacant(slot) => slot.insert(image::load_from_memory(&read(&image.source)?)?.into_rgba8()),
    };
    let [x, y, width, height] = match &own {
        Some((_, part)) => [part.x, part.y, part.width, part.height].map(|number| number as u32),
        None => {
            let [across, down] = [set.tile_width, set.tile_height].map(|side| side.saturating_add(set.spacing));
            let columns = ((whole.width() - set.margin).saturating_add(set.spacing) / across).max(1);
            [set.margin + id % columns * across, set.margin + id / columns * down, set.tile_width, set.tile_height]
        }
    };
    let mut picture = imageops::crop_imm(whole, x, y, width, height).to_image();
    let clear =
        set.image.as_ref().and_then(|sheet| sheet.transparent_colour).map(|key| [key.red, key.green, key.blue, 255]);
    picture.pixels_mut().filter(|pixel| Some(pixel.0) == clear).for_each(|pixel| pixel[3] = 0);
    if placed.flip_d {
        picture = imageops::flip_horizontal(&imageops::rotate90(&picture));
    }
    if placed.flip_h {
        imageops::flip_horizontal_in_place(&mut picture);
    }
    if placed.flip_v {
        imageops::flip_vertical_in_place(&mut picture);
    }
    Ok(picture)
}

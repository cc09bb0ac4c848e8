//! A layer of a Tiled map: its solid pixels over its art.

use std::{path::Path, time::Duration};

use anyhow::Result;
use glam::IVec2;
use hitmask::{Error, Solid, TileMap};
use image::Rgba;

use crate::{
    canvas::{Canvas, SIZE, VIEW},
    hud,
    input::{Button, Input},
    map_art::{MapArt, Read},
    scene::{Captions, Scene},
};

const BACKGROUND: Rgba<u8> = Rgba([30, 34, 44, 255]);
const SOLID: Rgba<u8> = Rgba([255, 45, 70, 110]);
const PAN_PER_STEP: i32 = 8;

pub struct InspectLevel {
    layer: String,
    map: TileMap,
    art: MapArt,
    warning: Option<String>,
    camera: IVec2,
    pointed: String,
    show_solid: bool,
}

impl InspectLevel {
    /// With no name, the lowest tile layer.
    pub fn new(path: &Path, name: Option<&str>, read: Read<'_>) -> Result<Self> {
        let open = |layer: &str| TileMap::open_tiled_with(path, layer, Solid::Visible, read);
        let mut layer = name.unwrap_or_default().to_owned();
        let mut map = open(&layer);
        if let (None, Err(Error::File { cause, .. })) = (name, &map)
            && let Error::NoSuchLayer { layers, .. } = &**cause
            && let Some(lowest) = layers.first()
        {
            layer = lowest.clone();
            map = open(&layer);
        }
        let map = map?;
        let art = MapArt::load(path, &layer, &map, read);
        let warning = art.as_ref().err().map(|error| format!("The art is not shown: {error}"));
        let art = art.unwrap_or_default();
        let mut scene =
            Self { layer, map, art, warning, camera: IVec2::ZERO, pointed: String::new(), show_solid: true };
        scene.restart();
        Ok(scene)
    }
}

impl Scene for InspectLevel {
    fn adjust(&mut self, input: &Input) {
        self.show_solid ^= input.was_pressed(Button::ShowModel);
    }

    fn step(&mut self, input: &Input) -> Duration {
        self.camera += PAN_PER_STEP * input.arrows();
        let start = std::time::Instant::now();
        let hit = input.pointer().and_then(|point| self.map.at([0, 0]).tile_at(point.floor().as_ivec2() + self.camera));
        let time = start.elapsed();
        self.pointed = hit.map(|(cell, tile)| format!("cell {cell:?}, tile {}", tile.index())).unwrap_or_default();
        time
    }

    fn restart(&mut self) {
        let middle =
            |solid: hitmask::Rect| IVec2::from(solid.position) + IVec2::from(solid.size.map(|side| (side / 2) as i32));
        self.camera = self.map.at([0, 0]).bounds().map_or(IVec2::ZERO, middle) - SIZE / 2;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(VIEW, BACKGROUND);
        self.art.draw(canvas, &self.map, self.camera);
        if self.show_solid {
            let placed = self.map.at(-self.camera);
            canvas.fill_where(VIEW, SOLID, |pixel| placed.contains_point(pixel.as_vec2() + 0.5));
        }
        hud::draw_warnings(canvas, self.warning.iter().cloned());
    }

    fn captions(&self) -> Captions {
        Captions {
            status: format!("inspect | layer {}", self.layer),
            score: self.pointed.clone(),
            keys: "Arrows pan | M solid pixels",
        }
    }

    fn autopilot(&self) -> Input {
        Input::default()
    }

    fn summary(&self) -> String {
        let warning = self.warning.as_ref().map(|warning| format!("\nwarning: {warning}")).unwrap_or_default();
        format!("layer: {}\nmap: {:?}{warning}", self.layer, self.map)
    }
}

//! A Tiled map or an LDtk level: its colliders over its art.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use glam::IVec2;
use image::Rgba;

use crate::{
    canvas::{Canvas, SIZE, VIEW},
    hud,
    input::{Button, Input},
    map_art::Read,
    own_map::{OwnMap, Role, Rules, Unnamed},
    scene::{Captions, Scene},
};

const BACKGROUND: Rgba<u8> = Rgba([30, 34, 44, 255]);
const PAN_PER_STEP: i32 = 8;

pub struct InspectLevel {
    map: OwnMap,
    camera: IVec2,
    pointed: String,
    show_colliders: bool,
}

impl InspectLevel {
    pub fn with_rules(path: &Path, rules: &Rules, read: Read<'_>) -> Result<Self> {
        let map = OwnMap::open(path, rules, Unnamed::Lowest, read)?;
        let mut scene = Self { map, camera: IVec2::ZERO, pointed: String::new(), show_colliders: true };
        scene.restart();
        Ok(scene)
    }
}

impl Scene for InspectLevel {
    fn adjust(&mut self, input: &Input) {
        self.show_colliders ^= input.was_pressed(Button::ShowModel);
    }

    fn step(&mut self, input: &Input) -> Duration {
        self.camera += PAN_PER_STEP * input.arrows();
        let (start, pixel) = (Instant::now(), input.pointer().map(|point| point.floor().as_ivec2() + self.camera));
        self.pointed = self.map.bodies.iter().rev().find_map(|body| body.describe(pixel?)).unwrap_or_default();
        start.elapsed()
    }

    fn restart(&mut self) {
        let bounds = self.map.bounds(|body| body.role != Role::Other).or_else(|| self.map.bounds(|_| true));
        self.camera = bounds.map_or(IVec2::ZERO, |it| it.min + (it.max - it.min) / 2) - SIZE / 2;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(VIEW, BACKGROUND);
        self.map.art.draw(canvas, self.camera);
        if self.show_colliders {
            self.map.bodies.iter().for_each(|body| body.draw(canvas, self.camera));
        }
        hud::draw_warnings(canvas, self.map.warnings.iter());
    }

    fn captions(&self) -> Captions {
        let status = match &self.map.layers[..] {
            [layer] => format!("inspect | layer {layer}"),
            layers => format!("inspect | {} layers", layers.len()),
        };
        Captions { status, score: self.pointed.clone(), keys: "Arrows pan | M colliders" }
    }

    fn autopilot(&self) -> Input {
        Input::default()
    }

    fn summary(&self) -> String {
        let maps = self.map.bodies.iter().filter_map(|body| body.collider.tile_map());
        self.map.summary() + &String::from_iter(maps.map(|map| format!("\nmap: {map:?}")))
    }
}

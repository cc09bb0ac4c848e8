//! A platformer on a Tiled map, in which `World::walk` moves every character.

mod controls;
mod pilot;
mod play;
mod stage;
mod view;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use glam::{IVec2, Vec2, vec2};

use self::{play::Play, stage::Stage};
use crate::{
    canvas::{Canvas, SIZE},
    input::Input,
    map_art::Read,
    scene::{Captions, Scene},
};

/// The share of the way to the hero that the camera goes in a step.
const CAMERA_EASING: f32 = 0.1;

pub struct Level {
    stage: Stage,
    play: Play,
    camera: Vec2,
    faces_left: bool,
}

impl Level {
    pub fn new() -> Result<Self> {
        Stage::built_in().map(Self::on)
    }

    /// Plays on one layer of the user's own map.
    pub fn open(path: &Path, layer: &str, read: Read<'_>) -> Result<Self> {
        Stage::open(path, layer, read).map(Self::on)
    }

    fn on(stage: Stage) -> Self {
        let mut level = Self { play: Play::new(&stage), stage, camera: Vec2::ZERO, faces_left: false };
        level.camera = level.camera_target();
        level
    }

    fn camera_target(&self) -> Vec2 {
        let [min, max] = self.stage.bounds.map(|corner| corner.as_vec2());
        let centered = IVec2::from(self.play.hero.position()).as_vec2() - SIZE.as_vec2() * vec2(0.45, 0.6);
        centered.max(min.with_y(f32::MIN)).min(max - SIZE.as_vec2())
    }
}

impl Scene for Level {
    fn adjust(&mut self, _input: &Input) {}

    fn step(&mut self, input: &Input) -> Duration {
        let start = Instant::now();
        self.play.step(&self.stage, input);
        let time = start.elapsed();
        if input.arrows().x != 0 {
            self.faces_left = input.arrows().x < 0;
        }
        self.camera = self.camera.lerp(self.camera_target(), CAMERA_EASING);
        time
    }

    fn restart(&mut self) {
        (self.play, self.faces_left) = (Play::new(&self.stage), false);
        self.camera = self.camera_target();
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(self, canvas);
    }

    fn captions(&self) -> Captions {
        Captions {
            status: format!("level | World::walk among {} colliders", self.play.world.len()),
            score: format!("coins {} | deaths {}", self.play.tally.coins, self.play.tally.deaths),
            keys: "Arrows run | Up or Space jump | Down drop",
        }
    }

    fn autopilot(&self) -> Input {
        pilot::run(&self.play)
    }

    fn summary(&self) -> String {
        let (tally, [x, y]) = (&self.play.tally, self.play.hero.position());
        let finished = tally.finished_at.map_or("no".into(), |step| format!("at step {step}"));
        let counts = [
            ("coins", tally.coins),
            ("stomps", tally.stomps),
            ("deaths", tally.deaths),
            ("crushes", tally.crushes),
            ("steps on the lift", tally.lift_steps),
            ("steps inside a solid", tally.steps_inside),
        ];
        let counts = counts.map(|(name, value)| format!("{name}: {value}")).join("\n");
        format!("hero x: {x}\nhero y: {y}\nfinished: {finished}\n{counts}")
    }
}

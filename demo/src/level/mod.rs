//! A platformer on a Tiled map, in which `World::walk_collider` moves every character.

mod animation;
mod colliders;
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
use glam::{Vec2, vec2};
use hitmask::{Surfaces, World};

pub use self::colliders::Key;
use self::{play::Play, stage::Stage};
use crate::{
    canvas::{Canvas, SIZE},
    input::{Button, Input},
    map_art::Read,
    own_map::Rules,
    scene::{Captions, Scene},
};

/// The fraction of its distance to the hero that the camera covers in one step.
const CAMERA_EASING: f32 = 0.1;

pub struct Level {
    stage: Stage,
    play: Play,
    camera: Vec2,
    show_colliders: bool,
}

impl Level {
    pub fn new() -> Result<Self> {
        Stage::built_in().map(Self::on)
    }

    /// Plays on the user's own map.
    pub fn with_rules(path: &Path, rules: &Rules, read: Read<'_>) -> Result<Self> {
        Stage::open(path, rules, read).map(Self::on)
    }

    pub fn world(&self) -> &World<Key> {
        &self.play.world
    }

    /// What the hero touched in the last step, or `None` while the hero is dead.
    pub fn surfaces(&self) -> Option<Surfaces<Key>> {
        (self.play.respawn_in == 0).then_some(self.play.surfaces)
    }

    fn on(stage: Stage) -> Self {
        let show_colliders = stage.own_map.as_ref().is_some_and(|map| map.has_unseen_solids);
        let mut level = Self { play: Play::new(&stage), stage, camera: Vec2::ZERO, show_colliders };
        level.camera = level.camera_target();
        level
    }

    fn camera_target(&self) -> Vec2 {
        let [min, max] = self.stage.bounds.map(|corner| corner.as_vec2());
        let centered = self.play.hero().as_vec2() - SIZE.as_vec2() * vec2(0.45, 0.6);
        let clamped = centered.max(min.with_y(f32::MIN)).min(max - SIZE.as_vec2());
        // A small map stays in the middle. Above it, there must be room to jump.
        let is_small = (max - min).cmplt(SIZE.as_vec2() - vec2(0.0, 240.0));
        Vec2::select(is_small, (min + max - SIZE.as_vec2()) / 2.0, clamped)
    }
}

impl Scene for Level {
    fn adjust(&mut self, input: &Input) {
        self.show_colliders ^= input.was_pressed(Button::ShowModel);
    }

    fn step(&mut self, input: &Input) -> Duration {
        let start = Instant::now();
        self.play.step(&self.stage, input);
        let time = start.elapsed();
        self.camera = self.camera.lerp(self.camera_target(), CAMERA_EASING);
        time
    }

    fn restart(&mut self) {
        self.play = Play::new(&self.stage);
        self.camera = self.camera_target();
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(canvas, &self.stage, &self.play, self.camera, self.show_colliders);
    }

    fn captions(&self) -> Captions {
        Captions {
            status: format!("level | World::walk_collider among {} colliders", self.play.world.len()),
            score: format!("coins {} | deaths {}", self.play.tally.coins, self.play.tally.deaths),
            keys: "Arrows run | Up or Space jump | Down drop",
        }
    }

    fn autopilot(&self) -> Input {
        pilot::run(&self.play)
    }

    fn summary(&self) -> String {
        let (tally, [x, y]) = (&self.play.tally, self.play.hero().to_array());
        let finished = tally.finished_at.map_or("no".into(), |step| format!("at step {step}"));
        let counts = [
            ("coins", tally.coins),
            ("stomps", tally.stomps),
            ("deaths", tally.deaths),
            ("crushes", tally.crushes),
            ("steps on the lift", tally.lift_steps),
            ("steps on the plank", tally.plank_steps),
            ("steps pushing", tally.push_steps),
            ("steps inside a solid", tally.steps_inside),
        ];
        let counts = counts.map(|(name, value)| format!("{name}: {value}")).join("\n");
        let map = self.stage.own_map.as_ref().map(|map| format!("\n{}", map.summary())).unwrap_or_default();
        format!("hero x: {x}\nhero y: {y}\nfinished: {finished}\n{counts}{map}")
    }
}

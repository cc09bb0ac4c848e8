//! A crowd of drifting sprites, in which every overlapping pair is found at each step.

mod drifter;
mod view;

use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;
use glam::IVec2;
use hitmask::{Mask, PairFinder};

use self::{
    drifter::{Drifter, PIVOT, SILHOUETTES, SPRITE_SIDE},
    view::Camera,
};
use crate::{
    canvas::Canvas,
    input::{Button, Input},
    scene::{Captions, Scene},
};

pub const DEFAULT_COUNT: u32 = 20_000;
pub const MAX_COUNT: u32 = 4_000_000;
/// The field grows with the count, so that each sprite has a square of this side.
const SPACING: f32 = 48.0;

pub struct Swarm {
    seed: u64,
    count: u32,
    masks: Vec<Mask>,
    drifters: Vec<Drifter>,
    finder: PairFinder,
    pairs: usize,
    camera: Camera,
}

impl Swarm {
    pub fn new(count: u32, seed: u64) -> Result<Self> {
        let masks = SILHOUETTES.iter().map(|is_solid| {
            Mask::from_fn(SPRITE_SIDE, SPRITE_SIDE, |pixel| is_solid(IVec2::from(pixel).as_vec2() + 0.5 - PIVOT))
        });
        let masks = masks.collect::<Result<_, _>>()?;
        let (finder, camera) = (PairFinder::new(), Camera::default());
        let mut swarm = Self { seed, count, masks, drifters: Vec::new(), finder, pairs: 0, camera };
        swarm.scatter();
        Ok(swarm)
    }

    /// Returns half the side of the field, which is centred on the origin.
    fn reach(&self) -> f32 {
        (self.count as f32).sqrt() * SPACING / 2.0
    }

    fn scatter(&mut self) {
        let (mut rng, reach) = (Rng::with_seed(self.seed), self.reach());
        self.drifters.clear();
        self.drifters.extend((0..self.count).map(|_| Drifter::random(&mut rng, reach)));
        self.collide();
    }

    /// Lights the sprites that touch, and returns the time that finding them took.
    fn collide(&mut self) -> Duration {
        let start = Instant::now();
        let pairs = self.finder.within(&self.drifters, |drifter| drifter.posed(&self.masks));
        let time = start.elapsed();
        self.pairs = pairs.len();
        self.drifters.iter_mut().for_each(|drifter| drifter.is_lit = false);
        for &index in pairs.as_flattened() {
            self.drifters[index as usize].is_lit = true;
        }
        time
    }
}

impl Scene for Swarm {
    fn adjust(&mut self, input: &Input) {
        let count = match (input.was_pressed(Button::Grow), input.was_pressed(Button::Shrink)) {
            (true, false) => (self.count * 2).min(MAX_COUNT),
            (false, true) => (self.count / 2).max(1),
            _ => self.count,
        };
        if count != self.count {
            self.count = count;
            self.scatter();
        }
        self.camera.steer(input, self.reach());
    }

    fn step(&mut self, _input: &Input) -> Duration {
        let reach = self.reach();
        self.drifters.iter_mut().for_each(|drifter| drifter.drift(reach));
        self.collide()
    }

    fn restart(&mut self) {
        self.camera = Camera::default();
        self.scatter();
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(canvas, &self.camera, &self.drifters, &self.masks);
    }

    fn captions(&self) -> Captions {
        Captions {
            status: format!("swarm | {} sprites", self.count),
            score: format!("{} pairs", self.pairs),
            keys: "Arrows pan | Z/X zoom | W/S double/halve",
        }
    }

    fn autopilot(&self) -> Input {
        Input::default()
    }

    fn summary(&self) -> String {
        let lit = self.drifters.iter().filter(|drifter| drifter.is_lit).count();
        format!("sprites: {}\npairs: {}\nlit: {lit}", self.count, self.pairs)
    }
}

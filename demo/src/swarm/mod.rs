//! A drifting crowd in which every sprite is collided with every other.

mod view;

use std::{
    f32::consts::TAU,
    time::{Duration, Instant},
};

use anyhow::Result;
use fastrand::Rng;
use glam::{IVec2, Vec2, vec2};
use hitmask::{Mask, PairFinder, Pose, Posed};

use self::view::Camera;
use crate::{
    canvas::Canvas,
    input::{Button, Input},
    scene::{Captions, Scene},
};

pub const DEFAULT_COUNT: u32 = 20_000;
pub const MAX_COUNT: u32 = 4_000_000;
const SPRITE_SIDE: u32 = 24;
const PIVOT: Vec2 = Vec2::splat(SPRITE_SIDE as f32 / 2.0);
/// The field grows with the count, so that each sprite has a square of this side.
const SPACING: f32 = 48.0;
const SPINNING_SHARE: f32 = 0.125;

/// Whether a point, measured from the sprite's centre, is solid: a star, a ring, a moon and a cross.
const SILHOUETTES: [fn(Vec2) -> bool; 4] = [
    |point| point.length() < 8.5 + 3.5 * (5.0 * point.x.atan2(-point.y)).cos(),
    |point| (6.0..10.0).contains(&point.length()),
    |point| point.length() < 11.0 && point.distance(vec2(6.0, -3.0)) > 9.0,
    |point| point.abs().min_element() < 2.0 && point.length() < 11.0,
];

struct Drifter {
    center: Vec2,
    velocity: Vec2,
    angle: f32,
    spin: f32,
    kind: u8,
    is_lit: bool,
}

impl Drifter {
    fn random(rng: &mut Rng, reach: f32) -> Self {
        let mut signed = || rng.f32() * 2.0 - 1.0;
        let (center, velocity, spin) = (vec2(signed(), signed()) * reach, vec2(signed(), signed()), signed() * 0.08);
        let spin = if rng.f32() < SPINNING_SHARE { spin } else { 0.0 };
        Self { center, velocity, angle: 0.0, spin, kind: rng.u8(..SILHOUETTES.len() as u8), is_lit: false }
    }

    fn drift(&mut self, reach: f32) {
        self.center += self.velocity;
        let is_outside = self.center.abs().cmpgt(Vec2::splat(reach));
        self.velocity = Vec2::select(is_outside, self.velocity.copysign(-self.center), self.velocity);
        if self.spin != 0.0 {
            self.angle = (self.angle + self.spin) % TAU;
        }
    }

    fn posed<'a>(&self, masks: &'a [Mask]) -> Posed<'a> {
        masks[usize::from(self.kind)].posed(Pose::new(self.center).with_pivot(PIVOT).with_rotation(self.angle))
    }
}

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

    /// Half the side of the field, whose middle is the origin.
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
        view::draw(self, canvas);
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

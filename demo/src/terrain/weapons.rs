//! Shots, which are rays, and grenades, which bounce.

use glam::Vec2;
use hitmask::{Bounce, Circle, Collider, Filter, Strike};

use super::{
    colliders::{ACTORS, Colliders, GROUND, Key},
    land::GRAVITY,
};

pub const SHOT_SPEED: f32 = 90.0;
pub const GRENADE_RADIUS: f32 = 4.0;
const SHOT_STEPS: u32 = 10;
const THROW_SPEED: f32 = 9.0;
const FUSE_STEPS: u32 = 120;
const BOUNCE: Bounce = Bounce::new(0.55, 0.3);

#[derive(Clone)]
pub struct Shot {
    pub position: Vec2,
    pub heading: Vec2,
    pub steps_left: u32,
}

impl Shot {
    pub fn new(position: Vec2, heading: Vec2) -> Self {
        Self { position, heading, steps_left: SHOT_STEPS }
    }

    /// Flies for one step, and returns where it struck, if it did.
    pub fn fly(&mut self, colliders: &Colliders) -> Option<Vec2> {
        let (from, to) = (self.position, self.position + self.heading * SHOT_SPEED);
        let hit = colliders.raycast(from, to, Filter::layers(GROUND));
        self.position = to;
        self.steps_left = if hit.is_some() { 0 } else { self.steps_left - 1 };
        hit.map(|(_, hit)| hit.point.into())
    }
}

#[derive(Clone)]
pub struct Grenade {
    pub key: Key,
    velocity: [f32; 2],
    pub fuse: u32,
    pub last_bounce: Option<Strike>,
}

impl Grenade {
    pub fn throw(colliders: &mut Colliders, key: Key, from: Vec2, heading: Vec2) -> Self {
        // As a sensor, it holds up no falling piece.
        let shell = Collider::new(Circle::new(Vec2::ZERO, GRENADE_RADIUS)).sensor();
        colliders.insert(key, shell.with_position(from).with_layers(ACTORS, GROUND));
        Self { key, velocity: (heading * THROW_SPEED).into(), fuse: FUSE_STEPS, last_bounce: None }
    }

    /// Flies for one step, and returns whether it struck the ground.
    pub fn fly(&mut self, colliders: &mut Colliders) -> bool {
        self.fuse -= 1;
        self.velocity[1] += GRAVITY;
        let strike = colliders.bounce(self.key, &mut self.velocity, BOUNCE).map(|(_, strike)| strike);
        self.last_bounce = strike.or(self.last_bounce);
        strike.is_some()
    }
}

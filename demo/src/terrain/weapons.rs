//! Shots, which are rays, and grenades, which are swept masks.

use glam::{IVec2, Vec2};
use hitmask::{Impact, Mask, Placed};

use super::GRAVITY;

pub const SHOT_SPEED: f32 = 90.0;
pub const GRENADE_SIDE: i32 = 8;
const SHOT_STEPS: u32 = 10;
const THROW_SPEED: f32 = 9.0;
const FUSE_STEPS: u32 = 120;
/// The shares of its speed that a bounce leaves a grenade: off the ground, and along it.
const REBOUND: f32 = 0.55;
const ROLL: f32 = 0.9;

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
    pub fn fly(&mut self, ground: Placed<'_>) -> Option<Vec2> {
        let (from, to) = (self.position, self.position + self.heading * SHOT_SPEED);
        let hit = ground.raycast(from, to);
        self.position = to;
        self.steps_left = if hit.is_some() { 0 } else { self.steps_left - 1 };
        hit.map(|hit| from.lerp(to, hit.t))
    }
}

#[derive(Clone)]
pub struct Grenade {
    pub center: Vec2,
    velocity: Vec2,
    pub fuse: u32,
    pub last_bounce: Option<Impact>,
}

impl Grenade {
    pub fn new(center: Vec2, heading: Vec2) -> Self {
        Self { center, velocity: heading * THROW_SPEED, fuse: FUSE_STEPS, last_bounce: None }
    }

    pub fn corner(&self) -> IVec2 {
        self.center.floor().as_ivec2() - GRENADE_SIDE / 2
    }

    /// Flies for one step, and returns whether it bounced.
    pub fn fly(&mut self, shell: &Mask, ground: Placed<'_>) -> bool {
        self.fuse -= 1;
        self.velocity.y += GRAVITY;
        let from = self.corner();
        self.center += self.velocity;
        let Some(impact) = shell.at(from).sweep(self.corner() - from, ground) else { return false };
        self.center = (IVec2::from(impact.stop) + GRENADE_SIDE / 2).as_vec2() + 0.5;
        let normal = Vec2::from(impact.normal);
        let inward = normal * self.velocity.dot(normal).min(0.0);
        self.velocity = (self.velocity - inward) * ROLL - inward * REBOUND;
        self.last_bounce = Some(impact);
        true
    }
}

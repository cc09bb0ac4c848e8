//! One sprite of the swarm: its shape and its motion.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, vec2};
use hitmask::{Mask, Pose, Posed};

pub const SPRITE_SIDE: u32 = 24;
pub const PIVOT: Vec2 = Vec2::splat(SPRITE_SIDE as f32 / 2.0);
const SPINNING_SHARE: f32 = 0.125;

/// Whether a point, measured from the sprite's centre, is solid: a star, a ring, a moon and a cross.
pub const SILHOUETTES: [fn(Vec2) -> bool; 4] = [
    |point| point.length() < 8.5 + 3.5 * (5.0 * point.x.atan2(-point.y)).cos(),
    |point| (6.0..10.0).contains(&point.length()),
    |point| point.length() < 11.0 && point.distance(vec2(6.0, -3.0)) > 9.0,
    |point| point.abs().min_element() < 2.0 && point.length() < 11.0,
];

pub struct Drifter {
    pub center: Vec2,
    velocity: Vec2,
    angle: f32,
    spin: f32,
    pub kind: u8,
    pub is_lit: bool,
}

impl Drifter {
    pub fn random(rng: &mut Rng, reach: f32) -> Self {
        let mut signed = || rng.f32() * 2.0 - 1.0;
        let (center, velocity, spin) = (vec2(signed(), signed()) * reach, vec2(signed(), signed()), signed() * 0.08);
        let spin = if rng.f32() < SPINNING_SHARE { spin } else { 0.0 };
        Self { center, velocity, angle: 0.0, spin, kind: rng.u8(..SILHOUETTES.len() as u8), is_lit: false }
    }

    pub fn drift(&mut self, reach: f32) {
        self.center += self.velocity;
        let is_outside = self.center.abs().cmpgt(Vec2::splat(reach));
        self.velocity = Vec2::select(is_outside, self.velocity.copysign(-self.center), self.velocity);
        if self.spin != 0.0 {
            self.angle = (self.angle + self.spin) % TAU;
        }
    }

    pub fn posed<'a>(&self, masks: &'a [Mask]) -> Posed<'a> {
        masks[usize::from(self.kind)].posed(Pose::new(self.center).with_pivot(PIVOT).with_rotation(self.angle))
    }
}

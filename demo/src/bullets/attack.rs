//! What the boss fires, and when.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec2;

const STEPS_PER_BLOOM: u32 = 44;
const BLOOMS_PER_PATTERN: u32 = 12;
const BULLETS_PER_BLOOM: u32 = 420;
/// The fraction of the circle that the petals fill. The gaps between them are lanes to fly in.
const PETAL_SHARE: f32 = 0.62;
const DART: usize = 3;

#[derive(Clone)]
pub struct Bullet {
    pub center: Vec2,
    pub angle: f32,
    pub speed: f32,
    /// How fast the bullet turns, in radians per step.
    pub curl: f32,
    pub kind: usize,
    pub is_grazing: bool,
}

impl Bullet {
    pub fn velocity(&self) -> Vec2 {
        Vec2::from_angle(self.angle) * self.speed
    }
}

/// Returns the bullets that the boss fires in this step. `twist` rotates every flower pattern by the same angle.
pub fn volley(clock: u32, wave: u32, twist: f32, boss: Vec2, ship: Vec2, rng: &mut Rng) -> Vec<Bullet> {
    let haste = 1.0 + 0.15 * wave as f32;
    let bullet = |angle: f32, speed: f32, curl, kind| {
        let center = boss + Vec2::from_angle(angle) * 16.0;
        Bullet { center, angle, speed: speed * haste, curl, kind, is_grazing: false }
    };
    let mut volley = Vec::new();
    if clock.is_multiple_of(STEPS_PER_BLOOM) {
        let bloom = clock / STEPS_PER_BLOOM;
        let pattern = (bloom / BLOOMS_PER_PATTERN + wave) as usize;
        let (petals, curl, drift) = [(7, 0.0, 0.06), (5, 0.0016, -0.05), (10, -0.001, 0.04)][pattern % 3];
        let count = BULLETS_PER_BLOOM / petals;
        volley.extend((0..BULLETS_PER_BLOOM).map(|index| {
            // Each petal is a closed loop of bullets, which opens as it flies.
            let (sin, cos) = (TAU * (index % count) as f32 / count as f32).sin_cos();
            let turns = ((index / count) as f32 + 0.5 * PETAL_SHARE * sin) / petals as f32;
            bullet(twist + drift * bloom as f32 + TAU * turns, 1.05 + 0.11 * cos, curl, bloom as usize % DART)
        }));
    }
    if clock % 150 >= 126 && clock.is_multiple_of(6) {
        let aim = (ship - boss).to_angle() + 0.06 * (rng.f32() - 0.5);
        volley.extend([-0.4, 0.0, 0.4].map(|spread| bullet(aim + spread, 2.8, 0.0, DART)));
    }
    volley
}

/// Returns the bullet that a turret fires in this step, if any.
pub fn turret_shot(clock: u32, turret: Vec2, angle: f32) -> Option<Bullet> {
    let center = turret + Vec2::from_angle(angle) * 20.0;
    (clock % 150 == 60).then_some(Bullet { center, angle, speed: 2.4, curl: 0.0, kind: DART, is_grazing: false })
}

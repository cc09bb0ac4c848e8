//! The character, who walks and jumps.

use glam::{IVec2, Vec2, ivec2};
use hitmask::{Capsule, Collider, Surface, Surfaces, Walker};

use super::{
    colliders::{ACTORS, Colliders, GROUND, Key},
    land::GRAVITY,
};

pub const BODY: IVec2 = ivec2(18, 30);
const START: [f32; 2] = [300.0, 190.0];
const STEP_HEIGHT: u32 = 3;
const WALK_SPEED: f32 = 2.4;
const JUMP_SPEED: f32 = 7.5;

#[derive(Clone, Default)]
pub struct Player {
    fall_speed: f32,
    pub surfaces: Surfaces<Key>,
}

pub fn position(colliders: &Colliders) -> IVec2 {
    Vec2::from(colliders.position(Key::Player).unwrap_or_default()).as_ivec2()
}

pub fn center(colliders: &Colliders) -> Vec2 {
    (position(colliders) + BODY / 2).as_vec2()
}

impl Player {
    pub fn new(colliders: &mut Colliders) -> Self {
        let radius = BODY.x as f32 / 2.0;
        let body = Collider::new(Capsule::new([radius; 2], BODY.as_vec2() - radius, radius)).with_position(START);
        colliders.insert(Key::Player, body.with_walker(Walker::new([0, 0], STEP_HEIGHT)).with_layers(ACTORS, GROUND));
        Self::default()
    }

    pub fn walk(&mut self, arrows: IVec2, colliders: &mut Colliders) {
        let jumps = arrows.y < 0 && self.surfaces.ground.is_some();
        let motion = [arrows.x as f32 * WALK_SPEED, if jumps { -JUMP_SPEED } else { self.fall_speed + GRAVITY }];
        self.surfaces = colliders.walk_collider(Key::Player, motion).unwrap_or_default();
        self.fall_speed = self.surfaces.stop(motion)[1];
    }

    pub fn is_blocked(&self) -> bool {
        self.surfaces.wall.is_some()
    }

    /// What the last step touched, by name.
    pub fn contacts(&self) -> impl Iterator<Item = (&'static str, Surface<Key>)> {
        let Surfaces { ground, wall, ceiling, .. } = self.surfaces;
        let named = [("ground", ground), ("wall", wall), ("ceiling", ceiling)];
        named.into_iter().filter_map(|(name, surface)| Some((name, surface?)))
    }
}

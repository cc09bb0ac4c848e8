//! The character, who walks and jumps.

use anyhow::Result;
use glam::{IVec2, Vec2, ivec2, vec2};
use hitmask::{Mask, Placed, Surface, Surfaces, Walker};

use super::GRAVITY;

pub const BODY: IVec2 = ivec2(18, 30);
const START: [i32; 2] = [300, 190];
const STEP_HEIGHT: u32 = 3;
const WALK_SPEED: f32 = 2.4;
const JUMP_SPEED: f32 = 7.5;

#[derive(Clone)]
pub struct Player {
    body: Mask,
    walker: Walker,
    fall_speed: f32,
    surfaces: Option<Surfaces>,
}

impl Player {
    pub fn new() -> Result<Self> {
        let radius = BODY.x as f32 / 2.0;
        let capsule = Mask::from_fn(BODY.x as u32, BODY.y as u32, |pixel| {
            let center = IVec2::from(pixel).as_vec2() + 0.5;
            center.distance(vec2(radius, center.y.clamp(radius, BODY.y as f32 - radius))) <= radius
        })?;
        Ok(Self { body: capsule, walker: Walker::new(START, STEP_HEIGHT), fall_speed: 0.0, surfaces: None })
    }

    pub fn walk(&mut self, arrows: IVec2, ground: Placed<'_>) {
        let jumps = arrows.y < 0 && self.surfaces.is_some_and(|surfaces| surfaces.ground.is_some());
        self.fall_speed = if jumps { -JUMP_SPEED } else { self.fall_speed + GRAVITY };
        let surfaces = self.walker.walk(&self.body, [arrows.x as f32 * WALK_SPEED, self.fall_speed], ground);
        let stopper = if self.fall_speed < 0.0 { surfaces.ceiling } else { surfaces.ground };
        if stopper.is_some() {
            self.fall_speed = 0.0;
        }
        self.surfaces = Some(surfaces);
    }

    pub fn position(&self) -> IVec2 {
        self.walker.position().into()
    }

    pub fn center(&self) -> Vec2 {
        (self.position() + BODY / 2).as_vec2()
    }

    pub fn placed(&self) -> Placed<'_> {
        self.body.at(self.position())
    }

    pub fn is_blocked(&self) -> bool {
        self.surfaces.is_some_and(|surfaces| surfaces.wall.is_some())
    }

    /// What the last step touched, by name.
    pub fn contacts(&self) -> impl Iterator<Item = (&'static str, Surface)> {
        let named =
            |touched: Surfaces| [("ground", touched.ground), ("wall", touched.wall), ("ceiling", touched.ceiling)];
        self.surfaces.into_iter().flat_map(named).filter_map(|(name, surface)| Some((name, surface?)))
    }
}

//! A character on hilly ground, which shots and grenades carve. What they cut loose falls.

mod art;
mod colliders;
mod land;
mod player;
mod weapons;
mod world;

use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;
use glam::{ivec2, vec2};

use self::{
    land::WORLD,
    world::{Tally, World},
};
use crate::{
    canvas::Canvas,
    input::{Button, Input},
    scene::{Captions, Scene},
};

/// The autopilot turns around after this many steps, which is about the time that it takes to cross the world.
const PATROL_STEPS: u64 = 1500;

pub struct Terrain {
    start: World,
    world: World,
    /// The y of the distant hills in each column.
    horizon: Vec<i32>,
    show_contacts: bool,
}

impl Terrain {
    pub fn new(seed: u64) -> Result<Self> {
        let mut rng = Rng::with_seed(seed);
        let start = World::new(&mut rng)?;
        let horizon = land::rolling(&mut rng, 130, 130.0).map(|height| 150 + height).collect();
        Ok(Self { world: start.clone(), start, horizon, show_contacts: false })
    }
}

impl Scene for Terrain {
    fn adjust(&mut self, input: &Input) {
        self.show_contacts ^= input.was_pressed(Button::ShowModel);
    }

    fn step(&mut self, input: &Input) -> Duration {
        let world = &mut self.world;
        world.use_weapons(input);
        let start = Instant::now();
        world.advance(input.arrows());
        let collision_time = start.elapsed();
        world.tally.steps += 1;
        world.tally.buried_steps += u64::from(world.is_anything_buried());
        collision_time
    }

    fn restart(&mut self) {
        self.world = self.start.clone();
    }

    fn draw(&self, canvas: &mut Canvas) {
        art::draw(canvas, &self.world, &self.horizon, self.show_contacts);
    }

    fn captions(&self) -> Captions {
        Captions {
            status: format!("A mask of {}x{}, and {} pieces", WORLD.x, WORLD.y, self.world.land.pieces.len()),
            score: format!("Craters {}", self.world.tally.craters),
            keys: "Arrows move | Mouse fire, throw | M normals",
        }
    }

    /// Patrols the world, firing and throwing now and then, and jumps and digs when a wall is in the way.
    fn autopilot(&self) -> Input {
        let World { colliders, player, tally, .. } = &self.world;
        let ahead = if (tally.steps / PATROL_STEPS).is_multiple_of(2) { 1 } else { -1 };
        let (is_blocked, throws) = (player.is_blocked(), tally.steps % 100 == 20);
        let mut input = Input::from_arrows(ivec2(ahead, -i32::from(is_blocked || tally.steps % 170 == 169)));
        let dip = if is_blocked || throws { -0.6 } else { 0.2 };
        input.point_at(player::center(colliders) - self.world.camera() + 100.0 * vec2(ahead as f32, dip));
        if throws {
            input.press(Button::RightMouse);
        } else if self.world.is_loaded() && (is_blocked || tally.steps % 45 == 44) {
            input.press(Button::LeftMouse);
        }
        input
    }

    fn summary(&self) -> String {
        let World { colliders, land, player, tally: Tally { craters, bounces, buried_steps, .. }, .. } = &self.world;
        let [x, y] = player::position(colliders).into();
        let falls = land.pieces.iter().filter_map(|(&key, it)| Some(colliders.position(key)?[1] as i32 - it.home.y));
        let contacts: Vec<&str> = player.contacts().map(|(name, _)| name).collect();
        format!(
            "player x: {x}\nplayer y: {y}\ntouching: {}\ncraters: {craters}\ncarved pixels: {}\nbounces: {bounces}\n\
             pieces: {}\nfarthest fall: {}\nsteps inside the ground: {buried_steps}",
            if contacts.is_empty() { "nothing".into() } else { contacts.join(", ") },
            self.start.ground_pixels() - self.world.ground_pixels(),
            land.pieces.len(),
            falls.max().unwrap_or(0),
        )
    }
}

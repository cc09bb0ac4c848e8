//! A character on hilly ground, which shots and grenades carve.

mod art;
mod land;
mod player;
mod weapons;

use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;
use glam::{Vec2, ivec2, vec2};
use hitmask::{Circle, Mask};

use self::{
    land::{Land, WORLD},
    player::Player,
    weapons::{GRENADE_SIDE, Grenade, Shot},
};
use crate::{
    canvas::{Canvas, SIZE},
    input::{Button, Input},
    scene::{Captions, Scene},
};

const GRAVITY: f32 = 0.3;
const SHOT_CRATER: f32 = 18.0;
const GRENADE_CRATER: f32 = 44.0;
const RELOAD_STEPS: u32 = 8;
const BLAST_STEPS: u32 = 14;
/// The autopilot turns round after this many steps: about the time to cross the world.
const PATROL_STEPS: u64 = 1500;

pub struct Terrain {
    start: World,
    world: World,
    shell: Mask,
    /// The y of the distant hills in each column.
    horizon: Vec<i32>,
    show_contacts: bool,
}

/// All that a restart puts back.
#[derive(Clone)]
struct World {
    land: Land,
    player: Player,
    aim: Vec2,
    reload: u32,
    shots: Vec<Shot>,
    grenades: Vec<Grenade>,
    blasts: Vec<Blast>,
    tally: Tally,
}

#[derive(Clone)]
struct Blast {
    center: Vec2,
    radius: f32,
    age: u32,
}

#[derive(Clone, Default)]
struct Tally {
    steps: u64,
    craters: u64,
    bounces: u64,
    /// Steps that ended with the player or a grenade overlapping the ground.
    buried_steps: u64,
}

impl World {
    /// The world point at the canvas's top-left corner.
    fn camera(&self) -> Vec2 {
        vec2((self.player.center().x - SIZE.x as f32 / 2.0).clamp(0.0, (WORLD.x - SIZE.x) as f32), 0.0)
    }

    fn use_weapons(&mut self, input: &Input) {
        let hand = self.player.center();
        let aim = input.pointer().and_then(|pointer| (pointer + self.camera() - hand).try_normalize());
        self.aim = aim.unwrap_or(self.aim);
        self.reload = self.reload.saturating_sub(1);
        if input.is_down(Button::LeftMouse) && self.reload == 0 {
            self.shots.push(Shot::new(hand, self.aim));
            self.reload = RELOAD_STEPS;
        }
        if input.was_pressed(Button::RightMouse) {
            self.grenades.push(Grenade::new(hand, self.aim));
        }
    }

    fn move_weapons(&mut self, shell: &Mask) {
        let ground = self.land.placed();
        let strikes = self.shots.iter_mut().filter_map(|shot| shot.fly(ground));
        self.blasts.extend(strikes.map(|center| Blast { center, radius: SHOT_CRATER, age: 0 }));
        self.shots.retain(|shot| shot.steps_left > 0);
        for grenade in &mut self.grenades {
            self.tally.bounces += u64::from(grenade.fly(shell, ground));
        }
        let spent = self.grenades.extract_if(.., |grenade| grenade.fuse == 0);
        self.blasts.extend(spent.map(|grenade| Blast { center: grenade.center, radius: GRENADE_CRATER, age: 0 }));
    }

    fn advance_blasts(&mut self) {
        for blast in &mut self.blasts {
            if blast.age == 0 {
                self.land.carve(blast.center, blast.radius);
                self.tally.craters += 1;
            }
            blast.age += 1;
        }
        self.blasts.retain(|blast| blast.age < BLAST_STEPS);
    }

    fn is_anything_buried(&self, shell: &Mask) -> bool {
        let ground = self.land.placed();
        ground.overlaps(self.player.placed()) || ground.hits_any(&self.grenades, |grenade| shell.at(grenade.corner()))
    }
}

impl Terrain {
    pub fn new(seed: u64) -> Result<Self> {
        let mut rng = Rng::with_seed(seed);
        let start = World {
            land: Land::new(&mut rng)?,
            player: Player::new()?,
            aim: Vec2::X,
            reload: 0,
            shots: Vec::new(),
            grenades: Vec::new(),
            blasts: Vec::new(),
            tally: Tally::default(),
        };
        let mut shell = Mask::new(GRENADE_SIDE as u32, GRENADE_SIDE as u32)?;
        let radius = GRENADE_SIDE as f32 / 2.0;
        shell.draw(Circle::new([radius; 2], radius));
        let horizon = land::rolling(&mut rng, 130, 130.0).map(|height| 150 + height).collect();
        Ok(Self { world: start.clone(), start, shell, horizon, show_contacts: false })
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
        world.move_weapons(&self.shell);
        world.advance_blasts();
        world.player.walk(input.arrows(), world.land.placed());
        let collision_time = start.elapsed();
        world.tally.steps += 1;
        world.tally.buried_steps += u64::from(world.is_anything_buried(&self.shell));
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
            status: format!("One mask of {}x{}", WORLD.x, WORLD.y),
            score: format!("Craters {}", self.world.tally.craters),
            keys: "Arrows move | Mouse fire, throw | M normals",
        }
    }

    /// Patrols the world, firing and throwing now and then, and jumps and digs when a wall is in the way.
    fn autopilot(&self) -> Input {
        let World { player, tally, .. } = &self.world;
        let ahead = if (tally.steps / PATROL_STEPS).is_multiple_of(2) { 1 } else { -1 };
        let (is_blocked, throws) = (player.is_blocked(), tally.steps % 100 == 20);
        let mut input = Input::from_arrows(ivec2(ahead, -i32::from(is_blocked || tally.steps % 170 == 169)));
        let dip = if is_blocked || throws { -0.6 } else { 0.2 };
        input.point_at(player.center() - self.world.camera() + 100.0 * vec2(ahead as f32, dip));
        if throws {
            input.press(Button::RightMouse);
        } else if is_blocked || tally.steps % 45 == 44 {
            input.press(Button::LeftMouse);
        }
        input
    }

    fn summary(&self) -> String {
        let World { land, player, tally: Tally { craters, bounces, buried_steps, .. }, .. } = &self.world;
        let [x, y] = player.position().into();
        let contacts: Vec<&str> = player.contacts().map(|(name, _)| name).collect();
        format!(
            "player x: {x}\nplayer y: {y}\ntouching: {}\ncraters: {craters}\ncarved pixels: {}\nbounces: {bounces}\n\
             steps inside the ground: {buried_steps}",
            if contacts.is_empty() { "nothing".into() } else { contacts.join(", ") },
            self.start.land.count() - land.count(),
        )
    }
}

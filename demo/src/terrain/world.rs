//! The state of the terrain scene, and the rules for its weapons and blasts.

use anyhow::Result;
use fastrand::Rng;
use glam::{IVec2, Vec2, vec2};
use hitmask::{Circle, Events, Filter, Surface};

use super::{
    colliders::{Colliders, GROUND, Key},
    land::{Land, WORLD},
    player::{self, Player},
    weapons::{Grenade, Shot},
};
use crate::{
    canvas::SIZE,
    input::{Button, Input},
};

const SHOT_CRATER: f32 = 18.0;
const GRENADE_CRATER: f32 = 44.0;
const HELMET_DENT: f32 = 10.0;
const RELOAD_STEPS: u32 = 8;
const MAX_WAITING_CLICKS: usize = 16;
pub const BLAST_STEPS: u32 = 14;

/// The state that a restart resets.
#[derive(Clone)]
pub struct World {
    pub colliders: Colliders,
    events: Events<Key>,
    grenades_thrown: u32,
    pub land: Land,
    pub player: Player,
    pub aim: Vec2,
    reload: u32,
    /// The clicks that wait for the reload.
    clicks: usize,
    pub shots: Vec<Shot>,
    pub grenades: Vec<Grenade>,
    pub blasts: Vec<Blast>,
    pub tally: Tally,
}

#[derive(Clone)]
pub struct Blast {
    pub center: Vec2,
    pub radius: f32,
    pub age: u32,
}

#[derive(Clone, Default)]
pub struct Tally {
    pub steps: u64,
    pub craters: u64,
    pub bounces: u64,
    /// Steps that ended with the player, a grenade or a piece overlapping the ground.
    pub buried_steps: u64,
}

impl World {
    pub fn new(rng: &mut Rng) -> Result<Self> {
        let mut colliders = Colliders::new();
        Ok(Self {
            land: Land::new(rng, &mut colliders)?,
            player: Player::new(&mut colliders),
            colliders,
            events: Events::new(),
            grenades_thrown: 0,
            aim: Vec2::X,
            reload: 0,
            clicks: 0,
            shots: Vec::new(),
            grenades: Vec::new(),
            blasts: Vec::new(),
            tally: Tally::default(),
        })
    }

    /// The world point at the canvas's top-left corner.
    pub fn camera(&self) -> Vec2 {
        vec2((player::center(&self.colliders).x - SIZE.x as f32 / 2.0).clamp(0.0, (WORLD.x - SIZE.x) as f32), 0.0)
    }

    /// Whether a click in the next step would fire at once.
    pub fn is_loaded(&self) -> bool {
        self.reload <= 1
    }

    pub fn use_weapons(&mut self, input: &Input) {
        let hand = player::center(&self.colliders);
        let aim = input.pointer().and_then(|pointer| (pointer + self.camera() - hand).try_normalize());
        self.aim = aim.unwrap_or(self.aim);
        self.reload = self.reload.saturating_sub(1);
        self.clicks = (self.clicks + input.presses(Button::LeftMouse)).min(MAX_WAITING_CLICKS);
        if self.reload == 0 && (self.clicks > 0 || input.is_down(Button::LeftMouse)) {
            self.shots.push(Shot::new(hand, self.aim));
            (self.reload, self.clicks) = (RELOAD_STEPS, self.clicks.saturating_sub(1));
        }
        for _ in 0..input.presses(Button::RightMouse) {
            self.grenades.push(Grenade::throw(&mut self.colliders, Key::Grenade(self.grenades_thrown), hand, self.aim));
            self.grenades_thrown += 1;
        }
    }

    /// Moves the pieces first, so that they carry what stands on them.
    pub fn advance(&mut self, arrows: IVec2) {
        self.land.drop_pieces(&mut self.colliders);
        self.move_weapons();
        self.advance_blasts();
        self.player.walk(arrows, &mut self.colliders);
        // A piece would ride on the player's head and stop every jump, so the helmet breaks it.
        if let Some(Surface { obstacle: Key::Piece(_), point, .. }) = self.player.surfaces.ceiling {
            self.land.carve(&mut self.colliders, Circle::new(IVec2::from(point).as_vec2(), HELMET_DENT));
        }
        self.colliders.update(&mut self.events);
    }

    fn move_weapons(&mut self) {
        let strikes = self.shots.iter_mut().filter_map(|shot| shot.fly(&self.colliders));
        self.blasts.extend(strikes.map(|center| Blast { center, radius: SHOT_CRATER, age: 0 }));
        self.shots.retain(|shot| shot.steps_left > 0);
        for grenade in &mut self.grenades {
            self.tally.bounces += u64::from(grenade.fly(&mut self.colliders));
        }
        let spent = self.grenades.extract_if(.., |grenade| grenade.fuse == 0);
        let centers = spent.filter_map(|grenade| Some(self.colliders.remove(grenade.key)?.position().into()));
        self.blasts.extend(centers.map(|center| Blast { center, radius: GRENADE_CRATER, age: 0 }));
    }

    fn advance_blasts(&mut self) {
        for blast in &mut self.blasts {
            if blast.age == 0 {
                self.land.carve(&mut self.colliders, Circle::new(blast.center, blast.radius));
                self.tally.craters += 1;
            }
            blast.age += 1;
        }
        self.blasts.retain(|blast| blast.age < BLAST_STEPS);
    }

    pub fn is_anything_buried(&self) -> bool {
        let is_buried = |key| {
            let ground = Filter::layers(GROUND).except(key);
            self.colliders.shape(key).is_some_and(|shape| self.colliders.overlapping(shape, ground).next().is_some())
        };
        self.colliders.keys().filter(|key| !matches!(key, Key::Land | Key::Bedrock)).any(is_buried)
    }

    /// The number of solid pixels in the ground and its pieces.
    pub fn ground_pixels(&self) -> u64 {
        self.colliders.keys().filter_map(|key| Some(self.colliders.get(key)?.mask()?.count())).sum()
    }
}

//! The rules: walking, seeing, being caught and winning.

use glam::Vec2;
use hitmask::{Baked, Events, Mask, Sight, World};

use super::{
    guard::Guard,
    museum::{self, ENTRANCE, Key, THIEF_SPEED},
};
use crate::canvas::SIZE;

const RANGE: f32 = 280.0;
const ALARM_STEPS: u32 = 60;

pub struct Heist {
    pub world: World<Key>,
    events: Events<Key>,
    pub guards: Vec<Guard>,
    /// Which way the thief faces, as a unit vector.
    pub heading: Vec2,
    /// What the thief sees now.
    pub view: Baked,
    /// What the thief has never seen.
    pub fog: Mask,
    /// Steps since this attempt began.
    pub clock: u32,
    /// Steps left until the next attempt, while the thief is caught.
    pub alarm: u32,
    pub times_caught: u32,
    pub has_jewel: bool,
}

impl Heist {
    pub fn new(seed: u64) -> Self {
        let mut fog = Mask::new(SIZE.x as u32, SIZE.y as u32).expect("the canvas is small");
        fog.fill();
        let mut heist = Self {
            world: museum::build(),
            events: Events::new(),
            guards: Guard::all(seed),
            heading: Vec2::X,
            view: Baked::default(),
            fog,
            clock: 0,
            alarm: 0,
            times_caught: 0,
            has_jewel: false,
        };
        heist.look();
        heist
    }

    pub fn thief(&self) -> Vec2 {
        self.world.position(Key::Thief).expect("the thief is never removed").into()
    }

    pub fn step(&mut self, arrows: Vec2) {
        if self.has_jewel {
            return;
        }
        if self.alarm > 0 {
            self.alarm -= 1;
            if self.alarm == 0 {
                self.world.teleport(Key::Thief, ENTRANCE);
                self.clock = 0;
                self.look();
            }
            return;
        }
        self.clock += 1;
        self.heading = arrows.normalize_or(self.heading);
        self.world.walk_collider(Key::Thief, arrows.normalize_or_zero() * THIEF_SPEED);
        self.world.update(&mut self.events);
        self.look();
        if self.events.started().contains(&[Key::Thief, Key::Jewel]) {
            self.has_jewel = true;
        } else if self.guards.iter().any(|guard| guard.notices(self.world.shape(Key::Thief))) {
            self.alarm = ALARM_STEPS;
            self.times_caught += 1;
        }
    }

    fn look(&mut self) {
        self.guards.iter_mut().for_each(|guard| guard.patrol(self.clock, &self.world));
        let sight = Sight::new(self.thief(), RANGE);
        self.world.visible(sight, museum::walls(), &mut self.view).expect("the range is small");
        self.fog.erase(&self.view);
    }
}

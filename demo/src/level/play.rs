//! The rules. A step moves the platforms, walks each character once, and updates the world.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, vec2};
use hitmask::{Collider, Events, Pose, Surfaces, World};

use super::{
    animation::{Frame, STANDING, frame_index},
    colliders::{HERO, Key, character},
    controls::Controls,
    stage::{Stage, room_near},
};
use crate::input::{Button, Input};

pub const PRESS_PERIOD: u32 = 150;
/// Keyframes. Each is a step, and the fraction of its drop that the press has then made.
const PRESS_PATH: [(u32, f32); 5] = [(0, 0.0), (70, 0.0), (82, 1.0), (105, 1.0), (PRESS_PERIOD, 0.0)];
const LIFT_PERIOD: u32 = 290;
const PLANK_PERIOD: u32 = 260;
const BEETLE_SPEED: f32 = 0.8;
const PUSH_SPEED: f32 = 1.5;
/// How fast beetles and the crate fall.
const FALL_SPEED: f32 = 4.0;
const RESPAWN_STEPS: u32 = 40;

#[derive(Default)]
pub struct Tally {
    pub coins: u32,
    pub stomps: u32,
    pub deaths: u32,
    pub crushes: u32,
    pub lift_steps: u32,
    pub plank_steps: u32,
    pub push_steps: u32,
    /// Steps that ended inside a solid with no report of a crush.
    pub steps_inside: u32,
    pub finished_at: Option<u32>,
}

pub struct Play {
    pub world: World<Key>,
    pub controls: Controls,
    pub surfaces: Surfaces<Key>,
    /// The number of steps until the hero respawns, or 0 while the hero is alive.
    pub respawn_in: u32,
    pub clock: u32,
    pub tally: Tally,
    pub is_crate_stuck: bool,
    frame: usize,
    faces_left: bool,
    beetle_speeds: Vec<f32>,
    events: Events<Key>,
}

fn press_offset(clock: u32, drop: f32) -> Vec2 {
    let now = clock % PRESS_PERIOD;
    let next = PRESS_PATH.partition_point(|&(step, _)| step <= now);
    let ((start, from), (end, to)) = (PRESS_PATH[next - 1], PRESS_PATH[next]);
    vec2(0.0, drop * from + drop * (to - from) * (now - start) as f32 / (end - start) as f32)
}

/// The lift eases up and down, and swings away from the cliff on the way.
fn lift_offset(clock: u32, reach: Vec2) -> Vec2 {
    let (sin, cos) = (TAU * (clock % LIFT_PERIOD) as f32 / LIFT_PERIOD as f32).sin_cos();
    vec2(-reach.x * sin * sin, reach.y * (cos - 1.0) / 2.0)
}

impl Play {
    pub fn new(stage: &Stage) -> Self {
        let (mut world, hero) = (stage.world.clone(), Collider::new(stage.hero[STANDING][0].mask.clone()));
        world.insert(Key::Hero, character(hero, HERO).with_position(stage.start.as_vec2()));
        Self {
            world,
            is_crate_stuck: false,
            controls: Controls::default(),
            surfaces: Surfaces::default(),
            respawn_in: 0,
            clock: 0,
            tally: Tally::default(),
            frame: STANDING,
            faces_left: false,
            beetle_speeds: vec![BEETLE_SPEED; stage.patrols.len()],
            events: Events::new(),
        }
    }

    pub fn hero_frame<'a>(&self, stage: &'a Stage) -> &'a Frame {
        &stage.hero[self.frame][usize::from(self.faces_left)]
    }

    /// The top-left corner of the hero's frame.
    pub fn hero(&self) -> IVec2 {
        Vec2::from(self.world.position(Key::Hero).unwrap_or_default()).as_ivec2()
    }

    pub fn step(&mut self, stage: &Stage, input: &Input) {
        self.clock += 1;
        self.move_platforms(stage);
        self.walk_crate();
        self.walk_beetles(stage);
        match self.respawn_in {
            0 => self.walk_hero(stage, input),
            1 => self.respawn(stage),
            _ => self.respawn_in -= 1,
        }
        self.world.update(&mut self.events);
        self.react();
    }

    fn move_platforms(&mut self, stage: &Stage) {
        let (lift, press) = (lift_offset(self.clock, stage.lift_reach), press_offset(self.clock, stage.press_drop));
        for (key, offset) in [(Key::Lift, lift), (Key::Press, press)] {
            if let Some(home) = stage.world.position(key) {
                self.world.set_position(key, Vec2::from(home) + offset);
            }
        }
        if let Some(axle) = stage.world.position(Key::Plank) {
            let tilt = stage.plank_tilt * (TAU * (self.clock % PLANK_PERIOD) as f32 / PLANK_PERIOD as f32).sin();
            let pose = Pose::new(axle).with_pivot(stage.plank.size().as_vec2() / 2.0);
            self.world.set_pose(Key::Plank, pose.with_rotation(tilt));
        }
    }

    /// The crate is a character that walks away from the hero while the hero leans on it.
    fn walk_crate(&mut self) {
        let leaning = self.surfaces.wall.filter(|wall| wall.obstacle == Key::Crate && self.respawn_in == 0);
        let push = leaning.map_or(0.0, |_| PUSH_SPEED.copysign(self.controls.velocity.x));
        let surfaces = self.world.walk_collider(Key::Crate, [push, FALL_SPEED]);
        self.is_crate_stuck = surfaces.is_some_and(|it| it.wall.is_some());
        self.tally.push_steps += u32::from(leaning.is_some());
    }

    fn walk_beetles(&mut self, stage: &Stage) {
        for (index, (speed, &(home, range))) in self.beetle_speeds.iter_mut().zip(&stage.patrols).enumerate() {
            let Some(surfaces) = self.world.walk_collider(Key::Beetle(index), [*speed, FALL_SPEED]) else { continue };
            let gone = self.world.position(Key::Beetle(index)).map_or(0, |[x, _]| x as i32 - home.x);
            if surfaces.wall.is_some() || (*speed > 0.0 && gone >= range) || (*speed < 0.0 && gone <= 0) {
                *speed = -*speed;
            }
        }
    }

    fn walk_hero(&mut self, stage: &Stage, input: &Input) {
        if input.was_pressed(Button::Down) {
            self.world.drop_through(Key::Hero);
        }
        let motion = self.controls.motion(input, self.surfaces.ground.is_some());
        if input.arrows().x != 0 {
            self.faces_left = input.arrows().x < 0;
        }
        self.frame = frame_index(motion, self.surfaces.ground.is_some(), self.clock);
        let body = &self.hero_frame(stage).mask;
        self.world.set_shape(Key::Hero, body.clone());
        self.surfaces = self.world.walk_collider(Key::Hero, motion).unwrap_or_default();
        // The hero keeps running at a wall, so as to keep up with a crate that gives way.
        self.controls.velocity.y = self.surfaces.stop(motion)[1];

        match self.surfaces.ground.map(|it| it.obstacle) {
            Some(beetle @ Key::Beetle(_)) => {
                self.world.remove(beetle);
                self.controls.bounce();
                self.tally.stomps += 1;
            }
            Some(Key::Lift) => self.tally.lift_steps += 1,
            Some(Key::Plank) => self.tally.plank_steps += 1,
            _ => {}
        }
        if self.surfaces.crushed || self.hero().y > stage.bounds[1].y {
            self.tally.crushes += u32::from(self.surfaces.crushed);
            self.die();
        } else if !self.world.has_room_for(Key::Hero, body.clone()) {
            self.tally.steps_inside += 1;
        }
    }

    fn react(&mut self) {
        let mut is_hurt = self.events.bumps().iter().any(|&bump| match bump {
            // A beetle that was stomped has gone.
            [Key::Hero, beetle @ Key::Beetle(_)] | [beetle @ Key::Beetle(_), Key::Hero] => {
                self.world.contains_key(beetle)
            }
            _ => false,
        });
        for &pair in self.events.started() {
            match pair {
                [coin @ Key::Coin(_), Key::Hero] => self.tally.coins += u32::from(self.world.remove(coin).is_some()),
                [Key::Flag, Key::Hero] => _ = self.tally.finished_at.get_or_insert(self.clock),
                [Key::Spikes, Key::Hero] => is_hurt = true,
                _ => {}
            }
        }
        if is_hurt {
            self.die();
        }
    }

    fn die(&mut self) {
        if self.respawn_in == 0 {
            (self.respawn_in, self.controls.velocity) = (RESPAWN_STEPS, Vec2::ZERO);
            self.tally.deaths += 1;
        }
    }

    fn respawn(&mut self, stage: &Stage) {
        // The crate may have been pushed to the start.
        self.world.teleport(Key::Hero, room_near(&self.world, stage.start).unwrap_or(stage.start).as_vec2());
        (self.respawn_in, self.controls, self.surfaces) = Default::default();
    }
}

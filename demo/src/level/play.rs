//! The rules. A step moves the platforms, walks each character once, and updates the world.

use glam::{IVec2, Vec2};
use hitmask::{Collider, Events, Filter, Surfaces, Walker, World};

use super::{controls::Controls, stage::Stage};
use crate::input::{Button, Input};

pub const SOLID: u32 = 1;
pub const HERO: u32 = 2;
pub const BEETLE: u32 = 4;
pub const HAZARD: u32 = 8;
pub const PRIZE: u32 = 16;

pub const PRESS_PERIOD: u32 = 150;
/// Pairs of a step and how far down from its place on the map a platform then is.
const PRESS_PATH: [(u32, f32); 5] = [(0, 0.0), (70, 0.0), (82, 96.0), (105, 96.0), (PRESS_PERIOD, 0.0)];
const LIFT_PATH: [(u32, f32); 5] = [(0, 0.0), (50, 0.0), (150, -192.0), (190, -192.0), (290, 0.0)];
const BEETLE_SPEED: f32 = 0.8;
const RESPAWN_STEPS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Ground,
    Edge(i32),
    Ledges,
    Spikes,
    Lift,
    Press,
    Flag,
    Coin(u32),
    Beetle(usize),
    Hero,
}

#[derive(Default)]
pub struct Tally {
    pub coins: u32,
    pub stomps: u32,
    pub deaths: u32,
    pub crushes: u32,
    pub lift_steps: u32,
    /// Steps that ended inside a solid with no report of a crush.
    pub steps_inside: u32,
    pub finished_at: Option<u32>,
}

pub struct Play {
    pub world: World<Key>,
    pub hero: Walker,
    pub controls: Controls,
    pub surfaces: Surfaces<Key>,
    /// While it is above 0, the hero is down.
    pub respawn_in: u32,
    pub clock: u32,
    pub tally: Tally,
    /// Each with its speed.
    beetles: Vec<(Walker, f32)>,
    events: Events<Key>,
}

fn walker(at: IVec2) -> Walker {
    Walker::new(at, 4).with_max_slope(50_f32.to_radians()).with_corner_nudge(4).with_grounded_steps().with_max_push(8)
}

fn place_of(walker: &Walker) -> [f32; 2] {
    walker.position().map(|along| along as f32)
}

fn along(path: &[(u32, f32); 5], clock: u32) -> f32 {
    let now = clock % path[4].0;
    let next = path.partition_point(|&(step, _)| step <= now);
    let ((start, from), (end, to)) = (path[next - 1], path[next]);
    from + (to - from) * (now - start) as f32 / (end - start) as f32
}

impl Play {
    pub fn new(stage: &Stage) -> Self {
        let (mut world, hero) = (stage.world.clone(), walker(stage.start));
        let collider = Collider::new(stage.body.clone()).with_position(place_of(&hero));
        world.insert(Key::Hero, collider.with_layers(HERO, HAZARD | PRIZE));
        Self {
            world,
            hero,
            controls: Controls::default(),
            surfaces: Surfaces::default(),
            respawn_in: 0,
            clock: 0,
            tally: Tally::default(),
            beetles: stage.patrols.iter().map(|&(at, _)| (walker(at), BEETLE_SPEED)).collect(),
            events: Events::new(),
        }
    }

    pub fn step(&mut self, stage: &Stage, input: &Input) {
        self.clock += 1;
        for (key, path) in [(Key::Lift, &LIFT_PATH), (Key::Press, &PRESS_PATH)] {
            if let Some([x, y]) = stage.world.get(key).map(|home| home.position()) {
                self.world.set_position(key, [x, y + along(path, self.clock)]);
            }
        }
        self.walk_beetles(stage);
        match self.respawn_in {
            0 => self.walk_hero(stage, input),
            1 => self.respawn(stage),
            _ => self.respawn_in -= 1,
        }
        self.world.update(&mut self.events);
        for key in self.world.touching(Key::Hero).collect::<Vec<_>>() {
            match key {
                Key::Coin(_) => self.tally.coins += u32::from(self.world.remove(key).is_some()),
                Key::Flag => _ = self.tally.finished_at.get_or_insert(self.clock),
                Key::Spikes => self.die(),
                _ => {}
            }
        }
    }

    fn walk_beetles(&mut self, stage: &Stage) {
        for (index, &(home, range)) in stage.patrols.iter().enumerate() {
            let (key, (walker, speed)) = (Key::Beetle(index), &mut self.beetles[index]);
            if !self.world.contains_key(key) {
                continue;
            }
            let filter = Filter::layers(SOLID | BEETLE | HERO).except(key);
            let wall = self.world.walk(walker, &stage.beetle.mask, [*speed, 4.0], filter).wall;
            self.world.set_position(key, place_of(walker));
            let gone = walker.position()[0] - home.x;
            if wall.is_some() || (*speed > 0.0 && gone >= range) || (*speed < 0.0 && gone <= 0) {
                *speed = -*speed;
            }
            if wall.is_some_and(|wall| wall.obstacle == Key::Hero) {
                self.die();
            }
        }
    }

    fn walk_hero(&mut self, stage: &Stage, input: &Input) {
        if input.was_pressed(Button::Down) {
            self.hero.drop_through();
        }
        let motion = self.controls.motion(input, self.surfaces.ground.is_some());
        let filter = Filter::layers(SOLID | BEETLE);
        self.surfaces = self.world.walk(&mut self.hero, &stage.body, motion, filter);
        self.world.set_position(Key::Hero, place_of(&self.hero));

        let Surfaces { ground, wall, ceiling, crushed, .. } = self.surfaces;
        if (ground.is_some() && motion.y > 0.0) || (ceiling.is_some() && motion.y < 0.0) {
            self.controls.velocity.y = 0.0;
        }
        match [ground, wall].map(|surface| surface.map(|it| it.obstacle)) {
            [Some(beetle @ Key::Beetle(_)), _] => {
                self.world.remove(beetle);
                self.controls.bounce();
                self.tally.stomps += 1;
            }
            [_, Some(Key::Beetle(_))] => self.die(),
            [Some(Key::Lift), _] => self.tally.lift_steps += 1,
            _ => {}
        }
        if crushed || self.hero.position()[1] > stage.bounds[1].y {
            self.tally.crushes += u32::from(crushed);
            self.die();
        } else if !self.world.has_room(&stage.body, self.hero.position(), filter) {
            self.tally.steps_inside += 1;
        }
    }

    fn die(&mut self) {
        if self.respawn_in == 0 {
            (self.respawn_in, self.controls.velocity) = (RESPAWN_STEPS, Vec2::ZERO);
            self.tally.deaths += 1;
        }
    }

    fn respawn(&mut self, stage: &Stage) {
        self.hero.set_position(stage.start);
        self.world.teleport(Key::Hero, place_of(&self.hero));
        (self.respawn_in, self.controls, self.surfaces) = Default::default();
    }
}

//! A bullet hell game in which one `World` detects every collision. It rewinds time by restoring clones of the world.

mod art;
mod attack;
mod battle;
mod controls;
mod pilot;
mod view;

use std::{collections::VecDeque, time::Duration};

use anyhow::Result;
use hitmask::Events;

pub use self::controls::{LASER, REWIND};
use self::{
    art::Art,
    battle::{Battle, Key},
};
use crate::{
    canvas::Canvas,
    input::Input,
    scene::{Captions, Scene},
};

/// The number of steps between clones. Rewinding restores one clone per step, so it is this many times as fast as play.
const STEPS_PER_CLONE: u32 = 4;
const MAX_CLONES: usize = 60;

pub struct Bullets {
    seed: u64,
    art: Art,
    battle: Battle,
    past: VecDeque<Battle>,
    events: Events<Key>,
    is_rewinding: bool,
    steps: u32,
    rewound: u32,
}

impl Bullets {
    pub fn new(seed: u64) -> Result<Self> {
        let art = Art::new()?;
        let (battle, past, events) = (Battle::new(&art, seed), VecDeque::new(), Events::new());
        Ok(Self { seed, art, battle, past, events, is_rewinding: false, steps: 0, rewound: 0 })
    }
}

impl Scene for Bullets {
    fn adjust(&mut self, _input: &Input) {}

    fn step(&mut self, input: &Input) -> Duration {
        self.steps += 1;
        self.is_rewinding = input.is_down(REWIND);
        if self.is_rewinding
            && let Some(earlier) = self.past.pop_back()
        {
            self.rewound += self.battle.clock - earlier.clock;
            self.battle = earlier;
        }
        if self.is_rewinding || self.battle.lives == 0 {
            return Duration::ZERO;
        }
        if self.battle.clock.is_multiple_of(STEPS_PER_CLONE) {
            if self.past.len() == MAX_CLONES {
                self.past.pop_front();
            }
            self.past.push_back(self.battle.clone());
        }
        let steering = input.arrows().as_vec2().normalize_or_zero();
        self.battle.step(&self.art, &mut self.events, steering, input.is_down(LASER))
    }

    fn restart(&mut self) {
        self.battle = Battle::new(&self.art, self.seed);
        self.past.clear();
        (self.is_rewinding, self.steps, self.rewound) = (false, 0, 0);
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(canvas, &self.art, &self.battle, self.is_rewinding);
    }

    fn captions(&self) -> Captions {
        let Battle { world, wave, lives, tally, .. } = &self.battle;
        Captions {
            status: format!("bullets | World::update of {} colliders", world.len()),
            score: format!("wave {} | lives {lives} | score {}", wave + 1, tally.score),
            keys: "Arrows fly | Space laser (graze to charge) | hold Z rewind",
        }
    }

    fn autopilot(&self) -> Input {
        pilot::fly(&self.battle, self.steps)
    }

    fn summary(&self) -> String {
        let Battle { clock, wave, lives, bullets, tally, .. } = &self.battle;
        let lines = [
            ("clock", *clock),
            ("steps rewound", self.rewound),
            ("wave", wave + 1),
            ("lives", *lives),
            ("score", tally.score),
            ("bullets", bullets.len() as u32),
            ("grazes", tally.grazes),
            ("bullets burnt", tally.burnt),
            ("shots landed", tally.shots_landed),
            ("shots blocked", tally.shots_blocked),
            ("turrets destroyed", tally.turrets_destroyed),
            ("shots lost", tally.shots_lost),
        ];
        lines.map(|(name, value)| format!("{name}: {value}")).join("\n")
    }
}

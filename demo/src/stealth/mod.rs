//! A thief in a dark museum, where `World::visible` decides what the thief and the guards see.

mod art;
mod guard;
mod heist;
mod museum;
mod pilot;

use std::{
    cell::OnceCell,
    time::{Duration, Instant},
};

use glam::IVec2;

use self::{art::Backdrops, heist::Heist};
use crate::{
    canvas::{Canvas, SIZE},
    input::Input,
    scene::{Captions, Scene},
};

pub struct Stealth {
    seed: u64,
    heist: Heist,
    backdrops: Backdrops,
    /// Made only if the autopilot is used.
    plan: OnceCell<Vec<IVec2>>,
}

impl Stealth {
    pub fn new(seed: u64) -> Self {
        let heist = Heist::new(seed);
        Self { seed, backdrops: Backdrops::new(&heist.world), heist, plan: OnceCell::new() }
    }
}

impl Scene for Stealth {
    fn adjust(&mut self, _input: &Input) {}

    fn step(&mut self, input: &Input) -> Duration {
        let start = Instant::now();
        self.heist.step(input.arrows().as_vec2());
        start.elapsed()
    }

    fn restart(&mut self) {
        self.heist = Heist::new(self.seed);
    }

    fn draw(&self, canvas: &mut Canvas) {
        art::draw(canvas, &self.backdrops, &self.heist);
    }

    fn captions(&self) -> Captions {
        Captions {
            status: format!("stealth | World::visible for {} pairs of eyes", self.heist.guards.len() + 1),
            score: format!("caught {}", self.heist.times_caught),
            keys: "Arrows sneak to the jewel",
        }
    }

    fn autopilot(&self) -> Input {
        let plan = self.plan.get_or_init(|| pilot::plan(self.seed));
        Input::from_arrows(plan.get(self.heist.clock as usize).copied().unwrap_or_default())
    }

    fn summary(&self) -> String {
        let (heist, [x, y]) = (&self.heist, self.heist.thief().to_array());
        let finished = if heist.has_jewel { format!("after {} steps", heist.clock) } else { "no".into() };
        let uncovered = SIZE.element_product() as u64 - heist.fog.count();
        format!(
            "thief x: {x}\nthief y: {y}\nfinished: {finished}\ncaught: {}\npixels uncovered: {uncovered}",
            heist.times_caught
        )
    }
}

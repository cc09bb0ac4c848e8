//! What is the same for every scene: switching, pause, restart, timing and the text on screen.

use std::{collections::VecDeque, mem, time::Duration};

use hitmask::Backend;

use crate::{
    canvas::Canvas,
    hud,
    input::{Button, Input},
    scene::Scene,
};

/// The time on screen is a mean over this many steps, so that it can be read.
const STEPS_PER_READING: u32 = 20;

/// A scene being played.
pub struct Game {
    scene: Box<dyn Scene>,
    /// The other scenes, in the order in which they come up.
    waiting: VecDeque<Box<dyn Scene>>,
    paused: bool,
    steps: u64,
    total_time: Duration,
    time_since_reading: Duration,
    reading: Duration,
}

impl Game {
    pub fn new(scene: Box<dyn Scene>) -> Self {
        Self {
            scene,
            waiting: VecDeque::new(),
            paused: false,
            steps: 0,
            total_time: Duration::ZERO,
            time_since_reading: Duration::ZERO,
            reading: Duration::ZERO,
        }
    }

    /// Adds a scene to the end of the list that [`Button::NextScene`] cycles through.
    pub fn add_scene(&mut self, scene: Box<dyn Scene>) {
        self.waiting.push_back(scene);
    }

    fn switch_scene(&mut self) {
        if let Some(next) = self.waiting.pop_front() {
            self.waiting.push_back(mem::replace(&mut self.scene, next));
        }
    }

    /// The number of steps played so far, not counting pauses.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn step(&mut self, input: &Input) {
        if input.was_pressed(Button::NextScene) {
            self.switch_scene();
        }
        self.paused ^= input.was_pressed(Button::Pause);
        if input.was_pressed(Button::Restart) {
            self.scene.restart();
            self.paused = false;
        }
        self.scene.adjust(input);
        if self.paused {
            return;
        }
        let time = self.scene.step(input);
        self.steps += 1;
        self.total_time += time;
        self.time_since_reading += time;
        if self.steps.is_multiple_of(STEPS_PER_READING.into()) {
            self.reading = mem::take(&mut self.time_since_reading) / STEPS_PER_READING;
        }
    }

    pub fn step_on_autopilot(&mut self) {
        self.step(&self.scene.autopilot());
    }

    /// Draws a picture that depends on neither the clock nor the CPU.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_with_status_suffix(canvas, "");
    }

    /// Draws the picture with the collision time and the back end in the status line.
    pub fn draw_with_timing(&self, canvas: &mut Canvas) {
        let timing = format!(" | {:.1} us/step | {}", self.reading.as_secs_f64() * 1e6, Backend::active());
        self.draw_with_status_suffix(canvas, &timing);
    }

    fn draw_with_status_suffix(&self, canvas: &mut Canvas, suffix: &str) {
        self.scene.draw(canvas);
        let mut captions = self.scene.captions();
        captions.status.push_str(suffix);
        hud::draw_bars(canvas, &captions);
        if self.paused {
            hud::draw_banner(canvas, "Paused: P to go on");
        }
    }

    /// How the run went, as `name: value` lines.
    pub fn summary(&self) -> String {
        format!(
            "steps: {}\n{}\ncollision time: {:.1} us/step\nback end: {}",
            self.steps,
            self.scene.summary(),
            self.total_time.as_secs_f64() * 1e6 / self.steps.max(1) as f64,
            Backend::active(),
        )
    }
}

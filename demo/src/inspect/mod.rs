//! The inspector: two images that the user can drag, rotate, scale and flip. It shows their masks, the pixels that they
//! share, their contact, and their nearest points to the pointer.

mod level;
mod state;
mod subject;
mod view;

use std::{f32::consts::PI, path::Path, time::Duration};

use anyhow::Result;
use glam::{Vec2, vec2};

pub use self::level::InspectLevel;
use self::{
    state::{NAMES, STARTS, State},
    subject::Subject,
    view::Footprints,
};
use crate::{
    canvas::Canvas,
    input::{Button, Input},
    scene::{Captions, Scene},
};

/// The autopilot drags B to and fro between two points on either side of this one.
const TOUR_MIDDLE: Vec2 = vec2(400.0, 220.0);
const TOUR_STEPS: f32 = 480.0;

pub struct Inspect {
    state: State,
    footprints: Footprints,
    steps: u64,
}

impl Inspect {
    /// Loads the two images. Built-in art is used for a path that is `None`.
    pub fn new(paths: [Option<&Path>; 2]) -> Result<Self> {
        let mut scene = Self { state: State::new(paths)?, footprints: Footprints::new()?, steps: 0 };
        scene.restart();
        Ok(scene)
    }

    fn collide(&mut self) -> Duration {
        let time = self.state.collide();
        self.footprints.update(&self.state.subjects);
        time
    }
}

impl Scene for Inspect {
    fn adjust(&mut self, input: &Input) {
        self.state.show_masks ^= input.was_pressed(Button::ShowModel);
        self.state.show_outlines ^= input.was_pressed(Button::ShowOutlines);
    }

    fn step(&mut self, input: &Input) -> Duration {
        self.steps += 1;
        self.state.pointer = input.pointer();
        self.state.follow_mouse(input);
        self.state.follow_keys_and_wheel(input);
        self.collide()
    }

    fn restart(&mut self) {
        self.state.subjects.iter_mut().for_each(Subject::put_back);
        self.state.grip = None;
        self.steps = 0;
        self.collide();
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(canvas, &self.state, &self.footprints);
    }

    fn captions(&self) -> Captions {
        Captions {
            status: "inspect | two posed masks".into(),
            score: match self.state.contact {
                Some(contact) => format!("{} shared pixels, {:.1} deep", self.state.area, contact.depth),
                None => "apart".into(),
            },
            keys: "Space select other | M masks | O outlines",
        }
    }

    fn autopilot(&self) -> Input {
        let phase = 2.0 * PI * self.steps as f32 / TOUR_STEPS;
        let mut input = Input::default();
        input.point_at(TOUR_MIDDLE + (STARTS[1] - TOUR_MIDDLE) * phase.cos());
        input.press(Button::LeftMouse);
        if self.state.grip.is_some() {
            input.end_step();
        }
        if self.steps.is_multiple_of(4) {
            input.press(if phase.sin() >= 0.0 { Button::TurnLeft } else { Button::TurnRight });
        }
        input
    }

    fn summary(&self) -> String {
        let mut lines = vec![format!("shared pixels: {}", self.state.area)];
        for (name, subject) in NAMES.iter().zip(&self.state.subjects) {
            lines.extend(view::facts(subject).map(|(fact, value)| format!("{name} {fact}: {value}")));
        }
        lines.extend(self.state.warnings().map(|warning| format!("warning: {warning}")));
        lines.join("\n")
    }
}

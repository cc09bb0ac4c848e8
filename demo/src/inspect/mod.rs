//! Two images to drag, turn, scale and flip, with their masks, the pixels that they share, their contact and
//! their nearest points.

mod level;
mod subject;
mod view;

use std::{
    f32::consts::PI,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use glam::{Vec2, vec2};
use hitmask::Contact;

pub use self::level::InspectLevel;
use self::{
    subject::Subject,
    view::{Footprints, STAGE},
};
use crate::{
    canvas::Canvas,
    input::{Button, Input},
    scene::{Captions, Scene},
    sprite::Sprite,
};

const NAMES: [&str; 2] = ["A", "B"];
const ART: [&[u8]; 2] = [include_bytes!("../../assets/oak.png"), include_bytes!("../../assets/comet.png")];
const STARTS: [Vec2; 2] = [vec2(230.0, 260.0), vec2(590.0, 260.0)];
const TURN_PER_STEP: f32 = PI / 180.0;
const ZOOM_PER_STEP: f32 = 1.015;
const ZOOM_PER_NOTCH: f32 = 1.1;
/// The autopilot drags B to and fro between two points on either side of this one.
const TOUR_MIDDLE: Vec2 = vec2(400.0, 220.0);
const TOUR_STEPS: f32 = 480.0;

pub struct Inspect {
    subjects: [Subject; 2],
    selected: usize,
    /// Where the pointer was at the last step, while it holds the selected image.
    grip: Option<Vec2>,
    footprints: Footprints,
    area: u64,
    /// Which way B must move to be free of A.
    contact: Option<Contact>,
    /// From the pointer to the nearest point of each image that it is not in.
    gaps: Vec<[Vec2; 2]>,
    pointer: Option<Vec2>,
    show_masks: bool,
    show_outlines: bool,
    steps: u64,
}

impl Inspect {
    /// Built-in art stands in for a missing path.
    pub fn new(paths: [Option<&Path>; 2]) -> Result<Self> {
        let load = |index: usize| -> Result<Subject> {
            let sprite = paths[index].map_or_else(|| Sprite::from_encoded(ART[index]), Sprite::open)?;
            Ok(Subject::new(sprite, STARTS[index]))
        };
        let mut scene = Self {
            subjects: [load(0)?, load(1)?],
            selected: 1,
            grip: None,
            footprints: Footprints::new()?,
            area: 0,
            contact: None,
            gaps: Vec::new(),
            pointer: None,
            show_masks: false,
            show_outlines: true,
            steps: 0,
        };
        scene.restart();
        Ok(scene)
    }

    /// A solid pixel wins over a clear one, and then B, which is on top.
    fn subject_at(&self, pointer: Vec2) -> Option<usize> {
        let pixel = pointer.floor().as_ivec2();
        let solid = self.subjects.iter().rposition(|subject| subject.posed().contains_point(pointer));
        solid.or_else(|| self.subjects.iter().rposition(|subject| subject.sampler()(pixel).is_some()))
    }

    fn follow_mouse(&mut self, input: &Input) {
        let Some(pointer) = input.pointer() else { return };
        let buttons = [Button::LeftMouse, Button::RightMouse];
        if buttons.into_iter().any(|button| input.was_pressed(button)) {
            let picked = self.subject_at(pointer);
            self.selected = picked.unwrap_or(self.selected);
            self.grip = picked.map(|_| pointer);
        }
        let Some(last) = self.grip else { return };
        let placement = &mut self.subjects[self.selected].placement;
        if input.is_down(Button::LeftMouse) {
            placement.center += pointer - last;
        } else if input.is_down(Button::RightMouse) {
            let (from, to) = (last - placement.center, pointer - placement.center);
            placement.turn(from.perp_dot(to).atan2(from.dot(to)));
        }
        self.grip = buttons.into_iter().any(|button| input.is_down(button)).then_some(pointer);
    }

    fn follow_keys_and_wheel(&mut self, input: &Input) {
        if input.was_pressed(Button::SelectOther) {
            self.selected = 1 - self.selected;
            self.grip = None;
        }
        let axis = |less: Button, more: Button| f32::from(input.is_down(more)) - f32::from(input.is_down(less));
        let subject = &mut self.subjects[self.selected];
        subject.zoom(ZOOM_PER_STEP.powf(axis(Button::Shrink, Button::Grow)) * ZOOM_PER_NOTCH.powf(input.wheel()));
        let placement = &mut subject.placement;
        // With its middle on the stage, an image cannot be lost.
        placement.center =
            (placement.center + input.arrows().as_vec2()).clamp(STAGE.min.as_vec2(), STAGE.max.as_vec2());
        placement.turn(TURN_PER_STEP * axis(Button::TurnLeft, Button::TurnRight));
        for (button, signs) in [(Button::FlipX, vec2(-1.0, 1.0)), (Button::FlipY, vec2(1.0, -1.0))] {
            if input.was_pressed(button) {
                placement.flip(signs);
            }
        }
        for (button, levels) in [(Button::LowerThreshold, -1), (Button::RaiseThreshold, 1)] {
            if input.was_pressed(button) {
                subject.shift_threshold(levels);
            }
        }
        if input.was_pressed(Button::ColorKey) {
            subject.toggle_color_key();
        }
    }

    fn collide(&mut self) -> Duration {
        let start = Instant::now();
        let [a, b] = self.subjects.each_ref().map(Subject::posed);
        (self.area, self.contact) = (a.overlap_area(b), a.contact(b));
        self.gaps.clear();
        if let Some(pointer) = self.pointer {
            let nearest = [a, b].into_iter().filter_map(|posed| posed.nearest_to(pointer, f32::INFINITY));
            self.gaps.extend(nearest.map(|point| [pointer, point.into()]).filter(|[from, to]| from != to));
        }
        let time = start.elapsed();
        self.footprints.update(&self.subjects);
        time
    }

    fn warnings(&self) -> impl Iterator<Item = String> {
        NAMES.iter().zip(&self.subjects).filter_map(|(name, subject)| Some(format!("{name} {}", subject.warning()?)))
    }
}

impl Scene for Inspect {
    fn adjust(&mut self, input: &Input) {
        self.show_masks ^= input.was_pressed(Button::ShowModel);
        self.show_outlines ^= input.was_pressed(Button::ShowOutlines);
    }

    fn step(&mut self, input: &Input) -> Duration {
        self.steps += 1;
        self.pointer = input.pointer();
        self.follow_mouse(input);
        self.follow_keys_and_wheel(input);
        self.collide()
    }

    fn restart(&mut self) {
        self.subjects.iter_mut().for_each(Subject::put_back);
        self.grip = None;
        self.steps = 0;
        self.collide();
    }

    fn draw(&self, canvas: &mut Canvas) {
        view::draw(self, canvas);
    }

    fn captions(&self) -> Captions {
        Captions {
            status: "inspect | two posed masks".into(),
            score: match self.contact {
                Some(contact) => format!("{} shared pixels, {:.1} deep", self.area, contact.depth),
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
        if self.grip.is_some() {
            input.end_step();
        }
        if self.steps.is_multiple_of(4) {
            input.press(if phase.sin() >= 0.0 { Button::TurnLeft } else { Button::TurnRight });
        }
        input
    }

    fn summary(&self) -> String {
        let mut lines = vec![format!("shared pixels: {}", self.area)];
        for (name, subject) in NAMES.iter().zip(&self.subjects) {
            lines.extend(view::facts(subject).map(|(fact, value)| format!("{name} {fact}: {value}")));
        }
        lines.extend(self.warnings().map(|warning| format!("warning: {warning}")));
        lines.join("\n")
    }
}

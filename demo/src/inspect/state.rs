//! The inspector's two images, how the mouse and the keys change them, and the results of the queries on them.

use std::{
    f32::consts::PI,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use glam::{Vec2, ivec2, vec2};
use hitmask::Contact;

use super::subject::Subject;
use crate::{
    canvas::SIZE,
    input::{Button, Input},
    rect::Rect,
    sprite::Sprite,
};

/// The part of the window that the text bars and the panel leave free.
pub const STAGE: Rect = Rect::new(ivec2(0, 26), ivec2(SIZE.x, 442));
pub const NAMES: [&str; 2] = ["A", "B"];
const ART: [&[u8]; 2] = [include_bytes!("../../assets/oak.png"), include_bytes!("../../assets/comet.png")];
pub const STARTS: [Vec2; 2] = [vec2(230.0, 260.0), vec2(590.0, 260.0)];
const TURN_PER_STEP: f32 = PI / 180.0;
const ZOOM_PER_STEP: f32 = 1.015;
const ZOOM_PER_NOTCH: f32 = 1.1;

pub struct State {
    pub subjects: [Subject; 2],
    pub selected: usize,
    /// The pointer's position at the last step, while it is dragging the selected image.
    pub grip: Option<Vec2>,
    pub area: u64,
    /// Which way B must move to be free of A.
    pub contact: Option<Contact>,
    /// A line from the pointer to the nearest point of each image that the pointer is outside.
    pub gaps: Vec<[Vec2; 2]>,
    pub pointer: Option<Vec2>,
    pub show_masks: bool,
    pub show_outlines: bool,
}

impl State {
    pub fn new(paths: [Option<&Path>; 2]) -> Result<Self> {
        let load = |index: usize| -> Result<Subject> {
            let sprite = paths[index].map_or_else(|| Sprite::from_encoded(ART[index]), Sprite::open)?;
            Ok(Subject::new(sprite, STARTS[index]))
        };
        Ok(Self {
            subjects: [load(0)?, load(1)?],
            selected: 1,
            grip: None,
            area: 0,
            contact: None,
            gaps: Vec::new(),
            pointer: None,
            show_masks: false,
            show_outlines: true,
        })
    }

    /// Picks the image under the pointer. A solid pixel is preferred to a transparent one. In a tie B wins, as it is on
    /// top.
    fn subject_at(&self, pointer: Vec2) -> Option<usize> {
        let pixel = pointer.floor().as_ivec2();
        let solid = self.subjects.iter().rposition(|subject| subject.posed().contains_point(pointer));
        solid.or_else(|| self.subjects.iter().rposition(|subject| subject.sampler()(pixel).is_some()))
    }

    pub fn follow_mouse(&mut self, input: &Input) {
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

    pub fn follow_keys_and_wheel(&mut self, input: &Input) {
        if input.was_pressed(Button::SelectOther) {
            self.selected = 1 - self.selected;
            self.grip = None;
        }
        let axis = |less: Button, more: Button| f32::from(input.is_down(more)) - f32::from(input.is_down(less));
        let subject = &mut self.subjects[self.selected];
        subject.zoom(ZOOM_PER_STEP.powf(axis(Button::Shrink, Button::Grow)) * ZOOM_PER_NOTCH.powf(input.wheel()));
        let placement = &mut subject.placement;
        // Keep the image's centre on the stage, so that it cannot be lost off screen.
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

    pub fn collide(&mut self) -> Duration {
        let start = Instant::now();
        let [a, b] = self.subjects.each_ref().map(Subject::posed);
        (self.area, self.contact) = (a.overlap_area(b), a.contact(b));
        self.gaps.clear();
        if let Some(pointer) = self.pointer {
            let nearest = [a, b].into_iter().filter_map(|posed| posed.nearest_to(pointer, f32::INFINITY));
            self.gaps.extend(nearest.map(|point| [pointer, point.into()]).filter(|[from, to]| from != to));
        }
        start.elapsed()
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        NAMES.iter().zip(&self.subjects).filter_map(|(name, subject)| Some(format!("{name} {}", subject.warning()?)))
    }
}

//! What the player does during one step.

use glam::{IVec2, ivec2};

/// A key, by what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    NextScene,
    Pause,
    Restart,
    /// Shows what is collided: masks, edges or outlines.
    ShowModel,
    NextMethod,
}

const ARROWS: [(Button, IVec2); 4] = [
    (Button::Left, ivec2(-1, 0)),
    (Button::Right, ivec2(1, 0)),
    (Button::Up, ivec2(0, -1)),
    (Button::Down, ivec2(0, 1)),
];

/// The buttons that are down, and those that went down since the last step.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<Button>,
    pressed: Vec<Button>,
}

impl Input {
    /// One press of `button` and nothing else.
    pub fn tap(button: Button) -> Self {
        Self { held: Vec::new(), pressed: vec![button] }
    }

    /// The arrows that point along `direction`, with y down.
    pub fn from_arrows(direction: IVec2) -> Self {
        let arrows = ARROWS.into_iter().filter(|(_, step)| step.dot(direction) > 0);
        Self { held: arrows.map(|(button, _)| button).collect(), pressed: Vec::new() }
    }

    /// Where the arrows point: -1, 0 or 1 on each axis, with y down.
    pub fn arrows(&self) -> IVec2 {
        ARROWS.into_iter().filter(|&(button, _)| self.is_down(button)).map(|(_, step)| step).sum()
    }

    /// Records that `button` went down. A keyboard's repeats count as one press.
    pub fn press(&mut self, button: Button) {
        if !self.held.contains(&button) {
            self.held.push(button);
            self.pressed.push(button);
        }
    }

    pub fn release(&mut self, button: Button) {
        self.held.retain(|&held| held != button);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Forgets the presses that a step has seen.
    pub fn end_step(&mut self) {
        self.pressed.clear();
    }

    pub fn was_pressed(&self, button: Button) -> bool {
        self.pressed.contains(&button)
    }

    /// Also true for a tap that began and ended between two steps.
    pub fn is_down(&self, button: Button) -> bool {
        self.held.contains(&button) || self.was_pressed(button)
    }
}

//! What the player does during one step.

/// A key, by what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Pause,
    Restart,
    ShowMasks,
    NextMethod,
}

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

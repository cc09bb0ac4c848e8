//! What the player does during one step.

use glam::{IVec2, Vec2, ivec2};

/// A key, named by its action, or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    NextScene,
    Pause,
    Restart,
    /// Shows the collision shapes: masks, edges or outlines.
    ShowModel,
    NextMethod,
    ShowOutlines,
    SelectOther,
    TurnLeft,
    TurnRight,
    Grow,
    Shrink,
    ZoomIn,
    ZoomOut,
    FlipX,
    FlipY,
    LowerThreshold,
    RaiseThreshold,
    ColorKey,
    LeftMouse,
    RightMouse,
}

const ARROWS: [(Button, IVec2); 4] = [
    (Button::Left, ivec2(-1, 0)),
    (Button::Right, ivec2(1, 0)),
    (Button::Up, ivec2(0, -1)),
    (Button::Down, ivec2(0, 1)),
];

/// The buttons that are down, those that went down since the last step, and the mouse.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<Button>,
    pressed: Vec<Button>,
    pointer: Option<Vec2>,
    wheel: f32,
    is_focused: bool,
}

impl Input {
    /// One press of `button` and nothing else.
    pub fn tap(button: Button) -> Self {
        Self { pressed: vec![button], ..Self::default() }
    }

    /// The arrows that point along `direction`, with y down.
    pub fn from_arrows(direction: IVec2) -> Self {
        let arrows = ARROWS.into_iter().filter(|(_, step)| step.dot(direction) > 0);
        Self { held: arrows.map(|(button, _)| button).collect(), ..Self::default() }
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

    pub fn release_all_keys(&mut self) {
        self.held.retain(|button| matches!(button, Button::LeftMouse | Button::RightMouse));
    }

    /// Releases the keys when focus is lost, since a key that is let go in another window sends no event.
    ///
    /// Only a change from focused to unfocused counts, because on macOS minifb 0.29 reports "not focused" for as long
    /// as the window has the focus.
    pub fn set_focus(&mut self, is_focused: bool) {
        if self.is_focused && !is_focused {
            self.release_all_keys();
        }
        self.is_focused = is_focused;
    }

    pub fn point_at(&mut self, pointer: Vec2) {
        self.pointer = Some(pointer);
    }

    /// Where the mouse was last seen, in canvas pixels. It may be outside the canvas.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    pub fn scroll(&mut self, notches: f32) {
        self.wheel += notches;
    }

    /// The notches that the wheel has turned since the last step; away from the player is positive.
    pub fn wheel(&self) -> f32 {
        self.wheel
    }

    /// Forgets the presses and the scrolling that a step has seen.
    pub fn end_step(&mut self) {
        self.pressed.clear();
        self.wheel = 0.0;
    }

    pub fn was_pressed(&self, button: Button) -> bool {
        self.pressed.contains(&button)
    }

    /// How many times `button` went down since the last step.
    pub fn presses(&self, button: Button) -> usize {
        self.pressed.iter().filter(|&&pressed| pressed == button).count()
    }

    /// Also true for a tap that began and ended between two steps.
    pub fn is_down(&self, button: Button) -> bool {
        self.held.contains(&button) || self.was_pressed(button)
    }
}

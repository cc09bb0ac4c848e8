//! What every scene provides.

use std::time::Duration;

use crate::{canvas::Canvas, input::Input};

/// A scene takes input, advances by one step, and draws itself. Its picture depends only on its seed and its inputs.
pub trait Scene: Send {
    /// Acts on the keys that change a setting. Runs before each step, and while paused too.
    fn adjust(&mut self, input: &Input);

    /// Advances by 1/60 s, and returns the time spent on collisions.
    fn step(&mut self, input: &Input) -> Duration;

    /// Goes back to the start, keeping the settings.
    fn restart(&mut self);

    /// Paints the whole canvas.
    fn draw(&self, canvas: &mut Canvas);

    fn captions(&self) -> Captions;

    /// What a player might do next, for headless runs.
    fn autopilot(&self) -> Input;

    /// How the run went, as `name: value` lines.
    fn summary(&self) -> String;
}

/// The text that a scene contributes to the bars on screen.
pub struct Captions {
    /// What the scene tests for collisions, and how.
    pub status: String,
    pub score: String,
    /// The scene's own keys.
    pub keys: &'static str,
}

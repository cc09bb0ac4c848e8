//! What every scene provides.

use std::time::Duration;

use crate::{canvas::Canvas, input::Input};

/// A scene is input -> step -> draw. Its picture depends on its seed and its inputs alone.
pub trait Scene {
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

/// The scene's share of the text on screen.
pub struct Captions {
    /// What is being collided, and how.
    pub status: String,
    pub score: String,
    /// The scene's own keys.
    pub keys: &'static str,
}

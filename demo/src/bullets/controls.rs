//! The scene's own keys, which the player and the autopilot both press.

use crate::input::Button;

/// The Space key.
pub const LASER: Button = Button::SelectOther;
/// The Z key.
pub const REWIND: Button = Button::ZoomOut;

//! Turns key presses into velocity. The game decides how a jump feels; from hitmask it needs only to know whether the
//! hero is on the ground.

use glam::Vec2;

use crate::input::{Button, Input};

const RUN_SPEED: f32 = 3.4;
const ACCELERATION: f32 = 0.55;
const GRAVITY: f32 = 0.5;
const JUMP_SPEED: f32 = 9.6;
const MAX_FALL_SPEED: f32 = 11.0;
/// A jump still works for this many steps after running off a ledge.
const COYOTE_STEPS: u32 = 6;
/// A jump that is pressed up to this many steps before landing happens on landing.
const BUFFER_STEPS: u32 = 7;

#[derive(Default)]
pub struct Controls {
    pub velocity: Vec2,
    coyote: u32,
    buffer: u32,
}

impl Controls {
    /// The motion for this step.
    pub fn motion(&mut self, input: &Input, is_on_ground: bool) -> Vec2 {
        let wanted = input.arrows().x as f32 * RUN_SPEED;
        self.velocity.x += (wanted - self.velocity.x).clamp(-ACCELERATION, ACCELERATION);

        // Space jumps too.
        let jump_keys = [Button::Up, Button::SelectOther];
        let is_pressed = jump_keys.iter().any(|&key| input.was_pressed(key));
        self.coyote = if is_on_ground { COYOTE_STEPS } else { self.coyote.saturating_sub(1) };
        self.buffer = if is_pressed { BUFFER_STEPS } else { self.buffer.saturating_sub(1) };
        if self.coyote > 0 && self.buffer > 0 {
            (self.velocity.y, self.coyote, self.buffer) = (-JUMP_SPEED, 0, 0);
        }

        // Letting go early makes a low jump.
        let is_cut = self.velocity.y < 0.0 && !jump_keys.iter().any(|&key| input.is_down(key));
        self.velocity.y = (self.velocity.y + if is_cut { 2.5 * GRAVITY } else { GRAVITY }).min(MAX_FALL_SPEED);
        self.velocity
    }

    pub fn bounce(&mut self) {
        self.velocity.y = -JUMP_SPEED;
    }
}

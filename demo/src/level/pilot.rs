//! The autopilot. It runs right, pushes the crate, jumps over walls, spikes and beetles, and waits for the press to rise.

use hitmask::{Filter, Rect};

use super::{
    colliders::{BEETLE, HAZARD, Key},
    play::{PRESS_PERIOD, Play},
};
use crate::input::{Button, Input};

pub fn run(play: &Play) -> Input {
    let mut input = Input::default();
    if play.tally.finished_at.is_some() {
        return input;
    }
    let [x, y] = play.hero().to_array();
    let sees = |layers, reach| {
        play.world.overlapping(Rect::new([x + 19, y], [reach, 64]), Filter::layers(layers)).next().is_some()
    };
    let is_at_press = play.world.position(Key::Press).is_some_and(|[left, _]| (29..53).contains(&(left as i32 - x)));
    if !is_at_press || play.clock % PRESS_PERIOD < 30 {
        input.press(Button::Right);
    }
    if play.controls.velocity.y < 0.0 {
        input.press(Button::Up);
    }
    input.end_step();
    let is_blocked = play.surfaces.wall.is_some_and(|it| it.obstacle != Key::Crate || play.is_crate_stuck);
    if play.surfaces.ground.is_some_and(|it| it.obstacle != Key::Lift)
        && (is_blocked || sees(HAZARD, 4) || sees(BEETLE, 44))
    {
        input.press(Button::Up);
    }
    input
}

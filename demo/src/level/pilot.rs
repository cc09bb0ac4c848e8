//! A player who runs right, jumps at trouble, and waits for the press.

use hitmask::{Filter, Rect};

use super::play::{BEETLE, HAZARD, Key, PRESS_PERIOD, Play};
use crate::input::{Button, Input};

pub fn run(play: &Play) -> Input {
    let mut input = Input::default();
    if play.tally.finished_at.is_some() {
        return input;
    }
    let [x, y] = play.hero.position();
    let sees = |layers, reach| {
        play.world.overlapping(Rect::new([x + 14, y], [reach, 64]), Filter::layers(layers)).next().is_some()
    };
    let is_at_press = play.world.get(Key::Press).is_some_and(|it| (24..48).contains(&(it.position()[0] as i32 - x)));
    if !is_at_press || play.clock % PRESS_PERIOD < 30 {
        input.press(Button::Right);
    }
    if play.controls.velocity.y < 0.0 {
        input.press(Button::Up);
    }
    input.end_step();
    let is_blocked = play.surfaces.wall.is_some();
    if play.surfaces.ground.is_some_and(|it| it.obstacle != Key::Lift)
        && (is_blocked || sees(HAZARD, 4) || sees(BEETLE, 44))
    {
        input.press(Button::Up);
    }
    input
}

//! The swarm scene, played with the keys and the wheel.

use demo::{
    game::Game,
    input::{Button, Input},
    swarm::Swarm,
};

use crate::{
    art::{self, field},
    play::picture,
};

const LIT: [u8; 3] = [255, 214, 92];

fn swarm(count: u32) -> Game {
    Game::new(Box::new(Swarm::new(count, 1).unwrap()))
}

#[test]
fn keys_double_and_halve_the_crowd_and_a_lone_sprite_is_unlit() {
    let mut game = swarm(500);
    game.step(&Input::tap(Button::Grow));
    assert_eq!(field(&game.summary(), "sprites"), "1000");
    assert!(art::count(&picture(&game), LIT) > 0);
    for _ in 0..12 {
        game.step(&Input::tap(Button::Shrink));
    }
    assert_eq!(field(&game.summary(), "sprites"), "1");
    assert_eq!(field(&game.summary(), "pairs"), "0");
    assert_eq!(art::count(&picture(&game), LIT), 0);
}

#[test]
fn a_paused_crowd_pans_and_zooms_out_to_dots() {
    let mut game = swarm(20_000);
    game.step(&Input::tap(Button::Pause));
    let start = picture(&game);
    game.step(&Input::tap(Button::Right));
    assert!(picture(&game) != start);
    game.step(&Input::tap(Button::Left));
    assert!(picture(&game) == start);

    let mut input = Input::default();
    input.scroll(-100.0);
    game.step(&input);
    let lit: usize = field(&game.summary(), "lit").parse().unwrap();
    // One pixel each, and a few are covered.
    assert!((lit / 2..=lit).contains(&art::count(&picture(&game), LIT)));
}

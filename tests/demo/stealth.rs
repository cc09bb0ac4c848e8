//! The stealth scene: its autopilot, its guards, its fog and its walls.

use demo::{
    game::Game,
    input::{Button, Input},
    stealth::Stealth,
};
use glam::ivec2;

use crate::{
    art::{self, field},
    play::{hold, number, picture},
};

const FOG: [u8; 3] = [10, 12, 26];

fn museum(seed: u64) -> Game {
    Game::new(Box::new(Stealth::new(seed)))
}

fn thief(game: &Game) -> [i64; 2] {
    ["thief x", "thief y"].map(|name| number(game, name))
}

#[test]
fn the_autopilot_takes_the_jewel_unseen_and_uncovers_the_map() {
    for seed in 0..3 {
        let mut game = museum(seed);
        let fog = art::count(&picture(&game), FOG);
        (0..3000).for_each(|_| game.step_on_autopilot());
        assert_ne!(field(&game.summary(), "finished"), "no", "seed {seed}");
        assert_eq!(number(&game, "caught"), 0, "seed {seed}");
        assert!(art::count(&picture(&game), FOG) < fog / 10, "seed {seed}");
    }
}

#[test]
fn a_wall_hides_the_thief_and_a_guard_catches_one_in_the_open() {
    let mut game = museum(1);
    let entrance = thief(&game);
    hold(&mut game, &Input::default(), 1000);
    assert_eq!(number(&game, "caught"), 0);

    // Into the doorway, which the first guard faces once in each round.
    hold(&mut game, &Input::from_arrows(ivec2(1, 0)), 60);
    hold(&mut game, &Input::from_arrows(ivec2(0, -1)), 30);
    let uncovered = number(&game, "pixels uncovered");
    hold(&mut game, &Input::default(), 1100);
    assert_eq!((number(&game, "caught"), thief(&game)), (1, entrance));
    assert!(number(&game, "pixels uncovered") >= uncovered);

    game.step(&Input::tap(Button::Restart));
    assert_eq!(number(&game, "caught"), 0);
    assert!(number(&game, "pixels uncovered") < uncovered);
}

#[test]
fn the_thief_slides_along_a_wall_into_the_corner() {
    let mut game = museum(1);
    hold(&mut game, &Input::from_arrows(ivec2(-1, 1)), 60);
    assert_eq!(thief(&game), [32, 548]);
}

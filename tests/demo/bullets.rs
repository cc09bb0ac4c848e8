//! The bullet hell: its autopilot, its shots and its rewinding.

use demo::{
    bullets::{Bullets, LASER, REWIND},
    game::Game,
    input::{Button, Input},
};
use glam::ivec2;

use crate::play::{hold, number, picture};

fn battle(seed: u64) -> Game {
    Game::new(Box::new(Bullets::new(seed).unwrap()))
}

#[test]
fn the_autopilot_shows_everything_and_no_shot_gets_past_the_boss() {
    for seed in 0..4 {
        let mut game = battle(seed);
        (0..600).for_each(|_| game.step_on_autopilot());
        for name in ["lives", "grazes", "bullets burnt", "shots landed", "shots blocked", "steps rewound"] {
            assert!(number(&game, name) > 0, "seed {seed}: no {name}");
        }
        assert!(number(&game, "bullets") > 2000, "seed {seed}");
        // The ship aims at the boss, so a shot that leaves the screen has gone through it.
        assert_eq!(number(&game, "shots lost"), 0, "seed {seed}");
    }
}

#[test]
fn replaying_after_a_rewind_or_a_restart_gives_the_same_game() {
    let play = |game: &mut Game| {
        for clock in number(game, "clock")..340 {
            let mut input = Input::from_arrows(ivec2(clock as i32 / 20 % 3 - 1, 0));
            if clock % 100 > 80 {
                input.press(LASER);
            }
            game.step(&input);
        }
        picture(game)
    };
    let mut game = battle(7);
    let first = play(&mut game);
    for steps in [1, 9, 50] {
        hold(&mut game, &Input::tap(REWIND), steps);
        assert_eq!(number(&game, "clock"), 340 - 4 * i64::from(steps));
        assert!(play(&mut game) == first, "after rewinding for {steps} steps");
    }
    game.step(&Input::tap(Button::Restart));
    hold(&mut game, &Input::tap(REWIND), 3);
    assert!(play(&mut game) == first);
    assert!(play(&mut battle(8)) != first);
}

#[test]
fn rewinding_undoes_defeat_and_goes_back_four_seconds_at_most() {
    let mut game = battle(1);
    hold(&mut game, &Input::default(), 3000);
    assert_eq!(number(&game, "lives"), 0);
    hold(&mut game, &Input::tap(REWIND), 100);
    assert!(number(&game, "lives") > 0);
    assert!((237..=240).contains(&number(&game, "steps rewound")));
}

#[test]
fn shots_destroy_a_turret_that_is_in_the_line_of_fire() {
    let mut game = battle(1);
    hold(&mut game, &Input::from_arrows(ivec2(1, 0)), 95);
    assert_eq!(number(&game, "turrets destroyed"), 0);
    hold(&mut game, &Input::default(), 300);
    assert_eq!(number(&game, "turrets destroyed"), 1);
}

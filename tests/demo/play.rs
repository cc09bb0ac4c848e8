//! The game, played step by step and judged by its pictures.

use demo::{
    canvas::Canvas,
    game::Game,
    input::{Button, Input},
    trees::{Options, Trees},
};
use image::RgbImage;

use crate::art::{self, field, hidden_pixels, is_red};

fn diamond_game(storm: Option<u32>) -> Game {
    let folder = tempfile::tempdir().unwrap();
    art::write_diamonds(folder.path());
    let scene = Trees::new(Options {
        player: Some(&folder.path().join("person.png")),
        tree: Some(&folder.path().join("tree.png")),
        storm,
        seed: 3,
    });
    Game::new(Box::new(scene.unwrap()))
}

pub fn picture(game: &Game) -> RgbImage {
    let mut canvas = Canvas::default();
    game.draw(&mut canvas);
    canvas.to_rgb()
}

pub fn hold(game: &mut Game, input: &Input, steps: u32) {
    for _ in 0..steps {
        game.step(input);
    }
}

pub fn number(game: &Game, name: &str) -> i64 {
    field(&game.summary(), name).parse().unwrap()
}

#[test]
fn the_background_is_red_exactly_while_pixels_touch() {
    let mut game = diamond_game(None);
    let mut red_steps = 0;
    for step in 0..900 {
        game.step(&Input::default());
        let picture = picture(&game);
        assert_eq!(is_red(&picture), hidden_pixels(&picture) > 0, "step {step}");
        red_steps += i64::from(is_red(&picture));
    }
    assert!(red_steps > 0);
    assert_eq!(red_steps, number(&game, "red steps"));
}

#[test]
fn the_loop_agrees_with_hitmask_and_boxes_are_unfair() {
    let [hitmask, boxes, pixel_loop, hitmask_again] = [0, 1, 2, 3].map(|presses| {
        let mut game = diamond_game(Some(500));
        hold(&mut game, &Input::tap(Button::NextMethod), presses);
        hold(&mut game, &Input::default(), 3 - presses);
        let touching = (0..2000).map(|_| {
            game.step(&Input::default());
            number(&game, "touching")
        });
        touching.collect::<Vec<_>>()
    });
    assert_eq!(hitmask, pixel_loop);
    assert_eq!(hitmask, hitmask_again);
    assert!(hitmask.iter().zip(&boxes).all(|(exact, boxed)| exact <= boxed));
    assert!(hitmask.iter().zip(&boxes).any(|(&exact, &boxed)| exact == 0 && boxed > 0));
}

#[test]
fn the_mask_view_marks_the_shared_pixels() {
    let mut game = diamond_game(Some(500));
    let touches = (0..2000).any(|_| {
        game.step(&Input::default());
        number(&game, "touching") > 0
    });
    assert!(touches);
    game.step(&Input::tap(Button::Pause));
    let hidden = hidden_pixels(&picture(&game));
    game.step(&Input::tap(Button::ShowModel));
    assert_eq!(art::count(&picture(&game), [255, 255, 0]), hidden);
}

#[test]
fn the_person_starts_in_the_middle_and_stays_in_the_window() {
    let mut game = diamond_game(None);
    assert_eq!(number(&game, "person x"), 369);
    for (button, steps, x) in
        [(Button::Right, 1, 379), (Button::Right, 80, 739), (Button::Left, 1, 729), (Button::Left, 80, 0)]
    {
        hold(&mut game, &Input::tap(button), steps);
        assert_eq!(number(&game, "person x"), x);
    }
}

#[test]
fn trees_come_and_go_at_the_stated_rates() {
    let mut game = diamond_game(None);
    let samples = (0..200).map(|_| {
        hold(&mut game, &Input::default(), 400);
        number(&game, "trees")
    });
    // A tree lives for (600 + 61) / 2 steps, and one appears in 5% of steps, so there are 16.5 on average.
    let mean = samples.sum::<i64>() as f64 / 200.0;
    assert!((15.5..17.5).contains(&mean), "{mean}");
}

#[test]
fn pause_freezes_the_game_and_restart_begins_it_again() {
    let mut game = diamond_game(None);
    hold(&mut game, &Input::tap(Button::Left), 200);
    let first_time = picture(&game);
    game.step(&Input::tap(Button::Pause));
    let paused = picture(&game);
    hold(&mut game, &Input::tap(Button::Right), 50);
    assert!(picture(&game) == paused);
    game.step(&Input::tap(Button::Restart));
    hold(&mut game, &Input::tap(Button::Left), 199);
    assert!(picture(&game) == first_time);
}

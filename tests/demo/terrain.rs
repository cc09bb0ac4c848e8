//! The terrain scene, played with the keys and the mouse.

use demo::{
    game::Game,
    input::{Button, Input},
    terrain::Terrain,
};
use glam::{IVec2, Vec2, ivec2, vec2};

use crate::{
    art::{self, field},
    play::picture,
};

const POST: [u8; 3] = [90, 56, 36];
const NORMAL: [u8; 3] = [255, 0, 255];

fn run(game: &mut Game, arrows: IVec2, steps: u32) {
    for _ in 0..steps {
        game.step(&Input::from_arrows(arrows));
    }
}

fn landed(seed: u64) -> Game {
    let mut game = Game::new(Box::new(Terrain::new(seed).unwrap()));
    run(&mut game, IVec2::ZERO, 60);
    game
}

fn value(game: &Game, name: &str) -> i32 {
    field(&game.summary(), name).parse().unwrap()
}

fn click(game: &mut Game, button: Button, pointer: Vec2) {
    let mut input = Input::tap(button);
    input.point_at(pointer);
    game.step(&input);
}

#[test]
fn a_long_run_with_carving_never_ends_a_step_inside_the_ground() {
    for seed in 0..4 {
        let mut game = landed(seed);
        let mut farthest = 0;
        for _ in 0..100 {
            (0..100).for_each(|_| game.step_on_autopilot());
            farthest = farthest.max(value(&game, "player x"));
            assert!((0..600).contains(&value(&game, "player y")), "seed {seed}");
        }
        assert_eq!(value(&game, "steps inside the ground"), 0, "seed {seed}");
        assert!(farthest > 1600 && value(&game, "carved pixels") > 50_000, "seed {seed}: {}", game.summary());
    }
}

#[test]
fn a_jump_leaves_the_ground_and_comes_back() {
    let mut game = landed(1);
    let floor = value(&game, "player y");
    run(&mut game, IVec2::NEG_Y, 20);
    assert!(value(&game, "player y") < floor - 60);
    assert_eq!(field(&game.summary(), "touching"), "nothing");
    run(&mut game, IVec2::ZERO, 60);
    assert_eq!((value(&game, "player y"), field(&game.summary(), "touching").contains("ground")), (floor, true));
}

#[test]
fn a_thin_post_stops_the_player_and_a_fast_shot() {
    for seed in 0..4 {
        let mut game = landed(seed);
        run(&mut game, IVec2::X, 200);
        assert_eq!(value(&game, "player x"), 482, "seed {seed}");
        assert!(field(&game.summary(), "touching").contains("wall"));
        let post = art::count(&picture(&game), POST);
        let level = value(&game, "player y") as f32 + 15.0;
        click(&mut game, Button::LeftMouse, vec2(790.0, level));
        run(&mut game, IVec2::ZERO, 20);
        assert_eq!(value(&game, "craters"), 1);
        assert!(art::count(&picture(&game), POST) + 30 < post, "seed {seed}");
    }
}

#[test]
fn a_grenade_bounces_then_carves_and_a_restart_mends_it() {
    let mut game = landed(1);
    click(&mut game, Button::RightMouse, vec2(330.0, 599.0));
    run(&mut game, IVec2::ZERO, 110);
    assert!(value(&game, "bounces") > 1 && value(&game, "carved pixels") == 0);
    run(&mut game, IVec2::ZERO, 10);
    assert!(value(&game, "carved pixels") > 1000);
    game.step(&Input::tap(Button::Restart));
    assert_eq!(value(&game, "carved pixels"), 0);
}

#[test]
fn digging_stops_at_the_bedrock() {
    let mut game = landed(2);
    // Shots straight down would pass through a hole in a cave's roof that is too narrow for the player.
    for step in 0..900 {
        let across = value(&game, "player x").min(391) + 9 + (step / 8 % 3 - 1) * 40;
        let below = value(&game, "player y") + 115;
        click(&mut game, Button::LeftMouse, ivec2(across, below).as_vec2());
    }
    assert_eq!(value(&game, "player y"), 526);
}

#[test]
fn m_shows_the_normals() {
    let mut game = landed(1);
    assert_eq!(art::count(&picture(&game), NORMAL), 0);
    game.step(&Input::tap(Button::ShowModel));
    assert!(art::count(&picture(&game), NORMAL) > 20);
}

#[test]
fn every_click_fires_even_during_the_reload() {
    let craters = |clicks_per_step: u32, lets_go: bool| {
        let (mut game, mut input) = (landed(1), Input::default());
        input.point_at(vec2(330.0, 590.0));
        for _ in 0..10 / clicks_per_step {
            for _ in 0..clicks_per_step {
                input.press(Button::LeftMouse);
                if lets_go {
                    input.release(Button::LeftMouse);
                }
            }
            game.step(&input);
            input.end_step();
        }
        run(&mut game, IVec2::ZERO, 100);
        value(&game, "craters")
    };
    assert_eq!([craters(1, true), craters(2, true), craters(1, false)], [10, 10, 2]);
}

#[test]
fn the_top_of_a_post_falls_when_it_is_cut_loose_and_comes_to_rest() {
    for seed in 0..4 {
        let mut game = landed(seed);
        run(&mut game, IVec2::X, 200);
        let level = value(&game, "player y") as f32 + 15.0;
        click(&mut game, Button::LeftMouse, vec2(790.0, level));
        assert_eq!([value(&game, "pieces"), value(&game, "farthest fall")], [1, 0], "seed {seed}");
        run(&mut game, IVec2::ZERO, 200);
        let (fall, still) = (value(&game, "farthest fall"), picture(&game));
        run(&mut game, IVec2::ZERO, 50);
        assert!(fall > 20 && picture(&game) == still, "seed {seed}: it fell {fall} px");
        assert_eq!(value(&game, "steps inside the ground"), 0, "seed {seed}");
    }
}

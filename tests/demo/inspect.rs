//! The inspector, driven by the mouse and the keys.

use demo::{
    game::Game,
    input::{Button, Input},
    inspect::Inspect,
};
use fastrand::Rng;
use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};

use crate::{
    art::{self, field},
    play::{hold, number, picture},
};

const A: Vec2 = vec2(230.0, 260.0);
const B: Vec2 = vec2(590.0, 260.0);
const BLUE: [u8; 3] = [0, 0, 255];
const GREEN: [u8; 3] = [0, 255, 0];
const MASK_B: [u8; 3] = [255, 150, 200];
const SHARED: [u8; 3] = [255, 45, 70];
const OUTLINE: [u8; 3] = [255, 255, 255];

/// A blue bar along the top and a green one down the left: no turn or flip leaves it the same.
fn bracket() -> RgbaImage {
    RgbaImage::from_fn(41, 31, |x, y| match (x, y) {
        (_, ..10) => Rgba([0, 0, 255, 255]),
        (..10, _) => Rgba([0, 255, 0, 255]),
        _ => Rgba([0; 4]),
    })
}

/// Built-in art as A, and `image` as B, which starts selected.
fn inspect(image: &RgbaImage) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.png");
    image.save(&path).unwrap();
    Game::new(Box::new(Inspect::new([None, Some(&path)]).unwrap()))
}

fn drag(game: &mut Game, button: Button, from: Vec2, to: Vec2) {
    let mut input = Input::default();
    input.press(button);
    for pointer in [from, to] {
        input.point_at(pointer);
        game.step(&input);
        input.end_step();
    }
    input.release(button);
    input.point_at(Vec2::ZERO);
    game.step(&input);
}

fn scroll(game: &mut Game, notches: f32) {
    let mut input = Input::default();
    input.scroll(notches);
    game.step(&input);
    input.end_step();
    game.step(&input);
}

/// The stage's pixels that have one of `colors`.
fn pixels_in(game: &Game, colors: &[[u8; 3]]) -> Vec<(u32, u32)> {
    let picture = picture(game);
    let found = picture.enumerate_pixels().filter(|(_, y, pixel)| (26..468).contains(y) && colors.contains(&pixel.0));
    found.map(|(x, y, _)| (x, y)).collect()
}

#[track_caller]
fn expect(game: &Game, name: &str, value: &str) {
    assert_eq!(field(&game.summary(), name), value);
}

#[test]
fn the_mouse_picks_drags_turns_and_scales() {
    let mut game = inspect(&bracket());
    drag(&mut game, Button::LeftMouse, A, A + vec2(-30.0, 12.0));
    expect(&game, "A at", "200 272");
    drag(&mut game, Button::LeftMouse, vec2(790.0, 40.0), A);
    expect(&game, "A at", "200 272");
    expect(&game, "B at", "590 260");
    drag(&mut game, Button::RightMouse, B + vec2(50.0, 0.0), B + vec2(0.0, 50.0));
    expect(&game, "B angle", "90");
    scroll(&mut game, 1.0);
    expect(&game, "B scale", "7.700 7.700");
    drag(&mut game, Button::LeftMouse, B, vec2(5000.0, -5000.0));
    expect(&game, "B at", "800 26");
    game.step(&Input::tap(Button::Restart));
    expect(&game, "B at", "590 260");
}

#[test]
fn the_keys_move_turn_scale_and_flip_the_selected_image() {
    let mut game = inspect(&bracket());
    for (button, steps, name, value) in [
        (Button::Left, 5, "B at", "585 260"),
        (Button::TurnRight, 30, "B angle", "30"),
        (Button::FlipX, 1, "B angle", "330"),
        (Button::Grow, 1, "B scale", "-7.105 7.105"),
        (Button::FlipY, 1, "B scale", "-7.105 -7.105"),
        (Button::Shrink, 400, "B scale", "-0.195 -0.195"),
        (Button::SelectOther, 1, "A angle", "0"),
        (Button::TurnLeft, 10, "A angle", "350"),
    ] {
        hold(&mut game, &Input::tap(button), steps);
        expect(&game, name, value);
    }
}

#[test]
fn the_picture_covers_exactly_the_posed_mask() {
    let mut game = inspect(&bracket());
    drag(&mut game, Button::LeftMouse, A, vec2(0.0, 260.0));
    game.step(&Input::tap(Button::SelectOther));
    game.step(&Input::tap(Button::ShowOutlines));
    let mut rng = Rng::with_seed(1);
    let buttons = [Button::TurnLeft, Button::Shrink, Button::FlipX, Button::FlipY, Button::Up, Button::TurnRight];
    for button in buttons.into_iter().cycle().take(24) {
        let drawn = pixels_in(&game, &[BLUE, GREEN]);
        game.step(&Input::tap(Button::ShowModel));
        assert!(!drawn.is_empty() && drawn == pixels_in(&game, &[MASK_B]), "{}", game.summary());
        game.step(&Input::tap(Button::ShowModel));
        hold(&mut game, &Input::tap(button), rng.u32(..20) | 1);
    }
}

#[test]
fn the_area_is_the_number_of_shared_pixels_on_screen() {
    let mut game = inspect(&bracket());
    assert_eq!(number(&game, "shared pixels"), 0);
    assert!(pixels_in(&game, &[OUTLINE]).len() > 1000);
    game.step(&Input::tap(Button::ShowOutlines));
    game.step(&Input::tap(Button::ShowModel));
    assert!(pixels_in(&game, &[OUTLINE]).is_empty());
    drag(&mut game, Button::LeftMouse, B, A + vec2(60.5, 10.25));
    for _ in 0..5 {
        hold(&mut game, &Input::tap(Button::TurnRight), 37);
        let shared = pixels_in(&game, &[SHARED]).len();
        assert!(shared > 0);
        assert_eq!(number(&game, "shared pixels"), shared as i64);
    }
}

#[test]
fn following_a_warning_ends_it() {
    let mut backed = inspect(&RgbaImage::from_fn(8, 8, |x, _| Rgba([0, 255 * u8::from(x > 5), 0, 255])));
    let mut hazy = inspect(&RgbaImage::from_fn(8, 8, |x, _| Rgba([0, 255, 0, if x > 5 { 12 } else { 3 }])));
    let follow = |game: &mut Game, state: &str, key: &str, button: Button| {
        let summary = game.summary();
        let warning = field(&summary, "warning");
        assert!(warning.starts_with(state) && warning.contains(key), "{warning}");
        assert!(art::count(&picture(game), [255, 205, 90]) > 5000);
        game.step(&Input::tap(button));
        assert!(!game.summary().contains("warning"));
        assert_eq!(number(game, "B solid"), 16);
    };
    follow(&mut backed, "B is wholly solid", "press K", Button::ColorKey);
    expect(&backed, "B rule", "Solid::NotColor([0, 0, 0])");
    follow(&mut hazy, "B is wholly solid", "press D", Button::RaiseThreshold);
    expect(&hazy, "B rule", "Solid::AlphaAbove(7)");
    hazy.step(&Input::tap(Button::RaiseThreshold));
    follow(&mut hazy, "B is empty", "press A", Button::LowerThreshold);
}

#[test]
fn art_that_no_key_can_mend_says_so() {
    for (alpha, cause) in [(0, "every pixel is transparent"), (255, "one flat colour")] {
        let game = inspect(&RgbaImage::from_pixel(1, 1, Rgba([9, 9, 9, alpha])));
        assert!(field(&game.summary(), "warning").contains(cause));
    }
}

#[test]
fn a_large_image_starts_fitted_and_its_size_on_screen_is_bounded() {
    let mut game = inspect(&RgbaImage::from_fn(3200, 1600, |x, _| Rgba([0, 0, 255, 255 * u8::from(x >= 100)])));
    game.step(&Input::tap(Button::ShowOutlines));
    assert_eq!(pixels_in(&game, &[BLUE]).len(), 310 * 160);
    scroll(&mut game, 1000.0);
    expect(&game, "B scale", "0.640 0.640");
}

#[test]
fn a_maps_solid_pixels_cover_exactly_its_art() {
    for (file, layer) in [("finite.tmx", Some("near")), ("infinite.tmx", None)] {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/maps").join(file);
        let rules = demo::own_map::Rules { layers: Vec::from_iter(layer.map(String::from)), ..Default::default() };
        let scene = demo::inspect::InspectLevel::with_rules(&path, &rules, &|path| std::fs::read(path));
        let mut game = Game::new(Box::new(scene.unwrap()));
        let background = [[30, 34, 44]];
        let clear = pixels_in(&game, &background);
        game.step(&Input::tap(Button::ShowModel));
        assert!(clear.len() < 800 * 442 - 1000 && clear == pixels_in(&game, &background), "{}", game.summary());
    }
}

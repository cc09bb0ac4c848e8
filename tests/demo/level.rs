//! The platformer, played from its keys and from the command line.

use std::fs;

use demo::{
    input::{Button, Input},
    level::Level,
    scene::Scene,
};
use tempfile::tempdir;

use crate::{art::field, program};

fn number(level: &Level, name: &str) -> i32 {
    field(&level.summary(), name).parse().unwrap()
}

#[test]
fn the_autopilot_finishes_and_is_never_inside_a_solid() {
    let mut level = Level::new().unwrap();
    (0..1200).for_each(|_| _ = level.step(&level.autopilot()));
    assert_ne!(field(&level.summary(), "finished"), "no");
    assert_eq!([number(&level, "deaths"), number(&level, "steps inside a solid")], [0, 0]);
    assert!(number(&level, "coins") > 0 && number(&level, "steps on the lift") > 0);
}

#[test]
fn the_press_crushes_and_puts_no_one_through_the_floor() {
    let mut level = Level::new().unwrap();
    for _ in 0..900 {
        let input = if number(&level, "hero x") < 940 { level.autopilot() } else { Input::default() };
        level.step(&input);
        if number(&level, "deaths") > 0 {
            break;
        }
    }
    assert_eq!([number(&level, "crushes"), number(&level, "hero y")], [1, 418]);
}

#[test]
fn random_keys_never_end_inside_a_solid() {
    let (mut level, mut random, mut input) = (Level::new().unwrap(), fastrand::Rng::with_seed(1), Input::default());
    for step in 0..20_000 {
        let button = [Button::Left, Button::Right, Button::Up, Button::Down][random.usize(..4)];
        if random.bool() {
            input.press(button)
        } else {
            input.release(button)
        }
        level.step(&if step % 200 < 130 { level.autopilot() } else { input.clone() });
        input.end_step();
        assert_eq!(number(&level, "steps inside a solid"), 0, "step {step}");
        if step % 2500 == 0 {
            level.restart();
        }
    }
}

#[test]
fn an_own_map_plays_and_its_art_is_not_overwritten() {
    let (folder, tiles) = (tempdir().unwrap(), include_bytes!("../../demo/assets/level/tiles.png"));
    let folder = folder.path();
    fs::write(folder.join("own.tmx"), include_bytes!("../../demo/assets/level/meadow.tmx")).unwrap();
    fs::write(folder.join("tiles.png"), tiles).unwrap();
    let summary = program::summary(folder, "level --map own.tmx --layer ground --headless");
    assert!(field(&summary, "hero x").parse::<i32>().unwrap() > 500);
    for (args, cause) in [("--layer lava", "ledges"), ("--screenshot tiles.png", "overwrite")] {
        let output = program::run(folder, &format!("level --map own.tmx --headless {args}"));
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    let output = program::run(folder, "inspect own.tmx --layer ground --headless --screenshot tiles.png");
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("overwrite"), "{output:?}");
    assert!(fs::read(folder.join("tiles.png")).unwrap() == tiles);
}

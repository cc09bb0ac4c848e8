//! The platformer, played from its keys and from the command line.

use std::fs;

use demo::{
    input::{Button, Input},
    level::{Key, Level},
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
        let input = if number(&level, "hero x") < 935 { level.autopilot() } else { Input::default() };
        level.step(&input);
        if number(&level, "deaths") > 0 {
            break;
        }
    }
    assert_eq!(number(&level, "crushes"), 1);
    let hero = level.world().get(Key::Hero).unwrap().shape().bounds().unwrap();
    assert_eq!(hero.position[1] + hero.size[1] as i32, 448, "the soles are on the floor");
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

#[test]
fn the_crate_is_pushed_into_the_pit_and_moves_only_while_it_is_pushed() {
    let mut level = Level::new().unwrap();
    let place = |level: &Level| level.world().position(Key::Crate).unwrap();
    let start = place(&level);
    for _ in 0..400 {
        let (before, pushes) = (place(&level), number(&level, "steps pushing"));
        level.step(&level.autopilot());
        assert!(place(&level)[0] == before[0] || number(&level, "steps pushing") > pushes);
    }
    let [x, y] = place(&level);
    assert!((544.0..608.0).contains(&x) && y > start[1] + 20.0, "the crate is at {x}, {y}");
}

#[test]
fn the_plank_carries_the_hero_round() {
    let mut level = Level::new().unwrap();
    // The hero runs out from under the plank, and jumps back on to it.
    let mut keys = Input::default();
    keys.press(Button::Right);
    (0..26).for_each(|_| _ = level.step(&keys));
    keys.release(Button::Right);
    keys.press(Button::Up);
    for _ in 0..80 {
        let is_clear = number(&level, "hero y") < 360 && number(&level, "hero x") > 158;
        if is_clear {
            keys.press(Button::Left)
        } else {
            keys.release(Button::Left)
        }
        level.step(&keys);
        keys.end_step();
    }
    let mut heights = Vec::new();
    for step in 0..800 {
        level.step(&Input::default());
        assert_eq!(level.surfaces().unwrap().ground.map(|it| it.obstacle), Some(Key::Plank), "step {step}");
        heights.push(number(&level, "hero y"));
    }
    assert!(heights.iter().max().unwrap() - heights.iter().min().unwrap() > 5, "{heights:?}");
}

//! A bot plays the platformer with random keys. Every step is judged by placing the real shapes.

use std::collections::BTreeMap;

use demo::{
    input::{Button, Input},
    level::{Key, Level},
    scene::Scene,
};
use fastrand::Rng;
use hitmask::{AnyShape, Collider, Filter, Rect};

const CELL: i32 = 32;
const ROUND_STEPS: u32 = 2500;

/// The left, top, right and bottom.
fn sides(shape: AnyShape) -> [i32; 4] {
    let Rect { position: [x, y], size: [width, height], .. } = shape.bounds().unwrap();
    [x, y, x + width as i32, y + height as i32]
}

fn collider(level: &Level, key: Key) -> Collider {
    level.world().get(key).unwrap()
}

/// Each row of one-way tiles, as a box 4 px deep at its top.
fn ledges(level: &Level) -> Vec<Collider> {
    let tiles = collider(level, Key::Ledges);
    let is_filled = |x, y| tiles.tile_map().unwrap().get([x, y]).is_some();
    let cells = (0..19).flat_map(|y| (0..64).map(move |x| (x, y)));
    let ledge = |(x, y)| {
        let length = (x..).take_while(|&x| is_filled(x, y)).count() as i32;
        Collider::new(Rect::new([x * CELL, y * CELL], [(length * CELL) as u32, 4]))
    };
    cells.filter(|&(x, y)| is_filled(x, y) && !is_filled(x - 1, y)).map(ledge).collect()
}

/// Whether the hero is above the platform, or `None` if the hero sticks out past an end, and so may go round it.
fn is_above(hero: &Collider, platform: &Collider) -> Option<bool> {
    let ([left, _, right, soles], [start, _, end, bottom]) = (sides(hero.shape()), sides(platform.shape()));
    (start <= left && right <= end).then(|| soles < bottom && !hero.shape().overlaps(platform.shape()))
}

#[test]
fn random_keys_never_fall_through_or_stick_in_anything() {
    let (mut level, mut rng, mut keys) = (Level::new().unwrap(), Rng::with_seed(1), Input::default());
    let (ledges, mut steps_on) = (ledges(&level), BTreeMap::<_, u32>::new());
    let (mut was_above, mut last, mut still_steps, mut lead_steps) = (Vec::new(), ([0.0; 2], 0), 0, 0);
    for step in 0..100_000 {
        // The autopilot leads the bot to a random part of the level. Those steps are judged too, but not counted.
        if step % ROUND_STEPS == 0 {
            level.restart();
            was_above.clear();
            lead_steps = rng.u32(..900);
        }
        if rng.u32(..4) == 0 {
            let button = [Button::Left, Button::Right, Button::Up, Button::Down][rng.usize(..4)];
            let odds = if button == Button::Down { 0.15 } else { 0.5 };
            if rng.f32() < odds { keys.press(button) } else { keys.release(button) }
        }
        for steps_left in (0..=std::mem::take(&mut lead_steps)).rev() {
            let input = if steps_left > 0 { level.autopilot() } else { keys.clone() };
            level.step(&input);
            let (hero, lift) = (collider(&level, Key::Hero), collider(&level, Key::Lift));
            let at = hero.position();
            let Some(surfaces) = level.surfaces() else {
                // A hero who sticks is crushed, so a death must have a cause nearby.
                let around = Rect::new(at.map(|along| along as i32 - 2), [28, 36]);
                let is_deadly = |key| matches!(key, Key::Press | Key::Spikes | Key::Beetle(_));
                let has_cause = level.world().overlapping(around, Filter::ALL).any(is_deadly);
                assert!(was_above.is_empty() || has_cause, "step {step}: died of nothing at {at:?}");
                was_above.clear();
                assert!(sides(hero.shape())[3] <= 15 * CELL, "step {step}: below the lowest floor, at {at:?}");
                continue;
            };

            for key in level.world().keys() {
                if matches!(key, Key::Ground | Key::Edge(_) | Key::Press | Key::Plank | Key::Crate | Key::Beetle(_)) {
                    assert!(!hero.shape().overlaps(collider(&level, key).shape()), "step {step}: in {key:?} at {at:?}");
                }
            }
            let above: Vec<_> = ledges.iter().chain([&lift]).map(|platform| is_above(&hero, platform)).collect();
            let fell = was_above.iter().zip(&above).position(|change| change == (&Some(true), &Some(false)));
            assert!(
                fell.is_none() || input.was_pressed(Button::Down),
                "step {step}: fell through platform {fell:?} from {last:?} to {at:?}: {surfaces:?}"
            );

            let now = (at, input.arrows().x);
            let should_move = surfaces.ground.is_none() || (now.1 != 0 && surfaces.wall.is_none());
            still_steps = if should_move && now == last { still_steps + 1 } else { 0 };
            assert!(still_steps < 10, "step {step}: stuck at {at:?}: {surfaces:?}");
            (was_above, last) = (above, now);

            if let Some(ground) = surfaces.ground.filter(|_| steps_left == 0) {
                let is_on_crates = ground.obstacle == Key::Ledges && (32..34).contains(&(ground.point[0] / CELL));
                *steps_on.entry((ground.obstacle, is_on_crates.then_some(ground.point[1] / CELL))).or_default() += 1;
            }
        }
        keys.end_step();
    }
    let crates = [11, 12, 13].map(|row| (Key::Ledges, Some(row)));
    for place in [(Key::Lift, None), (Key::Plank, None), (Key::Crate, None), (Key::Ledges, None)].iter().chain(&crates)
    {
        assert!(steps_on.get(place).is_some_and(|&steps| steps > 50), "too little play on {place:?}: {steps_on:?}");
    }
}

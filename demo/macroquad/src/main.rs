//! Fly between tumbling rocks and collect moons with a ring round the ship. Hitting a rock resets the score.

use hitmask::{Circle, Collider, Events, World};
use hitmask_macroquad::{Sheet, Sprite};
use macroquad::{prelude::*, rand::gen_range};

const FIELD: Vec2 = vec2(800.0, 480.0);
const ROCK: usize = 2;
const MOON: usize = 3;

/// In the pixels of the ship's frame, since a part scales with its parent.
const RING_RADIUS: f32 = 14.0;

const SHIP: u32 = 1;
const DRIFTERS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Key {
    Ship,
    Ring,
    Drifter(usize),
}

struct Drifter {
    sprite: Sprite,
    velocity: Vec2,
    spin: f32,
}

impl Drifter {
    /// Starts beyond the right edge, so that nothing appears on top of the ship.
    fn new(frame: usize) -> Self {
        let size = if frame == ROCK { gen_range(2.5, 6.5) } else { 2.0 };
        let flip = if gen_range(0, 2) == 0 { 1.0 } else { -1.0 };
        let center = vec2(FIELD.x + gen_range(90.0, FIELD.x), gen_range(0.0, FIELD.y));
        Self {
            sprite: Sprite { frame, center, rotation: gen_range(-3.0, 3.0), scale: vec2(flip, 1.0) * size },
            velocity: vec2(gen_range(-170.0, -70.0), gen_range(-10.0, 10.0)),
            spin: gen_range(-1.2, 1.2),
        }
    }

    fn advance(&mut self, seconds: f32) {
        self.sprite.center += self.velocity * seconds;
        self.sprite.rotation += self.spin * seconds;
    }
}

fn steer(ship: &mut Sprite, seconds: f32) {
    let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
    let heading = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
    ship.center = (ship.center + heading.normalize_or_zero() * 240.0 * seconds).clamp(Vec2::ZERO, FIELD);
    if heading.x != 0.0 {
        ship.scale.x = ship.scale.x.copysign(heading.x);
    }
    ship.rotation += (heading.y * ship.scale.x.signum() * 0.5 - ship.rotation) * 10.0 * seconds;
    ship.frame = (get_time() * 8.0) as usize % 2;
}

fn window() -> Conf {
    Conf {
        window_title: "hitmask in macroquad".into(),
        window_width: FIELD.x as i32,
        window_height: FIELD.y as i32,
        window_resizable: false,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let sheet = Sheet::load().expect("the built-in sheet fits its grid");
    let mut ship = Sprite { frame: 0, center: vec2(160.0, FIELD.y / 2.0), rotation: 0.0, scale: Vec2::splat(3.0) };
    let (mut world, mut events) = (World::new(), Events::new());
    let collider =
        |sprite: &Sprite| Collider::new(sheet.masks[sprite.frame].clone()).with_pose(sprite.pose()).turning();
    world.insert(Key::Ship, collider(&ship).with_layers(SHIP, DRIFTERS).swept());
    world.insert(Key::Ring, Collider::new(Circle::new([0.0; 2], RING_RADIUS)).with_layers(SHIP, DRIFTERS));
    world.attach(Key::Ring, Key::Ship);
    // Inserting starts a new move, so the drifter hits nothing on its way back to the right.
    let spawn = |world: &mut World<Key>, index, frame| {
        let drifter = Drifter::new(frame);
        world.insert(Key::Drifter(index), collider(&drifter.sprite).with_layers(DRIFTERS, SHIP));
        drifter
    };
    let frames = [ROCK, ROCK, MOON].repeat(7).into_iter().enumerate();
    let mut drifters: Vec<Drifter> = frames.map(|(index, frame)| spawn(&mut world, index, frame)).collect();
    let (mut score, mut best) = (0, 0);
    while !is_key_pressed(KeyCode::Escape) {
        let seconds = get_frame_time().min(0.05);
        steer(&mut ship, seconds);
        world.set_shape(Key::Ship, sheet.masks[ship.frame].clone());
        world.set_pose(Key::Ship, ship.pose());
        for (index, drifter) in drifters.iter_mut().enumerate() {
            drifter.advance(seconds);
            world.set_pose(Key::Drifter(index), drifter.sprite.pose());
            if drifter.sprite.center.x < -90.0 {
                *drifter = spawn(&mut world, index, drifter.sprite.frame);
            }
        }

        world.update(&mut events);
        for &pair in events.started() {
            match pair {
                [Key::Ring, Key::Drifter(index)] if drifters[index].sprite.frame == MOON => {
                    drifters[index] = spawn(&mut world, index, MOON);
                    score += 1;
                    best = best.max(score);
                }
                [Key::Ship, Key::Drifter(index)] if drifters[index].sprite.frame == ROCK => score = 0,
                _ => {}
            }
        }

        clear_background(Color::from_hex(0x10_1428));
        for (index, drifter) in drifters.iter().enumerate() {
            let is_hit = world.touching(Key::Drifter(index)).any(|key| key == Key::Ship);
            drifter.sprite.draw(&sheet, if is_hit { RED } else { WHITE });
        }
        draw_circle_lines(ship.center.x, ship.center.y, RING_RADIUS * ship.scale.y, 1.0, SKYBLUE);
        ship.draw(&sheet, WHITE);
        draw_text(format!("Moons {score}   Best {best}   Arrows fly, Esc quits"), 12.0, 26.0, 26.0, WHITE);
        next_frame().await;
    }
}

//! The laws of motion, through the plugin: with parents, fractions, y up and other units.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_hitmask::prelude::*;
use fastrand::Rng;

use crate::game::{Game, at};

/// A game, and an entity under which one unit is one pixel.
fn scaled_game(rng: &mut Rng) -> (Game, Entity, f32) {
    let pixels_per_unit = [1.0, 16.0, 0.5, 10.0][rng.usize(..4)];
    let mut game = Game::with(HitmaskPlugin::default().with_pixels_per_unit(pixels_per_unit));
    let root = game.spawn(at(9.0 * rng.f32(), 9.0 * rng.f32()).with_scale(Vec3::splat(pixels_per_unit.recip())));
    (game, root, pixels_per_unit)
}

fn drawn_at(game: &Game, entity: Entity) -> Vec2 {
    game.get::<GlobalTransform>(entity).translation().xy()
}

#[test]
fn a_rider_stays_and_never_pairs_with_its_floor() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let (mut game, root, scale) = scaled_game(rng);
        let tilt = Quat::from_rotation_z([0.0, 0.3 * rng.f32() - 0.15][rng.usize(..2)]);
        let deck = game.spawn((at(0.0, 0.0).with_rotation(tilt), ChildOf(root)));
        match rng.bool() {
            true => game.entity(deck).insert(Collider::rectangle(120.5, 9.3)),
            false => game.entity(deck).insert((Sprite::sized(Vec2::new(121.0, 9.0)), SpriteCollider)),
        };
        rng.bool().then(|| game.entity(deck).insert(OneWay).id());
        let place = at(20.0 * rng.f32(), 12.0 + rng.f32());
        let hero = game.spawn((Sprite::sized(Vec2::new(9.0, 20.0)), Anchor::BOTTOM_CENTER, SpriteCollider, place));
        game.entity(hero).insert((Walker::new(3), ChildOf(root)));
        let (is_animated, mut offset) = (rng.bool(), Vec2::ZERO);
        for frame in 0..200_u8 {
            let time = f32::from(frame.saturating_sub(20)) / 25.0;
            game.move_to(deck, 37.3 * time.sin(), 21.7 * (1.3 * time).sin());
            if is_animated {
                game.entity(hero)
                    .insert(Sprite::sized(Vec2::new(f32::from(8 + frame / 5 % 3), f32::from(19 + frame / 5 % 4))));
            }
            game.steer(hero, Vec2::new(0.0, -1.4) / scale);
            assert_eq!(game.step(), (0, 0), "seed {seed}, frame {frame}");
            let now = (drawn_at(&game, hero) - drawn_at(&game, deck)) * scale;
            offset = if frame <= 20 { now } else { offset };
            assert!(frame < 20 || game.get::<Surfaces>(hero).ground.is_some(), "seed {seed}, frame {frame}");
            assert!(now.distance(offset) < 2.0, "seed {seed}, frame {frame}: {now} from {offset}");
        }
    }
}

#[test]
fn a_walker_is_carried_once_by_a_moving_relative() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let (mut game, root, scale) = scaled_game(rng);
        let (ship, kind) = (game.spawn((Transform::IDENTITY, ChildOf(root))), seed % 4);
        let deck = if kind == 0 { ship } else { game.spawn((Transform::IDENTITY, ChildOf(ship))) };
        game.entity(deck).insert(Collider::rectangle(120.0, 10.0));
        let hero = game.spawn((Collider::rectangle(8.0, 16.0), Walker::new(2), at(3.4, 14.2), ChildOf(ship)));
        let (speed, mut start) = (Vec2::new(4.0 * rng.f32() - 2.0, 2.0 * rng.f32() - 1.0), Vec2::ZERO);
        for frame in 0..60_u8 {
            let moved = speed * f32::from(frame.saturating_sub(9));
            game.move_to(ship, moved.x, moved.y);
            game.entity(hero).get_mut::<Transform>().unwrap().translation.z = frame.into();
            // In one kind the deck slides on the ship, and in another the hero hovers.
            (kind == 2).then(|| game.move_to(deck, moved.y, 0.0));
            game.steer(hero, Vec2::new(0.0, if kind == 3 { f32::from(frame < 8) } else { -1.0 }) / scale);
            game.update();
            let offset = (drawn_at(&game, hero) - drawn_at(&game, deck)) * scale;
            start = if frame <= 9 { offset } else { start };
            assert!(offset.distance(start) < 2.0, "seed {seed}, frame {frame}: {offset} from {start}");
        }
    }
}

#[test]
fn a_bouncer_is_carried_once_by_a_moving_relative() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let (mut game, root, scale) = scaled_game(rng);
        let ship = game.spawn((Collider::rectangle(120.0, 10.0), ChildOf(root)));
        let ball = game.spawn((Collider::circle(4.0), Bouncer::new(0.0, 1.0), at(3.4, 9.1), ChildOf(ship)));
        // With no gravity it lies on the deck, but never strikes it.
        let (speed, gravity) = (4.0 * rng.f32() - 2.0, [0.0, 20.0 / scale][rng.usize(..2)]);
        for frame in 0..60_u8 {
            game.move_to(ship, speed * f32::from(frame.saturating_sub(3)), 0.0);
            game.entity(ball).get_mut::<Bouncer>().unwrap().velocity.y -= gravity;
            game.update();
            assert!((game.position(ball).x - 3.4).abs() < 1.0, "seed {seed}, frame {frame}: {}", game.position(ball));
        }
    }
}

#[test]
fn no_body_escapes_a_closed_room_or_gains_speed() {
    for seed in 0..8 {
        let rng = &mut Rng::with_seed(seed);
        let (mut game, root, scale) = scaled_game(rng);
        let room = game.spawn((Transform::from_rotation(Quat::from_rotation_z(rng.f32())), ChildOf(root)));
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let wall = Sprite::sized(Vec2::splat(3.0) + 120.0 * side.perp().abs());
            game.spawn((wall, SpriteCollider, at(55.0 * side.x, 55.0 * side.y), ChildOf(room)));
        }
        let velocity = Vec2::from_angle(7.0 * rng.f32()) * 1500.0 / scale;
        let ball = game.spawn((Collider::circle(3.3), Bouncer::new(1.0, 0.0).with_velocity(velocity), ChildOf(root)));
        let hero = game.spawn((Collider::circle(5.0), Walker::new(1).top_down(), Sensor, at(20.3, 0.0), ChildOf(root)));
        game.update();
        for frame in 0..300 {
            let (before, heading) = (drawn_at(&game, hero), Vec2::from_angle((frame / 40) as f32 * 2.4));
            game.steer(hero, 2.7 * heading / scale);
            game.update();
            assert!([ball, hero].iter().all(|&it| game.position(it).length() < 78.0), "seed {seed}, frame {frame}");
            let own = drawn_at(&game, hero) - before - game.get::<Surfaces>(hero).pushed;
            assert!(own.length() * scale < 2.7 + 2.0, "seed {seed}, frame {frame}");
        }
        assert!((game.get::<Bouncer>(ball).velocity.length() * scale - 1500.0).abs() < 15.0, "seed {seed}");
    }
}

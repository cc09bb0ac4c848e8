//! Walkers among other colliders.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_hitmask::hitmask::Mask;
use bevy_hitmask::prelude::*;

use crate::game::{Game, at};

/// Its top is at `y`.
fn floor(y: f32) -> impl Bundle {
    (Collider::rectangle(400.0, 10.0), at(0.0, y - 5.0))
}

/// Its feet are at `y`.
fn hero(x: f32, y: f32) -> impl Bundle {
    (Collider::rectangle(8.0, 16.0), Walker::new(2), at(x, y + 8.0))
}

/// Runs frames in which each walker is given a motion, in units.
fn walk(game: &mut Game, frames: usize, walkers: &[(Entity, [f32; 2])]) {
    for _ in 0..frames {
        for &(entity, motion) in walkers {
            game.entity(entity).get_mut::<Walker>().unwrap().velocity = 64.0 * Vec2::from(motion);
        }
        game.update();
    }
}

#[test]
fn it_lands_slides_and_stops_at_a_wall() {
    let mut game = Game::new();
    let (ground, wall) = (game.spawn(floor(0.0)), game.spawn((Collider::rectangle(10.0, 100.0), at(55.0, 50.0))));
    let hero = game.spawn(hero(0.0, 30.0));
    walk(&mut game, 40, &[(hero, [2.0, -3.0])]);
    let surfaces = game.get::<Surfaces>(hero);
    let touched = [surfaces.ground, surfaces.wall, surfaces.ceiling].map(|it| it.map(|it| (it.entity, it.normal)));
    assert_eq!(touched, [Some((ground, Vec2::Y)), Some((wall, Vec2::NEG_X)), None]);
    assert_eq!((game.position(hero), game.get::<Walker>(hero).velocity), (Vec2::new(46.0, 8.0), Vec2::ZERO));
    assert_eq!(game.get::<GlobalTransform>(hero).translation().x, 46.0);
    assert_eq!(surfaces.ground.unwrap().point.y, -0.5);
}

#[test]
fn sensors_other_layers_and_its_own_children_do_not_stop_it() {
    let mut game = Game::new();
    game.spawn((floor(0.0), Sensor));
    game.spawn((floor(-20.0), CollisionLayers::new(1, 2)));
    game.spawn(floor(-100.0));
    let hero = game.spawn(hero(0.0, 10.0));
    let sword = game.spawn((Collider::rectangle(30.0, 2.0), ChildOf(hero)));
    walk(&mut game, 22, &[(hero, [0.0, -5.0])]);
    assert_eq!(game.position(hero), Vec2::new(0.0, -92.0));
    assert_eq!(game.ask(|space, _| space.point_intersections(Vec2::new(12.0, -92.0), &default())), [sword]);
}

#[test]
fn it_jumps_through_a_one_way_platform_and_drops_through_it() {
    let mut game = Game::new();
    game.spawn((floor(30.0), OneWay));
    let hero = game.spawn(hero(0.0, 0.0));
    walk(&mut game, 10, &[(hero, [0.0, 5.0])]);
    walk(&mut game, 10, &[(hero, [0.0, -5.0])]);
    assert_eq!(game.position(hero).y, 38.0);
    game.entity(hero).get_mut::<Walker>().unwrap().drop_through();
    walk(&mut game, 10, &[(hero, [0.0, -5.0])]);
    assert!(game.position(hero).y < 0.0);
}

#[test]
fn a_platform_carries_a_stack_in_either_order_of_spawning() {
    for heights in [[0.0, 16.0], [16.0, 0.0]] {
        let mut game = Game::new();
        let (lift, riders) = (game.spawn(floor(0.0)), heights.map(|y| game.spawn(hero(0.0, y))));
        for frame in 0..=20_u8 {
            game.move_to(lift, 3.0 * f32::from(frame), -5.0 - 2.0 * f32::from(frame));
            walk(&mut game, 1, &riders.map(|rider| (rider, [0.0, -1.0])));
        }
        assert_eq!(riders.map(|rider| game.position(rider)), heights.map(|y| Vec2::new(60.0, y - 32.0)));
        assert_eq!(game.get::<Surfaces>(riders[0]).pushed, Vec2::new(3.0, -2.0));
    }
}

#[test]
fn a_platform_that_changes_its_picture_carries_no_one() {
    let mut game = Game::new();
    let lift = game.spawn((Sprite::sized(Vec2::new(40.0, 10.0)), SpriteCollider, at(0.0, -5.0)));
    let hero = game.spawn(hero(0.0, 0.0));
    for frame in 0..20_u8 {
        game.entity(lift).insert(Sprite::sized(Vec2::new(40.0 + 3.0 * f32::from(frame), 10.0)));
        walk(&mut game, 1, &[(hero, [0.0, -1.0])]);
    }
    assert_eq!(game.position(hero), Vec2::new(0.0, 8.0));
}

#[test]
fn a_press_crushes_it_and_a_low_roof_leaves_no_room() {
    let mut game = Game::new();
    game.spawn(floor(0.0));
    let (press, hero) = (game.spawn(floor(30.0)), game.spawn(hero(0.0, 0.0)));
    game.update();
    let has_room = |height: f32| {
        move |space: &SpatialQuery, _: &Collisions| {
            space.has_room(hero, &Collider::rectangle(8.0, height), Vec2::new(0.0, height / 2.0))
        }
    };
    assert_eq!([game.ask(has_room(20.0)), game.ask(has_room(22.0))], [true, false]);
    game.move_to(press, 0.0, 15.0);
    game.update();
    assert!(game.get::<Surfaces>(hero).crushed && game.position(hero).y == 8.0);
    for width in [6.0, 12.0] {
        game.entity(hero).insert(Collider::rectangle(width, 16.0));
        game.update();
        assert!(game.get::<Surfaces>(hero).crushed && game.position(hero) == Vec2::new(0.0, 8.0));
    }

    let feet = game.spawn((Sprite::sized(Vec2::splat(4.0)), SpriteCollider, Anchor::BOTTOM_CENTER, at(50.0, 0.0)));
    let taller = Collider::mask(Mask::from_fn(4, 8, |_| true).unwrap());
    assert!(game.ask(move |space, _| space.has_room(feet, &taller, Vec2::new(50.0, 0.0))));
}

#[test]
fn parts_of_a_pixel_add_up_while_its_body_changes() {
    let mut game = Game::new();
    let hero = game.spawn(hero(0.0, 0.0));
    for frame in 0..40_u8 {
        game.entity(hero).insert(Collider::rectangle(f32::from(6 + frame % 3), 16.0));
        walk(&mut game, 1, &[(hero, [0.25, 0.0])]);
    }
    assert_eq!(game.position(hero), Vec2::new(10.0, 8.0));
}

#[test]
fn a_sprite_walks_in_other_units_under_a_parent_and_never_sinks() {
    let mut game = Game::with(HitmaskPlugin::default().with_pixels_per_unit(10.0));
    game.spawn(floor(0.0));
    let parent = game.spawn(at(3.0, 1.0).with_scale(Vec3::splat(0.1)));
    let sprite = game.sprite("### ### ###");
    let hero = game.spawn((sprite, SpriteCollider, Walker::default(), ChildOf(parent)));
    walk(&mut game, 20, &[(hero, [0.0, -0.1])]);
    game.step();
    for _ in 0..300 {
        game.entity(hero).get_mut::<Walker>().unwrap().velocity = Vec2::new(-40.0, -5.0);
        assert_eq!(game.step(), (0, 0));
        assert!(game.get::<Surfaces>(hero).ground.is_some() && game.get::<Surfaces>(hero).pushed == Vec2::ZERO);
    }
    assert!(game.get::<GlobalTransform>(hero).translation().xy().abs_diff_eq(Vec2::new(-184.5, 0.1), 1e-3));
}

#[test]
fn seen_from_above_it_slides_along_a_slanted_wall() {
    let mut game = Game::new();
    game.spawn(Collider::polygon([[-99.0, 109.0], [99.0, -89.0], [99.0, 109.0]].map(Vec2::from)).unwrap());
    let hero = game.spawn((Collider::circle(4.0), Walker::new(1).top_down()));
    walk(&mut game, 30, &[(hero, [0.0, 1.0])]);
    assert!(game.position(hero).x < -10.0 && game.get::<Walker>(hero).velocity == Vec2::new(0.0, 64.0));
}

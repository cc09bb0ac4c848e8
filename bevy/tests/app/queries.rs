//! `SpatialQuery` and contacts, in several units.

use bevy::prelude::*;
use bevy_hitmask::prelude::*;

use crate::game::{Game, at};

/// Two floors, 8 units wide and 4 thick, whose tops are at y = 0 and y = −20: one of pixels and one geometric.
fn in_each_unit(check: fn(&SpatialQuery, [Entity; 2])) {
    for pixels_per_unit in [0.5, 1.0, 10.0] {
        let mut game = Game::with(HitmaskPlugin::default().with_pixels_per_unit(pixels_per_unit));
        let upper = game.spawn((Sprite::sized(Vec2::new(8.0, 4.0)), SpriteCollider, at(0.0, -2.0)));
        let lower = game.spawn((Collider::rectangle(8.0, 4.0), CollisionLayers::new(2, 2), at(0.0, -22.0)));
        game.update();
        game.ask(move |space, _| check(space, [upper, lower]));
    }
}

#[track_caller]
fn assert_hit(hit: Option<HitData>, entity: Entity, distance: f32) {
    let hit = hit.unwrap();
    assert!(hit.entity == entity && (hit.distance - distance).abs() < 1e-3 && hit.normal == Vec2::Y, "{hit:?}");
}

#[test]
fn rays_run_with_y_up() {
    in_each_unit(|space, [upper, lower]| {
        let ray = |distance, filter| space.cast_ray(Vec2::new(1.0, 10.0), Dir2::NEG_Y, distance, &filter);
        assert_hit(ray(100.0, default()), upper, 10.0);
        assert_hit(ray(f32::INFINITY, default()), upper, 10.0);
        assert_hit(ray(f32::MAX, SpatialQueryFilter::from_mask(2)), lower, 30.0);
        assert_hit(ray(100.0, SpatialQueryFilter::from_excluded_entities([upper])), lower, 30.0);
        assert_eq!([9.0, -100.0, f32::NAN].map(|distance| ray(distance, default())), [None; 3]);
        assert!(ray(100.0, default()).unwrap().point.abs_diff_eq(Vec2::X, 1e-3));
        let hits = space.ray_hits(Vec2::new(1.0, -1.0), Dir2::NEG_Y, 100.0, &default());
        assert_eq!((hits.len(), hits[0].distance, hits[0].normal), (2, 0.0, Vec2::ZERO));
        assert_hit(Some(hits[1]), lower, 19.0);
    });
}

#[test]
fn shapes_are_cast_and_placed() {
    in_each_unit(|space, [upper, lower]| {
        let bar = Collider::rectangle(28.0, 4.0);
        let cast = |y, distance| space.cast_shape(&bar, Vec2::new(0.0, y), Dir2::NEG_Y, distance, &default());
        assert_hit(cast(10.0, 100.0), upper, 8.0);
        assert_hit(cast(10.0, f32::INFINITY), upper, 8.0);
        assert_hit(cast(-10.0, f32::INFINITY), lower, 8.0);
        let turned = |degrees| Isometry2d::new(Vec2::new(0.0, -12.0), Rot2::degrees(degrees));
        assert_eq!([0.0, 90.0].map(|it| space.shape_intersections(&bar, turned(it), &default()).len()), [0, 2]);
    });
}

#[test]
fn points_are_projected() {
    in_each_unit(|space, [_, lower]| {
        let nearest = space.project_point(Vec2::new(9.0, -15.0), f32::INFINITY, &default()).unwrap();
        assert!(nearest.entity == lower && nearest.point.abs_diff_eq(Vec2::new(4.0, -20.0), 1e-3));
        assert_eq!(space.project_point(Vec2::new(9.0, -15.0), 7.0, &default()), None);
    });
}

#[test]
fn a_filter_leaves_out_any_number() {
    let mut game = Game::new();
    let entities: Vec<Entity> = (0..40).map(|_| game.spawn(Collider::circle(1.0))).collect();
    let filter = SpatialQueryFilter::from_excluded_entities(entities[1..].to_vec());
    game.update();
    assert_eq!(game.ask(move |space, _| space.point_intersections(Vec2::ZERO, &filter)), entities[..1]);
}

#[test]
fn a_contact_says_how_to_part_a_pair() {
    let mut game = Game::with(HitmaskPlugin::default().with_pixels_per_unit(4.0));
    let [a, b] = [0.0, 7.0].map(|y| game.spawn((Sprite::sized(Vec2::splat(8.0)), SpriteCollider, at(0.0, y))));
    game.update();
    let contact = game.ask(move |_, pairs| pairs.contact(a, b)).unwrap();
    assert!((contact.normal, contact.depth) == (Vec2::Y, 1.0) && (3.0..4.0).contains(&contact.point.y), "{contact:?}");
}

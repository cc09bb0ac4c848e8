//! Sight, areas and room, with y up and another unit.

use bevy::prelude::*;
use bevy_hitmask::prelude::*;

use crate::game::{Game, at};

#[test]
fn a_cone_sees_what_no_wall_hides() {
    let mut game = Game::with(HitmaskPlugin::default().with_pixels_per_unit(4.0));
    game.spawn((Collider::rectangle(4.0, 1.0), at(0.0, 10.0)));
    let thieves = [[0.0, 20.0], [8.0, 20.0], [8.0, -20.0], [9.0, 40.0]]
        .map(|[x, y]| game.spawn((Collider::circle(0.5), CollisionLayers::new(2, 0), at(x, y))));
    game.update();
    let (view, seen) = game.ask(|space, _| {
        let mut view = View::default();
        let sight = Sight::new(Vec2::new(0.1, 0.2), 30.0).with_cone(Dir2::Y, 1.2);
        space.visible(sight, &SpatialQueryFilter::from_mask(1), &mut view).unwrap();
        let seen = space.view_intersections(&view, &SpatialQueryFilter::from_mask(2));
        (view, seen)
    });
    assert_eq!(seen, [thieves[1]]);
    assert!(view.contains(Vec2::new(0.0, 9.0)) && !view.contains(Vec2::new(0.0, 12.0)));
    assert!(view.rect().min.y.abs() < 0.6 && (29.0..30.3).contains(&view.rect().max.y), "{:?}", view.rect());
}

#[test]
fn areas_are_in_square_units() {
    let mut game = Game::with(HitmaskPlugin::default().with_pixels_per_unit(4.0));
    let (grass, car) =
        (game.spawn(Collider::rectangle(20.0, 20.0)), game.spawn((Collider::rectangle(4.0, 2.0), at(11.0, 0.0))));
    let ask =
        move |_: &SpatialQuery, it: &Collisions| (it.area(car), it.overlap_area(car, grass), it.covers(grass, car));
    game.update();
    assert_eq!(game.ask(ask), (8.0, 2.0, false));
    game.move_to(car, 3.0, 8.0);
    game.update();
    assert_eq!(game.ask(ask), (8.0, 8.0, true));
    let room =
        game.ask(|space, _| space.nearest_room(&Collider::rectangle(2.0, 2.0), Vec2::new(-6.0, 9.0), 9.0, &default()));
    assert_eq!(room, Some(Vec2::new(0.0, 2.0)));
}

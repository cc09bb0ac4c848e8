//! Each kind of `Collider`.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_hitmask::hitmask::{self, Mask, Tile, TileMap};
use bevy_hitmask::prelude::*;

use crate::game::{Game, assert_logs_once, at};

fn drawn(bundle: impl Bundle) -> String {
    let mut game = Game::new();
    game.spawn(bundle);
    game.picture([-2.0, 2.0], [4, 4], 1.0)
}

#[test]
fn each_shape_lies_with_y_up() {
    assert_eq!(drawn((Collider::circle(1.0), at(1.0, 1.0))), "..## ..## .... ....");
    assert_eq!(drawn(Collider::rectangle(4.0, 2.0)), ".... #### #### ....");
    assert_eq!(drawn(Collider::rectangle(-4.0, -2.0)), ".... .... .... ....");
    assert_eq!(drawn(Collider::capsule(1.0, 2.0)), ".##. .##. .##. .##.");
    assert_eq!(drawn(Collider::capsule_endpoints(0.2, Vec2::ZERO, Vec2::splat(2.0))), "...# ..#. .... ....");
    let triangle = Collider::polygon([Vec2::ZERO, Vec2::new(2.2, 0.0), Vec2::new(0.0, 2.2)]).unwrap();
    assert_eq!(drawn(triangle), "..#. ..## .... ....");
    let corner = Collider::mask(Mask::from_fn(2, 2, |[x, y]| x == 0 || y == 0).unwrap());
    assert_eq!(drawn(corner.clone()), ".... .##. .#.. ....");
    assert_eq!(drawn((corner, Anchor::TOP_LEFT)), ".... .... ..## ..#.");
}

#[test]
fn a_collider_takes_the_place_of_the_sprite_while_it_is_there() {
    let mut game = Game::new();
    let entity = game.spawn((Sprite::sized(Vec2::new(4.0, 2.0)), SpriteCollider, Collider::rectangle(2.0, 2.0)));
    assert_eq!(game.picture([-2.0, 1.0], [4, 1], 1.0), ".##.");
    game.entity(entity).remove::<Collider>();
    assert_eq!(game.picture([-2.0, 1.0], [4, 1], 1.0), "####");
}

#[test]
fn a_tile_map_hangs_from_its_corner_and_can_be_dug() {
    let mut map = TileMap::new(vec![Mask::from_fn(2, 2, |[x, y]| x <= y).unwrap()], [2, 2], [2, 1]).unwrap();
    map.set([1, 0], Some(Tile::new(0))).unwrap();
    let mut game = Game::new();
    let level = game.spawn((Collider::tile_map(map), at(10.0, 20.0)));
    assert_eq!(game.picture([10.0, 20.0], [4, 2], 1.0), "..#. ..##");
    let tiles = game.ask(move |space, _| [12.5, 13.5].map(|x| space.tile_at(level, Vec2::new(x, 19.5))));
    assert_eq!(tiles, [Some((IVec2::X, Tile::new(0))), None]);

    game.spawn((Collider::circle(0.4), at(13.5, 18.5)));
    assert_eq!(game.step(), (1, 0));
    game.entity(level)
        .get_mut::<Collider>()
        .unwrap()
        .as_tile_map_mut()
        .unwrap()
        .erase(hitmask::Rect::new([3, 0], [1, 2]));
    assert_eq!(game.step(), (0, 1));
}

#[test]
fn a_stretched_circle_is_an_oval() {
    let stretched = Transform::from_scale(Vec3::new(2.0, 1.0, 1.0));
    assert_eq!(drawn((Collider::circle(1.0), stretched)), ".... #### #### ....");
}

#[test]
fn a_missing_part_is_warned_of() {
    let mut game = Game::new();
    game.spawn((Name::new("wraith"), Walker::new(1), Transform::IDENTITY));
    assert_logs_once(&["wraith", "Walker", "Collider"], || game.steps(2));
    game.spawn((Name::new("blank"), SpriteCollider));
    assert_logs_once(&["blank", "until it has a Sprite"], || game.steps(2));
}

//! Components as a scene or an editor handles them.

use bevy::prelude::*;
use bevy_hitmask::hitmask::Mask;
use bevy_hitmask::prelude::*;

use crate::game::Game;

fn assert_copies_by_reflection<C: Component + Reflect + Clone + PartialEq + std::fmt::Debug>(component: C) {
    let mut game = Game::new();
    let (entity, registry) = (game.spawn(()), game.world().resource::<AppTypeRegistry>().clone());
    let registry = registry.read();
    let reflect = registry.get_type_data::<ReflectComponent>(std::any::TypeId::of::<C>()).unwrap();
    reflect.insert(&mut game.entity(entity), &*component.to_dynamic().unwrap(), &registry);
    assert_eq!(game.get::<C>(entity), component);
}

#[test]
fn every_component_is_registered() {
    assert_copies_by_reflection(SpriteCollider);
    assert_copies_by_reflection(Collider::capsule(2.0, 3.0));
    assert_copies_by_reflection(Collider::mask(Mask::from_fn(3, 3, |[x, y]| x < y).unwrap()));
    assert_copies_by_reflection(CollisionLayers::new(3, 4));
    assert_copies_by_reflection(Walker::new(3).with_max_slope(0.5).top_down());
    assert_copies_by_reflection(Surfaces::default());
    assert_copies_by_reflection(Bouncer::new(0.5, 0.2));
    assert_copies_by_reflection(Turning);
    assert_copies_by_reflection(CollidesWithFamily);
    assert_copies_by_reflection(Swept);
    assert_copies_by_reflection(OneWay);
    assert_copies_by_reflection(Sensor);
    assert_copies_by_reflection(ColliderDisabled);
    assert_copies_by_reflection(Teleported);
}

#[test]
fn a_cloned_entity_collides() {
    let mut game = Game::new();
    let original = game.spawn((Sprite::sized(Vec2::splat(4.0)), SpriteCollider));
    game.step();
    game.entity(original).clone_and_spawn();
    assert_eq!(game.step(), (1, 0));
}

/// This is what `bsn!` asks of a component.
#[test]
fn a_collider_can_be_a_template() {
    fn template<C: Component + FromTemplate + Default>() -> C {
        C::default()
    }
    let mut game = Game::new();
    game.spawn(template::<Collider>());
    game.spawn(Collider::circle(5.0));
    assert_eq!(game.step(), (0, 0));
}

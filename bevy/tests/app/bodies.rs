//! Bumps, bouncing, turning and digging.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_hitmask::hitmask::Mask;
use bevy_hitmask::prelude::*;

use crate::game::{Game, at};

#[derive(Resource, Default)]
struct Heard(Vec<[Entity; 3]>);

#[test]
fn both_hear_when_a_foe_walks_into_a_hero() {
    let mut game = Game::new();
    let [hero, foe] = [0.0, 30.3].map(|x| game.spawn((Collider::capsule(4.0, 8.0), Walker::new(0), at(x, 0.0))));
    game.init_resource::<Heard>()
        .add_observer(|it: On<Bump>, mut heard: ResMut<Heard>| heard.0.push([it.collider1, it.collider2, it.mover]));
    for _ in 0..40 {
        game.steer(foe, Vec2::new(-1.3, 0.0));
        assert_eq!(game.step(), (0, 0));
    }
    assert_eq!(game.world().resource::<Heard>().0, [[foe, hero, foe], [hero, foe, foe]]);
    assert_eq!(game.ask(|_, pairs| Vec::from_iter(pairs.bumps())), [[foe, hero]]);
}

#[test]
fn a_ball_rebounds_and_comes_to_rest_in_any_units() {
    for pixels_per_unit in [1.0, 10.0, 0.3] {
        let (mut game, unit) =
            (Game::with(HitmaskPlugin::default().with_pixels_per_unit(pixels_per_unit)), pixels_per_unit.recip());
        let floor = game.spawn((Collider::rectangle(4000.0 * unit, 10.0 * unit), at(0.0, -5.0 * unit)));
        let parent = game.spawn(at(7.3, 0.0));
        let bouncer = Bouncer::new(0.5, 0.3).with_velocity(Vec2::new(99.0, 0.0) * unit);
        let ball = game.spawn((Collider::circle(4.0 * unit), bouncer, at(0.0, 90.3 * unit), ChildOf(parent)));
        let (mut fastest, mut bumps) = (Vec2::ZERO, Vec::new());
        for _ in 0..400 {
            game.entity(ball).get_mut::<Bouncer>().unwrap().velocity.y -= 15.0 * unit;
            game.update();
            let speed = game.get::<Bouncer>(ball).velocity.y;
            fastest = fastest.max(Vec2::new(-speed, speed));
            bumps.extend(game.messages::<Bump>().iter().map(|it| [it.collider1, it.collider2]));
            assert!(game.position(ball).y > 3.99 * unit);
        }
        assert!((fastest.y / fastest.x - 0.5).abs() < 0.05, "{fastest}");
        assert!(bumps.len() >= 3 && bumps.iter().all(|&pair| pair == [ball, floor]), "{bumps:?}");
        assert!(game.get::<Bouncer>(ball).velocity.length() < 1e-3 && game.position(ball).y < 4.01 * unit);
    }
}

#[test]
fn a_turning_sword_hits_what_its_arc_crosses() {
    for is_turning in [false, true] {
        let mut game = Game::new();
        let knight = game.spawn((Collider::circle(9.0), at(100.0, 50.0)));
        let blade = (Sprite::sized(Vec2::new(60.0, 3.0)), Anchor::CENTER_LEFT, SpriteCollider, Swept, Sensor);
        let sword = game.spawn((blade, ChildOf(knight)));
        is_turning.then(|| game.entity(sword).insert(Turning).id());
        game.spawn((Collider::circle(2.0), at(138.0, 88.0)));
        game.spawn((Collider::circle(2.0), at(138.0, 12.0)));
        assert_eq!(game.step(), (0, 0));
        game.entity(sword).insert(Transform::from_rotation(Quat::from_rotation_z(1.6)));
        assert_eq!(game.step().0, usize::from(is_turning));
    }
}

#[test]
fn digging_reaches_masks_at_any_transform() {
    let mut game = Game::with(HitmaskPlugin::default().with_pixels_per_unit(2.0));
    let rock = Collider::mask(Mask::from_fn(80, 40, |_| true).unwrap());
    let upright = game.spawn((rock.clone(), Anchor::TOP_LEFT));
    let turned = game.spawn((rock.clone(), at(12.3, -9.1).with_rotation(Quat::from_rotation_z(0.7))));
    let (far, sprite) =
        (game.spawn((rock.clone(), at(500.0, 0.0))), game.spawn((Sprite::sized(Vec2::splat(50.0)), SpriteCollider)));
    game.update();
    game.world_mut().commands().queue(Dig::new(Collider::rectangle(4.0, 6.0), Vec2::new(12.0, -8.0)));
    game.world_mut().flush();
    let dug = game.messages::<Dug>();
    assert_eq!(dug.len(), 2);
    assert_eq!(dug.iter().find(|it| it.entity == upright).unwrap().area, IRect::new(10, 5, 14, 11));
    game.steps(2);
    assert_eq!(game.ask(|space, _| space.point_intersections(Vec2::new(12.2, -8.2), &default())), [sprite]);
    let count = |entity| game.get::<Collider>(entity).as_mask().unwrap().count();
    assert!(count(upright) == 3200 - 24 && count(turned) < 3200 - 20 && count(far) == 3200);
}

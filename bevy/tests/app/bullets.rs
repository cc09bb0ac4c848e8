//! Swept colliders as games spawn, pool and disable them.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_hitmask::prelude::*;

use crate::game::{Game, assert_logs_once, at};

#[derive(Component)]
struct Pooled;

#[derive(Resource, Default)]
struct Hits(Vec<Entity>);

fn bullet(x: f32) -> impl Bundle {
    (Collider::circle(1.5), Swept, Sensor, at(x, 0.3))
}

fn wall(x: f32) -> impl Bundle {
    (Collider::rectangle(16.0, 99.0), at(x, 0.0))
}

#[test]
fn the_first_move_is_swept_from_where_it_was_spawned() {
    for kind in 0..3 {
        let mut game = Game::with(HitmaskPlugin::default().with_pixels_per_unit(2.0));
        let (behind, ahead, gun) = (game.spawn(wall(50.0)), game.spawn(wall(128.0)), game.spawn(at(100.0, 0.0)));
        let shot = match kind {
            0 => game.spawn(bullet(100.0)),
            1 => game.world_mut().spawn(bullet(0.0)).insert(at(100.0, 0.0)).id(),
            _ => game.world_mut().spawn((Sprite::sized(Vec2::ONE), SpriteCollider, Swept)).insert(ChildOf(gun)).id(),
        };
        game.entity(shot).get_mut::<Transform>().unwrap().translation.x += 46.875;
        game.update();
        let struck = game.ask(move |_, pairs| Vec::from_iter(pairs.strikes(shot).map(|strike| strike.entity)));
        assert_eq!(struck, [ahead], "{kind}: not {behind}");
    }
}

#[test]
fn a_pooled_bullet_hits_one_target_and_starts_afresh() {
    type Change = fn(&mut EntityCommands);
    let changes: [[Change; 2]; 4] = [
        [|it| _ = it.insert(ColliderDisabled), |it| _ = it.remove::<ColliderDisabled>()],
        [|it| _ = it.insert(Disabled), |it| _ = it.remove::<Disabled>()],
        [|it| _ = it.insert(Pooled), |it| _ = it.remove::<Pooled>()],
        [|it| _ = it.remove::<Collider>(), |it| _ = it.insert(Collider::circle(1.5))],
    ];
    for (number, [put_away, take_out]) in changes.into_iter().enumerate() {
        let mut game =
            Game::prepared(HitmaskPlugin::default(), |app| app.world_mut().register_disabling_component::<Pooled>());
        game.init_resource::<Hits>();
        let targets = [300.0, 100.0, 200.0].map(|x| game.spawn(wall(x)));
        let shot = game.spawn(bullet(0.0));
        game.entity(shot).observe(move |it: On<CollisionStart>, mut hits: ResMut<Hits>, mut commands: Commands| {
            hits.0.push(it.collider2);
            put_away(&mut commands.entity(it.collider1));
        });
        game.update();
        game.move_to(shot, 400.0, 0.0);
        game.steps(3);
        assert_eq!(game.world().resource::<Hits>().0, [targets[1]], "{number}");

        game.move_to(shot, 150.0, 0.0);
        take_out(&mut game.world_mut().commands().entity(shot));
        game.world_mut().flush();
        game.move_to(shot, 400.0, 0.0);
        game.steps(3);
        assert_eq!(game.world().resource::<Hits>().0, [targets[1], targets[2]], "{number}");
    }
}

#[test]
fn messages_come_in_order_of_impact() {
    for places in [[100.0, 200.0, 300.0], [300.0, 100.0, 200.0], [200.0, 300.0, 100.0]] {
        let mut game = Game::new();
        let shot = game.spawn(bullet(0.0));
        places.into_iter().for_each(|x| _ = game.spawn(wall(x)));
        game.move_to(shot, 400.0, 0.0);
        game.update();
        let other = |it: &CollisionStart| if it.collider1 == shot { it.collider2 } else { it.collider1 };
        let order = Vec::from_iter(game.messages::<CollisionStart>().iter().map(|it| game.position(other(it)).x));
        assert_eq!(order, [100.0, 200.0, 300.0]);
    }
}

#[test]
fn a_sensor_hits_a_walker_and_a_solid_bullet_is_warned_of() {
    let mut game = Game::new();
    let (hero, shot) = (game.spawn((Collider::rectangle(8.0, 16.0), Walker::new(1))), game.spawn(bullet(-90.0)));
    game.move_to(shot, 400.0, 0.0);
    assert_eq!((game.step(), game.position(hero)), ((1, 0), Vec2::ZERO));
    game.spawn((Name::new("slug"), Collider::circle(1.0), Swept, at(0.0, 90.0)));
    assert_logs_once(&["slug", "Sensor"], || game.steps(3));
}

#[test]
fn a_bullet_that_is_reused_at_once_hits_the_same_target_again() {
    let mut game = Game::new();
    game.init_resource::<Hits>();
    let targets = [300.0, 100.0, 200.0].map(|x| game.spawn(wall(x)));
    let shot = game.spawn(bullet(0.0));
    game.entity(shot).observe(|it: On<CollisionStart>, mut hits: ResMut<Hits>, mut commands: Commands| {
        hits.0.push(it.collider2);
        commands.entity(it.collider1).insert(ColliderDisabled);
    });
    for round in 0..3 {
        game.entity(shot).remove::<ColliderDisabled>().insert(at(0.0, 0.0));
        game.move_to(shot, 400.0, 0.0);
        assert_eq!(game.step(), (3, if round == 0 { 0 } else { 3 }));
    }
    assert_eq!(game.world().resource::<Hits>().0, [targets[1]; 3]);
}

#[test]
fn an_arrow_that_leaves_its_bow_in_place_sweeps_nothing() {
    let mut game = Game::new();
    game.spawn(wall(400.0));
    let bow = game.spawn(at(900.0, 0.0));
    let arrow = game.spawn((bullet(8.0), ColliderDisabled, ChildOf(bow)));
    game.update();
    game.entity(arrow).remove::<ColliderDisabled>().remove_parent_in_place();
    assert_eq!(game.step(), (0, 0));
}

//! Which relatives collide, and what happens below a disabled parent.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_hitmask::prelude::*;

use crate::game::{Game, at};

#[derive(Component)]
struct Asleep;

fn pairs(game: &mut Game) -> usize {
    game.update();
    game.ask(|_, pairs| pairs.iter().count())
}

#[test]
fn a_family_collides_with_itself_only_if_asked() {
    let mut game = Game::new();
    let (room, disc) = (game.spawn(Transform::IDENTITY), Collider::circle(5.0));
    let knight = game.spawn((disc.clone(), ChildOf(room)));
    let arm = game.spawn((at(1.0, 0.0), ChildOf(knight)));
    let [sword, shield] = [arm, knight].map(|parent| game.spawn((disc.clone(), ChildOf(parent))));
    assert_eq!(pairs(&mut game), 0);
    let foe = game.spawn((disc.clone(), ChildOf(room)));
    assert_eq!(pairs(&mut game), 3);
    game.world_mut().despawn(foe);

    game.entity(sword).insert(CollidesWithFamily);
    assert_eq!(pairs(&mut game), 2);
    game.entity(sword).remove::<CollidesWithFamily>();
    assert_eq!(pairs(&mut game), 0);
    game.entity(shield).remove::<ChildOf>();
    assert_eq!(pairs(&mut game), 2);
    game.entity(shield).insert(ChildOf(arm));
    assert_eq!(pairs(&mut game), 0);
    game.entity(knight).insert(ColliderDisabled);
    assert_eq!(pairs(&mut game), 0);
    game.entity(knight).insert(Disabled);
    assert_eq!(pairs(&mut game), 0);
    game.entity(knight).remove::<(Collider, ColliderDisabled, Disabled)>();
    assert_eq!(pairs(&mut game), 1);
    game.entity(room).insert(Collider::default());
    assert_eq!(pairs(&mut game), 0);
}

#[test]
fn the_child_of_a_disabled_parent_collides_where_it_is_drawn() {
    type Change = fn(&mut EntityWorldMut);
    let changes: [[Change; 2]; 2] = [
        [|it| _ = it.insert(Disabled), |it| _ = it.remove::<Disabled>()],
        [|it| _ = it.insert(Asleep), |it| _ = it.remove::<Asleep>()],
    ];
    for [disable, enable] in changes {
        let mut game =
            Game::prepared(HitmaskPlugin::default(), |app| app.world_mut().register_disabling_component::<Asleep>());
        let parent = game.spawn(at(40.0, 0.0));
        let child = game.spawn((Collider::circle(1.0), at(0.0, 9.0), ChildOf(parent)));
        let check = |game: &mut Game| {
            game.steps(2);
            let drawn = game.get::<GlobalTransform>(child).translation().xy();
            assert_eq!(game.ask(move |space, _| space.point_intersections(drawn, &default())), [child]);
            drawn
        };
        let before = check(&mut game);
        disable(&mut game.entity(parent));
        game.move_to(parent, 200.0, 0.0);
        assert_eq!(check(&mut game), before);
        game.entity(child).insert(Collider::circle(2.0));
        check(&mut game);
        enable(&mut game.entity(parent));
        game.entity(parent).get_mut::<Transform>().unwrap().set_changed();
        assert_eq!(check(&mut game), Vec2::new(200.0, 9.0));
    }
}

#[test]
fn a_walker_follows_a_parent_that_does_not_move_its_ground_and_ignores_its_children() {
    let mut game = Game::new();
    let scene = game.spawn(at(3.0, 0.0));
    game.spawn((Collider::rectangle(2000.0, 10.0), at(0.0, -5.0), ChildOf(scene)));
    let rig = game.spawn((Transform::IDENTITY, ChildOf(scene)));
    let hero = game.spawn((Collider::rectangle(8.0, 16.0), Walker::new(2), at(0.0, 8.0), ChildOf(rig)));
    game.spawn((Collider::circle(3.0), CollidesWithFamily, ChildOf(hero)));
    game.steps(3);
    game.move_to(rig, 500.0, 0.0);
    game.steps(3);
    assert!(game.get::<Surfaces>(hero).ground.is_some());
    assert_eq!(game.get::<GlobalTransform>(hero).translation().xy(), Vec2::new(503.0, 8.0));
}

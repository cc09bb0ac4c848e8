//! Messages, observers, layers and schedules.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_hitmask::prelude::*;

use crate::game::{Game, at};

#[derive(Resource, Default)]
struct Heard(Vec<(&'static str, Entity, Entity)>);

fn listen(game: &mut Game, entity: Entity) {
    game.init_resource::<Heard>();
    game.entity(entity)
        .observe(|it: On<CollisionStart>, mut heard: ResMut<Heard>| heard.0.push(("start", it.collider1, it.collider2)))
        .observe(|it: On<CollisionEnd>, mut heard: ResMut<Heard>| heard.0.push(("end", it.collider1, it.collider2)));
}

fn heard(game: &mut Game) -> Vec<(&'static str, Entity, Entity)> {
    game.update();
    std::mem::take(&mut game.world_mut().resource_mut::<Heard>().0)
}

fn two_sprites(game: &mut Game) -> [Entity; 2] {
    let sprite = game.sprite("## #.");
    [0, 1].map(|_| game.spawn((sprite.clone(), SpriteCollider)))
}

#[test]
fn pixels_and_not_boxes_start_and_end_a_collision() {
    let mut game = Game::new();
    let [a, b] = two_sprites(&mut game);
    assert_eq!([game.step(), game.step()], [(1, 0), (0, 0)]);
    assert!(game.ask(move |_, pairs| pairs.contains(a, b) && pairs.contains(b, a) && pairs.iter().count() == 1));
    game.move_to(b, 1.0, -1.0);
    assert_eq!(game.step(), (0, 1));
    game.move_to(b, 1.0, 0.0);
    assert_eq!(game.step(), (1, 0));
}

#[test]
fn each_entity_observes_with_itself_first() {
    let mut game = Game::new();
    let [a, b] = two_sprites(&mut game);
    for entity in [a, b] {
        listen(&mut game, entity);
    }
    let starts = heard(&mut game);
    assert!(starts.len() == 2 && starts.contains(&("start", a, b)) && starts.contains(&("start", b, a)));
    game.world_mut().despawn(b);
    assert_eq!(game.ask(|space, _| space.point_intersections(Vec2::new(-0.5, 0.5), &default())), [a]);
    assert_eq!(heard(&mut game), [("end", a, b)]);
}

#[test]
fn an_observer_that_despawns_its_entity_hears_of_one_hit() {
    let mut game = Game::new();
    for x in [-1.0, 1.0] {
        game.spawn((Collider::circle(0.5), at(x, 0.0)));
    }
    let shot = game.spawn(Collider::circle(1.0));
    listen(&mut game, shot);
    game.entity(shot).observe(|it: On<CollisionStart>, pairs: Collisions, mut commands: Commands| {
        assert!(pairs.contact(it.collider1, it.collider2).is_some());
        commands.entity(it.collider1).despawn();
    });
    assert_eq!([game.step(), game.step()], [(2, 0), (0, 2)]);
    assert_eq!(heard(&mut game).len(), 1);
}

#[test]
fn whatever_takes_a_collider_away_ends_its_pairs_and_can_be_undone() {
    type Change = fn(&mut EntityWorldMut);
    let changes: [[Change; 2]; 5] = [
        [|it| _ = it.insert(ColliderDisabled), |it| _ = it.remove::<ColliderDisabled>()],
        [|it| _ = it.insert(Disabled), |it| _ = it.remove::<Disabled>()],
        [|it| _ = it.remove::<SpriteCollider>(), |it| _ = it.insert(SpriteCollider)],
        [|it| _ = it.remove::<Sprite>(), |it| _ = it.insert(Sprite::sized(Vec2::splat(2.0)))],
        [|it| _ = it.insert(CollisionLayers::new(1, 2)), |it| _ = it.remove::<CollisionLayers>()],
    ];
    for (number, [take_away, bring_back]) in changes.into_iter().enumerate() {
        let mut game = Game::new();
        let [a, b] = two_sprites(&mut game);
        game.step();
        take_away(&mut game.entity(a));
        assert_eq!([game.step(), game.step()], [(0, 1), (0, 0)], "{number}");
        // When it is brought back, it must be at its new position.
        for entity in [a, b] {
            game.move_to(entity, 50.0, 0.0);
        }
        assert_eq!([game.step(), game.step(), game.step()], [(0, 0); 3], "{number}");
        bring_back(&mut game.entity(a));
        assert_eq!(game.step(), (1, 0), "{number}");
        take_away(&mut game.entity(a));
        bring_back(&mut game.entity(a));
        assert_eq!(game.step(), (0, 0), "{number}");
    }
}

#[test]
fn layers_must_agree_both_ways() {
    for (layers, starts) in [([1, 2, 2, 1], 1), ([1, 2, 2, 2], 0), ([1, 1, 2, 1], 0), ([5, 4, 6, 4], 1)] {
        let mut game = Game::new();
        layers
            .chunks(2)
            .for_each(|bits| _ = game.spawn((Collider::circle(1.0), CollisionLayers::new(bits[0], bits[1]))));
        assert_eq!(game.step(), (starts, 0));
    }
}

#[test]
fn a_swept_collider_meets_what_it_passes_unless_it_is_teleported() {
    let mut game = Game::with(HitmaskPlugin::default().with_pixels_per_unit(2.0));
    let walls =
        [100.0, 200.0].map(|y| game.spawn((Sprite::sized(Vec2::new(50.0, 1.0)), SpriteCollider, at(0.0, y + 0.5))));
    let shot = game.spawn(Collider::rectangle(2.0, 2.0));
    game.step();
    game.entity(shot).insert((Swept, at(0.0, 1000.0))).insert(CollisionLayers::new(1, 1));
    assert_eq!(game.step(), (2, 0));
    let strikes: Vec<Strike> = game.ask(move |_, pairs| pairs.strikes(shot).collect());
    assert_eq!([strikes[0].entity, strikes[1].entity], walls);
    assert_eq!((strikes[0].moved, strikes[0].normal, strikes[0].point.y), (Vec2::new(0.0, 99.0), Vec2::NEG_Y, 100.25));
    assert_eq!(game.step(), (0, 2));

    game.entity(shot).insert((Teleported, at(0.0, 0.0)));
    assert_eq!(game.step(), (0, 0));
    game.move_to(shot, 0.0, 150.0);
    assert_eq!(game.step(), (1, 0));
}

#[test]
fn a_bullet_that_despawns_itself_stops_at_the_first_thing() {
    for heights in [[100.0, 200.0], [200.0, 100.0]] {
        let mut game = Game::new();
        let walls = heights.map(|y| game.spawn((Collider::rectangle(50.0, 1.0), at(0.0, y))));
        walls.into_iter().for_each(|wall| listen(&mut game, wall));
        let shot = game.spawn((Collider::circle(1.0), Swept));
        game.entity(shot)
            .observe(|it: On<CollisionStart>, mut commands: Commands| commands.entity(it.collider1).despawn());
        game.update();
        game.move_to(shot, 0.0, 300.0);
        game.update();
        let nearer = walls[usize::from(heights[0] > heights[1])];
        assert_eq!(heard(&mut game), [("start", nearer, shot), ("end", nearer, shot)]);
    }
}

#[test]
fn turning_a_swept_sprite_sweeps_nothing() {
    let mut game = Game::new();
    let bar = game.spawn((Sprite::sized(Vec2::new(100.0, 2.0)), SpriteCollider, Swept));
    game.spawn((Collider::circle(2.0), at(-40.0, -10.0)));
    game.spawn((Collider::circle(2.0), at(-20.0, 20.0)));
    game.step();
    game.entity(bar).insert(Transform::from_rotation(Quat::from_rotation_z(1.57)));
    assert_eq!(game.step(), (0, 0));
}

#[test]
fn an_event_reflects_the_transforms_of_the_run_that_sends_it() {
    #[derive(Resource, Default)]
    struct Seen(Vec<f32>);
    fn approach(mut mover: Single<&mut Transform, With<Swept>>) {
        mover.translation.x -= 1.0;
    }
    fn note(mut starts: MessageReader<CollisionStart>, mover: Single<&Transform, With<Swept>>, mut seen: ResMut<Seen>) {
        seen.0.extend(starts.read().map(|_| mover.translation.x));
    }
    fn check(schedule: impl bevy::ecs::schedule::ScheduleLabel + Clone) {
        let mut game = Game::with(HitmaskPlugin::new(schedule.clone()));
        game.init_resource::<Seen>()
            .add_systems(schedule, (approach.before(HitmaskSystems), note.after(HitmaskSystems)));
        game.spawn(Collider::rectangle(2.0, 2.0));
        game.spawn((Swept, Visibility::default(), at(5.5, 0.0), children![Collider::rectangle(2.0, 2.0)]));
        game.steps(9);
        assert_eq!(game.world().resource::<Seen>().0, [1.5]);
    }
    check(PostUpdate);
    check(Update);
    check(FixedUpdate);
}

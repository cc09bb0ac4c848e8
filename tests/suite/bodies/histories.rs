//! What a collider did in earlier frames, or what it is attached to, must not change what it does now.

use hitmask::{Bounce, Capsule, Circle, Filter, OwnedShape, Pose, Walker};

use super::*;

#[test]
fn keys_never_share_a_collider_however_they_come_and_go() {
    trials(300, |rng| {
        let (mut world, mut radii) = (World::new(), std::collections::BTreeMap::new());
        for _ in 0..60 {
            let (key, radius) = (rng.u8(..4), between(1.0, 9.0, rng));
            match rng.u8(..6) {
                0 | 1 => {
                    let old = world.insert(key, Collider::new(Circle::new([0.0; 2], radius)));
                    assert_eq!(old.and_then(|it| it.circle()).map(Circle::radius), radii.insert(key, radius));
                }
                2 | 3 => assert_eq!(world.remove(key).is_some(), radii.remove(&key).is_some()),
                4 => _ = world.forget_pairs(key),
                _ => _ = updated(&mut world),
            }
            assert!(world.keys().eq(radii.keys().copied()));
        }
    });
}

#[test]
fn an_idle_swept_character_starts_no_pair_with_its_floor() {
    trials(40, |rng| {
        let mut world = World::new();
        world.insert(0, [Stuff::Rect, Stuff::Polygon][rng.usize(..2)].slab([-50.0, 0.0], [100, 8]));
        let body = |rng: &mut Rng| Circle::new([0.0, -6.0], between(5.6, 6.45, rng));
        world.insert(BODY, Collider::new(body(rng)).with_walker(Walker::new([0, 0], 2)).swept());
        for _ in 0..6 {
            assert!(updated(&mut world).started().is_empty());
            match rng.u8(..3) {
                0 => _ = world.walk_collider(BODY, [1.0, 1.0]),
                1 => _ = world.set_shape(BODY, body(rng)),
                _ => world = postcard::from_bytes(&postcard::to_stdvec(&world).unwrap()).unwrap(),
            }
        }
    });
}

#[test]
fn a_flip_swings_nothing() {
    trials(40, |rng| {
        let (mut world, angle) = (World::new(), between(0.6, 1.3, rng));
        world.insert(0, Collider::empty());
        let sword = Collider::new(Capsule::new([9.0, 0.0], [50.0, 0.0], 2.0)).swept().turning();
        world.insert(BODY, sword.with_pose(Pose::default().with_rotation(angle)));
        world.attach(BODY, 0);
        (1..=2).for_each(|key| {
            _ = world.insert(key, Collider::new(Circle::new([90.0 - 60.0 * f32::from(key), 0.0], 3.0)))
        });
        updated(&mut world);
        world.set_pose(0, Pose::default().with_scale([-1.0, 1.0]));
        assert!(updated(&mut world).started().is_empty());
    });
}

#[test]
fn a_swept_part_follows_its_parents_bounce() {
    trials(40, |rng| {
        let mut world = World::new();
        world.insert(0, Stuff::random(rng).slab([-200.0, 100.0], [400, 20]));
        world.insert(1, Collider::new(Circle::new([0.0, 92.0], 5.0)).sensor());
        let (start, ball) = ([between(-80.0, -40.0, rng), between(0.0, 30.0, rng)], Circle::new([0.0; 2], 4.0));
        world.insert(BODY, Collider::new(ball).with_position(start));
        world.insert(2, Collider::new(ball).sensor().swept());
        world.attach(2, BODY);
        updated(&mut world);
        world.bounce(BODY, &mut minus([0.0, 96.0], start).map(|along| 2.0 * along), Bounce::new(1.0, 0.0));
        assert!(updated(&mut world).started().contains(&[1, 2]));
    });
}

#[test]
fn a_body_that_the_game_moves_pushes_like_any_solid() {
    trials(40, |rng| {
        let (slab, rules) = (Stuff::random(rng).slab([-40.0, -10.0], [10, 20]), Bounce::new(0.0, 0.0));
        let end = [between(40.0, 90.0, rng), -10.0];
        let places = [0, 1, 2].map(|past| {
            let mut world = World::new();
            world.insert(0, slab.clone());
            world.insert(BODY, Collider::new(Circle::new([0.0; 2], 4.0)));
            world.set_walker(0, (past == 1).then(|| Walker::new([0, 0], 1)));
            world.walk_collider(0, [0.0; 2]);
            (past == 2).then(|| world.bounce(0, &mut [0.0; 2], rules));
            updated(&mut world);
            world.set_position(0, end);
            world.bounce(BODY, &mut [0.0; 2], rules);
            place_of(&world, BODY)
        });
        assert!(places[0][0] > end[0] && places == [places[0]; 3], "{places:?}");
    });
}

#[test]
fn a_spinning_shot_finds_no_seams() {
    trials(60, |rng| {
        let mut world = World::new();
        (0..9).for_each(|key| _ = world.insert(key, Stuff::Mask.slab([16.0 * f32::from(key) - 72.0, 40.0], [16, 16])));
        let (start, shot) = ([between(-20.0, 20.0, rng), 0.0], Capsule::new([-2.0, 0.0], [2.0, 0.0], 5.0));
        world.insert(BODY, Collider::new(shot).with_position(start).swept().turning());
        updated(&mut world);
        let end = [start[0] + between(-9.0, 9.0, rng), 42.0];
        world.set_pose(BODY, Pose::new(end).with_rotation(between(-1.0, 1.0, rng)));
        assert_eq!(updated(&mut world).strikes(BODY).next().map(|(_, strike)| strike.normal), Some([0.0, -1.0]));
    });
}

#[test]
fn a_filter_is_asked_little_more_often_than_there_are_colliders_on_the_way() {
    let (mut world, asked) = (World::new(), std::cell::Cell::new(0));
    (0..2000_u16).for_each(|key| _ = world.insert(key, Collider::new(Circle::new([10.0 * f32::from(key), 0.0], 2.0))));
    let only_last = Filter::ALL.matching(|key| (asked.set(asked.get() + 1), key == 1999).1);
    assert_eq!(world.raycast([-9.0, 0.0], [30_000.0, 0.0], only_last).map(|(key, _)| key), Some(1999));
    let ball = Circle::new([-9.0, 0.0], 1.0);
    assert_eq!(world.cast(ball, [30_000.0, 0.0], only_last).map(|(key, _)| key), Some(1999));
    assert!(asked.get() < 2 * 4 * 2000, "{}", asked.get());
}

#[test]
fn filters_room_and_stopping_agree_with_the_walk() {
    trials(20, |rng| {
        let mut world = World::new();
        world.insert(0, Stuff::random(rng).slab([-50.0, 0.0], [100, 8]));
        world.insert(1, Stuff::random(rng).slab([-50.0, -30.0], [100, 8]));
        let tall = |height: f32| OwnedShape::rectangle([-4.25, -height], [8.5, height]);
        let hero = Collider::new(tall(12.0)).with_walker(Walker::new([0, 0], 2));
        assert_eq!(hero.rectangle(), Some(([-4.25, -12.0], [8.5, 12.0])));
        world.insert(BODY, hero);
        assert_eq!([22.0, 23.0].map(|height| world.has_room_for(BODY, tall(height))), [true, false]);

        let motion = [between(-3.0, 3.0, rng), 5.0];
        assert_eq!(world.walk_collider(BODY, motion).unwrap().stop(motion), [motion[0], 0.0]);
        let past_floor = Filter::ALL.except(0);
        assert_eq!(world.clone().walk_collider_filtered(BODY, motion, past_floor).unwrap().stop(motion), motion);
        assert_eq!(world.bounce_filtered(BODY, &mut [0.0, 5.0], Bounce::new(0.5, 0.0), past_floor), None);
        assert_eq!(place_of(&world, BODY)[1], 5.0);
    });
}

#[test]
fn a_body_that_is_buried_in_a_huge_solid_gets_an_answer() {
    let mut world = World::new();
    world.insert(0, Collider::new(Rect::new([-100_000; 2], [200_000; 2])));
    world.insert(BODY, Stuff::Mask.slab([0.0; 2], [8, 8]));
    assert_eq!(world.bounce(BODY, &mut [1.0, 1.0], Bounce::new(0.5, 0.0)), None);
    world.set_walker(BODY, Some(Walker::new([0, 0], 1)));
    assert!(world.walk_collider(BODY, [0.0; 2]).unwrap().crushed);
}

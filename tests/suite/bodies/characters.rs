//! Colliders that walk.

use hitmask::{Bounce, Circle, Filter, Pose, Walker};
use hitmask_tests::scatter;

use super::*;

fn hero(shape: impl Into<hitmask::OwnedShape>) -> Collider {
    Collider::new(shape).with_walker(Walker::new([0, 0], 3))
}

/// A floor that is strewn with obstacles of every kind.
fn yard(rng: &mut Rng) -> World<u8> {
    let mut world = World::new();
    world.insert(0, Stuff::random(rng).slab([-400.0, between(20.0, 21.0, rng)], [800, 10]));
    for key in 1..8 {
        let place = scatter([f32::from(key) * 45.0 - 180.0, 20.0], 9.0, rng);
        world.insert(key, Actor::random(24.0, place, rng).collider);
        world.set_one_way(key, rng.u8(..5) == 0);
    }
    world
}

#[test]
fn a_character_of_any_shape_walks_as_its_pixels_would() {
    trials(100, |rng| {
        let (mut world, mut walker) = (yard(rng), Walker::new([0, 0], rng.u32(..5)));
        let body = Actor::random(14.0, [0.0, -30.0], rng).collider;
        let (corner, dot) = ([-20, -50], Mask::from_fn(1, 1, |_| true).unwrap());
        let has = |[x, y]: [i32; 2]| dot.at([x - 20, y - 50]).overlaps(body.shape());
        let mask = Mask::from_fn(40, 40, has).unwrap();
        world.insert(BODY, body.with_walker(walker));
        walker.set_position(corner);
        let (mut motion, filter) = ([0.0; 2], Filter::ALL.except(BODY));
        for frame in 0..150 {
            motion = if frame % 15 == 0 { scatter([0.0, 2.0], 4.0, rng) } else { motion };
            world.set_position(3, [-45.0 + 9.0 * (frame as f32 / 9.0).sin(), 12.0]);
            if frame % 50 == 49 {
                walker.drop_through();
                assert!(world.drop_through(BODY));
            }
            let plain = world.walk(&mut walker, &mask, motion, filter);
            assert_eq!(world.walk_collider(BODY, motion), Some(plain), "{}", told(&world, BODY));
            let moved = [0, 1].map(|axis| (walker.position()[axis] - corner[axis]) as f32);
            assert_eq!(minus(place_of(&world, BODY), [0.0, -30.0]), moved);
            updated(&mut world);
        }
    });
}

#[test]
fn a_body_starts_no_pair_with_what_stops_it() {
    trials(80, |rng| {
        let mut world = yard(rng);
        (1..8).for_each(|key| _ = world.set_one_way(key, false) & world.set_swept(key, rng.u8(..3) == 0));
        world.set_swept(0, rng.bool());
        let body = Actor::random(14.0, scatter([0.0, -30.0], 2.0, rng), rng).collider;
        world.insert(BODY, body.with_walker(Walker::new([0, 0], 3)));
        world.set_swept(BODY, rng.bool());
        let mut motion = [0.0; 2];
        for frame in 0..120 {
            motion = if frame % 15 == 0 { scatter([0.0, 2.0], 5.0, rng) } else { motion };
            world.set_position(0, [-400.0 + frame as f32 * 0.3, 21.0]);
            let (surfaces, events) = (world.walk_collider(BODY, motion).unwrap(), updated(&mut world));
            let pairs = Vec::from_iter(world.touching(BODY));
            assert!(surfaces.crushed || pairs.is_empty(), "{frame} {} {pairs:?} {events:?}", told(&world, BODY));
            assert!(events.bumps().is_sorted_by(|a, b| a < b));
            for surface in [surfaces.ground, surfaces.wall].into_iter().flatten() {
                assert!(events.bumps().contains(&[BODY, surface.obstacle]));
            }
        }
    });
}

#[test]
fn a_swept_character_starts_no_pair_with_a_ledge_that_it_hops_on() {
    trials(100, |rng| {
        let mut world = World::new();
        world.insert(0, Stuff::random(rng).slab([-400.0, rng.f32()], [800, 10]).one_way());
        let body = Actor::random(14.0, scatter([0.0, -20.0], 2.0, rng), rng).collider;
        world.insert(BODY, body.with_walker(Walker::new([0, 0], 3)).swept());
        for _ in 0..60 {
            world.walk_collider(BODY, scatter([0.0, 3.0], 6.0, rng));
            let events = updated(&mut world);
            assert!(events.started().is_empty(), "{} {events:?}", told(&world, BODY));
        }
    });
}

#[test]
fn a_swept_shot_hits_a_character() {
    for (is_sensor, walks_first) in [(true, true), (true, false), (false, true)] {
        let mut world = World::new();
        world.insert(BODY, hero(Rect::new([-3, -9], [6, 9])));
        world.insert(1, Collider::new(Circle::new([0.0; 2], 1.0)).with_position([-9.0, -4.0]).swept());
        world.set_sensor(1, is_sensor);
        walks_first.then(|| world.walk_collider(BODY, [1.0, 0.0]));
        world.set_position(1, [90.0, -4.0]);
        (!walks_first).then(|| world.walk_collider(BODY, [1.0, 0.0]));
        assert_eq!((updated(&mut world).started(), world.position(BODY)), (&[[1, BODY]][..], Some([1.0, 0.0])));
    }
}

#[test]
fn a_character_keeps_its_ground_as_it_crouches_flips_and_animates() {
    trials(600, |rng| {
        let (mut world, gradient) = (World::new(), [0.0, between(-0.3, 0.3, rng)][rng.usize(..2)]);
        let floor = Pose::new([0.0, 0.3]).with_pivot([300.0, 0.0]).with_rotation(gradient);
        world.insert(0, Stuff::random(rng).slab([0.0; 2], [600, 10]).with_pose(floor));
        world.set_one_way(0, rng.bool());
        world.insert(BODY, hero(Rect::new([-3, -24], [6, 24])).with_position([0.0, -9.0]));
        world.walk_collider(BODY, [0.0, 20.0]);
        let speed = between(-2.0, 2.0, rng);
        for frame in 0..100 {
            updated(&mut world);
            let (height, gap, mut pose) = (rng.u32(8..30), rng.u32(..2), Pose::new(place_of(&world, BODY)));
            match rng.u8(..3) {
                0 => world.set_shape(BODY, Rect::new([-3, -(height as i32)], [6, height - gap])),
                1 => world.set_shape(BODY, Circle::new([0.0, -5.0 - gap as f32], 5.0)),
                _ => {
                    pose = pose.with_pivot([8.0, height as f32]);
                    let is_solid = |[x, y]: [i32; 2]| (5..11).contains(&x) && y < (height - gap) as i32;
                    world.set_shape(BODY, Mask::from_fn(16, height + 3, is_solid).unwrap())
                }
            };
            world.set_pose(BODY, pose.with_scale([if rng.bool() { 1.0 } else { -1.0 }, 1.0]));
            let surfaces = world.walk_collider(BODY, [speed, 0.3]).unwrap();
            assert!(surfaces.ground.is_some(), "{frame} {} on {}", told(&world, BODY), told(&world, 0));
        }
        assert!((place_of(&world, BODY)[0] - 100.0 * speed).abs() < 2.0, "{} {speed}", told(&world, BODY));
    });
}

#[test]
fn a_swept_mover_meets_what_is_on_its_path_and_not_on_the_chord() {
    let coin = |place| Collider::new(Circle::new([0.0; 2], 2.0)).with_position(place).sensor();
    for stuff in [Stuff::Mask, Stuff::Map, Stuff::Rect, Stuff::Polygon] {
        for is_character in [false, true] {
            let mut world = World::new();
            world.insert(0, stuff.slab([-100.0, 43.0], [400, 10]));
            world.insert(BODY, hero(Circle::new([0.0; 2], 3.0)).swept());
            world.insert(1, coin([40.0, 39.0]));
            world.insert(2, coin([40.0, if is_character { 20.0 } else { 0.0 }]));
            world.insert(3, coin([20.0, 20.0]));
            updated(&mut world);
            if is_character {
                world.walk_collider(BODY, [40.0, 40.0]);
                world.walk_collider(BODY, [40.0, 1.0]);
            } else {
                world.bounce(BODY, &mut [80.0, 80.0], Bounce::new(1.0, 0.0));
            }
            let (events, mut pairs) = (updated(&mut world), Vec::new());
            events.started_by_impact(&mut pairs);
            assert_eq!(pairs, [[3, BODY], [1, BODY]], "{stuff:?} {is_character}");
            assert_eq!(events.bumps(), [[BODY, 0]]);
        }
    }
}

#[test]
fn a_bump_keeps_its_keys_when_a_slot_is_reused() {
    let mut world = World::new();
    world.insert(5, Stuff::Rect.slab([-50.0, 0.0], [100, 10]));
    world.insert(BODY, hero(Rect::new([-3, -9], [6, 9])));
    (0..99).for_each(|_| _ = world.walk_collider(BODY, [0.0, 1.0]));
    world.remove(5);
    world.insert(2, Stuff::Rect.slab([-50.0, 5.0], [100, 10]));
    world.walk_collider(BODY, [0.0, 9.0]);
    assert_eq!(updated(&mut world).bumps(), [[BODY, 2], [BODY, 5]]);
    assert!(updated(&mut world).bumps().is_empty());
}

#[test]
fn a_bystander_stays() {
    trials(300, |rng| {
        let mut world = World::new();
        for (key, place) in [(0, [0.0; 2]), (BODY, turned([24.0, 0.0], 7.0 * rng.f32()))] {
            let body = Actor::of_kind(rng.u8(3..7), 12.0, place.map(f32::round), rng).collider;
            world.insert(key, body.with_walker(Walker::new([0, 0], 2).top_down().with_corner_nudge(4)));
        }
        for _ in 0..12 {
            let toward = place_of(&world, BODY).map(|it| -0.6 * it);
            world.walk_collider(BODY, scatter(toward, 9.0, rng).map(|it| it.clamp(-25.0, 25.0)));
            let surfaces = world.walk_collider(0, [0.0; 2]).unwrap();
            assert!(!surfaces.crushed && place_of(&world, 0) == [0.0; 2], "{}", told(&world, 0));
            updated(&mut world);
        }
    });
}

#[test]
fn a_rider_whose_feet_rise_and_fall_is_carried_in_every_frame() {
    for (rise, is_one_way) in [-2, -1, 0, 1, 2].into_iter().flat_map(|rise| [(rise, false), (rise, true)]) {
        let (mut world, mut events) = (World::new(), Events::new());
        world.insert(0, Collider::new(Rect::new([-99, 0], [200, 9])));
        world.set_one_way(0, is_one_way);
        let body = |frame: i32| Rect::new([0, -20], [8, 20 - (frame * frame % 5 / 2) as u32]);
        world.insert(1, Collider::new(body(0)).with_walker(Walker::new([0, 0], 3)));
        for frame in 0..40 {
            world.set_position(0, [frame as f32, (rise * frame) as f32]);
            world.set_shape(1, body(frame));
            assert!(world.walk_collider(1, [0.0, 0.5]).unwrap().ground.is_some(), "{rise}, frame {frame}");
            assert_eq!(world.position(1).unwrap()[0], frame as f32, "{rise}");
            world.update(&mut events);
        }
    }
}

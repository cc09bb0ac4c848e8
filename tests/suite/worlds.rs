//! Worlds: events, sweeps, queries, clones and saves.

use std::sync::Arc;

use fastrand::Rng;
use hitmask::{Capsule, Circle, Collider, Events, Filter, Mask, Polygon, Pose, Rect, Tile, TileMap, World};
use hitmask_tests::{CheckedWorld, Habits, Picture, on_every_backend, scatter, with_threads};

fn block(width: i32, height: i32, position: [f32; 2]) -> Collider {
    Collider::new(Picture::full(width, height).mask()).with_position(position)
}

fn updated<K: Copy + Ord + std::hash::Hash>(world: &mut World<K>) -> Events<K> {
    let mut events = Events::new();
    world.update(&mut events);
    events
}

#[test]
fn random_histories_match_a_test_of_every_pair() {
    let mut seed = 0;
    on_every_backend(10, |_| {
        seed += 1;
        let rng = &mut Rng::with_seed(seed);
        let (habits, mut checked) = (Habits::random(rng), CheckedWorld::default());
        for _ in 0..25 {
            for change in 0..[0, 1, 5, 3 * habits.keys][rng.usize(..4)] {
                checked.change(habits, rng);
                if change % 40 == 0 {
                    checked.query(habits, rng);
                }
            }
            // At any moment, a clone or a loaded save can stand in for the world.
            match rng.u8(..8) {
                0 => checked.world = checked.world.clone(),
                1 => checked.world = serde_json::from_slice(&serde_json::to_vec(&checked.world).unwrap()).unwrap(),
                2 => checked.world = postcard::from_bytes(&postcard::to_stdvec(&checked.world).unwrap()).unwrap(),
                _ => {}
            }
            checked.update();
            checked.query(habits, rng);
        }
    });
}

#[test]
fn a_removed_collider_stops_its_pairs_and_no_others() {
    let mut world = World::new();
    for (key, x) in [('a', 0.0), ('b', 1.0), ('c', 1.0)] {
        world.insert(key, block(2, 1, [x, 0.0]));
    }
    updated(&mut world);
    world.remove('a');
    assert!(!world.set_position('a', [0.0; 2]) && world.touching('a').eq(['b', 'c']));
    let events = updated(&mut world);
    assert_eq!((events.started(), events.stopped()), (&[][..], &[['a', 'b'], ['a', 'c']][..]));
    assert!(world.pairs().eq([['b', 'c']]));
}

#[test]
fn layers_must_agree() {
    let mut world = World::new();
    world.insert(0, block(2, 2, [0.0; 2]).with_layers(1, 2));
    world.insert(1, block(2, 2, [0.0; 2]).with_layers(2, 0));
    assert!(updated(&mut world).started().is_empty() && world.at_point([1.0; 2], Filter::layers(2)).eq([1]));
}

#[test]
fn two_fast_movers_meet_only_if_they_are_there_together() {
    for (top, meets) in [(0.0, true), (4.0, false)] {
        let mut world = World::new();
        world.insert(0, block(1, 1, [0.0, 5.0]).swept());
        world.insert(1, block(1, 1, [5.0, top]));
        world.set_position(0, [10.0, 5.0]);
        world.set_position(1, [5.0, top + 10.0]);
        let events = updated(&mut world);
        assert_eq!(events.started().len(), usize::from(meets));
        for (key, moved) in [(0, [5.0, 0.0]), (1, [0.0, 5.0])].into_iter().filter(|_| meets) {
            let (_, strike) = events.strikes(key).next().unwrap();
            assert!((strike.t - 0.5).abs() < 0.06 && hitmask_tests::gap(strike.point, [5.5; 2]) <= 1.0, "{strike:?}");
            assert!(hitmask_tests::gap(strike.moved, moved) <= 1.0, "{strike:?}");
        }
        assert_eq!(updated(&mut world).stopped().len(), usize::from(meets));
    }
}

#[test]
fn a_shot_that_appears_in_a_wall_strikes_it() {
    let figure = |size: u32, at: [f32; 2]| Collider::new(Rect::new([0, 0], [size; 2])).with_position(at);
    let sprite = |size: u32, at: [f32; 2]| block(size as _, size as _, at);
    let kinds: [&dyn Fn(u32, [f32; 2]) -> Collider; 2] = [&figure, &sprite];
    for (shot, wall, first) in (0..8).map(|case| (kinds[case & 1], kinds[case >> 1 & 1], case >> 2)) {
        let (mut world, colliders) = (World::new(), [shot(4, [98.0, 20.0]).swept(), wall(50, [100.0, 0.0])]);
        for key in [first, 1 - first] {
            updated(&mut world);
            world.insert(key, colliders[key].clone());
        }
        let (other, strike) = updated(&mut world).strikes(0).next().unwrap();
        assert!(
            other == 1 && strike.started_inside && hitmask_tests::gap(strike.point, [101.0, 22.0]) < 2.0,
            "{strike:?}"
        );
        assert_eq!(updated(&mut world).strikes(0).count(), 0);
    }
}

#[test]
fn a_query_sees_each_change_at_once() {
    let (mut world, ray) = (World::new(), |world: &World<u8>| world.raycast([0.0, 1.0], [99.0, 1.0], Filter::ALL));
    world.insert(7, block(2, 2, [50.0, 0.0]));
    assert_eq!(ray(&world).unwrap().1.pixel, [50, 1]);
    world.set_position(7, [20.0, 0.0]);
    assert_eq!(ray(&world).unwrap().1.pixel, [20, 1]);
    world.mask_mut(7).unwrap().set([0, 1], false);
    assert_eq!(ray(&world).unwrap().1.pixel, [21, 1]);
    world.remove(7);
    assert_eq!(ray(&world), None);
}

#[test]
fn a_pose_maps_every_kind() {
    let rng = &mut Rng::with_seed(1);
    let outline = [[2.0, 3.0], [12.0, 3.0], [12.0, 9.0], [2.0, 9.0]];
    for _ in 0..200 {
        let (position, scale) = (scatter([0.0; 2], 20.0, rng), [2.0, -2.0][rng.usize(..2)]);
        let turn = [0.0, std::f32::consts::FRAC_PI_2, 7.0 * rng.f32()][rng.usize(..3)];
        let pose = Pose::new(position).with_pivot([1.0, 4.0]).with_rotation(turn).with_scale([scale, 2.0]);
        let (sin, cos) = turn.sin_cos();
        let shapes = [
            Collider::new(Rect::new([2, 3], [10, 6])),
            Collider::new(Polygon::new(outline).unwrap()),
            Collider::new(Circle::new([5.0, 5.0], 4.0)),
            Collider::new(Capsule::new([0.0, 0.0], [9.0, 5.0], 2.0)),
        ];
        for own in shapes {
            let posed = own.clone().with_pose(pose);
            let [x, y] = scatter([6.0; 2], 12.0, rng);
            let [dx, dy] = [(x - 1.0) * scale, (y - 4.0) * 2.0];
            let mapped = [position[0] + cos * dx - sin * dy, position[1] + sin * dx + cos * dy];
            let distance = |collider: &Collider, point| {
                hitmask_tests::gap(collider.shape().nearest_to(point, 99.0).unwrap(), point)
            };
            assert!((2.0 * distance(&own, [x, y]) - distance(&posed, mapped)).abs() < 1e-3, "{posed:?}");
            // A mirrored polygon is still solid inside.
            let inside = [(4.5 - 1.0) * scale, 0.0];
            let inside = [position[0] + cos * inside[0], position[1] + sin * inside[0]];
            let hit = posed.shape().raycast([200.0, inside[1]], inside).expect("the ray ends inside the shape");
            assert!(posed.shape().contains_point(inside) && hit.t > 0.0 && hit.normal[0] > 0.0, "{posed:?}");
            assert!(own.with_pose(pose.with_scale([0.0, 1.0])).shape().bounds().is_none());
        }
    }
}

/// Each of these would take minutes if a frame or a query cost the size of the world.
#[test]
fn costs_follow_what_changes() {
    let (dot, mut world, mut events) = (Arc::new(Picture::full(4, 4).mask()), World::new(), Events::new());
    let dot = |position: [f32; 2]| Collider::new(dot.clone()).with_position(position);
    for key in 0..200_000_u32 {
        world.insert(key, dot([(key % 500 * 3) as f32, (key / 500 * 9) as f32]));
    }
    // A heap of bullets that ignore each other, and colliders that are huge, far away or nowhere.
    (200_000..250_000).for_each(|key| _ = world.insert(key, dot([-50.0; 2]).with_layers(2, 4)));
    world.insert(300_000, Collider::new(Circle::new([0.0, -2e9], 1e9)));
    world.insert(300_001, dot([1e30, f32::MIN]));
    world.insert(300_002, dot([f32::NAN; 2]));
    world.insert(300_003, dot([-9e5, 6.0]).swept());
    world.update(&mut events);
    assert_eq!(events.started().len(), 499 * 400);
    for frame in 0..20_000 {
        world.set_position(200_000 + frame, [-51.0; 2]);
        world.set_position(300_003, [if frame % 2 == 0 { 9e5 } else { -9e5 }, 4.5]);
        assert!(world.at_point([(frame % 499 * 3) as f32 + 1.5, 1.0], Filter::ALL).eq([frame % 499]));
        assert!(frame % 200 > 0 || world.nearest([-9.0, 1.0], f32::INFINITY, Filter::ALL).unwrap().0 == 0);
        world.set_layers(300_003, 1, u32::from(frame % 100 == 0));
        world.update(&mut events);
        assert!(events.started().is_empty());
    }
    for frame in 0..5 {
        (200_000..250_000).for_each(|key| _ = world.set_position(key, [-60.0 - frame as f32; 2]));
        world.update(&mut events);
    }
    assert_eq!(world.pairs().count(), 499 * 400);
}

#[test]
fn many_threads_find_the_same_pairs() {
    let history = || {
        let (rng, mut world, mut all) = (&mut Rng::with_seed(2), World::new(), Vec::new());
        let disc = Collider::new(Circle::new([0.0; 2], 6.0));
        for (frame, every) in [1, 1, 7, 3, 9].into_iter().enumerate() {
            for key in (0..20_000).step_by(every) {
                let (at, class) = (scatter([0.0; 2], 1500.0, rng), 1 + key as u32 % 3);
                let collider = disc.clone().with_position(at).with_layers(class, 3);
                if frame == 0 {
                    world.insert(key, if key % 50 == 0 { collider.swept() } else { collider });
                } else {
                    world.set_position(key, scatter(world.get(key).unwrap().position(), 70.0, rng));
                }
            }
            all.push(updated(&mut world));
        }
        all
    };
    let alone = with_threads(1, history);
    assert!(alone.iter().all(|events| events.started().len() > 500) && with_threads(5, history) == alone);
}

#[test]
fn memory_follows_the_living_and_a_warm_frame_allocates_nothing() {
    with_threads(1, || {
        let (mask, mut world, mut events) = (Arc::new(Picture::full(6, 6).mask()), World::new(), Events::new());
        let dot = |key: u32| {
            Collider::new(mask.clone()).with_position([(key % 300 * 5) as f32, (key / 300 % 300 * 5) as f32])
        };
        let used = allocation_counter::measure(|| {
            (0..90_000).for_each(|key| _ = world.insert(key, dot(key)));
            world.update(&mut events);
            (100..90_000).for_each(|key| _ = world.remove(key));
            world.update(&mut events);
            for key in 100..300_000 {
                world.insert(key, dot(key));
                world.remove(key);
            }
            events = Events::new();
        });
        assert!(used.bytes_current < 100_000, "{used:?}");
        world.insert(0, dot(0).swept());
        let mut frame = |number: u32| {
            for key in (0..100).step_by(if number % 4 < 2 { 1 } else { 20 }) {
                world.set_pose(key, Pose::new([(key * 5 + number % 2 * key % 7 * 9) as f32, 0.0]).with_rotation(0.5));
            }
            world.remove(50);
            world.insert(50, dot(number % 4));
            world.update(&mut events);
            world.overlapping(Rect::new([0, 0], [999, 9]), Filter::ALL).count() + world.pairs().count()
        };
        (0..400).for_each(|number| _ = frame(number));
        assert_eq!(
            allocation_counter::measure(|| (0..400).for_each(|number| assert!(frame(number) > 99))).count_total,
            0
        );
    });
}

/// What the fixtures hold: a world in the middle of a frame.
fn saved_world() -> World<u16> {
    let (mask, mut world) = (Arc::new(Picture::parse("### #..").mask()), World::new());
    let triangle = Polygon::new([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]).unwrap();
    world.insert(9, Collider::new(mask.clone()).swept());
    world.insert(2, Collider::new(mask).with_pose(Pose::new([40.0, 0.0]).with_rotation(0.5)).one_way());
    world.insert(3, Collider::new(triangle).with_transform([1.0, 0.0, 0.5, 1.0, 0.0, 0.0]).with_layers(3, 5));
    world.insert(4, Collider::new(Rect::new([0, 0], [2, 2])));
    world.insert(5, Collider::new(Circle::new([1.0, 20.0], 2.0)));
    world.insert(6, Collider::new(Capsule::new([0.0, 20.0], [9.0, 20.0], 1.0)));
    let mut map = TileMap::new(vec![Picture::full(2, 2).mask()], [2, 2], [2, 1]).unwrap();
    map.set([1, 0], Some(Tile::new(0))).unwrap();
    world.insert(7, Collider::new(map).with_position([0.0, 19.0]));
    updated(&mut world);
    world.remove(4);
    world.set_position(9, [90.0, 0.0]);
    world
}

#[test]
fn the_first_version_of_a_world_opens() {
    let json: World<u16> = serde_json::from_slice(include_bytes!("../fixtures/world-v1.json")).unwrap();
    let binary: World<u16> = postcard::from_bytes(include_bytes!("../fixtures/world-v1.postcard")).unwrap();
    for mut world in [json, binary] {
        let mut right = saved_world();
        assert!(right.keys().all(|key| world.get(key) == right.get(key)) && world.pairs().eq(right.pairs()));
        assert!(Arc::ptr_eq(world.get(2).unwrap().mask().unwrap(), world.get(9).unwrap().mask().unwrap()));
        let events = updated(&mut world);
        assert!(events == updated(&mut right) && events.started() == [[2, 9]]);
        for position in [[40.5, 30.0], [39.0, -20.25], [3.0, 21.0]] {
            assert!(world.set_position(9, position) && right.set_position(9, position));
            assert!(updated(&mut world) == updated(&mut right) && world.pairs().eq(right.pairs()));
        }
    }
}

#[test]
fn a_damaged_world_is_refused_or_works() {
    check_damage(include_bytes!("../fixtures/world-v1.postcard"));
    check_damage(&std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/world-v2.postcard")).unwrap());
}

fn check_damage(saved: &[u8]) {
    for (place, byte) in (0..saved.len()).flat_map(|place| [0, 1, 3, 0x7f, 0xff].map(|byte| (place, byte))) {
        let mut damaged = saved.to_vec();
        damaged[place] = byte;
        assert!(postcard::from_bytes::<World<u16>>(&saved[..place]).is_err());
        if let Ok(mut world) = postcard::from_bytes::<World<u16>>(&damaged) {
            updated(&mut world);
            assert!(world.pairs().all(|[a, b]| a < b && world.contains_key(a) && world.contains_key(b)));
        }
    }
}

#[test]
fn a_filter_may_query_the_world_from_any_thread() {
    let mut world = World::new();
    for round in 0..200 {
        (0..40).for_each(|key| _ = world.insert(key, Collider::new(Circle::new([(key + round) as f32, 0.0], 0.4))));
        let is_seen = |key| world.at_point([(key + round) as f32, 0.0], Filter::ALL).eq([key]) && key > 2;
        let nearest = || assert_eq!(world.nearest([0.0, 0.0], 999.0, Filter::ALL.matching(is_seen)).unwrap().0, 3);
        std::thread::scope(|scope| [scope.spawn(nearest), scope.spawn(nearest)].map(drop));
    }
}

#[test]
fn flags_can_change_and_a_world_can_be_cleared() {
    let (mut world, mut events) = (World::new(), Events::new());
    world.insert("shot", Collider::new(Circle::new([0.0, 5.0], 2.0)));
    world.insert("wall", Collider::new(Rect::new([50, 0], [4, 10])));
    for (is_swept, x) in [(false, 100.0), (true, 0.0), (true, 100.0), (false, 0.0)] {
        assert!(world.set_swept("shot", is_swept) && world.set_position("shot", [x, 0.0]));
        world.update(&mut events);
        let struck: Vec<_> = events.all_strikes().map(|(key, other, _)| [key, other]).collect();
        assert_eq!(struck, if is_swept { vec![["shot", "wall"], ["wall", "shot"]] } else { vec![] });
    }
    let body = Mask::from_fn(2, 2, |_| true).unwrap();
    for is_one_way in [true, false] {
        assert!(world.set_one_way("wall", is_one_way));
        assert_eq!(world.has_room(&body, [50, 0], Filter::ALL), is_one_way);
    }
    assert!(!world.set_swept("ghost", true) && !world.set_one_way("ghost", true));

    world.set_position("shot", [50.0, 0.0]);
    world.update(&mut events);
    world.clear();
    assert!(world.is_empty() && world.at_point([51.0, 5.0], Filter::ALL).next().is_none());
    world.update(&mut events);
    assert_eq!(events.stopped(), [["shot", "wall"]]);
}

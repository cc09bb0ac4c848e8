//! Ordinary input that must give the right answer with no option set, and extreme input that must still end.

use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use hitmask::{Capsule, Circle, Collider, Events, Filter, Mask, PairFinder, Pose, Rect, Walker, World};
use hitmask_tests::{Picture, on_every_backend, scatter};

fn block(width: i32, height: i32) -> Mask {
    Picture::full(width, height).mask()
}

#[test]
fn thin_shapes_have_the_pixels_that_their_centre_lines_pass_through() {
    on_every_backend(200, |rng| {
        let mut point =
            || scatter([40.0; 2], 38.0, rng).map(|at| if rng.bool() { (2.0 * at).round() / 2.0 } else { at });
        let (from, to) = (point(), point());
        let (mut mask, radius) = (Mask::new(80, 80).unwrap(), [0.0, 0.3, 0.7][rng.usize(..3)]);
        mask.draw(Capsule::new(from, to, radius));
        let along = |step: i32| {
            [0, 1].map(|it| f64::from(from[it]) + f64::from(step) / 4096.0 * (f64::from(to[it]) - f64::from(from[it])))
        };
        assert!((0..=4096).all(|step| mask.get(along(step).map(|at| at.floor() as i32))));
        let wide = Capsule::new(from, to, 0.7072);
        assert!(Picture::of(&mask).solid().all(|pixel| wide.contains_point(pixel.map(|at| at as f32 + 0.5))));

        // Every way of finding a pair must see that pixel.
        let (dot, speck) = (block(1, 1), Circle::new(from, radius));
        let pixel = from.map(f32::floor);
        let shapes: [hitmask::AnyShape; 2] = [dot.at(pixel.map(|at| at as i32)).into(), speck.into()];
        assert_eq!(PairFinder::new().within(&shapes, |&shape| shape), [[0, 1]]);
        let (mut world, mut events) = (World::new(), Events::new());
        (2..20).for_each(|key| _ = world.insert(key, Collider::empty()));
        let mut pair = [Collider::new(dot.clone()).with_position(pixel), Collider::new(speck)];
        rng.shuffle(&mut pair);
        for (key, collider) in pair.into_iter().enumerate() {
            assert_eq!(world.overlapping(collider.shape(), Filter::ALL).count(), key);
            world.insert(key, collider);
            world.update(&mut events);
        }
        assert_eq!(events.started(), [[0, 1]]);
    });
}

#[test]
fn small_bullets_and_thin_floors_stop_things() {
    for (radius, scale) in [(0.5, [1.0; 2]), (0.0, [1.0; 2]), (0.5, [3.0, 0.2])] {
        let (mut world, mut events) = (World::new(), Events::new());
        world.insert(0, Collider::new(block(100, 100)));
        let pose = Pose::new([-20.0, 50.0]).with_scale(scale);
        world.insert(1, Collider::new(Circle::new([0.0; 2], radius)).with_pose(pose).swept());
        world.set_position(1, [150.0, 50.0]);
        world.update(&mut events);
        assert_eq!(events.strikes(1).next().unwrap().1.normal, [-1.0, 0.0]);
    }
    let (mut world, mut walker) = (World::new(), Walker::new([20, 0], 1));
    world.insert(0, Collider::new(Capsule::new([0.0, 100.0], [90.0, 100.0], 0.0)));
    assert!(world.walk(&mut walker, &block(8, 16), [0.0, 300.0], Filter::ALL).ground.is_some());
    assert_eq!(walker.position(), [20, 84]);
}

#[test]
fn a_stretched_circle_or_capsule_has_its_true_outline() {
    for mut rng in (0..300).map(Rng::with_seed) {
        let (start, radius) = (scatter([0.0; 2], 9.0, &mut rng), 2.0 + 200.0 * rng.f32() * rng.f32());
        let end = if rng.bool() { start } else { scatter(start, 40.0, &mut rng) };
        let [[a, b], [c, d]] = [scatter([2.0, 0.0], 0.9, &mut rng), scatter([0.0, 0.7], 0.3, &mut rng)];
        let (flip, capsule) = (if rng.bool() { 1.0 } else { -1.0 }, Capsule::new(start, end, radius));
        let collider = if start == end { Collider::new(Circle::new(start, radius)) } else { Collider::new(capsule) };
        let collider = collider.with_transform([flip * a, b, flip * c, d, 70.3, -9.1]);
        let to_world = |[x, y]: [f32; 2]| [flip * (a * x + c * y) + 70.3, b * x + d * y - 9.1];
        for _ in 0..40 {
            let rim = capsule.nearest_to(scatter(start, 900.0, &mut rng), f32::INFINITY).unwrap();
            assert!(collider.shape().nearest_to(to_world(rim), 0.04).is_some());
            let point = scatter(start, radius + 40.0, &mut rng);
            assert!(capsule.nearest_to(point, 0.01).is_some() || !collider.shape().contains_point(to_world(point)));
        }
    }
}

#[test]
fn no_excluded_key_is_forgotten() {
    let mut world = World::new();
    (0..200).for_each(|key| _ = world.insert(key, Collider::new(Circle::new([0.0; 2], 1.0))));
    let (filter, more) = ((0..32).fold(Filter::ALL, Filter::except), Vec::from_iter(32..199));
    assert!(world.at_point([0.0; 2], filter).eq(32..200));
    assert!(world.at_point([0.0; 2], filter.except_all(&more)).eq([199]));
}

#[test]
#[should_panic(expected = "except_all")]
fn too_many_exceptions_fail_loudly() {
    let _ = (0..33).fold(Filter::ALL, Filter::except);
}

#[test]
fn a_filter_may_walk_while_other_threads_query() {
    let (mut world, body, is_done) = (World::new(), block(4, 4), AtomicBool::new(false));
    (0..9).for_each(|key| _ = world.insert(key, Collider::new(Rect::new([10 * key, 20], [10, 10]))));
    let fresh: Vec<World<i32>> = (0..5).map(|_| world.clone()).collect();
    let walks_in = |number: usize| {
        let (world, body) = (&fresh[number], &body);
        Filter::ALL
            .matching(move |_| world.walk(&mut Walker::new([0, 0], 1), body, [0.0, 50.0], Filter::ALL).ground.is_some())
    };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                fresh.iter().for_each(|world| _ = world.raycast([5.0, 0.0], [5.0, 90.0], Filter::ALL));
            }
        });
        let mut hits = Vec::new();
        fresh[0].raycast_all([5.0, 0.0], [5.0, 90.0], walks_in(0), &mut hits);
        let found = [
            !hits.is_empty(),
            fresh[1].raycast([5.0, 0.0], [5.0, 90.0], walks_in(1)).is_some(),
            fresh[2].nearest([5.0, 0.0], 90.0, walks_in(2)).is_some(),
            fresh[3].cast(body.at([0, 0]), [0.0, 90.0], walks_in(3)).is_some(),
            fresh[4].at_point([5.0, 25.0], walks_in(4)).next().is_some(),
        ];
        is_done.store(true, Ordering::Relaxed);
        assert_eq!(found, [true; 5]);
    });
}

#[test]
fn huge_motions_neither_panic_nor_turn() {
    for motion in [[5e9, 0.0], [0.0, -5e9], [5e9, 3e9], [3e38, 3e38]] {
        let (mut world, mut walker) = (World::new(), Walker::new([0, 0], 2));
        world.insert(
            0,
            Collider::new(Rect::new([-9, -9], [30, 30]))
                .with_position(motion.map(|it: f32| -40.0 * it.signum() * f32::from(it != 0.0))),
        );
        world.set_position(0, motion);
        world.walk(&mut walker, &block(8, 8), [1.0, 1.0], Filter::ALL);
        assert_ne!(walker.position(), [0, 0]);
    }
    let wall = block(10, 4000);
    for length in [2e10, 2e15, 2e37] {
        let strike = block(2, 2).at([0, 0]).cast([length, length / 2.0], wall.at([1002, 0])).unwrap();
        assert_eq!(strike.moved, [1000.0, 500.0]);
    }
}

#[test]
fn the_tallest_step_ends_soon() {
    let body = block(8, 8);
    for (height, end) in [(50_000, [12, -50_008]), (2_000_000_000, [2, -8])] {
        let (mut world, mut walker) = (World::new(), Walker::new([0, -8], u32::MAX));
        world.insert(0, Collider::new(Rect::new([10, -height], [90, height as u32])));
        world.insert(1, Collider::new(Rect::new([-90, 0], [200, 9])));
        world.walk(&mut walker, &body, [12.0, 1.0], Filter::ALL);
        assert_eq!(walker.position(), end);
    }
}

#[test]
fn casts_and_contacts_of_huge_shapes_end() {
    let disc = Picture::from_fn(32, 32, |[x, y]| (x - 16).pow(2) + (y - 16).pow(2) < 200).mask();
    for turns in [[0.0, 0.0], [0.3, 1.1], [0.0, 0.7]] {
        let pose = |at: [f32; 2], turn| Pose::new(at).with_pivot([16.0; 2]).with_rotation(turn).with_scale([4e6; 2]);
        let fixed = disc.posed(pose([0.0; 2], turns[0]));
        let strike = disc.posed(pose([-2e8, -1e8], turns[1])).cast([2e8, 1e8], fixed).unwrap();
        assert!((0.4..0.55).contains(&strike.t), "{strike:?}");
        assert_eq!(fixed.contact(disc.posed(pose([-3e7, -1e7], turns[1]))).unwrap().depth, 256.0);
        assert!(Circle::new([-2e8, 0.0], 4e7).cast([2e8, 0.0], fixed).is_some());
        assert!(block(4, 4).at([-200_000_000, 9]).cast([2e8, 0.0], fixed).is_some());
    }
}

//! `bounce` among solids that are at rest.

use std::f32::consts::TAU;

use hitmask::{Bounce, Circle, Filter, Pose};
use hitmask_tests::laws::{add, dot};
use hitmask_tests::scatter;

use super::*;

/// Four thin walls around the square from -60 to 60, turned by `angle`.
fn room(stuff: Stuff, thickness: u32, angle: f32) -> World<u8> {
    let (mut world, far) = (World::new(), -60.0 - thickness as f32);
    let (wide, tall) = ([160, thickness], [thickness, 160]);
    let walls = [([-80.0, far], wide), ([-80.0, 60.0], wide), ([far, -80.0], tall), ([60.0, -80.0], tall)];
    for (key, (corner, size)) in (0..).zip(walls) {
        world.insert(key, stuff.slab(corner, size).with_pose(Pose::new(turned(corner, angle)).with_rotation(angle)));
    }
    world
}

/// A long floor through the origin, which falls to the right by `gradient`.
fn slope(has_pixels: bool, gradient: f32) -> World<u8> {
    let ends = [-600.0, 600.0].map(|x| [x, x * gradient]);
    let (floor, mut world) = (Polygon::new([ends[0], ends[1], [600.0, 900.0], [-600.0, 900.0]]).unwrap(), World::new());
    let mut pixels = Mask::new(1200, 1400).unwrap();
    pixels.draw(
        &Polygon::new([ends[0], ends[1], [600.0, 900.0], [-600.0, 900.0]].map(|it| add(it, [600.0; 2]))).unwrap(),
    );
    world.insert(0, if has_pixels { Collider::new(pixels).with_position([-600.0; 2]) } else { Collider::new(floor) });
    world
}

fn fall(world: &mut World<u8>, velocity: &mut Point, gravity: f32, rules: Bounce) {
    velocity[1] += gravity;
    world.bounce(BODY, velocity, rules);
    assert_free(world, BODY);
    updated(world);
}

#[track_caller]
fn assert_comes_to_rest(world: &mut World<u8>, mut velocity: Point, gravity: f32, rules: Bounce) {
    let mut still = 0;
    for _ in 0..4000 {
        let before = place_of(world, BODY);
        fall(world, &mut velocity, gravity, rules);
        still = if place_of(world, BODY) == before && velocity == [0.0; 2] { still + 1 } else { 0 };
        if still == 20 {
            return;
        }
    }
    panic!("{} on {} has {velocity:?} with {gravity} and {rules:?}", told(world, BODY), told(world, 0));
}

#[test]
fn nothing_escapes_a_room_or_ends_in_a_wall() {
    trials(120, |rng| {
        let angle = if rng.bool() { 0.0 } else { TAU * rng.f32() };
        let mut world = room(Stuff::random(rng), if angle == 0.0 { 1 } else { 2 }, angle);
        world.insert(9, Actor::random(30.0, [20.3, 9.1], rng).collider);
        world.insert(BODY, Actor::random(between(4.0, 18.0, rng), [-25.4, -20.7], rng).collider);
        let rules = Bounce::new([1.0, 1.0, 0.0, rng.f32()][rng.usize(..4)], [0.0, rng.f32()][rng.usize(..2)]);
        let (mut velocity, speed) = ([0.0; 2], [0.7, 6.0, 50.0, 900.0][rng.usize(..4)]);
        for step in 0..if speed > 99.0 { 20 } else { 200 } {
            velocity = if step % 40 == 0 { scatter([0.0; 2], speed, rng) } else { velocity };
            let before = length(velocity);
            fall(&mut world, &mut velocity, 0.0, rules);
            let place = turned(place_of(&world, BODY), -angle);
            assert!(place.iter().all(|it| it.abs() < 66.0), "{} left {}", told(&world, BODY), told(&world, 0));
            assert!(length(velocity) <= before * 1.0001, "it sped up");
            let is_elastic = rules == Bounce::new(1.0, 0.0);
            assert!(!is_elastic || length(velocity) >= before * 0.999, "{} lost {before}", told(&world, BODY));
        }
    });
}

/// One step of the documented rules, for a point that stays between `-reach` and `reach`.
fn plain_step(place: &mut [f64; 2], velocity: &mut [f64; 2], reach: f64, rules: Bounce) {
    let mut left = 1.0;
    loop {
        let time = |axis: usize| match velocity[axis] {
            0.0 => f64::INFINITY,
            speed => (reach.copysign(speed) - place[axis]) / speed,
        };
        let axis = usize::from(time(1) < time(0));
        let time = time(axis).min(left);
        *place = [0, 1].map(|axis| place[axis] + velocity[axis] * time);
        if time == left {
            return;
        }
        left -= time;
        let (into, along) = (velocity[axis], velocity[1 - axis]);
        let away = Some(into.abs() * f64::from(rules.restitution())).filter(|&it| it >= 1.0).unwrap_or(0.0);
        velocity[axis] = -away.copysign(into);
        velocity[1 - axis] = (along.abs() - f64::from(rules.friction()) * (into.abs() + away)).max(0.0).copysign(along);
    }
}

#[test]
fn geometry_follows_the_formula_through_several_strikes() {
    trials(1000, |rng| {
        let (angle, start) = (if rng.bool() { 0.0 } else { TAU * rng.f32() }, scatter([0.0; 2], 50.0, rng));
        let mut world = room(if rng.bool() { Stuff::Rect } else { Stuff::Polygon }, 3, angle);
        world.insert(BODY, Collider::new(Circle::new([0.0; 2], 4.5)).with_position(turned(start, angle)));
        let (rules, thrown) = (Bounce::new(rng.f32(), rng.f32() * rng.f32()), scatter([0.0; 2], 500.0, rng));
        let (mut place, mut speed, mut velocity) = (start.map(f64::from), thrown.map(f64::from), turned(thrown, angle));
        plain_step(&mut place, &mut speed, 55.5, rules);
        world.bounce(BODY, &mut velocity, rules);
        let [place, speed] = [place, speed].map(|it| turned(it.map(|it| it as f32), angle));
        let error = length(minus(place, place_of(&world, BODY))) + length(minus(speed, velocity));
        assert!(error < 0.02, "{} {velocity:?}, not {place:?} {speed:?}", told(&world, BODY));
    });
}

#[test]
fn every_shape_follows_the_formula_on_a_flat_floor() {
    trials(600, |rng| {
        let (mut world, start) = (World::new(), scatter([0.0, -30.0], 3.0, rng));
        world.insert(0, Stuff::random(rng).slab([-200.0, 0.0], [400, 10]));
        world.insert(BODY, Actor::random(between(4.0, 18.0, rng), start, rng).collider);
        let drop = world.shape(BODY).unwrap().cast([0.0, 99.0], world.shape(0)).unwrap().moved[1];
        let (thrown, rules) = ([between(-40.0, 40.0, rng), 45.0], Bounce::new(between(0.1, 1.0, rng), rng.f32() / 2.0));
        let mut velocity = thrown;
        let (solid, strike) = world.bounce(BODY, &mut velocity, rules).unwrap();
        let (away, time) = (45.0 * rules.restitution(), drop / 45.0);
        let along = (thrown[0].abs() - rules.friction() * (45.0 + away)).max(0.0).copysign(thrown[0]);
        let end = add(start, [thrown[0] * time + along * (1.0 - time), drop - away * (1.0 - time)]);
        let told = told(&world, BODY);
        assert!(solid == 0 && length(minus(velocity, [along, -away])) < 0.01, "{told}: {strike:?}");
        assert!(length(minus(end, place_of(&world, BODY))) < 2.5, "{told}, not {end:?}");
    });
}

#[test]
fn a_slide_along_a_floor_keeps_its_speed() {
    trials(150, |rng| {
        let (mut world, speed) = (World::new(), between(-2.0, 2.0, rng) * [0.1, 1.0, 3.0][rng.usize(..3)]);
        world.insert(0, Stuff::random(rng).slab([-700.0, 0.0], [1400, 10]));
        world.insert(BODY, Actor::random(between(4.0, 18.0, rng), [0.0, -20.3], rng).collider);
        let (mut velocity, gravity) = ([speed, 0.0], between(0.1, 0.9, rng));
        (0..100).for_each(|_| fall(&mut world, &mut velocity, gravity, Bounce::new(0.0, 0.0)));
        let is_right = (place_of(&world, BODY)[0] - 100.0 * speed).abs() < 1.0 + speed.abs()
            && (velocity[0] / speed - 1.0).abs() < 0.02;
        assert!(is_right, "{} on {} has {velocity:?}, from {speed}", told(&world, BODY), told(&world, 0));
    });
}

#[test]
fn a_body_slides_down_a_slope_that_friction_cannot_hold() {
    trials(120, |rng| {
        let (gradient, has_pixels, gravity) = (between(0.15, 1.4, rng), rng.u8(..4) > 0, between(0.1, 0.5, rng));
        let (mut world, friction) = (slope(has_pixels, gradient), [0.0, 0.4 * gradient][rng.usize(..2)]);
        world.insert(BODY, Actor::random(between(6.0, 18.0, rng), [0.3, -30.0], rng).collider);
        let drop = world.shape(BODY).unwrap().cast([0.0, 99.0], world.shape(0)).unwrap().moved;
        world.teleport(BODY, add([0.3, -30.0], drop));
        let pull = gravity * (gradient - friction) / (1.0 + gradient * gradient);
        let (steps, mut velocity) = ((400.0 / pull).sqrt().round(), [0.0; 2]);
        (0..steps as u32).for_each(|_| fall(&mut world, &mut velocity, gravity, Bounce::new(0.0, friction)));
        let share = place_of(&world, BODY)[0] / (pull * steps * (steps + 1.0) / 2.0);
        let told = told(&world, BODY);
        assert!((0.8..1.25).contains(&share), "{share}: {told} {has_pixels} {gradient} {friction} {gravity}");
    });
}

#[test]
fn a_body_stops_dead_on_a_slope_that_friction_holds() {
    trials(150, |rng| {
        let gradient = [0.0, between(-0.5, 0.5, rng)][rng.usize(..2)];
        let (mut world, restitution) = (slope(rng.bool(), gradient), [0.0, 0.95, 0.9 * rng.f32()][rng.usize(..3)]);
        world.insert(BODY, Actor::random(between(4.0, 18.0, rng), scatter([0.0, -25.0], 3.0, rng), rng).collider);
        let rules = Bounce::new(restitution, gradient.abs() + 0.25);
        assert_comes_to_rest(&mut world, scatter([0.0; 2], 1.0, rng), between(0.1, 0.8, rng), rules);
    });
}

#[test]
fn a_body_stops_dead_in_craters_and_corners() {
    trials(150, |rng| {
        let mut world = room(Stuff::random(rng), 4, [0.0, rng.f32()][rng.usize(..2)]);
        if rng.bool() {
            let mut ground = Mask::from_fn(200, 90, |_| true).unwrap();
            (0..9).for_each(|_| ground.erase(Circle::new(scatter([100.0, 0.0], 40.0, rng), between(9.0, 30.0, rng))));
            world.insert(9, Collider::new(ground).with_position([-100.0, 0.0]));
        }
        world.insert(BODY, Actor::random(between(4.0, 18.0, rng), [0.3, -25.6], rng).collider);
        let rules = Bounce::new([0.0, 0.95, 0.9 * rng.f32()][rng.usize(..3)], between(0.1, 0.9, rng));
        assert_comes_to_rest(&mut world, scatter([0.0; 2], 9.0, rng), between(0.1, 0.8, rng), rules);
    });
}

#[test]
fn a_body_that_starts_inside_is_pushed_out() {
    trials(400, |rng| {
        let mut world = World::new();
        for key in 0..3 {
            world.insert(key, Actor::random(40.0, scatter([0.0; 2], 20.0, rng), rng).collider);
        }
        world.insert(BODY, Actor::random(12.0, scatter([0.0; 2], 20.0, rng), rng).collider);
        let (start, mut spawned) = (place_of(&world, BODY), world.clone());
        let by = world.nearest_room(world.shape(BODY).unwrap(), 99.0, Filter::ALL.except(BODY)).unwrap();
        spawned.teleport(BODY, add(start, by));
        assert_free(&spawned, BODY);
        fall(&mut world, &mut [0.0; 2], 0.0, Bounce::new(0.5, 0.5));
        assert!(length(minus(place_of(&world, BODY), start)) < 2.0 * length(by) + 3.0, "it went the long way");
    });
}

#[test]
fn a_ledge_lets_a_body_up_and_then_holds_it() {
    trials(200, |rng| {
        let (mut world, down) = (World::new(), if rng.bool() { 1.0 } else { -1.0 });
        world.insert(0, Stuff::random(rng).slab([-300.0, -3.0], [600, 6]).one_way());
        world.insert(BODY, Actor::random(between(4.0, 18.0, rng), [0.4, 25.2 * down], rng).collider);
        let (rules, mut velocity) = (Bounce::new(0.7 * rng.f32(), 0.3), [between(-2.0, 2.0, rng), -9.0 * down]);
        let rules = if down < 0.0 { rules.with_y_up() } else { rules };
        for _ in 0..15 {
            velocity[1] += 0.4 * down;
            assert_eq!(world.bounce(BODY, &mut velocity, rules), None);
        }
        assert_comes_to_rest(&mut world, velocity, 0.4 * down, rules);
        assert!(is_free(&actor(&world, BODY), &actor(&world, 0)) && place_of(&world, BODY)[1] * down < 0.0);
    });
}

#[test]
fn a_sharp_corner_slides_along_a_ledge_without_falling_through() {
    trials(100, |rng| {
        let (mut world, mut velocity) = (World::new(), [between(-3.0, 3.0, rng), 0.0]);
        world.insert(0, Stuff::random(rng).slab([-400.0, 0.0], [800, 3]).one_way());
        world.insert(BODY, Actor::of_kind([0, 3, 6, 6][rng.usize(..4)], 12.0, [0.4, -14.2], rng).collider);
        (0..100).for_each(|_| fall(&mut world, &mut velocity, 0.4, Bounce::new(0.0, 0.0)));
        assert!(place_of(&world, BODY)[1] < 3.0, "{} fell through {}", told(&world, BODY), told(&world, 0));
    });
}

#[test]
fn a_pile_of_balls_settles() {
    trials(7, |rng| {
        let (mut world, mut velocities) = (room(Stuff::random(rng), 4, 0.6), [[0.0; 2]; 12]);
        for key in 0..12 {
            let place = [f32::from(key % 4) * 20.0 - 30.0, f32::from(key / 4) * 20.0 - 30.0];
            world.insert(10 + key, Actor::of_kind([0, 4][rng.usize(..2)], 12.0, place, rng).collider);
        }
        for _ in 0..500 {
            for (key, velocity) in (10..).zip(&mut velocities) {
                velocity[1] += 0.3;
                world.bounce(key, velocity, Bounce::new(0.4, 0.5));
                assert_free(&world, key);
            }
            updated(&mut world);
        }
        assert_eq!(velocities, [[0.0; 2]; 12]);
    });
}

#[test]
fn a_loose_shape_shows_where_a_throw_goes() {
    trials(200, |rng| {
        let mut world = room(Stuff::random(rng), 4, [0.0, rng.f32()][rng.usize(..2)]);
        world.insert(BODY, Actor::random(12.0, scatter([0.0; 2], 20.0, rng), rng).collider);
        let (rules, mut velocity) = (Bounce::new(0.6 * rng.f32(), rng.f32()), scatter([0.0; 2], 20.0, rng));
        for _ in 0..40 {
            velocity[1] += 0.3;
            let (start, thrown, mut aimed) = (place_of(&world, BODY), velocity, velocity);
            let aim = world.bounce_shape(world.shape(BODY).unwrap(), &mut aimed, rules, Filter::ALL.except(BODY));
            let first = world.bounce(BODY, &mut velocity, rules);
            let error = length(minus(add(start, aim.moved), place_of(&world, BODY))) + length(minus(aimed, velocity));
            assert!(error < 0.01, "{error}: {} {aim:?} {first:?}", told(&world, BODY));
            assert!(first.is_none_or(|(_, strike)| dot(strike.normal, thrown) < 0.0));
        }
    });
}

#[test]
fn bad_numbers_and_unknown_keys_change_nothing() {
    let mut world = room(Stuff::Mask, 4, 0.0);
    world.insert(BODY, Collider::new(Circle::new([0.0; 2], 3.0)).with_position([0.0, 59.0]));
    let (saved, good) = (serde_json::to_string(&world).unwrap(), Bounce::new(0.5, 0.5));
    for (key, thrown, rules) in [
        (77, [1.0, 2.0], good),
        (BODY, [f32::NAN, 2.0], good),
        (BODY, [1.0, f32::INFINITY], good),
        (BODY, [1.0, 2.0], Bounce::new(f32::NAN, 0.0)),
        (BODY, [1.0, 2.0], Bounce::new(0.0, f32::NAN)),
    ] {
        let mut velocity = thrown;
        assert!(world.bounce(key, &mut velocity, rules).is_none() && world.walk_collider(key, thrown).is_none());
        assert!(velocity.map(f32::to_bits) == thrown.map(f32::to_bits) && !world.drop_through(key));
        assert_eq!(serde_json::to_string(&world).unwrap(), saved);
    }
}

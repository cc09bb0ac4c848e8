//! Moving solids carry and push both characters and bouncing bodies.

use hitmask::{Bounce, Pose, Walker};
use hitmask_tests::laws::add;
use hitmask_tests::scatter;

use super::*;

/// Lets the body fall for a step, and says whether it has ground.
fn settle(world: &mut World<u8>, velocity: &mut Point) -> bool {
    velocity[1] += 0.4;
    let is_held = match world.walk_collider(BODY, [0.0, 2.0]) {
        Some(surfaces) => surfaces.ground.is_some(),
        None => {
            world.bounce(BODY, velocity, Bounce::new(0.3, 1.2));
            assert_free(world, BODY);
            true
        }
    };
    updated(world);
    is_held
}

fn a_rider_stays(is_character: bool, turns: bool, rng: &mut Rng) {
    let (mut world, mut velocity, tilt) = (World::new(), [0.0; 2], [0.0, between(-0.2, 0.2, rng)][rng.usize(..2)]);
    let (is_part, is_one_way, pivot) = (rng.u8(..3) == 0, rng.u8(..3) == 0, [100.0, 4.0]);
    let (deck, pose) = (Stuff::random(rng).slab([0.0; 2], [200, 8]), Pose::default().with_rotation(tilt));
    let mut pose = if is_part { pose } else { pose.with_pivot(pivot) };
    let mover = if is_part { Collider::empty() } else { deck.clone() }.with_pose(pose);
    world.insert(0, if turns { mover.turning() } else { mover });
    if is_part {
        world.insert(1, deck.with_position([-100.0, -4.0]));
        world.attach(1, 0);
    }
    world.set_one_way(is_part.into(), is_one_way);
    let body = Actor::random(between(6.0, 16.0, rng), scatter([0.0, -40.0], 3.0, rng), rng);
    let body = body.moved([between(-60.0, 60.0, rng), 0.0]).collider;
    world.insert(BODY, if is_character { body.with_walker(Walker::new([0, 0], 3)) } else { body });
    (0..80).for_each(|_| _ = settle(&mut world, &mut velocity));

    // The body does not turn, so its place is that of its foot.
    let bounds = world.shape(BODY).unwrap().bounds().unwrap();
    let sole = [0, 1].map(|axis| bounds.position[axis] as f32 + bounds.size[axis] as f32 / (2 - axis) as f32);
    let sole = minus(sole, place_of(&world, BODY));
    let foot = |world: &World<u8>, pose: Pose| {
        turned(minus(add(place_of(world, BODY), sole), pose.position()), -pose.rotation())
    };
    let (place, speed, rate) = (foot(&world, pose), scatter([0.0; 2], 5.0, rng), between(0.02, 0.12, rng));
    for frame in 1..150 {
        let (phase, swing) = (frame as f32 * rate, if turns { 0.2 } else { 0.0 });
        let position = add(pose.position(), speed.map(|it| it * phase.cos()));
        pose = Pose::new(position).with_pivot(pose.pivot()).with_rotation(tilt + swing * phase.sin());
        world.set_pose(0, pose);
        let (is_held, drift) = (settle(&mut world, &mut velocity), minus(foot(&world, pose), place));
        let told = (told(&world, BODY), told(&world, is_part.into()), is_one_way);
        assert!(is_held && drift[0].abs() <= 2.0 && drift[1].abs() < 4.0, "{frame} {is_held} {drift:?} {told:?}");
    }
}

#[test]
fn a_character_stays_on_a_moving_platform() {
    trials(50, |rng| a_rider_stays(true, false, rng));
}

#[test]
fn a_character_stays_on_a_turning_platform() {
    trials(50, |rng| a_rider_stays(true, true, rng));
}

#[test]
fn a_bouncing_body_stays_on_a_moving_platform() {
    trials(50, |rng| a_rider_stays(false, false, rng));
}

#[test]
fn a_bouncing_body_stays_on_a_turning_platform() {
    trials(50, |rng| a_rider_stays(false, true, rng));
}

#[test]
fn a_thin_wall_pushes_a_body_along_at_any_speed() {
    trials(200, |rng| {
        let (mut world, mut velocity, speed) = (World::new(), [0.0; 2], 0.5 + 40.0 * rng.f32().powi(3));
        world.insert(0, Stuff::random(rng).slab([-100.0, 0.0], [2000, 8]));
        world.insert(1, Stuff::random(rng).slab([-20.0, -60.0], [2, 60]));
        let body = Actor::random(between(6.0, 16.0, rng), [0.3, -20.0], rng).collider;
        world.insert(BODY, if rng.bool() { body.with_walker(Walker::new([0, 0], 3)) } else { body });
        (0..40).for_each(|_| _ = settle(&mut world, &mut velocity));
        for frame in 0..40 {
            let wall = frame as f32 * speed - 20.0;
            world.set_position(1, [wall, -60.0]);
            settle(&mut world, &mut velocity);
            let [x, y] = place_of(&world, BODY);
            assert!(x > wall - 2.0 && x < (wall + 20.0).max(2.0) && y > -20.0, "{} {wall} {speed}", told(&world, BODY));
        }
    });
}

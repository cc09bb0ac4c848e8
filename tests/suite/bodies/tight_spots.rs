//! Bodies that grow, turn or are squeezed where there is little room.

use hitmask::{Bounce, Capsule, Circle, Filter, Pose, Walker};

use super::*;

fn standing_box([width, height]: [u32; 2]) -> Rect {
    Rect::new([-(width as i32) / 2, -(height as i32)], [width, height])
}

fn add_character(world: &mut World<u8>, size: [u32; 2], position: Point, walker: Walker) {
    world.insert(BODY, Collider::new(standing_box(size)).with_position(position).with_walker(walker));
}

#[test]
fn a_character_that_outgrows_a_corridor_stays_in_it() {
    trials(80, |rng| {
        let (mut world, roof, is_top_down) = (World::new(), rng.u32(1..40), rng.bool());
        world.insert(0, Stuff::random(rng).slab([-200.0, 0.0], [400, rng.u32(1..40)]));
        world.insert(1, Stuff::random(rng).slab([-200.0, -25.0 - roof as f32], [400, roof]));
        let walker = if is_top_down { Walker::new([0, 0], 2).top_down() } else { Walker::new([0, 0], 2) };
        add_character(&mut world, [30, 24], [0.0; 2], walker);
        world.walk_collider(BODY, [0.0, 0.4]);
        let turned = Pose::new([0.0, -12.0]).with_pivot([0.0, -12.0]).with_rotation(between(0.15, 0.4, rng));
        assert!(!world.has_room_at(BODY, turned) && world.has_room_at(BODY, turned.with_rotation(0.0)));
        let _ = if is_top_down {
            world.set_pose(BODY, turned)
        } else {
            world.set_shape(BODY, standing_box([30, rng.u32(27..48)]))
        };
        for _ in 0..9 {
            let surfaces = world.walk_collider(BODY, [1.3, 0.4]).unwrap();
            assert!(surfaces.crushed && length(place_of(&world, BODY)) < 30.0, "{}", told(&world, BODY));
            updated(&mut world);
        }
    });
}

#[test]
fn a_character_that_turns_between_a_wall_and_a_neighbour_is_not_thrown() {
    trials(400, |rng| {
        let (mut world, angle) = (World::new(), between(0.0, 3.1, rng));
        world.insert(0, Stuff::random(rng).slab([7.0, -200.0], [rng.u32(1..33), 400]));
        let neighbour = [between(-19.0, -14.0, rng).round(), between(-6.0, 6.0, rng).round()];
        world.insert(1, Collider::new(Circle::new(neighbour, 10.3)));
        let guard = Collider::new(Capsule::new([0.0, -4.3], [0.0, 4.3], 5.6));
        world.insert(BODY, guard.with_walker(Walker::new([0, 0], 2).top_down()));
        if world.has_room_at(BODY, Pose::default().with_rotation(angle)) {
            world.set_rotation(BODY, angle + 0.17);
            let surfaces = world.walk_collider(BODY, [0.0; 2]).unwrap();
            assert!(!surfaces.crushed && length(place_of(&world, BODY)) < 8.0, "{}", told(&world, BODY));
        }
    });
}

#[test]
fn a_crushed_character_comes_free_when_the_crusher_goes() {
    trials(40, |rng| {
        let mut world = World::new();
        world.insert(0, Stuff::random(rng).slab([-40.0, -100.0], [30, 200]));
        world.insert(1, Stuff::random(rng).slab([12.0, -100.0], [30, 200]));
        add_character(&mut world, [20, 40], [0.0; 2], Walker::new([0, 0], 3));
        let mut frame = |change: &mut dyn FnMut(&mut World<u8>) -> bool| {
            assert!(change(&mut world));
            (world.walk_collider(BODY, [0.0; 2]).unwrap().crushed, updated(&mut world)).0
        };
        assert!(frame(&mut |world| world.move_by(1, [-between(3.0, 6.0, rng), 0.0])));
        assert!(frame(&mut |world| world.set_scale(BODY, [between(1.1, 1.4, rng), 1.0])));
        assert!(!frame(&mut |world| if rng.bool() {
            world.remove(1).is_some()
        } else {
            world.move_by(1, [30.0, 0.0])
        }));
    });
}

#[test]
fn a_ceiling_stops_a_character_on_a_one_way_ramp() {
    trials(40, |rng| {
        let (mut world, pose) = (World::new(), Pose::new([0.0, 200.0]).with_rotation(-between(0.2, 0.6, rng)));
        let stuff = [Stuff::Mask, Stuff::Rect, Stuff::Polygon][rng.usize(..3)];
        world.insert(0, stuff.slab([0.0; 2], [600, 10]).with_pose(pose).one_way());
        world.insert(1, Stuff::random(rng).slab([-100.0, 0.0], [800, 100]));
        add_character(&mut world, [20, 40], [30.0, 160.0], Walker::new([0, 0], 3));
        let last = (0..300).filter_map(|_| world.walk_collider(BODY, [1.3, 2.0])).last().unwrap();
        assert!(last.ground.is_some() && last.wall.is_some() && place_of(&world, BODY)[1] < 142.0, "{last:?}");
    });
}

#[test]
fn a_character_that_loses_its_handhold_falls() {
    trials(40, |rng| {
        let (mut world, gap) = (World::new(), rng.u32(5..25));
        world.insert(0, Stuff::random(rng).slab([-50.0, 0.0], [50, 6]));
        world.insert(1, Stuff::random(rng).slab([-50.0, (20 + gap) as f32], [200, 9]));
        let figure =
            |arm: i32| Mask::from_fn(40, 40, |[x, y]| x >= 12 || x >= 12 - arm && (17..20).contains(&y)).unwrap();
        let hero = Collider::new(figure(12)).with_position([-(rng.u8(1..4) as f32), -20.0]);
        world.insert(BODY, hero.with_walker(Walker::new([0, 0], 3)));
        assert!(world.walk_collider(BODY, [0.0, 1.0]).unwrap().ground.is_some());
        world.set_shape(BODY, figure(4));
        let surfaces = world.walk_collider(BODY, [0.0, 0.4]).unwrap();
        assert_eq!((surfaces.ground, surfaces.pushed), (None, [0, 0]));
    });
}

#[test]
fn the_nudges_of_one_walk_stay_within_the_limit() {
    trials(40, |rng| {
        let (mut world, gradient, nudge) = (World::new(), between(0.3, 1.0, rng), rng.u32(1..6));
        world.insert(0, Collider::new(Mask::from_fn(400, 400, |[x, y]| (y as f32) < x as f32 * gradient).unwrap()));
        let start = [200.0, (210.0 * gradient).ceil() + 41.0];
        add_character(&mut world, [20, 40], start, Walker::new([0, 0], 3).with_corner_nudge(nudge));
        assert!(world.walk_collider(BODY, [0.0, -12.0]).unwrap().ceiling.is_some());
        assert!((place_of(&world, BODY)[0] - start[0]).abs() <= nudge as f32);
    });
}

#[test]
fn a_pinched_ball_stays_on_its_side_of_the_wall_and_the_paddle_is_told() {
    trials(80, |rng| {
        let (mut world, height, speed) = (World::new(), rng.u32(16..90), between(1.0, 5.0, rng));
        world.insert(0, Stuff::random(rng).slab([100.0, -200.0], [rng.u32(1..17), 400]));
        world.insert(1, Stuff::random(rng).slab([-10.0, -(height as f32) / 2.0], [90, height]));
        world.insert(BODY, Collider::new(Circle::new([0.0; 2], between(2.0, 6.0, rng))).with_position([90.0, 0.3]));
        let (mut velocity, mut bumps) = ([0.0; 2], Vec::new());
        for _ in 0..25 {
            world.move_by(1, [speed.min(10.0 - place_of(&world, 1)[0]), 0.0]);
            world.bounce(BODY, &mut velocity, Bounce::new(1.0, 0.0));
            bumps.extend_from_slice(updated(&mut world).bumps());
            assert!(place_of(&world, BODY)[0] < 100.0, "{}", told(&world, BODY));
            assert_free(&world, BODY);
        }
        assert!(bumps.contains(&[BODY, 1]));
    });
}

#[test]
fn a_ball_is_not_carried_by_what_it_flies_away_from() {
    trials(40, |rng| {
        let mut world = World::new();
        world.insert(0, Stuff::random(rng).slab([-20.0, 5.0], [40, 9]));
        world.insert(BODY, Collider::new(Circle::new([0.0; 2], 5.0)).with_position([0.0, -between(0.0, 0.9, rng)]));
        world.move_by(0, [40.0, 0.0]);
        world.bounce(BODY, &mut [-3.0, -2.0], Bounce::new(1.0, 0.0));
        assert_eq!(place_of(&world, BODY)[0], -3.0);
    });
}

#[test]
fn a_crumb_lands_and_no_body_at_rest_pairs_with_its_floor() {
    trials(150, |rng| {
        let mut world = World::new();
        world.insert(0, Stuff::random(rng).slab([0.0, 598.0], [200, 20]));
        let pose = Pose::new([between(50.0, 150.0, rng), between(560.0, 570.0, rng)]).with_rotation(rng.f32());
        let body = match rng.bool() {
            true => {
                Stuff::Mask.slab([0.0; 2], [rng.u32(1..3), 1]).with_pose(pose.with_scale([between(0.3, 1.0, rng); 2]))
            }
            false => Collider::new(Circle::new([0.0; 2], between(2.0, 6.0, rng))).with_pose(pose),
        };
        world.insert(BODY, body);
        let mut velocity = [0.0; 2];
        for _ in 0..120 {
            velocity[1] += 0.237;
            world.bounce(BODY, &mut velocity, Bounce::new(0.3, 0.7));
            assert!(updated(&mut world).started().is_empty(), "{}", told(&world, BODY));
        }
        assert!(velocity == [0.0; 2] && place_of(&world, BODY)[1] < 599.0, "{}", told(&world, BODY));
    });
}

#[test]
fn the_nearest_room_touches_nothing() {
    trials(200, |rng| {
        let mut world = World::new();
        let pose = Pose::new([100.0, 100.0]).with_pivot([20.0, 9.0]).with_rotation(rng.f32());
        world.insert(0, Stuff::random(rng).slab([0.0; 2], [40, 18]).with_pose(pose));
        let guest = Actor::random(12.0, hitmask_tests::scatter([100.0; 2], 9.0, rng), rng).collider;
        let by = world.nearest_room(guest.shape(), 80.0, Filter::ALL).unwrap();
        let end = minus(guest.position(), by.map(|along| -along));
        assert_eq!(world.overlapping(guest.with_position(end).shape(), Filter::ALL).count(), 0);
    });
}

#[test]
fn an_island_that_is_cut_out_lies_where_it_lay() {
    trials(30, |rng| {
        let (mut world, scale) = (World::new(), [[1.0, 1.0], [-1.5, 0.8]][rng.usize(..2)]);
        let land = Mask::from_fn(60, 60, |[x, y]| y > 40 || (20..33).contains(&x) && (9..30).contains(&y)).unwrap();
        let island = land.regions().into_iter().min_by_key(|region| region.count()).unwrap();
        let pose = Pose::new([between(0.0, 9.0, rng), 7.3]).with_pivot([30.0, 4.5]).with_scale(scale);
        let whole = Collider::new(land).with_pose(pose.with_rotation([0.0, rng.f32()][rng.usize(..2)]));
        world.insert(0, if rng.bool() { whole.clone() } else { whole.clone().with_transform(whole.transform()) });
        let piece = world.cut_out(0, &island).unwrap();
        let (piece, rest) = (piece.shape(), world.shape(0).unwrap());
        assert!(!piece.overlaps(rest) && piece.count().abs_diff(piece.overlap_area(whole.shape())) <= 1);
        assert!(whole.shape().count().abs_diff(piece.count() + rest.count()) <= 2);
        let same = whole.clone().with_pose(world.pose(0).unwrap());
        assert!(same.shape().overlap_area(whole.shape()) + 2 >= whole.shape().count());
    });
}

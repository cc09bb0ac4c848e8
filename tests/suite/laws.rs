//! The laws of motion, as random trials and on small inputs that are easy to follow.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use hitmask::{Circle, Collider, Events, Filter, Mask, Polygon, Pose, Rect, Tile, TileMap, Walker, World};
use hitmask_tests::laws::{self, add};
use hitmask_tests::{Picture, on_every_backend};

/// Tries a few seeds on every back end, and many on one.
fn holds(law: fn(&mut Rng), trials: u64) {
    let broken = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| law(&mut Rng::with_seed(seed)))).is_err();
    let seeds: Vec<u64> = (0..trials).filter(broken).take(12).collect();
    assert!(seeds.is_empty(), "it is broken for the seeds {seeds:?}");
    on_every_backend(trials / 40, law);
}

macro_rules! laws {
    ($($law:ident: $trials:expr),*) => {$(
        #[test]
        fn $law() {
            holds(laws::$law, $trials);
        }
    )*};
}

laws!(
    a_cast_is_safe: 4000,
    a_sweep_is_a_cast: 4000,
    a_sweep_strikes_again_after_leaving: 600,
    a_contact_frees: 4000,
    a_normal_opposes: 4000,
    what_stops_can_leave: 4000,
    no_seams: 600,
    a_rider_stays: 600,
    a_body_may_change: 600,
    a_one_way_tile_is_a_ledge: 120,
    no_free_speed: 600,
    a_bystander_stays: 1000
);

fn block(width: i32, height: i32) -> Mask {
    Picture::full(width, height).mask()
}

fn world_of<const N: usize>(colliders: [Collider; N]) -> World<usize> {
    let mut world = World::new();
    colliders.into_iter().enumerate().for_each(|(key, collider)| _ = world.insert(key, collider));
    world.update(&mut Events::new());
    world
}

/// Moves collider 1, and returns its strikes.
fn swept_to(world: &mut World<usize>, position: [f32; 2]) -> Vec<hitmask::Strike> {
    let mut events = Events::new();
    world.set_position(1, position);
    world.update(&mut events);
    events.strikes(1).map(|(_, strike)| strike).collect()
}

#[test]
fn a_slow_ball_stops_on_the_floor() {
    let floor = block(200, 10);
    for (speed, start) in [0.4, 3.4].into_iter().flat_map(|speed| (0..50).map(move |it| (speed, it as f32 * 0.137))) {
        let mut center = [90.0 + start, -20.0 - start];
        let strike = loop {
            let strike = Circle::new(center, 4.0).cast([0.0, speed], floor.at([0, 0]));
            center = add(center, strike.map_or([0.0, speed], |strike| strike.moved));
            assert!(!Circle::new(center, 4.0).overlaps(floor.at([0, 0])));
            if let Some(strike) = strike {
                break strike;
            }
        };
        assert_eq!(strike.normal, [0.0, -1.0]);
    }
}

#[test]
fn a_turned_sprite_that_departs_strikes_nothing() {
    let pose = Pose::new([104.25, 50.0]).with_pivot([4.0; 2]).with_rotation(0.05);
    let mut world = world_of([Collider::new(block(100, 100)), Collider::new(block(8, 8)).with_pose(pose).swept()]);
    assert_eq!(swept_to(&mut world, [108.625, 50.0]), []);
}

#[test]
fn leaving_one_wall_does_not_hide_another() {
    let corner = Mask::from_fn(100, 100, |[x, y]| x < 8 || y < 8).unwrap();
    let ball = Collider::new(Circle::new([0.0; 2], 3.0)).with_position([30.0, 30.0]).swept();
    let mut world = world_of([Collider::new(corner), ball]);
    assert_eq!(swept_to(&mut world, [5.0, 30.0]).len(), 1);
    world.teleport(1, [10.5, 30.0]);
    assert!(swept_to(&mut world, [30.5, -19.5]).iter().any(|strike| strike.normal == [0.0, 1.0]));

    let level = Mask::from_fn(400, 120, |[x, y]| y >= 94 && x < 40 || (200..232).contains(&x)).unwrap();
    let mut world = world_of([Collider::new(level), Collider::new(block(4, 4)).with_position([30.0, 91.0]).swept()]);
    assert!(swept_to(&mut world, [300.0, 50.0]).iter().any(|strike| strike.normal == [-1.0, 0.0]));
}

#[test]
fn turned_sprites_never_escape_a_closed_room() {
    let room = Mask::from_fn(120, 120, |pixel| pixel.iter().any(|at| !(6..114).contains(at))).unwrap();
    for mut rng in (0..100).map(Rng::with_seed) {
        let (mut at, mut velocity) = ([60.3, 59.1], [18.0 * rng.f32() - 9.0, 18.0 * rng.f32() - 9.0]);
        let pose = Pose::new(at).with_pivot([4.0; 2]).with_rotation(7.0 * rng.f32());
        let mut world = world_of([Collider::new(room.clone()), Collider::new(block(8, 8)).with_pose(pose).swept()]);
        for _ in 0..200 {
            let strike = swept_to(&mut world, add(at, velocity)).first().copied();
            at = add(at, strike.map_or(velocity, |strike| strike.moved));
            if let Some(strike) = strike {
                world.teleport(1, at);
                velocity = add(velocity, strike.normal.map(|it| -2.0 * it * laws::dot(velocity, strike.normal)));
            }
            assert!(at.iter().all(|at| (6.0..114.0).contains(at)));
        }
    }
}

#[test]
fn a_ball_in_a_slot_is_freed_by_a_fraction() {
    let slot = Mask::from_fn(400, 400, |[_, y]| !(200..208).contains(&y)).unwrap();
    let contact = slot.at([0, 0]).contact(Circle::new([200.5, 204.4], 4.2)).unwrap();
    assert!(contact.depth < 1.0, "{contact:?}");
}

#[test]
fn rays_and_balls_leave_a_triangle() {
    let triangle = Polygon::new([[0.0, 0.0], [30.0, 10.0], [0.0, 10.0]]).unwrap();
    for x in (0..200).map(|step| 1.0 + step as f32 * 0.1) {
        let hit = triangle.raycast([x, -10.0], [x, 20.0]).unwrap();
        assert_eq!(triangle.raycast(hit.point, add(hit.point, [18.0, -24.0])), None);
        let moved = Circle::new([x + 3.0, -10.0], 2.0).cast([0.0, 30.0], &triangle).unwrap().moved;
        assert_eq!(Circle::new(add([x + 3.0, -10.0], moved), 2.0).cast([0.0, -30.0], &triangle), None);
    }
}

#[test]
fn tiles_have_no_seams_or_gaps_at_their_corners() {
    let tile = |at: [f32; 2]| Collider::new(block(16, 16)).with_position(at);
    let world = world_of([tile([0.0, 0.0]), tile([16.0, 0.0])]);
    assert_eq!(world.cast(Circle::new([17.0, -10.0], 6.0), [0.0, 8.0], Filter::ALL).unwrap().1.normal, [0.0, -1.0]);
    let world = world_of([tile([16.0, 0.0]), tile([0.0, 16.0])]);
    assert!(world.raycast([8.0, 8.0], [24.0, 24.0], Filter::ALL).is_some());
    assert!(world.cast(block(1, 1).at([8, 8]), [16.0, 16.0], Filter::ALL).is_some());
}

#[test]
fn a_rider_keeps_a_one_way_lift_that_barely_moves() {
    let flat = Polygon::new([[0.0, 0.0], [48.0, 0.0], [48.0, 8.0], [0.0, 8.0]]).unwrap();
    for (lift, y) in [
        (Collider::new(block(48, 8)).with_pose(Pose::new([100.0, 200.0]).with_rotation(0.2)), 199.7),
        (Collider::new(flat).with_position([100.0, 200.5001]), 200.0),
        (Collider::new(block(49, 9)).with_pose(Pose::new([120.0, 200.2]).with_pivot([24.5, 4.5])), 199.9),
    ] {
        let (x, body, mut walker) = (lift.position()[0], block(12, 20), Walker::new([118, 150], 2));
        let mut world = world_of([lift.one_way()]);
        world.walk(&mut walker, &body, [0.0, 90.0], Filter::ALL);
        world.set_position(0, [x, y]);
        assert!(world.walk(&mut walker, &body, [0.0, 3.0], Filter::ALL).ground.is_some());
    }
}

#[test]
fn a_walker_runs_through_a_higher_row_of_one_way_tiles() {
    let mut map = TileMap::new(vec![block(16, 16)], [16, 16], [10, 20]).unwrap();
    for cell in (0..10).map(|x| [x, 10]).chain((4..7).map(|x| [x, 9])) {
        map.set(cell, Some(Tile::new(0))).unwrap();
    }
    let (world, mut walker) = (world_of([Collider::new(map).one_way()]), Walker::new([0, 136], 2));
    (0..70).for_each(|_| _ = world.walk(&mut walker, &block(12, 24), [2.0, 3.0], Filter::ALL));
    assert_eq!(walker.position(), [140, 136]);
}

/// A body of 16 by 32 with one foot, mirrored from top to bottom if `down` is negative.
fn one_footed(columns: std::ops::Range<i32>, sole: i32, down: i32) -> Mask {
    let is_solid = |x: i32, y: i32| y < 20 || columns.contains(&x) && y < sole;
    Mask::from_fn(16, 32, |[x, y]| is_solid(x, if down > 0 { y } else { 31 - y })).unwrap()
}

#[test]
fn a_body_that_changes_just_above_a_sloped_ledge_lands_on_it() {
    let ramp = Mask::from_fn(200, 100, |[x, y]| (x / 4..x / 4 + 12).contains(&y)).unwrap();
    let (world, mut walker) = (world_of([Collider::new(ramp).one_way()]), Walker::new([100, -2], 4));
    world.walk(&mut walker, &one_footed(12..16, 29, 1), [0.0; 2], Filter::ALL);
    (0..30).for_each(|_| _ = world.walk(&mut walker, &block(16, 32), [0.0, 2.0], Filter::ALL));
    assert_eq!(walker.position(), [100, -7]);

    let law = |rng: &mut Rng| {
        let (down, height) = ([1, -1][rng.usize(..2)], rng.u32(2..12));
        let mut map = TileMap::new(vec![block(8, height as i32)], [8, height], [20, 1]).unwrap();
        (0..20).for_each(|x| map.set([x, 0], Some(Tile::new(0))).unwrap());
        let ledge = if rng.bool() { Collider::new(map) } else { Collider::new(block(160, height as i32)) };
        let pose = Pose::new([rng.f32(), rng.f32()]).with_pivot([80.0, 0.0]).with_rotation(1.4 * rng.f32() - 0.7);
        let world = world_of([ledge.with_pose(pose).one_way()]);
        let [first, second] = [(); 2].map(|()| {
            let left = rng.i32(0..13);
            one_footed(left..rng.i32(left + 3..17), rng.i32(26..33), down)
        });
        let walker = Walker::new([-8, -16 - 70 * down], rng.u32(..5));
        let mut walker = if down > 0 { walker } else { walker.with_y_up() };
        let fall = |mut walker: Walker, body: &Mask, distance: i32| {
            world.walk(&mut walker, body, [0.0, (distance * down) as f32], Filter::ALL);
            walker
        };
        let rest = fall(walker, &second, 200).position();
        walker = fall(fall(walker, &first, 200), &first, -rng.i32(0..4));
        assert_eq!(fall(walker, &second, 60).position(), rest);
    };
    holds(law, 1000);
}

#[test]
fn a_body_that_changes_beside_or_within_a_ledge_is_not_lifted() {
    let (narrow, wide) = (one_footed(12..16, 32, 1), block(16, 32));
    for depth in 1..12 {
        let world = world_of([Collider::new(block(40, 4)).with_position([-34.0, (32 - depth) as f32]).one_way()]);
        let mut walker = Walker::new([0, 0], 2);
        for body in [&narrow, &wide] {
            world.walk(&mut walker, body, [0.0; 2], Filter::ALL);
        }
        assert_eq!(walker.position(), [0, 0]);
    }
    for run in 2..9 {
        let ramp = Mask::from_fn(200, 120, |[x, y]| (x / run..x / run + 12).contains(&y)).unwrap();
        let (world, mut walker) = (world_of([Collider::new(ramp).one_way()]), Walker::new([100, -50], 4));
        assert!(world.walk(&mut walker, &narrow, [0.0, 200.0], Filter::ALL).ground.is_some());
        walker.drop_through();
        for body in [&narrow, &wide].repeat(20) {
            assert!(world.walk(&mut walker, body, [0.0, 1.0], Filter::ALL).ground.is_none(), "{run}");
        }
    }
}

#[test]
fn a_steep_wall_gives_no_speed() {
    for (rise, step_height, nudge, motion) in [(2, 2, 0, [2.0, 1.5]), (4, 1, 4, [2.0, 0.0])] {
        let wall = Mask::from_fn(400, 400, |[x, y]| y - 300 >= -rise * (x - 100)).unwrap();
        let mut walker = Walker::new([88, 288], step_height).with_corner_nudge(nudge).top_down();
        let walls = (0..20).filter(|_| walker.walk(&block(12, 12), motion, wall.at([0, 0])).wall.is_some()).count();
        let gone = [walker.position()[0] - 88, walker.position()[1] - 288].map(|along| along as f32);
        assert!(walls > 15 && gone[0].hypot(gone[1]) <= 45.0 && laws::dot(gone, motion) > -12.0, "{gone:?} {walls}");
    }
}

#[test]
fn slipping_round_a_walker_does_not_crush_it() {
    let (body, wall) = (block(8, 8), Collider::new(Rect::new([0, 16], [40, 8])));
    let mut world =
        world_of([Collider::new(body.clone()), Collider::new(body.clone()).with_position([7.0, 8.0]), wall]);
    let [mut first, mut second] = [[0, 0], [7, 8]].map(|at| Walker::new(at, 1).top_down());
    world.walk(&mut first, &body, [0.0, 2.0], Filter::ALL.except(0));
    world.set_position(0, first.position().map(|at| at as f32));
    assert!(!world.walk(&mut second, &body, [0.0; 2], Filter::ALL.except(1)).crushed);
    assert_eq!((first.position()[0], second.position()), (-1, [7, 8]));
}

//! Saved games, through JSON and postcard.

mod formats;
mod limits;

use std::fmt::Debug;

use fastrand::Rng;
use hitmask::{
    Arena, Baked, Bounce, Capsule, Circle, Collider, Edge, Events, Filter, HitMap, Mask, OwnedShape, Polygon, Pose,
    Rect, Tile, TileMap, Walker, World,
};
use hitmask_tests::{Picture, any_position, on_every_backend};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

type Game = (Mask, Baked, Pose, Rect, Circle, Capsule, Edge, Polygon, Arena, Walker);

const V1_JSON: &[u8] = include_bytes!("../fixtures/v1.json");
const V1_POSTCARD: &[u8] = include_bytes!("../fixtures/v1.postcard");

/// What the fixtures hold.
fn game() -> Game {
    let terrain = Mask::from_fn(90, 20, |[x, y]| x > 2 && y > 4 && (x - 60).pow(2) + (y - 5).pow(2) > 50).unwrap();
    let ship = Picture::parse("### #..").mask();
    let square = |low: f32, high: f32| [[low, low], [high, low], [high, high], [low, high]];
    let mut ring = Polygon::with_holes(square(0.0, 9.0), [square(2.0, 4.5)]).unwrap();
    ring.place([30.0, 0.1], 0.7);
    let mut walker = Walker::new([5, 100], 3).with_y_up();
    for motion in [[0.1, -0.7], [1e-9, 0.0]] {
        walker.walk(&ship, motion, terrain.at([0, 0]));
    }
    (
        terrain,
        ship.posed(Pose::new([-7.0, 9.0])).bake().unwrap(),
        Pose::new([0.1, -2.0]).with_pivot([3.0, 4.0]).with_rotation(1e-7).with_scale([-1.0, 2.5]),
        Rect::new([-1, 2], [3, 400]),
        Circle::new([1.5, f32::NEG_INFINITY], 2.0),
        Capsule::new([1.0, 2.0], [3.0, 4.0], 0.5),
        Edge::new([5.0, 6.0], [7.0, 8.0]),
        ring.clone(),
        Arena::new([ring]).with_frame(Polygon::new(square(-50.0, 50.0)).unwrap()),
        walker,
    )
}

/// The value after a trip through each format.
fn loaded<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    [
        serde_json::from_reader(&serde_json::to_vec(value).unwrap()[..]).unwrap(),
        postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).unwrap(),
    ]
}

fn assert_survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    loaded(value).iter().for_each(|loaded| assert_eq!(loaded, value));
}

/// Returns the error message from loading `value` with some of its fields replaced.
fn refusal<T: Serialize + DeserializeOwned + Debug>(value: &T, changes: serde_json::Value) -> String {
    let mut saved = serde_json::to_value(value).unwrap();
    let fields = saved.as_object_mut().unwrap().values_mut().next().unwrap();
    fields.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    serde_json::from_value::<T>(saved).unwrap_err().to_string()
}

#[test]
fn the_first_version_opens() {
    assert_eq!(serde_json::from_slice::<Game>(V1_JSON).unwrap(), game());
    assert_eq!(postcard::from_bytes::<Game>(V1_POSTCARD).unwrap(), game());
    assert_survives(&game());
}

#[test]
fn walkers_of_the_first_two_versions_go_on() {
    let first =
        [serde_json::from_slice::<Game>(V1_JSON).unwrap().9, postcard::from_bytes::<Game>(V1_POSTCARD).unwrap().9];
    let (body, floor) = (Picture::full(4, 8).mask(), Picture::full(200, 5).mask());
    for mut walker in first {
        let grounded = (0..40).filter(|_| walker.walk(&body, [1.25, -3.0], floor.at([0, 80])).ground.is_some()).count();
        assert!(grounded > 30 && walker.position() == [55, 85], "{walker:?}");
    }
    for mut walker in opened::<Walker>("walker-v2") {
        let walls = (0..40).filter(|_| walker.walk(&body, [1.0, 2.0], floor.at([0, 20])).wall.is_some()).count();
        assert!(walls > 25 && walker.position()[0].abs_diff(45) <= 1 && walker.position()[1] == 12, "{walker:?}");
    }
}

fn fixture(name: &str, format: &str) -> String {
    format!("{}/fixtures/{name}.{format}", env!("CARGO_MANIFEST_DIR"))
}

/// A fixture, from each format.
fn opened<T: DeserializeOwned>(name: &str) -> [T; 2] {
    let read = |format| std::fs::read(fixture(name, format)).unwrap();
    [serde_json::from_slice(&read("json")).unwrap(), postcard::from_bytes(&read("postcard")).unwrap()]
}

/// Compares what is saved, which includes state that `==` leaves out.
fn assert_saves_alike<T: Serialize>(a: &T, b: &T) {
    assert_eq!(serde_json::to_value(a).unwrap(), serde_json::to_value(b).unwrap());
}

/// What `walker-v3` holds, and the ground that it stands on.
fn standing_walker() -> (Walker, Mask) {
    let ground = Mask::from_fn(200, 40, |[x, y]| y > 30 - x / 9).unwrap();
    let mut walker = Walker::new([20, 0], 3).with_max_slope(0.9).with_max_push(6).with_corner_nudge(2);
    assert!(walker.walk(&Picture::full(4, 8).mask(), [2.25, 50.0], ground.at([0, 0])).ground.is_some());
    (walker, ground)
}

/// What `world-v2` holds. Since its last update, colliders have been moved, rotated, reshaped and removed, and
/// bodies have walked and bounced.
fn world_in_mid_move() -> World<u16> {
    let (bar, mut world) = (Picture::full(20, 2).mask(), World::new());
    let triangle = Polygon::new([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]).unwrap();
    let mut map = TileMap::new(vec![Picture::full(8, 8).mask()], [8, 8], [2, 1]).unwrap();
    map.set([1, 0], Some(Tile::new(0))).unwrap();
    let blade = Pose::new([0.25, 0.5]).with_pivot([1.0, 1.0]);
    world.insert(1, Collider::new(bar).with_pose(blade).swept());
    world.insert(2, Collider::new(Rect::new([-5, 17], [30, 9])).with_layers(3, 5));
    world.insert(3, Collider::new(Circle::new([0.0, 0.0], 2.0)).with_position([60.0, 0.5]).swept());
    world.insert(4, Collider::new(map).with_position([55.0, 3.0]).one_way());
    world.insert(5, Collider::new(triangle).with_transform([1.0, 0.0, 0.5, 1.0, 100.0, 0.0]));
    world.insert(6, Collider::new(Capsule::new([100.0, 2.0], [109.0, 2.0], 1.0)));
    let plank = Collider::new(OwnedShape::rectangle([0.25, 0.5], [80.5, 4.0]));
    world.insert(7, plank.with_transform([1.0, 0.0, 0.0, 1.0, 0.0, 200.0]).with_pivot([40.0, 2.0]).turning());
    let hero = Collider::new(Rect::new([-2, -8], [4, 8])).with_walker(Walker::new([0, 0], 2));
    world.insert(8, hero.with_position([10.0, 198.0]));
    world.insert(9, Collider::new(Circle::new([0.0, 0.0], 1.5)).with_position([0.5, -9.0]).sensor());
    world.attach(9, 8);
    world.insert(10, Collider::new(Circle::new([0.0, 0.0], 2.0)).with_position([60.0, 190.0]).swept());
    world.walk_collider(8, [0.5, 5.0]);
    world.update(&mut Events::new());
    world.set_transform(7, [1.0, 0.03125, -0.03125, 1.0, 0.5, 199.0]);
    world.walk_collider(8, [1.25, 1.0]);
    world.bounce(10, &mut [3.0, 14.0], Bounce::new(0.5, 0.1));
    world.set_pose(1, blade.with_rotation(1.5));
    world.set_position(1, [0.75, 2.25]);
    world.set_shape(3, Picture::full(5, 5).mask());
    world.set_position(3, [61.5, 0.75]);
    world.remove(6);
    world
}

#[test]
#[ignore = "overwrites fixtures, which is only for versions that are not yet released"]
fn write_the_newest_fixtures() {
    fn write(name: &str, value: &impl Serialize) {
        std::fs::write(fixture(name, "json"), serde_json::to_string(value).unwrap() + "\n").unwrap();
        std::fs::write(fixture(name, "postcard"), postcard::to_stdvec(value).unwrap()).unwrap();
    }
    write("walker-v3", &standing_walker().0);
    write("world-v2", &world_in_mid_move());
}

#[test]
fn a_walker_of_the_third_version_keeps_its_ground_as_its_body_changes() {
    for mut walker in opened::<Walker>("walker-v3") {
        let (mut right, ground) = standing_walker();
        assert_saves_alike(&walker, &right);
        for height in [6, 9, 7, 8] {
            let body = Picture::full(4, height).mask();
            let surfaces = walker.walk(&body, [1.5, 0.0], ground.at([0, 0]));
            assert!(surfaces.ground.is_some(), "{walker:?}");
            assert_eq!((surfaces, walker), (right.walk(&body, [1.5, 0.0], ground.at([0, 0])), right));
        }
    }
}

#[test]
fn a_world_of_the_second_version_finishes_its_moves() {
    for mut world in opened::<World<u16>>("world-v2") {
        let (mut right, [mut events, mut right_events]) = (world_in_mid_move(), [Events::new(), Events::new()]);
        assert_saves_alike(&world, &right);
        world.update(&mut events);
        right.update(&mut right_events);
        assert!(events == right_events && events.started() == [[1, 2], [3, 4]] && events.stopped() == [[5, 6]]);
        // Both were free before they were rotated or reshaped, which only the saved start can tell.
        assert!([1, 3].iter().all(|&key| !events.strikes(key).next().unwrap().1.started_inside));
        assert!(events.bumps() == [[8, 7], [10, 7]] && world.parent(9) == Some(8));
        assert!(world.at_point([101.0, 2.0], Filter::ALL).eq([5]));
        assert_saves_alike(&world, &right);
    }
}

#[test]
fn a_walker_of_the_second_version_opens() {
    let walker = Walker::new([5, -7], 3).with_max_slope(0.9).with_max_push(6).with_corner_nudge(2);
    let mut walker = walker.with_grounded_steps().top_down();
    walker.drop_through();
    assert_eq!(serde_json::from_slice::<Walker>(include_bytes!("../fixtures/walker-v2.json")).unwrap(), walker);
    assert_eq!(postcard::from_bytes::<Walker>(include_bytes!("../fixtures/walker-v2.postcard")).unwrap(), walker);
}

#[test]
fn masks_and_bakes_survive() {
    on_every_backend(40, |rng| {
        let mut mask = Picture::random(200, rng).mask();
        mask.erase(Circle::new([rng.f32() * 99.0, 0.0], rng.f32() * 60.0));
        assert_survives(&mask);
        assert_eq!(loaded(&mask)[0].solid_bounds(), mask.solid_bounds());
        let pose = Pose::new(any_position(rng).map(|value| value as f32 * 2.0)).with_rotation(rng.f32());
        assert_survives(&mask.posed(pose).bake().unwrap());
        assert_survives(&HitMap::new(&mask, &Picture::random(9, rng).mask()).unwrap().to_baked().unwrap());
    });
    assert_survives(&[[0, 0], [0, 9], [9, 0]].map(|[width, height]| Mask::new(width, height).unwrap()));
    let (dot, blank) = (Picture::full(1, 1).mask(), Mask::new(5, 5).unwrap());
    assert_survives(&(Baked::default(), dot.posed(Pose::new([f32::MAX, f32::MIN])).bake().unwrap()));
    assert_survives(&HitMap::new(&dot, &blank).unwrap().to_baked().unwrap());
}

#[test]
fn masks_are_stored_compactly() {
    let (length, mut rng) = (|mask: &Mask| postcard::to_stdvec(mask).unwrap().len(), Rng::with_seed(1));
    let mut terrain = Mask::from_fn(2048, 1024, |[x, y]| y > 200 + (x % 300 - 150).abs()).unwrap();
    (0..100).for_each(|_| terrain.erase(Circle::new([rng.f32() * 2048.0, rng.f32() * 1024.0], 30.0)));
    assert!(length(&terrain) < 2048 * 1024 / 8 / 15, "{}", length(&terrain));
    assert!(length(&Mask::new(65_536, 16_384).unwrap()) < 32);
    assert!(length(&Mask::from_fn(512, 512, |_| rng.bool()).unwrap()) < 512 * 512 / 8 + 64);
}

#[test]
fn every_float_survives() {
    let mut rng = Rng::with_seed(2);
    let awkward = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0, f32::MAX, 1e-45, 7.038531e-26];
    for value in awkward.into_iter().chain((0..5000).map(|_| f32::from_bits(rng.u32(..)))) {
        for radius in loaded(&Circle::new([0.0; 2], value)).map(Circle::radius) {
            assert!(radius.to_bits() == value.to_bits() || radius.is_nan() && value.is_nan(), "{value}");
        }
    }
}

#[test]
fn polygons_survive_and_are_placed_again_from_where_they_were_built() {
    on_every_backend(20, |rng| {
        let mask = Picture::random(30, rng).mask();
        let mut polygons: Vec<Polygon> = mask.outlines().into_iter().chain(mask.simplified_outlines(1.0)).collect();
        assert_survives(&polygons);
        for polygon in &mut polygons {
            // Far from the origin, different vertices round to the same point.
            polygon.place([[3.3, 1e9, 1e20, f32::NAN][rng.usize(..4)], rng.f32()], rng.f32());
            for mut twin in loaded(polygon) {
                assert_eq!(&twin, polygon);
                let mut original = polygon.clone();
                [&mut twin, &mut original].into_iter().for_each(|polygon| polygon.place([1.5, 2.5], 2.0));
                assert_eq!(twin, original);
            }
        }
        let (arena, ball) = (Arena::new(polygons), Circle::new([-20.0, 9.0], 2.0));
        for twin in loaded(&arena) {
            assert_eq!(twin.slide(ball, [50.0, 3.0]), arena.slide(ball, [50.0, 3.0]));
        }
    });
}

#[test]
fn a_loaded_walker_never_drifts() {
    let (body, ground) = (Picture::full(4, 8).mask(), Mask::from_fn(600, 90, |[x, y]| y > 80 - x / 9).unwrap());
    for seed in 0..16 {
        let (mut walker, mut rng) = (Walker::new([10, 40], 2), Rng::with_seed(seed));
        walker.walk(&body, [0.5, 0.0], ground.at([0, 0]));
        let mut twins = loaded(&walker);
        for _ in 0..200 {
            // Motions of very different sizes fill all the bits of the remainder.
            let motion = [rng.f32().powi(9) * 3.0, rng.f32() - 0.3];
            let surfaces = walker.walk(&body, motion, ground.at([0, 0]));
            for (format, twin) in twins.iter_mut().enumerate() {
                assert_eq!((twin.walk(&body, motion, ground.at([0, 0])), *twin), (surfaces, walker));
                *twin = loaded(twin)[format];
            }
        }
    }
}

#[test]
fn bad_data_is_named_before_a_large_allocation() {
    let (mask, baked, .., polygon, _, walker) = game();
    let giant = json!({"size": [32_768, 32_768], "solid_corner": [0, 0], "solid_size": [32_768, 32_768]});
    let bow_tie = json!({"outline": [["0", "0"], ["9", "9"], ["9", "0"], ["0", "8"]], "holes": []});
    let allocations = allocation_counter::measure(|| {
        for (message, cause) in [
            (refusal(&mask, json!({"size": [65_536, 65_536]})), "too large"),
            (refusal(&mask, giant), "take 134217728 bytes"),
            (refusal(&mask, json!({"solid_corner": [u32::MAX, 0]})), "does not fit"),
            (refusal(&mask, json!({"solid_size": [8, 1]})), "do not inflate"),
            (refusal(&mask, json!({"solid_size": [86, 15]})), "past its width"),
            (refusal(&mask, json!({"rows": ""})), "do not inflate"),
            (refusal(&mask, json!({"rows": "?"})), "Base64"),
            (refusal(&mask, json!({"depth": 1})), "unknown field"),
            (refusal(&baked, json!({"position": [i64::MIN, 0]})), "limit"),
            (refusal(&baked, json!({"mask": mask})), "clear border"),
            (refusal(&polygon, bow_tie), "crosses"),
            (refusal(&polygon, json!({"outline": []})), "no area"),
            (refusal(&walker, json!({"remainder": ["NaN", "0"]})), "less than a pixel"),
            (refusal(&walker, json!({"remainder": ["0", "-1"]})), "less than a pixel"),
            (refusal(&walker, json!({"stance": {"drift": [0, 0], "sole": i32::MIN, "foothold": null}})), "its sole"),
            (refusal(&walker, json!({"remainder": ["half", "0"]})), "not a number"),
            (serde_json::from_str::<Mask>(r#"{"V2": {}}"#).unwrap_err().to_string(), "`V2`, expected `V1`"),
        ] {
            assert!(message.contains(cause), "{message}");
        }
    });
    assert!(allocations.bytes_max < 1 << 20);
    assert!(postcard::from_bytes::<Rect>(&[1, 0, 0, 0, 0]).is_err());
}

#[test]
fn damaged_saves_are_refused_or_sound() {
    type Open = fn(&[u8]) -> Option<Game>;
    let formats: [(&[u8], Open); 2] = [
        (V1_JSON.trim_ascii(), |bytes| serde_json::from_slice(bytes).ok()),
        (V1_POSTCARD, |bytes| postcard::from_bytes(bytes).ok()),
    ];
    for (saved, open) in formats {
        for index in 0..saved.len() {
            assert!(open(&saved[..index]).is_none());
            for flip in (0..8).map(|bit| 1 << bit).chain([0xff]) {
                let mut damaged = saved.to_vec();
                damaged[index] ^= flip;
                let Some((mask, baked, _, _, ball, _, _, polygon, arena, mut walker)) = open(&damaged) else {
                    continue;
                };
                assert_eq!(mask.at([0, 0]).overlap_area(mask.at([0, 0])), mask.count());
                walker.walk(baked.mask(), [1.5, 1.5], mask.at([0, 0]));
                let _ = (baked.placed().overlaps(&polygon), arena.slide(ball, [9.0, 9.0]));
            }
        }
    }
}

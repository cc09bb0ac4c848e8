//! Small files that describe huge values.

use hitmask::{Circle, Collider, Mask, Polygon, Pose, Tile, TileMap, World};
use hitmask_tests::Picture;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{fixture, loaded};

/// A blank mask. One of 32,768 pixels a side takes 128 MiB.
fn blank(size: [u32; 2]) -> Value {
    let mut mask = json!(Mask::default());
    mask["V1"]["size"] = json!(size);
    mask
}

/// A map of one tile, with a cell for each of the first `orientations`.
fn map_of(tile: Value, orientations: u8) -> Value {
    let mut map = TileMap::new(vec![Picture::full(1, 1).mask()], [8, 8], [8, 1]).unwrap();
    for orientation in 0..orientations {
        let tile = serde_json::from_value::<Tile>(json!({"V1": {"index": 0, "orientation": orientation}})).unwrap();
        map.set([orientation.into(), 0], Some(tile)).unwrap();
    }
    let mut map = json!(map);
    map["V1"]["tiles"] = json!([tile]);
    map
}

/// A world of `count` copies of a collider. With a list, its variant and a shape, each gets its own copy of that shape.
fn world_of(collider: Collider, count: usize, listed: Option<(&str, &str, Value)>) -> Value {
    let mut world = World::new();
    world.insert(0_u16, collider);
    let mut world = json!(world);
    world["V2"]["keys"] = (0..count).collect();
    let scene = &mut world["V2"]["scene"];
    scene["colliders"] = json!(vec![&scene["colliders"][0]; count]);
    if let Some((list, variant, shape)) = listed {
        scene[list] = json!(vec![shape; count]);
        (0..count).for_each(|number| scene["colliders"][number]["shape"] = json!({variant: number}));
    }
    world
}

fn assert_refused<T: DeserializeOwned>(saved: &Value, cause: &str) {
    let allocations = allocation_counter::measure(|| {
        let message = T::deserialize(saved).err().expect("it loaded").to_string();
        assert!(message.contains(cause), "{message}");
    });
    assert!(allocations.bytes_max < 8 << 20, "{allocations:?}");
}

const TOO_LARGE: &str = "the limit is 2048 MiB";

#[test]
fn shapes_that_nothing_uses_are_refused() {
    let triangle = json!(Polygon::new([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]).unwrap());
    let giant = blank([32_768; 2]);
    for (name, version) in [("world-v1", "V1"), ("world-v2", "V2")] {
        for (list, shape) in [("masks", &giant), ("polygons", &triangle), ("maps", &map_of(giant.clone(), 1))] {
            let mut world: Value = serde_json::from_slice(&std::fs::read(fixture(name, "json")).unwrap()).unwrap();
            world[version]["scene"][list].as_array_mut().unwrap().extend(vec![shape.clone(); 40]);
            assert_refused::<World<u16>>(&world, "no collider uses");
        }
    }
}

#[test]
fn a_world_is_limited_in_all() {
    let (ball, giant) = (Collider::new(Circle::new([0.0; 2], 1e6)), blank([32_768; 2]));
    let mut wide = map_of(blank([1, 1]), 0);
    wide["V1"]["size"] = json!([8192, 8192]);
    let around = |step: u16| (f32::from(step) * std::f32::consts::TAU / 4000.0).sin_cos();
    let disc = Polygon::new((0..4000).map(around).map(|(sin, cos)| [1e4 * cos, 1e4 * sin])).unwrap();
    for world in [
        world_of(ball.clone(), 40, Some(("masks", "Mask", giant.clone()))),
        world_of(ball.clone(), 4200, Some(("masks", "Mask", blank([0, 65_536])))),
        world_of(ball.clone(), 40, Some(("maps", "Map", wide))),
        world_of(ball.clone(), 2, Some(("maps", "Map", map_of(giant, 8)))),
        world_of(ball.with_pose(Pose::default().with_scale([1.0, 2.0])), 5000, None),
        world_of(Collider::new(disc).with_pose(Pose::default().with_rotation(1.0)), 5000, None),
    ] {
        assert_refused::<World<u16>>(&world, TOO_LARGE);
    }
}

#[test]
fn a_map_is_limited_in_all() {
    let giant = blank([32_768; 2]);
    for (field, value) in [("tiles", json!(vec![&giant; 40])), ("dug", json!(vec![(0, &giant); 40]))] {
        let mut map = map_of(giant.clone(), 1);
        map["V1"][field] = value;
        assert_refused::<TileMap>(&map, TOO_LARGE);
    }
}

/// Its pages are never touched, so it costs only address space.
fn giant() -> Mask {
    Mask::new(32_768, 32_768).unwrap()
}

#[test]
fn orientations_that_no_cell_uses_do_not_count() {
    let mut map = TileMap::new(vec![Picture::full(2, 2).mask(), giant(), giant()], [2, 2], [1, 1]).unwrap();
    map.set([0, 0], Some(Tile::new(0))).unwrap();
    assert!(loaded(&map).iter().all(|map| map.tiles().len() == 3 && map.get([0, 0]) == Some(Tile::new(0))));
}

#[test]
fn what_could_not_be_loaded_is_not_written() {
    let map = TileMap::new((0..17).map(|_| giant()).collect(), [8, 8], [1, 1]).unwrap();
    assert!(serde_json::to_string(&map).unwrap_err().to_string().contains(TOO_LARGE));
    let mut world = World::new();
    world.insert(0_u16, Collider::new(map));
    assert!(serde_json::to_string(&world).unwrap_err().to_string().contains(TOO_LARGE));
}

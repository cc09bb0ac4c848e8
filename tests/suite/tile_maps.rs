//! Tile maps against one big mask.

use fastrand::Rng;
use hitmask::{Circle, Collider, Events, Filter, Mask, Pose, Rect, Tile, TileMap, World};
use hitmask_tests::{CheckedMap, Picture, Specimen, near, on_every_backend, scatter};

#[test]
fn random_maps_and_edits_answer_as_one_big_mask() {
    on_every_backend(25, |rng| {
        let side = [20, 120, 500][rng.usize(..3)];
        let (mut checked, at) = (CheckedMap::random(side, rng), near([0, 0], 999, rng));
        for round in 0..3 {
            (0..9).for_each(|_| checked.edit(rng));
            let loaded = match round {
                0 => serde_json::from_slice(&serde_json::to_vec(&checked.map).unwrap()).unwrap(),
                1 => postcard::from_bytes(&postcard::to_stdvec(&checked.map).unwrap()).unwrap(),
                _ => checked.map.clone(),
            };
            assert_eq!(std::mem::replace(&mut checked.map, loaded), checked.map);
            let flat = checked.flattened();
            for kind in 0..Specimen::KINDS {
                let point = scatter(at.map(|value| (value + side / 4) as f32), side as f32 / 2.0, rng);
                let other = Collider::new(Specimen::random(kind, [9, 40][rng.usize(..2)], rng).owned());
                let other = other.with_pose(Pose::new(point).with_rotation(if kind == 1 { rng.f32() } else { 0.0 }));
                checked.compare(&flat, at, other.shape(), point, scatter([0.0; 2], side as f32, rng));
            }
        }
    });
}

#[test]
fn a_turned_map_is_a_turned_mask() {
    on_every_backend(6, |rng| {
        let checked = CheckedMap::random(60, rng);
        let (flat, corner) = checked.flattened();
        let turn = Pose::new([5.0, 9.0]).with_rotation(7.0 * rng.f32()).with_scale([1.5, -1.0]);
        let map = Collider::new(checked.map.clone()).with_pose(turn);
        let flat = flat.posed(turn.with_pivot(corner.map(|value| -value as f32)));
        assert_eq!([flat.overlap_area(map.shape()), flat.bake().unwrap().mask().count()], [flat.overlap_area(flat); 2]);
        let mut all = Mask::new(600, 600).unwrap();
        all.fill();
        assert_eq!(all.at([-300; 2]).overlap_area(map.shape()), flat.overlap_area(flat));
    });
}

#[test]
fn digging_one_cell_leaves_those_that_share_its_tile() {
    let mut map = TileMap::new(vec![Picture::full(8, 8).mask()], [8, 8], [3, 1]).unwrap();
    (0..3).for_each(|column| map.set([column, 0], Some(Tile::new(0))).unwrap());
    let (mut world, mut events) = (World::new(), Events::new());
    world.insert(0, Collider::new(map));
    world.insert(1, Collider::new(Rect::new([9, 1], [2, 2])));
    world.update(&mut events);
    world.tile_map_mut(0).unwrap().erase(Rect::new([8, 0], [4, 4]));
    world.update(&mut events);
    let counts = |map: &TileMap| [0, 1, 2].map(|column| map.at([0, 0]).cell([column, 0]).unwrap().mask().count());
    assert_eq!((events.stopped(), counts(world.tile_map(0).unwrap())), (&[[0, 1]][..], [64, 48, 64]));
    world.tile_map_mut(0).unwrap().set([1, 0], Some(Tile::new(0))).unwrap();
    assert!(world.at_point([9.5, 1.5], Filter::ALL).eq([0, 1]));
}

#[test]
fn a_vast_map_takes_four_bytes_a_cell_and_skips_the_empty_ones() {
    let (tiles, dot) = (vec![Picture::full(32, 32).mask(), Picture::full(900, 900).mask()], Picture::full(4, 4).mask());
    let mut map = None;
    let used = allocation_counter::measure(|| {
        let map = map.insert(TileMap::new(tiles, [32, 32], [4096, 4096]).unwrap());
        for cell in (0..4096).map(|column| [column, 4095]).chain([[0, 0], [4095, 0]]) {
            map.set(cell, Some(Tile::new(0))).unwrap();
        }
        map.set([9, 2000], Some(Tile::new(1))).unwrap();
    });
    assert!(used.bytes_max < 9 * 4096 * 4096 / 2, "{used:?}");
    let (map, rng) = (map.as_ref().unwrap().at([0, 0]), &mut Rng::with_seed(1));
    for _ in 0..3000 {
        let x = rng.i32(9000..120_000);
        assert_eq!(map.raycast([x as f32 + 0.5, 99.0], [60_000.0, 2e5]).unwrap().pixel[1], 4095 * 32);
        assert_eq!(dot.at([x, 0]).cast([0.0, 1e9], map).unwrap().moved[1], 4095.0 * 32.0 - 4.0);
    }
    assert_eq!(map.nearest_to([7e4, 1e5], f32::INFINITY), Some([7e4, 4095.0 * 32.0]));
    assert_eq!(map.bounds(), Some(Rect::new([0, 0], [131_072; 2])));
    assert!(!map.overlaps(Circle::new([7e4; 2], 5e4)) && TileMap::new(vec![], [1, 1], [65_536, 256]).is_ok());
}

#[test]
fn what_is_not_there_is_refused_by_name() {
    let refusal = |cell, size| TileMap::new(vec![], cell, size).unwrap_err().to_string();
    assert!(refusal([0, 8], [1, 1]).contains("0x8") && refusal([8, 8], [70_000, 1]).contains("65536"));
    assert!(refusal([8, 8], [65_536; 2]).contains("67108864"));
    let mut map = TileMap::new(vec![Mask::default()], [8, 8], [2, 3]).unwrap();
    assert!(map.set([2, 0], None).unwrap_err().to_string().contains("[2, 0]") && map.get([-1, i32::MAX]).is_none());
    assert!(map.set([0, 0], Some(Tile::new(1))).unwrap_err().to_string().contains("tile 1"));
    assert!(TileMap::new(vec![], [8, 8], [0, 0]).unwrap().at([0, 0]).raycast([0.0; 2], [9.0; 2]).is_none());
}

/// What the fixtures hold.
fn saved_map() -> (TileMap, Tile) {
    let tiles = vec![Picture::parse("##.. ###. ####").mask(), Picture::full(4, 4).mask()];
    let (mut map, turned) = (TileMap::new(tiles, [4, 4], [3, 2]).unwrap(), Tile::new(0).flipped_x().transposed());
    for (cell, tile) in [([0, 0], turned), ([1, 1], Tile::new(1)), ([2, 1], Tile::new(1))] {
        map.set(cell, Some(tile)).unwrap();
    }
    map.erase(Rect::new([9, 4], [2, 1]));
    (map, turned)
}

#[test]
fn the_first_version_of_a_map_opens_and_damage_never_panics() {
    let saved = include_bytes!("../fixtures/map-v1.postcard");
    assert_eq!(
        serde_json::from_slice::<(TileMap, Tile)>(include_bytes!("../fixtures/map-v1.json")).unwrap(),
        saved_map()
    );
    assert_eq!(postcard::from_bytes::<(TileMap, Tile)>(saved).unwrap(), saved_map());
    for (place, byte) in (0..saved.len()).flat_map(|place| [0, 1, 5, 0x7f, 0xff].map(|byte| (place, byte))) {
        let mut damaged = saved.to_vec();
        damaged[place] = byte;
        if let Ok((map, _)) = postcard::from_bytes::<(TileMap, Tile)>(&damaged) {
            assert!(map.at([0, 0]).overlap_area(map.at([0, 0])) <= 41);
        }
    }
}

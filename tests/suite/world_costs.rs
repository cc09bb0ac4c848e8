//! A world's shortcuts for fleets, edits, slanted shapes and many layers: the same pairs, at a cost that follows the job.
//! The large inputs would take many minutes otherwise. Allocations are counted, and time is not.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use hitmask::{Capsule, Circle, Collider, Events, Filter, Mask, Polygon, Pose, Rect, Tile, TileMap, World};
use hitmask_tests::{Picture, scatter, star};

fn full_map(side: u32) -> TileMap {
    let mut map = TileMap::new(vec![Picture::full(16, 16).mask()], [16, 16], [side, side]).unwrap();
    (0..side * side).for_each(|at| map.set([at % side, at / side].map(|it| it as i32), Some(Tile::new(0))).unwrap());
    map
}

fn pairs(world: &World<u32>) -> BTreeSet<[u32; 2]> {
    world.pairs().collect()
}

#[test]
fn swept_fleets_cost_only_their_moves_against_each_other() {
    let (mut world, mut events, ship) = (World::new(), Events::new(), Arc::new(Picture::full(8, 8).mask()));
    let place = |key: u32| [(key / 2 % 100 * 20) as f32 + (key % 2) as f32 * 1e4, (key / 200 * 20) as f32];
    for key in 0..20_000 {
        world.insert(key, Collider::new(ship.clone()).swept().turning().with_position(place(key)));
    }
    world.update(&mut events);
    for key in 0..20_000 {
        let ([x, y], way) = (place(key), [1.0, -1.0][key as usize % 2]);
        // One fleet also turns.
        world.set_pose(key, Pose::new([x + 3000.0, y + 3000.0 * way]).with_rotation(0.01 * (key % 2) as f32));
    }
    world.update(&mut events);
    assert!(pairs(&world).is_empty());
}

#[test]
fn pairs_follow_every_edit_of_a_mask_or_a_map() {
    for seed in 0..40 {
        let (mut world, mut events, rng) = (World::new(), Events::new(), &mut Rng::with_seed(seed));
        let turn = [0.0, rng.f32()][rng.usize(..2)];
        let pose = Pose::new(scatter([0.0; 2], 9.0, rng)).with_rotation(turn).with_scale([1.0 + turn, 1.0]);
        world.insert(0, Collider::new(Picture::full(160, 160).mask()).with_pose(pose).with_layers(1, 2));
        world.insert(1, Collider::new(full_map(10)).with_pose(pose).with_layers(1, 2));
        for key in 2..120 {
            let dot = Circle::new(scatter([60.0, 90.0], 110.0, rng), 4.0 * rng.f32());
            world.insert(key, Collider::new(dot).with_layers(2, 1));
        }
        for _ in 0..25 {
            for _ in 0..rng.usize(..4) {
                let brush = Circle::new(scatter([80.0; 2], 80.0, rng), 25.0 * rng.f32());
                let (cell, tile) = ([rng.i32(0..10), rng.i32(0..10)], rng.bool().then(|| Tile::new(0)));
                match rng.u8(..12) {
                    0 | 1 => world.mask_mut(0).unwrap().erase(brush),
                    2 | 3 => world.mask_mut(0).unwrap().draw(brush),
                    4 => world.mask_mut(0).unwrap().invert(),
                    5 => *world.mask_mut(0).unwrap() = Picture::random(160, rng).mask(),
                    6 | 7 => world.tile_map_mut(1).unwrap().set(cell, tile).unwrap(),
                    8 => world.tile_map_mut(1).unwrap().erase(brush),
                    9 => *world.tile_map_mut(1).unwrap() = full_map(10 + rng.u32(..3)),
                    10 => world.erase(brush, Filter::ALL, &mut Vec::new()),
                    _ => world = world.clone(),
                }
            }
            world.update(&mut events);
            let overlaps = |&[a, b]: &[u32; 2]| world.shape(a).unwrap().overlaps(world.shape(b).unwrap());
            let expected: BTreeSet<_> = (2..120).flat_map(|key| [[0, key], [1, key]]).filter(overlaps).collect();
            assert_eq!(pairs(&world), expected, "seed {seed}");
        }
    }
}

#[test]
fn edits_cost_only_what_is_near_them() {
    let (mut world, mut events, crate_mask) = (World::new(), Events::new(), Arc::new(Picture::full(4, 4).mask()));
    world.insert(u32::MAX, Collider::new(full_map(200)));
    // Another map has a pair with every crate, and must not be woken either.
    world.insert(u32::MAX - 1, Collider::new(full_map(201)));
    let cell = |key: u32| [key % 200, key / 200].map(|along| along as i32);
    for key in 0..40_000 {
        world.insert(key, Collider::new(crate_mask.clone()).with_position(cell(key).map(|it| it as f32 * 16.0 + 5.0)));
    }
    world.update(&mut events);
    for key in (1..40_000).rev() {
        world.tile_map_mut(u32::MAX).unwrap().set(cell(key), None).unwrap();
        world.update(&mut events);
        assert_eq!(events.stopped().len(), 1);
    }
}

#[test]
fn a_clone_of_a_map_shares_its_unchanged_cells() {
    let map = full_map(1000);
    let mut copy = None;
    let used = allocation_counter::measure(|| copy.insert(map.clone()).set([5, 5], None).unwrap());
    assert!(used.bytes_total < 200_000, "{used:?}");
    assert_eq!([map.get([5, 5]), copy.unwrap().get([5, 5])], [Some(Tile::new(0)), None]);
}

#[test]
fn a_long_slanted_shape_finds_all_that_it_overlaps() {
    let (mut world, mut events, rng) = (World::new(), Events::new(), &mut Rng::with_seed(1));
    let (sprite, bar) = (Arc::new(Picture::random(20, rng).mask()), Picture::full(1500, 2).mask());
    for key in 0..3000 {
        let collider =
            if key % 2 == 0 { Collider::new(sprite.clone()) } else { Collider::new(Circle::new([0.0; 2], 3.0)) };
        world.insert(key, collider.with_position(scatter([0.0; 2], 500.0, rng)).with_layers(1, 2));
    }
    for _ in 0..12 {
        let [from, to] = [scatter([-400.0; 2], 90.0, rng), scatter([400.0; 2], 90.0, rng)];
        let colliders = [
            Collider::new(Capsule::new(from, to, [0.0, 0.3, 9.0][rng.usize(..3)])),
            Collider::new(Polygon::new([from, to, [to[0] + 0.4, to[1]]]).unwrap()),
            Collider::new(bar.clone()).with_pose(Pose::new(from).with_rotation(0.6 + 0.3 * rng.f32())),
        ];
        for laser in colliders {
            world.update(&mut events);
            world.insert(9999, laser.with_layers(2, 1));
            world.update(&mut events);
            let shape = world.shape(9999).unwrap();
            let expected: Vec<u32> = (0..3000).filter(|&key| shape.overlaps(world.shape(key).unwrap())).collect();
            assert_eq!(world.overlapping(shape, Filter::ALL.except(9999)).collect::<Vec<_>>(), expected);
            assert_eq!(world.touching(9999).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_pile_in_many_classes_of_layers_costs_only_those_that_meet() {
    for (count, classes) in [(60_000, 30), (600, 500)] {
        let (mut world, mut events) = (World::new(), Events::new());
        for key in 0..count {
            let (is_in, meets) = if key < 2 { (1 << 31, 1 << 31) } else { (1 + key % classes, 0x4000_0000) };
            world.insert(key, Collider::new(Rect::new([0, 0], [4, 4])).with_layers(is_in, meets));
        }
        world.update(&mut events);
        assert_eq!(pairs(&world), BTreeSet::from([[0, 1]]));
    }
}

#[test]
fn an_enlarged_map_is_searched_like_an_enlarged_mask() {
    let tile = Picture::from_fn(16, 16, |[x, y]| x + y >= 16).mask();
    let mut map = TileMap::new(vec![tile.clone()], [16, 16], [1, 1]).unwrap();
    map.set([0, 0], Some(Tile::new(0))).unwrap();
    let pose = Pose::default().with_scale([30_000.0; 2]);
    let [map, mask] = [Collider::new(map), Collider::new(tile)].map(|collider| collider.with_pose(pose));
    let nearest = |collider: &Collider| collider.shape().nearest_to([9.0, 5.0], f32::INFINITY).unwrap();
    assert_eq!(nearest(&map), nearest(&mask));
}

#[test]
fn a_union_costs_only_the_pixels_of_its_masks() {
    let (dot, sheet) = (Picture::full(3, 3).mask(), Mask::from_fn(2000, 2000, |[x, y]| x == y).unwrap());
    let union = Mask::union(std::iter::repeat_n(&dot, 200_000).chain([&sheet])).unwrap();
    assert_eq!(union.count(), 2006);
}

#[test]
fn an_animation_of_shared_polygons_allocates_nothing() {
    let frames = [3, 5, 8].map(|count| Arc::new(Polygon::new(star([0.0; 2], count, |_| 9.0)).unwrap()));
    for angle in [0.0, 0.4] {
        let (mut world, mut events) = (World::new(), Events::new());
        world.insert(0, Collider::new(frames[0].clone()).with_pose(Pose::default().with_rotation(angle)));
        let mut play = || {
            for frame in frames.iter().cycle().take(30) {
                world.set_shape(0, frame.clone());
                world.update(&mut events);
            }
        };
        play();
        assert_eq!(allocation_counter::measure(play).count_total, 0);
    }
}

#[test]
fn forgotten_pairs_start_again_and_never_stop() {
    let (mut world, mut events) = (World::new(), Events::new());
    (0..3).for_each(|key| _ = world.insert(key, Collider::new(Circle::new([0.0; 2], 5.0))));
    for rests in 1..4 {
        (0..rests).for_each(|_| world.update(&mut events));
        assert!(world.forget_pairs(1) && !world.forget_pairs(9));
        assert_eq!(pairs(&world), BTreeSet::from([[0, 2]]));
        world.update(&mut events);
        assert_eq!((events.started(), events.stopped().len()), (&[[0, 1], [1, 2]][..], 0));
    }
}

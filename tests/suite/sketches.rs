//! Pairs and casts that are decided from sketches must agree with the pixels, whatever has been done to the masks.

use fastrand::Rng;
use hitmask::{Baked, Circle, Collider, Events, Mask, Pose, Rect, World, snap};
use hitmask_tests::{Picture, any_position, near, on_every_backend, scatter, warm_up};

/// `overlap_area` always reads the pixels, and is held to the per-pixel loop elsewhere.
fn check_pairs(a: &Mask, b: &Mask, rng: &mut Rng) {
    let reach = a.width().max(a.height()).max(b.width()).max(b.height()) as i32;
    for _ in 0..60 {
        let here = any_position(rng);
        let mut there = near(here, [reach, reach, reach, 9000, 70_000][rng.usize(..5)], rng);
        // It walks out of the overlap, since a sketch that is slightly wrong shows at the edge.
        let step = near([0, 0], 1, rng);
        for _ in 0..40 {
            let (first, second) = (a.at(here), b.at(there));
            assert_eq!([first.overlaps(second), second.overlaps(first)], [first.overlap_area(second) > 0; 2]);
            there = [there[0].wrapping_add(step[0]), there[1].wrapping_add(step[1])];
        }
    }
}

#[test]
fn sketches_follow_every_kind_of_edit() {
    on_every_backend(25, |rng| {
        let [mut mask, other] = [150, [3, 40, 150][rng.usize(..3)]].map(|side| Picture::random(side, rng).mask());
        warm_up(&other);
        for edit in 0..9 {
            warm_up(&mask);
            check_pairs(&mask, &other, rng);
            let brush = Circle::new(scatter([mask.width() as f32 / 2.0; 2], 30.0, rng), 30.0 * rng.f32());
            match edit {
                0 => mask.erase(brush),
                1 => mask.draw(brush),
                2 => mask.set(brush.center().map(|at| at as i32), false),
                3 => mask.invert(),
                4 => mask.intersect(brush),
                5 => mask.fill(),
                6 => mask.erase(Rect::new([0, 0], [200, 200])),
                7 => mask.fill(),
                _ => mask.clear(),
            }
            check_pairs(&mask, &other, rng);
            mask = mask.clone();
        }
    });
}

#[test]
fn a_reused_bake_forgets_its_sketches() {
    let (mut baked, dot, rng) = (Baked::default(), Picture::full(2, 2).mask(), &mut Rng::with_seed(1));
    warm_up(&dot);
    for _ in 0..30 {
        Picture::random(60, rng).mask().posed(Pose::default().with_rotation(rng.f32())).bake_into(&mut baked).unwrap();
        check_pairs(baked.mask(), &dot, rng);
        baked = baked.clone();
        warm_up(baked.mask());
        check_pairs(baked.mask(), &dot, rng);
    }
}

#[test]
fn masks_at_and_past_the_size_of_the_lanes() {
    let rng = &mut Rng::with_seed(2);
    let masks = [[4096, 9], [9, 4096], [4097, 5], [40_000, 3], [3, 65_536], [20, 20]].map(|size: [i32; 2]| {
        let mask = Picture::full(size[0], size[1]).mask();
        warm_up(&mask);
        mask
    });
    for (a, b) in masks.iter().flat_map(|a| masks.iter().map(move |b| (a, b))) {
        let ends = |own: u32, other: u32| {
            [-(other as i32), 1 - other as i32, 0, own as i32 - 1, own as i32, rng.clone().i32(..)]
        };
        for (x, y) in ends(a.width(), b.width()).into_iter().flat_map(|x| ends(a.height(), b.height()).map(|y| (x, y)))
        {
            assert_eq!(a.at([0, 0]).overlaps(b.at([x, y])), a.at([0, 0]).overlap_area(b.at([x, y])) > 0);
        }
    }
}

/// A new mask has no sketch, and its casts are held to the per-pixel loop elsewhere.
#[test]
fn rays_and_casts_are_the_same_with_a_sketch() {
    on_every_backend(60, |rng| {
        let (picture, small) = (Picture::random([12, 60, 300][rng.usize(..3)], rng), Picture::random(20, rng).mask());
        let (sketched, reach) = (picture.mask(), 20.0 + picture.mask().width() as f32);
        warm_up(&sketched);
        for _ in 0..60 {
            let place = scatter([0.0; 2], [50.0, 5000.0, 3e6][rng.usize(..3)], rng);
            let scale = [[1.0, 1.0], [1.0, -1.0], [0.3, 0.4], [3.0, 0.7]][rng.usize(..4)];
            let pose = Pose::new(place).with_scale(scale).with_rotation([0.0, 7.0 * rng.f32()][rng.usize(..2)]);
            let (from, radius) = (scatter(place, reach, rng), [0.0, 4.0, 9.0 * rng.f32()][rng.usize(..3)]);
            let motion =
                scatter([0.0; 2], 2.0 * reach, rng).map(|along| [along, along, along.round(), 0.0][rng.usize(..4)]);
            let (turned, mut world) = (Pose::new(from).with_rotation(rng.f32()), World::new());
            let mut answers = |mask: &Mask| {
                let obstacle = mask.posed(pose);
                world.clear();
                world.insert(0, Collider::new(mask.clone()).with_pose(pose));
                world.insert(1, Collider::new(Circle::new([0.0; 2], radius)).with_position(from).swept());
                world.update(&mut Events::new());
                world.set_position(1, [from[0] + motion[0] / 8.0, from[1] + motion[1] / 8.0]);
                let mut events = Events::new();
                world.update(&mut events);
                (
                    obstacle.raycast(from, [from[0] + motion[0], from[1] + motion[1]]),
                    Circle::new(from, radius).cast(motion, obstacle),
                    small.at(snap(from)).cast(motion, obstacle),
                    small.posed(turned).cast(motion, obstacle),
                    events.all_strikes().collect::<Vec<_>>(),
                )
            };
            assert_eq!(answers(&sketched), answers(&picture.mask()), "{pose:?} {from:?} {motion:?}");
        }
    });
}

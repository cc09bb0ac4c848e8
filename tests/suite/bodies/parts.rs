//! Families of colliders, against plain products of transforms.

use hitmask::{Circle, Filter, Pose};
use hitmask_tests::scatter;

use super::*;

fn apply([a, b, c, d, x, y]: [f32; 6], point: Point) -> Point {
    [a * point[0] + c * point[1] + x, b * point[0] + d * point[1] + y]
}

#[test]
fn parts_lie_in_their_parents_frames_and_never_pair_with_kin() {
    trials(100, |rng| {
        let (mut world, mut parents, mut poses) = (World::new(), [None::<u8>; 8], [Pose::default(); 8]);
        (0..8).for_each(|key| _ = world.insert(key, Collider::new(Circle::new([0.0; 2], 900.0))));
        for _ in 0..40 {
            let (key, other, old) = (rng.u8(..8), rng.u8(..8), parents);
            let lineage =
                |parents: [Option<u8>; 8], key| std::iter::successors(Some(key), move |&it| parents[it as usize]);
            if rng.bool() {
                let is_allowed = lineage(old, other).all(|it| it != key);
                assert_eq!(world.attach(key, other), is_allowed);
                parents[key as usize] = if is_allowed { Some(other) } else { old[key as usize] };
            } else {
                let scale = [(); 2].map(|()| [1.0, 1.0, -1.0, 1.2][rng.usize(..4)]);
                let pose = Pose::new(scatter([0.0; 2], 20.0, rng)).with_rotation(7.0 * rng.f32()).with_scale(scale);
                poses[key as usize] = pose.with_pivot(scatter([0.0; 2], 5.0, rng));
                world.set_pose(key, poses[key as usize]);
            }
            updated(&mut world);
            for key in 0..8 {
                let transform = |pose| Collider::empty().with_pose(pose).transform();
                let frames = lineage(parents, key).skip(1).map(|it| transform(poses[it as usize].with_pivot([0.0; 2])));
                let right =
                    frames.fold(apply(transform(poses[key as usize]), [3.0, 7.0]), |it, frame| apply(frame, it));
                assert!(length(minus(right, apply(world.get(key).unwrap().transform(), [3.0, 7.0]))) < 0.01);
                assert_eq!(world.position(key), Some(poses[key as usize].position()));
                assert_eq!(world.parent(key), parents[key as usize]);
                let head = |key| lineage(parents, key).last();
                assert!(world.touching(key).eq((0..8).filter(|&it| head(it) != head(key))));
                let others = Vec::from_iter((0..8).filter(|&it| lineage(parents, it).all(|it| it != key)));
                assert!(world.at_point([0.0; 2], Filter::ALL.except(key)).eq(others.clone()));
                let (mut copy, transform) = (world.clone(), world.get(key).unwrap().transform());
                assert_eq!(copy.detach(key), parents[key as usize].is_some());
                assert_eq!(copy.get(key).unwrap().transform(), transform);
                copy.remove(key);
                assert!(copy.keys().eq(others));
            }
        }
    });
}

#[test]
fn a_deep_chain_moves_saves_and_goes() {
    let mut world = World::<u32>::new();
    for key in 0..20_000 {
        world.insert(key, Collider::new(Circle::new([0.0; 2], 1.0)).with_position([3.0, 0.0]));
        assert!(key == 0 || world.attach(key, key - 1));
    }
    assert!(!world.attach(0, 19_999) && !world.attach(0, 20_000) && !world.attach(20_000, 0));
    world.set_position(0, [3.0, 5.0]);
    let mut world: World<u32> = postcard::from_bytes(&postcard::to_stdvec(&world).unwrap()).unwrap();
    world.update(&mut Events::new());
    assert_eq!(world.get(19_999).unwrap().position(), [60_000.0, 5.0]);
    world.remove(1);
    assert!(world.keys().eq([0]));
}

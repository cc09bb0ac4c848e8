//! Rotation, scale and fractional positions.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::{Baked, Circle, Error, Hits, Mask, Polygon, Pose, snap};
use hitmask_tests::{Picture, PixelSet, first_of, on_every_backend, pixels_of, rect_round, scatter, star};

/// A pose, and the pixel-centre rule for it in `f64`.
fn random_pose(near: [f32; 2], rng: &mut Rng) -> (Pose, impl Fn([i32; 2]) -> [f64; 2] + use<>) {
    let (position, pivot) = (scatter(near, 30.0, rng), scatter([20.0; 2], 20.0, rng));
    let mut scale = [(); 2].map(|()| [0.03, 0.4, 1.0, 1.0, 1.7][rng.usize(..5)] * [1.0, 1.0, -1.0][rng.usize(..3)]);
    let mut rotation = TAU * rng.f32();
    if rng.u8(..6) == 0 {
        (scale, rotation) = ([1.0; 2], 0.0);
    }
    let to_image = move |[x, y]: [i32; 2]| {
        let (sin, cos) = f64::from(rotation).sin_cos();
        let [position, pivot, scale] = [position, pivot, scale].map(|pair| pair.map(f64::from));
        let (dx, dy) =
            (f64::from(x) + 0.5 + 1.0 / 2048.0 - position[0], f64::from(y) + 0.5 + 1.0 / 4096.0 - position[1]);
        [(cos * dx + sin * dy) / scale[0] + pivot[0], (cos * dy - sin * dx) / scale[1] + pivot[1]]
    };
    (Pose::new(position).with_pivot(pivot).with_rotation(rotation).with_scale(scale), to_image)
}

#[test]
fn posed_pixels_follow_the_rule() {
    let mut baked = Baked::default();
    on_every_backend(60, |rng| {
        let center = [[0, 0], [-5_000_000, 70_000]][rng.usize(..2)];
        let (picture, (pose, to_image)) =
            (Picture::random(70, rng), random_pose(center.map(|value| value as f32), rng));
        let mask = picture.mask();
        let posed = mask.posed(pose);
        posed.bake_into(&mut baked).unwrap();
        for pixel in (-200..200).flat_map(|y| (-200..200).map(move |x| [center[0] + x, center[1] + y])) {
            let (at, solid) = (to_image(pixel), baked.placed().contains(pixel));
            assert_eq!(posed.contains(pixel), solid);
            let is_tie = at.iter().any(|value| (value - value.round()).abs() < 1e-5);
            assert!(is_tie || solid == picture.get(at.map(|value| value.floor() as i32)), "{pose:?} at {pixel:?}");
        }
    });
}

#[test]
fn posed_queries_agree_with_the_baked_pixels() {
    on_every_backend(250, |rng| {
        let (a, b) = (Picture::random(90, rng).mask(), Picture::random(90, rng).mask());
        let (p, q) = (a.posed(random_pose([0.0; 2], rng).0), b.posed(random_pose([0.0; 2], rng).0));
        let (baked_p, baked_q) = (p.bake().unwrap(), q.bake().unwrap());
        let shared: PixelSet = &pixels_of(&baked_p) & &pixels_of(&baked_q);
        let bounds = rect_round(shared.iter().map(|pixel| pixel.map(|value| value as i32)));
        macro_rules! check {
            ($($a:expr, $b:expr;)*) => {$(
                assert_eq!(($a.overlaps($b), $a.hits_any(&[$b], |&shape| shape)), (!shared.is_empty(), !shared.is_empty()));
                assert_eq!(($a.overlap_area($b), $a.first_overlap($b)), (shared.len() as u64, first_of(&shared)));
                assert_eq!((&pixels_of(&$a.overlap_mask($b).unwrap()), $a.overlap_bounds($b)), (&shared, bounds));
            )*};
        }
        check!(p, q; q, p; p, baked_q.placed(); baked_p.placed(), q; baked_p.placed(), baked_q.placed(););
        let (circle, mut hits) = (Circle::new(scatter([0.0; 2], 40.0, rng), 25.0), Hits::new());
        assert_eq!(p.overlap_area(circle), baked_p.placed().overlap_area(circle));
        p.hits(&[None, Some(circle)], |&circle| circle, &mut hits);
        assert!(hits.iter().eq(baked_p.placed().overlaps(circle).then_some(1)));
    });
}

#[test]
fn pairs_that_only_just_meet_or_miss_agree_with_their_bakes() {
    let mut changes = 0;
    on_every_backend(150, |rng| {
        let side = [12, 32, 140][rng.usize(..3)];
        let (a, b) = (Picture::random(side, rng).mask(), Picture::random(side, rng).mask());
        let mut linear = || {
            let (sin, cos) = (TAU * [rng.f32(), 0.25, 0.125][rng.usize(..3)]).sin_cos();
            let [x, y] = [(); 2].map(|()| [1.0, 1.0, -1.0, 0.71, 0.1, 2.0, 5.3][rng.usize(..7)]);
            let shear = [0.0, 0.0, 1.7][rng.usize(..3)];
            [cos * x, sin * x, (shear * cos - sin) * y, (shear * sin + cos) * y]
        };
        let ([e, f, g, h], [i, j, k, l]) = (linear(), linear());
        let (first, heading) = (a.transformed([e, f, g, h, 0.5, 0.25]), scatter([0.0; 2], 1.0, rng));
        let (baked, mut was) = (first.bake().unwrap(), false);
        for step in -60..60 {
            let [x, y] = heading.map(|along| along * (step * side) as f32 / 24.0);
            let second = b.transformed([i, j, k, l, x, y]);
            let is = baked.placed().overlaps(&second.bake().unwrap());
            assert_eq!([first.overlaps(second), second.overlaps(first), baked.placed().overlaps(second)], [is; 3]);
            changes += usize::from(std::mem::replace(&mut was, is) != is);
        }
    });
    assert!(changes > 150);
}

#[test]
fn a_turned_mask_has_the_same_box_whatever_its_history() {
    on_every_backend(100, |rng| {
        let mut mask = Picture::random(200, rng).mask();
        for _ in 0..12 {
            let brush = Circle::new(scatter([80.0; 2], 120.0, rng), 70.0 * rng.f32() * rng.f32());
            if rng.u8(..4) == 0 {
                mask.draw(brush)
            } else {
                mask.erase(brush)
            }
            let fresh = Picture::of(&mask).mask();
            for pose in [0.7, 2.3].map(|radians| Pose::default().with_rotation(radians)) {
                assert_eq!(mask.posed(pose).bounds(), fresh.posed(pose).bounds());
            }
        }
    });
}

#[test]
fn vast_sprites_that_interlock_are_told_apart() {
    let [even, odd] = ["#. .#", ".# #."].map(|rows| Picture::parse(rows).mask());
    let pose = Pose::default().with_scale([1e6; 2]);
    assert!(!even.posed(pose).overlaps(odd.posed(pose)));
}

#[test]
fn a_matrix_is_read_in_columns() {
    let mask = Picture::parse("## #.").mask();
    let sheared = mask.transformed([1.0, 0.0, 2.0, 1.0, 10.0, 20.0]).bake().unwrap();
    assert_eq!(pixels_of(&sheared), [[11, 20], [12, 20], [13, 21]].into());
}

#[test]
fn snap_rounds_as_an_unrotated_pose_lands() {
    assert_eq!(
        [snap([-0.75, 0.75]), snap([0.5, -0.5]), snap([f32::NAN, 1e30])],
        [[-1, 1], [0, -1], [i32::MIN, i32::MAX]]
    );
    let dot = Picture::full(1, 1).mask();
    for position in (-40..40).map(|eighths| [eighths as f32 / 8.0, eighths as f32 / -8.0]) {
        let mirrored = Pose::new(position).with_pivot([1.0, 0.0]).with_scale([-1.0, 1.0]);
        assert!(
            dot.posed(Pose::new(position)).contains(snap(position)) && dot.posed(mirrored).contains(snap(position))
        );
    }
}

#[test]
fn scale_is_exact_however_large() {
    let mask = Picture::parse("#.").mask();
    for scale in [4, 3, 1001, 3_000_000] {
        let posed = mask.posed(Pose::new([0.0, 0.0]).with_scale([scale as f32; 2]));
        assert!(posed.contains([scale - 1, scale - 1]) && !posed.contains([scale, 0]) && !posed.contains([-1, 0]));
    }
}

#[test]
fn flips_and_quarter_turns_keep_a_centred_square() {
    for (side, turns, scale) in [1, 3, 5].into_iter().flat_map(|side| {
        (-4..8).flat_map(move |turns| {
            [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|scale| (side, turns, scale))
        })
    }) {
        let (square, pose) =
            (Picture::full(side, side).mask(), Pose::new([7.0, -3.0]).with_pivot([side as f32 / 2.0; 2]));
        let turned = square.posed(pose.with_rotation(turns as f32 * TAU / 4.0).with_scale(scale));
        assert_eq!(pixels_of(&turned.bake().unwrap()), pixels_of(&square.posed(pose).bake().unwrap()));
    }
}

#[test]
fn a_long_sprite_does_not_tear_in_a_quarter_turn() {
    let bar = Picture::full(60_001, 1).mask();
    let upright = bar.posed(Pose::new([0.0, 0.0]).with_pivot([30_000.5, 0.5]).with_rotation(TAU / 2.0)).bake().unwrap();
    assert_eq!(upright.mask().solid_bounds().unwrap().size, [60_001, 1]);
}

#[test]
fn degenerate_poses_hit_nothing_and_huge_ones_refuse_to_bake() {
    let (mask, pose) = (Picture::full(9, 9).mask(), Pose::new([0.0, 0.0]));
    for bad in [f32::NAN, f32::INFINITY] {
        let poses = [
            Pose::new([bad, 0.0]),
            pose.with_pivot([0.0, bad]),
            pose.with_rotation(bad),
            pose.with_scale([bad, 1.0]),
            pose.with_scale([1.0, 0.0]),
        ];
        for posed in
            poses.map(|pose| mask.posed(pose)).into_iter().chain([mask.transformed([1.0, 1.0, 1.0, 1.0, 0.0, 0.0])])
        {
            assert!(
                !posed.overlaps(mask.at([0, 0])) && !posed.overlaps(posed) && posed.bake().unwrap().mask().count() == 0
            );
        }
    }
    assert!(!Mask::default().posed(pose.with_rotation(1.0)).overlaps(mask.at([0, 0])));
    let huge = mask.posed(pose.with_pivot([4.5, 4.5]).with_rotation(1.0).with_scale([1e30; 2]));
    assert!(huge.overlaps(huge) && huge.overlap_area(mask.at([i32::MAX, i32::MIN])) == 81);
    assert!(matches!(huge.bake(), Err(Error::TooLarge { .. })));
}

#[test]
fn a_bake_is_the_least_mask_round_its_pixels() {
    let block = Picture::full(4, 2).mask();
    let turned = block.posed(Pose::new([0.0, 4.0]).with_rotation(-TAU / 4.0)).bake().unwrap();
    assert_eq!((turned.position(), turned.into_mask()), ([0, 0], Picture::full(2, 4).mask()));
    let mut baked = Baked::default();
    on_every_backend(100, |rng| {
        let (mask, pose) = (Picture::random(200, rng).mask(), random_pose([0.0; 2], rng).0);
        mask.posed(if rng.u8(..9) == 0 { pose.with_scale([9.0, 0.3]) } else { pose }).bake_into(&mut baked).unwrap();
        let picture = Picture::of(baked.mask());
        assert_eq!(rect_round(picture.solid()).unwrap_or_default().size, [picture.width as u32, picture.height as u32]);
        assert_eq!(baked.mask(), &picture.mask());
    });
    let widest = Mask::from_fn(65_536, 1, |_| true).unwrap();
    assert_eq!(widest.posed(Pose::new([0.0; 2]).with_scale([-1.0; 2])).bake().unwrap().mask(), &widest);
}

#[test]
fn large_shapes_share_the_pixels_that_a_test_of_each_gives() {
    on_every_backend(12, |rng| {
        let (mask, scale) = (Picture::random(40, rng).mask(), [(); 2].map(|()| [0.2, 3.0, 14.0][rng.usize(..3)]));
        let posed = mask.posed(random_pose([0.0; 2], rng).0.with_scale(scale));
        let circle = Circle::new(scatter([0.0; 2], 90.0, rng), 290.0 * rng.f32());
        let mut polygon = Polygon::new(star([0.0; 2], 7, |_| 2.0 + 290.0 * rng.f32())).unwrap();
        polygon.place([0.0; 2], TAU * rng.f32());
        let solid = || (-400..400).flat_map(|y| (-400..400).map(move |x| [x, y])).filter(|&at| posed.contains(at));
        let center = |pixel: [i32; 2]| pixel.map(|value| value as f32 + 0.5);
        macro_rules! check {
            ($shape:expr, $holds:expr) => {
                let right: Vec<[i32; 2]> = solid().filter(|&pixel| $holds(center(pixel))).collect();
                assert_eq!(
                    (posed.overlaps($shape), posed.overlap_area($shape)),
                    (!right.is_empty(), right.len() as u64)
                );
                assert_eq!(posed.first_overlap($shape), right.first().copied());
                assert_eq!(posed.overlap_bounds($shape), rect_round(right.iter().copied()));
                assert_eq!(posed.overlap_mask($shape).unwrap().mask().count(), right.len() as u64);
            };
        }
        check!(circle, |point| circle.overlaps_circle(Circle::new(point, 0.0)));
        check!(&polygon, |point| polygon.contains(point));
    });
}

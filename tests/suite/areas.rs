//! Areas, lassos, sectors and picking.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::{AnyShape, Baked, Circle, Mask, Polygon, Pose, Rect};
use hitmask_tests::laws::Actor;
use hitmask_tests::{on_every_backend, scatter};

fn pixels() -> impl Iterator<Item = [i32; 2]> {
    (0..200).flat_map(|y| (0..200).map(move |x| [x, y]))
}

fn drawn(shape: AnyShape) -> Mask {
    let mut mask = Mask::new(200, 200).unwrap();
    mask.draw(shape);
    mask
}

#[test]
fn counts_and_covers_follow_the_pixels_of_every_pair_of_kinds() {
    let mut covered = 0;
    on_every_backend(100, |rng| {
        let [a, b] = [30.0 + 50.0 * rng.f32(), 4.0 + 16.0 * rng.f32()]
            .map(|size| Actor::random(size, scatter([100.0; 2], 12.0, rng), rng));
        let (a, b) = (a.collider.shape(), b.collider.shape());
        let (first, second) = (drawn(a), drawn(b));
        let shared = pixels().filter(|&pixel| first.get(pixel) && second.get(pixel)).count() as u64;
        assert_eq!(
            [a.count(), b.count(), a.overlap_area(b), b.overlap_area(a)],
            [first.count(), second.count(), shared, shared]
        );
        assert_eq!(
            [a.covers(b), b.covers(a)],
            [shared > 0 && shared == second.count(), shared > 0 && shared == first.count()]
        );
        covered += u32::from(a.covers(b));
    });
    assert!(covered > 10);
}

#[test]
fn huge_shapes_and_empty_ones() {
    let (world, disc) = (Rect::new([-2_000_000_000; 2], [4_000_000_000; 2]), Circle::new([0.0; 2], 1e9));
    assert!(world.covers(disc) && !disc.covers(world) && disc.covers(Rect::new([0; 2], [1 << 29; 2])));
    assert_eq!(world.count(), 16_000_000_000_000_000_000);
    assert!(
        !world.covers(Rect::default())
            && !world.covers(Mask::new(9, 9).unwrap().at([0, 0]))
            && !Rect::default().covers(disc)
    );
}

#[test]
fn a_lasso_is_filled_by_the_even_odd_rule() {
    let rng = &mut Rng::with_seed(3);
    for round in 0..20 {
        let points = Vec::from_iter((0..[3, 7, 150][round % 3]).map(|_| scatter([100.0; 2], 90.0, rng)));
        let lasso = Baked::from_outline(points.iter().copied()).unwrap();
        for pixel in pixels().step_by(7) {
            let [x, y] = pixel.map(|along| f64::from(along) + 0.5);
            let edges =
                points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| [a, b].map(|it| it.map(f64::from)));
            let crossed = edges
                .filter(|[a, b]| (a[1] > y) != (b[1] > y) && a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > x);
            assert_eq!(lasso.contains(pixel), crossed.count() % 2 == 1, "{pixel:?}");
        }
    }
    assert_eq!(Baked::from_outline([[0.0; 2], [9.0; 2]]).unwrap().count(), 0);
    assert!(Baked::from_outline([[0.0; 2], [9.0; 2], [f32::NAN; 2]]).is_err());
    assert!(Baked::from_outline([[0.0; 2], [1e6, 0.0], [0.0, 1e6]]).is_err());
}

#[test]
fn a_sector_of_any_width_follows_its_arc() {
    let rng = &mut Rng::with_seed(4);
    for width in [1e-9, 1e-4, 0.3, TAU / 2.0, 5.0, TAU - 1e-3, TAU.next_down(), TAU, 99.0] {
        for radius in [0.05, 3.0, 77.7, 5000.0] {
            let (center, heading) = (scatter([0.0; 2], 3000.0, rng), 20.0 * rng.f32());
            let sector = Polygon::sector(center, radius, heading, width).unwrap();
            for _ in 0..50 {
                let angle = heading + width.min(TAU) * (rng.f32() - 0.5);
                let on_arc = [center[0] + radius * angle.cos(), center[1] + radius * angle.sin()];
                assert!(sector.nearest_to(on_arc, 0.25).is_some(), "{width} {radius}");
            }
            assert!(sector.area() <= width.min(TAU) * radius * radius / 2.0 + 0.25 * radius);
        }
    }
    for [radius, heading, width] in [[0.0, 0.0, 1.0], [f32::NAN, 0.0, 1.0], [1.0, f32::INFINITY, 1.0], [1.0, 0.0, -1.0]]
    {
        assert!(Polygon::sector([0.0; 2], radius, heading, width).is_err());
    }
}

#[test]
fn a_pose_finds_the_texel_that_it_shows() {
    let (rng, mask) = (&mut Rng::with_seed(6), Mask::from_fn(9, 7, |[x, y]| (x + y) % 2 == 0).unwrap());
    for _ in 0..300 {
        let pose = Pose::new(scatter([0.0; 2], 99.0, rng))
            .with_pivot(scatter([4.0; 2], 4.0, rng))
            .with_rotation(9.0 * rng.f32());
        let (pose, texel) = (pose.with_scale([-6.0, 4.0 + rng.f32()]), [rng.i32(0..9), rng.i32(0..7)]);
        let point = pose.to_world(texel.map(|along| along as f32 + 0.5));
        assert_eq!(pose.to_local(point).unwrap().map(|along| along.floor() as i32), texel);
        assert_eq!(mask.posed(pose).contains_point(point), mask.get(texel));
    }
    assert_eq!(Pose::default().with_scale([0.0, 1.0]).to_local([1.0; 2]), None);
}

#[test]
fn regions_by_sides_part_at_corners() {
    let board = Mask::from_fn(6, 4, |[x, y]| (x / 2 + y / 2) % 2 == 0).unwrap();
    assert_eq!([board.regions().len(), board.regions_by_sides().len()], [1, 3]);
}

#[test]
fn a_lasso_longer_than_any_mask_is_refused_at_once() {
    for far in [[1e9, 0.3], [0.2, -1e9], [7e8, 7e8]] {
        let error = Baked::from_outline([[0.0, 0.0], far, [0.01, 0.02]]).unwrap_err();
        assert!(matches!(error, hitmask::Error::TooLarge { .. }), "{error}");
    }
}

//! The vector paths for geometric shapes and rotated sprites must give the pixels that the plain rule does.

use fastrand::Rng;
use hitmask::{AnyShape, Capsule, Circle, Polygon, Pose, Rect};
use hitmask_tests::{Picture, Point, on_every_backend, scatter, warm_up};

/// Tidy numbers put pixel centres exactly on a boundary, where the vector paths must give way to the exact tests.
fn snapped(point: Point, grid: f32) -> Point {
    if grid == 0.0 { point } else { point.map(|along| (along / grid).round() * grid) }
}

fn for_each_figure(center: Point, rng: &mut Rng, mut check: impl FnMut(AnyShape, &mut Rng)) {
    let (grid, reach) = ([0.0, 0.5, 1.0, 0.1][rng.usize(..4)], [4.0, 30.0, 90.0][rng.usize(..3)]);
    let [a, mut b, c, d] = [(); 4].map(|()| snapped(scatter(center, reach, rng), grid));
    if let Some(axis) = [None, None, Some(0), Some(1)][rng.usize(..4)] {
        b[axis] = a[axis] + [0.0, 1e-4][rng.usize(..2)];
    }
    let radius = snapped([rng.f32() * reach / 2.0; 2], grid)[0].max(1.0);
    check(Circle::new(a, radius).into(), rng);
    check(Capsule::new(a, b, radius).into(), rng);
    for polygon in [Polygon::new([a, b, c]), Polygon::new([a, b, c, d])].iter().flatten() {
        check(polygon.into(), rng);
    }
}

#[test]
fn a_figure_has_the_pixels_whose_centres_it_holds() {
    on_every_backend(40, |rng| {
        let center = [[0, 0], [-700, 333], [20_000, -9000]][rng.usize(..3)];
        for_each_figure(center.map(|along| along as f32), rng, |figure, _| {
            let area = Rect::new([center[0] - 140, center[1] - 140], [280, 280]);
            let pixels = Picture::full(280, 280).mask().at(area.position).overlap_mask(figure).unwrap();
            for [x, y] in (0..280 * 280).map(|at| [area.position[0] + at % 280, area.position[1] + at / 280]) {
                assert_eq!(pixels.contains([x, y]), figure.contains_point([x as f32 + 0.5, y as f32 + 0.5]), "{x} {y}");
            }
        });
    });
}

#[test]
fn a_sketch_decides_a_figure_as_the_pixels_do() {
    on_every_backend(30, |rng| {
        let mask = Picture::random([6, 40, 150][rng.usize(..3)], rng).mask();
        warm_up(&mask);
        let mut check = |figure: AnyShape, rng: &mut Rng| {
            let (start, step) = ([rng.i32(-40..0), rng.i32(-40..0)], [rng.i32(-1..=1), rng.i32(-1..=1)]);
            for placed in (0..150).map(|far| mask.at([start[0] + far * step[0], start[1] + far * step[1]])) {
                assert_eq!(figure.overlaps(placed), figure.overlap_area(placed) > 0, "{:?}", placed.position());
            }
        };
        for _ in 0..6 {
            for_each_figure([0.0; 2], rng, &mut check);
            let [a, b] = [(); 2].map(|()| scatter([0.0; 2], 40.0, rng));
            check(Capsule::new(a, b, rng.f32()).into(), rng);
            check(Circle::new(a, rng.f32()).into(), rng);
        }
    });
}

#[test]
fn a_ray_at_a_posed_sprite_is_a_ray_at_its_bake() {
    on_every_backend(40, |rng| {
        let (mask, grid) = (Picture::random(80, rng).mask(), [0.0, 0.5][rng.usize(..2)]);
        let scale = [[1.0, 1.0], [0.5, 0.5], [2.0, -1.0], [0.3, 2.7]][rng.usize(..4)];
        let angle = [0.0, std::f32::consts::FRAC_PI_2, 7.0 * rng.f32(), 7.0 * rng.f32()][rng.usize(..4)];
        let pose = Pose::new(snapped(scatter([0.0; 2], 9.0, rng), grid)).with_pivot([20.0, 20.0]);
        let posed = mask.posed(pose.with_rotation(angle).with_scale(scale));
        let baked = posed.bake().unwrap();
        for _ in 0..60 {
            let [from, mut to] = [150.0, 40.0].map(|reach| snapped(scatter([0.0; 2], reach, rng), grid));
            if rng.u8(..4) == 0 {
                to = [to[0], from[1] + (to[0] - from[0])];
            }
            assert_eq!(posed.raycast(from, to), baked.placed().raycast(from, to), "{from:?} {to:?}");
        }
    });
}

//! Sliding a circle.

use fastrand::Rng;
use hitmask::{Arena, Circle, Polygon};
use hitmask_tests::{Point, Rings, gap, rectangle, scatter, star};

fn arena(obstacles: impl IntoIterator<Item = Vec<Point>>) -> Arena {
    Arena::new(obstacles.into_iter().map(|points| Polygon::new(points).unwrap()))
}

fn tiles(columns: u16, rows: u16) -> impl Iterator<Item = Vec<Point>> {
    let corners = (0..rows).flat_map(move |y| (0..columns).map(move |x| [x, y].map(|index| 16.0 * f32::from(index))));
    corners.map(|[x, y]| rectangle(x, y, x + 16.0, y + 16.0))
}

#[test]
fn a_walk_never_overlaps_and_never_crosses_a_wall() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let middle = [[0.0, 0.0], [30_000.0, -20_000.0]][rng.usize(..2)];
        let [x, y] = middle;
        let mut obstacles: Vec<Rings> = (0..4).map(|_| Rings::random(scatter(middle, 200.0, rng), rng)).collect();
        obstacles.push(Rings(vec![rectangle(x - 400.0, y, x + 400.0, y + 0.1)]));
        let frame = Rings(vec![star(middle, 12, |index| [350.0, 290.0][index % 2])]);
        let arena = Arena::new(obstacles.iter().map(Rings::polygon)).with_frame(frame.polygon());
        let (radius, speed) = ([0.0, 0.5, 8.0, 25.0][rng.usize(..4)], [0.01, 3.0, 50.0, 1e5][rng.usize(..4)]);
        let mut at = arena.slide(Circle::new(scatter(middle, 400.0, rng), radius), [0.0, 0.0]).center;
        let mut motion = [0.0; 2];
        for step in 0..300 {
            motion = if step % 30 == 0 { scatter([0.0; 2], speed, rng) } else { motion };
            let slide = arena.slide(Circle::new(at, radius), motion);
            let circle = Circle::new(slide.center, radius);
            let room = obstacles
                .iter()
                .map(|rings| rings.signed_distance(slide.center))
                .fold(-frame.signed_distance(slide.center), f64::min);
            assert!(!slide.stuck && room > radius.into(), "seed {seed}: {circle:?} has room {room}");
            assert!(
                gap(at, slide.center) <= gap([0.0; 2], motion) + 0.03 && (at[1] < y) == (slide.center[1] < y),
                "seed {seed}"
            );
            at = slide.center;
        }
    }
}

#[test]
fn seams_do_not_catch_or_bump() {
    let floor = arena(tiles(400, 10));
    for (radius, motion) in [(0.5, [3.0, 1.0]), (8.0, [7.3, 20.0]), (30.0, [50.0, 0.5])] {
        let mut at = floor.slide(Circle::new([10.0, -40.0], radius), [0.0, 99.0]).center;
        assert!(at[1] < -radius && at[1] > -radius - 0.01);
        for _ in 0..100 {
            let slide = floor.slide(Circle::new(at, radius), motion);
            assert_eq!(slide.center, [at[0] + motion[0], at[1]]);
            assert!(
                slide.walls().iter().all(|wall| wall.normal == [0.0, -1.0] && wall.obstacle < Some(400))
                    && !slide.walls().is_empty()
            );
            at = slide.center;
        }
    }
}

#[test]
fn a_circle_comes_to_rest_in_any_corner_and_can_leave() {
    for half_width in [5.0, 30.0, 100.0, 400.0] {
        let funnel = Polygon::new([[-half_width, -100.0], [half_width * 0.8, -100.0], [0.0, 0.0]]).unwrap();
        let arena = arena([]).with_frame(funnel);
        for speed in [0.4, 5.0, 900.0] {
            let step = |at: Point| arena.slide(Circle::new(at, 2.0), [0.0, speed]);
            let rest = (0..2000).fold([1.0, -90.0], |at, _| step(at).center);
            assert!(
                step(rest).center == rest && step(rest).walls().len() == 2 && step(rest).walls()[0].obstacle.is_none(),
                "{half_width} {speed}"
            );
            assert_eq!(arena.slide(Circle::new(rest, 2.0), [0.0, -1.0]).center, [rest[0], rest[1] - 1.0]);
        }
    }
}

#[test]
fn a_circle_that_starts_inside_is_freed_by_a_short_way() {
    let block = arena(tiles(20, 20));
    for (start, right) in [([16.0, 1.0], [16.0, -4.0]), ([33.0, 40.0], [-4.0, 40.0]), ([15.5, -2.0], [15.5, -4.0])] {
        let slide = block.slide(Circle::new(start, 4.0), [0.0, 0.0]);
        assert!(
            gap(slide.center, right) < 0.7
                && block.obstacles().iter().all(|tile| !tile.overlaps_circle(Circle::new(slide.center, 4.0))),
            "{slide:?}"
        );
    }
    let framed = arena([]).with_frame(Polygon::new(rectangle(0.0, 0.0, 10.0, 10.0)).unwrap());
    assert!(gap(framed.slide(Circle::new([5000.0, -700.0], 4.0), [0.0, 0.0]).center, [6.0, 4.0]) < 0.02);
    let too_big = framed.slide(Circle::new([5.0, 5.0], 6.0), [1.0, 0.0]);
    assert!(too_big.stuck && too_big.center == [5.0, 5.0]);
}

#[test]
fn a_circle_runs_down_a_corridor_of_its_own_width() {
    let lower = tiles(20, 1).map(|tile| tile.into_iter().map(|[x, y]| [x, y + 32.0]).collect());
    let corridor = arena(tiles(20, 1).chain(lower));
    assert_eq!(corridor.slide(Circle::new([100.0, 24.0], 8.0), [90.0, 3.0]).center, [190.0, 24.0]);
}

#[test]
fn bad_numbers_do_not_panic() {
    let floor = arena(tiles(2, 2));
    assert_eq!(floor.slide(Circle::new([5.0, -9.0], 1.0), [f32::NAN, 1.0]).center, [5.0, -9.0]);
    assert_eq!(floor.slide(Circle::new([5.0, -9.0], -1.0), [0.0, 20.0]).center, [5.0, 11.0]);
    assert!(floor.slide(Circle::new([5.0, -9.0], 1.0), [0.0, f32::MAX]).center[1] < -1.0);
    assert!(floor.slide(Circle::new([5.0, 5.0], f32::MAX), [f32::MAX; 2]).center.iter().all(|value| value.is_finite()));
}

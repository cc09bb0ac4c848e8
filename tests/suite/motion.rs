//! Sweeps, push-out and rays.

use fastrand::Rng;
use hitmask::{Mask, Placed};
use hitmask_tests::{Picture, gap, on_every_backend, scatter, searched, stepped};

type Scenery = Vec<(Mask, [i32; 2])>;

fn scenery(rng: &mut Rng) -> Scenery {
    // Past 64 obstacles, a list is indexed.
    let (count, side, reach) = if rng.u8(..5) == 0 { (rng.usize(70..300), 9, 120) } else { (rng.usize(1..4), 150, 20) };
    let place = move |rng: &mut Rng| [rng.i32(-120..reach), rng.i32(-120..reach)];
    (0..count).map(|_| (Picture::random(side, rng).mask(), place(rng))).collect()
}

fn place((mask, at): &(Mask, [i32; 2])) -> Placed<'_> {
    mask.at(*at)
}

fn sum(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

#[test]
fn sweeps_match_stepping() {
    on_every_backend(150, |rng| {
        let (mover, scenery) = (Picture::random([3, 20, 80, 250][rng.usize(..4)], rng).mask(), scenery(rng));
        for _ in 0..20 {
            // Small multiples make the line pass through many corners.
            let (start, scale) = ([rng.i32(-150..150), rng.i32(-150..150)], rng.i32(1..100));
            let motion = if rng.bool() {
                [(); 2].map(|()| scale * rng.i32(-3..=3))
            } else {
                [(); 2].map(|()| rng.i32(-400..400))
            };
            let blocker = |by| scenery.iter().position(|item| mover.at(sum(start, by)).overlaps(place(item)));
            let block =
                if blocker([0, 0]).is_some() { Some([[0, 0]; 2]) } else { stepped(motion, |by| blocker(by).is_some()) };
            let right = block.map(|[stop, next]| {
                let index = blocker(next).unwrap();
                (
                    index,
                    sum(start, stop),
                    mover.at(sum(start, next)).first_overlap(place(&scenery[index])),
                    stop == next,
                )
            });
            let found = mover.at(start).sweep_list(motion, &scenery, place);
            assert_eq!(
                found.map(|(index, hit)| (index, hit.stop, Some(hit.point), hit.started_inside)),
                right,
                "{start:?} by {motion:?}"
            );
            assert!(
                found.is_none_or(|(_, hit)| (gap(hit.normal, [0.0; 2]) - f64::from(!hit.started_inside)).abs() < 1e-6)
            );
            if let [only] = &scenery[..] {
                assert_eq!(mover.at(start).sweep(motion, place(only)), found.map(|(_, hit)| hit));
            }
        }
    });
}

#[test]
fn push_out_matches_searching() {
    on_every_backend(200, |rng| {
        let (mover, scenery) = (Picture::random([3, 20, 80][rng.usize(..3)], rng).mask(), scenery(rng));
        let (start, reach) = ([rng.i32(-70..30), rng.i32(-70..30)], [0, 5, 8, 9, 32, 33, 70][rng.usize(..7)]);
        let blocker = |by| scenery.iter().position(|item| mover.at(sum(start, by)).overlaps(place(item)));
        let right = searched(reach, |by| blocker(by).is_some());
        let push = mover.at(start).push_out_list(&scenery, place, reach as u32);
        assert_eq!(push.map(|push| (push.by, push.obstacle)), right.map(|by| (by, blocker([0, 0]))));
        if let [only] = &scenery[..] {
            assert_eq!(mover.at(start).push_out(place(only), reach as u32), right);
        }
    });
}

#[test]
fn rays_match_a_test_of_every_pixel() {
    on_every_backend(100, |rng| {
        let scenery = scenery(rng);
        let solid: Vec<[i32; 2]> = scenery
            .iter()
            .flat_map(|(mask, at)| Picture::of(mask).solid().map(|pixel| sum(pixel, *at)).collect::<Vec<_>>())
            .collect();
        for _ in 0..10 {
            let (from, mut to) = (scatter([0.0; 2], 200.0, rng), scatter([0.0; 2], 200.0, rng));
            (0..2).filter(|_| rng.u8(..5) == 0).for_each(|axis| to[axis] = from[axis]);
            let entry = |&pixel: &[i32; 2]| {
                let [x, y] = [0, 1].map(|axis| {
                    let time = |side: i32| {
                        (f64::from(pixel[axis] + side) - f64::from(from[axis]))
                            / (f64::from(to[axis]) - f64::from(from[axis]))
                    };
                    (time(0).min(time(1)), time(0).max(time(1)))
                });
                let enter = x.0.max(y.0).max(0.0);
                (enter < x.1.min(y.1).min(1.0)).then_some((enter as f32, pixel))
            };
            let right = solid.iter().filter_map(entry).min_by(|a, b| a.0.total_cmp(&b.0));
            let found = Placed::raycast_list(from, to, &scenery, place);
            assert_eq!(found.map(|(_, hit)| (hit.t, hit.pixel)), right, "{from:?} to {to:?}");
            assert!(found.is_none_or(
                |(index, hit)| place(&scenery[index]).contains(hit.pixel) && hit.started_inside == (hit.t == 0.0)
            ));
        }
    });
}

#[test]
fn stairs_are_free_both_ways_and_diagonals_are_shut() {
    let (dot, stairs) = (Picture::full(1, 1).mask(), Picture::from_fn(20, 20, |[x, y]| x + y >= 20).mask());
    assert_eq!(
        (dot.at([2, 17]).sweep([9, -9], stairs.at([0, 0])), dot.at([11, 8]).sweep([-9, 9], stairs.at([0, 0]))),
        (None, None)
    );
    let diagonal = Picture::from_fn(20, 20, |[x, y]| x + y == 19).mask();
    for sign in [1, -1] {
        assert!(dot.at([10 - 5 * sign; 2]).sweep([10 * sign; 2], diagonal.at([0, 0])).is_some());
        assert!(diagonal.at([0, 0]).raycast([(10 - 5 * sign) as f32; 2], [(10 + 5 * sign) as f32; 2]).is_some());
    }
}

#[test]
fn stuck_bodies_are_pushed_the_natural_way() {
    let (turned, block) = (Picture::parse(".#").mask(), Picture::full(40, 40).mask());
    assert_eq!(turned.at([0, 0]).push_out(block.at([1, -20]), 9), Some([-1, 0]));
    assert_eq!(Picture::full(2, 2).mask().at([20, -1]).push_out(block.at([0, 0]), u32::MAX), Some([0, -1]));
    let sunk = Picture::full(4, 8).mask().at([38, -3]).push_out_list(
        &[Some([0, 0]), None, Some([40, 0])],
        |at| at.map(|at| block.at(at)),
        20,
    );
    assert_eq!(sunk.unwrap().by, [0, -5]);
}

#[test]
fn the_longest_moves_cost_only_the_stretch_that_meets() {
    let (block, empty) = (Picture::full(40, 40).mask(), Mask::default());
    let impact = block.at([-1_000_000_000; 2]).sweep([i32::MAX; 2], block.at([0, 0])).unwrap();
    assert_eq!(impact.stop, [-39, -40]);
    assert_eq!(block.at([i32::MIN; 2]).sweep([i32::MIN; 2], block.at([i32::MAX; 2])), None);
    assert_eq!(block.at([0, 0]).raycast([f32::MAX, 3.0], [f32::MIN, 3.0]).unwrap().pixel, [39, 3]);
    assert_eq!(block.at([0, 0]).raycast([-1e30; 2], [1e30; 2]).unwrap().pixel, [0, 0]);
    assert_eq!(block.at([0, 0]).raycast([-1e30, 1e25], [1e25, -1e30]), None);
    assert_eq!(
        (block.at([0, 0]).raycast([f32::NAN, 3.0], [3.0, 3.0]), block.at([0, 0]).raycast([-1.0; 2], [-1.0; 2])),
        (None, None)
    );
    assert_eq!(
        (empty.at([0, 0]).sweep([9, 9], block.at([0, 0])), empty.at([0, 0]).push_out(block.at([0, 0]), 0)),
        (None, Some([0, 0]))
    );
}

#[test]
fn a_ray_along_a_border_is_in_the_pixels_below_and_right_of_it() {
    let block = Picture::full(4, 4).mask();
    let hits = |from: [f32; 2], to: [f32; 2]| block.at([0, 0]).raycast(from, to).map(|hit| hit.t);
    assert_eq!(
        [hits([-4.0, 0.0], [4.0, 0.0]), hits([-4.0, 4.0], [4.0, 4.0]), hits([0.0, 8.0], [0.0, 0.0])],
        [Some(0.5), None, Some(0.5)]
    );
    assert_eq!(
        [hits([-4.0, 1.0], [0.0, 1.0]), hits([8.0, 1.0], [4.0, 1.0]), hits([4.0, 1.0], [2.0, 1.0])],
        [Some(1.0), None, Some(0.0)]
    );
}

#[test]
fn huge_rays_that_pass_far_away_hit_nothing() {
    let block = Picture::full(300, 300).mask();
    for (length, aside) in (30..120).flat_map(|length| (length - 20..length).map(move |aside| (length, aside))) {
        let [length, aside] = [length, aside].map(|power| 2_f32.powi(power));
        for (from, to) in [
            ([-length, aside - length], [length, aside + length]),
            ([length, aside - length], [-length, aside + length]),
        ] {
            assert_eq!(block.at([0, 0]).raycast(from, to), None, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn long_sweeps_over_big_ground_match_stepping() {
    on_every_backend(3, |rng| {
        let mut ground = Mask::new(3000, 3000).unwrap();
        (0..150).for_each(|_| ground.draw(Picture::random(40, rng).mask().at([rng.i32(0..3000), rng.i32(0..3000)])));
        let corner = [0, -1_000_000_000, 2_000_000_000][rng.usize(..3)];
        for (width, height) in [(1, 1), (48, 32), (49, 33), (100, 70), (140, 140)].repeat(4) {
            let mover =
                Picture::from_fn(width, height, |[x, y]| x % 47 == 0 && y % 31 == 0 || x + y + 2 == width + height)
                    .mask();
            let start = [(); 2].map(|()| corner + rng.i32(0..3000));
            let (motion, ground) = ([(); 2].map(|()| rng.i32(-4000..4000)), ground.at([corner; 2]));
            let is_blocked = |by| mover.at(sum(start, by)).overlaps(ground);
            let right = if is_blocked([0, 0]) { Some([[0; 2]; 2]) } else { stepped(motion, is_blocked) };
            assert_eq!(
                mover.at(start).sweep(motion, ground).map(|hit| hit.stop),
                right.map(|[stop, _]| sum(start, stop))
            );
        }
    });
}

#[test]
fn a_ray_from_a_border_starts_in_the_pixel_that_it_moves_into() {
    on_every_backend(60, |rng| {
        let picture = Picture::random(8, rng);
        let mask = picture.mask();
        for _ in 0..200 {
            let from = [(); 2].map(|()| rng.i32(-2..18) as f32 / 2.0);
            let by = [(); 2].map(|()| rng.i32(-3..=3) as f32);
            let first = [0, 1].map(|axis| (from[axis] + by[axis] / 64.0).floor() as i32);
            let hit = mask.at([0, 0]).raycast(from, [from[0] + by[0], from[1] + by[1]]);
            assert_eq!(hit.is_some_and(|hit| hit.started_inside), picture.get(first), "{from:?} by {by:?}");
            assert!(hit.is_none_or(|hit| hit.started_inside == (hit.t == 0.0)), "{from:?} by {by:?}");
        }
    });
    let block = Picture::full(4, 4).mask();
    for (from, to) in [([2, 0], [2, -3]), ([0, 2], [-3, 2]), ([2, 4], [2, 7]), ([4, 2], [7, 2]), ([0, 0], [-1, -1])] {
        assert_eq!(block.at([0, 0]).raycast(from.map(|x| x as f32), to.map(|x| x as f32)), None);
    }
}

#[test]
fn the_cast_of_a_placed_mask_is_its_sweep() {
    let rng = &mut fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let [mover, obstacle] = [12, 40].map(|side| Picture::random(side, rng).mask());
        for _ in 0..200 {
            let (at, by) = ([rng.i32(-12..40), rng.i32(-12..40)], [rng.i32(-30..30), rng.i32(-30..30)]);
            let (mover, obstacle) = (mover.at(at), obstacle.at([0, 0]));
            let swept = mover.sweep(by, obstacle).map(|it| [0, 1].map(|axis| (it.stop[axis] - at[axis]) as f32));
            assert_eq!(mover.cast(by.map(|along| along as f32), obstacle).map(|strike| strike.moved), swept);
        }
    }
}

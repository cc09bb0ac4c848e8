//! Every pair in a crowd.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use hitmask::{Circle, Mask, PairFinder, Placed, Polygon, Pose, Shape};
use hitmask_tests::{Picture, any_position, near, on_every_backend, scatter, star, with_threads};

type Member<'a> = Option<(&'a Mask, [i32; 2])>;

fn place<'a>(member: &Member<'a>) -> Option<Placed<'a>> {
    member.map(|(mask, at)| mask.at(at))
}

fn all_pairs(first: usize, second: usize, overlaps: impl Fn(usize, usize) -> bool) -> Vec<[u32; 2]> {
    let pairs = (0..first).flat_map(|i| (0..second).map(move |j| [i, j]));
    pairs.filter(|&[i, j]| overlaps(i, j)).map(|pair| pair.map(|index| index as u32)).collect()
}

/// Makes a crowd that is spread evenly, in distant clumps, in a row, in a column or in a pile. Some members have no
/// shape, and some crowds include very large masks.
fn crowd<'a>(count: usize, small: &'a [Mask], giants: &'a [Mask], rng: &mut Rng) -> Vec<Member<'a>> {
    let (layout, giant_share, clumps) = (rng.u8(..5), [0, 1, 40][rng.usize(..3)], [(); 4].map(|()| any_position(rng)));
    let member = |index: usize| {
        let at = match layout {
            0 => near([0, 0], 12 * count.isqrt() as i32, rng),
            1 => near(clumps[index % 4], 6 * count.isqrt() as i32, rng),
            2 => [rng.i32(0..=9 * count as i32), 0],
            3 => [0, rng.i32(0..=9 * count as i32)],
            _ => near(clumps[0], 3, rng),
        };
        let masks = if rng.u8(..100) < giant_share { giants } else { small };
        (rng.u8(..20) > 0).then(|| (&masks[rng.usize(..masks.len())], at))
    };
    (0..count).map(member).collect()
}

fn masks(rng: &mut Rng) -> (Vec<Mask>, Vec<Mask>) {
    let giants = [(300, 300), (2, 3000), (3000, 2)].map(|(width, height)| Picture::full(width, height).mask());
    ((0..8).map(|_| Picture::random(24, rng).mask()).collect(), giants.into())
}

#[test]
fn crowds_match_the_all_pairs_loop() {
    let (mut finder, (small, giants)) = (PairFinder::new(), masks(&mut Rng::with_seed(1)));
    on_every_backend(120, |rng| {
        let crowd = crowd([0, 1, 2, 17, 150, 500][rng.usize(..6)], &small, &giants, rng);
        let meet = |a: &Member, b: &Member| place(a).is_some_and(|a| a.overlaps(place(b)));
        assert_eq!(
            finder.within(&crowd, place),
            all_pairs(crowd.len(), crowd.len(), |i, j| i < j && meet(&crowd[i], &crowd[j]))
        );
        let (a, b) = crowd.split_at(rng.usize(..=crowd.len()));
        assert_eq!(finder.between(a, place, b, place), all_pairs(a.len(), b.len(), |i, j| meet(&a[i], &b[j])));
    });
}

/// Depending on the world's width, the sort uses one pass, wider columns or several passes.
#[test]
fn a_world_of_any_width_matches_the_all_pairs_loop() {
    let (mut finder, (small, _)) = (PairFinder::new(), masks(&mut Rng::with_seed(4)));
    on_every_backend(1, |rng| {
        for width in (8..30).map(|log| 3 << log) {
            let crowd: Vec<Member> =
                (0..300).map(|i| Some((&small[i % 8], near([width / 4 * (i % 5) as i32, 0], 60, rng)))).collect();
            let meet = |i: usize, j: usize| i < j && place(&crowd[i]).is_some_and(|a| a.overlaps(place(&crowd[j])));
            assert_eq!(finder.within(&crowd, place), all_pairs(300, 300, meet), "width {width}");
        }
    });
}

#[test]
fn crowds_of_other_shapes_match_the_all_pairs_loop() {
    let (mut finder, (small, _)) = (PairFinder::new(), masks(&mut Rng::with_seed(2)));
    on_every_backend(4, |rng| {
        let center = [[0.0, 0.0], [3e9, -5e3]][rng.usize(..2)];
        let mut spot = || scatter([0.0, center[1]], 150.0, rng);
        let posed: Vec<_> = (0..150).map(|i| small[i % 8].posed(Pose::new(spot()).with_rotation(i as f32))).collect();
        let polygons: Vec<Polygon> =
            (0..150).map(|i| Polygon::new(star(spot(), 5, |_| 0.1 + (i % 20) as f32)).unwrap()).collect();
        let circles: Vec<Circle> = (0..150)
            .map(|i| Circle::new(spot().map(|v| v + center[0] * (i % 2) as f32), (i % 20) as f32 - 1.0))
            .collect();
        assert_eq!(
            finder.within(&posed, |&posed| posed),
            all_pairs(150, 150, |i, j| i < j && posed[i].overlaps(posed[j]))
        );
        assert_eq!(
            finder.within(&circles, |&circle| circle),
            all_pairs(150, 150, |i, j| i < j && circles[i].overlaps_circle(circles[j]))
        );
        assert_eq!(
            finder.within(&polygons, |polygon| polygon),
            all_pairs(150, 150, |i, j| i < j && polygons[i].overlaps_polygon(&polygons[j]))
        );
        assert_eq!(
            finder.between(&posed, |&posed| posed, &polygons, |polygon| polygon),
            all_pairs(150, 150, |i, j| posed[i].overlaps(&polygons[j]))
        );
        assert_eq!(
            finder.between(&circles, |&circle| circle, &polygons, |polygon| polygon),
            all_pairs(150, 150, |i, j| polygons[j].overlaps_circle(circles[i]))
        );
    });
}

#[test]
fn any_number_of_threads_gives_the_same_pairs() {
    let (mut finder, (small, giants)) = (PairFinder::new(), masks(&mut Rng::with_seed(3)));
    for seed in 0..20 {
        // The same seed gives the same layout; piles are kept short.
        let is_pile = Rng::with_seed(seed).u8(..5) == 4;
        let crowd = crowd(if is_pile { 700 } else { 9001 }, &small, &giants[..1], &mut Rng::with_seed(seed));
        let mut pairs = |threads| {
            with_threads(threads, || {
                (
                    finder.within(&crowd, place).to_vec(),
                    finder.between(&crowd[..99], place, &crowd[99..], place).to_vec(),
                )
            })
        };
        let alone = pairs(1);
        assert!(pairs(2) == alone && pairs(7) == alone, "seed {seed}");
    }
}

/// Each of these would take minutes, or gigabytes, if it were quadratic.
#[test]
fn time_and_memory_follow_the_sprites_in_any_layout() {
    const COUNT: i32 = 300_000;
    let (dot, terrain) = (Picture::full(2, 2).mask(), Mask::from_fn(4, 60_000, |_| true).unwrap());
    let layouts: [fn(i32) -> [i32; 2]; 5] = [
        |i| [3 * i, 0],
        |i| [0, 3 * i],
        |i| [0, 4096 * i],
        |i| [i / 4 % 300 * 3 + i % 2 * 1_000_000_000, i / 1200 * 3 - i / 2 % 2 * 1_000_000_000],
        |i| [i % 600 * 3, i / 600 * 120 + 63],
    ];
    for layout in layouts {
        let crowd: Vec<Member> =
            (0..COUNT).map(|i| Some((&dot, layout(i)))).chain([Some((&terrain, [-9, 0]))]).collect();
        let used = with_threads(1, || {
            allocation_counter::measure(|| assert!(PairFinder::new().within(&crowd, place).is_empty()))
        });
        assert!(used.bytes_max < 100 * COUNT as u64, "{used:?}");
    }
    let pile = vec![Some((&dot, [0, 0])); COUNT as usize];
    assert_eq!(PairFinder::new().between(&pile, place, &pile[..1], place).len(), pile.len());
}

#[test]
fn a_short_list_beside_a_long_one_finds_its_pairs() {
    let (mut finder, block) = (PairFinder::new(), Picture::full(8, 8).mask());
    let place = |&at: &[i32; 2]| block.at(at);
    for (columns, rows) in [(100, 100), (1, 60_000), (60_000, 1)] {
        let long: Vec<[i32; 2]> = (0..columns * rows).map(|i| [i % columns * 100, i / columns * 100]).collect();
        for (threads, count) in [1, 2, 9].into_iter().flat_map(|threads| [0, 1, 2, 15, 70].map(|n| (threads, n))) {
            for first in [0, long.len() * 19 / 20, long.len() - count] {
                let short = &long[first..first + count];
                let right = (0..count as u32).map(|i| [i, first as u32 + i]);
                with_threads(threads, || {
                    assert_eq!(finder.between(short, place, &long, place), Vec::from_iter(right.clone()));
                    assert_eq!(finder.between(&long, place, short, place), Vec::from_iter(right.map(|[i, j]| [j, i])));
                });
            }
        }
    }
}

/// Checks `within`, and `between` on each side of a random cut.
fn assert_matches_all_pairs<S: Shape>(
    finder: &mut PairFinder,
    shapes: &[S],
    rng: &mut Rng,
    overlaps: impl Fn(S, S) -> bool,
) {
    let (count, cut) = (shapes.len(), rng.usize(..=shapes.len()));
    assert_eq!(finder.within(shapes, |&s| s), all_pairs(count, count, |i, j| i < j && overlaps(shapes[i], shapes[j])));
    let (a, b) = shapes.split_at(cut);
    assert_eq!(finder.between(a, |&s| s, b, |&s| s), all_pairs(cut, count - cut, |i, j| overlaps(a[i], b[j])));
}

/// Positions are whole multiples of the unit, so that many shapes only just touch.
#[test]
fn crowds_in_any_unit_match_the_all_pairs_loop() {
    let (mut finder, dot) = (PairFinder::new(), Picture::full(1, 1).mask());
    on_every_backend(24, |rng| {
        let unit = [1e-30, 1e-6, 1.0 / 1024.0, 0.01, 1.0, 4e8, 1e30][rng.usize(..7)];
        let (count, reach) = (rng.usize(300..700), [[60, 60], [0, 900], [900, 2]][rng.usize(..3)]);
        let spot = |rng: &mut Rng| reach.map(|reach: i32| rng.i32(-reach..=reach) as f32 * unit);
        let circles: Vec<Circle> = (0..count).map(|_| Circle::new(spot(rng), rng.i32(-1..5) as f32 * unit)).collect();
        assert_matches_all_pairs(&mut finder, &circles, rng, Circle::overlaps_circle);
        if !(1e-6..1e9).contains(&unit) {
            return;
        }
        let triangle = |_| {
            let ([x, y], [width, height]) = (spot(rng), [(); 2].map(|()| [1.0, 3.0, 50.0][rng.usize(..3)] * unit));
            Polygon::new([[x, y], [x + width, y], [x, y + height]]).unwrap()
        };
        let polygons: Vec<Polygon> = (0..count).map(triangle).collect();
        assert_matches_all_pairs(&mut finder, &Vec::from_iter(&polygons), rng, Polygon::overlaps_polygon);
        assert_eq!(
            finder.between(&circles, |&circle| circle, &polygons, |polygon| polygon),
            all_pairs(count, count, |i, j| polygons[j].overlaps_circle(circles[i]))
        );
        // Shift the circles to a pixel's centre, since that is the only point of a pixel that a circle can hit.
        let circles: Vec<Circle> =
            circles.iter().map(|c| Circle::new(c.center().map(|v| v + 0.5), c.radius())).collect();
        let dots: Vec<Placed> = (0..count).map(|_| dot.at(near([0, 0], 1, rng))).collect();
        assert_eq!(
            finder.between(&dots, |&dot| dot, &circles, |&circle| circle),
            all_pairs(count, count, |i, j| dots[i].overlaps(circles[j]))
        );
    });
}

#[test]
fn dots_among_long_bars_match_the_all_pairs_loop() {
    let mut finder = PairFinder::new();
    on_every_backend(4, |rng| {
        let is_tall = rng.bool();
        let turned = |[x, y]: [i32; 2]| if is_tall { [x, y] } else { [y, x] };
        let [dot, bar] = [[2, 2], turned([1, 9000])].map(|[w, h]| Mask::from_fn(w as u32, h as u32, |_| true).unwrap());
        let member = |index| match index % 4 {
            0 => bar.at(turned([rng.i32(-900..900), rng.i32(-9000..9000)])),
            _ => dot.at(turned([rng.i32(0..2), rng.i32(0..9000)])),
        };
        let crowd: Vec<Placed> = (0..4000).map(member).collect();
        assert_matches_all_pairs(&mut finder, &crowd, rng, |a, b| a.overlaps(b));
    });
}

/// The closure runs for each exact test, so its calls count them.
#[test]
fn exact_tests_follow_the_items_in_any_unit() {
    for (unit, threads) in [(1e-20, 1), (0.005, 1), (0.005, 3), (1e10, 2), (1e30, 1)] {
        let calls = AtomicUsize::new(0);
        let circle = |&i: &u32| {
            calls.fetch_add(1, Relaxed);
            Circle::new([i % 200, i / 200].map(|value| value as f32 * unit), 0.2 * unit)
        };
        let items = Vec::from_iter(0..40_000);
        assert!(with_threads(threads, || PairFinder::new().within(&items, circle).is_empty()));
        assert!(calls.load(Relaxed) < 500 * items.len(), "{calls:?} at {unit}");
    }
}

/// Each of these would take minutes if it were quadratic.
#[test]
fn piles_and_bars_that_miss_cost_only_their_number() {
    const COUNT: i32 = 1_000_000;
    let (mut finder, block) = (PairFinder::new(), Picture::full(16, 16).mask());
    let place = |&at: &[i32; 2]| block.at(at);
    for gap in [[0, 20], [0, 16], [16, 0]] {
        let [a, b] = [[0, 0], gap].map(|at| vec![at; COUNT as usize]);
        assert!(finder.between(&a, place, &b, place).is_empty());
    }
    for turned in [|[x, y]: [i32; 2]| [x, y], |[x, y]: [i32; 2]| [y, x]] {
        let [dot, bar] =
            [[1, 1], turned([1, 60_000])].map(|[w, h]| Mask::from_fn(w as u32, h as u32, |_| true).unwrap());
        let crowd: Vec<Placed> =
            (0..COUNT).flat_map(|i| [dot.at(turned([0, i])), bar.at(turned([2 + 2 * i, 0]))]).collect();
        assert!(finder.within(&crowd, |&placed| placed).is_empty());
    }
}

#[test]
fn a_warm_frame_in_small_units_allocates_nothing() {
    let circles: Vec<Circle> =
        (0..5000).map(|i| Circle::new([i % 70, i / 70].map(|v| v as f32 / 128.0), 0.004)).collect();
    // The point at which the banded sweep gives up depends on the back end, so no other test may change the back end
    // meanwhile.
    on_every_backend(1, |_| {
        let mut finder = PairFinder::new();
        let mut frame =
            || finder.within(&circles, |&c| c).len() + finder.between(&circles, |&c| c, &circles, |&c| c).len();
        with_threads(1, || {
            let (pairs, used) = (frame(), allocation_counter::measure(|| _ = frame()));
            assert!(pairs > circles.len() && used.count_total == 0, "{pairs} {used:?}");
        });
    });
}

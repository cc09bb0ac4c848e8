//! Regions and outlines.

use std::collections::BTreeSet;

use fastrand::Rng;
use hitmask::{Mask, Polygon};
use hitmask_tests::{Picture, Rings, rect_round};

#[test]
fn regions_match_a_flood_fill() {
    for seed in 0..80 {
        let picture = Picture::random(100, &mut Rng::with_seed(seed));
        let (mut unseen, mut regions) =
            (picture.solid().collect::<BTreeSet<_>>(), picture.mask().regions().into_iter());
        for first in picture.solid() {
            let (mut flooded, mut waiting) = (BTreeSet::new(), vec![first]);
            while let Some(pixel @ [x, y]) = waiting.pop() {
                if unseen.remove(&pixel) {
                    flooded.insert(pixel);
                    waiting.extend((0..9).map(|step| [x + step % 3 - 1, y + step / 3 - 1]));
                }
            }
            if let Some(bounds) = rect_round(flooded.iter().copied()) {
                let (region, [left, top]) = (regions.next().unwrap(), bounds.position);
                assert_eq!((region.count(), region.bounds()), (flooded.len() as u64, bounds));
                assert_eq!(
                    Picture::of(&region.to_mask()).solid().map(|[x, y]| [x + left, y + top]).collect::<BTreeSet<_>>(),
                    flooded
                );
                assert!(
                    flooded.iter().all(|&[x, y]| region.contains([x, y])
                        && region.contains([x + 1, y]) == flooded.contains(&[x + 1, y]))
                );
            }
        }
        assert!(regions.next().is_none());
    }
}

#[test]
fn exact_outlines_are_valid_and_fill_back_to_the_mask() {
    for seed in 0..120 {
        let mask = Picture::random(80, &mut Rng::with_seed(seed)).mask();
        let (outlines, mut filled) = (mask.outlines(), Mask::new(mask.width(), mask.height()).unwrap());
        for outline in &outlines {
            assert_eq!(Rings::of(outline).polygon().area(), outline.area());
            filled.draw(outline);
        }
        assert_eq!((filled, outlines.iter().map(Polygon::area).sum::<f32>()), (mask.clone(), mask.count() as f32));
    }
}

#[test]
fn simplified_outlines_are_valid_and_within_the_tolerance() {
    let (mut exact_edges, mut simple_edges) = (0, 0);
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let (mask, tolerance) = (Picture::random(50, rng).mask(), [0.8, 1.5, 6.0, f32::INFINITY][rng.usize(..4)]);
        for (exact, simple) in mask.outlines().iter().zip(mask.simplified_outlines(tolerance)) {
            assert_eq!(Rings::of(&simple).polygon().rings().count(), exact.rings().count());
            assert!(exact.edges().all(|edge| simple.signed_distance(edge.start()).abs() <= tolerance));
            (exact_edges, simple_edges) = (exact_edges + exact.edges().count(), simple_edges + simple.edges().count());
        }
    }
    assert!(simple_edges < exact_edges * 9 / 10, "{simple_edges} of {exact_edges}");
    let ring =
        Picture::from_fn(201, 201, |[x, y]| (2500..10_000).contains(&((x - 100).pow(2) + (y - 100).pow(2)))).mask();
    assert!(ring.simplified_outlines(2.0)[0].edges().count() < 50);
}

#[test]
fn thin_diagonal_and_empty_masks() {
    let diagonal = Picture::parse("#. .#").mask();
    assert_eq!((diagonal.regions().len(), diagonal.outlines().iter().map(Polygon::area).sum::<f32>()), (1, 2.0));
    let thin = Picture::full(1, 5).mask().outlines();
    assert_eq!((thin.len(), thin[0].edges().count(), thin[0].area()), (1, 4, 5.0));
    for (width, height) in [(0, 0), (7, 0), (0, 7)] {
        let empty = Picture::full(width, height).mask();
        assert!(empty.outlines().is_empty() && empty.simplified_outlines(1.0).is_empty() && empty.regions().is_empty());
    }
}

#[test]
fn a_long_snake_needs_no_recursion_and_no_quadratic_time() {
    let snake = Mask::from_fn(8, 40_000, |[x, y]| y % 2 == 0 || x == (y / 2 % 2) * 7).unwrap();
    assert_eq!((snake.regions().len(), snake.simplified_outlines(1.0).len()), (1, 1));
}

#[test]
fn small_rings_take_little_memory() {
    let squares = Mask::from_fn(128, 128, |[x, y]| (x + y) % 2 == 0).unwrap();
    let holes = Mask::from_fn(129, 129, |[x, y]| x % 2 == 0 || y % 2 == 0).unwrap();
    for (mask, rings) in [(squares, 8192), (holes, 4097)] {
        for tolerance in [0.0, 0.1] {
            let used = allocation_counter::measure(|| {
                let outlines = mask.simplified_outlines(tolerance);
                assert_eq!(outlines.iter().flat_map(Polygon::rings).count() as u64, rings);
            });
            assert!(used.bytes_max < 450 * rings, "{used:?} for {rings} rings");
        }
    }
}

#[test]
fn stripes_are_simplified_in_every_direction_whether_or_not_they_are_joined() {
    for ([across, down], framed) in
        [[1, 1], [1, -1], [2, 1], [-1, 3]].into_iter().flat_map(|way| [(way, false), (way, true)])
    {
        let is_solid =
            |x: i32, y: i32| (framed && (x % 199 == 0 || y % 199 == 0)) || (across * x + down * y).rem_euclid(16) < 8;
        let mask = Picture::from_fn(200, 200, |[x, y]| is_solid(x, y)).mask();
        let (exact, simple) = (mask.outlines(), mask.simplified_outlines(1.0));
        let edges = |polygons: &[Polygon]| polygons.iter().flat_map(Polygon::edges).count();
        assert!(edges(&simple) * 8 < edges(&exact), "{} of {}", edges(&simple), edges(&exact));
        for (exact, simple) in exact.iter().zip(&simple) {
            assert!(exact.edges().all(|edge| simple.signed_distance(edge.start()).abs() <= 1.0));
        }
    }
}

#[test]
fn specks_hold_back_no_other_ring() {
    let disc = Mask::from_fn(100, 100, |[x, y]| (x - 50).pow(2) + (y - 50).pow(2) < 49 * 49).unwrap();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (side, tolerance) = (rng.u32(3..24), [0.8, 1.0, 2.0, 6.0][rng.usize(..4)]);
        let specks: BTreeSet<_> =
            (0..rng.u32(2..side * side)).map(|_| [(); 2].map(|()| 38 + rng.u32(..side))).collect();
        let specked =
            Mask::from_fn(100, 100, |[x, y]| disc.get([x, y]) && !specks.contains(&[x as u32, y as u32])).unwrap();
        let [plain, specked] = [&disc, &specked].map(|mask| mask.simplified_outlines(tolerance).remove(0));
        assert!(plain.edges().count() < disc.outlines()[0].edges().count());
        assert!(plain.edges().zip(specked.edges()).all(|(a, b)| a.start() == b.start()), "{seed}");
    }
}

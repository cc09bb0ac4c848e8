//! What `Polygon::new` accepts and refuses.

use fastrand::Rng;
use hitmask::{Error, Polygon};
use hitmask_tests::{Point, Rings, rectangle, star, turn};

fn refusal(points: &[Point]) -> String {
    Polygon::new(points.iter().copied()).unwrap_err().to_string()
}

#[test]
fn repeated_closing_and_collinear_vertices_are_accepted() {
    let points =
        [[0.0, 0.0], [0.0, -0.0], [5.0, 0.0], [10.0, 0.0], [10.0, 10.0], [10.0, 10.0], [0.0, 10.0], [-0.0, 0.0]];
    let polygon = Polygon::new(points).unwrap();
    assert_eq!((polygon.area(), polygon.edges().count(), polygon.signed_distance([5.0, -2.0])), (100.0, 5, 2.0));
}

#[test]
fn errors_name_the_cause_and_the_vertex() {
    for flat in [&rectangle(0.0, 0.0, 20.0, 0.0)[..], &[], &[[1.0, 1.0]], &[[0.0, 0.0], [1.0, 1.0], [3.0, 3.0]]] {
        assert!(refusal(flat).contains("no area"));
    }
    for bad in [f32::NAN, f32::INFINITY, 1e13] {
        assert!(refusal(&[[0.0, 0.0], [0.0, 0.0], [bad, 1.0], [0.0, 1.0]]).contains("vertex 2 of the outline"));
    }
    let bow_tie = refusal(&[[0.0, 0.0], [0.0, 0.0], [10.0, 0.0], [0.0, 10.0], [10.0, 10.0]]);
    assert!(bow_tie.contains("vertex 2 of the outline crosses") && bow_tie.contains("vertex 4"), "{bow_tie}");
}

#[test]
fn a_bow_tie_whose_halves_cancel_is_said_to_cross() {
    for [width, height] in [[10.0, 10.0], [20.0, 21.0], [0.25, -7.5], [-3.0, 900.0]] {
        let mut points = [[0.0, 0.0], [width, height], [width, 0.0], [0.0, height]];
        for turn in 0..8 {
            if turn == 4 {
                points.reverse()
            } else {
                points.rotate_left(1)
            }
            assert!(matches!(Polygon::new(points), Err(Error::EdgesCross { .. })), "{points:?}");
        }
    }
}

#[test]
fn holes_must_be_in_the_solid_part() {
    let with = |holes: &[Vec<Point>]| Polygon::with_holes(rectangle(0.0, 0.0, 10.0, 10.0), holes.to_vec());
    assert!(matches!(with(&[rectangle(20.0, 2.0, 22.0, 4.0)]), Err(Error::RingMisplaced { ring: 1, .. })));
    assert!(matches!(
        with(&[rectangle(1.0, 1.0, 9.0, 9.0), rectangle(3.0, 3.0, 4.0, 4.0)]),
        Err(Error::RingMisplaced { ring: 2, .. })
    ));
    assert!(matches!(with(&[rectangle(8.0, 2.0, 12.0, 4.0)]), Err(Error::EdgesCross { other_ring: 1, .. })));
    assert_eq!(with(&[rectangle(1.0, 1.0, 3.0, 3.0), rectangle(3.0, 3.0, 4.0, 4.0)]).unwrap().area(), 95.0);
}

/// Small whole coordinates make every kind of touch, overlap and crossing at a vertex.
#[test]
fn validity_matches_a_check_of_every_pair_of_edges() {
    let mut accepted = 0;
    for seed in 0..20_000 {
        let rng = &mut Rng::with_seed(seed);
        let mut points: Vec<Point> = (0..rng.usize(3..8)).map(|_| [rng.u8(..4), rng.u8(..4)].map(f32::from)).collect();
        points.dedup();
        points.truncate(points.len() - usize::from(points.first() == points.last()));
        let edges: Vec<[Point; 2]> = Rings(vec![points.clone()]).edges().collect();
        let clash = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
            let shares_a_stretch = |axis: usize| {
                a[axis].min(b[axis]).max(c[axis].min(d[axis])) < a[axis].max(b[axis]).min(c[axis].max(d[axis]))
            };
            let (c_side, d_side) = (turn(a, b, c), turn(a, b, d));
            (c_side * d_side < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0)
                || (c_side == 0.0 && d_side == 0.0 && (0..2).any(shares_a_stretch))
        };
        let winding = |point: Point| -> i32 {
            let crossed = |&&[a, b]: &&[Point; 2]| {
                (a[1] > point[1]) != (b[1] > point[1]) && (turn(a, b, point) > 0.0) == (b[1] > a[1])
            };
            edges.iter().filter(crossed).map(|[a, b]| if b[1] > a[1] { 1 } else { -1 }).sum()
        };
        let windings =
            || (0..900).map(|cell| winding([(cell % 30) as f32 * 0.1 + 0.0137, (cell / 30) as f32 * 0.1 + 0.0571]));
        let is_valid = (0..edges.len()).all(|i| (0..i).all(|j| !clash(edges[i], edges[j])))
            && windings().max().unwrap() - windings().min().unwrap().min(0) <= 1
            && windings().any(|turns| turns != 0);
        assert_eq!(Polygon::new(points.clone()).is_ok(), is_valid, "{points:?}");
        accepted += u32::from(is_valid);
    }
    assert!(accepted > 2000);
}

/// Long spikes make nearly every pair of edges' boxes overlap, so a quadratic check would not finish.
#[test]
fn a_hundred_thousand_spikes_are_checked() {
    let mut points = star([0.0; 2], 100_000, |index| [10_000.0, 3000.0][index % 2]);
    assert!(Polygon::new(points.clone()).unwrap().contains([1.0, 1.0]));
    points.swap(50_000, 50_002);
    assert!(refusal(&points).contains("crosses"));
}

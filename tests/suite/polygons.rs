//! Queries on one polygon, and paths as shapes.

use fastrand::Rng;
use hitmask::{Circle, Edge, Hits, Polygon};
use hitmask_tests::{Picture, PixelSet, Point, Rings, first_of, gap, on_every_backend, rectangle, scatter, star, turn};

fn square() -> Polygon {
    Polygon::new(rectangle(0.0, 0.0, 10.0, 10.0)).unwrap()
}

#[track_caller]
fn assert_near(point: Point, right: Point) {
    assert!(gap(point, right) < 1e-4, "{point:?} is not {right:?}");
}

#[test]
fn distances_and_contacts_match_the_edge_loop() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let center = [[0.0, 0.0], [10_000.0, -7000.0]][rng.usize(..2)];
        let rings = Rings::random(center, rng);
        let polygon = rings.polygon();
        for _ in 0..100 {
            let point = scatter(center, 120.0, rng);
            let right = rings.signed_distance(point);
            // Half the radii are within a rounding error of touching.
            let radius = if rng.bool() { 30.0 * rng.f32() } else { right.abs() as f32 };
            let (circle, reach) = (Circle::new(point, radius), f64::from(radius));
            assert!((f64::from(polygon.signed_distance(point)) - right).abs() < 1e-4);
            assert_eq!(polygon.contains(point), right <= 0.0);
            let nearest = polygon.nearest_point(point).unwrap();
            assert!((gap(point, nearest) - right.abs()).abs() < 2e-3 && rings.signed_distance(nearest).abs() < 2e-3);
            if (reach - right.abs()).abs() > 1e-10 {
                assert_eq!(polygon.overlaps_circle(circle), right <= reach, "seed {seed}, {circle:?}");
                assert_eq!(polygon.contains_circle(circle), right <= -reach, "seed {seed}, {circle:?}");
            }
            assert_eq!(polygon.contact(circle).is_some(), polygon.overlaps_circle(circle));
            if let Some(contact) = polygon.contact(circle) {
                let center = [0, 1].map(|axis| contact.point[axis] + contact.normal[axis] * right as f32);
                assert!(gap(center, point) < 3e-3 && (f64::from(contact.depth) - (reach - right)).abs() < 1e-4);
            }
        }
    }
}

#[test]
fn casts_stop_at_the_first_touch() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let rings = Rings::random([0.0, 0.0], rng);
        let polygon = rings.polygon();
        for _ in 0..20 {
            let (from, motion) = (scatter([0.0; 2], 150.0, rng), scatter([0.0; 2], 300.0, rng));
            let radius = [0.0, 0.5, 12.0][rng.usize(..3)];
            let at = |t: f32| [0, 1].map(|axis| from[axis] + motion[axis] * t);
            let room = |t: f32| rings.signed_distance(at(t)) - f64::from(radius);
            let strike = if radius == 0.0 {
                polygon.raycast(from, at(1.0))
            } else {
                polygon.sweep_circle(Circle::new(from, radius), motion)
            };
            assert_eq!(strike.is_some_and(|strike| strike.started_inside), room(0.0) < 0.0);
            if room(0.0) >= 0.0 {
                let end = strike.map_or(1.0, |strike| strike.t);
                assert!((0..=60).all(|step| room(end * step as f32 / 60.0) > -1e-3), "seed {seed}");
                if let Some(strike) = strike {
                    let center = [0, 1].map(|axis| strike.point[axis] + strike.normal[axis] * radius);
                    assert!(room(end).abs() < 1e-3 && gap(center, at(end)) < 1e-3, "seed {seed}");
                    assert!(strike.normal[0] * motion[0] + strike.normal[1] * motion[1] < 0.0);
                }
            }
        }
    }
}

#[test]
fn a_ray_aimed_at_a_vertex_does_not_slip_between_its_edges() {
    let points = star([3.3, 7.7], 200, |_| 50.0);
    let polygon = Polygon::new(points.clone()).unwrap();
    for [x, y] in points {
        assert!(
            polygon
                .raycast([2.0 * x - 3.3, 2.0 * y - 7.7], [3.3, 7.7])
                .is_some_and(|strike| (strike.t - 0.5).abs() < 1e-4)
        );
    }
}

#[test]
fn a_ray_that_leaves_a_corner_strikes_nothing() {
    assert_eq!(square().raycast([0.0, 0.0], [-5.0, 5.0]), None);
    assert_eq!(square().sweep_circle(Circle::new([0.0, 0.0], 0.0), [-5.0, 5.0]), None);
    assert_eq!(square().raycast([0.0, 0.0], [20.0, 0.0]), None);
    assert_eq!(
        square().raycast([0.0, 0.0], [5.0, 5.0]).map(|strike| (strike.t, strike.started_inside)),
        Some((0.0, false))
    );
}

/// Polygons on a small grid, whose rings often touch: traced and sheared, or with triangular holes.
fn grid_polygon(rng: &mut Rng) -> Polygon {
    loop {
        let rings = if rng.bool() {
            let traced = Picture::from_fn(6, 6, |_| rng.u8(..4) > 0).mask().outlines();
            let (Some(first), shear) = (traced.first(), f32::from(rng.i8(-2..3))) else { continue };
            first.rings().map(|ring| ring.iter().map(|&[x, y]| [x + shear * y, y]).collect()).collect()
        } else {
            let count = rng.usize(..3);
            let triangles = (0..=count).map(|_| [(); 3].map(|()| [(); 2].map(|()| f32::from(rng.u8(..7)))).to_vec());
            let frame = (count > 0).then(|| rectangle(0.0, 0.0, 6.0, 6.0));
            frame.into_iter().chain(triangles).collect::<Vec<_>>()
        };
        if let Ok(polygon) = Polygon::with_holes(rings[0].clone(), rings[1..].to_vec()) {
            return polygon;
        }
    }
}

#[test]
fn rays_from_the_boundary_stop_only_where_they_go_inside_or_come_back() {
    // This is exact in `f32`, and smaller than the distance between any two points where a ray meets the boundary.
    const STEP: f32 = 1.0 / 16_384.0;
    for seed in 0..50 {
        let polygon = grid_polygon(&mut Rng::with_seed(seed));
        let rings = Rings::of(&polygon);
        for from in rings.edges().flat_map(|[a, b]| [a, [a[0].midpoint(b[0]), a[1].midpoint(b[1])]]) {
            let along = rings.edges().take(6).map(|[a, b]| [b[0] - a[0], b[1] - a[1]]);
            for motion in (0..25).map(|index| [index % 5 - 2, index / 5 - 2].map(|step| step as f32 * 2.0)).chain(along)
            {
                let at = |t: f32| [0, 1].map(|axis| from[axis] + motion[axis] * t);
                let depth = |t: f32| -rings.signed_distance(at(t));
                let strike = polygon.raycast(from, at(1.0));
                let context = || format!("seed {seed}, from {from:?} by {motion:?}: {strike:?}");
                assert_eq!(strike, polygon.sweep_circle(Circle::new(from, 0.0), motion));
                assert_eq!(strike.is_some_and(|strike| strike.t == 0.0), depth(STEP) > 1e-9, "{}", context());
                let end = strike.map_or(1.0, |strike| strike.t);
                assert!((0..=8).all(|step| depth(end * step as f32 / 8.0) < 1e-5), "{}", context());
                let Some(strike) = strike else { continue };
                let on_grid = (end / STEP).round() * STEP;
                let is_due = depth(on_grid - 2.0 * STEP) < -1e-9 || depth(on_grid + 2.0 * STEP) > 1e-9;
                let faces_it = turn([0.0; 2], motion, [-strike.normal[1], strike.normal[0]]) < 0.0;
                assert!(is_due && faces_it && depth(end).abs() < 1e-5 && !strike.started_inside, "{}", context());
            }
        }
    }
}

#[test]
fn a_touching_circle_is_stopped_only_if_it_closes_in() {
    for [x, y, radius] in
        [[1.0, 0.0, 1.0], [3.0, 4.0, 5.0], [-5.0, 12.0, 13.0], [-15.0, -8.0, 17.0], [20.0, -21.0, 29.0]]
    {
        let turned = |[along, down]: Point| [along * x - down * y, along * y + down * x];
        let polygon = Polygon::new(rectangle(0.0, 0.0, 6.0, 6.0).into_iter().map(turned)).unwrap();
        // On the top face, from one corner to the other.
        for (along, index) in (0..=6).flat_map(|along| (0..225).map(move |index| (along as f32, index))) {
            let motion = [index % 15 - 7, index / 15 - 7].map(|step| step as f32);
            let strike = polygon.sweep_circle(Circle::new(turned([along, -1.0]), radius), turned(motion));
            let right = (motion[1] > 0.0).then_some((true, false));
            assert_eq!(strike.map(|strike| (strike.t < 1e-6, strike.started_inside)), right, "{x} {along} {motion:?}");
        }
    }
}

#[test]
fn placed_polygons_meet_as_the_edge_loop_says() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let (a, small) = (Rings::random([0.0; 2], rng), Rings(vec![star([9.0, 0.0], 5, |_| 1.5)]));
        let b = if rng.bool() { Rings::random([0.0; 2], rng) } else { small };
        let (fixed, mut moving) = (a.polygon(), b.polygon());
        let built = Rings::of(&moving);
        for _ in 0..4 {
            let (position, radians) = (scatter([0.0; 2], 190.0 * rng.f32(), rng), 7.0 * rng.f32());
            moving.place(position, radians);
            let (placed, [x, y], (sin, cos)) = (Rings::of(&moving), built.0[0][1], radians.sin_cos());
            assert_near(placed.0[0][1], [position[0] + cos * x - sin * y, position[1] + sin * x + cos * y]);
            assert_eq!([fixed.overlaps_polygon(&moving), moving.overlaps_polygon(&fixed)], [a.overlaps(&placed); 2]);
            let point = scatter(position, 100.0, rng);
            assert!((f64::from(moving.signed_distance(point)) - placed.signed_distance(point)).abs() < 1e-4);
        }
        moving.place([0.0, 0.0], 0.0);
        assert_eq!(Rings::of(&moving).0, built.0);
    }
}

/// Rounding can close a slit or curl a corner, which leaves every turn inward though the ring is not convex.
#[test]
fn detail_that_placing_rounds_away_leaves_the_inside_solid() {
    let rng = &mut Rng::with_seed(9);
    let slit = [[0.0, 0.0], [40.0, 0.0], [40.0, 60.0], [40.001, 0.0], [100.0, 0.0], [100.0, 100.0], [0.0, 100.0]];
    let spike = [[0.0, 0.0], [60.0, 0.0], [0.0, -0.001], [90.0, -0.002], [90.0, 90.0], [0.0, 90.0]];
    for points in [slit.to_vec(), spike.to_vec(), star([0.0; 2], 7, |index| [0.6, 90.0, 0.7][index % 3])] {
        let mut polygon = Polygon::new(points).unwrap();
        for round in 0..600 {
            let position = scatter([0.0; 2], [1e5, 1e6, 1e7][round % 3], rng);
            polygon.place(position, if round % 2 == 0 { 0.0 } else { 7.0 * rng.f32() });
            let rings = Rings::of(&polygon);
            for center in [(); 8].map(|()| scatter(position, 100.0, rng)) {
                assert!(!rings.contains(center) || polygon.overlaps_circle(Circle::new(center, 1.0)), "{polygon:?}");
            }
        }
    }
}

#[test]
fn sprites_meet_paths_at_their_pixel_centres() {
    on_every_backend(60, |rng| {
        let (picture, at) = (Picture::random(100, rng), [rng.i32(-120..40), rng.i32(-120..40)]);
        // Rounding to multiples of 0.5 puts many pixel centres exactly on an edge or a circle.
        let halves = |point: Point| point.map(|value| (value * 2.0).round() / 2.0);
        let coarse = Rings(vec![star([0.0; 2], 8, |_| 30.0 + 60.0 * rng.f32()).into_iter().map(halves).collect()]);
        let boxed = Rings(vec![rectangle(-50.5, -40.5, 30.5, 20.5), rectangle(-20.5, -20.5, 0.5, 0.0)]);
        let rings = [coarse, boxed, Rings::random([0.0; 2], rng)][rng.usize(..3)].clone();
        let circle = Circle::new(halves(scatter([0.0; 2], 30.0, rng)), rng.u8(..60).into());
        let (mask, polygon) = (picture.mask(), rings.polygon());
        let sprite = mask.at(at);
        let right = |holds: &dyn Fn(Point) -> bool| {
            let world = picture.solid().map(|[x, y]| [x + at[0], y + at[1]]);
            let shared: PixelSet =
                world.filter(|pixel| holds(pixel.map(|v| v as f32 + 0.5))).map(|pixel| pixel.map(i64::from)).collect();
            (!shared.is_empty(), shared.len() as u64, first_of(&shared))
        };
        let in_circle = |[x, y]: Point| {
            (x - circle.center()[0]).powi(2) + (y - circle.center()[1]).powi(2) <= circle.radius().powi(2)
        };
        assert_eq!(
            (sprite.overlaps(&polygon), sprite.overlap_area(&polygon), sprite.first_overlap(&polygon)),
            right(&|point| rings.contains(point))
        );
        assert_eq!(
            (sprite.overlaps(circle), sprite.overlap_area(circle), sprite.first_overlap(circle)),
            right(&in_circle)
        );
        let mut hits = Hits::new();
        sprite.hits(std::slice::from_ref(&polygon), |polygon| polygon, &mut hits);
        assert_eq!(
            (hits.any(), sprite.hits_any(&[circle], |&circle| circle)),
            (sprite.overlaps(&polygon), sprite.overlaps(circle))
        );
    });
}

#[test]
fn paths_are_exact_where_f32_cannot_hold_a_pixel_centre() {
    let (mask, far) = (Picture::full(200, 10).mask(), 1 << 30);
    let wall = Polygon::new(rectangle(far as f32, -50.0, 2e9, 50.0)).unwrap();
    assert_eq!(mask.at([far - 197, 0]).overlap_area(&wall), 30);
    assert_eq!(mask.at([far - 100, 0]).overlap_area(Circle::new([far as f32, 5.0], 1.0)), 4);
    assert_eq!(mask.at([i32::MAX, i32::MIN]).overlap_area(Circle::new([0.0, 0.0], f32::MAX)), 2000);
}

#[test]
fn winding_does_not_matter() {
    let points = rectangle(0.0, 0.0, 10.0, 10.0);
    for polygon in [square(), Polygon::new(points.into_iter().rev()).unwrap()] {
        assert!(
            !polygon.overlaps_circle(Circle::new([30.0, 5.0], 1.0))
                && polygon.overlaps_circle(Circle::new([5.0, 5.0], 1.0))
        );
        assert!(polygon.edges().all(|edge| edge.signed_distance([5.0, 5.0]) == -5.0) && polygon.area() == 100.0);
    }
}

#[test]
fn there_is_no_false_hit_past_a_sharp_corner() {
    let triangle = Polygon::new([[310.0, 110.0], [480.0, 110.0], [480.0, 280.0]]).unwrap();
    assert!(triangle.edges().all(|edge| edge.signed_distance([290.0, 102.0]) < 8.49));
    assert!(!triangle.overlaps_circle(Circle::new([290.0, 102.0], 10.0)));
    assert!((triangle.signed_distance([290.0, 102.0]) - 21.54).abs() < 0.005);
}

#[test]
fn contacts_at_vertices_and_inside() {
    for shift in [0.0, 10_000.0] {
        let polygon = Polygon::new(rectangle(shift, shift, shift + 10.0, shift + 10.0)).unwrap();
        let contact = polygon.contact(Circle::new([shift + 13.0, shift + 14.0], 6.0)).unwrap();
        assert_eq!((contact.normal, contact.depth), ([0.6, 0.8], 1.0));
    }
    for vertex in rectangle(0.0, 0.0, 10.0, 10.0) {
        assert_eq!(gap(square().contact(Circle::new(vertex, 1.0)).unwrap().normal, [0.0; 2]), 1.0);
    }
    let contact = square().contact(Circle::new([9.0, 5.0], 2.0)).unwrap();
    assert_eq!((contact.normal, contact.depth), ([1.0, 0.0], 3.0));
}

#[test]
fn a_concave_shape_has_no_inner_edges() {
    let ell = Polygon::new([[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [2.0, 2.0], [2.0, 4.0], [0.0, 4.0]]).unwrap();
    assert!((ell.signed_distance([1.7, 1.6]) + 0.5).abs() < 1e-6);
    assert_eq!(ell.nearest_point([1.7, 1.6]), Some([2.0, 2.0]));
}

#[test]
fn touching_counts() {
    let other = |left, top, right, bottom| Polygon::new(rectangle(left, top, right, bottom)).unwrap();
    assert!(other(-848.0, 928.0, -568.0, 1056.0).overlaps_polygon(&other(-912.0, 736.0, -688.0, 1184.0)));
    assert!(square().overlaps_polygon(&other(10.0, 10.0, 11.0, 11.0)) && square().contains([10.0, 3.0]));
    assert!(
        square().overlaps_circle(Circle::new([13.0, 14.0], 5.0))
            && square().contains_circle(Circle::new([5.0, 5.0], 5.0))
    );
    assert!(Circle::new([0.0, 0.0], 2.0).overlaps_circle(Circle::new([3.0, 4.0], 3.0)));
    let resting = Circle::new([5.0, -2.0], 2.0);
    assert_eq!(
        [[20.0, 0.0], [0.0, -9.0], [0.0, 9.0]]
            .map(|motion| square().sweep_circle(resting, motion).map(|strike| strike.t)),
        [None, None, Some(0.0)]
    );
}

#[test]
fn nothing_tunnels() {
    let wall = Polygon::new(rectangle(10.0, -50.0, 10.1, 50.0)).unwrap();
    for speed in [100.0, 1e6, 1e30] {
        let strike = wall.sweep_circle(Circle::new([0.0, 0.0], 1.0), [speed, 0.0]).unwrap();
        assert!((strike.t * speed - 9.0).abs() < 1e-4 && strike.normal == [-1.0, 0.0], "{strike:?}");
    }
}

#[test]
fn numbers_that_are_not_finite_hit_nothing() {
    let (mut polygon, mask) = (square(), Picture::full(10, 10).mask());
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for circle in [
            Circle::new([bad, 5.0], 1.0),
            Circle::new([5.0, bad], 1.0),
            Circle::new([5.0, 5.0], bad),
            Circle::new([5.0, 5.0], -1.0),
        ] {
            assert!(
                !square().overlaps_circle(circle)
                    && !square().contains_circle(circle)
                    && !mask.at([0, 0]).overlaps(circle)
            );
            assert!(square().contact(circle).is_none() && square().sweep_circle(circle, [1.0, 0.0]).is_none());
        }
        assert!(!square().contains([bad, 5.0]) && square().raycast([5.0, 5.0], [bad, 0.0]).is_none());
        assert_eq!((square().signed_distance([bad, 5.0]), square().nearest_point([bad, 5.0])), (f32::INFINITY, None));
        polygon.place([0.0, 0.0], bad);
        assert!(
            !polygon.overlaps_polygon(&square())
                && !mask.at([0, 0]).overlaps(&polygon)
                && !polygon.overlaps_circle(Circle::new([0.0; 2], f32::MAX))
        );
    }
    assert!((square().signed_distance([3e38, 0.0]) - 3e38).abs() < 1e32);
    assert_eq!(Edge::new([1.0, 1.0], [1.0, 1.0]).signed_distance([4.0, 5.0]), 5.0);
}

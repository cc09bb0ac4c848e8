//! Every query on every pair of kinds of shape.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::{AnyShape, Capsule, Circle, Collider, Hits, Mask, PairFinder, Polygon, Pose, Rect, snap};
use hitmask_tests::{Picture, Specimen, gap, on_every_backend, rect_round, scatter, searched, stepped};

/// A specimen, and its pixels as one upright mask at `corner`.
struct Subject {
    specimen: Specimen,
    picture: Picture,
    mask: Mask,
    corner: [i32; 2],
}

impl Subject {
    fn random(kind: u8, size: i32, rng: &mut Rng) -> Self {
        let (specimen, reach) = (Specimen::random(kind, size, rng), 2 * size + 4);
        let picture = specimen.picture(reach);
        Self { mask: picture.mask(), picture, specimen, corner: [-reach; 2] }
    }

    fn pixels(&self) -> impl Iterator<Item = [i32; 2]> {
        self.picture.solid().map(|[x, y]| [x + self.corner[0], y + self.corner[1]])
    }

    fn is_whole(&self) -> bool {
        matches!(self.specimen, Specimen::Placed(..) | Specimen::Baked(_) | Specimen::Map(..))
    }

    /// The real shape, after a game has added `by` to its position.
    fn moved(&self, by: [f32; 2]) -> Collider {
        let (collider, plus) = (Collider::new(self.specimen.owned()), |[x, y]: [f32; 2]| [x + by[0], y + by[1]]);
        match &self.specimen {
            Specimen::Posed(_, pose) => collider.with_pose(*pose).with_position(plus(pose.position())),
            _ if self.is_whole() => Collider::new(self.mask.clone())
                .with_position([0, 1].map(|axis| (self.corner[axis] + snap(by)[axis]) as f32)),
            _ => collider.with_position(by),
        }
    }

    fn overlaps(&self, [dx, dy]: [i32; 2], other: &Self) -> bool {
        self.mask.at([self.corner[0] + dx, self.corner[1] + dy]).overlaps(other.mask.at(other.corner))
    }
}

#[test]
fn every_query_on_every_pair_of_kinds_matches_the_oracle() {
    on_every_backend(4, |rng| {
        let mut subjects = || {
            let mut subject = |kind| Subject::random(kind, [6, 30, 30, 110][rng.usize(..4)], rng);
            (0..Specimen::KINDS).map(&mut subject).collect::<Vec<_>>()
        };
        let (firsts, seconds, mut hits) = (subjects(), subjects(), Hits::new());
        let mut pairs = Vec::new();
        for (i, a) in (0..).zip(&firsts) {
            check_alone(a, rng);
            let shape = a.specimen.shape();
            shape.hits(&seconds, |b| b.specimen.shape(), &mut hits);
            assert_eq!(shape.hits_any(&seconds, |b| b.specimen.shape()), hits.any());
            for (j, b) in (0..).zip(&seconds) {
                let overlaps = shape.overlaps(b.specimen.shape());
                assert_eq!((hits.contains(j as usize), b.specimen.shape().overlaps(shape)), (overlaps, overlaps));
                assert_eq!(shape.contact(b.specimen.shape()).is_some(), overlaps);
                pairs.extend(overlaps.then_some([i, j]));
                if a.specimen.has_pixels() || b.specimen.has_pixels() {
                    check_pixels(a, b, rng)
                } else {
                    check_geometry(a, b, rng)
                }
            }
        }
        assert_eq!(PairFinder::new().between(&firsts, |a| a.specimen.shape(), &seconds, |b| b.specimen.shape()), pairs);
    });
}

fn check_alone(subject: &Subject, rng: &mut Rng) {
    let (specimen, shape, reach) = (&subject.specimen, subject.specimen.shape(), -subject.corner[0] as f32);
    let mut drawn = Mask::new(subject.mask.width(), subject.mask.height()).unwrap();
    drawn.fill();
    let drawn = drawn.at(subject.corner).overlap_mask(shape).unwrap();
    assert_eq!([drawn.mask().count(), drawn.overlap_area(subject.mask.at(subject.corner))], [subject.mask.count(); 2]);
    assert!(subject.pixels().all(|pixel| shape.bounds().unwrap().contains_point(pixel.map(|value| value as f32))));
    if matches!(specimen, Specimen::Placed(..) | Specimen::Baked(_) | Specimen::Rect(_)) {
        assert_eq!(shape.bounds(), rect_round(subject.pixels()));
    }
    for _ in 0..12 {
        let (from, to, limit) = (scatter([0.0; 2], reach, rng), scatter([0.0; 2], reach / 3.0, rng), reach * rng.f32());
        assert_eq!(shape.contains_point(to), specimen.holds(to), "{specimen:?} at {to:?}");
        let to_pixel =
            |pixel: [i32; 2]| gap(from, [0, 1].map(|it| from[it].clamp(pixel[it] as f32, pixel[it] as f32 + 1.0)));
        let (least, hit) = (subject.pixels().map(to_pixel).fold(f64::INFINITY, f64::min), shape.raycast(from, to));
        let distance = shape.nearest_to(from, limit).map(|point| gap(from, point));
        if specimen.has_pixels() {
            assert_eq!(distance, Some(least).filter(|&least| least <= limit.into()), "{specimen:?} from {from:?}");
            assert_eq!(hit, subject.mask.at(subject.corner).raycast(from, to));
        } else {
            assert!(
                distance.is_none_or(|distance| distance <= least + 1.5)
                    && (distance.is_some() || least > f64::from(limit) - 1.5)
            );
            let along = |t: f32| [0, 1].map(|axis| from[axis] + t * (to[axis] - from[axis]));
            let first = (0..=200).map(|step| step as f32 / 200.0).find(|&t| specimen.holds(along(t)));
            assert!(first.is_none_or(|t| hit.is_some_and(|hit| hit.t <= t + 1e-4)), "{specimen:?} {from:?} {to:?}");
        }
        assert!(hit.is_none_or(|hit| shape.nearest_to(hit.point, 1e-3).is_some()));
    }
}

fn check_pixels(a: &Subject, b: &Subject, rng: &mut Rng) {
    let (first, second, case) =
        (a.specimen.shape(), b.specimen.shape(), format!("{:?} and {:?}", a.specimen, b.specimen));
    assert_eq!(first.overlaps(second), a.picture.overlaps(a.corner, &b.picture, b.corner), "{case}");
    for round in 0..4 {
        let motion = scatter([0.0; 2], 150.0, rng);
        let motion = if round % 2 == 0 { motion } else { motion.map(f32::round) };
        let (strike, is_inside) = (first.cast(motion, second), a.overlaps([0, 0], b));
        assert_eq!(strike.is_some_and(|strike| strike.started_inside), is_inside, "{case}");
        let end = a.moved(strike.map_or(motion, |strike| strike.moved));
        assert!(is_inside || !end.shape().overlaps(second), "{case} by {motion:?}");
        // At a fractional position a shape has other pixels, and one that is leaving a surface may step round them.
        let right = if is_inside { Some([[0, 0]; 2]) } else { stepped(snap(motion), |by| a.overlaps(by, b)) };
        if round % 2 == 0 && !a.is_whole() || !is_inside && right.is_some_and(|[free, _]| free == [0, 0]) {
            continue;
        }
        assert_eq!(strike.map(|strike| snap(strike.moved)), right.map(|[free, _]| free), "{case} by {motion:?}");
        let impact = a.mask.at(a.corner).sweep(snap(motion), b.mask.at(b.corner));
        assert_eq!(
            strike.map(|strike| strike.point),
            impact.map(|impact| impact.point.map(|value| value as f32 + 0.5)),
            "{case} by {motion:?}"
        );
        assert!(round % 2 == 0 || strike.map(|it| it.normal) == impact.map(|it| it.normal), "{case} by {motion:?}");
    }
    let Some(contact) = first.contact(second) else { return };
    let upright = a.mask.at(a.corner).contact(b.mask.at(b.corner)).unwrap();
    assert!(contact.point == upright.point && (!b.is_whole() || contact == upright), "{case}");
    assert!(
        a.specimen.has_pixel(contact.point.map(|value| value.floor() as i32))
            && (gap(contact.normal, [0.0; 2]) - 1.0).abs() < 1e-6
    );
    assert!(!b.moved(contact.normal.map(|along| along * contact.depth)).shape().overlaps(first), "{case}: {contact:?}");
    if let Some(shortest) = searched(20, |by| b.overlaps(by, a)) {
        let shortest = gap(shortest.map(|along| along as f32), [0.0; 2]) as f32;
        // A fraction of a pixel may free a shape that no short whole move does.
        let depths = if b.is_whole() { shortest - 1.0..shortest + 3.0 } else { 0.0..shortest + 4.5 };
        assert!(depths.contains(&contact.depth), "{case}: {contact:?} for {shortest}");
    }
}

/// Checks geometric queries by sampling: a pixel centre that is inside both shapes proves that they overlap.
fn check_geometry(a: &Subject, b: &Subject, rng: &mut Rng) {
    let (first, second) = (a.specimen.shape(), b.specimen.shape());
    // Two thin shapes can share a pixel and yet not touch.
    let is_in_both = |center: [f32; 2]| a.specimen.holds(center) && b.specimen.holds(center);
    assert!(first.overlaps(second) || !a.pixels().any(|pixel| is_in_both(pixel.map(|along| along as f32 + 0.5))));
    let step = [rng.i32(-3..=3), rng.i32(-3..=3)];
    let strike = first.cast(step.map(|along| 40.0 * along as f32), second);
    let is_deep = |by: [i32; 2]| (0..9).all(|near| a.overlaps([by[0] + near % 3 - 1, by[1] + near / 3 - 1], b));
    if let Some(steps) = (0..=40).find(|&steps| is_deep(step.map(|along| steps * along))) {
        assert!(strike.unwrap().t <= steps as f32 / 40.0, "{:?} and {:?}", a.specimen, b.specimen);
    }
    assert!(strike.is_none_or(|strike| strike.started_inside || second.nearest_to(strike.point, 1e-3).is_some()));
    assert!(first.contact(second).is_none_or(|contact| first.nearest_to(contact.point, 1e-3).is_some()));
}

#[test]
fn the_mouse_picks_the_pixel_that_it_lies_in() {
    let dot = Picture::full(1, 1).mask();
    assert!(dot.at([10, 10]).contains_point([10.7, 10.7]) && !dot.at([10, 10]).contains_point([11.2, 10.7]));
}

#[test]
fn rotated_discs_bounce_along_the_line_between_their_centres() {
    let disc = Picture::from_fn(64, 64, |[x, y]| (x as f32 - 31.5).hypot(y as f32 - 31.5) <= 32.0).mask();
    let (rng, mut worst) = (&mut Rng::with_seed(1), 0.0_f32);
    for _ in 0..5000 {
        let (at, (sin, cos), depth) =
            (scatter([0.0; 2], 99.0, rng), (TAU * rng.f32()).sin_cos(), 1.0 + 7.0 * rng.f32());
        let mut posed = |at| disc.posed(Pose::new(at).with_pivot([32.0; 2]).with_rotation(TAU * rng.f32()));
        let Some(contact) = posed(at).contact(posed([at[0] + (64.0 - depth) * cos, at[1] + (64.0 - depth) * sin]))
        else {
            continue;
        };
        worst = worst.max((contact.normal[0] * cos + contact.normal[1] * sin).min(1.0).acos().to_degrees());
        assert!((contact.depth - depth).abs() < 3.0, "{contact:?} for {depth}");
    }
    assert!((0.1..5.0).contains(&worst), "{worst}°");
}

#[test]
fn boxes_part_by_a_face_and_rings_by_their_holes() {
    let (block, dot) = (Picture::full(40, 40).mask(), Picture::full(4, 4).mask());
    for x in -1..38 {
        let contact = block.at([0, 0]).contact(dot.at([x, -2])).unwrap();
        assert_eq!((contact.normal, contact.depth), ([0.0, -1.0], 2.0), "at {x}");
    }
    let ring = Picture::from_fn(200, 200, |[x, y]| x.min(y) < 50 || x.max(y) >= 150).mask();
    let contact = ring.at([0, 0]).contact(dot.at([45, 100])).unwrap();
    assert_eq!((contact.normal, contact.depth), ([1.0, 0.0], 5.0));
    let depth_at = |x: i32| Rect::new([0, 0], [9000, 9000]).contact(dot.at([x - 4, 4000])).unwrap();
    assert_eq!((depth_at(256).normal, depth_at(256).depth, depth_at(257).normal), ([-1.0, 0.0], 256.0, [0.0; 2]));
}

#[test]
fn vast_shapes_cost_only_where_they_meet() {
    let (dot, rock) = (Picture::full(2, 2).mask(), Picture::parse("#. ##").mask());
    let mountain = rock.posed(Pose::new([0.0; 2]).with_scale([1e6; 2]));
    assert_eq!(mountain.raycast([1.5e6, -1e30], [1.5e6, 1e30]).unwrap().pixel, [1_500_000, 1_000_000]);
    assert_eq!(mountain.cast([0.0, -3e6], dot.at([1_500_000, 0])).unwrap().moved, [0.0, -999_998.0]);
    assert_eq!(mountain.nearest_to([1.7e6, 0.5e6], f32::INFINITY), Some([1.7e6, 1e6]));
    assert_eq!(mountain.contact(Rect::new([1_200_000, 0], [100_000, 1_000_003])).unwrap().depth, 3.0);
    assert_eq!(Circle::new([0.0; 2], 1e5).contact(mountain).unwrap().normal, [0.0; 2]);
    let laser = Capsule::new([-1e6; 2], [1e6; 2], 1.0);
    assert!(laser.overlaps(dot.at([5, 5])) && !laser.overlaps(dot.at([9, 5])));
}

#[test]
fn what_is_not_finite_or_is_empty_hits_nothing() {
    let (block, empty, mut lost) =
        (Picture::full(9, 9).mask(), Mask::default(), Polygon::new([[0.0; 2], [9.0, 0.0], [0.0, 9.0]]).unwrap());
    lost.place([f32::NAN; 2], 0.0);
    let nothings: [AnyShape; 7] = [
        AnyShape::default(),
        empty.at([0, 0]).into(),
        Rect::new([1, 1], [0, 5]).into(),
        Circle::new([1.0; 2], -1.0).into(),
        Capsule::new([1.0; 2], [f32::INFINITY; 2], 1.0).into(),
        block.posed(Pose::new([f32::NAN; 2])).into(),
        (&lost).into(),
    ];
    for something in [AnyShape::from(block.at([0, 0])), Circle::new([0.0; 2], 9.0).into()] {
        for nothing in nothings {
            assert!(!nothing.overlaps(something) && !nothing.contains_point([1.0; 2]) && nothing.bounds().is_none());
            assert!(nothing.cast([5.0; 2], something).or(something.cast([5.0; 2], nothing)).is_none());
            assert!(nothing.contact(something).is_none() && nothing.raycast([-9.0; 2], [9.0; 2]).is_none());
            assert!(nothing.nearest_to([1.0; 2], f32::INFINITY).is_none());
        }
        let bad = [f32::NAN, 1.0];
        assert!(!something.contains_point(bad) && something.cast(bad, something).is_none());
        assert!(something.nearest_to(bad, 9.0).or(something.nearest_to([1.0; 2], f32::NAN)).is_none());
    }
}

//! Sight, against a ray to each pixel.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use hitmask::{Baked, Collider, ErrorKind, Filter, Mask, Placed, Rect, Sight, World};
use hitmask_tests::laws::Actor;
use hitmask_tests::{on_every_backend, scatter};

/// `None` if the pixel is so near the cone's edge that rounding may decide.
fn is_lit(walls: Placed, sight: Sight, pixel: [i32; 2]) -> Option<bool> {
    let center = pixel.map(|along| along as f32 + 0.5);
    let [x, y] = offset(sight, pixel);
    let turn = (y.atan2(x) - f64::from(sight.heading()) + f64::from(PI)).rem_euclid(f64::from(TAU)) - f64::from(PI);
    let spare =
        if [x, y] == [0.0; 2] || sight.width() >= TAU { 1.0 } else { f64::from(sight.width()) / 2.0 - turn.abs() };
    let is_reached = is_near(sight, pixel) && !walls.contains(pixel) && walls.raycast(sight.eye(), center).is_none();
    (!is_reached || spare.abs() > 1e-5).then_some(is_reached && spare > 0.0)
}

fn offset(sight: Sight, pixel: [i32; 2]) -> [f64; 2] {
    [0, 1].map(|axis| f64::from(pixel[axis]) + 0.5 - f64::from(sight.eye()[axis]))
}

fn is_near(sight: Sight, pixel: [i32; 2]) -> bool {
    offset(sight, pixel).iter().map(|along| along * along).sum::<f64>() <= f64::from(sight.radius()).powi(2)
}

fn check(walls: Placed, sight: Sight, view: &Baked) {
    let ([x, y], reach, mut count) = (sight.eye().map(|along| along as i32), sight.radius() as i32 + 3, 0);
    for pixel @ [x, y] in (y - reach..y + reach).flat_map(|row| (x - reach..x + reach).map(move |column| [column, row]))
    {
        let right = if walls.contains(pixel) {
            let sides = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
            Some(is_near(sight, pixel) && sides.into_iter().any(|side| view.contains(side) && !walls.contains(side)))
        } else {
            is_lit(walls, sight, pixel)
        };
        assert!(
            right.is_none_or(|right| right == view.contains(pixel)),
            "{pixel:?} should be {right:?} from {sight:?}"
        );
        count += u64::from(view.contains(pixel));
    }
    assert_eq!(view.count(), count);
}

/// Whole numbers, halves and quarters put many rays exactly through corners.
fn any_sight(near: [f32; 2], rng: &mut Rng) -> Sight {
    let eye = scatter(near, 12.0, rng).map(|along| match rng.u8(..5) {
        0 => along.round(),
        1 | 2 => along.round() + 0.5,
        3 => (along * 4.0).round() / 4.0,
        _ => along,
    });
    let sight = Sight::new(eye, [rng.f32() * 2.0, rng.u8(1..45).into(), rng.f32() * 70.0][rng.usize(..3)]);
    let heading = if rng.bool() { f32::from(rng.i8(-8..8)) * PI / 4.0 } else { (rng.f32() - 0.5) * 30.0 };
    if rng.bool() { sight } else { sight.with_cone(heading, [0.05, PI / 2.0, PI, rng.f32() * 7.0][rng.usize(..4)]) }
}

#[test]
fn a_view_is_what_a_ray_to_each_pixel_finds() {
    let mut view = Baked::default();
    on_every_backend(150, |rng| {
        let (share, block, has_diagonals) = ([0.004, 0.03, 0.15, 0.4][rng.usize(..4)], rng.i32(1..5), rng.u8(..3) == 0);
        let cells = Vec::from_iter((0..120 * 120).map(|_| rng.f32() < share));
        let is_solid =
            |[x, y]: [i32; 2]| cells[(y / block * 120 + x / block) as usize] || has_diagonals && (x + y) % 37 == 0;
        let (mask, corner) =
            (Mask::from_fn(120, 120, is_solid).unwrap(), [0; 2].map(|_| [-60, 4, 70_000, -3000][rng.usize(..4)]));
        let sight = any_sight(corner.map(|along| along as f32 + 60.0), rng);
        mask.at(corner).visible(sight, &mut view).unwrap();
        check(mask.at(corner), sight, &view);
    });
}

#[test]
fn a_world_and_each_shape_are_seen_as_their_pixels() {
    let (mut view, rng) = (Baked::default(), &mut Rng::with_seed(5));
    for _ in 0..60 {
        let (mut world, mut all, sight) = (World::new(), Mask::new(300, 300).unwrap(), any_sight([150.0; 2], rng));
        for key in 0..12 {
            let Actor { collider, .. } = Actor::random(6.0 + 14.0 * rng.f32(), scatter([150.0; 2], 60.0, rng), rng);
            all.draw((key != 3).then(|| collider.shape()));
            world.insert(key, collider);
        }
        world.visible(sight, Filter::ALL.except(3), &mut view).unwrap();
        check(all.at([0, 0]), sight, &view);

        all.clear();
        all.draw(world.shape(3));
        world.shape(3).unwrap().visible(sight, &mut view).unwrap();
        check(all.at([0, 0]), sight, &view);
    }
}

#[test]
fn a_huge_radius_in_a_closed_room_sees_only_the_room() {
    let (room, mut view) = (Mask::from_fn(52, 42, |[x, y]| x % 51 == 0 || y % 41 == 0).unwrap(), Baked::default());
    let bytes =
        allocation_counter::measure(|| room.at([-7, 9]).visible(Sight::new([3.3, 20.0], 16_000.0), &mut view).unwrap());
    assert_eq!(view.count(), 52 * 42 - 4);
    assert!(bytes.bytes_max < 1 << 20, "{bytes:?}");
}

#[test]
fn bad_numbers_are_refused_or_see_nothing() {
    let (walls, mut view) = (Rect::new([5, 5], [3, 3]), Baked::default());
    walls.visible(Sight::new([0.0; 2], 9.0), &mut view).unwrap();
    let before = view.clone();
    for (radius, kind) in [
        (f32::NAN, ErrorKind::InvalidInput),
        (f32::INFINITY, ErrorKind::InvalidInput),
        (16_400.0, ErrorKind::TooLarge),
        (3e38, ErrorKind::TooLarge),
    ] {
        assert_eq!(walls.visible(Sight::new([0.0; 2], radius), &mut view).unwrap_err().kind(), kind);
        assert_eq!(view, before);
    }
    let near = Sight::new([0.0; 2], 9.0);
    let eyes = [[f32::NAN, 0.0], [0.0, 3e38], [6.0, 6.0]].map(|eye| Sight::new(eye, 9.0));
    for sight in
        eyes.into_iter().chain([Sight::new([0.0; 2], -1.0), near.with_cone(f32::NAN, 1.0), near.with_cone(0.0, -1.0)])
    {
        view = before.clone();
        walls.visible(sight, &mut view).unwrap();
        assert_eq!(view.count(), 0, "{sight:?}");
    }
}

#[test]
fn a_warm_view_allocates_nothing() {
    let (mut world, mut view) = (World::new(), Baked::default());
    (0..40).for_each(|key| _ = world.insert(key, Collider::new(Rect::new([key * 37 % 200, key * 53 % 200], [5, 9]))));
    let mut look = || {
        (0..9).for_each(|step| {
            world.visible(Sight::new([101.3 + step as f32, 98.0], 90.0), Filter::ALL, &mut view).unwrap()
        })
    };
    look();
    assert_eq!(allocation_counter::measure(look).count_total, 0);
}

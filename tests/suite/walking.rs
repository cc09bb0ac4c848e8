//! Moving a character with `Walker`.

use hitmask::{Circle, Mask, Walker};
use hitmask_tests::{Picture, on_every_backend, scatter};

#[test]
fn slow_movers_climb_and_descend_stairs() {
    let (dot, stairs) = (Picture::full(1, 1).mask(), Picture::from_fn(20, 20, |[x, y]| x + y >= 20).mask());
    let upside_down = stairs.flipped_y();
    for (mut walker, stairs, up) in
        [(Walker::new([4, 15], 1), &stairs, -1), (Walker::new([4, 4], 1).with_y_up(), &upside_down, 1)]
    {
        let [x, y] = walker.position();
        for (speed, steps, end) in [(1.0, 5, [x + 5, y + 5 * up]), (-0.25, 20, [x, y]), (3.0, 1, [x + 3, y + 3 * up])] {
            assert!((0..steps).all(|_| walker.walk(&dot, [speed, 0.0], stairs.at([0, 0])).ground.is_some()));
            assert_eq!(walker.position(), end);
        }
    }
}

#[test]
fn a_ledge_is_a_step_up_to_the_step_height_and_then_a_wall() {
    let (body, tile) = (Picture::full(6, 10).mask(), Picture::full(50, 50).mask());
    for height in 1..8 {
        let (tiles, mut walker) = ([[0, 0], [50, -height]], Walker::new([30, -10], 4));
        let surfaces = walker.walk_list(&body, [30.0, 1.0], &tiles, |&at| tile.at(at));
        let right = if height <= 4 { ([60, -10 - height], Some(1), None) } else { ([44, -10], Some(0), Some(1)) };
        assert_eq!(
            (walker.position(), surfaces.ground.map(|ground| ground.obstacle), surfaces.wall.map(|wall| wall.obstacle)),
            right
        );
        assert_eq!(walker.walk_list(&body, [0.1, 0.0], &tiles, |&at| tile.at(at)).wall.is_some(), height > 4);

        let mut walker = Walker::new([60, -10 - height], 4);
        assert_eq!(walker.walk_list(&body, [-30.0, 0.0], &tiles, |&at| tile.at(at)).ground.is_some(), height <= 4);
    }
}

#[test]
fn it_slides_along_walls_and_ceilings_at_any_speed() {
    let (body, room) =
        (Picture::full(6, 10).mask(), Picture::from_fn(100, 100, |[x, y]| x % 99 == 0 || y % 99 == 0).mask());
    let mut walker = Walker::new([50, 50], 0);
    let surfaces = walker.walk(&body, [9.0, -1e9], room.at([0, 0]));
    assert!(walker.position() == [59, 1] && surfaces.ceiling.unwrap().normal == [0.0, 1.0] && surfaces.wall.is_none());
    // Move away from the corner, because normals blend there.
    walker.walk(&body, [0.0, 10.0], room.at([0, 0]));
    let surfaces = walker.walk(&body, [f32::MAX, 10.0], room.at([0, 0]));
    assert!(walker.position() == [93, 21] && surfaces.wall.unwrap().normal == [-1.0, 0.0] && surfaces.ground.is_none());
    walker.walk(&body, [f32::NAN, 5.0], room.at([0, 0]));
    assert_eq!(walker.position(), [93, 21]);
}

#[test]
fn a_long_walk_over_changing_ground_never_ends_inside_it() {
    let body = Picture::from_fn(9, 16, |[x, y]| y < 13 || (2..7).contains(&x)).mask();
    on_every_backend(2, |rng| {
        let hills =
            |[x, y]: [i32; 2]| y as f32 > 150.0 + 40.0 * (x as f32 / 37.0).sin() || !(4..596).contains(&x) || y < 4;
        let mut ground = Mask::from_fn(600, 400, hills).unwrap();
        let (mut walker, mut velocity, mut grounded) = (Walker::new([300, 20], 3), [0.0; 2], 0);
        for step in 0..8000 {
            let near =
                scatter(walker.position().map(|value| value as f32), 25.0, rng).map(|value| value.clamp(40.0, 360.0));
            match rng.u8(..40) {
                0 => ground.erase(Circle::new(near, 20.0)),
                1 => ground.draw(Circle::new(near, 9.0)),
                2 => velocity = scatter([0.0, -3.0], 6.0, rng),
                _ => velocity[1] += 0.3,
            }
            let surfaces = walker.walk(&body, velocity, ground.at([0, 0]));
            let [x, y] = walker.position();
            assert!(!body.at([x, y]).overlaps(ground.at([0, 0])), "step {step}");
            assert_eq!(surfaces.ground.is_some(), body.at([x, y + 1]).overlaps(ground.at([0, 0])));
            if surfaces.ground.is_some() {
                (velocity[1], grounded) = (0.0, grounded + 1);
            }
        }
        assert!(grounded > 1000);
    });
}

#[test]
fn at_the_ends_of_i32_it_does_not_climb_or_drop_out_of_range() {
    on_every_backend(2000, |rng| {
        let (body, ground) = (Picture::random(12, rng).mask(), Picture::random(40, rng).mask());
        let end = [i32::MIN, i32::MAX][rng.usize(..2)];
        let mut at = || [rng.i32(-20..20), end.saturating_add(rng.i32(-30..30))];
        let (ground, start) = (ground.at(at()), at());
        for mut walker in [Walker::new(start, u32::MAX), Walker::new(start, 50).with_y_up()] {
            for _ in 0..9 {
                // A walker that starts stuck may stay stuck, since its way out may lie beyond the range of `i32`.
                let was_stuck = body.at(walker.position()).overlaps(ground);
                walker.walk(&body, scatter([0.0; 2], 20.0, rng), ground);
                assert!(was_stuck || !body.at(walker.position()).overlaps(ground), "{walker:?}");
            }
        }
    });
}

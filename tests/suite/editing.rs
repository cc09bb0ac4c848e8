//! Changing and measuring masks.

use hitmask::{Circle, Error, HitMap, Mask, Polygon};
use hitmask_tests::{Picture, on_every_backend, pixels_of, rect_round, rectangle};

#[test]
fn every_query_sees_every_edit() {
    on_every_backend(60, |rng| {
        let mut picture = Picture::random(200, rng);
        let (mut mask, width, height) = (picture.mask(), picture.width, picture.height);
        for _ in 0..10 {
            let (brush, at, edit) =
                (Picture::random(90, rng), [rng.i32(-70..=width), rng.i32(-70..=height)], rng.u8(..12));
            let brush_mask = brush.mask();
            match edit {
                0 => mask.fill(),
                1 => mask.clear(),
                2 => mask.invert(),
                3 => mask.intersect(brush_mask.at(at)),
                4 | 5 => mask.set(at, edit == 4),
                6..9 => mask.draw(brush_mask.at(at)),
                _ => mask.erase(brush_mask.at(at)),
            }
            picture = Picture::from_fn(width, height, |pixel @ [x, y]| {
                let (old, brushed) = (picture.get(pixel), brush.get([x - at[0], y - at[1]]));
                match edit {
                    0 | 1 => edit == 0,
                    2 => !old,
                    3 => old && brushed,
                    4 | 5 => {
                        if pixel == at {
                            edit == 4
                        } else {
                            old
                        }
                    }
                    6..9 => old || brushed,
                    _ => old && !brushed,
                }
            });
            assert_eq!((&mask, mask.solid_bounds()), (&picture.mask(), rect_round(picture.solid())), "edit {edit}");
            for _ in 0..6 {
                let there = [rng.i32(-70..=width), rng.i32(-70..=height)];
                let (edited, probe, right) =
                    (mask.at([0, 0]), brush_mask.at(there), picture.shared([0, 0], &brush, there).count());
                assert_eq!(
                    (edited.overlaps(probe), edited.first_overlap(probe).is_some(), edited.overlap_area(probe)),
                    (right > 0, right > 0, right as u64)
                );
            }
        }
    });
}

#[test]
fn brushes_are_clipped_at_any_offset() {
    let (mut mask, brush) = (Picture::parse("###").mask(), Picture::parse("##").mask());
    for at in [[-1, 0], [i32::MIN, i32::MAX], [i32::MAX, 0]] {
        mask.erase(brush.at(at));
    }
    assert_eq!(Picture::of(&mask), Picture::parse(".##"));
}

#[test]
fn paths_fill_masks() {
    let mut mask = Mask::new(5, 3).unwrap();
    mask.draw(Circle::new([1.5, 1.5], 1.0));
    mask.draw(&Polygon::new(rectangle(4.0, -1e9, 1e9, 2.0)).unwrap());
    assert_eq!(Picture::of(&mask), Picture::parse(".#..# ###.# .#..."));
}

#[test]
fn reshaping_matches_the_pixel_loop() {
    on_every_backend(50, |rng| {
        let picture = Picture::random(140, rng);
        let (mask, width, height) = (picture.mask(), picture.width, picture.height);
        assert_eq!(mask.flipped_x(), Picture::from_fn(width, height, |[x, y]| picture.get([width - 1 - x, y])).mask());
        assert_eq!(mask.flipped_y(), Picture::from_fn(width, height, |[x, y]| picture.get([x, height - 1 - y])).mask());
        let (wide, tall) = (rng.i32(0..200), rng.i32(0..200));
        let stretched = Picture::from_fn(wide, tall, |[x, y]| {
            picture.get([(2 * x + 1) * width / (2 * wide), (2 * y + 1) * height / (2 * tall)])
        });
        assert_eq!(mask.resized(wide as u32, tall as u32).unwrap(), stretched.mask());

        let radius = rng.i32(0..5);
        let disc = || {
            (-radius..=radius)
                .flat_map(|y| (-radius..=radius).map(move |x| [x, y]))
                .filter(|[x, y]| x * x + y * y <= radius * radius)
        };
        let grown = |[x, y]: [i32; 2]| disc().any(|[dx, dy]| picture.get([x - radius + dx, y - radius + dy]));
        assert_eq!(
            mask.grown(radius as u32).unwrap(),
            Picture::from_fn(width + 2 * radius, height + 2 * radius, grown).mask()
        );
        assert_eq!(
            mask.shrunk(radius as u32),
            Picture::from_fn(width, height, |[x, y]| disc().all(|[dx, dy]| picture.get([x + dx, y + dy]))).mask()
        );
    });
}

#[test]
fn large_radii_work_or_are_refused() {
    let dot = Picture::full(1, 1).mask();
    let disc = dot.grown(150).unwrap();
    assert_eq!(disc, Picture::from_fn(301, 301, |[x, y]| (x - 150).pow(2) + (y - 150).pow(2) <= 150 * 150).mask());
    assert_eq!((disc.shrunk(150).count(), disc.shrunk(u32::MAX).count()), (1, 0));
    assert!(matches!(
        (dot.grown(u32::MAX), dot.resized(70_000, 1)),
        (Err(Error::TooLarge { .. }), Err(Error::TooLarge { .. }))
    ));
}

#[test]
fn centroid_and_orientation_match_the_pixel_loop() {
    on_every_backend(40, |rng| {
        let picture = Picture::random(140, rng);
        let (mask, count) = (picture.mask(), picture.solid().count() as f64);
        assert_eq!((mask.centroid().is_some(), mask.orientation().is_some()), (count > 0.0, count > 0.0));
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            picture.solid().map(|[x, y]| of(f64::from(x) + 0.5, f64::from(y) + 0.5)).sum::<f64>() / count
        };
        if let (Some(centroid), Some(angle)) = (mask.centroid(), mask.orientation()) {
            let (cx, cy) = (mean(&|x, _| x), mean(&|_, y| y));
            assert!((f64::from(centroid[0]) - cx).hypot(f64::from(centroid[1]) - cy) < 1e-4);
            let spread = |angle: f64| mean(&|x, y| ((x - cx) * angle.cos() + (y - cy) * angle.sin()).powi(2));
            assert!(
                [-0.05, 0.05, 1.57].iter().all(|turn| spread(f64::from(angle) + turn) <= spread(angle.into()) + 1e-6)
            );
        }
    });
}

#[test]
fn a_hit_map_gives_its_offsets_as_pixels() {
    let map = HitMap::new(&Picture::parse("#.#").mask(), &Picture::parse(".# #.").mask()).unwrap();
    assert_eq!(pixels_of(&map.to_baked().unwrap()), [[-1, 0], [1, 0], [0, -1], [2, -1]].into());
}

#[test]
fn erasing_in_any_order_keeps_the_least_bounds() {
    on_every_backend(30, |rng| {
        let picture = Picture::random(140, rng);
        let (mut mask, mut solid) = (picture.mask(), picture.solid().collect::<Vec<_>>());
        match rng.u8(..3) {
            0 => rng.shuffle(&mut solid),
            1 => solid.sort(),
            _ => {}
        }
        while let Some(pixel) = solid.pop() {
            mask.set(pixel, false);
            if solid.len() < 40 || solid.len() % 301 == 0 {
                assert_eq!(mask.solid_bounds(), rect_round(solid.iter().copied()));
            }
        }
    });
}

#[test]
fn a_mask_erased_to_one_pixel_is_as_small_as_a_fresh_one() {
    let (mut mask, probe) = (Mask::new(16_384, 16_384).unwrap(), Picture::full(2, 2).mask());
    mask.fill();
    mask.erase(Circle::new([0.0; 2], 1e5));
    mask.set([77, 9000], true);
    let map = HitMap::new(&mask, &probe).unwrap().to_baked().unwrap();
    assert_eq!((map.position(), map.mask()), ([76, 8999], &probe));
}

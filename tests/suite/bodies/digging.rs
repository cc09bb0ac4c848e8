//! Erasing in world coordinates, and finding what came loose.

use hitmask::{Filter, Region};
use hitmask_tests::{Picture, Specimen, rect_round, scatter};

use super::*;

/// A collider's solid pixels, in its own coordinates.
fn own_pixels(collider: &Collider) -> Vec<[i32; 2]> {
    let upright = collider.clone().with_pose(hitmask::Pose::default());
    let pixels = (0..48).flat_map(|y| (0..48).map(move |x| [x, y]));
    pixels.filter(|pixel| upright.shape().contains_point(pixel.map(|it| it as f32 + 0.5))).collect()
}

#[test]
fn erasing_clears_the_brush_and_boxes_what_was_lost() {
    trials(300, |rng| {
        let (mut world, mut dug) = (World::new(), vec![(9, Rect::default())]);
        let before = [(); 3].map(|()| Actor::random(40.0, scatter([0.0; 2], 20.0, rng), rng));
        (0..).zip(&before).for_each(|(key, it)| _ = world.insert(key, it.collider.clone()));
        let brush = Specimen::random(rng.u8(..Specimen::KINDS), 24, rng);
        world.erase(brush.shape(), Filter::ALL.except(2), &mut dug);
        let mut right = Vec::new();
        for (key, before) in (0..).zip(&before) {
            let after = world.get(key).unwrap();
            if key == 2 || !before.has_pixels {
                assert_eq!(after, before.collider);
                continue;
            }
            assert!(!after.shape().overlaps(brush.shape()));
            let kept = std::collections::BTreeSet::from_iter(own_pixels(&after));
            let lost = Vec::from_iter(own_pixels(&before.collider).into_iter().filter(|it| !kept.contains(it)));
            let [a, b, c, d, x, y] = after.transform();
            for [u, v] in lost.iter().map(|pixel| pixel.map(|it| it as f32 + 0.5)) {
                let near = hitmask::Circle::new([a * u + c * v + x, b * u + d * v + y], 2.0);
                assert!(brush.shape().overlaps(near), "it lost a pixel that is far from the brush");
            }
            right.extend(rect_round(lost.into_iter()).map(|rect| (key, rect)));
        }
        assert_eq!(dug, right);
    });
}

#[test]
fn islands_are_the_small_regions_near_a_box() {
    trials(300, |rng| {
        let (mask, limit) = (Picture::random(90, rng).mask(), [0, 3, 40, 900, u64::MAX][rng.usize(..5)]);
        let ([x, y], [width, height]) = ([(); 2].map(|()| rng.i32(-9..60)), [(); 2].map(|()| rng.u32(1..40)));
        let around = Rect::new([x - 1, y - 1], [width + 2, height + 2]);
        let is_near = |region: &Region| {
            (0..around.size[1] as i32)
                .any(|row| (0..around.size[0] as i32).any(|column| region.contains([x - 1 + column, y - 1 + row])))
        };
        let right = Vec::from_iter(mask.regions().into_iter().filter(|it| it.count() <= limit && is_near(it)));
        assert_eq!(mask.islands_near(Rect::new([x, y], [width, height]), limit), right);
    });
}

#[test]
fn a_map_names_the_tile_at_each_solid_pixel() {
    trials(40, |rng| {
        let mut world = World::new();
        world.insert(0, Actor::of_kind(2, 30.0, [0.3, 0.6], rng).collider);
        for pixel in (-30..30).flat_map(|y| (-30..30).map(move |x| [x, y])) {
            let tile = world.tile_at(0, pixel);
            assert_eq!(tile.is_some(), world.shape(0).unwrap().overlaps(Rect::new(pixel, [1, 1])));
            assert!(tile.is_none_or(|(cell, tile)| world.tile_map(0).unwrap().get(cell) == Some(tile)));
        }
    });
}

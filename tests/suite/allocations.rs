//! Once its buffers have grown, a frame allocates nothing.

use hitmask::{Arena, Baked, Circle, HitMap, Hits, PairFinder, Polygon, Pose, Walker};
use hitmask_tests::{Picture, Specimen, star, with_threads};

/// Runs on one thread, so that the counter sees every allocation.
fn assert_warm_frame_allocates_nothing<R>(mut frame: impl FnMut() -> R + Send) {
    with_threads(1, || {
        frame();
        assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(frame()))).count_total, 0);
    });
}

#[test]
fn pairs_and_lists() {
    let mask = Picture::full(90, 90).mask();
    let (player, map, mut hits) = (mask.at([0, 0]), HitMap::new(&mask, &mask).unwrap(), Hits::new());
    let trees: Vec<[i32; 2]> = (0..200_000).map(|index| [index % 500, 0]).collect();
    assert_warm_frame_allocates_nothing(|| {
        player.hits(&trees, |&there| mask.at(there), &mut hits);
        map.hits([0, 0], &trees, |&there| there, &mut hits);
        (player.overlap_area(player), player.first_overlap(player), player.hits_any(&trees, |&there| mask.at(there)))
    });
}

#[test]
fn paths() {
    let (mask, mut polygon) = (Picture::full(90, 90).mask(), Polygon::new(star([0.0; 2], 500, |_| 50.0)).unwrap());
    let (arena, circle) = (Arena::new([polygon.clone()]), Circle::new([40.0, 0.0], 5.0));
    assert_warm_frame_allocates_nothing(|| {
        polygon.place([3.0, 4.0], 1.0);
        (
            arena.slide(circle, [-9.0, 2.0]),
            polygon.overlaps_polygon(&arena.obstacles()[0]),
            mask.at([0, 0]).overlap_area(&polygon),
        )
    });
}

#[test]
fn poses_and_edits() {
    let (mask, mut ground, mut baked) =
        (Picture::full(90, 90).mask(), Picture::full(300, 300).mask(), Baked::default());
    assert_warm_frame_allocates_nothing(|| {
        let posed = mask.posed(Pose::new([50.0, 9.0]).with_rotation(1.0));
        ground.erase(posed);
        ground.draw(Circle::new([9.0, 9.0], 30.0));
        (posed.bake_into(&mut baked), posed.overlaps(posed), posed.overlap_area(mask.at([0, 0])))
    });
}

#[test]
fn motion() {
    let (mask, tiles) = (Picture::full(16, 16).mask(), (0..1000).map(|index| [16 * index, 0]).collect::<Vec<_>>());
    assert_warm_frame_allocates_nothing(|| {
        let surfaces = Walker::new([99, -9], 2).walk_list(&mask, [9.0, 9.0], &tiles, |&at| mask.at(at));
        (surfaces, mask.at([0, -99]).sweep([9, 999], mask.at([0, 0])), mask.at([0, 0]).raycast([-9.0; 2], [9.0; 2]))
    });
}

#[test]
fn every_query_on_every_kind() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let specimens: Vec<Specimen> =
        (0..3 * Specimen::KINDS).map(|it| Specimen::random(it % Specimen::KINDS, 60, rng)).collect();
    assert_warm_frame_allocates_nothing(|| {
        for a in specimens.iter().map(Specimen::shape) {
            std::hint::black_box((a.raycast([-99.0; 2], [9.0; 2]), a.nearest_to([99.0; 2], 500.0)));
            for b in specimens.iter().map(Specimen::shape) {
                std::hint::black_box((a.overlaps(b), a.cast([50.0, 9.0], b), a.contact(b)));
            }
        }
    });
}

#[test]
fn crowds() {
    let (mask, mut finder) = (Picture::full(9, 9).mask(), PairFinder::new());
    let crowd: Vec<[i32; 2]> = (0..20_000).map(|index| [index % 150 * 8, index / 150 * 20]).collect();
    assert_warm_frame_allocates_nothing(|| {
        finder.within(&crowd, |&at| mask.at(at)).len()
            + finder.between(&crowd, |&at| mask.at(at), &crowd[..99], |&at| mask.at(at)).len()
    });
}

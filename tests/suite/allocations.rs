//! A warm frame allocates nothing.

use hitmask::{HitMap, Hits};
use hitmask_tests::{Picture, with_threads};

/// On one thread, where the counter sees everything.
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

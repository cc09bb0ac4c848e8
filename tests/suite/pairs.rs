//! Two placed masks.

use hitmask::Placed;
use hitmask_tests::{Picture, PixelSet, any_position, first_of, near, on_every_backend};

#[test]
fn pair_queries_match_the_per_pixel_loop() {
    on_every_backend(400, |rng| {
        let side = [20, 70, 200][rng.usize(..3)];
        let (a, b) = (Picture::random(side, rng), Picture::random(side, rng));
        let (mask_a, mask_b) = (a.mask(), b.mask());
        for _ in 0..12 {
            let here = any_position(rng);
            let there = if rng.u8(..10) == 0 { any_position(rng) } else { near(here, rng.i32(0..side), rng) };
            let shared: PixelSet = a.shared(here, &b, there).collect();
            let right = (!shared.is_empty(), shared.len() as u64, first_of(&shared));
            for (p, q) in [(mask_a.at(here), mask_b.at(there)), (mask_b.at(there), mask_a.at(here))] {
                assert_eq!((p.overlaps(q), p.overlap_area(q), p.first_overlap(q)), right, "{p:?} and {q:?}");
            }
            assert_eq!(mask_a.at(here).contains(there), a.overlaps(here, &Picture::full(1, 1), there));
        }
    });
}

#[test]
fn a_run_carries_across_every_word_border() {
    on_every_backend(1, |_| {
        let three = Picture::parse("###").mask();
        for border in [64, 128, 192] {
            let bar = Picture::full(border + 1, 1).mask();
            assert_eq!(bar.at([0, 0]).overlap_area(three.at([border - 1, 0])), 2);
            assert_eq!(bar.at([0, 0]).first_overlap(three.at([border - 1, 0])), Some([border - 1, 0]));
        }
    });
}

#[test]
fn side_by_side_is_no_overlap() {
    let square = Picture::full(16, 16).mask();
    for [x, y] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
        assert_eq!(square.at([0, 0]).overlap_area(square.at([16 * x, 16 * y])), 0);
        assert_eq!(square.at([0, 0]).overlap_area(square.at([15 * x, 15 * y])), 16);
    }
}

#[test]
fn zero_sized_masks_and_none_hit_nothing() {
    let full = Picture::full(20, 20).mask();
    let full = full.at([-5, -5]);
    for (width, height) in [(0, 0), (7, 0), (0, 7)] {
        let empty = Picture::full(width, height).mask();
        for (p, q) in [(empty.at([0, 0]), full), (full, empty.at([0, 0])), (empty.at([0, 0]), empty.at([0, 0]))] {
            assert_eq!((p.overlaps(q), p.overlap_area(q), p.first_overlap(q)), (false, 0, None));
        }
        assert!(!empty.at([0, 0]).contains([0, 0]));
    }
    assert!(!full.overlaps(None::<Placed>) && full.overlaps(Some(full)));
}

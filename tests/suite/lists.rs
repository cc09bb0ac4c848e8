//! One sprite against a list, directly and through a hit map.

use hitmask::{Error, HitMap, Hits, Mask};
use hitmask_tests::{Picture, any_position, near, on_every_backend, with_threads};

fn assert_hits(hits: &Hits, right: &[bool]) {
    let indices: Vec<usize> = (0..right.len()).filter(|&index| right[index]).collect();
    assert!(hits.as_bitslice().iter().by_vals().eq(right.iter().copied()));
    assert!(hits.iter().eq(indices.iter().copied()) && hits.iter().rev().eq(indices.iter().rev().copied()));
    assert_eq!((hits.count(), hits.any()), (indices.len(), !indices.is_empty()));
    assert!(indices.iter().all(|&index| hits.contains(index)) && !hits.contains(right.len()));
}

#[test]
fn lists_and_maps_match_the_per_pixel_loop() {
    let mut hits = Hits::new();
    on_every_backend(120, |rng| {
        let (player, tree, here) = (Picture::random(70, rng), Picture::random(70, rng), any_position(rng));
        let (player_mask, tree_mask) = (player.mask(), tree.mask());
        let length = [0, 1, 15, 17, 63, 64, 65, 128, 129, 300][rng.usize(..10)];
        let trees: Vec<[i32; 2]> = (0..length).map(|_| near(here, 80, rng)).collect();
        let right: Vec<bool> = trees.iter().map(|&there| player.overlaps(here, &tree, there)).collect();

        player_mask.at(here).hits(&trees, |&there| tree_mask.at(there), &mut hits);
        assert_hits(&hits, &right);
        assert_eq!(player_mask.at(here).hits_any(&trees, |&there| tree_mask.at(there)), hits.any());

        let map = HitMap::new(&player_mask, &tree_mask).unwrap();
        map.hits(here, &trees, |&there| there, &mut hits);
        assert_hits(&hits, &right);
        assert_eq!(map.hits_any(here, &trees, |&there| there), hits.any());

        player_mask.at(here).hits(&trees, |&there| (there[0] % 2 == 0).then(|| tree_mask.at(there)), &mut hits);
        let alive: Vec<bool> = trees.iter().zip(&right).map(|(there, &hit)| hit && there[0] % 2 == 0).collect();
        assert_hits(&hits, &alive);
    });
}

#[test]
fn a_map_holds_the_answer_for_every_offset() {
    on_every_backend(60, |rng| {
        let (a, b) = (Picture::random(140, rng).mask(), Picture::random(140, rng).mask());
        let map = HitMap::new(&a, &b).unwrap();
        for y in -1 - b.height() as i32..=a.height() as i32 {
            for x in -1 - b.width() as i32..=a.width() as i32 {
                assert_eq!(map.overlaps([0, 0], [x, y]), a.at([0, 0]).overlaps(b.at([x, y])), "{a:?} {b:?} {x} {y}");
            }
        }
    });
}

#[test]
fn long_lists_give_the_same_answers_on_any_number_of_threads() {
    on_every_backend(1, |rng| {
        let mask = Picture::from_fn(20, 20, |[x, y]| x < y).mask();
        let (player, map) = (mask.at([0, 0]), HitMap::new(&mask, &mask).unwrap());
        let trees: Vec<[i32; 2]> = (0..200_003).map(|_| near([0, 0], 30, rng)).collect();
        let right: Vec<bool> = trees.iter().map(|&there| player.overlaps(mask.at(there))).collect();
        let mut only_last = vec![[99, 99]; 200_003];
        only_last.push([0, 0]);
        for threads in [1, 2, 5] {
            with_threads(threads, || {
                let mut hits = Hits::new();
                player.hits(&trees, |&there| mask.at(there), &mut hits);
                assert_hits(&hits, &right);
                map.hits([0, 0], &trees, |&there| there, &mut hits);
                assert_hits(&hits, &right);
                for (list, right) in [(&only_last[..], true), (&only_last[..200_003], false)] {
                    assert_eq!(player.hits_any(list, |&there| mask.at(there)), right);
                    assert_eq!(map.hits_any([0, 0], list, |&there| there), right);
                }
            });
        }
    });
}

#[test]
fn large_dithered_masks_make_a_map() {
    let checkers = Mask::from_fn(512, 512, |[x, y]| (x + y) % 2 == 0).unwrap();
    let map = HitMap::new(&checkers, &checkers).unwrap();
    assert!((-500..500).all(|x| map.overlaps([0, 0], [x, 7]) == (x % 2 != 0)));
}

#[test]
fn a_map_of_big_hollow_masks_has_their_free_offsets() {
    let ring = |radius: i32| {
        Mask::from_fn(2 * radius as u32, 2 * radius as u32, |[x, y]| {
            ((radius - 3).pow(2)..radius.pow(2)).contains(&((x - radius).pow(2) + (y - radius).pow(2)))
        })
    };
    let (outer, inner) = (ring(600).unwrap(), ring(270).unwrap());
    let map = HitMap::new(&outer, &inner).unwrap();
    for at in (-560..1220).step_by(13).flat_map(|y| (-560..1220).step_by(7).map(move |x| [x, y])) {
        assert_eq!(map.overlaps([0, 0], at), outer.at([0, 0]).overlaps(inner.at(at)), "{at:?}");
    }
}

#[test]
fn an_oversize_map_is_refused() {
    let (wide, tall) = (Picture::full(20_000, 1).mask(), Picture::full(1, 20_000).mask());
    let error = HitMap::new(&wide, &tall).unwrap_err();
    assert!(matches!(error, Error::HitMapTooLarge { offsets: 400_000_000, .. }), "{error}");
}

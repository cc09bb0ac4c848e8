//! Times one player against a list of trees with each method, from the per-pixel loop to the hit map.

use std::hint::black_box;

use fastrand::Rng;
use hitmask::{HitMap, Hits, Mask};

use crate::sprites::{Offset, Sprite, pick};
use crate::table::Table;

pub fn run(table: &mut Table, sprites: &[Sprite]) {
    let rng = &mut Rng::with_seed(3);
    let (player, tree, hits) = (pick(sprites, rng), pick(sprites, rng), &mut Hits::new());
    let Ok(map) = HitMap::new(&player.mask, &tree.mask).inspect_err(|error| eprintln!("skipping lists: {error}"))
    else {
        return;
    };
    // Doubling the offsets spreads the trees over four times the area, so a quarter of the bounding boxes overlap.
    let trees: Vec<Offset> = (0..1_000_000).map(|_| player.near(tree, rng).map(|value| 2 * value)).collect();
    for length in [10, 1000, 100_000, 1_000_000] {
        // A short list is timed as many different lists, so that the branch predictor cannot learn the answers.
        let trees = &trees[..length.max(100_000)];
        let lists = || black_box(trees).chunks(length);
        let mut direct =
            || lists().for_each(|list| player.mask.at([0, 0]).hits(list, |&at| tree.mask.at(at), black_box(hits)));
        table
            .row(format!("list: {length} trees"), trees.len())
            .one_thread("per-pixel loop", || lists().flatten().filter(|&&at| player.loop_overlaps(tree, at)).count())
            .each_backend(&mut direct)
            .all_threads("parallel", direct);
        let mut mapped = || lists().for_each(|list| map.hits([0, 0], list, |&at| at, black_box(hits)));
        table.one_thread("hit map", &mut mapped).all_threads("parallel map", mapped);
    }

    let checkers = Mask::from_fn(384, 384, |[x, y]| (x + y) % 2 == 0).expect("the size is small");
    let noise = Mask::from_fn(384, 384, |_| rng.bool()).expect("the size is small");
    for (name, a, b) in
        [("sprites", &player.mask, &tree.mask), ("384² dither", &checkers, &checkers), ("384² noise", &noise, &noise)]
    {
        table.row(format!("build a hit map: {name}"), 1).one_thread("time", || HitMap::new(a, b));
    }
}

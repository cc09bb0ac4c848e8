//! Times finding every pair in a crowd, against broccoli's broad phase combined with hitmask's pair test.

use std::hint::black_box;

use fastrand::Rng;
use hitmask::{Circle, Mask, PairFinder, Placed};

use crate::sprites::{Offset, Sprite, pick};
use crate::table::Table;

type Member<'a> = (&'a Sprite, Offset);

pub fn run(table: &mut Table, sprites: &[Sprite]) {
    let (rng, finder) = (&mut Rng::with_seed(7), &mut PairFinder::new());
    // Each sprite has about six times its own area to itself.
    let spacing = 2.5 * sprites.iter().map(|sprite| f64::from(sprite.width * sprite.height).sqrt()).sum::<f64>()
        / sprites.len() as f64;
    for count in [1000, 10_000, 100_000, 1_000_000] {
        let side = (spacing * f64::from(count).sqrt()) as i32;
        let crowd: Vec<Member> =
            (0..count).map(|_| (pick(sprites, rng), [rng.i32(0..side), rng.i32(0..side)])).collect();
        let mut ours = || finder.within(black_box(&crowd), place).len();
        table
            .row(format!("crowd: {count} sprites"), crowd.len())
            .one_thread("broccoli", || broccoli_pairs(&crowd))
            .each_backend(&mut ours)
            .all_threads("parallel", ours);
    }
    awkward_crowds(table, finder);
}

/// Times crowds that are worst cases for the broad phase's horizontal bands, or are hard to divide between threads.
fn awkward_crowds(table: &mut Table, finder: &mut PairFinder) {
    let mut row = |name: &str, items: usize, work: &(dyn Fn(&mut PairFinder) -> usize + Sync)| {
        table
            .row(format!("crowd: {name}"), items)
            .one_thread("one thread", || work(finder))
            .all_threads("parallel", || work(finder));
    };
    let block = |width, height| Mask::from_fn(width, height, |_| true).expect("the size is allowed");
    let (dot, tile, bar) = (block(1, 1), block(16, 16), block(1, 60_000));

    let specks: Vec<Circle> =
        (0..40_000).map(|i| Circle::new([i % 200, i / 200].map(|v| v as f32 / 200.0), 0.001)).collect();
    row("small units", specks.len(), &|finder| finder.within(&specks, |&speck| speck).len());

    let piles = [[0, 0], [0, 20]].map(|at| vec![at; 100_000]);
    row("two piles in a band", 200_000, &|finder| {
        finder.between(&piles[0], |&at| tile.at(at), &piles[1], |&at| tile.at(at)).len()
    });

    let fence: Vec<Placed> = (0..50_000).flat_map(|i| [dot.at([0, i]), bar.at([2 + 2 * i, 0])]).collect();
    row("tall boxes", fence.len(), &|finder| finder.within(&fence, |&placed| placed).len());

    let grid: Vec<Offset> = (0..10_000).map(|i| [i % 100 * 100, i / 100 * 100]).collect();
    row("one beside many", grid.len(), &|finder| {
        finder.between(&[[0, 9500]], |&at| tile.at(at), &grid, |&at| tile.at(at)).len()
    });
}

fn place<'a>(&(sprite, at): &Member<'a>) -> Placed<'a> {
    sprite.mask.at(at)
}

fn broccoli_pairs(crowd: &[Member]) -> Vec<[u32; 2]> {
    let rect = |&(sprite, [x, y]): &Member| broccoli::rect(x, x + sprite.width - 1, y, y + sprite.height - 1);
    let (mut boxes, mut pairs) = (crowd.iter().map(rect).zip(0_u32..).collect::<Vec<_>>(), Vec::new());
    broccoli::Tree::new(&mut boxes).find_colliding_pairs(|a, b| {
        if place(&crowd[a.1 as usize]).overlaps(place(&crowd[b.1 as usize])) {
            pairs.push([a.1, b.1]);
        }
    });
    pairs
}
